//! Maxⁿ. A position has a score for each player, and whoever moves takes the highest of its own.

use smallvec::{SmallVec, smallvec};

use super::TextbookSearcher;
use super::shell::{Shell, textbook_search};
use crate::core::chance;
use crate::core::error::Fault;
use crate::core::scale::Mean;
use crate::eval::Blind;
use crate::search::common::{Abort, CycleRule, Depth, Inexact, Searcher, Value};
use crate::{Evaluator, Game, Player, Score, Turn};

struct Payoffs {
    /// One for each player.
    scores: SmallVec<[Score; 4]>,
    inexact: Inexact,
}

impl<G: Game, E: Evaluator<G>> TextbookSearcher<'_, G, E> {
    fn max_n(&mut self, game: &mut G, depth: Depth) -> Result<Payoffs, Abort> {
        self.context.spend()?;
        self.context.clear_line(depth);
        if let Some(draw) = self.context.repetition_draw(game, depth, CycleRule::Counted) {
            let scores = smallvec![draw.score; game.players()];
            return Ok(Payoffs { scores, inexact: draw.inexact });
        }
        if let Some(payoffs) = self.exact_payoffs(game, depth) {
            return Ok(payoffs);
        }
        match game.turn() {
            Turn::Chance if depth.remaining() > 0 => self.mean_payoffs(game, depth),
            Turn::Player(mover) if depth.remaining() > 0 => self.best_payoffs(game, mover, depth),
            _ => self.leaf_payoffs(game, depth),
        }
    }

    fn best_payoffs(
        &mut self,
        game: &mut G,
        mover: Player,
        depth: Depth,
    ) -> Result<Payoffs, Abort> {
        if mover >= game.players() {
            return Err(Fault::NoSuchPlayer.into());
        }
        let moves = self.context.moves(game, depth)?;
        // To have no move is to lose.
        let scores = smallvec![depth.loss(); game.players()];
        let mut best = Payoffs { scores, inexact: Inexact::NONE };
        for mv in moves.iter() {
            let payoffs = self.payoffs_after(game, mv, depth.after_move())?;
            best.inexact |= payoffs.inexact;
            if payoffs.scores[mover] > best.scores[mover] {
                best.scores = payoffs.scores;
                self.context.extend_line(depth, mv);
            }
        }
        self.context.recycle(moves);
        Ok(best)
    }

    fn mean_payoffs(&mut self, game: &mut G, depth: Depth) -> Result<Payoffs, Abort> {
        let (moves, scale) = (self.context.moves(game, depth)?, self.context.scale);
        let total_weight = chance::total_weight(game, &moves)?;
        let (mut means, mut inexact) = (vec![Mean::new(); game.players()], Inexact::NONE);
        for mv in moves.iter() {
            let weight = game.weight(mv);
            if weight > 0.0 {
                let payoffs = self.payoffs_after(game, mv, depth.after_chance())?;
                inexact |= payoffs.inexact;
                for (mean, score) in means.iter_mut().zip(payoffs.scores) {
                    mean.add(weight, score, scale);
                }
            }
        }
        self.context.recycle(moves);
        let scores = means.into_iter().map(|mean| mean.finish(total_weight, scale));
        Ok(Payoffs { scores: scores.collect::<Result<_, _>>()?, inexact })
    }

    /// If the evaluator knows an unfinished position's value to every player.
    fn exact_payoffs(&mut self, game: &G, depth: Depth) -> Option<Payoffs> {
        let context = &mut self.context;
        context.exact_value(game, game.turn(), depth)?;
        let value =
            |player| context.scale.exact_value(context.evaluator, game, player, depth.ply());
        let scores = (0..game.players()).map(value).collect::<Option<_>>()?;
        Some(Payoffs { scores, inexact: Inexact::NONE })
    }

    fn leaf_payoffs(&mut self, game: &G, depth: Depth) -> Result<Payoffs, Abort> {
        let (context, turn) = (&mut self.context, game.turn());
        context.deepest = context.deepest.max(depth.ply());
        let mut scores = SmallVec::new();
        for player in 0..game.players() {
            scores.push(match turn {
                Turn::Over(outcome) => {
                    context.scale.outcome(context.evaluator, game, outcome, player, depth.ply())?
                }
                _ => context.scale.score(context.evaluator.evaluate(game, player))?,
            });
        }
        let is_over = matches!(turn, Turn::Over(_));
        Ok(Payoffs { scores, inexact: if is_over { Inexact::NONE } else { Inexact::HORIZON } })
    }

    fn payoffs_after(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        depth: Depth,
    ) -> Result<Payoffs, Abort> {
        self.after(game, mv, |searcher, child| searcher.max_n(child, depth))
    }
}

/// Luckhardt and Irani's maxⁿ, for three or more players or teams who each play for themselves.
///
/// Every leaf is valued for every player, and each player picks the move that is best for itself,
/// the first of equal ones. The other searches assume instead that everyone is against the root
/// player, which is safer and lets them prune. The score is the root player's; a win here relies on
/// the others following their own interest, and is not forced in the strict sense.
///
/// ```
/// use plywise::prelude::*;
///
/// /// Three players take one or two sticks in turn. Whoever takes the last one wins.
/// #[derive(Clone, Hash)]
/// struct Nim { sticks: u8, turns: usize }
///
/// impl Game for Nim {
///     type Move = u8;
///     fn players(&self) -> usize { 3 }
///     fn turn(&self) -> Turn {
///         match self.sticks {
///             0 => Turn::Over(Outcome::Win((self.turns - 1) % 3)),
///             _ => Turn::Player(self.turns % 3),
///         }
///     }
///     fn moves(&self, moves: &mut Moves<u8>) { moves.extend(1..=self.sticks.min(2)) }
///     fn play(&mut self, take: &u8) { *self = Nim { sticks: self.sticks - take, turns: self.turns + 1 } }
/// }
///
/// let report = MaxN::default().search(&Nim { sticks: 2, turns: 0 }, &Limits::none())?;
/// assert_eq!(*report.best_move(), 2);
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MaxN<E = Blind> {
    shell: Shell<E>,
}

textbook_search!(MaxN, forced: false, |searcher, game, mv, root, _alpha| {
    if searcher.context.player >= game.players() {
        return Err(Fault::NoSuchPlayer.into());
    }
    let Payoffs { scores, inexact } = searcher.payoffs_after(game, mv, root.after_move())?;
    Ok(Value { score: scores[searcher.context.player], inexact })
});
