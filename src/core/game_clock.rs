//! A player's clock in a game: how it runs down, and how much of it one move may take.

use std::time::Duration;

/// The moves that a clock has to last for, if nothing tells how long the game is.
pub(crate) const LONGEST_HORIZON: u32 = 25;
/// Kept back for the times when the system holds a thread up.
const RESERVE: Duration = Duration::from_millis(20);
/// A clock that is down to its reserve still offers one part in this many.
const LAST_RESORT: u32 = 16;
/// A hard move may take this many times its share.
const MOST_SHARES: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameClock {
    pub(crate) left: Duration,
    /// Added after each move.
    pub(crate) increment: Duration,
    /// The moves until the clock is filled again, this one included. Never 0.
    pub(crate) moves_to_go: Option<u32>,
}

/// The time for one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoveTime {
    /// What an ordinary move should take.
    pub(crate) share: Duration,
    /// What no move may exceed.
    pub(crate) most: Duration,
}

impl GameClock {
    /// The time for a move, if the game should last for about `horizon` more of this player's.
    pub(crate) fn move_time(self, horizon: u32) -> MoveTime {
        let moves = self.moves_to_go.map_or(horizon, |moves| moves.min(2 * horizon));
        let usable = self.left.saturating_sub(RESERVE).max(self.left / LAST_RESORT);
        let safe = if self.moves_to_go == Some(1) { usable / 10 * 9 } else { usable / 2 };
        // Saving part of each increment keeps something in hand for the hard moves.
        let share = (usable / moves).saturating_add(self.increment / 4 * 3).min(safe);
        MoveTime { share, most: share.saturating_mul(MOST_SHARES).min(safe) }
    }

    /// The clock after a move that took `spent`, in a game that began with the clock `start`.
    pub(crate) fn after_move(self, spent: Duration, start: Self) -> Self {
        let left = self.left.saturating_sub(spent).saturating_add(self.increment);
        match self.moves_to_go {
            Some(1) => Self { left: left.saturating_add(start.left), ..start },
            moves => Self { left, moves_to_go: moves.map(|moves| moves - 1), ..self },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(millis: u64, increment: u64, moves_to_go: Option<u32>) -> GameClock {
        let [left, increment] = [millis, increment].map(Duration::from_millis);
        GameClock { left, increment, moves_to_go }
    }

    #[test]
    fn a_clock_gains_its_increment_and_is_filled_again_after_the_moves_to_go() {
        let start = clock(1000, 10, Some(2));
        let after = |now: GameClock, millis| now.after_move(Duration::from_millis(millis), start);
        assert_eq!(after(start, 300), clock(710, 10, Some(1)));
        assert_eq!(after(after(start, 300), 500), clock(1220, 10, Some(2)));
        assert_eq!(after(clock(1000, 0, None), 300), clock(700, 0, None));
    }

    /// Every move takes the most that it may, and then overruns.
    #[test]
    fn the_slowest_player_does_not_run_out() {
        let overrun = Duration::from_micros(20);
        for start in [
            clock(60_000, 0, None),
            clock(100, 0, None),
            clock(100, 1, None),
            clock(1, 5000, None),
            clock(1000, 0, Some(1)),
            clock(1000, 0, Some(40)),
            clock(1000, 0, Some(u32::MAX)),
        ] {
            let mut now = start;
            for number in 0..200 {
                let spent = now.move_time(LONGEST_HORIZON).most + overrun;
                assert!(spent < now.left, "move {number} of {start:?}");
                now = now.after_move(spent, start);
            }
        }
    }

    #[test]
    fn the_largest_clock_does_not_overflow() {
        let start =
            GameClock { left: Duration::MAX, increment: Duration::MAX, moves_to_go: Some(1) };
        assert!(start.move_time(1).most < Duration::MAX);
        assert_eq!(start.after_move(Duration::ZERO, start), start);
    }
}
