//! EinStein würfelt nicht, from a fixed start. A die names the cube to move; if it is gone, the
//! next higher or lower one moves. A cube takes whatever it lands on. A player wins by reaching the
//! far corner or by taking every cube.

use plywise::prelude::*;

const START: [(u8, u8); 6] = [(0, 0), (2, 0), (0, 2), (1, 1), (1, 0), (0, 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Roll(u8),
    Move { cube: u8, to: (u8, u8) },
}

#[derive(Clone, Hash)]
pub struct EinStein {
    /// Each player counts squares from that player's own corner.
    cubes: [[Option<(u8, u8)>; 6]; 2],
    die: Option<u8>,
    mover: Player,
    winner: Option<Player>,
}

impl Default for EinStein {
    fn default() -> Self {
        Self { cubes: [START.map(Some); 2], die: None, mover: 0, winner: None }
    }
}

impl EinStein {
    /// The one or two cubes that `player` may move with this roll.
    fn movable(&self, player: Player, die: u8) -> impl Iterator<Item = u8> {
        let is_alive = |&cube: &u8| self.cubes[player][cube as usize].is_some();
        let lower = (0..=die).rev().find(is_alive);
        let higher = (die..6).find(is_alive).filter(|&cube| cube != die);
        lower.into_iter().chain(higher)
    }
}

impl Game for EinStein {
    type Move = Action;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        match (self.winner, self.die) {
            (Some(player), _) => Turn::Over(Outcome::Win(player)),
            (None, None) => Turn::Chance,
            (None, Some(_)) => Turn::Player(self.mover),
        }
    }

    fn moves(&self, moves: &mut Moves<Action>) {
        let Some(die) = self.die else {
            for face in 0..6 {
                moves.push(Action::Roll(face));
            }
            return;
        };
        for cube in self.movable(self.mover, die) {
            let (row, column) = self.cubes[self.mover][cube as usize].expect("it is alive");
            for to in [(row + 1, column), (row, column + 1), (row + 1, column + 1)] {
                if to.0 < 5 && to.1 < 5 {
                    moves.push(Action::Move { cube, to });
                }
            }
        }
    }

    fn play(&mut self, action: &Action) {
        match *action {
            Action::Roll(face) => self.die = Some(face),
            Action::Move { cube, to } => {
                let opponent = 1 - self.mover;
                for (player, square) in [(self.mover, to), (opponent, (4 - to.0, 4 - to.1))] {
                    for cube in &mut self.cubes[player] {
                        if *cube == Some(square) {
                            *cube = None;
                        }
                    }
                }
                self.cubes[self.mover][cube as usize] = Some(to);
                if to == (4, 4) || self.cubes[opponent].iter().all(Option::is_none) {
                    self.winner = Some(self.mover);
                }
                self.die = None;
                self.mover = opponent;
            }
        }
    }
}

/// For each roll, how near the goal the best cube that it moves stands. It is within ±100.
pub fn evaluate(game: &EinStein, player: Player) -> f32 {
    let worth = |player: Player| -> i32 {
        let nearness = |cube: u8| {
            game.cubes[player][cube as usize].map_or(0, |(row, column)| 1 << row.min(column))
        };
        (0..6).filter_map(|die| game.movable(player, die).map(nearness).max()).sum()
    };
    (worth(player) - worth(1 - player)) as f32
}
