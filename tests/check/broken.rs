//! One small game, with a choice of flaws.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::rc::Rc;

use plywise::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    None,
    Stuck,
    Duplicate,
    Weight(u32),
    AllWeightsZero,
    GhostMover,
    GhostWinner,
    GhostTeam,
    PlayerLeaves,
    NanPoints,
    KeyWithoutMover,
    KeyWithoutLast,
    HashWithoutLast,
    UndoForgetsMover,
    UndoKeepsOneMove,
    SecretDice,
    ShuffledMoves,
    SharedState,
    DeniesSolution,
    PanicsInPlay,
    PanicsInMoves,
}

/// Players add 1, 2 or 3 in turn, and whoever passes `trap + 5` wins. Most flaws wait at `trap`.
#[derive(Clone, Debug)]
pub struct Climb {
    pub flaw: Flaw,
    pub trap: u32,
    pub total: u32,
    pub mover: Player,
    /// The last move. After a 3 the next may not be a 1.
    pub last: u32,
    earlier: Vec<u32>,
    shared: Rc<Cell<u32>>,
}

impl Climb {
    pub fn new(flaw: Flaw, trap: u32) -> Self {
        Self { flaw, trap, total: 0, mover: 0, last: 0, earlier: vec![], shared: Rc::default() }
    }

    pub fn after(&self, line: &[u32]) -> Self {
        let mut game = self.clone();
        line.iter().for_each(|step| game.try_play(step).unwrap());
        game
    }

    fn springs(&self, flaw: Flaw) -> bool {
        self.flaw == flaw && self.total == self.trap
    }

    fn tick(&self) -> u32 {
        self.shared.replace(self.shared.get() + 1)
    }
}

impl Hash for Climb {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let last = if self.flaw == Flaw::HashWithoutLast { 0 } else { self.last };
        let shared = if self.flaw == Flaw::SharedState { self.shared.get() } else { 0 };
        (self.total, self.mover, last, shared).hash(state);
    }
}

impl Game for Climb {
    type Move = u32;

    fn players(&self) -> usize {
        if self.springs(Flaw::PlayerLeaves) { 1 } else { 2 }
    }

    fn turn(&self) -> Turn {
        match self.flaw {
            _ if self.total > self.trap + 5 => Turn::Over(Outcome::Win(1 - self.mover)),
            _ if self.total != self.trap => Turn::Player(self.mover),
            Flaw::Weight(_) | Flaw::AllWeightsZero => Turn::Chance,
            Flaw::GhostMover => Turn::Player(2),
            Flaw::GhostWinner => Turn::Over(Outcome::Win(2)),
            _ => Turn::Player(self.mover),
        }
    }

    fn moves(&self, moves: &mut Moves<u32>) {
        assert!(!self.springs(Flaw::PanicsInMoves), "fell off at {}", self.total);
        if !self.springs(Flaw::Stuck) {
            moves.extend(1 + u32::from(self.last == 3)..=3);
        }
        if self.springs(Flaw::Duplicate) {
            moves.push(2);
        }
        if self.springs(Flaw::ShuffledMoves) && self.tick().is_multiple_of(3) {
            moves.reverse();
        }
    }

    fn play(&mut self, step: &u32) {
        assert!(!(self.springs(Flaw::PanicsInPlay) && *step == 3), "too high");
        if self.springs(Flaw::SecretDice) {
            self.total += self.tick() % 2;
        }
        if self.springs(Flaw::SharedState) {
            self.shared.set(*step);
        }
        if self.flaw == Flaw::UndoKeepsOneMove && self.total >= self.trap {
            self.earlier.clear();
        }
        self.earlier.push(self.last);
        (self.total, self.mover, self.last) = (self.total + step, 1 - self.mover, *step);
    }

    fn undo() -> Option<fn(&mut Self, &u32)> {
        Some(|game, step| {
            game.total -= step;
            game.last = game.earlier.pop().unwrap_or(0);
            if !game.springs(Flaw::UndoForgetsMover) {
                game.mover = 1 - game.mover;
            }
        })
    }

    fn team(&self, player: Player) -> Player {
        if self.springs(Flaw::GhostTeam) { 1 - player } else { player }
    }

    fn weight(&self, step: &u32) -> f32 {
        match self.flaw {
            Flaw::Weight(bits) if *step == 2 => f32::from_bits(bits),
            Flaw::AllWeightsZero => 0.0,
            _ => 5.0,
        }
    }

    fn points(&self, player: Player) -> f32 {
        if self.springs(Flaw::NanPoints) && player == 1 { f32::NAN } else { 0.0 }
    }

    fn may_be_solvable(&self) -> bool {
        self.flaw != Flaw::DeniesSolution
    }

    fn key(&self) -> u64 {
        let mover = if self.springs(Flaw::KeyWithoutMover) { 0 } else { self.mover as u32 };
        let forgets = self.springs(Flaw::KeyWithoutLast) || self.flaw == Flaw::HashWithoutLast;
        u64::from(self.total * 8 + if forgets { 0 } else { self.last * 2 } + mover)
    }
}

/// Says 0 in a range of −1 to 1, except to player 1 at the trap.
pub struct Slip(pub f32);

impl Evaluator<Climb> for Slip {
    fn evaluate(&mut self, game: &Climb, player: Player) -> f32 {
        if game.total == game.trap && player == 1 { self.0 } else { 0.0 }
    }

    fn range(&self) -> Option<RangeInclusive<f32>> {
        Some(-1.0..=1.0)
    }
}

/// A walk on an endless grid to the origin. A step along `x` costs 2, and one along `y` costs 3.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Grid(pub i32, pub i32);

impl Grid {
    pub fn distance(&self) -> u32 {
        2 * self.0.unsigned_abs() + 3 * self.1.unsigned_abs()
    }

    pub fn after(mut self, line: &[(i32, i32)]) -> Self {
        line.iter().for_each(|step| self.try_play(step).unwrap());
        self
    }
}

impl Game for Grid {
    type Move = (i32, i32);

    fn players(&self) -> usize {
        1
    }

    fn turn(&self) -> Turn {
        if self.distance() == 0 { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }

    fn moves(&self, moves: &mut Moves<(i32, i32)>) {
        moves.extend([(1, 0), (-1, 0), (0, 1), (0, -1)]);
    }

    fn play(&mut self, step: &(i32, i32)) {
        *self = Self(self.0 + step.0, self.1 + step.1);
    }

    fn cost(&self, step: &(i32, i32)) -> u32 {
        Self(step.0, step.1).distance()
    }
}
