//! Why a playout was given up.

use crate::Error;
use crate::core::error::Fault;

pub(super) enum PlayoutAbort {
    Limit,
    Fault(Fault),
    /// The user's rollout chose an illegal move.
    Illegal(Box<Error>),
}

impl From<Fault> for PlayoutAbort {
    #[inline]
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}
