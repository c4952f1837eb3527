//! Draws by repetition.
//!
//! A win in the table may run through a position that has been played since, where it would now be
//! a draw. So the played positions salt the table's keys, and such an entry is never found.

use std::collections::BTreeSet;

use crate::key;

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
pub(super) struct Repetition<'a> {
    played: &'a BTreeSet<u64>,
    pub(super) line: Vec<u64>,
}

impl Repetition<'_> {
    pub(super) fn was_played(&self, game_key: u64) -> bool {
        self.played.contains(&game_key)
    }
}
