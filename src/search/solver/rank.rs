//! From a node's moves to its candidates: drop those that need no search, and rank the rest.

use super::candidates::{Candidate, add_priorities};
use super::order::{MoveOrder, Trait, WeightIndex};
use super::probe::NullWindowSearcher;
use crate::runtime::cpu::hot;
use crate::search::common::{Abort, MoveHash, NodeInfo, TableEntry};
use crate::{Evaluator, Game, Score};

impl<G: Game, E: Evaluator<G>> NullWindowSearcher<'_, G, E> {
    /// Adds the node's candidates, and returns the best score of the moves that need no search. If
    /// that cuts off, its move is the only candidate. It also says whether two may tie in priority.
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        node: NodeInfo,
        alpha: Score,
        known: Option<TableEntry>,
    ) -> Result<(Score, bool), Abort> {
        let start = self.candidates.len();
        let looks = self.notes.level(node).looks(moves.len(), self.order.has_a_say());
        self.add_candidates(moves);
        let mut best = if looks.replies || looks.threats {
            hot!(self.look((&mut *game, moves), node, (alpha, start, looks)))?
        } else if looks.endings {
            hot!(self.glance((&mut *game, moves), node, (alpha, start, looks)))?
        } else {
            node.depth.loss()
        };
        if best > alpha {
            return Ok((best, false));
        }
        // The children's entries are on their way from memory meanwhile.
        let may_tie = self.score_candidates(game, moves, node, start);
        if let Some(entry) = known.filter(|_| may_tie)
            && let Some(hash) = entry.best_move()
            && let Some(candidate) = self.candidates.find(start, MoveHash(hash as u16))
        {
            if entry.score(node.depth) == node.depth.loss() {
                MoveOrder::persist(candidate, entry.depth());
            } else {
                self.order.note(candidate, Trait::Recalled, 1.0);
            }
        }
        if looks.table {
            best = best.max(self.enhanced_cutoff(start, node, alpha, looks));
        }
        Ok((best, may_tie))
    }

    #[inline(always)]
    pub(super) fn add_candidates(&mut self, moves: &[G::Move]) {
        let hashes = moves.iter().map(MoveHash::of).enumerate();
        self.candidates.extend(hashes.map(|(index, hash)| Candidate::new(index, hash)));
    }

    /// Ranks the candidates from `start` on. Says whether two may tie in priority: only then does it
    /// matter what has been learned.
    #[inline(always)]
    pub(super) fn score_candidates(
        &mut self,
        game: &G,
        moves: &[G::Move],
        node: NodeInfo,
        start: usize,
    ) -> bool {
        let (order, evaluator) = (&mut *self.order, &mut *self.context.evaluator);
        let candidates = &mut self.candidates[start..];
        if candidates.len() < 2 {
            return false;
        }
        // In a frame of its own, the compiler can tell that `game` stays the same throughout, and
        // takes what the priorities have in common out of the loop.
        let (is_open, may_tie) = self.context.cpu.call(
            (evaluator, game, moves, &mut *candidates),
            #[inline(always)]
            |evaluator, game, moves, candidates| {
                add_priorities(
                    candidates,
                    #[inline(always)]
                    |index| evaluator.priority(game, &moves[index]),
                )
            },
        );
        order.note_choice(is_open);
        if may_tie {
            let at = WeightIndex::of(node);
            for candidate in candidates {
                candidate.rank += i64::from(order.score(at, candidate.hash, candidate.index()));
            }
        }
        may_tie
    }
}
