//! The sliding puzzle with all but a few tiles left blank, as a [`Pattern`].
//!
//! A position is a *zone* and an *order*. The zone is the set of cells that the tiles occupy, with
//! the region of other cells in which the blank roams for free. The order says which tile is in
//! which of those cells, row by row.

use super::Direction;
use super::grid::Grid;
use crate::puzzle::Pattern;

pub(super) const MAX_CELLS: usize = 64;
pub(super) const MAX_TILES: usize = 6;
const NO_ZONE: u32 = u32::MAX;
const FACTORIALS: [usize; MAX_TILES + 1] = [1, 1, 2, 6, 24, 120, 720];

/// `BINOMIALS[n][k]` is n choose k. The rows are padded to spare a bounds check.
static BINOMIALS: [[u32; 8]; MAX_CELLS + 1] = {
    let mut table = [[1, 0, 0, 0, 0, 0, 0, 0]; MAX_CELLS + 1];
    let mut entry = 8;
    while entry < 8 * table.len() {
        let (n, k) = (entry / 8, entry % 8);
        if k > 0 {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
        }
        entry += 1;
    }
    table
};

/// The most tiles whose table takes no more than about ten megabytes.
pub(super) fn group_size(grid: Grid) -> usize {
    let fits = |&tiles: &usize| {
        let shapes = BINOMIALS[grid.cells()][tiles] as usize;
        shapes <= 1 << 16 && shapes * FACTORIALS[tiles] <= 8 << 20
    };
    (1..=MAX_TILES).take_while(fits).last().unwrap_or(1)
}

/// The number of a set of cells among all sets of its size. In that order their masks rise.
fn shape_of(cells: u64) -> usize {
    let counted = members(cells).enumerate().map(|(seen, cell)| BINOMIALS[cell][seen + 1]);
    counted.sum::<u32>() as usize
}

