//! Turns a recording into nodes. The search reports only what it visited; replaying its moves
//! gives the positions, and with them the moves that it left out.

use std::ops::Range;

use super::draw::tidy;
use super::record::{Recording, Visit};
use super::{Bound, Node, NodeKind, Window};
use crate::core::chance;
use crate::core::scale::Scale;
use crate::search::common::root_player;
use crate::{Error, Evaluator, Game, Limits, Player, Report, Score, Turn};

/// How much of the tree a trace holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct TraceOptions {
    pub(super) node_cap: usize,
    pub(super) height_cap: usize,
    pub(super) expands_pruned: bool,
}

pub(super) struct TreeBuilder<'e, G: Game, E> {
    evaluator: &'e mut E,
    scale: Scale,
    options: TraceOptions,
    player: Player,
    team: Player,
    depth: u32,
    nodes: Vec<Node<G>>,
    /// In step with `nodes`.
    counts: Vec<NodeCounts>,
}

/// What placing a node's children needs to know of it.
#[derive(Clone, Copy)]
struct NodeCounts {
    ply: u32,
    searched_children: usize,
    descendants: u64,
}

/// A child that is yet to be placed.
struct Child<M> {
    parent: usize,
    mv: M,
    probability: Option<f64>,
}

impl<'e, G: Game, E: Evaluator<G>> TreeBuilder<'e, G, E> {
    pub(super) fn new(
        evaluator: &'e mut E,
        options: TraceOptions,
        root: &G,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let player = root_player(root, limits)?;
        Ok(Self {
            scale: Scale::of(evaluator)?,
            evaluator,
            options,
            player,
            team: root.team(player),
            depth: u32::MAX,
            nodes: Vec::new(),
            counts: Vec::new(),
        })
    }

    pub(super) fn add_root(
        &mut self,
        root: &G,
        depth: Option<u32>,
        report: &Report<G::Move>,
        window: Option<Window>,
        recording: &Recording<G::Move>,
    ) {
        self.depth = depth.unwrap_or(u32::MAX);
        let searched_children = recording.levels.first().map_or(0, Vec::len);
        self.counts.push(NodeCounts { ply: 0, searched_children, descendants: recording.entered });
        let node = self.node(root.clone(), 0);
        self.nodes.push(Node { value: report.score(), window, is_on_line: true, ..node });
    }

    pub(super) fn finish(
        mut self,
        recording: Recording<G::Move>,
        line: &[G::Move],
    ) -> Vec<Node<G>> {
        let mut levels = recording.levels.into_iter();
        let mut parents = 0..1;
        for _ in 0..self.options.height_cap {
            let visits = levels.next().unwrap_or_default();
            let Some(children) = self.next_level(parents.clone(), visits.len()) else { break };
            let mut visits = visits.into_iter();
            for child in children {
                let is_searched = self.nodes[child.parent].children.len()
                    < self.counts[child.parent].searched_children;
                self.place(child, if is_searched { visits.next() } else { None }, line);
            }
            parents = parents.end..self.nodes.len();
        }
        for index in (0..self.nodes.len()).rev() {
            let kept = self.nodes[index].children().filter(|&child| !self.nodes[child].is_pruned());
            let kept: u64 = kept.map(|child| 1 + self.counts[child].descendants).sum();
            self.nodes[index].omitted = self.counts[index].descendants - kept;
            self.nodes[index].bound = bound(&self.nodes, index);
        }
        self.nodes
    }

    /// The children of `parents`, if there are any, and they were recorded, and they all fit.
    fn next_level(&self, parents: Range<usize>, recorded: usize) -> Option<Vec<Child<G::Move>>> {
        let searched = self.counts[parents.clone()].iter().map(|counts| counts.searched_children);
        if searched.sum::<usize>() != recorded {
            return None;
        }
        let mut children = Vec::new();
        for parent in parents {
            let node = &self.nodes[parent];
            if node.kind == NodeKind::Leaf || (node.is_pruned() && !self.options.expands_pruned) {
                continue;
            }
            // The root prunes nothing, so any moves beyond those recorded did not fit.
            let count = if parent == 0 { recorded } else { usize::MAX };
            children.extend(possible_moves(parent, node).take(count));
            if self.nodes.len() + children.len() > self.options.node_cap {
                return None;
            }
        }
        (!children.is_empty()).then_some(children)
    }

