//! An iteration of IDA* on several threads.
//!
//! The tree is split at a fixed depth, the horizon. One shared search, the splitter, covers the part
//! above it. An idle thread advances the splitter to its next position at the horizon, and searches
//! the subtree below that. Subtrees are thus begun in the order that a single thread would take, so
//! the last iteration ends after about as many nodes, and no work is done twice.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, PoisonError};

use super::bounded_dfs::{BoundedDfs, DfsEvent};
use super::deepening::{Deepening, IdaIteration, IterationEnd};
use super::reachability::Reachability;
use crate::puzzle::Heuristic;
use crate::puzzle::common::{Cost, PuzzleBudget, Route, Unsolved};
use crate::runtime::threads::{self, HandOver, Job};
use crate::{Game, Stop};

/// After an iteration smaller than this, the next is not worth a thread.
const FEWEST_PARALLEL_NODES: u64 = 2048;
/// Subtrees differ vastly in size, so it takes many to keep the threads equally busy.
const SUBTREES_PER_THREAD: usize = 512;

type IterationResult<G> = Result<IterationEnd<<G as Game>::Move>, Unsolved>;
type Iterate<G, H> = fn(
    &mut ParallelIda<G, H>,
    &mut Deepening<G>,
    &IdaIteration<G>,
    &mut H,
    &mut PuzzleBudget,
) -> IterationResult<G>;

pub(super) struct ParallelIda<G: Game, H> {
    pub hand_over: HandOver<Iterate<G, H>>,
    splitter: BoundedDfs<G>,
    helpers: Vec<(BoundedDfs<G>, H)>,
}

impl<G: Game<Move: Send> + Eq + Send, H: Heuristic<G> + Clone + Send> ParallelIda<G, H> {
    /// `None` if that makes one thread. 0 asks for one on each core.
    pub fn new(threads: usize) -> Option<Self> {
        let hand_over = HandOver::new(threads, Self::iterate as Iterate<G, H>)?;
        Some(Self { hand_over, splitter: BoundedDfs::new(), helpers: Vec::new() })
    }

    fn iterate(
        &mut self,
        deepening: &mut Deepening<G>,
        iteration: &IdaIteration<G>,
        heuristic: &mut H,
        budget: &mut PuzzleBudget,
    ) -> IterationResult<G> {
        let threads = self.hand_over.threads;
        // Near the node limit, a thread would stop at its own part of it while nodes are left.
        let is_large = iteration.last_size >= FEWEST_PARALLEL_NODES
            && budget.nodes_left() / threads as u64 > iteration.last_size;
        let horizon =
            if is_large { self.find_horizon(iteration, heuristic, budget)? } else { None };
        let Some(horizon) = horizon else {
            return deepening.iterate::<Cost>(iteration, heuristic, budget);
        };
        self.splitter.begin(iteration.bound, horizon);
        self.splitter.open::<Cost>(iteration.estimate, heuristic, budget)?;
        self.helpers.resize_with(threads - 1, || (BoundedDfs::new(), heuristic.clone()));
        for (dfs, _) in &mut self.helpers {
            dfs.restart(iteration.start, iteration.bytes)?;
        }
        let shared = SharedIteration {
            splitter: Mutex::new(&mut self.splitter),
            bound: iteration.bound,
            lowest: iteration.lowest,
            allowed: iteration.allowed,
            dfs_nodes: AtomicU64::new(deepening.dfs_nodes(budget)),
            cheapest: AtomicU64::new(u64::MAX),
            was_cut_short: AtomicBool::new(false),
            over: Stop::new(),
        };
        let mut jobs: Vec<Job<'_, _>> = Vec::new();
        for (dfs, heuristic) in &mut self.helpers {
            let worker =
                IdaWorker { shared: &shared, dfs, heuristic, budget: budget.fork(threads) };
            jobs.push(Box::new(move || worker.work(None)));
        }
        let (own, mut ends) = threads::alongside(&shared.over, jobs, |started| {
            let Deepening { dfs, reachability } = deepening;
            let budget = budget.fork(if started == 0 { 1 } else { threads });
            IdaWorker { shared: &shared, dfs, heuristic, budget }
                .work(Some((reachability, iteration.start)))
        });
        ends.insert(0, own);
        shared.conclude(ends, budget)
    }

    /// A depth with enough subtrees below it. The search for it may take an eighth of the nodes of
    /// the last iteration. `None` if it finds no depth at which the tree branches.
    fn find_horizon(
        &mut self,
        iteration: &IdaIteration<G>,
        heuristic: &mut H,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<u32>, Unsolved> {
        self.splitter.restart(iteration.start, iteration.bytes)?;
        let allowed = budget.nodes() + iteration.last_size / 8;
        let (mut horizon, mut best) = (1, None);
        while !budget.is_too_deep(horizon) {
            self.splitter.begin(iteration.bound, horizon);
            self.splitter.open::<Cost>(iteration.estimate, heuristic, budget)?;
            let mut subtrees = 0;
            loop {
                match self.splitter.advance::<Cost>(heuristic, budget)? {
                    DfsEvent::Horizon(_) => subtrees += 1,
                    DfsEvent::Finished if subtrees == 0 => return Ok(best),
                    DfsEvent::Finished => break,
                    DfsEvent::Paused | DfsEvent::Solved(_) => {}
                }
                best = Some(horizon).filter(|_| subtrees > 1).or(best);
                if subtrees >= SUBTREES_PER_THREAD * self.hand_over.threads
                    || budget.nodes() > allowed
                {
                    return Ok(best);
                }
            }
            horizon += 1 + horizon / 4;
        }
        Ok(best)
    }
}

/// What the threads of one iteration have in common.
struct SharedIteration<'a, G: Game> {
    splitter: Mutex<&'a mut BoundedDfs<G>>,
    bound: u64,
    lowest: u64,
    allowed: u64,
    dfs_nodes: AtomicU64,
    /// The cost of the best solution that is not known to be optimal.
    cheapest: AtomicU64,
    was_cut_short: AtomicBool,
    over: Stop,
}

