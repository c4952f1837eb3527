/// Why some numbers are not a position of a puzzle. It displays the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct BoardError {
    message: String,
    /// The row or peg of the number to blame, and its place in that, both from 0.
    pub(super) culprit: Option<(usize, usize)>,
}

impl BoardError {
    pub(super) fn new(message: String) -> Self {
        Self { message, culprit: None }
    }

    pub(super) fn at(row: usize, place: usize, message: String) -> Self {
        Self { message, culprit: Some((row, place)) }
    }
}
