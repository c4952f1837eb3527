//! The search that a network guides, and its self-play.

mod batches;
mod choices;
mod errors;
mod root;
mod self_play;

use plywise::prelude::*;

fn think<G: Game>(search: &mut impl Search<G>, game: &G) -> Report<G::Move> {
    search.search(game, &Limits::none()).unwrap()
}

/// The shares of the moves of a `Graph`, by their numbers.
fn shares<const N: usize>(report: &Report<usize>) -> [f32; N] {
    let mut shares = [0.0; N];
    report.shares().for_each(|(&mv, share)| shares[mv] = share);
    shares
}
