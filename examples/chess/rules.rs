//! The rules: `Game`, over the board of `cozy-chess`.

use std::fmt;
use std::hash::{Hash, Hasher};

use cozy_chess::{self as cozy, Board, Move, Piece, Rank, Square};
use plywise::prelude::*;

/// The game is drawn after this many plies without a capture or a pawn's move.
pub const FIFTY_MOVES: u8 = 100;

/// White is player 0.
#[derive(Clone, Debug, Default)]
pub struct Chess(pub Board);

impl Chess {
    /// Each move of `line`, as `name` writes it in the position that it is played in.
    pub fn spell(&self, line: &[Move], name: impl Fn(&Board, Move) -> String) -> Vec<String> {
        let mut board = self.0.clone();
        let name_and_play = |&mv: &Move| {
            let name = name(&board, mv);
            board.play_unchecked(mv);
            name
        };
        line.iter().map(name_and_play).collect()
    }
}

/// The position as FEN.
impl fmt::Display for Chess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Hash for Chess {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}

impl Game for Chess {
    type Move = Move;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        let board = &self.0;
        let mover = board.side_to_move() as Player;
        let minors = board.pieces(Piece::Knight) | board.pieces(Piece::Bishop);
        let lacks_material = board.occupied().len() == 2 + minors.len().min(1);
        match board.generate_moves(|_| true) {
            true if !lacks_material && board.halfmove_clock() < FIFTY_MOVES => Turn::Player(mover),
            false if !board.checkers().is_empty() => Turn::Over(Outcome::Loss(mover)),
            _ => Turn::Over(Outcome::Draw),
        }
    }

    fn moves(&self, moves: &mut Moves<Move>) {
        self.0.generate_moves(|of_one_piece| {
            moves.extend(of_one_piece);
            false
        });
    }

    fn play(&mut self, &mv: &Move) {
        self.0.play_unchecked(mv);
    }

    /// The clock can turn a win into a draw, so a search must not take one clock for another.
    fn key(&self) -> u64 {
        self.repetition_key() ^ u64::from(self.0.halfmove_clock())
    }

    /// A position repeats whatever the clock says, and en passant counts only if it is legal.
    fn repetition_key(&self) -> u64 {
        let board = &self.0;
        let can_take = en_passant(board).is_some_and(|to| {
            let pawns = board.colored_pieces(board.side_to_move(), Piece::Pawn);
            let takers = pawns & cozy::get_pawn_attacks(to, !board.side_to_move());
            takers.into_iter().any(|from| board.is_legal(Move { from, to, promotion: None }))
        });
        if can_take { board.hash() } else { board.hash_without_ep() }
    }

    fn repetition_draws(&self) -> bool {
        true
    }

    fn skip_turn(&mut self) -> bool {
        let board = &self.0;
        // With only king and pawns, having to move often loses.
        let pieces = board.colors(board.side_to_move()) - board.pieces(Piece::Pawn);
        let skipped = board.null_move().filter(|_| pieces.len() > 1);
        skipped.map(|skipped| self.0 = skipped).is_some()
    }
}

/// The square that a pawn has just passed over.
pub fn en_passant(board: &Board) -> Option<Square> {
    let rank = Rank::Sixth.relative_to(board.side_to_move());
    board.en_passant().map(|file| Square::new(file, rank))
}

/// The piece that `mv` takes.
pub fn victim(board: &Board, mv: Move) -> Option<Piece> {
    if board.colors(!board.side_to_move()).has(mv.to) {
        board.piece_on(mv.to)
    } else {
        let is_pawn = board.pieces(Piece::Pawn).has(mv.from);
        (is_pawn && en_passant(board) == Some(mv.to)).then_some(Piece::Pawn)
    }
}
