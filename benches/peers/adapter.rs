//! A plywise game and evaluator as the `minimax` crate wants them, so that both run the same code.

use std::cell::Cell;
use std::marker::PhantomData;

use minimax::Winner;
use plywise::games::connect_four::{Column, ConnectFour};
use plywise::prelude::*;

/// A game of two players who take strict turns.
pub trait Alternating: Game<Move: Copy> + Copy {
    const LAST_INDEX: u16;

    /// The move's slot in the peer's history table.
    fn index(mv: Self::Move) -> u16;

    /// Adds the moves in the order of `Game::moves`, straight into the peer's own buffer.
    fn list(&self, moves: &mut Vec<Self::Move>);

    /// Any move: the peer fills its countermove table with it.
    fn some_move() -> Self::Move;
}

const CENTRE_FIRST: [usize; 7] = [3, 2, 4, 1, 5, 0, 6];
const TOP_ROW: u64 = 0x8102_0408_1020;

impl Alternating for ConnectFour {
    const LAST_INDEX: u16 = 6;

    #[inline]
    fn index(column: Column) -> u16 {
        column.index() as u16
    }

    #[inline]
    fn list(&self, moves: &mut Vec<Column>) {
        let occupied = self.bitboard(0) | self.bitboard(1);
        if occupied & TOP_ROW == 0 {
            return moves.extend_from_slice(
                &CENTRE_FIRST.map(|index| Column::from_index(index).expect("it is a column")),
            );
        }
        for index in CENTRE_FIRST {
            if let Some(column) = Column::from_index(index)
                && occupied >> (7 * index + 5) & 1 == 0
            {
                moves.push(column);
            }
        }
    }

    fn some_move() -> Column {
        Self::default().legal_moves()[0]
    }
}

thread_local!(pub static POSITIONS: Cell<u64> = const { Cell::new(0) });

/// With `COUNTS`, each move played adds one to `POSITIONS`, as it does to our node count.
pub struct Rules<G, const COUNTS: bool = false>(PhantomData<G>);

impl<G: Alternating, const COUNTS: bool> minimax::Game for Rules<G, COUNTS> {
    type S = G;
    type M = G::Move;

    #[inline]
    fn generate_moves(game: &G, moves: &mut Vec<G::Move>) -> Option<Winner> {
        let winner = Self::get_winner(game);
        if winner.is_none() {
            game.list(moves);
        }
        winner
    }

    #[inline]
    fn apply(game: &mut G, mv: G::Move) -> Option<G> {
        if COUNTS {
            POSITIONS.set(POSITIONS.get() + 1);
        }
        let mut child = *game;
        child.play(&mv);
        Some(child)
    }

    #[inline]
    fn get_winner(game: &G) -> Option<Winner> {
        match game.turn() {
            Turn::Over(Outcome::Win(_)) => Some(Winner::PlayerJustMoved),
            // The benchmarks' openings are too far from the end for points to decide a line.
            Turn::Over(_) => Some(Winner::Draw),
            _ => None,
        }
    }

    /// The peer takes its index from the low bits and its check from the high ones, unmixed.
    #[inline]
    fn zobrist_hash(game: &G) -> u64 {
        let product = u128::from(game.key()) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    }

    fn null_move(_: &G) -> Option<G::Move> {
        Some(G::some_move())
    }

    #[inline]
    fn table_index(mv: G::Move) -> u16 {
        G::index(mv)
    }

    fn max_table_index() -> u16 {
        G::LAST_INDEX
    }
}

/// An evaluator whose values are whole numbers that fit the peer's 16 bits.
pub struct Judge<G, E, const COUNTS: bool = false>(Cell<E>, PhantomData<G>);

impl<G, E, const COUNTS: bool> Judge<G, E, COUNTS> {
    pub fn new(evaluator: E) -> Self {
        Self(Cell::new(evaluator), PhantomData)
    }
}

impl<G: Alternating, E: Evaluator<G> + Copy, const COUNTS: bool> minimax::Evaluator
    for Judge<G, E, COUNTS>
{
    type G = Rules<G, COUNTS>;

    #[inline(always)]
    fn evaluate(&self, game: &G) -> minimax::Evaluation {
        let Turn::Player(mover) = game.turn() else { return 0 };
        self.0.get().evaluate(game, mover) as minimax::Evaluation
    }
}

/// The same estimates, with no hint.
#[derive(Clone, Copy)]
pub struct Unhinted<E>(pub E);

impl<G: Game, E: Evaluator<G>> Evaluator<G> for Unhinted<E> {
    #[inline(always)]
    fn evaluate(&mut self, game: &G, player: Player) -> f32 {
        self.0.evaluate(game, player)
    }

    #[inline]
    fn finished(&mut self, game: &G, player: Player) -> f32 {
        self.0.finished(game, player)
    }
}

/// The options of the peer's iterative search that nothing in the row `setups` clearly beats.
pub fn best_options() -> minimax::IterativeOptions {
    let options = minimax::IterativeOptions::new().with_table_byte_size(1 << 20);
    options.with_countermove_history().with_double_step_increment().with_aspiration_window(20)
}
