//! The games between two points of the learning curve, on one thread or many.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Model;
use super::episode::{Learner, Style};
use super::learned::Goal;
use super::trail::Rule;
use crate::core::clock::Instant;
use crate::runtime::threads::{Job, alongside};
use crate::{Error, Stop};

pub(super) struct Batch<'a, M: Model> {
    pub starts: &'a [M::Game],
    pub rule: Rule<'a, M>,
    pub goal: Goal,
    pub style: Style,
    pub next_game: AtomicU64,
    pub end: u64,
    pub deadline: Option<Instant>,
    pub stop: &'a Stop,
    /// Ends the other threads' games after an error or a panic.
    pub halt: Stop,
}

#[derive(Default)]
pub(super) struct Tally {
    pub games: u64,
    pub moves: u64,
    pub sum: f64,
}

/// Plays a batch on so many threads. Held as a pointer, it keeps `Sync` out of other signatures.
pub(super) type Play<M> = fn(&Batch<'_, M>, usize) -> Result<Tally, Error>;

impl<M: Model> Batch<'_, M> {
    pub(super) fn play_here(&self) -> Result<Tally, Error> {
        let is_out_of_time = || {
            self.stop.is_stopped()
                || self.halt.is_stopped()
                || self.deadline.is_some_and(|end| Instant::now() >= end)
        };
        let mut learner = Learner::new(&self.rule, self.goal, self.style, &is_out_of_time);
        let mut tally = Tally::default();
        let take = |next: u64| (next < self.end).then(|| next + 1);
        while let Ok(number) = self.next_game.fetch_update(Relaxed, Relaxed, take) {
            let start = &self.starts[(number % self.starts.len() as u64) as usize];
            let played = learner.play(start, number).inspect_err(|_| self.halt.stop());
            let Some(result) = played? else { break };
            tally.games += 1;
            tally.sum += f64::from(result);
        }
        Ok(Tally { moves: learner.moves_played, ..tally })
    }
}

impl<M: Model<Game: Sync> + Sync> Batch<'_, M> {
    pub(super) fn play_on(&self, threads: usize) -> Result<Tally, Error> {
        // The games of a thread that cannot be started go to the others.
        let jobs = (1..threads).map(|_| Box::new(|| self.play_here()) as Job<'_, _>).collect();
        let (own, others) = alongside(&self.halt, jobs, |_| self.play_here());
        others.into_iter().try_fold(own?, |total, other| {
            let Tally { games, moves, sum } = other?;
            Ok(Tally {
                games: total.games + games,
                moves: total.moves + moves,
                sum: total.sum + sum,
            })
        })
    }
}
