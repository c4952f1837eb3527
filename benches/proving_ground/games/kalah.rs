//! Kalah. A last seed in the mover's store earns another turn. One in an empty pit of the mover's
//! takes the seeds opposite, if there are any. When a side is empty, each player keeps their own.

use plywise::prelude::*;

#[derive(Clone, Hash)]
pub struct Kalah<const PITS: usize, const SEEDS: u8> {
    pits: [[u8; PITS]; 2],
    stores: [u8; 2],
    mover: Player,
}

impl<const PITS: usize, const SEEDS: u8> Default for Kalah<PITS, SEEDS> {
    fn default() -> Self {
        Self { pits: [[SEEDS; PITS]; 2], stores: [0; 2], mover: 0 }
    }
}

impl<const PITS: usize, const SEEDS: u8> Kalah<PITS, SEEDS> {
    fn is_over(&self) -> bool {
        self.pits.contains(&[0; PITS])
    }
}

impl<const PITS: usize, const SEEDS: u8> Game for Kalah<PITS, SEEDS> {
    type Move = usize;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        if self.is_over() { Turn::Over(Outcome::Points) } else { Turn::Player(self.mover) }
    }

    fn moves(&self, moves: &mut Moves<usize>) {
        for pit in 0..PITS {
            if self.pits[self.mover][pit] > 0 {
                moves.push(pit);
            }
        }
    }

    fn play(&mut self, &pit: &usize) {
        let mover = self.mover;
        // Pit number `PITS` is the store.
        let (mut side, mut pit) = (mover, pit);
        for _ in 0..std::mem::take(&mut self.pits[side][pit]) {
            pit += 1;
            if pit == PITS && side == mover {
                self.stores[mover] += 1;
                continue;
            }
            if pit >= PITS {
                (side, pit) = (1 - side, 0);
            }
            self.pits[side][pit] += 1;
        }
        if pit < PITS {
            let opposite = self.pits[1 - mover][PITS - 1 - pit];
            if side == mover && self.pits[side][pit] == 1 && opposite > 0 {
                self.stores[mover] += 1 + opposite;
                self.pits[mover][pit] = 0;
                self.pits[1 - mover][PITS - 1 - pit] = 0;
            }
            self.mover = 1 - mover;
        }
        if self.is_over() {
            for side in 0..2 {
                self.stores[side] += self.pits[side].iter().sum::<u8>();
                self.pits[side] = [0; PITS];
            }
        }
    }

    fn points(&self, player: Player) -> f32 {
        f32::from(self.stores[player])
    }
}

/// The lead in stored seeds.
pub fn evaluate<const PITS: usize, const SEEDS: u8>(
    game: &Kalah<PITS, SEEDS>,
    player: Player,
) -> f32 {
    game.points(player) - game.points(1 - player)
}
