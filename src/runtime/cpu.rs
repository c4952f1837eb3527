//! Newer instructions, chosen at run time.
//!
//! A search's hot function is compiled twice, with whatever of the game and the evaluator is inlined
//! into it. So a bitboard game counts bits in one instruction with no compiler flag, and its binary
//! still runs anywhere. Both copies come from the same source, and give the same results.

/// What the processor can do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    is_modern: bool,
}

#[cfg(test)]
thread_local!(pub(crate) static IS_PORTABLE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

impl Cpu {
    pub(crate) fn detect() -> Self {
        #[cfg(test)]
        if IS_PORTABLE.get() {
            return Self { is_modern: false };
        }
        Self { is_modern: is_modern() }
    }

    /// Calls `hot`, an `#[inline(always)]` closure, in a frame of its own. What it would capture
    /// comes as arguments, which stay in registers.
    #[inline(always)]
    pub(crate) fn call<A, B, C, D, R>(
        self,
        (a, b, c, d): (A, B, C, D),
        hot: impl FnOnce(A, B, C, D) -> R,
    ) -> R {
        // A debug build is spared the time to compile both.
        #[cfg(target_arch = "x86_64")]
        if const { cfg!(any(test, not(debug_assertions))) } && self.is_modern {
            #[allow(unsafe_code)]
            // SAFETY: `is_modern` found every feature that `modern` enables.
            return unsafe { modern(a, b, c, d, hot) };
        }
        portable(a, b, c, d, hot)
    }
}

/// Starts to bring an address into the cache, without waiting for it.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: SSE is enabled, and a prefetch is a hint that faults at no address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
}

/// Calls an `#[inline(always)]` method of a running search through [`Cpu::call`].
macro_rules! hot {
    ($run:ident.$method:ident($b:expr, $c:expr, $d:expr)) => {
        $run.context.cpu.call(
            (&mut *$run, $b, $c, $d),
            #[inline(always)]
            |run, b, c, d| run.$method(b, c, d),
        )
    };
}
pub(crate) use hot;

#[cfg(target_arch = "x86_64")]
fn is_modern() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn is_modern() -> bool {
    false
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
fn modern<A, B, C, D, R>(a: A, b: B, c: C, d: D, hot: impl FnOnce(A, B, C, D) -> R) -> R {
    hot(a, b, c, d)
}

#[inline(never)]
fn portable<A, B, C, D, R>(a: A, b: B, c: C, d: D, hot: impl FnOnce(A, B, C, D) -> R) -> R {
    hot(a, b, c, d)
}

#[cfg(all(test, feature = "games"))]
mod tests {
    use super::IS_PORTABLE;
    use crate::games::connect_four::{ConnectFour, Threats};
    use crate::games::twenty48::{Monotone, Twenty48};
    use crate::prelude::*;

    #[test]
    fn both_copies_give_the_same_reports() {
        let discs: ConnectFour = "444443322553".parse().unwrap();
        let tiles: Twenty48 = "2 4 8 64/0 4 16 128/0 0 2 256/0 2 0 512".parse().unwrap();
        let [portable, native] = [true, false].map(|is_portable| {
            IS_PORTABLE.set(is_portable);
            let engine = Engine::new(Threats).search(&discs, &Limits::depth(10));
            let solver = Solver::new(Threats).search(&discs, &Limits::none());
            let chance = Expectimax::new(Monotone::default()).search(&tiles, &Limits::depth(4));
            format!("{:?}", (engine.unwrap(), solver.unwrap(), chance.unwrap()))
        });
        assert_eq!(portable, native);
    }
}
