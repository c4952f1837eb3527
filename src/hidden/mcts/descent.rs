//! One playout's way down from the root: through the tree, through the pool, and then by the rollout.

use super::pool::{MovePool, extended};
use super::tree::{SetTree, TreeChoice};
use crate::hidden::{InformationSets, MemoryCap, Playout};
use crate::search::Rollout;
use crate::{Error, Player};

/// Were a set to come round again, the tree alone would never end a playout.
const LONGEST_PATH: usize = 1000;
/// The pool's exploration, as a share of the tree's. A guess should settle soon.
const POOL_EXPLORATION: f64 = 0.15;
/// The most edges that one playout adds to the pool.
const NEW_POOL_EDGES: usize = 3;

#[derive(Clone)]
pub(super) struct Descent {
    pub tree: SetTree,
    pool: MovePool,
    memory: MemoryCap,
    root_player: Player,
    /// A rollout of the user's is a better guess at the others than the pool.
    has_rollout: bool,
    /// The edges that the playout has taken, and who took each.
    path: Vec<(Edge, Player)>,
    /// For each player, whether the playout has left its part of the tree.
    has_left: Vec<bool>,
    /// The hash of the players' moves so far, until the playout has left the pool.
    line: Option<u64>,
    /// The edges that the playout has added to the pool.
    new_edges: usize,
    /// The lines that the moves in hand lead to.
    next_lines: Vec<u64>,
}

#[derive(Clone, Copy)]
enum Edge {
    Tree(usize),
    Pool(usize),
}

impl Descent {
    pub fn new(root_player: Player, has_rollout: bool, memory: usize) -> Self {
        Self {
            tree: SetTree::default(),
            pool: MovePool::default(),
            memory: MemoryCap::new(memory),
            root_player,
            has_rollout,
            path: Vec::new(),
            has_left: Vec::new(),
            line: None,
            new_edges: 0,
            next_lines: Vec::new(),
        }
    }

    /// Plays `first`, and on to the end of the playout.
    pub fn run<G: InformationSets>(
        &mut self,
        playout: &mut Playout<G>,
        first: &G::Move,
        rollout: &mut impl Rollout<G>,
        exploration: f64,
    ) -> Result<(), Error> {
        let (players, width) = (playout.game.players(), exploration * self.tree.spread());
        self.path.clear();
        self.new_edges = 0;
        self.has_left.clear();
        self.has_left.resize(players, false);
        self.line = (!self.has_rollout && players > 1).then(|| extended(0, first));
        playout.play(first)?;
        // A player who is still in the tree is given two rounds to move again.
        let (longest_wait, mut waited) = ((playout.cap() as usize).min(2 * players), 0);
        while let Some(player) = playout.next_player()? {
            let mv = if let Some(index) = self.choose(playout, player, width)? {
                waited = 0;
                playout.moves[index].clone()
            } else if waited < longest_wait
                && (self.line.is_some() || self.has_left.contains(&false))
            {
                waited += 1;
                playout.choose_by(rollout)?
            } else {
                return playout.finish(rollout);
            };
            self.line = self.line.map(|line| extended(line, &mv));
            playout.play(&mv)?;
        }
        Ok(())
    }

    /// The index of a move, or `None` to leave the choice to the rollout.
    fn choose<G: InformationSets>(
        &mut self,
        playout: &mut Playout<G>,
        player: Player,
        width: f64,
    ) -> Result<Option<usize>, Error> {
        if self.path.len() >= LONGEST_PATH {
            return Ok(None);
        }
        if !self.has_left[player] {
            let (set, moves) = (playout.game.information_set(player), playout.moves.len());
            // A few playouts say less than the pool or a rollout knows, but more than nothing.
            let is_blind = player == self.root_player && !self.has_rollout;
            let patience = if is_blind { 3 } else { 16 };
            let node = self.tree.visit(player, set.as_ref(), moves, patience, &mut self.memory)?;
            if let Some(node) = node {
                let TreeChoice { index, edge } = self.tree.choose(node, width, playout.rng);
                self.path.push((Edge::Tree(edge), player));
                return Ok(Some(index));
            }
            self.has_left[player] = true;
        }
        let has_choice = player != self.root_player && playout.moves.len() > 1;
        let Some(line) = self.line.filter(|_| has_choice) else { return Ok(None) };
        self.next_lines.clear();
        self.next_lines.extend(playout.moves.iter().map(|mv| extended(line, mv)));
        let (lines, width) = (&self.next_lines, POOL_EXPLORATION * width);
        let choice = self.pool.choose(player, lines, width, &mut self.memory, playout.rng);
        self.new_edges += usize::from(choice.is_none_or(|(_, edge)| self.pool.is_new(edge)));
        if self.new_edges >= NEW_POOL_EDGES {
            self.line = None;
        }
        self.path.extend(choice.map(|(_, edge)| (Edge::Pool(edge), player)));
        Ok(choice.map(|(index, _)| index))
    }

    /// Credits each player's value to its edges. The pool mixes worlds, so it takes their luck out.
    pub fn credit(&mut self, values: &[f64], luck: impl Fn(Player) -> f64) {
        self.tree.include(values[self.root_player]);
        for &(edge, player) in &self.path {
            match edge {
                Edge::Tree(edge) => self.tree.credit(edge, values[player]),
                Edge::Pool(edge) => self.pool.credit(edge, values[player] - luck(player)),
            }
        }
    }
}
