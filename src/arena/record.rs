use std::time::Duration;

use super::move_log::MoveLog;
use crate::Player;

/// How a game went for one player. It is closed: there will be no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The player's side won.
    Win,
    /// Nobody won, or the side shares the most points with another.
    Draw,
    /// The side lost. In a game with one side, it did not win.
    Loss,
}

impl Verdict {
    pub(super) fn half_points(self) -> u64 {
        match self {
            Self::Win => 2,
            Self::Draw => 1,
            Self::Loss => 0,
        }
    }

    pub(super) fn reversed(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Draw => Self::Draw,
            Self::Loss => Self::Win,
        }
    }

    pub(super) fn of_margin(margin: f64) -> Self {
        if margin == 0.0 { Self::Draw } else { Self::win_if(margin > 0.0) }
    }

    pub(super) fn win_if(has_won: bool) -> Self {
        if has_won { Self::Win } else { Self::Loss }
    }
}

/// Why a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The rules ended it, or left a lone player with no move, which is a loss.
    Rules,
    /// A position occurred [too often](crate::Game::repetition_count), in a game where
    /// [repetition draws](crate::Game::repetition_draws).
    Repetition,
    /// It reached [the move cap](super::Arena::move_cap).
    MoveCap,
    /// A search returned an error or an illegal move, panicked, or overstepped its clock. Its contender loses.
    #[non_exhaustive]
    Forfeit {
        /// Whose search it was.
        player: Player,
        /// What went wrong, cut to 1,000 characters.
        reason: String,
    },
}

/// One finished game. The methods that take a player panic if the game has no such player.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) number: u64,
    pub(super) round: u64,
    pub(super) start: usize,
    pub(super) move_log: MoveLog,
    pub(super) ending: Ending,
    pub(super) seats: Vec<Seat>,
}

#[derive(Clone, Debug)]
pub(super) struct Seat {
    pub contender: usize,
    pub verdict: Verdict,
    pub points: f32,
    pub effort: Effort,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effort {
    pub searches: u64,
    pub nodes: u64,
    pub time: Duration,
}

impl Effort {
    pub fn add(&mut self, other: Self) {
        self.searches = self.searches.saturating_add(other.searches);
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.time = self.time.saturating_add(other.time);
    }
}

impl Record {
    /// The game's number in its run, from 0.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The game's [round](super#rounds), from 0.
    pub fn round(&self) -> u64 {
        self.round
    }

    /// Which of [the starts](super::Arena::starts) it began from: 0 if there is only one.
    pub fn start(&self) -> usize {
        self.start
    }

    /// The moves played, those of the opening and of chance included.
    pub fn length(&self) -> usize {
        self.move_log.indices().count()
    }

    /// Why it ended.
    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    /// Who played as `player`: an index into [`Results::standings`](super::Results::standings).
    pub fn contender(&self, player: Player) -> usize {
        self.seats[player].contender
    }

    /// How it went for `player`.
    pub fn verdict(&self, player: Player) -> Verdict {
        self.seats[player].verdict
    }

    /// The [points](crate::Game::points) of `player` at the end.
    pub fn points(&self, player: Player) -> f32 {
        self.seats[player].points
    }

    /// How long the searches of `player` took in all.
    pub fn time(&self, player: Player) -> Duration {
        self.seats[player].effort.time
    }
}
