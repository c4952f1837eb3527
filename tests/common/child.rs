//! Runs one test of this program again, in a process that can be killed or starved of disk.

// Each test uses a part of it.
#![allow(dead_code)]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

const PATH: &str = "PLYWISE_TEST_CHILD";

/// The file to work on, if this process is the child.
pub fn path() -> Option<PathBuf> {
    env::var_os(PATH).map(PathBuf::from)
}

/// The test that calls this, as a child that works on `path`.
pub fn command(path: &Path) -> Command {
    with_test(Command::new(env::current_exe().unwrap()), path)
}

/// What happens to a write beyond the room that is left.
#[cfg(unix)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overflow {
    /// It fails, as on a full disk.
    Fails,
    /// The system kills the process in the middle of it.
    Kills,
}

/// Runs a child whose files cannot pass `blocks` of 512 bytes. It has to write beyond that, and to
/// pass its test if it lives.
#[cfg(unix)]
pub fn run_out_of_room(path: &Path, blocks: u32, overflow: Overflow) {
    let trap = if overflow == Overflow::Fails { "trap '' XFSZ;" } else { "" };
    let script = format!("{trap} ulimit -c 0; ulimit -f {blocks}; exec \"$0\" \"$@\"");
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(script).arg(env::current_exe().unwrap());
    let output = with_test(shell, path).output().unwrap();
    assert_eq!(output.status.code(), (overflow == Overflow::Fails).then_some(0), "{output:?}");
}

fn with_test(mut command: Command, path: &Path) -> Command {
    // The harness names each test's thread after it.
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]).env(PATH, path);
    command.stdout(Stdio::null()).stderr(Stdio::piped());
    command
}

/// The names of the files in `folder`, in order.
pub fn names_in(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
