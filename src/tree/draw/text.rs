use std::fmt;

use super::{drawn_window, edge_text, join, kind_name, omitted_text, value_text, window_text};
use crate::Game;
use crate::tree::{Node, NodeKind};

pub(in crate::tree) fn write_text<G: Game>(
    nodes: &[Node<G>],
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    // For each level above the current node, whether more of that level is to come.
    let mut continues: Vec<bool> = Vec::new();
    let mut pending = vec![0];
    while let Some(index) = pending.pop() {
        let node = &nodes[index];
        if let Some(parent) = node.parent() {
            continues.truncate(node.height - 1);
            f.write_str("\n")?;
            for &more in &continues {
                f.write_str(if more { "│  " } else { "   " })?;
            }
            let more = index + 1 < nodes[parent].children.end;
            f.write_str(if more { "├─ " } else { "└─ " })?;
            continues.push(more);
        }
        let window = if f.alternate() {
            window_text(node)
        } else {
            drawn_window(node).map(|window| window.to_string()).unwrap_or_default()
        };
        f.write_str(&describe(node, window))?;
        pending.extend(node.children().rev());
    }
    Ok(())
}

fn describe<G: Game>(node: &Node<G>, window: String) -> String {
    let edge = edge_text(node);
    let heading = [
        if edge.is_empty() { edge } else { edge + ":" },
        node.label.replace('\n', "/"),
        if node.kind == NodeKind::Leaf { "" } else { kind_name(node.kind) }.to_owned(),
        value_text(node),
        if node.is_on_line { "*" } else { "" }.to_owned(),
    ];
    let remark = if node.is_pruned() { "(pruned)".to_owned() } else { omitted_text(node) };
    join([join(heading, " "), window, remark], "  ")
}
