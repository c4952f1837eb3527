//! Tests that a game, an evaluator or a heuristic keeps the contract that searches rely on.
//!
//! Call [`rules`], [`evaluator`], [`heuristic`], [`information_sets`] or [`hidden`] in a test of your
//! own. Each looks at the positions nearest the start, then plays seeded games, and reports a broken
//! [`Rule`] with the shortest list of moves that it found. [`Checker`] has the options.
//!
//! ```
//! use plywise::check::{self, Rule};
//! use plywise::prelude::*;
//!
//! /// Take two or three sticks. The author forgot that one stick can be left over.
//! #[derive(Clone, Hash)]
//! struct Nim { sticks: u8, mover: Player }
//!
//! impl Game for Nim {
//!     type Move = u8;
//!     fn players(&self) -> usize { 2 }
//!     fn turn(&self) -> Turn {
//!         if self.sticks == 0 { Turn::Over(Outcome::Loss(self.mover)) } else { Turn::Player(self.mover) }
//!     }
//!     fn moves(&self, moves: &mut Moves<u8>) { moves.extend(2..=self.sticks.min(3)) }
//!     fn play(&mut self, take: &u8) { *self = Nim { sticks: self.sticks - take, mover: 1 - self.mover } }
//! }
//!
//! // In your test: `check::rules(&start).unwrap();`
//! let violation = check::rules(&Nim { sticks: 10, mover: 0 }).unwrap_err();
//! assert_eq!(violation.rule(), Rule::NoMoves);
//! assert_eq!(violation.moves(), [3, 3, 3]);
//! ```
//!
//! A violation is a fact. A pass speaks only for the positions that were seen: see [`Coverage`].

mod checker;
mod coverage;
mod dealer;
mod endgame;
mod explore;
mod fingerprint;
mod graph;
mod hash_order;
mod hints;
mod one_sided;
mod probe;
mod range;
mod secrets;
mod shorten;
mod symmetry;
mod twins;
mod violation;

pub use checker::Checker;
pub use coverage::Coverage;
pub use violation::{Rule, Violation};

use crate::hidden::{Hidden, InformationSets};
use crate::puzzle::Heuristic;
use crate::{Evaluator, Game};

/// Checks the rules of the game that begins at `start`.
///
/// # Errors
///
/// The [`Violation`] with the fewest moves that was found.
pub fn rules<G: Game>(start: &G) -> Result<Coverage, Violation<G::Move>> {
    Checker::new().rules(start)
}

/// Checks the rules, and what `evaluator` says to every player, its hints included.
///
/// It also plays one-sided games, steered by the evaluator, to see its highest and lowest values.
///
/// Only a search to the end can expose false bounds or a best move left out. So those are checked
/// throughout a small game, and otherwise in the last moves of its games, back to the last chance move.
///
/// # Errors
///
/// The [`Violation`] with the fewest moves that was found.
pub fn evaluator<G: Game>(
    start: &G,
    evaluator: impl Evaluator<G>,
) -> Result<Coverage, Violation<G::Move>> {
    Checker::new().evaluator(start, evaluator)
}

/// Checks the rules of a puzzle, and that `heuristic` neither drifts nor overestimates.
///
/// Only a solution can expose an overestimate, so it follows the heuristic to find one, and looks
/// closely around it. If [`Coverage::solvable`] is 0 it found none: start nearer the goal.
///
/// # Errors
///
/// The [`Violation`] with the fewest moves that was found.
pub fn heuristic<G: Game>(
    start: &G,
    heuristic: impl Heuristic<G>,
) -> Result<Coverage, Violation<G::Move>> {
    Checker::new().heuristic(start, heuristic)
}

/// Checks the rules, and that each information set has one list of moves and forgets nothing.
///
/// Only a dealer says what is secret, so it takes [`hidden`] to find a set that holds too much.
///
/// # Errors
///
/// The [`Violation`] with the fewest moves that was found.
pub fn information_sets<G: InformationSets>(start: &G) -> Result<Coverage, Violation<G::Move>> {
    Checker::new().information_sets(start)
}

/// Checks all that [`information_sets`] does, and holds the sets and the dealer against each other:
/// neither may leak a secret, and every world must fit the view. It does not check that worlds are
/// dealt with the right odds.
///
/// # Errors
///
/// The [`Violation`] with the fewest moves that was found.
pub fn hidden<G: Hidden + InformationSets>(start: &G) -> Result<Coverage, Violation<G::Move>> {
    Checker::new().hidden(start)
}
