//! Strategies that bluff and cannot be exploited, for games of two players in which one wins what
//! the other loses.
//!
//! Implement [`InformationSets`](crate::hidden::InformationSets). Then [`Cfr`] trains a
//! [`Strategy`], which is a search, and [`BestResponse`] measures how much that or any other bot
//! can be made to lose.
//!
//! ```
//! use plywise::equilibrium::Cfr;
//! use plywise::hidden::InformationSets;
//! use plywise::prelude::*;
//!
//! /// Player 0 hides a coin in one hand, and player 1 wins it by naming the hand. A coin in the
//! /// right hand is worth 3, and one in the left 1.
//! #[derive(Clone, Default, Hash)]
//! struct Coin(Vec<char>);
//!
//! impl Game for Coin {
//!     type Move = char;
//!     fn players(&self) -> usize { 2 }
//!     fn turn(&self) -> Turn {
//!         if self.0.len() < 2 { Turn::Player(self.0.len()) } else { Turn::Over(Outcome::Points) }
//!     }
//!     fn moves(&self, moves: &mut Moves<char>) { moves.extend(['L', 'R']) }
//!     fn play(&mut self, hand: &char) { self.0.push(*hand) }
//!     fn points(&self, player: Player) -> f32 {
//!         let won = match self.0[..] { ['L', 'L'] => 1.0, ['R', 'R'] => 3.0, _ => 0.0 };
//!         if player == 1 { won } else { -won }
//!     }
//! }
//!
//! impl InformationSets for Coin {
//!     /// Neither player has seen anything.
//!     fn information_set(&self, _: Player) -> impl AsRef<[u8]> { "" }
//! }
//!
//! let mut cfr = Cfr::new(Coin::default()).target(0.001);
//! cfr.train(&Limits::none())?;
//!
//! let report = cfr.strategy().search(&Coin::default(), &Limits::none())?;
//! let (likeliest, share) = report.shares().next().unwrap();
//! assert!(*likeliest == 'L' && (share - 0.75).abs() < 0.01);
//! # Ok::<(), plywise::Error>(())
//! ```
//!
//! # The games that it takes
//!
//! Any other game gets [`Error::UnsuitableGame`], with the cause.
//!
//! - There are two players, on different teams, and no draw by repetition.
//! - A win is worth 1, a draw 0 and a loss −1. At [`Outcome::Points`](crate::Outcome::Points) a
//!   player gets half of its lead, and the two players' points must always have the same sum. With
//!   a sum of 0, each simply gets its points.
//! - Nobody forgets: all positions of an information set follow the same earlier sets and moves of
//!   that player. They also list the same moves, in the same order.
//!
//! A game of more than 1,000 moves, chance included, gets [`Error::TooDeep`].

mod best_response;
mod cfr;
mod external_sampling;
mod file;
mod sequence_form;
mod strategy;
mod sweep;
mod table;
mod walk;

pub use best_response::BestResponse;
pub use cfr::Cfr;
pub use sequence_form::Assessment;
pub use strategy::Strategy;

use crate::Error;

const DEFAULT_MEMORY: usize = 1 << 30;

const RESUMED: &str = "the strategy given to `Cfr::resume`";
const OTHER_GAME: Error = Error::Invalid { name: RESUMED, expected: "one for the same game" };
