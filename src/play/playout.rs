use std::collections::HashMap;

use crate::core::error::Fault;
use crate::{Error, Game, Limits, Outcome, Rng, Search, Stop, Turn};

const MOST_MOVES: usize = 10_000_000;

/// Plays `game` to its end, rolling the dice from `seed`, and shows `on_move` each move with the
/// position that it led to.
///
/// `searches` has one search for each player, or a single one for all. Each is told of every move.
/// If [`Game::repetition_draws`], a position that comes up [too often](Game::repetition_count) is a draw.
/// A lone player who has no move has lost.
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
    let mut dice = Rng::new(seed);
    let mut repetitions = Repetitions::default();
    for _ in 0..MOST_MOVES {
        let mv = match game.turn() {
            Turn::Over(outcome) => return Ok(outcome),
            _ if repetitions.is_drawn_by(game) => return Ok(Outcome::Draw),
            _ if limits.stops().iter().any(Stop::is_stopped) => return Err(Error::LimitReached),
            Turn::Chance => dice.roll(game)?,
            Turn::Player(player) if game.players() == 1 && game.legal_moves().is_empty() => {
                return Ok(Outcome::Loss(player));
            }
            Turn::Player(player) => {
                let seat = if searches.len() == 1 { 0 } else { player };
                let search = searches
                    .get_mut(seat)
                    .ok_or_else(|| Fault::NoSuchPlayer.after::<G::Move>(&[]))?;
                search.search(game, limits)?.best_move().clone()
            }
        };
        let before = game.clone();
        game.try_play(&mv)?;
        for search in searches.iter_mut() {
            search.observe(&before, &mv);
        }
        on_move(&mv, game);
    }
    Err(Error::Endless { moves: MOST_MOVES })
}

/// How often each position of a game in play has come up.
#[derive(Default)]
pub(crate) struct Repetitions(HashMap<u64, u32>);

impl Repetitions {
    /// Counts `game`, and says whether that draws it.
    pub(crate) fn is_drawn_by<G: Game>(&mut self, game: &G) -> bool {
        if !game.repetition_draws() || game.turn() == Turn::Chance {
            return false;
        }
        let count = self.0.entry(game.repetition_key()).or_default();
        *count += 1;
        *count >= game.repetition_count().max(2)
    }
}
