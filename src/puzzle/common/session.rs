//! What makes a search go on where it stopped, and tell how far it has got.

use super::{MemoryBudget, PuzzleBudget, Route, Status, Unsolved};
use crate::puzzle::{PuzzleReport, Solution};
use crate::{Error, Game, Limits};

/// Progress is shown each time the nodes have grown by a quarter, within these bounds.
const REPORT_PERIOD: (u64, u64) = (1 << 10, 1 << 22);

/// A search that keeps all its state in itself, so that any limit may interrupt it.
pub(crate) trait Resumable<G: Game> {
    /// Forgets the last search, and prepares one from an open position. It looks at no limit.
    fn restart(&mut self, start: &G, budget: &mut PuzzleBudget) -> Result<(), Unsolved>;

    /// Searches on. After [`Unsolved::Limit`] it can be called again.
    fn search(&mut self, start: &G, budget: &mut PuzzleBudget) -> Result<Route<G::Move>, Unsolved>;

    /// The most promising path, and the least that a solution can cost.
    fn outlook(&self, start: &G) -> (Route<G::Move>, u64);

    /// Whether that path is a solution, to be returned if the search cannot finish.
    fn has_solution(&self) -> bool {
        false
    }

    /// Refuses options that make no sense.
    fn check_options(&self) -> Result<(), Error> {
        Ok(())
    }
}

/// The last call of a search, if it ended without a final answer.
pub(crate) type Session<G> = Option<Box<Unfinished<G>>>;

pub(crate) struct Unfinished<G> {
    start: G,
    max_depth: Option<u32>,
    memory: MemoryBudget,
    nodes: u64,
    is_paused: bool,
}

impl<G: Game + Eq> Unfinished<G> {
    pub fn new(start: &G, budget: PuzzleBudget, reason: Unsolved) -> Box<Self> {
        let (nodes, is_paused) = (budget.nodes(), reason == Unsolved::Limit);
        let PuzzleBudget { max_depth, memory, .. } = budget;
        Box::new(Self { start: start.clone(), max_depth, memory, nodes, is_paused })
    }

    /// If a call with `start` and `budget` is the same work, adds what it has spent to `budget`.
    pub fn carry_over(&self, start: &G, budget: &mut PuzzleBudget) -> bool {
        let is_same = self.is_paused && self.max_depth == budget.max_depth && self.start == *start;
        if is_same {
            budget.carry_over(self.nodes, self.memory.clone());
        }
        is_same
    }

    pub fn report(&self, search: &impl Resumable<G>) -> PuzzleReport<G::Move> {
        let (Route { moves, cost }, lower_bound) = search.outlook(&self.start);
        PuzzleReport::new(moves, cost, self.nodes)
            .with_lower_bound(lower_bound)
            .with_solved(search.has_solution())
            .with_paused(self.is_paused)
    }
}

/// One call of a search, whose session is out of it meanwhile. So a panic leaves nothing to resume.
pub(crate) struct Call<'a, G, S> {
    pub search: &'a mut S,
    pub session: Session<G>,
    pub cap: usize,
}

impl<G: Game + Eq, S: Resumable<G>> Call<'_, G, S> {
    pub fn resume(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
        self.search.check_options()?;
        let mut budget = PuzzleBudget::new(limits, self.cap);
        let earlier = self.session.take().filter(|last| last.carry_over(start, &mut budget));
        let origin = earlier.as_ref().map_or(start, |last| &last.start);
        if earlier.is_none() {
            match Status::of_start(start).map_err(|unsolved| unsolved.into_error(self.cap))? {
                Status::Solved => return Ok(Solution::new(Vec::new(), 0, 0)),
                Status::Open if start.may_be_solvable() => {}
                _ => return Err(Error::Unsolvable),
            }
            let restart = self.search.restart(start, &mut budget);
            restart.map_err(|unsolved| unsolved.into_error(self.cap))?;
        }

        let mut result = self.search.search(origin, &mut budget);
        let reason = result.as_ref().err().copied().filter(|reason| reason.leaves_hope());
        if reason.is_some() && self.search.has_solution() {
            result = Ok(self.search.outlook(origin).0);
        }
        // An `Eq` that leaves out the level takes the start of a new level for the old one.
        if earlier.is_some() && result.as_ref().is_ok_and(|route| !route.solves(start)) {
            return self.resume(start, &budget.remaining());
        }
        let nodes = budget.nodes();
        self.session = reason.map(|reason| Unfinished::new(origin, budget, reason));
        let Route { moves, cost } = result.map_err(|unsolved| unsolved.into_error(self.cap))?;
        Ok(Solution::new(moves, cost, nodes))
    }

    /// Goes on in slices, and reports after each.
    pub fn resume_with_progress(
        &mut self,
        start: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&PuzzleReport<G::Move>),
    ) -> Result<Solution<G::Move>, Error> {
        let mut whole = limits.start();
        loop {
            let period = (whole.nodes() / 4).clamp(REPORT_PERIOD.0, REPORT_PERIOD.1);
            let slice = period.min(whole.nodes_left());
            let result = self.resume(start, &whole.remaining().with_nodes(slice));
            let Some(unfinished) = &self.session else { return result };
            progress(&unfinished.report(self.search));
            // Only the clock or a stop ends a slice early, and either ends the whole call.
            whole.charge(slice);
            if !unfinished.is_paused || !whole.is_live() {
                return result;
            }
        }
    }
}

/// The methods of `PuzzleSearch`, for a [`Resumable`] with the fields `session` and `memory`.
macro_rules! puzzle_search_methods {
    () => {
        fn solve(
            &mut self,
            start: &G,
            limits: &$crate::Limits,
        ) -> Result<$crate::puzzle::Solution<G::Move>, $crate::Error> {
            self.session = None;
            self.resume(start, limits)
        }

        fn solve_with_progress(
            &mut self,
            start: &G,
            limits: &$crate::Limits,
            progress: &mut dyn FnMut(&$crate::puzzle::PuzzleReport<G::Move>),
        ) -> Result<$crate::puzzle::Solution<G::Move>, $crate::Error> {
            self.session = None;
            self.resume_with_progress(start, limits, progress)
        }

        fn resume(
            &mut self,
            start: &G,
            limits: &$crate::Limits,
        ) -> Result<$crate::puzzle::Solution<G::Move>, $crate::Error> {
            let (session, cap) = (self.session.take(), self.memory);
            let mut call = $crate::puzzle::common::Call { search: self, session, cap };
            let result = call.resume(start, limits);
            self.session = call.session;
            result
        }

        fn resume_with_progress(
            &mut self,
            start: &G,
            limits: &$crate::Limits,
            progress: &mut dyn FnMut(&$crate::puzzle::PuzzleReport<G::Move>),
        ) -> Result<$crate::puzzle::Solution<G::Move>, $crate::Error> {
            let (session, cap) = (self.session.take(), self.memory);
            let mut call = $crate::puzzle::common::Call { search: self, session, cap };
            let result = call.resume_with_progress(start, limits, progress);
            self.session = call.session;
            result
        }

        fn unfinished(&self) -> Option<$crate::puzzle::PuzzleReport<G::Move>> {
            self.session.as_ref().map(|unfinished| unfinished.report(self))
        }
    };
}

pub(crate) use puzzle_search_methods;
