//! The player: the formations' advice, and among what they leave open, a search that goes deeper as
//! the risk grows.

use std::ops::RangeInclusive;

use plywise::games::twenty48::{Direction, Move, Twenty48};
use plywise::learn::Learned;
use plywise::prelude::*;
use plywise::{Error, StopReason};

use super::board::{Board, WALL, packed, slides};
use super::guide::Guide;
use super::guided::{DEATH, Guided};
use super::network::Network;
use super::walled::Walled;

/// A move is searched deeper until it has taken this many nodes, times the risk of dying.
const NODES: f64 = 40_000.0;
/// The network does not tell smaller risks from none.
const LEAST_RISK: f32 = 0.005;
/// A slide that leads by so much needs no deeper look.
const CLEAR_LEAD: f32 = 0.05;
const DEPTHS: RangeInclusive<u32> = 2..=12;

pub struct PreparedPlayer {
    guide: &'static Guide,
    search: Expectimax<Guided, Learned<Network>>,
    effort: f64,
}

impl PreparedPlayer {
    /// `effort` multiplies the nodes that it spends.
    pub fn new(guide: &'static Guide, learned: Learned<Network>, effort: f64) -> Self {
        Self { guide, search: Expectimax::new(learned), effort }
    }

    fn choose(&mut self, game: &Guided, limits: &Limits) -> Result<Report<Board>, Error> {
        if let [only] = game.legal_moves()[..] {
            return Ok(Report::new(only));
        }
        let deepest = limits.max_depth().unwrap_or(u32::MAX).min(*DEPTHS.end());
        let (mut budget, mut depth) = (limits.start(), deepest.min(*DEPTHS.start()));
        let mut last: Option<Report<Board>> = None;
        loop {
            let mut reports =
                self.search.analyze(game, &budget.remaining().with_depth(depth), 2)?;
            let [risk, next_risk] = [0, 1].map(|place| {
                reports.get(place).and_then(Report::score).map_or(1.0, |it| it.value() / DEATH)
            });
            let best = reports.swap_remove(0);
            budget.charge(best.nodes());
            let allowance = self.effort * NODES * f64::from(risk.max(LEAST_RISK));
            let is_done = best.stop_reason() != StopReason::Depth
                || budget.nodes() as f64 >= allowance
                || next_risk - risk > CLEAR_LEAD
                || depth == deepest;
            let best = last.filter(|last| last.depth() > best.depth()).unwrap_or(best);
            if is_done {
                return Ok(best.with_nodes(budget.nodes()));
            }
            (last, depth) = (Some(best), depth + 1);
        }
    }
}

impl Search<Twenty48> for PreparedPlayer {
    fn search(&mut self, game: &Twenty48, limits: &Limits) -> Result<Report<Move>, Error> {
        let Some(board) = downgraded(game.ranks()) else {
            return Random::new(0).search(game, limits);
        };
        let is_spawning = game.turn() == Turn::Chance;
        let guided = Guided { game: Walled { board, is_spawning }, guide: self.guide };
        let report = self.choose(&guided, limits)?;
        let way = slides(board).iter().position(|slid| slid == report.best_move());
        let slide = Move::Slide(Direction::ALL[way.expect("it chose a slide")]);
        Ok(Report::new(slide)
            .with_depth(report.depth())
            .with_nodes(report.nodes())
            .with_stop_reason(report.stop_reason()))
    }

    fn reset(&mut self, seed: u64) {
        self.search.reset(seed);
    }
}

/// A tile of 32768 or more becomes a wall. If two are equal they must still merge, so all ranks above
/// the largest that is missing move down until they fit (tile downgrading). Only a full board with
/// one pair has none missing.
pub fn downgraded(mut ranks: [u8; 16]) -> Option<Board> {
    let count = |ranks: &[u8; 16], rank: u8| ranks.iter().filter(|&&it| it == rank).count();
    while let Some(pair) = (WALL as u8..=17).find(|&rank| count(&ranks, rank) > 1) {
        let missing = (1..pair).rev().find(|&rank| count(&ranks, rank) == 0)?;
        ranks = ranks.map(|rank| rank - u8::from(rank > missing));
    }
    Some(packed(ranks.map(|rank| rank.min(WALL as u8))))
}
