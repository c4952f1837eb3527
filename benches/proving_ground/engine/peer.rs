//! The `minimax` crate, on the same rules and evaluator.

use std::marker::PhantomData;
use std::time::{Duration, Instant};

use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};
use plywise::Error;
use plywise::prelude::*;

use super::entrants::Entrant;

/// The peer's options that leave the value as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PeerSetup {
    pub root: PeerRoot,
    pub countermoves: bool,
    pub history: bool,
    pub double_steps: bool,
    pub mebibytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PeerRoot {
    FullWindow,
    Aspiration(i16),
    Mtdf,
}

impl PeerSetup {
    /// This setup, and then those that differ from it in one option.
    pub fn with_neighbours(self) -> impl Iterator<Item = Self> {
        use PeerRoot::{Aspiration, FullWindow, Mtdf};
        let roots = [FullWindow, Aspiration(2), Aspiration(10), Mtdf];
        let switches = [
            Self { countermoves: !self.countermoves, ..self },
            Self { history: !self.history, ..self },
            Self { double_steps: !self.double_steps, ..self },
        ];
        let sizes = [1, 4, 16].map(|mebibytes| Self { mebibytes, ..self });
        let others =
            roots.map(|root| Self { root, ..self }).into_iter().chain(switches).chain(sizes);
        [self].into_iter().chain(others.filter(move |&other| other != self))
    }

    /// Against a clock, a skipped depth is one that it could often have finished.
    pub fn for_play(self) -> Self {
        Self { double_steps: false, ..self }
    }

    fn options(self) -> IterativeOptions {
        let mut options = IterativeOptions::new().with_table_byte_size(self.mebibytes << 20);
        if self.countermoves {
            options = options.with_countermoves();
        }
        if self.history {
            options = options.with_countermove_history();
        }
        if self.double_steps {
            options = options.with_double_step_increment();
        }
        match self.root {
            PeerRoot::FullWindow => options,
            PeerRoot::Aspiration(window) => options.with_aspiration_window(window),
            PeerRoot::Mtdf => options.with_mtdf(),
        }
    }
}

/// It keeps its table from move to move, as ours does.
pub struct Peer<G: Entrant> {
    search: IterativeSearch<PeerRules<G>>,
    /// How late its timer thread has been stopping it. On a busy machine that is a millisecond or
    /// more, which is taken off its limit so that both sides think for as long.
    lateness: Duration,
}

impl<G: Entrant> Peer<G> {
    pub fn new(setup: PeerSetup) -> Self {
        let search = IterativeSearch::new(PeerRules(PhantomData), setup.options());
        Self { search, lateness: Duration::ZERO }
    }

    pub fn value(&mut self, game: &G, depth: u8) -> f32 {
        self.search.set_max_depth(depth);
        self.choose(game);
        self.search.root_value().into()
    }

    fn choose(&mut self, game: &G) -> Option<G::Move> {
        let Turn::Player(mover) = game.turn() else { return None };
        self.search.choose_move(&(game.clone(), mover))
    }
}

impl<G: Entrant> Search<G> for Peer<G> {
    fn search(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
        let (limit, began) = (limits.max_time().unwrap_or_default(), Instant::now());
        let timeout = limit - self.lateness.min(limit / 4);
        self.search.set_timeout(timeout);
        // A busy machine can take all its time away. That is no reason to forfeit the game.
        let best = self.choose(game).or_else(|| {
            self.search.set_max_depth(1);
            self.choose(game)
        });
        if let Some(late) = began.elapsed().checked_sub(timeout) {
            self.lateness = (15 * self.lateness + late.min(limit / 2)) / 16;
        }
        best.map(Report::new).ok_or(Error::GameOver)
    }

    fn reset(&mut self, _: u64) {
        self.search = IterativeSearch::new(PeerRules(PhantomData), *self.search.options());
    }
}

pub struct PeerRules<G>(PhantomData<G>);

impl<G: Entrant> minimax::Game for PeerRules<G> {
    /// With the player to move, so that an estimate needs no second call of `turn`.
    type S = (G, Player);
    type M = G::Move;

    #[inline]
    fn generate_moves(state: &Self::S, moves: &mut Vec<G::Move>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            state.0.list(moves);
        }
        winner
    }

    #[inline]
    fn apply((game, mover): &mut Self::S, mv: G::Move) -> Option<Self::S> {
        let mut child = (game.clone(), 1 - *mover);
        child.0.play(&mv);
        Some(child)
    }

    #[inline]
    fn get_winner((game, mover): &Self::S) -> Option<Winner> {
        let won_by =
            |player| if player == *mover { Winner::PlayerToMove } else { Winner::PlayerJustMoved };
        match game.turn() {
            Turn::Over(Outcome::Win(winner)) => Some(won_by(winner)),
            Turn::Over(Outcome::Loss(loser)) => Some(won_by(1 - loser)),
            Turn::Over(_) => Some(Winner::Draw),
            _ => None,
        }
    }

    #[inline]
    fn zobrist_hash((game, _): &Self::S) -> u64 {
        game.key()
    }

    /// It fills its table of countermoves with this one. Null moves are off.
    fn null_move((game, _): &Self::S) -> Option<G::Move> {
        game.legal_moves().first().copied()
    }

    #[inline]
    fn table_index(mv: G::Move) -> u16 {
        G::index(mv) as u16
    }

    fn max_table_index() -> u16 {
        (G::INDICES - 1) as u16
    }
}

impl<G: Entrant> minimax::Evaluator for PeerRules<G> {
    type G = Self;

    #[inline]
    fn evaluate(&self, (game, mover): &(G, Player)) -> minimax::Evaluation {
        game.evaluate(*mover) as minimax::Evaluation
    }
}
