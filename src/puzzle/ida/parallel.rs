//! An iteration of IDA* on several threads.
//!
//! The tree is split at a fixed depth, the horizon. One shared search, the splitter, covers the part
//! above it. An idle thread advances the splitter to its next position at the horizon, and searches
//! the subtree below that. Subtrees are thus begun in the order that a single thread would take, so
//! the last iteration ends after about as many nodes, and no work is done twice.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::bounded_dfs::{BoundedDfs, DfsEvent};
use super::deepening::Deepening;
use super::iteration::{Iteration, IterationEnd};
use super::reachability::Reachability;
use crate::core::ranking::rank_by_key;
use crate::puzzle::Heuristic;
use crate::puzzle::common::{Cost, PuzzleBudget, Route, Unsolved};
use crate::runtime::threads::{self, HandOver, Job};
use crate::{Game, Stop};

/// Fewer nodes than this, in the last iteration or left for each thread, are not worth a thread.
const FEWEST_PARALLEL_NODES: u64 = 2048;
/// Subtrees differ vastly in size, so it takes many to keep the threads equally busy.
const SUBTREES_PER_THREAD: usize = 512;

type IterationResult<G> = Result<IterationEnd<<G as Game>::Move>, Unsolved>;
type Iterate<G, H> = fn(
    &mut ParallelIda<G, H>,
    &mut Deepening<G>,
    &G,
    &mut H,
    &mut PuzzleBudget,
) -> IterationResult<G>;

pub(super) struct ParallelIda<G: Game, H> {
    pub hand_over: HandOver<Iterate<G, H>>,
    splitter: BoundedDfs<G>,
    helpers: Vec<(BoundedDfs<G>, H)>,
    /// Whether those have been restarted for this search.
    is_ready: bool,
    /// The search for this iteration's horizon, while it lasts.
    survey: Option<Survey>,
    /// Whether the current iteration is split, once it has begun.
    is_split: bool,
}

/// The search for a depth with enough subtrees below it.
struct Survey {
    horizon: u32,
    subtrees: usize,
    /// The last depth at which the tree branched.
    best: Option<u32>,
    /// It ends when the nodes pass this.
    allowed: u64,
}

impl<G: Game, H> ParallelIda<G, H> {
    /// Prepares for a new start, and returns the number of depth-first searches.
    pub fn restart(&mut self) -> usize {
        (self.is_ready, self.survey) = (false, None);
        self.hand_over.threads + 1
    }
}

impl<G: Game<Move: Send> + Eq + Send, H: Heuristic<G> + Clone + Send> ParallelIda<G, H> {
    /// `None` if that makes one thread. 0 asks for one on each core.
    pub fn new(threads: usize) -> Option<Self> {
        Some(Self {
            hand_over: HandOver::new(threads, Self::iterate as Iterate<G, H>)?,
            splitter: BoundedDfs::new(),
            helpers: Vec::new(),
            is_ready: false,
            survey: None,
            is_split: false,
        })
    }

    fn iterate(
        &mut self,
        deepening: &mut Deepening<G>,
        start: &G,
        heuristic: &mut H,
        budget: &mut PuzzleBudget,
    ) -> IterationResult<G> {
        if !deepening.iteration.is_begun {
            self.begin(deepening, start, heuristic, budget)?;
        }
        if !self.is_split {
            return deepening.iterate::<Cost>(start, heuristic, budget);
        }
        let mut has_threads = true;
        loop {
            let threads = self.hand_over.threads as u64;
            has_threads &= budget.nodes_left() / threads >= FEWEST_PARALLEL_NODES;
            match self.work(has_threads, deepening, start, heuristic, budget) {
                // One thread has spent its part of the nodes, and the rest are shared out anew.
                Err(Unsolved::Limit) if budget.is_live() => {}
                // A thread that did not start may have a subtree left from an earlier call.
                Ok(None) => has_threads = false,
                Ok(Some(end)) => return Ok(end),
                Err(reason) => return Err(reason),
            }
        }
    }

