//! Times two programs on the same work, turn about, so that noise hits both.

use std::fmt;
use std::time::{Duration, Instant};

/// One run of one side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lap {
    pub time: Duration,
    /// Positions, playouts or whatever the row counts; 0 if that side does not say.
    pub count: u64,
}

impl Lap {
    /// Times `work`, which returns its count.
    pub fn of(work: impl FnOnce() -> u64) -> Self {
        let started = Instant::now();
        let count = work();
        Self { time: started.elapsed(), count }
    }

    fn rate(self) -> f64 {
        self.count as f64 / self.time.as_secs_f64()
    }
}

impl std::iter::Sum for Lap {
    fn sum<I: Iterator<Item = Self>>(laps: I) -> Self {
        laps.fold(Self::default(), |sum, lap| Self {
            time: sum.time + lap.time,
            count: sum.count + lap.count,
        })
    }
}

impl fmt::Display for Lap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>10.1} ms {:>13}", self.time.as_secs_f64() * 1e3, self.count)
    }
}

/// The median lap of each side.
#[derive(Clone, Copy, Debug)]
pub struct Race {
    pub ours: Lap,
    pub theirs: Lap,
}

pub fn race(rounds: usize, mut ours: impl FnMut() -> Lap, mut theirs: impl FnMut() -> Lap) -> Race {
    let (ours, theirs) = (0..rounds).map(|_| (ours(), theirs())).unzip();
    let median = |mut laps: Vec<Lap>| {
        laps.sort_by_key(|lap| lap.time);
        laps[laps.len() / 2]
    };
    Race { ours: median(ours), theirs: median(theirs) }
}

impl Race {
    pub fn print_headings() {
        println!(
            "{:<76} {:>7} {:>27} {:>27}",
            "work, and peer", "speed", "ours, count", "peer, count"
        );
    }

    /// Prints how many times sooner we finish.
    pub fn print_by_time(self, work: &str) {
        self.print(work, self.theirs.time.as_secs_f64() / self.ours.time.as_secs_f64());
    }

    /// Prints how many times more we count in a second.
    pub fn print_by_rate(self, work: &str) {
        self.print(work, self.ours.rate() / self.theirs.rate());
    }

    fn print(self, work: &str, ratio: f64) {
        println!("{work:<76} {ratio:>6.2}× {} {}", self.ours, self.theirs);
    }
}
