/// The CRC-32 of words, which are gathered since it is slow on four bytes at a time.
#[derive(Default)]
pub(super) struct Checksum {
    hasher: crc32fast::Hasher,
    gathered: Vec<u8>,
}

impl Checksum {
    #[inline]
    pub fn add(&mut self, word: u32) {
        self.gathered.extend_from_slice(&word.to_le_bytes());
        if self.gathered.len() == 4096 {
            self.hasher.update(&self.gathered);
            self.gathered.clear();
        }
    }

    pub fn add_block(&mut self, bytes: &[u8]) {
        self.hasher.update(&self.gathered);
        self.gathered.clear();
        self.hasher.update(bytes);
    }

    /// The checksum of the words since the last call.
    pub fn take(&mut self) -> u32 {
        let Self { mut hasher, gathered } = std::mem::take(self);
        hasher.update(&gathered);
        hasher.finalize()
    }
}
