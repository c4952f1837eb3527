//! Drops moves from a line for as long as it still shows the same thing.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::probe::possible_moves;
use crate::Game;

pub(super) struct Shortener<'a, G: Game> {
    pub(super) start: &'a G,
    pub(super) line: Vec<G::Move>,
    /// The fewest known moves to each of the line's last keys, followed by the rest of it.
    pub(super) shortcuts: Vec<Vec<G::Move>>,
    pub(super) moves_left: u64,
}

impl<G: Game> Shortener<'_, G> {
    /// `shows` is asked of ever shorter lines and their ends. Returns the last that it accepted.
    pub(super) fn run(mut self, mut shows: impl FnMut(&G, &[G::Move]) -> bool) -> Vec<G::Move> {
        for shortcut in std::mem::take(&mut self.shortcuts) {
            self.attempt(shortcut, &mut shows);
        }
        loop {
            let before = self.line.len();
            // Whole rounds of two to four moves keep the turn with the same player.
            let halves = std::iter::successors(Some(before / 4 * 2), |size| Some(size / 4 * 2));
            for size in halves.take_while(|&size| size > 4).chain([4, 3, 2, 1]) {
                self.drop_runs(size, &mut shows);
            }
            if self.line.len() == before {
                return self.line;
            }
        }
    }

    fn drop_runs(&mut self, size: usize, shows: &mut impl FnMut(&G, &[G::Move]) -> bool) {
        let mut at = 0;
        while at + size <= self.line.len() && self.moves_left > 0 {
            let candidate = [&self.line[..at], &self.line[at + size..]].concat();
            if !self.attempt(candidate, shows) {
                at += size.div_ceil(4);
            }
        }
    }

    /// Moves that have become illegal are dropped too.
    fn attempt(
        &mut self,
        mut candidate: Vec<G::Move>,
        shows: &mut impl FnMut(&G, &[G::Move]) -> bool,
    ) -> bool {
        self.moves_left = self.moves_left.saturating_sub(candidate.len() as u64 + 1);
        // These positions are new, so they may hold a panic that is not the one being shortened.
        let end = catch_unwind(AssertUnwindSafe(|| {
            let mut game = self.start.clone();
            candidate
                .retain(|mv| possible_moves(&game).contains(mv).then(|| game.play(mv)).is_some());
            game
        }));
        let is_better =
            candidate.len() < self.line.len() && end.is_ok_and(|end| shows(&end, &candidate));
        if is_better {
            self.line = candidate;
        }
        is_better
    }
}

/// Plays a line that has been played before.
pub(super) fn replay<G: Game>(start: &G, line: &[G::Move]) -> G {
    let mut game = start.clone();
    for mv in line {
        game.play(mv);
    }
    game
}
