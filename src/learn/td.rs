use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::batch::{Batch, PlayOnThreads};
use super::episode::SelfPlayOptions;
use super::store::Store;
use super::trajectory::UpdateRule;
use super::{Learned, Model, Progress, file};
use crate::core::clock::Instant;
use crate::core::error::require;
use crate::runtime::disk::{self, Lock};
use crate::runtime::threads::HandOver;
use crate::{Error, Game, Stop, Turn};

/// Temporal-difference learning by self-play, for any number of players, with or without dice.
///
/// Each player takes the move whose afterstate looks best, and the estimate of each afterstate
/// moves towards that of the next. On one thread, the same seed and number of games give the same
/// weights.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::twenty48::{Network, Twenty48};
/// use plywise::learn::{Learned, Td};
/// use plywise::prelude::*;
///
/// let mut learned = Learned::for_points(Network::Small.model())?;
/// Td::new(Twenty48::default()).coherence(true).games(40).report_every(10).train(&mut learned)?;
///
/// let curve = learned.curve();
/// assert!(curve[3].mean() > curve[0].mean());
/// let search = Expectimax::new(learned);
/// # }
/// # Ok::<(), plywise::Error>(())
/// ```
#[must_use]
pub struct Td<'a, M: Model> {
    starts: Vec<M::Game>,
    options: SelfPlayOptions,
    step: Option<f32>,
    lambda: f32,
    discount: f32,
    has_coherence: bool,
    games: Option<u64>,
    time: Option<Duration>,
    stop: Option<Stop>,
    threads: Option<HandOver<PlayOnThreads<M>>>,
    report_every: u64,
    progress: Box<dyn FnMut(&Progress) + 'a>,
    checkpoint: Option<(PathBuf, Duration)>,
}

impl<'a, M: Model> Td<'a, M> {
    /// Plain TD(0) on one thread, in games that begin at `start`.
    pub fn new(start: M::Game) -> Self {
        Self {
            starts: vec![start],
            options: SelfPlayOptions {
                seed: 0,
                exploration: 0.0,
                move_cap: 1_000_000,
                replays: false,
            },
            step: None,
            lambda: 0.0,
            discount: 1.0,
            has_coherence: false,
            games: None,
            time: None,
            stop: None,
            threads: None,
            report_every: 1000,
            progress: Box::new(|_| {}),
            checkpoint: None,
        }
    }

    /// Ends when the evaluator has trained for this many games in all, earlier training included.
    pub fn games(mut self, games: u64) -> Self {
        self.games = Some(games);
        self
    }

    /// Ends when the evaluator has trained for this long in all, earlier training included.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Ends when `stop` is triggered. What was learned is kept, and saved to any checkpoint.
    pub fn stop(mut self, stop: &Stop) -> Self {
        self.stop = Some(stop.clone());
        self
    }

    /// Decides the dice and the exploring moves. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Replaces the start with several. The games take them in turn.
    pub fn starts(mut self, starts: impl IntoIterator<Item = M::Game>) -> Self {
        self.starts = starts.into_iter().collect();
        self
    }

    /// The share of its error that an estimate makes up at once: above 0, and at most 1. The
    /// default is 0.1, or 1 with [`coherence`](Self::coherence).
    pub fn step(mut self, step: f32) -> Self {
        self.step = Some(step);
        self
    }

    /// Gives each weight its own step size, by temporal coherence: it stays large while the
    /// weight's errors agree in sign, and shrinks as they cancel. It takes three times the memory.
    pub fn coherence(mut self, enabled: bool) -> Self {
        self.has_coherence = enabled;
        self
    }

    /// TD(λ), from 0 (the default) to 1: each later position counts `lambda` times as much in the
    /// target as the one before. The sum ends where that falls below a tenth, or at 256 moves.
    pub fn lambda(mut self, lambda: f32) -> Self {
        self.lambda = lambda;
        self
    }

    /// Counts what is gained `n` moves later as `discount`ⁿ of itself: above 0, and at most 1, the
    /// default. In a very long game, 0.999 has the model learn about the next thousand moves only.
    pub fn discount(mut self, discount: f32) -> Self {
        self.discount = discount;
        self
    }

    /// The share of moves that are made at random; the default is 0. A game without dice needs
    /// some, such as 0.1. The values that are learned are still those of the best moves.
    pub fn exploration(mut self, share: f32) -> Self {
        self.options.exploration = share;
        self
    }

    /// Plays each game again from its middle, and that from its middle, until little is left. In
    /// long games this trains the late positions that play from the start seldom reaches. Replays
    /// count in the moves of the learning curve, but not in its games or its mean.
    pub fn replays(mut self, enabled: bool) -> Self {
        self.options.replays = enabled;
        self
    }

    /// Ends a game after this many moves, chance included: as a draw, or at the points that it has.
    /// The default is 1,000,000.
    pub fn move_cap(mut self, moves: u32) -> Self {
        self.options.move_cap = moves;
        self
    }

    /// Plays on this many threads, which share the weights; 0 means one for each core.
    /// With more than one, runs differ.
    pub fn threads(mut self, threads: usize) -> Self
    where
        M: Sync,
        M::Game: Sync,
    {
        self.threads = HandOver::new(threads, |batch, threads| batch.play_on(threads));
        self
    }

    /// The games between two points of the [learning curve](Learned::curve); the default is 1,000.
    pub fn report_every(mut self, games: u64) -> Self {
        self.report_every = games;
        self
    }

