//! Every numbered position's value. `build` drives passes over each stage, which are those of
//! `distances` or of `expectations`.

mod build;
mod builder;
mod code;
mod distances;
mod entries;
mod expectations;
mod file;
mod pass;
mod state;

use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

pub use builder::TablebaseBuilder;
use code::{Contents, FIRST_VALUE, Shares};
use file::TableFile;
use state::TableState;

use super::Numbering;
use super::sides::{are_allies, viewer};
use crate::eval::{Blind, Points};
use crate::{Error, Evaluator, FileErrorKind, Game, Limits, Player, Score, Turn};

/// The exact value of every position in a [`Numbering`], in a byte or two each. One team may play,
/// or two.
///
/// - In a game that is won, lost or drawn with no chance, it holds each result with its distance.
///   Positions may repeat, and endless play is a draw.
/// - Where chance moves or points decide, it holds expected values, in 65,532 even steps across
///   [the evaluator's range](Evaluator::range): a win is the top of that, and a loss the bottom.
///   Dice may recur, so long as the game is sure to end however it is played.
///
/// As an [`Evaluator`] it knows nothing outside the table; [`Consulting`](super::Consulting) adds
/// one that does.
/// It knows nothing of the moves that led to a position either, such as a count of repetitions.
/// Clones share the table. See [the module](super) for an example.
pub struct Tablebase<G, N> {
    solved: Arc<(N, TableState)>,
    game: PhantomData<fn(&G)>,
}

impl<G: Game, N: Numbering<G>> Tablebase<G, N> {
    /// Solves every position, with the [builder](Self::builder)'s defaults and no limits.
    ///
    /// # Errors
    ///
    /// Those of [`TablebaseBuilder::build`].
    pub fn new(numbering: N) -> Result<Self, Error> {
        Self::builder(numbering, Blind).build(&Limits::none())
    }

    /// Options for a table. `evaluator` is asked for its [`range`](Evaluator::range), for
    /// [`finished`](Evaluator::finished) games, and for the [`exact_value`](Evaluator::exact_value)
    /// of positions that have no number.
    pub fn builder<'a, E: Evaluator<G>>(
        numbering: N,
        evaluator: E,
    ) -> TablebaseBuilder<'a, G, N, E> {
        TablebaseBuilder::new(numbering, evaluator)
    }

    fn of(numbering: N, state: TableState) -> Self {
        Self { solved: Arc::new((numbering, state)), game: PhantomData }
    }

    /// Reads a file that [`save`](Self::save) or a finished
    /// [checkpoint](TablebaseBuilder::checkpoint) wrote, on any platform.
    ///
    /// # Errors
    ///
    /// [`Error::BadFile`], whose kind says why it does not fit; [`Error::Io`] or
    /// [`Error::OutOfMemory`].
    pub fn load(numbering: N, path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = TableFile::open(path, &numbering.description(), numbering.count())?;
        if !file.is_finished() {
            let cause = "the table is not finished; run its build again, which resumes";
            return Err(FileErrorKind::Unfinished.error(path, None, cause));
        }
        Ok(Self::of(numbering, file.read()?))
    }

    /// Writes the table. Whatever happens, `path` holds either what it held before or the whole new
    /// file.
    ///
    /// # Errors
    ///
    /// [`Error::Io`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        file::write(path.as_ref(), &self.numbering().description(), &self.solved.1)
    }

    /// The numbering.
    pub fn numbering(&self) -> &N {
        &self.solved.0
    }

    /// The bytes of memory that the values take.
    pub fn bytes(&self) -> usize {
        self.solved.1.entries.bytes() as usize
    }

    /// What `game` is worth to `player`, or `None` if it is finished or not in the table.
    #[inline]
    pub fn value(&self, game: &G, player: Player) -> Option<Score> {
        if self.solved.1.contents != Contents::Distances {
            return Score::estimate(self.expected_value(game, player)? as f32);
        }
        let (code, is_own) = self.entry(game, player)?;
        Some(if is_own { code::distance(code) } else { -code::distance(code) })
    }

    /// The same with all of its digits, or `None` too if the table holds wins and losses.
    #[inline]
    pub fn expected_value(&self, game: &G, player: Player) -> Option<f64> {
        let TableState { contents, entries, .. } = &self.solved.1;
        let &Contents::Expectations { low, high } = contents else { return None };
        let (code, is_own) = self.entry(game, player)?;
        let share = Shares::in_width(entries.width()).share(code);
        let share = if is_own { share } else { 1.0 - share };
        Some(f64::from(low) + share * (f64::from(high) - f64::from(low)))
    }

    /// The code of a value, and whether it takes the view of `player`.
    #[inline(always)]
    fn entry(&self, game: &G, player: Player) -> Option<(u32, bool)> {
        let ((numbering, state), turn) = (&*self.solved, game.turn());
        if matches!(turn, Turn::Over(_)) {
            return None;
        }
        let code = state.entries.get(numbering.number(game)?)?;
        (code >= FIRST_VALUE).then(|| (code, are_allies(game, viewer(turn), player)))
    }
}

/// Outside the table, every position is estimated at the middle of the range. A game that ends in
/// points is worth its [`Points`], which under [`Blind`]'s range is 1, 0 or −1.
impl<G: Game, N: Numbering<G>> Evaluator<G> for Tablebase<G, N> {
    fn evaluate(&mut self, _: &G, _: Player) -> f32 {
        self.range().map_or(0.0, |range| range.start().midpoint(*range.end()))
    }

    fn finished(&mut self, game: &G, player: Player) -> f32 {
        match self.range() == Evaluator::<G>::range(&Blind) {
            true => Blind.finished(game, player),
            false => Points.evaluate(game, player),
        }
    }

    fn range(&self) -> Option<RangeInclusive<f32>> {
        match self.solved.1.contents {
            Contents::Distances => Evaluator::<G>::range(&Blind),
            Contents::Expectations { low, high } => Some(low..=high),
        }
    }

    #[inline]
    fn exact_value(&mut self, game: &G, player: Player) -> Option<Score> {
        self.value(game, player)
    }
}

impl<G, N> Clone for Tablebase<G, N> {
    fn clone(&self) -> Self {
        Self { solved: Arc::clone(&self.solved), game: PhantomData }
    }
}

impl<G: Game, N: Numbering<G>> fmt::Debug for Tablebase<G, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("numbering", &self.numbering().description())
            .field("bytes", &self.bytes())
            .finish_non_exhaustive()
    }
}
