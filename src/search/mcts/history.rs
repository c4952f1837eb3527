//! What the playouts have taught about each move, wherever in the game it was played.

use std::hash::Hash;

use super::margin::Margins;
use super::move_ids::{MoveId, MoveIds};
use super::trust::Trust;
use crate::{Player, Rng};

/// Nothing is learned of a game with more.
pub(super) const MOST_PLAYERS: usize = 15;
/// Nor of one with more moves in a position: ids could not tell them apart, and each playout would
/// have to look at them all.
pub(super) const MOST_WIDTH: usize = 1 << 15;
/// The seat of chance's moves.
const CHANCE: u8 = MOST_PLAYERS as u8;

/// What a playout was worth to each player.
pub(super) type Results = [f32; MOST_PLAYERS + 1];

/// The moves of a playout beyond these are not noted.
pub(super) const MOST_STEPS: usize = 1 << 16;
/// A player's usual result is the mean of about this many playouts.
const USUAL_PLAYOUTS: u32 = 50;
/// A move's advantage is the mean of about this many of the playouts that had it.
const MOVE_PLAYOUTS: usize = 64;
/// Until a move has had a few playouts, its advantage stays near 0.
const NEUTRAL_PLAYOUTS: usize = 8;
/// Decisive moves are looked for only for this many playouts after one has ended a playout.
const DECISIVE_PLAYOUTS: u8 = 16;

#[derive(Clone, Copy, Default)]
struct MoveRecord {
    /// How much better than usual the recent playouts with this move went for its player.
    advantage: f32,
    /// The last playout that had it.
    playout: u16,
    samples: u8,
    /// For each of the last times that it was played, whether it won the game on the spot.
    wins_at_once: u8,
}

impl MoveRecord {
    #[inline(always)]
    fn is_decisive(self) -> bool {
        self.wins_at_once & 0b1111 == 0b1111
    }
}

/// One move of the playout under way.
#[derive(Clone, Copy)]
struct Step {
    /// Its place among the legal moves, so that an error can name it.
    index: u32,
    id: MoveId,
    seat: u8,
    /// The number of legal moves, up to 255, or 0 if it is not known.
    width: u8,
}

/// It lasts from one search to the next, as most of it stays true for a few moves.
#[derive(Clone, Default)]
pub(super) struct MoveHistory {
    pub(super) ids: MoveIds,
    pub(super) trust: Trust,
    pub(super) margins: Margins,
    records: Vec<MoveRecord>,
    steps: Vec<Step>,
    usual: Results,
    /// The playouts that `usual` rests on.
    usual_playouts: u32,
    last_player: Player,
    playout: u16,
    decisive_playouts_left: u8,
}

impl MoveHistory {
    /// The size for a game that has about `width` moves in a position: a small part of `memory`.
    pub(super) fn len_for(width: usize, memory: usize) -> usize {
        let wanted = width.saturating_mul(width).clamp(1 << 12, 1 << 16).next_power_of_two();
        wanted.min(1 << (memory / 64).max(1).ilog2())
    }