    /// Calls `progress` on the caller's thread with each new point of the learning curve.
    pub fn progress(mut self, progress: impl FnMut(&Progress) + 'a) -> Self {
        self.progress = Box::new(progress);
        self
    }

    /// Saves to `path` at the end, and at the first point of the curve after each `period`.
    ///
    /// If the file exists, training resumes from it: its weights and curve replace the evaluator's.
    /// [`Learned::load`] reads it too. While one run uses it, another is refused with
    /// [`FileErrorKind::InUse`](crate::FileErrorKind::InUse).
    pub fn checkpoint(mut self, path: impl Into<PathBuf>, period: Duration) -> Self {
        self.checkpoint = Some((path.into(), period));
        self
    }

    /// Trains `learned` until the first of its limits.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if there is no limit or an option makes no sense; those of a search if the
    /// game breaks its contract; [`Error::Diverged`]; and for a checkpoint, those of [`Learned::load`]. A
    /// file that cannot be resumed is never overwritten.
    pub fn train(mut self, learned: &mut Learned<M>) -> Result<(), Error> {
        self.validate()?;
        let _lock = self.checkpoint.as_ref().map(|(path, _)| Lock::take(path)).transpose()?;
        let mut is_saved = self.checkpoint.as_ref().is_some_and(|(path, _)| path.exists());
        let coherence = self.prepare(learned)?;
        let sums = coherence.as_ref().map(Store::weights);
        let stop = self.stop.clone().unwrap_or_default();
        let mut reached = learned.curve.last().cloned().unwrap_or(Progress::START);
        let mut saved_at = Instant::now();
        loop {
            let began = Instant::now();
            let end = reached.games.saturating_add(self.report_every);
            let time_left = self.time.map(|time| time.saturating_sub(reached.time));
            let batch = Batch {
                starts: &self.starts,
                rule: UpdateRule {
                    model: &learned.model,
                    weights: learned.store.weights(),
                    coherence: sums,
                    step: self.step.unwrap_or(if self.has_coherence { 1.0 } else { 0.1 }),
                    lambda: self.lambda,
                    discount: self.discount,
                },
                reward: learned.reward,
                options: self.options,
                next_game: reached.games.into(),
                end: end.min(self.games.unwrap_or(u64::MAX)),
                deadline: time_left.and_then(|time| began.checked_add(time)),
                stop: &stop,
                halt: Stop::new(),
            };
            let totals = match self.threads {
                Some(HandOver { threads, function }) => function(&batch, threads)?,
                None => batch.play_here()?,
            };
            is_saved &= totals.games == 0 && totals.moves == 0;
            if totals.games == 0 {
                break;
            }
            reached = Progress {
                games: reached.games + totals.games,
                moves: reached.moves.saturating_add(totals.moves),
                time: reached.time.saturating_add(began.elapsed()),
                mean: totals.sum / totals.games as f64,
            };
            Arc::make_mut(&mut learned.curve).push(reached.clone());
            if let Some((path, period)) = &self.checkpoint
                && saved_at.elapsed() >= *period
            {
                learned.write(path, sums)?;
                (saved_at, is_saved) = (Instant::now(), true);
            }
            (self.progress)(&reached);
        }
        match &self.checkpoint {
            Some((path, _)) if !is_saved => learned.write(path, sums),
            _ => Ok(()),
        }
    }

    fn validate(&self) -> Result<(), Error> {
        let has_limit = self.games.is_some() || self.time.is_some() || self.stop.is_some();
        require(has_limit, "training", "limited by `games`, `time` or `stop`")?;
        let is_step = |step: f32| step > 0.0 && step <= 1.0;
        require(self.step.is_none_or(is_step), "the step", "above 0, and at most 1")?;
        require((0.0..=1.0).contains(&self.lambda), "lambda", "from 0 to 1")?;
        require(is_step(self.discount), "the discount", "above 0, and at most 1")?;
        require((0.0..=1.0).contains(&self.options.exploration), "exploration", "from 0 to 1")?;
        require(self.options.move_cap > 0, "the move cap", "1 or more")?;
        require(self.report_every > 0, "`report_every`", "1 or more")?;
        require(!self.starts.is_empty(), "the starts", "at least one position")?;
        let is_over = self.starts.iter().any(|start| matches!(start.turn(), Turn::Over(_)));
        if is_over { Err(Error::GameOver) } else { Ok(()) }
    }

    /// Resumes from any checkpoint, and gives the sums for temporal coherence if they are wanted.
    fn prepare(&self, learned: &mut Learned<M>) -> Result<Option<Store>, Error> {
        let mut coherence = None;
        if let Some((path, _)) = &self.checkpoint {
            disk::check_writable(path)?;
            if path.exists() {
                let saved = file::read(path, &learned.model, self.has_coherence)?;
                if saved.reward != learned.reward {
                    let [found, expected] = [saved.reward, learned.reward]
                        .map(|reward| format!("{reward:?}").to_lowercase());
                    return Err(file::other_model(path, &found, &expected));
                }
                (learned.store, learned.curve) = (saved.store.into(), saved.curve.into());
                coherence = saved.coherence;
            }
        }
        learned.unshare()?;
        if self.has_coherence && coherence.is_none() {
            coherence = Some(Store::new(2 * learned.model.weight_count(), |_| 0.0)?);
        }
        Ok(coherence)
    }
}

impl<M: Model> fmt::Debug for Td<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Td")
            .field("games", &self.games)
            .field("time", &self.time)
            .field("threads", &self.threads.map_or(1, |hand_over| hand_over.threads))
            .finish_non_exhaustive()
    }
}
