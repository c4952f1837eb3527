//! A real terminal to run a program on, and an emulator to read its screen.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::program;

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";

/// Only turns a hang into a failure: every wait ends as soon as its condition holds.
const WATCHDOG: Duration = Duration::from_secs(120);

pub fn command(line: &str) -> CommandBuilder {
    let (path, arguments) = program::resolve(line);
    let mut command = CommandBuilder::new(path);
    command.args(arguments);
    command
}

/// A program that is killed if its test ends first.
pub struct Process(Box<dyn Child + Send + Sync>);

impl Process {
    /// Starts `command` on a new terminal of 80 by 24, whose settings are also returned.
    pub fn start(mut command: CommandBuilder) -> (Self, Box<dyn MasterPty + Send>, String) {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let settings = settings(&*pair.master);
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        (Self(pair.slave.spawn_command(command).unwrap()), pair.master, settings)
    }

    pub fn exit_code(&mut self) -> u32 {
        let began = Instant::now();
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                return status.exit_code();
            }
            assert!(began.elapsed() < WATCHDOG, "the program does not end");
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            _ = self.0.kill();
            _ = self.0.wait();
        }
    }
}

fn settings(master: &dyn MasterPty) -> String {
    let termios = master.get_termios().unwrap();
    format!("{:?}", (termios.input_flags, termios.output_flags, termios.local_flags))
}

pub struct Terminal {
    process: Process,
    master: Box<dyn MasterPty + Send>,
    first_settings: String,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
}

impl Terminal {
    pub fn run(line: &str) -> Self {
        Self::start(command(line))
    }

    pub fn start(command: CommandBuilder) -> Self {
        let (process, master, first_settings) = Process::start(command);
        let (mut reader, (sender, output)) = (master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            // Linux can report the end while a program's last bytes are still on their way. A read
            // that begins after the end has been reported does wait for them.
            for _ in 0..2 {
                while let Ok(count @ 1..) = reader.read(&mut bytes) {
                    _ = sender.send(bytes[..count].to_vec());
                }
            }
        });
        let (keyboard, emulator) = (master.take_writer().unwrap(), vt100::Parser::new(24, 80, 0));
        Self { process, master, first_settings, keyboard, output, emulator }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// The words on the screen, with one space between them.
    pub fn text(&self) -> String {
        self.emulator.screen().contents().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Waits until the screen holds `words`.
    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        self.until(words, |text| text.contains(words).then_some(()));
        self
    }

    /// Waits until `find` finds something in the screen's text.
    #[track_caller]
    pub fn until<T>(&mut self, what: &str, find: impl Fn(&str) -> Option<T>) -> T {
        let began = Instant::now();
        loop {
            if let Some(found) = find(&self.text()) {
                return found;
            }
            let is_alive = self.read() && began.elapsed() < WATCHDOG;
            assert!(is_alive, "no {what:?} on\n{}", self.emulator.screen().contents());
        }
    }

    pub fn is_full_screen(&self) -> bool {
        self.emulator.screen().alternate_screen() && settings(&*self.master) != self.first_settings
    }

    /// Waits for the program to end with `code`, leaving the terminal as it was found.
    #[track_caller]
    pub fn exits(&mut self, code: u32) -> &mut Self {
        while self.read() {}
        let screen = self.emulator.screen();
        assert_eq!(self.process.exit_code(), code, "{}", screen.contents());
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(settings(&*self.master), self.first_settings);
        self
    }

    /// Waits for more output, and says whether there was any.
    #[track_caller]
    fn read(&mut self) -> bool {
        match self.output.recv_timeout(WATCHDOG) {
            Ok(bytes) => self.emulator.process(&bytes),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => panic!("stuck at\n{}", self.text()),
        }
        true
    }
}
