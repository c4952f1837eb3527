//! What a search keeps of the game so far: the positions played, and the wins that it has proved.

mod played;
mod repetition;
mod wins;

pub(super) use self::played::Played;
pub(super) use self::repetition::{Cycles, Repetition};
pub(super) use self::wins::{KnownWin, ProvenWins};
use crate::Game;

#[derive(Clone, Debug, Default)]
pub(super) struct Past {
    pub(super) played: Played,
    pub(super) wins: ProvenWins,
}

impl Past {
    pub(super) fn observe<G: Game>(&mut self, before: &G, mv: &G::Move) {
        if before.repetition_draws() {
            self.wins.observe(before, mv, self.played.leads_to(before));
            self.played.observe(before, mv);
        }
    }

    pub(super) fn clear(&mut self) {
        *self = Self { played: Played::default(), wins: self.wins.emptied() };
    }

    /// A copy for another thread, whose new wins come back through [`ProvenWins::absorb`].
    pub(super) fn for_helper(&self) -> Self {
        Self { played: self.played.clone(), wins: self.wins.emptied() }
    }
}
