//! Any bytes are refused or are a pattern database, which loads again unchanged once saved, and which
//! can guide a search without a panic.
#![no_main]

mod scratch;

use std::path::Path;
use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use plywise::Error;
use plywise::games::sliding::{SlidingPuzzle, TilePatterns};
use plywise::prelude::*;
use plywise::puzzle::{Blur, BlurredDatabase, IdaStar, Reversible};

const NAME: &str = "blank";

static SAMPLES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let (board, limits) = (board(), Limits::none());
    let numbered = TilePatterns::build(&board, &limits).unwrap();
    let blurred = Blur::new(blur).build(&board, &board.goals(), &limits).unwrap();
    [saved(|path| numbered.save(path)), saved(|path| blurred.save(NAME, path))]
});

fn board() -> SlidingPuzzle {
    "41_/532".parse().unwrap()
}

fn blur(board: &SlidingPuzzle) -> [u8; 2] {
    [board.blank().0 as u8, board.blank().1 as u8]
}

fn saved(save: impl FnOnce(&Path) -> Result<(), Error>) -> Vec<u8> {
    scratch::with_file(&[], |path| save(path).map(|()| std::fs::read(path).unwrap())).unwrap()
}

/// If the bytes load as either kind, searches with them, and returns them as they are saved.
fn used(bytes: &[u8]) -> Option<Vec<u8>> {
    let (board, limits) = (board(), Limits::nodes(300));
    if let Ok(numbered) = scratch::with_file(bytes, |path| TilePatterns::load(&board, path)) {
        _ = IdaStar::new(numbered.clone()).solve(&board, &limits);
        return Some(saved(|path| numbered.save(path)));
    }
    let blurred = scratch::with_file(bytes, |path| BlurredDatabase::load(NAME, blur, path)).ok()?;
    _ = IdaStar::new(blurred.clone()).solve(&board, &limits);
    Some(saved(|path| blurred.save(NAME, path)))
}

/// Makes the length and the checksums right, or no change would get past them.
fn sealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let name = u32::from_le_bytes(*bytes.get(24..)?.first_chunk()?) as usize;
    let name_end = name.checked_next_multiple_of(4)?.checked_add(36)?;
    scratch::sealed(bytes, [24..name_end, name_end + 4..bytes.len() - 4])
}

fuzz_target!(|bytes: &[u8]| {
    if let Some(bytes) = used(bytes).or_else(|| used(&sealed(bytes)?)) {
        assert_eq!(sealed(&bytes).as_ref(), Some(&bytes));
        assert_eq!(used(&bytes), Some(bytes));
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    scratch::mutate(&SAMPLES[seed as usize % 2], data, size, most)
});
