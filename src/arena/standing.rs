//! What the games say of one contender, and of one against another.

use std::time::Duration;

use super::record::Effort;
use super::setup::Setup;
use super::stats::Scores;
use super::{Ending, Estimate, Record, Verdict};

/// One contender's part in one game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub contender: usize,
    pub round: u64,
    pub verdict: Verdict,
    /// Those of its side, or the mean over its sides.
    pub points: f64,
    pub effort: Effort,
    pub has_forfeited: bool,
}

/// The lone contender's part, then the other's if there is one.
pub(super) fn parts(setup: &Setup, record: &Record) -> impl Iterator<Item = Part> {
    let pairing = setup.pairing(record.number);
    let lone_seat = record.seats.iter().find(|seat| seat.contender == pairing.lone);
    let verdict = lone_seat.map_or(Verdict::Draw, |seat| seat.verdict);
    let shares =
        [(pairing.lone, verdict, 1), (pairing.rest, verdict.reversed(), setup.side_count() - 1)];
    shares.into_iter().filter(|&(.., sides)| sides > 0).map(|(contender, verdict, sides)| {
        let (mut points, mut effort) = (0.0, Effort::default());
        for seat in record.seats.iter().filter(|seat| seat.contender == contender) {
            points += f64::from(seat.points) / sides as f64;
            effort.add(seat.effort);
        }
        let has_forfeited = matches!(record.ending,
            Ending::Forfeit { player, .. } if record.contender(player) == contender);
        Part { contender, round: record.round, verdict, points, effort, has_forfeited }
    })
}

/// The verdict and the lead in points of `first`, each time that it met `second` in a round. With
/// one side, two contenders meet by playing the same dice.
pub(super) fn meetings<'a>(
    setup: &Setup,
    round: impl IntoIterator<Item = &'a Record>,
    first: usize,
    second: usize,
) -> Vec<(Verdict, f64)> {
    let meet = |parts: Vec<Part>| {
        let of = |contender| parts.iter().find(|part| part.contender == contender);
        let (ours, theirs) = (of(first)?, of(second)?);
        let lead = ours.points - theirs.points;
        let verdict = match (ours.has_forfeited, theirs.has_forfeited) {
            _ if !setup.is_solo() => ours.verdict,
            (true, true) => Verdict::Draw,
            (true, false) | (false, true) => Verdict::win_if(theirs.has_forfeited),
            (false, false) if lead != 0.0 => Verdict::of_margin(lead),
            (false, false) if ours.verdict == theirs.verdict => Verdict::Draw,
            (false, false) => ours.verdict,
        };
        Some((verdict, lead))
    };
    let games = round.into_iter().map(|record| parts(setup, record));
    if setup.is_solo() {
        meet(games.flatten().collect()).into_iter().collect()
    } else {
        games.filter_map(|parts| meet(parts.collect())).collect()
    }
}

/// Counts of every game, and estimates from the whole rounds.
#[derive(Clone, Debug)]
struct Totals {
    /// Indexed by half-points.
    counts: [u64; 3],
    score: Estimate,
    points: Estimate,
}

impl Totals {
    fn new(rounds: impl Iterator<Item = Vec<(Verdict, f64)>>, games_per_round: u64) -> Self {
        let (mut counts, mut scores, mut means) = ([0; 3], Scores::default(), Vec::new());
        for round in rounds {
            let (verdicts, points): (Vec<Verdict>, Vec<f64>) = round.into_iter().unzip();
            for verdict in &verdicts {
                counts[verdict.half_points() as usize] += 1;
            }
            if verdicts.len() as u64 == games_per_round {
                scores.add_round(&verdicts);
                means.push(points.iter().sum::<f64>() / points.len() as f64);
            }
        }
        Self { counts, score: scores.estimate(), points: Estimate::mean(&means) }
    }
}

