//! The one reading of a `threads` option.

const MOST_THREADS: usize = 1024;

/// 0 asks for one on each core.
pub(crate) fn count(asked: usize) -> usize {
    match asked {
        // The web starts none, so work and memory must not be shared out.
        _ if cfg!(all(target_family = "wasm", target_os = "unknown")) => 1,
        0 => std::thread::available_parallelism().map_or(1, usize::from),
        _ => asked.min(MOST_THREADS),
    }
}
