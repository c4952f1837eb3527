use std::fmt;

use super::external_sampling::ExternalSampling;
use super::sequence_form::{Assessment, SequenceForm};
use super::sweep::Sweep;
use super::table::{Method, RegretTable};
use super::walk::TreeWalk;
use super::{DEFAULT_MEMORY, OTHER_GAME, RESUMED, Strategy};
use crate::core::error::require;
use crate::hidden::InformationSets;
use crate::{Budget, Error, Game, Limits, StopReason};

/// Counterfactual regret minimisation: plays a game against itself until neither side can be
/// exploited. [The module](super) has an example, and says which games it takes.
///
/// | begin with | method | memory grows with |
/// |---|---|---|
/// | [`new`](Self::new) | discounted CFR, which is usually the quickest | the endings and the information sets |
/// | [`plus`](Self::plus) | CFR+ | the same |
/// | [`sampled`](Self::sampled) | Monte Carlo CFR with external sampling | only the sets that it meets |
///
/// # Limits
///
/// [`train`](Self::train) stops at a limit wherever it is, and the next call goes on from there.
/// Many short calls therefore give exactly the strategy of one long call. A node is a position
/// visited, or in an iteration over the whole game, an ending or an information set.
pub struct Cfr<G: Game> {
    walk: TreeWalk<G>,
    stage: TrainingStage,
    method: Method,
    iterations: Option<u64>,
    target: Option<f64>,
    /// The number of sets that a resumed strategy says that the game has.
    expected_sets: Option<usize>,
}

enum TrainingStage {
    Building(SequenceForm),
    Built(SequenceForm),
    Sweeping(SequenceForm, Sweep),
    Sampling(ExternalSampling),
}

impl<G: InformationSets> Cfr<G> {
    /// Discounted CFR, for the game that begins at `start`. Cards must be dealt by chance moves
    /// after that: whatever `start` holds is known to both players.
    pub fn new(start: G) -> Self {
        Self::with(
            Box::new(start),
            Method::Discounted,
            TrainingStage::Building(SequenceForm::default()),
        )
    }

    /// CFR+, with alternating updates and linear averaging.
    pub fn plus(start: G) -> Self {
        Self::with(Box::new(start), Method::Plus, TrainingStage::Building(SequenceForm::default()))
    }

    /// Monte Carlo CFR, for a game whose tree is too large to walk. It needs far more iterations,
    /// each far quicker, and checks only the part of the game that it meets.
    pub fn sampled(start: G, seed: u64) -> Self {
        Self::with(
            Box::new(start),
            Method::Sampled,
            TrainingStage::Sampling(ExternalSampling::new(seed)),
        )
    }

    fn with(start: Box<G>, method: Method, stage: TrainingStage) -> Self {
        let walk = TreeWalk::new(start, RegretTable::new(method), DEFAULT_MEMORY);
        Self { walk, stage, method, iterations: None, target: None, expected_sets: None }
    }

    /// Ends training after this many iterations in all, earlier training included.
    #[must_use]
    pub fn iterations(mut self, iterations: u64) -> Self {
        self.iterations = Some(iterations);
        self
    }

    /// Ends training once the [exploitability](Assessment::exploitability) is at most this. It is
    /// measured whenever the iterations have grown by about a tenth, which takes as long as one of
    /// them, and no limit cuts that short.
    ///
    /// It must be positive, and does not go with [`sampled`](Self::sampled), or training returns
    /// [`Error::Invalid`].
    #[must_use]
    pub fn target(mut self, exploitability: f64) -> Self {
        self.target = Some(exploitability);
        self
    }

