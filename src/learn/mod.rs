//! Evaluators that learn.
//!
//! - [`Spsa`] tunes the few weights of a [`Weighted`](crate::eval::Weighted) evaluator by playing
//!   matches, with the search that will use them.
//! - [`Td`] trains the weights of a [`Model`] by self-play: an [`NTuple`] network, a linear
//!   [`Weighted`](crate::eval::Weighted), or one of your own. The result, [`Learned`], is an
//!   evaluator for any search, and can be saved.
//! - [`SelfPlay`] makes the training data for a policy and value network in a framework of your
//!   choice, with the search [`Puct`](crate::search::Puct).
//!
//! ```
//! # #[cfg(feature = "games")] {
//! use plywise::games::connect_four::ConnectFour;
//! use plywise::learn::{Learned, Td};
//! use plywise::prelude::*;
//!
//! let model = eval::Weighted::new().feature("centre", 0.0, |game: &ConnectFour, me| {
//!     (0..6).filter(|&row| game.disc(3, row) == Some(me)).count() as f32
//! });
//! let mut learned = Learned::for_wins(model)?;
//! Td::new(ConnectFour::default()).exploration(0.1).games(100).train(&mut learned)?;
//! let report = Engine::new(learned).search(&ConnectFour::default(), &Limits::depth(4))?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod episode;
mod file;
mod learned;
mod linear;
mod model;
mod ntuple;
mod progress;
mod reward;
mod self_play;
mod spsa;
mod store;
mod td;
mod trajectory;

pub use learned::Learned;
pub use model::Model;
pub use ntuple::{Cells, NTuple};
pub use progress::Progress;
pub use self_play::{Episode, Sample, SelfPlay};
pub use spsa::Spsa;
pub use store::Weights;
pub use td::Td;
