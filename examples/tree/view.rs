//! A trace or the counts of a tree, as text, as a picture or as JSON.

use std::collections::HashSet;
use std::fmt::Display;

use plywise::prelude::*;
use plywise::tree::{NodeKind, Step, Trace, Window};
use serde_json::json;

use crate::cli::{Args, Format};
use crate::common::{Table, say};

pub fn show<G: Game<Move: Copy + Into<usize>> + Display>(args: &Args, trace: &Trace<G>) {
    match args.format {
        _ if args.shared.json => say!("{}", to_json(trace)),
        Format::Dot => say!("{}", trace.to_dot().trim_end()),
        Format::Svg => say!("{}", trace.to_svg().trim_end()),
        Format::Text => {
            let report = trace.report();
            say!(
                "{trace:#}\n\nbest line (*): {:?}, {} nodes visited",
                report.line(),
                report.nodes()
            );
            if trace.nodes().iter().all(|node| node.omitted() == 0) {
                say!("leaves read: {}", leaves_read(trace).join(", "));
            }
        }
    }
}

pub fn leaves_read<G: Game>(trace: &Trace<G>) -> Vec<String> {
    let value = |step| match step {
        Step::Leave(at) if trace.nodes()[at].kind() == NodeKind::Leaf => trace.nodes()[at].value(),
        _ => None,
    };
    trace.steps().filter_map(value).map(|value| value.to_string()).collect()
}

/// All that a viewer needs to step through the search.
fn to_json<G: Game<Move: Copy + Into<usize>> + Display>(trace: &Trace<G>) -> serde_json::Value {
    let text = |score: Option<Score>| score.map(|score| score.to_string());
    let ends = |window: Window| [text(window.alpha()), text(window.beta())];
    let nodes = trace.nodes().iter().map(|node| {
        json!({
            "parent": node.parent(),
            "move": node.last_move().map(|&mv| mv.into()),
            "kind": format!("{:?}", node.kind()),
            "value": text(node.value()),
            "bound": node.bound().map(|bound| format!("{bound:?}")),
            "window": node.window().map(ends),
            "parent_window": node.parent_window().map(ends),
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

/// What a tree holds at one ply.
#[derive(Default)]
pub struct Level {
    pub nodes: u64,
    pub keys: HashSet<u64>,
    pub endings: u64,
}

pub fn show_counts(args: &Args, levels: &[Level], total: u64) {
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
}
