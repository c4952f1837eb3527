//! However a screen ends, the terminal is left as it was found.

use std::io::Read;
use std::{env, thread};

use portable_pty::CommandBuilder;

use crate::common::terminal::{Screen, Status, interact};
use crate::common::{Key, Result, Shared};
use crate::pty::{self, Process, Terminal};

const SCREENS: [&str; 5] =
    ["2048 --play", "tic_tac_toe", "connect_four", "eight_puzzle --play", "hanoi --play"];

#[test]
fn every_screen_survives_bad_keys_and_ends_on_each_way_out() {
    let ways_out = [("q", 0), ("\x1b", 0), ("\x04", 0), ("\x03", 130)];
    for (line, (key, code)) in SCREENS.into_iter().flat_map(|line| ways_out.map(|way| (line, way)))
    {
        let mut terminal = Terminal::run(line);
        assert!(terminal.shows("q quit").is_full_screen());
        // A function key, a control character and a letter from outside ASCII.
        terminal.press("\x1b[15~\x01é").shows("That key does nothing here.");
        terminal.press("Z").shows("The key z does nothing here.");
        terminal.press(key).exits(code);
    }
}

#[test]
fn ctrl_c_ends_a_search_that_would_never_end() {
    let mut terminal = Terminal::run("2048 --search minimax --depth 60");
    terminal.shows("Thinking").press("\x03").exits(130).shows("Stopped: score 0");
}

#[test]
fn a_terminal_that_hangs_up_ends_the_program_even_with_no_signal() {
    let mut command = pty::command("tic_tac_toe");
    command.set_controlling_tty(false);
    let (mut process, master, _) = Process::start(command);
    let (mut reader, mut seen) = (master.try_clone_reader().unwrap(), Vec::new());
    while !seen.ends_with(b"quit") {
        let mut byte = [0];
        reader.read_exact(&mut byte).unwrap();
        seen.extend(byte);
    }
    drop((reader, master));
    // Its summary has nowhere to go.
    assert_eq!(process.exit_code(), 1);
}

#[test]
fn a_small_window_says_so_and_a_larger_one_is_redrawn() {
    let mut terminal = Terminal::run("2048 --play");
    terminal.shows("q quit").resize(6, 60).shows("The window is too small");
    terminal.resize(24, 80).shows("r restart").press("q").exits(0);
}

#[test]
fn a_key_that_comes_with_a_resize_arrives() {
    let mut terminal = Terminal::run("hanoi --play");
    terminal.shows("q quit");
    for (rows, key) in (25..65).zip(["y", "z"].into_iter().cycle()) {
        terminal.resize(rows, 80).press(key).shows(&format!("The key {key} does nothing here."));
    }
    terminal.press("q").exits(0);
}

#[test]
fn the_last_key_of_a_long_burst_arrives() {
    // More than the terminal library reads at once. It ignores these, which say that focus came.
    let burst = "\x1b[I".repeat(1000) + "q";
    Terminal::run("hanoi --play").shows("q quit").press(&burst).exits(0);
}

/// Fails as it is told to.
struct Fragile;

impl Screen for Fragile {
    fn draw(&self) -> String {
        "fragile".to_owned()
    }
    fn legend(&self) -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }
    fn press(&mut self, key: Key) -> Result {
        match key {
            Key::Char('p') => panic!("broken in the loop"),
            Key::Char('t') => thread::spawn(|| panic!("broken on a thread")).join().unwrap(),
            _ => Err("broken politely".into()),
        }
    }
    fn advance(&mut self) -> Result<Status> {
        Ok(Status::Ready)
    }
    fn summary(&self) -> String {
        String::new()
    }
    fn json(&self) -> serde_json::Value {
        serde_json::Value::Null
    }
}

/// No example has a way to panic, so this test runs itself again, as a screen that does.
#[test]
fn a_panic_or_an_error_leaves_its_message_on_a_restored_terminal() {
    const AS_SCREEN: &str = "PLYWISE_TEST_AS_SCREEN";
    if env::var_os(AS_SCREEN).is_some() {
        return interact(Fragile, Shared { seed: 0, json: false }).unwrap();
    }
    let name = "restoring::a_panic_or_an_error_leaves_its_message_on_a_restored_terminal";
    for (key, message) in [("p", "in the loop"), ("t", "on a thread"), ("e", "politely")] {
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args(["--exact", name, "--nocapture"]);
        command.env(AS_SCREEN, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut terminal = Terminal::start(command);
        assert!(terminal.shows("fragile").is_full_screen());
        terminal.resize(60, 200).press(key).exits(101).shows(&format!("broken {message}"));
    }
}
