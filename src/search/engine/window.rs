//! The question that a node is asked, and how a move is asked again more thoroughly.

use std::ops::Neg;

use crate::Score;
use crate::search::common::{Depth, Inexact, MoveHash, NodeInfo, Value};

/// The scores that matter: a result strictly inside is exact, and any other is a bound.
#[derive(Clone, Copy, Debug)]
pub(super) struct SearchWindow {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl SearchWindow {
    pub(super) const FULL: Self = Self { alpha: Score::MIN, beta: Score::MAX };

    /// The null window, which asks only whether the score is above `alpha`.
    #[inline]
    pub(super) fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha.next() }
    }

    #[inline]
    pub(super) fn is_null(self) -> bool {
        self.beta == self.alpha.next()
    }

    /// Whether a node with this window may become part of the reported line.
    #[inline(always)]
    pub(super) fn is_on_line(self, depth: Depth) -> bool {
        !self.is_null() && depth.is_before_chance()
    }
}

impl Neg for SearchWindow {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What a node's moves have shown so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct BestMove {
    pub(super) value: Value,
    /// The move that raised alpha last.
    pub(super) hash: Option<MoveHash>,
}

impl BestMove {
    /// To have no move is to lose.
    #[inline(always)]
    pub(super) fn none(depth: Depth) -> Self {
        Self { value: Value::exact(depth.loss()), hash: None }
    }
}

/// How a move is searched. A later move probably fails low, so it is first asked only that, and
/// perhaps at a lower depth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    has_null_window: bool,
    reduction: u32,
}

impl Attempt {
    pub(super) const FULL: Self = Self { has_null_window: false, reduction: 0 };

    #[inline(always)]
    pub(super) fn new(child: NodeInfo, is_later: bool, reduction: u32) -> Self {
        Self { has_null_window: is_later && child.depth.remaining() > 0, reduction }
    }

    /// Where the child stands for this attempt, and the window that it gets.
    #[inline(always)]
    pub(super) fn question(
        self,
        child: NodeInfo,
        window: SearchWindow,
    ) -> (NodeInfo, SearchWindow) {
        let reduced = child.with_remaining(child.depth.remaining() - self.reduction);
        (reduced, if self.has_null_window { SearchWindow::above(window.alpha) } else { window })
    }

    /// The move's value, if `answer` settles it. If not, this becomes a more thorough attempt.
    #[inline(always)]
    pub(super) fn accept(&mut self, answer: Value, window: SearchWindow) -> Option<Value> {
        if self.reduction > 0 {
            if answer.score > window.alpha {
                self.reduction = 0;
                return None;
            } else if answer.inexact.has(Inexact::HORIZON) {
                return Some(answer.despite(Inexact::SKIPPED));
            }
        } else if self.has_null_window && answer.score > window.alpha && answer.score < window.beta
        {
            self.has_null_window = false;
            return None;
        }
        Some(answer)
    }
}
