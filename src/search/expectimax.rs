use super::context::{Context, Doubt, Node, Step, Walk, expectation};
use super::level::Level;
use super::root::{Approach, Request, Root, RootWalk, Ties, root_methods};
use super::table::{Bound, Entry, Table};
use crate::eval::Blind;
use crate::{Analyze, Error, Evaluator, Game, Report, Score, Search};

const DEFAULT_MIN_PROBABILITY: f32 = 1e-4;

/// The search for games ruled by chance, such as 2048: every move and every outcome, with a
/// transposition table, and without the lines that almost never happen.
///
/// It gives the value of [`Minimax`](super::Minimax), except for those lines (see
/// [`min_probability`](Self::min_probability)) and that the table may answer from a deeper search
/// (see [`exact_depth`](Self::exact_depth)). It prunes nothing else, so where opponents matter more
/// than dice, use [`Engine`](super::Engine).
///
/// When a time limit, a node limit or a stop interrupts it, the next search of the same position
/// goes on from there.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::twenty48::{Monotone, Twenty48};
/// use plywise::prelude::*;
///
/// let (mut game, mut dice) = (Twenty48::default(), Rng::new(1));
/// while game.turn() == Turn::Chance {
///     game.play(&dice.roll(&game)?);
/// }
/// let report = Expectimax::new(Monotone::default()).search(&game, &Limits::depth(3))?;
/// game.try_play(report.best_move())?;
/// # }
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expectimax<G: Game, E = Blind> {
    evaluator: E,
    table: Table,
    min_probability: f32,
    ties: Ties,
    interrupted: Option<Root<G::Move>>,
}

impl<G: Game, E: Evaluator<G>> Expectimax<G, E> {
    /// A search that values its leaves with `evaluator`.
    pub fn new(evaluator: E) -> Self {
        Self {
            evaluator,
            table: Table::new(),
            min_probability: DEFAULT_MIN_PROBABILITY,
            ties: Ties::default(),
            interrupted: None,
        }
    }

    /// Estimates, instead of searching, a chance position that is reached with less than this
    /// probability. The default is 0.0001, and 0 searches every line.
    #[must_use]
    pub fn min_probability(mut self, probability: f32) -> Self {
        self.min_probability = probability;
        self.table.clear();
        self
    }

    /// Caps the table at `bytes`; the default is 32 MiB, and 0 means no table. The table grows as
    /// it fills, so a small search pays only for what it uses.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.table.set_bytes(bytes);
        self
    }

    /// Never answers from a deeper search of the same position.
    #[must_use]
    pub fn exact_depth(mut self) -> Self {
        self.table.set_exact_depth();
        self
    }

    /// Chooses uniformly among moves of equal value.
    #[must_use]
    pub fn random_ties(mut self, seed: u64) -> Self {
        self.ties = Ties::random(seed);
        self
    }

    fn run(
        &mut self,
        game: &G,
        request: Request<'_, G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        if !(0.0..=1.0).contains(&self.min_probability) {
            return Err(Error::Invalid { name: "`min_probability`", expected: "from 0 to 1" });
        }
        let context = Context::new(&mut self.evaluator, game, request.limits)?;
        let mut root = Root::resume(self.interrupted.take(), game, &request, &mut self.ties)?;
        self.table.prepare(context.player, 0)?;
        if !root.is_interrupted() {
            self.table.age();
        }
        let mut run =
            Run { context, table: &mut self.table, min_probability: self.min_probability };
        let reports = root.search(&mut run, game, request)?;
        self.interrupted = root.is_interrupted().then_some(root);
        Ok(reports)
    }
}

struct Run<'a, G: Game, E> {
    context: Context<'a, G, E>,
    table: &'a mut Table,
    min_probability: f32,
}

