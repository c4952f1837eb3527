//! The strongest player, from the files that the prepare_2048 example writes.
//!
//! | module | is |
//! |---|---|
//! | `board` | slides and symmetries in 64 bits |
//! | `walled`, `formation`, `numbering` | the crowded endings as a game of their own, for a `Tablebase` |
//! | `guide`, `guided` | 2048 with only the slides that those tables advise |
//! | `disorder`, `network`, `player` | what is guessed and learned about the other boards, and the search on it |

// The two examples each use a part of it.
#![allow(dead_code, unused_imports)]

pub mod board;
mod disorder;
mod formation;
mod guide;
mod guided;
mod network;
mod numbering;
mod player;
mod walled;

use std::path::{Path, PathBuf};

use plywise::Error;
use plywise::learn::Learned;

pub use formation::Formation;
pub use guide::{FormationTable, Guide};
pub use guided::Guided;
pub use network::Network;
pub use numbering::FormationNumbering;
pub use player::{PreparedPlayer, downgraded};
pub use walled::Walled;

/// What a player is made of.
pub struct Recipe {
    name: &'static str,
    pub formations: &'static [Formation],
    /// The network's long tuples.
    pub tuples: &'static [&'static [usize]],
}

pub const FULL: Recipe = Recipe {
    name: "full",
    // Each digit of a shape is a row, with the top one last. The goals are beside its smallest tile.
    formations: &[
        Formation {
            shape: 0x77,
            target: 9,
            goals: &[7, 10],
            slack: 64,
            least_wall: 9,
            least_chance: 0.3,
        },
        Formation {
            shape: 0x37,
            target: 9,
            goals: &[6],
            slack: 56,
            least_wall: 7,
            least_chance: 0.9,
        },
    ],
    // Those of Yeh and others.
    tuples: &[&[0, 1, 2, 3, 4, 5], &[4, 5, 6, 7, 8, 9], &[0, 1, 2, 4, 5, 6], &[4, 5, 6, 8, 9, 10]],
};

/// Ready in seconds, and weak.
pub const TOY: Recipe = Recipe {
    name: "toy",
    formations: &[Formation {
        shape: 0x01ff,
        target: 4,
        goals: &[9, 12],
        slack: 8,
        least_wall: 4,
        least_chance: 0.3,
    }],
    tuples: &[&[0, 1, 2, 3, 4]],
};

impl Recipe {
    pub fn table_file(&self, folder: &Path, formation: &Formation) -> PathBuf {
        let (walls, target) = (formation.walls(), 1 << formation.target);
        folder.join(format!("{}-{walls}-walls-to-{target}.table", self.name))
    }

    /// It is written last.
    pub fn weights_file(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}.weights", self.name))
    }
}

/// The tables and the weights, which all players share.
#[derive(Clone)]
pub struct Prepared {
    pub guide: &'static Guide,
    pub learned: Learned<Network>,
}

impl Prepared {
    /// The tables stay in memory until the program ends.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let is_ready = |recipe: &&Recipe| recipe.weights_file(folder).exists();
        let recipe = [&FULL, &TOY].into_iter().find(is_ready).ok_or_else(|| {
            let folder = folder.display();
            Error::other(format!(
                "{folder} holds no finished player; run prepare_2048 --out {folder}"
            ))
        })?;
        let table = |formation: &Formation| {
            let file = recipe.table_file(folder, formation);
            FormationTable::load(FormationNumbering::new(*formation), file)
        };
        let tables = recipe.formations.iter().map(table).collect::<Result<_, _>>()?;
        let learned = Learned::load(Network::new(recipe.tuples), recipe.weights_file(folder))?;
        Ok(Self { guide: Box::leak(Box::new(Guide::new(tables))), learned })
    }

    pub fn player(&self, effort: f64) -> PreparedPlayer {
        PreparedPlayer::new(self.guide, self.learned.clone(), effort)
    }
}
