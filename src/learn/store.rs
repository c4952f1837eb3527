//! Memory for weights. Large tables are read at random, so their speed is that of the caches.

use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::Error;
use crate::runtime::pages::ask_for_huge_pages;

const CACHE_LINE: usize = 64;
const PER_LINE: usize = CACHE_LINE / size_of::<AtomicU32>();

/// A view of a [`Model`](super::Model)'s weights.
// Threads update them without locks. An update is lost now and then, which does learning no harm (Hogwild).
#[derive(Clone, Copy)]
pub struct Weights<'a>(&'a [AtomicU32]);

impl Weights<'_> {
    /// The weight at `index`.
    ///
    /// # Panics
    ///
    /// If `index` is not below [`Model::weight_count`](super::Model::weight_count).
    #[inline]
    pub fn get(self, index: usize) -> f32 {
        f32::from_bits(self.0[index].load(Relaxed))
    }

    /// Every weight, in order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = f32> {
        self.0.iter().map(|bits| f32::from_bits(bits.load(Relaxed)))
    }

    /// The sum of the weights at `indices`.
    #[inline(always)]
    pub(super) fn sum(self, indices: &[u32]) -> f32 {
        // Four sums, so that an addition need not wait for the one before.
        let mut sums = [0.0; 4];
        let (eights, rest) = indices.as_chunks::<8>();
        for eight in eights {
            for (place, &index) in eight.iter().enumerate() {
                sums[place % 4] += self.get(index as usize);
            }
        }
        let sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
        rest.iter().fold(sum, |sum, &index| sum + self.get(index as usize))
    }

    #[inline]
    pub(super) fn set(self, index: usize, value: f32) {
        self.0[index].store(value.to_bits(), Relaxed);
    }

    #[inline]
    pub(super) fn add(self, index: usize, change: f32) {
        self.set(index, self.get(index) + change);
    }

    /// Starts to fetch a weight that will be needed soon.
    #[inline]
    pub(super) fn prefetch(self, index: usize) {
        crate::runtime::cpu::prefetch(self.0.as_ptr().wrapping_add(index));
    }
}

/// Visits `indices` in runs of eight, which the compiler unrolls.
#[inline(always)]
pub(super) fn each(indices: &[u32], mut visit: impl FnMut(usize)) {
    let (eights, rest) = indices.as_chunks::<8>();
    for eight in eights {
        eight.iter().for_each(|&index| visit(index as usize));
    }
    rest.iter().for_each(|&index| visit(index as usize));
}

impl fmt::Debug for Weights<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").field("count", &self.0.len()).finish_non_exhaustive()
    }
}

/// Owns weights, the first of which starts a cache line.
pub(super) struct Store {
    words: Vec<AtomicU32>,
    padding: usize,
}

impl Store {
    pub(super) fn new(count: usize, weight: impl Fn(usize) -> f32) -> Result<Self, Error> {
        let mut words: Vec<AtomicU32> = Vec::new();
        words
            .try_reserve_exact(count.saturating_add(PER_LINE))
            .map_err(|_| Error::OutOfMemory { bytes: count.saturating_mul(size_of::<f32>()) })?;
        ask_for_huge_pages(&mut words);
        let padding = words.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<AtomicU32>();
        words.resize_with(padding, AtomicU32::default);
        words.extend((0..count).map(|index| AtomicU32::new(weight(index).to_bits())));
        Ok(Self { words, padding })
    }

    #[inline]
    pub(super) fn weights(&self) -> Weights<'_> {
        Weights(&self.words[self.padding..])
    }
}
