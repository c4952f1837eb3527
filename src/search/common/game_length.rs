//! Guesses how many moves a game has left, so that a clock can be divided among them.

use crate::core::game_clock::LONGEST_HORIZON;
use crate::runtime::game_loop::{GameEnd, GameLoop, Mover};
use crate::{Budget, Game, Player, Rng};

const RANDOM_GAMES: u32 = 4;

/// The choices that `player` has yet to make, to judge by random games. `None` if there are more than
/// [`LONGEST_HORIZON`], or if the budget runs out.
pub(super) fn moves_left<G: Game>(start: &G, player: Player, budget: &mut Budget) -> Option<u32> {
    // Good players make a game last longer than random ones do.
    let with_good_play = |choices: u32| choices + 2;
    let mut game_loop = GameLoop { move_cap: u32::MAX, rolls_directly: true, dice: Rng::new(0) };
    let (mut game, mut longest) = (Box::new(start.clone()), 0);
    for _ in 0..RANDOM_GAMES {
        G::clone_from(&mut game, start);
        let mut choices = 0;
        let end = game_loop.play(&mut *game, |game, ply| {
            let index = match ply.mover {
                Mover::Chance(rolled) => rolled,
                Mover::Player(mover) => {
                    choices += u32::from(mover == player && ply.legal.len() > 1);
                    ply.dice.below(ply.legal.len())
                }
            };
            game.play(&ply.legal[index]);
            let goes_on = with_good_play(choices) <= LONGEST_HORIZON && budget.poll(1);
            goes_on.then_some(()).ok_or(())
        });
        if matches!(end, Err(()) | Ok(GameEnd::Broken(_))) {
            return None;
        }
        longest = choices.max(longest);
    }
    Some(with_good_play(longest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Limits, Moves, Outcome, Turn};

    /// The moves left. Player 0 has a choice on every other one of its turns, and player 1 on all.
    #[derive(Clone, Hash)]
    struct Countdown(u32);

    impl Game for Countdown {
        type Move = u32;

        fn players(&self) -> usize {
            2
        }
        fn turn(&self) -> Turn {
            if self.0 == 0 { Turn::Over(Outcome::Draw) } else { Turn::Player(self.0 as usize % 2) }
        }
        fn moves(&self, moves: &mut Moves<u32>) {
            moves.extend(0..=(self.0 % 4).min(1));
        }
        fn play(&mut self, _: &u32) {
            self.0 -= 1;
        }
    }

    #[test]
    fn only_the_players_own_choices_count_and_a_long_game_is_not_played_out() {
        let left =
            |moves, player| moves_left(&Countdown(moves), player, &mut Limits::none().start());
        assert_eq!([left(24, 0), left(24, 1), left(u32::MAX, 0)], [Some(8), Some(14), None]);
    }
}
