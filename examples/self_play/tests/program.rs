//! The program as its user meets it. Run these with `--release`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

const SMALL: &str = "--width 64 --blocks 1 --round-games 200 --round-playouts 16";

/// A network for Hex, put together from the format's description by a separate program. In every
/// position its two units are 3 and 1, its policy favours b4, and its value is tanh(−0.625).
const V1: &[u8] = include_bytes!("fixtures/v1.safetensors");

fn scratch(name: &str) -> PathBuf {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_file(&file);
    file
}

fn command(file: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_self_play"));
    command.arg("--file").arg(file).args(SMALL.split(' ')).args(args.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// What it printed, or its complaint.
fn run(file: &Path, args: &str, input: &str) -> Result<String, String> {
    let mut child = command(file, args).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// The games and the score of each point of the learning curve.
fn curve(output: &str) -> Vec<(u32, u32)> {
    let point = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        Some((words.get(1)?.parse().ok()?, words.get(4)?.strip_suffix('%')?.parse().ok()?))
    };
    output.lines().filter_map(point).collect()
}

#[test]
fn it_is_killed_resumes_improves_and_plays() {
    let file = scratch("killed.safetensors");
    let mut child = command(&file, "train --rounds 30").spawn().unwrap();
    let is_under_way =
        |bytes: Vec<u8>| !String::from_utf8_lossy(&bytes).contains(r#""rounds":"0""#);
    while !fs::read(&file).is_ok_and(is_under_way) {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it saved a round");
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let output =
        run(&file, "--rounds 30", &format!("nine\n{}", "1\n2\n3\n4\n5\n6\n7\n".repeat(21)))
            .unwrap();
    assert!(output.starts_with("resuming"), "{output}");
    let [(0, before), .., (6000, after)] = curve(&output)[..] else { panic!("{output}") };
    assert!(after >= before + 15, "{output}");
    assert!(
        output.contains("The moves are") && output.ends_with("The network wins.\n"),
        "{output}"
    );

    let list = scratch("positions.txt");
    for end in ["\n", "\r\n", "\r"] {
        fs::write(&list, format!("121212 18{end}44556 -18{end}")).unwrap();
        let kept = command(&file, "positions").arg(&list).output().unwrap().stdout;
        assert!(String::from_utf8(kept).unwrap().contains("1 of 1 positions"), "{end:?}");
    }
    assert!(run(&file, "match --games 2 --rival 10", "").unwrap().contains("Mcts at 10"));
}

#[test]
fn hex_learns_too_and_a_file_that_does_not_fit_is_refused() {
    let file = scratch("hex.safetensors");
    let output = run(&file, "--game hex --rounds 9", "d4\nq\n").unwrap();
    assert!(output.contains("The network plays"), "{output}");
    // A policy that knows nothing has a loss of ln 25.
    let last = output.lines().rfind(|line| line.contains('%')).unwrap();
    let loss: f32 = last.split_whitespace().nth(2).unwrap().parse().unwrap();
    assert!(loss < 25f32.ln() - 0.2, "{output}");

    assert!(run(&file, "train", "").unwrap_err().contains("its game is hex, not connect-four"));
    let bytes = fs::read(&file).unwrap();
    fs::write(&file, &bytes[..bytes.len() / 2]).unwrap();
    assert!(
        run(&file, "--game hex train", "").unwrap_err().contains("not a whole safetensors file")
    );
    assert!(run(&scratch("absent"), "play", "").unwrap_err().contains("absent"));
}

#[test]
fn a_file_of_version_1_still_opens() {
    let file = scratch("v1.safetensors");
    fs::write(&file, V1).unwrap();
    let output = run(&file, "--game hex train --rounds 7", "").unwrap();
    assert!(output.contains("after round 7"), "{output}");
    assert_eq!(curve(&output), [(0, 25), (1400, 50)]);
    assert!(output.contains("1:23     1400        2.500       0.750"), "{output}");
    let output = run(&file, "--game hex play --second --playouts 2", "").unwrap();
    assert!(output.starts_with("The network plays b4 (+0.55)"), "{output}");
}

#[test]
fn a_file_that_is_newer_too_large_or_senseless_is_refused() {
    let file = scratch("senseless.safetensors");
    let refusal = || run(&file, "--game hex play", "").unwrap_err();
    for (cause, old, new) in [
        ("newer format 2", &br#"version":"1"#[..], &br#"version":"2"#[..]),
        ("has 0 weights", br#"width":"2"#, br#"width":"0"#),
        ("no `input` of [51, 3]", br#"width":"2"#, br#"width":"3"#),
        ("no `blocks.1.in`", br#"blocks":"1"#, br#"blocks":"2"#),
        ("its `seconds`", br#"seconds":"83"#, br#"seconds":"-3"#),
        ("row 2 of `curve`", br#"rounds":"7"#, br#"rounds":"6"#),
        ("`value` is not finite", &0.125f32.to_le_bytes(), &f32::NAN.to_le_bytes()),
    ] {
        let at = V1.windows(old.len()).rposition(|bytes| bytes == old).unwrap();
        fs::write(&file, [&V1[..at], new, &V1[at + old.len()..]].concat()).unwrap();
        assert!(refusal().contains(cause), "{cause}: {}", refusal());
    }
    fs::File::create(&file).unwrap().set_len((1 << 30) + 1).unwrap();
    assert!(refusal().contains("at most 1024 MiB"), "{}", refusal());
    fs::remove_file(&file).unwrap();

    let mut too_wide = Command::new(env!("CARGO_BIN_EXE_self_play"));
    too_wide.args(["train", "--width", "4096", "--blocks", "8", "--file"]).arg(&file);
    let complaint = String::from_utf8(too_wide.output().unwrap().stderr).unwrap();
    assert!(complaint.contains("not 1 to 250000000"), "{complaint}");
}
