use super::context::{Context, Node, Step, Walk, expectation};
use super::level::Level;
use super::past::Past;
use super::request::{Request, request_methods};
use super::root::{Root, RootWalk};
use super::ties::Ties;
use super::watch::Watch;
use crate::eval::Blind;
use crate::runtime::cpu::hot;
use crate::{Analyze, Error, Evaluator, Game, Report, Score, Search};

/// Plain alpha-beta: the value and the move of [`Minimax`](super::Minimax), without the branches
/// that cannot change them.
///
/// It tries moves in the game's order and keeps no table, as in the textbooks. It does not prune
/// across a chance move.
///
/// ```
/// use plywise::prelude::*;
/// use plywise::tree::Literal;
///
/// let tree: Literal = "((3,12,8),(2,4,6),(14,5,2))".parse()?;
/// let report = AlphaBeta::new(eval::Points).search(&tree, &Limits::none())?;
/// assert_eq!((*report.best_move(), report.score()), (0, Score::estimate(3.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct AlphaBeta<E = Blind> {
    evaluator: E,
    past: Past,
    ties: Ties,
}

impl<E> AlphaBeta<E> {
    /// A search that values its leaves with `evaluator`.
    pub fn new(evaluator: E) -> Self {
        Self { evaluator, past: Past::default(), ties: Ties::default() }
    }

    /// Chooses uniformly among moves of equal value.
    #[must_use]
    pub fn random_ties(mut self, seed: u64) -> Self {
        self.ties = Ties::random(seed);
        self
    }

    fn run<G: Game>(
        &mut self,
        game: &G,
        request: Request<'_, G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error>
    where
        E: Evaluator<G>,
    {
        self.run_watched(game, request, &mut ())
    }

    pub(crate) fn run_watched<G: Game>(
        &mut self,
        game: &G,
        request: Request<'_, G::Move>,
        watch: &mut impl Watch<G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error>
    where
        E: Evaluator<G>,
    {
        let context = Context::new(&mut self.evaluator, &mut self.past, game, request.limits)?;
        Root::new(game, &request, &mut self.ties)?.search(
            &mut Run { context, watch },
            game,
            request,
        )
    }
}

struct Run<'a, G: Game, E, W> {
    context: Context<'a, G, E>,
    watch: &'a mut W,
}

impl<G: Game, E: Evaluator<G>, W: Watch<G::Move>> Run<'_, G, E, W> {
    /// Exact if it lies strictly between `alpha` and `beta`. At or below `alpha` it is an upper
    /// bound, and at or above `beta` a lower bound.
    #[inline(always)]
    fn value(&mut self, game: &mut G, level: Level, alpha: Score, beta: Score) -> Step<Score> {
        self.context.clear_line(level);
        let score = match self.context.visit(game, level)? {
            Node::Leaf(score) => return Ok(score),
            Node::Max => hot!(self.max_value(&mut *game, level, (alpha, beta))),
            Node::Min => hot!(self.min_value(&mut *game, level, (alpha, beta))),
            Node::Chance => self.mean_value(game, level),
        }?;
        if score > alpha {
            self.context.note_if_won(game, level, score);
        }
        Ok(score)
    }

    #[inline(always)]
    fn max_value(
        &mut self,
        game: &mut G,
        level: Level,
        (mut alpha, beta): (Score, Score),
    ) -> Step<Score> {
        let moves = self.context.moves(game, level)?;
        let mut best = level.loss();
        for mv in moves.iter() {
            best = best.max(self.value_after(game, mv, level.after_move(), alpha, beta)?);
            if best >= beta {
                self.context.cutoffs += 1;
                break;
            }
            if best > alpha {
                alpha = best;
                self.context.extend_line(level, mv);
            }
        }
        self.context.recycle(moves);
        Ok(best)
    }

    #[inline(always)]
    fn min_value(
        &mut self,
        game: &mut G,
        level: Level,
        (alpha, mut beta): (Score, Score),
    ) -> Step<Score> {
        let moves = self.context.moves(game, level)?;
        let mut best = Score::MAX;
        for mv in moves.iter() {
            best = best.min(self.value_after(game, mv, level.after_move(), alpha, beta)?);
            if best <= alpha {
                self.context.cutoffs += 1;
                break;
            }
            if best < beta {
                beta = best;
                self.context.extend_line(level, mv);
            }
        }
        self.context.recycle(moves);
        Ok(best)
    }

    /// A mean needs exact values, so each child gets a full window.
    #[inline(never)]
    fn mean_value(&mut self, game: &mut G, level: Level) -> Step<Score> {
        expectation(self, game, level, |run, game, mv, _| {
            run.value_after(game, mv, level.after_chance(), Score::MIN, Score::MAX)
        })
    }

    #[inline(always)]
    fn value_after(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        level: Level,
        alpha: Score,
        beta: Score,
    ) -> Step<Score> {
        self.watch.enter(mv, Some((alpha, beta)));
        let score = self.after(
            game,
            mv,
            #[inline(always)]
            |run, child| run.value(child, level, alpha, beta),
        )?;
        self.watch.leave(score);
        Ok(score)
    }
}

impl<'a, G: Game, E: Evaluator<G>, W> Walk<'a, G, E> for Run<'a, G, E, W> {
    fn context(&mut self) -> &mut Context<'a, G, E> {
        &mut self.context
    }
}

impl<'a, G: Game, E: Evaluator<G>, W: Watch<G::Move>> RootWalk<'a, G, E> for Run<'a, G, E, W> {
    fn score_move(&mut self, game: &mut G, mv: &G::Move, root: Level, floor: Score) -> Step<Score> {
        self.value_after(game, mv, root.after_move(), floor, Score::MAX)
    }
}

impl Default for AlphaBeta {
    fn default() -> Self {
        Self::new(Blind)
    }
}

impl<G: Game, E: Evaluator<G>> Search<G> for AlphaBeta<E> {
    request_methods!(Search);

    fn observe(&mut self, before: &G, mv: &G::Move) {
        self.past.observe(before, mv);
    }

    fn reset(&mut self, seed: u64) {
        self.past.clear();
        self.ties.reset(seed);
    }
}

impl<G: Game, E: Evaluator<G>> Analyze<G> for AlphaBeta<E> {
    request_methods!(Analyze);
}
