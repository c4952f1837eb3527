//! Decides how long a search thinks when it plays on a game clock.
//!
//! The percentages are of a move's share of the clock. They were tuned in matches against an even split.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use super::Request;
use super::game_length::moves_left;
use crate::core::clock::Instant;
use crate::core::deadline::Deadline;
use crate::core::game_clock::{LONGEST_HORIZON, MoveTime};
use crate::{Budget, Error, Game, Limits, Report, Turn};

/// For a best move that has held since the last depth.
const SETTLED_PERCENT: u32 = 95;
/// For one that has just replaced another.
const CHANGED_PERCENT: u32 = 120;
/// For one that is turning out worse than it looked, while a better one is sought.
pub(super) const FAIL_LOW_PERCENT: u32 = 250;
/// For two moves with equal visits. A lead of [`CLEAR_LEAD`] halves it.
const TIED_PERCENT: f32 = 250.0;
const CLEAR_LEAD: f32 = 0.3;
/// Finding out how long the game is may take one part in this many of an ordinary move.
const SURVEY_PART: u32 = 8;

type Reports<M> = Result<Vec<Report<M>>, Error>;

pub(crate) struct TimeManager {
    /// When the move began, and its time. `None` without a clock.
    plan: Option<(Instant, MoveTime)>,
}

impl TimeManager {
    pub(crate) fn new<G: Game>(game: &G, limits: &Limits) -> Self {
        Self::surveying(game, limits, &mut |_| Some(Box::new(game.clone())))
    }

    /// Judges the length of the game from a position that `stand_in` makes, within a budget.
    pub(crate) fn surveying<G: Game>(
        game: &G,
        limits: &Limits,
        stand_in: &mut dyn FnMut(&mut Budget) -> Option<Box<G>>,
    ) -> Self {
        let (Some(clock), Turn::Player(player)) = (limits.game_clock(), game.turn()) else {
            return Self { plan: None };
        };
        let started = Instant::now();
        if game.legal_moves().len() < 2 {
            return Self { plan: Some((started, MoveTime::default())) };
        }
        let survey = limits.max_time().unwrap_or_default() / SURVEY_PART;
        let budget = &mut until(limits, started, survey).start();
        let horizon = stand_in(budget).and_then(|start| moves_left(&*start, player, budget));
        Self { plan: Some((started, clock.move_time(horizon.unwrap_or(LONGEST_HORIZON)))) }
    }

    /// Limits for a search that takes the same time however its best move fares.
    pub(crate) fn even_limits<'l>(&self, limits: &'l Limits) -> Cow<'l, Limits> {
        match self.plan {
            Some((started, time)) => Cow::Owned(until(limits, started, time.share)),
            None => Cow::Borrowed(limits),
        }
    }

    /// Runs a search, and moves its deadline each time that it shows its progress.
    pub(crate) fn run<M: Clone + PartialEq>(
        &self,
        Request { limits, count, mut progress }: Request<'_, M>,
        search: &mut dyn FnMut(Request<'_, M>) -> Reports<M>,
    ) -> Reports<M> {
        let Some((started, time)) = self.plan else {
            return search(Request { limits, count, progress });
        };
        let deadline = Arc::new(Deadline::new(started, time.share, SETTLED_PERCENT));
        let limits = until(limits, started, time.most).with_deadline(&deadline);
        let mut last_best = None;
        let mut judge = |report: &Report<M>| {
            let best = report.best_move();
            let has_changed = last_best.replace(best.clone()).is_some_and(|last| last != *best);
            deadline.move_to(percent_after(report, has_changed, &deadline));
            progress.iter_mut().for_each(|show| show(report));
        };
        search(Request { limits: &limits, count, progress: Some(&mut judge) })
    }
}

/// Whether a Monte Carlo search shows its progress after this many playouts. It does so whenever they
/// have doubled, and on a clock four times as often, so as to stop as soon as its move is clear.
#[inline]
pub(crate) fn is_progress_due(playouts: u64, budget: &Budget) -> bool {
    let leading_bits = if budget.has_deadline() { 3 } else { 1 };
    playouts > 0 && playouts.trailing_zeros() + leading_bits > playouts.ilog2()
}

/// `limits` with an end at `time` after `started`, in place of their clock.
fn until(limits: &Limits, started: Instant, time: Duration) -> Limits {
    let limits = limits.clone().without_clock();
    let time = limits.max_time().map_or(time, |fixed| fixed.min(time));
    limits.with_time(time.saturating_sub(started.elapsed()))
}

/// Where the deadline belongs, once the search has shown `report`.
fn percent_after<M>(report: &Report<M>, has_changed: bool, deadline: &Deadline) -> u32 {
    let mut shares = report.shares().map(|(_, share)| share);
    if let (Some(first), Some(second)) = (shares.next(), shares.next()) {
        return (TIED_PERCENT * CLEAR_LEAD / (CLEAR_LEAD + first - second)) as u32;
    }
    let percent = if has_changed { CHANGED_PERCENT } else { SETTLED_PERCENT };
    // A depth that is begun this late would not get past its first move.
    if deadline.has_used(percent * 7 / 10) { 0 } else { percent }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unsettled_move_gets_more_than_its_share_and_a_settled_one_less() {
        let fresh = Deadline::new(Instant::now(), Duration::MAX, 0);
        let percent = |report: Report<u8>, has_changed| percent_after(&report, has_changed, &fresh);
        assert!(percent(Report::new(0), false) < 100 && percent(Report::new(0), true) > 100);
        let visited = |first, second| Report::new(0).with_shares([(0, first), (1, second)]);
        assert!(percent(visited(9.0, 1.0), true) < 100 && percent(visited(5.0, 4.0), false) > 100);
    }

    #[test]
    fn progress_is_due_at_each_doubling_and_more_often_on_a_clock() {
        let due = |limits: Limits| -> Vec<u64> {
            (60..=128).filter(|&playouts| is_progress_due(playouts, &limits.start())).collect()
        };
        let deadline = Arc::new(Deadline::new(Instant::now(), Duration::ZERO, 0));
        assert_eq!(due(Limits::none()), [64, 128]);
        assert_eq!(due(Limits::none().with_deadline(&deadline)), [64, 80, 96, 112, 128]);
    }

    #[test]
    fn no_depth_is_begun_when_the_share_is_used() {
        let used = Deadline::new(Instant::now(), Duration::ZERO, 0);
        assert_eq!(percent_after(&Report::new(0), true, &used), 0);
    }
}
