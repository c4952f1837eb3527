//! Where the games of self-play begin, so that the network sees all kinds of play.

use plywise::{Game, Rng, Turn};

use crate::Result;
use crate::games::Encoding;
use crate::network::Network;

/// A game that is already decided teaches little, so each opening is the most even of this many.
const CANDIDATES: usize = 4;

pub fn openings<G: Encoding>(count: u64, network: &Network<G>, rng: &mut Rng) -> Result<Vec<G>> {
    let most_even = |_| {
        let moves = rng.below(G::OPENING + 1);
        let games: [G; CANDIDATES] = std::array::from_fn(|_| quiet_position(moves, rng));
        let (_, values) = network.forward(games.iter().map(|game| (game, 0)))?;
        let index: u32 = values.flatten_all()?.abs()?.argmin(0)?.to_scalar()?;
        Ok(games[index as usize].clone())
    };
    (0..count).map(most_even).collect()
}

/// The position after up to so many random `moves`, none of which lets the next one end the game.
fn quiet_position<G: Encoding>(moves: usize, rng: &mut Rng) -> G {
    let is_over = |game: &G| matches!(game.turn(), Turn::Over(_));
    let is_quiet =
        |game: &G| !is_over(game) && !game.legal_moves().iter().any(|mv| is_over(&after(game, mv)));
    let mut game = G::default();
    for _ in 0..moves {
        let mut legal = game.legal_moves();
        rng.shuffle(&mut legal);
        match legal.iter().map(|mv| after(&game, mv)).find(is_quiet) {
            Some(next) => game = next,
            None => break,
        }
    }
    game
}

fn after<G: Game>(game: &G, mv: &G::Move) -> G {
    let mut next = game.clone();
    next.play(mv);
    next
}
