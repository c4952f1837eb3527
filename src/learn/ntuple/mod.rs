mod cells;
mod index;

use std::fmt;
use std::sync::Arc;

pub use cells::Cells;

use self::index::TupleIndexer;
use super::{Model, Weights};
use crate::{Error, Game, Player};

/// An n-tuple network: each tuple of cells has a table with a weight for everything that those
/// cells can hold, and the estimate is the sum of the weights that a position selects.
///
/// A tuple is also looked up in its image under each symmetry of the [`Cells`], in the same table,
/// so symmetric positions have one value and learn together.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::twenty48::Twenty48;
/// use plywise::learn::{Cells, Model, NTuple};
///
/// let outer_and_inner_row = [[0, 1, 2, 3], [4, 5, 6, 7]];
/// let network = NTuple::new(Cells::square(4, 18), outer_and_inner_row, |game: &Twenty48, _| {
///     game.ranks()
/// })?;
/// assert_eq!(network.weight_count(), 2 * 18 * 18 * 18 * 18);
/// # }
/// # Ok::<(), plywise::Error>(())
/// ```
#[must_use]
pub struct NTuple<G> {
    read: Read<G>,
    description: String,
    weight_count: usize,
    lookups: usize,
    initial_value: f32,
}

type Read<G> = Arc<dyn Fn(&G, Player, &mut Vec<u32>) + Send + Sync>;

impl<G> NTuple<G> {
    /// A network of these `tuples`, where `view` gives the value of each cell as a player sees it:
    /// an array or a `Vec` of `u8`. If it matters who is to move, the values should show it.
    ///
    /// A position for which `view` gives too many or too few cells, or too large a value, is
    /// estimated as NaN, which training and searches report.
    ///
    /// # Errors
    ///
    /// [`Error::BadNetwork`] if a tuple is empty, repeats a cell or names one that is not
    /// there, if a symmetry is no permutation, or beyond 2³¹ weights or 65,536 look-ups.
    pub fn new<V: AsRef<[u8]>>(
        cells: Cells,
        tuples: impl IntoIterator<Item: AsRef<[usize]>>,
        view: impl Fn(&G, Player) -> V + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let tuples: Vec<Vec<usize>> = tuples.into_iter().map(|t| t.as_ref().to_vec()).collect();
        let index =
            TupleIndexer::new(&cells, &tuples).map_err(|cause| Error::BadNetwork { cause })?;
        Ok(Self {
            description: index.description.clone(),
            weight_count: index.weight_count,
            lookups: index.lookups.len(),
            initial_value: 0.0,
            read: Arc::new(move |game, player, indices| {
                index.select(view(game, player).as_ref(), indices);
            }),
        })
    }

    /// Starts every position at `value` instead of 0. One above what play can reach makes training
    /// try whatever it has not seen: it learns more slowly at first, and gets further in the end.
    pub fn optimistic(mut self, value: f32) -> Self {
        self.initial_value = value;
        self
    }
}

impl<G: Game> Model for NTuple<G> {
    type Game = G;
    type Input = Vec<u32>;

    fn description(&self) -> String {
        self.description.clone()
    }

    fn weight_count(&self) -> usize {
        self.weight_count
    }

    #[inline]
    fn read(&self, game: &G, player: Player, indices: &mut Vec<u32>) {
        (self.read)(game, player, indices);
    }

    #[inline(always)]
    fn value(&self, indices: &Vec<u32>, weights: Weights<'_>) -> f32 {
        if indices.is_empty() { f32::NAN } else { weights.sum(indices) }
    }

    fn gradient(&self, indices: &Vec<u32>, _: Weights<'_>, mut slope: impl FnMut(usize, f32)) {
        indices.iter().for_each(|&index| slope(index as usize, 1.0));
    }

    #[inline]
    fn initial_weight(&self, _: usize) -> f32 {
        self.initial_value / self.lookups as f32
    }

    #[inline]
    fn summed<'a>(&self, indices: &'a Vec<u32>) -> Option<&'a [u32]> {
        Some(indices)
    }
}

impl<G> Clone for NTuple<G> {
    fn clone(&self) -> Self {
        Self { read: Arc::clone(&self.read), description: self.description.clone(), ..*self }
    }
}

impl<G> fmt::Debug for NTuple<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("NTuple").field(&self.description).finish()
    }
}
