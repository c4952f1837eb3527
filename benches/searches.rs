//! Each search on each bundled game, with its nodes a second, and the peer crates on the same code.
//!
//! `cargo bench --bench searches -- connect_four` runs one game's group.

#[path = "peers/adapter.rs"]
#[allow(dead_code)]
mod adapter;
#[path = "peers/puzzles/with_pathfinding.rs"]
#[allow(dead_code)]
mod with_pathfinding;

use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};
use minimax::{IterativeSearch, Negamax, Strategy};
use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{Manhattan, SlidingPuzzle};
use plywise::games::tic_tac_toe::{Histogram, TicTacToe};
use plywise::games::twenty48::{Monotone, Twenty48};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Beam, Bfs, Dfs, IdaStar, Iddfs};

use adapter::{Judge, Unhinted};

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// `work` starts afresh and returns its nodes, which are the same on every run.
fn measure(group: &mut Group<'_>, name: &str, mut work: impl FnMut() -> u64) {
    group.throughput(Throughput::Elements(work()));
    group.bench_function(name, |bencher| bencher.iter(&mut work));
}

fn searched<G: Game>(mut search: impl Search<G>, game: &G, limits: &Limits) -> u64 {
    search.search(game, limits).expect("the position can be searched").nodes()
}

fn solved<G: Game>(mut search: impl PuzzleSearch<G>, start: &G) -> u64 {
    search.solve(start, &Limits::none()).expect("the puzzle is solvable").nodes()
}

fn game_searches<G: Game, E: Evaluator<G> + Copy>(
    group: &mut Group<'_>,
    game: &G,
    judge: E,
    depth: u32,
) {
    let limits = &Limits::depth(depth);
    measure(group, "Minimax", || searched(Minimax::new(judge), game, limits));
    measure(group, "AlphaBeta", || searched(AlphaBeta::new(judge), game, limits));
    measure(group, "Engine", || searched(Engine::new(judge), game, limits));
    measure(group, "Expectimax", || searched(Expectimax::new(judge), game, limits));
    measure(group, "MaxN", || searched(MaxN::new(judge), game, limits));
    measure(group, "Mcts", || searched(Mcts::new(1), game, &Limits::nodes(100_000)));
}

fn tic_tac_toe(criterion: &mut Criterion) {
    let (mut group, game) = (criterion.benchmark_group("tic_tac_toe"), TicTacToe::default());
    game_searches(&mut group, &game, Histogram::default(), 9);
    measure(&mut group, "Solver", || searched(Solver::default(), &game, &Limits::none()));
}

fn connect_four(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("connect_four");
    game_searches(&mut group, &ConnectFour::default(), Threats::default(), 7);
    let game: ConnectFour = "444443322553".parse().expect("the moves are legal");
    measure(&mut group, "Solver", || {
        searched(Solver::new(Threats::default()), &game, &Limits::none())
    });
}

fn twenty48(criterion: &mut Criterion) {
    let game: Twenty48 = "2 4 8 64/0 4 16 128/0 0 2 256/0 2 0 512".parse().expect("it is a board");
    game_searches(&mut criterion.benchmark_group("twenty48"), &game, Monotone::default(), 4);
}

fn hard_eight() -> SlidingPuzzle {
    "867/254/3_1".parse().expect("it is a board")
}

fn sliding(criterion: &mut Criterion) {
    let (mut group, board) = (criterion.benchmark_group("sliding"), &hard_eight());
    measure(&mut group, "Bfs", || solved(Bfs::new(), board));
    measure(&mut group, "Dfs", || solved(Dfs::new(), board));
    measure(&mut group, "AStar", || solved(AStar::new(Manhattan::default()), board));
    measure(&mut group, "IdaStar", || solved(IdaStar::new(Manhattan::default()), board));
    measure(&mut group, "Beam", || solved(Beam::new(Manhattan::default()), board));
    let easier = "5 2 1/4 8 3/7 6 0".parse::<SlidingPuzzle>().expect("it is a board");
    measure(&mut group, "Iddfs, an easier board", || solved(Iddfs::new(), &easier));
}

fn hanoi(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("hanoi");
    let [tall, short] = [10, 4].map(|discs| Hanoi::new(discs, 3).expect("that is a tower"));
    let astray = |tower: &Hanoi| {
        (1..=tower.discs()).filter(|&disc| tower.peg_of(disc) != Some(tower.goal())).count() as u32
    };
    measure(&mut group, "Bfs", || solved(Bfs::new(), &tall));
    measure(&mut group, "Dfs", || solved(Dfs::new(), &tall));
    measure(&mut group, "AStar", || solved(AStar::new(astray), &tall));
    measure(&mut group, "Iddfs, 4 discs", || solved(Iddfs::new(), &short));
    measure(&mut group, "IdaStar, 4 discs", || solved(IdaStar::new(astray), &short));
}

/// The same task for both, so that the times compare.
fn pair<A, B>(criterion: &mut Criterion, task: &str, ours: impl Fn() -> A, theirs: impl Fn() -> B) {
    let mut group = criterion.benchmark_group(format!("peers/{task}"));
    group.bench_function("plywise", |bencher| bencher.iter(&ours));
    group.bench_function("peer", |bencher| bencher.iter(&theirs));
}

fn peers(criterion: &mut Criterion) {
    let (game, threats) = (&ConnectFour::default(), Unhinted(Threats::default()));
    let judge = || Judge::<_, _, false>::new(Threats::default());
    let iterative = || {
        let mut search = IterativeSearch::new(judge(), adapter::best_options());
        search.set_max_depth(14);
        search.choose_move(game)
    };
    pair(
        criterion,
        "depth 14",
        || searched(Engine::new(threats), game, &Limits::depth(14)),
        iterative,
    );
    let plain = || searched(AlphaBeta::new(threats), game, &Limits::depth(8));
    pair(criterion, "alpha-beta", plain, || Negamax::new(judge(), 8).choose_move(game));

    let (board, tower) = (&hard_eight(), &Hanoi::new(10, 3).expect("that is a tower"));
    pair(
        criterion,
        "IDA*",
        || solved(IdaStar::new(Manhattan::default()), board),
        || with_pathfinding::ida_star::<_, Manhattan>(board),
    );
    pair(
        criterion,
        "A*",
        || solved(AStar::new(Manhattan::default()), board),
        || with_pathfinding::a_star::<_, Manhattan>(board),
    );
    pair(criterion, "BFS", || solved(Bfs::new(), tower), || with_pathfinding::breadth_first(tower));
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = tic_tac_toe, connect_four, twenty48, sliding, hanoi, peers
}
criterion_main!(benches);
