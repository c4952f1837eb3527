use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Transfer, letter};
use crate::games::BoardError;
use crate::puzzle::Reversible;
use crate::{Game, Moves, Outcome, Turn};

/// A position of the Tower of Hanoi, solved when every disc is on the goal peg.
///
/// It takes 32 bytes whatever its size, and never allocates.
#[derive(Clone, PartialEq, Eq)]
pub struct Hanoi {
    /// Bit `d - 1` of plane `i` is bit `i` of the number of the peg that holds disc `d`.
    planes: [u64; 3],
    discs: u8,
    pegs: u8,
    goal: u8,
}

const _: () = assert!(size_of::<Hanoi>() <= 32);

const MOST_DISCS: usize = 64;
const MOST_PEGS: usize = 8;

/// A bit for each disc.
#[inline]
pub(super) fn all_discs(discs: usize) -> u64 {
    u64::MAX.unbounded_shr(u64::BITS - discs as u32)
}

impl Hanoi {
    /// A tower on the first peg, with the last peg as its goal.
    ///
    /// # Errors
    ///
    /// There are more than 64 discs, or not 3 to 8 pegs.
    pub fn new(discs: usize, pegs: usize) -> Result<Self, BoardError> {
        if !(3..=MOST_PEGS).contains(&pegs) {
            return Err(BoardError::new(format!(
                "there must be from 3 to {MOST_PEGS} pegs, not {pegs}"
            )));
        }
        if discs > MOST_DISCS {
            return Err(BoardError::new(format!(
                "there can be at most {MOST_DISCS} discs, not {discs}"
            )));
        }
        Ok(Self { planes: [0; 3], discs: discs as u8, pegs: pegs as u8, goal: pegs as u8 - 1 })
    }

    /// Any legal position, from each peg's discs, bottom first. The last peg is the goal.
    ///
    /// # Errors
    ///
    /// Those of [`new`](Self::new); or the discs are not 1, 2, … once each; or one lies on a
    /// smaller one.
    pub fn from_stacks(stacks: &[impl AsRef<[usize]>]) -> Result<Self, BoardError> {
        let stacks = stacks.iter().map(AsRef::as_ref);
        let discs = stacks.clone().map(<[usize]>::len).sum();
        let mut position = Self::new(discs, stacks.len())?;
        let mut seen = 0u64;
        for (peg, stack) in stacks.clone().enumerate() {
            let (mut below, name) = (usize::MAX, letter(peg));
            for (height, &disc) in stack.iter().enumerate() {
                let refuse = |message| Err(BoardError::at(peg, height, message));
                if !(1..=discs).contains(&disc) {
                    let is_absent = |disc: &usize| !stacks.clone().any(|on| on.contains(disc));
                    let missing = (1..=discs).find(is_absent).unwrap_or_default();
                    return refuse(format!(
                        "peg {name} has disc {disc}, but disc {missing} is missing; number them from 1"
                    ));
                }
                if seen >> (disc - 1) & 1 == 1 {
                    return refuse(format!("disc {disc} appears twice, again on peg {name}"));
                }
                if disc > below {
                    return refuse(format!(
                        "disc {disc} lies on the smaller disc {below} on peg {name}; \
                         list each peg bottom disc first"
                    ));
                }
                position.play(&Transfer::new(disc, 0, peg));
                seen |= 1 << (disc - 1);
                below = disc;
            }
        }
        Ok(position)
    }

    /// The same discs, with another goal peg.
    ///
    /// # Errors
    ///
    /// There is no such peg.
    pub fn with_goal(&self, goal: usize) -> Result<Self, BoardError> {
        if goal >= self.pegs() {
            let (last, goal) = (letter(self.pegs() - 1), letter(goal));
            return Err(BoardError::new(format!(
                "the goal must be a peg from A to {last}, not {goal}"
            )));
        }
        Ok(Self { goal: goal as u8, ..*self })
    }

    /// The number of discs.
    #[inline]
    pub fn discs(&self) -> usize {
        usize::from(self.discs)
    }

    /// The number of pegs.
    #[inline]
    pub fn pegs(&self) -> usize {
        usize::from(self.pegs)
    }

    /// The peg on which the tower must end.
    #[inline]
    pub fn goal(&self) -> usize {
        usize::from(self.goal)
    }

