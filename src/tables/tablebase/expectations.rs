//! Expected values, by value iteration: each pass works every position out again from the entries
//! of those that it leads to, in place. Where all of those were solved before it, one pass is exact.

use std::marker::PhantomData;
use std::ops::Range;

use super::code::{Shares, UNSOLVED, VACANT};
use super::pass::{Pass, Setback, StageEntries, fault_at, unnumbered};
use super::state::PassFindings;
use crate::core::chance::total_weight;
use crate::search::common::check_moves;
use crate::tables::Numbering;
use crate::tables::sides::{are_allies, first_rival, viewer};
use crate::{Error, Evaluator, Game, Moves, Score, Turn};

/// The most moves from a numbered position to the next.
const LONGEST_GAP: usize = 8;
/// A gap's worth of larger positions could overflow the stack.
const LARGEST_ON_STACK: usize = 4096;

pub(super) struct ExpectationPass<'a, G, N> {
    pub(super) stage: StageEntries<'a, N>,
    pub(super) range: (f32, f32),
    pub(super) game: PhantomData<fn(&G)>,
}

impl<G: Game, N: Numbering<G>, E: Evaluator<G>> Pass<E> for ExpectationPass<'_, G, N> {
    fn solve(&self, evaluator: &mut E, chunk: Range<u64>) -> Result<PassFindings, Setback> {
        let (entries, mut findings) = (self.stage.entries, PassFindings::NONE);
        let shares = Shares::in_width(entries.width());
        let mut buffers = [(); LONGEST_GAP].map(|()| Moves::on_heap());
        for number in chunk {
            let Some(old) = entries.get(number).filter(|&code| code != VACANT) else { continue };
            let Some((game, turn)) = self.stage.position(number)? else { continue };
            let mut backup = Backup { pass: self, evaluator, shares, number, is_open: false };
            let share = backup.of_moves(&game, turn, &mut buffers)?;
            let code = shares.code(for_viewer(&game, turn, share));
            entries.set(number, code);
            findings.change = findings.change.max(code.abs_diff(old));
            findings.is_open |= backup.is_open;
        }
        Ok(findings)
    }
}

/// Converts a share between player 0's view and that of an entry, either way.
#[inline(always)]
fn for_viewer<G: Game>(game: &G, turn: Turn, share: f64) -> f64 {
    if are_allies(game, 0, viewer(turn)) { share } else { 1.0 - share }
}

/// Not inlined, since the copy passes through the stack.
#[inline(never)]
fn copy_to_heap<G: Game>(game: &G) -> Box<G> {
    Box::new(game.clone())
}

/// Works out one position. Its values are player 0's shares of the range.
struct Backup<'a, G, N, E> {
    pass: &'a ExpectationPass<'a, G, N>,
    evaluator: &'a mut E,
    shares: Shares,
    number: u64,
    is_open: bool,
}

