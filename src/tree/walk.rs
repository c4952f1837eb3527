//! Depth-first walks that keep their stack on the heap.

use crate::runtime::heap::HeapSampler;
use crate::{Error, Game, Limits, Moves, Turn};

const LONGEST_LINE: usize = 2_000_000;
const STACK_BYTES: usize = 512 << 20;

/// Where a [`walk`] goes after a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Next {
    /// Into the position's moves.
    Descend,
    /// Past everything below the position.
    Skip,
    /// Nowhere: the walk ends.
    Stop,
}

/// Shows `visit` every node of the tree below `start`, depth first and in move order, with the
/// number of moves that led to it, chance included. Returns the number of nodes shown.
///
/// A position is shown once for each line that reaches it, `start` first. As in a search, a depth
/// limit counts player moves. Nothing recurses, and [`Game::undo`] is used if there is one.
///
/// ```
/// use std::collections::HashSet;
/// use plywise::tree::{Literal, Next, walk};
/// use plywise::{Game, Limits};
///
/// let tree: Literal = "((1,2),(1,2),3)".parse()?;
/// assert_eq!(walk(&tree, &Limits::none(), |_, _| Next::Descend)?, 8);
///
/// let mut distinct = HashSet::new();
/// walk(&tree, &Limits::none(), |position, _| {
///     if distinct.insert(position.key()) { Next::Descend } else { Next::Skip }
/// })?;
/// assert_eq!(distinct.len(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::LimitReached`] if the time or the nodes run out, or a stop is triggered.
/// [`Error::TooDeep`] if a line passes two million moves, or as many as fit in 512 MiB with the
/// [heap memory](Game::heap_bytes) of their positions.
pub fn walk<G: Game>(
    start: &G,
    limits: &Limits,
    mut visit: impl FnMut(&G, usize) -> Next,
) -> Result<u64, Error> {
    let mut budget = limits.start();
    // The player moves left to the open node at each height.
    let mut depths = vec![limits.max_depth().unwrap_or(u32::MAX)];
    traverse(start, |position, height| {
        if !budget.try_spend() {
            return Next::Stop;
        }
        match (visit(position, height), depths[height]) {
            (Next::Descend, 0) => Next::Skip,
            (next, depth) => {
                depths.truncate(height + 1);
                depths.push(depth.saturating_sub(u32::from(position.turn() != Turn::Chance)));
                next
            }
        }
    })?;
    budget.stop_reason().map_or(Ok(budget.nodes()), |_| Err(Error::LimitReached))
}

/// The number of lines of exactly `length` moves from `start`: the usual test of a move generator.
///
/// Every listed move counts, chance included. A game that ends sooner counts for nothing.
///
/// ```
/// use plywise::tree::{Literal, perft};
///
/// let tree: Literal = "((7,5,8),(3,1),4)".parse()?;
/// assert_eq!([perft(&tree, 0)?, perft(&tree, 1)?, perft(&tree, 2)?], [1, 3, 5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::TooDeep`], as for [`walk`].
pub fn perft<G: Game>(start: &G, length: usize) -> Result<u64, Error> {
    let Some(last_height) = length.checked_sub(2) else {
        return Ok(if length == 0 { 1 } else { start.legal_moves().len() as u64 });
    };
    let mut lines = 0;
    let mut last_two = LastTwo { moves: Moves::new(), replies: Moves::new(), child: start.clone() };
    traverse(start, |position, height| {
        if height < last_height {
            return Next::Descend;
        }
        lines += last_two.count(position);
        Next::Skip
    })?;
    Ok(lines)
}

/// Counts the last two moves of a perft, where nearly all the time goes, in a plain loop.
struct LastTwo<G: Game> {
    moves: Moves<G::Move>,
    replies: Moves<G::Move>,
    child: G,
}

impl<G: Game> LastTwo<G> {
    #[inline]
    fn count(&mut self, position: &mut G) -> u64 {
        let mut lines = 0;
        for mv in list(position, &mut self.moves) {
            if let Some(undo) = G::undo() {
                position.play(mv);
                lines += list(position, &mut self.replies).len() as u64;
                undo(position, mv);
            } else if const { std::mem::needs_drop::<G>() } {
                self.child.clone_from(position);
                self.child.play(mv);
                lines += list(&self.child, &mut self.replies).len() as u64;
            } else {
                // A local copy can stay in registers.
                let mut child = position.clone();
                child.play(mv);
                lines += list(&child, &mut self.replies).len() as u64;
            }
        }
        lines
    }
}

#[inline(always)]
fn list<'m, G: Game>(position: &G, buffer: &'m mut Moves<G::Move>) -> &'m [G::Move] {
    if matches!(position.turn(), Turn::Over(_)) {
        return &[];
    }
    buffer.clear();
    position.moves(buffer);
    buffer
}

/// An open node's moves, and how many of them have been played.
struct WalkFrame<M> {
    moves: Moves<M>,
    played: usize,
}

/// `visit` must leave the position as it found it.
#[inline]
fn traverse<G: Game>(start: &G, mut visit: impl FnMut(&mut G, usize) -> Next) -> Result<(), Error> {
    let in_place = G::undo().is_some();
    let (mut cap, mut bytes, mut sampler) = (LONGEST_LINE, 0, HeapSampler::default());
    // Both only grow, so that their buffers are reused.
    let mut positions = vec![start.clone()];
    let mut frames: Vec<WalkFrame<G::Move>> = Vec::new();
    let mut height = 0;
    loop {
        let position = &mut positions[if in_place { 0 } else { height }];
        match visit(position, height) {
            Next::Stop => return Ok(()),
            Next::Skip => {}
            Next::Descend => {
                if height == frames.len() {
                    frames.push(WalkFrame { moves: Moves::new(), played: 0 });
                    bytes += size_of::<WalkFrame<G::Move>>();
                    bytes += if in_place { 0 } else { size_of::<G>() + sampler.position(position) };
                    cap = if bytes > STACK_BYTES { cap.min(height) } else { cap };
                }
                frames[height].played = 0;
                height += usize::from(!list(position, &mut frames[height].moves).is_empty());
                if height > cap {
                    return Err(Error::TooDeep { cap });
                }
            }
        }
        // Back up to the nearest node with a move left, and play it.
        loop {
            let Some(frame) = frames[..height].last_mut() else { return Ok(()) };
            if let (Some(undo), Some(last)) = (G::undo(), frame.played.checked_sub(1)) {
                undo(&mut positions[0], &frame.moves[last]);
            }
            if let Some(mv) = frame.moves.get(frame.played) {
                frame.played += 1;
                if in_place { &mut positions[0] } else { copy_parent(&mut positions, height) }
                    .play(mv);
                break;
            }
            height -= 1;
        }
    }
}

#[inline]
fn copy_parent<G: Clone>(positions: &mut Vec<G>, height: usize) -> &mut G {
    match &mut positions[height - 1..] {
        [parent, child, ..] => child.clone_from(parent),
        _ => positions.extend_from_within(height - 1..),
    }
    &mut positions[height]
}