    fn place(&mut self, child: Child<G::Move>, visit: Option<Visit<G::Move>>, line: &[G::Move]) {
        let index = self.nodes.len();
        let parent = &self.nodes[child.parent];
        let mv = visit.as_ref().map_or(child.mv, |visit| visit.mv.clone());
        let ply = self.counts[child.parent].ply + u32::from(parent.kind != NodeKind::Chance);
        let mut position = parent.position.clone();
        position.play(&mv);
        let elder = self.nodes[parent.children()].last();
        let window_so_far = elder.map_or(parent.window, Node::parent_window);
        let parent_window = (window_so_far.zip(visit.as_ref()))
            .map(|(window, visit)| window.narrowed(parent.kind, visit.score));
        let mut node = Node {
            height: parent.height + 1,
            probability: child.probability,
            value: visit.as_ref().map(|visit| visit.score),
            window: visit.as_ref().and_then(|visit| visit.window),
            parent_window,
            is_on_line: parent.is_on_line && line.get(parent.height) == Some(&mv),
            move_label: tidy(&format!("{mv:?}")),
            origin: Some((child.parent, mv)),
            ..self.node(position, ply)
        };
        if self.options.expands_pruned && node.is_pruned() && node.kind == NodeKind::Leaf {
            node.unread = self.leaf_value(&node.position, ply);
        }
        self.nodes.push(node);
        let (searched_children, descendants) =
            visit.map_or((0, 0), |visit| (visit.children, visit.descendants));
        self.counts.push(NodeCounts { ply, searched_children, descendants });
        let siblings = &mut self.nodes[child.parent].children;
        *siblings = index - siblings.len()..index + 1;
    }

    /// A node that has no place in the tree yet.
    fn node(&mut self, position: G, ply: u32) -> Node<G> {
        let kind = match position.turn() {
            Turn::Over(_) => NodeKind::Leaf,
            _ if ply >= self.depth => NodeKind::Leaf,
            _ if ply > 0 && self.evaluator.exact_value(&position, self.player).is_some() => {
                NodeKind::Leaf
            }
            Turn::Chance => NodeKind::Chance,
            Turn::Player(mover) if position.team(mover) == self.team => NodeKind::Max,
            Turn::Player(_) => NodeKind::Min,
        };
        Node {
            position,
            origin: None,
            children: 0..0,
            height: 0,
            kind,
            probability: None,
            value: None,
            bound: Bound::Exact,
            window: None,
            parent_window: None,
            is_on_line: false,
            omitted: 0,
            unread: None,
            label: String::new(),
            move_label: String::new(),
        }
    }

    fn leaf_value(&mut self, leaf: &G, ply: u32) -> Option<Score> {
        match leaf.turn() {
            Turn::Over(end) => self.scale.outcome(self.evaluator, leaf, end, self.player, ply).ok(),
            _ => (self.scale.exact_value(self.evaluator, leaf, self.player, ply))
                .or_else(|| self.scale.score(self.evaluator.evaluate(leaf, self.player)).ok()),
        }
    }
}

/// The moves of `node`, less the chance moves that never happen.
fn possible_moves<G: Game>(parent: usize, node: &Node<G>) -> impl Iterator<Item = Child<G::Move>> {
    let moves = node.position.legal_moves();
    // Weights in a pruned branch were never checked. If they are bad, it shows no moves.
    let total_weight = (node.kind == NodeKind::Chance)
        .then(|| chance::total_weight(&node.position, &moves).unwrap_or(f64::NAN));
    moves.into_iter().filter_map(move |mv| {
        let probability = total_weight.map(|total| f64::from(node.position.weight(&mv)) / total);
        probability.is_none_or(|p| p > 0.0).then_some(Child { parent, mv, probability })
    })
}

/// A value outside its window is in general a bound. Children whose bounds are known may yet show
/// it to be exact, as when the cut-off came at the last move.
fn bound<G: Game>(nodes: &[Node<G>], index: usize) -> Bound {
    let node = &nodes[index];
    let (Some(value), Some(window), NodeKind::Max | NodeKind::Min) =
        (node.value, node.window, node.kind)
    else {
        return Bound::Exact;
    };
    let bound = if value <= window.alpha {
        Bound::AtMost
    } else if value >= window.beta {
        Bound::AtLeast
    } else {
        return Bound::Exact;
    };
    let children = &nodes[node.children()];
    let is_cut = (bound == Bound::AtLeast) == (node.kind == NodeKind::Max);
    let is_exact = if is_cut {
        !children.is_empty() && children.iter().all(|c| c.bound().is_some_and(|b| b != bound))
    } else {
        children.iter().any(|child| child.value == node.value && child.bound == Bound::Exact)
    };
    if is_exact { Bound::Exact } else { bound }
}
