//! The network's answers, by position.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasherDefault, Hasher};

use crate::core::key;

/// What the index takes for one answer, at the worst moment of its growth.
const INDEX_BYTES: usize = 60;

/// Where an answer is, or will be: each player's value, and then each move's probability.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct AnswerId {
    generation: usize,
    start: usize,
}

pub(super) enum CacheHit {
    Known(AnswerId),
    /// It is in the batch already.
    Awaited(AnswerId),
    /// A place has been promised to it.
    New(AnswerId),
}

/// Answers are added to the newer of two generations. When that is full, the older is forgotten.
#[derive(Clone, Default)]
pub(super) struct AnswerCache {
    generations: [CacheGeneration; 2],
    newer: usize,
    /// How many numbers the newer generation will have, once those that are awaited have come.
    promised: usize,
}

#[derive(Clone, Default)]
struct CacheGeneration {
    starts: HashMap<u64, usize, BuildHasherDefault<MixedKey>>,
    numbers: Vec<f32>,
}

impl AnswerCache {
    /// The answer of `len` numbers about a position.
    #[inline]
    pub(super) fn look_up(&mut self, position: u64, len: usize) -> CacheHit {
        // With the length in it, not even a poor key brings back an answer that does not fit.
        let key = key::mix(position) ^ (len as u64).wrapping_mul(key::GOLDEN);
        let (newer, older) = (self.newer & 1, !self.newer & 1);
        if let Some(&start) = self.generations[older].starts.get(&key) {
            return CacheHit::Known(AnswerId { generation: older, start });
        }
        let CacheGeneration { starts, numbers } = &mut self.generations[newer];
        let id = |start| AnswerId { generation: newer, start };
        match starts.entry(key) {
            Entry::Occupied(old) if *old.get() < numbers.len() => CacheHit::Known(id(*old.get())),
            Entry::Occupied(old) => CacheHit::Awaited(id(*old.get())),
            Entry::Vacant(new) => {
                let start = *new.insert(self.promised);
                self.promised += len;
                CacheHit::New(id(start))
            }
        }
    }

    /// An answer, and whatever comes after it.
    #[inline]
    pub(super) fn numbers(&self, id: AnswerId) -> &[f32] {
        &self.generations[id.generation & 1].numbers[id.start..]
    }

    /// Adds the first answer that is awaited. The policy sums to `total`.
    #[inline]
    pub(super) fn answer(&mut self, values: &[f32], policy: &[f32], total: f32) {
        let numbers = &mut self.generations[self.newer & 1].numbers;
        numbers.extend(values.iter().copied());
        numbers.extend(policy.iter().map(|weight| weight / total));
    }

    /// The first answer that is awaited.
    pub(super) fn first_awaited(&self) -> AnswerId {
        AnswerId { generation: self.newer, start: self.generations[self.newer].numbers.len() }
    }

    /// Keeps within about `bytes`. Nothing may be awaited. The last batch's answers always stay.
    pub(super) fn trim(&mut self, bytes: usize) {
        let CacheGeneration { starts, numbers } = &self.generations[self.newer];
        // A `Vec` has room for up to twice its length.
        if starts.len() * INDEX_BYTES + 2 * size_of_val(&numbers[..]) > bytes / 2 {
            self.turn_over();
        }
    }

    pub(super) fn clear(&mut self) {
        self.turn_over();
        self.turn_over();
    }

    fn turn_over(&mut self) {
        (self.newer, self.promised) = (1 - self.newer, 0);
        self.generations[self.newer].starts.clear();
        self.generations[self.newer].numbers.clear();
    }
}

/// Takes a key that is well mixed already for its own hash.
#[derive(Default)]
struct MixedKey(u64);

impl Hasher for MixedKey {
    #[inline]
    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = key::hash(bytes);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
