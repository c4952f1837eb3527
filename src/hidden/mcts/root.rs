//! Chooses among the root's moves. Luck in the deal is far larger than the difference between two
//! moves, so each move's nth playout takes place in the same world, and moves are compared on the
//! worlds that they have in common.

use crate::Rng;

#[derive(Clone, Default)]
struct RootMoveRecord {
    playouts: u64,
    sum: f64,
    /// The sum after each of its playouts in a shared world.
    shared_sums: Vec<f64>,
}

#[derive(Clone)]
pub(super) struct RootRecords {
    records: Vec<RootMoveRecord>,
    /// The moves in a random order, in which they are first tried, and which breaks ties.
    order: Vec<usize>,
    /// The move with the most playouts.
    leader: usize,
    pub playouts: u64,
}

impl RootRecords {
    pub fn new(moves: usize, rng: &mut Rng) -> Self {
        let mut order: Vec<usize> = (0..moves).collect();
        rng.shuffle(&mut order);
        Self {
            records: vec![RootMoveRecord::default(); moves],
            leader: order[0],
            order,
            playouts: 0,
        }
    }

    pub fn playouts_of(&self, mv: usize) -> u64 {
        self.records[mv].playouts
    }

    /// The move with the highest upper confidence bound.
    pub fn select(&self, exploration: f64) -> usize {
        if let Some(&untried) =
            usize::try_from(self.playouts).ok().and_then(|it| self.order.get(it))
        {
            return untried;
        }
        let width = exploration * super::tree::log(self.playouts).sqrt();
        let bound = |mv: usize| self.estimate(mv) + width / (self.playouts_of(mv) as f64).sqrt();
        let bounds = self.order.iter().map(|&mv| (mv, bound(mv)));
        bounds.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(mv, _)| mv)
    }

    pub fn add(&mut self, mv: usize, value: f64, is_shared: bool) {
        let record = &mut self.records[mv];
        (record.playouts, record.sum) = (record.playouts + 1, record.sum + value);
        if is_shared {
            record.shared_sums.push(record.sum);
        }
        self.playouts += 1;
        if self.playouts_of(mv) > self.playouts_of(self.leader) {
            self.leader = mv;
        }
    }

    /// The move's mean, corrected by how much luckier than all of its own the leader found the same
    /// worlds. It is NaN for a move without a playout.
    pub fn estimate(&self, mv: usize) -> f64 {
        let (record, leader) = (&self.records[mv], &self.records[self.leader]);
        let mean = |record: &RootMoveRecord| record.sum / record.playouts as f64;
        let last = usize::try_from(record.playouts).ok().and_then(|it| it.checked_sub(1));
        let same_worlds = last.and_then(|last| leader.shared_sums.get(last));
        mean(record) - same_worlds.map_or(0.0, |sum| sum / record.playouts as f64 - mean(leader))
    }

    /// The moves, best first.
    pub fn ranking(&self) -> Vec<usize> {
        let mut ranking = self.order.clone();
        ranking.sort_by(|&one, &other| {
            let by_playouts = self.playouts_of(other).cmp(&self.playouts_of(one));
            by_playouts.then(self.estimate(other).total_cmp(&self.estimate(one)))
        });
        ranking
    }
}
