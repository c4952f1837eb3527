//! Which child a playout goes through.

use super::node::{MctsNode, NONE, NodeId};
use super::tree::MctsTree;

impl<M> MctsTree<M> {
    /// A player's unproven move with the highest `bound`, or `NONE`. With `in_order`, an untried move
    /// comes first if it is due, and otherwise last.
    #[inline(always)]
    pub(super) fn most_promising(
        &self,
        parent: NodeId,
        in_order: bool,
        bound: impl Fn(&MctsNode<M>) -> f64,
    ) -> NodeId {
        let node = &self[parent];
        let untried = if in_order { node.first_untried } else { NONE };
        if untried != NONE && is_due(self[untried].prior, node.visits as f32 + 1.0) {
            return untried;
        }
        let (mut best, mut highest) = (NONE, f64::NEG_INFINITY);
        self.scan_children(parent, untried, |id, child| {
            let bound = bound(child);
            // The winner is close to random, so a branch would often be mispredicted.
            best = std::hint::select_unpredictable(bound > highest, id, best);
            highest = if bound > highest { bound } else { highest };
        });
        if best == NONE { untried } else { best }
    }

    /// A player's unproven move with the fewest visits, or `NONE`.
    pub(super) fn least_visited(&self, parent: NodeId) -> NodeId {
        match self[parent].first_untried {
            NONE => self
                .children(parent)
                .filter(|(_, child)| !child.is_proven())
                .min_by_key(|(_, child)| child.visits)
                .map_or(NONE, |(id, _)| id),
            untried => untried,
        }
    }

    /// The chance move that lies `fraction` of the way through the probabilities.
    #[inline]
    pub(super) fn drawn(&self, parent: NodeId, fraction: f64) -> NodeId {
        let (mut drawn, mut passed) = (NONE, 0.0);
        for (id, child) in self.children(parent) {
            drawn = id;
            passed += f64::from(child.prior);
            if passed > fraction {
                break;
            }
        }
        drawn
    }
}

/// UCT's upper confidence bound of each move of `parent`.
#[inline(always)]
pub(super) fn own_bound<M>(
    parent: &MctsNode<M>,
    exploration: f64,
) -> impl Fn(&MctsNode<M>) -> f64 + use<M> {
    let exploration = exploration * root_of_ln(parent.visits);
    move |child| child.mean + exploration * f64::from(child.uncertainty)
}

/// The same with margins, where the history has lost its trust and may have passed over some moves.
#[inline(always)]
pub(super) fn doubting_bound<M>(
    parent: &MctsNode<M>,
    exploration: f64,
) -> impl Fn(&MctsNode<M>) -> f64 + use<M> {
    // With margins each playout tells more, so less exploring is needed.
    let own = own_bound(parent, 0.65 * exploration);
    move |child| own(child) + f64::from(if child.visits == 0 { f32::MAX } else { child.bonus })
}

/// Progressive widening: the move of rank r, whose prior is 1/√r, waits for r² visits.
#[inline]
fn is_due(prior: f32, visits: f32) -> bool {
    let per_rank = prior * prior;
    visits * per_rank * per_rank >= 1.0
}

/// √ln(`visits` + 1), in one step for each doubling. Every move down the tree waits for it, and a
/// table is quicker than a square root. Unlike `f64::ln`, it is the same on every platform.
#[inline]
fn root_of_ln(visits: u32) -> f64 {
    static BY_DOUBLINGS: [f64; 33] = {
        let mut table = [1.0; 33];
        let mut doublings = 0;
        while doublings < table.len() {
            let ln = (doublings as f64 + 0.4) * std::f64::consts::LN_2;
            // Newton's method, as `sqrt` is not `const`.
            let mut step = 0;
            while step < 10 {
                table[doublings] = (table[doublings] + ln / table[doublings]) / 2.0;
                step += 1;
            }
            doublings += 1;
        }
        table
    };
    BY_DOUBLINGS[(u64::from(visits) + 1).ilog2() as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_close_to_the_root_of_the_logarithm() {
        for visits in (1..5000).chain([1 << 20, u32::MAX]) {
            let exact = (f64::from(visits) + 1.0).ln().sqrt();
            assert!((root_of_ln(visits) - exact).abs() < 0.16, "{visits}");
        }
    }
}
