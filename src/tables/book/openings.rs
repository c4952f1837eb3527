//! The positions that a book is to hold.

use std::collections::HashSet;

use crate::search::common::MAX_HEIGHT;
use crate::{Budget, Error, Game, Turn};

/// So many take about a gigabyte, and no search would get through them.
const MOST_POSITIONS: usize = 10_000_000;

/// One position for each code, among those in which a player is to move within `moves` player moves
/// of `start`. The farthest come first, and those with the same parent are together.
pub(super) fn openings<G: Game>(
    start: &G,
    moves: u32,
    encode: &dyn Fn(&G) -> u128,
    budget: &mut Budget,
) -> Result<Vec<G>, Error> {
    let mut list = OpeningList { games: Vec::new(), codes: HashSet::new(), encode, budget };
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
    encode: &'a dyn Fn(&G) -> u128,
    budget: &'a mut Budget,
}

impl<G: Game> OpeningList<'_, G> {
    /// Adds `game`, or what chance may make of it.
    fn add(&mut self, game: G) -> Result<(), Error> {
        let mut open = vec![(game, 0)];
        while let Some((game, rolls)) = open.pop() {
            self.budget.spend()?;
            match game.turn() {
                Turn::Player(_) if self.codes.insert((self.encode)(&game)) => self.games.push(game),
                Turn::Chance if rolls == MAX_HEIGHT => return Err(Error::TooDeep { cap: rolls }),
                Turn::Chance => {
                    let moves = game.legal_moves();
                    let possible = moves.iter().filter(|mv| game.weight(mv) > 0.0);
                    open.extend(possible.map(|mv| (after(&game, mv), rolls + 1)));
                }
                _ => {}
            }
            if self.games.len() > MOST_POSITIONS {
                let expected = "few enough to reach at most ten million positions";
                return Err(Error::Invalid { name: "the moves of a book", expected });
            }
        }
        Ok(())
    }
}
