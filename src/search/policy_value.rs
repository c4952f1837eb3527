//! What a neural network is to a search: a batch of positions in, a prediction for each out.

use std::fmt;

use crate::{Error, Game, Player, Score};

/// Predicts, for many positions at once, which moves are good and how the game will end. It is
/// usually a neural network, and guides [`Puct`](super::Puct).
///
/// A closure with the signature of [`predict`](Self::predict) is one too.
///
/// ```
/// use plywise::search::{PolicyValue, Positions, Predictions};
/// use plywise::{Error, Game};
///
/// /// Likes every move alike, and sees every position as level.
/// struct Untrained;
///
/// impl<G: Game> PolicyValue<G> for Untrained {
///     fn predict(&mut self, batch: &Positions<G>, out: &mut Predictions) -> Result<(), Error> {
///         for (game, moves) in batch.iter() {
///             out.push(moves.iter().map(|_| 1.0), (0..game.players()).map(|_| 0.0));
///         }
///         Ok(())
///     }
/// }
/// ```
pub trait PolicyValue<G: Game> {
    /// Adds one prediction for each position to `out`, in order. It arrives empty.
    ///
    /// The batch is never empty, and no position is in it twice. A player is to move in each, and
    /// has a move. Answers are remembered by [`Game::key`], so they must depend on nothing else.
    ///
    /// # Errors
    ///
    /// Any. It ends the search, which returns it. [`Error::other`] wraps a framework's error.
    fn predict(&mut self, batch: &Positions<G>, out: &mut Predictions) -> Result<(), Error>;

    /// Like [`Evaluator::exact_value`](crate::Evaluator::exact_value), on the scale of the predicted
    /// values. A network gets it from a [table or a book](crate::tables) that is laid over it.
    #[inline]
    #[allow(unused_variables)]
    fn exact_value(&mut self, game: &G, player: Player) -> Option<Score> {
        None
    }
}

impl<G, F> PolicyValue<G> for F
where
    G: Game,
    F: FnMut(&Positions<G>, &mut Predictions) -> Result<(), Error>,
{
    #[inline]
    fn predict(&mut self, batch: &Positions<G>, out: &mut Predictions) -> Result<(), Error> {
        self(batch, out)
    }
}

/// A batch of positions, each with its legal moves, for a [`PolicyValue`].
///
/// To test a network of your own, collect one from positions.
#[derive(Clone)]
pub struct Positions<G: Game> {
    /// Those beyond the batch are left from earlier ones, for the sake of their heap memory.
    games: Vec<G>,
    moves: Vec<G::Move>,
    /// Where each position's moves end.
    ends: Vec<usize>,
}

impl<G: Game> Positions<G> {
    pub(crate) fn new() -> Self {
        Self { games: Vec::new(), moves: Vec::new(), ends: Vec::new() }
    }

    /// The number of positions.
    #[inline]
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Each position, and its moves in the order of [`Game::moves`].
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&G, &[G::Move])> {
        let mut start = 0;
        let games = self.games.iter().zip(&self.ends);
        games.map(move |(game, &end)| (game, &self.moves[std::mem::replace(&mut start, end)..end]))
    }

    #[inline]
    pub(crate) fn push(&mut self, game: &G, moves: &[G::Move]) {
        match self.games.get_mut(self.ends.len()) {
            Some(old) => old.clone_from(game),
            None => self.games.push(game.clone()),
        }
        self.moves.extend_from_slice(moves);
        self.ends.push(self.moves.len());
    }

    pub(crate) fn clear(&mut self) {
        self.moves.clear();
        self.ends.clear();
    }
}

impl<G: Game> FromIterator<G> for Positions<G> {
    fn from_iter<I: IntoIterator<Item = G>>(games: I) -> Self {
        let mut batch = Self::new();
        games.into_iter().for_each(|game| batch.push(&game, &game.legal_moves()));
        batch
    }
}

impl<G: Game> fmt::Debug for Positions<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Positions").field("len", &self.len()).finish_non_exhaustive()
    }
}

/// The answers of a [`PolicyValue`]: a policy and values for each position of a batch.
#[derive(Clone, Debug, Default)]
pub struct Predictions {
    numbers: Vec<f32>,
    /// Where each prediction's policy ends, and where the values after it do.
    ends: Vec<(usize, usize)>,
}

impl Predictions {
    /// Adds the prediction for the next position.
    ///
    /// - `policy` has a probability for each legal move, in the order of the batch. They need not
    ///   sum to 1, but none is negative and some are positive.
    /// - `values` has the expected result for each player, from player 0: from −1 for a loss to 1
    ///   for a win. One beyond that range counts as its end. A player or a team with no rival may
    ///   play for [points](Game::points), and its value is then the points that it will end with.
    ///
    /// A wrong length, a NaN or an infinity makes the search return [`Error::BadPrediction`].
    #[inline]
    pub fn push(
        &mut self,
        policy: impl IntoIterator<Item = f32>,
        values: impl IntoIterator<Item = f32>,
    ) {
        self.numbers.extend(policy);
        let policy_end = self.numbers.len();
        self.numbers.extend(values);
        self.ends.push((policy_end, self.numbers.len()));
    }

    /// Like [`push`](Self::push), for a network that gives logits: the policy is their softmax.
    pub fn push_logits(
        &mut self,
        logits: impl IntoIterator<Item = f32>,
        values: impl IntoIterator<Item = f32>,
    ) {
        let start = self.numbers.len();
        self.numbers.extend(logits);
        let policy = &mut self.numbers[start..];
        let highest = policy.iter().copied().fold(f32::MIN, f32::max);
        policy.iter_mut().for_each(|logit| *logit = (*logit - highest).exp());
        self.push([], values);
    }

    /// The policy and the values of each prediction. A policy is not scaled to sum to 1.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&[f32], &[f32])> {
        let mut next = 0;
        self.ends.iter().map(move |&(middle, end)| {
            let start = std::mem::replace(&mut next, end);
            (&self.numbers[start..middle], &self.numbers[middle..end])
        })
    }

    pub(crate) fn clear(&mut self) {
        self.numbers.clear();
        self.ends.clear();
    }
}
