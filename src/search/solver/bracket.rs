//! Which null-window question to ask next, and for how long.
//!
//! A question is asked in stints of growing length. Each starts again from the top, and so chooses
//! the first moves, which cost the most when they are wrong, by all that has been learned. The table
//! has kept what was finished.
//!
//! Between two stints it asks for a near win or loss. That search ends at its distance, so it finds
//! a short win in a game that is far too long to search out.

use crate::Score;

const FIRST_STINT: u64 = 2000;
const FIRST_REACH: u32 = 4;
/// Past this, asking for a near result costs as much as asking for any.
const LONGEST_REACH: u32 = 64;

/// How much has to be found out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Value,
    /// Which side of a draw the value is on, and whether it is as high as was promised.
    Outcome {
        promised: Option<Score>,
    },
    /// The value if these points counted as a win, which is how soon they can be had.
    Soonest(Score),
}

impl Goal {
    /// The points that count as a win.
    pub(super) fn enough(self) -> Option<Score> {
        if let Self::Soonest(points) = self { Some(points) } else { None }
    }
}

/// Is the value above `alpha`?
#[derive(Clone, Copy, Debug)]
pub(super) struct Question {
    pub(super) alpha: Score,
    pub(super) is_near: bool,
    /// The nodes that are left of this stint.
    pub(super) nodes: u64,
}

/// What is known of a value: it lies from `lowest` to `highest`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bracket {
    pub(super) lowest: Score,
    pub(super) highest: Score,
    pub(super) goal: Goal,
    /// Wins and losses are near within this many moves.
    reach: u32,
    /// How far past the last bound to guess a margin or a distance.
    stride: f32,
    /// The nodes of a stint.
    stint: u64,
    /// The nodes for near results before the next stint.
    near_nodes: u64,
    /// Whether some line has run past the cap, so that only a search within reach is sure to end.
    is_endless: bool,
    /// The question of the stints, until it is answered.
    far: Option<Score>,
    /// The question that is under way.
    asked: Option<Question>,
}

impl Bracket {
    /// Without `restarts`, the stint has no end.
    pub(super) fn new((lowest, highest): (Score, Score), goal: Goal, restarts: bool) -> Self {
        let mut bracket = Self {
            lowest,
            highest,
            goal,
            reach: FIRST_REACH,
            stride: 0.0,
            stint: if restarts { FIRST_STINT } else { u64::MAX },
            near_nodes: 0,
            is_endless: false,
            far: None,
            asked: None,
        };
        bracket.near_nodes = bracket.near_share();
        bracket
    }

    fn near_share(&self) -> u64 {
        // A near result is all the more welcome if it settles the distance too.
        self.stint / if self.goal == Goal::Value { 8 } else { 16 }
    }

    fn is_known(&self) -> bool {
        self.lowest >= self.highest
            || matches!(self.goal, Goal::Outcome { .. })
                && self.promise().is_none()
                && (self.lowest > Score::DRAW || self.highest < Score::DRAW)
    }

    /// The least that a move must be worth to be as good as any, once the goal is reached.
    pub(super) fn least_to_keep(&self) -> Score {
        match self.goal {
            Goal::Outcome { promised } if self.lowest > Score::DRAW => {
                promised.filter(|&score| score <= self.lowest).unwrap_or(Score::DRAW.next())
            }
            Goal::Outcome { .. } if self.lowest < self.highest => Score::loss(0),
            _ => self.lowest,
        }
    }

    /// The promised score, while it is in doubt.
    fn promise(&self) -> Option<Score> {
        let Goal::Outcome { promised } = self.goal else { return None };
        promised.filter(|&score| self.lowest < score && score <= self.highest)
    }

    /// The next probe, or `None` once the goal is reached.
    pub(super) fn question(&mut self, has_seen_points: bool) -> Option<Question> {
        if self.asked.is_none() && !self.is_known() {
            let near = self.near_result(has_seen_points);
            let (alpha, nodes) = match near {
                Some(alpha) => (alpha, self.near_nodes),
                None => (self.far_result(), self.stint),
            };
            let alpha = alpha.clamp(self.lowest, self.highest.previous());
            self.asked = Some(Question { alpha, is_near: near.is_some(), nodes });
        }
        self.asked
    }

