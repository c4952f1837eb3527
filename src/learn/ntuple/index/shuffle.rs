//! The indices of eight look-ups at once, by AVX2 byte shuffles, for a board that fits one register:
//! up to 16 cells of 16 values.

use std::arch::x86_64::*;
use std::array;

use super::{Cells, Lookup, Place};

const LANES: usize = 8;
/// As the source of a shuffled byte, this gives 0.
const NO_CELL: u8 = 0x80;

/// Exists only on a processor with AVX2.
pub(super) struct Shuffles {
    blocks: Vec<Block>,
    lookups: usize,
}

/// Eight look-ups, each in a 32-bit lane.
#[repr(align(32))]
struct Block {
    /// The cells in places 0 to 3, and in places 4 to 7.
    cells: [[u32; LANES]; 2],
    /// How far above the low digits the high ones lie.
    high_shifts: [u32; LANES],
    table_starts: [u32; LANES],
}

impl Shuffles {
    pub(super) fn new(cells: &Cells, lookups: &[Lookup]) -> Option<Self> {
        let fits = cells.count <= 16 && cells.values == 16;
        (fits && is_x86_feature_detected!("avx2")).then(|| Self {
            blocks: lookups.chunks(LANES).map(Block::new).collect(),
            lookups: lookups.len(),
        })
    }

    /// Leaves `indices` empty if a value is too large.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(super) fn select(&self, cells: &[u8], indices: &mut Vec<u32>) {
        let mut board = [0; 16];
        board[..cells.len()].copy_from_slice(cells);
        let room = self.blocks.len() * LANES;
        if indices.len() != room {
            indices.resize(room, 0);
        }
        // SAFETY: `new` has found AVX2.
        let fits = unsafe { fill(&self.blocks, &board, indices.as_chunks_mut().0) };
        indices.truncate(if fits { self.lookups } else { 0 });
    }
}

impl Block {
    fn new(lookups: &[Lookup]) -> Self {
        let each =
            |word: &dyn Fn(&Lookup) -> u32| array::from_fn(|at| lookups.get(at).map_or(0, word));
        let four_cells = |lookup: &Lookup, first: usize| {
            let cell = |place| {
                lookup.places.get(first + place).map_or(NO_CELL, |at: &Place| at.cell as u8)
            };
            u32::from_le_bytes(array::from_fn(cell))
        };
        Self {
            // The cap on weights leaves no tuple of 16 values more than seven cells.
            cells: [0, 4].map(|first| each(&|lookup| four_cells(lookup, first))),
            high_shifts: each(&|lookup| 2 * lookup.places.len() as u32),
            table_starts: each(&|lookup| lookup.table_start),
        }
    }
}

/// Says whether every value is below 16.
#[target_feature(enable = "avx2")]
fn fill(blocks: &[Block], board: &[u8; 16], indices: &mut [[u32; LANES]]) -> bool {
    let board = u128::from_le_bytes(*board);
    let board = _mm256_broadcastsi128_si256(_mm_set_epi64x((board >> 64) as i64, board as i64));
    let low_digits = _mm256_and_si256(board, _mm256_set1_epi8(3));
    let high_digits = _mm256_and_si256(_mm256_srli_epi16::<2>(board), _mm256_set1_epi8(3));
    for (block, indices) in blocks.iter().zip(indices) {
        let low = number(low_digits, block);
        let high = _mm256_sllv_epi32(number(high_digits, block), vector(block.high_shifts));
        *indices = lanes(_mm256_add_epi32(_mm256_or_si256(low, high), vector(block.table_starts)));
    }
    _mm256_testz_si256(board, _mm256_set1_epi8(!15)) == 1
}

/// In each lane, the base-4 number whose digits are those of its cells.
#[inline]
#[target_feature(enable = "avx2")]
fn number(digits: __m256i, block: &Block) -> __m256i {
    let first = _mm256_shuffle_epi8(digits, vector(block.cells[0]));
    let last = _mm256_shuffle_epi8(digits, vector(block.cells[1]));
    let powers = _mm256_set1_epi32(i32::from_le_bytes([1, 4, 16, 64]));
    let (first, last) = (_mm256_maddubs_epi16(first, powers), _mm256_maddubs_epi16(last, powers));
    _mm256_add_epi32(
        _mm256_madd_epi16(first, _mm256_set1_epi16(1)),
        _mm256_madd_epi16(last, _mm256_set1_epi16(256)),
    )
}

#[inline]
#[allow(unsafe_code)]
fn vector(lanes: [u32; LANES]) -> __m256i {
    // SAFETY: both are 32 bytes, of which any are valid.
    unsafe { std::mem::transmute(lanes) }
}

#[inline]
#[allow(unsafe_code)]
fn lanes(vector: __m256i) -> [u32; LANES] {
    // SAFETY: as above.
    unsafe { std::mem::transmute(vector) }
}
