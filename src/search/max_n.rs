use super::context::{Context, Doubt, Step, Walk};
use super::level::Level;
use super::past::{Cycles, Past};
use super::request::{Request, request_methods};
use super::root::{Root, RootWalk};
use super::ties::Ties;
use crate::core::chance;
use crate::core::error::Fault;
use crate::core::scale::Mean;
use crate::eval::Blind;
use crate::{Analyze, Error, Evaluator, Game, Outcome, Player, Report, Score, Search, Turn};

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
    evaluator: E,
    past: Past,
    ties: Ties,
}

impl<E> MaxN<E> {
    /// A search that asks `evaluator` for each player's view of its leaves.
    pub fn new(evaluator: E) -> Self {
        Self { evaluator, past: Past::default(), ties: Ties::default() }
    }

    /// Chooses uniformly among root moves of equal value.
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
        let context = Context::new(&mut self.evaluator, &mut self.past, game, request.limits)?;
        if context.player >= game.players() {
            return Err(Fault::NoSuchPlayer.after::<G::Move>(&[]));
        }
        let mut run =
            Run { context, players: game.players(), scores: Vec::new(), means: Vec::new() };
        Root::new(game, &request, &mut self.ties)?.search(&mut run, game, request)
    }
}

struct Run<'a, G: Game, E> {
    context: Context<'a, G, E>,
    players: usize,
    /// A stack: each finished node pushes one score a player.
    scores: Vec<Score>,
    means: Vec<Mean>,
}

impl<G: Game, E: Evaluator<G>> Run<'_, G, E> {
    fn push_scores(&mut self, game: &mut G, level: Level) -> Step<()> {
        self.context.spend()?;
        self.context.clear_line(level);
        if self.context.is_repeated(game, level, Cycles::Counted) {
            return self.push_leaf(game, Turn::Over(Outcome::Draw), level);
        }
        match game.turn() {
            Turn::Chance if level.depth() > 0 => self.push_means(game, level),
            Turn::Player(mover) if level.depth() > 0 => self.push_best(game, mover, level),
            turn => self.push_leaf(game, turn, level),
        }
    }

    fn push_leaf(&mut self, game: &G, turn: Turn, level: Level) -> Step<()> {
        let Context { evaluator, scale, doubt, deepest, .. } = &mut self.context;
        *deepest = level.ply().max(*deepest);
        for player in 0..self.players {
            self.scores.push(match turn {
                Turn::Over(outcome) => {
                    scale.outcome(*evaluator, game, outcome, player, level.ply())?
                }
                _ => {
                    *doubt |= Doubt::HORIZON;
                    scale.score(evaluator.evaluate(game, player))?
                }
            });
        }
        Ok(())
    }

    fn push_best(&mut self, game: &mut G, mover: Player, level: Level) -> Step<()> {
        if mover >= self.players {
            return Err(Fault::NoSuchPlayer.into());
        }
        let moves = self.context.moves(game, level)?;
        let best = self.scores.len();
        let child = best + self.players;
        self.scores.resize(child, level.loss());
        for mv in moves.iter() {
            self.after(game, mv, |run, game| run.push_scores(game, level.after_move()))?;
            if self.scores[child + mover] > self.scores[best + mover] {
                self.scores.copy_within(child.., best);
                self.context.extend_line(level, mv);
            }
            self.scores.truncate(child);
        }
        self.context.recycle(moves);
        Ok(())
    }

    fn push_means(&mut self, game: &mut G, level: Level) -> Step<()> {
        let scale = self.context.scale;
        let moves = self.context.moves(game, level)?;
        let total_weight = chance::total_weight(game, &moves)?;
        let (first_mean, first_score) = (self.means.len(), self.scores.len());
        self.means.resize(first_mean + self.players, Mean::new());
        for mv in moves.iter() {
            let weight = game.weight(mv);
            if weight > 0.0 {
                self.after(game, mv, |run, game| run.push_scores(game, level.after_chance()))?;
                for (mean, score) in
                    self.means[first_mean..].iter_mut().zip(self.scores.drain(first_score..))
                {
                    mean.add(weight, score, scale);
                }
            }
        }
        for mean in self.means.drain(first_mean..) {
            self.scores.push(mean.finish(total_weight, scale)?);
        }
        self.context.recycle(moves);
        Ok(())
    }
}

impl<'a, G: Game, E: Evaluator<G>> Walk<'a, G, E> for Run<'a, G, E> {
    fn context(&mut self) -> &mut Context<'a, G, E> {
        &mut self.context
    }
}

impl<'a, G: Game, E: Evaluator<G>> RootWalk<'a, G, E> for Run<'a, G, E> {
    const RESULTS_ARE_FORCED: bool = false;

    fn score_move(&mut self, game: &mut G, mv: &G::Move, root: Level, _: Score) -> Step<Score> {
        self.scores.clear();
        self.after(game, mv, |run, game| run.push_scores(game, root.after_move()))?;
        Ok(self.scores[self.context.player])
    }
}

impl Default for MaxN {
    fn default() -> Self {
        Self::new(Blind)
    }
}

impl<G: Game, E: Evaluator<G>> Search<G> for MaxN<E> {
    request_methods!(Search);

    fn observe(&mut self, before: &G, mv: &G::Move) {
        self.past.observe(before, mv);
    }

    fn reset(&mut self, seed: u64) {
        self.past.clear();
        self.ties.reset(seed);
    }
}

impl<G: Game, E: Evaluator<G>> Analyze<G> for MaxN<E> {
    request_methods!(Analyze);
}
