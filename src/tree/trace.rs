use std::fmt;

use super::draw::{self, tidy};
use super::{Bound, Node, NodeKind, Window};
use crate::{Game, Report};

/// What a search did, node by node: made by a [`Tracer`](super::Tracer).
///
/// It displays as an indented tree, and draws itself [in DOT](Self::to_dot) and
/// [in SVG](Self::to_svg). Values are those of the player at the root, who is MAX.
///
/// ```
/// use plywise::tree::{Literal, NodeKind, Step, Tracer};
/// use plywise::{Limits, eval};
///
/// let tree: Literal = "((7,5,8),(3,?),(9,2,?))".parse()?;
/// let trace = Tracer::alpha_beta(eval::Points).trace(&tree, &Limits::none())?;
///
/// let mut read = Vec::new();
/// for step in trace.steps() {
///     if let Step::Leave(index) = step
///         && trace.nodes()[index].kind() == NodeKind::Leaf
///     {
///         read.push(trace.nodes()[index].position().to_string());
///     }
/// }
/// assert_eq!(read, ["7", "5", "8", "3", "9", "2"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trace<G: Game> {
    nodes: Vec<Node<G>>,
    report: Report<G::Move>,
}

/// One event in a [`Trace`], with the index of its node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// The search enters the node, with its [window](Node::window).
    Enter(usize),
    /// The search leaves the node, with its [value](Node::value), which may narrow
    /// [the parent's window](Node::parent_window).
    Leave(usize),
    /// The search skips the node, and all below it.
    Prune(usize),
}

impl<G: Game> Trace<G> {
    pub(super) fn new(nodes: Vec<Node<G>>, report: Report<G::Move>) -> Self {
        Self { nodes, report }
    }

    /// The nodes, level by level and from left to right. The first is the root.
    pub fn nodes(&self) -> &[Node<G>] {
        &self.nodes
    }

    /// What happened to the nodes, in the order in which it happened.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let mut pending = vec![Step::Enter(0)];
        std::iter::from_fn(move || {
            let step = pending.pop()?;
            if let Step::Enter(index) = step {
                pending.push(Step::Leave(index));
                pending.extend(self.nodes[index].children().rev().map(|child| {
                    if self.nodes[child].is_pruned() {
                        Step::Prune(child)
                    } else {
                        Step::Enter(child)
                    }
                }));
            }
            Some(step)
        })
    }

    /// What the search returned.
    pub fn report(&self) -> &Report<G::Move> {
        &self.report
    }

    /// Gives each node a label in drawings, such as a name or a board, from its index and itself.
    ///
    /// Any text is safe. A label is cut to 12 lines of 40 characters.
    #[must_use]
    pub fn with_labels(mut self, mut label: impl FnMut(usize, &Node<G>) -> String) -> Self {
        for (index, node) in self.nodes.iter_mut().enumerate() {
            node.label = tidy(&label(index, node));
        }
        self
    }

    /// Sets how drawings write a move, which by default is as `Debug` does. It is cut likewise.
    #[must_use]
    pub fn with_move_labels(mut self, mut label: impl FnMut(&G::Move) -> String) -> Self {
        for node in &mut self.nodes {
            node.move_label = node.last_move().map(|mv| tidy(&label(mv))).unwrap_or_default();
        }
        self
    }

    /// The same search as the other side sees it: the root is MIN, and values and windows are
    /// negated. The [report](Self::report) stays as it was.
    #[must_use]
    pub fn negated(mut self) -> Self {
        for node in &mut self.nodes {
            node.value = node.value.map(|value| -value);
            node.unread = node.unread.map(|value| -value);
            node.window = node.window.map(Window::negated);
            node.parent_window = node.parent_window.map(Window::negated);
            node.kind = match node.kind {
                NodeKind::Max => NodeKind::Min,
                NodeKind::Min => NodeKind::Max,
                other => other,
            };
            node.bound = match node.bound {
                Bound::AtMost => Bound::AtLeast,
                Bound::AtLeast => Bound::AtMost,
                Bound::Exact => Bound::Exact,
            };
        }
        self
    }

    /// The tree in Graphviz's DOT language.
    pub fn to_dot(&self) -> String {
        draw::Dot(&self.nodes).to_string()
    }

    /// The tree as an SVG document, with a key. It needs no script, style sheet or other file.
    pub fn to_svg(&self) -> String {
        draw::Svg(&self.nodes).to_string()
    }
}

/// One node a line, in search order. A `*` marks the expected line.
///
/// `{}` gives the window with which each node was entered. `{:#}` also gives what it had narrowed to
/// when the node was left, as the pictures do: `α=5 β=∞→3`.
impl<G: Game> fmt::Display for Trace<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw::write_text(&self.nodes, f)
    }
}
