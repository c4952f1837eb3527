//! An iteration of IDA* on several threads.
//!
//! A scout walks the top of the tree, and each thread in turn takes it on to the next position at
//! its horizon and searches below that. Subtrees are thus begun in the order of a single thread,
//! so the last iteration ends after about as many nodes, and no work is done twice.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, PoisonError};

use super::Heuristic;
use super::deepening::{Deepening, Iteration, Verdict};
use super::descent::{Descent, Progress};
use super::pass::Pass;
use super::run::{Cost, Halt, Route, Run};
use crate::runtime::threads::{self, Job};
use crate::{Game, Stop};

/// After an iteration smaller than this, the next is not worth a thread.
const SOLO_NODES: u64 = 2048;
/// Subtrees differ vastly in size, so it takes many to keep the threads level.
const SUBTREES_PER_THREAD: usize = 512;

type Outcome<G> = Result<Verdict<<G as Game>::Move>, Halt>;
type Iterate<G, H> =
    fn(&mut Team<G, H>, &mut Deepening<G>, &Iteration<G>, &mut H, &mut Run) -> Outcome<G>;

pub(super) struct Team<G: Game, H> {
    threads: usize,
    /// Proves that the types may go to other threads, so that nothing else has to ask it of them.
    iterate: Iterate<G, H>,
    scout: Descent<G>,
    helpers: Vec<(Descent<G>, H)>,
}

impl<G: Game, H> Team<G, H> {
    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn iterate(
        &mut self,
        deepening: &mut Deepening<G>,
        iteration: &Iteration<G>,
        heuristic: &mut H,
        run: &mut Run,
    ) -> Outcome<G> {
        (self.iterate)(self, deepening, iteration, heuristic, run)
    }
}

impl<G: Game<Move: Send> + Eq + Send, H: Heuristic<G> + Clone + Send> Team<G, H> {
    /// `None` if that makes one thread. 0 asks for one on each core.
    pub fn new(threads: usize) -> Option<Self> {
        let threads = threads::count(threads);
        let (scout, helpers) = (Descent::new(), Vec::new());
        (threads > 1).then_some(Self { threads, iterate: Self::share_out, scout, helpers })
    }

    fn share_out(
        &mut self,
        deepening: &mut Deepening<G>,
        iteration: &Iteration<G>,
        heuristic: &mut H,
        run: &mut Run,
    ) -> Outcome<G> {
        // A walk that only grows longer has nothing to share, and one near its node limit would
        // stop at its thread's part of it.
        let is_large = iteration.last_size >= SOLO_NODES
            && run.nodes_left() / self.threads as u64 > iteration.last_size;
        let horizon = if is_large { self.find_horizon(iteration, heuristic, run)? } else { None };
        let Some(horizon) = horizon else {
            return deepening.iterate::<Cost>(iteration, heuristic, run);
        };
        self.scout.begin(iteration.bound, horizon);
        self.scout.open::<Cost>(iteration.estimate, heuristic, run)?;
        self.helpers.resize_with(self.threads - 1, || (Descent::new(), heuristic.clone()));
        for (descent, _) in &mut self.helpers {
            descent.restart(iteration.start, iteration.bytes)?;
        }
        let shared = Shared {
            scout: Mutex::new(&mut self.scout),
            bound: iteration.bound,
            lowest: iteration.lowest,
            allowed: iteration.allowed,
            walked: AtomicU64::new(deepening.walked(run)),
            cheapest: AtomicU64::new(u64::MAX),
            was_cut_short: AtomicBool::new(false),
            over: Stop::new(),
        };
        let mut jobs: Vec<Job<'_, _>> = Vec::new();
        for (descent, heuristic) in &mut self.helpers {
            let worker =
                Worker { shared: &shared, descent, heuristic, run: run.fork(self.threads) };
            jobs.push(Box::new(move || worker.work(None)));
        }
        let (own, mut ends) = threads::alongside(&shared.over, jobs, |started| {
            let Deepening { descent, pass } = deepening;
            let run = run.fork(if started == 0 { 1 } else { self.threads });
            Worker { shared: &shared, descent, heuristic, run }.work(Some((pass, iteration.start)))
        });
        ends.insert(0, own);
        shared.conclude(ends, run)
    }

    /// A depth with enough subtrees below it, if a small part of the work can find one.
    fn find_horizon(
        &mut self,
        iteration: &Iteration<G>,
        heuristic: &mut H,
        run: &mut Run,
    ) -> Result<Option<u32>, Halt> {
        self.scout.restart(iteration.start, iteration.bytes)?;
        let allowed = run.nodes() + iteration.last_size / 8;
        let (mut horizon, mut best) = (1, None);
        while !run.is_too_deep(horizon) {
            self.scout.begin(iteration.bound, horizon);
            self.scout.open::<Cost>(iteration.estimate, heuristic, run)?;
            let mut subtrees = 0;
            loop {
                match self.scout.advance::<Cost>(heuristic, run)? {
                    Progress::Horizon(_) => subtrees += 1,
                    Progress::Finished if subtrees == 0 => return Ok(best),
                    Progress::Finished => break,
                    Progress::Paused | Progress::Solved(_) => {}
                }
                best = Some(horizon).filter(|_| subtrees > 1).or(best);
                if subtrees >= SUBTREES_PER_THREAD * self.threads || run.nodes() > allowed {
                    return Ok(best);
                }
            }
            horizon += 1 + horizon / 4;
        }
        Ok(best)
    }
}

