//! Several workers at once, each with a tree of its own, so that they never wait for each other.

use std::panic::resume_unwind;
use std::thread::{self, Builder};

use super::worker::{Effort, Task, Worker};
use crate::search::root::Progress;
use crate::{Budget, Error, Evaluator, Game, Limits, Stop, StopReason};

/// [`work_together`] with its `Send` bounds already checked.
pub(super) type Crew<G, M, L, P> =
    fn(&mut [Worker<M, L, P>], &G, Task, Budget, Option<Progress<'_, M>>) -> Result<Effort, Error>;

/// The first worker stays on this thread, and takes on the share of any that cannot be started.
pub(super) fn work_together<G, L, P>(
    workers: &mut [Worker<G::Move, L, P>],
    game: &G,
    mut task: Task,
    budget: Budget,
    progress: Option<Progress<'_, G::Move>>,
) -> Result<Effort, Error>
where
    G: Game<Move: Send> + Send,
    L: Evaluator<G> + Send,
    P: Evaluator<G> + Send,
{
    let threads = workers.len() as u64;
    let (first, helpers) = workers.split_first_mut().expect("a search has a worker");
    task.options.memory /= threads as usize;
    let halt = Stop::new();
    // The task and the limits of whoever does all but `others` of the equal shares.
    let share = |others: u64, is_first: bool| {
        let part = |total: u64| match total / threads {
            each if is_first => total - each * others,
            each => each,
        };
        let (mut task, limits) = (task, budget.remaining());
        task.options.playouts = task.options.playouts.map(part);
        let nodes = limits.max_nodes().map(part);
        (task, nodes.into_iter().fold(limits, Limits::with_nodes))
    };
    thread::scope(|scope| {
        let on_exit = HaltOnDrop(&halt);
        let mut started = Vec::new();
        for helper in helpers {
            let (task, limits) = share(threads - 1, false);
            let (game, halt) = (game.clone(), &halt);
            let work = move || {
                let on_exit = HaltOnDrop(halt);
                on_exit.finish(helper.work(&game, task, limits.with_stop(halt).start(), None))
            };
            let Ok(thread) = Builder::new().spawn_scoped(scope, work) else { break };
            started.push(thread);
        }
        let (task, limits) = share(started.len() as u64, true);
        let limits = limits.with_stop(&halt);
        let own = on_exit.finish(first.work(game, task, limits.start(), progress));
        let others: Vec<_> = started.into_iter().map(|thread| thread.join()).collect();
        let others: Vec<_> = others
            .into_iter()
            .map(|end| end.unwrap_or_else(|panic| resume_unwind(panic)))
            .collect();
        others.into_iter().try_fold(own?, |total, effort| Ok(total.plus(effort?)))
    })
}

/// Ends the other workers when one ends, by a panic too.
struct HaltOnDrop<'a>(&'a Stop);

impl HaltOnDrop<'_> {
    /// A worker that has merely used up its share lets the others use theirs.
    fn finish(self, end: Result<Effort, Error>) -> Result<Effort, Error> {
        if matches!(end, Ok(Effort { stop_reason: StopReason::Nodes, .. })) {
            std::mem::forget(self);
        }
        end
    }
}

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Effort {
    /// Of two reasons to stop, the one that ended the other worker is kept.
    fn plus(self, other: Self) -> Self {
        let stop_reason = [StopReason::Proven, StopReason::Time, StopReason::Stopped]
            .into_iter()
            .find(|reason| [self.stop_reason, other.stop_reason].contains(reason))
            .unwrap_or(StopReason::Nodes);
        Self { nodes: self.nodes + other.nodes, stop_reason }
    }
}
