//! Draws what minimax or alpha-beta does on a written tree or a tic-tac-toe position.
//!
//! ```text
//! cargo run --example tree
//! cargo run --example tree -- "((3,12,8),(2,4,6),(14,5,2))" --format svg > tree.svg
//! cargo run --example tree -- --tic-tac-toe "XOX.O..X." --format dot | dot -Tpng > tree.png
//! cargo run --example tree -- --tic-tac-toe ......... --count
//! ```

mod common;

use std::collections::HashSet;
use std::fmt::Display;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use common::{Result, Shared, Table, board_source, read_board, say};
use plywise::games::tic_tac_toe::{Histogram, TicTacToe};
use plywise::prelude::*;
use plywise::tree::{Literal, Next, NodeKind, Step, Trace, Tracer, walk};
use serde_json::json;

/// Each tree's name, its text, and the names of its first nodes.
const WORKED: [(&str, &str, &str); 3] = [
    ("thesis", "((7,5,8),(3,?,?),(9,2,?))", ""),
    ("forum-1", "(((1,3),(5,?)),((1,2),(7,?)))", "ABCDEFG"),
    ("forum-2", "(((3,5),(6,?)),((1,2),(?,?)))", "ABCDEFG"),
];

/// Draws what a search does: values, windows and pruned branches.
#[derive(Parser)]
struct Args {
    /// thesis, forum-1, forum-2, a tree such as "((3,5),(2,?))", a file, or - for standard input
    /// [default: all three worked trees, or the first for a picture]
    tree: Vec<String>,
    /// Search this board instead, such as "XOX.O..X.", or the one in a file. MAX is whoever is to move
    #[arg(long, value_name = "BOARD", conflicts_with_all = ["tree", "fill"])]
    tic_tac_toe: Option<String>,
    /// Search the board this many moves ahead, and estimate it there by its histogram
    #[arg(long, requires = "tic_tac_toe", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Trace minimax, which prunes nothing, instead of alpha-beta. It fills the worked trees
    #[arg(long)]
    minimax: bool,
    /// Give each ? a random digit
    #[arg(long)]
    fill: bool,
    /// How to draw it
    #[arg(long, value_enum, default_value_t = Format::Text, conflicts_with = "json")]
    format: Format,
    /// Draw as many whole levels as fit in this many nodes
    #[arg(long, default_value_t = 100)]
    node_cap: usize,
    /// Count the whole tree, level by level, instead of searching it
    #[arg(long, conflicts_with_all = ["format", "minimax", "depth"])]
    count: bool,
    #[command(flatten)]
    shared: Shared,
}

#[derive(ValueEnum, Clone, Copy, PartialEq)]
enum Format {
    Text,
    Dot,
    Svg,
}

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

fn show<G: Game<Move: Copy + Into<usize>> + Display>(args: &Args, trace: &Trace<G>) {
    match args.format {
        _ if args.shared.json => say!("{}", to_json(trace)),
        Format::Dot => say!("{}", trace.to_dot().trim_end()),
        Format::Svg => say!("{}", trace.to_svg().trim_end()),
        Format::Text => {
            let report = trace.report();
            say!("{trace}\n\nbest line (*): {:?}, {} nodes visited", report.line(), report.nodes());
            if trace.nodes().iter().all(|node| node.omitted() == 0) {
                say!("leaves read: {}", leaves_read(trace).join(", "));
            }
        }
    }
}

fn leaves_read<G: Game>(trace: &Trace<G>) -> Vec<String> {
    let value = |step| match step {
        Step::Leave(at) if trace.nodes()[at].kind() == NodeKind::Leaf => trace.nodes()[at].value(),
        _ => None,
    };
    trace.steps().filter_map(value).map(|value| value.to_string()).collect()
}

/// All that a viewer needs to step through the search.
fn to_json<G: Game<Move: Copy + Into<usize>> + Display>(trace: &Trace<G>) -> serde_json::Value {
    let text = |score: Option<Score>| score.map(|score| score.to_string());
    let nodes = trace.nodes().iter().map(|node| {
        json!({
            "parent": node.parent(),
            "move": node.last_move().map(|&mv| mv.into()),
            "kind": format!("{:?}", node.kind()),
            "value": text(node.value()),
            "bound": node.bound().map(|bound| format!("{bound:?}")),
            "window": node.window().map(|window| [text(window.alpha()), text(window.beta())]),
            "omitted": node.omitted(),
        })
    });
    let steps = trace.steps().filter_map(|step| match step {
        Step::Enter(node) => Some(json!({ "enter": node })),
        Step::Leave(node) => Some(json!({ "leave": node })),
        Step::Prune(node) => Some(json!({ "prune": node })),
        _ => None,
    });
    json!({
        "start": trace.nodes()[0].position().to_string(),
        "value": text(trace.nodes()[0].value()),
        "line": trace.report().line().iter().map(|&mv| mv.into()).collect::<Vec<usize>>(),
        "visited": trace.report().nodes(),
        "nodes": nodes.collect::<Vec<_>>(),
        "steps": steps.collect::<Vec<_>>(),
    })
}

#[derive(Default)]
struct Level {
    nodes: u64,
    keys: HashSet<u64>,
    endings: u64,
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
    let mut table = Table::new(&["ply", "nodes", "positions", "games ending"]);
    for (ply, Level { nodes, keys, endings }) in levels.iter().enumerate() {
        table.row(&[&ply, nodes, &keys.len(), endings]);
        if args.shared.json {
            let row =
                json!({ "ply": ply, "nodes": nodes, "positions": keys.len(), "endings": endings });
            say!("{row}");
        }
    }
    if !args.shared.json {
        say!("{table}\n\n{total} nodes in all");
    }
    Ok(())
}

#[test]
fn the_worked_trees_read_the_published_leaves() {
    let read = WORKED.map(|(_, text, _)| {
        let tree: Literal = text.parse().unwrap();
        let trace = tracer(&Args::parse_from(["tree"]), eval::Points).trace(&tree, &Limits::none());
        leaves_read(&trace.unwrap()).join(" ")
    });
    assert_eq!(read, ["7 5 8 3 9 2", "1 3 5 1 2", "3 5 6 1 2"]);
}
