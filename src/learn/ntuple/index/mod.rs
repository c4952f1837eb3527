//! Turns cells into the indices of weights. Their order is part of the file format.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod shuffle;

use super::Cells;

const MOST_WEIGHTS: u64 = 1 << 31;
const MOST_LOOKUPS: usize = 1 << 16;

pub(super) struct TupleIndexer {
    pub lookups: Vec<Lookup>,
    pub weight_count: usize,
    pub description: String,
    cells: usize,
    values: usize,
    /// How many bits of a value make its low digit.
    low_bits: u32,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    shuffles: Option<shuffle::Shuffles>,
}

/// One image of a tuple.
pub(super) struct Lookup {
    pub table_start: u32,
    pub places: Vec<Place>,
}

/// A cell of a look-up, and what each digit of its value is worth in the index.
///
/// Where it can be, a value is split into two digits, and all the low ones come first. Patterns of
/// like values then share cache lines and pages, where whole values would spread them out.
pub(super) struct Place {
    pub cell: usize,
    low: u32,
    high: u32,
}

impl TupleIndexer {
    pub(super) fn new(cells: &Cells, tuples: &[Vec<usize>]) -> Result<Self, String> {
        let symmetries = cells.symmetries()?;
        let most = MOST_LOOKUPS / symmetries.len();
        if !(1..=most).contains(&tuples.len()) {
            return Err(format!("there are {} tuples, and must be 1 to {most}", tuples.len()));
        }
        let low_bits = if cells.values.is_multiple_of(4) { 2 } else { 0 };
        let (low_base, high_base) = (1_u32 << low_bits, cells.values as u32 >> low_bits);
        let (mut lookups, mut weight_count) = (Vec::new(), 0);
        for (number, tuple) in (1..).zip(tuples) {
            let size =
                table_size(cells, tuple).map_err(|fault| format!("tuple {number} {fault}"))?;
            if size > MOST_WEIGHTS - weight_count {
                return Err(format!("tuple {number} takes it beyond {MOST_WEIGHTS} weights"));
            }
            for images in &symmetries {
                let places = (0..).zip(tuple).map(|(place, &cell)| Place {
                    cell: images[cell],
                    low: low_base.pow(place),
                    high: low_base.pow(tuple.len() as u32) * high_base.pow(place),
                });
                lookups.push(Lookup { table_start: weight_count as u32, places: places.collect() });
            }
            weight_count += size;
        }
        Ok(Self {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            shuffles: shuffle::Shuffles::new(cells, &lookups),
            description: describe(cells, tuples, &lookups),
            lookups,
            weight_count: weight_count as usize,
            cells: cells.count,
            values: cells.values,
            low_bits,
        })
    }

    /// Leaves `indices` empty if the cells do not fit.
    #[inline(always)]
    pub(super) fn select(&self, cells: &[u8], indices: &mut Vec<u32>) {
        if cells.len() != self.cells {
            return indices.clear();
        }
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(shuffles) = &self.shuffles {
            return shuffles.select(cells, indices);
        }
        self.select_one_by_one(cells, indices);
    }

    fn select_one_by_one(&self, cells: &[u8], indices: &mut Vec<u32>) {
        if cells.iter().any(|&value| usize::from(value) >= self.values) {
            return indices.clear();
        }
        let term = |place: &Place| {
            let value = u32::from(cells[place.cell]);
            (value & ((1 << self.low_bits) - 1)) * place.low + (value >> self.low_bits) * place.high
        };
        let index =
            |lookup: &Lookup| lookup.table_start + lookup.places.iter().map(term).sum::<u32>();
        indices.clear();
        indices.extend(self.lookups.iter().map(index));
    }
}

fn table_size(cells: &Cells, tuple: &[usize]) -> Result<u64, String> {
    for (place, cell) in tuple.iter().enumerate() {
        if *cell >= cells.count {
            return Err(format!("has cell {cell}, but the last is {}", cells.count - 1));
        }
        if tuple[..place].contains(cell) {
            return Err(format!("has cell {cell} twice"));
        }
    }
    match tuple.len() {
        0 => Err("is empty".to_owned()),
        length => Ok((cells.values as u64).saturating_pow(length as u32)),
    }
}

/// Short enough for a message: the checksum stands for the cells of every look-up.
fn describe(cells: &Cells, tuples: &[Vec<usize>], lookups: &[Lookup]) -> String {
    let mut checksum = crc32fast::Hasher::new();
    let mut add = |number: usize| checksum.update(&(number as u32).to_le_bytes());
    for lookup in lookups {
        add(lookup.places.len());
        lookup.places.iter().for_each(|place| add(place.cell));
    }
    format!(
        "{} tuples in {} symmetries on {} cells of {} values, layout {:08x}",
        tuples.len(),
        lookups.len() / tuples.len(),
        cells.count,
        cells.values,
        checksum.finalize()
    )
}
