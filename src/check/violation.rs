use std::fmt;

/// A list of moves with more bytes than this would bury the cause in a violation's sentence.
const LONGEST_INLINE: usize = 100;

/// A way to break the contract of a game, an evaluator or a heuristic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// A game that is not over lists no move. A lone player may have none: that is a dead end, and
    /// a loss.
    NoMoves,
    /// A move is listed twice.
    DuplicateMove,
    /// A chance move's weight is negative or not finite, or none is positive.
    BadWeights,
    /// [`Game::chance_move`](crate::Game::chance_move) disagrees with the moves and their weights.
    BadChanceMove,
    /// A turn, an outcome or a team names no player, or the number of players is 0 or changes.
    BadPlayer,
    /// [`Game::points`](crate::Game::points) is NaN.
    NanPoints,
    /// Two positions have one [key](crate::Game::key), yet hash or behave differently. Or one
    /// position has two keys, because it hashes a hash map in the map's own order.
    PartialKey,
    /// [`Game::undo`](crate::Game::undo) does not restore the position.
    BadUndo,
    /// The same question, or the same move on a clone, gives another result the second time.
    Unrepeatable,
    /// [`Game::may_be_solvable`](crate::Game::may_be_solvable) denies a solution that exists.
    DeniedSolution,
    /// The evaluator returns NaN.
    NanEstimate,
    /// The evaluator leaves its [range](crate::Evaluator::range), or that is empty.
    OutOfRange,
    /// One of the evaluator's [noisy](crate::Evaluator::noisy_moves) or
    /// [useful](crate::Evaluator::useful_moves) moves is not legal.
    IllegalHint,
    /// The evaluator's [useful moves](crate::Evaluator::useful_moves) include no best move.
    NoBestMove,
    /// The evaluator's [bounds](crate::Evaluator::bounds) are out of order, or miss the true value.
    BadBounds,
    /// Two positions have one [symmetric key](crate::Evaluator::symmetric_key), yet differ in an
    /// estimate or in their true value.
    BadSymmetricKey,
    /// [`Evaluator::look_ahead`](crate::Evaluator::look_ahead) differs from a search to depth 1.
    BadLookAhead,
    /// [`Heuristic::after`](crate::puzzle::Heuristic::after) differs from a fresh estimate.
    Drift,
    /// [`Heuristic::onward_moves`](crate::puzzle::Heuristic::onward_moves) is not the legal moves,
    /// in order, less only some that lead back.
    BadOnwardMoves,
    /// The heuristic exceeds the cost of a solution.
    Overestimate,
    /// Your code panics. The panic hook still runs, so its message shows where.
    Panic,
    /// A position lists the same moves in another order, after an undo or on another line. Allowing
    /// it lets the other rules ignore the order.
    UnstableOrder,
    /// The game has both chance and winners, but the evaluator has no
    /// [range](crate::Evaluator::range).
    NoRange,
    /// The [repetition count](crate::Game::repetition_count) is below 2, or two positions have one
    /// [repetition key](crate::Game::repetition_key), yet differ in who moves or in their moves.
    BadRepetition,
    /// Two positions of one [information set](crate::hidden::InformationSets) list different moves.
    MixedSet,
    /// An information set forgets what its player saw or did earlier.
    Forgetful,
    /// An information set holds something that the [view](crate::hidden::Hidden::view) does not, or
    /// the view holds a secret: two positions of one set are dealt quite different worlds.
    Leak,
    /// A [dealt](crate::hidden::Hidden::deal) world differs from the real position in who moves, in
    /// the moves, or in what that player knows.
    UnfitWorld,
    /// A dealt world cannot be reached from the start. This is checked only in a game that begins
    /// with chance, and is small enough to be seen whole.
    ImpossibleWorld,
}

