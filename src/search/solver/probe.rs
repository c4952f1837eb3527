//! The null-window search: is this position worth more than `alpha`?

use super::resume::OpenNode;
use crate::runtime::cpu::hot;
use crate::search::context::{Context, Doubt, Halt, Step, Walk, check_moves};
use crate::search::history::History;
use crate::search::level::MAX_HEIGHT;
use crate::search::ordering::{Picker, Rank, Ranks};
use crate::search::spot::{Side, Spot, Tag};
use crate::search::table::{Bound, Entry, Key, Table};
use crate::{Evaluator, Game, Moves, Outcome, Score, Turn};

/// The way out of a game with chance or with lines past the cap, which is then left to `Engine`.
pub(super) const UNFIT: Halt = Halt::TooDeep;

// A subtree's work is the base-2 logarithm of its nodes. With no depth to go by, the work at the same
// height so far tells what a node is worth spending on.
const MEAN_SCALE: u16 = 64;
/// The least work that goes into the large table.
const WORTH_KEEPING: u32 = 5;
const USUALLY_WORTH_A_LOOK: u16 = 4 * MEAN_SCALE;
const USUALLY_WORTH_A_LOOK_AT_EACH_CHILD: u16 = 5 * MEAN_SCALE;

/// From this many nodes, a subtree is worth keeping from other threads.
const CLAIM_NODES: u64 = 256;

pub(super) struct Run<'a, G: Game, E> {
    pub(super) context: Context<'a, G, E>,
    pub(super) table: &'a mut Table,
    pub(super) history: &'a mut History,
    pub(super) notes: Notes<G::Move>,
    pub(super) ranks: Ranks,
    /// Scratch space for one node's children.
    keys: Vec<(Key, bool)>,
}

/// What a run has learned apart from the table, which the next slice takes over.
#[derive(Clone, Debug)]
pub(super) struct Notes<M> {
    /// Whether any line has ended in points.
    pub(super) has_seen_points: bool,
    /// By height, a running mean of the work, times `MEAN_SCALE`.
    usual_work: Box<[u16; MAX_HEIGHT]>,
    /// The deepest is first. It is empty except between a limit and the walk back down.
    pub(super) open: Vec<OpenNode<M>>,
}

impl<M> Default for Notes<M> {
    fn default() -> Self {
        let usual_work = Box::new([USUALLY_WORTH_A_LOOK; MAX_HEIGHT]);
        Self { has_seen_points: false, usual_work, open: Vec::new() }
    }
}

impl<'a, G: Game, E: Evaluator<G>> Run<'a, G, E> {
    pub(super) fn new(
        context: Context<'a, G, E>,
        table: &'a mut Table,
        history: &'a mut History,
        notes: Notes<G::Move>,
    ) -> Self {
        Self { context, table, history, notes, ranks: Ranks::default(), keys: Vec::new() }
    }

    /// A lower bound above `alpha`, or an upper bound at or below it, for the spot's side.
    #[inline(always)]
    pub(super) fn probe(&mut self, game: &mut G, spot: Spot, alpha: Score) -> Step<Score> {
        self.context.spend()?;
        match game.turn() {
            Turn::Over(outcome) => {
                self.notes.has_seen_points |= outcome == Outcome::Points;
                Ok(spot.side().view(self.context.outcome(game, outcome, spot.level)?))
            }
            Turn::Chance => Err(UNFIT),
            Turn::Player(mover) => {
                let side = self.context.side(game, mover);
                let is_same = side == spot.side();
                let alpha = if is_same { alpha } else { -alpha.next() };
                let score = hot!(self.choose(game, spot.with_side(side), alpha))?;
                Ok(if is_same { score } else { -score })
            }
        }
    }

    /// The least and the most that an unfinished position can be worth to the spot's side.
    #[inline(always)]
    pub(super) fn bounds(&mut self, game: &G, spot: Spot) -> (Score, Score) {
        let ply = spot.level.ply();
        let Some(bounds) = self.context.evaluator.bounds(game, self.context.player) else {
            return spot.level.extremes(game);
        };
        let (lowest, highest) = bounds.into_inner();
        let [one, other] = [lowest, highest].map(|end| spot.side().view(end.delayed(ply as i32)));
        (one.min(other), one.max(other))
    }

