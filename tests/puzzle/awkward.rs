//! Puzzles that break searches: long, wide, closed, badly hashed, or not puzzles at all.

use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use plywise::Error;
use plywise::games::sliding::{Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::{
    AStar, Beam, Bfs, Bidirectional, Blur, Dfs, IdaStar, Iddfs, PuzzleMap, Reversible, Solution,
};

use crate::common::sized;
use crate::eight_puzzle::every_board;
use crate::graph::{Graph, OPEN, Place, SOLVED};
use crate::{AMPLE, Named, replay, solved_cost, zero};

/// A puzzle that every search can take.
trait Puzzle: Reversible + Eq {
    /// Tells it from the other positions.
    fn bytes(&self) -> Vec<u8>;
}

/// Maps the whole puzzle, and then reads off a solution.
struct Mapping;

impl<G: Puzzle> PuzzleSearch<G> for Mapping {
    fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
        PuzzleMap::builder().build(start, limits)?.solve(start, limits)
    }
}

/// Builds a database from a blur that keeps everything, and then follows it.
struct Blurring;

impl<G: Puzzle> PuzzleSearch<G> for Blurring {
    fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
        AStar::new(Blur::new(G::bytes).build(start, &start.goals(), limits)?).solve(start, limits)
    }
}

/// The searches that ask more of a puzzle or of their caller than the others do.
fn further_searches<'a, G: Puzzle + 'a>(heuristic: impl Heuristic<G> + 'a) -> Named<'a, G> {
    vec![
        ("anytime AStar", Box::new(AStar::new(heuristic).weight(2.0).anytime(true))),
        ("Bidirectional", Box::new(Bidirectional::new())),
        ("PuzzleMap", Box::new(Mapping)),
        ("Blur", Box::new(Blurring)),
    ]
}

fn all_searches<'a, G: Puzzle + 'a>(heuristic: impl Heuristic<G> + Clone + 'a) -> Named<'a, G> {
    let others = crate::all_searches(heuristic.clone(), AMPLE);
    others.into_iter().chain(further_searches(heuristic)).collect()
}

fn complete_searches<'a, G: Puzzle + 'a>(
    heuristic: impl Heuristic<G> + Clone + 'a,
) -> Named<'a, G> {
    let others = crate::complete_searches(heuristic.clone(), AMPLE);
    others.into_iter().chain(further_searches(heuristic)).collect()
}

impl Puzzle for Graph {
    fn bytes(&self) -> Vec<u8> {
        self.at.to_le_bytes().into()
    }
}

/// A corridor with `copies` equal moves at each step.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Chain {
    left: u32,
    copies: u8,
}

impl Game for Chain {
    type Move = u8;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.left == 0 { SOLVED } else { OPEN }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend(0..self.copies);
    }
    fn play(&mut self, _: &u8) {
        self.left -= 1;
    }
}

impl Reversible for Chain {
    fn goals(&self) -> Vec<Self> {
        vec![Self { left: 0, ..*self }]
    }
    fn predecessors(&self, mut visit: impl FnMut(Self)) {
        (0..self.copies).for_each(|_| visit(Self { left: self.left + 1, ..*self }));
    }
}

impl Puzzle for Chain {
    fn bytes(&self) -> Vec<u8> {
        self.left.to_le_bytes().into()
    }
}

#[test]
fn a_solution_can_be_a_million_moves_long() {
    let chain = Chain { left: sized(10_000, 1_000_000), copies: 1 };
    for (name, search) in crate::all_searches(zero, AMPLE) {
        assert_eq!(solved_cost(search, &chain), u64::from(chain.left), "{name}");
    }
    // Some of these go through the puzzle several times.
    let chain = Chain { left: chain.left / 5, copies: 1 };
    for (name, search) in further_searches(zero) {
        assert_eq!(solved_cost(search, &chain), u64::from(chain.left), "{name}");
    }
}

#[test]
fn a_solution_of_990_moves_needs_no_more_stack_than_windows_gives() {
    let solve = || {
        for (name, search) in all_searches(zero) {
            assert_eq!(solved_cost(search, &Chain { left: 990, copies: 1 }), 990, "{name}");
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(solve).unwrap().join().unwrap();
}

#[test]
#[ignore = "takes half a minute without optimisation"]
fn a_solution_can_be_ten_million_moves_long() {
    let chain = Chain { left: 10_000_000, copies: 1 };
    for (name, search) in crate::complete_searches(zero, AMPLE) {
        assert_eq!(solved_cost(search, &chain), 10_000_000, "{name}");
    }
}

#[test]
fn a_position_can_have_a_hundred_thousand_moves() {
    let width = sized(10_000, 100_000);
    let mut edges: Vec<_> = (1..=width).map(|to| (0, to, 1)).collect();
    edges.push((width - 1, width + 1, 1));
    let graph = Graph::new(&edges, width + 1);
    for (name, search) in all_searches(zero) {
        assert_eq!(solved_cost(search, &graph), 2, "{name}");
    }
}

/// 64 KB of state. Each of its three moves leads somewhere new, and only the last towards the goal.
#[derive(Clone)]
struct Barge {
    left: u32,
    astray: u64,
    cargo: [u8; 1 << 16],
}

impl Barge {
    fn new(left: u32) -> Self {
        Self { left, astray: 0, cargo: [0; 1 << 16] }
    }

    fn distance(&self) -> u32 {
        self.left + if self.astray == 0 { 0 } else { 1000 }
    }
}

impl PartialEq for Barge {
    fn eq(&self, other: &Self) -> bool {
        (self.left, self.astray) == (other.left, other.astray)
    }
}

impl Eq for Barge {}

impl Hash for Barge {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.left, self.astray).hash(state);
    }
}

