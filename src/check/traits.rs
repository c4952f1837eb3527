//! All that can be observed of a position, since a game need not be `Eq`.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::puzzle::Heuristic;
use crate::{Evaluator, Game, Outcome, Player, Turn, key};

/// What is being checked beside the rules.
pub(super) struct Advisers<'a, G: Game> {
    pub(super) evaluator: Option<&'a mut dyn Evaluator<G>>,
    pub(super) heuristic: Option<&'a mut dyn Heuristic<G>>,
}

impl<G: Game> Advisers<'_, G> {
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
pub(super) struct Traits([u64; NAMES.len()]);

/// The most telling first.
const NAMES: [&str; 8] = [
    "`Game::turn`",
    "`Game::moves`",
    "the moves' weights or costs",
    "`Game::points`",
    "`Hash`",
    "`Game::key`",
    "the estimates",
    "where the moves lead",
];

impl Traits {
    pub(super) fn of<G: Game>(game: &G, advisers: &mut Advisers<'_, G>) -> Self {
        let (turn, moves, players) = (game.turn(), game.legal_moves(), 0..game.players());
        let price = |mv| if turn == Turn::Chance { bits(game.weight(mv)) } else { game.cost(mv) };
        let estimate = advisers.estimate(game);
        let values = players.clone().map(|player| advisers.evaluate(game, turn, player).map(bits));
        Self([
            key::hash(&turn),
            key::hash(&moves),
            digest(moves.iter().map(price)),
            digest(players.map(|player| bits(game.points(player)))),
            independent_hash(game),
            game.key(),
            digest(values.chain([estimate])),
            0,
        ])
    }

    pub(super) fn with_children(mut self, children: impl Iterator<Item: Hash>) -> Self {
        self.0[NAMES.len() - 1] = digest(children);
        self
    }

    /// The name of the first trait that differs.
    pub(super) fn difference(&self, other: &Self) -> Option<&'static str> {
        (0..NAMES.len()).find(|&index| self.0[index] != other.0[index]).map(|index| NAMES[index])
    }
}

/// Unrelated to the default key, so that they do not collide together.
pub(super) fn independent_hash(game: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    game.hash(&mut hasher);
    hasher.finish()
}

fn digest(items: impl Iterator<Item: Hash>) -> u64 {
    items.fold(0, |so_far, item| key::hash(&(so_far, item)))
}

/// One pattern for both zeros, and one for every NaN.
fn bits(value: f32) -> u32 {
    if value.is_nan() { u32::MAX } else { (value + 0.0).to_bits() }
}
