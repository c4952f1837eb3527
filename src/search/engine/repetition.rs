//! Draws by repetition.
//!
//! A win in the table may run through a position that has been played since, where it would now be
//! a draw. So the played positions salt the table's keys, and such an entry is never found.

use std::collections::BTreeSet;

use super::node::{Run, Window};
use crate::search::context::{Doubt, Step};
use crate::search::spot::Spot;
use crate::{Evaluator, Game, Score, key};

/// The keys of the positions played before the root.
#[derive(Clone, Debug, Default)]
pub(super) struct Played {
    keys: BTreeSet<u64>,
    digest: u64,
}

impl Played {
    pub(super) fn insert(&mut self, game_key: u64) {
        if self.keys.insert(game_key) {
            self.digest ^= key::hash(&game_key);
        }
    }

    pub(super) fn digest(&self) -> u64 {
        self.digest
    }

    pub(super) fn start_line(&self, root_key: u64) -> Repetition<'_> {
        Repetition { played: &self.keys, line: vec![root_key] }
    }
}

/// The positions that the open node must not be: those played, and those above it.
#[derive(Clone)]
pub(super) struct Repetition<'a> {
    played: &'a BTreeSet<u64>,
    line: Vec<u64>,
}

impl<G: Game, E: Evaluator<G>> Run<'_, G, E> {
    #[inline(never)]
    pub(super) fn choose_unless_repeated(
        &mut self,
        game: &mut G,
        spot: Spot,
        window: Window,
    ) -> Step<Score> {
        let game_key = game.key();
        if let Some(repetition) = &mut self.repetition {
            if repetition.played.contains(&game_key) {
                return Ok(Score::DRAW);
            }
            if repetition.line.contains(&game_key) {
                self.context.doubt |= Doubt::PATH;
                return Ok(Score::DRAW);
            }
            repetition.line.push(game_key);
        }
        let score = self.choose(game, spot, window);
        if let Some(repetition) = &mut self.repetition {
            repetition.line.pop();
        }
        score
    }
}
