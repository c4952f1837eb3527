use std::any::Any;
use std::fmt::Debug;

use super::Error;

/// A rule broken by a game or an evaluator. It is one byte, so hot paths can return it; whoever
/// knows the moves that led there turns it into an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    NoMoves,
    NoSuchPlayer,
    NanEstimate,
    BadWeights,
    NoRange,
}

impl Fault {
    #[cold]
    pub(crate) fn after<M: Debug>(self, moves: &[M]) -> Error {
        self.at(place_after(moves))
    }

    #[cold]
    pub(crate) fn at(self, place: String) -> Error {
        match self {
            Self::NoMoves => Error::NoMoves { place },
            Self::NoSuchPlayer => Error::NoSuchPlayer { place },
            Self::NanEstimate => Error::NanEstimate { place },
            Self::BadWeights => Error::BadWeights { place },
            Self::NoRange => Error::NoRange { place },
        }
    }
}

/// Where `moves` lead, in words.
pub(crate) fn place_after<M: Debug>(moves: &[M]) -> String {
    match moves {
        [] => "in the given position".to_owned(),
        _ => format!("after {}", list(moves)),
    }
}

/// What a caught panic said.
pub(crate) fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("no message")
}

pub(super) fn list<M: Debug>(moves: &[M]) -> String {
    const SHOWN: usize = 40;
    match moves.split_at_checked(SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{shown:?} and {} more", rest.len()),
        _ => format!("{moves:?}"),
    }
}
