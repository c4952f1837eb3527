//! Any bytes are refused or are a strategy, which loads again unchanged once saved, and which can be
//! played and trained on without a panic.
#![no_main]

#[allow(dead_code)]
#[path = "../../examples/poker/cards.rs"]
mod cards;
mod scratch;

use std::sync::LazyLock;

use cards::Poker;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use plywise::Limits;
use plywise::equilibrium::{BestResponse, Cfr, Strategy};

static SAMPLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut cfr = Cfr::new(Poker::KUHN).iterations(3);
    cfr.train(&Limits::none()).unwrap();
    saved(&cfr.strategy())
});

fn load(bytes: &[u8]) -> Option<Strategy> {
    scratch::with_file(bytes, |path| Strategy::load(path).ok())
}

fn saved(strategy: &Strategy) -> Vec<u8> {
    scratch::with_file(&[], |path| strategy.save(path).map(|()| std::fs::read(path).unwrap()))
        .unwrap()
}

/// Makes the length and the checksums right, or no change would get past them.
fn sealed(bytes: &[u8]) -> Option<Vec<u8>> {
    scratch::sealed(bytes, std::iter::once(24..bytes.len().checked_sub(4)?))
}

fuzz_target!(|bytes: &[u8]| {
    if let Some(strategy) = load(bytes).or_else(|| load(&sealed(bytes)?)) {
        let bytes = saved(&strategy);
        assert_eq!(sealed(&bytes).as_ref(), Some(&bytes));
        assert_eq!(saved(&load(&bytes).unwrap()), bytes);
        if let Ok(assessment) = BestResponse::new(Poker::KUHN).against(&strategy) {
            assert!((-1e-9..=2.0).contains(&assessment.exploitability()));
        }
        for cfr in [Cfr::new(Poker::KUHN), Cfr::plus(Poker::KUHN), Cfr::sampled(Poker::KUHN, 1)] {
            _ = cfr.resume(strategy.clone()).train(&Limits::nodes(300));
        }
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, _seed: u32| {
    scratch::mutate(&SAMPLE, data, size, most)
});
