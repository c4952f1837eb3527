//! What a search keeps from move to move of one game, and the steps of a call.
//!
//! A call [begins](PuctTree::begin), then [gathers](PuctTree::gather) playouts and
//! [absorbs](PuctTree::absorb) the network's answers in turn until it is over, and
//! [finishes](PuctTree::finish). Whoever drives it asks the network in between, so many trees can
//! share a batch.

use super::call::PuctCall;
use super::options::PuctOptions;
use super::playout::PuctSearcher;
use super::predictor::{Culprit, Predictor};
use super::waiting::{PlayoutLines, VirtualVisits};
use crate::core::error::Fault;
use crate::search::PolicyValue;
use crate::search::common::{Played, root_player};
use crate::search::mcts::abort::PlayoutAbort;
use crate::search::mcts::kept::{KeptTree, TreeKey};
use crate::search::mcts::leaf_value::LeafValue;
use crate::search::mcts::node::NONE;
use crate::search::mcts::tree::ROOT;
use crate::{Error, Game, Limits, Moves, Report, Rng, StopReason};

/// For each place in a batch, this many playouts may begin before it goes to the network anyway.
const PATIENCE: usize = 8;

#[derive(Clone)]
pub(crate) struct PuctTree<G: Game> {
    kept: KeptTree<G::Move>,
    virtual_visits: VirtualVisits,
    played: Played,
    rng: Rng,
    /// The last root to be searched, whose moves have their noise.
    last_root: Option<TreeKey>,
}

impl<G: Game> PuctTree<G> {
    pub(crate) fn new(seed: u64) -> Self {
        let (virtual_visits, played) = Default::default();
        Self { kept: KeptTree::new(), virtual_visits, played, rng: Rng::new(seed), last_root: None }
    }

    pub(crate) fn begin(
        &mut self,
        game: &G,
        limits: &Limits,
        options: PuctOptions,
        count: usize,
    ) -> Result<PuctCall<G>, Error> {
        let budget = limits.start();
        let player = root_player(game, limits)?;
        if !limits.can_interrupt() && options.playouts.is_none() {
            return Err(Error::NoLimit);
        }
        let tree_key = TreeKey::of(game, &self.played, limits.max_depth());
        if self.kept.key.is_none() {
            // The last call may have failed while playouts waited.
            self.virtual_visits.clear();
        }
        // Half is for the network's answers, and a sixteenth for the virtual visits.
        self.kept.tree.cap(options.memory / 16 * 7);
        self.kept.take_up(tree_key, &game.legal_moves(), count)?;
        let is_new_root = self.last_root.replace(tree_key) != Some(tree_key)
            || self.kept.tree[ROOT].first_child == NONE;
        Ok(PuctCall {
            options,
            root: Box::new(game.clone()),
            player,
            tree_key,
            repetition: self.played.repetition(game),
            depth: limits.max_depth().unwrap_or(u32::MAX),
            count,
            patience: PATIENCE * options.batch,
            needs_noise: is_new_root && options.noise > 0.0,
            budget,
            playouts: 0,
            wins: 0,
            plan: None,
            stop_reason: None,
            lines: PlayoutLines::new(),
            game: Box::new(game.clone()),
            moves: Box::new(Moves::on_heap()),
            child: Box::new(game.clone()),
        })
    }

    /// Begins playouts until some wait, the call is over, or it has had `pause_at`. A fault is placed
    /// by `place_of`, from the moves that lead to it.
    pub(crate) fn gather(
        &mut self,
        call: &mut PuctCall<G>,
        predictor: &mut Predictor<G>,
        network: &mut dyn PolicyValue<G>,
        pause_at: u64,
        place_of: &dyn Fn(&[G::Move]) -> String,
    ) -> Result<(), Error> {
        call.stop_reason = match self.searcher(call)?.gather(predictor, network, pause_at) {
            Ok(stop_reason) => stop_reason,
            Err(PlayoutAbort::Limit) => call.budget.stop_reason().or(Some(StopReason::Nodes)),
            Err(PlayoutAbort::Illegal(error)) => return Err(*error),
            Err(PlayoutAbort::Fault(fault)) => {
                return Err(fault.at(place_of(&call.open_line(&self.kept.tree))));
            }
        };
        Ok(())
    }

    /// Adds to the batch, while it has room, positions that the next playouts will need.
    pub(crate) fn foresee(
        &mut self,
        call: &mut PuctCall<G>,
        predictor: &mut Predictor<G>,
    ) -> Result<(), Error> {
        self.searcher(call).map(|mut searcher| searcher.foresee(predictor))
    }

    pub(crate) fn absorb(
        &mut self,
        call: &mut PuctCall<G>,
        predictor: &Predictor<G>,
    ) -> Result<(), Error> {
        // These positions have listed their moves before, so only a game that wavers can fail.
        let place = |fault: Fault| fault.at("in a position that had moves before".to_owned());
        self.searcher(call)?.absorb(predictor).map_err(place)
    }

    /// The moves from the root to `culprit`, if this tree waits for it.
    pub(crate) fn line_to(&self, call: &PuctCall<G>, culprit: Culprit) -> Option<Vec<G::Move>> {
        call.line_to(&self.kept.tree, culprit)
    }

    /// The reports so far, best first.
    pub(super) fn reports(
        &mut self,
        call: &mut PuctCall<G>,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        Ok(self.searcher(call)?.reports())
    }

    pub(crate) fn finish(&mut self, mut call: PuctCall<G>) -> Result<Vec<Report<G::Move>>, Error> {
        let (KeptTree { tree, seen, .. }, team) = (&mut self.kept, call.root.team(call.player));
        if seen.averaged_at < seen.largest {
            tree.revalue(team, seen.largest);
        }
        self.kept.put_down(call.tree_key, &*call.root, team);
        self.reports(&mut call)
    }

    pub(crate) fn observe(&mut self, before: &G, mv: &G::Move) {
        let old = TreeKey::of(before, &self.played, None);
        self.played.observe(before, mv);
        // It is called only for a move of the tree, which is legal.
        self.kept.follow(old, mv, &mut || {
            let mut after = Box::new(before.clone());
            after.play(mv);
            TreeKey::of(&*after, &self.played, None)
        });
    }

    /// Keeps only what was played.
    pub(super) fn forget(&mut self) {
        self.kept.key = None;
    }

    /// Begins another game in the same memory.
    pub(super) fn reset(&mut self, seed: u64) {
        (self.kept.key, self.played, self.rng) = (None, Played::default(), Rng::new(seed));
    }

    /// Keeps what was played, and gives the memory back.
    pub(super) fn shrink(&mut self) {
        (self.kept, self.virtual_visits) = (KeptTree::new(), VirtualVisits::default());
    }

    pub(super) fn playouts(&self) -> u64 {
        self.kept.key.map_or(0, |_| self.kept.tree[ROOT].visits.into())
    }

    #[inline]
    fn searcher<'a>(&'a mut self, call: &'a mut PuctCall<G>) -> Result<PuctSearcher<'a, G>, Error> {
        let Self { kept: KeptTree { tree, seen, .. }, virtual_visits, rng, .. } = self;
        let leaf_value = LeafValue::new(None, seen, &*call.root, call.player, false)?;
        Ok(PuctSearcher { call, tree, virtual_visits, leaf_value, rng })
    }
}
