//! Numbers for a formation's boards just after a slide, with none to spare.
//!
//! A board is a *layout*, which says where the tiles stand, and the tiles in reading order.
//! Those are cut into two *runs* of up to five, short enough to look up. Runs with the same tiles make
//! a *class*. Each pair of classes that the formation admits gets a block of numbers, for every
//! layout and every order of both runs.
//!
//! Each turn adds to the sum of the tiles, so blocks go by falling sum, and each sum is a stage.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use plywise::tables::Numbering;

use super::board::{Board, CellSet, RowTable, WALL, rank_at, row_table, rows, slides, walls_in};
use super::formation::Formation;
use super::walled::Walled;

const RUN: u32 = 5;
const RUN_BITS: u32 = 4 * RUN;

pub struct FormationNumbering {
    pub formation: Formation,
    walls: Board,
    /// For each layout, its place among those with as many tiles.
    layout_of: RowTable<u16>,
    /// By the number of tiles.
    layouts: Vec<Vec<CellSet>>,
    runs: Vec<Run>,
    classes: Vec<Class>,
    /// For each pair of classes, where its block starts.
    starts: Vec<u32>,
    blocks: Vec<Block>,
    count: u32,
}

/// Class 0 stands for all that the formation does not admit.
#[derive(Clone, Copy, Default)]
struct Run {
    class: u16,
    place: u8,
    class_size: u8,
}

#[derive(Default)]
struct Class {
    /// The tiles of each rank.
    counts: [u8; 16],
    runs: Vec<u32>,
    tiles: usize,
    sum: u32,
}

struct Block {
    start: u32,
    classes: [u16; 2],
}

impl FormationNumbering {
    /// The formation has five walls or more, and fewer than 2³² boards.
    pub fn new(formation: Formation) -> Self {
        let (layout_of, layouts) = layouts(formation.shape);
        let (runs, classes) = classes(&formation);
        let (mut starts, mut count) = (vec![u32::MAX; classes.len().pow(2)], 0_u32);
        let mut blocks = blocks(&formation, &classes);
        for Block { start, classes: pair } in &mut blocks {
            let [front, back] = pair.map(usize::from);
            (*start, starts[front * classes.len() + back]) = (count, count);
            let [front, back] = [&classes[front], &classes[back]];
            let size = layouts[front.tiles + back.tiles].len() * front.runs.len() * back.runs.len();
            count = count.checked_add(size as u32).expect("the formation is small enough");
        }
        let walls = walls_in(formation.shape);
        Self { formation, walls, layout_of, layouts, runs, classes, starts, blocks, count }
    }

    fn classes_of(&self, block: &Block) -> [&Class; 2] {
        block.classes.map(|class| &self.classes[usize::from(class)])
    }
}

impl Numbering<Walled> for FormationNumbering {
    fn description(&self) -> String {
        let Formation { shape, target, goals, slack, .. } = self.formation;
        format!("2048 with walls in {shape:04x}, for rank {target} in {goals:?}, slack {slack}")
    }

    fn count(&self) -> u64 {
        self.count.into()
    }

    #[inline(always)]
    fn number(&self, game: &Walled) -> Option<u64> {
        let Walled { board, is_spawning } = *game;
        if !is_spawning || !board & self.walls != 0 || self.formation.is_reached(board) {
            return None;
        }
        let Parts { tiles, tile_cells, .. } = Parts::of(board);
        let layout = u32::from(self.layout_of[usize::from(tile_cells)].checked_sub(1)?);
        let front = self.runs[tiles as usize % (1 << RUN_BITS)];
        let back = self.runs.get((tiles >> RUN_BITS) as usize)?;
        let start =
            self.starts[usize::from(front.class) * self.classes.len() + usize::from(back.class)];
        let place = layout * u32::from(front.class_size) + u32::from(front.place);
        let place = place * u32::from(back.class_size) + u32::from(back.place);
        (start != u32::MAX).then(|| u64::from(start + place))
    }

    #[inline]
    fn position(&self, number: u64) -> Option<Walled> {
        let number = number as u32;
        let block = &self.blocks[self.blocks.partition_point(|block| block.start <= number) - 1];
        let [front, back] = self.classes_of(block);
        let divide = |place: u32, class: &Class| {
            let size = class.runs.len() as u32;
            (place / size, u64::from(class.runs[(place % size) as usize]))
        };
        let (place, back_run) = divide(number - block.start, back);
        let (layout, front_run) = divide(place, front);
        let mut cells = self.layouts[front.tiles + back.tiles][layout as usize];
        let (mut board, mut tiles) = (self.walls, back_run << RUN_BITS | front_run);
        while cells != 0 {
            board |= (tiles & 15) << (4 * cells.trailing_zeros());
            (tiles, cells) = (tiles >> 4, cells & (cells - 1));
        }
        (!self.formation.is_reached(board)).then_some(Walled { board, is_spawning: true })
    }

