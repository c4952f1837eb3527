//! What the list of public items does not show: which types may cross threads, and their `Debug`.

use plywise::games::connect_four::{Column, ConnectFour, Threats};
use plywise::games::sliding::{self, Manhattan, SlidingPuzzle};
use plywise::games::{hanoi, tic_tac_toe, twenty48};
use plywise::prelude::*;
use plywise::{arena, check, games, hidden, learn, play, puzzle, search, tables, tree};

type G = ConnectFour;
type P = SlidingPuzzle;

const fn is_send_and_sync<T: Send + Sync>() {}
const fn is_send<T: Send>() {}
const fn is_error<T: std::error::Error + Send + Sync + 'static>() {}

// These fail to compile, rather than to run.
const _: () = {
    is_send_and_sync::<(Limits, Stop, Score, Rng, Report<Column>, Moves<Column>, plywise::Budget)>(
    );
    is_send_and_sync::<(
        Random,
        Minimax,
        AlphaBeta,
        MaxN,
        Engine<G>,
        Solver<G>,
        Expectimax<G>,
        Mcts<G>,
    )>();
    is_send_and_sync::<(
        search::Difficulty<Random>,
        search::Precomputed<G>,
        hidden::Sampling<Random>,
    )>();
    is_send_and_sync::<(tables::Tablebase<G, ()>, tables::Consulting<tables::Book<G>, eval::Blind>)>(
    );
    is_send_and_sync::<(eval::Weighted<G>, eval::FromFn<G, fn(&G, Player) -> f32>, eval::Term)>();
    is_send_and_sync::<(puzzle::Bfs<P>, puzzle::Dfs<P>, puzzle::Iddfs<P>, puzzle::Solution<Column>)>(
    );
    is_send_and_sync::<(puzzle::AStar<P, Manhattan>, puzzle::IdaStar<P, Manhattan>)>();
    is_send_and_sync::<(
        puzzle::Beam<P, Manhattan>,
        puzzle::Lookahead<P, Manhattan>,
        puzzle::PatternDatabase,
    )>();
    is_send_and_sync::<(
        G,
        Threats,
        P,
        sliding::TilePatterns,
        hanoi::Hanoi,
        hanoi::DiscPatterns,
        hanoi::Steps,
    )>();
    is_send_and_sync::<(
        tic_tac_toe::TicTacToe,
        tic_tac_toe::Histogram,
        twenty48::Twenty48,
        twenty48::Monotone,
    )>();
    is_send_and_sync::<(arena::Results, arena::Record, arena::Replay<G>, check::Checker)>();
    is_send_and_sync::<(tree::Literal, tree::Trace<G>, learn::Learned<learn::NTuple<G>>)>();
    is_send_and_sync::<(arena::Progress, arena::Versus, arena::Sprt, check::Coverage)>();
    is_send_and_sync::<(learn::Progress, learn::Cells, learn::Weights, tree::Tracer<Threats>)>();
    is_send_and_sync::<(search::PrecomputedBuilder<G, Threats>, sliding::LinearConflict)>();
    is_send_and_sync::<(search::Puct<G, ()>, search::Positions<G>, search::Predictions)>();
    is_send_and_sync::<(learn::SelfPlay<G>, learn::Episode<G>, learn::Sample<G>)>();
    is_send::<play::Background<G, Engine<G>>>();

    is_error::<plywise::Error>();
    is_error::<plywise::text::ParseError>();
    is_error::<games::BoardError>();
    is_error::<check::Violation<Column>>();
};

#[test]
fn debug_names_the_type() {
    let table = search::Precomputed::new(&"(1,2)".parse::<tree::Literal>().unwrap()).unwrap();
    let engine = format!("{:?}", Engine::<G>::default().threads(2));
    assert!(["Engine", "Table", "History", "threads: 2"].iter().all(|word| engine.contains(word)));
    assert!(format!("{:?}", Mcts::<G>::new(0)).starts_with("Mcts"));
    assert!(format!("{table:?}").contains("positions: 3"));
    assert_eq!(format!("{0:?} {0:^10}|", Score::win(1)), "Score(win in 1)  win in 1 |");
}
