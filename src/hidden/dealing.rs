//! Asks a dealer for worlds, within a search's limits.

use super::Hidden;
use crate::search::common::TimeManager;
use crate::{Budget, Error, Limits, Rng, Turn};

/// Failed deals in a row, after which the view is taken to fit no world.
const MOST_FAILURES: u32 = 1_000_000;

pub(super) const NO_WORLD: Error = Error::Invalid {
    name: "`Hidden::deal`",
    expected: "able to deal a world that fits the view; a million tries in a row failed",
};

/// Tries until it has a world, for a node each. `None` if worlds are too rare to find.
///
/// # Errors
///
/// [`Error::LimitReached`].
pub(super) fn deal<G: Hidden>(
    view: &mut G::View,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Option<Box<G>>, Error> {
    for _ in 0..MOST_FAILURES {
        budget.spend()?;
        if let Some(world) = G::deal(view, rng) {
            return Ok(Some(Box::new(world)));
        }
    }
    Ok(None)
}

/// Judges the length of the game from a dealt world, so that not even the time taken rests on a secret.
pub(crate) fn time_manager<G: Hidden>(game: &G, limits: &Limits) -> TimeManager {
    TimeManager::surveying(game, limits, &mut |budget| match game.turn() {
        Turn::Player(player) if player < game.players() => {
            deal(&mut game.view(player), &mut Rng::new(0), budget).ok().flatten()
        }
        _ => None,
    })
}
