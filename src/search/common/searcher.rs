//! A running depth-first search: how it steps into a child, and what the root asks of it.

use super::{Abort, Context, Depth, Schedule, Value};
use crate::{Evaluator, Game, Report, Score};

pub(crate) trait Searcher<'a, G: Game>: Sized {
    type Evaluator: Evaluator<G> + 'a;

    fn context(&mut self) -> &mut Context<'a, G, Self::Evaluator>;

    /// Calls `then` on the position after `mv`, by the cheapest means that the game allows.
    #[inline(always)]
    fn after<T>(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        then: impl FnOnce(&mut Self, &mut G) -> Result<T, Abort>,
    ) -> Result<T, Abort> {
        const LARGEST_ON_STACK: usize = 128;
        let result = if let Some(undo) = G::undo() {
            game.play(mv);
            let result = then(self, game);
            undo(game, mv);
            result
        } else if const { size_of::<G>() <= LARGEST_ON_STACK && !std::mem::needs_drop::<G>() } {
            on_stack(self, game, mv, then)
        } else {
            let mut child = self.context().copy_to_heap(game);
            child.play(mv);
            let result = then(self, &mut child);
            self.context().recycle_game(child);
            result
        };
        if let Err(abort) = result {
            self.context().unwind(abort, mv);
        }
        result
    }
}

/// Apart from `after`, so that an unoptimised build reserves no stack for a large game.
#[cfg_attr(not(debug_assertions), inline(always))]
#[cfg_attr(debug_assertions, inline)]
fn on_stack<G: Game, S, T>(
    searcher: &mut S,
    game: &G,
    mv: &G::Move,
    then: impl FnOnce(&mut S, &mut G) -> T,
) -> T {
    let mut child = game.clone();
    child.play(mv);
    then(searcher, &mut child)
}

/// A running search, as [the root](super::RootSearch) sees it.
pub(crate) trait RootSearcher<'a, G: Game>: Searcher<'a, G> {
    const SCHEDULE: Schedule = Schedule::Direct;

    /// The value of playing `mv` at the root. One at or below `alpha` may be a mere bound.
    fn score_move(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        root: Depth,
        alpha: Score,
    ) -> Result<Value, Abort>;

    /// Whether a win or a loss holds against any play, so that no deeper search can change it.
    fn results_are_forced(&self) -> bool {
        true
    }

    /// Whether a finished depth must give the value of minimax at that depth, whatever is known.
    fn is_exact_at_depth(&self) -> bool {
        true
    }

    /// Whether a second search is cheap, because the first is remembered.
    fn remembers(&self) -> bool {
        false
    }

    /// The key under which it notes a won position.
    fn key_of(&mut self, game: &G) -> u64 {
        game.key()
    }

    /// Says whether the moves that follow are scored to verify the distance of a forced result.
    fn set_verifying(&mut self, _: bool) {}

    /// The `count` best moves by some other method than deepening, if it has one that works.
    fn solve_exhaustively(&mut self, _: &G, _count: usize) -> Option<Vec<Report<G::Move>>> {
        None
    }
}
