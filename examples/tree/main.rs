//! Draws what minimax or alpha-beta does on a written tree or a tic-tac-toe position.
//!
//! ```text
//! cargo run --example tree
//! cargo run --example tree -- "((3,12,8),(2,4,6),(14,5,2))" --format svg > tree.svg
//! cargo run --example tree -- --tic-tac-toe "XOX.O..X." --format dot | dot -Tpng > tree.png
//! cargo run --example tree -- --tic-tac-toe ......... --count
//! ```

mod cli;
#[path = "../common/mod.rs"]
mod common;
mod view;

use std::process::ExitCode;

use plywise::games::tic_tac_toe::{Histogram, TicTacToe};
use plywise::prelude::*;
use plywise::tree::{Literal, Next, Tracer, walk};

use cli::{Args, Format};
use common::{Result, board_source, read_board, say};
use view::{Level, show, show_counts};

/// Each tree's name, its text, and the names of its first nodes.
const WORKED: [(&str, &str, &str); 3] = [
    ("thesis", "((7,5,8),(3,?,?),(9,2,?))", ""),
    ("forum-1", "(((1,3),(5,?)),((1,2),(7,?)))", "ABCDEFG"),
    ("forum-2", "(((3,5),(6,?)),((1,2),(?,?)))", "ABCDEFG"),
];

fn main() -> ExitCode {
    common::run(|args: Args| match (&args.tic_tac_toe, &board_source(&None, &args.tree)) {
        (Some(board), _) => tic_tac_toe(&args, read_board(board)?),
        (_, Some(source)) => literal(&args, source),
        _ if args.format != Format::Text => literal(&args, WORKED[0].0),
        _ => WORKED.iter().try_for_each(|(name, text, _)| {
            if !args.shared.json {
                say!("\n{name}: {text}\n");
            }
            literal(&args, name)
        }),
    })
}

fn literal(args: &Args, source: &str) -> Result {
    let worked = WORKED.iter().find(|worked| worked.0 == source);
    let (mut tree, names): (Literal, _) = match worked {
        Some((_, text, names)) => (text.parse()?, *names),
        None => (read_board(source)?, ""),
    };
    // Minimax reads every leaf, and the worked trees do not give them all.
    if args.fill || (args.minimax && worked.is_some()) {
        let mut rng = Rng::new(args.shared.seed);
        tree = tree.filled(|| rng.below(10) as f32);
    }
    if args.count {
        return count(args, &tree);
    }
    if let Turn::Over(_) = tree.turn() {
        return Err("one leaf leaves nothing to search; write a tree such as ((3,5),(2,?))".into());
    }
    let trace = match tracer(args, eval::Points).expand_pruned(true).trace(&tree, &Limits::none()) {
        Err(plywise::Error::NanEstimate { place, .. }) => {
            return Err(
                format!("the search reads the ? {place}; give it a value, or add --fill").into()
            );
        }
        trace => trace?.with_labels(|index, _| names.get(index..=index).unwrap_or("").to_owned()),
    };
    // A trace takes the side that moves first, but the leaves are written for MAX.
    show(args, &if tree.turn() == Turn::Player(1) { trace.negated() } else { trace });
    Ok(())
}

fn tic_tac_toe(args: &Args, board: TicTacToe) -> Result {
    if args.count {
        return count(args, &board);
    }
    if let Turn::Over(_) = board.turn() {
        return Err("this game is over, so there is nothing to search".into());
    }
    let limits = args.depth.map_or(Limits::none(), Limits::depth);
    let histogram = if args.depth == Some(1) { Histogram::one_ply() } else { Histogram::two_ply() };
    let trace = tracer(args, histogram).trace(&board, &limits)?;
    let gap = if args.format == Format::Text { "" } else { " " };
    show(args, &trace.with_labels(|_, node| node.position().to_string().replace(' ', gap)));
    Ok(())
}

fn tracer<E>(args: &Args, evaluator: E) -> Tracer<E> {
    let tracer = if args.minimax { Tracer::minimax } else { Tracer::alpha_beta };
    tracer(evaluator).node_cap(args.node_cap)
}

fn count<G: Game>(args: &Args, start: &G) -> Result {
    let mut levels: Vec<Level> = Vec::new();
    let total = walk(start, &Limits::none(), |position, ply| {
        levels.resize_with(levels.len().max(ply + 1), Level::default);
        levels[ply].nodes += 1;
        levels[ply].keys.insert(position.key());
        levels[ply].endings += u64::from(matches!(position.turn(), Turn::Over(_)));
        Next::Descend
    })?;
    show_counts(args, &levels, total);
    Ok(())
}

#[test]
fn the_worked_trees_read_the_published_leaves() {
    use clap::Parser;

    let read = WORKED.map(|(_, text, _)| {
        let tree: Literal = text.parse().unwrap();
        let trace = tracer(&Args::parse_from(["tree"]), eval::Points).trace(&tree, &Limits::none());
        view::leaves_read(&trace.unwrap()).join(" ")
    });
    assert_eq!(read, ["7 5 8 3 9 2", "1 3 5 1 2", "3 5 6 1 2"]);
}
