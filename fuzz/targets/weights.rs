//! Any bytes are refused or are weights, which load again unchanged once saved.
#![no_main]

mod scratch;

use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use plywise::games::twenty48::Twenty48;
use plywise::learn::{Cells, Learned, NTuple};

static SAMPLE: LazyLock<Vec<u8>> = LazyLock::new(|| saved(&Learned::for_points(model()).unwrap()));

fn model() -> NTuple<Twenty48> {
    NTuple::new(Cells::new(2, 6), [[0, 1]], |_: &Twenty48, _| [0, 0]).unwrap()
}

fn load(bytes: &[u8]) -> Option<Learned<NTuple<Twenty48>>> {
    scratch::with_file(bytes, |path| Learned::load(model(), path).ok())
}

fn saved(learned: &Learned<NTuple<Twenty48>>) -> Vec<u8> {
    scratch::with_file(&[], |path| learned.save(path).map(|()| std::fs::read(path).unwrap()))
        .unwrap()
}

/// Makes the length and the checksums right, or no change would get past them.
fn sealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let description = u32::from_le_bytes(*bytes.get(36..)?.first_chunk()?) as usize;
    let model_end = description.checked_next_multiple_of(4)?.checked_add(40)?;
    scratch::sealed(bytes, [24..model_end, model_end + 4..bytes.len() - 4])
}

fuzz_target!(|bytes: &[u8]| {
    if let Some(learned) = load(bytes).or_else(|| load(&sealed(bytes)?)) {
        let bytes = saved(&learned);
        assert_eq!(sealed(&bytes).as_ref(), Some(&bytes));
        assert_eq!(saved(&load(&bytes).unwrap()), bytes);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, _seed: u32| {
    scratch::mutate(&SAMPLE, data, size, most)
});
