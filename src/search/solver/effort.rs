//! What a node is worth spending on, judged by the nodes at its height so far.
//!
//! A search to the end has no depth to go by. It counts steps instead: a node, or a look at a child.
//! A look is taken where the steps that it can be expected to save outweigh its own.

use crate::search::common::MoveHash;

/// From this many steps, a subtree goes into the large table.
pub(super) const WORTH_KEEPING: u64 = 32;
/// From this mean, a node is looked up there. A mean of logarithms would not do: where most subtrees
/// are tiny and a few are huge, it is the few that have to be found.
const WORTH_A_TRIP: f32 = 16.0;
/// A close look is taken where this many times its steps are at stake.
const MARGIN: f32 = 3.0;
/// A look that has not been paying is still taken once in this many times, in case that changes.
const TRIAL_PERIOD: u8 = 32;
/// A move that has ended the game is tried first until it has failed to this many times.
const PATIENCE: u8 = 4;

/// How often something has happened lately, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rate(f32);

impl Rate {
    pub(super) const ALWAYS: Self = Self(1.0);

    #[inline(always)]
    pub(super) fn is_at_least(self, share: f32) -> bool {
        self.0 >= share
    }

    #[inline(always)]
    pub(super) fn record(&mut self, has_happened: bool) {
        // It stops short of 0, near which arithmetic is slow.
        self.0 += (if has_happened { 1.0 } else { 1e-4 } - self.0) / 32.0;
    }
}

/// How closely a node looks at its children before it searches any.
#[derive(Clone, Copy)]
pub(super) struct Looks {
    /// For one that ends the game. All the others include this.
    pub(super) endings: bool,
    /// For one that the table knows.
    pub(super) table: bool,
    /// In the large table as well as the recent entries.
    pub(super) large_table: bool,
    /// At the number of replies, and the points.
    pub(super) replies: bool,
    /// At the number of replies that lose at once.
    pub(super) threats: bool,
}

/// What has been seen at one height.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    /// A running mean of the steps under a node.
    steps: f32,
    /// A running mean of their logarithm.
    work: f32,
    samples: u8,
    visits: u8,
    patience: u8,
    finisher: MoveHash,
    /// The move of the last cut-off.
    pub(super) refutation: MoveHash,
    /// How often a look finds a move that ends the game well enough.
    pub(super) endings: Rate,
    /// How often the large table settles a child that the recent entries do not.
    pub(super) old_entries: Rate,
    /// How often the replies or the points tell the moves apart.
    pub(super) replies: Rate,
    /// How often some move threatens to win.
    pub(super) threats: Rate,
}

impl Level {
    /// Until it knows better, it takes a node for large.
    pub(super) const UNSEEN: Self = Self {
        steps: 4096.0,
        work: 12.0,
        samples: 0,
        visits: 0,
        patience: 0,
        finisher: MoveHash::SKIP,
        refutation: MoveHash::SKIP,
        endings: Rate(0.5),
        old_entries: Rate(0.25),
        replies: Rate(0.5),
        threats: Rate(0.25),
    };

    /// Whether a node is worth a trip to main memory.
    #[inline(always)]
    pub(super) fn is_large(&self) -> bool {
        self.steps >= WORTH_A_TRIP
    }

    /// What to look at among `moves`, given whether their traits can change their order.
    #[inline(always)]
    pub(super) fn looks(&mut self, moves: usize, traits_matter: bool) -> Looks {
        self.visits = self.visits.wrapping_add(1);
        let is_trial = self.visits.is_multiple_of(TRIAL_PERIOD);
        let (moves, steps) = (moves as f32, self.steps);
        let at_stake = |rate: Rate| if is_trial { steps } else { steps * rate.0 };
        let table = steps >= MARGIN * moves;
        let is_open = table && traits_matter;
        Looks {
            endings: table || at_stake(self.endings) >= moves,
            table,
            large_table: MARGIN * at_stake(self.old_entries) >= moves,
            replies: is_open && at_stake(self.replies) >= moves,
            threats: is_open && at_stake(self.threats) >= 2.0 * MARGIN * moves * moves,
        }
    }

    /// Takes in a node whose children were searched in `steps`.
    #[inline(always)]
    pub(super) fn record(&mut self, steps: u64) {
        let steps = (steps as i64 + 1) as f32;
        self.samples += u8::from(self.samples < 32);
        let share = 1.0 / f32::from(self.samples);
        // One huge subtree says little about the next.
        self.steps += (steps.min(8.0 * self.steps) - self.steps) * share;
        self.work += (rough_log2(steps) - self.work) * share;
    }

    /// How much less work than usual `steps` are.
    #[inline(always)]
    pub(super) fn ease(&self, steps: u64) -> f32 {
        self.work - rough_log2((steps as i64 + 1) as f32)
    }

    #[inline(always)]
    pub(super) fn has_finisher(&self) -> bool {
        self.patience > 0
    }

    /// The move that has lately ended the game. To ask counts as a failure, until it does so again.
    #[inline(always)]
    pub(super) fn finisher(&mut self) -> Option<MoveHash> {
        self.patience = self.patience.checked_sub(1)?;
        Some(self.finisher)
    }

    #[inline(always)]
    pub(super) fn note_finisher(&mut self, hash: MoveHash) {
        (self.finisher, self.refutation, self.patience) = (hash, hash, PATIENCE);
    }
}

/// The base-2 logarithm of a positive number, to within 0.09. It is the same on every platform.
#[inline(always)]
pub(super) fn rough_log2(number: f32) -> f32 {
    (number.to_bits() as i32).wrapping_sub(1f32.to_bits() as i32) as f32 / (1 << 23) as f32
}
