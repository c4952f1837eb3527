//! Records of the bundled games, as the first release wrote them. They hold the order of each
//! game's moves, their `Debug` and its start's key, so a change to any of those needs a migration.

use std::path::Path;

use plywise::arena::{Arena, Results};
use plywise::games::connect_four::ConnectFour;
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::SlidingPuzzle;
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::games::twenty48::Twenty48;
use plywise::prelude::*;

use crate::fingerprint;

fn assert_replays_and_resumes<G: Game + Sync>(name: &str, start: G) {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/arena/version_1").join(name);
    let players = start.players();
    let arena =
        ["a", "b"].into_iter().fold(Arena::new(start).games(2).move_cap(80), |arena, name| {
            arena.contender(name, || Random::new(0), Limits::none())
        });
    let copy = tempfile::NamedTempFile::new().unwrap();
    std::fs::copy(&stored, &copy).unwrap();
    // Resuming replays every game.
    let (read, resumed) = (Results::read(&stored).unwrap(), arena.run_recorded(&copy).unwrap());
    assert!(read.is_complete(), "{name}");
    assert_eq!(fingerprint(&resumed, players), fingerprint(&read, players), "{name}");
}

#[test]
fn each_bundled_game_replays_and_resumes() {
    assert_replays_and_resumes("tic_tac_toe.jsonl", TicTacToe::default());
    assert_replays_and_resumes("connect_four.jsonl", ConnectFour::default());
    assert_replays_and_resumes("2048.jsonl", Twenty48::default());
    assert_replays_and_resumes("sliding.jsonl", "867/254/3_1".parse::<SlidingPuzzle>().unwrap());
    assert_replays_and_resumes("hanoi.jsonl", Hanoi::new(4, 4).unwrap());
}
