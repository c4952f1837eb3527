//! The transposition table.
//!
//! It grows by linear hashing, a page at a time, up to its cap. So a small search touches little
//! memory, and no search pauses to rehash. Threads share it without locks; it grows only while they
//! do not. Once it has outgrown the processor's cache, small subtrees go to `recent` instead.

mod buckets;
mod claims;
mod entry;
mod recent;

use std::sync::Arc;

use self::buckets::{Bucket, Buckets, TableSlot};
use self::claims::Claims;
use self::entry::{DEEPEST, GENERATIONS};
pub(crate) use self::entry::{TableBound, TableEntry};
use self::recent::RecentEntries;
use crate::Player;
use crate::core::key;
use crate::runtime::cpu;
use crate::search::common::{Depth, Inexact};

pub(crate) const DEFAULT_BYTES: usize = 32 << 20;
const BUCKETS_PER_STEP: usize = 64;
const NEW_ENTRIES_PER_STEP: usize = 2 * BUCKETS_PER_STEP;

/// A position's key, salted and mixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TableKey(pub(crate) u64);

pub(crate) struct TranspositionTable {
    buckets: Arc<Buckets>,
    recent: RecentEntries,
    /// There while threads share the table.
    claims: Option<Arc<Claims>>,
    /// One less than the power of two at or above the number of buckets.
    mask: usize,
    /// Those put through this handle since it was cleared, and an estimate for other threads.
    new_entries: usize,
    generation: u32,
    salt: u64,
    bytes: usize,
    threads: usize,
    exact_depth: bool,
}

impl TranspositionTable {
    pub(crate) fn new() -> Self {
        Self {
            buckets: Arc::default(),
            recent: RecentEntries::default(),
            claims: None,
            mask: 0,
            new_entries: 0,
            generation: 0,
            salt: 0,
            bytes: DEFAULT_BYTES,
            threads: 1,
            exact_depth: false,
        }
    }

    pub(crate) fn set_bytes(&mut self, bytes: usize) {
        *self = Self { bytes, ..self.clone() };
    }

    /// Sets memory aside for each thread's recent entries.
    pub(crate) fn set_threads(&mut self, threads: usize) {
        *self = Self { threads, ..self.clone() };
    }

    /// Never answers from a deeper search than was asked for.
    pub(crate) fn set_exact_depth(&mut self, enabled: bool) {
        self.exact_depth = enabled;
    }

    pub(crate) fn is_exact_depth(&self) -> bool {
        self.exact_depth
    }

    /// Whether no answer comes from a deeper search, by request or for lack of entries.
    pub(crate) fn never_looks_deeper(&self) -> bool {
        self.exact_depth || self.bytes < size_of::<Bucket>()
    }

    /// Whether it can keep enough of a search to make a second one cheap.
    pub(crate) fn is_roomy(&self) -> bool {
        self.bytes >= 1 << 18
    }

    /// What the cap leaves beside the entries.
    pub(crate) fn spare_bytes(&self) -> usize {
        self.bytes.saturating_sub(self.buckets.len() * size_of::<Bucket>() + self.recent.bytes())
    }

    pub(crate) fn clear(&mut self) {
        self.recent = RecentEntries::default();
        match Arc::get_mut(&mut self.buckets) {
            Some(buckets) => buckets.clear(),
            None => self.buckets = Arc::default(),
        }
    }

    /// Starts a spell of sharing.
    pub(crate) fn open(&mut self) {
        self.claims = Some(Arc::new(Claims::new()));
    }

    /// Another handle on the same entries, for another thread.
    pub(crate) fn share(&self) -> Self {
        let recent = RecentEntries::new(self.recent.bytes());
        Self { buckets: Arc::clone(&self.buckets), recent, claims: self.claims.clone(), ..*self }
    }

    pub(crate) fn close(&mut self) {
        self.claims = None;
    }

    #[inline(always)]
    pub(crate) fn is_shared(&self) -> bool {
        self.claims.is_some()
    }