    /// Each peg's discs, bottom first.
    pub fn stacks(&self) -> Vec<Vec<usize>> {
        let stack = |peg| (1..=self.discs()).rev().filter(move |&d| self.peg_of(d) == Some(peg));
        (0..self.pegs()).map(|peg| stack(peg).collect()).collect()
    }

    /// The peg that holds `disc`, or `None` if there is no such disc.
    #[inline]
    pub fn peg_of(&self, disc: usize) -> Option<usize> {
        let bit = disc.checked_sub(1).filter(|&bit| bit < self.discs())?;
        Some(self.planes.iter().rfold(0, |peg, plane| peg << 1 | (plane >> bit & 1) as usize))
    }

    /// The move of the top disc of `from` onto `to`, if the rules allow it.
    pub fn transfer(&self, from: usize, to: usize) -> Option<Transfer> {
        let is_legal = from.max(to) < self.pegs() && self.top(from) < self.top(to);
        is_legal.then(|| Transfer::new(self.top(from), from, to))
    }

    /// Whether every disc is on the goal peg.
    #[inline]
    pub fn is_solved(&self) -> bool {
        self.discs_on(self.goal()) == all_discs(self.discs())
    }

    #[inline]
    fn discs_on(&self, peg: usize) -> u64 {
        let matching = |i: usize| self.planes[i] ^ (peg as u64 >> i & 1).wrapping_sub(1);
        all_discs(self.discs()) & matching(0) & matching(1) & matching(2)
    }

    /// The top disc, or a number above every disc if the peg is empty.
    #[inline]
    fn top(&self, peg: usize) -> usize {
        self.discs_on(peg).trailing_zeros() as usize + 1
    }

    #[inline(always)]
    fn moves_among(&self, pegs: usize, moves: &mut Moves<Transfer>) {
        let mut tops = [0; MOST_PEGS];
        for high in 0..pegs {
            tops[high] = self.top(high);
            for low in 0..high {
                if tops[low] != tops[high] {
                    let (from, to) = if tops[low] < tops[high] { (low, high) } else { (high, low) };
                    moves.push(Transfer::new(tops[low].min(tops[high]), from, to));
                }
            }
        }
    }
}

impl Game for Hanoi {
    type Move = Transfer;

    #[inline]
    fn players(&self) -> usize {
        1
    }

    #[inline]
    fn turn(&self) -> Turn {
        if self.is_solved() { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }

    #[inline]
    fn moves(&self, moves: &mut Moves<Transfer>) {
        // A constant lets the usual case unroll.
        match self.pegs() {
            3 => self.moves_among(3, moves),
            pegs => self.moves_among(pegs, moves),
        }
    }

    #[inline]
    fn play(&mut self, mv: &Transfer) {
        let change = (mv.from() ^ mv.to()) as u64;
        for (i, plane) in self.planes.iter_mut().enumerate() {
            *plane ^= (change >> i & 1) << (mv.disc() - 1);
        }
    }

    #[inline]
    fn undo() -> Option<fn(&mut Self, &Transfer)> {
        // `play` toggles bits, so it is its own inverse.
        Some(Self::play)
    }
}

impl Reversible for Hanoi {
    fn goals(&self) -> Vec<Self> {
        let plane = |bit: usize| all_discs(self.discs()) * u64::from(self.goal >> bit & 1);
        vec![Self { planes: [0, 1, 2].map(plane), ..self.clone() }]
    }

    #[inline]
    fn predecessors(&self, mut visit: impl FnMut(Self)) {
        let mut moves = Moves::new();
        self.moves(&mut moves);
        for mv in &moves {
            let mut earlier = self.clone();
            earlier.play(mv);
            visit(earlier);
        }
    }
}

impl Hash for Hanoi {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(u32::from_le_bytes([self.discs, self.pegs, self.goal, 0]));
        let [low, middle, high] = self.planes;
        if self.discs() <= 21 {
            state.write_u64(low | middle << 21 | high << 42);
        } else {
            self.planes.iter().for_each(|&plane| state.write_u64(plane));
        }
    }
}

impl fmt::Debug for Hanoi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hanoi").field("stacks", &self.stacks()).field("goal", &self.goal).finish()
    }
}