/// What the threads of one iteration have in common.
struct Shared<'a, G: Game> {
    scout: Mutex<&'a mut Descent<G>>,
    bound: u64,
    lowest: u64,
    allowed: u64,
    walked: AtomicU64,
    /// The cost of the best solution that is not known to be optimal.
    cheapest: AtomicU64,
    was_cut_short: AtomicBool,
    over: Stop,
}

/// How one thread ended.
struct End<M> {
    result: Result<Option<Route<M>>, Halt>,
    nodes: u64,
    next_bound: u64,
}

impl<G: Game> Shared<'_, G> {
    fn conclude(self, ends: Vec<End<G::Move>>, run: &mut Run) -> Outcome<G> {
        run.count(ends.iter().map(|end| end.nodes).sum())?;
        let scout = self.scout.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (mut total, mut halt) = (self.cheapest.into_inner().min(scout.next_bound), None);
        for end in ends {
            match end.result {
                Ok(Some(route)) => return Ok(Verdict::Solved(route)),
                Ok(None) => total = total.min(end.next_bound),
                Err(reason) => halt = halt.or(Some(reason)),
            }
        }
        match halt {
            Some(reason) => Err(reason),
            None if self.over.is_stopped() => Ok(Verdict::TooLarge),
            None => Verdict::finished(total, self.was_cut_short.into_inner()),
        }
    }

    /// Takes note of a solution, and returns its route if it is optimal.
    fn found(
        &self,
        cost: u64,
        descent: &Descent<G>,
        run: &mut Run,
    ) -> Result<Option<Route<G::Move>>, Halt>
    where
        G: Eq,
    {
        self.cheapest.fetch_min(cost, Relaxed);
        (cost <= self.lowest).then(|| descent.route(run)).transpose()
    }

    fn bound(&self) -> u64 {
        self.bound.min(self.cheapest.load(Relaxed).saturating_sub(1))
    }
}

struct Worker<'a, 's, G: Game, H> {
    shared: &'a Shared<'s, G>,
    descent: &'a mut Descent<G>,
    heuristic: &'a mut H,
    run: Run,
}

impl<G: Game + Eq, H: Heuristic<G>> Worker<'_, '_, G, H> {
    /// The caller's thread also runs the reachability `pass`, from the start.
    fn work(mut self, pass: Option<(&mut Pass<G>, &G)>) -> End<G::Move> {
        self.descent.begin(self.shared.bound, self.run.max_depth.unwrap_or(u32::MAX));
        let result = self.walk(pass);
        if !matches!(result, Ok(None)) {
            self.shared.over.stop();
        }
        End { result, nodes: self.run.nodes(), next_bound: self.descent.next_bound }
    }

    fn walk(
        &mut self,
        mut pass: Option<(&mut Pass<G>, &G)>,
    ) -> Result<Option<Route<G::Move>>, Halt> {
        let Self { shared, descent, heuristic, run } = self;
        while !shared.over.is_stopped() {
            let before = run.nodes();
            descent.bound = shared.bound();
            let mut route = None;
            match descent.advance::<Cost>(*heuristic, run)? {
                Progress::Paused => {}
                Progress::Horizon(_) => shared.was_cut_short.store(true, Relaxed),
                Progress::Solved(cost) => route = shared.found(cost, descent, run)?,
                Progress::Finished => {
                    // A poisoned lock means that another thread's panic is on its way to the caller.
                    let Ok(mut scout) = shared.scout.lock() else { break };
                    scout.bound = shared.bound();
                    match scout.advance::<Cost>(*heuristic, run)? {
                        Progress::Paused => {}
                        Progress::Horizon(estimate) => {
                            descent.follow(&scout, run)?;
                            drop(scout);
                            descent.open::<Cost>(estimate, *heuristic, run)?;
                        }
                        Progress::Solved(cost) => route = shared.found(cost, &scout, run)?,
                        Progress::Finished => break,
                    }
                }
            }
            let nodes = run.nodes() - before;
            let walked = shared.walked.fetch_add(nodes, Relaxed) + nodes;
            if let (None, Some((pass, start))) = (&route, &mut pass) {
                route = pass.keep_up::<Cost>(walked, start, *heuristic, run)?;
            }
            if route.is_some() {
                return Ok(route);
            }
            if walked > shared.allowed {
                shared.over.stop();
            }
        }
        Ok(None)
    }
}
