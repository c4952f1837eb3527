//! Games whose true values can be worked out by hand.

use plywise::learn::{Cells, Learned, Model, NTuple};
use plywise::prelude::*;

/// Each round, take 3 points or the roll of a die, which is worth 3.5.
#[derive(Clone, Debug, Hash)]
pub struct Gamble {
    pub rounds: u8,
    pub is_rolling: bool,
    points: u32,
}

impl Gamble {
    pub fn new(rounds: u8) -> Self {
        Self { rounds, is_rolling: false, points: 0 }
    }

    /// A weight for each state of a game of up to four rounds.
    pub fn table() -> NTuple<Self> {
        let view = |game: &Self, _| [game.rounds, game.is_rolling.into()];
        NTuple::new(Cells::new(2, 5), [[0, 1]], view).unwrap()
    }
}

impl Game for Gamble {
    /// The points taken, or 0 to roll.
    type Move = u32;

    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        match (self.rounds, self.is_rolling) {
            (0, _) => Turn::Over(Outcome::Points),
            (_, true) => Turn::Chance,
            (_, false) => Turn::Player(0),
        }
    }
    fn moves(&self, moves: &mut Moves<u32>) {
        if self.is_rolling { moves.extend(1..=6) } else { moves.extend([3, 0]) }
    }
    fn play(&mut self, &points: &u32) {
        self.is_rolling = points == 0;
        self.points += points;
        self.rounds -= u8::from(points > 0);
    }
    fn points(&self, _: Player) -> f32 {
        self.points as f32
    }
}

/// No choices: step `n` scores `rewards[n]`.
#[derive(Clone, Hash)]
pub struct Corridor {
    pub rewards: [i8; 4],
    pub steps: u8,
}

impl Corridor {
    pub fn new(rewards: [i8; 4]) -> Self {
        Self { rewards, steps: 0 }
    }

    pub fn table() -> NTuple<Self> {
        NTuple::new(Cells::new(1, 5), [[0]], |game: &Self, _| [game.steps]).unwrap()
    }
}

impl Game for Corridor {
    type Move = ();

    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.steps == 4 { Turn::Over(Outcome::Points) } else { Turn::Player(0) }
    }
    fn moves(&self, moves: &mut Moves<()>) {
        moves.push(());
    }
    fn play(&mut self, (): &()) {
        self.steps += 1;
    }
    fn points(&self, _: Player) -> f32 {
        self.rewards[..self.steps.into()].iter().copied().map(f32::from).sum()
    }
}

/// Take one to three sticks, and win with the last. Even players are one team, odd ones the other.
#[derive(Clone, Hash)]
pub struct Nim {
    pub sticks: u8,
    pub mover: Player,
    pub players: usize,
}

impl Game for Nim {
    type Move = u8;

    fn players(&self) -> usize {
        self.players
    }
    fn team(&self, player: Player) -> Player {
        player % 2
    }
    fn turn(&self) -> Turn {
        if self.sticks == 0 {
            Turn::Over(Outcome::Loss(self.mover))
        } else {
            Turn::Player(self.mover)
        }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend(1..=self.sticks.min(3));
    }
    fn play(&mut self, take: &u8) {
        self.sticks -= take;
        self.mover = (self.mover + 1) % self.players;
    }
}

pub fn weights_of<M: Model>(learned: &Learned<M>) -> Vec<f32> {
    learned.weights().iter().collect()
}
