//! Which moves are best, by the playouts of one tree or of several, and their reports.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::node::{NONE, NodeId};
use super::tree::{MctsTree, ROOT};
use super::worker::WorkDone;
use crate::{Game, Player, Report, Score, StopReason, Turn};

/// What is known about one move, for the team that makes it.
struct MoveStanding<'a, M> {
    /// The tree that knows it best, and its node there.
    tree: &'a MctsTree<M>,
    id: NodeId,
    visits: u64,
    mean: f64,
    proven: Option<Score>,
}

impl<'a, M> MoveStanding<'a, M> {
    fn all(tree: &'a MctsTree<M>, parent: NodeId, team: Player) -> impl Iterator<Item = Self> {
        tree.children(parent).map(move |(id, node)| Self {
            tree,
            id,
            visits: u64::from(node.visits),
            mean: node.mean,
            proven: node.is_proven().then(|| node.proof.earlier().score(team)),
        })
    }

    fn mv(&self) -> &'a M {
        &self.tree[self.id].mv
    }

    fn score(&self) -> Option<Score> {
        self.proven.or_else(|| Score::estimate(self.mean as f32).filter(|_| self.visits > 0))
    }

    fn is_lost(&self) -> bool {
        self.proven.is_some_and(Score::is_loss)
    }

    /// Adds what another tree knows about the same move.
    fn pool(&mut self, other: Self) {
        if self.proven.is_some() || other.proven.is_some() {
            if other.proven > self.proven {
                *self = other;
            }
        } else if other.visits > 0 {
            if other.visits > u64::from(self.tree[self.id].visits) {
                (self.tree, self.id) = (other.tree, other.id);
            }
            self.visits += other.visits;
            self.mean += (other.mean - self.mean) * (other.visits as f64 / self.visits as f64);
        }
    }
}

/// The most visited unproven move or the best proven one, whichever scores higher; but an untried
/// move rather than a lost one. `None` if no move has been tried.
fn best<'c, 'a, M>(moves: &'c [MoveStanding<'a, M>]) -> Option<&'c MoveStanding<'a, M>> {
    let trusted = moves
        .iter()
        .filter(|mv| mv.proven.is_none() && mv.visits > 0)
        .max_by_key(|mv| (mv.visits, mv.score()));
    let proven = moves.iter().filter(|mv| mv.proven.is_some());
    // Of equal scores the last is taken, so a proof beats an estimate.
    let best = trusted.into_iter().chain(proven).max_by_key(|mv| mv.score())?;
    Some(moves.iter().find(|mv| best.is_lost() && mv.score().is_none()).unwrap_or(best))
}

pub(super) struct MoveStandings<'a, G: Game> {
    root: &'a G,
    /// Empty if the limits ran out while the root's moves were being ranked.
    moves: Vec<MoveStanding<'a, G::Move>>,
    work_done: WorkDone,
}

impl<'a, G: Game> MoveStandings<'a, G> {
    /// Every one of `trees` is about `root`.
    pub(super) fn new(
        root: &'a G,
        team: Player,
        trees: impl IntoIterator<Item = &'a MctsTree<G::Move>>,
        work_done: WorkDone,
    ) -> Self {
        let mut moves: Vec<MoveStanding<'a, G::Move>> = Vec::new();
        for tree in trees {
            let others = MoveStanding::all(tree, ROOT, team);
            if moves.is_empty() {
                moves.extend(others);
                continue;
            }
            let mut others: HashMap<_, _> = others.map(|other| (other.mv(), other)).collect();
            for mv in &mut moves {
                others.remove(mv.mv()).into_iter().for_each(|other| mv.pool(other));
            }
        }
        Self { root, moves, work_done }
    }

    /// The move to play.
    pub(super) fn choice(&self) -> Report<G::Move> {
        let Some(best) = best(&self.moves).or(self.moves.first()) else {
            return self.unscored(self.root.legal_moves()[0].clone());
        };
        let is_won = best.proven.is_some_and(Score::is_win);
        self.report(best).with_proven(is_won || self.work_done.stop_reason == StopReason::Proven)
    }

    /// The `count` best moves: at least one.
    pub(super) fn analysis(mut self, count: usize) -> Vec<Report<G::Move>> {
        if count == 1 || self.moves.is_empty() {
            return vec![self.choice()];
        }
        // An untried move may yet avoid a loss.
        self.moves.sort_by_cached_key(|mv| Reverse((!mv.is_lost(), mv.score(), mv.visits)));
        self.moves.iter().take(count).map(|mv| self.report(mv)).collect()
    }

    fn unscored(&self, mv: G::Move) -> Report<G::Move> {
        Report::new(mv)
            .with_nodes(self.work_done.nodes)
            .with_stop_reason(self.work_done.stop_reason)
    }

    fn report(&self, mv: &MoveStanding<'_, G::Move>) -> Report<G::Move> {
        let report = self.unscored(mv.mv().clone());
        let Some(score) = mv.score() else {
            return report;
        };
        let report = report.with_continuation(self.line_after(mv.tree, mv.id));
        let depth = report.line().len() as u32;
        report.with_score(score).with_proven(mv.proven.is_some()).with_depth(depth)
    }

    fn line_after(&self, tree: &MctsTree<G::Move>, mut id: NodeId) -> Vec<G::Move> {
        let (mut line, mut replies) = (Vec::new(), Vec::new());
        if tree[id].first_child == NONE {
            return line;
        }
        let mut game = Box::new(self.root.clone());
        loop {
            game.play(&tree[id].mv);
            let Turn::Player(player) = game.turn() else { return line };
            replies.clear();
            replies.extend(MoveStanding::all(tree, id, game.team(player)));
            let Some(reply) = best(&replies) else { return line };
            line.push(reply.mv().clone());
            id = reply.id;
        }
    }
}
