//! The value of one node: the best move, the worst, or the mean.

use std::cmp::Ordering;

use super::resume::OpenNode;
use crate::core::chance;
use crate::core::error::Fault;
use crate::runtime::cpu::hot;
use crate::search::context::{Context, Doubt, Node, PartialMean, Step, Walk, expectation};
use crate::search::crew::{Helped, Lead, Post};
use crate::search::level::Level;
use crate::search::root::{Approach, RootWalk, Task};
use crate::search::table::{Bound, Entry, Key, Table};
use crate::{Evaluator, Game, Score, Turn};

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
    /// The greatest probability of a line that was skipped under the node that is being stored.
    pub(super) likeliest_skipped: f32,
    /// Entries with these doubts do not answer.
    distrusted: Doubt,
    /// The deepest is first. It is empty except between a limit and the walk back down.
    pub(super) open: Vec<OpenNode>,
}

impl<'a, G: Game, E: Evaluator<G>> Run<'a, G, E> {
    pub(super) fn new(
        context: Context<'a, G, E>,
        table: &'a mut Table,
        min_probability: f32,
    ) -> Self {
        let (distrusted, open) = (Doubt::NONE, Vec::new());
        Self { context, table, min_probability, likeliest_skipped: 0.0, distrusted, open }
    }

    /// The value after a player's move, in a line of this `probability`. Only these positions go in
    /// the table: they are far fewer than those after a chance move, and lead straight to them.
    #[inline(always)]
    pub(super) fn value_after_move(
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
            self.note_skipped(probability);
            return self.context.estimate(game, Doubt::SKIPPED);
        }
        hot!(self.remembered_value(game, level, probability))
    }

    #[inline(always)]
    fn remembered_value(&mut self, game: &mut G, level: Level, probability: f32) -> Step<Score> {
        let game_key = self.key_of(game);
        let key = self.table.key(game_key);
        if let Some(entry) = self.table.get(key, self.is_large(level, probability))
            && self.trusts(entry, level, probability)
        {
            self.context.doubt |= entry.doubt();
            self.context.table_hits += 1;
            if entry.doubt().has(Doubt::SKIPPED) {
                self.note_skipped(
                    probability * self.min_probability / self.least_in(entry.class()),
                );
            }
            return Ok(entry.score(level));
        }
        let outer_doubt = std::mem::replace(&mut self.context.doubt, Doubt::NONE);
        let outer = (outer_doubt, std::mem::take(&mut self.likeliest_skipped));
        let result = self.class_and_value(game, level, probability, key);
        self.remember(game, key, result, (level, probability), outer)
    }

    #[inline(always)]
    fn class_and_value(
        &mut self,
        game: &mut G,
        level: Level,
        probability: f32,
        key: Key,
    ) -> Step<Score> {
        match self.context.class(game, level)? {
            Node::Leaf(score) => Ok(score),
            Node::Chance
                if self.table.is_shared()
                    && level.depth() >= CLAIM_DEPTH
                    && probability >= CLAIM_MARGIN * self.min_probability =>
            {
                self.shared_mean(game, level, probability, key)
            }
            Node::Chance => self.mean(game, level, probability),
            node => self.choice(game, matches!(node, Node::Max), level, probability),
        }
    }

    /// Stores the result of a node, whose own doubt is the context's, or leaves the node open.
    #[inline(always)]
    pub(super) fn remember(
        &mut self,
        game: &G,
        key: Key,
        result: Step<Score>,
        (level, probability): (Level, f32),
        (outer_doubt, outer_skipped): (Doubt, f32),
    ) -> Step<Score> {
        let doubt = self.context.doubt;
        self.context.doubt |= outer_doubt;
        let score = result.inspect_err(|_| self.suspend(OpenNode::Remembered(doubt)))?;
        // Up to this probability, a line through the node would skip all the same lines.
        let reach = probability * (self.min_probability / self.likeliest_skipped).max(1.0);
        let class = self.likelihood(if self.table.is_exact_depth() { probability } else { reach });
        self.note_skipped(outer_skipped);
        let entry = Entry::new(score, Bound::Exact, doubt, Some(class), level);
        self.table.put(key, entry, self.is_large(level, probability));
        if score.is_win() {
            let key = self.key_of(game);
            self.context.past.wins.note(key, score, level.ply());
        }
        Ok(score)
    }

    /// A value for which lines were skipped serves only where they would be skipped again.
    #[inline(always)]
    fn trusts(&self, entry: Entry, level: Level, probability: f32) -> bool {
        let is_as_thorough = || match entry.class().cmp(&self.likelihood(probability)) {
            _ if entry.doubt().has(self.distrusted) => false,
            Ordering::Less => false,
            Ordering::Equal => entry.class() < Entry::CLASSES - 1,
            Ordering::Greater => !self.table.is_exact_depth(),
        };
        self.table.trusts(entry, level) && (!entry.doubt().has(Doubt::SKIPPED) || is_as_thorough())
    }

    /// How far `probability` is above the least that is searched, in 128 steps to each doubling.
    #[inline(always)]
    fn likelihood(&self, probability: f32) -> usize {
        if self.min_probability == 0.0 {
            return 0;
        }
        let above = probability.to_bits().saturating_sub(self.min_probability.to_bits());
        ((above >> 16) as usize).min(Entry::CLASSES - 1)
    }

    /// The least probability with this [`likelihood`](Self::likelihood).
    #[inline(always)]
    fn least_in(&self, class: usize) -> f32 {
        f32::from_bits(self.min_probability.to_bits() + ((class as u32) << 16))
    }

    #[inline(always)]
    fn note_skipped(&mut self, probability: f32) {
        if probability > self.likeliest_skipped {
            self.likeliest_skipped = probability;
        }
    }

    #[inline(always)]
    fn is_large(&self, level: Level, probability: f32) -> bool {
        level.depth() >= 2 && probability >= LARGE_MARGIN * self.min_probability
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
        let is_unlikely = probability * heaviest < self.min_probability * total;
        if is_unlikely {
            self.note_skipped(probability * heaviest / total);
        }
        Ok(is_unlikely)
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
    pub(super) fn value_after_chance(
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
        let is_last = level.depth() == 1;
        if !is_last {
            self.note_skipped(probability);
        }
        if let Some(score) = self.look_ahead(game, level)? {
            return Ok(score);
        }
        let moves = self.context.moves(game, level)?;
        let (mut best, mut best_estimate) = (level.loss(), f32::NEG_INFINITY);
        let mut estimated = false;
        let (mut rest, mut halt) = (moves.iter(), None);
        for mv in &mut rest {
            let estimate = self.after(
                game,
                mv,
                #[inline(always)]
                |run, child| match child.turn() {
                    Turn::Player(_) if !is_last => Ok(None),
                    Turn::Over(_) => Ok(None),
                    _ if child.repetition_draws() && run.context.repetition.is_some() => Ok(None),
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
            );
            let step = estimate.and_then(|estimate| {
                match estimate {
                    Some(estimate) => {
                        best_estimate =
                            if estimate > best_estimate { estimate } else { best_estimate };
                        estimated = true;
                    }
                    None => best = best.max(self.odd_leaf(game, mv, level, probability)?),
                }
                Ok(())
            });
            if let Err(why) = step {
                halt = Some(why);
                break;
            }
        }
        if estimated {
            self.context.doubt |= last_doubt(level);
            best = best.max(self.context.scale.score(best_estimate)?);
        }
        if let Some(halt) = halt {
            self.suspend(OpenNode::Choice { moves_done: moves.len() - rest.len() - 1, best });
            return Err(halt);
        }
        self.context.recycle(moves);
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
        let mut best = if is_max { level.loss() } else { Score::MAX };
        let mut rest = moves.iter();
        while let Some(mv) = rest.next() {
            if is_on_line {
                self.context.clear_line(level.after_move());
            }
            let score = self
                .value_after_move(game, mv, level.after_move(), probability)
                .inspect_err(|_| {
                    self.suspend(OpenNode::Choice {
                        moves_done: moves.len() - rest.len() - 1,
                        best,
                    });
                })?;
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
                let score = self.shared_child(game, mv, level, probability * share);
                // The moves are taken out of order, so an interrupted search starts here again.
                scores.push(Some(
                    score.inspect_err(|_| self.open = vec![OpenNode::Chance(PartialMean::NONE)])?,
                ));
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
    if level.depth() == 1 { Doubt::HORIZON } else { Doubt::SKIPPED }
}

impl<'a, G: Game, E: Evaluator<G>> Walk<'a, G, E> for Run<'a, G, E> {
    #[inline(always)]
    fn context(&mut self) -> &mut Context<'a, G, E> {
        &mut self.context
    }

    #[inline(always)]
    fn suspend_mean(&mut self, done: PartialMean) {
        self.suspend(OpenNode::Chance(done));
    }
}

impl<'a, G: Game, E: Evaluator<G>> RootWalk<'a, G, E> for Run<'a, G, E> {
    const APPROACH: Approach = Approach::DirectIfLimited;

    fn score_move(&mut self, game: &mut G, mv: &G::Move, root: Level, _: Score) -> Step<Score> {
        self.resume_move(game, mv, root, 1.0)
    }

    fn is_exact_at_depth(&self) -> bool {
        self.table.never_looks_deeper()
    }

    /// Symmetric positions need not have been played equally often.
    #[inline(always)]
    fn key_of(&mut self, game: &G) -> u64 {
        if game.repetition_draws() {
            game.key()
        } else {
            self.context.evaluator.symmetric_key(game)
        }
    }

    fn is_resuming(&self) -> bool {
        !self.open.is_empty()
    }

    fn set_verifying(&mut self, is_verifying: bool) {
        self.distrusted = if is_verifying { Doubt::SKIPPED } else { Doubt::NONE };
    }
}

impl<'a, G: Game, E: Evaluator<G>> Lead<'a, G, E, Task<G>> for Run<'a, G, E> {
    fn table(&mut self) -> &mut Table {
        self.table
    }

    fn forget_open_nodes(&mut self) {
        self.open.clear();
    }

    fn help(&self, post: Post) -> impl FnOnce((E, Task<G>)) -> Helped + Send + use<'a, G, E> {
        let min_probability = self.min_probability;
        move |(mut evaluator, task)| {
            let Post { mut table, mut past, limits } = post;
            let context = Context::new(&mut evaluator, &mut past, &*task.game, &limits);
            let nodes = context.map_or(0, |context| {
                let mut run = Run::new(context, &mut table, min_probability);
                task.help(&mut run, &limits);
                run.context.budget.nodes()
            });
            (nodes, past.wins)
        }
    }
}