impl Game for Barge {
    type Move = u8;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        match (self.left, self.astray) {
            (0, 0) => SOLVED,
            (0, _) => Turn::Over(Outcome::Loss(0)),
            _ => OPEN,
        }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend([2, 1, 0]);
    }
    fn play(&mut self, turn: &u8) {
        self.astray = self.astray.wrapping_mul(3).wrapping_add(u64::from(*turn));
        self.left -= 1;
        self.cargo[0] ^= 1;
    }
}

impl Reversible for Barge {
    fn goals(&self) -> Vec<Self> {
        vec![Self::new(0)]
    }
    fn predecessors(&self, mut visit: impl FnMut(Self)) {
        visit(Self { astray: self.astray / 3, ..Self::new(self.left + 1) });
    }
}

impl Puzzle for Barge {
    fn bytes(&self) -> Vec<u8> {
        [self.left.into(), self.astray].map(u64::to_le_bytes).concat()
    }
}

/// Runs `test` on a 2 MB stack, with every search over `heuristic` and one on two threads.
fn with_barge_searches(
    heuristic: &(dyn Fn(&Barge) -> u32 + Sync),
    test: impl FnOnce(Named<'_, Barge>) + Send,
) {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(2 << 20);
        let run = || {
            let mut searches = all_searches(heuristic);
            searches.push(("IdaStar on two threads", Box::new(IdaStar::new(heuristic).threads(2))));
            test(searches);
        };
        thread.spawn_scoped(scope, run).unwrap().join().unwrap();
    });
}

fn is_informed(name: &str) -> bool {
    !["Bfs", "Dfs", "Iddfs", "Bidirectional", "PuzzleMap", "Blur"].contains(&name)
}

#[test]
fn a_state_can_take_64_kb() {
    with_barge_searches(&Barge::distance, |searches| {
        for (name, search) in searches {
            // A hundred states in recursive frames would overflow the stack.
            let moves = if is_informed(name) && name != "wide Beam" { 100 } else { 5 };
            assert_eq!(solved_cost(search, &Barge::new(moves)), u64::from(moves), "{name}");
        }
    });
}

#[test]
fn a_slow_heuristic_is_called_no_more_once_the_time_is_up() {
    let calls = AtomicU32::new(0);
    let slow = |_: &Barge| {
        calls.fetch_add(1, Relaxed);
        std::thread::sleep(Duration::from_millis(2));
        0
    };
    with_barge_searches(&slow, |searches| {
        for (name, mut search) in searches.into_iter().filter(|(name, _)| is_informed(name)) {
            calls.store(0, Relaxed);
            let result = search.solve(&Barge::new(40), &Limits::time(Duration::from_millis(20)));
            assert!(matches!(result, Err(Error::LimitReached)), "{name}");
            assert!(calls.load(Relaxed) <= 60, "{name}: {calls:?}");
        }
    });
}

#[test]
fn a_search_is_usable_after_its_heuristic_has_panicked() {
    let calls_left = AtomicU32::new(0);
    let fragile = |barge: &Barge| {
        if calls_left.fetch_sub(1, Relaxed) == 1 {
            resume_unwind(Box::new("broken"));
        }
        barge.distance()
    };
    with_barge_searches(&fragile, |searches| {
        for (name, mut search) in searches.into_iter().filter(|(name, _)| is_informed(name)) {
            for calls in [1, 4, 8] {
                calls_left.store(calls, Relaxed);
                let solve = AssertUnwindSafe(|| search.solve(&Barge::new(4), &Limits::none()));
                assert_eq!(catch_unwind(solve).expect_err(name).downcast_ref(), Some(&"broken"));
                assert_eq!(solved_cost(&mut search, &Barge::new(3)), 3, "{name}");
            }
        }
    });
}

#[test]
fn copies_of_a_successor_do_not_multiply() {
    for (name, search) in all_searches(zero) {
        assert_eq!(solved_cost(search, &Chain { left: 30, copies: sized(40, 200) }), 30, "{name}");
    }
}

#[test]
fn dfs_expands_each_position_once() {
    let edges: Vec<_> = (0..500).flat_map(|from| [(from, from + 1, 1); 200]).collect();
    let graph = Graph::new(&[&edges[..], &[(0, 501, 1)]].concat(), 501);
    let solution = Dfs::new().solve(&graph, &Limits::none()).unwrap();
    assert_eq!((solution.cost(), solution.nodes()), (1, 500 * 200 + 1));
}

