//! The positions that a search has shown to be won, so that it can finish a win on any budget.
//!
//! The transposition table cannot serve: it drops entries at will, and holds none near the leaves.

use std::fmt;

use super::Repetition;
use crate::core::key;
use crate::search::common::DEFAULT_BYTES;
use crate::{Game, Outcome, Player, Report, Score, Turn};

/// The low bits of a note hold the distance of the win, and the others identify the position.
const DISTANCE: u64 = (1 << 10) - 1;

#[derive(Clone)]
pub(crate) struct ProvenWins {
    notes: Vec<u64>,
    most_notes: usize,
    /// Nearer wins are not noted for the rest of this search, for lack of room.
    nearest: u32,
    team: Player,
    /// Until a win has been reported, no search looks at the notes.
    has_won: bool,
    /// The positions that were drawn by repetition when the notes began.
    drawn_digest: u64,
    /// The last win reported, for as long as play has followed it.
    plan: Option<Plan>,
    /// Only a win nearer than this is sure to avoid the positions drawn since.
    farthest: u32,
}

#[derive(Clone, Copy)]
struct Plan {
    team: Player,
    /// The position and the move.
    step: u64,
    distance: u32,
    /// The position's key, and what `farthest` was there.
    origin: (u64, u32),
}

impl Default for ProvenWins {
    fn default() -> Self {
        Self::beside_table(DEFAULT_BYTES)
    }
}

impl ProvenWins {
    /// It takes up to a sixteenth of the table's `bytes`, but from 4 KiB to 8 MiB.
    pub(crate) fn beside_table(bytes: usize) -> Self {
        let most_notes = 1 << (bytes / 16 / size_of::<u64>()).clamp(1 << 9, 1 << 20).ilog2();
        Self::with_room(most_notes)
    }

    pub(crate) fn emptied(&self) -> Self {
        Self::with_room(self.most_notes)
    }

    fn with_room(most_notes: usize) -> Self {
        Self {
            notes: Vec::new(),
            most_notes,
            nearest: 0,
            team: 0,
            has_won: false,
            drawn_digest: 0,
            plan: None,
            farthest: 0,
        }
    }

    /// Readies the notes for a search of `root` by `player`. `goes_on` says that no move was taken
    /// back.
    ///
    /// A noted win may run through a position that now draws by repetition. While play follows a
    /// win, such positions are all farther from the end than what remains of it.
    pub(crate) fn prepare<G: Game>(
        &mut self,
        root: &G,
        player: Player,
        repetition: Option<&Repetition>,
        goes_on: bool,
    ) {
        (self.team, self.nearest, self.farthest) = (root.team(player), 0, u32::MAX);
        self.plan = self.plan.filter(|_| goes_on);
        let drawn_digest = repetition.map_or(0, |rule| rule.drawn_digest(false));
        match self.plan {
            _ if drawn_digest == self.drawn_digest => {}
            Some(plan) if plan.team != self.team => self.farthest = 0,
            Some(Plan { origin: (key, farthest), .. }) if key == root.key() => {
                self.farthest = farthest;
            }
            Some(plan) => self.farthest = plan.distance,
            None => {
                self.notes.clear();
                self.drawn_digest = drawn_digest;
            }
        }
    }

    pub(super) fn observe<G: Game>(&mut self, before: &G, mv: &G::Move, goes_on: bool) {
        self.plan = self.plan.filter(|plan| match before.turn() {
            Turn::Player(mover) if before.team(mover) == plan.team => plan.step == step(before, mv),
            _ => goes_on,
        });
    }

    /// Notes that the position with this key, `ply` moves from the root, is worth at least `win`.
    #[inline(always)]
    pub(crate) fn note(&mut self, position: u64, win: Score, ply: u32) {
        let distance = win.win_in().unwrap_or(u32::MAX).wrapping_sub(ply);
        if (self.nearest..=DISTANCE as u32).contains(&distance) {
            self.push(self.identity(position) | u64::from(distance));
        }
    }

    pub(crate) fn absorb(&mut self, helper: Self) {
        helper.notes.into_iter().for_each(|note| self.push(note));
    }

    /// Takes in what the search of `root` reported.
    pub(crate) fn conclude<G: Game>(&mut self, root: &G, report: &Report<G::Move>) {
        let Some(distance) = report.score().and_then(Score::win_in) else { return };
        self.has_won = true;
        if root.repetition_draws() {
            let (team, step) = (self.team, step(root, report.best_move()));
            let origin = (root.key(), self.farthest);
            self.plan = Some(Plan { team, step, distance: distance.min(self.farthest), origin });
        }
    }

