use std::fmt;
use std::ops::Range;

use crate::{Game, Score};

/// One position in a [`Trace`](super::Trace). Nodes name each other by their index in
/// [`Trace::nodes`](super::Trace::nodes).
#[derive(Clone, Debug)]
pub struct Node<G: Game> {
    pub(super) position: G,
    /// The parent, and the move from it.
    pub(super) origin: Option<(usize, G::Move)>,
    pub(super) children: Range<usize>,
    pub(super) height: usize,
    pub(super) kind: NodeKind,
    pub(super) probability: Option<f64>,
    pub(super) value: Option<Score>,
    pub(super) bound: Bound,
    pub(super) window: Option<Window>,
    pub(super) parent_window: Option<Window>,
    pub(super) is_on_line: bool,
    pub(super) omitted: u64,
    /// What a pruned leaf would have been worth, for drawings.
    pub(super) unread: Option<Score>,
    pub(super) label: String,
    pub(super) move_label: String,
}

/// What decides a [`Node`]'s value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NodeKind {
    /// Its highest child.
    Max,
    /// Its lowest child.
    Min,
    /// The weighted mean of its children.
    Chance,
    /// The end of the game, or the evaluator at the depth limit.
    Leaf,
}

/// How a [`Node`]'s value relates to the one that minimax gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bound {
    /// They are equal.
    Exact,
    /// Minimax's value is this or lower.
    AtMost,
    /// Minimax's value is this or higher.
    AtLeast,
}

/// The values that still matter to alpha-beta at a node: those strictly between alpha and beta. It
/// displays as `α=3 β=∞`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    pub(super) const FULL: Self = Self { alpha: Score::MIN, beta: Score::MAX };

    /// What MAX was already sure of, or `None` for −∞.
    pub fn alpha(self) -> Option<Score> {
        (self.alpha != Score::MIN).then_some(self.alpha)
    }

    /// What MIN was already sure of, or `None` for ∞.
    pub fn beta(self) -> Option<Score> {
        (self.beta != Score::MAX).then_some(self.beta)
    }

    /// The window of a node of this `kind` that has found a child worth `value`.
    pub(super) fn narrowed(self, kind: NodeKind, value: Score) -> Self {
        match kind {
            NodeKind::Max => Self { alpha: self.alpha.max(value), ..self },
            NodeKind::Min => Self { beta: self.beta.min(value), ..self },
            NodeKind::Chance | NodeKind::Leaf => self,
        }
    }

    pub(super) fn negated(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// Alpha and beta, as text.
    pub(super) fn ends(self) -> [String; 2] {
        let end = |score: Option<Score>, open: &str| score.map_or(open.into(), |s| s.to_string());
        [end(self.alpha(), "-∞"), end(self.beta(), "∞")]
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [alpha, beta] = self.ends();
        write!(f, "α={alpha} β={beta}")
    }
}

impl<G: Game> Node<G> {
    /// The position.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// The node above, except at the root.
    pub fn parent(&self) -> Option<usize> {
        self.origin.as_ref().map(|(parent, _)| *parent)
    }

    /// The move that leads here from the parent.
    pub fn last_move(&self) -> Option<&G::Move> {
        self.origin.as_ref().map(|(_, mv)| mv)
    }

    /// The probability of that move, if chance made it.
    pub fn probability(&self) -> Option<f64> {
        self.probability
    }

    /// The nodes below, in move order: those searched, then those pruned.
    pub fn children(&self) -> Range<usize> {
        self.children.clone()
    }

    /// The number of moves from the root, chance included.
    pub fn height(&self) -> usize {
        self.height
    }

    /// What decides its value.
    pub fn kind(&self) -> NodeKind {
        self.kind
    }

    /// What the search returned for it, or `None` if it was pruned. Wins and losses are counted
    /// from the root.
    pub fn value(&self) -> Option<Score> {
        self.value
    }

    /// Whether that value is exact or only a bound, or `None` if it was pruned.
    pub fn bound(&self) -> Option<Bound> {
        self.value.map(|_| self.bound)
    }

    /// The window with which alpha-beta entered it. Minimax has none, and nor has a pruned node.
    pub fn window(&self) -> Option<Window> {
        self.window
    }

    /// The parent's window once it has this node's value: MAX raises alpha to it, and MIN lowers
    /// beta. If alpha ≥ beta then, the parent's other children are pruned.
    ///
    /// It is `None` at the root, and wherever [`window`](Self::window) is.
    pub fn parent_window(&self) -> Option<Window> {
        self.parent_window
    }

    /// Whether the search never came here.
    pub fn is_pruned(&self) -> bool {
        self.value.is_none()
    }

    /// Whether it is the root, or on the [expected line](crate::Report::line).
    pub fn is_on_line(&self) -> bool {
        self.is_on_line
    }

    /// How many nodes the search visited below this one, in branches that the trace has no room
    /// for.
    pub fn omitted(&self) -> u64 {
        self.omitted
    }
}
