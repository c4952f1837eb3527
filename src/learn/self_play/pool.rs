//! The games under way, which take turns to fill the batches.

use std::collections::VecDeque;

use super::SelfPlay;
use super::episode::Episode;
use super::live_game::LiveGame;
use crate::search::{PolicyValue, Predictor, PuctOptions};
use crate::{Error, Game};

/// Games that wait for the same position fill only one place in a batch, so it may take more games
/// than places to fill it.
const GAMES_PER_PLACE: usize = 4;

// A game moves from queue to queue at every playout, and may be large.
#[allow(clippy::vec_box)]
pub(super) struct GamePool<G: Game> {
    run: SelfPlay<G>,
    options: PuctOptions,
    predictor: Predictor<G>,
    begun: u64,
    /// The games of this shard that have not begun.
    left: u64,
    ready: VecDeque<Box<LiveGame<G>>>,
    waiting: Vec<Box<LiveGame<G>>>,
}

impl<G: Game> GamePool<G> {
    pub(super) fn new(run: SelfPlay<G>, options: PuctOptions) -> Self {
        let (left, predictor) = (run.shard.rounds(run.games), Predictor::new());
        Self {
            run,
            options,
            predictor,
            begun: 0,
            left,
            ready: VecDeque::new(),
            waiting: Vec::new(),
        }
    }

    /// Plays until some game ends. `None` once all have.
    pub(super) fn next_episode(
        &mut self,
        network: &mut dyn PolicyValue<G>,
    ) -> Result<Option<Episode<G>>, Error> {
        loop {
            while self.predictor.len() < self.options.batch
                && let Some(mut game) = self.next_game()
            {
                if game.advance(self.options, &mut self.predictor, network)? {
                    return Ok(Some(game.episode));
                }
                self.waiting.push(game);
            }
            if self.waiting.is_empty() {
                return Ok(None);
            }
            for game in &mut self.waiting {
                if self.predictor.len() < self.options.batch {
                    game.foresee(&mut self.predictor)?;
                }
            }
            let place_of = |culprit| {
                self.waiting.iter().find_map(|game| game.place_of(culprit)).unwrap_or_default()
            };
            self.predictor.predict(network, self.options.memory, &place_of)?;
            for mut game in self.waiting.drain(..) {
                game.absorb(&self.predictor)?;
                self.ready.push_back(game);
            }
        }
    }

    /// Few games run at once, so that their trees stay in the processor's cache. But the last ones
    /// begin early, or they would be left to play alone in batches that are nearly empty.
    fn next_game(&mut self) -> Option<Box<LiveGame<G>>> {
        let most = GAMES_PER_PLACE * self.options.batch;
        let room = (most - self.ready.len() - self.waiting.len()) as u64;
        let is_due = room > 0 && self.ready.is_empty() || self.left <= room;
        if self.left == 0 || !is_due {
            return self.ready.pop_front();
        }
        let SelfPlay { starts, seed, shard, move_cap, .. } = &self.run;
        let number = shard.round(self.begun);
        (self.begun, self.left) = (self.begun + 1, self.left - 1);
        let start = &starts[(number % starts.len() as u64) as usize];
        Some(LiveGame::new(start, number, *seed, *move_cap))
    }
}
