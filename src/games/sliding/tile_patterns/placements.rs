//! The sliding puzzle with all but a few tiles left blank, as a [`Pattern`].
//!
//! A position is a *zone* and an *order*. The zone is the set of cells that the tiles occupy, with
//! the region of other cells in which the blank roams for free. The order says which tile is in
//! which of those cells, row by row.

use std::sync::Arc;

use crate::games::sliding::Direction;
use crate::games::sliding::grid::Grid;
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

/// The most tiles that can be placed in no more than `placements` ways.
pub(super) fn group_size(grid: Grid, placements: usize) -> usize {
    let fits = |&tiles: &usize| {
        let shapes = BINOMIALS[grid.cells()][tiles] as usize;
        shapes <= placements / 128 && shapes.saturating_mul(FACTORIALS[tiles]) <= placements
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
    /// By order, and then by a [`shift`], the order after it.
    shifted: Vec<[u16; MAX_TILES * MAX_TILES]>,
    /// On a board of up to 16 cells, the zones of each mask, so close together that they stay in the
    /// cache: 16 bits for the first, and then three for each cell of the blank, to be added to it.
    small_zones: Vec<u64>,
    /// The number of positions.
    pub size: usize,
}

/// How a tile's step changes an order: its rank before times [`MAX_TILES`], plus its rank after.
#[inline]
fn shift(occupied: u64, from: usize, to: usize) -> usize {
    let rank = |cells: u64, cell: usize| (cells & ((1 << cell) - 1)).count_ones() as usize;
    rank(occupied, from) * MAX_TILES + rank(occupied ^ 1 << from, to)
}

/// Where a group's tiles are, on a board of up to 16 cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub occupied: u16,
    pub order: u16,
}

impl Numbering {
    /// The solved position: tile 0 in the first of `homes`, which rise, and so on.
    pub fn home(&self, homes: &[u8], blank: usize) -> usize {
        let mut tile_in = [0; MAX_CELLS];
        (0..).zip(homes).for_each(|(tile, &cell)| tile_in[usize::from(cell)] = tile);
        self.position(homes.iter().map(|cell| 1 << cell).sum(), &tile_in, blank).0
    }

    /// The position, and its order.
    #[inline(always)]
    pub fn position(&self, occupied: u64, tile_in: &[u8; MAX_CELLS], blank: usize) -> (usize, u16) {
        let (mut shape, mut order, mut rest) = (0, 0, occupied);
        for rank in 0..self.tiles.min(MAX_TILES) {
            let cell = rest.trailing_zeros() as usize % MAX_CELLS;
            rest &= rest.wrapping_sub(1);
            shape += BINOMIALS[cell][rank + 1] as usize;
            order |= usize::from(tile_in[cell]) << (3 * rank);
        }
        let order = self.orders[order & (self.orders.len() - 1)];
        (self.number(self.zones[shape * self.grid.cells() + blank], order), order)
    }

    /// Slides a tile `from` a cell `to` the blank's, and returns the new position.
    #[inline(always)]
    pub fn slide(&self, placement: &mut Placement, from: usize, to: usize) -> usize {
        let Placement { occupied, order } = *placement;
        let order = self.shifted[usize::from(order)][shift(occupied.into(), from, to)];
        *placement = Placement { occupied: occupied ^ 1 << from ^ 1 << to, order };
        let zones = self.small_zones[usize::from(placement.occupied)];
        self.number(u32::from(zones as u16) + (zones >> (16 + 3 * from) & 7) as u32, order)
    }

    #[inline(always)]
    fn number(&self, zone: u32, order: u16) -> usize {
        zone as usize * self.shifted.len() + usize::from(order)
    }
}

/// A tile's step out of a zone.
#[derive(Clone, Copy)]
struct ZoneExit {
    zone: u32,
    shift: u8,
}

/// The moves between the positions of a [`Numbering`].
pub(super) struct MoveTable {
    /// By zone.
    slides: Vec<Vec<ZoneExit>>,
    pub numbering: Arc<Numbering>,
}

/// The positions and moves of `tiles` tiles. `proceed` is asked now and then whether to go on.
pub(super) fn survey<E>(
    grid: Grid,
    tiles: usize,
    mut proceed: impl FnMut() -> Result<(), E>,
) -> Result<MoveTable, E> {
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
        let steps = members(occupied)
            .flat_map(|from| members(neighbours[from] & region).map(move |to| (from, to)));
        let slide = |(from, to): (usize, usize)| {
            let zone = zones[shape_of(occupied ^ 1 << from ^ 1 << to) * grid.cells() + from];
            ZoneExit { zone, shift: shift(occupied, from, to) as u8 }
        };
        slides.push(steps.map(slide).collect());
    }

    let (orders, shifted) = number_orders(tiles);
    let mut small_zones = Vec::new();
    if grid.cells() <= u16::BITS as usize {
        small_zones.resize(1 << grid.cells(), 0);
        for (mask, zones) in shapes(grid, tiles).zip(zones.chunks(grid.cells())) {
            let first = zones[mask.trailing_ones() as usize];
            let field = |cell: usize| u64::from(zones[cell] - first) << (16 + 3 * cell);
            small_zones[mask as usize] =
                u64::from(first) + members(all_cells & !mask).map(field).sum::<u64>();
        }
    }
    let size = slides.len() * shifted.len();
    let numbering = Numbering { grid, tiles, zones, orders, shifted, small_zones, size };
    Ok(MoveTable { slides, numbering: Arc::new(numbering) })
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
pub(super) struct GroupMoves {
    pub moves: Arc<MoveTable>,
    /// The number of its first position, among those of all the groups.
    pub first: usize,
    pub goal: usize,
}

/// All the groups of a board, one after another, so that they make one database and one file.
pub(super) struct Placements(pub Vec<GroupMoves>);

impl Pattern for Placements {
    fn size(&self) -> usize {
        self.0.iter().map(|group| group.moves.numbering.size).sum()
    }

    fn goals(&self) -> Vec<usize> {
        self.0.iter().map(|group| group.first + group.goal).collect()
    }

    #[inline]
    fn predecessors(&self, position: usize, mut visit: impl FnMut(usize, u32)) {
        let Some(group) = self.0.iter().rfind(|group| group.first <= position) else { return };
        let MoveTable { slides, numbering } = &*group.moves;
        // Dividing 32-bit numbers is several times as quick.
        let (position, orders) = ((position - group.first) as u32, numbering.shifted.len() as u32);
        let shifted = &numbering.shifted[(position % orders) as usize];
        for slide in &slides[(position / orders) as usize] {
            let order = shifted[usize::from(slide.shift)];
            visit(group.first + (slide.zone * orders) as usize + usize::from(order), 1);
        }
    }
}
