//! Numbers information sets from 0, in the order in which they are added.

use super::memory_cap::{Full, MemoryCap};
use crate::Player;
use crate::core::key;

const FIRST_SLOTS: usize = 16;

/// Sets are compared by their bytes, so no two are ever confused. It holds up to 4 GiB of them.
#[derive(Clone, Default)]
pub(crate) struct SetIndex {
    bytes: Vec<u8>,
    entries: Vec<SetEntry>,
    /// Open-addressed, and at most half full.
    slots: Vec<SetSlot>,
}

#[derive(Clone, Copy)]
struct SetEntry {
    player: u32,
    /// Where its bytes end, and those of the next begin.
    end: u32,
}

#[derive(Clone, Copy, PartialEq)]
struct SetSlot {
    hash: u32,
    set: u32,
}

const EMPTY: SetSlot = SetSlot { hash: 0, set: u32::MAX };

impl SetIndex {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn heap_bytes(&self) -> usize {
        self.bytes.capacity()
            + self.entries.capacity() * size_of::<SetEntry>()
            + self.slots.capacity() * size_of::<SetSlot>()
    }

    /// The player and the bytes of a set.
    #[inline]
    pub fn get(&self, set: usize) -> (Player, &[u8]) {
        let start = set.checked_sub(1).map_or(0, |before| self.entries[before].end);
        let SetEntry { player, end } = self.entries[set];
        (player as Player, &self.bytes[start as usize..end as usize])
    }

    pub fn find(&self, player: Player, bytes: &[u8]) -> Option<usize> {
        let (hash, mask) = (hash(player, bytes), self.slots.len().checked_sub(1)?);
        let slots = (0..=mask).map(|step| self.slots[(hash as usize).wrapping_add(step) & mask]);
        slots
            .take_while(|&slot| slot != EMPTY)
            .find(|slot| slot.hash == hash && self.get(slot.set as usize) == (player, bytes))
            .map(|slot| slot.set as usize)
    }

    /// Adds a set that is not there yet, and returns its number.
    pub fn add(
        &mut self,
        player: Player,
        bytes: &[u8],
        memory: &mut MemoryCap,
    ) -> Result<usize, Full> {
        let set = self.len();
        let end = u32::try_from(self.bytes.len() + bytes.len()).map_err(|_| Full)?;
        memory.reserve(&mut self.bytes, bytes.len())?;
        memory.reserve(&mut self.entries, 1)?;
        if set >= self.slots.len() / 2 {
            self.grow(memory)?;
        }
        self.bytes.extend_from_slice(bytes);
        self.entries.push(SetEntry { player: player as u32, end });
        place(&mut self.slots, SetSlot { hash: hash(player, bytes), set: set as u32 });
        Ok(set)
    }

    #[cold]
    fn grow(&mut self, memory: &mut MemoryCap) -> Result<(), Full> {
        let (mut slots, count) = (Vec::new(), FIRST_SLOTS.max(2 * self.slots.len()));
        u32::try_from(count).map_err(|_| Full)?;
        memory.reserve(&mut slots, count)?;
        slots.resize(count, EMPTY);
        self.slots.iter().filter(|&&slot| slot != EMPTY).for_each(|&slot| place(&mut slots, slot));
        memory.give_back(size_of_val(&*self.slots));
        self.slots = slots;
        Ok(())
    }
}

#[inline]
fn hash(player: Player, bytes: &[u8]) -> u32 {
    key::mix(key::hash(&(player, bytes))) as u32
}

fn place(slots: &mut [SetSlot], slot: SetSlot) {
    let mask = slots.len() - 1;
    let mut at = slot.hash as usize & mask;
    while slots[at] != EMPTY {
        at = (at + 1) & mask;
    }
    slots[at] = slot;
}
