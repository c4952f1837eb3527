use crate::{Outcome, Turn};

/// A game's moves, as their places among the legal ones, so that any `Move` type can be recorded.
#[derive(Clone, Debug)]
pub(super) struct MoveLog {
    /// Seven bits a byte, low bits first: a run may hold tens of millions of moves.
    packed: Vec<u8>,
    /// FNV-1a of a line for each move and one for the end. Record files hold it, so it is fixed.
    pub check: u64,
}

impl MoveLog {
    pub fn new() -> Self {
        Self { packed: Vec::new(), check: 0xcbf2_9ce4_8422_2325 }
    }

    pub fn push<M: std::fmt::Debug>(&mut self, legal: &[M], index: usize) {
        self.push_index(index as u32);
        self.digest(format_args!("{} {:?}\n", legal.len(), legal[index]));
    }

    pub fn push_index(&mut self, mut index: u32) {
        while index >= 0x80 {
            self.packed.push(index as u8 | 0x80);
            index >>= 7;
        }
        self.packed.push(index as u8);
    }

    pub fn close(&mut self, turn: Turn) {
        match turn {
            Turn::Over(Outcome::Win(player)) => self.digest(format_args!("win {player}\n")),
            Turn::Over(Outcome::Loss(player)) => self.digest(format_args!("loss {player}\n")),
            Turn::Over(Outcome::Draw) => self.digest(format_args!("draw\n")),
            Turn::Over(Outcome::Points) => self.digest(format_args!("points\n")),
            Turn::Player(_) | Turn::Chance => self.digest(format_args!("unfinished\n")),
        }
        self.packed.shrink_to_fit();
    }

    pub fn indices(&self) -> impl Iterator<Item = u32> {
        let groups = self.packed.split_inclusive(|&byte| byte < 0x80);
        groups.map(|bytes| bytes.iter().rfold(0, |index, byte| index << 7 | u32::from(byte & 0x7f)))
    }

    fn digest(&mut self, line: std::fmt::Arguments<'_>) {
        // Only a move's own `Debug` can fail, and what it wrote until then still counts.
        let _ = std::fmt::write(&mut Fnv(&mut self.check), line);
    }
}

struct Fnv<'a>(&'a mut u64);

impl std::fmt::Write for Fnv<'_> {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        for byte in text.bytes() {
            *self.0 = (*self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        Ok(())
    }
}
