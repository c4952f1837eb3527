//! Shares a run's games out among threads.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;

use super::referee::{IdleSearches, Referee};
use super::scoreboard::Scoreboard;
use super::{Progress, Record, Results};
use crate::runtime::threads::{self, Job};
use crate::{Error, Game, Stop};

type Callback<'a> = Box<dyn FnMut(&Progress) + 'a>;

#[derive(Default)]
pub(super) struct Runner<'a> {
    pub threads: usize,
    pub stop: Stop,
    pub progress: Option<Callback<'a>>,
}

impl Runner<'_> {
    /// Plays the games that `scoreboard` lacks. The thread that played one hands it to `save` at once,
    /// so that no finished game waits in a queue.
    pub fn run<G: Game + Sync>(
        mut self,
        referee: &Referee<'_, G>,
        mut scoreboard: Scoreboard,
        save: &(dyn Fn(&Record) -> Result<(), Error> + Sync),
    ) -> Result<Results, Error> {
        let (shard, planned) = (scoreboard.shard, scoreboard.progress().planned);
        let known: HashSet<u64> = scoreboard.records.keys().copied().collect();
        let threads = (threads::count(self.threads) as u64).min(planned - known.len() as u64);

        let (next, done) = (AtomicU64::new(0), Stop::new());
        let is_stopped = || done.is_stopped() || self.stop.is_stopped();
        let work = |deliver: &mut dyn FnMut(Result<Record, Error>)| {
            let mut idle_searches = IdleSearches::new();
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let numbers = turns
                .take_while(|&nth| nth < planned && !is_stopped())
                .map(|nth| shard.number(&referee.setup, nth));
            for number in numbers.filter(|number| !known.contains(number)) {
                match referee.play(number, &mut idle_searches, &is_stopped) {
                    Ok(Some(record)) => deliver(save(&record).map(|()| record)),
                    Ok(None) => {}
                    Err(error) => deliver(Err(error)),
                }
            }
        };

        let mut report = |scoreboard: &Scoreboard| {
            if let Some(progress) = &mut self.progress {
                progress(&scoreboard.progress());
            }
            if scoreboard.is_decided() {
                done.stop();
            }
        };
        report(&scoreboard);
        let mut flow = ControlFlow::Continue(());
        let mut collect = |game| match game {
            _ if done.is_stopped() => {}
            Ok(record) => {
                scoreboard.add(record);
                report(&scoreboard);
            }
            Err(error) => {
                flow = ControlFlow::Break(error);
                done.stop();
            }
        };

        let (sender, receiver) = mpsc::channel();
        let mut jobs: Vec<Job<'_, ()>> = Vec::new();
        for _ in (0..threads).filter(|_| threads > 1) {
            let sender = sender.clone();
            jobs.push(Box::new(move || work(&mut |game| drop(sender.send(game)))));
        }
        drop(sender);
        threads::alongside(&done, jobs, |started| {
            if started == 0 {
                work(&mut collect);
            }
            receiver.into_iter().for_each(collect);
        });
        flow.break_value().map_or_else(|| Ok(Results::new(scoreboard)), Err)
    }
}
