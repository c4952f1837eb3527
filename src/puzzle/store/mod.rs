//! The containers of the puzzle searches. Each charges a memory budget, and grows without a pause.

mod chunks;
mod edges;
mod index;
mod queue;
mod visited;

pub(super) use self::chunks::Chunks;
pub(super) use self::edges::Edges;
pub(super) use self::index::HashIndex;
pub(super) use self::queue::{Priority, Queue};
pub(super) use self::visited::{HasParent, START, StoredNode, Visited, hash};
