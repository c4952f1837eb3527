//! The terms of `Monotone`: what each line is worth, and how the lines of a board add up.

use std::array;
use std::sync::LazyLock;

use super::board::{Board, LineRanks, LineTable, SIDE, line_table, rows};

const ALIVE: f32 = 200_000.0;
const EMPTY: f32 = 1600.0;
const MERGEABLE: f32 = 800.0;
const DISORDER: f32 = 22.0;
const BULK: f32 = 11.0;

/// Sums below this are squeezed towards 0, so that huge tiles never make dying look better.
const KNEE: f32 = 100_000.0;

pub(super) static LINE_VALUES: LazyLock<Box<LineTable<f32>>> =
    LazyLock::new(|| line_table(line_value));

#[inline(always)]
pub(super) fn of_rows(line_values: &LineTable<f32>, nibbles: u64) -> f32 {
    let [a, b, c, d] = rows(nibbles);
    add([line_values[a], line_values[b], line_values[c], line_values[d]])
}

/// The value of a board whose lines add up to `sum`. That of −∞ is 0, as for a dead board.
#[inline(always)]
pub(super) fn value_of(sum: f32) -> f32 {
    if sum >= KNEE { sum } else { squeeze(sum) }
}

/// After the next tile. A search stops just before one, so without this it would see each death a
/// move late.
#[inline(always)]
pub(super) fn chance_of_living(board: Board) -> f32 {
    let last_cell = board.empty();
    let lives = |tile: u64| Board { nibbles: board.nibbles | tile, ..board }.can_merge();
    let is_roomy = last_cell & last_cell.wrapping_sub(1) != 0;
    if is_roomy | board.can_merge() {
        return 1.0;
    }
    0.9 * f32::from(lives(last_cell)) + 0.1 * f32::from(lives(last_cell << 1))
}

#[inline]
fn add([a, b, c, d]: [f32; SIDE]) -> f32 {
    (a + b) + (c + d)
}

/// Keeps the order of sums, and stays above 0.
#[cold]
fn squeeze(sum: f32) -> f32 {
    KNEE * KNEE / (2.0 * KNEE - sum)
}

#[cold]
pub(super) fn sum_without_table(board: Board) -> f32 {
    let ranks = board.ranks();
    let of_lines = |between_lines: usize, along: usize| {
        let line = |line: usize| array::from_fn(|step| ranks[line * between_lines + step * along]);
        add(array::from_fn(|index| line_value(line(index))))
    };
    of_lines(SIDE, 1) + of_lines(1, SIDE)
}

fn line_value(line: LineRanks) -> f32 {
    let (mut empty, mut mergeable, mut bulk) = (0u8, 0u8, 0.0);
    let (mut previous, mut is_in_run) = (0, false);
    for rank in line {
        if rank == 0 {
            empty += 1;
            continue;
        }
        if rank == previous {
            mergeable += if is_in_run { 1 } else { 2 };
        }
        (previous, is_in_run) = (rank, rank == previous);
        // The power 3.5. Unlike `powf`, a square root is the same on every platform.
        let rank = f32::from(rank);
        bulk += rank * rank * rank * rank.sqrt();
    }

    let heights = line.map(|rank| i32::from(rank).pow(4));
    let (mut rises, mut falls) = (0, 0);
    for pair in heights.windows(2) {
        rises += (pair[1] - pair[0]).max(0);
        falls += (pair[0] - pair[1]).max(0);
    }
    ALIVE + EMPTY * f32::from(empty) + MERGEABLE * f32::from(mergeable)
        - DISORDER * rises.min(falls) as f32
        - BULK * bulk
}
