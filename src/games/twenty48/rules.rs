use super::Direction;
use super::board::{Board, CELLS};
use crate::{Game, Moves, Outcome, Player, Turn};

/// A position of 2048. The default is the empty board, on which chance places two tiles.
///
/// A slide must change the board, and each merge scores its new tile. Chance then picks an empty
/// cell uniformly, and puts a 2 there nine times in ten, or else a 4. Play goes on past 2048, up to
/// the tile 131072, and ends in [`Outcome::Points`] when no slide is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Twenty48 {
    pub(super) board: Board,
    pub(super) score: u32,
    /// The tiles that chance places before the next slide.
    pub(super) spawns: u8,
}

const _: () = assert!(size_of::<Twenty48>() == 16);

/// A move of the player, or of chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// The player slides every tile. Slides are listed in the order of [`Direction::ALL`].
    Slide(Direction),
    /// Chance adds a tile. Spawns are listed by cell, the 4 before the 2.
    Spawn {
        /// From 0 to 15, row by row from the top left.
        cell: u8,
        /// 2 or 4.
        tile: u8,
    },
}

impl Twenty48 {
    /// The tile in each cell, row by row from the top left; 0 where there is none.
    #[inline]
    pub fn tiles(&self) -> [u32; CELLS] {
        self.ranks().map(|rank| 1 << rank & !1)
    }

    /// Like [`tiles`](Self::tiles), as powers of two: 1 for a 2, 11 for 2048, and 0 for no tile.
    #[inline]
    pub fn ranks(&self) -> [u8; CELLS] {
        self.board.ranks()
    }

    /// The sum of the tiles that merges have made.
    #[inline]
    pub fn score(&self) -> u32 {
        self.score
    }

    /// The largest tile, or 0 on the empty board.
    #[inline]
    pub fn max_tile(&self) -> u32 {
        self.tiles().into_iter().fold(0, u32::max)
    }

    /// The number of cells with no tile.
    #[inline]
    pub fn empty_cells(&self) -> usize {
        self.board.empty().count_ones() as usize
    }
}

impl Default for Twenty48 {
    fn default() -> Self {
        Self { board: Board::default(), score: 0, spawns: 2 }
    }
}

impl Game for Twenty48 {
    type Move = Move;

    #[inline]
    fn players(&self) -> usize {
        1
    }

    #[inline(always)]
    fn turn(&self) -> Turn {
        if self.spawns > 0 {
            Turn::Chance
        } else if self.board.empty() != 0 || self.board.can_slide() != [false; 4] {
            Turn::Player(0)
        } else {
            Turn::Over(Outcome::Points)
        }
    }

    #[inline(always)]
    fn moves(&self, moves: &mut Moves<Move>) {
        if self.spawns > 0 {
            let mut empty = self.board.empty();
            while empty != 0 {
                let cell = (empty.trailing_zeros() / 4) as u8;
                // A 4 reaches sooner the boards that two 2s reach, so it leaves a search's table
                // deep enough to answer for both.
                moves.extend([Move::Spawn { cell, tile: 4 }, Move::Spawn { cell, tile: 2 }]);
                empty &= empty - 1;
            }
        } else {
            match self.board.can_slide() {
                [true, true, true, true] => moves.extend(Direction::ALL.map(Move::Slide)),
                legal => {
                    for (direction, is_legal) in Direction::ALL.into_iter().zip(legal) {
                        if is_legal {
                            moves.push(Move::Slide(direction));
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: &Move) {
        match *mv {
            Move::Slide(direction) => {
                let (board, points) = self.board.slide(direction);
                *self = Self { board, score: self.score.saturating_add(points), spawns: 1 };
            }
            Move::Spawn { cell, tile } => {
                debug_assert!(matches!(tile, 2 | 4) && self.board.empty() >> (4 * cell) & 1 == 1);
                self.board.nibbles |= u64::from(tile / 2) << (4 * cell);
                self.spawns -= 1;
            }
        }
    }

    #[inline]
    fn weight(&self, mv: &Move) -> f32 {
        [1.0, 9.0][usize::from(matches!(mv, Move::Spawn { tile: 2, .. }))]
    }

    #[inline]
    fn chance_move(&self, fraction: f64) -> Option<Move> {
        // Each nibble counts the empty cells up to its own, and only the last can overflow.
        const ONES: u64 = u64::MAX / 15;
        let empty = self.board.empty();
        let counts = empty.wrapping_mul(ONES);
        let total = (counts >> 56 & 15) + (empty >> 60);
        let tenths = (fraction * (10 * total as u32) as f64) as u32;
        // Flags the nibbles that equal the count wanted; a borrow can only add later ones.
        let differences = counts ^ ONES.wrapping_mul(u64::from(tenths / 10 + 1) & 15);
        let matches = differences.wrapping_sub(ONES) & !differences & ONES << 3;
        let cell = (matches.trailing_zeros() / 4) as u8;
        (matches != 0 && total > 0)
            .then_some(Move::Spawn { cell, tile: if tenths.is_multiple_of(10) { 4 } else { 2 } })
    }

    #[inline]
    fn points(&self, _: Player) -> f32 {
        self.score as f32
    }

    /// The nibbles fill the key, so the rest is scrambled over them. Two positions can collide only
    /// if they differ in the rest, and their tiles differ by exactly that 64-bit scramble.
    #[inline]
    fn key(&self) -> u64 {
        let rest = u64::from(self.board.fifth_bits) << 40
            | u64::from(self.spawns) << 32
            | u64::from(self.score);
        let product = u128::from(rest ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.board.nibbles ^ product as u64 ^ (product >> 64) as u64
    }
}