impl<G: Game, N: Numbering<G>, E: Evaluator<G>> Backup<'_, G, N, E> {
    /// There is one of `buffers` for each move that may yet be made.
    fn of_moves(
        &mut self,
        game: &G,
        turn: Turn,
        buffers: &mut [Moves<G::Move>],
    ) -> Result<f64, Setback> {
        let (moves, buffers) = buffers.split_first_mut().expect("`play` leaves one");
        let number = self.number;
        moves.clear();
        game.moves(moves);
        check_moves(game, moves).map_err(|fault| fault_at(fault, number))?;
        if turn == Turn::Chance {
            let total = total_weight(game, moves).map_err(|fault| fault_at(fault, number))?;
            let mut sum = 0.0;
            for mv in moves.iter() {
                let weight = game.weight(mv);
                if weight > 0.0 {
                    sum += f64::from(weight) * self.after(game, mv, buffers)?;
                }
            }
            return Ok(sum / total);
        }
        // To have no move is to lose.
        let mut best = 0.0;
        for mv in moves.iter() {
            let share = for_viewer(game, turn, self.after(game, mv, buffers)?);
            best = if share > best { share } else { best };
        }
        Ok(for_viewer(game, turn, best))
    }

    #[inline(always)]
    fn after(
        &mut self,
        game: &G,
        mv: &G::Move,
        buffers: &mut [Moves<G::Move>],
    ) -> Result<f64, Setback> {
        if const { size_of::<G>() <= LARGEST_ON_STACK } {
            self.after_on_stack(game, mv, buffers)
        } else {
            self.play(&mut *copy_to_heap(game), mv, buffers)
        }
    }

    /// Apart from `after`, so that an unoptimised build reserves no stack for a large game.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn after_on_stack(
        &mut self,
        game: &G,
        mv: &G::Move,
        buffers: &mut [Moves<G::Move>],
    ) -> Result<f64, Setback> {
        self.play(&mut game.clone(), mv, buffers)
    }

    #[inline(always)]
    fn play(
        &mut self,
        child: &mut G,
        mv: &G::Move,
        buffers: &mut [Moves<G::Move>],
    ) -> Result<f64, Setback> {
        child.play(mv);
        let (stage, turn) = (&self.pass.stage, child.turn());
        if matches!(turn, Turn::Over(_)) {
            self.ending(child, turn)
        } else if let Some(own) = stage.numbering.number(child) {
            Ok(match stage.code_after(self.number, own)? {
                UNSOLVED => self.first_guess(child),
                code => for_viewer(child, turn, self.shares.quick_share(code)),
            })
        } else if let Some(score) = self.evaluator.exact_value(child, 0) {
            Ok(self.share_of(score))
        } else if buffers.is_empty() {
            Err(unnumbered(self.number, mv))
        } else {
            self.of_moves(child, turn, buffers)
        }
    }

    /// A lone team's values rise from the bottom, so that to go round in circles gains it nothing.
    fn first_guess(&mut self, game: &G) -> f64 {
        self.is_open = true;
        if first_rival(game).is_some() { 0.5 } else { 0.0 }
    }

    fn ending(&mut self, game: &G, turn: Turn) -> Result<f64, Setback> {
        let Turn::Over(outcome) = turn else { unreachable!("the game is over") };
        let mut share_for = |player| {
            let score = self.pass.stage.scale.outcome(self.evaluator, game, outcome, player, 0);
            score.map(|score| self.share_of(score)).map_err(|fault| fault_at(fault, self.number))
        };
        let share = share_for(0)?;
        if let Some(rival) = first_rival(game)
            && (share + share_for(rival)? - 1.0).abs() > 1e-6
        {
            let expected = "such that what one team gains at each ending, the other loses; \
                            with draws, that takes a range whose middle is 0";
            return Err(Error::Invalid { name: "the evaluator of a `Tablebase`", expected }.into());
        }
        Ok(share)
    }

    #[inline(always)]
    fn share_of(&self, score: Score) -> f64 {
        let (low, high) = (f64::from(self.pass.range.0), f64::from(self.pass.range.1));
        // A win's value is infinite.
        (f64::from(score.value()).clamp(low, high) - low) / (high - low)
    }
}

/// Tells from the change in each pass, in codes of four bytes, when the values have settled.
pub(super) struct Convergence {
    least_change: u32,
    passes_since: u64,
}

impl Convergence {
    pub(super) const START: Self = Self { least_change: u32::MAX, passes_since: 0 };

    pub(super) fn is_reached(&mut self, change: u32, positions: u64) -> Result<bool, Error> {
        /// Rounding can keep values swinging by about this much: a millionth of the range.
        const NOISE: u32 = 1 << 12;
        self.passes_since = if change < self.least_change { 0 } else { self.passes_since + 1 };
        self.least_change = self.least_change.min(change);
        // News may take a pass for each position that it has to cross.
        if self.passes_since > positions + 1000 {
            let expected = "sure to end however it is played, or its expected values never settle";
            return Err(Error::Invalid { name: "the game of a `Tablebase`", expected });
        }
        Ok(change == 0 || change <= NOISE && self.passes_since >= 16)
    }
}
