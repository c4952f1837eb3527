//! The game that the network learns and the search sees: 2048 with only the slides that the
//! formations advise, and nothing to gain but staying alive.
//!
//! So the network values a board by how well the tables will play it, and steers into their shapes.

use std::hash::{Hash, Hasher};

use plywise::prelude::*;

use super::board::{Board, gaps, slides};
use super::guide::Guide;
use super::walled::Walled;

/// The points of a game that has ended. Until then it has none.
pub const DEATH: f32 = -1.0;

#[derive(Clone, Copy)]
pub struct Guided {
    pub game: Walled,
    pub guide: &'static Guide,
}

impl Guided {
    #[inline(always)]
    fn is_dead(&self) -> bool {
        let Walled { board, is_spawning } = self.game;
        !is_spawning && gaps(board) == 0 && slides(board) == [board; 4]
    }
}

impl Hash for Guided {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.game.hash(state);
    }
}

impl Game for Guided {
    type Move = Board;

    #[inline]
    fn players(&self) -> usize {
        1
    }

    #[inline(always)]
    fn turn(&self) -> Turn {
        if self.is_dead() { Turn::Over(Outcome::Points) } else { self.game.turn() }
    }

    #[inline(always)]
    fn moves(&self, moves: &mut Moves<Board>) {
        let Walled { board, is_spawning } = self.game;
        if !is_spawning && let Some(advice) = self.guide.advice(board) {
            let advised = slides(board).into_iter().zip(advice);
            moves.extend(advised.filter_map(|(slid, is_best)| is_best.then_some(slid)));
        } else {
            self.game.moves(moves);
        }
    }

    #[inline(always)]
    fn play(&mut self, board: &Board) {
        self.game.play(board);
    }

    #[inline]
    fn weight(&self, board: &Board) -> f32 {
        self.game.weight(board)
    }

    #[inline]
    fn points(&self, _: Player) -> f32 {
        if self.is_dead() { DEATH } else { 0.0 }
    }
}
