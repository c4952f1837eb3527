//! The state of a running search, and how the root and the helper threads drive it.

use super::Selectivity;
use super::estimates::EstimateCache;
use super::history::MoveHistory;
use super::mtd::{MOST_TESTS, RootQuestion};
use super::ordering::Preview;
use super::resume::OpenNodes;
use crate::search::common::{
    Abort, Context, CycleRule, Depth, HelperResult, HelperSetup, Inexact, MainSearcher, MoveHash,
    NodeInfo, Ranks, RootSearcher, RootTask, Schedule, Searcher, Ties, TranspositionTable, Value,
};
use crate::search::precomputed;
use crate::{Evaluator, Game, Moves, Report, Score};

pub(super) struct PvsSearcher<'a, G: Game, E> {
    pub(super) context: Context<'a, G, E>,
    pub(super) table: &'a mut TranspositionTable,
    pub(super) estimates: &'a mut EstimateCache,
    pub(super) history: &'a mut MoveHistory,
    /// Helpers have none.
    pub(super) ties: Option<&'a mut Ties>,
    /// What the user asked for.
    options: Selectivity,
    /// What is in force: nothing, while a forced result is verified.
    pub(super) selectivity: Selectivity,
    pub(super) cycles: CycleRule,
    /// Entries that are inexact for these reasons do not answer.
    pub(super) distrusted: Inexact,
    pub(super) open: OpenNodes<G::Move>,
    pub(super) ranks: Ranks,
    /// Scratch space for ordering one node's moves.
    pub(super) previews: Vec<Preview>,
    /// Scratch space for asking a leaf whether it has noisy moves.
    pub(super) noisy: Box<Moves<G::Move>>,
    /// From this ply on, no line is extended.
    pub(super) last_ply: u32,
    /// Whether the last interior node had many moves.
    pub(super) is_wide: bool,
}

impl<'a, G: Game, E: Evaluator<G>> PvsSearcher<'a, G, E> {
    pub(super) fn new(
        context: Context<'a, G, E>,
        table: &'a mut TranspositionTable,
        estimates: &'a mut EstimateCache,
        history: &'a mut MoveHistory,
        selectivity: Selectivity,
    ) -> Self {
        Self {
            context,
            table,
            estimates,
            history,
            ties: None,
            options: selectivity,
            selectivity,
            cycles: CycleRule::Drawn,
            distrusted: Inexact::NONE,
            open: OpenNodes::default(),
            ranks: Ranks::default(),
            previews: Vec::new(),
            noisy: Box::default(),
            last_ply: 0,
            is_wide: false,
        }
    }

    /// A move that has a score to beat probably fails, so it is first asked only that.
    fn first_question(&self, depth: u32, alpha: Score) -> RootQuestion {
        let tests = if depth > 2 && self.remembers() { MOST_TESTS } else { u32::from(depth > 1) };
        RootQuestion::new(alpha, if alpha > Score::MIN { tests } else { 0 })
    }

    /// Asks about a move of the root until an answer settles it.
    fn settle(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        root: Depth,
        alpha: Score,
        question: &mut RootQuestion,
    ) -> Result<Value, Abort> {
        let child = NodeInfo::at(root).after_move(MoveHash::of(mv));
        loop {
            let value = self.resume_after(game, mv, child, question.window)?;
            match question.next(value.score, alpha) {
                Some(next) => *question = next,
                None => return Ok(value),
            }
        }
    }
}

impl<'a, G: Game, E: Evaluator<G>> Searcher<'a, G> for PvsSearcher<'a, G, E> {
    type Evaluator = E;

    #[inline(always)]
    fn context(&mut self) -> &mut Context<'a, G, E> {
        &mut self.context
    }
}

impl<'a, G: Game, E: Evaluator<G>> RootSearcher<'a, G> for PvsSearcher<'a, G, E> {
    const SCHEDULE: Schedule = Schedule::DoubleSteps;

    fn score_move(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        root: Depth,
        alpha: Score,
    ) -> Result<Value, Abort> {
        self.last_ply = 2 * root.remaining() + 16;
        // A search that was cut off may have left some.
        self.ranks.clear();
        let (depth, nodes_before) = (root.remaining(), self.context.budget.nodes());
        // Lines of two moves hardly ever transpose.
        if depth > 2 {
            self.estimates.wake();
        }
        let mut question =
            self.open.root.take().unwrap_or_else(|| self.first_question(depth, alpha));
        let value = self.settle(game, mv, root, alpha, &mut question);
        self.open.root = value.is_err().then_some(question);
        self.estimates.count(self.context.budget.nodes() - nodes_before);
        value
    }

    fn is_exact_at_depth(&self) -> bool {
        self.table.never_looks_deeper()
    }

    fn remembers(&self) -> bool {
        self.table.is_roomy()
    }

    fn set_verifying(&mut self, is_verifying: bool) {
        (self.selectivity, self.cycles, self.distrusted) = if is_verifying {
            (Selectivity::default(), CycleRule::Ignored, Inexact::SKIPPED)
        } else {
            (self.options, CycleRule::Drawn, Inexact::NONE)
        };
    }

    /// No depth reaches the end of a game that can go round in circles, but if it is small,
    /// retrograde analysis does.
    fn solve_exhaustively(&mut self, game: &G, count: usize) -> Option<Vec<Report<G::Move>>> {
        let Context { evaluator, budget, repetition, sampling, .. } = &mut self.context;
        // For most games the test is a constant, and the compiler drops the analysis.
        let rule = repetition.as_ref().filter(|_| game.repetition_draws() && sampling.is_none())?;
        let (bytes, ties) = (self.table.spare_bytes(), self.ties.as_mut()?);
        budget.without_pause(|budget| {
            precomputed::best_moves(game, *evaluator, rule, bytes, budget, ties, count)
        })
    }
}

impl<'a, G: Game, E: Evaluator<G>> MainSearcher<'a, G, RootTask<G>> for PvsSearcher<'a, G, E> {
    fn table(&mut self) -> &mut TranspositionTable {
        self.table
    }

    fn forget_open_nodes(&mut self) {
        self.open = OpenNodes::default();
    }

    fn help(
        &self,
        setup: HelperSetup,
    ) -> impl FnOnce((E, RootTask<G>)) -> HelperResult + Send + use<'a, G, E> {
        let (mut history, selectivity) = (self.history.clone(), self.options);
        let mut estimates = self.estimates.emptied();
        let sampling = self.context.sampling;
        move |(mut evaluator, task)| {
            let HelperSetup { mut table, mut past, limits } = setup;
            let context = Context::new(&mut evaluator, &mut past, &*task.game, &limits);
            let nodes = context.map_or(0, |mut context| {
                context.sampling = sampling;
                let mut searcher = PvsSearcher::new(
                    context,
                    &mut table,
                    &mut estimates,
                    &mut history,
                    selectivity,
                );
                task.help(&mut searcher, &limits);
                searcher.context.budget.nodes()
            });
            (nodes, past.wins)
        }
    }
}
