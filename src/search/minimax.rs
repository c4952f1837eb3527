use super::context::{Context, Node, Step, Walk, expectation};
use super::level::Level;
use super::past::Past;
use super::request::{Request, request_methods};
use super::root::{Root, RootWalk};
use super::ties::Ties;
use super::watch::Watch;
use crate::eval::Blind;
use crate::{Analyze, Error, Evaluator, Game, Report, Score, Search};

/// Plain minimax: visits every position down to the depth limit.
///
/// It defines [the value](crate::search#the-value-of-a-position) that every faster search must
/// match. Of equal moves it plays the first. Under a time limit, a node limit or a stop it searches
/// depth 1, 2, 3… and reports the last that it finished.
///
/// ```
/// use plywise::prelude::*;
/// use plywise::tree::Literal;
///
/// let tree: Literal = "((3,12,8),(2,4,6),(14,5,2))".parse()?;
/// let report = Minimax::new(eval::Points).search(&tree, &Limits::none())?;
/// assert_eq!((*report.best_move(), report.score()), (0, Score::estimate(3.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Minimax<E = Blind> {
    evaluator: E,
    past: Past,
    ties: Ties,
}

impl<E> Minimax<E> {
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
    fn value(&mut self, game: &mut G, level: Level) -> Step<Score> {
        self.context.clear_line(level);
        let score = match self.context.visit(game, level)? {
            Node::Leaf(score) => return Ok(score),
            Node::Max => self.best_value(game, level, Score::gt),
            Node::Min => self.best_value(game, level, Score::lt),
            Node::Chance => expectation(self, game, level, |run, game, mv, _| {
                run.value_after(game, mv, level.after_chance())
            }),
        }?;
        self.context.note_if_won(game, level, score);
        Ok(score)
    }

    fn best_value(
        &mut self,
        game: &mut G,
        level: Level,
        is_better: impl Fn(&Score, &Score) -> bool,
    ) -> Step<Score> {
        let moves = self.context.moves(game, level)?;
        let mut best = level.loss();
        for (index, mv) in moves.iter().enumerate() {
            let score = self.value_after(game, mv, level.after_move())?;
            if index == 0 || is_better(&score, &best) {
                best = score;
                self.context.extend_line(level, mv);
            }
        }
        self.context.recycle(moves);
        Ok(best)
    }

    #[inline]
    fn value_after(&mut self, game: &mut G, mv: &G::Move, level: Level) -> Step<Score> {
        self.watch.enter(mv, None);
        let score = self.after(game, mv, |run, child| run.value(child, level))?;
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
    fn score_move(&mut self, game: &mut G, mv: &G::Move, root: Level, _: Score) -> Step<Score> {
        self.value_after(game, mv, root.after_move())
    }
}

impl Default for Minimax {
    fn default() -> Self {
        Self::new(Blind)
    }
}

impl<G: Game, E: Evaluator<G>> Search<G> for Minimax<E> {
    request_methods!(Search);

    fn observe(&mut self, before: &G, mv: &G::Move) {
        self.past.observe(before, mv);
    }

    fn reset(&mut self, seed: u64) {
        self.past.clear();
        self.ties.reset(seed);
    }
}

impl<G: Game, E: Evaluator<G>> Analyze<G> for Minimax<E> {
    request_methods!(Analyze);
}
