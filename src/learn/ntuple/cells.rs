use std::collections::BTreeSet;

const MOST_CELLS: usize = 4096;
const MOST_VALUES: usize = 256;
const MOST_SYMMETRIES: usize = 256;

/// A position as an [`NTuple`](super::NTuple) network sees it: numbered cells that each hold a small
/// value, and the symmetries that leave the position's worth alone.
///
/// There may be up to 4,096 cells, 256 values and 256 symmetries.
///
/// ```
/// use plywise::learn::Cells;
///
/// let othello = Cells::square(8, 3);
/// let connect_four = Cells::new(42, 3).symmetry(|cell| cell / 7 * 7 + 6 - cell % 7);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Cells {
    pub(super) count: usize,
    pub(super) values: usize,
    generators: Vec<Vec<usize>>,
}

impl Cells {
    /// `count` cells that each hold a number below `values`, with no symmetry.
    pub fn new(count: usize, values: usize) -> Self {
        Self { count, values, generators: Vec::new() }
    }

    /// A square board, numbered row by row, with its eight rotations and reflections.
    pub fn square(side: usize, values: usize) -> Self {
        Self::new(side.saturating_mul(side), values)
            .symmetry(|cell| cell / side * side + (side - 1 - cell % side))
            .symmetry(|cell| cell % side * side + cell / side)
    }

    /// Adds the symmetry that takes each cell to `image(cell)`, and all that follow from combining
    /// it with the others.
    pub fn symmetry(mut self, image: impl Fn(usize) -> usize) -> Self {
        // Too many cells are an error later, and `image` might overflow on them.
        if self.count <= MOST_CELLS {
            self.generators.push((0..self.count).map(image).collect());
        }
        self
    }

    /// Every symmetry, in an order that does not depend on how they were given; or what is wrong.
    pub(super) fn symmetries(&self) -> Result<BTreeSet<Vec<usize>>, String> {
        let Self { count, values, generators } = self;
        if !(1..=MOST_CELLS).contains(count) {
            return Err(format!("there are {count} cells, and must be 1 to {MOST_CELLS}"));
        }
        if !(2..=MOST_VALUES).contains(values) {
            return Err(format!("a cell has {values} values, and must have 2 to {MOST_VALUES}"));
        }
        for (number, images) in (1..).zip(generators) {
            let reached: BTreeSet<usize> = images.iter().copied().collect();
            if let Some(cell) = (0..*count).find(|cell| !reached.contains(cell)) {
                return Err(format!("symmetry {number} takes no cell to cell {cell}"));
            }
        }
        let mut group = BTreeSet::new();
        let mut waiting = vec![(0..*count).collect::<Vec<_>>()];
        while let Some(symmetry) = waiting.pop() {
            if group.contains(&symmetry) {
                continue;
            }
            if group.len() == MOST_SYMMETRIES {
                return Err(format!("the symmetries combine into more than {MOST_SYMMETRIES}"));
            }
            let then = |images: &Vec<usize>| symmetry.iter().map(|&cell| images[cell]).collect();
            waiting.extend(generators.iter().map(then));
            group.insert(symmetry);
        }
        Ok(group)
    }
}
