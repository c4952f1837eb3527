use crate::{Game, Moves, Outcome, Player, Turn};

pub(super) const COLUMNS: usize = 7;
pub(super) const ROWS: usize = 6;

/// A column takes this many bits, bottom first. The spare one on top keeps lines from wrapping.
pub(super) const STRIDE: usize = ROWS + 1;
pub(super) const BOTTOM_ROW: u64 = ((1 << (COLUMNS * STRIDE)) - 1) / ((1 << STRIDE) - 1);
const FIRST_COLUMN: u64 = (1 << ROWS) - 1;
pub(super) const BOARD: u64 = BOTTOM_ROW * FIRST_COLUMN;
const TOP_ROW: u64 = BOTTOM_ROW << (ROWS - 1);

const CENTRE_FIRST: [Column; COLUMNS] =
    [Column(3), Column(2), Column(4), Column(1), Column(5), Column(0), Column(6)];

/// A position of Connect Four. Player 0 starts, and is shown as `X`.
///
/// Moves are listed from the centre outwards, and no two positions share a [key](Game::key).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ConnectFour {
    /// The discs of the player who is to move, or would be.
    pub(super) own: u64,
    pub(super) occupied: u64,
    plies: u8,
    is_won: bool,
}

/// A move: the column that takes the disc. As text it is 1 to 7, from the left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(u8);

impl Column {
    /// The column at `index`, counted from 0 on the left, or `None` beyond 6.
    #[inline]
    pub fn from_index(index: usize) -> Option<Self> {
        (index < COLUMNS).then_some(Self(index as u8))
    }

    /// The place of the column, from 0 on the left: one less than it displays.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(super) fn cells(self) -> u64 {
        FIRST_COLUMN << (self.index() * STRIDE)
    }
}

impl ConnectFour {
    /// From the discs of both players, who have taken turns.
    pub(super) fn from_bitboards(discs: [u64; 2]) -> Self {
        let occupied = discs[0] | discs[1];
        let plies = occupied.count_ones() as u8;
        let mover = usize::from(plies & 1);
        Self { own: discs[mover], occupied, plies, is_won: has_four(discs[1 - mover]) }
    }

    /// Whose disc is in a cell. Columns count from 0 on the left, and rows from 0 at the bottom.
    /// An empty cell, or one off the board, gives `None`.
    pub fn disc(&self, column: usize, row: usize) -> Option<Player> {
        let cell = (column < COLUMNS && row < ROWS).then(|| cell(column, row))?;
        (0..2).find(|&player| self.bitboard(player) & cell != 0)
    }

    /// The discs of player 0 or 1, for evaluators: a cell is bit `7 * column + row`, counted as in
    /// [`disc`](Self::disc).
    #[inline]
    pub fn bitboard(&self, player: Player) -> u64 {
        if player == self.mover() { self.own } else { self.own ^ self.occupied }
    }

    /// The number of discs on the board.
    #[inline]
    pub fn plies(&self) -> u32 {
        self.plies.into()
    }

    #[inline]
    pub(super) fn mover(&self) -> Player {
        usize::from(self.plies & 1)
    }

    /// The lowest empty cell of each column that has one.
    #[inline]
    pub(super) fn playable(&self) -> u64 {
        (self.occupied + BOTTOM_ROW) & BOARD
    }
}

impl Game for ConnectFour {
    type Move = Column;

    #[inline]
    fn players(&self) -> usize {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        if self.is_won {
            Turn::Over(Outcome::Win(1 - self.mover()))
        } else if usize::from(self.plies) == COLUMNS * ROWS {
            Turn::Over(Outcome::Draw)
        } else {
            Turn::Player(self.mover())
        }
    }

    #[inline(always)]
    fn moves(&self, moves: &mut Moves<Column>) {
        match !self.occupied & TOP_ROW {
            TOP_ROW => moves.extend(CENTRE_FIRST),
            open => moves.extend(columns_of(open)),
        }
    }

    #[inline]
    fn play(&mut self, column: &Column) {
        let disc = (self.occupied + BOTTOM_ROW) & column.cells();
        debug_assert!(disc != 0, "column {column} is full");
        self.is_won = has_four(self.own | disc);
        self.own ^= self.occupied;
        self.occupied |= disc;
        self.plies += 1;
    }

    /// In a column of height h the sum is the mover's discs plus 2ʰ − 1, which tells both.
    #[inline]
    fn key(&self) -> u64 {
        self.own + self.occupied
    }
}

#[inline]
pub(super) fn cell(column: usize, row: usize) -> u64 {
    1 << (column * STRIDE + row)
}

#[inline]
pub(super) fn has_four(discs: u64) -> bool {
    let fours = |step: usize| {
        let pairs = discs & discs >> step;
        pairs & pairs >> (2 * step)
    };
    fours(1) | fours(STRIDE - 1) | fours(STRIDE) | fours(STRIDE + 1) != 0
}

/// The columns that have any of `cells`, the centre first.
#[inline(always)]
pub(super) fn columns_of(cells: u64) -> impl Iterator<Item = Column> {
    // Each column's cells carry into its spare bit, and the product gathers those seven bits.
    const GATHER: u64 = 0x10_4104_1041 << 21;
    let set = (((cells + BOARD) >> ROWS & BOTTOM_ROW).wrapping_mul(GATHER) >> 57) as usize;
    let packed = COLUMN_LISTS[set];
    (0..set.count_ones()).map(move |place| Column((packed >> (8 * place)) as u8))
}

/// For each set of columns, its members from the centre outwards, a byte each.
static COLUMN_LISTS: [u64; 1 << COLUMNS] = {
    let mut lists = [0; 1 << COLUMNS];
    let mut entry = COLUMNS << COLUMNS;
    while entry > 0 {
        entry -= 1;
        let (set, column) = (entry / COLUMNS, CENTRE_FIRST[entry % COLUMNS].0);
        if set >> column & 1 == 1 {
            lists[set] = lists[set] << 8 | column as u64;
        }
    }
    lists
};
