//! Builds the examples, and runs them into pipes.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

pub const EXAMPLES: [&str; 7] =
    ["2048", "study_2048", "tic_tac_toe", "eight_puzzle", "hanoi", "connect_four", "compare"];
/// These take no flags, and print with `println!`.
pub const TUTORIALS: [&str; 4] =
    ["tutorial_tic_tac_toe", "tutorial_eight_puzzle", "tutorial_hanoi", "tutorial_2048"];

/// `cargo test --test examples` builds no example, and one that is lying about may be stale.
static BUILT: LazyLock<Result<HashMap<String, PathBuf>, String>> = LazyLock::new(|| {
    let output = Command::new(env!("CARGO"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["build", "--offline", "--message-format=json-render-diagnostics", "--target-dir"])
        .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap())
        .args((!cfg!(debug_assertions)).then_some("--release"))
        .args(EXAMPLES.iter().chain(&TUTORIALS).flat_map(|name| ["--example", name]))
        .output()
        .map_err(|error| error.to_string())?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into_owned());
    }
    let executable = |message: Value| {
        Some((message["target"]["name"].as_str()?.into(), message["executable"].as_str()?.into()))
    };
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    Ok(messages.map(Result::unwrap).filter_map(executable).collect())
});

/// The path of the example that `line` starts with, and the words after it.
pub fn resolve(line: &str) -> (&'static Path, Vec<&str>) {
    let built = BUILT.as_ref().unwrap_or_else(|error| panic!("the examples do not build: {error}"));
    let mut words = line.split_whitespace();
    (&built[words.next().unwrap()], words.collect())
}

pub fn command(line: &str) -> Command {
    let (path, arguments) = resolve(line);
    let mut command = Command::new(path);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.current_dir(env!("CARGO_TARGET_TMPDIR"));
    command
}

pub fn run(line: &str) -> Ran {
    feed(line, "")
}

pub fn feed(line: &str, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command(line).spawn().unwrap();
    // A program may rightly end before it has read everything.
    _ = child.stdin.take().unwrap().write_all(input.as_ref());
    finish(child)
}

pub fn finish(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    Ran {
        code: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn text(&self) -> &str {
        assert_eq!(self.code, Some(0), "{self:#?}");
        &self.out
    }

    #[track_caller]
    pub fn lines(&self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The only line.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(self.text()).unwrap()
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.text().contains(words), "no {words:?} in\n{}", self.out);
        self
    }

    /// Exit code 1 is a failure and 2 a misuse of flags; a panic would be 101.
    #[track_caller]
    pub fn fails(&self, code: i32, words: &str) {
        assert!(self.code == Some(code) && self.err.contains(words), "no {words:?}: {self:#?}");
    }
}

/// The position in the `board` field of a line.
pub fn board<G: std::str::FromStr<Err: std::fmt::Debug>>(line: &Value) -> G {
    line["board"].as_str().unwrap().parse().unwrap()
}
