//! Tic-tac-toe against a peer that misbehaves. Every socket is on a loopback port opened here.

use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::time::Duration;

use crate::common::peer::Peer;
use crate::program::{Ran, command, finish, run};

const GREETING: &str = "plywise tic-tac-toe 1\n";

fn listen() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

/// Lets the example join as O, against a host that sends `bytes` and no more.
fn join(bytes: &[u8]) -> Ran {
    let (listener, port) = listen();
    let mut child = command(&format!("tic_tac_toe --join {port}")).spawn().unwrap();
    // Held open, so that only the peer can end the game.
    let _keyboard = child.stdin.take().unwrap();
    let (mut stream, _) = listener.accept().unwrap();
    // The example may have hung up already.
    _ = stream.write_all(bytes);
    _ = stream.shutdown(Shutdown::Write);
    finish(child)
}

#[test]
fn a_bad_message_ends_the_game_and_says_why() {
    let cases = [
        ("0\n", "illegal move \"0\""),
        ("10\n", "illegal move \"10\""),
        ("\x1b[2J\n", "illegal move \"\\u{1b}[2J\""),
        ("5\n6\n", "\"6\" out of turn"),
        (&"5".repeat(10_000), "over 64 bytes"),
        (&format!("{}5\n", " ".repeat(64)), "over 64 bytes"),
        ("5\n", "lost the other player"),
        ("5", "lost the other player"),
    ];
    for (messages, complaint) in cases {
        join(format!("{GREETING}{messages}").as_bytes()).fails(1, complaint);
    }
    join(b"GET / HTTP/1.1\r\n").fails(1, "sent \"GET / HTTP/1.1\", not");
    join(b"\xff\xfe\n").fails(1, "not \"plywise tic-tac-toe 1\"");
}

#[test]
fn a_peer_may_end_its_lines_with_crlf_and_leave() {
    join(b"plywise tic-tac-toe 1\r\n\r\n5\r\nbye\r\n").says(". X .").says("other player left");
}

#[test]
fn the_host_is_on_loopback_and_refuses_a_taken_cell() {
    let mut child = command("tic_tac_toe --host 0").spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    let mut notice = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut notice).unwrap();
    let address = notice.split_whitespace().find(|word| word.starts_with("127.0.0.1:")).unwrap();
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(GREETING.as_bytes()).unwrap();
    keyboard.write_all(b"5\n").unwrap();

    let lines = BufReader::new(&stream).lines().map(Result::unwrap);
    let heard: Vec<String> = lines.filter(|line| !line.is_empty()).take(2).collect();
    assert_eq!(heard, [GREETING.trim(), "5"]);
    stream.write_all(b"5\n").unwrap();
    finish(child).fails(1, "illegal move \"5\"");
}

#[test]
fn a_silent_peer_is_lost() {
    let (_listener, port) = listen();
    let mut peer = Peer::join(&port.to_string(), "tic-tac-toe").unwrap();
    peer.patience = Duration::MAX;
    assert!(peer.receive().unwrap().is_none());
    peer.patience = Duration::ZERO;
    assert!(peer.receive().err().unwrap().to_string().contains("nothing was heard"));
}

#[test]
fn a_bad_address_is_named() {
    let (_listener, port) = listen();
    run(&format!("tic_tac_toe --host {port}")).fails(1, &format!("cannot host on {port}"));
    run("tic_tac_toe --join 70000").fails(1, "`70000` is no port");
    run("tic_tac_toe --join 127.0.0.1:x").fails(1, "is not PORT, HOST or HOST:PORT");
}
