//! The tuned search. `node` and `choice` are its heart; the other files are its phases.

mod chance;
mod choice;
mod horizon;
mod node;
mod ranking;
mod repetition;

use self::node::Run;
use self::repetition::Played;
use super::context::Context;
use super::crew::{Crew, Lead, Post};
use super::history::History;
use super::request::{Request, request_methods};
use super::root::{Root, Task};
use super::table::Table;
use super::ties::Ties;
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
    crew: Option<Crew<E, Task<G>>>,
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
            history: History::new(),
            played: Played::default(),
            ties: Ties::default(),
            selectivity: Selectivity::default(),
            crew: None,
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
    pub fn exact_depth(mut self, enabled: bool) -> Self {
        self.table.set_exact_depth(enabled);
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
    pub fn late_move_reductions(mut self, enabled: bool) -> Self {
        self.selectivity.late_move_reductions = enabled;
        self.forget();
        self
    }

    /// Skips a position that stays too good even if the player gives up the turn. It changes the
    /// value, and needs [`Game::skip_turn`].
    #[must_use]
    pub fn null_moves(mut self, enabled: bool) -> Self {
        self.selectivity.null_moves = enabled;
        self.forget();
        self
    }

    /// Searches on this many threads; 0 means one for each core. Where none can be started, as on
    /// the web, it uses the caller's alone.
    ///
    /// They share the table, and what is exact on one thread stays exact. A node limit counts the nodes
    /// of all threads. The node count and the choice among tied moves then vary from run to run.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self
    where
        G: Send,
        G::Move: Send,
        E: Clone + Send,
    {
        self.crew = Crew::new(threads);
        self.table.set_threads(Crew::size(self.crew.as_ref()));
        self
    }

    /// Drops the values found so far.
    fn forget(&mut self) {
        self.table.clear();
        self.interrupted = None;
    }

    pub(super) fn parts(&mut self) -> (&mut E, &mut Table, &mut Ties) {
        (&mut self.evaluator, &mut self.table, &mut self.ties)
    }

    pub(super) fn run(
        &mut self,
        game: &G,
        request: Request<'_, G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        let context = Context::new(&mut self.evaluator, game, request.limits)?;
        let root = Root::resume(self.interrupted.take(), game, &request, &mut self.ties)?;
        self.table.prepare(context.player, self.played.digest());
        if !root.is_interrupted() {
            self.table.age();
        }
        let repetition = game.repetition_draws().then(|| self.played.start_line(game.key()));
        let mut run =
            Run::new(context, &mut self.table, &mut self.history, repetition, self.selectivity);
        let (root, reports) = root.search_with(self.crew.as_ref(), &mut run, game, request)?;
        self.interrupted = root.is_interrupted().then_some(root);
        Ok(reports)
    }
}

impl<'a, G: Game, E: Evaluator<G>> Lead<'a, G, E, Task<G>> for Run<'a, G, E> {
    fn table(&mut self) -> &mut Table {
        self.table
    }

    fn help(&self, mut post: Post) -> impl FnOnce((E, Task<G>)) -> u64 + Send + use<'a, G, E> {
        let mut history = self.history.clone();
        let (repetition, selectivity) = (self.repetition.clone(), self.selectivity);
        move |(mut evaluator, task)| {
            let Ok(context) = Context::new(&mut evaluator, &*task.game, &post.limits) else {
                return 0;
            };
            let mut run = Run::new(context, &mut post.table, &mut history, repetition, selectivity);
            task.help(&mut run, &post.limits)
        }
    }
}

/// An engine that knows only the rules: a perfect player of a game small enough to search out.
impl<G: Game> Default for Engine<G> {
    fn default() -> Self {
        Self::new(Blind)
    }
}

impl<G: Game, E: Evaluator<G>> Search<G> for Engine<G, E> {
    request_methods!(Search);

    fn observe(&mut self, before: &G, _: &G::Move) {
        self.interrupted = None;
        if before.repetition_draws() {
            self.played.insert(before.key());
        }
    }

    fn reset(&mut self, seed: u64) {
        self.forget();
        self.history = History::new();
        self.played = Played::default();
        self.ties.reset(seed);
    }
}

impl<G: Game, E: Evaluator<G>> Analyze<G> for Engine<G, E> {
    request_methods!(Analyze);
}
