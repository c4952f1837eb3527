use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::{Error, Game, Moves, Outcome, Player, Turn, key};

/// A game whose tree is written out, as in a textbook exercise.
///
/// Player 0, MAX, and player 1, MIN, take turns. A move is the index of a branch, from 0. A leaf
/// ends the game in [`Outcome::Points`], with its number as MAX's points, so search it with
/// [`eval::Points`](crate::eval::Points).
///
/// A leaf may be unknown, `?`. Its points are NaN, so a search that reads one fails with
/// [`Error::NanEstimate`] instead of making a value up.
///
/// ```
/// use plywise::prelude::*;
/// use plywise::tree::Literal;
///
/// let tree = Literal::branch([
///     Literal::branch([7.0, 5.0].map(Literal::leaf))?,
///     Literal::branch([Literal::leaf(3.0), Literal::unknown()])?,
/// ])?;
/// assert_eq!(tree, "((7,5),(3,?))".parse()?);
///
/// let report = AlphaBeta::new(eval::Points).search(&tree, &Limits::none())?;
/// assert_eq!(report.line(), [0, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Text
///
/// A branch is a list in `( )`, `[ ]` or `{ }`, separated by commas, by semicolons or by spaces.
/// A leaf is `?` or a number, read as an `f32`. `min` before the first bracket gives MIN the first
/// move. A title line and `#` comments are skipped. What a position displays parses back.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Literal {
    root: Arc<Subtree>,
    mover: Player,
}

/// Recursion over one is bounded by `Literal::MAX_DEPTH`.
#[derive(PartialEq, Eq)]
struct Subtree {
    /// First, so that unequal subtrees differ at once.
    digest: u64,
    nodes: usize,
    depth: usize,
    value_bits: u32,
    children: Vec<Arc<Subtree>>,
}

impl Hash for Subtree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl Literal {
    /// The most nodes in a tree, leaves included.
    pub const MAX_NODES: usize = 200_000;
    /// The most moves from the root to a leaf.
    pub const MAX_DEPTH: usize = 200;
    /// The longest text that is parsed, in bytes. Any tree's own text fits.
    pub const MAX_TEXT: usize = 16 << 20;

    /// A leaf worth `value` to MAX. Infinities count as ±[`f32::MAX`], and NaN as unknown.
    pub fn leaf(value: f32) -> Self {
        // One bit pattern for every NaN, and for both zeros.
        let value = if value.is_nan() { f32::NAN } else { value.clamp(f32::MIN, f32::MAX) + 0.0 };
        Self { root: Subtree::new(value, Vec::new()), mover: 0 }
    }

    /// A leaf whose value is not given: `?`.
    pub fn unknown() -> Self {
        Self::leaf(f32::NAN)
    }

    /// A node at which MAX chooses among `children`. Below it the players alternate, whoever was to
    /// move in each child.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if there is no child, or the tree would pass
    /// [`MAX_NODES`](Self::MAX_NODES) or [`MAX_DEPTH`](Self::MAX_DEPTH).
    pub fn branch(children: impl IntoIterator<Item = Self>) -> Result<Self, Error> {
        let children = children.into_iter().take(Self::MAX_NODES).map(|child| child.root);
        let root = Subtree::new(0.0, children.collect());
        let expected = if root.children.is_empty() {
            "given at least one child"
        } else if root.nodes > Self::MAX_NODES {
            "kept within `Literal::MAX_NODES` nodes"
        } else if root.depth > Self::MAX_DEPTH {
            "kept within `Literal::MAX_DEPTH` levels"
        } else {
            return Ok(Self { root, mover: 0 });
        };
        Err(Error::Invalid { name: "a branch", expected })
    }

    /// The same tree, with MIN to move at its root.
    #[must_use]
    pub fn min_first(self) -> Self {
        Self { mover: Player::from(!self.root.children.is_empty()), ..self }
    }

    /// The same tree, with each `?` replaced by the next `value()`, from left to right.
    #[must_use]
    pub fn fill(&self, mut value: impl FnMut() -> f32) -> Self {
        Self { root: self.root.filled(&mut value), mover: self.mover }
    }

    /// A branch whose limits the caller has checked.
    pub(super) fn from_children(children: Vec<Self>) -> Self {
        let children = children.into_iter().map(|child| child.root).collect();
        Self { root: Subtree::new(0.0, children), mover: 0 }
    }
}

impl Subtree {
    fn new(value: f32, children: Vec<Arc<Self>>) -> Arc<Self> {
        Arc::new(Self {
            digest: key::hash(&(value.to_bits(), &children)),
            nodes: children.iter().fold(1, |sum, child| child.nodes.saturating_add(sum)),
            depth: children.iter().map(|child| child.depth + 1).max().unwrap_or(0),
            value_bits: value.to_bits(),
            children,
        })
    }

    fn value(&self) -> f32 {
        f32::from_bits(self.value_bits)
    }

    fn filled(&self, value: &mut impl FnMut() -> f32) -> Arc<Self> {
        if self.value().is_nan() {
            return Literal::leaf(value()).root;
        }
        Self::new(self.value(), self.children.iter().map(|child| child.filled(value)).collect())
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.value().is_nan() {
            return f.write_str("?");
        }
        if self.children.is_empty() {
            return write!(f, "{}", self.value());
        }
        for (index, child) in self.children.iter().enumerate() {
            f.write_str(if index == 0 { "(" } else { "," })?;
            child.write(f)?;
        }
        f.write_str(")")
    }
}

impl Game for Literal {
    type Move = usize;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        match self.root.children[..] {
            [] => Turn::Over(Outcome::Points),
            _ => Turn::Player(self.mover),
        }
    }

    fn moves(&self, moves: &mut Moves<usize>) {
        moves.extend(0..self.root.children.len());
    }

    fn play(&mut self, branch: &usize) {
        self.root = Arc::clone(&self.root.children[*branch]);
        // Nobody moves at a leaf, so equal leaves are one position.
        self.mover = if self.root.children.is_empty() { 0 } else { 1 - self.mover };
    }

    fn points(&self, player: Player) -> f32 {
        if player == 0 { self.root.value() } else { 0.0 }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.mover == 1 {
            f.write_str("min ")?;
        }
        self.root.write(f)
    }
}

impl fmt::Debug for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Literal({self})")
    }
}