    /// The quickest win that the notes show for a move of `root`.
    ///
    /// `look_at` gives the key under which a position is noted, and any score that it is known to
    /// reach apart from the notes.
    pub(crate) fn recall<G: Game>(
        &self,
        root: &G,
        look_at: &mut dyn FnMut(&G) -> (u64, Option<Score>),
    ) -> Option<KnownWin<G::Move>> {
        if !self.has_won {
            return None;
        }
        let (moves, mut child) = (root.legal_moves(), Box::new(root.clone()));
        let (mut distances, mut sought) = (Vec::new(), Vec::new());
        for (index, mv) in moves.iter().enumerate() {
            G::clone_from(&mut child, root);
            child.play(mv);
            let distance = match child.turn() {
                Turn::Over(Outcome::Win(winner)) => (child.team(winner) == self.team).then_some(0),
                Turn::Over(Outcome::Loss(loser)) => (child.team(loser) != self.team).then_some(0),
                Turn::Over(_) => None,
                _ => {
                    let (key, score) = look_at(&child);
                    sought.push((self.identity(key), index));
                    score.and_then(Score::win_in)
                }
            };
            if let Some(distance) = distance {
                distances.push((distance, index));
            }
        }
        let (distance, index) = self.quickest(distances, sought)?;
        Some(KnownWin { mv: moves[index].clone(), score: Score::win(distance + 1) })
    }

    /// The quickest safe win, and its move's index. `distances` are those known already, and
    /// `sought` the identities of the other moves' positions.
    fn quickest(
        &self,
        mut distances: Vec<(u32, usize)>,
        mut sought: Vec<(u64, usize)>,
    ) -> Option<(u32, usize)> {
        sought.sort_unstable();
        // Nearly every note fails this quick test of its top bits.
        let mut may_be_sought = vec![false; 1 << 12];
        sought.iter().for_each(|&(identity, _)| may_be_sought[(identity >> 52) as usize] = true);
        for &note in self.notes.iter().filter(|&&note| may_be_sought[(note >> 52) as usize]) {
            if let Ok(at) = sought.binary_search_by_key(&(note & !DISTANCE), |sought| sought.0) {
                distances.push(((note & DISTANCE) as u32, sought[at].1));
            }
        }
        let is_safe = |&(distance, _): &(u32, usize)| distance == 0 || distance + 1 < self.farthest;
        distances.into_iter().min().filter(is_safe)
    }

    #[inline(always)]
    fn identity(&self, position: u64) -> u64 {
        let team = (self.team as u64).wrapping_mul(key::GOLDEN);
        position.wrapping_add(team).wrapping_mul(key::GOLDEN) & !DISTANCE
    }

    #[inline(always)]
    fn push(&mut self, note: u64) {
        if self.notes.len() >= self.most_notes {
            self.thin_out();
        }
        self.notes.push(note);
    }

    /// Drops at least half of the notes: the nearest wins, which are the quickest to prove again.
    #[cold]
    fn thin_out(&mut self) {
        let middle = self.notes.len() / 2;
        let median = *self.notes.select_nth_unstable_by_key(middle, |note| note & DISTANCE).1;
        self.notes.retain(|note| note & DISTANCE > median & DISTANCE);
        self.nearest = self.nearest.max((median & DISTANCE) as u32 + 1);
    }
}

fn step<G: Game>(game: &G, mv: &G::Move) -> u64 {
    key::hash(&(game.key(), mv))
}

impl fmt::Debug for ProvenWins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ProvenWins").field("notes", &self.notes.len()).finish_non_exhaustive()
    }
}

/// A move that an earlier search showed to win. A quicker one may exist.
#[derive(Clone, Debug)]
pub(crate) struct KnownWin<M> {
    mv: M,
    score: Score,
}

impl<M: Clone> KnownWin<M> {
    /// `report`, with this win instead of its own move if that is better.
    pub(crate) fn improve(&self, report: Report<M>) -> Report<M> {
        if report.score() >= Some(self.score) {
            return report;
        }
        report
            .with_line(vec![self.mv.clone()])
            .with_score(self.score)
            .with_proven(self.score == Score::win(1))
    }
}
