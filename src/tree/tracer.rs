use std::cell::RefCell;

use super::assemble::{TraceOptions, TreeBuilder};
use super::record::Recording;
use super::{Trace, Window};
use crate::search::common::{ProgressCallback, Request};
use crate::search::{AlphaBeta, Minimax};
use crate::{Error, Evaluator, Game, Limits, Report};

/// Runs [`Minimax`] or [`AlphaBeta`], and records what it does as a [`Trace`].
///
/// The search is never cut short to fit the trace. When it visits more nodes than the trace may
/// hold, the trace keeps as many whole levels from the top as fit, and each node of its last level
/// counts those [omitted](super::Node::omitted) below it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tracer<E> {
    evaluator: E,
    prunes: bool,
    options: TraceOptions,
}

impl<E> Tracer<E> {
    /// Traces [`Minimax`] over `evaluator`.
    pub fn minimax(evaluator: E) -> Self {
        let options = TraceOptions { node_cap: 500, height_cap: usize::MAX, expands_pruned: false };
        Self { evaluator, prunes: false, options }
    }

    /// Traces [`AlphaBeta`] over `evaluator`.
    pub fn alpha_beta(evaluator: E) -> Self {
        Self { prunes: true, ..Self::minimax(evaluator) }
    }

    /// Keeps at most this many nodes, pruned ones included, and always the root. The default
    /// is 500.
    pub fn node_cap(mut self, nodes: usize) -> Self {
        self.options.node_cap = nodes.max(1);
        self
    }

    /// Keeps only the nodes within this many moves of the root, chance included.
    pub fn height_cap(mut self, moves: usize) -> Self {
        self.options.height_cap = moves;
        self
    }

    /// Keeps the whole of each pruned branch, not just its first node. After the search, the
    /// evaluator is asked for the pruned leaves too, so that drawings can show what was not read.
    pub fn expand_pruned(mut self, enabled: bool) -> Self {
        self.options.expands_pruned = enabled;
        self
    }

    /// Searches `game`. Under a time limit, a node limit or a stop, the search deepens step by
    /// step, and the trace is of the last depth that it finished.
    ///
    /// # Errors
    ///
    /// Those of [`Search::search`](crate::Search::search), and [`Error::LimitReached`] if not even
    /// depth 1 was finished.
    pub fn trace<G: Game>(&mut self, game: &G, limits: &Limits) -> Result<Trace<G>, Error>
    where
        E: Evaluator<G>,
    {
        let blank = || Recording::new(self.options.node_cap - 1, self.options.height_cap);
        let running = RefCell::new(blank());
        let mut finished = None;
        let mut keep_depth = |_: &Report<G::Move>| finished = Some(running.replace(blank()));
        // A callback would make any search deepen, and shallower passes read other leaves.
        let deepens = limits.can_interrupt();
        let progress = deepens.then_some(&mut keep_depth as ProgressCallback<'_, G::Move>);
        let request = Request { limits, count: 1, progress };
        let evaluator: &mut dyn Evaluator<G> = &mut self.evaluator;
        let mut reports = if self.prunes {
            AlphaBeta::new(evaluator).deepen(game, request, Some(&mut &running))?
        } else {
            Minimax::new(evaluator).deepen(game, request, Some(&mut &running))?
        };
        let report = reports.swap_remove(0);
        let recording =
            if deepens { finished.ok_or(Error::LimitReached)? } else { running.into_inner() };
        let depth = if deepens { Some(report.depth()) } else { limits.max_depth() };
        let mut builder = TreeBuilder::new(&mut self.evaluator, self.options, game, limits)?;
        builder.add_root(game, depth, &report, self.prunes.then_some(Window::FULL), &recording);
        Ok(Trace::new(builder.finish(recording, report.line()), report))
    }
}
