//! What is known about one position: statistics, and perhaps a proof.

use super::amaf::Amaf;
use super::move_ids::MoveId;
use crate::core::chance;
use crate::core::error::Fault;
use crate::{Game, Player, Score};

/// A node's place in its tree.
pub(super) type NodeId = u32;

/// Ends a chain of nodes. It is the root's place, and nothing links to the root.
pub(super) const NONE: NodeId = 0;

/// Margins count for a node's first visits only, so that in the end nothing but winning does.
const BONUS_VISITS: u32 = 1 << 12;

/// A result that holds from some position on: `score` for one team, and the opposite for the others.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof {
    score: Score,
    team: u32,
}

impl Proof {
    pub(super) const DRAW: Self = Self { score: Score::DRAW, team: 0 };

    #[inline]
    pub(super) fn new(score: Score, team: Player) -> Self {
        Self { score, team: team as u32 }
    }

    #[inline]
    pub(super) fn score(self, team: Player) -> Score {
        if self.is_about(team) { self.score } else { -self.score }
    }

    #[inline]
    pub(super) fn is_about(self, team: Player) -> bool {
        self.team == team as u32
    }

    /// The same result, seen from one player move earlier.
    pub(super) fn earlier(self) -> Self {
        Self { score: self.score.delayed(1), ..self }
    }

    /// Whether every one of three or more teams fares alike under both, distances aside.
    pub(super) fn agrees_with(self, other: Self) -> bool {
        self.score.value() == other.score.value()
            && (self.team == other.team || self.score == Score::DRAW)
    }

    /// Higher for a nearer win or loss.
    pub(super) fn decisiveness(self) -> Score {
        self.score.max(-self.score)
    }

    /// Whichever of two results that agree takes longer.
    pub(super) fn slower(self, other: Self) -> Self {
        if other.decisiveness() < self.decisiveness() { other } else { self }
    }
}

/// What a node's `proof` means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ProofStatus {
    /// Nothing.
    Open,
    /// The player to move can have it, and may have better.
    Floor,
    /// It is the position's result.
    Proven,
    /// It is the result of a chance position: the mean of its children's.
    Averaged,
}

#[derive(Clone, Debug)]
pub(super) struct MctsNode<M> {
    /// The mean value to the player who chose `mv`. It is −∞ once proven, so that selection
    /// passes over the node with no test.
    pub(super) mean: f64,
    /// What the [margins](super::margin) of its playouts add to the mean, for selection. In
    /// [`Puct`](super::puct), what its waiting playouts take off.
    pub(super) bonus: f32,
    /// `prior / √visits`, with no visit counted as half of one. In `Puct`, `prior / (1 + visits)`.
    pub(super) uncertainty: f32,
    /// A chance move's probability, or how much a player's move deserves exploring, up to 1.
    pub(super) prior: f32,
    pub(super) visits: u32,
    pub(super) first_child: NodeId,
    pub(super) next_sibling: NodeId,
    /// A player's moves are first tried, or at least looked at, in order. This one is next. In `Puct`,
    /// only a move that wins on the spot is.
    pub(super) first_untried: NodeId,
    pub(super) unproven_children: u32,
    pub(super) proof: Proof,
    pub(super) status: ProofStatus,
    pub(super) amaf: Amaf,
    pub(super) move_id: MoveId,
    /// The move that leads here. At the root it means nothing.
    pub(super) mv: M,
}

impl<M> MctsNode<M> {
    #[inline]
    pub(super) fn new(mv: M, prior: f32) -> Self {
        Self {
            mean: 0.0,
            bonus: 0.0,
            uncertainty: prior * std::f32::consts::SQRT_2,
            prior,
            visits: 0,
            first_child: NONE,
            next_sibling: NONE,
            first_untried: NONE,
            unproven_children: 0,
            proof: Proof::DRAW,
            status: ProofStatus::Open,
            amaf: Amaf::new(0.0),
            move_id: 0,
            mv,
        }
    }

    #[inline]
    pub(super) fn is_proven(&self) -> bool {
        matches!(self.status, ProofStatus::Proven | ProofStatus::Averaged)
    }

    /// Whether it is a proven win or loss.
    pub(super) fn is_forced(&self) -> bool {
        self.is_proven() && self.proof.score.is_forced()
    }

    pub(super) fn prove(&mut self, proof: Proof) {
        self.proof = proof;
        self.status = ProofStatus::Proven;
        self.mean = f64::NEG_INFINITY;
    }

    #[inline]
    pub(super) fn count_visit(&mut self) {
        self.visits = self.visits.saturating_add(1);
    }

    #[inline]
    pub(super) fn record(&mut self, value: f64, bonus: f32) {
        self.count_visit();
        if !self.is_proven() {
            let share = f64::from(self.visits).recip();
            self.mean += (value - self.mean) * share;
            let bonus = if self.visits < BONUS_VISITS { bonus } else { 0.0 };
            self.bonus += (bonus - self.bonus) * share as f32;
            self.uncertainty = self.prior * (share as f32).sqrt();
        }
    }
}

/// A node for each of the chance moves that can happen.
pub(super) fn chance_nodes<G: Game>(
    game: &G,
    moves: &[G::Move],
) -> Result<impl Iterator<Item = MctsNode<G::Move>>, Fault> {
    let total = chance::total_weight(game, moves)?;
    Ok(moves.iter().filter_map(move |mv| {
        let weight = f64::from(game.weight(mv));
        (weight > 0.0).then(|| MctsNode::new(mv.clone(), (weight / total) as f32))
    }))
}

const _: () = assert!(size_of::<MctsNode<u8>>() == 64);
