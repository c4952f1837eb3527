//! Searching on several threads.
//!
//! The caller's thread does the whole search, and its answer is the answer. Helpers search the same
//! position, keep out of each other's way by claiming moves (ABDADA), and only fill the table that all share.
//! So whatever is exact on one thread is exact on many.
//!
//! The work goes in rounds of growing length. Between two the helpers are gone: the table can grow,
//! their nodes are counted, and a panic of theirs reaches the caller.

use std::marker::PhantomData;

use super::{Past, ProvenWins, Searcher, TranspositionTable};
use crate::runtime::threads::{self, HandOver, Job};
use crate::{Evaluator, Game, Limits, Stop};

/// The nodes of the first round, which is not worth starting a thread for.
const SOLO_NODES: u64 = 1 << 12;
/// The room that the table gets for a round, in which it cannot grow.
const SPARE_EIGHTHS: usize = 2;

/// The nodes that a helper spent, and the wins that it proved.
pub(crate) type HelperResult = (u64, ProvenWins);

/// A helper's work.
type Help<'j, T> = Box<dyn FnOnce(T) -> HelperResult + Send + 'j>;

/// The last argument says that the types outlive the job.
pub(crate) type MakeJob<E, T> =
    for<'j> fn(&E, T, Help<'j, (E, T)>, PhantomData<&'j (E, T)>) -> Job<'j, HelperResult>;

/// The threads that help a search, each with a copy of its evaluator `E` and its task `T`.
pub(crate) type Helpers<E, T> = HandOver<MakeJob<E, T>>;

/// What a helper is given, beside copies of the evaluator and the task.
pub(crate) struct HelperSetup {
    pub(crate) table: TranspositionTable,
    pub(crate) past: Past,
    pub(crate) limits: Limits,
}

/// A running search that can be helped.
pub(crate) trait MainSearcher<'a, G: Game, E: Evaluator<G> + 'a, T>:
    Searcher<'a, G, E>
{
    fn table(&mut self) -> &mut TranspositionTable;

    /// Forgets where a pause left it, so that it starts the open move again and shares it out.
    fn forget_open_nodes(&mut self);

    /// The work of one helper for one round.
    fn help(
        &self,
        setup: HelperSetup,
    ) -> impl FnOnce((E, T)) -> HelperResult + Send + use<'a, Self, G, E, T>;
}

impl<E: Clone + Send, T: Send> Helpers<E, T> {
    pub(crate) fn of(threads: usize) -> Option<Self> {
        Self::new(threads, |evaluator, task, help, _| {
            let evaluator = evaluator.clone();
            Box::new(move || help((evaluator, task)))
        })
    }
}

impl<E, T: Clone> Helpers<E, T> {
    pub(crate) fn size(helpers: Option<&Self>) -> usize {
        helpers.map_or(1, |helpers| helpers.threads)
    }

    /// Calls `search` until it ends of itself or at a limit. It has to go on where it was cut off.
    pub(crate) fn run<'a, G: Game, L: MainSearcher<'a, G, E, T>, R>(
        helpers: Option<&Self>,
        main: &mut L,
        task: &mut T,
        mut search: impl FnMut(&mut L, &mut T) -> R,
    ) -> R
    where
        E: Evaluator<G> + 'a,
    {
        let Some(helpers) = helpers else { return search(main, task) };
        let mut longest = SOLO_NODES;
        loop {
            let budget = &mut main.context().budget;
            let share = budget.remaining().max_nodes().unwrap_or(u64::MAX) / helpers.threads as u64;
            let nodes = if share <= SOLO_NODES { u64::MAX } else { share.min(longest) };
            let count =
                if nodes == u64::MAX || nodes == SOLO_NODES { 0 } else { helpers.threads - 1 };
            budget.pause_after(nodes);
            let (result, helped) = helpers.round(main, task, count, nodes, &mut search);
            let budget = &mut main.context().budget;
            let is_paused = budget.is_paused();
            budget.charge(helped);
            budget.pause_after(u64::MAX);
            if !is_paused {
                return result;
            }
            if count > 0 {
                main.forget_open_nodes();
            }
            // Without a cap: what the table fails to keep is searched again, so only a round that
            // is long enough for a whole move is sure to get past it.
            longest = longest.saturating_add(longest / 2);
        }
    }

    fn round<'a, G: Game, L: MainSearcher<'a, G, E, T>, R>(
        &self,
        main: &mut L,
        task: &mut T,
        helpers: usize,
        nodes: u64,
        search: &mut impl FnMut(&mut L, &mut T) -> R,
    ) -> (R, u64)
    where
        E: Evaluator<G> + 'a,
    {
        if helpers == 0 {
            return (search(main, task), 0);
        }
        while main.context().budget.is_live() && main.table().grow(SPARE_EIGHTHS) {}

        let dismissal = Stop::new();
        let limits = main.context().budget.remaining().with_nodes(nodes).with_stop(&dismissal);
        main.table().open();
        let mut jobs = Vec::new();
        for _ in 0..helpers {
            let past = main.context().past.for_helper();
            let setup = HelperSetup { table: main.table().share(), past, limits: limits.clone() };
            let help = Box::new(main.help(setup));
            jobs.push((self.function)(main.context().evaluator, task.clone(), help, PhantomData));
        }
        let (result, helped) = threads::alongside(&dismissal, jobs, |_| {
            let result = search(main, task);
            dismissal.stop();
            result
        });
        main.table().close();
        let spent = helped.iter().map(|(nodes, _)| nodes).sum();
        helped.into_iter().for_each(|(_, wins)| main.context().past.wins.absorb(wins));
        (result, spent)
    }
}