    /// Caps training at this many bytes; the default is 1 GiB. A copy that
    /// [`strategy`](Self::strategy) makes is not counted.
    ///
    /// At the cap, training returns [`Error::OutOfMemory`]. Nothing is lost: raise the cap to go on.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.walk.registry.memory.cap = bytes;
        self
    }

    /// Goes on from `strategy`, which may come from a file, in place of any training so far. If it
    /// was taken between two iterations, the result is exactly that of unbroken training.
    ///
    /// It must come from the same method and game, or training returns [`Error::Invalid`].
    #[must_use]
    pub fn resume(self, strategy: Strategy) -> Self {
        let (table, cap) = (strategy.into_table(), self.walk.registry.memory.cap);
        let stage = match self.stage {
            TrainingStage::Sampling(old) => {
                TrainingStage::Sampling(ExternalSampling::new(old.seed))
            }
            _ => TrainingStage::Building(SequenceForm::default()),
        };
        let expected_sets = table.is_complete.then_some(table.sets.len());
        let walk = TreeWalk::new(self.walk.into_start(), table, cap);
        Self { walk, stage, expected_sets, ..self }
    }

    /// Trains until a limit runs out, and says which. At the number of
    /// [`iterations`](Self::iterations) or at the [`target`](Self::target), that is
    /// [`StopReason::Depth`].
    ///
    /// # Errors
    ///
    /// [`Error::UnsuitableGame`], [`Error::TooDeep`] or [`Error::OutOfMemory`], and others if the
    /// game breaks its contract. [`Error::NoLimit`] if nothing would end it, and [`Error::Invalid`]
    /// for a depth limit or an option that makes no sense.
    pub fn train(&mut self, limits: &Limits) -> Result<StopReason, Error> {
        self.train_with_progress(limits, &mut |_| {})
    }

    /// Like [`train`](Self::train), and shows `progress` the trainer whenever the iterations have
    /// grown by about a tenth. That is the place to [`assess`](Self::assess) the strategy, or to
    /// save it.
    ///
    /// # Errors
    ///
    /// Those of [`train`](Self::train).
    pub fn train_with_progress(
        &mut self,
        limits: &Limits,
        progress: &mut dyn FnMut(&Self),
    ) -> Result<StopReason, Error> {
        let mut budget = limits.start();
        self.check_options(limits)?;
        self.walk.check_start()?;
        while self.build(&mut budget)? && !self.is_finished() && self.iterate(&mut budget)? {
            let iterations = &mut self.walk.registry.table.iterations;
            *iterations = iterations.saturating_add(1);
            if is_milestone(*iterations) {
                progress(self);
            }
        }
        Ok(budget.stop_reason().unwrap_or(StopReason::Depth))
    }

    /// A copy of the strategy so far.
    pub fn strategy(&self) -> Strategy {
        Strategy::new(self.walk.registry.table.clone())
    }

    /// Measures the strategy so far. It is `None` until training has walked the whole game, which
    /// [`sampled`](Self::sampled) training never does: use [`BestResponse`](super::BestResponse).
    pub fn assess(&self) -> Option<Assessment> {
        let TrainingStage::Sweeping(form, _) = &self.stage else { return None };
        Some(form.assess(&self.walk.registry.table))
    }

    /// The iterations that are finished, those of a resumed strategy included.
    pub fn iterations_so_far(&self) -> u64 {
        self.walk.registry.table.iterations
    }

    /// Returns whether all is ready for an iteration.
    fn build(&mut self, budget: &mut Budget) -> Result<bool, Error> {
        if let TrainingStage::Building(form) = &mut self.stage {
            loop {
                if !budget.try_spend() {
                    return Ok(false);
                }
                if form.grow(&mut self.walk)?.is_none() {
                    break;
                }
            }
            self.stage = TrainingStage::Built(std::mem::take(form));
        }
        if let TrainingStage::Built(form) = &mut self.stage {
            let (registry, sets) = (&mut self.walk.registry, form.information_sets());
            let is_same_game =
                registry.table.sets.len() == sets && self.expected_sets.is_none_or(|it| it == sets);
            if !is_same_game {
                return Err(OTHER_GAME);
            }
            let sweep = Sweep::new(form, &registry.table, &mut registry.memory);
            let sweep = sweep.map_err(|_| registry.memory.error())?;
            registry.table.is_complete = true;
            self.stage = TrainingStage::Sweeping(std::mem::take(form), sweep);
        }
        Ok(true)
    }

    /// Returns whether an iteration was finished.
    fn iterate(&mut self, budget: &mut Budget) -> Result<bool, Error> {
        match &mut self.stage {
            TrainingStage::Sampling(sampling) => sampling.iterate(&mut self.walk, budget),
            TrainingStage::Sweeping(form, sweep) => {
                Ok(sweep.iterate(form, &mut self.walk.registry.table, budget))
            }
            TrainingStage::Building(_) | TrainingStage::Built(_) => Ok(false),
        }
    }

    fn is_finished(&self) -> bool {
        let done = self.iterations_so_far();
        let is_between = matches!(&self.stage, TrainingStage::Sweeping(_, it) if !it.has_begun());
        let is_met = |target| self.assess().is_some_and(|it| it.exploitability() <= target);
        self.iterations.is_some_and(|iterations| done >= iterations)
            || is_between && is_milestone(done) && self.target.is_some_and(is_met)
    }

    fn check_options(&self, limits: &Limits) -> Result<(), Error> {
        require(limits.max_depth().is_none(), "the limits of `Cfr::train`", "without a depth")?;
        require(self.walk.registry.table.method == self.method, RESUMED, "one of the same method")?;
        if let Some(target) = self.target {
            require(target > 0.0, "`Cfr::target`", "positive")?;
            require(self.method != Method::Sampled, "`Cfr::target`", "left out when sampling")?;
        }
        let can_end = limits.can_interrupt() || self.iterations.is_some() || self.target.is_some();
        if can_end { Ok(()) } else { Err(Error::NoLimit) }
    }
}

/// True of eight numbers between each power of two and the next.
fn is_milestone(iterations: u64) -> bool {
    iterations > 0 && iterations.trailing_zeros() + 3 >= iterations.ilog2()
}

impl<G: Game> fmt::Debug for Cfr<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = &self.walk.registry.table;
        f.debug_struct("Cfr")
            .field("method", &self.method)
            .field("iterations_so_far", &table.iterations)
            .field("information_sets", &table.sets.len())
            .finish_non_exhaustive()
    }
}