    #[inline(always)]
    pub(super) fn useful_moves(&mut self, game: &G, spot: Spot) -> Step<Box<Moves<G::Move>>> {
        if self.context.headroom.is_spent(spot.level) {
            return Err(UNFIT);
        }
        let mut moves = self.context.empty_moves();
        self.context.evaluator.useful_moves(game, &mut moves);
        check_moves(game, &moves)?;
        Ok(moves)
    }

    /// One frame asks for all the hints, so that the compiler shares the work between them.
    #[inline(always)]
    fn choose(&mut self, game: &mut G, spot: Spot, alpha: Score) -> Step<Score> {
        match self.bounds(game, spot) {
            (lowest, _) if lowest > alpha => return Ok(lowest),
            (_, highest) if highest <= alpha => return Ok(highest),
            _ => {}
        }
        let moves = self.useful_moves(game, spot)?;
        let score = match &moves[..] {
            [forced] => {
                let score = self.probe_after(game, forced, spot, alpha).inspect_err(|_| {
                    self.suspend(OpenNode::forced(spot, alpha, forced));
                })?;
                if is_won(score, spot, alpha) {
                    let key = self.context.evaluator.symmetric_key(game);
                    self.note_won(key, score, spot);
                }
                score
            }
            moves => self.remembered_score(game, moves, spot, alpha)?,
        };
        self.context.recycle(moves);
        Ok(score)
    }

    #[inline(always)]
    fn remembered_score(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        spot: Spot,
        alpha: Score,
    ) -> Step<Score> {
        let game_key = self.context.evaluator.symmetric_key(game);
        let key = self.table.key(game_key);
        let usual_work = self.notes.usual_work[spot.level.height()];
        let known = self.table.get(key, usual_work >= USUALLY_WORTH_A_LOOK);
        if let Some(score) = known.and_then(|entry| entry.settles(spot.level, alpha, alpha.next()))
        {
            self.context.table_hits += 1;
            return Ok(score);
        }
        let before = self.context.budget.nodes();
        let score = self.best_score(game, moves, spot, alpha, key)?;
        self.remember(game_key, key, score, (spot, alpha), self.context.budget.nodes() - before);
        Ok(score)
    }

    /// Stores what a probe of `alpha` found in `nodes` nodes.
    #[inline(always)]
    pub(super) fn remember(
        &mut self,
        game_key: u64,
        key: Key,
        score: Score,
        (spot, alpha): (Spot, Score),
        nodes: u64,
    ) {
        if is_won(score, spot, alpha) {
            self.note_won(game_key, score, spot);
        }
        // The table keeps what took the most work, where others keep the deepest.
        let work = (nodes + 1).ilog2();
        let usual = &mut self.notes.usual_work[spot.level.height()];
        *usual = *usual - *usual / MEAN_SCALE + work as u16;
        let bound = if score > alpha { Bound::Lower } else { Bound::Upper };
        let entry = Entry::new(score, bound, Doubt::NONE, None, spot.level.with_depth(work));
        self.table.put(key, entry, work >= WORTH_KEEPING);
    }

    #[inline(always)]
    fn note_won(&mut self, game_key: u64, score: Score, spot: Spot) {
        self.context.past.wins.note(game_key, spot.side().view(score), spot.level.ply());
    }

    #[inline(always)]
    fn probe_after(&mut self, game: &mut G, mv: &G::Move, spot: Spot, alpha: Score) -> Step<Score> {
        let child = spot.after_move(Tag::of(mv));
        self.after(
            game,
            mv,
            #[inline(always)]
            |run, game| run.probe(game, child, alpha),
        )
    }

