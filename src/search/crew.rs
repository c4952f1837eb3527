//! Searching on several threads.
//!
//! The caller's thread does the whole search, and its answer is the answer. Helpers search the same
//! position, keep out of each other's way by claiming moves, and only fill the table that all share.
//! So whatever is exact on one thread is exact on many.
//!
//! The work goes in rounds of growing length. Between two the helpers are gone: the table can grow,
//! their nodes are counted, and a panic of theirs reaches the caller.

use std::fmt;
use std::marker::PhantomData;

use super::context::Walk;
use super::past::{Past, ProvenWins};
use super::table::Table;
use crate::runtime::threads::{self, Job};
use crate::{Evaluator, Game, Limits, Stop};

/// The nodes of the first round, which is not worth starting a thread for.
const SOLO_NODES: u64 = 1 << 12;
/// The room that the table gets for a round, in which it cannot grow.
const SPARE_EIGHTHS: usize = 2;

/// The nodes that a helper spent, and the wins that it proved.
pub(super) type Helped = (u64, ProvenWins);

/// A helper's work.
type Help<'j, T> = Box<dyn FnOnce(T) -> Helped + Send + 'j>;

/// The last argument says that the types outlive the job.
type HandOver<E, T> =
    for<'j> fn(&E, T, Help<'j, (E, T)>, PhantomData<&'j (E, T)>) -> Job<'j, Helped>;

/// Proves that a search's types may go to other threads, so that nothing else has to ask it of them.
pub(super) struct Crew<E, T> {
    threads: usize,
    hand_over: HandOver<E, T>,
}

/// What a helper is given, beside copies of the evaluator and the task.
pub(super) struct Post {
    pub(super) table: Table,
    pub(super) past: Past,
    pub(super) limits: Limits,
}

/// A running search that can be helped.
pub(super) trait Lead<'a, G: Game, E: Evaluator<G> + 'a, T>: Walk<'a, G, E> {
    fn table(&mut self) -> &mut Table;

    /// Forgets where a pause left it, so that it starts the open move again and shares it out.
    fn forget_open_nodes(&mut self);

    /// The work of one helper for one round.
    fn help(&self, post: Post) -> impl FnOnce((E, T)) -> Helped + Send + use<'a, Self, G, E, T>;
}

impl<E: Clone + Send, T: Send> Crew<E, T> {
    /// `None` if that makes one thread. 0 asks for one on each core.
    pub(super) fn new(threads: usize) -> Option<Self> {
        let threads = threads::count(threads);
        (threads > 1).then_some(Self {
            threads,
            hand_over: |evaluator, task, job, _| {
                let evaluator = evaluator.clone();
                Box::new(move || job((evaluator, task)))
            },
        })
    }
}

impl<E, T: Clone> Crew<E, T> {
    pub(super) fn size(crew: Option<&Self>) -> usize {
        crew.map_or(1, |crew| crew.threads)
    }

    /// Calls `search` until it ends of itself or at a limit. It has to go on where it was cut off.
    pub(super) fn run<'a, G: Game, L: Lead<'a, G, E, T>, R>(
        crew: Option<&Self>,
        lead: &mut L,
        task: &mut T,
        mut search: impl FnMut(&mut L, &mut T) -> R,
    ) -> R
    where
        E: Evaluator<G> + 'a,
    {
        let Some(crew) = crew else { return search(lead, task) };
        let mut longest = SOLO_NODES;
        loop {
            let budget = &mut lead.context().budget;
            let share = budget.remaining().max_nodes().unwrap_or(u64::MAX) / crew.threads as u64;
            let nodes = if share <= SOLO_NODES { u64::MAX } else { share.min(longest) };
            let helpers =
                if nodes == u64::MAX || nodes == SOLO_NODES { 0 } else { crew.threads - 1 };
            budget.pause_after(nodes);
            let (result, helped) = crew.round(lead, task, helpers, nodes, &mut search);
            let budget = &mut lead.context().budget;
            let is_paused = budget.is_paused();
            budget.charge(helped);
            budget.pause_after(u64::MAX);
            if !is_paused {
                return result;
            }
            if helpers > 0 {
                lead.forget_open_nodes();
            }
            // Without a cap: what the table fails to keep is searched again, so only a round that
            // is long enough for a whole move is sure to get past it.
            longest = longest.saturating_add(longest / 2);
        }
    }

    fn round<'a, G: Game, L: Lead<'a, G, E, T>, R>(
        &self,
        lead: &mut L,
        task: &mut T,
        helpers: usize,
        nodes: u64,
        search: &mut impl FnMut(&mut L, &mut T) -> R,
    ) -> (R, u64)
    where
        E: Evaluator<G> + 'a,
    {
        if helpers == 0 {
            return (search(lead, task), 0);
        }
        while lead.context().budget.is_live() && lead.table().grow(SPARE_EIGHTHS) {}

        let dismissal = Stop::new();
        let limits = lead.context().budget.remaining().with_nodes(nodes).with_stop(&dismissal);
        lead.table().open();
        let mut jobs = Vec::new();
        for _ in 0..helpers {
            let past = lead.context().past.for_helper();
            let post = Post { table: lead.table().share(), past, limits: limits.clone() };
            let help = Box::new(lead.help(post));
            jobs.push((self.hand_over)(lead.context().evaluator, task.clone(), help, PhantomData));
        }
        let (result, helped) = threads::alongside(&dismissal, jobs, |_| {
            let result = search(lead, task);
            dismissal.stop();
            result
        });
        lead.table().close();
        let spent = helped.iter().map(|(nodes, _)| nodes).sum();
        helped.into_iter().for_each(|(_, wins)| lead.context().past.wins.absorb(wins));
        (result, spent)
    }
}

impl<E, T> Clone for Crew<E, T> {
    fn clone(&self) -> Self {
        Self { threads: self.threads, hand_over: self.hand_over }
    }
}

impl<E, T> fmt::Debug for Crew<E, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crew").field("threads", &self.threads).finish_non_exhaustive()
    }
}
