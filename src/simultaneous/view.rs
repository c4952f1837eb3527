//! Deals the worlds of a simultaneous game, by playing it again.

use std::fmt;

use super::{InTurns, Simultaneous};
use crate::hidden::{Hidden, InformationSets};
use crate::{Game, Player, Rng, Turn};

/// A try at dealing fails after this many moves by others in a row.
const LONGEST_WAIT: usize = 10_000;

/// What one player knows of an [`InTurns`] game: its [`Hidden::View`].
///
/// A world is dealt by playing on from the last position without secrets, with random moves for the
/// others. The try fails when the player sees something that it did not see in the real game.
#[derive(Clone)]
pub struct TurnView<S: Simultaneous> {
    open: InTurns<S>,
    player: Player,
    /// The player's information sets since then, each with the index of its move there. The last
    /// one, which is the present, has none.
    own_turns: Vec<(Vec<u8>, Option<usize>)>,
}

impl<S: Simultaneous> Hidden for InTurns<S> {
    type View = TurnView<S>;

    fn view(&self, player: Player) -> TurnView<S> {
        let (open, since) = self.last_open();
        let (mut replay, mut own_turns) = (open.clone(), Vec::new());
        for index in since.into_iter().map(Some).chain([None]) {
            if replay.turn() == Turn::Player(player) {
                own_turns.push((replay.information_set(player).as_ref().to_vec(), index));
            }
            index.into_iter().for_each(|index| replay.play_index(index));
        }
        TurnView { open, player, own_turns }
    }

    fn deal(view: &mut TurnView<S>, rng: &mut Rng) -> Option<Self> {
        let (mut world, own) = (view.open.clone(), Turn::Player(view.player));
        for (set, index) in &view.own_turns {
            for _ in 0..LONGEST_WAIT {
                if world.turn() == own {
                    break;
                }
                world.play(&rng.roll(&world).ok()?);
            }
            if world.turn() != own || world.information_set(view.player).as_ref() != set {
                return None;
            }
            index.iter().for_each(|&index| world.play_index(index));
        }
        Some(world)
    }
}

impl<S: Simultaneous> fmt::Debug for TurnView<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TurnView").field("player", &self.player).finish_non_exhaustive()
    }
}
