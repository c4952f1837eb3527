use super::repeats::Repeats;
use super::scoreboard::Scoreboard;
use super::setup::{Setup, Shard};
use super::standing::parts;
use super::{Ending, Record, SprtStatus, Standing, Versus};

/// The games of a run, and what they show. It displays as a table, best contender first.
#[derive(Clone, Debug)]
pub struct Results {
    pub(super) setup: Setup,
    pub(super) shard: Shard,
    records: Vec<Record>,
    standings: Vec<Standing>,
    sprt: Option<SprtStatus>,
    warnings: Vec<String>,
    #[cfg(feature = "charts")]
    pub(super) repeats_warning: Option<String>,
}

impl Results {
    pub(super) fn new(scoreboard: Scoreboard) -> Self {
        let Scoreboard { setup, shard, records, sprt, mut warnings, .. } = scoreboard;
        let records: Vec<Record> = records.into_values().collect();
        let mut by_contender = vec![Vec::new(); setup.entries.len()];
        for part in records.iter().flat_map(|record| parts(&setup, record)) {
            by_contender[part.contender].push(part);
        }
        let standings = (setup.entries.iter().zip(by_contender))
            .map(|(entry, parts)| Standing::new(&setup, &entry.name, parts))
            .collect();
        let mut repeats = Repeats::default();
        records.iter().for_each(|record| repeats.add(&setup, record));
        let repeats_warning = repeats.warning(&setup);
        warnings.extend(repeats_warning.clone());
        warnings.extend(long_opening_warning(&setup, &records));
        Self {
            setup,
            shard,
            records,
            standings,
            sprt,
            warnings,
            #[cfg(feature = "charts")]
            repeats_warning,
        }
    }

    /// Each contender's standing, in the order in which they were added.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// The standing of the contender of this name, if there is one.
    pub fn standing(&self, name: &str) -> Option<&Standing> {
        self.index(name).map(|index| &self.standings[index])
    }

    /// How `first` did against `second`, if these are the names of two contenders.
    pub fn versus(&self, first: &str, second: &str) -> Option<Versus> {
        let (first, second) = (self.index(first)?, self.index(second)?);
        (first != second).then(|| Versus::new(&self.setup, &self.records, first, second))
    }

    /// Where the SPRT ended, if there was one.
    pub fn sprt(&self) -> Option<SprtStatus> {
        self.sprt
    }

    /// The games, by number. Any that were played beyond an SPRT's decision are left out.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// Whether every planned game was played, or the SPRT was decided.
    pub fn is_complete(&self) -> bool {
        self.records.len() as u64 == self.shard.games(&self.setup)
            || self.sprt.and_then(SprtStatus::decision).is_some()
    }

    /// What a reader of the results should be told, so show these beside them, as the table does.
    ///
    /// There is one if over a tenth of the games between any two contenders repeat an earlier one,
    /// move for move, since the intervals are then too narrow. Another says that the random openings
    /// were most of the games. The others are about record files: a torn last line, a game written
    /// twice, or a file that could not be locked.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The run's [label](super::Arena::label).
    pub fn label(&self) -> &str {
        &self.setup.label
    }

    /// The standings, best first.
    pub(super) fn ranking(&self) -> Vec<&Standing> {
        let strength = |standing: &Standing| {
            let points = if self.setup.is_solo() { standing.mean_points().value() } else { 0.0 };
            [points, standing.score().value()].map(|value| value.max(f64::MIN))
        };
        let mut ranking: Vec<_> = self.standings.iter().collect();
        ranking.sort_by(|a, b| {
            strength(b).partial_cmp(&strength(a)).unwrap_or(std::cmp::Ordering::Equal)
        });
        ranking
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.standings.iter().position(|standing| standing.name() == name)
    }
}

/// In a short game the opening can leave the contenders nothing to decide, so that all look equal.
fn long_opening_warning(setup: &Setup, records: &[Record]) -> Option<String> {
    let finished = records.iter().filter(|record| record.ending == Ending::Rules);
    let chosen =
        |record: &Record| record.seats.iter().map(|seat| seat.effort.searches as f64).sum::<f64>();
    let surplus: f64 = finished.map(|record| f64::from(setup.random_moves) - chosen(record)).sum();
    (surplus > 0.0).then(|| {
        format!(
            "the contenders chose fewer moves than the {} random ones of the opening, \
             so they may look more equal than they are; ask for fewer random moves",
            setup.random_moves
        )
    })
}
