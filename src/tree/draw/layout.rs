//! Where each node of the SVG goes, in pixels.

use super::{edge_text, omitted_text, value_text, window_text};
use crate::Game;
use crate::tree::{Node, NodeKind};

pub(super) const MARGIN: f64 = 20.0;
pub(super) const SHAPE_HEIGHT: f64 = 30.0;
pub(super) const LINE_HEIGHT: f64 = 15.0;
pub(super) const VALUE_SIZE: f64 = 14.0;
pub(super) const LABEL_SIZE: f64 = 13.0;
pub(super) const NOTE_SIZE: f64 = 11.0;
const GAP: f64 = 12.0;

/// From its top, a node is its label, its window, its shape, and the count of what is omitted.
pub(super) struct Layout {
    /// The middle of each node.
    pub(super) xs: Vec<f64>,
    /// The top of the shapes at each height.
    pub(super) ys: Vec<f64>,
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Layout {
    /// Gives each subtree a strip of its own, and puts each parent over the middle of its children.
    pub(super) fn new<G: Game>(nodes: &[Node<G>]) -> Self {
        let own: Vec<f64> = nodes.iter().map(|node| full_width(node) + GAP).collect();
        let mut strips = own.clone();
        for (index, node) in nodes.iter().enumerate().rev() {
            if !node.children.is_empty() {
                strips[index] = own[index].max(strips[node.children()].iter().sum::<f64>() + GAP);
            }
        }
        let mut lefts = vec![MARGIN; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            let spare = strips[index] - strips[node.children()].iter().sum::<f64>();
            let mut left = lefts[index] + spare / 2.0;
            for child in node.children() {
                lefts[child] = left;
                left += strips[child];
            }
        }
        let mut xs = vec![0.0; nodes.len()];
        for (index, node) in nodes.iter().enumerate().rev() {
            let leftmost = lefts[index] + own[index] / 2.0;
            let rightmost = leftmost + strips[index] - own[index];
            xs[index] = match xs[node.children()] {
                [] => leftmost,
                [only] => only,
                [first, .., last] => f64::midpoint(first, last),
            }
            .min(rightmost)
            .max(leftmost);
        }
        let mut ys = Vec::new();
        let mut bottom = MARGIN;
        for level in nodes.chunk_by(|left, right| left.height == right.height) {
            let edges = if ys.is_empty() { 0.0 } else { edge_room(nodes, level, &xs) };
            let top = bottom + edges + level.iter().map(heading_height).fold(0.0, f64::max);
            ys.push(top);
            let has_footer = level.iter().any(|node| node.omitted > 0);
            bottom = top + SHAPE_HEIGHT + if has_footer { LINE_HEIGHT } else { 0.0 };
        }
        Self { xs, ys, width: strips[0] + 2.0 * MARGIN, height: bottom + MARGIN }
    }
}

/// Edges that reach far sideways get more height, so that they stay apart.
fn edge_room<G: Game>(nodes: &[Node<G>], level: &[Node<G>], xs: &[f64]) -> f64 {
    let reach = |parent: usize| (xs[parent] - xs[nodes[parent].children.start]).abs();
    let farthest = level.iter().filter_map(Node::parent).map(reach).fold(0.0, f64::max);
    (farthest / 5.0).clamp(50.0, 140.0)
}

/// The height of the label and the window.
pub(super) fn heading_height<G: Game>(node: &Node<G>) -> f64 {
    match node.label.lines().count() + window_text(node).lines().count() {
        0 => 0.0,
        lines => lines as f64 * LINE_HEIGHT + 4.0,
    }
}

pub(super) fn shape_width<G: Game>(node: &Node<G>) -> f64 {
    let (padding, least) = if node.kind == NodeKind::Leaf { (14.0, 32.0) } else { (28.0, 54.0) };
    (text_width(&value_text(node), VALUE_SIZE) + padding).max(least)
}

fn full_width<G: Game>(node: &Node<G>) -> f64 {
    let notes = [window_text(node), omitted_text(node), edge_text(node)];
    let widths = notes.iter().map(|note| text_width(note, NOTE_SIZE));
    widths.fold(shape_width(node).max(text_width(&node.label, LABEL_SIZE)), f64::max)
}

/// An estimate for a monospaced font, in which East Asian characters take two cells.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    let cells = |line: &str| line.chars().map(|c| 1 + usize::from(c >= '\u{2e80}')).sum::<usize>();
    text.lines().map(cells).max().unwrap_or(0) as f64 * size * 0.61
}
