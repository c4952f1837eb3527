//! Any text is refused or holds positions of chess or Othello; the latter parse back.
#![no_main]
// Only the readers are used, and Othello brings its own `common`.
#![allow(dead_code, clippy::duplicate_mod)]

#[path = "../../examples/common/mod.rs"]
mod common;
#[path = "../../examples/chess/epd.rs"]
mod epd;
#[path = "../../examples/othello/main.rs"]
mod othello;
#[path = "../../examples/chess/rules.rs"]
mod rules;
mod scratch;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use othello::Othello;

const CHESS: &str = "r3k2r/1P6/8/3pP3/8/2N3N1/8/R3K2R w KQkq d6 0 2 bm O-O exd6 bxa8=Q+ Nce4 e1c1 #3; am Ra1-a8; hmvc 7; id \"a;b\";";

fuzz_target!(|text: &str| {
    _ = text.parse::<epd::Problems>();
    for game in text.parse::<othello::Positions>().into_iter().flat_map(|games| games.0) {
        assert_eq!(game.to_string().parse::<Othello>().unwrap().to_string(), game.to_string());
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let sample = if seed % 2 == 0 { CHESS.to_owned() } else { Othello::default().to_string() };
    scratch::mutate(sample.as_bytes(), data, size, most)
});
