//! Games in which all players choose at the same time.
//!
//! Implement [`Simultaneous`], and wrap the start in [`InTurns`]. That is a [`Game`](crate::Game),
//! so it works in the arena, in `play_out`, in the checker and under
//! [`Cfr`](crate::equilibrium::Cfr). [`SimultaneousMcts`] plays it without training.
//!
//! ```
//! use plywise::prelude::*;
//! use plywise::simultaneous::{InTurns, Simultaneous, SimultaneousMcts};
//!
//! /// Both show one or two fingers. Player 0 wins the sum if it is odd, and pays it if it is even.
//! #[derive(Clone, Default, Hash)]
//! struct Morra { sum: u8 }
//!
//! impl Simultaneous for Morra {
//!     type Move = u8;
//!     fn players(&self) -> usize { 2 }
//!     fn outcome(&self) -> Option<Outcome> { (self.sum > 0).then_some(Outcome::Points) }
//!     fn moves(&self, _: Player, moves: &mut Moves<u8>) { moves.extend([1, 2]) }
//!     fn play(&mut self, fingers: &[u8]) { self.sum = fingers[0] + fingers[1] }
//!     fn points(&self, player: Player) -> f32 {
//!         let wins = (self.sum % 2 == 1) == (player == 0);
//!         if wins { f32::from(self.sum) } else { -f32::from(self.sum) }
//!     }
//! }
//!
//! let mut search = SimultaneousMcts::new(1).expected_points(true);
//! let report = search.search(&InTurns::new(Morra::default()), &Limits::nodes(100_000))?;
//! // It shows one finger 7 times in 12.
//! let (_, share) = report.shares().find(|&(&fingers, _)| fingers == 1).unwrap();
//! assert!((share - 7.0 / 12.0).abs() < 0.03);
//! # Ok::<(), plywise::Error>(())
//! ```

mod in_turns;
mod mcts;
mod regret_tree;
mod view;

use std::fmt::Debug;
use std::hash::Hash;

pub use in_turns::InTurns;
pub use mcts::SimultaneousMcts;
pub use view::TurnView;

use crate::{Moves, Outcome, Player};

/// The rules of a game in which every player chooses a move, and then all the moves happen at once.
/// A value of the type is one position. [The module](self) has an example.
#[allow(unused_variables)]
pub trait Simultaneous: Clone + Hash {
    /// One player's choice, or one result of a chance event.
    type Move: Clone + Eq + Hash + Debug;

    /// The number of players.
    fn players(&self) -> usize;

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// Adds the legal moves of `player`, always in the same order. A player who has nothing to do
    /// needs a move for waiting.
    fn moves(&self, player: Player, moves: &mut Moves<Self::Move>);

    /// Applies one move of each player, in the order of the players; or one chance move alone.
    fn play(&mut self, moves: &[Self::Move]);

    /// Adds the results of a chance event, if one comes before the players' next choice.
    fn chance_moves(&self, moves: &mut Moves<Self::Move>) {}

    /// As [`Game::weight`](crate::Game::weight).
    fn weight(&self, mv: &Self::Move) -> f32 {
        1.0
    }

    /// As [`Game::points`](crate::Game::points).
    fn points(&self, player: Player) -> f32 {
        0.0
    }

    /// As [`Game::team`](crate::Game::team).
    fn team(&self, player: Player) -> Player {
        player
    }

    /// For a game in which moves stay secret after their turn: all that `player` has seen and done,
    /// as in [`InformationSets`](crate::hidden::InformationSets). `None`, the default, says that
    /// the player knows every move so far, those of chance included.
    fn information_set(&self, player: Player) -> Option<impl AsRef<[u8]>> {
        None::<[u8; 0]>
    }
}
