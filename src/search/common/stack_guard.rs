//! Ends a line before it overflows the stack.

use super::{Depth, MAX_HEIGHT};
use crate::runtime::stack;

/// The most stack that a line takes. Unoptimised frames can be ten times as large as others.
const MOST_BYTES: usize = 3 << 19;
/// The most where the system does not tell the stack's size: it fits in 1 MiB.
const MOST_BYTES_UNSEEN: usize = 3 << 18;
/// Up to this much, the system is not asked.
const SAFE_BYTES: usize = 1 << 16;
/// Up to this height, the stack is not measured.
const SAFE_HEIGHT: usize = if cfg!(debug_assertions) { 16 } else { 48 };

pub(crate) struct StackGuard {
    base: usize,
    /// The height at which it last ran out.
    pub(crate) cap: usize,
}

impl StackGuard {
    pub(crate) fn from_here() -> Self {
        Self { base: stack::address(), cap: MAX_HEIGHT }
    }

    /// Whether a node at `depth` must not be opened.
    #[inline(always)]
    pub(crate) fn is_spent(&mut self, depth: Depth) -> bool {
        depth.height() >= SAFE_HEIGHT && self.measure(depth.height())
    }

    #[cold]
    #[inline(never)]
    fn measure(&mut self, height: usize) -> bool {
        self.cap = height;
        let used = self.base.abs_diff(stack::address());
        height >= MAX_HEIGHT || used > SAFE_BYTES && used > self.most_bytes()
    }

    /// A quarter of what was free is left to the game and the evaluator.
    fn most_bytes(&self) -> usize {
        let free = stack::extent().map(|stack| self.base.saturating_sub(stack.start));
        free.map_or(MOST_BYTES_UNSEEN, |free| MOST_BYTES.min(free / 4 * 3))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_ends_with_the_stack_that_has_been_used() {
        let deep = (0..SAFE_HEIGHT).fold(Depth::root(1), |depth, _| depth.after_chance());
        let mut stack_guard = StackGuard::from_here();
        assert!(!stack_guard.is_spent(deep));
        stack_guard.base += 2 * MOST_BYTES;
        assert!(stack_guard.is_spent(deep) && !stack_guard.is_spent(Depth::root(1)));
    }
}
