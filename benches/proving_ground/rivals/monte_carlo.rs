//! UCT and RAVE for two players, as a careful programmer writes them for one game: one flat `Vec`
//! of nodes, all children made at a node's second visit, and random playouts.

use std::marker::PhantomData;
use std::time::Instant;

use plywise::Error;
use plywise::prelude::*;

/// The visits at which a move's own mean and its all-moves-as-first mean weigh the same.
const RAVE_EQUIVALENCE: f32 = 1000.0;
/// With no exploration term, one unlucky playout would otherwise rule a move out for good.
const PRIOR_VISITS: f32 = 3.0;
const PRIOR_WINS: f32 = 1.8;
const PLAYOUTS_PER_CLOCK_READING: u32 = 4;

/// RAVE needs a table with a place for each move, so its author numbers them.
pub trait NumberedMoves: Game {
    const MOVES: usize;

    fn number(mv: &Self::Move) -> usize;
}

/// Plays a game to its end, tells `played` each player's move, and returns player 0's result.
pub trait Playout<G: Game> {
    fn run(
        game: &mut G,
        moves: &mut Moves<G::Move>,
        rng: &mut Rng,
        played: impl FnMut(Player, &G::Move),
    ) -> f32;
}

pub struct AtRandom;

impl<G: Game> Playout<G> for AtRandom {
    #[inline]
    fn run(
        game: &mut G,
        moves: &mut Moves<G::Move>,
        rng: &mut Rng,
        mut played: impl FnMut(Player, &G::Move),
    ) -> f32 {
        loop {
            let turn = game.turn();
            if let Turn::Over(outcome) = turn {
                return result(game, outcome);
            }
            moves.clear();
            game.moves(moves);
            // The only die of the proving ground is fair.
            let mv = &moves[rng.below(moves.len())];
            if let Turn::Player(player) = turn {
                played(player, mv);
            }
            game.play(mv);
        }
    }
}

/// For player 0, from 0 to 1.
fn result<G: Game>(game: &G, outcome: Outcome) -> f32 {
    match outcome {
        Outcome::Win(0) | Outcome::Loss(1) => 1.0,
        Outcome::Win(_) | Outcome::Loss(_) => 0.0,
        Outcome::Points if game.points(0) != game.points(1) => {
            f32::from(game.points(0) > game.points(1))
        }
        Outcome::Points | Outcome::Draw => 0.5,
    }
}

struct Node<M> {
    mv: Option<M>,
    first_child: u32,
    children: u32,
    visits: f32,
    wins: f32,
    amaf_visits: f32,
    amaf_wins: f32,
}

impl<M> Node<M> {
    fn new(mv: Option<M>) -> Self {
        Self {
            mv,
            first_child: 0,
            children: 0,
            visits: 0.0,
            wins: 0.0,
            amaf_visits: PRIOR_VISITS,
            amaf_wins: PRIOR_WINS,
        }
    }

    fn children(&self) -> std::ops::Range<usize> {
        self.first_child as usize..(self.first_child + self.children) as usize
    }
}

pub struct MonteCarlo<G: Game, P, const RAVE: bool> {
    nodes: Vec<Node<G::Move>>,
    /// Each step's parent, child and mover.
    path: Vec<(usize, usize, Option<Player>)>,
    moves: Moves<G::Move>,
    /// For each move and player, the last playout that had it.
    last_played: Vec<[u32; 2]>,
    playouts: u32,
    exploration: f32,
    /// Its product with √ln N, for small N.
    explorations: Vec<f32>,
    rng: Rng,
    playout: PhantomData<P>,
}

pub type Uct<G> = MonteCarlo<G, AtRandom, false>;
pub type Rave<G, P = AtRandom> = MonteCarlo<G, P, true>;

impl<G: NumberedMoves, P: Playout<G>, const RAVE: bool> MonteCarlo<G, P, RAVE> {
    /// RAVE has no use for `exploration`.
    pub fn new(exploration: f32) -> Self {
        Self {
            nodes: Vec::with_capacity(1 << 20),
            path: Vec::new(),
            moves: Moves::new(),
            last_played: vec![[0; 2]; if RAVE { G::MOVES } else { 0 }],
            playouts: 0,
            exploration,
            explorations: (0..1024)
                .map(|visits| exploration * (visits as f32).ln().sqrt())
                .collect(),
            rng: Rng::new(0),
            playout: PhantomData,
        }
    }

