//! Several workers at once, each with a tree of its own, so that they never wait for each other.

use super::standings::WorkDone;
use super::worker::{MctsTask, MctsWorker};
use crate::runtime::threads::{HandOver, Job, alongside};
use crate::search::Rollout;
use crate::search::common::ProgressCallback;
use crate::{Budget, Error, Evaluator, Game, Limits, Stop, StopReason};

/// [`work_together`] with its `Send` bounds already checked.
type WorkTogether<G, M, L, P, R> = fn(
    &mut [MctsWorker<M, L, P, R>],
    &G,
    MctsTask,
    Budget,
    Option<ProgressCallback<'_, M>>,
) -> Result<WorkDone, Error>;

pub(super) type MctsThreads<G, L, P, R> = HandOver<WorkTogether<G, <G as Game>::Move, L, P, R>>;

/// The first worker stays on this thread, and takes on the share of any that cannot be started.
pub(super) fn work_together<G, L, P, R>(
    workers: &mut [MctsWorker<G::Move, L, P, R>],
    game: &G,
    mut task: MctsTask,
    budget: Budget,
    progress: Option<ProgressCallback<'_, G::Move>>,
) -> Result<WorkDone, Error>
where
    G: Game<Move: Send> + Send,
    L: Evaluator<G> + Clone + Send,
    P: Evaluator<G> + Send,
    R: Rollout<G> + Send,
{
    let threads = workers.len() as u64;
    let (first, helpers) = workers.split_first_mut().expect("a search has a worker");
    task.options.memory /= threads as usize;
    let halt = &Stop::new();
    // The task and the limits of whoever does all but `others` of the equal shares.
    let share = |others: u64, is_first: bool| {
        let part = |total: u64| match total / threads {
            each if is_first => total - each * others,
            each => each,
        };
        let (mut task, limits) = (task.clone(), budget.remaining());
        task.options.playouts = task.options.playouts.map(part);
        let nodes = limits.max_nodes().map(part);
        (task, nodes.into_iter().fold(limits, Limits::with_nodes).with_stop(halt))
    };
    // A worker that has merely used up its share lets the others use theirs.
    let finish = |end: Result<WorkDone, Error>| {
        if !matches!(end, Ok(WorkDone { stop_reason: StopReason::Nodes, .. })) {
            halt.stop();
        }
        end
    };
    let mut jobs: Vec<Job<'_, _>> = Vec::new();
    for helper in helpers {
        if helper.knowledge.leaves.is_none() {
            helper.knowledge.leaves.clone_from(&first.knowledge.leaves);
        }
        let ((task, limits), game) = (share(threads - 1, false), game.clone());
        jobs.push(Box::new(move || finish(helper.work(&game, task, limits.start(), None))));
    }
    let (own, others) = alongside(halt, jobs, |started| {
        let (task, limits) = share(started as u64, true);
        finish(first.work(game, task, limits.start(), progress))
    });
    others.into_iter().try_fold(own?, |total, work_done| Ok(total.plus(work_done?)))
}

impl WorkDone {
    /// Of two reasons to stop, the one that ended the other worker is kept.
    fn plus(self, other: Self) -> Self {
        let stop_reason = [StopReason::Proven, StopReason::Time, StopReason::Stopped]
            .into_iter()
            .find(|reason| [self.stop_reason, other.stop_reason].contains(reason))
            .unwrap_or(StopReason::Nodes);
        Self { nodes: self.nodes + other.nodes, stop_reason }
    }
}
