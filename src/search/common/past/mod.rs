//! What a search keeps of the game so far: the positions played, and the wins that it has proved.

mod played;
mod repetition;
mod wins;

pub(crate) use self::played::Played;
pub(crate) use self::repetition::{CycleRule, Repetition};
pub(crate) use self::wins::{KnownWin, ProvenWins};
use crate::Game;

#[derive(Clone, Debug, Default)]
pub(crate) struct Past {
    pub(crate) played: Played,
    pub(crate) wins: ProvenWins,
}

impl Past {
    pub(crate) fn observe<G: Game>(&mut self, before: &G, mv: &G::Move) {
        if before.repetition_draws() {
            self.wins.observe(before, mv, self.played.leads_to(before));
            self.played.observe(before, mv);
        }
    }

    pub(crate) fn clear(&mut self) {
        *self = Self { played: Played::default(), wins: self.wins.emptied() };
    }

    /// A copy for another thread, whose new wins come back through [`ProvenWins::absorb`].
    pub(crate) fn for_helper(&self) -> Self {
        Self { played: self.played.clone(), wins: self.wins.emptied() }
    }
}
