//! The evaluator, with the hints for move order, quiescence and extensions.

use cozy_chess::{self as cozy, BitBoard, Board, Color, Move, Piece, Rank, Square};
use plywise::prelude::*;

use crate::rules::{Chess, en_passant, victim};

/// Material and the squares that it stands on, in hundredths of a pawn.
#[derive(Clone, Copy, Default)]
pub struct Material;

fn worth(piece: Piece) -> i32 {
    [100, 300, 320, 500, 900, 0][piece as usize]
}

/// `square` is seen from the piece's own side. `officers` counts all but kings and pawns.
fn placement(piece: Piece, square: Square, officers: u32) -> i32 {
    let (file, rank) = (square.file() as i32, square.rank() as i32);
    let centrality = file.min(7 - file) + rank.min(7 - rank);
    match piece {
        Piece::Pawn if officers > 6 => rank * rank + 2 * rank * file.min(7 - file),
        Piece::Pawn => 3 * rank * rank,
        Piece::Knight => 8 * centrality,
        Piece::Bishop => 5 * centrality,
        Piece::Rook if rank == 6 => 20,
        Piece::Rook | Piece::Queen => 2 * centrality,
        Piece::King if officers > 6 => -10 * centrality - 15 * rank,
        Piece::King => 10 * centrality,
    }
}

/// Whether `mv` takes a lesser piece that is defended.
fn is_losing(board: &Board, mv: Move) -> bool {
    board.piece_on(mv.from).map_or(0, worth) > victim(board, mv).map_or(0, worth) + 50 && {
        let (to, blockers) = (mv.to, board.occupied() ^ mv.from.bitboard());
        let or_queens = |piece| board.pieces(piece) | board.pieces(Piece::Queen);
        let guards = cozy::get_pawn_attacks(to, board.side_to_move()) & board.pieces(Piece::Pawn)
            | cozy::get_knight_moves(to) & board.pieces(Piece::Knight)
            | cozy::get_bishop_moves(to, blockers) & or_queens(Piece::Bishop)
            | cozy::get_rook_moves(to, blockers) & or_queens(Piece::Rook);
        !guards.is_disjoint(board.colors(!board.side_to_move()))
    }
}

impl Evaluator<Chess> for Material {
    fn evaluate(&mut self, Chess(board): &Chess, player: Player) -> f32 {
        let officers = board.occupied().len() - board.pieces(Piece::Pawn).len() - 2;
        let total = |color: Color| {
            let mut total = 0;
            for piece in Piece::ALL {
                for square in board.colored_pieces(color, piece) {
                    total += worth(piece) + placement(piece, square.relative_to(color), officers);
                }
            }
            // A lone king is mated with the help of the other.
            if board.colors(!color).len() == 1 {
                let [own, lone] = [color, !color].map(|color| board.king(color));
                total -= 5 * (own.file() as i32 - lone.file() as i32).abs();
                total -= 5 * (own.rank() as i32 - lone.rank() as i32).abs();
            }
            total
        };
        let color = Color::index(player);
        (total(color) - total(!color)) as f32
    }

    /// The largest gain first, and by the smallest piece. A losing capture is no gain.
    fn priority(&mut self, Chess(board): &Chess, mv: &Move) -> i32 {
        match victim(board, *mv).map_or(0, worth) + mv.promotion.map_or(0, worth) {
            0 => 0,
            _ if mv.promotion.is_none() && is_losing(board, *mv) => 0,
            gain => gain - board.piece_on(mv.from).map_or(0, |piece| piece as i32),
        }
    }

    /// Captures and promotions to a queen, unless they lose material at once.
    fn noisy_moves(&mut self, Chess(board): &Chess, moves: &mut Moves<Move>) {
        let mover = board.side_to_move();
        let passed_over = en_passant(board).map_or(BitBoard::EMPTY, Square::bitboard);
        let for_pawns = Rank::Eighth.relative_to(mover).bitboard() | passed_over;
        board.generate_moves(|mut of_one_piece| {
            let is_pawn = of_one_piece.piece == Piece::Pawn;
            of_one_piece.to &=
                board.colors(!mover) | if is_pawn { for_pawns } else { BitBoard::EMPTY };
            moves.extend(of_one_piece.into_iter().filter(|&mv| {
                matches!(mv.promotion, None | Some(Piece::Queen)) && !is_losing(board, mv)
            }));
            false
        });
    }

    fn is_forcing(&mut self, Chess(board): &Chess) -> bool {
        !board.checkers().is_empty()
    }
}