    /// Says that this thread is searching a move, and whether no other was.
    #[inline]
    pub(crate) fn claim(&self, position: TableKey, index: usize) -> bool {
        self.claims.as_ref().is_none_or(|claims| claims.take(position, index))
    }

    #[inline]
    pub(crate) fn release(&self, position: TableKey, index: usize) {
        if let Some(claims) = &self.claims {
            claims.release(position, index);
        }
    }

    /// Readies the table for a search. Values depend on whose view they take and on the positions
    /// that count as repeated, so both go into the keys.
    pub(crate) fn prepare(&mut self, root_player: Player, history: u64) {
        self.salt = key::hash(&(root_player, history));
        self.close();
        let most = self.most_buckets();
        if let Some(buckets) = Arc::get_mut(&mut self.buckets).filter(|buckets| buckets.len() == 0)
        {
            buckets.extend(BUCKETS_PER_STEP, most);
            self.mask = buckets.len().next_power_of_two() - 1;
            self.new_entries = 0;
            self.generation = 0;
        }
    }

    /// Makes every entry older than those to come, and so the first to be replaced.
    pub(crate) fn age(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline]
    pub(crate) fn key(&self, game_key: u64) -> TableKey {
        TableKey(key::mix(game_key ^ self.salt))
    }

    /// `is_large` says whether the position's subtree is worth a trip to main memory.
    #[inline(always)]
    pub(crate) fn get(&self, key: TableKey, is_large: bool) -> Option<TableEntry> {
        let shared = if is_large || self.recent.is_off() { self.get_shared(key) } else { None };
        if shared.is_some() { shared } else { self.recent.get(key) }
    }

    /// [`get`](Self::get) without the recent entries.
    #[inline(always)]
    pub(crate) fn get_shared(&self, key: TableKey) -> Option<TableEntry> {
        let bucket = self.buckets.get(self.index(key))?;
        let entry = bucket
            .0
            .iter()
            .map(TableSlot::read)
            .fold(0, |found, (stored, entry)| if stored == key { entry.0 } else { found });
        TableEntry::from_bits(entry)
    }

    /// Whether `entry` was searched well enough to stand in for a search at `depth`.
    #[inline]
    pub(crate) fn trusts(&self, entry: TableEntry, depth: Depth) -> bool {
        if entry.depth() < depth.remaining() {
            !entry.inexact().has(Inexact::HORIZON)
        } else {
            !self.exact_depth || entry.depth() == depth.remaining()
        }
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, key: TableKey, entry: TableEntry, is_large: bool) {
        let entry = entry.with_generation(self.generation);
        self.recent.put(key, entry);
        if is_large || self.recent.is_off() {
            self.put_shared(key, entry);
        }
    }

    #[inline]
    fn put_shared(&mut self, key: TableKey, entry: TableEntry) {
        let (index, generation) = (self.index(key), self.generation);
        let Some(bucket) = self.buckets.get(index) else { return };
        // The same position goes first, then an empty slot, then the oldest and shallowest.
        let worth = |slot: usize| {
            let (stored, old) = bucket.0[slot].read();
            let is_current = old.generation() == generation && !old.is_empty();
            let worth =
                if stored == key { 0 } else { 1 + old.depth() + u32::from(is_current) * DEEPEST };
            worth << 2 | slot as u32
        };
        let victim = worth(0).min(worth(1)).min(worth(2).min(worth(3)));
        bucket.0[victim as usize & 3].write(key, entry);
        // While it is shared, the other threads add about as many.
        let added = if self.is_shared() { self.threads } else { 1 };
        self.new_entries =
            self.new_entries.saturating_add(if victim >> 2 != 0 { added } else { 0 });
        if self.new_entries.is_multiple_of(NEW_ENTRIES_PER_STEP) {
            self.grow(0);
        }
    }

