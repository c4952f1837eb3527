//! The positions that a book is to hold.

use std::collections::HashSet;

use crate::core::chance::total_weight;
use crate::core::error::require;
use crate::runtime::heap::HeapSampler;
use crate::search::common::MAX_HEIGHT;
use crate::{Budget, Error, Game, Turn};

/// No search would get through more.
const MOST_POSITIONS: usize = 10_000_000;
const MOST_BYTES: usize = 1 << 30;

/// One position for each code, among those in which a player is to move within `moves` player moves
/// of `start`. The farthest come first, and those with the same parent are together.
pub(super) fn openings<G: Game>(
    start: &G,
    moves: u32,
    encode: &dyn Fn(&G) -> u128,
    budget: &mut Budget,
) -> Result<Vec<G>, Error> {
    let (games, codes, sampler) = Default::default();
    let mut list = OpeningList { games, codes, bytes: 0, sampler, encode, budget };
    list.add(start.clone())?;
    let mut level = 0..list.games.len();
    for _ in 0..moves {
        for index in level.clone() {
            let game = list.games[index].clone();
            game.legal_moves().iter().try_for_each(|mv| list.add(after(&game, mv)))?;
        }
        level = level.end..list.games.len();
        if level.is_empty() {
            break;
        }
    }
    list.games.reverse();
    Ok(list.games)
}

pub(super) fn after<G: Game>(game: &G, mv: &G::Move) -> G {
    let mut child = game.clone();
    child.play(mv);
    child
}

struct OpeningList<'a, G> {
    games: Vec<G>,
    codes: HashSet<u128>,
    /// What `games` take, inline and on the heap.
    bytes: usize,
    sampler: HeapSampler,
    encode: &'a dyn Fn(&G) -> u128,
    budget: &'a mut Budget,
}

impl<G: Game> OpeningList<'_, G> {
    /// Adds `game`, or what chance may make of it.
    fn add(&mut self, mut game: G) -> Result<(), Error> {
        // The chance positions on the way here, each with its untried moves. Rolls often lead to the
        // same position in many ways, and it is followed once.
        let (mut rolls, mut rolled) = (Vec::new(), HashSet::new());
        loop {
            self.budget.spend()?;
            match game.turn() {
                Turn::Player(_) if self.codes.insert((self.encode)(&game)) => {
                    self.bytes += size_of::<G>() + self.sampler.position(&game);
                    self.games.push(game);
                }
                Turn::Chance if rolls.len() == MAX_HEIGHT => {
                    return Err(Error::TooDeep { cap: MAX_HEIGHT });
                }
                Turn::Chance if rolled.insert(game.key()) => {
                    let moves = possible_moves(&game)?;
                    rolls.push((game, moves));
                }
                _ => {}
            }
            require(
                self.games.len() + rolled.len() <= MOST_POSITIONS && self.bytes <= MOST_BYTES,
                "the moves of a book",
                "few enough to reach at most ten million positions, which take at most 1 GiB",
            )?;
            game = loop {
                let Some((parent, moves)) = rolls.last_mut() else { return Ok(()) };
                match moves.pop() {
                    Some(mv) => break after(parent, &mv),
                    None => rolls.truncate(rolls.len() - 1),
                }
            };
        }
    }
}

fn possible_moves<G: Game>(game: &G) -> Result<Vec<G::Move>, Error> {
    let moves = game.legal_moves();
    total_weight(game, &moves).map_err(|fault| fault.at("within the moves of a book".into()))?;
    Ok(moves.into_iter().filter(|mv| game.weight(mv) > 0.0).collect())
}
