//! The towers of Hanoi. The position stays in Rust, since one frame may play thousands of moves.

use plywise::games::hanoi::{Hanoi, Steps};
use plywise::prelude::*;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::Result;

#[wasm_bindgen]
pub struct Towers {
    game: Hanoi,
    moves: u32,
    /// The rest of the shortest solution, until a move by hand leaves it.
    steps: Option<Steps>,
}

#[wasm_bindgen]
impl Towers {
    #[wasm_bindgen(constructor)]
    pub fn new(discs: usize) -> Result<Self> {
        Ok(Self { game: Hanoi::new(discs, 3)?, moves: 0, steps: Some(Steps::new(discs)?) })
    }

    /// Takes a new tower to the `position` and the count of `moves` that an earlier view gave.
    pub fn restore(&mut self, position: &str, moves: u32) -> Result<()> {
        let saved: Hanoi = position.parse()?;
        let shape = |game: &Hanoi| (game.discs(), game.pegs(), game.goal());
        if shape(&saved) != shape(&self.game) {
            return Err(JsError::new("this position is of another tower"));
        }
        self.advance(moves as usize);
        if (&self.game, self.moves) != (&saved, moves) {
            *self = Self { game: saved, moves, steps: None };
        }
        Ok(())
    }

    /// Moves the top disc of one peg to another, and says whether that was legal.
    pub fn transfer(&mut self, from: usize, to: usize) -> bool {
        let Some(mv) = self.game.transfer(from, to) else { return false };
        if self.game.try_play(&mv).is_err() {
            return false;
        }
        self.moves += 1;
        if self.steps.as_mut().and_then(Steps::next) != Some(mv) {
            self.steps = None;
        }
        true
    }

    /// Plays up to `count` moves of the shortest solution.
    pub fn advance(&mut self, count: usize) {
        for mv in self.steps.iter_mut().flatten().take(count) {
            self.game.play(&mv);
            self.moves += 1;
        }
    }

    pub fn view(&self) -> Result<String> {
        let next = self.steps.as_ref().and_then(|steps| steps.get(0));
        let view = json!({
            "position": self.game.to_string(),
            "stacks": self.game.stacks(),
            "moves": self.moves,
            "fewest": Steps::new(self.game.discs())?.remaining(),
            "solved": self.game.is_solved(),
            "next": next.map(|mv| json!({ "from": mv.from(), "to": mv.to() })),
        });
        Ok(view.to_string())
    }
}
