//! What shows only in games more one-sided than random play gives.

use plywise::check::{Checker, Rule};
use plywise::prelude::*;

const TURNS: u8 = 80;
const HEALTH: u8 = 10;

/// Each player in turn has ten moves, and one of them attacks. It hits on a coin's toss. Random play
/// lands two hits a side before the turns run out, and a win takes ten.
#[derive(Clone, Default, Hash)]
struct Duel {
    wounds: [u8; 2],
    turns: u8,
    is_tossing: bool,
    /// It keeps the game too large to be seen whole.
    steps: u32,
}

impl Game for Duel {
    type Move = u32;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.wounds.iter().position(|&wounds| wounds == HEALTH) {
            Some(loser) => Turn::Over(Outcome::Loss(loser)),
            None if self.turns == TURNS => Turn::Over(Outcome::Draw),
            None if self.is_tossing => Turn::Chance,
            None => Turn::Player(usize::from(self.turns % 2)),
        }
    }
    fn moves(&self, moves: &mut Moves<u32>) {
        moves.extend(0..if self.is_tossing { 2 } else { 10 });
    }
    fn play(&mut self, &mv: &u32) {
        self.steps = self.steps.wrapping_mul(11).wrapping_add(mv);
        if self.is_tossing {
            self.wounds[usize::from(1 - self.turns % 2)] += mv as u8;
        }
        self.is_tossing = !self.is_tossing && mv == 0;
        self.turns += u8::from(!self.is_tossing);
    }
}

fn lead(duel: &Duel, player: Player) -> f32 {
    f32::from(duel.wounds[1 - player]) - f32::from(duel.wounds[player])
}

fn checker() -> Checker {
    Checker::new().nodes(40_000)
}

#[test]
fn a_win_that_random_play_never_reaches_needs_a_range() {
    assert_eq!(checker().evaluator(&Duel::default(), lead).unwrap_err().rule(), Rule::NoRange);
}

#[test]
fn a_range_must_hold_the_estimates_of_a_rout() {
    let within = |most: f32| {
        checker().evaluator(&Duel::default(), eval::from_fn(lead).with_range(-most..=most))
    };
    assert_eq!(within(7.0).unwrap_err().rule(), Rule::OutOfRange);
    within(9.0).unwrap();
}
