//! Games of a network against itself, as its training data.

mod episode;
mod live_game;
mod pool;

use std::fmt;

pub use self::episode::{Episode, Sample};
use self::pool::GamePool;
use crate::arena::Shard;
use crate::core::error::require;
use crate::search::{PolicyValue, Puct};
use crate::{Error, Game, Turn};

/// Plays a [`Puct`] search against itself, and yields what its network should learn: each position
/// with its improved policy and the game's result.
///
/// Many games run at once, and each adds one position to a [batch](Puct::batch). They share the
/// network's answers, so a common opening is predicted once.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::tic_tac_toe::TicTacToe;
/// use plywise::learn::SelfPlay;
/// use plywise::search::{Positions, Predictions, Puct};
///
/// let untrained = |batch: &Positions<TicTacToe>, out: &mut Predictions| {
///     batch.iter().for_each(|(_, moves)| out.push(moves.iter().map(|_| 1.0), [0.0; 2]));
///     Ok(())
/// };
/// let mut search = Puct::new(untrained, 0).playouts(16);
/// for episode in SelfPlay::new(TicTacToe::default()).games(10).play(&mut search) {
///     for sample in episode?.samples() {
///         let policy: Vec<_> = sample.report().shares().collect();
///         println!("{}{policy:?} {}", sample.position(), sample.result());
///     }
/// }
/// # }
/// # Ok::<(), plywise::Error>(())
/// ```
///
/// A game depends only on the seed, its number, the search's options and the network's answers. So
/// if a position's prediction does not vary with the rest of its batch, neither the size of the
/// batches nor the [shards](Self::shard) change any game.
#[derive(Clone)]
#[must_use]
pub struct SelfPlay<G> {
    starts: Vec<G>,
    games: u64,
    seed: u64,
    shard: Shard,
    move_cap: u32,
}

impl<G: Game> SelfPlay<G> {
    /// Games that begin at `start`.
    pub fn new(start: G) -> Self {
        Self { starts: vec![start], games: 100, seed: 0, shard: Shard::WHOLE, move_cap: 100_000 }
    }

    /// Replaces the start with several, such as random openings. The games take them in turn.
    pub fn starts(mut self, starts: impl IntoIterator<Item = G>) -> Self {
        self.starts = starts.into_iter().collect();
        self
    }

    /// The games to play, in all shards together. The default is 100. The last batches are not full,
    /// so play many more games than a batch has positions.
    pub fn games(mut self, games: u64) -> Self {
        self.games = games;
        self
    }

    /// Decides the dice and the searches' random numbers, in place of the search's own seed. The
    /// default is 0. Give each round of training another.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Plays only share `index` of `count`, from 1: every `count`th game. Each shard can run on a
    /// thread or a machine of its own, and together they play the games of the whole run.
    pub fn shard(mut self, index: u32, count: u32) -> Self {
        self.shard = Shard { index, count };
        self
    }

    /// Ends a game after this many moves, chance included: as a draw, or with one side, at the
    /// points that it has. The default is 100,000.
    pub fn move_cap(mut self, moves: u32) -> Self {
        self.move_cap = moves;
        self
    }

    /// The games, as they end. They are played on this thread, while the iterator is advanced.
    ///
    /// `search` lends its network and its options, of which [`Puct::playouts`] must be set. Unless
    /// it says otherwise, [`Puct::gumbel`] is on and [`Puct::temperature`] is 1. Up to four times
    /// [`Puct::batch`] games are under way, and each has a tree within [`Puct::memory`].
    ///
    /// # Errors
    ///
    /// An error is the last item. It is one of the search's, [`Error::GameOver`] for a finished
    /// start, or [`Error::Invalid`] for an option that makes no sense. A place in it names the game,
    /// and the moves from its start.
    pub fn play<'a, N: PolicyValue<G>>(
        self,
        search: &'a mut Puct<G, N>,
    ) -> impl Iterator<Item = Result<Episode<G>, Error>> + use<'a, G, N> {
        let options = search.options().for_self_play();
        let has_playouts = options.playouts.is_some_and(|playouts| playouts > 1);
        let is_valid = require(has_playouts, "`Puct::playouts`", "at least 2 in self-play")
            .and(options.validate())
            .and(self.validate());
        let network = search.network_mut();
        let mut pool = Some(is_valid.map(|()| GamePool::new(self, options)));
        std::iter::from_fn(move || {
            let next = pool.take()?.and_then(|mut live| {
                let episode = live.next_episode(network)?;
                pool = Some(Ok(live));
                Ok(episode)
            });
            next.transpose()
        })
    }

    fn validate(&self) -> Result<(), Error> {
        require(!self.starts.is_empty(), "the starts", "at least one position")?;
        require(self.move_cap > 0, "the move cap", "at least 1")?;
        if self.starts.iter().any(|start| matches!(start.turn(), Turn::Over(_))) {
            return Err(Error::GameOver);
        }
        self.shard.validate()
    }
}

impl<G> fmt::Debug for SelfPlay<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SelfPlay")
            .field("games", &self.games)
            .field("seed", &self.seed)
            .field("shard", &self.shard)
            .finish_non_exhaustive()
    }
}