    /// Splits the iteration and begins it, if it is large enough.
    fn begin(
        &mut self,
        deepening: &mut Deepening<G>,
        start: &G,
        heuristic: &mut H,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        let iteration = &mut deepening.iteration;
        self.is_split = false;
        if iteration.last_size() < FEWEST_PARALLEL_NODES {
            return Ok(());
        }
        if !self.is_ready {
            self.helpers
                .resize_with(self.hand_over.threads - 1, || (BoundedDfs::new(), heuristic.clone()));
            self.helpers.iter_mut().try_for_each(|(dfs, _)| dfs.restart(start, iteration))?;
            self.splitter.restart(start, iteration)?;
            self.is_ready = true;
        }
        let horizon = self.find_horizon(iteration, heuristic, budget)?;
        self.survey = None;
        if let Some(horizon) = horizon {
            self.splitter.begin(iteration, horizon);
            self.splitter.open(iteration.estimate);
            for dfs in self.helpers.iter_mut().map(|(dfs, _)| dfs).chain([&mut deepening.dfs]) {
                dfs.begin(iteration, budget.max_depth.unwrap_or(u32::MAX));
            }
            (self.is_split, iteration.is_begun) = (true, true);
        }
        Ok(())
    }

    /// A depth with enough subtrees below it. The search for it may take an eighth of the nodes of
    /// the last iteration. `None` if it finds no depth at which the tree branches.
    fn find_horizon(
        &mut self,
        iteration: &Iteration,
        heuristic: &mut H,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<u32>, Unsolved> {
        let splitter = &mut self.splitter;
        let survey = self.survey.get_or_insert_with(|| {
            splitter.begin(iteration, 1);
            splitter.open(iteration.estimate);
            let allowed = budget.nodes() + iteration.last_size() / 8;
            Survey { horizon: 1, subtrees: 0, best: None, allowed }
        });
        while !budget.is_too_deep(survey.horizon)
            && survey.subtrees < SUBTREES_PER_THREAD * self.hand_over.threads
            && budget.nodes() <= survey.allowed
        {
            match splitter.advance::<Cost>(heuristic, budget)? {
                DfsEvent::Horizon(_) => survey.subtrees += 1,
                DfsEvent::Finished if survey.subtrees == 0 => break,
                DfsEvent::Finished => {
                    (survey.horizon, survey.subtrees) =
                        (survey.horizon + 1 + survey.horizon / 4, 0);
                    splitter.begin(iteration, survey.horizon);
                    splitter.open(iteration.estimate);
                }
                DfsEvent::Paused | DfsEvent::Solved(_) => {}
            }
            survey.best = Some(survey.horizon).filter(|_| survey.subtrees > 1).or(survey.best);
        }
        Ok(survey.best)
    }

    /// Runs the workers, side by side or one after another. `None` if one of them got no thread.
    fn work(
        &mut self,
        has_threads: bool,
        deepening: &mut Deepening<G>,
        start: &G,
        heuristic: &mut H,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<IterationEnd<G::Move>>, Unsolved> {
        let (threads, dfs_nodes) = (self.hand_over.threads, deepening.dfs_nodes(budget));
        let Deepening { dfs, reachability, iteration, .. } = deepening;
        let shared = SharedIteration {
            splitter: Mutex::new(&mut self.splitter),
            iteration,
            dfs_nodes: AtomicU64::new(dfs_nodes),
            cheapest: AtomicU64::new(iteration.cheapest),
            was_cut_short: AtomicBool::new(iteration.was_cut_short),
            over: Stop::new(),
        };
        let own = IdaWorker { shared: &shared, dfs, heuristic };
        let helpers = self.helpers.iter_mut().map(|(dfs, heuristic)| IdaWorker {
            shared: &shared,
            dfs,
            heuristic,
        });
        let mut results = Vec::new();
        if has_threads {
            let job = |helper: _| -> Job<'_, _> {
                let mut budget = budget.fork(threads);
                Box::new(move || (IdaWorker::work(helper, None, &mut budget), budget.nodes()))
            };
            let (first, others) =
                threads::alongside(&shared.over, helpers.map(job).collect(), |_| {
                    let mut budget = budget.fork(threads);
                    (own.work(Some((reachability, start)), &mut budget), budget.nodes())
                });
            for (result, nodes) in [first].into_iter().chain(others) {
                budget.count(nodes)?;
                results.push(result);
            }
        } else {
            results.push(own.work(Some((reachability, start)), budget));
            results.extend(helpers.map(|helper| helper.work(None, budget)));
        }

        let is_over = shared.over.is_stopped();
        (iteration.cheapest, iteration.was_cut_short) =
            (shared.cheapest.into_inner(), shared.was_cut_short.into_inner());
        let has_all = results.len() == threads;
        // A solution counts first, and a limit last.
        rank_by_key(&mut results, |result| match result {
            Ok(Some(_)) => 0,
            Err(reason) => 1 + u8::from(*reason == Unsolved::Limit),
            Ok(None) => 3,
        });
        if let Some(route) = results.swap_remove(0)? {
            return Ok(Some(IterationEnd::Solved(route)));
        }
        if is_over {
            return Ok(Some(IterationEnd::TooLarge));
        }
        let searches = self.helpers.iter().map(|(dfs, _)| dfs).chain([&self.splitter]);
        let next_bound = searches.fold(dfs.next_bound, |least, dfs| least.min(dfs.next_bound));
        has_all.then(|| iteration.end(next_bound)).transpose()
    }
}

/// What the threads of one iteration have in common.
struct SharedIteration<'a, G: Game> {
    splitter: Mutex<&'a mut BoundedDfs<G>>,
    iteration: &'a Iteration,
    dfs_nodes: AtomicU64,
    /// These two stand for the fields of the iteration.
    cheapest: AtomicU64,
    was_cut_short: AtomicBool,
    over: Stop,
}

