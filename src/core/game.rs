use std::fmt::Debug;
use std::hash::Hash;

use crate::core::key;
use crate::{Error, Moves};

/// A player's number, from 0.
pub type Player = usize;

/// What happens next in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// This player chooses a move.
    Player(Player),
    /// A move is drawn at random, by [`Game::weight`].
    Chance,
    /// The game has ended.
    Over(Outcome),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player's team won, and everyone else lost. A puzzle is solved at `Win(0)`.
    Win(Player),
    /// This player's team lost, and everyone else won.
    Loss(Player),
    /// Nobody won. Searches value it at 0.
    Draw,
    /// The points decide: see [`Game::points`] and [`Evaluator::finished`](crate::Evaluator::finished).
    Points,
}

/// The rules of a game or a puzzle. A value of the type is one position.
///
/// Four methods are required. Who moves always comes from [`turn`](Self::turn), so extra turns,
/// passes, dice and any number of players need nothing special.
///
/// ```
/// use plywise::prelude::*;
///
/// /// Take one to three sticks; whoever takes the last one wins.
/// #[derive(Clone, Hash)]
/// struct Nim { sticks: u8, mover: Player }
///
/// impl Game for Nim {
///     type Move = u8;
///     fn players(&self) -> usize { 2 }
///     fn turn(&self) -> Turn {
///         match self.sticks {
///             0 => Turn::Over(Outcome::Loss(self.mover)),
///             _ => Turn::Player(self.mover),
///         }
///     }
///     fn moves(&self, moves: &mut Moves<u8>) { moves.extend(1..=self.sticks.min(3)) }
///     fn play(&mut self, take: &u8) {
///         self.sticks -= take;
///         self.mover = 1 - self.mover;
///     }
/// }
///
/// assert_eq!(*Nim { sticks: 2, mover: 0 }.legal_moves(), [1, 2]);
/// ```
#[allow(unused_variables)]
pub trait Game: Clone + Hash {
    /// A player's choice, or one result of a chance event.
    type Move: Clone + Eq + Hash + Debug;

    /// The number of players: 1 for a puzzle. Chance is not a player.
    fn players(&self) -> usize;

    /// Who moves, or how the game ended.
    fn turn(&self) -> Turn;

    /// Adds every legal move to `moves`, which arrives empty.
    ///
    /// Equal positions must list their moves in the same order. It is never called on a finished
    /// game. A player who cannot move needs a pass move, or the game must be over. Only a lone
    /// player may have no move: that is a dead end, and a loss.
    fn moves(&self, moves: &mut Moves<Self::Move>);

    /// Plays a move that [`moves`](Self::moves) listed. For any other, use
    /// [`try_play`](Self::try_play).
    fn play(&mut self, mv: &Self::Move);

    /// The team of `player`, named by any one of its members. By default everyone plays alone.
    fn team(&self, player: Player) -> Player {
        player
    }

    /// How likely a chance move is, relative to the others; the weights need not sum to 1.
    ///
    /// Each is finite and not negative, and at least one is positive. A move of weight 0 never
    /// happens.
    fn weight(&self, mv: &Self::Move) -> f32 {
        1.0
    }

    /// A shortcut for drawing a chance move without listing them all: the move that lies `fraction`
    /// (from 0 to below 1) of the way through their weights, in the order of
    /// [`moves`](Self::moves). With `None`, they are listed.
    ///
    /// It speeds up learning, and lets a search [sample](crate::search::Engine::sample_chance) more
    /// outcomes than could be listed.
    fn chance_move(&self, fraction: f64) -> Option<Self::Move> {
        None
    }

    /// What a puzzle move costs in this position.
    fn cost(&self, mv: &Self::Move) -> u32 {
        1
    }

    /// The game's own running score for `player`. A [team](Self::team) has the sum of its members'.
    fn points(&self, player: Player) -> f32 {
        0.0
    }

    /// `false` if this puzzle is known to have no solution. Asked once, of the start.
    fn may_be_solvable(&self) -> bool {
        true
    }

    /// Identifies the whole state, including who moves. It need not be well mixed.
    ///
    /// Game searches take positions with equal keys for the same position. The default hashes
    /// `self`; override it if the state packs into 64 bits or keeps a Zobrist key.
    #[inline]
    fn key(&self) -> u64 {
        key::hash(self)
    }

    /// A function that takes back the move just played. With one, game searches play in place
    /// instead of cloning, which pays for states that are large or own heap memory.
    ///
    /// Whatever undoing needs (a captured piece, say) goes into the move, or onto a stack in the
    /// state that `Hash` leaves out.
    fn undo() -> Option<fn(&mut Self, &Self::Move)> {
        None
    }

    /// `true` if a position that keeps coming back draws the game. Asked once, of the root.
    ///
    /// The game is drawn when a player is to move in the same position for the third time.
    /// [`play_out`](crate::play::play_out), the arena and the searches all follow this one rule.
    /// A search learns of the positions before its root from
    /// [`Search::observe`](crate::Search::observe).
    fn repetition_draws(&self) -> bool {
        false
    }

    /// Which occurrence of a position draws the game, if
    /// [`repetition_draws`](Self::repetition_draws). The default is 3, and the least is 2.
    fn repetition_count(&self) -> u32 {
        3
    }

    /// Identifies a position for the rule of repetition. The default is [`key`](Self::key).
    ///
    /// Override it if the state holds a counter, such as the one behind the fifty-move rule of
    /// chess. The counter can change the result, so it belongs in `key`. It does not stop a
    /// position from repeating, so leave it out here. The searches assume that such a counter, as
    /// it runs, can only bring a draw nearer.
    #[inline]
    fn repetition_key(&self) -> u64 {
        self.key()
    }

    /// The bytes of heap memory that this position owns, which count towards the memory cap of a
    /// search that keeps positions.
    ///
    /// With `None` the search estimates them from what `Hash` sees, which suits the standard
    /// collections. State them if `Hash` leaves out something large, or if positions share memory.
    fn heap_bytes(&self) -> Option<usize> {
        None
    }

    /// Hands the turn to the opponent against the rules, and returns `true`; or returns `false`
    /// where having to move may be a burden, as in a chess ending. Only
    /// [`Engine::null_moves`](crate::search::Engine::null_moves) calls it, on a copy.
    fn skip_turn(&mut self) -> bool {
        false
    }

    /// The legal moves: none once the game is over.
    fn legal_moves(&self) -> Moves<Self::Move> {
        let mut moves = Moves::new();
        if !matches!(self.turn(), Turn::Over(_)) {
            self.moves(&mut moves);
        }
        moves
    }

    /// Plays `mv` if it is legal.
    ///
    /// # Errors
    ///
    /// [`Error::GameOver`] or [`Error::IllegalMove`]; the position is then unchanged.
    fn try_play(&mut self, mv: &Self::Move) -> Result<(), Error> {
        if matches!(self.turn(), Turn::Over(_)) {
            return Err(Error::GameOver);
        }
        let legal = self.legal_moves();
        if !legal.contains(mv) {
            return Err(Error::illegal_move(mv, &legal));
        }
        self.play(mv);
        Ok(())
    }
}
