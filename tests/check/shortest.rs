//! Violations that lie beyond the breadth-first pass.

use plywise::check::{Checker, Rule};
use plywise::prelude::*;

use crate::broken::{Climb, Flaw};

/// Writes digits, so that no two lines meet, and jams at the twelfth 7. Player 1 only watches.
#[derive(Clone, Hash, Default)]
struct Typist(Vec<u8>);

impl Game for Typist {
    type Move = u8;

    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        Turn::Player(0)
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        if self.0.iter().filter(|&&digit| digit == 7).count() < 12 {
            moves.extend(0..10);
        }
    }
    fn play(&mut self, digit: &u8) {
        self.0.push(*digit);
    }
}

#[test]
fn moves_that_do_not_matter_are_dropped() {
    for seed in 0..5 {
        let violation =
            Checker::new().seed(seed).nodes(10_000).rules(&Typist::default()).unwrap_err();
        assert_eq!((violation.rule(), violation.moves()), (Rule::NoMoves, &[7; 12][..]));
    }
}

#[test]
fn shortcuts_between_games_are_taken() {
    // Random play takes about 140 moves, the fewest are 100, and dropping any misses the trap.
    let start = Climb::new(Flaw::Duplicate, 300);
    let violation = Checker::new().nodes(20_000).rules(&start).unwrap_err();
    assert_eq!(start.after(violation.moves()).total, 300);
    assert!(violation.moves().len() < 110, "{violation}");
}

#[test]
fn both_lines_to_a_deep_partial_key_replay() {
    let start = Climb::new(Flaw::KeyWithoutMover, 300);
    let violation = Checker::new().nodes(20_000).rules(&start).unwrap_err();
    let lines = [violation.moves(), violation.other_moves().unwrap()];
    let [one, other] = lines.map(|line| start.after(line));
    assert_eq!(one.key(), other.key());
    assert_ne!(one.mover, other.mover);
    assert!(lines.iter().all(|line| line.len() < 110), "{violation}");
}

#[test]
fn the_seed_decides_the_games() {
    let run = |seed| Checker::new().seed(seed).nodes(5000).move_cap(6).rules(&Typist::default());
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}
