//! The one reading of a `threads` option.

const MOST_THREADS: usize = 1024;

/// 0 asks for one on each core.
pub(crate) fn count(asked: usize) -> usize {
    match asked {
        0 => std::thread::available_parallelism().map_or(1, usize::from),
        _ => asked.min(MOST_THREADS),
    }
}
