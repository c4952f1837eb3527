use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Simultaneous;
use crate::hidden::InformationSets;
use crate::{Game, Moves, Player, Turn};

/// The first byte of an information set. Saved strategies rest on these, and on the log's encoding.
const OPEN: u8 = 0;
const SECRET: u8 = 1;
/// In the log, a move's index is a byte. This one adds its value to the next.
const MORE: u8 = u8::MAX;

/// A [`Simultaneous`] game as a [`Game`]: the players move in the order of their numbers, and each
/// move stays hidden until the last player has moved.
///
/// It is hidden from [`SimultaneousMcts`](super::SimultaneousMcts), and from the searches of
/// [`hidden`](crate::hidden) and [`equilibrium`](crate::equilibrium). An ordinary search, such as
/// `Engine` or `Mcts`, plays the turn out, and so sees the earlier players' moves.
#[derive(Clone)]
pub struct InTurns<S: Simultaneous> {
    state: S,
    turn: Turn,
    /// This turn's moves so far.
    hidden: Vec<S::Move>,
    start: Arc<S>,
    /// [`OPEN`], and then every move since the start.
    log: Vec<u8>,
    /// The length of the log before this turn.
    revealed: usize,
}

impl<S: Simultaneous> InTurns<S> {
    /// The game from `start`, all of which every player knows. Deal any secrets by chance moves.
    pub fn new(start: S) -> Self {
        Self::from_shared(Arc::new(start))
    }

    fn from_shared(start: Arc<S>) -> Self {
        let (state, turn) = (S::clone(&start), first_turn(&*start));
        Self { state, turn, hidden: Vec::new(), start, log: vec![OPEN], revealed: 1 }
    }

    /// The position as this turn began.
    pub fn state(&self) -> &S {
        &self.state
    }

    /// The last position before this one, or this one, of which everybody knows everything; and the
    /// indices of the moves since.
    pub(super) fn last_open(&self) -> (Self, Vec<usize>) {
        let (mut open, mut since) = (self.clone(), self.revealed);
        if self.has_secrets() {
            let mut replay = Self::from_shared(Arc::clone(&self.start));
            (open, since) = (replay.clone(), 1);
            for index in indices(&self.log[1..self.revealed]) {
                replay.play_index(index);
                if replay.hidden.is_empty() && !replay.has_secrets() {
                    (open, since) = (replay.clone(), replay.revealed);
                }
            }
        }
        open.hidden.clear();
        open.log.truncate(since);
        open.turn = first_turn(&open.state);
        (open, indices(&self.log[since..]).collect())
    }

    pub(super) fn play_index(&mut self, index: usize) {
        if let Some(mv) = self.legal_moves().get(index) {
            self.play(mv);
        }
    }

    fn has_secrets(&self) -> bool {
        (0..self.state.players()).any(|player| self.state.information_set(player).is_some())
    }
}

fn first_turn<S: Simultaneous>(state: &S) -> Turn {
    if let Some(outcome) = state.outcome() {
        return Turn::Over(outcome);
    }
    let mut events = Moves::new();
    state.chance_moves(&mut events);
    if events.is_empty() { Turn::Player(0) } else { Turn::Chance }
}

fn indices(log: &[u8]) -> impl Iterator<Item = usize> {
    let numbers = log.split_inclusive(|&byte| byte != MORE);
    numbers.map(|bytes| bytes.iter().copied().map(usize::from).sum())
}

impl<S: Simultaneous> Game for InTurns<S> {
    type Move = S::Move;

    fn players(&self) -> usize {
        self.state.players()
    }

    fn turn(&self) -> Turn {
        self.turn
    }

    fn moves(&self, moves: &mut Moves<S::Move>) {
        match self.turn {
            Turn::Player(player) => self.state.moves(player, moves),
            _ => self.state.chance_moves(moves),
        }
    }

    fn play(&mut self, mv: &S::Move) {
        let index = self.legal_moves().iter().take_while(|&legal| legal != mv).count();
        self.log.resize(self.log.len() + index / usize::from(MORE), MORE);
        self.log.push((index % usize::from(MORE)) as u8);
        self.hidden.push(mv.clone());
        if self.turn != Turn::Chance && self.hidden.len() < self.state.players() {
            self.turn = Turn::Player(self.hidden.len());
            return;
        }
        self.state.play(&self.hidden);
        self.hidden.clear();
        (self.turn, self.revealed) = (first_turn(&self.state), self.log.len());
    }

    fn team(&self, player: Player) -> Player {
        self.state.team(player)
    }

    fn weight(&self, mv: &S::Move) -> f32 {
        self.state.weight(mv)
    }

    fn points(&self, player: Player) -> f32 {
        self.state.points(player)
    }
}

impl<S: Simultaneous> InformationSets for InTurns<S> {
    fn information_set(&self, player: Player) -> impl AsRef<[u8]> {
        match self.state.information_set(player) {
            Some(set) => Cow::Owned([&[SECRET], set.as_ref()].concat()),
            None => Cow::Borrowed(&self.log[..self.revealed]),
        }
    }
}

impl<S: Simultaneous> Hash for InTurns<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.state, &self.log).hash(hasher);
    }
}

/// Leaves out the hidden moves.
impl<S: Simultaneous + fmt::Debug> fmt::Debug for InTurns<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (state, turn) = (&self.state, &self.turn);
        f.debug_struct("InTurns").field("state", state).field("turn", turn).finish_non_exhaustive()
    }
}

/// Shows the [state](Self::state).
impl<S: Simultaneous + fmt::Display> fmt::Display for InTurns<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(f)
    }
}
