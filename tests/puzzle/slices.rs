//! Searches that go on where they stopped, and what they report meanwhile.

use std::cell::Cell;
use std::iter::zip;

use plywise::Error;
use plywise::games::sliding::{Goal, Manhattan, SlidingPuzzle};
use plywise::play::BackgroundSolve;
use plywise::prelude::*;
use plywise::puzzle::{AStar, Beam, Bfs, Bidirectional, IdaStar, PuzzleReport, Solution};

use crate::common::sized;
use crate::deepening::{TIGHT, corridor_and_thicket};
use crate::graph::Graph;
use crate::{AMPLE, Named, after, all_searches, replay, solved_cost, zero};

fn small_board() -> SlidingPuzzle {
    SlidingPuzzle::solved(2, sized(3, 4), Goal::BlankLast).unwrap().scrambled(4)
}

fn hardest_board() -> SlidingPuzzle {
    "867/254/3_1".parse().unwrap()
}

fn manhattan(board: &SlidingPuzzle) -> u32 {
    Manhattan::default().estimate(board)
}

/// Every search with an incremental heuristic, and with a closure.
fn searches() -> Named<'static, SlidingPuzzle> {
    let mut searches = all_searches(Manhattan::default(), AMPLE);
    searches.extend(all_searches(manhattan, AMPLE).into_iter().skip(3));
    searches.push(("Bidirectional", Box::new(Bidirectional::new())));
    searches.push(("narrow Beam", Box::new(Beam::new(manhattan).width(20))));
    searches
}

/// Calls `search` with the `limits` that are made for each slice, until nothing is unfinished.
fn in_slices<G: Game>(
    search: &mut dyn PuzzleSearch<G>,
    start: &G,
    mut limits: impl FnMut() -> Limits,
    mut check: impl FnMut(&PuzzleReport<G::Move>),
) -> Solution<G::Move> {
    loop {
        let result = search.resume(start, &limits());
        let Some(report) = search.unfinished() else { return result.unwrap() };
        assert!(report.is_paused() && result.is_ok() == report.is_solved());
        check(&report);
    }
}

#[test]
fn slices_of_any_size_add_up_to_the_same_search() {
    let (board, optimum) = (small_board(), solved_cost(Bfs::new(), &small_board()));
    for (name, mut search) in searches() {
        let whole = search.solve(&board, &Limits::none()).unwrap();
        for nodes in [sized(1, 7), 321] {
            let (mut spent, mut bound) = (0, 0);
            let check = |report: &PuzzleReport<_>| {
                spent += nodes;
                assert_eq!(report.nodes(), spent, "{name}");
                assert!((bound..=optimum).contains(&report.lower_bound()), "{name}");
                bound = report.lower_bound();
                let mut end = board.clone();
                report.moves().iter().for_each(|mv| end.try_play(mv).unwrap());
                assert!(manhattan(&end) <= manhattan(&board), "{name}");
            };
            assert_eq!(
                in_slices(&mut search, &board, || Limits::nodes(nodes), check),
                whole,
                "{name}"
            );
        }
    }
}

#[test]
fn leaping_bounds_and_the_pass_that_remembers_survive_slices() {
    let graph = corridor_and_thicket(&mut Rng::new(1));
    for bytes in [TIGHT, AMPLE] {
        let whole = IdaStar::new(zero).memory(bytes).solve(&graph, &Limits::none()).unwrap();
        let sliced =
            in_slices(&mut IdaStar::new(zero).memory(bytes), &graph, || Limits::nodes(13), |_| ());
        assert_eq!(sliced, whole);
    }
}

#[test]
fn a_stop_may_come_at_any_estimate() {
    let (board, mut rng) = (small_board(), Rng::new(1));
    let (stop, calls_left) = (Cell::new(Stop::new()), Cell::new(0));
    let heuristic = |board: &SlidingPuzzle| {
        if calls_left.replace(calls_left.get() - 1) == 0 {
            stop.take().stop();
        }
        manhattan(board)
    };
    for (name, mut search) in all_searches(heuristic, AMPLE) {
        let whole = search.solve(&board, &Limits::none()).unwrap();
        let limits = || {
            let next = Stop::new();
            stop.set(next.clone());
            calls_left.set(rng.below(30) as i64);
            Limits::none().with_stop(&next)
        };
        assert_eq!(in_slices(&mut search, &board, limits, |_| ()).cost(), whole.cost(), "{name}");
    }
}

#[test]
fn threads_go_on_in_slices_large_and_small() {
    let (board, mut rng) = (hardest_board(), Rng::new(1));
    for most in [50, 9000] {
        let mut search = IdaStar::new(Manhattan::default()).threads(2);
        let limits = || Limits::nodes(1 + rng.below(most) as u64);
        let solution =
            in_slices(&mut search, &board, limits, |report| assert!(report.lower_bound() <= 31));
        replay(&board, &solution);
        assert_eq!(solution.cost(), 31);
    }
}

#[test]
fn another_start_or_depth_limit_or_solve_begins_anew() {
    let (board, slice) = (hardest_board(), Limits::nodes(10));
    let other = after(&board, &board.legal_moves()[0]);
    for (name, mut search) in searches() {
        let mut nodes_after = |start, limits: &Limits, solves| {
            let result =
                if solves { search.solve(start, limits) } else { search.resume(start, limits) };
            assert!(result.is_err());
            search.unfinished().unwrap().nodes()
        };
        let nodes = [
            nodes_after(&board, &slice, false),
            nodes_after(&board, &slice, false),
            nodes_after(&board, &slice, true),
            nodes_after(&other, &slice, false),
            nodes_after(&other, &slice.clone().with_depth(40), false),
        ];
        assert_eq!(nodes, [10, 20, 10, 10, 10], "{name}");
    }
}

