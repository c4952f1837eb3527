//! A hash index that grows one small page at a time (extendible hashing), so that no insertion
//! has to rehash the whole table.

use std::mem;

use crate::puzzle::common::{MemoryBudget, Unsolved, allocate};

const FIRST_PAGE_SLOTS: usize = 64;
const PAGE_SLOTS: usize = 4096;
/// With fewer pages the time goes into probing and growing, not into waits for memory. So while memory
/// is ample they grow sooner, and by more.
const ROOMY_PAGES: usize = 32;
/// The hash bits that can choose a page; the others choose a slot in it.
const MAX_PREFIX: u32 = u32::BITS - PAGE_SLOTS.ilog2();

/// Finds ids by a 32-bit hash. Call [`clear`](Self::clear) before its first use.
#[derive(Default)]
pub(crate) struct HashIndex {
    /// The page for each value of a hash's top `prefix` bits.
    directory: Vec<u32>,
    prefix: u32,
    pages: Vec<IndexPage>,
    /// Used pages of [`PAGE_SLOTS`].
    spare: Vec<Vec<Slot>>,
}

/// An open-addressed table for the hashes that share their top `prefix` bits.
struct IndexPage {
    slots: Vec<Slot>,
    /// The entries that it takes before it grows.
    room: u32,
    prefix: u32,
}

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    id: u32,
}

const EMPTY: Slot = Slot { hash: u32::MAX, id: u32::MAX };

/// Where an absent entry belongs. It is valid until the index changes.
pub(crate) struct Vacancy {
    hash: u32,
    page: u32,
    slot: usize,
}

impl HashIndex {
    pub fn clear(&mut self) {
        let used = self.pages.drain(..).map(|page| page.slots);
        self.spare.extend(used.filter(|slots| slots.len() == PAGE_SLOTS));
        self.pages.push(IndexPage {
            slots: vec![EMPTY; FIRST_PAGE_SLOTS],
            room: FIRST_PAGE_SLOTS as u32 / 2,
            prefix: 0,
        });
        self.directory.clear();
        self.directory.push(0);
        self.prefix = 0;
    }

    /// Starts to load the slot of `hash`. In a large index that wait is most of a `find`.
    #[inline]
    pub fn prefetch(&self, hash: u32) {
        let slots = &self.pages[self.directory[top_bits(hash, self.prefix)] as usize].slots;
        crate::runtime::cpu::prefetch(&slots[hash as usize & (slots.len() - 1)]);
    }

    /// The first id with this hash that `is_match` accepts.
    #[inline(always)]
    pub fn find(&self, hash: u32, mut is_match: impl FnMut(u32) -> bool) -> Result<u32, Vacancy> {
        let page = self.directory[top_bits(hash, self.prefix)];
        let slots = &self.pages[page as usize].slots[..];
        let mut slot = hash as usize;
        loop {
            slot &= slots.len() - 1;
            let found = slots[slot];
            if found.id == EMPTY.id {
                return Err(Vacancy { hash, page, slot });
            }
            if found.hash == hash && is_match(found.id) {
                return Ok(found.id);
            }
            slot += 1;
        }
    }

