//! The tiles, packed, and how they slide. A tile's rank is its base-2 logarithm; 0 is no tile.

use std::array;
use std::sync::LazyLock;

use super::Direction;

pub(super) const SIDE: usize = 4;
pub(super) const CELLS: usize = SIDE * SIDE;
/// 131072, the largest tile that sixteen cells can build.
pub(super) const TOP_RANK: u8 = 17;

/// The lowest bit of each cell's nibble. Sets of cells are subsets of this.
const ALL_CELLS: u64 = 0x1111_1111_1111_1111;
const BUT_LAST_COLUMN: u64 = 0x0111_0111_0111_0111;
const BUT_LAST_ROW: u64 = ALL_CELLS >> 16;

/// The ranks along a row or a column.
pub(super) type LineRanks = [u8; SIDE];

/// Something for every line whose ranks fit four bits, indexed by those bits.
pub(super) type LineTable<T> = [T; 1 << 16];

/// Four bits of each rank, and the fifth apart: it is nearly always clear, and then tables apply.
// Packed, so that a game with its score takes two words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(Rust, packed(2))]
pub(super) struct Board {
    pub(super) nibbles: u64,
    pub(super) fifth_bits: u16,
}

impl Board {
    pub(super) fn from_ranks(ranks: [u8; CELLS]) -> Self {
        ranks.iter().rev().fold(Self::default(), |board, &rank| Self {
            nibbles: board.nibbles << 4 | u64::from(rank & 15),
            fifth_bits: board.fifth_bits << 1 | u16::from(rank >> 4),
        })
    }

    #[inline]
    pub(super) fn ranks(self) -> [u8; CELLS] {
        let to_bytes = |half: u64| {
            let half = (half | half << 16) & 0x0000_ffff_0000_ffff;
            let half = (half | half << 8) & 0x00ff_00ff_00ff_00ff;
            u128::from((half | half << 4) & 0x0f0f_0f0f_0f0f_0f0f)
        };
        let spread = |nibbles: u64| to_bytes(nibbles & 0xffff_ffff) | to_bytes(nibbles >> 32) << 64;
        let fifth_bits = if self.is_narrow() { 0 } else { spread(self.wide_cells()) << 4 };
        (spread(self.nibbles) | fifth_bits).to_le_bytes()
    }

    /// Whether every rank fits four bits.
    #[inline]
    pub(super) fn is_narrow(self) -> bool {
        self.fifth_bits == 0
    }

    /// Whether that holds after any slide too: only two tiles of rank 15 can make a larger one.
    #[inline(always)]
    pub(super) fn stays_narrow(self) -> bool {
        let fifteens = zero_nibbles(!self.nibbles);
        self.is_narrow() && fifteens & fifteens.wrapping_sub(1) == 0
    }

    #[cold]
    fn wide_cells(self) -> u64 {
        (0..CELLS).map(|cell| u64::from(self.fifth_bits >> cell & 1) << (4 * cell)).sum()
    }

    /// The empty cells: cell `n` is bit `4 * n`.
    #[inline]
    pub(super) fn empty(self) -> u64 {
        let empty = zero_nibbles(self.nibbles);
        if self.is_narrow() { empty } else { empty & !self.wide_cells() }
    }

    /// Whether a slide would change the board, for each of [`Direction::ALL`].
    #[inline(always)]
    pub(super) fn can_slide(self) -> [bool; 4] {
        if !self.is_narrow() {
            return self.can_slide_wide();
        }
        let (left, right) = self.can_slide_along(4, BUT_LAST_COLUMN);
        let (up, down) = self.can_slide_along(16, BUT_LAST_ROW);
        [left, down, right, up]
    }

    /// Whether two neighbours can merge, on a board with at most one empty cell.
    #[inline(always)]
    pub(super) fn can_merge(self) -> bool {
        if !self.is_narrow() {
            return self.can_merge_wide();
        }
        let equal = |step: u32| zero_nibbles(self.nibbles ^ self.nibbles >> step);
        equal(4) & BUT_LAST_COLUMN | equal(16) & BUT_LAST_ROW != 0
    }

    #[cold]
    fn can_merge_wide(self) -> bool {
        let ranks = self.ranks();
        let merges = |one: usize, other: usize| ranks[one] == ranks[other] && ranks[one] < TOP_RANK;
        (0..CELLS).any(|cell| {
            cell % SIDE > 0 && merges(cell, cell - 1) || cell >= SIDE && merges(cell, cell - SIDE)
        })
    }

    /// Backwards and forwards, where neighbours are `step` bits apart.
    #[inline(always)]
    fn can_slide_along(self, step: u32, with_neighbour: u64) -> (bool, bool) {
        let empty = zero_nibbles(self.nibbles);
        let filled = empty ^ ALL_CELLS;
        let pairs = zero_nibbles(self.nibbles ^ self.nibbles >> step) & filled;
        let backwards = (pairs | empty & filled >> step) & with_neighbour != 0;
        let forwards = (pairs | filled & empty >> step) & with_neighbour != 0;
        (backwards, forwards)
    }

