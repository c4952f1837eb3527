//! The loop behind every playable screen.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};
use std::{env, panic, process, thread};

use crossterm::style::{Print, Stylize};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use super::keys::{self, Input, Key};
use super::output::say;
use super::{Result, Shared};

const FRAME: Duration = Duration::from_millis(30);
const MARGIN: &str = "  ";
const LEGEND_WIDTH: usize = 62;
/// What shells report for a program ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Something to play. No method may block, so that keys always get an answer.
pub trait Screen {
    /// The picture, in lines that may be styled.
    fn draw(&self) -> String;
    /// Each key, and what it does.
    fn legend(&self) -> Vec<(&'static str, &'static str)>;
    fn press(&mut self, key: Key) -> Result;
    /// Does whatever needs no key, such as playing a move that the bot has found.
    fn advance(&mut self) -> Result<Status>;
    /// What is left on the terminal afterwards.
    fn summary(&self) -> String;
    fn json(&self) -> serde_json::Value;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// It is the person's turn.
    Ready,
    /// Something is under way; look again after this long.
    Busy(Duration),
    Finished,
}

/// Whether there is a keyboard to read and a screen to draw on.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Plays `screen` until it finishes or the person quits, and prints its summary. With no terminal,
/// the keys come from standard input and each picture is printed as plain text.
pub fn interact(mut screen: impl Screen, shared: Shared) -> Result {
    let ending = if is_interactive() {
        on_terminal(&mut screen)
    } else {
        on_streams(&mut screen, !shared.json)
    };
    if shared.json {
        say!("{}", screen.json());
    } else {
        say!("{}", screen.summary());
    }
    drop(screen);
    match ending? {
        Ending::Interrupted => process::exit(INTERRUPTED),
        Ending::Normal => Ok(()),
    }
}

enum Ending {
    Normal,
    Interrupted,
}

fn on_terminal(screen: &mut impl Screen) -> Result<Ending> {
    let _full_screen = FullScreen::enter()?;
    let inputs = keys::from_keyboard();
    let (mut shown, mut next_frame) = (None, Instant::now());
    loop {
        let wait = match screen.advance()? {
            Status::Ready => FRAME,
            Status::Busy(wait) => wait.min(FRAME),
            Status::Finished => return Ok(Ending::Normal),
        };
        if Instant::now() >= next_frame {
            // A terminal that has hung up gives neither keys nor an error.
            if !io::stdin().is_terminal() {
                return Ok(Ending::Normal);
            }
            let picture = format!("\n{}\n\n{}", screen.draw(), legend(screen));
            // The size too, since a resize in the first moments raises no event.
            let frame = (picture, terminal::size().ok());
            if shown.as_ref() != Some(&frame) {
                show(&frame.0, frame.1)?;
            }
            (shown, next_frame) = (Some(frame), Instant::now() + FRAME);
        }
        match inputs.recv_timeout(wait) {
            Ok(Input::Key(key)) => screen.press(key)?,
            Ok(Input::Resize) => shown = None,
            Ok(Input::Interrupt) => return Ok(Ending::Interrupted),
            Ok(Input::Quit) | Err(RecvTimeoutError::Disconnected) => return Ok(Ending::Normal),
            Err(RecvTimeoutError::Timeout) => continue,
        }
        next_frame = Instant::now();
    }
}

/// Each key waits until the screen is ready for it, so a script plays the same game every time.
fn on_streams(screen: &mut impl Screen, prints: bool) -> Result<Ending> {
    let inputs = keys::from_text();
    if prints {
        say!("{}\n", unstyled(&legend(screen)));
    }
    let mut is_shown = false;
    loop {
        match screen.advance()? {
            Status::Finished => return Ok(Ending::Normal),
            Status::Busy(wait) => {
                is_shown = false;
                thread::sleep(wait);
                continue;
            }
            Status::Ready if prints && !is_shown => say!("{}\n", unstyled(&screen.draw())),
            Status::Ready => {}
        }
        is_shown = match inputs.recv_timeout(FRAME) {
            Ok(Input::Key(key)) => screen.press(key).map(|()| false)?,
            Err(RecvTimeoutError::Timeout) => true,
            Ok(_) | Err(RecvTimeoutError::Disconnected) => return Ok(Ending::Normal),
        };
    }
}

fn legend(screen: &impl Screen) -> String {
    let (mut text, mut width) = (String::new(), 0);
    for (key, action) in screen.legend().into_iter().chain([("q", "quit")]) {
        let length = key.chars().count() + action.len() + 4;
        if width + length > LEGEND_WIDTH {
            text.push('\n');
            width = 0;
        }
        text += &format!("{} {}   ", key.bold(), action.dim());
        width += length;
    }
    text
}

fn unstyled(picture: &str) -> String {
    let mut pieces = picture.split('\x1b');
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, text)| text));
    let text: String = [first].into_iter().chain(rest).collect();
    text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// Draws over the last picture in one write, which does not flicker.
fn show(picture: &str, size: Option<(u16, u16)>) -> io::Result<()> {
    // Some terminals do not know their size, and say 0.
    let rows = size.map(|(_, rows)| rows).filter(|&rows| rows > 0);
    let rows = usize::from(rows.unwrap_or(u16::MAX));
    let mut lines: Vec<&str> = picture.lines().collect();
    if lines.len() > rows {
        lines.retain(|line| !line.is_empty());
    }
    if lines.len() > rows {
        lines.truncate(rows - 1);
        lines.push("The window is too small. q quits.");
    }
    let mut bytes = Vec::new();
    for (row, line) in (0..).zip(lines) {
        queue!(bytes, cursor::MoveTo(0, row), Print(MARGIN), Print(line))?;
        queue!(bytes, Clear(ClearType::UntilNewLine))?;
    }
    queue!(bytes, Clear(ClearType::FromCursorDown))?;
    let mut stdout = io::stdout().lock();
    // After a panic on another thread, its message is what should be on the screen.
    if IS_FULL_SCREEN.load(Ordering::SeqCst) {
        stdout.write_all(&bytes)?;
    }
    stdout.flush()
}

static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);

/// Raw mode and the alternate screen, until it is dropped or any thread panics.
struct FullScreen;

impl FullScreen {
    fn enter() -> io::Result<Self> {
        // Unwinding would be too late: the message would vanish with the alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            Self::leave();
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        IS_FULL_SCREEN.store(true, Ordering::SeqCst);
        let entered = Self;
        let mut stdout = io::stdout();
        execute!(stdout, terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        Ok(entered)
    }

    fn leave() {
        let mut stdout = io::stdout().lock();
        if IS_FULL_SCREEN.swap(false, Ordering::SeqCst) {
            // These fail only on a terminal that is gone, and needs no restoring.
            _ = execute!(stdout, terminal::EnableLineWrap, terminal::LeaveAlternateScreen);
            _ = execute!(stdout, cursor::Show);
            _ = terminal::disable_raw_mode();
        }
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        Self::leave();
    }
}
