use super::explore::{ExploreOptions, Explorer};
use super::fingerprint::Estimators;
use super::probe::Probe;
use super::{Coverage, Rule, Violation, dealer, secrets};
use crate::hidden::{Hidden, InformationSets};
use crate::puzzle::Heuristic;
use crate::{Evaluator, Game};

/// The checks of this module, with options.
///
/// ```
/// use plywise::check::{Checker, Rule};
///
/// fn check_all_of(start: &impl plywise::Game) {
///     let checker = Checker::new().nodes(5_000_000).allow(Rule::DuplicateMove);
///     assert!(checker.rules(start).unwrap().is_exhaustive());
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Checker {
    options: ExploreOptions,
    allowed: Vec<Rule>,
}

impl Checker {
    /// The options that [`rules`](super::rules) and its siblings use.
    pub fn new() -> Self {
        Self {
            options: ExploreOptions { seed: 0, nodes: 400_000, move_cap: 1000 },
            allowed: Vec::new(),
        }
    }

    /// Plays other games. The same options always give the same result.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Tries about this many moves, or fewer in a tiny game; time and memory grow in step. The
    /// default is 400,000. One game is always played. Seeking a puzzle's goal, playing an evaluator's
    /// one-sided games, searching out endgames to check hints, trying moves in other orders, and
    /// shortening a violation come on top.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.options.nodes = nodes;
        self
    }

    /// Leaves a game after this many moves, chance included, which is no violation. The default
    /// is 1,000.
    pub fn move_cap(mut self, moves: u32) -> Self {
        self.options.move_cap = moves as usize;
        self
    }

    /// Does not report `rule`, which you break on purpose. Allowing [`Rule::Panic`] lets a panic
    /// through.
    pub fn allow(mut self, rule: Rule) -> Self {
        self.allowed.push(rule);
        self
    }

    /// As [`check::rules`](super::rules).
    ///
    /// # Errors
    ///
    /// The [`Violation`] with the fewest moves that was found.
    pub fn rules<G: Game>(&self, start: &G) -> Result<Coverage, Violation<G::Move>> {
        Ok(self.explore(start, Estimators { evaluator: None, heuristic: None })?.coverage(0))
    }

    /// As [`check::evaluator`](super::evaluator).
    ///
    /// # Errors
    ///
    /// The [`Violation`] with the fewest moves that was found.
    pub fn evaluator<G: Game>(
        &self,
        start: &G,
        mut evaluator: impl Evaluator<G>,
    ) -> Result<Coverage, Violation<G::Move>> {
        let estimators = Estimators { evaluator: Some(&mut evaluator), heuristic: None };
        let mut explorer = self.explore(start, estimators)?;
        explorer.check_evaluator()?;
        Ok(explorer.coverage(0))
    }

    /// As [`check::heuristic`](super::heuristic).
    ///
    /// # Errors
    ///
    /// The [`Violation`] with the fewest moves that was found.
    pub fn heuristic<G: Game>(
        &self,
        start: &G,
        mut heuristic: impl Heuristic<G>,
    ) -> Result<Coverage, Violation<G::Move>> {
        let estimators = Estimators { evaluator: None, heuristic: Some(&mut heuristic) };
        let explorer = self.explore(start, estimators)?;
        Ok(explorer.coverage(explorer.check_admissible()?))
    }

    /// As [`check::information_sets`](super::information_sets).
    ///
    /// # Errors
    ///
    /// The [`Violation`] with the fewest moves that was found.
    pub fn information_sets<G: InformationSets>(
        &self,
        start: &G,
    ) -> Result<Coverage, Violation<G::Move>> {
        self.secrets(start, None)
    }

    /// As [`check::hidden`](super::hidden).
    ///
    /// # Errors
    ///
    /// The [`Violation`] with the fewest moves that was found.
    pub fn hidden<G: Hidden + InformationSets>(
        &self,
        start: &G,
    ) -> Result<Coverage, Violation<G::Move>> {
        self.secrets(start, Some(dealer::deal))
    }

    fn secrets<G: InformationSets>(
        &self,
        start: &G,
        dealer: Option<dealer::Dealer<G>>,
    ) -> Result<Coverage, Violation<G::Move>> {
        let coverage = self.rules(start)?;
        let estimators = Estimators { evaluator: None, heuristic: None };
        let mut probe = Probe::new(start, estimators, &self.allowed);
        let is_whole = secrets::check(&mut probe, start, dealer, self.options)?;
        Ok(Coverage { is_exhaustive: coverage.is_exhaustive && is_whole, ..coverage })
    }

    fn explore<'a, G: Game>(
        &'a self,
        start: &'a G,
        estimators: Estimators<'a, G>,
    ) -> Result<Explorer<'a, G>, Violation<G::Move>> {
        let probe = Probe::new(start, estimators, &self.allowed);
        let mut explorer = Explorer::new(self.options, start, probe);
        explorer.explore()?;
        Ok(explorer)
    }
}

impl Default for Checker {
    fn default() -> Self {
        Self::new()
    }
}