    #[cold]
    fn can_slide_wide(self) -> [bool; 4] {
        Direction::ALL.map(|direction| self.slide_wide(direction).0 != self)
    }

    /// The board after a slide, and the points that its merges score.
    #[inline(always)]
    pub(super) fn slide(self, direction: Direction) -> (Self, u32) {
        if !self.stays_narrow() {
            return self.slide_wide(direction);
        }
        let is_vertical = matches!(direction, Direction::Up | Direction::Down);
        let is_forwards = matches!(direction, Direction::Right | Direction::Down);
        let turned = |nibbles| if is_vertical { transpose(nibbles) } else { nibbles };

        let slides = &*SLIDES;
        let slid = &slides.rows[usize::from(is_forwards)];
        let (mut nibbles, mut points) = (0, 0);
        for (index, row) in rows(turned(self.nibbles)).into_iter().enumerate() {
            nibbles |= u64::from(slid[row]) << (16 * index);
            points += 4 * u32::from(slides.quarter_points[row]);
        }
        (Self { nibbles: turned(nibbles), fifth_bits: 0 }, points)
    }

    #[cold]
    fn slide_wide(self, direction: Direction) -> (Self, u32) {
        let (mut ranks, mut points) = (self.ranks(), 0);
        for line in 0..SIDE {
            let cells: [usize; SIDE] = array::from_fn(|step| match direction {
                Direction::Left => line * SIDE + step,
                Direction::Right => line * SIDE + (SIDE - 1 - step),
                Direction::Up => step * SIDE + line,
                Direction::Down => (SIDE - 1 - step) * SIDE + line,
            });
            let (slid, gained) = slide_line(cells.map(|cell| ranks[cell]));
            cells.into_iter().zip(slid).for_each(|(cell, rank)| ranks[cell] = rank);
            points += gained;
        }
        (Self::from_ranks(ranks), points)
    }
}

#[inline]
fn zero_nibbles(nibbles: u64) -> u64 {
    let halves = nibbles | nibbles >> 2;
    !(halves | halves >> 1) & ALL_CELLS
}

/// Each row's index in a [`LineTable`].
#[inline]
pub(super) fn rows(nibbles: u64) -> [usize; SIDE] {
    [0, 16, 32, 48].map(|shift| usize::from((nibbles >> shift) as u16))
}

/// Turns columns into rows: within each 2×2 block, and then the blocks.
#[inline]
pub(super) fn transpose(nibbles: u64) -> u64 {
    let swap = |bits: u64, lower: u64, distance: u32| {
        let differing = (bits ^ bits >> distance) & lower;
        bits ^ differing ^ differing << distance
    };
    swap(swap(nibbles, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
}

/// A line slid towards its start, and towards its end.
pub(super) fn slide_both_ways(line: LineRanks) -> [LineRanks; 2] {
    let mirror = |[a, b, c, d]: LineRanks| [d, c, b, a];
    [slide_line(line).0, mirror(slide_line(mirror(line)).0)]
}

/// A line's ranks, `stride` bits apart.
pub(super) fn pack(line: LineRanks, stride: u32) -> u64 {
    line.iter().rev().fold(0, |bits, &rank| bits << stride | u64::from(rank & 15))
}

/// Slides a line towards its start. A tile merges at most once, and the top rank never does.
fn slide_line(line: LineRanks) -> (LineRanks, u32) {
    let (mut slid, mut len, mut points) = ([0; SIDE], 0, 0);
    let mut mergeable = 0;
    for rank in line.into_iter().filter(|&rank| rank != 0) {
        if rank == mergeable && rank < TOP_RANK {
            slid[len - 1] += 1;
            points += 2 << rank;
            mergeable = 0;
        } else {
            slid[len] = rank;
            len += 1;
            mergeable = rank;
        }
    }
    (slid, points)
}

struct SlideTables {
    /// Each row slid to the left, and to the right.
    rows: [Box<LineTable<u16>>; 2],
    /// The same either way. It is apart, since a search's last move seldom needs it.
    quarter_points: Box<LineTable<u16>>,
}

static SLIDES: LazyLock<SlideTables> = LazyLock::new(|| SlideTables {
    rows: [0, 1].map(|way| line_table(|line| pack(slide_both_ways(line)[way], 4) as u16)),
    quarter_points: line_table(|line| (slide_line(line).1 / 4) as u16),
});

/// Builds a table on the heap: it is too large for a small stack.
pub(super) fn line_table<T>(entry: impl Fn(LineRanks) -> T) -> Box<LineTable<T>> {
    let line = |index: u32| [0, 4, 8, 12].map(|shift| (index >> shift & 15) as u8);
    let entries: Box<[T]> = (0..1 << 16).map(|index| entry(line(index))).collect();
    entries.try_into().unwrap_or_else(|_| unreachable!("there is an entry for every index"))
}