    fn exploration_at(&self, visits: f32) -> f32 {
        let known = self.explorations.get(visits as usize).copied();
        known.unwrap_or_else(|| self.exploration * visits.ln().sqrt())
    }

    fn select(&self, parent: usize) -> usize {
        let children = self.nodes[parent].children();
        let exploration = if RAVE { 0.0 } else { self.exploration_at(self.nodes[parent].visits) };
        let (mut best, mut highest) = (children.start, f32::NEG_INFINITY);
        for (index, child) in children.clone().zip(&self.nodes[children]) {
            let value = if RAVE {
                // The mix a / (a + n + a·n / k), with one division.
                let boost = 1.0 + child.amaf_visits * RAVE_EQUIVALENCE.recip();
                (child.amaf_wins + child.wins * boost) / (child.amaf_visits + child.visits * boost)
            } else {
                if child.visits == 0.0 {
                    return index;
                }
                let share = child.visits.recip();
                child.wins * share + exploration * share.sqrt()
            };
            if value > highest {
                (best, highest) = (index, value);
            }
        }
        best
    }

    fn expand(&mut self, node: usize, game: &G) {
        self.moves.clear();
        game.moves(&mut self.moves);
        self.rng.shuffle(&mut self.moves);
        self.nodes[node].first_child = self.nodes.len() as u32;
        self.nodes[node].children = self.moves.len() as u32;
        self.nodes.extend(self.moves.iter().map(|mv| Node::new(Some(mv.clone()))));
    }

    fn play_once(&mut self, root: &G) {
        let (mut game, mut node) = (root.clone(), 0);
        self.path.clear();
        self.playouts += 1;
        loop {
            let mover = match game.turn() {
                Turn::Over(_) => break,
                _ if node != 0 && self.nodes[node].visits == 0.0 => break,
                Turn::Chance => None,
                Turn::Player(player) => Some(player),
            };
            if self.nodes[node].children == 0 {
                self.expand(node, &game);
            }
            let children = self.nodes[node].children();
            let child = match mover {
                Some(_) => self.select(node),
                None => children.start + self.rng.below(children.len()),
            };
            game.play(self.nodes[child].mv.as_ref().unwrap());
            self.path.push((node, child, mover));
            node = child;
        }
        let (last_played, playout) = (&mut self.last_played, self.playouts);
        let result = P::run(&mut game, &mut self.moves, &mut self.rng, |player, mv| {
            if RAVE {
                last_played[G::number(mv)][player] = playout;
            }
        });
        self.back_up(result);
    }

    fn back_up(&mut self, result: f32) {
        self.nodes[0].visits += 1.0;
        for &(parent, child, mover) in self.path.iter().rev() {
            self.nodes[child].visits += 1.0;
            let Some(player) = mover else { continue };
            let result = if player == 0 { result } else { 1.0 - result };
            self.nodes[child].wins += result;
            if RAVE {
                let number = |node: &Node<G::Move>| node.mv.as_ref().map_or(0, G::number);
                self.last_played[number(&self.nodes[child])][player] = self.playouts;
                let siblings = self.nodes[parent].children();
                for sibling in &mut self.nodes[siblings] {
                    // A comparison would compile to a branch.
                    let age = self.playouts - self.last_played[number(sibling)][player];
                    let was_played = (1.0 - age as f32).max(0.0);
                    sibling.amaf_visits += was_played;
                    sibling.amaf_wins += was_played * result;
                }
            }
        }
    }
}

impl<G: NumberedMoves, P: Playout<G>, const RAVE: bool> Search<G> for MonteCarlo<G, P, RAVE> {
    fn search(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
        let deadline = Instant::now() + limits.max_time().ok_or(Error::NoLimit)?;
        self.nodes.clear();
        self.nodes.push(Node::new(None));
        loop {
            (0..PLAYOUTS_PER_CLOCK_READING).for_each(|_| self.play_once(game));
            if Instant::now() >= deadline {
                break;
            }
        }
        let children = self.nodes[self.nodes[0].children()].iter();
        let best = children.max_by_key(|child| (child.visits as u32, (2.0 * child.wins) as u32));
        let best = best.and_then(|child| child.mv.clone()).ok_or(Error::GameOver)?;
        Ok(Report::new(best))
    }

    fn reset(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }
}
