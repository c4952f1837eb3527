//! A cache of the evaluator's answers, which turns itself on where it saves time.
//!
//! A quarter or more of the leaves of most games are transpositions. But the key of a position can
//! cost more than its estimate, so both are timed now and then. The cache changes no value and no
//! node count, and so a search repeats exactly whatever the clock says.

use std::fmt;

use super::searcher::PvsSearcher;
use crate::core::clock::Instant;
use crate::search::common::{Abort, Inexact, TableKey, Value};
use crate::{Evaluator, Game, Score};

const FEWEST_SLOTS: usize = 1 << 8;
const MOST_SLOTS: usize = 1 << 15;

/// The lookups that are timed for each review.
const TIMINGS: usize = 15;
/// Once a review has been passed, one lookup in this many is timed.
const TIMING_PERIOD: u64 = 128;
/// What a lookup costs beyond the time that it shows, by getting in the way of other work.
const HIDDEN_NANOS: f32 = 5.0;
/// A new cache has no hits. It is credited with this many lookups, of which a third hit.
const CREDIT: f32 = 30_000.0;
/// The nodes before the first trial, which spares a tiny search the cost of one.
const FIRST_REST_NODES: u64 = 1 << 9;
/// The nodes between a failed review and the next trial.
const REST_NODES: u64 = 1 << 17;
/// This many hits are evaluated all the same, in case the evaluator is noisy.
const AUDITS: u32 = 32;

impl<G: Game, E: Evaluator<G>> PvsSearcher<'_, G, E> {
    #[inline(always)]
    pub(super) fn horizon_value(&mut self, game: &G) -> Result<Value, Abort> {
        Ok(Value { score: self.estimate(game)?, inexact: Inexact::HORIZON })
    }

    /// The evaluator's answer, through the cache if that is on.
    #[inline(always)]
    pub(super) fn estimate(&mut self, game: &G) -> Result<Score, Abort> {
        let is_cached = self.estimates.is_on;
        if is_cached && let Some(score) = self.cached_estimate(game) {
            return Ok(score);
        }
        let score = self.context.estimate(game)?;
        if is_cached {
            self.estimates.put(score);
        }
        Ok(score)
    }

    #[inline(never)]
    fn cached_estimate(&mut self, game: &G) -> Option<Score> {
        self.estimates.get(|| self.table.key(game.key()))
    }
}

type Slot = (TableKey, Score);

/// No estimate has this score.
const VACANT: Slot = (TableKey(0), Score::MIN);

#[derive(Clone, Default)]
pub(super) struct EstimateCache {
    is_on: bool,
    /// A new entry always replaces the old one.
    slots: Vec<Slot>,
    most_slots: usize,
    /// The entries put since it last grew.
    added: usize,
    /// The position that the evaluator is being asked about.
    missed: TableKey,
    audits_passed: u32,
    /// The nodes to search before it is tried again.
    rest: u64,
    trial: Trial,
}

/// What the cache has cost and saved since it was turned on.
#[derive(Clone, Default)]
struct Trial {
    lookups: u64,
    hits: u64,
    /// When the lookup that is being timed began, and when it ended.
    stopwatch: Option<(Instant, Instant)>,
    /// The nanoseconds of a lookup, and of an estimate.
    timings: Vec<[f32; 2]>,
}

impl EstimateCache {
    /// What it takes of a memory cap of `bytes`.
    pub(super) fn share_of(bytes: usize) -> usize {
        let share = (bytes / 16).min(MOST_SLOTS * size_of::<Slot>());
        if share < FEWEST_SLOTS * size_of::<Slot>() { 0 } else { share }
    }

    pub(super) fn new(bytes: usize) -> Self {
        let most_slots = bytes / size_of::<Slot>();
        let rest = if most_slots < FEWEST_SLOTS { u64::MAX } else { FIRST_REST_NODES };
        Self { most_slots, rest, ..Self::default() }
    }

    pub(super) fn emptied(&self) -> Self {
        Self::new(self.most_slots * size_of::<Slot>())
    }

    /// Counts nodes towards the next trial.
    #[inline]
    pub(super) fn count(&mut self, nodes: u64) {
        self.rest = self.rest.saturating_sub(nodes);
    }

    /// Starts a trial, if one is due.
    pub(super) fn wake(&mut self) {
        if self.rest == 0 && !self.is_on {
            self.slots.resize(self.slots.len().max(FEWEST_SLOTS), VACANT);
            (self.is_on, self.trial) = (true, Trial::default());
        }
    }

    /// The estimate, or else `None`, and then [`put`](Self::put) is to follow.
    #[inline(always)]
    fn get(&mut self, key: impl FnOnce() -> TableKey) -> Option<Score> {
        let lookups = self.trial.lookups;
        let is_timed = lookups < TIMINGS as u64 || lookups.is_multiple_of(TIMING_PERIOD);
        let began = is_timed.then(Instant::now);
        self.missed = key();
        let known = self.known();
        self.trial.lookups += 1;
        self.trial.hits += u64::from(known.is_some());
        self.trial.stopwatch = began.map(|began| (began, Instant::now()));
        known.filter(|_| !is_timed && self.audits_passed >= AUDITS)
    }

