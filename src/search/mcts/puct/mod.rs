//! Tree search that a policy and value network guides, on the tree and the proofs of `Mcts`.

mod back_up;
mod cache;
mod call;
mod foresight;
mod grow;
mod noise;
mod options;
mod playout;
mod predictor;
mod root;
mod tree;
mod waiting;

use std::fmt;

pub(crate) use self::call::PuctCall;
pub(crate) use self::options::PuctOptions;
pub(crate) use self::predictor::{Culprit, Predictor};
pub(crate) use self::tree::PuctTree;
use super::grow::FIRST_PROGRESS;
use crate::core::error::place_after;
use crate::search::PolicyValue;
use crate::search::common::{Request, TimeManager, best};
use crate::{Analyze, Error, Game, Limits, Report, Search};

/// The search of AlphaZero: it grows a tree where a network's policy points, and values each new
/// position by the same network. Each team plays for itself.
///
/// The network is a [`PolicyValue`], which sees positions in batches.
/// [`SelfPlay`](crate::learn::SelfPlay) makes the data to train it.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::connect_four::ConnectFour;
/// use plywise::prelude::*;
/// use plywise::search::{Positions, Predictions, Puct};
///
/// // It stands in for a network: it likes the middle columns, and has no idea who is ahead.
/// let network = |batch: &Positions<ConnectFour>, out: &mut Predictions| {
///     for (_, columns) in batch.iter() {
///         out.push(columns.iter().map(|column| 4.0 - column.index().abs_diff(3) as f32), [0.0; 2]);
///     }
///     Ok(())
/// };
/// let report = Puct::new(network, 1).playouts(800).search(&"4455".parse()?, &Limits::none())?;
/// assert_eq!(report.score(), Some(Score::win(3)));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Playouts and limits
///
/// A playout goes down the tree and adds one position, so it needs at most one prediction. A new
/// root's own prediction counts as one. Predictions are remembered, so a position that comes up
/// again costs none, in this call or a later one. Only if that [memory](Self::memory) runs out may
/// the network see a position twice.
///
/// It needs a time limit, a node limit, a stop or a number of [`playouts`](Self::playouts), and
/// returns [`Error::NoLimit`] otherwise. A node is a new root, or a move played in the tree. A depth
/// limit ends every playout at that depth. A call to the network is never cut short, so a time
/// limit or a stop can be overrun by one.
///
/// # Reports
///
/// Scores, proofs and analyses are those of [`Mcts`](super::Mcts), and the tree is kept from call
/// to call in the same way.
///
/// [`Report::shares`] is the improved policy, which a network should learn: each move's share of the
/// visits, or with [`gumbel`](Self::gumbel) the network's policy tilted towards the better values.
/// A move that is proven lost has no share, and a proven report gives it all to its move.
///
/// # Errors
///
/// Besides those of every search, it returns the network's own error, [`Error::BadPrediction`], and
/// [`Error::Invalid`] for an option that is out of its range.
#[derive(Clone)]
pub struct Puct<G: Game, N> {
    network: N,
    options: PuctOptions,
    predictor: Predictor<G>,
    tree: PuctTree<G>,
}

impl<G: Game, N: PolicyValue<G>> Puct<G, N> {
    /// A search whose random numbers depend on `seed` alone. It needs them only for chance, for
    /// [`noise`](Self::noise) and for a [`temperature`](Self::temperature).
    pub fn new(network: N, seed: u64) -> Self {
        let (predictor, tree) = (Predictor::new(), PuctTree::new(seed));
        Self { network, options: PuctOptions::DEFAULT, predictor, tree }
    }

    fn run(
        &mut self,
        game: &G,
        request: Request<'_, G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        let manager = TimeManager::new(game, request.limits);
        manager.run(request, &mut |request| self.grow(game, request))
    }

    fn grow(
        &mut self,
        game: &G,
        request: Request<'_, G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        let Request { limits, count, mut progress } = request;
        let Self { network, options, predictor, tree } = self;
        options.validate()?;
        if predictor.len() > 0 {
            // The last call failed, and left room for answers that never came.
            predictor.forget();
        }
        let mut call = tree.begin(game, limits, *options, count)?;
        let mut show_at = if progress.is_some() { FIRST_PROGRESS } else { u64::MAX };
        while !call.is_over() {
            if let Some(progress) = progress.as_mut().filter(|_| call.playouts >= show_at) {
                progress(&best(tree.reports(&mut call)?));
                let step =
                    if call.budget.has_deadline() { call.playouts / 4 } else { call.playouts };
                show_at = call.playouts + step;
                // The callback may have been slow, or have triggered a stop.
                call.budget.charge(0);
            }
            tree.gather(&mut call, predictor, network, show_at, &place_after)?;
            if call.is_waiting() {
                let place_of =
                    |culprit| place_after(&tree.line_to(&call, culprit).unwrap_or_default());
                predictor.predict(network, options.memory, &place_of)?;
                tree.absorb(&mut call, predictor)?;
            }
        }
        let reports = tree.finish(call)?;
        if let Some(progress) = progress {
            progress(&reports[0]);
        }
        Ok(reports)
    }
}