    #[inline(always)]
    fn best_score(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        spot: Spot,
        alpha: Score,
        key: Key,
    ) -> Step<Score> {
        let looks_ahead =
            self.notes.usual_work[spot.level.height()] >= USUALLY_WORTH_A_LOOK_AT_EACH_CHILD;
        if looks_ahead {
            self.prefetch_children(game, moves, spot)?;
        }
        let mut picker = self.rank(game, moves, spot);
        if looks_ahead && let Some(score) = self.known_cut(spot, alpha) {
            picker.finish(&mut self.ranks);
            return Ok(score);
        }
        let before = self.context.budget.nodes();
        let mut best = spot.level.loss();
        while let Some(index) = picker.next(&mut self.ranks) {
            let is_claimed =
                self.table.is_shared() && self.context.budget.nodes() - before >= CLAIM_NODES;
            if is_claimed && !self.table.claim(key, index) && picker.defer(&mut self.ranks, index) {
                continue;
            }
            match self.probe_after(game, &moves[index], spot, alpha) {
                Ok(score) => best = best.max(score),
                Err(halt) => {
                    let nodes = self.context.budget.nodes() - before;
                    let unfinished = self.unfinished(moves, index, picker);
                    self.suspend(OpenNode { spot, alpha, best, nodes, unfinished });
                    return Err(halt);
                }
            }
            if is_claimed {
                self.table.release(key, index);
            }
            if best > alpha {
                self.context.cutoffs += 1;
                self.history.learn(moves, index, picker.earlier(&self.ranks), spot.with_depth(1));
                break;
            }
        }
        picker.finish(&mut self.ranks);
        Ok(best)
    }

    /// Leaves far outnumber the nodes that matter, so here the history only nudges the game's order.
    #[inline(always)]
    pub(super) fn rank(&mut self, game: &G, moves: &[G::Move], spot: Spot) -> Picker {
        let (merit, evaluator) = (self.history.merits(spot), &mut *self.context.evaluator);
        Picker::new(
            &mut self.ranks,
            moves,
            #[inline(always)]
            |index, mv| Rank::new(evaluator.priority(game, mv), merit(mv) >> 6, index),
        )
    }

    /// Notes the keys of the children in which a player moves, and whether for the same side.
    #[inline(always)]
    fn prefetch_children(&mut self, game: &mut G, moves: &[G::Move], spot: Spot) -> Step<()> {
        self.keys.clear();
        for mv in moves {
            self.after(
                game,
                mv,
                #[inline(always)]
                |run, child| {
                    if let Turn::Player(mover) = child.turn() {
                        let key = run.table.key(run.context.evaluator.symmetric_key(child));
                        run.table.prefetch(key);
                        run.keys.push((key, run.context.side(child, mover) == spot.side()));
                    }
                    Ok(())
                },
            )?;
        }
        Ok(())
    }

    /// A child that the table already knows to be good enough (enhanced transposition cut-off).
    #[inline(always)]
    fn known_cut(&mut self, spot: Spot, alpha: Score) -> Option<Score> {
        let level = spot.level.after_move();
        let mut best = Score::MIN;
        for &(key, is_same_side) in &self.keys {
            let Some(entry) = self.table.get(key, true) else {
                continue;
            };
            let score = if is_same_side {
                entry.settles(level, alpha, alpha.next())
            } else {
                entry.settles(level, -alpha.next(), -alpha).map(|score| -score)
            };
            best = best.max(score.unwrap_or(Score::MIN));
        }
        let score = Some(best).filter(|&best| best > alpha)?;
        self.context.table_hits += 1;
        Some(score)
    }
}

/// Whether what a probe of `alpha` returned shows a win for the root's side.
#[inline(always)]
fn is_won(score: Score, spot: Spot, alpha: Score) -> bool {
    match spot.side() {
        Side::Root => score > alpha && score.is_win(),
        Side::Others => score <= alpha && score.is_loss(),
    }
}

impl<'a, G: Game, E: Evaluator<G>> Walk<'a, G, E> for Run<'a, G, E> {
    #[inline(always)]
    fn context(&mut self) -> &mut Context<'a, G, E> {
        &mut self.context
    }
}
