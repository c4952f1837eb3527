//! Iterative deepening: search the root's moves to depth 1, 2, 3… and keep the best of each depth.
//!
//! It knows moves only by their numbers, so it is compiled once, and not again for each game.

use super::time_manager::FAIL_LOW_PERCENT;
use super::{Abort, Depth, Inexact, Iteration, MAX_HEIGHT, RootMove, Value};
use crate::{Limits, Report, Score, StopReason};

/// One past the cap, so that a longer line is `TooDeep` rather than quietly estimated.
const MAX_DEPTH: u32 = MAX_HEIGHT as u32 + 1;

/// From this depth on, at each doubling, a search may try to solve the whole game instead.
const EXHAUSTIVE_DEPTH: u32 = 32;

/// From this depth on, the search of two depths ago is deep enough to guess from.
const GUESS_DEPTH: u32 = 4;

/// The root position and its search.
pub(super) trait NumberedMoves {
    /// Counts a node.
    fn spend(&mut self) -> Result<(), Abort>;

    /// The limit that has run out, if one has.
    fn stop_reason(&mut self) -> Option<StopReason>;

    /// Says whether the moves that follow are scored to verify the distance of a forced result.
    fn set_verifying(&mut self, is_verifying: bool);

    /// Whether a second search is cheap, because the first is remembered.
    fn remembers(&self) -> bool;

    /// The value of a move. One at or below `alpha` may be a mere bound.
    fn score(&mut self, number: usize, depth: Depth, alpha: Score) -> Result<Value, Abort>;

    /// The lines that the last iteration found are now the ones to report.
    fn keep_lines(&mut self);

    /// The best `count` moves with their true scores, if there is a way to find them.
    fn solve_exhaustively(&mut self, count: usize) -> Option<Vec<(usize, Score)>>;

    /// Shows a finished depth to whoever watches.
    fn show(&mut self, deepening: &IterativeDeepening, stop_reason: StopReason);
}

/// How a search reaches its depth limit when nothing can interrupt it and nobody is watching.
/// Otherwise every search deepens one move at a time, so as to have a result at hand.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Schedule {
    /// One pass, even with no depth limit, as in the textbooks.
    Direct,
    /// One pass to a depth limit. With none it deepens, which finds a win in a game that can cycle.
    DirectIfLimited,
    /// Every other depth, with the best moves first. That orders the moves as well as every depth
    /// does, and costs less.
    DoubleSteps,
}

/// How far the search of one position has come.
#[derive(Clone, Debug)]
pub(super) struct IterativeDeepening {
    /// The moves' numbers, in search order.
    order: Vec<usize>,
    /// What each move scored when it was last searched: for most, only an upper bound.
    scores: Vec<Score>,
    /// Whether the lowest number wins a tie, because the moves were shuffled. If not, the move that
    /// is searched first does, which needs no wider window.
    ties_by_number: bool,
    /// How many moves need their exact score.
    pub(super) count: usize,
    reorders: bool,
    /// Whether a win or a loss holds against any play, so that no deeper search can change it.
    results_are_forced: bool,
    /// How far each depth is past the one before.
    step: u32,
    /// Whether one pass goes to the end of the game, so that its depth says nothing.
    pub(super) is_unbounded: bool,
    /// The best score at the last even depth, and at the last odd one. Scores swing with who moves
    /// last, so that of two depths ago is a better guess than that of one.
    guesses: [Option<Score>; 2],
    finished: Iteration,
    current: Iteration,
}

impl IterativeDeepening {
    pub(super) fn new(moves: usize, count: usize, is_shuffled: bool) -> Self {
        Self {
            order: (0..moves).collect(),
            scores: vec![Score::MIN; moves],
            ties_by_number: is_shuffled,
            count: count.min(moves),
            reorders: false,
            results_are_forced: true,
            step: 1,
            is_unbounded: false,
            guesses: [None; 2],
            finished: Iteration::new(0),
            current: Iteration::new(0),
        }
    }

