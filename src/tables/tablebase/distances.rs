//! Wins and losses with their distance, by retrograde analysis that needs no moves backwards.
//!
//! Before pass `n`, every position that is decided in fewer than `n` moves has its entry. So a move
//! to a position that has none cannot win in fewer than `n + 1`, and a win on offer within that is
//! final. What no pass decides is a draw.
//!
//! Making the moves costs far more than reading their entries. So for as long as memory lasts, each
//! chunk keeps the numbers of the positions that it waits for, and later passes read only those.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::code::{self, UNSOLVED};
use super::entries::largest_code;
use super::pass::{CHUNK, Pass, Setback, StageEntries, fault_at, unnumbered};
use super::state::PassFindings;
use crate::search::common::check_moves;
use crate::tables::Numbering;
use crate::tables::sides::are_allies;
use crate::{Evaluator, Game, Moves, Outcome, Player, Score, Turn};

/// The pass that makes draws of all that is left.
pub(super) const LAST_PASS: u32 = u32::MAX;
/// A waiting list holds a place in the stage, and a bit for whether the other team moves there.
pub(super) const LARGEST_STAGE: u64 = 1 << 31;

/// For each unsolved position of a chunk: its place in the stage, the best score on offer, how many
/// positions it waits for, and those.
type WaitingList = Vec<u32>;
const HEADER: usize = 3;

/// The waiting lists of a stage's chunks.
pub(super) struct WaitingLists {
    lists: Vec<Mutex<Option<WaitingList>>>,
    spare_bytes: AtomicU64,
}

impl WaitingLists {
    pub(super) fn new(stage: &Range<u64>, bytes: u64) -> Self {
        let chunks = (stage.end - stage.start).div_ceil(CHUNK);
        let spare = bytes.checked_sub(chunks * size_of::<Mutex<Option<WaitingList>>>() as u64);
        let lists = (0..spare.map_or(0, |_| chunks)).map(|_| Mutex::new(None)).collect();
        Self { lists, spare_bytes: spare.unwrap_or(0).into() }
    }

    fn take(&self, chunk: usize) -> Option<WaitingList> {
        let list = self.lists.get(chunk)?.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        self.spare_bytes.fetch_add(4 * list.capacity() as u64, Relaxed);
        Some(list)
    }

    fn keep_if_room(&self, chunk: usize, mut list: WaitingList) {
        if list.len() < list.capacity() / 4 * 3 {
            list.shrink_to_fit();
        }
        let pay = |spare: u64| spare.checked_sub(4 * list.capacity() as u64);
        if let Some(slot) = self.lists.get(chunk)
            && self.spare_bytes.fetch_update(Relaxed, Relaxed, pay).is_ok()
        {
            *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(list);
        }
    }
}

pub(super) struct DistancePass<'a, G, N> {
    pub(super) stage: StageEntries<'a, N>,
    pub(super) waiting: &'a WaitingLists,
    pub(super) number: u32,
    pub(super) game: PhantomData<fn(&G)>,
}

impl<G: Game, N: Numbering<G>, E: Evaluator<G>> Pass<E> for DistancePass<'_, G, N> {
    fn solve(&self, evaluator: &mut E, chunk: Range<u64>) -> Result<PassFindings, Setback> {
        let index = ((chunk.start - self.stage.numbers.start) / CHUNK) as usize;
        let mut findings = PassFindings::NONE;
        let list = match self.waiting.take(index) {
            Some(list) => self.review(list, &mut findings)?,
            None => self.make_moves(evaluator, chunk, &mut findings)?,
        };
        self.waiting.keep_if_room(index, list);
        Ok(findings)
    }
}

