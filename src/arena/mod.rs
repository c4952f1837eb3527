//! Plays searches against each other, and says which is stronger and how sure that is.
//!
//! ```
//! use plywise::arena::Arena;
//! use plywise::prelude::*;
//! # #[derive(Clone, Hash)]
//! # struct Nim { sticks: u8, mover: Player }
//! # impl Game for Nim {
//! #     type Move = u8;
//! #     fn players(&self) -> usize { 2 }
//! #     fn turn(&self) -> Turn {
//! #         if self.sticks == 0 { Turn::Over(Outcome::Loss(self.mover)) } else { Turn::Player(self.mover) }
//! #     }
//! #     fn moves(&self, moves: &mut Moves<u8>) { moves.extend(1..=self.sticks.min(3)) }
//! #     fn play(&mut self, take: &u8) { self.sticks -= take; self.mover = 1 - self.mover; }
//! # }
//!
//! let results = Arena::new(Nim { sticks: 21, mover: 0 })
//!     .contender("careful", AlphaBeta::default, Limits::depth(6))
//!     .contender("random", || Random::new(0), Limits::none())
//!     .games(200)
//!     .run()?;
//!
//! println!("{results}");
//! assert!(results.versus("careful", "random").unwrap().elo().low() > 0.0);
//! # Ok::<(), plywise::Error>(())
//! ```
//!
//! To see instead what each search finds in one position, and what that costs, call [`compare`].
//!
//! # Rounds
//!
//! Games come in rounds. Those of one round share their opening, their dice and the seed that each
//! seat's search is given, so that luck cancels, and every interval counts rounds, not games.
//! A *side* is a team, or a player who has none.
//!
//! | sides | in each round |
//! |---|---|
//! | one | each contender plays one game, for points |
//! | two | each two contenders play two games, with seats swapped |
//! | more | of each two contenders, each takes every side in turn while the other fills the rest; the lone side's result is the game's |

mod builder;
#[cfg(feature = "charts")]
mod charts;
mod comparison;
mod move_log;
mod record;
#[cfg(feature = "serde")]
mod records;
mod referee;
mod repeats;
mod replay;
mod results;
mod runner;
mod save;
mod scoreboard;
mod setup;
mod standing;
mod stats;
mod table;

pub use builder::Arena;
#[cfg(feature = "charts")]
pub use charts::Chart;
pub use comparison::{Comparison, Measurement, compare, compare_puzzle};
pub use record::{Ending, Record, Verdict};
pub use replay::Replay;
pub use results::Results;
pub use save::save;
pub use scoreboard::Progress;
pub(crate) use setup::Shard;
pub use standing::{Standing, Versus};
pub use stats::{Decision, Estimate, Sprt, SprtStatus};
