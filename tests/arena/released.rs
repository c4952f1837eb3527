//! Records of the bundled games, as the first release wrote them. They hold the order of each
//! game's moves, their `Debug` and its start's key, so a change to any of those needs a migration.

use std::hash::Hash;
use std::ops::AddAssign;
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

/// The places of two runners; then the steps that each has taken, and who is to move.
#[derive(Clone, Hash)]
struct Race<Place>([Place; 2], [i32; 3]);

impl<Place: Copy + Hash + From<u8> + AddAssign + Ord> Game for Race<Place> {
    type Move = u8;

    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        let winner = self.0.iter().position(|&place| place > 9.into());
        winner.map_or(Turn::Player(self.1[2] as usize), |first| Turn::Over(Outcome::Win(first)))
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend(1..=3);
    }
    fn play(&mut self, &length: &u8) {
        let mover = self.1[2] as usize;
        self.0[mover] += length.into();
        self.1[mover] += 1;
        self.1[2] ^= 1;
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn a_game_whose_default_key_has_changed_resumes() {
    assert_replays_and_resumes("race.jsonl", Race([1usize, 2], [-1, 7, 0]));
}

/// A hasher cannot tell `usize` from `u32` on wasm32, nor from `u64` on a 64-bit machine.
#[test]
fn a_key_is_the_same_for_either_width_of_usize() {
    assert_eq!(Race([1u32, 2], [-1, 7, 0]).key(), Race([1u64, 2], [-1, 7, 0]).key());
    assert_eq!(Race([-1i32, 2], [0; 3]).key(), Race([-1i64, 2], [0; 3]).key());
}