impl<G: Game, N: Numbering<G>> DistancePass<'_, G, N> {
    /// Solves what it can of `chunk` from the rules, and lists the rest.
    fn make_moves(
        &self,
        evaluator: &mut impl Evaluator<G>,
        chunk: Range<u64>,
        findings: &mut PassFindings,
    ) -> Result<WaitingList, Setback> {
        let StageEntries { numbering, entries, ref numbers, .. } = self.stage;
        let (mut list, mut moves) = (WaitingList::new(), Moves::on_heap());
        for number in chunk.filter(|&number| entries.get(number) == Some(UNSOLVED)) {
            let Some((game, turn)) = self.stage.position(number)? else { continue };
            let Turn::Player(mover) = turn else { return Err(Setback::NeedsExpectations) };
            moves.clear();
            game.moves(&mut moves);
            check_moves(&game, &moves).map_err(|fault| fault_at(fault, number))?;
            // To have no move is to lose.
            let (start, mut best, mut child) = (list.len(), Score::loss(0), game.clone());
            list.extend([0; HEADER]);
            for mv in moves.iter() {
                child.clone_from(&game);
                child.play(mv);
                let turn = child.turn();
                let score = if let Turn::Player(next) = turn
                    && let Some(own) = numbering.number(&child)
                {
                    let is_turned = !are_allies(&child, mover, next);
                    let code = self.stage.code_after(number, own)?;
                    if code == UNSOLVED {
                        list.push(((own - numbers.start) as u32) << 1 | u32::from(is_turned));
                        continue;
                    }
                    seen(code, is_turned)
                } else {
                    let score = self.outside(evaluator, &child, turn, mover)?;
                    score.ok_or_else(|| unnumbered(number, mv))?
                };
                best = best.max(one_move_earlier(score));
            }
            let awaited = list.len() - start - HEADER;
            if self.settles(number, best, awaited, findings) {
                list.truncate(start);
            } else {
                let header = [(number - numbers.start) as u32, best.to_bits(), awaited as u32];
                list[start..][..HEADER].copy_from_slice(&header);
            }
        }
        Ok(list)
    }

    /// The value to `player` of a position that has no entry, if it is known.
    #[inline]
    fn outside(
        &self,
        evaluator: &mut impl Evaluator<G>,
        game: &G,
        turn: Turn,
        player: Player,
    ) -> Result<Option<Score>, Setback> {
        let score = match turn {
            Turn::Chance | Turn::Over(Outcome::Points) => return Err(Setback::NeedsExpectations),
            Turn::Over(outcome) => {
                self.stage.scale.outcome(evaluator, game, outcome, player, 0).ok()
            }
            Turn::Player(_) => evaluator.exact_value(game, player),
        };
        match score {
            Some(score) if !score.is_forced() && score != Score::DRAW => {
                Err(Setback::NeedsExpectations)
            }
            _ => Ok(score),
        }
    }

    /// Solves what it can of a list, and closes up the rest.
    fn review(
        &self,
        mut list: WaitingList,
        findings: &mut PassFindings,
    ) -> Result<WaitingList, Setback> {
        let first = self.stage.numbers.start;
        let (mut read, mut kept) = (0, 0);
        while let Some(&[place, best, count]) = list[read..].first_chunk() {
            let (number, mut best) = (first + u64::from(place), Score::from_bits(best));
            let mut end = kept + HEADER;
            for at in read + HEADER..read + HEADER + count as usize {
                let child = list[at];
                match self.stage.code_after(number, first + u64::from(child >> 1))? {
                    UNSOLVED => (list[end], end) = (child, end + 1),
                    code => best = best.max(one_move_earlier(seen(code, child & 1 == 1))),
                }
            }
            read += HEADER + count as usize;
            let awaited = end - kept - HEADER;
            if !self.settles(number, best, awaited, findings) {
                list[kept..][..HEADER].copy_from_slice(&[place, best.to_bits(), awaited as u32]);
                kept = end;
            }
        }
        list.truncate(kept);
        Ok(list)
    }

    /// Gives a position its entry, if `best` is final though it waits for `awaited` positions.
    #[inline(always)]
    fn settles(
        &self,
        number: u64,
        best: Score,
        awaited: usize,
        findings: &mut PassFindings,
    ) -> bool {
        let offer = best.win_in().unwrap_or(u32::MAX);
        let code = if self.number == LAST_PASS {
            code::of_distance(Score::DRAW)
        } else if awaited == 0 || offer <= self.number + 1 {
            code::of_distance(best)
        } else {
            findings.nearest_offer = findings.nearest_offer.min(offer);
            findings.is_open = true;
            return false;
        };
        if code > largest_code(self.stage.entries.width()) {
            findings.overflows = true;
            return false;
        }
        self.stage.entries.set(number, code);
        findings.change = findings.change.max(code);
        true
    }
}

#[inline(always)]
fn seen(code: u32, is_turned: bool) -> Score {
    if is_turned { -code::distance(code) } else { code::distance(code) }
}

#[inline(always)]
fn one_move_earlier(score: Score) -> Score {
    match (score.win_in(), score.loss_in()) {
        (Some(moves), _) => Score::win(moves + 1),
        (_, Some(moves)) => Score::loss(moves + 1),
        _ => score,
    }
}
