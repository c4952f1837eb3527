//! The games between two points of the learning curve, on one thread or many.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Model;
use super::episode::{Learner, SelfPlayOptions};
use super::reward::Reward;
use super::trajectory::UpdateRule;
use crate::core::clock::Instant;
use crate::runtime::threads::{Job, alongside};
use crate::{Error, Stop};

pub(super) struct Batch<'a, M: Model> {
    pub starts: &'a [M::Game],
    pub rule: UpdateRule<'a, M>,
    pub reward: Reward,
    pub options: SelfPlayOptions,
    pub next_game: AtomicU64,
    pub end: u64,
    pub deadline: Option<Instant>,
    pub stop: &'a Stop,
    /// Ends the other threads' games after an error or a panic.
    pub halt: Stop,
}

#[derive(Default)]
pub(super) struct BatchTotals {
    pub games: u64,
    pub moves: u64,
    pub sum: f64,
}

pub(super) type PlayOnThreads<M> = fn(&Batch<'_, M>, usize) -> Result<BatchTotals, Error>;

impl<M: Model> Batch<'_, M> {
    pub(super) fn play_here(&self) -> Result<BatchTotals, Error> {
        let is_out_of_time = || {
            self.stop.is_stopped()
                || self.halt.is_stopped()
                || self.deadline.is_some_and(|end| Instant::now() >= end)
        };
        let mut learner = Learner::new(&self.rule, self.reward, self.options, &is_out_of_time);
        let mut totals = BatchTotals::default();
        let take = |next: u64| (next < self.end).then(|| next + 1);
        while let Ok(number) = self.next_game.fetch_update(Relaxed, Relaxed, take) {
            let start = &self.starts[(number % self.starts.len() as u64) as usize];
            let played = learner.play(start, number).inspect_err(|_| self.halt.stop());
            let Some(result) = played? else { break };
            totals.games += 1;
            totals.sum += f64::from(result);
        }
        Ok(BatchTotals { moves: learner.moves_played, ..totals })
    }
}

impl<M: Model<Game: Sync> + Sync> Batch<'_, M> {
    pub(super) fn play_on(&self, threads: usize) -> Result<BatchTotals, Error> {
        // The games of a thread that cannot be started go to the others.
        let jobs = (1..threads).map(|_| Box::new(|| self.play_here()) as Job<'_, _>).collect();
        let (own, others) = alongside(&self.halt, jobs, |_| self.play_here());
        others.into_iter().try_fold(own?, |total, other| {
            let BatchTotals { games, moves, sum } = other?;
            Ok(BatchTotals {
                games: total.games + games,
                moves: total.moves + moves,
                sum: total.sum + sum,
            })
        })
    }
}
