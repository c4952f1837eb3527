//! Drawings of a trace, and the words and colours that they share.

mod dot;
mod layout;
mod svg;
mod text;

pub(super) use dot::Dot;
pub(super) use svg::Svg;
pub(super) use text::write_text;

use super::{Bound, Node, NodeKind, Window};
use crate::Game;

const INK: &str = "#1f2933";
const MUTED: &str = "#616e7c";
const FAINT: &str = "#9aa5b1";
const LINE: &str = "#15803d";
const CUT: &str = "#dc2626";

/// Cuts a label to size, and leaves no control character in it but `\n`. XML cannot hold them,
/// and a terminal would obey them.
pub(super) fn tidy(label: &str) -> String {
    const LINES: usize = 12;
    const COLUMNS: usize = 40;
    let printable = |c: char| match c {
        '\t' => ' ',
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    let cut = |line: &str| match line.chars().nth(COLUMNS) {
        Some(_) => line.chars().take(COLUMNS - 1).map(printable).chain(['…']).collect(),
        None => line.chars().map(printable).collect(),
    };
    let mut lines: Vec<String> = label.lines().take(LINES + 1).map(cut).collect();
    if lines.len() > LINES {
        lines.splice(LINES - 1.., ["…".to_owned()]);
    }
    lines.join("\n")
}

/// The value with its bound; for a pruned node, whatever is known of it.
fn value_text<G: Game>(node: &Node<G>) -> String {
    match (node.value.or(node.unread), node.bound) {
        (Some(value), Bound::Exact) => value.to_string(),
        (Some(value), Bound::AtMost) => format!("≤ {value}"),
        (Some(value), Bound::AtLeast) => format!("≥ {value}"),
        (None, _) if node.kind == NodeKind::Leaf => "?".to_owned(),
        (None, _) => String::new(),
    }
}

/// A leaf's window decides nothing, so it is not drawn.
fn drawn_window<G: Game>(node: &Node<G>) -> Option<Window> {
    node.window.filter(|_| node.kind != NodeKind::Leaf)
}

/// The window on entry, with an arrow from the end that moved to where it stopped.
fn window_text<G: Game>(node: &Node<G>) -> String {
    let Some((first, value)) = drawn_window(node).zip(node.value) else { return String::new() };
    let (first, last) = (first.ends(), first.narrowed(node.kind, value).ends());
    let [alpha, beta] = [0, 1].map(|end| match (&first[end], &last[end]) {
        (first, last) if first == last => first.clone(),
        (first, last) => format!("{first}→{last}"),
    });
    format!("α={alpha} β={beta}")
}

fn omitted_text<G: Game>(node: &Node<G>) -> String {
    if node.omitted == 0 { String::new() } else { format!("+{} more", node.omitted) }
}

/// The move that leads to `node`, on one line, with its probability if chance made it.
fn edge_text<G: Game>(node: &Node<G>) -> String {
    let odds = node.probability.map(|p| format!("({}%)", (p * 1000.0).round() / 10.0));
    join([node.move_label.replace('\n', " "), odds.unwrap_or_default()], " ")
}

/// Whether the search stopped at the edge above `node`.
fn is_cut<G: Game>(nodes: &[Node<G>], node: &Node<G>) -> bool {
    node.is_pruned() && node.parent().is_some_and(|parent| !nodes[parent].is_pruned())
}

fn join(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

fn kind_name(kind: NodeKind) -> &'static str {
    match kind {
        NodeKind::Max => "MAX",
        NodeKind::Min => "MIN",
        NodeKind::Chance => "chance",
        NodeKind::Leaf => "leaf",
    }
}

/// The fill and the outline.
fn colours(kind: NodeKind, is_pruned: bool) -> (&'static str, &'static str) {
    match kind {
        _ if is_pruned => ("#ffffff", FAINT),
        NodeKind::Max => ("#dbeafe", "#2563eb"),
        NodeKind::Min => ("#ffedd5", "#ea580c"),
        NodeKind::Chance => ("#ede9fe", "#7c3aed"),
        NodeKind::Leaf => ("#f1f5f9", MUTED),
    }
}
