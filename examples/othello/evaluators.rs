//! One evaluator for play, and one for solving endings.

use plywise::prelude::*;

use super::rules::{Move, Othello, count, playable};

/// Corners, the squares that give corners away, and mobility. Its values are whole numbers that
/// fit an `i16`, and one player's is the negative of the other's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Positional;

const CORNERS: u64 = 0x8100_0000_0000_0081;

impl Evaluator<Othello> for Positional {
    #[inline]
    fn evaluate(&mut self, game: &Othello, player: Player) -> f32 {
        let open = CORNERS & !(game.mine | game.theirs);
        let beside = (open << 1 | open >> 1) & 0x4200_0000_0000_0042;
        let diagonal = beside << 8 | beside >> 8;
        let adjacent = beside | open << 8 | open >> 8;
        let lead = |squares: u64| count(game.mine & squares) - count(game.theirs & squares);
        let mobility = count(game.playable) - count(playable(game.theirs, game.mine));
        let value = 40 * lead(CORNERS) - 16 * lead(diagonal) - 6 * lead(adjacent) + 4 * mobility;
        game.seen_by(player, value)
    }

    /// Any win is better than any estimate.
    #[inline]
    fn finished(&mut self, game: &Othello, player: Player) -> f32 {
        game.seen_by(player, 1000 * game.margin().signum() + game.margin())
    }
}

/// For solving endings: a finished game is worth its margin in discs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Endgame;

impl Evaluator<Othello> for Endgame {
    #[inline]
    fn evaluate(&mut self, game: &Othello, player: Player) -> f32 {
        Positional.evaluate(game, player) / 4.0
    }

    #[inline]
    fn finished(&mut self, game: &Othello, player: Player) -> f32 {
        game.seen_by(player, game.margin())
    }

    /// A move that leaves few replies has a small subtree, and tends to be good too.
    #[inline]
    fn priority(&mut self, game: &Othello, mv: &Move) -> i32 {
        let mut next = *game;
        next.play(mv);
        -count(next.playable) - count(next.playable & CORNERS)
    }
}