    #[inline(never)]
    fn put(&mut self, score: Score) {
        if let Some((began, looked_up)) = self.trial.stopwatch {
            self.trial.time(began, looked_up);
            if self.trial.review() == Some(false) {
                (self.is_on, self.rest) = (false, REST_NODES);
            }
        }
        match self.known() {
            Some(known) if known == score => {
                self.audits_passed = AUDITS.min(self.audits_passed + 1)
            }
            Some(_) => (self.is_on, self.rest) = (false, u64::MAX),
            None => self.add(score),
        }
    }

    #[inline(always)]
    fn index(&self) -> usize {
        self.missed.0 as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    fn known(&self) -> Option<Score> {
        let (key, score) = self.slots[self.index()];
        (key == self.missed && score != Score::MIN).then_some(score)
    }

    fn add(&mut self, score: Score) {
        let (index, slots) = (self.index(), self.slots.len());
        self.slots[index] = (self.missed, score);
        self.added += 1;
        if self.added == slots / 8 && 2 * slots <= self.most_slots {
            // Whichever half an entry now belongs to, it is there.
            self.slots.extend_from_within(..);
            self.added = 0;
        }
    }
}

impl Trial {
    #[cold]
    fn time(&mut self, began: Instant, looked_up: Instant) {
        let evaluated = Instant::now();
        let nanos = |from: Instant, to: Instant| (to - from).as_secs_f32() * 1e9;
        let clock = nanos(evaluated, Instant::now());
        self.timings.push([nanos(began, looked_up) - clock, nanos(looked_up, evaluated) - clock]);
    }

    /// Whether the cache pays, once there are enough timings to say. Their medians ignore the times
    /// that the thread was put aside.
    fn review(&mut self) -> Option<bool> {
        if self.timings.len() < TIMINGS {
            return None;
        }
        let [lookup, estimate] = [0, 1].map(|which| {
            self.timings.sort_unstable_by(|one, other| one[which].total_cmp(&other[which]));
            self.timings[TIMINGS / 2][which]
        });
        self.timings.clear();
        let hit_rate = (self.hits as f32 + CREDIT / 3.0) / (self.lookups as f32 + CREDIT);
        Some(hit_rate * estimate > lookup.max(0.0) + HIDDEN_NANOS)
    }
}

impl fmt::Debug for EstimateCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EstimateCache").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::key;

    /// Asks for each position with the clock left out, and returns how many were answered.
    fn answered(cache: &mut EstimateCache, positions: u64, value: impl Fn(u64) -> f32) -> usize {
        let is_answered = |&position: &u64| {
            let score = Score::from_finite(value(position));
            cache.trial.lookups = TIMING_PERIOD + 1;
            let known = cache.get(|| TableKey(key::mix(position)));
            known.map_or_else(|| cache.put(score), |known| assert_eq!(known, score));
            known.is_some()
        };
        (0..positions).filter(is_answered).count()
    }

    fn started(bytes: usize) -> EstimateCache {
        let mut cache = EstimateCache::new(bytes);
        cache.count(FIRST_REST_NODES);
        cache.wake();
        cache
    }

    #[test]
    fn it_keeps_most_entries_as_it_grows_and_stays_under_its_cap() {
        let mut cache = started(1 << 20);
        assert_eq!(answered(&mut cache, 5000, |position| position as f32), 0);
        assert!(answered(&mut cache, 5000, |position| position as f32) > 2500);
        let mut small = started(10_000);
        answered(&mut small, 5000, |position| position as f32);
        assert_eq!(size_of_val(&*small.slots), 8192);
        assert!(!started(EstimateCache::share_of(60_000)).is_on);
    }

    #[test]
    fn an_evaluator_that_changes_its_mind_is_always_asked() {
        let mut cache = started(1 << 20);
        answered(&mut cache, 20, |_| 1.0);
        assert_eq!(answered(&mut cache, 20, |_| 2.0), 0);
        cache.count(100 * REST_NODES);
        cache.wake();
        assert!(!cache.is_on);
    }

    #[test]
    fn it_pays_only_with_a_dear_evaluator_and_enough_hits() {
        let pays = |estimate: f32, hits: u64| {
            let mut timings = vec![[40.0, estimate]; TIMINGS];
            timings[3] = [1e6, 1e6];
            Trial { lookups: 1_000_000, hits, stopwatch: None, timings }.review()
        };
        let verdicts = [pays(1000.0, 300_000), pays(50.0, 300_000), pays(1000.0, 0)];
        assert_eq!(verdicts, [Some(true), Some(false), Some(false)]);
    }
}
