use crate::Game;

/// Gives a number to each position that a [`Tablebase`](super::Tablebase) is to hold, and back.
///
/// The table has an entry for every number, so few should go to waste. Positions may share a number
/// if they are worth the same to the player who is to move, as mirror images are, or a position
/// with the colours swapped. Where chance is to move, they must be worth the same to player 0.
///
/// Every move from a numbered position must lead to one of these:
///
/// - a finished game;
/// - another numbered position;
/// - a position whose [exact value](crate::Evaluator::exact_value) the builder's evaluator knows,
///   such as one in a smaller table;
/// - in a game with chance, a position from which all lines reach those within eight moves. So it is
///   enough to number the positions before each roll, or those after it.
pub trait Numbering<G: Game> {
    /// Tells this numbering from others. A file loads only under an equal description and count, so
    /// change it whenever the rules or the numbers change.
    fn description(&self) -> String;

    /// Every number is below this.
    fn count(&self) -> u64;

    /// The number of an unfinished position, or `None` if the table is not to hold it.
    fn number(&self, game: &G) -> Option<u64>;

    /// A position with this number, or `None` if there is none. One that is finished, or whose own
    /// number turns out to be another, counts as none.
    fn position(&self, number: u64) -> Option<G>;

    /// The numbers at which a new stage begins, in rising order. By default all are one stage.
    ///
    /// No move may lead to a later stage. Each is then solved by itself, which is quicker, and takes
    /// a single pass if no move stays within it. Count the discs, say, and put full boards first.
    fn stages(&self) -> Vec<u64> {
        Vec::new()
    }
}
