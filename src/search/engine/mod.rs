//! The tuned search. `node` is its heart; the other files are its phases.

mod chance;
mod horizon;
mod node;
mod ordering;
mod repetition;

use self::node::Run;
use self::ordering::History;
use self::repetition::Played;
use super::context::Context;
use super::root::{Request, Root, Ties, root_methods};
use super::table::Table;
use crate::eval::Blind;
use crate::{Analyze, Error, Evaluator, Game, Report, Search};

/// The search that most games should use: alpha-beta with iterative deepening, a transposition
/// table, principal-variation search and move ordering that it learns as it goes.
///
/// It gives the value of [`Minimax`](super::Minimax), except that the table may answer from a deeper
/// search (see [`exact_depth`](Self::exact_depth)), and that it uses these hooks if you supply them:
/// [`Evaluator::noisy_moves`], [`Evaluator::is_forcing`] and [`Game::repetition_draws`]. Through
/// the first two, a line reaches at most 16 moves past twice the depth.
///
/// Keep one engine for a whole game, as its table lasts between moves. When a time limit, a node
/// limit or a stop interrupts it, the next search of the same position goes on from there.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::tic_tac_toe::TicTacToe;
/// use plywise::prelude::*;
///
/// let report = Engine::default().search(&TicTacToe::default(), &Limits::none())?;
/// assert_eq!(report.score(), Some(Score::DRAW));
/// assert!(report.is_proven());
/// # }
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Engine<G: Game, E = Blind> {
    evaluator: E,
    table: Table,
    history: History,
    played: Played,
    ties: Ties,
    selectivity: Selectivity,
    interrupted: Option<Root<G::Move>>,
}

/// The options that trade the exact value for depth.
#[derive(Clone, Copy, Debug, Default)]
struct Selectivity {
    late_move_reductions: bool,
    null_moves: bool,
}

impl<G: Game, E: Evaluator<G>> Engine<G, E> {
    /// An engine that values its leaves with `evaluator`.
    pub fn new(evaluator: E) -> Self {
        Self {
            evaluator,
            table: Table::new(),
            history: History::default(),
            played: Played::default(),
            ties: Ties::default(),
            selectivity: Selectivity::default(),
            interrupted: None,
        }
    }

    /// Caps the table at `bytes`; the default is 32 MiB, and 0 means no table. The table grows as
    /// it fills, so a small search pays only for what it uses.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.table.set_bytes(bytes);
        self
    }

    /// Never answers from a deeper search of the same position, so that the value at each depth is
    /// exactly that of [`Minimax`](super::Minimax).
    #[must_use]
    pub fn exact_depth(mut self) -> Self {
        self.table.set_exact_depth();
        self
    }

    /// Chooses uniformly among moves of equal value.
    #[must_use]
    pub fn random_ties(mut self, seed: u64) -> Self {
        self.ties = Ties::random(seed);
        self
    }

    /// Searches unpromising moves less deeply, unless they surprise. It changes the value, and
    /// pays in games with many moves a position.
    #[must_use]
    pub fn late_move_reductions(mut self) -> Self {
        self.selectivity.late_move_reductions = true;
        self
    }

    /// Skips a position that stays too good even if the player gives up the turn. It changes the
    /// value, and needs [`Game::skip_turn`].
    #[must_use]
    pub fn null_moves(mut self) -> Self {
        self.selectivity.null_moves = true;
        self
    }

    fn run(
        &mut self,
        game: &G,
        request: Request<'_, G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        let context = Context::new(&mut self.evaluator, game, request.limits)?;
        let mut root = Root::resume(self.interrupted.take(), game, &request, &mut self.ties)?;
        self.table.prepare(context.player, self.played.digest())?;
        if !root.is_interrupted() {
            self.table.age();
        }
        self.history.prepare();
        let repetition = game.repetition_draws().then(|| self.played.start_line(game.key()));
        let mut run =
            Run::new(context, &mut self.table, &mut self.history, repetition, self.selectivity);
        let reports = root.search(&mut run, game, request)?;
        self.interrupted = root.is_interrupted().then_some(root);
        Ok(reports)
    }
}

/// An engine that knows only the rules: a perfect player of a game small enough to search out.
impl<G: Game> Default for Engine<G> {
    fn default() -> Self {
        Self::new(Blind)
    }
}

impl<G: Game, E: Evaluator<G>> Search<G> for Engine<G, E> {
    root_methods!(Search);

    fn observe(&mut self, before: &G, _: &G::Move) {
        self.interrupted = None;
        if before.repetition_draws() {
            self.played.insert(before.key());
        }
    }

    fn reset(&mut self, seed: u64) {
        self.table.clear();
        self.history.clear();
        self.played = Played::default();
        self.ties.reset(seed);
        self.interrupted = None;
    }
}

impl<G: Game, E: Evaluator<G>> Analyze<G> for Engine<G, E> {
    root_methods!(Analyze);
}
