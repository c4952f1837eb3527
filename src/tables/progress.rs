/// How far the building of a [`Tablebase`](super::Tablebase) or a [`Book`](super::Book) has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuildProgress {
    pub(super) done: u64,
    pub(super) total: u64,
    pub(super) pass: u32,
}

impl BuildProgress {
    /// The positions that have been looked at, also by the runs that this one resumes. It never
    /// falls, and stands still while a stage takes further passes.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// What [`done`](Self::done) comes to in the end.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The pass over the current stage, from 0. For wins and losses, it is the distance up to which
    /// they are being found. A book has only pass 0.
    pub fn pass(&self) -> u32 {
        self.pass
    }
}

pub(super) type ShowProgress<'a> = Box<dyn FnMut(&BuildProgress) + 'a>;
