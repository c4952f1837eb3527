//! `Monotone` one slide ahead, to the last bit. A new tile changes one row and one column, so the
//! other lines are slid and valued once for all the tiles that chance may add.

use std::sync::LazyLock;

use super::board::{Board, LineTable, SIDE, line_table, pack, rows, slide_both_ways, transpose};
use super::terms::{LINE_VALUES, chance_of_living, of_rows, value_of};

/// A line slid towards its start, and towards its end.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct SlidLine {
    /// Laid out as a column, so that four of them make a transposed board.
    across: [u64; 2],
    values: [f32; 2],
}

static SLID_LINES: LazyLock<Box<LineTable<SlidLine>>> = LazyLock::new(|| {
    line_table(|line| {
        let slid = slide_both_ways(line);
        let values = slid.map(|line| LINE_VALUES[pack(line, 4) as usize]);
        SlidLine { across: slid.map(|line| pack(line, 16)), values }
    })
});

/// The rows of a board or of its transpose, slid both ways.
struct SlidRows {
    nibbles: u64,
    slid: [&'static SlidLine; SIDE],
    across: [u64; 2],
}

pub(super) struct Outlook {
    empty: u64,
    rows: SlidRows,
    columns: SlidRows,
    slid_lines: &'static LineTable<SlidLine>,
    line_values: &'static LineTable<f32>,
}

impl Outlook {
    /// The board must [stay narrow](Board::stays_narrow).
    #[inline(always)]
    pub(super) fn new(board: Board, line_values: &'static LineTable<f32>) -> Self {
        let slid_lines = &**SLID_LINES;
        let (rows, columns) = (
            SlidRows::new(board.nibbles, slid_lines),
            SlidRows::new(transpose(board.nibbles), slid_lines),
        );
        Self { empty: board.empty(), rows, columns, slid_lines, line_values }
    }

    #[inline(always)]
    pub(super) fn after_best_slide(&self) -> f32 {
        if self.empty.count_ones() <= 1 {
            self.with_tile::<true>(0, 0)
        } else {
            self.with_tile::<false>(0, 0)
        }
    }

    #[inline(always)]
    pub(super) fn after_any_spawn(&self) -> f32 {
        if self.empty.count_ones() <= 2 { self.mean::<true>() } else { self.mean::<false>() }
    }

    /// Summed as a search sums it, in the order of `Game::moves`.
    #[inline(always)]
    fn mean<const IS_CROWDED: bool>(&self) -> f32 {
        let (mut empty, mut sum) = (self.empty, 0.0);
        while empty != 0 {
            let cell = empty.trailing_zeros() as usize / 4;
            sum += f64::from(self.with_tile::<IS_CROWDED>(cell, 2));
            sum += 9.0 * f64::from(self.with_tile::<IS_CROWDED>(cell, 1));
            empty &= empty - 1;
        }
        (sum / f64::from(10 * self.empty.count_ones())) as f32
    }

    /// The value after the best slide, once `rank` is added to `cell`. Only on a crowded board can
    /// a slide leave a single empty cell.
    #[inline(always)]
    fn with_tile<const IS_CROWDED: bool>(&self, cell: usize, rank: u64) -> f32 {
        let (row, column) = (cell / SIDE % SIDE, cell % SIDE);
        let board = self.rows.nibbles | rank << (4 * cell);
        let turned = self.columns.nibbles | rank << (16 * column + 4 * row);
        let sideways = self.best::<IS_CROWDED>(&self.rows, row, board, turned);
        let best = larger(sideways, self.best::<IS_CROWDED>(&self.columns, column, turned, board));
        if IS_CROWDED { best.max(0.0) } else { value_of(best) }
    }

    /// The better way to slide `nibbles`, which differ from `lines` in the row `changed`: its value
    /// if the board is crowded, or else its sum.
    #[inline(always)]
    fn best<const IS_CROWDED: bool>(
        &self,
        lines: &SlidRows,
        changed: usize,
        nibbles: u64,
        transposed: u64,
    ) -> f32 {
        let new = &self.slid_lines[usize::from((nibbles >> (16 * changed)) as u16)];
        let [old, partner] = [lines.slid[changed], lines.slid[changed ^ 1]];
        let [third, fourth] = [lines.slid[changed ^ 2], lines.slid[changed ^ 3]];
        let mut best = f32::NEG_INFINITY;
        for way in 0..2 {
            let across = lines.across[way] ^ (old.across[way] ^ new.across[way]) << (4 * changed);
            let along =
                (new.values[way] + partner.values[way]) + (third.values[way] + fourth.values[way]);
            // Arithmetic, since no processor can guess which slides move nothing.
            let bar = [0.0, f32::NEG_INFINITY][usize::from(across == transposed)];
            let mut sum = along + of_rows(self.line_values, across);
            if IS_CROWDED {
                sum = value_of(sum) * chance_of_living(Board { nibbles: across, fifth_bits: 0 });
            }
            best = larger(best, sum + bar);
        }
        best
    }
}

impl SlidRows {
    #[inline(always)]
    fn new(nibbles: u64, slid_lines: &'static LineTable<SlidLine>) -> Self {
        let [a, b, c, d] = rows(nibbles);
        let slid @ [a, b, c, d] = [&slid_lines[a], &slid_lines[b], &slid_lines[c], &slid_lines[d]];
        let mut across = [0; 2];
        for (way, across) in across.iter_mut().enumerate() {
            *across = a.across[way] | b.across[way] << 4 | c.across[way] << 8 | d.across[way] << 12;
        }
        Self { nibbles, slid, across }
    }
}

/// One instruction, where `f32::max` minds NaN.
#[inline(always)]
fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}