    /// Whether it can go on as a search of `count` moves under `limits`.
    pub(super) fn fits(&self, count: usize, limits: &Limits) -> bool {
        self.count == count.min(self.order.len())
            && self.current.depth.max(self.finished.depth) <= last_depth(limits)
    }

    /// Whether any work has been done, and a depth is still open.
    pub(super) fn is_interrupted(&self) -> bool {
        self.current.depth > 0
    }

    pub(super) fn has_result(&self) -> bool {
        self.finished.depth > 0
    }

    /// Chooses the step from depth to depth, and the first depth unless one is open.
    pub(super) fn plan(
        &mut self,
        schedule: Schedule,
        limits: &Limits,
        is_watched: bool,
        is_forced: bool,
    ) {
        let (last, is_limited) = (last_depth(limits), limits.max_depth().is_some());
        let (first, step) = match schedule {
            _ if limits.can_interrupt() || is_watched => (1, 1),
            Schedule::Direct => (last, 1),
            Schedule::DirectIfLimited if is_limited => (last, 1),
            Schedule::DoubleSteps if is_limited => (2 - last % 2, 2),
            _ => (1, 1),
        };
        (self.step, self.results_are_forced) = (step, is_forced);
        self.reorders = matches!(schedule, Schedule::DoubleSteps);
        if !self.is_interrupted() {
            self.current = Iteration::new(first);
            self.is_unbounded = first == MAX_DEPTH;
        }
    }

    /// Goes on from the open depth, until the result is proven or a limit is reached.
    pub(super) fn deepen(
        &mut self,
        root: &mut dyn NumberedMoves,
        limits: &Limits,
    ) -> Result<StopReason, Abort> {
        loop {
            let is_too_deep = match self.finish_depth(root, limits) {
                Ok(()) => false,
                Err(Abort::Limit) => {
                    return Ok(root.stop_reason().unwrap_or(StopReason::Nodes));
                }
                Err(Abort::TooDeep) if self.has_result() => true,
                Err(abort) => return Err(abort),
            };
            self.current = Iteration::new(0);
            let (depth, last) = (self.finished.depth, last_depth(limits));
            let is_last = is_too_deep || depth >= last || !self.finished.is_open();
            let is_far = is_last || depth >= EXHAUSTIVE_DEPTH && depth.is_power_of_two();
            if limits.max_depth().is_none() && is_far && self.finished.is_open() {
                self.take_exhaustive_result(root);
            }
            let is_proven = self.finished.is_proven();
            let stop_reason = if is_proven { StopReason::Proven } else { StopReason::Depth };
            if is_proven || !is_too_deep {
                root.show(self, stop_reason);
            }
            if is_proven || is_last {
                return Ok(stop_reason);
            }
            self.current = Iteration::new((depth + self.step).min(last));
        }
    }

    /// Finishes the open depth, and verifies any forced result whose distance is in doubt.
    fn finish_depth(&mut self, root: &mut dyn NumberedMoves, limits: &Limits) -> Result<(), Abort> {
        loop {
            let iteration = self.finish_iteration(root, limits)?;
            if iteration.is_verification {
                if iteration.is_forced() && iteration.is_proven() {
                    self.finished = Iteration { depth: self.finished.depth, ..iteration };
                    root.keep_lines();
                }
                return Ok(());
            }
            self.guesses[iteration.depth as usize % 2] =
                iteration.best.first().map(|best| best.score);
            self.finished = iteration;
            root.keep_lines();
            if self.reorders {
                self.put_best_first();
            }
            match self.finished.verification() {
                Some(verification) => self.current = verification,
                None => return Ok(()),
            }
        }
    }

