use std::collections::BTreeMap;

use super::repeats::Repeats;
use super::setup::{Setup, Shard};
use super::standing::meetings;
use super::stats::Scores;
use super::{Record, SprtStatus};

/// How far a run has come: see [`Arena::progress`](super::Arena::progress).
#[derive(Clone, Debug)]
pub struct Progress {
    pub(super) finished: u64,
    pub(super) planned: u64,
    pub(super) sprt: Option<SprtStatus>,
}

impl Progress {
    /// The games that have ended, those of a resumed file included.
    pub fn finished(&self) -> u64 {
        self.finished
    }

    /// The games that will be played, unless an SPRT or a stop ends the run sooner.
    pub fn planned(&self) -> u64 {
        self.planned
    }

    /// The state of the SPRT, if there is one.
    pub fn sprt(&self) -> Option<SprtStatus> {
        self.sprt
    }
}

/// Takes finished games in any order, and feeds the SPRT whole rounds in their own order, so that
/// where it stops does not depend on which thread was quicker.
pub(super) struct Scoreboard {
    pub setup: Setup,
    pub shard: Shard,
    pub records: BTreeMap<u64, Record>,
    pub sprt: Option<SprtStatus>,
    pub warnings: Vec<String>,
    tested_games: u64,
    scores: Scores,
    repeats: Repeats,
}

impl Scoreboard {
    pub fn new(setup: Setup, shard: Shard) -> Self {
        let scores = Scores::default();
        let sprt =
            setup.sprt.filter(|_| shard == Shard::WHOLE).map(|test| test.status(&scores, false));
        let (records, warnings, repeats) = Default::default();
        Self { setup, shard, records, sprt, warnings, tested_games: 0, scores, repeats }
    }

    pub fn add(&mut self, record: Record) {
        if self.is_decided() {
            return;
        }
        self.records.insert(record.number, record);
        let (Some(test), Some(_)) = (self.setup.sprt, self.sprt) else { return };
        let size = self.setup.games_per_round();
        while !self.is_decided() {
            let numbers = self.tested_games..self.tested_games + size;
            let round: Vec<_> = self.records.range(numbers).map(|(_, record)| record).collect();
            if round.len() as u64 != size {
                return;
            }
            round.iter().for_each(|record| self.repeats.add(&self.setup, record));
            let verdicts: Vec<_> = meetings(&self.setup, round, 0, 1)
                .into_iter()
                .map(|(verdict, _)| verdict)
                .collect();
            self.scores.add_round(&verdicts);
            self.sprt = Some(test.status(&self.scores, self.repeats.are_many()));
            self.tested_games += size;
        }
        self.records.split_off(&self.tested_games);
    }

    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|status| status.decision().is_some())
    }

    pub fn progress(&self) -> Progress {
        let (finished, planned) = (self.records.len() as u64, self.shard.games(&self.setup));
        Progress { finished, planned, sprt: self.sprt }
    }
}
