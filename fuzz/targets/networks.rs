//! Any bytes are refused or are a network of the self-play example, which has all its weights and
//! loads again unchanged once saved.
#![no_main]
#![allow(dead_code)]

#[path = "../../examples/self_play/src/checkpoint.rs"]
mod checkpoint;
#[path = "../../examples/self_play/src/files.rs"]
mod files;
#[path = "../../examples/self_play/src/games/mod.rs"]
mod games;
#[path = "../../examples/self_play/src/matrices.rs"]
mod matrices;
mod scratch;

use checkpoint::Checkpoint;
use games::Hex;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const SAMPLE: &[u8] = include_bytes!("../../examples/self_play/tests/fixtures/v1.safetensors");

fn load(bytes: &[u8]) -> Option<Checkpoint<Hex>> {
    Checkpoint::from_bytes(bytes).ok()
}

/// Makes the header's length right, or no change in it would get any further.
fn sealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let rest = bytes.get(8..)?;
    let json = rest.windows(2).position(|pair| pair == b"}}")? + 2;
    let length = json + rest[json..].iter().take_while(|&&byte| byte == b' ').count();
    Some([&(length as u64).to_le_bytes(), rest].concat())
}

fuzz_target!(init: assert!(load(&sealed(SAMPLE).unwrap()).is_some()), |bytes: &[u8]| {
    if let Some(first) = load(bytes).or_else(|| load(&sealed(bytes)?)) {
        let sizes = first.matrices.layout().map(|(_, [rows, columns])| rows * columns);
        assert!(sizes.eq(first.matrices.numbers.iter().map(Vec::len)));
        let second = load(&first.to_bytes().unwrap()).unwrap();
        let counts = |it: &Checkpoint<Hex>| (it.rounds, it.games, it.seconds, it.curve.len());
        assert_eq!(counts(&first), counts(&second));
        assert_eq!(first.matrices.numbers, second.matrices.numbers);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, _seed: u32| {
    scratch::mutate(SAMPLE, data, size, most)
});
