//! All that a file holds: a table, and how far its building has come.

use super::code::Contents;
use super::entries::Entries;

pub(super) struct TableState {
    pub(super) contents: Contents,
    pub(super) entries: Entries,
    pub(super) cursor: Cursor,
}

impl TableState {
    pub(super) fn is_finished(&self) -> bool {
        self.cursor.stage_start == self.entries.count()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    /// The values below this number are final.
    pub(super) stage_start: u64,
    pub(super) pass: u32,
    /// Where the pass goes on.
    pub(super) next: u64,
    /// No number from here on has been looked at.
    pub(super) reached: u64,
    /// What the pass has found so far.
    pub(super) findings: PassFindings,
}

impl Cursor {
    pub(super) fn at_stage(start: u64) -> Self {
        Self {
            stage_start: start,
            pass: 0,
            next: start,
            reached: start,
            findings: PassFindings::NONE,
        }
    }

    pub(super) fn begin_pass(&mut self, pass: u32) {
        (self.pass, self.next, self.findings) = (pass, self.stage_start, PassFindings::NONE);
    }
}

/// What a pass, or a part of one, has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PassFindings {
    /// The most by which a code has changed.
    pub(super) change: u32,
    /// The distance of the nearest win that is on offer but may yet be bettered.
    pub(super) nearest_offer: u32,
    /// Whether some position leads to one that is not solved.
    pub(super) is_open: bool,
    /// Whether some distance is too long for an entry.
    pub(super) overflows: bool,
}

impl PassFindings {
    pub(super) const NONE: Self =
        Self { change: 0, nearest_offer: u32::MAX, is_open: false, overflows: false };

    pub(super) fn and(self, other: Self) -> Self {
        Self {
            change: self.change.max(other.change),
            nearest_offer: self.nearest_offer.min(other.nearest_offer),
            is_open: self.is_open || other.is_open,
            overflows: self.overflows || other.overflows,
        }
    }
}
