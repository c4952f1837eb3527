//! IDA* on several threads gives what it gives on one.

use std::cell::OnceCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::Duration;

use plywise::Error;
use plywise::games::sliding::{Goal, Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::IdaStar;

use crate::common::sized;
use crate::eight_puzzle::every_board;
use crate::exactness::erratic_estimates;
use crate::graph::Graph;
use crate::{korf, replay, solved_cost};

/// A heuristic that calls `hook` at each estimate on a thread that the search started.
#[derive(Clone)]
struct Spy<'a> {
    estimates: &'a [u32],
    caller: thread::ThreadId,
    hook: &'a (dyn Fn() + Sync),
}

impl Heuristic<Graph> for Spy<'_> {
    fn estimate(&mut self, game: &Graph) -> u32 {
        if thread::current().id() != self.caller {
            (self.hook)();
        }
        self.estimates.get(game.at).copied().unwrap_or(0)
    }
}

/// The cap leaves no room for the pass that remembers positions, which would finish first.
fn search<'a>(estimates: &'a [u32], hook: &'a (dyn Fn() + Sync)) -> IdaStar<Graph, Spy<'a>> {
    let spy = Spy { estimates, caller: thread::current().id(), hook };
    IdaStar::new(spy).memory(200_000).threads(3)
}

/// Layers of 30 places, each with three exits to the next layer, or now and then one further.
fn layered(layers: usize, costs: &[u32], rng: &mut Rng) -> Graph {
    let goal = 30 * layers;
    let edge = |from: usize| {
        let skips = rng.below(12) == 0;
        let to = 30 * (from / 30 + 1 + usize::from(skips)) + rng.below(30);
        let cost = costs[rng.below(costs.len())] + if skips { 2 * costs[0] } else { 0 };
        (from, to.min(goal), cost)
    };
    Graph::new(&(0..3 * goal).map(|exit| exit / 3).map(edge).collect::<Vec<_>>(), goal)
}

#[test]
fn costs_stay_optimal() {
    let (mut rng, shared) = (Rng::new(1), AtomicU64::new(0));
    let hook = || _ = shared.fetch_add(1, SeqCst);
    let varied: Vec<u32> = (1000..1400).rev().collect();
    for costs in [&[1][..], &[3, 2], &[2, 2, 2, 2, 2, 2, 2, 2, 2, 0], &varied] {
        for _ in 0..sized(1, 4) {
            let graph = layered(11, costs, &mut rng);
            let rows = graph.costs_by_moves();
            let mut estimates = erratic_estimates(rows.last().unwrap(), &mut rng);
            estimates.iter_mut().for_each(|estimate| *estimate /= 8);
            let mut search = search(&estimates, &hook);
            for depth in [7, 9, 11] {
                _ = search.solve(&graph, &Limits::nodes(rng.below(40_000) as u64));
                let limits = if depth == 11 { Limits::none() } else { Limits::depth(depth as u32) };
                match (search.solve(&graph, &limits), rows[depth][0]) {
                    (Ok(solution), Some(cost)) => {
                        replay(&graph, &solution);
                        assert!(solution.moves().len() <= depth);
                        assert_eq!(solution.cost(), cost, "{depth}");
                    }
                    (Err(Error::LimitReached), None) => {}
                    (result, cost) => panic!("{result:?}, expected {cost:?}"),
                }
            }
        }
    }
    assert!(shared.load(SeqCst) > 0, "no work was shared");
}

#[test]
fn sliding_puzzles_keep_their_lengths() {
    for threads in [0, 1, 2, 7] {
        let mut search = IdaStar::new(Manhattan::default()).threads(threads);
        for (board, distance) in every_board().iter().rev().take(sized(2, 40)) {
            assert_eq!(solved_cost(&mut search, board), u64::from(*distance));
        }
        let hard = SlidingPuzzle::solved(5, 5, Goal::BlankLast).unwrap().scrambled(1);
        assert!(matches!(
            search.solve(&hard, &Limits::nodes(sized(30_000, 200_000))),
            Err(Error::LimitReached)
        ));
    }
    let Some(instances) = korf::instances() else { return };
    for number in [12, 42, 55, 79].into_iter().take(sized(0, 4)) {
        let korf::Instance { board, length, .. } = &instances[number - 1];
        assert_eq!(solved_cost(IdaStar::new(Manhattan::default()).threads(2), board), *length);
    }
}

/// Every place leads to three others, and none to the goal.
fn closed_maze() -> Graph {
    let exits = |from| [1, 7, 31].map(|step| (from, (3 * from + step) % 500, 1));
    Graph::new(&(0..500).flat_map(exits).collect::<Vec<_>>(), 500)
}

#[test]
fn a_closed_space_is_unsolvable() {
    let result = search(&[], &|| {}).memory(1 << 30).solve(&closed_maze(), &Limits::none());
    assert!(matches!(result, Err(Error::Unsolvable)), "{result:?}");
}

#[test]
fn a_stop_or_a_panic_on_one_thread_ends_them_all() {
    let stop = Stop::new();
    let result =
        search(&[], &|| stop.stop()).solve(&closed_maze(), &Limits::none().with_stop(&stop));
    assert!(matches!(result, Err(Error::LimitReached)), "{result:?}");

    let fail = || panic::resume_unwind(Box::new("broken"));
    let solve = AssertUnwindSafe(|| search(&[], &fail).solve(&closed_maze(), &Limits::none()));
    assert_eq!(panic::catch_unwind(solve).unwrap_err().downcast_ref(), Some(&"broken"));
}

#[test]
fn no_thread_is_left_behind() {
    thread_local!(static TOKEN: OnceCell<Arc<()>> = const { OnceCell::new() });
    let (token, maze, calls) = (Arc::new(()), closed_maze(), AtomicU64::new(0));
    let hook = || {
        calls.fetch_add(1, SeqCst);
        TOKEN.with(|own| _ = own.get_or_init(|| Arc::clone(&token)));
    };
    let (mut search, mut searches) = (search(&[], &hook), 0u64);
    while searches < 100 || calls.load(SeqCst) == 0 {
        // A slow machine needs longer before it shares any work.
        let time = Duration::from_micros((50 * searches) << searches.saturating_sub(100));
        assert!(matches!(search.solve(&maze, &Limits::time(time)), Err(Error::LimitReached)));
        assert_eq!(Arc::strong_count(&token), 1);
        searches += 1;
        assert!(searches < 112, "no work was shared");
    }
}
