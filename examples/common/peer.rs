//! The other player of a game over TCP.
//!
//! Each side sends lines of text: a greeting that names the game, then each of its moves as the
//! key that plays it, and `bye` to leave. An empty line is a sign of life.

use std::io::{ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use super::Result;

pub const DEFAULT_PORT: u16 = 7333;
const LONGEST_MESSAGE: usize = 64;
const HEARTBEAT: Duration = Duration::from_secs(2);
const PATIENCE: Duration = Duration::from_secs(30);
const FAREWELL: &str = "bye";

pub enum Message {
    Move(String),
    Left,
}

pub struct Peer {
    stream: TcpStream,
    /// The greeting that has yet to arrive.
    awaited: Option<String>,
    unread: Vec<u8>,
    last_sent: Instant,
    last_heard: Instant,
    /// How long a silence means that the peer is lost.
    pub patience: Duration,
}

impl Peer {
    /// Waits for one player to join.
    pub fn host(address: &str, game: &str) -> Result<Self> {
        let listener = TcpListener::bind(&*resolve(address)?)
            .map_err(|error| format!("cannot host on {address}: {error}"))?;
        let bound = listener.local_addr()?;
        let name = match bound.ip().is_unspecified() {
            true => format!("THIS-MACHINE:{}", bound.port()),
            false => bound.to_string(),
        };
        super::warn(format_args!("Waiting: the other player needs --join {name} to begin."));
        Self::greet(listener.accept()?.0, game)
    }

    pub fn join(address: &str, game: &str) -> Result<Self> {
        let mut failure = ErrorKind::AddrNotAvailable.into();
        for candidate in resolve(address)? {
            match TcpStream::connect_timeout(&candidate, PATIENCE) {
                Ok(stream) => return Self::greet(stream, game),
                Err(error) => failure = error,
            }
        }
        Err(format!("cannot join {address}: {failure}; is --host running there?").into())
    }

    fn greet(stream: TcpStream, game: &str) -> Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_nonblocking(true)?;
        let (greeting, now) = (format!("plywise {game} 1"), Instant::now());
        let mut peer = Self {
            stream,
            awaited: Some(greeting.clone()),
            unread: Vec::new(),
            last_sent: now,
            last_heard: now,
            patience: PATIENCE,
        };
        peer.send(&greeting);
        Ok(peer)
    }

    /// A failure shows in [`receive`](Self::receive), after whatever the peer sent before it.
    pub fn send(&mut self, message: &str) {
        _ = self.stream.write_all(format!("{message}\n").as_bytes());
        self.last_sent = Instant::now();
    }

    /// The next message, if one has come. It does not wait.
    pub fn receive(&mut self) -> Result<Option<Message>> {
        if self.last_sent.elapsed() > HEARTBEAT {
            self.send("");
        }
        if !self.unread.contains(&b'\n') {
            self.read()?;
        }
        while let Some(line) = self.next_line()? {
            if line.is_empty() {
                continue;
            }
            match self.awaited.take() {
                Some(greeting) if line == greeting => {}
                Some(greeting) => {
                    return Err(format!("the other side sent {line:?}, not {greeting:?}").into());
                }
                None if line == FAREWELL => return Ok(Some(Message::Left)),
                None => return Ok(Some(Message::Move(line))),
            }
        }
        Ok(None)
    }

    fn read(&mut self) -> Result {
        let mut bytes = [0; 4 * LONGEST_MESSAGE];
        let cause = match self.stream.read(&mut bytes) {
            Ok(0) => "the connection was closed".to_owned(),
            Ok(count) => {
                self.unread.extend(&bytes[..count]);
                self.last_heard = Instant::now();
                return Ok(());
            }
            Err(error)
                if !matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
            {
                error.to_string()
            }
            Err(_) if self.last_heard.elapsed() < self.patience => return Ok(()),
            Err(_) => format!("nothing was heard for {:?}", self.patience),
        };
        Err(format!("lost the other player: {cause}").into())
    }

    fn next_line(&mut self) -> Result<Option<String>> {
        let end = self.unread.iter().position(|&byte| byte == b'\n');
        if end.unwrap_or(self.unread.len()) > LONGEST_MESSAGE {
            return Err(
                format!("the other side sent a message over {LONGEST_MESSAGE} bytes").into()
            );
        }
        let line = end.map(|end| self.unread.drain(..=end).collect::<Vec<u8>>());
        Ok(line.map(|line| String::from_utf8_lossy(&line).trim().to_owned()))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.send(FAREWELL);
        // Closing with bytes unread resets the connection, which can overtake the farewell.
        _ = self.stream.read(&mut [0; 1024]);
    }
}

/// Reads `PORT`, which is on this machine's loopback address, `HOST` or `HOST:PORT`.
fn resolve(address: &str) -> Result<Vec<SocketAddr>> {
    if address.bytes().all(|byte| byte.is_ascii_digit()) {
        let port =
            address.parse().map_err(|_| format!("`{address}` is no port: use 0 to 65535"))?;
        return Ok(vec![(Ipv4Addr::LOCALHOST, port).into()]);
    }
    let found = if address.contains(':') && address.parse::<IpAddr>().is_err() {
        address.to_socket_addrs()
    } else {
        (address, DEFAULT_PORT).to_socket_addrs()
    };
    Ok(found
        .map_err(|error| format!("`{address}` is not PORT, HOST or HOST:PORT: {error}"))?
        .collect())
}
