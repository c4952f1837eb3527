//! A table of every reachable position's value: `graph` lists the positions, `components` orders
//! them, and `retrograde` values them from the endings back.

mod builder;
mod components;
mod graph;
mod history;
mod retrograde;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

pub use builder::PrecomputedBuilder;
use graph::{PositionGraph, PositionIndex, Role, replay};
use history::Revision;
pub(super) use history::best_moves;
use retrograde::PositionValues;

use crate::core::scale::Scale;
use crate::eval::Blind;
use crate::search::common::{MAX_HEIGHT, Played, Ties, root_player};
use crate::{Analyze, Error, Evaluator, Game, Limits, Player, Report, Score, Search, StopReason};

/// A small game solved once, in memory, that then answers at once and perfectly.
///
/// It holds [the value](crate::search#the-value-of-a-position) of every position that can be reached
/// from a start, for every player. It works from the endings back (retrograde analysis), so
/// positions may repeat: endless play is a draw, and a player who is ahead always makes progress.
/// Chance is averaged exactly, unless a chance position can recur, which is refused.
///
/// Positions are told apart by [`Game::key`]. Clones share the table, and
/// [`reset`](Search::reset) keeps it. A search costs no nodes and has no use for limits; its line
/// ends at chance, at the first repeated position, or after 1,000 moves.
///
/// In a game that [draws by repetition](Game::repetition_draws), a position that has been
/// [played](Search::observe) too often is a draw. When that changes, the next search values the
/// table again, which takes a part of the time that it took to build.
///
/// ```
/// use plywise::prelude::*;
/// use plywise::search::Precomputed;
///
/// /// Step one or two towards 10, or one back; whoever reaches 10 wins.
/// #[derive(Clone, Hash)]
/// struct Race { at: i8, mover: Player }
///
/// impl Game for Race {
///     type Move = i8;
///     fn players(&self) -> usize { 2 }
///     fn turn(&self) -> Turn {
///         if self.at == 10 { Turn::Over(Outcome::Loss(self.mover)) } else { Turn::Player(self.mover) }
///     }
///     fn moves(&self, moves: &mut Moves<i8>) {
///         moves.extend([-1, 1, 2].into_iter().filter(|step| (0..=10).contains(&(self.at + step))));
///     }
///     fn play(&mut self, step: &i8) { *self = Race { at: self.at + step, mover: 1 - self.mover } }
/// }
///
/// let start = Race { at: 0, mover: 0 };
/// let mut table = Precomputed::new(&start)?;
/// assert_eq!(table.value(&start, 0), Some(Score::DRAW));
///
/// let report = table.search(&Race { at: 8, mover: 1 }, &Limits::none())?;
/// assert_eq!((report.best_move(), report.score()), (&2, Some(Score::win(1))));
/// # Ok::<(), plywise::Error>(())
/// ```
pub struct Precomputed<G> {
    table: Arc<SolvedGraph>,
    played: Played,
    revision: Option<Arc<Revision>>,
    ties: Ties,
    game: PhantomData<fn(&G)>,
}

struct SolvedGraph {
    graph: PositionGraph,
    /// One for each player.
    views: Vec<PositionValues>,
    scale: Scale,
}

impl<G: Game> Precomputed<G> {
    /// Solves everything that can be reached from `start`, with [`Blind`] to value games that end
    /// in points, the default caps and no limits.
    ///
    /// # Errors
    ///
    /// Those of [`PrecomputedBuilder::build`].
    pub fn new(start: &G) -> Result<Self, Error> {
        Self::builder(Blind).build(start, &Limits::none())
    }

    /// Options for a table. `evaluator` is only asked for [`finished`](Evaluator::finished) games
    /// and its [`range`](Evaluator::range).
    pub fn builder<E: Evaluator<G>>(evaluator: E) -> PrecomputedBuilder<G, E> {
        PrecomputedBuilder::new(evaluator)
    }

    /// Chooses uniformly among moves of equal value, other than those that could delay a gain for
    /// ever.
    #[must_use]
    pub fn random_ties(mut self, seed: u64) -> Self {
        self.ties = Ties::random(seed);
        self
    }