impl<G: Game, N> Puct<G, N> {
    /// Ends each call after this many playouts, with [`StopReason::Nodes`](crate::StopReason::Nodes),
    /// unless a limit ends it first. With 1, a new tree plays by the network's policy alone.
    #[must_use]
    pub fn playouts(mut self, playouts: u64) -> Self {
        self.options.playouts = Some(playouts);
        self
    }

    /// Sets the most positions that the network sees at once, from 1 to 65,536. The default is 32.
    ///
    /// To fill a batch from one tree, playouts begin before those ahead of them have their results,
    /// and turn aside from the lines that wait. That makes each a little less useful, so keep the
    /// batch to a small part of the playouts. Self-play pays no such price: it fills its batches
    /// from many games.
    #[must_use]
    pub fn batch(mut self, positions: usize) -> Self {
        self.options.batch = positions;
        self
    }

    /// Sets c in the bound `mean + c · prior · √N / (1 + n)`, from 0 to 1,000. The default is 1.25.
    /// Higher follows the policy for longer, and lower trusts the values sooner.
    ///
    /// For a team with no rival, the values seen so far are first stretched to run from −1 to 1.
    #[must_use]
    pub fn exploration(mut self, exploration: f32) -> Self {
        self.options.exploration = exploration;
        self
    }

    /// With `true`, the root shares out its [`playouts`](Self::playouts), which must be set, by
    /// sequential halving: up to 16 moves get equal shares, then the better half of them, and so on.
    /// With a [`temperature`](Self::temperature) those moves are drawn by the Gumbel trick.
    ///
    /// The improved policy then rests on values rather than on visits, and is worth learning from
    /// after only a few playouts. The default is `false`, or `true` in self-play. An analysis of
    /// several moves ignores it.
    #[must_use]
    pub fn gumbel(mut self, enabled: bool) -> Self {
        self.options.gumbel = Some(enabled);
        self
    }

    /// Plays a move at random, in proportion to its [share](Report::shares) to the power of
    /// 1 / `temperature`, which is from 0 to 1,000. The default is 0, which plays the best move, or 1
    /// in self-play. With [`gumbel`](Self::gumbel), only a move that lasted to the end of the
    /// halving is played.
    ///
    /// It never passes over a proven win, or over a proven result for a move that looks no better.
    #[must_use]
    pub fn temperature(mut self, temperature: f32) -> Self {
        self.options.temperature = Some(temperature);
        self
    }

    /// Replaces this share of the root's policy, from 0 to 1, with Dirichlet noise, so that self-play
    /// without [`gumbel`](Self::gumbel) also tries what the network dislikes. AlphaZero used 0.25.
    /// The default is 0. The noise's α is 10 over the number of moves.
    #[must_use]
    pub fn noise(mut self, share: f32) -> Self {
        self.options.noise = share;
        self
    }

    /// Caps the tree and the remembered predictions at this many bytes, half each; the default is
    /// 256 MiB. A full tree stops growing, and the oldest predictions are forgotten.
    ///
    /// Memory is taken as it is needed. The root's moves and the last batch are kept whatever the
    /// cap, and heap memory that moves own is not counted.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.options.memory = bytes;
        self.predictor = Predictor::new();
        self.tree.shrink();
        self
    }

    /// The playouts that the kept tree rests on, from all calls. It stops growing at `u32::MAX`.
    pub fn playouts_so_far(&self) -> u64 {
        self.tree.playouts()
    }

    /// The network.
    pub fn network(&self) -> &N {
        &self.network
    }

    /// The network, to train or replace it. The search forgets its tree and its predictions.
    pub fn network_mut(&mut self) -> &mut N {
        self.predictor.forget();
        self.tree.forget();
        &mut self.network
    }

    pub(crate) fn options(&self) -> PuctOptions {
        self.options
    }
}

impl<G: Game, N: PolicyValue<G>> Search<G> for Puct<G, N> {
    fn search(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
        self.run(game, Request::best_move(limits)).map(best)
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error> {
        self.run(game, Request::with_progress(limits, progress)).map(best)
    }

    fn observe(&mut self, before: &G, mv: &G::Move) {
        self.tree.observe(before, mv);
    }

    fn reset(&mut self, seed: u64) {
        self.predictor.forget();
        self.tree.reset(seed);
    }
}

impl<G: Game, N: PolicyValue<G>> Analyze<G> for Puct<G, N> {
    fn analyze(
        &mut self,
        game: &G,
        limits: &Limits,
        count: usize,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        self.run(game, Request::analysis(limits, count))
    }
}

impl<G: Game, N> fmt::Debug for Puct<G, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puct")
            .field("options", &self.options)
            .field("playouts_so_far", &self.playouts_so_far())
            .finish_non_exhaustive()
    }
}
