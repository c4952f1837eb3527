/// The longest line that a recursive search follows, chance included. A browser gives a worker
/// little stack, and keeps most of it where it cannot be measured.
pub(crate) const MAX_HEIGHT: usize =
    if cfg!(all(target_family = "wasm", target_os = "unknown")) { 250 } else { 1000 };
/// A line also ends once it takes this much stack. Unoptimised frames can be ten times as large.
const MOST_STACK_BYTES: usize = 3 << 19;
/// Up to this height the stack is not measured.
const SAFE_HEIGHT: usize = 48;

/// Keeps a recursive search within a thread's usual 2 MB of stack.
pub(super) struct Headroom {
    base: usize,
    /// The height at which it last ran out.
    pub(super) cap: usize,
}

impl Headroom {
    pub(super) fn from_here() -> Self {
        Self { base: stack_address(), cap: MAX_HEIGHT }
    }

    /// Whether a node at `level` must not be opened.
    #[inline(always)]
    pub(super) fn is_spent(&mut self, level: Level) -> bool {
        level.height() >= SAFE_HEIGHT && self.measure(level.height())
    }

    #[cold]
    #[inline(never)]
    fn measure(&mut self, height: usize) -> bool {
        self.cap = height;
        height >= MAX_HEIGHT || self.base.abs_diff(stack_address()) > MOST_STACK_BYTES
    }
}

#[inline(never)]
fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

/// Where a node stands in the tree. It fits one register.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level(u64);

const HEIGHT: u64 = 1;
const PLY: u64 = 1 << 16;
const DEPTH: u64 = 1 << 32;

impl Level {
    #[inline]
    pub(crate) fn root(depth: u32) -> Self {
        Self(u64::from(depth) * DEPTH)
    }

    /// Player moves still to search.
    #[inline]
    pub(crate) fn depth(self) -> u32 {
        (self.0 / DEPTH) as u32
    }

    /// Player moves since the root.
    #[inline]
    pub(crate) fn ply(self) -> u32 {
        u32::from((self.0 / PLY) as u16)
    }

    /// All moves since the root.
    #[inline]
    pub(crate) fn height(self) -> usize {
        usize::from(self.0 as u16)
    }

    /// Whether no chance move lies between the root and here, so that a line can reach it.
    #[inline]
    pub(crate) fn is_before_chance(self) -> bool {
        self.height() == self.ply() as usize
    }

    #[inline]
    pub(crate) fn with_depth(self, depth: u32) -> Self {
        Self(self.0 % DEPTH + u64::from(depth) * DEPTH)
    }

    /// One player move down. The depth must be at least 1.
    #[inline]
    pub(crate) fn after_move(self) -> Self {
        Self(self.0 - DEPTH + PLY + HEIGHT)
    }

    #[inline]
    pub(crate) fn after_chance(self) -> Self {
        Self(self.0 + HEIGHT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headroom_ends_with_the_stack_that_has_been_used() {
        let (mut headroom, deep) = (Headroom::from_here(), Level(SAFE_HEIGHT as u64));
        assert!(!headroom.is_spent(deep));
        headroom.base += 2 * MOST_STACK_BYTES;
        assert!(headroom.is_spent(deep) && !headroom.is_spent(Level::root(1)));
        let marker = 0u8;
        assert!(stack_address().abs_diff(std::ptr::from_ref(&marker).addr()) < 1 << 16);
    }
}
