//! Games in which a player cannot see the whole position.
//!
//! Write the rules as usual, as a [`Game`] over the whole state. Then implement [`Hidden`], and play
//! with [`Sampling`]. Any other search that is handed such a game sees everything, and so cheats.
//! [`Hidden`] has an example.

mod sampling;
mod score_sums;
mod share;

pub use sampling::Sampling;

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
