//! Game trees to write down, count and look at.
//!
//! - [`Literal`] is a game made from a tree of numbers, for exercises.
//! - [`Tracer`] records what [`Minimax`](crate::search::Minimax) or
//!   [`AlphaBeta`](crate::search::AlphaBeta) did, as a [`Trace`] to inspect or draw.
//! - [`walk`] visits a whole tree without recursion, and [`perft`] counts one level of it.
//!
//! ```
//! use plywise::tree::{Literal, Tracer};
//! use plywise::{Limits, eval};
//!
//! let tree: Literal = "((7,5,8),(3,?),(9,2,?))".parse()?;
//! let trace = Tracer::alpha_beta(eval::Points).trace(&tree, &Limits::none())?;
//! assert_eq!(trace.nodes()[0].value().unwrap().value(), 5.0);
//! assert_eq!(trace.nodes().iter().filter(|node| node.is_pruned()).count(), 2);
//! println!("{trace}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assemble;
mod draw;
mod literal;
mod node;
mod parse;
mod record;
mod trace;
mod tracer;
mod walk;

pub use literal::Literal;
pub use node::{Bound, Node, NodeKind, Window};
pub use trace::{Step, Trace};
pub use tracer::Tracer;
pub use walk::{Next, perft, walk};
