//! Any game at all, as a graph. It sits in an `Rc`, so it also shows that searches need no `Send`.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::rc::Rc;

use plywise::prelude::*;
use proptest::prelude::*;

#[derive(Clone, Debug)]
pub struct Node {
    pub turn: Turn,
    /// A child, and its weight if chance chooses.
    pub edges: Vec<(usize, f32)>,
    /// Each player's estimate. They need not be opposed.
    pub estimates: [f32; 4],
    pub noisy: Vec<usize>,
    pub is_forcing: bool,
}

pub fn over(outcome: Outcome) -> Node {
    Node {
        turn: Turn::Over(outcome),
        edges: vec![],
        estimates: [0.0; 4],
        noisy: vec![],
        is_forcing: false,
    }
}

pub fn choice(player: Player, children: &[usize]) -> Node {
    Node {
        turn: Turn::Player(player),
        edges: children.iter().map(|&child| (child, 1.0)).collect(),
        ..over(Outcome::Draw)
    }
}

pub fn chance(edges: &[(usize, f32)]) -> Node {
    Node { turn: Turn::Chance, edges: edges.to_vec(), ..over(Outcome::Draw) }
}

pub fn points(value: f32) -> Node {
    over(Outcome::Points).worth(value)
}

impl Node {
    /// Sets player 0's estimate, and the opposite for the others.
    pub fn worth(self, value: f32) -> Self {
        Self { estimates: [value, -value, -value, -value], ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Graph {
    pub nodes: Rc<Vec<Node>>,
    pub teams: Vec<Player>,
    pub at: usize,
    pub repetition_draws: bool,
}

impl Graph {
    pub fn new(nodes: Vec<Node>) -> Self {
        Self { nodes: Rc::new(nodes), teams: vec![0, 1], at: 0, repetition_draws: false }
    }

    pub fn node(&self) -> &Node {
        &self.nodes[self.at]
    }

    pub fn at(&self, at: usize) -> Self {
        Self { at, ..self.clone() }
    }

    pub fn child(&self, edge: usize) -> Self {
        self.at(self.node().edges[edge].0)
    }

    /// Every position at which a player is to move.
    pub fn roots(&self) -> impl Iterator<Item = Self> {
        (0..self.nodes.len())
            .map(|at| self.at(at))
            .filter(|game| matches!(game.turn(), Turn::Player(_)))
    }
}

impl Hash for Graph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.at.hash(state);
    }
}

impl Game for Graph {
    type Move = usize;

    fn players(&self) -> usize {
        self.teams.len()
    }
    fn turn(&self) -> Turn {
        self.node().turn
    }
    fn moves(&self, moves: &mut Moves<usize>) {
        assert!(moves.is_empty() && !matches!(self.turn(), Turn::Over(_)));
        moves.extend(0..self.node().edges.len());
    }
    fn play(&mut self, edge: &usize) {
        self.at = self.node().edges[*edge].0;
    }
    fn team(&self, player: Player) -> Player {
        self.teams.get(player).copied().unwrap_or(player)
    }
    fn weight(&self, edge: &usize) -> f32 {
        self.node().edges[*edge].1
    }
    fn points(&self, player: Player) -> f32 {
        self.node().estimates[player]
    }
    /// As narrow and as badly mixed as a key can be.
    fn key(&self) -> u64 {
        self.at as u64
    }
    fn repetition_draws(&self) -> bool {
        self.repetition_draws
    }
}

/// Reads the estimates and hints off the graph.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    pub range: Option<RangeInclusive<f32>>,
    pub has_priorities: bool,
}

impl Labels {
    pub fn within(range: RangeInclusive<f32>) -> Self {
        Self { range: Some(range), has_priorities: false }
    }
}

impl Evaluator<Graph> for Labels {
    fn evaluate(&mut self, game: &Graph, player: Player) -> f32 {
        game.node().estimates[player]
    }
    fn range(&self) -> Option<RangeInclusive<f32>> {
        self.range.clone()
    }
    fn priority(&mut self, game: &Graph, edge: &usize) -> i32 {
        [0, i32::MAX, i32::MIN, 1][if self.has_priorities { (game.at + edge) % 4 } else { 0 }]
    }
    fn noisy_moves(&mut self, game: &Graph, moves: &mut Moves<usize>) {
        assert!(moves.is_empty());
        moves.extend(game.node().noisy.iter().copied());
    }
    fn is_forcing(&mut self, game: &Graph) -> bool {
        game.node().is_forcing
    }
}

#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub chance: bool,
    /// Players may move back to earlier nodes.
    pub cycles: bool,
    /// Some moves are noisy, and some positions forcing.
    pub hints: bool,
}

/// Small, dense graphs with coarse estimates, so that transpositions and ties abound. Who moves is
/// random, which gives extra turns.
pub fn graphs(shape: Shape) -> impl Strategy<Value = (Graph, Labels)> {
    let teams = prop::sample::select(vec![
        vec![0],
        vec![0, 1],
        vec![0, 1],
        vec![0, 1, 2],
        vec![0, 1, 0, 1],
        vec![0, 1, 1],
    ]);
    // One range clamps, and one leaves out the draw.
    let ranges = prop::sample::select(vec![-3.0..=3.0, -2.0..=1.5, -10.0..=10.0, 1.0..=4.0f32]);
    (any::<u64>(), 4..40usize, teams, ranges, any::<bool>()).prop_map(
        move |(seed, size, teams, range, has_priorities)| {
            let mut rng = plywise::Rng::new(seed);
            let nodes =
                (0..size).map(|at| random_node(&mut rng, at, size, teams.len(), shape)).collect();
            (Graph { teams, ..Graph::new(nodes) }, Labels { range: Some(range), has_priorities })
        },
    )
}

fn random_node(
    rng: &mut plywise::Rng,
    at: usize,
    size: usize,
    players: usize,
    shape: Shape,
) -> Node {
    let player = rng.below(players);
    let estimates = [(); 4].map(|()| rng.below(7) as f32 - 3.0);
    if at > 0 && (at == size - 1 || rng.below(size) < 1 + at / 3) {
        let outcome = [Outcome::Win(player), Outcome::Loss(player), Outcome::Draw, Outcome::Points]
            [rng.below(4)];
        return Node { estimates, ..over(outcome) };
    }
    let is_chance = shape.chance && at > 0 && rng.below(3) == 0;
    let edges: Vec<_> = (0..1 + rng.below(4))
        .map(|edge| {
            let goes_back = shape.cycles && !is_chance && rng.below(4) == 0;
            let child = if goes_back {
                rng.below(at + 1)
            } else {
                at + 1 + rng.below((size - at - 1).min(9))
            };
            (child, [1.0, 0.1, 3.0, 0.7, 0.0][rng.below(if edge == 0 { 4 } else { 5 })])
        })
        .collect();
    Node {
        turn: if is_chance { Turn::Chance } else { Turn::Player(player) },
        noisy: (0..edges.len()).filter(|_| shape.hints && rng.below(3) == 0).collect(),
        is_forcing: shape.hints && rng.below(6) == 0,
        edges,
        estimates,
    }
}