    pub(super) fn new(len: usize, players: usize, moves_stay_legal: bool) -> Self {
        let ids = MoveIds::new(len, players, moves_stay_legal);
        let records = vec![MoveRecord::default(); len];
        Self { ids, records, last_player: players.saturating_sub(1), ..Self::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.len() * (size_of::<MoveRecord>() + size_of::<MoveId>())
    }

    #[inline(always)]
    pub(super) fn advantage(&self, id: MoveId) -> f32 {
        self.records[usize::from(id)].advantage
    }

    /// The mean of a player's recent results.
    #[inline(always)]
    pub(super) fn usual(&self, player: Player) -> f32 {
        self.usual[usize::from(seat(player))]
    }

    /// Moves the root on by a player's move.
    pub(super) fn observe<M: Hash>(&mut self, mv: &M) {
        self.ids.observe(mv);
        self.usual_playouts = self.usual_playouts.min(NEUTRAL_PLAYOUTS as u32);
    }

    /// Goes back to the root, for another playout.
    #[inline]
    pub(super) fn rewind(&mut self) {
        self.ids.rewind();
        self.trust.rewind();
        self.steps.clear();
    }

    /// Notes a move of the playout under way, which is at `index` among `width` legal ones.
    #[inline(always)]
    pub(super) fn note<M: Hash>(
        &mut self,
        mover: Option<Player>,
        mv: &M,
        index: usize,
        width: usize,
    ) {
        if self.steps.len() < MOST_STEPS {
            let (id, seat) = mover.map_or((0, CHANCE), |it| (self.ids.play(it, mv), seat(it)));
            self.steps.push(Step { index: index as u32, id, seat, width: width.min(255) as u8 });
        }
    }

    /// Notes players' moves whose places among the legal ones are not known.
    #[inline]
    pub(super) fn note_unlisted<M: Hash>(&mut self, played: &[(Player, M)]) {
        let ids = &mut self.ids;
        self.steps.extend(played.iter().map(|&(player, ref mv)| Step {
            index: u32::MAX,
            id: ids.play(player, mv),
            seat: seat(player),
            width: 0,
        }));
    }

    /// The place of each noted move among the legal ones.
    pub(super) fn indices(&self) -> impl ExactSizeIterator<Item = usize> {
        self.steps.iter().map(|step| step.index as usize)
    }

    /// How many moves one of `players`, who have a bit each, last had to choose from, if that is known.
    pub(super) fn last_width(&self, players: u16) -> Option<u8> {
        let last = self.steps.iter().rfind(|step| players >> step.seat & 1 == 1)?;
        (last.width > 0).then_some(last.width)
    }

    /// The index of a playout's next move: one that has been winning on the spot, or else the
    /// better by its advantage of two drawn at random. The best of more plays worse, as the playouts
    /// are then too alike.
    #[inline(always)]
    pub(super) fn choose<M: Hash>(&mut self, player: Player, moves: &[M], rng: &mut Rng) -> usize {
        if self.decisive_playouts_left > 0
            && let Some(index) = self.decisive(player, moves)
        {
            return index;
        }
        // One draw serves for two.
        let first = u128::from(rng.next_u64()) * moves.len() as u128;
        let second = u128::from(first as u64) * moves.len() as u128;
        let (first, second) = ((first >> 64) as usize, (second >> 64) as usize);
        let advantage = |index: usize| self.advantage(self.ids.id(player, &moves[index]));
        if self.trust.wants_trial() {
            let promise = advantage(first) - advantage(second);
            self.trust.add_trial(seat(player), promise, moves.len());
            first
        } else if !self.trust.holds() {
            first
        } else {
            std::hint::select_unpredictable(advantage(second) > advantage(first), second, first)
        }
    }

    /// A move that has been winning on the spot for `player`, or else for the next player.
    #[inline]
    fn decisive<M: Hash>(&self, player: Player, moves: &[M]) -> Option<usize> {
        let rival = if player < self.last_player { player + 1 } else { 0 };
        let mut block = None;
        for (index, mv) in moves.iter().enumerate() {
            let wins_for =
                |player| self.records[usize::from(self.ids.id(player, mv))].is_decisive();
            if wins_for(player) {
                return Some(index);
            } else if wins_for(rival) {
                block = Some(index);
            }
        }
        block
    }

    /// Makes a trial, if one is wanted, of a move that someone else chose.
    #[inline]
    pub(super) fn try_out<M: Hash>(&mut self, player: Player, mv: &M, moves: &[M], rng: &mut Rng) {
        if self.trust.wants_trial() {
            let advantage = |mv: &M| self.advantage(self.ids.id(player, mv));
            let promise = advantage(mv) - advantage(&moves[rng.below(moves.len())]);
            self.trust.add_trial(seat(player), promise, moves.len());
        }
    }

    /// Takes in the results of a playout whose first `in_tree` moves were in the tree. `winners` has
    /// a bit for each player who won with its last move.
    pub(super) fn learn(&mut self, results: &[f32], winners: u16, in_tree: usize) {
        self.playout = self.playout.wrapping_add(1);
        self.usual_playouts = USUAL_PLAYOUTS.min(self.usual_playouts + 1);
        let rate = (self.usual_playouts as f32).recip();
        let mut surprises: Results = [0.0; _];
        for ((result, usual), surprise) in results.iter().zip(&mut self.usual).zip(&mut surprises) {
            *usual += (result - *usual) * rate;
            *surprise = result - *usual;
        }
        self.trust.learn(&surprises);
        for (ply, step) in self.steps.iter().enumerate().filter(|(_, step)| step.seat != CHANCE) {
            let record = &mut self.records[usize::from(step.id)];
            let samples = usize::from(record.samples) % MOVE_PLAYOUTS;
            let surprise = surprises[usize::from(step.seat) % surprises.len()];
            record.advantage += (surprise - record.advantage) * RATES[samples];
            record.samples += u8::from(samples < MOVE_PLAYOUTS - 1);
            record.wins_at_once <<= 1;
            if ply >= in_tree {
                record.playout = self.playout;
            }
        }
        self.decisive_playouts_left = self.decisive_playouts_left.saturating_sub(1);
        if let Some(last) = self.steps.last().filter(|last| winners >> last.seat & 1 == 1) {
            let record = &mut self.records[usize::from(last.id)];
            record.wins_at_once |= 1;
            if record.is_decisive() {
                self.decisive_playouts_left = DECISIVE_PLAYOUTS;
            }
        }
    }

    /// From now on, counts this move of the tree among those of the playout last learned from.
    #[inline]
    pub(super) fn include(&mut self, id: MoveId) {
        self.records[usize::from(id)].playout = self.playout;
    }

    /// 1 if the playout last learned from had this move, and otherwise 0.
    #[inline]
    pub(super) fn times_played(&self, id: MoveId) -> f32 {
        // A comparison would compile to a branch, which is mispredicted half of the time.
        let age = self.playout.wrapping_sub(self.records[usize::from(id)].playout);
        (1.0 - f32::from(age)).max(0.0)
    }
}

/// The weight of a move's latest result, by the number that came before it.
static RATES: [f32; MOVE_PLAYOUTS] = {
    let mut rates = [0.0; MOVE_PLAYOUTS];
    let mut samples = 0;
    while samples < MOVE_PLAYOUTS {
        rates[samples] = 1.0 / (samples + NEUTRAL_PLAYOUTS) as f32;
        samples += 1;
    }
    rates
};

/// A broken game may name any player.
#[inline(always)]
fn seat(player: Player) -> u8 {
    player.min(MOST_PLAYERS - 1) as u8
}
