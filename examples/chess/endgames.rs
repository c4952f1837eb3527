//! Endgame tables for a lone king against a king and a piece or two, and an evaluator that consults
//! them.

use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;
use cozy_chess::{BoardBuilder, CastleRights, Color, Piece, Square, get_king_moves};
use plywise::Error;
use plywise::prelude::*;
use plywise::tables::{BuildProgress, Numbering, Tablebase};

use crate::rules::{Chess, FIFTY_MOVES};

/// In an order in which each leads only to earlier ones.
#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[value(rename_all = "UPPER")]
pub enum Endgame {
    Kqk,
    Krk,
    Kpk,
    Kbnk,
}

/// Where the stronger king can be brought by turning the board over and round.
const TRIANGLE: [usize; 10] = [0, 1, 2, 3, 9, 10, 11, 18, 19, 27];

impl Endgame {
    pub fn name(self) -> String {
        format!("{self:?}").to_uppercase()
    }

    /// What the stronger side has beside its king.
    fn pieces(self) -> &'static [Piece] {
        match self {
            Self::Kqk => &[Piece::Queen],
            Self::Krk => &[Piece::Rook],
            Self::Kpk => &[Piece::Pawn],
            Self::Kbnk => &[Piece::Bishop, Piece::Knight],
        }
    }

    /// With a pawn the board can only be mirrored, which brings the king to the queen's side.
    fn king_squares(self) -> usize {
        if self == Self::Kpk { 32 } else { TRIANGLE.len() }
    }
}

/// The digits of a number are who is to move, the stronger king, the lone king and the pieces.
impl Numbering<Chess> for Endgame {
    fn description(&self) -> String {
        format!("chess, {}", self.name())
    }

    fn count(&self) -> u64 {
        (2 * self.king_squares() as u64) << (6 * (1 + self.pieces().len()))
    }

    #[inline]
    fn number(&self, Chess(board): &Chess) -> Option<u64> {
        if board.occupied().len() as usize != 2 + self.pieces().len() {
            return None;
        }
        let strong = Color::ALL.into_iter().find(|&color| board.colors(!color).len() == 1)?;
        if *board.castle_rights(strong) != CastleRights::EMPTY {
            return None;
        }
        let king = board.king(strong) as usize;
        let is_flipped = if *self == Self::Kpk { strong == Color::Black } else { king >= 32 };
        let flips = if is_flipped { 56 } else { 0 } | if king % 8 >= 4 { 7 } else { 0 };
        let is_transposed = *self != Self::Kpk && (king ^ flips) / 8 > (king ^ flips) % 8;
        let turned = |square: Square| match square as usize ^ flips {
            square if is_transposed => square % 8 * 8 + square / 8,
            square => square,
        };
        let king = match turned(board.king(strong)) {
            king if *self == Self::Kpk => king / 8 * 4 + king % 8,
            king => TRIANGLE.iter().position(|&square| square == king)?,
        };
        let mover = usize::from(board.side_to_move() != strong);
        let mut number = (mover * self.king_squares() + king) * 64 + turned(board.king(!strong));
        for &piece in self.pieces() {
            number = number * 64 + turned(board.pieces(piece).next_square()?);
        }
        Some(number as u64)
    }

    fn position(&self, number: u64) -> Option<Chess> {
        let (mut number, mut builder) = (number as usize, BoardBuilder::empty());
        let mut put = |square: usize, piece, color| {
            builder.board[square].replace((piece, color)).is_none().then_some(Square::index(square))
        };
        for &piece in self.pieces().iter().rev() {
            put(number % 64, piece, Color::White)?;
            number /= 64;
        }
        let lone = put(number % 64, Piece::King, Color::Black)?;
        let (mover, king) = (number / 64 / self.king_squares(), number / 64 % self.king_squares());
        let king = if *self == Self::Kpk { king / 4 * 8 + king % 4 } else { TRIANGLE[king] };
        let king = put(king, Piece::King, Color::White)?;
        builder.side_to_move = Color::index(mover);
        builder.build().ok().filter(|_| !get_king_moves(king).has(lone)).map(Chess)
    }
}

/// The tables that are at hand. It knows nothing else, and goes over another evaluator.
#[derive(Clone, Default)]
pub struct Endgames(pub Vec<Tablebase<Chess, Endgame>>);

impl Endgames {
    /// Builds these tables and those that they lead to. With a `folder`, each is built only once.
    pub fn build(
        wanted: &[Endgame],
        folder: Option<&Path>,
        mut progress: impl FnMut(Endgame, &BuildProgress),
    ) -> Result<Self, Error> {
        let promotes = wanted.contains(&Endgame::Kpk);
        let is_needed =
            |endgame: &&Endgame| wanted.contains(endgame) || promotes && **endgame < Endgame::Kpk;
        let mut tables = Self::default();
        for &endgame in Endgame::value_variants().iter().filter(is_needed) {
            let mut builder = Tablebase::builder(endgame, tables.clone()).threads(0);
            if let Some(folder) = folder {
                let file = folder.join(endgame.name()).with_extension("table");
                builder = builder.checkpoint(file, Duration::from_secs(60));
            }
            let table = builder.progress(|now| progress(endgame, now)).build(&Limits::none())?;
            tables.0.push(table);
        }
        Ok(tables)
    }
}

impl Evaluator<Chess> for Endgames {
    /// The tables know nothing of the fifty-move rule, so a mate that it might forestall is left to
    /// the search.
    #[inline]
    fn exact_value(&mut self, game: &Chess, player: Player) -> Option<Score> {
        if game.0.occupied().len() > 4 {
            return None;
        }
        let score = self.0.iter().find_map(|table| table.value(game, player))?;
        let distance = score.win_in().or(score.loss_in()).unwrap_or(0);
        (u32::from(game.0.halfmove_clock()) + distance <= FIFTY_MOVES.into()).then_some(score)
    }

    fn evaluate(&mut self, _: &Chess, _: Player) -> f32 {
        0.0
    }
}

/// A position from which the mate takes longest, and its length in the winner's moves.
pub fn longest_mate(table: &Tablebase<Chess, Endgame>) -> Option<(Chess, u32)> {
    let endgame = table.numbering();
    // The first half of the numbers has White to move.
    let games = (0..endgame.count() / 2).filter_map(|number| endgame.position(number));
    let mates = games.filter_map(|game| Some((table.value(&game, 0)?.win_in()?, game)));
    mates.max_by_key(|&(plies, _)| plies).map(|(plies, game)| (game, plies.div_ceil(2)))
}
