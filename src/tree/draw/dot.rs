use std::fmt;

use super::{
    CUT, FAINT, INK, LINE, MUTED, colours, edge_text, is_cut, join, omitted_text, value_text,
    window_text,
};
use crate::Game;
use crate::tree::{Bound, Node, NodeKind};

pub(in crate::tree) struct Dot<'t, G: Game>(pub(in crate::tree) &'t [Node<G>]);

impl<G: Game> fmt::Display for Dot<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph trace {{")?;
        writeln!(f, "  graph [ordering=out, splines=line, nodesep=0.15, ranksep=0.4, pad=0.2];")?;
        writeln!(
            f,
            "  node [fontname=monospace, fontsize=11, margin=0.05, width=0.45, height=0.4];"
        )?;
        writeln!(f, "  edge [fontname=monospace, fontsize=10, arrowhead=none];")?;
        for (index, node) in self.0.iter().enumerate() {
            write_node(f, index, node)?;
            if let Some(parent) = node.parent() {
                // Below, a space keeps the label off the line.
                let style = match () {
                    () if is_cut(self.0, node) => format!("color=\"{CUT}\", style=dashed"),
                    () if node.is_pruned() => format!("color=\"{FAINT}\", style=dashed"),
                    () if node.is_on_line => format!("color=\"{LINE}\", penwidth=3"),
                    () => format!("color=\"{MUTED}\""),
                };
                writeln!(
                    f,
                    "  n{parent} -> n{index} [label={}, {style}];",
                    quote(&format!(" {}", edge_text(node)))
                )?;
            }
        }
        writeln!(f, "}}")
    }
}

fn write_node<G: Game>(f: &mut fmt::Formatter<'_>, index: usize, node: &Node<G>) -> fmt::Result {
    // Under a board, a bare number could be taken for part of it.
    let is_bare = node.value.is_some() && node.bound == Bound::Exact && !node.label.is_empty();
    let value = format!("{}{}", if is_bare { "= " } else { "" }, value_text(node));
    let lines = [node.label.clone(), value, window_text(node), omitted_text(node)];
    let shape = match node.kind {
        NodeKind::Max => "trapezium",
        NodeKind::Min => "invtrapezium",
        NodeKind::Chance => "ellipse",
        NodeKind::Leaf => "box",
    };
    let (fill, outline) = colours(node.kind, node.is_pruned());
    let (style, ink) = if node.is_pruned() { ("dashed", FAINT) } else { ("filled", INK) };
    writeln!(
        f,
        "  n{index} [label={}, shape={shape}, style={style}, \
         fillcolor=\"{fill}\", color=\"{outline}\", fontcolor=\"{ink}\"];",
        quote(&join(lines, "\n"))
    )
}

/// Graphviz reads both backslash escapes and HTML entities in a quoted label.
fn quote(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", text.replace('\n', "\\n"))
}