impl<G: Game, E: Evaluator<G>> Run<'_, G, E> {
    /// The value after a player's move, in a line of this `probability`. Only these positions go in
    /// the table: they are far fewer than those after a chance move, and lead straight to them.
    #[inline(always)]
    fn value_after_move(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        level: Level,
        probability: f32,
    ) -> Step<Score> {
        self.after(
            game,
            mv,
            #[inline(always)]
            |run, child| match run.context.visit(child, level)? {
                Node::Leaf(score) => Ok(score),
                node => run.remembered_value(child, node, level, probability),
            },
        )
    }

    #[inline(never)]
    fn remembered_value(
        &mut self,
        game: &mut G,
        node: Node,
        level: Level,
        probability: f32,
    ) -> Step<Score> {
        if matches!(node, Node::Chance) && probability < self.min_probability {
            return self.context.estimate(game, Doubt::UNLIKELY);
        }
        let key = self.table.key(game.key());
        if let Some(entry) = self.table.get(key).filter(|&entry| self.table.trusts(entry, level)) {
            self.context.doubt |= entry.doubt();
            self.context.table_hits += 1;
            return Ok(entry.score(level));
        }
        let outer_doubt = std::mem::replace(&mut self.context.doubt, Doubt::NONE);
        let score = self.value(game, node, level, probability)?;
        self.table.put(key, Entry::new(score, Bound::Exact, self.context.doubt, None, level));
        self.context.doubt |= outer_doubt;
        Ok(score)
    }

    #[inline(always)]
    fn value(&mut self, game: &mut G, node: Node, level: Level, probability: f32) -> Step<Score> {
        match node {
            Node::Leaf(score) => Ok(score),
            Node::Max => self.best_value::<true>(game, level, probability),
            Node::Min => self.best_value::<false>(game, level, probability),
            Node::Chance => self.mean_value(game, level, probability),
        }
    }

    fn best_value<const MAX: bool>(
        &mut self,
        game: &mut G,
        level: Level,
        probability: f32,
    ) -> Step<Score> {
        let moves = self.context.moves(game, level)?;
        let mut best = if MAX { Score::MIN } else { Score::MAX };
        for mv in moves.iter() {
            if level.is_before_chance() {
                self.context.clear_line(level.after_move());
            }
            let score = self.value_after_move(game, mv, level.after_move(), probability)?;
            if level.is_before_chance() && (if MAX { score > best } else { score < best }) {
                self.context.extend_line(level, mv);
            }
            best = if MAX { best.max(score) } else { best.min(score) };
        }
        self.context.recycle(moves);
        Ok(best)
    }

    fn mean_value(&mut self, game: &mut G, level: Level, probability: f32) -> Step<Score> {
        let below = level.after_chance();
        expectation(self, game, level, |run, game, mv, share| {
            run.after(game, mv, |run, child| {
                let node = run.context.visit(child, below)?;
                match node {
                    // Dice rolled one by one transpose, and grow unlikely, with no move between.
                    Node::Chance => run.remembered_value(child, node, below, probability * share),
                    _ => run.value(child, node, below, probability * share),
                }
            })
        })
    }
}

impl<'a, G: Game, E: Evaluator<G>> Walk<'a, G, E> for Run<'a, G, E> {
    #[inline(always)]
    fn context(&mut self) -> &mut Context<'a, G, E> {
        &mut self.context
    }
}

impl<'a, G: Game, E: Evaluator<G>> RootWalk<'a, G, E> for Run<'a, G, E> {
    const APPROACH: Approach = Approach::DirectIfLimited;

    fn score_move(&mut self, game: &mut G, mv: &G::Move, root: Level, _: Score) -> Step<Score> {
        self.value_after_move(game, mv, root.after_move(), 1.0)
    }
}

impl<G: Game> Default for Expectimax<G> {
    fn default() -> Self {
        Self::new(Blind)
    }
}

impl<G: Game, E: Evaluator<G>> Search<G> for Expectimax<G, E> {
    root_methods!(Search);

    fn reset(&mut self, seed: u64) {
        self.table.clear();
        self.ties.reset(seed);
        self.interrupted = None;
    }
}

impl<G: Game, E: Evaluator<G>> Analyze<G> for Expectimax<G, E> {
    root_methods!(Analyze);
}
