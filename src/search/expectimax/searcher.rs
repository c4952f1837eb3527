//! The state of a running search, and how the root and the helper threads drive it.

use super::resume::OpenFrame;
use crate::search::common::{
    Abort, Context, Depth, HelperResult, HelperSetup, Inexact, MainSearcher, RootSearcher,
    RootTask, Schedule, Searcher, TranspositionTable, Value,
};
use crate::{Evaluator, Game, Score};

pub(super) struct ExpectimaxSearcher<'a, G: Game, E> {
    pub(super) context: Context<'a, G, E>,
    pub(super) table: &'a mut TranspositionTable,
    pub(super) min_probability: f32,
    /// Entries that are inexact for these reasons do not answer.
    pub(super) distrusted: Inexact,
    /// The deepest is first. It is empty except between a limit and the walk back down.
    pub(super) open: Vec<OpenFrame>,
}

impl<'a, G: Game, E: Evaluator<G>> ExpectimaxSearcher<'a, G, E> {
    pub(super) fn new(
        context: Context<'a, G, E>,
        table: &'a mut TranspositionTable,
        min_probability: f32,
    ) -> Self {
        Self { context, table, min_probability, distrusted: Inexact::NONE, open: Vec::new() }
    }
}

impl<'a, G: Game, E: Evaluator<G>> Searcher<'a, G> for ExpectimaxSearcher<'a, G, E> {
    type Evaluator = E;

    #[inline(always)]
    fn context(&mut self) -> &mut Context<'a, G, E> {
        &mut self.context
    }
}

impl<'a, G: Game, E: Evaluator<G>> RootSearcher<'a, G> for ExpectimaxSearcher<'a, G, E> {
    const SCHEDULE: Schedule = Schedule::DirectIfLimited;

    fn score_move(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        root: Depth,
        _: Score,
    ) -> Result<Value, Abort> {
        Ok(self.resume_move(game, mv, root, 1.0)?.value)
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

    fn set_verifying(&mut self, is_verifying: bool) {
        self.distrusted = if is_verifying { Inexact::SKIPPED } else { Inexact::NONE };
    }
}

impl<'a, G: Game, E: Evaluator<G>> MainSearcher<'a, G, RootTask<G>>
    for ExpectimaxSearcher<'a, G, E>
{
    fn table(&mut self) -> &mut TranspositionTable {
        self.table
    }

    fn forget_open_nodes(&mut self) {
        self.open.clear();
    }

    fn help(
        &self,
        setup: HelperSetup,
    ) -> impl FnOnce((E, RootTask<G>)) -> HelperResult + Send + use<'a, G, E> {
        let (min_probability, sampling) = (self.min_probability, self.context.sampling);
        move |(mut evaluator, task)| {
            let HelperSetup { mut table, mut past, limits } = setup;
            let context = Context::new(&mut evaluator, &mut past, &*task.game, &limits);
            let nodes = context.map_or(0, |mut context| {
                context.sampling = sampling;
                let mut searcher = ExpectimaxSearcher::new(context, &mut table, min_probability);
                task.help(&mut searcher, &limits);
                searcher.context.budget.nodes()
            });
            (nodes, past.wins)
        }
    }
}
