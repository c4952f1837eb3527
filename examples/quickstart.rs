//! A new game, and a bot that plays it perfectly.

use plywise::prelude::*;

/// Take one to three sticks. Whoever takes the last one wins.
#[derive(Clone, Hash)]
struct Nim {
    sticks: u32,
    mover: Player,
}

impl Game for Nim {
    type Move = u32;

    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.sticks {
            0 => Turn::Over(Outcome::Loss(self.mover)),
            _ => Turn::Player(self.mover),
        }
    }
    fn moves(&self, moves: &mut Moves<u32>) {
        moves.extend(1..=self.sticks.min(3));
    }
    fn play(&mut self, take: &u32) {
        self.sticks -= take;
        self.mover = 1 - self.mover;
    }
}

fn main() -> Result<(), plywise::Error> {
    let game = Nim { sticks: 21, mover: 0 };
    let report = Engine::default().search(&game, &Limits::none())?;
    println!("take {}: {}", report.best_move(), report.score().unwrap());
    Ok(())
}