/// How one thread ended.
struct WorkerEnd<M> {
    result: Result<Option<Route<M>>, Unsolved>,
    nodes: u64,
    next_bound: u64,
}

impl<G: Game> SharedIteration<'_, G> {
    fn conclude(
        self,
        ends: Vec<WorkerEnd<G::Move>>,
        budget: &mut PuzzleBudget,
    ) -> IterationResult<G> {
        budget.count(ends.iter().map(|end| end.nodes).sum())?;
        let splitter = self.splitter.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (mut total, mut unsolved) = (self.cheapest.into_inner().min(splitter.next_bound), None);
        for end in ends {
            match end.result {
                Ok(Some(route)) => return Ok(IterationEnd::Solved(route)),
                Ok(None) => total = total.min(end.next_bound),
                Err(reason) => unsolved = unsolved.or(Some(reason)),
            }
        }
        match unsolved {
            Some(reason) => Err(reason),
            None if self.over.is_stopped() => Ok(IterationEnd::TooLarge),
            None => IterationEnd::finished(total, self.was_cut_short.into_inner()),
        }
    }

    /// Takes note of a solution, and returns its route if it is optimal.
    fn found(
        &self,
        cost: u64,
        dfs: &BoundedDfs<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<Route<G::Move>>, Unsolved>
    where
        G: Eq,
    {
        self.cheapest.fetch_min(cost, Relaxed);
        (cost <= self.lowest).then(|| dfs.route(budget)).transpose()
    }

    fn bound(&self) -> u64 {
        self.bound.min(self.cheapest.load(Relaxed).saturating_sub(1))
    }
}

struct IdaWorker<'a, 's, G: Game, H> {
    shared: &'a SharedIteration<'s, G>,
    dfs: &'a mut BoundedDfs<G>,
    heuristic: &'a mut H,
    budget: PuzzleBudget,
}

impl<G: Game + Eq, H: Heuristic<G>> IdaWorker<'_, '_, G, H> {
    /// The caller's thread also runs the `reachability` search, from the start.
    fn work(mut self, reachability: Option<(&mut Reachability<G>, &G)>) -> WorkerEnd<G::Move> {
        self.dfs.begin(self.shared.bound, self.budget.max_depth.unwrap_or(u32::MAX));
        let result = self.search_subtrees(reachability);
        if !matches!(result, Ok(None)) {
            self.shared.over.stop();
        }
        WorkerEnd { result, nodes: self.budget.nodes(), next_bound: self.dfs.next_bound }
    }

    fn search_subtrees(
        &mut self,
        mut reachability: Option<(&mut Reachability<G>, &G)>,
    ) -> Result<Option<Route<G::Move>>, Unsolved> {
        let Self { shared, dfs, heuristic, budget } = self;
        while !shared.over.is_stopped() {
            let before = budget.nodes();
            dfs.bound = shared.bound();
            let mut route = None;
            match dfs.advance::<Cost>(*heuristic, budget)? {
                DfsEvent::Paused => {}
                DfsEvent::Horizon(_) => shared.was_cut_short.store(true, Relaxed),
                DfsEvent::Solved(cost) => route = shared.found(cost, dfs, budget)?,
                DfsEvent::Finished => {
                    // A poisoned lock means that another thread's panic is on its way to the caller.
                    let Ok(mut splitter) = shared.splitter.lock() else { break };
                    splitter.bound = shared.bound();
                    match splitter.advance::<Cost>(*heuristic, budget)? {
                        DfsEvent::Paused => {}
                        DfsEvent::Horizon(estimate) => {
                            dfs.follow(&splitter, budget)?;
                            drop(splitter);
                            dfs.open::<Cost>(estimate, *heuristic, budget)?;
                        }
                        DfsEvent::Solved(cost) => route = shared.found(cost, &splitter, budget)?,
                        DfsEvent::Finished => break,
                    }
                }
            }
            let nodes = budget.nodes() - before;
            let dfs_nodes = shared.dfs_nodes.fetch_add(nodes, Relaxed) + nodes;
            if let (None, Some((reachability, start))) = (&route, &mut reachability) {
                route = reachability.catch_up::<Cost>(dfs_nodes, start, *heuristic, budget)?;
            }
            if route.is_some() {
                return Ok(route);
            }
            if dfs_nodes > shared.allowed {
                shared.over.stop();
            }
        }
        Ok(None)
    }
}
