//! A game as plain text or JSON.

use std::time::Duration;

use plywise::games::twenty48::Twenty48;
use plywise::prelude::*;
use serde_json::json;

use crate::common::{Bot, Result, count, grouped, say};
use crate::play;

/// Plays one game, and prints the board at each large new tile.
pub fn narrate(start: Twenty48, mut bot: Bot<Twenty48>, seed: u64) -> Result {
    say!("2048, played by {}\n", bot.name);
    let mut largest = start.max_tile().max(256);
    let played = play(start, &mut bot, seed, |game, moves| {
        if game.max_tile() > largest {
            largest = game.max_tile();
            say!("{largest} after {}\n{game}\n", count(moves, "move"));
        }
    })?;
    say!("{}", played.summary());
    Ok(())
}

/// A game, as far as it got.
pub struct Played {
    pub game: Twenty48,
    pub seed: u64,
    pub moves: u64,
    pub time: Duration,
}

impl Played {
    pub fn is_over(&self) -> bool {
        matches!(self.game.turn(), Turn::Over(_))
    }

    pub fn summary(&self) -> String {
        format!(
            "{}\n{}: score {}, largest tile {}, {} in {:.1} s",
            self.game,
            if self.is_over() { "Game over" } else { "Stopped" },
            grouped(self.game.score().into()),
            self.game.max_tile(),
            count(self.moves, "move"),
            self.time.as_secs_f64(),
        )
    }

    pub fn json(&self) -> serde_json::Value {
        json!({
            "score": self.game.score(),
            "max_tile": self.game.max_tile(),
            "moves": self.moves,
            "seconds": self.time.as_secs_f64(),
            "seed": self.seed,
            "board": self.game.to_string(),
        })
    }
}
