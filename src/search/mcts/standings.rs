//! Which moves are best, by the playouts of one tree or of several, and their reports.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::history::MoveHistory;
use super::node::{NONE, NodeId};
use super::rave::AmafMix;
use super::tree::{MctsTree, ROOT};
use crate::core::ranking::rank_by_key;
use crate::{Game, Player, Report, Score, StopReason, Turn};

/// The work that a call did.
#[derive(Clone, Copy)]
pub(super) struct WorkDone {
    pub(super) nodes: u64,
    pub(super) stop_reason: StopReason,
}

/// What one thread has found.
pub(super) struct Findings<'a, M> {
    pub(super) tree: &'a MctsTree<M>,
    /// With it a move is chosen by its merit, and otherwise by its visits.
    pub(super) history: Option<&'a MoveHistory>,
}

impl<M> Clone for Findings<'_, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M> Copy for Findings<'_, M> {}

/// What is known about one move, for the team that makes it.
struct MoveStanding<'a, M> {
    /// The thread that knows it best, and its node there.
    findings: Findings<'a, M>,
    id: NodeId,
    visits: u64,
    mean: f64,
    merit: f64,
    proven: Option<Score>,
}

impl<'a, M> MoveStanding<'a, M> {
    fn all(
        findings: Findings<'a, M>,
        parent: NodeId,
        player: Player,
        team: Player,
    ) -> impl Iterator<Item = Self> {
        let Findings { tree, history } = findings;
        let mix = history.map(|history| AmafMix::new(&tree[parent], player, history));
        tree.children(parent).map(move |(id, node)| Self {
            findings,
            id,
            visits: u64::from(node.visits),
            mean: node.mean,
            merit: mix.map_or(0.0, |mix| mix.merit(node)),
            proven: node.is_proven().then(|| node.proof.earlier().score(team)),
        })
    }

    fn mv(&self) -> &'a M {
        &self.findings.tree[self.id].mv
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
            if other.visits > u64::from(self.findings.tree[self.id].visits) {
                (self.findings, self.id) = (other.findings, other.id);
            }
            self.visits += other.visits;
            let share = other.visits as f64 / self.visits as f64;
            self.mean += (other.mean - self.mean) * share;
            self.merit += (other.merit - self.merit) * share;
        }
    }
}

/// The unproven move of most merit, or else visits, or the best proven one, whichever scores higher;
/// but an untried move rather than a lost one. `None` if no move has been tried.
fn best<'c, 'a, M>(moves: &'c [MoveStanding<'a, M>]) -> Option<&'c MoveStanding<'a, M>> {
    let trusted = moves
        .iter()
        .filter(|mv| mv.proven.is_none() && mv.visits > 0)
        .max_by_key(|mv| (Score::estimate(mv.merit as f32), mv.visits, mv.score()));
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
    /// Every one of `threads` is about `root`.
    pub(super) fn new(
        root: &'a G,
        player: Player,
        threads: impl IntoIterator<Item = Findings<'a, G::Move>>,
        work_done: WorkDone,
    ) -> Self {
        let mut moves: Vec<MoveStanding<'a, G::Move>> = Vec::new();
        for findings in threads {
            let others = MoveStanding::all(findings, ROOT, player, root.team(player));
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
        let is_proven = is_won || self.work_done.stop_reason == StopReason::Proven;
        let report = self.report(best).with_proven(is_proven);
        if is_proven { report } else { report.with_shares(self.visits()) }
    }

    /// The report on a move that was chosen by another rule, while the root is not proven.
    pub(super) fn choice_of(&self, id: NodeId) -> Report<G::Move> {
        let chosen = self.moves.iter().find(|mv| mv.id == id).expect("it is a move of the root");
        self.report(chosen).with_proven(false)
    }

    /// Those of a move that has since been proven lost would mislead.
    fn visits(&self) -> impl Iterator<Item = (G::Move, f32)> {
        let open = self.moves.iter().filter(|mv| mv.visits > 0 && !mv.is_lost());
        open.map(|mv| (mv.mv().clone(), mv.visits as f32))
    }

    /// The `count` best moves: at least one.
    pub(super) fn analysis(mut self, count: usize) -> Vec<Report<G::Move>> {
        if count == 1 || self.moves.is_empty() {
            return vec![self.choice()];
        }
        // An untried move may yet avoid a loss.
        rank_by_key(&mut self.moves, |mv| Reverse((!mv.is_lost(), mv.score(), mv.visits)));
        let mut reports = self.moves.iter().take(count).map(|mv| self.report(mv));
        let best = reports.next().map(|best| best.with_shares(self.visits()));
        best.into_iter().chain(reports).collect()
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
        let report = report.with_continuation(self.line_after(mv.findings, mv.id));
        let depth = report.line().len() as u32;
        report.with_score(score).with_proven(mv.proven.is_some()).with_depth(depth)
    }

    fn line_after(&self, findings: Findings<'_, G::Move>, mut id: NodeId) -> Vec<G::Move> {
        let tree = findings.tree;
        let (mut line, mut replies) = (Vec::new(), Vec::new());
        if tree[id].first_child == NONE {
            return line;
        }
        let mut game = Box::new(self.root.clone());
        loop {
            game.play(&tree[id].mv);
            let Turn::Player(player) = game.turn() else { return line };
            replies.clear();
            replies.extend(MoveStanding::all(findings, id, player, game.team(player)));
            let Some(reply) = best(&replies) else { return line };
            line.push(reply.mv().clone());
            id = reply.id;
        }
    }
}
