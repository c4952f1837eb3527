//! Peak memory, as the system sees it.
//!
//! A counting allocator would slow a peer that allocates often, and would charge it for capacity
//! that it never touches. So each job runs alone in a new process, which reports its own peak.

use std::process::{self, Command};
use std::sync::Mutex;
use std::time::Duration;
use std::{env, fs};

use crate::race::Lap;

/// Names the job of such a process.
const JOB: &str = "PEERS_JOB";

static ROW: Mutex<&str> = Mutex::new("");

pub fn enter_row(name: &'static str) {
    *ROW.lock().expect("nothing panics with the lock") = name;
}

/// Runs `work` in a new process. Returns its lap, and the megabytes that it adds to the peak,
/// which are NaN on other systems than Linux.
///
/// That process runs the current row up to the call with this `name`, so call it before any race.
pub fn alone(name: &str, work: impl FnOnce() -> Lap) -> (Lap, f64) {
    match env::var(JOB) {
        Ok(job) if job == name => {
            let before = peak();
            let Lap { time, count } = work();
            println!("{} {count} {}", time.as_secs_f64(), peak() - before);
            process::exit(0)
        }
        Ok(_) => (Lap::default(), f64::NAN),
        Err(_) => {
            let row = *ROW.lock().expect("nothing panics with the lock");
            let program = env::current_exe().expect("the benchmark has a path");
            let output = Command::new(program).arg(row).env(JOB, name).output();
            let output = output.expect("the benchmark can start itself");
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            let text = String::from_utf8_lossy(&output.stdout);
            let mut figures = text.split_whitespace().rev().flat_map(str::parse::<f64>);
            let [peak, count, seconds] = [(); 3].map(|()| figures.next().expect("it has reported"));
            (Lap { time: Duration::from_secs_f64(seconds), count: count as u64 }, peak)
        }
    }
}

/// The most megabytes that this process has had resident.
pub fn peak() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kibibytes = line.and_then(|line| line.trim_end_matches("kB").trim().parse().ok());
    kibibytes.unwrap_or(f64::NAN) * 1024.0 / 1e6
}
