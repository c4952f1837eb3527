//! The positions seen so far, and the ways between them. It holds moves rather than positions,
//! which may be large.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap, VecDeque};

use super::probe::Examined;
use crate::Outcome;

/// Names a line of play that was followed from the start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LineId(usize);

impl LineId {
    pub(super) const START: Self = Self(0);
}

pub(super) struct SeenGraph<M> {
    /// For each line but the empty one, the line before its last move, and that move.
    steps: Vec<(LineId, M)>,
    /// The first position seen with each key, in that order.
    seen: Vec<(LineId, Examined<M>)>,
    by_key: HashMap<u64, usize>,
    by_symmetric_key: HashMap<u64, usize>,
    by_repetition_key: HashMap<u64, usize>,
}

/// For each key, the cost of the best known way, and the first hop along it.
pub(super) struct Routes<'m, M>(HashMap<u64, (u64, Option<Hop<'m, M>>)>);

/// The next key, and the move between the two.
type Hop<'m, M> = (u64, &'m M);

impl<M: Clone> Routes<'_, M> {
    pub(super) fn cost(&self, key: u64) -> Option<u64> {
        self.0.get(&key).map(|route| route.0)
    }

    pub(super) fn moves(&self, key: u64) -> Vec<M> {
        let step = |key: u64| self.0.get(&key)?.1;
        std::iter::successors(step(key), |&(next, _)| step(next))
            .map(|(_, mv)| mv.clone())
            .collect()
    }
}

impl<M: Clone> SeenGraph<M> {
    pub(super) fn new() -> Self {
        let (by_key, by_symmetric_key, by_repetition_key) = Default::default();
        Self { steps: Vec::new(), seen: Vec::new(), by_key, by_symmetric_key, by_repetition_key }
    }

    pub(super) fn extend(&mut self, line_id: LineId, mv: &M) -> LineId {
        self.steps.push((line_id, mv.clone()));
        LineId(self.steps.len())
    }

    pub(super) fn line(&self, mut line_id: LineId) -> Vec<M> {
        let mut line = Vec::new();
        while let Some(index) = line_id.0.checked_sub(1) {
            line.push(self.steps[index].1.clone());
            line_id = self.steps[index].0;
        }
        line.reverse();
        line
    }

    pub(super) fn get(&self, key: u64) -> Option<&(LineId, Examined<M>)> {
        self.by_key.get(&key).map(|&index| &self.seen[index])
    }

    /// The first position seen with this symmetric key.
    pub(super) fn get_symmetric(&self, key: u64) -> Option<&(LineId, Examined<M>)> {
        self.by_symmetric_key.get(&key).map(|&index| &self.seen[index])
    }

    /// The first position seen with this repetition key.
    pub(super) fn get_repeated(&self, key: u64) -> Option<&(LineId, Examined<M>)> {
        self.by_repetition_key.get(&key).map(|&index| &self.seen[index])
    }

    /// The ways to the finished positions, in the order in which they were seen.
    pub(super) fn endings(&self) -> impl DoubleEndedIterator<Item = (LineId, Outcome)> {
        self.seen.iter().filter_map(|(line_id, seen)| Some((*line_id, seen.outcome?)))
    }

    pub(super) fn insert(&mut self, line_id: LineId, seen: Examined<M>) {
        if let Entry::Vacant(entry) = self.by_key.entry(seen.key) {
            entry.insert(self.seen.len());
            if let Some(symmetry) = &seen.symmetry {
                self.by_symmetric_key.entry(symmetry.key).or_insert(self.seen.len());
            }
            if let Some(key) = seen.repetition_key {
                self.by_repetition_key.entry(key).or_insert(self.seen.len());
            }
            self.seen.push((line_id, seen));
        }
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = &Examined<M>> {
        self.seen.iter().map(|(_, seen)| seen)
    }

    /// Whether every move of every position seen leads to a position seen.
    pub(super) fn is_closed(&self) -> bool {
        self.positions()
            .flat_map(|seen| &seen.edges)
            .all(|edge| self.by_key.contains_key(&edge.key))
    }

    /// The fewest known moves back to the start, which `Routes::moves` lists last first.
    pub(super) fn routes_to_start(&self) -> Routes<'_, M> {
        let mut waiting: VecDeque<_> = self.positions().take(1).map(|start| (start, 0)).collect();
        let mut routes: HashMap<_, _> =
            waiting.iter().map(|(start, _)| (start.key, (0, None))).collect();
        while let Some((seen, length)) = waiting.pop_front() {
            for edge in &seen.edges {
                if let Entry::Vacant(entry) = routes.entry(edge.key) {
                    entry.insert((length + 1, Some((seen.key, &edge.mv))));
                    waiting.extend(self.get(edge.key).map(|(_, child)| (child, length + 1)));
                }
            }
        }
        Routes(routes)
    }

    /// The cheapest known solutions: Dijkstra's algorithm, from the goals back.
    pub(super) fn routes_to_goals(&self) -> Routes<'_, M> {
        let mut parents: HashMap<u64, Vec<_>> = HashMap::new();
        for seen in self.positions() {
            for edge in &seen.edges {
                parents.entry(edge.key).or_default().push((seen.key, edge));
            }
        }
        let goals = || self.positions().filter(|seen| seen.is_solved());
        let mut routes: HashMap<_, _> = goals().map(|goal| (goal.key, (0, None))).collect();
        let mut waiting: BinaryHeap<_> = goals().map(|goal| Reverse((0, goal.key))).collect();
        while let Some(Reverse((cost, key))) = waiting.pop() {
            for (parent, edge) in parents.remove(&key).unwrap_or_default() {
                let total = cost + u64::from(edge.cost);
                if routes.get(&parent).is_none_or(|known| total < known.0) {
                    routes.insert(parent, (total, Some((key, &edge.mv))));
                    waiting.push(Reverse((total, parent)));
                }
            }
        }
        Routes(routes)
    }
}
