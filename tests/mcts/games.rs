//! Small games whose right play is known.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use plywise::prelude::*;

/// Take one to three sticks; whoever takes the last one wins.
#[derive(Clone, Hash)]
pub struct Nim {
    pub sticks: u32,
    pub mover: Player,
}

pub fn nim(sticks: u32) -> Nim {
    Nim { sticks, mover: 0 }
}

impl Game for Nim {
    type Move = u32;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        if self.sticks > 0 {
            Turn::Player(self.mover)
        } else {
            Turn::Over(Outcome::Loss(self.mover))
        }
    }
    fn moves(&self, moves: &mut Moves<u32>) {
        moves.extend(1..=self.sticks.min(3));
    }
    fn play(&mut self, take: &u32) {
        *self = Self { sticks: self.sticks - take, mover: 1 - self.mover };
    }
}

/// Two players pick digits in turn for `length` moves, and the larger sum wins. It is far too large
/// to prove, and calls `on_play` at each move played on any copy.
#[derive(Clone)]
pub struct Digits {
    pub sums: [u32; 2],
    pub played: u32,
    length: u32,
    on_play: Arc<dyn Fn() + Send + Sync>,
    /// Every move holds one, so its count tells how many moves are alive.
    token: Arc<()>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Digit(pub u32, Arc<()>);

impl fmt::Debug for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Digits {
    pub const BEST: u32 = 4;

    pub fn new(length: u32) -> Self {
        Self { sums: [0; 2], played: 0, length, on_play: Arc::new(|| ()), token: Arc::new(()) }
    }

    pub fn endless() -> Self {
        Self::new(u32::MAX)
    }

    pub fn calling(self, on_play: impl Fn() + Send + Sync + 'static) -> Self {
        Self { on_play: Arc::new(on_play), ..self }
    }

    pub fn live_moves(&self) -> usize {
        Arc::strong_count(&self.token)
    }
}

impl Hash for Digits {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.sums, self.played).hash(state);
    }
}

impl Game for Digits {
    type Move = Digit;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.played {
            played if played == self.length => Turn::Over(Outcome::Points),
            played => Turn::Player(played as usize % 2),
        }
    }
    fn moves(&self, moves: &mut Moves<Digit>) {
        moves.extend((0..=Self::BEST).map(|digit| Digit(digit, self.token.clone())));
    }
    fn play(&mut self, digit: &Digit) {
        (self.on_play)();
        self.sums[self.played as usize % 2] += digit.0;
        self.played += 1;
    }
    fn points(&self, player: Player) -> f32 {
        self.sums[player] as f32
    }
}
