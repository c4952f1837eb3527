use std::collections::HashMap;

use crate::core::clock::Instant;
use crate::runtime::game_loop::{GameEnd, GameLoop, Mover};
use crate::{Error, Game, Limits, Outcome, Rng, Search, Stop};

const MOST_MOVES: u32 = 10_000_000;

/// Plays `game` to its end, rolling the dice from `seed`, and shows `on_move` each move with the
/// position that it led to.
///
/// `searches` has one search for each player, or a single one for all. Each is told of every move.
/// If [`Game::repetition_draws`], a position that comes up [too often](Game::repetition_count) is a draw.
/// A lone player who has no move has lost. With a [clock](Limits::clock) in `limits`, each player has one
/// of its own. A player whose clock runs out plays on, with no time to think.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::tic_tac_toe::TicTacToe;
/// use plywise::prelude::*;
///
/// let mut game = TicTacToe::default();
/// let (mut x, mut o) = (Random::new(1), Engine::default());
/// let outcome = play_out(&mut game, &mut [&mut x, &mut o], &Limits::none(), 0, |mv, game| {
///     println!("{mv}\n{game}");
/// })?;
/// assert_ne!(outcome, Outcome::Win(0));
/// # }
/// # Ok::<(), plywise::Error>(())
/// ```
///
/// # Errors
///
/// A search's error, or [`Error::IllegalMove`] for its move. [`Error::LimitReached`] when a [`Stop`]
/// in `limits` is triggered, and [`Error::Endless`] after ten million moves. `game` is left where
/// play stopped. [`Error::Invalid`] if the number of searches is neither 1 nor that of the players.
pub fn play_out<G: Game>(
    game: &mut G,
    searches: &mut [&mut dyn Search<G>],
    limits: &Limits,
    seed: u64,
    mut on_move: impl FnMut(&G::Move, &G),
) -> Result<Outcome, Error> {
    if searches.len() != 1 && searches.len() != game.players() {
        return Err(Error::Invalid {
            name: "the searches",
            expected: "one for each player, or one for all",
        });
    }
    let mut game_loop =
        GameLoop { move_cap: MOST_MOVES, rolls_directly: true, dice: Rng::new(seed) };
    let mut clocks = HashMap::new();
    let end = game_loop.play(game, |game, ply| {
        if limits.stops().iter().any(Stop::is_stopped) {
            return Err(Error::LimitReached);
        }
        let mv = match ply.mover {
            Mover::Chance(rolled) => ply.legal[rolled].clone(),
            Mover::Player(player) => {
                let seat = player.min(searches.len() - 1);
                let own_limits = clocks.entry(player).or_insert_with(|| limits.clone());
                let started = Instant::now();
                let report = searches[seat].search(game, own_limits)?;
                own_limits.charge_clock(started.elapsed(), limits);
                report.best_move().clone()
            }
        };
        let before = game.clone();
        match ply.mover {
            // Checking it would list the moves, which may be millions.
            Mover::Chance(_) => game.play(&mv),
            Mover::Player(_) => game.try_play(&mv)?,
        }
        searches.iter_mut().for_each(|search| search.observe(&before, &mv));
        on_move(&mv, game);
        Ok(())
    })?;
    match end {
        GameEnd::Rules(outcome) => Ok(outcome),
        GameEnd::Repetition => Ok(Outcome::Draw),
        GameEnd::MoveCap => Err(Error::Endless { moves: MOST_MOVES as usize }),
        GameEnd::Broken(fault) => Err(fault.after::<G::Move>(&[])),
    }
}
