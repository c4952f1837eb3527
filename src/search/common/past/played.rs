//! The positions that were really played, in a game that draws by repetition.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::core::key;
use crate::{Game, Turn};

/// It follows takebacks: a position that was played earlier has only its own past.
#[derive(Clone, Debug, Default)]
pub(crate) struct Played {
    /// In order. The last is the one that the last observed move led to.
    positions: Vec<PlayedPosition>,
    /// Those of all but the last position.
    occurrences: Arc<Occurrences>,
    /// The keys one move on from the last position, so that one unobserved move loses no history.
    successors: Vec<u64>,
}

#[derive(Clone, Copy, Debug)]
struct PlayedPosition {
    key: u64,
    /// Only a position in which a player is to move can be repeated.
    repetition_key: Option<u64>,
}

impl PlayedPosition {
    fn of<G: Game>(game: &G) -> Self {
        let is_choice = matches!(game.turn(), Turn::Player(_));
        Self { key: game.key(), repetition_key: is_choice.then(|| game.repetition_key()) }
    }
}

impl Played {
    pub(crate) fn observe<G: Game>(&mut self, before: &G, mv: &G::Move) {
        if !before.repetition_draws() {
            return;
        }
        let (kept, limit) = (self.count_before(before), drawing_count(before));
        self.occurrences = self.occurrences_of_first(kept, limit);
        self.positions.truncate(kept);
        self.positions.push(PlayedPosition::of(before));
        let mut game = Box::new(before.clone());
        if game.try_play(mv).is_ok() {
            Arc::make_mut(&mut self.occurrences).change(self.positions[kept], 1, limit);
            self.positions.push(PlayedPosition::of(&*game));
        }
        let key_after = |mv: &G::Move| {
            let mut next = game.clone();
            next.play(mv);
            next.key()
        };
        self.successors = game.legal_moves().iter().map(key_after).collect();
    }

    /// Whether play goes on at `game`, with nothing taken back.
    pub(crate) fn leads_to<G: Game>(&self, game: &G) -> bool {
        self.count_before(game) + 1 >= self.positions.len()
    }

    /// How many of the positions came before `game`: none if it is from another game.
    pub(super) fn count_before<G: Game>(&self, game: &G) -> usize {
        let key = game.key();
        let played = self.positions.iter().rposition(|position| position.key == key);
        played.unwrap_or(if self.successors.contains(&key) { self.positions.len() } else { 0 })
    }

    pub(super) fn occurrences_of_first(&self, count: usize, limit: u32) -> Arc<Occurrences> {
        let counted = self.positions.len().saturating_sub(1);
        let mut occurrences = Arc::clone(&self.occurrences);
        for &position in &self.positions[count.min(counted)..count.max(counted)] {
            let change = if count < counted { -1 } else { 1 };
            Arc::make_mut(&mut occurrences).change(position, change, limit);
        }
        occurrences
    }
}

/// The occurrence of a position that draws the game.
pub(super) fn drawing_count<G: Game>(game: &G) -> u32 {
    game.repetition_count().max(2)
}

/// How often each position has come up.
#[derive(Clone, Debug, Default)]
pub(super) struct Occurrences {
    counts: BTreeMap<u64, u32>,
    /// Identifies all the counts.
    pub(super) digest: u64,
    /// Identifies the positions that draw the game if they come up once more.
    pub(super) drawn_digest: u64,
}

impl Occurrences {
    #[inline]
    pub(super) fn of(&self, repetition_key: u64) -> u32 {
        self.counts.get(&repetition_key).copied().unwrap_or(0)
    }

    fn change(&mut self, position: PlayedPosition, by: i32, limit: u32) {
        let Some(repetition_key) = position.repetition_key else { return };
        let count = self.counts.entry(repetition_key).or_default();
        let was_drawn = *count + 1 >= limit;
        *count = count.saturating_add_signed(by);
        let mark = mark(repetition_key);
        self.digest = self.digest.wrapping_add(mark.wrapping_mul(i64::from(by) as u64));
        if was_drawn != (*count + 1 >= limit) {
            self.drawn_digest ^= mark;
        }
    }
}

/// What a position adds to a digest.
pub(super) fn mark(repetition_key: u64) -> u64 {
    key::mix(repetition_key ^ key::GOLDEN)
}
