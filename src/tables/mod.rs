//! Knowledge that is computed once, kept on disk, and consulted by any search.
//!
//! | to keep | use | you give |
//! |---|---|---|
//! | every position of an endgame, or of a whole game | [`Tablebase`] | a [`Numbering`] of the positions |
//! | the first few moves of a game | [`Book`] | a code for each position, and a search |
//!
//! Each is an [`Evaluator`](crate::Evaluator), and [`Consulting`] lays it over another.
//! A search then takes what it finds there as [exact](crate::Evaluator::exact_value).
//!
//! ```
//! use plywise::prelude::*;
//! use plywise::tables::{Numbering, Tablebase};
//!
//! /// Take one to three sticks; whoever takes the last one wins.
//! #[derive(Clone, Hash)]
//! struct Nim { sticks: u64, mover: Player }
//! # impl Game for Nim {
//! #     type Move = u64;
//! #     fn players(&self) -> usize { 2 }
//! #     fn turn(&self) -> Turn {
//! #         if self.sticks == 0 { Turn::Over(Outcome::Loss(self.mover)) } else { Turn::Player(self.mover) }
//! #     }
//! #     fn moves(&self, moves: &mut Moves<u64>) { moves.extend(1..=self.sticks.min(3)) }
//! #     fn play(&mut self, take: &u64) { *self = Nim { sticks: self.sticks - take, mover: 1 - self.mover } }
//! # }
//!
//! struct SmallHeaps;
//!
//! impl Numbering<Nim> for SmallHeaps {
//!     fn description(&self) -> String { "Nim, by its sticks".into() }
//!     fn count(&self) -> u64 { 1000 }
//!     fn number(&self, game: &Nim) -> Option<u64> { (game.sticks < 1000).then_some(game.sticks) }
//!     fn position(&self, sticks: u64) -> Option<Nim> { Some(Nim { sticks, mover: 0 }) }
//! }
//!
//! let table = Tablebase::new(SmallHeaps)?;
//! let report = Engine::new(table).search(&Nim { sticks: 999, mover: 1 }, &Limits::depth(1))?;
//! assert_eq!((*report.best_move(), report.score()), (3, Some(Score::win(499))));
//! # Ok::<(), plywise::Error>(())
//! ```

mod book;
mod checkpoint;
mod consulting;
mod numbering;
mod progress;
mod sides;
mod tablebase;

pub use book::{Book, BookBuilder};
pub use consulting::Consulting;
pub use numbering::Numbering;
pub use progress::BuildProgress;
pub use tablebase::{Tablebase, TablebaseBuilder};
