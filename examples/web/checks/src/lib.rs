//! Seeded work under node limits, whose transcript must be the same on every platform.

mod secrets;
mod table;
#[cfg(target_family = "wasm")]
mod web;

use std::fmt::Write;
use std::time::Duration;

use plywise::arena::Arena;
use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{Goal, Manhattan, SlidingPuzzle};
use plywise::games::tic_tac_toe::{Histogram, TicTacToe};
use plywise::games::twenty48::{Monotone, Network, Twenty48};
use plywise::learn::{Learned, Spsa, Td};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Beam, Bfs, Bidirectional, IdaStar, Reversible};
use plywise::search::{Positions, Predictions, Puct};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Named<G> = (&'static str, Box<dyn Search<G>>);

/// One line for each result, from searches that are asked for `threads` threads.
pub fn transcript(threads: usize) -> Result<String> {
    let mut out = String::new();
    for seed in [1, u64::MAX / 3] {
        let start = TicTacToe::default();
        play(&mut out, "tic-tac-toe", start, searches(Histogram::two_ply(), threads), seed)?;
        play(
            &mut out,
            "connect-four",
            ConnectFour::default(),
            searches(Threats::default(), threads),
            seed,
        )?;
        play(&mut out, "connect-four", ConnectFour::default(), guided_searches(), seed)?;
        let mut of_chance = searches(Monotone::default(), threads);
        of_chance.retain(|(name, _)| *name != "Solver");
        play(&mut out, "2048", Twenty48::default(), of_chance, seed)?;
        let board = SlidingPuzzle::solved(3, 3, Goal::BlankLast)?.scrambled(seed);
        solve(&mut out, "sliding", &board, Manhattan::default())?;
    }
    solve(&mut out, "hanoi", &Hanoi::new(3, 4)?, |_: &Hanoi| 0)?;

    // Enough nodes for tables to grow, and for threads to start where there are any.
    for (name, mut search) in searches(Threats::default(), threads) {
        let report = search.search(&"4453".parse::<ConnectFour>()?, &Limits::nodes(100_000))?;
        writeln!(out, "long {name} {report:?}")?;
    }
    secrets::play_and_train(&mut out)?;
    table::build(&mut out, threads)?;
    compete_and_learn(&mut out, threads)?;
    writeln!(out, "key {}", Wide([3, usize::MAX], vec![-1, 0, 5], 7).key())?;
    Ok(out)
}

/// Adds a time limit that is never reached, so that the work has to read the browser's clock.
fn with_clock(limits: Limits) -> Limits {
    limits.with_time(Duration::from_secs(3600))
}

/// A state whose size depends on the pointer width.
#[derive(Clone, Hash)]
struct Wide([usize; 2], Vec<isize>, usize);

impl Game for Wide {
    type Move = ();

    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        Turn::Over(Outcome::Draw)
    }
    fn moves(&self, _: &mut Moves<()>) {}
    fn play(&mut self, (): &()) {}
}

fn searches<G, E>(evaluator: E, threads: usize) -> Vec<Named<G>>
where
    G: Game<Move: Send> + Send + 'static,
    E: Evaluator<G> + Clone + Send + 'static,
{
    let copy = || evaluator.clone();
    vec![
        ("Minimax", Box::new(Minimax::new(copy()))),
        ("AlphaBeta", Box::new(AlphaBeta::new(copy()).random_ties(0))),
        ("MaxN", Box::new(MaxN::new(copy()))),
        ("Engine", Box::new(Engine::new(copy()).random_ties(0).threads(threads))),
        ("Expectimax", Box::new(Expectimax::new(copy()).threads(threads))),
        ("Solver", Box::new(Solver::new(copy()).threads(threads))),
        ("Mcts", Box::new(Mcts::new(0).threads(threads))),
        ("Random", Box::new(Random::new(0))),
    ]
}

/// `Puct` with each of its rules, over a stand-in for a network that likes the middle columns.
fn guided_searches() -> Vec<Named<ConnectFour>> {
    let network = |batch: &Positions<ConnectFour>, out: &mut Predictions| {
        for (_, columns) in batch.iter() {
            let policy = columns.iter().map(|column| 4.0 - column.index().abs_diff(3) as f32);
            out.push(policy, [0.0; 2]);
        }
        Ok(())
    };
    vec![
        ("Puct", Box::new(Puct::new(network, 0))),
        ("Gumbel", Box::new(Puct::new(network, 0).gumbel(true).playouts(200))),
    ]
}

/// Lets each search play the opening against itself.
fn play<G: Game>(
    out: &mut String,
    title: &str,
    start: G,
    searches: Vec<Named<G>>,
    seed: u64,
) -> Result {
    for (name, mut search) in searches {
        let (mut game, mut dice) = (start.clone(), Rng::new(seed));
        search.reset(seed);
        for _ in 0..12 {
            let mv = match game.turn() {
                Turn::Over(_) => break,
                Turn::Chance => dice.roll(&game)?,
                Turn::Player(_) => {
                    let report = search.search(&game, &with_clock(Limits::nodes(2000)))?;
                    writeln!(out, "{title} {name} {report:?}")?;
                    report.best_move().clone()
                }
            };
            search.observe(&game, &mv);
            game.play(&mv);
        }
    }
    Ok(())
}

fn solve<G: Reversible + Eq>(
    out: &mut String,
    title: &str,
    start: &G,
    heuristic: impl Heuristic<G> + Copy,
) -> Result {
    let solvers: [(_, &mut dyn PuzzleSearch<G>); 5] = [
        ("AStar", &mut AStar::new(heuristic)),
        ("IdaStar", &mut IdaStar::new(heuristic)),
        ("Beam", &mut Beam::new(heuristic).width(50)),
        ("Bfs", &mut Bfs::new()),
        ("Bidirectional", &mut Bidirectional::new()),
    ];
    for (name, solver) in solvers {
        let solution = solver.solve(start, &with_clock(Limits::nodes(100_000)));
        writeln!(out, "{title} {name} {solution:?}")?;
    }
    Ok(())
}

fn compete_and_learn(out: &mut String, threads: usize) -> Result {
    let results = Arena::new(ConnectFour::default())
        .contender("engine", || Engine::new(Threats::default()), Limits::nodes(200))
        .contender("mcts", || Mcts::new(0), Limits::nodes(2000))
        .games(6)
        .threads(threads)
        .run()?;
    for game in results.records() {
        writeln!(out, "arena {} {:?}", game.length(), game.ending())?;
    }

    let mut learned = Learned::for_points(Network::Small.model())?;
    Td::new(Twenty48::default()).games(10).threads(threads).train(&mut learned)?;
    writeln!(out, "td {:?}", learned.curve().last().map(|end| (end.moves(), end.mean())))?;

    let holds = |cell| move |game: &TicTacToe, player| f32::from(game.mark(cell) == Some(player));
    let equal = eval::Weighted::new().feature("side", 0.0, holds(1)).feature("mid", 0.0, holds(4));
    let tuner =
        Spsa::new(TicTacToe::default(), AlphaBeta::new, Limits::depth(1)).shifts([3.0, 3.0]);
    for (name, weight) in tuner.iterations(20).threads(threads).tune(&equal)?.weights() {
        // Its schedule uses `powf`, whose last bits differ between platforms.
        writeln!(out, "spsa {name} {weight:.3}")?;
    }
    Ok(())
}