#[test]
fn a_goal_beyond_the_bound_is_not_taken() {
    let graph = Graph::new(&[(0, 2, 10), (0, 1, 1), (1, 2, 1)], 2);
    assert_eq!(solved_cost(IdaStar::new(zero), &graph), 2);
    assert_eq!(solved_cost(AStar::new(zero), &graph), 2);
    assert_eq!(solved_cost(Iddfs::new(), &graph), 10);
}

/// A sliding puzzle with no solvability test, a constant hash, and a part that is not `Send`.
#[derive(Clone, PartialEq, Eq)]
struct Naive(Rc<()>, SlidingPuzzle);

impl Hash for Naive {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Game for Naive {
    type Move = <SlidingPuzzle as Game>::Move;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        self.1.turn()
    }
    fn moves(&self, moves: &mut Moves<Self::Move>) {
        self.1.moves(moves);
    }
    fn play(&mut self, mv: &Self::Move) {
        self.1.play(mv);
    }
}

impl Reversible for Naive {
    fn goals(&self) -> Vec<Self> {
        vec![Self(Rc::default(), self.1.goal_board())]
    }
    fn predecessors(&self, mut visit: impl FnMut(Self)) {
        self.1.predecessors(|board| visit(Self(Rc::default(), board)));
    }
}

impl Puzzle for Naive {
    fn bytes(&self) -> Vec<u8> {
        self.1.tiles().iter().map(|&tile| tile as u8).collect()
    }
}

#[test]
fn a_closed_space_is_unsolvable_without_a_solvability_test() {
    for (rows, columns, tiles) in [(2, 2, &[1, 0, 2, 3][..]), (2, 3, &[2, 1, 3, 4, 5, 0])] {
        let board = Naive(Rc::default(), SlidingPuzzle::new(rows, columns, tiles).unwrap());
        let manhattan = |board: &Naive| Manhattan::default().estimate(&board.1);
        for (name, mut search) in complete_searches(manhattan) {
            let result = search.solve(&board, &Limits::nodes(1_000_000));
            assert!(matches!(result, Err(Error::Unsolvable)), "{name}: {result:?}");
        }
    }
}

#[test]
fn a_constant_hash_costs_only_time() {
    // Far enough out that the index outgrows its first page.
    let (board, _) =
        every_board().iter().rfind(|(_, distance)| *distance == sized(11, 14)).unwrap();
    assert_eq!(solved_cost(Bfs::new(), &Naive(Rc::default(), board.clone())), sized(11, 14));
}

#[test]
fn costs_that_all_differ_do_not_take_an_iteration_each() {
    // A binary tree: the textbook's bounds would take some 2^23 nodes to reach its dearest leaf.
    let mut rng = Rng::new(3);
    let mut edges: Vec<_> =
        (1..4095).map(|to| ((to - 1) / 2, to, 1 + rng.below(1_000_000) as u32)).collect();
    edges.push((4094, 4095, 20_000_000));
    let graph = Graph::new(&edges, 4095);
    // This cap leaves no room for the pass that remembers positions.
    let solution = IdaStar::new(zero).memory(8000).solve(&graph, &Limits::nodes(200_000));
    replay(&graph, &solution.unwrap());
}

#[test]
fn chance_and_second_players_are_refused() {
    for turn in [Turn::Chance, Turn::Player(1)] {
        let places = [(OPEN, 1), (turn, 2), (SOLVED, 2)];
        let places = places.map(|(turn, next)| Place { turn, exits: vec![(next, 1)] });
        let graph = Graph { places: places.into(), at: 0 };
        for (name, mut search) in all_searches(zero) {
            for at in [0, 1] {
                let error = search.solve(&graph.at(at), &Limits::none()).unwrap_err();
                assert!(error.to_string().contains("player 0 alone"), "{name}: {error}");
            }
        }
    }
}

#[test]
fn senseless_options_are_named() {
    let (chain, limits) = (Chain { left: 1, copies: 1 }, Limits::none());
    for weight in [0.5, -1.0, f32::NAN, f32::INFINITY] {
        let error = AStar::new(zero).weight(weight).solve(&chain, &limits).unwrap_err();
        assert!(error.to_string().contains("AStar::weight"), "{error}");
    }
    let error = Beam::new(zero).width(0).solve(&chain, &limits).unwrap_err();
    assert!(error.to_string().contains("Beam::width"), "{error}");
}

#[test]
fn extreme_estimates_and_weights_do_not_overflow() {
    let graph = Graph::new(&[(0, 1, u32::MAX), (1, 0, u32::MAX), (1, 2, u32::MAX)], 2);
    let highest = |_: &Graph| u32::MAX;
    let mut searches = all_searches(highest);
    searches.push(("heaviest AStar", Box::new(AStar::new(highest).weight(f32::MAX))));
    for (name, search) in searches {
        assert_eq!(solved_cost(search, &graph), 2 * u64::from(u32::MAX), "{name}");
    }
}
