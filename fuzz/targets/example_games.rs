//! Any text is refused or holds positions of the examples' games. Othello's and the cube's parse back.
#![no_main]
// Only the readers are used, and some bring their own `common`.
#![allow(dead_code, clippy::duplicate_mod)]

#[path = "../../examples/common/mod.rs"]
mod common;
#[path = "../../examples/cube.rs"]
mod cube;
#[path = "../../examples/chess/epd.rs"]
mod epd;
#[path = "../../examples/othello/main.rs"]
mod othello;
#[path = "../../examples/chess/rules.rs"]
mod rules;
mod scratch;
#[path = "../../examples/sokoban.rs"]
mod sokoban;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use othello::Othello;

const CHESS: &str = "r3k2r/1P6/8/3pP3/8/2N3N1/8/R3K2R w KQkq d6 0 2 bm O-O exd6 bxa8=Q+ Nce4 e1c1 #3; am Ra1-a8; hmvc 7; id \"a;b\";";

const SOKOBAN: &str = "; 1\n#######\n#@$ .*#\n#-$.###\n#####\nTitle: two";
const CUBE: &str = "R U2 F' x L2' D B // a comment";

fuzz_target!(|text: &str| {
    for drawing in sokoban::drawings(text).into_iter().flatten() {
        _ = drawing.level().map(|level| sokoban::pushes_needed(&level.start()));
    }
    if let Ok(scramble) = text.parse::<cube::Scramble>() {
        assert_eq!(scramble.to_string().parse(), Ok(scramble));
    }
    _ = text.parse::<epd::Problems>();
    for game in text.parse::<othello::Positions>().into_iter().flat_map(|games| games.0) {
        assert_eq!(game.to_string().parse::<Othello>().unwrap().to_string(), game.to_string());
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let othello = Othello::default().to_string();
    let sample = [CHESS, &othello, SOKOBAN, CUBE][seed as usize % 4];
    scratch::mutate(sample.as_bytes(), data, size, most)
});
