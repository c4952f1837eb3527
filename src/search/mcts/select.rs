//! Which child a playout goes through.

use super::node::{Id, NONE, Node};
use super::tree::Tree;

impl<M> Tree<M> {
    /// A player's unproven move with the highest upper confidence bound, or `NONE`.
    #[inline]
    pub(super) fn most_promising(&self, parent: Id, exploration: f64) -> Id {
        let node = &self[parent];
        let (visits, untried) = (node.visits as f32 + 1.0, node.first_untried);
        if untried != NONE && is_due(self[untried].prior, visits) {
            return untried;
        }
        let exploration = exploration * f64::from(rough_ln(visits).sqrt());
        let best = if untried == NONE && node.adjacent_children > 0 {
            highest_bound((node.first_child..).zip(self.adjacent_children(node)), exploration)
        } else {
            highest_bound(self.children_before(parent, untried), exploration)
        };
        if best == NONE { untried } else { best }
    }

    /// A player's unproven move with the fewest visits, or `NONE`.
    pub(super) fn least_visited(&self, parent: Id) -> Id {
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
    pub(super) fn drawn(&self, parent: Id, fraction: f64) -> Id {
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

#[inline]
fn highest_bound<'a, M: 'a>(
    children: impl Iterator<Item = (Id, &'a Node<M>)>,
    exploration: f64,
) -> Id {
    let (mut best, mut highest) = (NONE, f64::NEG_INFINITY);
    for (id, child) in children {
        let bound = child.mean + exploration * f64::from(child.uncertainty);
        // The winner is close to random, so a branch would often be mispredicted.
        best = std::hint::select_unpredictable(bound > highest, id, best);
        highest = if bound > highest { bound } else { highest };
    }
    best
}

/// Progressive widening: the move of rank r, whose prior is 1/√r, waits for r² visits.
#[inline]
fn is_due(prior: f32, visits: f32) -> bool {
    let per_rank = prior * prior;
    visits * per_rank * per_rank >= 1.0
}

/// The logarithm of `x` ≥ 1, to within 0.06: a float's bits are a piecewise linear log₂. Unlike
/// `f32::ln`, it is the same on every platform.
#[inline]
fn rough_ln(x: f32) -> f32 {
    const PER_BIT: f32 = std::f32::consts::LN_2 / (1 << 23) as f32;
    (x.to_bits() - 1f32.to_bits()) as f32 * PER_BIT
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rough_logarithm_is_close() {
        for x in (1..5000).chain([1 << 20, u32::MAX]).map(|x| x as f32) {
            assert!((rough_ln(x) - x.ln()).abs() < 0.06, "{x}");
        }
    }
}
