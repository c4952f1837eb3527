//! Games in which a player cannot see the whole position.
//!
//! Write the rules as usual, as a [`Game`] over the whole state. An ordinary search that is handed
//! such a game sees everything, and so cheats. These do not:
//!
//! | to play with | implement | it suits |
//! |---|---|---|
//! | [`Sampling`] | [`Hidden`] | games whose secrets come out by themselves, with any inner search |
//! | [`InformationSetMcts`] | both | large games, with any number of players |
//! | [`Cfr`](crate::equilibrium::Cfr) | [`InformationSets`] | two players who must bluff |

mod dealing;
mod mcts;
mod memory_cap;
mod mix;
mod playout;
mod sampling;
mod score_sums;
mod set_index;
mod share;

pub(crate) use dealing::time_manager;
pub use mcts::InformationSetMcts;
pub(crate) use memory_cap::{Full, MemoryCap};
pub(crate) use mix::{draw, mix};
pub(crate) use playout::{Playout, PlayoutLists, PlayoutOptions, root_choice};
pub use sampling::Sampling;
pub(crate) use set_index::SetIndex;

use crate::{Game, Player, Rng};

/// A game that can say what one player knows, and deal positions that fit it.
///
/// Neither method has a default, and [`deal`](Self::deal) is never shown the real position, so a
/// secret can reach a search only by being put in the [view](Self::View).
///
/// ```
/// use plywise::hidden::{Hidden, Sampling};
/// use plywise::prelude::*;
///
/// /// Each player holds one of the cards 0 to 9. The first may bet on having the higher one.
/// #[derive(Clone, Hash)]
/// struct HighCard { cards: [usize; 2], has_bet: Option<bool> }
///
/// impl Game for HighCard {
///     type Move = bool;
///     fn players(&self) -> usize { 2 }
///     fn turn(&self) -> Turn {
///         match self.has_bet {
///             None => Turn::Player(0),
///             Some(false) => Turn::Over(Outcome::Draw),
///             Some(true) => Turn::Over(Outcome::Win((self.cards[1] > self.cards[0]).into())),
///         }
///     }
///     fn moves(&self, moves: &mut Moves<bool>) { moves.extend([false, true]) }
///     fn play(&mut self, bets: &bool) { self.has_bet = Some(*bets) }
/// }
///
/// impl Hidden for HighCard {
///     type View = usize;
///     fn view(&self, player: Player) -> usize { self.cards[player] }
///     fn deal(own: &mut usize, rng: &mut Rng) -> Option<Self> {
///         let other = rng.below(10);
///         (other != *own).then_some(Self { cards: [*own, other], has_bet: None })
///     }
/// }
///
/// // It bets on an 8, because it cannot see the 9.
/// let game = HighCard { cards: [8, 9], has_bet: None };
/// let report = Sampling::new(Engine::default(), 1).search(&game, &Limits::none())?;
/// assert!(*report.best_move());
/// # Ok::<(), plywise::Error>(())
/// ```
pub trait Hidden: Game {
    /// All that one player knows: what is in sight, and what past moves gave away.
    ///
    /// One view serves every deal of a search, so it is also the place to keep whatever makes
    /// dealing quick, such as a list of the cards not yet seen.
    type View;

    /// What `player` knows. Searches ask only for the view of the player who is to move.
    fn view(&self, player: Player) -> Self::View;

    /// One try at a whole position that fits `view`, drawn as often as it is likely. `None` is a
    /// failed try, so a dealer may draw freely and reject what does not fit.
    ///
    /// In every such position the same player is to move, and has the same legal moves. A try counts
    /// as a node, and the limits are watched between tries, so leave retrying to the search.
    fn deal(view: &mut Self::View, rng: &mut Rng) -> Option<Self>;
}

/// A game that can say which positions a player cannot tell apart. Such positions form an
/// *information set*, and a fair player chooses in the same way throughout it.
///
/// [`equilibrium`](crate::equilibrium) has an example, and
/// [`check::information_sets`](crate::check::information_sets) tests an implementation.
pub trait InformationSets: Game {
    /// All that `player` has seen and done so far, and nothing else, as a `String`, a `Vec<u8>` or
    /// an array of bytes. It is asked only of the player who is to move.
    ///
    /// In positions with the same bytes the player must have the same moves, in the same order.
    /// Saved strategies are looked up by these bytes, so do not build them from a hash.
    fn information_set(&self, player: Player) -> impl AsRef<[u8]>;
}
