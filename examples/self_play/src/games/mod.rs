//! What the network needs to know about a game, beyond its rules.

mod connect_four;
mod hex;
#[allow(dead_code)]
#[path = "../../../../benches/proving_ground/games/mod.rs"]
mod proving_ground;

use plywise::{Game, Player};

pub use hex::Hex;

/// A game of two rivals, as numbers. It begins at `Default`.
///
/// A symmetry is a way to turn the board that changes nothing in the play. Number 0 leaves it as it is.
pub trait Encoding: Game<Move: Send + Sync> + Default + Send + Sync {
    const NAME: &str;
    const INPUTS: usize;
    const ACTIONS: usize;
    const SYMMETRIES: usize;
    /// Self-play opens with up to this many random moves.
    const OPENING: usize;

    /// The player from whose side the network sees the position, and values it.
    fn viewer(&self) -> Player;

    /// Describes the position as the viewer sees it. `inputs` arrives as zeros.
    fn encode(&self, symmetry: usize, inputs: &mut [f32]);

    /// Which of the network's outputs stands for `mv`.
    fn action(&self, symmetry: usize, mv: &Self::Move) -> usize;

    /// The board, for a person.
    fn picture(&self) -> String;

    /// What a person types for `mv`.
    fn name(mv: &Self::Move) -> String;
}
