//! Games that were played before, move for move. The statistics take each for new evidence.

use std::collections::{BTreeMap, HashSet};

use super::Record;
use super::setup::Setup;

/// Counts the games of each two contenders, or of each one in a game with one side.
#[derive(Default)]
pub(super) struct Repeats {
    /// Each game's place in its round, which gives its seats; its start; and the hash of its moves.
    seen: HashSet<(u64, usize, u64)>,
    pairs: BTreeMap<(usize, usize), RepeatCount>,
}

#[derive(Default)]
struct RepeatCount {
    games: u64,
    repeats: u64,
}

impl Repeats {
    pub fn add(&mut self, setup: &Setup, record: &Record) {
        let (pairing, place) =
            (setup.pairing(record.number), record.number % setup.games_per_round());
        let pair = (pairing.lone.min(pairing.rest), pairing.lone.max(pairing.rest));
        let count = self.pairs.entry(pair).or_default();
        count.games += 1;
        count.repeats += u64::from(!self.seen.insert((place, record.start, record.move_log.check)));
    }

    /// Random openings coincide now and then, which does little harm.
    fn excessive(&self) -> impl Iterator<Item = (&(usize, usize), &RepeatCount)> {
        self.pairs.iter().filter(|(_, count)| 10 * count.repeats > count.games)
    }

    pub fn are_many(&self) -> bool {
        self.excessive().next().is_some()
    }

    /// Names the pair with the most repeats, if any has many.
    pub fn warning(&self, setup: &Setup) -> Option<String> {
        let (&(first, second), RepeatCount { games, repeats }) =
            self.excessive().max_by_key(|(_, count)| count.repeats)?;
        let [first, second] = [first, second].map(|index| &setup.entries[index].name);
        let (whose, others) = match setup.is_solo() {
            true => (format!("of {first}"), "contenders"),
            false => (format!("between {first} and {second}"), "pairs"),
        };
        let others = match self.excessive().count() - 1 {
            0 => String::new(),
            count => format!(" (other {others} with many: {count})"),
        };
        Some(format!(
            "{repeats} of the {games} games {whose} repeat an earlier one{others}, \
             so the intervals are too narrow; add random moves or starts"
        ))
    }
}