    /// The number of positions in the table, finished ones included.
    pub fn positions(&self) -> usize {
        self.table.graph.len()
    }

    /// What `game` is worth to `player`, whoever is to move, or `None` if either is not in the
    /// table.
    pub fn value(&self, game: &G, player: Player) -> Option<Score> {
        Some(self.table.views.get(player)?.score(self.table.graph.find(game.key())?))
    }
}

/// A report on each of the `count` best moves of `game`.
fn reports<G: Game>(
    graph: &PositionGraph,
    view: &PositionValues,
    game: &G,
    ties: &mut Ties,
    count: usize,
) -> Result<Vec<Report<G::Move>>, Error> {
    let mut reports = Vec::new();
    for report in &indexed_reports(graph, view, game.key(), game.legal_moves().len(), ties, count)?
    {
        reports.push(report.with_line(replay(game, report.line())));
    }
    Ok(reports)
}

/// The same for the position with this key and this many moves, with each move as its index.
fn indexed_reports(
    graph: &PositionGraph,
    view: &PositionValues,
    key: u64,
    moves: usize,
    ties: &mut Ties,
    count: usize,
) -> Result<Vec<Report<usize>>, Error> {
    let id = graph.find(key).ok_or(Error::UnknownPosition)?;
    let mut options: Vec<_> = (0..moves).zip(graph.children(id)).collect();
    if options.is_empty() {
        return Err(Error::UnknownPosition);
    }
    ties.shuffle(&mut options);
    options.sort_by_key(|&(_, &child)| Reverse(view.preference(graph, id, child)));
    options.truncate(count.max(1));
    let reports = options.into_iter().map(|(index, &child)| {
        let (continuation, score) = (line(graph, view, id, child), view.after_move(child));
        let depth = score.win_in().or(score.loss_in());
        Report::new(index)
            .with_score(score)
            .with_proven(true)
            .with_depth(depth.unwrap_or(1 + continuation.len() as u32))
            .with_continuation(continuation)
            .with_table_hits(1)
            .with_stop_reason(StopReason::Proven)
    });
    Ok(reports.collect())
}

/// The best play from `id`, which comes after `root`.
fn line(
    graph: &PositionGraph,
    view: &PositionValues,
    root: PositionIndex,
    mut id: PositionIndex,
) -> Vec<usize> {
    let mut line = Vec::new();
    let mut seen = HashSet::from([root]);
    while line.len() + 1 < MAX_HEIGHT && seen.insert(id) && matches!(graph.role(id), Role::Team(_))
    {
        let options = graph.children(id).iter().enumerate();
        let best = options.min_by_key(|&(_, &child)| Reverse(view.preference(graph, id, child)));
        let Some((index, &child)) = best else { break };
        line.push(index);
        id = child;
    }
    line
}

impl<G: Game> Search<G> for Precomputed<G> {
    fn search(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
        Ok(self.analyze(game, limits, 1)?.swap_remove(0))
    }

    fn observe(&mut self, before: &G, mv: &G::Move) {
        self.played.observe(before, mv);
    }

    fn reset(&mut self, seed: u64) {
        self.played = Played::default();
        self.ties.reset(seed);
    }
}

impl<G: Game> Analyze<G> for Precomputed<G> {
    fn analyze(
        &mut self,
        game: &G,
        limits: &Limits,
        count: usize,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        let (table, player) = (&*self.table, root_player(game, limits)?);
        let view = table.views.get(player).ok_or(Error::UnknownPosition)?;
        table.revise(&mut self.revision, game, player, self.played.repetition(game), count)?;
        let view = self.revision.as_ref().map_or(view, |revision| &revision.values);
        reports(&table.graph, view, game, &mut self.ties, count)
    }
}

impl<G> Clone for Precomputed<G> {
    fn clone(&self) -> Self {
        Self {
            table: Arc::clone(&self.table),
            played: self.played.clone(),
            revision: self.revision.clone(),
            ties: self.ties.clone(),
            game: PhantomData,
        }
    }
}

impl<G> fmt::Debug for Precomputed<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let positions = self.table.graph.len();
        f.debug_struct("Precomputed").field("positions", &positions).finish_non_exhaustive()
    }
}
