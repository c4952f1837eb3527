//! The root's moves: which get the playouts, which is played, and the improved policy.
//!
//! Gumbel root selection follows Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by
//! planning with Gumbel" (2022).

use super::noise;
use crate::Rng;
use crate::search::mcts::node::NodeId;

/// Sequential halving begins with at most this many moves.
const MOST_CANDIDATES: usize = 16;
/// A difference in value counts for (`VISIT_OFFSET` + the most visits) · `VALUE_SCALE` logits.
const VISIT_OFFSET: f64 = 50.0;
const VALUE_SCALE: f64 = 0.1;

/// What the tree says about a move of the root just now. Values are in half the range of results.
#[derive(Clone, Copy)]
pub(super) struct MoveFacts {
    pub(super) id: NodeId,
    pub(super) prior: f64,
    pub(super) visits: u32,
    /// With no visit, it is a little under the network's value of the root.
    pub(super) value: f64,
    pub(super) is_proven: bool,
    pub(super) is_lost: bool,
}

/// What one call has decided about each move of the root.
pub(super) struct RootPlan {
    moves: Vec<MovePlan>,
    is_gumbel: bool,
    /// How many candidates the last phase of the halving had; 0 before the first.
    width: usize,
}

struct MovePlan {
    id: NodeId,
    /// A Gumbel variable, times the temperature.
    luck: f64,
    is_candidate: bool,
    /// The playouts that it is still due in this phase.
    quota: u64,
}

impl RootPlan {
    pub(super) fn new(
        moves: impl Iterator<Item = NodeId>,
        is_gumbel: bool,
        temperature: f32,
        rng: &mut Rng,
    ) -> Self {
        let plan = |id| {
            let luck =
                if temperature > 0.0 { f64::from(temperature) * noise::gumbel(rng) } else { 0.0 };
            MovePlan { id, luck, is_candidate: false, quota: 0 }
        };
        Self { moves: moves.map(plan).collect(), is_gumbel, width: 0 }
    }

    pub(super) fn is_gumbel(&self) -> bool {
        self.is_gumbel
    }

    /// The place and the node of the candidate whose turn it is, or `None` once the phase is over.
    pub(super) fn due(&self, is_proven: impl Fn(NodeId) -> bool) -> Option<(usize, NodeId)> {
        let due = self.moves.iter().enumerate().filter(|(_, mv)| mv.quota > 0 && !is_proven(mv.id));
        due.rev().max_by_key(|(_, mv)| mv.quota).map(|(place, mv)| (place, mv.id))
    }

    /// The candidates that are still due playouts in this phase.
    pub(super) fn owed(&self) -> impl Iterator<Item = NodeId> {
        self.moves.iter().filter(|mv| mv.quota > 0).map(|mv| mv.id)
    }

    pub(super) fn count_playout(&mut self, place: usize) {
        self.moves[place].quota -= 1;
    }

    /// Keeps the better half of the candidates, and shares out their part of the playouts `left`.
    /// Other moves stand in for candidates that have been proven. Some move must be unproven.
    pub(super) fn halve(&mut self, facts: &[MoveFacts], left: u64) {
        let logits = improved_logits(facts);
        let mut open: Vec<usize> = (0..facts.len()).filter(|&at| !facts[at].is_proven).collect();
        let rank = |at: usize| (self.moves[at].is_candidate, logits[at] + self.moves[at].luck);
        open.sort_by(|&a, &b| rank(b).0.cmp(&rank(a).0).then(rank(b).1.total_cmp(&rank(a).1)));
        open.truncate(match self.width {
            0 => left.min(MOST_CANDIDATES as u64) as usize,
            width => width.div_ceil(2).max(2),
        });
        self.width = open.len();
        let (width, phases) = (self.width as u64, self.width.next_power_of_two().ilog2());
        let quota =
            if phases > 1 { left / (u64::from(phases) * width) } else { left.div_ceil(width) };
        self.moves.iter_mut().for_each(|mv| (mv.is_candidate, mv.quota) = (false, 0));
        for at in open {
            (self.moves[at].is_candidate, self.moves[at].quota) = (true, quota.max(1));
        }
    }

    /// The move to play, and each move's weight in the improved policy. Some move must be unproven.
    pub(super) fn decide(&self, facts: &[MoveFacts]) -> (NodeId, Vec<f32>) {
        let mut logits = if self.is_gumbel { improved_logits(facts) } else { visit_logits(facts) };
        let rank = |at: usize| {
            let (plan, mv) = (&self.moves[at], &facts[at]);
            (plan.is_candidate && mv.visits > 0, logits[at] + plan.luck, mv.value, mv.prior)
        };
        let open = (0..facts.len()).filter(|&at| !facts[at].is_proven);
        let mut chosen = open
            .reduce(|best, at| if rank(at) > rank(best) { at } else { best })
            .expect("some move is unproven");
        let top = logits.iter().copied().fold(f64::MIN, f64::max);
        // A proven move gets no more playouts, so its value has to speak for it.
        for (at, mv) in facts.iter().enumerate().filter(|(_, mv)| mv.is_proven && !mv.is_lost) {
            if mv.value >= facts[chosen].value {
                chosen = at;
            }
        }
        if facts[chosen].is_proven {
            logits[chosen] = top;
        }
        (facts[chosen].id, logits.iter().map(|logit| (logit - top).exp() as f32).collect())
    }
}

/// The network's logits, raised by the values that the search found. A move with no visit takes the
/// mean of the others', as the network's policy weighs them.
fn improved_logits(facts: &[MoveFacts]) -> Vec<f64> {
    let (mut sum, mut weight, mut visits, mut most) = (0.0, 0.0, 0.0, 0);
    for mv in facts.iter().filter(|mv| mv.visits > 0) {
        (sum, weight) = (sum + mv.prior * mv.value, weight + mv.prior);
        (visits, most) = (visits + f64::from(mv.visits), mv.visits.max(most));
    }
    let mean = if visits > 0.0 { sum / weight } else { 0.0 };
    let scale = (VISIT_OFFSET + f64::from(most)) * VALUE_SCALE;
    let logit = |mv: &MoveFacts| match mv.visits {
        _ if mv.is_lost => f64::NEG_INFINITY,
        0 => mv.prior.ln() + scale * (mv.value + visits * mean) / (1.0 + visits),
        _ => mv.prior.ln() + scale * mv.value,
    };
    facts.iter().map(logit).collect()
}

/// The logarithms of the visits, or of the network's policy while only lost moves have any.
fn visit_logits(facts: &[MoveFacts]) -> Vec<f64> {
    let is_tried = facts.iter().any(|mv| mv.visits > 0 && !mv.is_lost);
    let weight = |mv: &MoveFacts| if is_tried { mv.visits.into() } else { mv.prior };
    facts.iter().map(|mv| if mv.is_lost { f64::NEG_INFINITY } else { weight(mv).ln() }).collect()
}
