//! Looking at a node's children before any is searched: to settle the node, or to order its moves.

use std::num::NonZeroU64;

use super::candidates::Candidate;
use super::effort::Looks;
use super::order::{Trait, log_ratio};
use super::probe::NullWindowSearcher;
use crate::eval::Points;
use crate::search::common::{Abort, MoveHash, NodeInfo, Searcher, Side, TableEntry};
use crate::{Evaluator, Game, Outcome, Score, Turn};

/// A move is taken for no threat once this many replies to it are safe, and none has lost.
const SAFE_REPLIES: usize = 2;

/// What a look at one child has found.
enum Sight {
    /// The game has ended with this score.
    Ending(Score),
    /// The evaluator's bounds, or a reply that ends the game, answer the question with this score.
    Settled(Score),
    /// It has to be searched.
    Open { replies: usize, gain: f32, is_threat: bool },
}

/// A node's question, and what its children are compared with.
#[derive(Clone, Copy)]
struct Viewpoint {
    node: NodeInfo,
    alpha: Score,
    looks: Looks,
    moves: usize,
    lead: f32,
}

impl<G: Game, E: Evaluator<G>> NullWindowSearcher<'_, G, E> {
    /// The score of the move that has lately ended the game at this height, if that cuts off.
    #[inline(always)]
    pub(super) fn try_finisher(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        node: NodeInfo,
        alpha: Score,
    ) -> Result<Option<Score>, Abort> {
        let Some(hash) = self.notes.level(node).finisher() else { return Ok(None) };
        let Some(index) = hash.find(moves) else { return Ok(None) };
        let score = self.ending_after(game, &moves[index], node)?.filter(|&score| score > alpha);
        if score.is_some() {
            self.notes.level(node).note_finisher(hash);
        }
        Ok(score)
    }

    /// The score for the node's side, if `mv` ends the game.
    #[inline(always)]
    fn ending_after(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        node: NodeInfo,
    ) -> Result<Option<Score>, Abort> {
        self.looks += 1;
        self.after(
            game,
            mv,
            #[inline(always)]
            |searcher, child| match child.turn() {
                Turn::Over(outcome) => {
                    searcher.ending(child, outcome, node.after_move(MoveHash::SKIP)).map(Some)
                }
                _ => Ok(None),
            },
        )
    }

    /// Looks at the candidates from `start` on, drops those that need no search, and returns the
    /// best score among those. If that cuts off, its candidate is the only one left.
    #[inline(always)]
    pub(super) fn look(
        &mut self,
        (game, moves): (&mut G, &[G::Move]),
        node: NodeInfo,
        (alpha, start, looks): (Score, usize, Looks),
    ) -> Result<Score, Abort> {
        let lead = if looks.replies { self.lead(game, node) } else { 0.0 };
        let viewpoint = Viewpoint { node, alpha, looks, moves: moves.len(), lead };
        let (mut best, mut place) = (node.depth.loss(), start);
        let (mut first, mut differ, mut has_threat) = (None, false, false);
        // When the time is up the rest go unseen, and the next node ends the search.
        while place < self.candidates.len() && self.context.budget.poll(1) {
            let index = self.candidates[place].index();
            self.looks += 1;
            let sight = self.after(
                game,
                &moves[index],
                #[inline(always)]
                |searcher, child| searcher.look_at(child, place, viewpoint),
            )?;
            match sight {
                Sight::Open { replies, gain, is_threat } => {
                    differ |= *first.get_or_insert((replies, gain)) != (replies, gain);
                    has_threat |= is_threat;
                    place += 1;
                }
                Sight::Ending(score) | Sight::Settled(score) if score <= alpha => {
                    best = best.max(score);
                    self.candidates.swap_remove(place);
                }
                Sight::Ending(score) | Sight::Settled(score) => {
                    let (candidate, level) = (self.candidates[place], self.notes.level(node));
                    if matches!(sight, Sight::Ending(_)) {
                        level.note_finisher(candidate.hash);
                    }
                    level.endings.record(true);
                    self.candidates.keep_only(start, candidate);
                    return Ok(score);
                }
            }
        }
        let level = self.notes.level(node);
        level.endings.record(false);
        if looks.replies {
            level.replies.record(differ);
        }
        if looks.threats {
            level.threats.record(has_threat);
        }
        Ok(best)
    }

    /// [`look`](Self::look) with no eye for replies, which compiles to a much shorter loop.
    #[inline(always)]
    pub(super) fn glance(
        &mut self,
        position: (&mut G, &[G::Move]),
        node: NodeInfo,
        (alpha, start, looks): (Score, usize, Looks),
    ) -> Result<Score, Abort> {
        self.look(position, node, (alpha, start, Looks { replies: false, threats: false, ..looks }))
    }

    /// The points of the root's side less the others', from the node's view.
    #[inline(always)]
    fn lead(&self, game: &G, node: NodeInfo) -> f32 {
        node.side().view(Points.evaluate(game, self.context.player))
    }

    /// Notes the key and the traits of the candidate at `place`, which leads to `child`.
    #[inline(always)]
    fn look_at(&mut self, child: &mut G, place: usize, from: Viewpoint) -> Result<Sight, Abort> {
        let Viewpoint { alpha, looks, .. } = from;
        let node = from.node.after_move(MoveHash::SKIP);
        let (mut replies, mut gain, mut is_threat) = (0, 0.0, false);
        let side = match child.turn() {
            Turn::Over(outcome) => return self.ending(child, outcome, node).map(Sight::Ending),
            Turn::Player(mover) => self.context.side(child, mover),
            Turn::Chance => return Ok(Sight::Open { replies, gain, is_threat }),
        };
        if let Some(bound) = self.settling_bound(child, node, alpha) {
            return Ok(Sight::Settled(bound));
        } else if !looks.table {
            return Ok(Sight::Open { replies, gain, is_threat });
        }
        let moves_again = side == node.side();
        if looks.replies {
            gain = self.lead(child, node) - from.lead;
            if gain != 0.0 {
                let amount = log_ratio(1.0 + gain.abs(), 1.0).copysign(gain);
                self.order.note(&mut self.candidates[place], Trait::Gains, amount);
            }
        }
        if moves_again {
            self.order.note(&mut self.candidates[place], Trait::MovesAgain, 1.0);
        } else if looks.replies || looks.threats {
            let moves = self.useful_moves(child, node)?;
            let node = node.with_side(side);
            if let Some(score) = self.try_finisher(child, &moves, node, -alpha.next())? {
                self.context.recycle(moves);
                return Ok(Sight::Settled(-score));
            }
            replies = moves.len();
            let fewer = log_ratio(from.moves as f32, replies as f32);
            self.order.note(&mut self.candidates[place], Trait::Restricts, fewer);
            if looks.threats {
                let safe = self.safe_replies(child, &moves, node)?;
                let fewer = log_ratio(replies as f32 + 0.5, safe as f32 + 0.5);
                self.order.note(&mut self.candidates[place], Trait::Threatens, fewer);
                is_threat = safe < replies;
            }
            self.context.recycle(moves);
        }
        let key = self.context.evaluator.symmetric_key(child);
        self.table.prefetch_all(self.table.key(key), true);
        let candidate = &mut self.candidates[place];
        (candidate.key, candidate.moves_again) = (NonZeroU64::new(key), moves_again);
        Ok(Sight::Open { replies, gain, is_threat })
    }

    /// About how many of `replies` do not let the other side win with its next move.
    #[inline(never)]
    fn safe_replies(
        &mut self,
        game: &mut G,
        replies: &[G::Move],
        node: NodeInfo,
    ) -> Result<usize, Abort> {
        let (mut lost, mut threat) = (0, None);
        for (tried, reply) in replies.iter().enumerate() {
            if lost == 0 && tried == SAFE_REPLIES || !self.context.budget.poll(1) {
                break;
            }
            let next = node.after_move(MoveHash::SKIP);
            let loses = |searcher: &mut Self, game: &mut G| match game.turn() {
                Turn::Player(mover) if searcher.context.side(game, mover) != node.side() => {
                    let side = if node.side() == Side::Root { Side::Others } else { Side::Root };
                    searcher.can_win(game, next.with_side(side), &mut threat)
                }
                _ => Ok(false),
            };
            lost += usize::from(self.after(game, reply, loses)?);
        }
        Ok(replies.len() - lost)
    }

    /// Whether the mover can win at once. The first move that does so becomes the `threat`, and from
    /// then on no other is tried.
    #[inline(always)]
    fn can_win(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        threat: &mut Option<G::Move>,
    ) -> Result<bool, Abort> {
        self.looks += 1;
        let moves = self.useful_moves(game, node)?;
        let mut winner = None;
        for mv in moves.iter().filter(|&mv| threat.as_ref().is_none_or(|threat| threat == mv)) {
            if !self.context.budget.poll(1) {
                break;
            }
            if self.ending_after(game, mv, node)?.is_some_and(Score::is_win) {
                winner = Some(mv.clone());
                break;
            }
        }
        self.context.recycle(moves);
        Ok(winner.map(|mv| *threat = Some(mv)).is_some())
    }

    /// Drops the candidates that the table settles, and returns the best score among them. If that
    /// cuts off, its candidate is the only one left (enhanced transposition cut-off).
    #[inline(always)]
    pub(super) fn enhanced_cutoff(
        &mut self,
        start: usize,
        node: NodeInfo,
        alpha: Score,
        looks: Looks,
    ) -> Score {
        let (depth, mut best, mut cutter) = (node.depth.after_move(), Score::MIN, None);
        let mut has_old_entry = false;
        for place in (start..self.candidates.len()).rev() {
            let Candidate { key: Some(key), moves_again, .. } = self.candidates[place] else {
                continue;
            };
            let key = self.table.key(key.get());
            let settle = |entry: TableEntry| match moves_again {
                true => entry.settles(depth, alpha, alpha.next()),
                false => entry.settles(depth, -alpha.next(), -alpha).map(|score| -score),
            };
            let mut score = self.table.get(key, false).and_then(settle);
            if score.is_none() && looks.large_table {
                score = self.table.get_shared(key).and_then(settle);
                has_old_entry |= score.is_some();
            }
            if let Some(score) = score {
                self.context.table_hits += 1;
                let candidate = self.candidates.swap_remove(place);
                if score >= best {
                    (best, cutter) = (score, Some(candidate));
                }
            }
        }
        if looks.large_table {
            self.notes.level(node).old_entries.record(has_old_entry);
        }
        if let Some(cutter) = cutter.filter(|_| best > alpha) {
            self.candidates.keep_only(start, cutter);
        }
        best
    }

    /// The value of a finished game for the node's side.
    #[inline(always)]
    pub(super) fn ending(
        &mut self,
        game: &G,
        outcome: Outcome,
        node: NodeInfo,
    ) -> Result<Score, Abort> {
        let mut score = self.context.outcome(game, outcome, node.depth)?;
        if outcome == Outcome::Points {
            self.notes.has_seen_points = self.notes.enough.is_none();
            if self.notes.enough.is_some_and(|enough| score >= enough) {
                score = Score::win(node.depth.ply());
            }
        }
        Ok(node.side().view(score))
    }
}
