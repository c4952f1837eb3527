//! A puzzle made from a list of edges, and a plain reference search for it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use plywise::prelude::*;
use plywise::puzzle::Reversible;

#[derive(Clone, Debug)]
pub struct Place {
    pub turn: Turn,
    /// Each exit's target and cost.
    pub exits: Vec<(usize, u32)>,
}

pub const OPEN: Turn = Turn::Player(0);
pub const SOLVED: Turn = Turn::Over(Outcome::Win(0));

#[derive(Clone, Debug)]
pub struct Graph {
    pub places: Arc<[Place]>,
    pub at: usize,
}

impl Graph {
    /// From `(from, to, cost)`. It starts at 0.
    pub fn new(edges: &[(usize, usize, u32)], goal: usize) -> Self {
        let last = edges.iter().fold(goal, |last, &(from, to, _)| last.max(from).max(to));
        let mut places = vec![Place { turn: OPEN, exits: Vec::new() }; last + 1];
        places[goal].turn = SOLVED;
        for &(from, to, cost) in edges {
            places[from].exits.push((to, cost));
        }
        Self { places: places.into(), at: 0 }
    }

    /// Cycles, loops, parallel edges, dead ends and any number of goals, with costs from `costs`.
    pub fn random(size: usize, costs: &[u32], rng: &mut Rng) -> Self {
        let place = |_| Place {
            turn: match rng.below(size + 2) {
                0 | 1 => SOLVED,
                2 => Turn::Over([Outcome::Loss(0), Outcome::Draw, Outcome::Points][rng.below(3)]),
                _ => OPEN,
            },
            exits: (0..rng.below(5))
                .map(|_| (rng.below(size), costs[rng.below(costs.len())]))
                .collect(),
        };
        Self { places: (0..size).map(place).collect(), at: 0 }
    }

    pub fn at(&self, at: usize) -> Self {
        Self { places: self.places.clone(), at }
    }

    /// Row `n` has each place's lowest cost in at most `n` moves (Bellman and Ford). More moves
    /// than the last row's gain nothing.
    pub fn costs_by_moves(&self) -> Vec<Vec<Option<u64>>> {
        let mut rows = vec![vec![None; self.places.len()]];
        for _ in 0..=self.places.len() {
            let rest: &[Option<u64>] = rows.last().unwrap();
            let via = |&(to, cost): &(usize, u32)| Some(rest[to]? + u64::from(cost));
            let best = |place: &Place| match place.turn {
                SOLVED => Some(0),
                OPEN => place.exits.iter().filter_map(via).min(),
                _ => None,
            };
            rows.push(self.places.iter().map(best).collect());
        }
        rows.split_off(1)
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl Eq for Graph {}

impl Hash for Graph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.at.hash(state);
    }
}

impl Game for Graph {
    type Move = usize;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        self.places[self.at].turn
    }
    fn moves(&self, moves: &mut Moves<usize>) {
        assert!(moves.is_empty() && !matches!(self.turn(), Turn::Over(_)));
        moves.extend(0..self.places[self.at].exits.len());
    }
    fn play(&mut self, exit: &usize) {
        self.at = self.places[self.at].exits[*exit].0;
    }
    fn cost(&self, exit: &usize) -> u32 {
        self.places[self.at].exits[*exit].1
    }
    fn key(&self) -> u64 {
        0
    }
}

impl Reversible for Graph {
    fn goals(&self) -> Vec<Self> {
        (0..self.places.len()).map(|at| self.at(at)).filter(|it| it.turn() == SOLVED).collect()
    }
    fn predecessors(&self, mut visit: impl FnMut(Self)) {
        for (at, place) in self.places.iter().enumerate() {
            place.exits.iter().filter(|exit| exit.0 == self.at).for_each(|_| visit(self.at(at)));
        }
    }
}

/// A table of estimates with its own `after`, which takes the searches' other way through a node.
#[derive(Clone)]
pub struct Incremental<'a>(pub &'a [u32]);

impl Heuristic<Graph> for Incremental<'_> {
    fn estimate(&mut self, game: &Graph) -> u32 {
        self.0[game.at]
    }
    fn after(&mut self, parent: &Graph, &exit: &usize, before: u32) -> u32 {
        assert_eq!(before, self.0[parent.at]);
        self.0[parent.places[parent.at].exits[exit].0]
    }
}
