//! Rapid action value estimation: choosing by what playouts share between moves.
//!
//! A move's value is the mean of its own playouts, mixed with that of the playouts that had it at
//! any point (Gelly and Silver's RAVE). The second is known far sooner, but is biased. So its weight
//! is bounded by the square of the number of moves, as each of a few moves soon has playouts enough
//! of its own. While the history has no [trust](super::trust), it weighs next to nothing.

use super::amaf::PRIOR_PLAYOUTS;
use super::history::{MOST_WIDTH, MoveHistory};
use super::move_ids::MoveId;
use super::node::{MctsNode, NodeId};
use super::tree::MctsTree;
use crate::Player;

/// Shared playouts weigh at most this many of a move's own, times the square of the number of moves.
const WEIGHT_BY_WIDTH: f64 = 2.0;
/// However many moves there are, they weigh no more than this.
const MOST_WEIGHT: f64 = 600.0;
/// Exploring grows with the root of the visits for each move, as in PUCT, and also with those visits
/// themselves. A long search would otherwise settle too soon.
const EXPLORING_BY_ROOT: f64 = 1.2;
const EXPLORING_BY_VISITS: f64 = 0.1;
/// Beyond this many moves it dwindles, as what is shared then tells more than a few visits could.
const EXPLORING_WIDTH: f64 = 16.0;
/// What having all of a position's visits adds to a move's merit.
const VISITS_MERIT: f64 = 0.1;
/// The counts are halved this often, before an `f32` stops counting.
const HALVING_VISITS: u32 = 1 << 22;

/// How the two kinds of playout are mixed, for the moves of one position.
#[derive(Clone, Copy)]
pub(super) struct AmafMix {
    visits: u32,
    per_move: f64,
    /// One over the most that the shared playouts may weigh.
    bias: f64,
    prior_sum: f64,
}

impl AmafMix {
    #[inline(always)]
    pub(super) fn new<M>(parent: &MctsNode<M>, mover: Player, history: &MoveHistory) -> Self {
        let moves = f64::from(parent.unproven_children);
        let most_weight = if history.trust.holds() { MOST_WEIGHT } else { 1.0 };
        Self {
            visits: parent.visits,
            per_move: moves.recip(),
            bias: most_weight.min(WEIGHT_BY_WIDTH * moves * moves).recip(),
            prior_sum: f64::from(PRIOR_PLAYOUTS * history.usual(mover)),
        }
    }

    /// A move's value, and one over the number of playouts that it is as good as.
    #[inline(always)]
    fn estimate<M>(self, child: &MctsNode<M>) -> (f64, f64) {
        let shared = f64::from(child.amaf.playouts);
        let own_weight = 1.0 + shared * self.bias;
        let own = f64::from(child.visits) * own_weight;
        let shared_sum = self.prior_sum + f64::from(child.amaf.sum);
        let per_playout = (shared + own).recip();
        let value = (shared_sum + own * (child.mean + f64::from(child.bonus))) * per_playout;
        (value, own_weight * per_playout)
    }

    /// Each move's upper confidence bound.
    ///
    /// Exploring is as in PUCT, so a move can be passed over before its first visit, and yet every
    /// move gets ever more visits.
    #[inline(always)]
    pub(super) fn bound<M>(self, exploration: f64) -> impl Fn(&MctsNode<M>) -> f64 {
        let visits_per_move = f64::from(self.visits) * self.per_move;
        let growth =
            EXPLORING_BY_ROOT * visits_per_move.sqrt() + EXPLORING_BY_VISITS * visits_per_move;
        let narrowness = (EXPLORING_WIDTH * self.per_move).min(1.0);
        let exploration = exploration * growth * self.per_move * narrowness * narrowness;
        move |child| {
            let uncertainty = f64::from(child.uncertainty);
            self.estimate(child).0 + exploration * uncertainty * uncertainty
        }
    }

    /// How much a move deserves to be played, for results from −1 to 1: a lower confidence bound.
    /// The most visited move is a worse choice, as visits lag behind what is shared.
    pub(super) fn merit<M>(self, child: &MctsNode<M>) -> f64 {
        let (value, variance) = self.estimate(child);
        let share = f64::from(child.visits) / f64::from(self.visits.max(1));
        value - variance.sqrt() + VISITS_MERIT * share
    }
}

impl<M> MctsNode<M> {
    #[inline(always)]
    pub(super) fn is_too_wide_to_share(&self) -> bool {
        self.unproven_children as usize > MOST_WIDTH
    }
}

impl<M> MctsTree<M> {
    /// Tells the moves of `parent` of a playout that went on with `chosen`, and that `history` has
    /// learned from. Calls must go up the tree, so that the history has only the later moves.
    #[inline]
    pub(super) fn share(
        &mut self,
        parent: NodeId,
        chosen: MoveId,
        result: f32,
        history: &mut MoveHistory,
    ) {
        history.include(chosen);
        if self[parent].is_too_wide_to_share() {
            return;
        }
        self.update_children(parent, |child| {
            child.amaf.add(history.times_played(child.move_id), result);
        });
        if self[parent].visits % HALVING_VISITS == HALVING_VISITS - 2 {
            self.update_children(parent, |child| child.amaf.halve());
        }
    }
}
