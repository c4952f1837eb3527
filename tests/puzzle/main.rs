//! The puzzle searches and the bundled puzzles, against plain reference searches and published
//! values.

#[path = "../common/mod.rs"]
mod common;

mod awkward;
mod bidirectional;
mod blur;
mod deepening;
mod duplicates;
mod eight_puzzle;
mod exactness;
mod files;
mod graph;
mod hanoi;
mod heap;
mod korf;
mod limits;
mod linear_conflict;
mod lookahead;
mod map;
mod patterns;
mod signature;
mod slices;
mod sliding;
mod threads;

use std::collections::HashSet;

use plywise::prelude::*;
use plywise::puzzle::{AStar, Beam, Bfs, Dfs, IdaStar, Iddfs, Lookahead, Solution};

type Named<'a, G> = Vec<(&'static str, Box<dyn PuzzleSearch<G> + 'a>)>;

/// Every search that finds a solution if there is one, each with a cap of `bytes`.
fn complete_searches<'a, G: Game + Eq + 'a>(
    heuristic: impl Heuristic<G> + Clone + 'a,
    bytes: usize,
) -> Named<'a, G> {
    vec![
        ("Bfs", Box::new(Bfs::new().memory(bytes))),
        ("Dfs", Box::new(Dfs::new().memory(bytes))),
        ("Iddfs", Box::new(Iddfs::new().memory(bytes))),
        ("AStar", Box::new(AStar::new(heuristic.clone()).memory(bytes))),
        ("weighted AStar", Box::new(AStar::new(heuristic.clone()).weight(2.0).memory(bytes))),
        ("IdaStar", Box::new(IdaStar::new(heuristic.clone()).memory(bytes))),
        ("wide Beam", Box::new(Beam::new(heuristic).width(usize::MAX).memory(bytes))),
    ]
}

fn all_searches<'a, G: Game + Eq + 'a>(
    heuristic: impl Heuristic<G> + Clone + 'a,
    bytes: usize,
) -> Named<'a, G> {
    let mut searches = complete_searches(heuristic.clone(), bytes);
    searches.push(("Lookahead", Box::new(Lookahead::new(heuristic).levels(2).memory(bytes))));
    searches
}

const AMPLE: usize = 1 << 30;

fn zero<G>(_: &G) -> u32 {
    0
}

/// Checks that the moves are legal, solve the puzzle and cost what they claim.
#[track_caller]
fn replay<G: Game>(start: &G, solution: &Solution<G::Move>) {
    let (mut game, mut cost) = (start.clone(), 0);
    for mv in solution.moves() {
        cost += u64::from(game.cost(mv));
        game.try_play(mv).unwrap();
    }
    assert_eq!(game.turn(), Turn::Over(Outcome::Win(0)));
    assert_eq!(solution.cost(), cost);
}

/// The cost of the solution that `search` finds with no limit, after a replay.
#[track_caller]
fn solved_cost<G: Game>(mut search: impl PuzzleSearch<G>, start: &G) -> u64 {
    let solution = search.solve(start, &Limits::none()).unwrap();
    replay(start, &solution);
    solution.cost()
}

fn after<G: Game>(game: &G, mv: &G::Move) -> G {
    let mut child = game.clone();
    child.play(mv);
    child
}

/// Every position of a puzzle whose moves can be taken back, with its distance, nearest first.
/// The bundled puzzles list their moves even when solved.
fn distances_from<G: Game + Eq>(goal: &G) -> Vec<(G, u32)> {
    let mut seen = HashSet::from([goal.clone()]);
    let mut found = vec![(goal.clone(), 0)];
    let mut next = 0;
    while let Some((game, distance)) = found.get(next).cloned() {
        let mut moves = Moves::new();
        game.moves(&mut moves);
        for mv in &moves {
            let child = after(&game, mv);
            if seen.insert(child.clone()) {
                found.push((child, distance + 1));
            }
        }
        next += 1;
    }
    found
}

/// The positions of a random walk from `goal`, each with a distance that it cannot exceed.
fn walk_from<G: Game>(goal: &G, steps: u32, rng: &mut Rng) -> Vec<(G, u32)> {
    let step = |(game, distance): &(G, u32)| {
        let mut moves = Moves::new();
        game.moves(&mut moves);
        (*distance < steps).then(|| (after(game, &moves[rng.below(moves.len())]), distance + 1))
    };
    std::iter::successors(Some((goal.clone(), 0)), step).collect()
}

/// Checks that `heuristic` never overestimates, that its increments match its estimates, and that
/// its onward moves are all those that do not lead back.
#[track_caller]
fn assert_sound<G: Game + Eq + std::fmt::Debug>(
    mut heuristic: impl Heuristic<G>,
    all: &[(G, u32)],
) {
    for (game, distance) in all {
        let estimate = heuristic.estimate(game);
        assert!(estimate <= *distance, "{game:?}: {estimate} over {distance}");
        for mv in &game.legal_moves() {
            let (child, mut onward) = (after(game, mv), Moves::new());
            let expected = heuristic.estimate(&child);
            assert_eq!(heuristic.after(game, mv, estimate), expected, "{game:?}, {mv:?}");
            if heuristic.onward_moves(&child, mv, &mut onward) {
                let mut moves = Moves::new();
                child.moves(&mut moves);
                moves.retain(|next| after(&child, next) != *game);
                assert_eq!(onward, moves, "{game:?}, {mv:?}");
            }
        }
    }
}
