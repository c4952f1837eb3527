//! MTD(f) for a move of the root: null-window tests close in on its value from below, and a last
//! search, with a window around what they found, gives the line.

use super::window::SearchWindow;
use crate::Score;

/// With finely graded values the tests may creep. After this many, the window is left open.
pub(super) const MOST_TESTS: u32 = 16;

/// What to ask next about a move of the root.
#[derive(Clone, Copy, Debug)]
pub(super) struct RootQuestion {
    pub(super) window: SearchWindow,
    tests_left: u32,
}

impl RootQuestion {
    /// For a move whose value matters only above `alpha`.
    pub(super) fn new(alpha: Score, tests: u32) -> Self {
        let open = SearchWindow { alpha, beta: Score::MAX };
        Self {
            window: if tests > 0 { SearchWindow::above(alpha) } else { open },
            tests_left: tests,
        }
    }

    /// The question that follows `answer`, or `None` if that settles the move.
    pub(super) fn next(self, answer: Score, alpha: Score) -> Option<Self> {
        let Self { window: asked, tests_left } = self;
        if answer <= alpha || asked.alpha < answer && answer < asked.beta {
            return None;
        }
        Some(if tests_left == 0 || answer < asked.alpha {
            // Deeper entries of the table, and skipped lines, can make two searches disagree.
            Self::new(alpha, 0)
        } else if answer == asked.alpha {
            let window = SearchWindow { alpha: answer.previous(), beta: answer.next() };
            Self { window, tests_left: 0 }
        } else if tests_left == 1 {
            Self::new(answer.previous(), 0)
        } else {
            Self::new(answer, tests_left - 1)
        })
    }
}