    /// Counts nodes against the question, and says whether its stint is over.
    pub(super) fn spend(&mut self, nodes: u64) -> bool {
        let Some(asked) = &mut self.asked else { return false };
        asked.nodes = asked.nodes.saturating_sub(nodes);
        if asked.is_near {
            self.near_nodes = asked.nodes;
        }
        asked.nodes == 0
    }

    /// Takes in the answer to the question.
    pub(super) fn narrow(&mut self, score: Score) {
        let Some(asked) = self.asked.take() else { return };
        if score > asked.alpha {
            self.lowest = score.min(self.highest);
        } else {
            self.highest = score.max(self.lowest);
        }
        self.far = self.far.filter(|alpha| (self.lowest..self.highest).contains(alpha));
    }

    /// Leaves the question for later.
    pub(super) fn put_off(&mut self) {
        if self.asked.take().is_some_and(|asked| !asked.is_near) {
            self.stint = self.stint.saturating_mul(2);
            self.near_nodes = self.near_share();
        }
    }

    /// Takes in that a line was too long or met chance. Says whether there is still something to try:
    /// every near result, for as long as it takes.
    pub(super) fn give_way(&mut self) -> bool {
        let was_far = self.asked.take().is_some_and(|asked| !asked.is_near);
        self.near_nodes = u64::MAX;
        was_far && !std::mem::replace(&mut self.is_endless, true)
    }

    fn near_result(&mut self, has_seen_points: bool) -> Option<Score> {
        let is_decided = self.lowest.is_win() || self.highest.is_loss();
        if is_decided || has_seen_points || self.near_nodes == 0 || self.promise().is_some() {
            return None;
        }
        while self.reach <= LONGEST_REACH {
            let (win, loss) = (Score::win(self.reach), Score::loss(self.reach));
            if self.lowest <= loss {
                return Some(loss);
            } else if self.highest >= win {
                return Some(win.previous());
            }
            self.reach += self.reach / 2 + 2;
        }
        None
    }

    fn far_result(&mut self) -> Score {
        let alpha = match (self.far, self.promise(), self.goal) {
            (Some(alpha), ..) => alpha,
            (_, Some(promised), _) => promised.previous(),
            (.., Goal::Value | Goal::Soonest(_)) => self.middle(),
            _ if self.highest > Score::DRAW => Score::DRAW,
            _ => Score::DRAW.previous(),
        };
        *self.far.insert(alpha)
    }

    fn middle(&mut self) -> Score {
        let (lowest, highest) = (self.lowest, self.highest);
        // The first win that is found is seldom much too long, so step in from there, ever faster.
        let mut nearer = |near: u32, far: u32| {
            let step = self.stride.clamp(1.0, 1e6);
            self.stride = 1.5 * step;
            far.saturating_sub(step as u32).max(near.midpoint(far))
        };
        if let (Some(far), Some(near)) = (lowest.win_in(), highest.win_in()) {
            Score::win(nearer(near, far)).previous()
        } else if let (Some(near), Some(far)) = (lowest.loss_in(), highest.loss_in()) {
            Score::loss(nearer(near, far))
        } else if lowest < Score::DRAW && Score::DRAW <= highest {
            Score::DRAW.previous()
        } else if lowest.is_forced() || highest.is_forced() {
            // One end is a number. Bounds fall near the truth, so step out from it, ever faster.
            let step = self.stride;
            self.stride = 2.0 * self.stride + 1.0;
            let at = |value: f32| Score::estimate(value).unwrap_or(Score::DRAW);
            if highest.is_forced() {
                at(lowest.value() + step)
            } else {
                at(highest.value() - step).previous()
            }
        } else {
            Score::from_finite(lowest.value().midpoint(highest.value()))
        }
    }
}
