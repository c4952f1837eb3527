use std::cell::Cell;

use crate::{Game, Moves};

thread_local! {
    /// Set by the default [`Heuristic::after`], which is how a search tells that it has no override.
    static HAS_PLAYED: Cell<bool> = const { Cell::new(false) };
}

/// Estimates the cost still to pay. Any closure `|game: &MyPuzzle| -> u32` is one.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::hanoi::Hanoi;
/// use plywise::prelude::*;
/// use plywise::puzzle::AStar;
///
/// // Each disc that is not on the last peg has to move at least once.
/// let away = |tower: &Hanoi| (1..=4).filter(|&disc| tower.peg_of(disc) != Some(2)).count() as u32;
/// assert_eq!(AStar::new(away).solve(&Hanoi::new(4, 3)?, &Limits::none())?.cost(), 15);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[diagnostic::on_unimplemented(
    note = "a closure is a heuristic if it names the puzzle's type and returns `u32`: `|puzzle: &MyPuzzle| 0`"
)]
#[allow(unused_variables)]
pub trait Heuristic<G: Game> {
    /// The estimated cost from `game` to a solution. Solutions are optimal if it never
    /// overestimates.
    fn estimate(&mut self, game: &G) -> u32;

    /// The estimate after playing `mv` in `parent`, whose own estimate is `before`. Override it
    /// when a move changes the estimate by an amount that is cheap to compute.
    #[inline]
    fn after(&mut self, parent: &G, mv: &G::Move, before: u32) -> u32 {
        HAS_PLAYED.set(true);
        let mut child = parent.clone();
        child.play(mv);
        self.estimate(&child)
    }

    /// A shortcut for puzzles whose moves can be taken back: adds the moves of `game`, in their
    /// usual order but without any that undoes `previous`, and returns `true`.
    ///
    /// The default adds nothing and returns `false`. Searches then play such a move, and see that
    /// it leads back.
    #[inline]
    fn onward_moves(&mut self, game: &G, previous: &G::Move, moves: &mut Moves<G::Move>) -> bool {
        false
    }
}

impl<G: Game, F: FnMut(&G) -> u32> Heuristic<G> for F {
    #[inline]
    fn estimate(&mut self, game: &G) -> u32 {
        self(game)
    }
}

macro_rules! forward_heuristic {
    ($($pointer:ty),*) => {$(
        impl<G: Game> Heuristic<G> for $pointer {
            fn estimate(&mut self, game: &G) -> u32 {
                (**self).estimate(game)
            }
            fn after(&mut self, parent: &G, mv: &G::Move, before: u32) -> u32 {
                (**self).after(parent, mv, before)
            }
            fn onward_moves(
                &mut self,
                game: &G,
                previous: &G::Move,
                moves: &mut Moves<G::Move>,
            ) -> bool {
                (**self).onward_moves(game, previous, moves)
            }
        }
    )*};
}

forward_heuristic!(
    Box<dyn Heuristic<G> + '_>,
    Box<dyn Heuristic<G> + Send + '_>,
    Box<dyn Heuristic<G> + Send + Sync + '_>,
    &mut (dyn Heuristic<G> + '_),
    &mut (dyn Heuristic<G> + Send + '_)
);

/// Whether `after` does without playing the move, as tried on the first of the `moves` of `game`.
/// If not, a search saves work by playing each move itself and keeping the position.
pub(super) fn is_incremental<G: Game>(
    heuristic: &mut impl Heuristic<G>,
    game: &G,
    moves: &[G::Move],
    estimate: u32,
) -> bool {
    HAS_PLAYED.set(false);
    moves.first().map(|mv| heuristic.after(game, mv, estimate)).is_some() && !HAS_PLAYED.get()
}

/// The heuristic of a search that has none.
pub(super) struct ZeroHeuristic;

impl<G: Game> Heuristic<G> for ZeroHeuristic {
    #[inline]
    fn estimate(&mut self, _: &G) -> u32 {
        0
    }

    #[inline]
    fn after(&mut self, _: &G, _: &G::Move, _: u32) -> u32 {
        0
    }
}
