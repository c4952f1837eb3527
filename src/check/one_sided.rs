//! Play in which everyone, chance included, favours one player. It reaches the routs that random
//! play hardly ever does, and those are where an evaluator needs a range or leaves it.

use super::probe::{Probe, possible_moves};
use crate::{Game, Outcome, Player, Rng, Turn};

/// The random lines that are compared for each stretch of a game.
const TRIES: usize = 16;
/// A gain may take several moves to show: a step, an attack, and the rolls to hit and to wound.
const LONGEST_STRETCH: usize = 8;

pub(super) struct Stretch<M> {
    /// Empty if the game cannot go on.
    pub(super) moves: Vec<M>,
    /// The moves that were played to find it.
    pub(super) spent: u64,
}

/// The best for `favourite` of some short random lines from `game`.
pub(super) fn next_stretch<G: Game>(
    probe: &mut Probe<G>,
    game: &G,
    favourite: Player,
    rng: &mut Rng,
) -> Stretch<G::Move> {
    let (mut best, mut highest, mut spent) = (Vec::new(), f32::NEG_INFINITY, 0);
    for _ in 0..TRIES {
        let (mut end, mut line) = (game.clone(), Vec::new());
        let worth = probe.guard(|probe| {
            for _ in 0..=rng.below(LONGEST_STRETCH) {
                let moves = possible_moves(&end);
                let Some(mv) = moves.get(rng.below(moves.len())) else { break };
                line.push(mv.clone());
                end.play(mv);
            }
            Ok(worth(probe, &end, favourite))
        });
        spent += line.len() as u64;
        // A line that panics is taken, so that the checks meet the panic and name its place.
        let worth = worth.unwrap_or(f32::INFINITY);
        if best.is_empty() || worth > highest {
            (best, highest) = (line, worth);
        }
    }
    Stretch { moves: best, spent }
}

fn worth<G: Game>(probe: &mut Probe<G>, game: &G, favourite: Player) -> f32 {
    match game.turn() {
        Turn::Over(Outcome::Win(_) | Outcome::Loss(_)) => f32::INFINITY,
        turn => probe.estimators.evaluate(game, turn, favourite).unwrap_or(f32::NEG_INFINITY),
    }
}
