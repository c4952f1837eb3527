//! Another program that is talked to in lines, never blocks its caller, and ends with it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// A longer line arrives in pieces.
const LONGEST_LINE: u64 = 1 << 16;
/// How long an engine has to quit by itself.
const TIME_TO_QUIT: Duration = Duration::from_millis(200);

pub struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
    _watchdog: Watchdog,
}

/// Why no line came.
pub enum Silence {
    Ended,
    TimedOut,
}

impl Silence {
    pub fn describe(self, awaited: &str, patience: Duration) -> String {
        match self {
            Self::Ended => format!("ended before it sent `{awaited}`"),
            Self::TimedOut => format!("sent no `{awaited}` in {patience:.1?}"),
        }
    }
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let watchdog = Watchdog::over(&mut command)?;
        let mut child = command.spawn()?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");

        let (input, to_write) = mpsc::channel();
        thread::spawn(move || {
            to_write.iter().try_for_each(|line: String| stdin.write_all((line + "\n").as_bytes()))
        });
        let (was_read, output) = mpsc::sync_channel(64);
        thread::spawn(move || {
            let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
            while let Ok(1..) = (&mut stdout).take(LONGEST_LINE).read_until(b'\n', &mut line)
                && was_read.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        });
        Ok(Self { child, input, output, _watchdog: watchdog })
    }

    /// A failure shows in [`receive`](Self::receive).
    pub fn send(&mut self, line: String) {
        _ = self.input.send(line);
    }

    pub fn receive(&mut self, patience: Duration) -> Result<String, Silence> {
        // A program that never stops talking must run out of time too.
        if patience.is_zero() {
            return Err(Silence::TimedOut);
        }
        self.output.recv_timeout(patience).map_err(|error| match error {
            RecvTimeoutError::Timeout => Silence::TimedOut,
            RecvTimeoutError::Disconnected => Silence::Ended,
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit".into());
        let asked = Instant::now();
        while self.receive(TIME_TO_QUIT.saturating_sub(asked.elapsed())).is_ok() {}
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A shell that kills its own process group as soon as its input closes. The engine joins that group.
/// So the engine and whatever it started end when this is dropped, and also if this program is killed.
struct Watchdog(Option<Child>);

impl Watchdog {
    #[cfg(unix)]
    fn over(engine: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read line; kill -s KILL 0"]).stdin(Stdio::piped()).stdout(Stdio::null());
        let shell = shell.process_group(0).spawn()?;
        engine.process_group(shell.id() as i32);
        Ok(Self(Some(shell)))
    }

    #[cfg(not(unix))]
    fn over(_: &mut Command) -> io::Result<Self> {
        Ok(Self(None))
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes its input first.
        _ = self.0.as_mut().map(Child::wait);
    }
}
