//! All that can be observed of a position, since a game need not be `Eq`.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::core::key;
use crate::puzzle::Heuristic;
use crate::{Evaluator, Game, Outcome, Player, Turn};

/// What is being checked beside the rules.
pub(super) struct Estimators<'a, G: Game> {
    pub(super) evaluator: Option<&'a mut dyn Evaluator<G>>,
    pub(super) heuristic: Option<&'a mut dyn Heuristic<G>>,
}

impl<G: Game> Estimators<'_, G> {
    /// What a search would be told, if it would ask.
    pub(super) fn evaluate(&mut self, game: &G, turn: Turn, player: Player) -> Option<f32> {
        let evaluator = self.evaluator.as_mut()?;
        match turn {
            Turn::Over(Outcome::Points) => Some(evaluator.finished(game, player)),
            Turn::Over(_) => None,
            _ => Some(evaluator.evaluate(game, player)),
        }
    }

    pub(super) fn estimate(&mut self, game: &G) -> Option<u32> {
        self.heuristic.as_mut().map(|heuristic| heuristic.estimate(game))
    }
}

/// A digest of each of `NAMES`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fingerprint([u64; NAMES.len()]);

/// The most informative first. All but the last ignore the order of the moves.
const NAMES: [&str; 11] = [
    "`Game::turn`",
    "`Game::moves`",
    "the moves' weights or costs",
    "`Game::points`",
    "`Hash`",
    "the order of what `Hash` sees",
    "`Game::key`",
    "`Game::repetition_key`",
    "the estimates",
    "where the moves lead",
    MOVE_ORDER,
];

pub(super) const MOVE_ORDER: &str = "`Game::moves`, though only in their order";

/// The parts before this one are the turn and the moves.
const CHOICE: usize = 2;
/// The parts from here to `ESTIMATES` name a position, and say nothing of how it plays.
const IDENTITY: usize = 4;
const ESTIMATES: usize = 8;
const CHILDREN: usize = 9;

impl Fingerprint {
    pub(super) fn of<G: Game>(game: &G, estimators: &mut Estimators<'_, G>) -> Self {
        let (turn, moves, players) = (game.turn(), game.legal_moves(), 0..game.players());
        let price = |mv| if turn == Turn::Chance { bits(game.weight(mv)) } else { game.cost(mv) };
        let estimate = estimators.estimate(game);
        let values =
            players.clone().map(|player| estimators.evaluate(game, turn, player).map(bits));
        Self([
            key::hash(&turn),
            unordered_digest(moves.iter()),
            unordered_digest(moves.iter().map(|mv| (mv, price(mv)))),
            digest(players.map(|player| bits(game.points(player)))),
            UnorderedHasher::of(game).finish(),
            independent_hash(game),
            game.key(),
            game.repetition_key(),
            digest(values.chain([estimate])),
            0,
            key::hash(&moves),
        ])
    }

    /// Each of `children` holds its move.
    pub(super) fn with_children(mut self, children: impl Iterator<Item: Hash>) -> Self {
        self.0[CHILDREN] = unordered_digest(children);
        self
    }

    /// The name of the first part that differs.
    pub(super) fn difference(&self, other: &Self) -> Option<&'static str> {
        self.difference_in(other, 0..NAMES.len())
    }

    /// Likewise, of who moves and of which moves there are.
    pub(super) fn difference_in_choice(&self, other: &Self) -> Option<&'static str> {
        self.difference_in(other, 0..CHOICE)
    }

    /// Whether only their hashes and keys, and the order of their moves, could tell them apart.
    pub(super) fn plays_like(&self, other: &Self) -> bool {
        self.difference_in(other, (0..IDENTITY).chain([ESTIMATES])).is_none()
    }

    fn difference_in(
        &self,
        other: &Self,
        mut indices: impl Iterator<Item = usize>,
    ) -> Option<&'static str> {
        indices.find(|&index| self.0[index] != other.0[index]).map(|index| NAMES[index])
    }
}

/// Unrelated to the default key, so that they do not collide together.
pub(super) fn independent_hash(game: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    game.hash(&mut hasher);
    hasher.finish()
}

/// The values that a position hashes, in whatever order.
#[derive(Default, PartialEq)]
pub(super) struct UnorderedHasher {
    sum: u64,
    pub(super) count: usize,
}

impl UnorderedHasher {
    pub(super) fn of(game: &impl Hash) -> Self {
        let mut contents = Self::default();
        game.hash(&mut contents);
        contents
    }
}

impl Hasher for UnorderedHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.sum = self.sum.wrapping_add(key::mix(key::hash(bytes)));
        self.count += 1;
    }

    fn finish(&self) -> u64 {
        self.sum
    }
}

fn digest(items: impl Iterator<Item: Hash>) -> u64 {
    items.fold(0, |so_far, item| key::hash(&(so_far, item)))
}

fn unordered_digest(items: impl Iterator<Item: Hash>) -> u64 {
    items.fold(0, |sum, item| sum.wrapping_add(key::mix(key::hash(&item))))
}

/// One pattern for both zeros, and one for every NaN.
fn bits(value: f32) -> u32 {
    if value.is_nan() { u32::MAX } else { (value + 0.0).to_bits() }
}
