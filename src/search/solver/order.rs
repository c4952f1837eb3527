//! Which move to try first, learned from the cut-offs so far.
//!
//! A move's score is a sum of weights: four for the move itself, and one for each [`Trait`]. Each
//! cut-off is a lesson in logistic regression, that its move belongs ahead of others. So a trait
//! counts for as much as it has been worth in this game, which may be nothing.

use std::fmt;

use super::candidates::{Candidate, TRAITS};
use super::effort::{Rate, rough_log2};
use crate::search::common::{MoveHash, NodeInfo};

const SLOTS: usize = 1 << 12;
/// A score of 1, as an integer.
const UNIT: f32 = (1 << 16) as f32;
/// No weight grows past this, so no sum overflows.
const HEAVIEST: f32 = 32.0;
/// What each place down the game's own order costs.
const PLACE_PENALTY: i32 = (UNIT / 1000.0) as i32;
/// What a move that a restart broke off gains for each doubling of the work on it.
const PERSISTENCE: f32 = 0.07;

/// The first lessons move a weight this far, for each doubling of their work.
const FIRST_RATE: f32 = 0.03;
/// From this many lessons the rate falls. Lines transpose more often when the order holds still.
const EARLY_LESSONS: f32 = 200.0;
/// All moves share a trait's weight, so it learns more slowly.
const TRAIT_RATE: f32 = 0.15;
/// How much all the untried moves together count, beside one that failed.
const UNTRIED_RATE: f32 = 0.6;
/// With less work, a lesson is not worth going through the untried moves.
const LEAST_WORK: u32 = 4;

/// Something that can be said of a move in any game. Amounts are logarithms, or else 1.
#[derive(Clone, Copy)]
pub(super) enum Trait {
    /// How few replies it leaves.
    Restricts,
    /// The same side moves next.
    MovesAgain,
    /// The points that it gains.
    Gains,
    /// How few of the replies avoid losing at once.
    Threatens,
    /// The other side has just used it to refute another move.
    Preempts,
    /// It was the answer to an earlier question about this position.
    Recalled,
}

const FIRST_WEIGHTS: [f32; TRAITS] = [2.0, 1.0, 1.0, 1.0, 2.0, 2.0];

#[derive(Clone)]
pub(super) struct MoveOrder {
    /// For a move by either side, by one side, as a reply, and as a follow-up.
    moves: Box<[[i32; SLOTS]; 4]>,
    traits: [f32; TRAITS],
    lessons: u64,
    /// Whether the evaluator has put one move ahead of another.
    is_guided: bool,
    /// How often it has left open which move is first.
    open_choices: Rate,
}

/// What one node adds to a move's hash to find its four weights.
#[derive(Clone, Copy)]
pub(super) struct WeightIndex([usize; 4]);

impl WeightIndex {
    #[inline(always)]
    pub(super) fn of(node: NodeInfo) -> Self {
        let side = node.side() as usize * (SLOTS / 2);
        let after = |hash: MoveHash| side ^ (usize::from(hash.0) * 0x1e5);
        Self([0, side, after(node.last_move()), after(node.move_before_last())])
    }

    #[inline(always)]
    fn slots(self, hash: MoveHash) -> [usize; 4] {
        self.0.map(|offset| (offset ^ usize::from(hash.0)) % SLOTS)
    }
}

/// A cut-off. Work is the base-2 logarithm of the steps taken.
#[derive(Clone, Copy)]
pub(super) struct Lesson {
    /// The place of the candidate that cut off. Those before it failed.
    pub(super) place: usize,
    /// The work at the node.
    pub(super) work: u32,
    /// How much less work the move took than is usual.
    pub(super) ease: f32,
}

impl Lesson {
    #[inline(always)]
    pub(super) fn is_worth_learning(place: usize, work: u32) -> bool {
        place > 0 || work >= LEAST_WORK
    }
}

impl MoveOrder {
    pub(super) fn new() -> Self {
        let moves = vec![[0; SLOTS]; 4].try_into().expect("there are four");
        Self {
            moves,
            traits: FIRST_WEIGHTS,
            lessons: 0,
            is_guided: false,
            open_choices: Rate::ALWAYS,
        }
    }

    /// Takes in whether the priorities at a node left open which move is first.
    #[inline(always)]
    pub(super) fn note_choice(&mut self, is_open: bool) {
        self.is_guided |= !is_open;
        self.open_choices.record(is_open);
    }

    /// Whether it chooses the first move often enough for traits to be worth finding out.
    #[inline(always)]
    pub(super) fn has_a_say(&self) -> bool {
        self.open_choices.is_at_least(0.25)
    }

