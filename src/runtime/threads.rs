//! How every search, the arena and training count, start and end their threads.

use std::{env, fmt, panic, thread};

use crate::Stop;

const MOST_THREADS: usize = 1024;
/// As much as a main thread usually has, so that what runs there runs here. As for any
/// thread, `RUST_MIN_STACK` can ask for more.
const STACK_BYTES: usize = 8 << 20;

/// 0 asks for one on each core.
pub(crate) fn count(asked: usize) -> usize {
    match asked {
        // The web starts none, so work and memory must not be shared out.
        _ if cfg!(all(target_family = "wasm", target_os = "unknown")) => 1,
        0 => thread::available_parallelism().map_or(1, usize::from),
        _ => asked.min(MOST_THREADS),
    }
}

/// Several threads, and the function that hands work over to them.
///
/// A builder's `threads` method knows that the game and the evaluator are `Send`, and stores here a
/// pointer to a function that needs them to be. So nothing else has to ask it of them.
#[derive(Clone, Copy)]
pub(crate) struct HandOver<F> {
    pub(crate) threads: usize,
    pub(crate) function: F,
}

impl<F> HandOver<F> {
    /// `None` if that makes one thread. 0 asks for one on each core.
    pub(crate) fn new(asked: usize, function: F) -> Option<Self> {
        let threads = count(asked);
        (threads > 1).then_some(Self { threads, function })
    }
}

impl<F> fmt::Debug for HandOver<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HandOver").field("threads", &self.threads).finish_non_exhaustive()
    }
}

/// How to start a thread that must also hold `data_bytes` on its stack.
pub(crate) fn builder(data_bytes: usize) -> thread::Builder {
    // An unoptimised build copies a value at each move.
    const COPIES: usize = 16;
    let asked = env::var("RUST_MIN_STACK").ok().and_then(|bytes| bytes.parse().ok());
    let stack_bytes = (STACK_BYTES + COPIES * data_bytes).max(asked.unwrap_or(0));
    thread::Builder::new().name("plywise".into()).stack_size(stack_bytes)
}

/// The work of one thread.
pub(crate) type Job<'a, T> = Box<dyn FnOnce() -> T + Send + 'a>;

/// Runs each of `jobs` on a thread of its own, and `own` on this one, and waits for them all.
///
/// Jobs that get no thread, as on the web, are dropped; `own` is told how many got one. A panic on
/// any thread triggers `halt`, which the others must watch, and then goes on in the caller.
pub(crate) fn alongside<T: Send, R>(
    halt: &Stop,
    jobs: Vec<Job<'_, T>>,
    own: impl FnOnce(usize) -> R,
) -> (R, Vec<T>) {
    let (mut own, mut result) = (Some(own), None);
    let others = run(halt, jobs, &mut |started| result = own.take().map(|own| own(started)));
    (result.expect("`run` calls it once"), others)
}

/// Apart from `alongside`, so that it is not compiled anew for each game.
fn run<'a, T: Send>(halt: &Stop, jobs: Vec<Job<'a, T>>, own: &mut dyn FnMut(usize)) -> Vec<T> {
    thread::scope(|scope| {
        let _guard = StopOnPanic(halt);
        let start = |job: Job<'a, T>| {
            let work = move || {
                let _guard = StopOnPanic(halt);
                job()
            };
            builder(0).spawn_scoped(scope, work).ok()
        };
        let started: Vec<_> = jobs.into_iter().map_while(start).collect();
        own(started.len());
        let ends = started.into_iter().map(|thread| thread.join());
        ends.map(|end| end.unwrap_or_else(|why| panic::resume_unwind(why))).collect()
    })
}

struct StopOnPanic<'a>(&'a Stop);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop();
        }
    }
}