    /// Starts to fetch the memory that [`get`](Self::get) will read.
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: TableKey) {
        if let Some(bucket) = self.buckets.get(self.index(key)) {
            cpu::prefetch(bucket);
        }
    }

    /// [`prefetch`](Self::prefetch) for the recent entries too, or for those alone if not `is_large`.
    #[inline(always)]
    pub(crate) fn prefetch_all(&self, key: TableKey, is_large: bool) {
        if !self.recent.is_off() {
            self.recent.prefetch(key);
        }
        if is_large || self.recent.is_off() {
            self.prefetch(key);
        }
    }

    /// Adds a few buckets, unless it has room for its entries and `eighths` as many again, is at its
    /// cap, is shared, or the system has no more memory.
    #[inline(never)]
    pub(crate) fn grow(&mut self, eighths: usize) -> bool {
        let wanted = (self.new_entries / 16).saturating_mul(8 + eighths) + BUCKETS_PER_STEP;
        let (old, most) = (self.buckets.len(), self.most_buckets());
        if old == 0 || old >= wanted.min(most) {
            return false;
        }
        let Some(buckets) = Arc::get_mut(&mut self.buckets) else { return false };
        buckets.extend((wanted - old).min(BUCKETS_PER_STEP), most);
        for new in old..buckets.len() {
            if new > self.mask {
                self.mask = self.mask << 1 | 1;
            }
            // The new bucket takes its own entries from the partner that has been holding them.
            let pair = buckets.get(new & self.mask >> 1).zip(buckets.get(new));
            let (partner, added) = pair.expect("both are below the length");
            for (slot, target) in partner.0.iter().zip(&added.0) {
                let (key, entry) = slot.read();
                let moves = u64::from(key.0 as usize & self.mask == new).wrapping_neg();
                target.write(TableKey(key.0 & moves), TableEntry(entry.0 & moves));
                slot.write(TableKey(key.0 & !moves), TableEntry(entry.0 & !moves));
            }
        }
        let has_grown = buckets.len() > old;
        if self.recent.is_off() && old * size_of::<Bucket>() >= RecentEntries::MOST_BYTES {
            self.recent = RecentEntries::new(self.recent_bytes());
        }
        has_grown
    }

    #[inline]
    fn most_buckets(&self) -> usize {
        (self.bytes - self.threads * self.recent_bytes()) / size_of::<Bucket>()
    }

    #[inline]
    fn recent_bytes(&self) -> usize {
        let bytes = (self.bytes / 4 / self.threads).min(RecentEntries::MOST_BYTES);
        if self.bytes < 2 * RecentEntries::MOST_BYTES { 0 } else { 1 << bytes.ilog2() }
    }

    #[inline]
    fn index(&self, key: TableKey) -> usize {
        let index = key.0 as usize & self.mask;
        std::hint::select_unpredictable(index < self.buckets.len(), index, index & self.mask >> 1)
    }
}

/// A copy has the same settings, and starts empty.
impl Clone for TranspositionTable {
    fn clone(&self) -> Self {
        Self {
            bytes: self.bytes,
            threads: self.threads,
            exact_depth: self.exact_depth,
            ..Self::new()
        }
    }
}