impl Rule {
    fn advice(self) -> &'static str {
        match self {
            Self::NoMoves => "add a pass move, or return `Turn::Over`",
            Self::DuplicateMove => "list each move once, and use `Game::weight` for likelier ones",
            Self::BadWeights => {
                "`Game::weight` must be finite and not negative, and positive for some move"
            }
            Self::BadChanceMove => {
                "`Game::chance_move` must follow `Game::moves` and `Game::weight`"
            }
            Self::BadPlayer => {
                "players are numbered from 0 to below `Game::players`, which is fixed and positive, \
                 and a team is named by one of its members"
            }
            Self::NanPoints => "`Game::points` must return a number",
            Self::PartialKey => {
                "`Game::key` and `Hash` must both cover all the state that matters, and nothing else, \
                 not even the order of a `HashMap`"
            }
            Self::BadUndo => "`Game::undo` must take back all that `Game::play` did, at any depth",
            Self::Unrepeatable => {
                "draw random events with `Turn::Chance`, share no mutable state between clones, \
                 and do not depend on the order of a hash map"
            }
            Self::DeniedSolution => "`Game::may_be_solvable` must be `true` when in doubt",
            Self::NanEstimate => "it must return a number",
            Self::OutOfRange => "searches clamp to `Evaluator::range`, so widen it or scale down",
            Self::IllegalHint => "the evaluator must choose among `Game::moves`",
            Self::NoBestMove => {
                "`Evaluator::useful_moves` must keep a best move, even in a lost position; \
                 a nearer win and a farther loss are better"
            }
            Self::BadBounds => {
                "`Evaluator::bounds` must run from the least to the most that best play can give, \
                 with distances counted from the position"
            }
            Self::BadSymmetricKey => {
                "`Evaluator::symmetric_key` may be shared only by positions of equal worth"
            }
            Self::BadLookAhead => {
                "`Evaluator::look_ahead` must give the value of `Minimax` at depth 1, \
                 and `None` where that is a win or a loss"
            }
            Self::Drift => {
                "`Heuristic::after` must equal `Heuristic::estimate` of the new position"
            }
            Self::BadOnwardMoves => {
                "`Heuristic::onward_moves` must follow `Game::moves`, and leave out only moves that lead back"
            }
            Self::Overestimate => "solutions are only optimal if it never overestimates",
            Self::Panic => "allow `Rule::Panic` to let it through to a debugger",
            Self::UnstableOrder => {
                "searches remember a move by its place in the list, so sort the moves, \
                 or allow `Rule::UnstableOrder` to accept slower searches and no `Precomputed`"
            }
            Self::NoRange => {
                "a mean over chance needs a worth for a win and a loss, \
                 so give `Evaluator::range`, or use `eval::from_fn(..).with_range(..)`"
            }
            Self::BadRepetition => {
                "`Game::repetition_count` must be at least 2, \
                 and `Game::repetition_key` may leave out only counters"
            }
            Self::MixedSet => {
                "`information_set` must hold all that the moves and their order depend on"
            }
            Self::Forgetful => {
                "`information_set` must hold all that the player has seen and done, in order"
            }
            Self::Leak => {
                "`information_set` and `Hidden::view` must both hold what the player knows and no \
                 secret, and `Hidden::deal` must keep to the view"
            }
            Self::UnfitWorld => "`Hidden::deal` may change only what the player cannot see",
            Self::ImpossibleWorld => {
                "`Hidden::deal` must follow the rules, and the start must come before any secret"
            }
        }
    }
}

/// A rule that one position breaks.
pub(super) struct Breach {
    pub(super) rule: Rule,
    pub(super) what: String,
}

/// A broken [`Rule`], and the moves that show it.
///
/// `Debug` writes the same sentence as `Display`, so that `unwrap` reads well. Long lists of moves
/// come below the sentence.
#[derive(Clone, PartialEq, Eq)]
pub struct Violation<M> {
    rule: Rule,
    what: String,
    pub(super) moves: Vec<M>,
    pub(super) other_moves: Option<Vec<M>>,
}

impl<M> Violation<M> {
    pub(super) fn new(breach: Breach, moves: Vec<M>, other_moves: Option<Vec<M>>) -> Self {
        Self { rule: breach.rule, what: breach.what, moves, other_moves }
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The moves from the start to the position that breaks it, chance included. If one move from
    /// there is to blame, the message names it.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// Where it takes two positions to break the rule, as with [`Rule::PartialKey`], the moves from
    /// the start to the other one. For [`Rule::Overestimate`], the solution that follows
    /// [`moves`](Self::moves).
    pub fn other_moves(&self) -> Option<&[M]> {
        self.other_moves.as_deref()
    }
}

impl<M: fmt::Debug> fmt::Display for Violation<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.other_moves().into_iter().chain([self.moves()]);
        let is_long = lines.any(|moves| format!("{moves:?}").len() > LONGEST_INLINE);
        let mut below = String::new();
        let mut name = |moves: &[M], label: &str| {
            if !is_long {
                return format!("{moves:?}");
            }
            below += &format!("\n{label}: {moves:?}");
            label.to_owned()
        };
        match self.moves() {
            [] => write!(f, "at the start, {}", self.what)?,
            moves => write!(f, "after {}, {}", name(moves, "line A"), self.what)?,
        }
        match (self.rule, self.other_moves()) {
            (Rule::Overestimate, Some(solution)) => write!(f, " by {}", name(solution, "line B"))?,
            (_, Some([])) => write!(f, " at the start")?,
            (_, Some(twin)) => write!(f, " after {}", name(twin, "line B"))?,
            (_, None) => {}
        }
        write!(f, "; {}{below}", self.rule.advice())
    }
}

impl<M: fmt::Debug> fmt::Debug for Violation<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.rule)
    }
}

impl<M: fmt::Debug> std::error::Error for Violation<M> {}