#[test]
fn a_level_that_eq_does_not_see_never_gets_the_solution_of_another() {
    let old = Graph::new(&[(0, 1, 1), (1, 2, 1), (2, 3, 1)], 3);
    let new = Graph::new(&[(0, 4, 1), (0, 1, 1), (1, 2, 5)], 2);
    for (name, mut search) in all_searches(zero, AMPLE) {
        assert!(search.solve(&old, &Limits::nodes(1)).is_err());
        assert_eq!(search.resume(&new, &Limits::none()).unwrap().cost(), 6, "{name}");
    }
}

/// Going on would find a legal but longer way in the first pair, and no way in the second.
#[test]
fn solve_owes_nothing_to_an_interrupted_call_on_a_level_that_eq_does_not_see() {
    let long = [(0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 4, 1)];
    let with_shortcut = Graph::new(&[&long[..], &[(0, 4, 1)]].concat(), 4);
    let dead_end = Graph::new(&[(0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 5, 1)], 4);
    for old in [Graph::new(&long, 4), dead_end] {
        assert!(old == with_shortcut);
        for ((name, mut used), (_, mut new)) in
            zip(all_searches(zero, AMPLE), all_searches(zero, AMPLE))
        {
            assert!(used.solve(&old, &Limits::nodes(2)).is_err());
            let [used, new] =
                [&mut used, &mut new].map(|it| it.solve(&with_shortcut, &Limits::none()));
            assert_eq!(used.unwrap(), new.unwrap(), "{name}");
        }
    }
}

#[test]
fn solve_owes_nothing_to_what_the_heuristic_said_in_an_interrupted_call() {
    let (board, factor) = (small_board(), Cell::new(1));
    for (name, mut search) in all_searches(|board: &_| factor.get() * manhattan(board), AMPLE) {
        let before = search.solve(&board, &Limits::none()).unwrap();
        factor.set(9);
        assert!(search.solve(&board, &Limits::nodes(10)).is_err());
        factor.set(1);
        assert_eq!(search.solve(&board, &Limits::none()).unwrap(), before, "{name}");
    }
}

#[test]
fn a_search_that_cannot_go_on_says_so_and_still_shows_its_best_path() {
    let board = hardest_board();
    let mut search = AStar::new(Manhattan::default());
    assert!(matches!(search.solve(&board, &Limits::depth(8)), Err(Error::LimitReached)));
    assert!(!search.unfinished().unwrap().is_paused());

    let mut search = search.memory(20_000);
    assert!(matches!(search.solve(&board, &Limits::none()), Err(Error::OutOfMemory { .. })));
    let report = search.unfinished().unwrap();
    let end = report.moves().iter().fold(board.clone(), |board, mv| after(&board, mv));
    assert!(!report.is_paused() && manhattan(&end) < manhattan(&board));
    assert!(
        (22..=31).contains(&report.lower_bound()) && report.cost() == report.moves().len() as u64
    );
}

#[test]
fn an_anytime_search_improves_until_it_meets_its_bound() {
    let (board, mut costs) = (hardest_board(), Vec::new());
    let mut search = AStar::new(Manhattan::default()).weight(20.0).anytime(true);
    let check = |report: &PuzzleReport<_>| {
        assert!(report.lower_bound() <= 31);
        if report.is_solved() {
            replay(&board, &Solution::new(report.moves().to_vec(), report.cost(), 0));
            costs.push(report.cost());
        }
    };
    assert_eq!(in_slices(&mut search, &board, || Limits::nodes(200), check).cost(), 31);
    assert!(costs[0] > 31 && costs.is_sorted_by(|a, b| a >= b), "{costs:?}");
}

#[test]
fn showing_progress_changes_nothing_and_keeps_the_limits() {
    let (board, mut search) = (hardest_board(), IdaStar::new(Manhattan::default()));
    let (whole, mut bounds) = (search.solve(&board, &Limits::none()).unwrap(), Vec::new());
    let mut note = |report: &PuzzleReport<_>| bounds.push(report.lower_bound());
    assert!(search.solve_with_progress(&board, &Limits::nodes(2500), &mut note).is_err());
    assert_eq!(search.unfinished().unwrap().nodes(), 2500);
    assert_eq!(search.resume_with_progress(&board, &Limits::none(), &mut note).unwrap(), whole);
    assert!(bounds.is_sorted() && bounds.first() < bounds.last(), "{bounds:?}");
}

#[test]
fn a_search_stopped_in_the_background_comes_back_able_to_go_on() {
    let board = SlidingPuzzle::solved(6, 6, Goal::BlankLast).unwrap().scrambled(1);
    let solving = BackgroundSolve::start(IdaStar::new(manhattan), &board, &Limits::none()).unwrap();
    while solving.latest().is_none() {
        std::thread::yield_now();
    }
    solving.stop();
    let (search, result) = solving.join();
    assert!(matches!(result, Err(Error::LimitReached)));
    let nodes = search.unfinished().unwrap().nodes();
    let (search, _) = BackgroundSolve::resume(search, &board, &Limits::nodes(5)).unwrap().join();
    assert_eq!(search.unfinished().unwrap().nodes(), nodes + 5);
}
