//! Finds a hash map that is hashed in its own order, which gives one position several keys.
//!
//! A game need not be `Eq`, so this goes by evidence. A map's order depends on the order of arrival
//! only where two entries collide. So all of these must hold for two moves that change places:
//!
//! 1. The two positions hash the same values, in another order, and no fewer than before the moves.
//!    Removals alone reorder a list, by `swap_remove`, but never a map.
//! 2. From an earlier position both orders lead to one key. In a list kept by arrival they never do.
//! 3. Played on side by side, the two never differ, and in some game they come to one key. Two
//!    arrangements of a puzzle's pieces never do.

use std::mem;

use super::fingerprint::{Fingerprint, UnorderedHasher};
use super::probe::{Probe, possible_moves};
use super::violation::Breach;
use super::{Rule, Violation};
use crate::{Game, Rng};

/// The moves that change places are at most this far apart.
const WIDEST_GAP: usize = 4;
/// The earlier positions from which both orders are tried.
const EARLIER: usize = 8;
const PLAYOUTS: usize = 64;
const LONGEST_PLAYOUT: usize = 200;

/// Plays games of up to `move_cap` moves, until it has tried about `nodes`.
pub(super) fn check<G: Game>(
    probe: &mut Probe<'_, G>,
    start: &G,
    mut move_cap: usize,
    nodes: u64,
    rng: Rng,
) -> Result<(), Violation<G::Move>> {
    // A position that owns no heap memory holds no map.
    if !mem::needs_drop::<G>() || !probe.enforces(Rule::PartialKey) {
        return Ok(());
    }
    let (mut test, mut shortest) = (SwapTest { rng, nodes_left: nodes }, None);
    while test.nodes_left > 0 {
        // A panic here is in a position that the other rules did not reach, by no known line.
        let Ok(found) = probe.guard(|probe| Ok(test.play_game(probe, start, move_cap))) else {
            break;
        };
        if let Some([line, other]) = found {
            move_cap = line.len() - 1;
            shortest = Some((line, other));
        }
    }
    let Some((line, other)) = shortest else { return Ok(()) };
    let what = "`Hash` sees the same values in another order, which gives another key, though no \
                game tells the position from the one";
    Err(Violation::new(Breach { rule: Rule::PartialKey, what: what.into() }, line, Some(other)))
}

struct SwapTest {
    rng: Rng,
    nodes_left: u64,
}

impl SwapTest {
    /// Returns two lines to one position with two keys.
    fn play_game<G: Game>(
        &mut self,
        probe: &mut Probe<'_, G>,
        start: &G,
        move_cap: usize,
    ) -> Option<[Vec<G::Move>; 2]> {
        // The last few positions, oldest first.
        let (mut recent, mut line) = (vec![start.clone()], Vec::new());
        while let Some(mv) = self.draw(recent.last()?).filter(|_| line.len() < move_cap) {
            recent.extend_from_within(recent.len() - 1..);
            recent.last_mut()?.play(&mv);
            line.push(mv);
            if recent.len() > 2 + WIDEST_GAP + EARLIER {
                recent.remove(0);
            }
            for length in 2..=line.len().min(1 + WIDEST_GAP) {
                let (head, moves) = line.split_at(line.len() - length);
                let mut swapped = moves.to_vec();
                swapped.swap(0, length - 1);
                let (origin, earlier) = recent[..recent.len() - length].split_last()?;
                let (one, Some(other)) = (recent.last()?, self.follow(origin, &swapped)) else {
                    continue;
                };
                if one.key() != other.key()
                    && UnorderedHasher::of(one) == UnorderedHasher::of(&other)
                    && UnorderedHasher::of(one).count >= UnorderedHasher::of(origin).count
                    && earlier.iter().any(|game| self.commute(game, moves, &swapped))
                    && self.are_one(probe, one, &other)
                {
                    let other_line = [head, &swapped].concat();
                    return Some([line, other_line]);
                }
            }
        }
        None
    }

    fn commute<G: Game>(&mut self, game: &G, moves: &[G::Move], swapped: &[G::Move]) -> bool {
        let mut key_after = |moves| self.follow(game, moves).map(|end| end.key());
        key_after(moves).is_some_and(|key| key_after(swapped) == Some(key))
    }

    /// Whether the two play alike in every game, and meet in some.
    fn are_one<G: Game>(&mut self, probe: &mut Probe<'_, G>, one: &G, other: &G) -> bool {
        let mut have_met = false;
        for _ in 0..PLAYOUTS {
            let mut pair = Box::new([one.clone(), other.clone()]);
            for _ in 0..LONGEST_PLAYOUT {
                let [one, other] =
                    pair.each_ref().map(|it| Fingerprint::of(it, &mut probe.estimators));
                if !one.plays_like(&other) {
                    return false;
                }
                if pair[0].key() == pair[1].key() {
                    have_met = true;
                    break;
                }
                let moves = possible_moves(&pair[0]);
                let Some(mv) = moves.get(self.rng.below(moves.len())) else { break };
                self.spend();
                pair.iter_mut().for_each(|game| game.play(mv));
            }
        }
        have_met
    }

    /// `None` at the end of the game, or of the nodes.
    fn draw<G: Game>(&mut self, game: &G) -> Option<G::Move> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let moves = possible_moves(game);
        moves.get(self.rng.below(moves.len())).cloned()
    }

    /// `None` unless every move is legal.
    fn follow<G: Game>(&mut self, game: &G, moves: &[G::Move]) -> Option<G> {
        let mut game = game.clone();
        for mv in moves {
            self.spend();
            possible_moves(&game).contains(mv).then(|| game.play(mv))?;
        }
        Some(game)
    }

    fn spend(&mut self) {
        self.nodes_left = self.nodes_left.saturating_sub(1);
    }
}
