//! What a game says about repetition and about its heap.

use plywise::check::{self, Rule};
use plywise::prelude::*;

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
enum Flaw {
    None,
    CountOfOne,
    KeyWithoutMover,
    KeyWithoutCell,
    PanicsForItsSize,
}

/// Players push a counter along four cells, until a clock draws the game.
#[derive(Clone, Hash)]
struct Shuttle {
    cell: i8,
    mover: Player,
    clock: u8,
    flaw: Flaw,
}

impl Game for Shuttle {
    type Move = i8;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        if self.clock == 9 { Turn::Over(Outcome::Draw) } else { Turn::Player(self.mover) }
    }
    fn moves(&self, moves: &mut Moves<i8>) {
        moves.extend((-1..=1).filter(|step| (0..4).contains(&(self.cell + step))));
    }
    fn play(&mut self, step: &i8) {
        (self.cell, self.mover, self.clock) = (self.cell + step, 1 - self.mover, self.clock + 1);
    }
    fn repetition_draws(&self) -> bool {
        true
    }
    fn repetition_count(&self) -> u32 {
        if self.flaw == Flaw::CountOfOne { 1 } else { 2 }
    }
    fn repetition_key(&self) -> u64 {
        let mover = if self.flaw == Flaw::KeyWithoutMover { 0 } else { self.mover as u64 };
        mover + if self.flaw == Flaw::KeyWithoutCell { 0 } else { 2 * self.cell as u64 }
    }
    fn heap_bytes(&self) -> Option<usize> {
        assert!(self.flaw != Flaw::PanicsForItsSize || self.cell < 3, "too far to measure");
        None
    }
}

fn shuttle(flaw: Flaw) -> Shuttle {
    Shuttle { cell: 0, mover: 0, clock: 0, flaw }
}

#[test]
fn a_repetition_key_may_leave_out_a_clock() {
    assert!(check::rules(&shuttle(Flaw::None)).unwrap().is_exhaustive());
}

#[test]
fn each_flaw_is_named_with_the_fewest_moves() {
    for (flaw, rule, length, words) in [
        (Flaw::CountOfOne, Rule::BadRepetition, 0, "the repetition count is 1"),
        (Flaw::KeyWithoutMover, Rule::BadRepetition, 1, "differs in `Game::turn`"),
        (Flaw::KeyWithoutCell, Rule::BadRepetition, 1, "differs in `Game::moves`"),
        (Flaw::PanicsForItsSize, Rule::Panic, 3, "too far to measure"),
    ] {
        let violation = check::rules(&shuttle(flaw)).unwrap_err();
        assert_eq!((violation.rule(), violation.moves().len()), (rule, length), "{violation}");
        assert!(violation.to_string().contains(words), "{violation}");
    }
}
