//! The rules, on bitboards.

use std::hash::{Hash, Hasher};

use plywise::prelude::*;

/// A position. Black (`X`) is player 0, and bit 0 is a1, the top left square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Othello {
    pub(super) mine: u64,
    pub(super) theirs: u64,
    /// Where the mover may play. `turn`, `moves` and the evaluators all ask, so it is found once.
    pub(super) playable: u64,
    pub(super) mover: Player,
}

/// A square from 0 (a1) to 63 (h8), or the pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub u8);

impl Move {
    /// The only move of a player who can flip nothing.
    pub const PASS: Self = Self(64);
}

impl Othello {
    #[inline]
    pub(super) fn new(mine: u64, theirs: u64, mover: Player) -> Self {
        Self { mine, theirs, playable: playable(mine, theirs), mover }
    }

    /// Shows `visit` the mover's moves, from a1 to h8.
    #[inline]
    pub fn each_move(&self, mut visit: impl FnMut(Move)) {
        let mut squares = self.playable;
        if squares == 0 {
            visit(Move::PASS);
        }
        while squares != 0 {
            visit(Move(squares.trailing_zeros() as u8));
            squares &= squares - 1;
        }
    }

    /// Turns a value for the mover into one for `player`.
    #[inline]
    pub(super) fn seen_by(&self, player: Player, value: i32) -> f32 {
        (if player == self.mover { value } else { -value }) as f32
    }

    /// The mover's lead if the game ended now, with the empty squares going to the winner.
    #[inline]
    pub(super) fn margin(&self) -> i32 {
        let lead = count(self.mine) - count(self.theirs);
        lead + lead.signum() * count(!(self.mine | self.theirs))
    }
}

impl Default for Othello {
    fn default() -> Self {
        Self::new(1 << 28 | 1 << 35, 1 << 27 | 1 << 36, 0)
    }
}

impl Hash for Othello {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.mover, self.mine, self.theirs).hash(state);
    }
}

impl Game for Othello {
    type Move = Move;

    fn players(&self) -> usize {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        if self.playable == 0 && playable(self.theirs, self.mine) == 0 {
            Turn::Over(Outcome::Points)
        } else {
            Turn::Player(self.mover)
        }
    }

    #[inline]
    fn moves(&self, moves: &mut Moves<Move>) {
        self.each_move(|mv| moves.push(mv));
    }

    #[inline]
    fn play(&mut self, &mv: &Move) {
        let gained = match mv {
            Move::PASS => 0,
            Move(square) => 1 << square | flipped(self.mine, self.theirs, square),
        };
        *self = Self::new(self.theirs & !gained, self.mine | gained, 1 - self.mover);
    }

    fn points(&self, player: Player) -> f32 {
        count(if player == self.mover { self.mine } else { self.theirs }) as f32
    }
}

#[inline]
pub fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}

/// The empty squares at the end of a run of their discs that starts next to one of mine.
#[inline]
pub fn playable(mine: u64, theirs: u64) -> u64 {
    // Without the a and h columns, no run can wrap around the board's edge.
    let inner = theirs & 0x7e7e_7e7e_7e7e_7e7e;
    let ends = |step: u32, theirs: u64| {
        let (mut up, mut down) = (theirs & mine << step, theirs & mine >> step);
        for _ in 0..5 {
            up |= theirs & up << step;
            down |= theirs & down >> step;
        }
        up << step | down >> step
    };
    (ends(1, inner) | ends(7, inner) | ends(8, theirs) | ends(9, inner)) & !(mine | theirs)
}

/// From each square, the four rays that lead to higher bits.
static RAYS: [[u64; 4]; 64] = {
    let mut rays = [[0; 4]; 64];
    let mut pair = 0_i32;
    while pair < 64 * 64 {
        let (from, to) = (pair / 64, pair % 64);
        let (down, right) = (to / 8 - from / 8, to % 8 - from % 8);
        if to > from && (down == 0 || right == 0 || down == right.abs()) {
            let direction = if down == 0 { 3 } else { 1 + right.signum() };
            rays[from as usize][direction as usize] |= 1 << to;
        }
        pair += 1;
    }
    rays
};

#[inline]
fn flipped(mine: u64, theirs: u64, square: u8) -> u64 {
    let upwards = |mine: u64, theirs: u64, square: u8| {
        RAYS[usize::from(square & 63)].iter().fold(0, |flips, ray| {
            let stops = ray & !theirs;
            let anchor = stops & stops.wrapping_neg() & mine;
            flips | (ray & anchor.saturating_sub(1))
        })
    };
    // The other four rays lead upwards on the board turned by half a circle.
    upwards(mine, theirs, square)
        | upwards(mine.reverse_bits(), theirs.reverse_bits(), 63 - square).reverse_bits()
}