impl std::fmt::Debug for TranspositionTable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TranspositionTable")
            .field("bytes", &self.bytes)
            .field("exact_depth", &self.exact_depth)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Score;
    use crate::search::common::Value;

    fn filled(bytes: usize, entries: u32) -> TranspositionTable {
        let mut table = TranspositionTable::new();
        table.set_bytes(bytes);
        table.prepare(0, 0);
        for number in 0..entries {
            let score = Score::estimate(number as f32).unwrap();
            table.put(
                table.key(number.into()),
                TableEntry::new(Value::exact(score), TableBound::Exact, None, Depth::root(1)),
                true,
            );
        }
        table
    }

    #[test]
    fn growing_keeps_entries_findable_and_their_own() {
        let table = filled(DEFAULT_BYTES, 50_000);
        let found: Vec<_> = (0..50_000u32)
            .filter_map(|n| Some((n, table.get(table.key(n.into()), true)?)))
            .collect();
        assert!(found.len() > 35_000, "only {} were kept", found.len());
        assert!(
            found
                .iter()
                .all(|(number, entry)| entry.score(Depth::root(1)).value() == *number as f32)
        );
    }

    #[test]
    fn memory_follows_use_and_stays_under_the_cap() {
        assert!(filled(DEFAULT_BYTES, 1000).buckets.len() < 600);
        for bytes in [0, 63, 64, 200, 10_000, 100_000] {
            assert_eq!(filled(bytes, 10_000).buckets.len(), bytes / 64);
        }
    }

    #[test]
    fn a_large_table_keeps_small_subtrees_apart_within_its_cap() {
        let mut table = filled(3 << 20, 400_000);
        assert_eq!(table.buckets.len() * size_of::<Bucket>() + table.recent.bytes(), 3 << 20);
        let key = table.key(u64::MAX);
        table.put(
            key,
            TableEntry::new(Value::exact(Score::win(1)), TableBound::Exact, None, Depth::root(1)),
            false,
        );
        assert!(table.get(key, false).is_some() && table.get(key, true).is_some());
        assert!(table.share().get(key, true).is_none());
    }

    #[test]
    fn a_win_is_stored_by_its_distance_from_the_position() {
        let two_down = Depth::root(9).after_move().after_move();
        let entry =
            TableEntry::new(Value::exact(Score::win(5)), TableBound::Exact, Some(3), two_down);
        assert_eq!(entry.score(Depth::root(7)), Score::win(3));
        assert_eq!(entry.best_move(), Some(3));
    }

    #[test]
    fn a_full_bucket_gives_up_an_old_entry_before_a_shallow_one() {
        let mut table = filled(64, 0);
        let put = |table: &mut TranspositionTable, number, depth| {
            let entry = TableEntry::new(
                Value::exact(Score::DRAW),
                TableBound::Exact,
                None,
                Depth::root(depth),
            );
            table.put(table.key(number), entry, true);
            (0..9).filter(|&n| table.get(table.key(n), true).is_some()).collect::<Vec<_>>()
        };
        put(&mut table, 0, 9);
        table.age();
        for (number, depth) in [(1, 5), (2, 1), (3, 4)] {
            put(&mut table, number, depth);
        }
        assert_eq!(put(&mut table, 4, 3), [1, 2, 3, 4]);
        assert_eq!(put(&mut table, 5, 6), [1, 3, 4, 5]);
        assert_eq!(put(&mut table, 5, 2), [1, 3, 4, 5]);
    }

    #[test]
    fn only_an_exact_depth_refuses_a_deeper_entry() {
        let (mut table, depth) = (filled(64, 0), Depth::root(3));
        let trusted = |table: &TranspositionTable| {
            [2, 3, 4].map(|stored| {
                let entry = TableEntry::new(
                    Value::exact(Score::DRAW).despite(Inexact::HORIZON),
                    TableBound::Exact,
                    None,
                    Depth::root(stored),
                );
                table.trusts(entry, depth)
            })
        };
        assert_eq!(trusted(&table), [false, true, true]);
        table.set_exact_depth(true);
        assert_eq!(trusted(&table), [false, true, false]);
    }

    #[test]
    fn a_move_is_claimed_by_one_thread_at_a_time_while_the_table_is_shared() {
        let mut table = filled(DEFAULT_BYTES, 0);
        let key = table.key(1);
        table.open();
        let other = table.share();
        assert!(table.is_shared() && table.claim(key, 0) && table.claim(key, 1));
        assert!(!other.claim(key, 0) && !other.claim(key, 1));
        table.release(key, 0);
        assert!(other.claim(key, 0));
        table.close();
        assert!(!table.is_shared() && table.claim(key, 1));
    }

    #[test]
    fn each_threads_recent_entries_come_out_of_the_cap() {
        let mut table = filled(8 << 20, 0);
        table.set_threads(4);
        assert_eq!(table.recent_bytes(), 512 << 10);
        assert_eq!(table.most_buckets() * size_of::<Bucket>(), 6 << 20);
    }
}
