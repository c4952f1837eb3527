use std::ops::Range;

use crate::puzzle::common::{MemoryBudget, Unsolved};
use crate::puzzle::store::{HashIndex, hash};

/// A record's cost and the length of its key.
const HEADER: usize = 3;

/// A cost for each of some strings of bytes. The records lie end to end, as they do in a file, and
/// each is known by where it begins.
pub(super) struct KeyTable {
    records: Vec<u8>,
    index: HashIndex,
    len: usize,
}

impl KeyTable {
    pub fn new() -> Self {
        let mut index = HashIndex::default();
        index.clear();
        Self { records: Vec::new(), index, len: 0 }
    }

    /// `None` unless they are whole records with keys that all differ.
    pub fn from_records(records: Vec<u8>) -> Result<Option<Self>, Unsolved> {
        let (mut table, mut memory) =
            (Self { records, ..Self::new() }, MemoryBudget::new(usize::MAX));
        let mut record = 0;
        while record < table.records.len() {
            let (Some(span), Ok(id)) = (table.span(record), u32::try_from(record)) else {
                return Ok(None);
            };
            let key = &table.records[span.clone()];
            let Err(vacancy) = table.index.find(hash(key), |at| table.has_key(at, key)) else {
                return Ok(None);
            };
            table.index.fill(vacancy, id, &mut memory)?;
            (record, table.len) = (span.end, table.len + 1);
        }
        Ok(Some(table))
    }

    pub fn records(&self) -> &[u8] {
        &self.records
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Where the key of a record lies.
    #[inline]
    fn span(&self, record: usize) -> Option<Range<usize>> {
        let &[_, low, high] = self.records.get(record..)?.first_chunk()?;
        let end = record + HEADER + usize::from(u16::from_le_bytes([low, high]));
        (end <= self.records.len()).then_some(record + HEADER..end)
    }

    #[inline]
    fn has_key(&self, record: u32, key: &[u8]) -> bool {
        self.span(record as usize).is_some_and(|span| self.records[span] == *key)
    }

    #[inline]
    pub fn find(&self, key: &[u8]) -> Option<u32> {
        self.index.find(hash(key), |record| self.has_key(record, key)).ok()
    }

    /// Adds a key that is absent, and returns its record.
    pub fn insert(&mut self, key: &[u8], memory: &mut MemoryBudget) -> Result<u32, Unsolved> {
        let length = u16::try_from(key.len()).map_err(|_| Unsolved::LongKey)?;
        let (record, bytes) = (self.records.len(), HEADER + key.len());
        u32::try_from(record + bytes).map_err(|_| Unsolved::Memory)?;
        memory.take(bytes)?;
        if self.records.capacity() - record < bytes {
            // Doubling could reserve twice the cap.
            self.records.try_reserve_exact(bytes + record / 4).map_err(|_| Unsolved::Memory)?;
        }
        self.records.push(0);
        self.records.extend(length.to_le_bytes());
        self.records.extend_from_slice(key);
        self.len += 1;
        if let Err(vacancy) = self.index.find(hash(key), |_| false) {
            self.index.fill(vacancy, record as u32, memory)?;
        }
        Ok(record as u32)
    }

    #[inline]
    pub fn cost(&self, record: u32) -> u8 {
        self.records[record as usize]
    }

    pub fn set_cost(&mut self, record: u32, cost: u8) {
        self.records[record as usize] = cost;
    }
}
