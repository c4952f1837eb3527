//! The value of one node: the best move, the worst, or the mean.

use crate::cpu::hot;
use crate::error::Fault;
use crate::search::context::{Context, Doubt, Node, Step, Walk, expectation};
use crate::search::crew::{Lead, Post};
use crate::search::level::Level;
use crate::search::root::{Approach, RootWalk, Task};
use crate::search::table::{Bound, Entry, Key, Table};
use crate::{Evaluator, Game, Score, Turn, chance};

/// From this many times the least probability that is searched, a subtree counts as large.
const LARGE_MARGIN: f32 = 16.0;
/// From this depth, a chance move is worth keeping from other threads.
const CLAIM_DEPTH: u32 = 4;
/// If its line is also this many times as likely as the least that is searched.
const CLAIM_MARGIN: f32 = 100.0;

pub(super) struct Run<'a, G: Game, E> {
    pub(super) context: Context<'a, G, E>,
    pub(super) table: &'a mut Table,
    pub(super) min_probability: f32,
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
                node => run.value_if_likely(child, node, level, probability),
            },
        )
    }

    #[inline(always)]
    fn value_if_likely(
        &mut self,
        game: &mut G,
        node: Node,
        level: Level,
        probability: f32,
    ) -> Step<Score> {
        if matches!(node, Node::Chance) && probability < self.min_probability {
            return self.context.estimate(game, Doubt::UNLIKELY);
        }
        hot!(self.remembered_value(game, level, probability))
    }

    #[inline(always)]
    fn remembered_value(&mut self, game: &mut G, level: Level, probability: f32) -> Step<Score> {
        let key = self.table.key(self.context.evaluator.symmetric_key(game));
        let is_large = level.depth() >= 2 && probability >= LARGE_MARGIN * self.min_probability;
        if let Some(entry) =
            self.table.get(key, is_large).filter(|&entry| self.table.trusts(entry, level))
        {
            self.context.doubt |= entry.doubt();
            self.context.table_hits += 1;
            return Ok(entry.score(level));
        }
        let outer_doubt = std::mem::replace(&mut self.context.doubt, Doubt::NONE);
        let score = match self.context.class(game, level)? {
            Node::Leaf(score) => score,
            Node::Chance
                if self.table.is_shared()
                    && level.depth() >= CLAIM_DEPTH
                    && probability >= CLAIM_MARGIN * self.min_probability =>
            {
                self.shared_mean(game, level, probability, key)?
            }
            Node::Chance => self.mean(game, level, probability)?,
            node => self.choice(game, matches!(node, Node::Max), level, probability)?,
        };
        self.table.put(
            key,
            Entry::new(score, Bound::Exact, self.context.doubt, None, level),
            is_large,
        );
        self.context.doubt |= outer_doubt;
        Ok(score)
    }

    #[inline(always)]
    fn mean(&mut self, game: &mut G, level: Level, probability: f32) -> Step<Score> {
        let is_last = level.depth() == 1
            || probability < LARGE_MARGIN * self.min_probability
                && self.is_every_roll_unlikely(game, level, probability)?;
        if is_last && let Some(score) = self.look_ahead(game, level)? {
            return Ok(score);
        }
        expectation(
            self,
            game,
            level,
            #[inline(always)]
            |run, game, mv, share| run.value_after_chance(game, mv, level, probability * share),
        )
    }

    #[inline(always)]
    fn is_every_roll_unlikely(&mut self, game: &G, level: Level, probability: f32) -> Step<bool> {
        let moves = self.context.moves(game, level)?;
        let (mut total, mut heaviest) = (0.0, 0.0);
        for mv in moves.iter() {
            let weight = game.weight(mv);
            total += weight;
            heaviest = if weight > heaviest { weight } else { heaviest };
        }
        self.context.recycle(moves);
        Ok(probability * heaviest < self.min_probability * total)
    }

    #[inline(always)]
    fn look_ahead(&mut self, game: &G, level: Level) -> Step<Option<Score>> {
        let Some(value) = self.context.evaluator.look_ahead(game, self.context.player) else {
            return Ok(None);
        };
        self.context.doubt |= last_doubt(level);
        Ok(Some(self.context.scale.score(value)?))
    }

    #[inline(always)]
    fn value_after_chance(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        level: Level,
        probability: f32,
    ) -> Step<Score> {
        let level = level.after_chance();
        self.after(
            game,
            mv,
            #[inline(always)]
            |run, child| match run.context.visit(child, level)? {
                Node::Leaf(score) => Ok(score),
                Node::Max if level.depth() == 1 || probability < run.min_probability => {
                    run.best_leaf(child, level, probability)
                }
                Node::Max => run.best_value(child, true, level, probability, false),
                Node::Min => run.choice(child, false, level, probability),
                // Dice rolled one by one transpose, and grow unlikely, with no move between.
                Node::Chance => run.value_if_likely(child, Node::Chance, level, probability),
            },
        )
    }

    /// The last choice of a line, where nearly all nodes are. No child leaves this loop, so the
    /// compiler drops whatever of `play` the evaluator does not read.
    #[inline(always)]
    fn best_leaf(&mut self, game: &mut G, level: Level, probability: f32) -> Step<Score> {
        if let Some(score) = self.look_ahead(game, level)? {
            return Ok(score);
        }
        let is_last = level.depth() == 1;
        let moves = self.context.moves(game, level)?;
        let (mut best, mut best_estimate) = (Score::MIN, f32::NEG_INFINITY);
        let mut estimated = false;
        for mv in moves.iter() {
            let estimate = self.after(
                game,
                mv,
                #[inline(always)]
                |run, child| match child.turn() {
                    Turn::Player(_) if !is_last => Ok(None),
                    Turn::Over(_) => Ok(None),
                    _ => {
                        run.context.spend()?;
                        let estimate = run.context.evaluator.evaluate(child, run.context.player);
                        if estimate.is_nan() {
                            Err(Fault::NanEstimate.into())
                        } else {
                            Ok(Some(estimate))
                        }
                    }
                },
            )?;
            match estimate {
                Some(estimate) => {
                    best_estimate = if estimate > best_estimate { estimate } else { best_estimate };
                    estimated = true;
                }
                None => best = best.max(self.odd_leaf(game, mv, level, probability)?),
            }
        }
        self.context.recycle(moves);
        if estimated {
            self.context.doubt |= last_doubt(level);
            best = best.max(self.context.scale.score(best_estimate)?);
        }
        Ok(best)
    }

    #[cold]
    #[inline(never)]
    fn odd_leaf(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        level: Level,
        probability: f32,
    ) -> Step<Score> {
        self.value_after_move(game, mv, level.after_move(), probability)
    }

    /// Any player's choice. That of the root's side after a chance move has an inlined copy.
    #[inline(never)]
    fn choice(
        &mut self,
        game: &mut G,
        is_max: bool,
        level: Level,
        probability: f32,
    ) -> Step<Score> {
        self.best_value(game, is_max, level, probability, level.is_before_chance())
    }

    #[inline(always)]
    fn best_value(
        &mut self,
        game: &mut G,
        is_max: bool,
        level: Level,
        probability: f32,
        is_on_line: bool,
    ) -> Step<Score> {
        let moves = self.context.moves(game, level)?;
        let mut best = if is_max { Score::MIN } else { Score::MAX };
        for mv in moves.iter() {
            if is_on_line {
                self.context.clear_line(level.after_move());
            }
            let score = self.value_after_move(game, mv, level.after_move(), probability)?;
            if is_on_line && (if is_max { score > best } else { score < best }) {
                self.context.extend_line(level, mv);
            }
            best = if is_max { best.max(score) } else { best.min(score) };
        }
        self.context.recycle(moves);
        Ok(best)
    }

    /// Takes first the chance moves that no other thread has. The sum keeps its usual order.
    #[inline(never)]
    fn shared_mean(
        &mut self,
        game: &mut G,
        level: Level,
        probability: f32,
        key: Key,
    ) -> Step<Score> {
        let moves = self.context.moves(game, level)?;
        let per_weight = chance::total_weight(game, &moves)?.recip();
        let mut scores = Vec::with_capacity(moves.len());
        for (index, mv) in moves.iter().enumerate() {
            let weight = game.weight(mv);
            if weight > 0.0 && self.table.claim(key, index) {
                let share = (f64::from(weight) * per_weight) as f32;
                scores.push(Some(self.shared_child(game, mv, level, probability * share)?));
                self.table.release(key, index);
            } else if weight > 0.0 {
                scores.push(None);
            }
        }
        self.context.recycle(moves);
        let mut scores = scores.into_iter();
        expectation(self, game, level, |run, game, mv, share| match scores.next().flatten() {
            Some(score) => Ok(score),
            None => run.shared_child(game, mv, level, probability * share),
        })
    }

    #[inline(never)]
    fn shared_child(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        level: Level,
        probability: f32,
    ) -> Step<Score> {
        self.value_after_chance(game, mv, level, probability)
    }
}

/// Why a line ends after the next move.
#[inline(always)]
fn last_doubt(level: Level) -> Doubt {
    if level.depth() == 1 { Doubt::HORIZON } else { Doubt::UNLIKELY }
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

impl<'a, G: Game, E: Evaluator<G>> Lead<'a, G, E, Task<G>> for Run<'a, G, E> {
    fn table(&mut self) -> &mut Table {
        self.table
    }

    fn help(&self, mut post: Post) -> impl FnOnce((E, Task<G>)) -> u64 + Send + use<'a, G, E> {
        let min_probability = self.min_probability;
        move |(mut evaluator, task)| {
            let Ok(context) = Context::new(&mut evaluator, &*task.game, &post.limits) else {
                return 0;
            };
            task.help(&mut Run { context, table: &mut post.table, min_probability }, &post.limits)
        }
    }
}