impl<G: Game + Eq> SharedIteration<'_, G> {
    /// Takes note of a solution, and returns its route if it is optimal.
    fn found(&self, cost: u64, dfs: &BoundedDfs<G>) -> Option<Route<G::Move>> {
        self.cheapest.fetch_min(cost, Relaxed);
        (cost <= self.iteration.lowest).then(|| dfs.route())
    }

    fn bound(&self) -> u64 {
        self.iteration.bound.min(self.cheapest.load(Relaxed).saturating_sub(1))
    }
}

struct IdaWorker<'a, 's, G: Game, H> {
    shared: &'a SharedIteration<'s, G>,
    dfs: &'a mut BoundedDfs<G>,
    heuristic: &'a mut H,
}

impl<G: Game + Eq, H: Heuristic<G>> IdaWorker<'_, '_, G, H> {
    /// The caller's thread also runs the `reachability` search, from the start.
    fn work(
        mut self,
        reachability: Option<(&mut Reachability<G>, &G)>,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<Route<G::Move>>, Unsolved> {
        let result = self.search_subtrees(reachability, budget);
        if !matches!(result, Ok(None)) {
            self.shared.over.stop();
        }
        result
    }

    fn search_subtrees(
        &mut self,
        mut reachability: Option<(&mut Reachability<G>, &G)>,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<Route<G::Move>>, Unsolved> {
        let Self { shared, dfs, heuristic } = self;
        while !shared.over.is_stopped() {
            let before = budget.nodes();
            dfs.bound = shared.bound();
            let mut route = None;
            match dfs.advance::<Cost>(*heuristic, budget)? {
                DfsEvent::Paused => {}
                DfsEvent::Horizon(_) => shared.was_cut_short.store(true, Relaxed),
                DfsEvent::Solved(cost) => route = shared.found(cost, dfs),
                DfsEvent::Finished => {
                    // A poisoned lock means that another thread's panic is on its way to the caller.
                    let Ok(mut splitter) = shared.splitter.lock() else { break };
                    splitter.bound = shared.bound();
                    match splitter.advance::<Cost>(*heuristic, budget)? {
                        DfsEvent::Paused => {}
                        DfsEvent::Horizon(estimate) => {
                            dfs.follow(&splitter)?;
                            dfs.open(estimate);
                        }
                        DfsEvent::Solved(cost) => route = shared.found(cost, &splitter),
                        DfsEvent::Finished => break,
                    }
                }
            }
            let nodes = budget.nodes() - before;
            let dfs_nodes = shared.dfs_nodes.fetch_add(nodes, Relaxed) + nodes;
            if let (None, Some((reachability, start))) = (&route, &mut reachability) {
                reachability.allot(dfs_nodes);
                route = reachability.catch_up::<Cost>(start, *heuristic, budget)?;
            }
            if route.is_some() {
                return Ok(route);
            }
            if dfs_nodes > shared.iteration.allowed {
                shared.over.stop();
            }
        }
        Ok(None)
    }
}
