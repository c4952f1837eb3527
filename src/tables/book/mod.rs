//! The values of a game's first positions, found once by a search.

mod builder;
mod file;
mod openings;

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

pub use builder::BookBuilder;

use super::sides::{are_allies, has_third_team};
use crate::core::key::QuickHash;
use crate::eval::Blind;
use crate::{Error, Evaluator, Game, Player, Score, Turn};

/// An opening book: the value of each position in a game's first moves, as a search once found it.
///
/// A search that consults it answers at once wherever every move leads to a position in the book.
/// As an [`Evaluator`] it knows nothing else; [`Consulting`](super::Consulting) adds one that does.
/// Clones share the book.
///
/// Positions are told apart by a code that you give, because [`Game::key`] may change between
/// releases. They may share one if they are worth the same to the player who is to move.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::connect_four::{ConnectFour, Threats};
/// use plywise::prelude::*;
/// use plywise::tables::{Book, Consulting};
///
/// let code = |game: &ConnectFour| u128::from(game.bitboard(0)) << 64 | u128::from(game.bitboard(1));
/// let start: ConnectFour = "2252576253462244111563365343".parse()?;
/// let mut solver = Solver::new(Threats::default());
/// let book = Book::builder("both bitboards", code).build(&start, 2, &mut solver, &Limits::none())?;
///
/// let mut engine = Engine::new(Consulting::new(book, Threats::default()));
/// let report = engine.search(&start, &Limits::depth(1))?;
/// assert!(report.is_proven());
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Book<G> {
    encode: Encode<G>,
    pages: Arc<Pages>,
}

type Encode<G> = Arc<dyn Fn(&G) -> u128 + Send + Sync>;

/// All that a file holds.
#[derive(Clone)]
struct Pages {
    description: String,
    /// The two teams' estimates add up to the sum of its ends.
    range: (f32, f32),
    has_estimates: bool,
    /// By code, for the player who is to move.
    scores: HashMap<u128, Score, QuickHash>,
}

fn is_range((low, high): (f32, f32)) -> bool {
    low <= high && (low + high).is_finite()
}

impl<G: Game> Book<G> {
    /// Options for a book whose positions have these codes. A file loads only under an equal
    /// `description`, so change that whenever the rules or the codes change.
    pub fn builder<'a>(
        description: &str,
        encode: impl Fn(&G) -> u128 + Send + Sync + 'static,
    ) -> BookBuilder<'a, G> {
        BookBuilder::new(description, Arc::new(encode))
    }

    /// Reads a file that [`save`](Self::save) or a [checkpoint](BookBuilder::checkpoint) wrote, on any
    /// platform. That of an unfinished build is a smaller book. A file may take up to 1 GiB, which is
    /// 44 million positions.
    ///
    /// # Errors
    ///
    /// [`Error::BadFile`], whose kind says why it does not fit; [`Error::Io`] or
    /// [`Error::OutOfMemory`].
    pub fn load(
        description: &str,
        encode: impl Fn(&G) -> u128 + Send + Sync + 'static,
        path: impl AsRef<Path>,
    ) -> Result<Self, Error> {
        Ok(Self { encode: Arc::new(encode), pages: file::read(path.as_ref(), description)?.into() })
    }

    /// Writes the book. Whatever happens, `path` holds either what it held before or the whole new
    /// file.
    ///
    /// # Errors
    ///
    /// [`Error::Io`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        file::write(path.as_ref(), &self.pages)
    }

    /// The number of positions in the book.
    pub fn positions(&self) -> usize {
        self.pages.scores.len()
    }

    /// What `game` is worth to `player`, or `None` if it is not in the book. Among three or more
    /// teams, only the value to the team that is to move is known.
    #[inline]
    pub fn value(&self, game: &G, player: Player) -> Option<Score> {
        let Turn::Player(mover) = game.turn() else { return None };
        let score = *self.pages.scores.get(&(self.encode)(game))?;
        let (low, high) = self.pages.range;
        match score {
            _ if are_allies(game, mover, player) => Some(score),
            _ if has_third_team(game) => None,
            _ if score.is_forced() => Some(-score),
            _ => Score::estimate(low + high - score.value()),
        }
    }
}

/// Outside the book it is [`Blind`], with the book's [range](BookBuilder::range).
impl<G: Game> Evaluator<G> for Book<G> {
    fn evaluate(&mut self, _: &G, _: Player) -> f32 {
        self.pages.range.0.midpoint(self.pages.range.1)
    }

    fn finished(&mut self, game: &G, player: Player) -> f32 {
        Blind.finished(game, player)
    }

    fn range(&self) -> Option<RangeInclusive<f32>> {
        Some(self.pages.range.0..=self.pages.range.1)
    }

    #[inline]
    fn exact_value(&mut self, game: &G, player: Player) -> Option<Score> {
        self.value(game, player)
    }
}

impl<G> Clone for Book<G> {
    fn clone(&self) -> Self {
        Self { encode: Arc::clone(&self.encode), pages: Arc::clone(&self.pages) }
    }
}

impl<G> fmt::Debug for Book<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book")
            .field("description", &self.pages.description)
            .field("positions", &self.pages.scores.len())
            .finish_non_exhaustive()
    }
}
