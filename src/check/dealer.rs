//! Looks at a dealer through the worlds that it deals, since views cannot be compared.

use std::collections::HashSet;

use crate::hidden::Hidden;
use crate::{Game, Player, Rng};

/// For a quick look.
pub(super) const WORLDS: usize = 8;
const TRIES_PER_WORLD: usize = 8;
/// For a close look at each of two views.
const SAMPLE: usize = 128;
/// If two samples come from one distribution, each way to halve their union is as likely. There are
/// over 2²⁵¹ ways, and with this many different worlds at most 2¹⁹² of them part no equal worlds.
const MOST_DISTINCT: usize = 192;

/// Deals at most so many worlds from a player's view, by a seed.
pub(super) type Dealer<G> = fn(&G, Player, u64, usize) -> Vec<G>;

pub(super) fn deal<G: Hidden>(game: &G, player: Player, seed: u64, count: usize) -> Vec<G> {
    let (mut view, mut rng) = (game.view(player), Rng::new(seed));
    (0..count * TRIES_PER_WORLD).filter_map(|_| G::deal(&mut view, &mut rng)).take(count).collect()
}

/// Whether the views of two positions deal the same few worlds again and again, and none in common.
/// A fair dealer does that less than once in 2⁵⁹ times. Each world adds one to `spent`.
pub(super) fn tells_apart<G: Game>(
    deal: Dealer<G>,
    pair: [&G; 2],
    player: Player,
    rng: &mut Rng,
    spent: &mut u64,
) -> bool {
    let seed = rng.next_u64();
    let glimpses = pair.map(|game| keys(&deal(game, player, seed, WORLDS)));
    *spent += WORLDS as u64;
    let [one, other] = glimpses.each_ref().map(|keys| distinct(keys));
    if one.len() == glimpses[0].len() || !one.is_disjoint(&other) {
        return false;
    }
    let samples = pair.map(|game| keys(&deal(game, player, rng.next_u64(), SAMPLE)));
    *spent += 2 * SAMPLE as u64;
    let [one, other] = samples.each_ref().map(|keys| distinct(keys));
    samples.iter().all(|keys| keys.len() == SAMPLE)
        && one.len() + other.len() <= MOST_DISTINCT
        && one.is_disjoint(&other)
}

pub(super) fn keys<G: Game>(worlds: &[G]) -> Vec<u64> {
    worlds.iter().map(Game::key).collect()
}

fn distinct(keys: &[u64]) -> HashSet<u64> {
    keys.iter().copied().collect()
}
