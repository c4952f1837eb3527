//! An opening book of exact values, which the solver makes once.

use std::path::Path;
use std::time::Duration;

use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::prelude::*;
use plywise::tables::Book;

use crate::common::{Result, progress_bar};

const DESCRIPTION: &str = "Connect Four, by both bitboards or their mirror images";

/// A position and its mirror image share a code.
fn code(game: &ConnectFour) -> u128 {
    let mirrored =
        |discs: u64| (0..7).fold(0, |all, column| all << 7 | discs >> (7 * column) & 0x7f);
    let joined = |[first, second]: [u64; 2]| u128::from(first) << 64 | u128::from(second);
    let discs = [game.bitboard(0), game.bitboard(1)];
    joined(discs).min(joined(discs.map(mirrored)))
}

pub fn load(path: &Path) -> Result<Book<ConnectFour>> {
    Ok(Book::load(DESCRIPTION, code, path)?)
}

/// Adds to the file all that it lacks to answer at once in the first `moves` moves from `start`.
pub fn build(
    path: &Path,
    start: &ConnectFour,
    moves: u32,
    threads: usize,
) -> Result<Book<ConnectFour>> {
    let mut solver = Solver::new(Threats::default()).memory(1 << 30).threads(threads);
    let bar = progress_bar(0, "solving");
    let builder = Book::builder(DESCRIPTION, code).checkpoint(path, Duration::from_secs(10));
    let builder = builder.progress(|now| {
        bar.set_length(now.total());
        bar.set_position(now.done());
    });
    Ok(builder.build(start, moves, &mut solver, &Limits::none())?)
}
