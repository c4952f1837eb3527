//! MTD(f) for a move of the root: null-window tests close in on its value from a guess, and a last
//! search, with a window around what they found, gives the line.

use super::window::SearchWindow;
use crate::Score;

/// With finely graded values the tests may creep. After this many, the window is left open.
pub(super) const MOST_TESTS: u32 = 16;

/// What is known of a root move's value, and what to ask next.
#[derive(Clone, Copy, Debug)]
pub(super) struct RootBounds {
    /// The value lies strictly inside.
    window: SearchWindow,
    /// The next test asks whether the value is above this.
    threshold: Score,
    tests_left: u32,
}

impl RootBounds {
    /// For a move whose value matters only above `alpha`, and is expected to be `guess`.
    pub(super) fn new(alpha: Score, guess: Score, tests: u32) -> Self {
        let window = SearchWindow { alpha, beta: Score::MAX };
        Self { window, threshold: alpha.max(guess.previous()), tests_left: tests }
    }

    pub(super) fn question(self) -> SearchWindow {
        if self.tests_left > 0 { SearchWindow::above(self.threshold) } else { self.window }
    }

    /// Takes in the answer to the question, and says whether it settles the move.
    pub(super) fn accept(&mut self, answer: Score, alpha: Score) -> bool {
        let asked = self.question();
        if answer <= alpha || asked.alpha < answer && answer < asked.beta {
            return true;
        }
        if self.tests_left == 0 || answer <= self.window.alpha || answer >= self.window.beta {
            // Deeper entries of the table, and skipped lines, can make two searches disagree.
            *self = Self::new(alpha, alpha, 0);
            return false;
        }
        if answer > self.threshold {
            (self.window.alpha, self.threshold) = (answer.previous(), answer);
        } else {
            (self.window.beta, self.threshold) = (answer.next(), answer.previous());
        }
        let is_found = self.window.alpha.next() == self.window.beta.previous();
        self.tests_left = if is_found { 0 } else { self.tests_left - 1 };
        false
    }
}

/// The best value so far at the last odd depth and at the last even one, each with its depth.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Guesses([Option<(u32, Score)>; 2]);

impl Guesses {
    pub(super) fn note(&mut self, depth: u32, score: Score) {
        self.0[depth as usize % 2] = Some((depth, score));
    }

    /// A guess for the first move at `depth`. Values swing with who moves last, so that of two
    /// depths ago is nearer than that of one.
    pub(super) fn at(self, depth: u32) -> Option<Score> {
        let (found_at, score) = self.0[depth as usize % 2]?;
        (found_at < depth).then_some(score)
    }
}
