//! The seven players of Diéssica de Souza Goulart's thesis (UNIPAMPA, 2014), which treats the new
//! tile as an opponent. This file needs nothing but the library, so any program can include it.

use std::fmt;
use std::str::FromStr;

use plywise::Error;
use plywise::games::twenty48::{CornerWeights, Move, SumOfSquares, Twenty48};
use plywise::prelude::*;

/// The cells by falling [`CornerWeights`], from the top right corner.
const CELLS_BY_WEIGHT: [u8; 16] = [3, 2, 7, 6, 1, 11, 5, 10, 0, 15, 9, 4, 14, 8, 13, 12];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prototype {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
}

impl Prototype {
    pub const ALL: [Self; 7] = [Self::A, Self::B, Self::C, Self::D, Self::E, Self::F, Self::G];

    /// The player. It chooses its own depth, so give it [`Limits::none`]. Only A uses the seed.
    pub fn search(self, seed: u64) -> Box<dyn Search<Twenty48> + Send> {
        match self.analyzer() {
            Some(search) => search,
            None => Box::new(Random::new(seed)),
        }
    }

    /// The player, unless it scores no move.
    pub fn analyzer(self) -> Option<Box<dyn Analyze<Twenty48> + Send>> {
        use Spawner::{Hostile, SingleReply};
        let squares = |duel: &Duel, player| SumOfSquares::default().evaluate(&duel.game, player);
        let corner = |duel: &Duel, player| CornerWeights::default().evaluate(&duel.game, player);
        Some(match self {
            Self::A => return None,
            Self::B => Duellist::boxed(Minimax::new(squares), Hostile, [1, 1, 2, 3]),
            Self::C => Duellist::boxed(AlphaBeta::new(squares), Hostile, [1, 2, 3, 3]),
            Self::D => Duellist::boxed(AlphaBeta::new(squares), SingleReply, [4; 4]),
            Self::E => Duellist::boxed(AlphaBeta::new(corner), SingleReply, [5; 4]),
            Self::F => Duellist::boxed(AlphaBeta::new(corner), SingleReply, [4; 4]),
            Self::G => Duellist::boxed(AlphaBeta::new(corner), SingleReply, [4, 4, 5, 5]),
        })
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::A => "random",
            Self::B => "minimax, squares, depth 1-3",
            Self::C => "alpha-beta, squares, depth 1-3",
            Self::D => "one reply, squares, depth 4",
            Self::E => "one reply, corner, depth 5",
            Self::F => "one reply, corner, depth 4",
            Self::G => "one reply, corner, depth 4-5",
        }
    }
}

impl fmt::Display for Prototype {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl FromStr for Prototype {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |prototype: &Self| prototype.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or("a prototype is a letter from A to G")
    }
}

/// What a search expects of the new tile. In the real game it stays random.
#[derive(Clone, Copy, Hash)]
enum Spawner {
    /// The worst of a 2 and a 4 in every empty cell.
    Hostile,
    /// A 2 in the empty cell of the highest corner weight.
    SingleReply,
}

/// 2048 as a game for two, in which player 1 places the tiles.
#[derive(Clone, Hash)]
struct Duel {
    game: Twenty48,
    spawner: Spawner,
}

impl Game for Duel {
    type Move = Move;

    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.game.turn() {
            Turn::Chance => Turn::Player(1),
            turn => turn,
        }
    }
    fn moves(&self, moves: &mut Moves<Move>) {
        match (self.spawner, self.game.turn()) {
            (Spawner::SingleReply, Turn::Chance) => {
                let ranks = self.game.ranks();
                let cell = CELLS_BY_WEIGHT.into_iter().find(|&cell| ranks[usize::from(cell)] == 0);
                moves.extend(cell.map(|cell| Move::Spawn { cell, tile: 2 }));
            }
            _ => self.game.moves(moves),
        }
    }
    fn play(&mut self, mv: &Move) {
        self.game.play(mv);
    }
}

/// Lets a search of [`Duel`] play the real game, to a depth that the position chooses.
struct Duellist<S> {
    search: S,
    spawner: Spawner,
    /// The slides to look ahead with 10 or more empty cells, 4 to 9, 2 or 3, and fewer.
    slides: [u32; 4],
}

impl<S> Duellist<S> {
    fn boxed(search: S, spawner: Spawner, slides: [u32; 4]) -> Box<Self> {
        Box::new(Self { search, spawner, slides })
    }
}

impl<S: Analyze<Duel>> Search<Twenty48> for Duellist<S> {
    fn search(&mut self, game: &Twenty48, limits: &Limits) -> Result<Report<Move>, Error> {
        Ok(self.analyze(game, limits, 1)?.swap_remove(0))
    }
}

impl<S: Analyze<Duel>> Analyze<Twenty48> for Duellist<S> {
    fn analyze(
        &mut self,
        game: &Twenty48,
        limits: &Limits,
        count: usize,
    ) -> Result<Vec<Report<Move>>, Error> {
        if game.turn() == Turn::Chance {
            return Err(Error::ChanceAtRoot);
        }
        let crowding = [10, 4, 2].into_iter().filter(|&least| game.empty_cells() < least).count();
        let slides = self.slides[crowding].min(limits.max_depth().unwrap_or(u32::MAX));
        // In the duel a new tile is a move too, and there is one between each two slides.
        let limits = limits.clone().with_depth((2 * slides).saturating_sub(1));
        let duel = Duel { game: *game, spawner: self.spawner };
        let in_slides = |report: Report<Move>| {
            let slides = report.depth().div_ceil(2);
            // What holds against an imagined spawner proves nothing of the real one.
            report.with_depth(slides).with_proven(false)
        };
        Ok(self.search.analyze(&duel, &limits, count)?.into_iter().map(in_slides).collect())
    }
}

#[test]
fn the_duel_passes_the_checker() {
    for spawner in [Spawner::Hostile, Spawner::SingleReply] {
        let duel = Duel { game: Twenty48::default(), spawner };
        assert!(plywise::check::Checker::new().nodes(20_000).rules(&duel).unwrap().endings() > 0);
    }
}
