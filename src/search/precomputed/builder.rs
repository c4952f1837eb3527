use std::marker::PhantomData;
use std::sync::Arc;

use super::components::Components;
use super::graph::{Caps, PositionGraph};
use super::retrograde::PositionValues;
use super::{Precomputed, SolvedGraph};
use crate::core::error::place_after;
use crate::core::scale::Scale;
use crate::search::common::{Played, Ties};
use crate::{Error, Evaluator, Game, Limits};

/// The options of a [`Precomputed`] table, from [`Precomputed::builder`].
///
/// ```
/// use plywise::prelude::*;
/// use plywise::search::Precomputed;
/// use plywise::tree::Literal;
///
/// let game: Literal = "((7,5,8),(3,4),(9,2))".parse()?;
/// let table = Precomputed::builder(eval::Points).position_cap(100).build(&game, &Limits::none())?;
/// assert_eq!(table.value(&game, 0), Score::estimate(5.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PrecomputedBuilder<G, E> {
    evaluator: E,
    caps: Caps,
    game: PhantomData<fn(&G)>,
}

impl<G: Game, E: Evaluator<G>> PrecomputedBuilder<G, E> {
    pub(super) fn new(evaluator: E) -> Self {
        Self { evaluator, caps: Caps { positions: 1_000_000, bytes: 1 << 30 }, game: PhantomData }
    }

    /// Refuses a game with more positions than this. The default is a million, and the most is
    /// two billion.
    pub fn position_cap(mut self, positions: usize) -> Self {
        self.caps.positions = positions.min(Caps::MOST_POSITIONS);
        self
    }

    /// Refuses a game that needs more than about this many bytes to solve, counting the
    /// [heap memory](Game::heap_bytes) of its positions. The default is 1 GiB.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.caps.bytes = bytes;
        self
    }

    /// Solves everything that can be reached from `start`, which may have chance to move.
    ///
    /// Each look at a position, in each of several passes, counts as a node. A depth limit has no
    /// effect: the table is exact or it is not built.
    ///
    /// # Errors
    ///
    /// [`Error::LimitReached`] if the time or the nodes run out, or a stop is triggered.
    /// [`Error::OutOfMemory`] beyond [`memory`](Self::memory). [`Error::TooManyPositions`]
    /// beyond [`position_cap`](Self::position_cap). [`Error::RecurringChance`]. And those
    /// of any search, if the game or the evaluator breaks its contract.
    pub fn build(mut self, start: &G, limits: &Limits) -> Result<Precomputed<G>, Error> {
        let budget = &mut limits.start();
        let scale = Scale::of(&self.evaluator)?;
        let (graph, endings) =
            PositionGraph::explore(start, &mut self.evaluator, scale, self.caps, budget)?;
        let components = Components::find(&graph, budget)?;
        if let Some(id) = components.recurring_chance(&graph) {
            return Err(Error::RecurringChance { place: place_after(&graph.moves_to(start, id)) });
        }
        let views = endings.into_iter().enumerate().map(|(player, scores)| {
            PositionValues::with_draws(start.team(player), scores, Vec::new())
                .solve(&graph, &components, scale, budget)
                .map_err(|failure| failure.into_error(&graph, start))
        });
        let views = views.collect::<Result<_, _>>()?;
        Ok(Precomputed {
            table: Arc::new(SolvedGraph { graph, views, scale }),
            played: Played::default(),
            revision: None,
            ties: Ties::default(),
            game: PhantomData,
        })
    }
}