    #[inline]
    pub fn fill(
        &mut self,
        vacancy: Vacancy,
        id: u32,
        memory: &mut MemoryBudget,
    ) -> Result<(), Unsolved> {
        let page = &mut self.pages[vacancy.page as usize];
        page.slots[vacancy.slot] = Slot { hash: vacancy.hash, id };
        page.room = page.room.saturating_sub(1);
        if page.room == 0 {
            self.grow(vacancy.page as usize, vacancy.hash, memory)?;
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, page: usize, hash: u32, memory: &mut MemoryBudget) -> Result<(), Unsolved> {
        let (size, prefix) = (self.pages[page].slots.len(), self.pages[page].prefix);
        let is_roomy = self.pages.len() < ROOMY_PAGES && !memory.is_tight();
        let factor = if is_roomy && size <= PAGE_SLOTS / 4 { 4 } else { 2 };
        memory.take((factor - 1) * size * size_of::<Slot>())?;
        // A directory much longer than the list of pages means that hashes collide, and that
        // splitting would not part them.
        let can_split = prefix < self.prefix
            || (prefix < MAX_PREFIX && self.directory.len() < 8 * self.pages.len());
        let old = if size >= PAGE_SLOTS && can_split {
            let sibling = self.new_page(size, prefix + 1, is_roomy)?;
            self.pages.push(sibling);
            self.point_at_last_page(hash, prefix + 1);
            let lower = self.new_page(size, prefix + 1, is_roomy)?;
            mem::replace(&mut self.pages[page], lower)
        } else {
            let larger = self.new_page(factor * size, prefix, is_roomy)?;
            mem::replace(&mut self.pages[page], larger)
        };
        self.rehash(old.slots);
        Ok(())
    }

    fn new_page(
        &mut self,
        size: usize,
        prefix: u32,
        is_roomy: bool,
    ) -> Result<IndexPage, Unsolved> {
        let spare = self.spare.pop_if(|_| size == PAGE_SLOTS);
        let mut slots = spare.map_or_else(|| allocate(size), Ok)?;
        slots.clear();
        slots.resize(size, EMPTY);
        let room = if is_roomy { size / 4 } else { size / 4 * 3 };
        Ok(IndexPage { slots, room: room as u32, prefix })
    }

    /// Gives the last page the upper half of the hashes of the page that holds `hash`.
    fn point_at_last_page(&mut self, hash: u32, prefix: u32) {
        if prefix > self.prefix {
            self.directory = self.directory.iter().flat_map(|&page| [page; 2]).collect();
            self.prefix += 1;
        }
        let span = 1 << (self.prefix - prefix);
        let first = (top_bits(hash, prefix) | 1) * span;
        self.directory[first..first + span].fill(self.pages.len() as u32 - 1);
    }

    fn rehash(&mut self, mut old: Vec<Slot>) {
        // Packing them first spares an unpredictable branch for each slot.
        let mut len = 0;
        for slot in 0..old.len() {
            old[len] = old[slot];
            len += usize::from(old[len].id != EMPTY.id);
        }
        for &entry in &old[..len] {
            let page = &mut self.pages[self.directory[top_bits(entry.hash, self.prefix)] as usize];
            let mask = page.slots.len() - 1;
            let mut slot = entry.hash as usize & mask;
            while page.slots[slot].id != EMPTY.id {
                slot = (slot + 1) & mask;
            }
            page.slots[slot] = entry;
            page.room = page.room.saturating_sub(1);
        }
        if old.len() == PAGE_SLOTS {
            self.spare.push(old);
        }
    }
}

#[inline]
fn top_bits(hash: u32, count: u32) -> usize {
    (u64::from(hash) << count >> u32::BITS) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn pages_split_as_it_grows_and_the_memory_budget_follows_them() {
        let mut index = HashIndex::default();
        for seed in 0..2 {
            let (mut rng, mut memory) = (Rng::new(seed), MemoryBudget::new(1 << 30));
            let hashes: Vec<u32> = (0..30_000).map(|_| rng.next_u64() as u32).collect();
            index.clear();
            for (id, &hash) in (0..).zip(&hashes) {
                let vacancy = index.find(hash, |_| false).unwrap_err();
                index.fill(vacancy, id, &mut memory).unwrap();
            }
            assert!((0..).zip(&hashes).all(|(id, &hash)| index.find(hash, |at| at == id).is_ok()));
            assert!(index.pages.iter().all(|page| page.slots.len() == PAGE_SLOTS));
            assert!((29..=34).contains(&index.pages.len()) && index.directory.len() <= 64);
            let slots = index.pages.len() * PAGE_SLOTS - FIRST_PAGE_SLOTS;
            assert_eq!((1 << 30) - memory.left(), slots * size_of::<Slot>());
        }
    }
}