    fn stages(&self) -> Vec<u64> {
        let sum = |block| self.classes_of(block).iter().map(|class| class.sum).sum::<u32>();
        let changes = self.blocks.windows(2).filter(|pair| sum(&pair[0]) != sum(&pair[1]));
        changes.map(|pair| pair[1].start.into()).collect()
    }
}

/// The layouts that a slide can leave: with a gap, and with nothing more to move that way. Places
/// count from 1.
fn layouts(shape: CellSet) -> (RowTable<u16>, Vec<Vec<CellSet>>) {
    let (mut places, mut layouts) = (row_table(|_| 0), vec![Vec::new(); 2 * RUN as usize + 1]);
    for cells in (0..=CellSet::MAX).filter(|cells| cells & shape == 0 && cells | shape != !0) {
        let filled = walls_in(cells | shape);
        if slides(filled).contains(&filled) {
            let alike = &mut layouts[cells.count_ones() as usize];
            alike.push(cells);
            places[usize::from(cells)] = alike.len() as u16;
        }
    }
    (places, layouts)
}

/// Every run by its ranks, and the classes.
fn classes(formation: &Formation) -> (Vec<Run>, Vec<Class>) {
    let mut by_counts = BTreeMap::<[u8; 16], Vec<u32>>::new();
    let mut open = vec![(0_u32, 0, [0; 16])];
    while let Some((run, length, counts)) = open.pop() {
        by_counts.entry(counts).or_default().push(run);
        for rank in (1..=formation.target).filter(|_| length < RUN) {
            let mut counts = counts;
            counts[usize::from(rank)] += 1;
            if formation.admits(&counts) {
                open.push((run << 4 | u32::from(rank), length + 1, counts));
            }
        }
    }
    let (mut runs, mut classes) = (vec![Run::default(); 1 << RUN_BITS], vec![Class::default()]);
    for (counts, members) in by_counts {
        let (class, class_size) = (classes.len() as u16, members.len() as u8);
        (0..)
            .zip(&members)
            .for_each(|(place, &run)| runs[run as usize] = Run { class, place, class_size });
        let tiles = counts.iter().map(|&count| usize::from(count)).sum();
        let sum = (0..).zip(counts).map(|(rank, count)| u32::from(count) << rank).sum();
        classes.push(Class { counts, runs: members, tiles, sum });
    }
    (runs, classes)
}

/// The pairs of classes, in order, with no starts yet.
fn blocks(formation: &Formation, classes: &[Class]) -> Vec<Block> {
    let (room, mut blocks) = (15 - formation.walls() as usize, Vec::new());
    for (first, front) in (0..).zip(classes).skip(1) {
        for (second, back) in (0..).zip(classes).skip(1) {
            let is_cut_right = front.tiles == RUN as usize || back.tiles == 0;
            if is_cut_right
                && front.tiles + back.tiles <= room
                && formation
                    .admits(&std::array::from_fn(|rank| front.counts[rank] + back.counts[rank]))
            {
                blocks.push((front.sum + back.sum, Block { start: 0, classes: [first, second] }));
            }
        }
    }
    blocks.sort_by_key(|&(sum, _)| Reverse(sum));
    blocks.into_iter().map(|(_, block)| block).collect()
}

/// A row or a board, taken apart.
#[derive(Clone, Copy, Default)]
struct Parts<T = u64, C = CellSet> {
    /// The ranks in reading order, without walls and gaps.
    tiles: T,
    tile_bits: u8,
    tile_cells: C,
}

static ROW_PARTS: LazyLock<RowTable<Parts<u16, u8>>> = LazyLock::new(|| {
    row_table(|row| {
        let mut parts = Parts::default();
        for cell in 0..4 {
            match rank_at(row, cell) {
                0 | WALL => {}
                rank => {
                    parts.tiles |= (rank as u16) << parts.tile_bits;
                    parts.tile_bits += 4;
                    parts.tile_cells |= 1 << cell;
                }
            }
        }
        parts
    })
});

impl Parts {
    #[inline(always)]
    fn of(board: Board) -> Self {
        let (table, mut parts) = (&*ROW_PARTS, Self::default());
        for (index, row) in rows(board).into_iter().enumerate() {
            let row = table[row];
            parts.tiles |= u64::from(row.tiles) << parts.tile_bits;
            parts.tile_bits += row.tile_bits;
            parts.tile_cells |= CellSet::from(row.tile_cells) << (4 * index);
        }
        parts
    }
}
