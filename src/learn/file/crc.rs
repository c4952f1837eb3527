/// The CRC-32 of zlib and PNG, over the little-endian bytes of words.
#[derive(Clone, Copy)]
pub(in crate::learn) struct Crc32(u32);

/// For each byte of a word, what it leaves once the whole word has been divided.
static REMAINDERS: [[u32; 256]; 4] = {
    let mut tables = [[0; 256]; 4];
    let mut entry = 0;
    while entry < 4 * 256 {
        let (place, byte) = (entry / 256, entry % 256);
        let (mut remainder, mut bit) = ((byte as u32) << (8 * place), 0);
        while bit < 32 {
            remainder = remainder >> 1 ^ ((remainder & 1) * 0xedb8_8320);
            bit += 1;
        }
        tables[place][byte] = remainder;
        entry += 1;
    }
    tables
};

impl Crc32 {
    pub(in crate::learn) fn new() -> Self {
        Self(u32::MAX)
    }

    #[inline]
    pub(in crate::learn) fn add(&mut self, word: u32) {
        let bytes = (self.0 ^ word).to_le_bytes();
        self.0 = (0..4).fold(0, |sum, place| sum ^ REMAINDERS[place][usize::from(bytes[place])]);
    }

    pub(in crate::learn) fn value(self) -> u32 {
        !self.0
    }
}
