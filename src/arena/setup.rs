//! What decides a run's games, and which game each number stands for.
//!
//! Record files rely on the numbering, so it cannot change without a new version of theirs.

use std::collections::HashSet;
use std::time::Duration;

use super::Sprt;
use crate::core::error::require;
use crate::core::game_clock::GameClock;
use crate::{Error, Game, Player};

/// Game numbers stay exact in readers that take every JSON number for a float.
const MOST_GAMES: u64 = 1 << 53;
const MOST_PLAYERS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Setup {
    pub label: String,
    /// Each player's side. Sides are numbered from 0 in the order of their first players.
    pub sides: Vec<usize>,
    pub starts: usize,
    pub starts_hash: u64,
    pub entries: Vec<ContenderInfo>,
    pub seed: u64,
    pub rounds: u64,
    pub random_moves: u32,
    pub move_cap: u32,
    pub sprt: Option<Sprt>,
}

/// What can be known of a contender from outside.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ContenderInfo {
    pub name: String,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    pub clock: Option<GameClock>,
}

/// Who plays one game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pairing {
    pub round: u64,
    pub start: usize,
    /// The side whose result is the game's.
    pub side: usize,
    /// The contender on that side.
    pub lone: usize,
    /// The contender on every other side: `lone` again if there is none.
    pub rest: usize,
}

impl Setup {
    pub fn validate(&self) -> Result<(), Error> {
        let count = self.entries.len();
        let names: HashSet<_> = self.entries.iter().map(|entry| &entry.name).collect();
        let is_fit = |name: &&String| (1..=1000).contains(&name.len());
        let next_side = |next: usize, &side: &usize| (side <= next).then(|| next.max(side + 1));

        require((1..=MOST_PLAYERS).contains(&self.sides.len()), "the players", "1 to 1,000")?;
        let in_order = self.sides.iter().try_fold(0, next_side).is_some();
        require(in_order, "the sides", "numbered in order from 0")?;
        require(self.starts > 0, "the starts", "at least one position")?;
        require((1..=1000).contains(&count), "the contenders", "1 to 1,000")?;
        let has_rival = self.is_solo() || count > 1;
        require(has_rival, "the contenders", "two or more, in a game with several sides")?;
        require(names.len() == count, "the contenders' names", "all different")?;
        require(names.iter().all(is_fit), "a contender's name", "1 to 1,000 bytes long")?;
        require(self.label.len() <= 100_000, "the label", "at most 100,000 bytes long")?;
        require((1..=self.most_rounds()).contains(&self.rounds), "the games", "1 to 2^53")?;
        require((1..=5_000_000).contains(&self.move_cap), "the move cap", "1 to 5,000,000")?;
        require(self.sprt.is_none() || count == 2, "the contenders", "exactly two for an SPRT")?;
        self.sprt.map_or(Ok(()), Sprt::validate)
    }

    pub fn side_count(&self) -> usize {
        self.sides.iter().max().map_or(0, |last| last + 1)
    }

    pub fn is_solo(&self) -> bool {
        self.side_count() == 1
    }

    /// The games that two contenders play in a round, or that one plays alone.
    pub fn games_per_pairing(&self) -> u64 {
        match self.side_count() as u64 {
            0 | 1 => 1,
            2 => 2,
            sides => 2 * sides,
        }
    }

    pub fn games_per_round(&self) -> u64 {
        let count = self.entries.len() as u64;
        let pairings = if self.is_solo() { count } else { count * count.saturating_sub(1) / 2 };
        pairings * self.games_per_pairing()
    }

    pub fn most_rounds(&self) -> u64 {
        MOST_GAMES / self.games_per_round().max(1)
    }

    pub fn pairing(&self, number: u64) -> Pairing {
        let (round, place) = (number / self.games_per_round(), number % self.games_per_round());
        let start = (round % self.starts as u64) as usize;
        let (place, games) = (place as usize, self.games_per_pairing() as usize);
        if self.is_solo() {
            return Pairing { round, start, side: 0, lone: place, rest: place };
        }
        // Pairs come in the order (0, 1), (0, 2), (1, 2), (0, 3)…
        let (pair, turn) = (place / games, place % games);
        let second = (8 * pair + 1).isqrt().div_ceil(2);
        let first = pair - second * (second - 1) / 2;
        let (lone, rest) = if turn % 2 == 0 { (first, second) } else { (second, first) };
        Pairing { round, start, side: turn / 2, lone, rest }
    }

    /// The contender in each seat.
    pub fn seats(&self, pairing: Pairing) -> impl Iterator<Item = usize> {
        let Pairing { side: lone_side, lone, rest, .. } = pairing;
        self.sides.iter().map(move |&side| if side == lone_side { lone } else { rest })
    }
}

pub(super) fn sides_of<G: Game>(game: &G) -> Vec<usize> {
    let mut teams: Vec<Player> = Vec::new();
    let side_of = |player| {
        let team = game.team(player);
        teams.iter().position(|&known| known == team).unwrap_or_else(|| {
            teams.push(team);
            teams.len() - 1
        })
    };
    (0..game.players().min(MOST_PLAYERS + 1)).map(side_of).collect()
}

/// A share of a run: every `count`th round, so that each share is balanced and has whole rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1.
    pub index: u32,
    pub count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn validate(self) -> Result<(), Error> {
        let is_valid = (1..=self.count).contains(&self.index) && self.count <= 1_000_000;
        require(is_valid, "a shard's index", "from 1 to the count of shards, at most 1,000,000")
    }

    /// How many of a run's `total` rounds are this shard's.
    pub fn rounds(self, total: u64) -> u64 {
        total.saturating_sub(u64::from(self.index - 1)).div_ceil(self.count.into())
    }

    /// The number of this shard's `nth` round.
    pub fn round(self, nth: u64) -> u64 {
        nth * u64::from(self.count) + u64::from(self.index - 1)
    }

    pub(super) fn games(self, setup: &Setup) -> u64 {
        self.rounds(setup.rounds) * setup.games_per_round()
    }

    #[cfg(feature = "serde")]
    pub fn has_round(self, round: u64) -> bool {
        round % u64::from(self.count) == u64::from(self.index - 1)
    }

    /// The number of this shard's `nth` game.
    pub(super) fn number(self, setup: &Setup, nth: u64) -> u64 {
        let size = setup.games_per_round();
        self.round(nth / size) * size + nth % size
    }
}
