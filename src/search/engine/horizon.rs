//! Where a line ends other than at the plain depth: quiescence, reductions and null moves.

use std::cmp::Reverse;

use super::choice::{Attempt, Best};
use super::node::{Run, Window};
use super::resume::{OpenMoves, Stage};
use crate::search::context::{Doubt, Halt, Step, Walk};
use crate::search::spot::{Spot, Tag};
use crate::{Evaluator, Game, Score};

impl<G: Game, E: Evaluator<G>> Run<'_, G, E> {
    /// Whether the estimate can stand, with no hook to look at.
    #[inline(always)]
    pub(super) fn is_quiet(&mut self, game: &G) -> bool {
        if self.context.evaluator.is_forcing(game) {
            return false;
        }
        self.context.evaluator.noisy_moves(game, &mut self.noisy);
        let is_quiet = self.noisy.is_empty();
        if !is_quiet {
            self.noisy.clear();
        }
        is_quiet
    }

    /// The better of standing on the estimate and playing a noisy move.
    #[inline(never)]
    pub(super) fn quiesce(&mut self, game: &mut G, spot: Spot, asked: Window) -> Step<Score> {
        let mut window = asked;
        let mut best = spot.side().view(self.context.estimate(game, Doubt::HORIZON)?);
        if best >= window.beta || spot.level.ply() >= self.last_ply {
            return Ok(best);
        }
        if self.context.headroom.is_spent(spot.level) {
            return Err(Halt::TooDeep);
        }
        let mut moves = self.context.empty_moves();
        self.context.evaluator.noisy_moves(game, &mut moves);
        moves.sort_unstable_by_key(|mv| Reverse(self.context.evaluator.priority(game, mv)));
        let is_on_line = window.is_on_line(spot.level);
        for (index, mv) in moves.iter().enumerate() {
            window.alpha = window.alpha.max(best);
            let child = spot.with_depth(1).after_move(Tag::of(mv));
            if is_on_line {
                self.context.clear_line(child.level);
            }
            let score = self.value_after(game, mv, child, window).map_err(|halt| {
                let best = Best { score: best, index: None, doubt: Doubt::HORIZON };
                let rest = OpenMoves::new(&moves, index..moves.len(), best, 0, Attempt::FULL);
                self.suspend(halt, spot, asked, Stage::Moves(rest))
            })?;
            best = best.max(score);
            if best >= window.beta {
                self.context.cutoffs += 1;
                break;
            }
            if is_on_line && best > window.alpha {
                self.context.extend_line(spot.level, mv);
            }
        }
        self.context.recycle(moves);
        self.note_if_won(game, best, spot, asked);
        Ok(best)
    }

    /// How much less deeply to search a move that comes after `tried` others.
    #[inline(never)]
    pub(super) fn reduction(&mut self, game: &G, mv: &G::Move, spot: Spot, tried: u32) -> u32 {
        let level = spot.level;
        if spot.is_extended()
            || level.depth() < 3
            || tried < 3
            || self.context.evaluator.priority(game, mv) > 0
        {
            return 0;
        }
        // One less from an even depth saves little, as the layer that goes is the narrow one.
        let reduction = 1 + u32::from(tried >= 6) + u32::from(level.depth() >= 6 && tried >= 12);
        reduction.min(level.depth() - 2)
    }

    /// A lower bound, if the player would reach `beta` even without moving.
    #[inline(never)]
    pub(super) fn null_move_cut(
        &mut self,
        game: &mut G,
        spot: Spot,
        window: Window,
    ) -> Step<Option<Score>> {
        const REDUCTION: u32 = 2;
        let depth = spot.level.depth();
        if spot.is_extended()
            || !window.is_null()
            || window.beta.is_forced()
            || spot.last_move() == Tag::SKIP
            || self.context.headroom.is_spent(spot.level)
        {
            return Ok(None);
        }
        let outer_doubt = self.context.doubt;
        let mut score = Score::MIN;
        if spot.side().view(self.context.estimate(game, Doubt::NONE)?) >= window.beta {
            let mut skipped = self.context().copy_to_heap(game);
            if skipped.skip_turn() {
                let child =
                    spot.after_move(Tag::SKIP).with_depth(depth.saturating_sub(1 + REDUCTION));
                score = self.resume(&mut skipped, child, window)?;
            }
            self.context.recycle_game(skipped);
        }
        let is_cut = score >= window.beta;
        self.context.doubt =
            if is_cut { outer_doubt | Doubt::HORIZON | Doubt::SKIPPED } else { outer_doubt };
        // A win after an illegal move proves nothing.
        Ok(is_cut.then_some(if score.is_win() { window.beta } else { score }))
    }
}