fn members(mut cells: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// Every mask of `tiles` cells, rising.
fn shapes(grid: Grid, tiles: usize) -> impl Iterator<Item = u64> {
    let next = |&mask: &u64| {
        let carried = mask.checked_add(mask & mask.wrapping_neg())?;
        Some(carried | (mask ^ carried) >> mask.trailing_zeros() >> 2)
    };
    let count = BINOMIALS[grid.cells()][tiles] as usize;
    std::iter::successors(Some((1 << tiles) - 1), next).take(count)
}

/// Numbers the positions of one number of tiles on one grid.
pub(super) struct Numbering {
    grid: Grid,
    tiles: usize,
    /// By shape, and then by the blank's cell.
    zones: Vec<u32>,
    /// The number of an order, by its tiles at three bits each, without the last, which follows.
    orders: Vec<u16>,
}

impl Numbering {
    /// The solved position: tile 0 in the first of `homes`, which rise, and so on.
    pub fn home(&self, homes: &[u8], blank: usize) -> usize {
        let mut tile_in = [0; MAX_CELLS];
        (0..).zip(homes).for_each(|(tile, &cell)| tile_in[usize::from(cell)] = tile);
        self.position(homes.iter().map(|cell| 1 << cell).sum(), &tile_in, blank)
    }

    #[inline(always)]
    pub fn position(&self, occupied: u64, tile_in: &[u8; MAX_CELLS], blank: usize) -> usize {
        let (mut shape, mut order, mut rest) = (0, 0, occupied);
        for rank in 0..self.tiles.min(MAX_TILES) {
            let cell = rest.trailing_zeros() as usize % MAX_CELLS;
            rest &= rest.wrapping_sub(1);
            shape += BINOMIALS[cell][rank + 1] as usize;
            order |= usize::from(tile_in[cell]) << (3 * rank);
        }
        let zone = self.zones[shape * self.grid.cells() + blank] as usize;
        zone * FACTORIALS[self.tiles] + usize::from(self.orders[order & (self.orders.len() - 1)])
    }
}

/// A tile's step out of a zone.
#[derive(Clone, Copy)]
struct ZoneExit {
    zone: u32,
    /// The tile's rank before the step times [`MAX_TILES`], plus its rank after it.
    shift: u8,
}

/// The moves between the positions of a [`Numbering`].
pub(super) struct MoveTable {
    /// By zone.
    slides: Vec<Vec<ZoneExit>>,
    /// By order, and then by [`ZoneExit::shift`].
    shifted: Vec<[u16; MAX_TILES * MAX_TILES]>,
}

/// The positions and moves of `tiles` tiles. `proceed` is asked now and then whether to go on.
pub(super) fn survey<E>(
    grid: Grid,
    tiles: usize,
    mut proceed: impl FnMut() -> Result<(), E>,
) -> Result<(Numbering, MoveTable), E> {
    let around = |cell| Direction::ALL.into_iter().filter_map(move |way| grid.neighbour(cell, way));
    let neighbours: Vec<u64> =
        (0..grid.cells()).map(|cell| around(cell).map(|next| 1 << next).sum()).collect();
    let all_cells = u64::MAX >> (MAX_CELLS - grid.cells());

    let (mut zones, mut regions) = (Vec::new(), Vec::new());
    for occupied in shapes(grid, tiles) {
        proceed()?;
        let first = zones.len();
        zones.resize(first + grid.cells(), NO_ZONE);
        let mut free = all_cells & !occupied;
        while free != 0 {
            let (mut region, mut edge) = (0, free & free.wrapping_neg());
            while edge != 0 {
                (region, free) = (region | edge, free & !edge);
                edge = members(edge).fold(0, |next, cell| next | neighbours[cell]) & free;
            }
            members(region).for_each(|cell| zones[first + cell] = regions.len() as u32);
            regions.push((occupied, region));
        }
    }

    let mut slides = Vec::with_capacity(regions.len());
    for (occupied, region) in regions {
        proceed()?;
        let steps = members(occupied).enumerate().flat_map(|(rank, from)| {
            members(neighbours[from] & region).map(move |to| (rank, from, to))
        });
        let slide = |(rank, from, to): (usize, usize, usize)| {
            let moved = occupied ^ 1 << from ^ 1 << to;
            let new_rank = (moved & ((1 << to) - 1)).count_ones() as usize;
            let zone = zones[shape_of(moved) * grid.cells() + from];
            ZoneExit { zone, shift: (rank * MAX_TILES + new_rank) as u8 }
        };
        slides.push(steps.map(slide).collect());
    }

    let (orders, shifted) = number_orders(tiles);
    Ok((Numbering { grid, tiles, zones, orders }, MoveTable { slides, shifted }))
}

fn number_orders(tiles: usize) -> (Vec<u16>, Vec<[u16; MAX_TILES * MAX_TILES]>) {
    let mut orders = vec![Vec::new()];
    for tile in 0..tiles {
        let with_tile = |order: Vec<usize>| {
            (0..=tile).map(move |at| [&order[..at], &[tile], &order[at..]].concat())
        };
        orders = orders.into_iter().flat_map(with_tile).collect();
    }
    let code = |order: &[usize]| order[..tiles - 1].iter().rfold(0, |code, tile| code << 3 | tile);
    let mut numbers = vec![0; 1 << (3 * (tiles - 1))];
    for (number, order) in orders.iter().enumerate() {
        numbers[code(order)] = number as u16;
    }
    let shifts = |order: &mut Vec<usize>| {
        let mut shifted = [0; MAX_TILES * MAX_TILES];
        for (from, to) in (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to))) {
            let tile = order.remove(from);
            order.insert(to, tile);
            shifted[from * MAX_TILES + to] = numbers[code(order)];
            order.remove(to);
            order.insert(from, tile);
        }
        shifted
    };
    let shifted = orders.iter_mut().map(shifts).collect();
    (numbers, shifted)
}

/// One group of tiles. Only their own steps are moves, so the groups of a board add up.
pub(super) struct Placements<'a> {
    pub slides: &'a MoveTable,
    pub goal: usize,
}

impl Pattern for Placements<'_> {
    fn size(&self) -> usize {
        self.slides.slides.len() * self.slides.shifted.len()
    }

    fn goals(&self) -> Vec<usize> {
        vec![self.goal]
    }

    #[inline]
    fn predecessors(&self, position: usize, mut visit: impl FnMut(usize, u32)) {
        let MoveTable { slides, shifted } = self.slides;
        // Dividing 32-bit numbers is several times as quick.
        let (position, orders) = (position as u32, shifted.len() as u32);
        let shifted = &shifted[(position % orders) as usize];
        for slide in &slides[(position / orders) as usize] {
            visit(
                (slide.zone * orders) as usize + usize::from(shifted[usize::from(slide.shift)]),
                1,
            );
        }
    }
}
