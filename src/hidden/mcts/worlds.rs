//! The first worlds that were dealt, which all the root's moves share.

use crate::runtime::heap;
use crate::{Game, Player};

/// After this many playouts of a move, the luck of the deal has mostly cancelled.
const MOST_WORLDS: usize = 1024;

#[derive(Clone)]
pub(super) struct SharedWorlds<G> {
    worlds: Vec<(G, Results)>,
    /// Of the playouts in all worlds, shared or not.
    overall: Results,
    /// The bytes left for more; 0 once no more are kept.
    room: usize,
}

#[derive(Clone, Default)]
struct Results {
    playouts: f64,
    /// For each player.
    sums: Vec<f64>,
}

impl<G: Game> SharedWorlds<G> {
    pub fn new(room: usize) -> Self {
        Self { worlds: Vec::new(), overall: Results::default(), room }
    }

    pub fn get(&self, number: usize) -> Option<&G> {
        self.worlds.get(number).map(|(world, _)| world)
    }

    /// Keeps the next world, if there is room for it and for a result of each of its moves.
    pub fn offer(&mut self, world: &G, moves: usize) {
        if self.room > 0 && self.worlds.len() < MOST_WORLDS {
            let numbers = (moves + world.players()) * size_of::<f64>() + size_of::<Results>();
            // A list that grows can take four times its contents.
            self.room = self.room.saturating_sub(4 * (heap::footprint(world) + numbers));
            if self.room > 0 {
                self.worlds.push((world.clone(), Results::default()));
            }
        }
    }

    /// What `player` can expect in a world. The rest of a result is due to the moves.
    pub fn luck(&self, number: usize, player: Player) -> f64 {
        let mean = self.overall.sum(player) / self.overall.playouts.max(1.0);
        let results = self.worlds.get(number).map(|(_, results)| results);
        results.map_or(mean, |results| (results.sum(player) + mean) / (results.playouts + 1.0))
    }

    /// Counts a playout that had these values for the players.
    pub fn add(&mut self, number: usize, values: &[f64]) {
        self.overall.add(values);
        self.worlds.get_mut(number).into_iter().for_each(|(_, results)| results.add(values));
    }
}

impl Results {
    fn sum(&self, player: Player) -> f64 {
        self.sums.get(player).copied().unwrap_or(0.0)
    }

    fn add(&mut self, values: &[f64]) {
        self.playouts += 1.0;
        self.sums.resize(values.len(), 0.0);
        self.sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
    }
}