    /// Where it can, it looks first for a move as good as its guess, and lowers that until it finds
    /// one, as MTD(f) does. That spares finding the exact values of moves that others then beat.
    fn finish_iteration(
        &mut self,
        root: &mut dyn NumberedMoves,
        limits: &Limits,
    ) -> Result<Iteration, Abort> {
        let iteration = &mut self.current;
        root.set_verifying(iteration.is_verification);
        if !iteration.has_begun {
            root.spend()?;
            iteration.has_begun = true;
            if self.count == 1
                && !iteration.is_verification
                && iteration.depth >= GUESS_DEPTH
                && root.remembers()
            {
                let guess = self.guesses[iteration.depth as usize % 2];
                iteration.floor = guess.map_or(Score::MIN, Score::previous);
            }
        }
        loop {
            self.finish_pass(root, limits)?;
            if !self.current.best.is_empty() {
                return Ok(std::mem::replace(&mut self.current, Iteration::new(0)));
            }
            self.current.lower_floor(self.scores.iter().copied().fold(Score::MIN, Score::max));
        }
    }

    fn finish_pass(&mut self, root: &mut dyn NumberedMoves, limits: &Limits) -> Result<(), Abort> {
        let iteration = &mut self.current;
        while let Some(&number) = self.order.get(iteration.moves_done) {
            let rank = if self.ties_by_number { number } else { iteration.moves_done };
            let alpha = match iteration.best.get(self.count - 1) {
                Some(rival) if rank < rival.rank => rival.score.previous(),
                Some(rival) => rival.score,
                None => iteration.floor,
            };
            let Value { score, inexact } =
                root.score(number, Depth::root(iteration.depth), alpha)?;
            self.scores[number] = score;
            if score > alpha {
                let is_forced = self.results_are_forced && score.is_forced_within(iteration.depth);
                iteration.admit(RootMove { number, rank, score, is_forced, inexact }, self.count);
            } else if let (0, Some(deadline)) = (iteration.moves_done, limits.deadline()) {
                deadline.extend_to(FAIL_LOW_PERCENT);
            }
            iteration.inexact |= inexact;
            iteration.moves_done += 1;
        }
        Ok(())
    }

    /// The others follow by their scores, so that a shallower search breaks a deeper one's ties.
    fn put_best_first(&mut self) {
        self.order.sort_by_key(|&number| -self.scores[number]);
        let mut is_best = vec![false; self.order.len()];
        let best = self.finished.best.iter().map(|best| best.number);
        best.clone().for_each(|number| is_best[number] = true);
        let others = self.order.iter().copied().filter(|&number| !is_best[number]);
        self.order = best.chain(others).collect();
    }

    fn take_exhaustive_result(&mut self, root: &mut dyn NumberedMoves) {
        let Some(solved) = root.solve_exhaustively(self.count) else { return };
        let best = solved.into_iter().enumerate().map(|(rank, (number, score))| RootMove {
            number,
            rank,
            score,
            is_forced: false,
            inexact: Inexact::NONE,
        });
        self.finished = Iteration { best: best.collect(), ..Iteration::new(self.finished.depth) };
    }

    /// A move that the open depth has already found to beat the best of the last one.
    pub(super) fn challenger(&self) -> Option<Report<usize>> {
        let champion = self.finished.best.first()?.number;
        let is_fair = self.reorders && self.count == 1 && self.order[0] == champion;
        let best = self.current.best.first().filter(|best| best.number != champion)?;
        let report = Report::new(best.number).with_score(best.score);
        (is_fair && !self.current.is_verification).then(|| report.with_depth(self.finished.depth))
    }

    /// Reports on up to `count` moves, and on at least one, each by its number and without its line.
    pub(super) fn reports(&self, count: usize) -> Vec<Report<usize>> {
        if !self.has_result() {
            let best = self.current.best.iter().min_by_key(|best| best.place());
            return vec![Report::new(best.map_or(self.order[0], |best| best.number))];
        }
        let are_all_proven = self.finished.is_proven();
        let report = |best: &RootMove| {
            // One move's exact score says nothing of the best move, unless several were asked for.
            let is_proven = are_all_proven || self.count > 1 && best.is_exact_despite(best.inexact);
            let report = Report::new(best.number).with_score(best.score);
            report.with_proven(is_proven).with_depth(self.finished.depth)
        };
        self.finished.best.iter().take(count).map(report).collect()
    }
}

fn last_depth(limits: &Limits) -> u32 {
    limits.max_depth().map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH))
}
