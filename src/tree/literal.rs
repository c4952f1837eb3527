use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::core::key;
use crate::{Game, Moves, Outcome, Player, Turn};

/// A game whose tree is written out, as in a textbook exercise.
///
/// Player 0, MAX, and player 1, MIN, take turns. A move is the index of a branch, from 0. A leaf
/// ends the game in [`Outcome::Points`], with its number as MAX's points, so search it with
/// [`eval::Points`](crate::eval::Points).
///
/// A leaf may be unknown, `?`. Its points are NaN, so a search that reads one fails with
/// [`Error::NanEstimate`](crate::Error::NanEstimate) instead of making a value up.
///
/// ```
/// use plywise::prelude::*;
/// use plywise::tree::Literal;
///
/// let tree: Literal = "((7,5),(3,?))".parse()?;
/// let report = AlphaBeta::new(eval::Points).search(&tree, &Limits::none())?;
/// assert_eq!(report.line(), [0, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Text
///
/// A branch is a list in `( )`, `[ ]` or `{ }`, separated by commas, by semicolons or by spaces.
/// A leaf is `?` or a number, read as an `f32`. `min` before the first bracket gives MIN the first
/// move, and so does a line such as `Minimizer moves first`. [Titles](crate::text::Caption), a name
/// such as `tree =`, and `#` comments are skipped. What a position displays parses back.
///
/// A text may be up to 16 MiB long, with 200,000 nodes and brackets 200 deep.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Literal {
    root: Arc<Subtree>,
    mover: Player,
}

/// Recursion over one is bounded by the reader's limit on depth.
#[derive(PartialEq, Eq)]
struct Subtree {
    /// First, so that unequal subtrees differ at once.
    digest: u64,
    value_bits: u32,
    children: Vec<Arc<Subtree>>,
}

impl Hash for Subtree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl Literal {
    /// A leaf worth `value` to MAX. Infinities count as ±[`f32::MAX`], and NaN as unknown.
    pub(super) fn leaf(value: f32) -> Self {
        // One bit pattern for every NaN, and for both zeros.
        let value = if value.is_nan() { f32::NAN } else { value.clamp(f32::MIN, f32::MAX) + 0.0 };
        Self { root: Subtree::new(value, Vec::new()), mover: 0 }
    }

    /// The same tree, with MIN to move at its root.
    pub(super) fn min_first(self) -> Self {
        Self { mover: Player::from(!self.root.children.is_empty()), ..self }
    }

    /// The same tree, with each `?` replaced by the next `value()`, from left to right. Infinities
    /// count as ±[`f32::MAX`], and NaN stays unknown.
    #[must_use]
    pub fn filled(&self, mut value: impl FnMut() -> f32) -> Self {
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
