//! IDA*, and iterative deepening as its special case. `deepening` chooses the bound of each
//! `iteration`, and `bounded_dfs` searches under it: on one thread, or on several in `parallel`.

mod arrivals;
mod bounded_dfs;
mod deepening;
mod duplicates;
mod ida_star;
mod iddfs;
mod iteration;
mod nearby;
mod parallel;
mod reachability;

pub use self::ida_star::IdaStar;
pub use self::iddfs::Iddfs;
