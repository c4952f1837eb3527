//! Searching on several threads.
//!
//! The caller's thread does the whole search, and its answer is the answer. Helpers search the same
//! position, keep out of each other's way by claiming moves (ABDADA), and only fill the table that
//! all share. So whatever is exact on one thread is exact on many.
//!
//! The work goes in rounds of growing length. Between two the helpers are gone: the table can grow,
//! their nodes are counted, and a panic of theirs reaches the caller.

use super::{Past, ProvenWins, Searcher, TranspositionTable};
use crate::runtime::threads::{self, HandOver, Job};
use crate::{Game, Limits, Stop};

/// The nodes of the first round, which is not worth starting a thread for.
const SOLO_NODES: u64 = 1 << 12;
/// The room that the table gets for a round, in which it cannot grow.
const SPARE_EIGHTHS: usize = 2;

/// The nodes that a helper spent, and the wins that it proved.
pub(crate) type HelperResult = (u64, ProvenWins);

/// The search that the caller's thread does. It has to go on where it was cut off.
pub(crate) type MainSearch<'m, S, T> = &'m mut dyn FnMut(&mut S, &mut T);

/// [`search_together`] for a searcher `S` and its task `T`.
pub(crate) type Helpers<S, T> = HandOver<fn(usize, &mut S, &mut T, MainSearch<'_, S, T>)>;

/// What a helper is given, beside copies of the evaluator and the task.
pub(crate) struct HelperSetup {
    pub(crate) table: TranspositionTable,
    pub(crate) past: Past,
    pub(crate) limits: Limits,
}

/// A running search that can be helped.
pub(crate) trait MainSearcher<'a, G: Game, T>: Searcher<'a, G> {
    fn table(&mut self) -> &mut TranspositionTable;

    /// Forgets where a pause left it, so that it starts the open move again and shares it out.
    fn forget_open_nodes(&mut self);

    /// The work of one helper for one round.
    fn help(
        &self,
        setup: HelperSetup,
    ) -> impl FnOnce((Self::Evaluator, T)) -> HelperResult + Send + use<'a, Self, G, T>;
}

/// Runs `search` until it ends of itself or at a limit, with `helpers` if there are any.
pub(crate) fn run_helped<S, T, R>(
    helpers: Option<Helpers<S, T>>,
    main: &mut S,
    task: &mut T,
    mut search: impl FnMut(&mut S, &mut T) -> R,
) -> R {
    let Some(HandOver { threads, function }) = helpers else { return search(main, task) };
    let mut result = None;
    function(threads, main, task, &mut |main, task| result = Some(search(main, task)));
    result.expect("there is at least one round")
}

pub(crate) fn search_together<'a, G: Game, S, T: Clone + Send>(
    threads: usize,
    main: &mut S,
    task: &mut T,
    search: MainSearch<'_, S, T>,
) where
    S: MainSearcher<'a, G, T, Evaluator: Clone + Send>,
{
    let mut longest = SOLO_NODES;
    loop {
        let budget = &mut main.context().budget;
        let share = budget.remaining().max_nodes().unwrap_or(u64::MAX) / threads as u64;
        let nodes = if share <= SOLO_NODES { u64::MAX } else { share.min(longest) };
        let is_solo = nodes == u64::MAX || nodes == SOLO_NODES;
        budget.pause_after(nodes);
        let mut helped = 0;
        if is_solo {
            search(main, task);
        } else {
            helped = round(threads, nodes, main, task, search);
        }
        let budget = &mut main.context().budget;
        let is_paused = budget.is_paused();
        budget.charge(helped);
        budget.pause_after(u64::MAX);
        if !is_paused {
            return;
        }
        if !is_solo {
            main.forget_open_nodes();
        }
        // Without a cap: what the table fails to keep is searched again, so only a round that is
        // long enough for a whole move is sure to get past it.
        longest = longest.saturating_add(longest / 2);
    }
}

/// Searches for up to `nodes` nodes on each thread. Returns the nodes that the helpers spent.
fn round<'a, G: Game, S, T: Clone + Send>(
    threads: usize,
    nodes: u64,
    main: &mut S,
    task: &mut T,
    search: MainSearch<'_, S, T>,
) -> u64
where
    S: MainSearcher<'a, G, T, Evaluator: Clone + Send>,
{
    while main.context().budget.is_live() && main.table().grow(SPARE_EIGHTHS) {}

    let dismissal = Stop::new();
    let limits = main.context().budget.remaining().with_nodes(nodes).with_stop(&dismissal);
    main.table().open();
    let mut jobs: Vec<Job<'_, HelperResult>> = Vec::new();
    for _ in 1..threads {
        let past = main.context().past.for_helper();
        let setup = HelperSetup { table: main.table().share(), past, limits: limits.clone() };
        let (help, copies) = (main.help(setup), (main.context().evaluator.clone(), task.clone()));
        jobs.push(Box::new(move || help(copies)));
    }
    let ((), results) = threads::alongside(&dismissal, jobs, |_| {
        search(main, task);
        dismissal.stop();
    });
    main.table().close();
    let mut spent = 0;
    for (nodes, wins) in results {
        spent += nodes;
        main.context().past.wins.absorb(wins);
    }
    spent
}