    /// The score of the move at `index` in the game's order, before its traits.
    #[inline(always)]
    pub(super) fn score(&self, at: WeightIndex, hash: MoveHash, index: usize) -> i32 {
        let slots = at.slots(hash);
        let learned: i32 = (0..4).map(|kind| self.moves[kind][slots[kind]]).sum();
        learned - PLACE_PENALTY * index.min(SLOTS) as i32
    }

    /// Notes that a candidate has `amount` of a trait, unless that is noted already.
    #[inline(always)]
    pub(super) fn note(&self, candidate: &mut Candidate, of: Trait, amount: f32) {
        let (of, sixteenths) = (of as usize, (16.0 * amount) as i8);
        if candidate.traits[of] == 0 {
            candidate.traits[of] = sixteenths;
            candidate.rank += (self.traits[of] * (UNIT / 16.0)) as i64 * i64::from(sixteenths);
        }
    }

    /// Favours a move that had had `work` when the search started again.
    #[inline]
    pub(super) fn persist(candidate: &mut Candidate, work: u32) {
        candidate.rank += (PERSISTENCE * UNIT) as i64 * i64::from(work);
    }

    /// Moves the candidate that cut off ahead of those that failed. It moves ahead of the untried
    /// ones if it was easy, and behind them if it was hard.
    #[inline(never)]
    pub(super) fn learn(&mut self, at: WeightIndex, candidates: &[Candidate], lesson: Lesson) {
        let Lesson { place, work, ease } = lesson;
        // Whatever works is worth repeating, unless the evaluator has chosen it: then nearly every
        // move that is tried first works, and a habit would form by chance.
        let (boldness, habit) = if self.is_guided { (0.5, 0.0) } else { (1.0, 1.0) };
        self.lessons += 1;
        let age = (1.0 + self.lessons as f32 / EARLY_LESSONS).sqrt();
        let rate = boldness * FIRST_RATE * (1 + work) as f32 / age;
        let untried_rate =
            rate * UNTRIED_RATE * (habit + ease.clamp(-2.0, 2.0)) / candidates.len() as f32;

        let winner = &candidates[place];
        let others = if work < LEAST_WORK { &candidates[..place] } else { candidates };
        let (mut total, mut slopes) = (0.0, [0.0; TRAITS]);
        for (tried, other) in others.iter().enumerate() {
            if tried == place || other.priority() != winner.priority() {
                continue;
            }
            let lead = (other.rank - winner.rank) as f32 / UNIT;
            let surprise = 0.5 + 0.5 * lead / (1.0 + lead.abs());
            let step = surprise * if tried < place { rate } else { untried_rate };
            self.adjust(at, other.hash, -step);
            total += step;
            for (of, slope) in slopes.iter_mut().enumerate() {
                // The first try had nothing to preempt.
                if tried > 0 || of != Trait::Preempts as usize {
                    *slope += step * (f32::from(winner.traits[of]) - f32::from(other.traits[of]));
                }
            }
        }
        self.adjust(at, winner.hash, total);
        for (weight, slope) in self.traits.iter_mut().zip(slopes) {
            *weight = (*weight + TRAIT_RATE / 16.0 * slope).clamp(-HEAVIEST, HEAVIEST);
        }
    }

    #[inline(always)]
    fn adjust(&mut self, at: WeightIndex, hash: MoveHash, step: f32) {
        const LIMIT: i32 = (HEAVIEST * UNIT) as i32;
        let step = (step.clamp(-HEAVIEST, HEAVIEST) * UNIT) as i32;
        for (weights, slot) in self.moves.iter_mut().zip(at.slots(hash)) {
            weights[slot] = (weights[slot] + step).clamp(-LIMIT, LIMIT);
        }
    }
}

impl fmt::Debug for MoveOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MoveOrder").field("traits", &self.traits).finish_non_exhaustive()
    }
}

/// The natural logarithm of `above / below`, roughly.
#[inline(always)]
pub(super) fn log_ratio(above: f32, below: f32) -> f32 {
    (rough_log2(above) - rough_log2(below)) * std::f32::consts::LN_2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::common::Depth;

    #[test]
    fn a_trait_that_keeps_failing_comes_to_count_against_a_move() {
        let (mut order, at) = (MoveOrder::new(), WeightIndex::of(NodeInfo::at(Depth::root(1))));
        let pair = |order: &MoveOrder, number: u16| {
            let mut pair = [0, 1].map(|it| Candidate::new(0, MoveHash(2 * number + it)));
            order.note(&mut pair[0], Trait::Restricts, 1.0);
            pair
        };
        assert!(pair(&order, 0)[0].rank > pair(&order, 0)[1].rank);
        for number in 0..200 {
            order.learn(at, &pair(&order, number), Lesson { place: 1, work: 8, ease: 0.0 });
        }
        assert!(pair(&order, 0)[0].rank < pair(&order, 0)[1].rank);
    }
}
