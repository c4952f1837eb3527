//! Keys, from a keyboard or from lines of text.

use std::fmt;
use std::io::{BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

/// A longer line is read in pieces.
const LONGEST_LINE: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Enter,
    /// A printable character, in lower case.
    Char(char),
    Other,
}

pub enum Input {
    Key(Key),
    /// The window has a new size.
    Resize,
    /// `q`, Esc or Ctrl-D.
    Quit,
    /// Ctrl-C.
    Interrupt,
}

impl Key {
    /// What the keys 1 to `count` choose, from 0.
    pub fn choice(self, count: usize) -> Option<usize> {
        let Self::Char(digit) = self else { return None };
        (digit.to_digit(10)? as usize).checked_sub(1).filter(|&choice| choice < count)
    }

    /// The arrow that w, a, s or d stands for, or else the key itself.
    pub fn as_arrow(self) -> Self {
        match self {
            Self::Char('w') => Self::Up,
            Self::Char('a') => Self::Left,
            Self::Char('s') => Self::Down,
            Self::Char('d') => Self::Right,
            other => other,
        }
    }

    /// The answer to a key that has no use.
    pub fn refusal(self) -> String {
        format!("{self} does nothing here.")
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char(character) => write!(f, "The key {character}"),
            Self::Other => f.write_str("That key"),
            named => write!(f, "{named:?}"),
        }
    }
}

/// What is pressed on a terminal in raw mode. The channel closes when the terminal fails.
pub fn from_keyboard() -> Receiver<Input> {
    listen(|sender| {
        loop {
            match event::read().ok()? {
                Event::Key(key) if !key.is_release() => sender.send(pressed(key)).ok()?,
                Event::Resize(..) => sender.send(Input::Resize).ok()?,
                _ => {}
            }
        }
    })
}

/// The keys written on standard input: characters, and the words `left`, `right`, `up`, `down`,
/// `enter` and `space`. The channel closes at the end of the input.
pub fn from_text() -> Receiver<Input> {
    listen(|sender| {
        loop {
            let mut line = Vec::new();
            let read = std::io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line);
            read.ok().filter(|&bytes| bytes > 0)?;
            let line = String::from_utf8_lossy(&line).to_lowercase();
            let words = line.split(|c: char| c.is_whitespace() || matches!(c, ',' | '\u{feff}'));
            for input in words.flat_map(written) {
                sender.send(input).ok()?;
            }
        }
    })
}

/// Whether something was piped in. A pipe that stays open and silent, as some launchers leave it,
/// counts as nothing after two seconds, and `advice` then says how to wait for it.
pub fn has_piped_input(advice: &str) -> bool {
    if std::io::stdin().is_terminal() {
        return false;
    }
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        sender.send(std::io::stdin().lock().fill_buf().is_ok_and(|bytes| !bytes.is_empty()))
    });
    receiver.recv_timeout(Duration::from_secs(2)).unwrap_or_else(|_| {
        super::warn(format!("note: nothing has come on standard input; to wait for it, {advice}"));
        false
    })
}

/// Reads on a thread of its own, so that no wait for a key can hold up the screen.
fn listen(read: fn(SyncSender<Input>) -> Option<()>) -> Receiver<Input> {
    let (sender, receiver) = mpsc::sync_channel(64);
    thread::spawn(move || read(sender));
    receiver
}

fn pressed(event: KeyEvent) -> Input {
    Input::Key(match (event.code, event.modifiers == KeyModifiers::CONTROL) {
        (KeyCode::Char('c'), true) => return Input::Interrupt,
        (KeyCode::Char('d'), true) | (KeyCode::Esc, _) => return Input::Quit,
        (KeyCode::Char(character), false) => return typed(character.to_ascii_lowercase()),
        (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => Key::Enter,
        (KeyCode::Left, _) => Key::Left,
        (KeyCode::Right, _) => Key::Right,
        (KeyCode::Up, _) => Key::Up,
        (KeyCode::Down, _) => Key::Down,
        _ => Key::Other,
    })
}

fn written(word: &str) -> Vec<Input> {
    vec![Input::Key(match word {
        "left" => Key::Left,
        "right" => Key::Right,
        "up" => Key::Up,
        "down" => Key::Down,
        "enter" => Key::Enter,
        "space" => Key::Char(' '),
        _ => return word.chars().map(typed).collect(),
    })]
}

fn typed(character: char) -> Input {
    match character {
        'q' => Input::Quit,
        ' '..='~' => Input::Key(Key::Char(character)),
        _ => Input::Key(Key::Other),
    }
}