macro_rules! totals_methods {
    () => {
        /// The wins, draws and losses together.
        pub fn games(&self) -> u64 {
            self.totals.counts.iter().sum()
        }

        /// The games won.
        pub fn wins(&self) -> u64 {
            self.totals.counts[2]
        }

        /// The games drawn.
        pub fn draws(&self) -> u64 {
            self.totals.counts[1]
        }

        /// The games lost, forfeits included.
        pub fn losses(&self) -> u64 {
            self.totals.counts[0]
        }

        /// The share of the games won, from 0 to 1, with a draw as half a win.
        pub fn score(&self) -> Estimate {
            self.totals.score
        }
    };
}

/// How one contender did. Counts take in every game; estimates leave out unfinished rounds.
#[derive(Clone, Debug)]
pub struct Standing {
    name: String,
    is_solo: bool,
    totals: Totals,
    effort: Effort,
    pub(super) parts: Vec<Part>,
}

impl Standing {
    pub(super) fn new(setup: &Setup, name: &str, parts: Vec<Part>) -> Self {
        let rivals = if setup.is_solo() { 1 } else { setup.entries.len() as u64 - 1 };
        let rounds = parts.chunk_by(|a, b| a.round == b.round);
        let rounds = rounds.map(|round| round.iter().map(|p| (p.verdict, p.points)).collect());
        let totals = Totals::new(rounds, rivals * setup.games_per_pairing());
        let mut effort = Effort::default();
        parts.iter().for_each(|part| effort.add(part.effort));
        Self { name: name.to_owned(), is_solo: setup.is_solo(), totals, effort, parts }
    }

    /// The contender's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    totals_methods!();

    /// The games that it lost by an error, an illegal move or a panic.
    pub fn forfeits(&self) -> u64 {
        self.parts.iter().filter(|part| part.has_forfeited).count() as u64
    }

    /// Its [score](Self::score) against all the others, as an Elo difference: infinite if it won or
    /// lost every game. `None` in a game with one side.
    pub fn elo(&self) -> Option<Estimate> {
        (!self.is_solo).then(|| self.score().to_elo())
    }

    /// The mean of its side's [points](crate::Game::points) when the games ended, however they did.
    pub fn mean_points(&self) -> Estimate {
        self.totals.points
    }

    /// The median of those points, or NaN if it played no game.
    pub fn median_points(&self) -> f64 {
        let mut points: Vec<f64> = self.parts.iter().map(|part| part.points).collect();
        points.sort_by(f64::total_cmp);
        match points.len() {
            0 => f64::NAN,
            count => points[(count - 1) / 2].midpoint(points[count / 2]),
        }
    }

    /// The mean time that it took to choose a move.
    pub fn time_per_move(&self) -> Duration {
        share(self.effort.time, self.effort.searches)
    }

    /// The mean time that it took over a game's moves.
    pub fn time_per_game(&self) -> Duration {
        share(self.effort.time, self.games())
    }

    /// The mean of the [nodes](crate::Report::nodes) that it visited to choose a move.
    pub fn nodes_per_move(&self) -> f64 {
        self.effort.nodes as f64 / self.effort.searches.max(1) as f64
    }
}

fn share(time: Duration, count: u64) -> Duration {
    let nanos = time.as_nanos() / u128::from(count.max(1));
    Duration::from_nanos(nanos.try_into().unwrap_or(u64::MAX))
}

/// How one contender did against another: see [`Results::versus`](super::Results::versus).
///
/// In a game with one side, their games on the same dice are compared. A forfeit loses; otherwise
/// more points win, and at equal points a game that was won beats one that was not.
#[derive(Clone, Debug)]
pub struct Versus {
    totals: Totals,
}

impl Versus {
    pub(super) fn new(setup: &Setup, records: &[Record], first: usize, second: usize) -> Self {
        let rounds = records.chunk_by(|a, b| a.round == b.round);
        let rounds = rounds.map(|round| meetings(setup, round, first, second));
        Self { totals: Totals::new(rounds, setup.games_per_pairing()) }
    }

    totals_methods!();

    /// The [score](Self::score) as an Elo difference: infinite if every game was won, or lost.
    pub fn elo(&self) -> Estimate {
        self.score().to_elo()
    }

    /// The mean lead in [points](crate::Game::points). Shared luck cancels, so this tells two
    /// contenders apart sooner than their separate means do.
    pub fn margin(&self) -> Estimate {
        self.totals.points
    }
}
