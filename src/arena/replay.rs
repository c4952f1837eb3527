use super::move_log::MoveLog;
use super::{Ending, Record};
use crate::runtime::game_loop::{self, Repetitions};
use crate::{Error, Game};

/// A recorded game, played again: see [`Record::replay`].
#[derive(Clone, Debug)]
pub struct Replay<G: Game> {
    moves: Vec<G::Move>,
    end: G,
}

impl<G: Game> Replay<G> {
    /// Every move from the start, those of the opening and of chance included.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The last position.
    pub fn end(&self) -> &G {
        &self.end
    }
}

impl Record {
    /// Plays the game again from `start`, the position that the arena was given.
    ///
    /// # Errors
    ///
    /// [`Error::BadReplay`] unless the moves, the number of choices at each, the ending and
    /// the points are all as they were. Moves are compared as `Debug` writes them.
    pub fn replay<G: Game>(&self, start: &G) -> Result<Replay<G>, Error> {
        let mismatch = |cause: String| Err(Error::BadReplay { game: self.number, cause });
        if start.players() != self.seats.len() {
            return mismatch(format!(
                "it had {} players, not {}",
                self.seats.len(),
                start.players()
            ));
        }
        let (mut end, mut moves, mut move_log) = (start.clone(), Vec::new(), MoveLog::new());
        let mut repetitions = Repetitions::default();
        for index in self.move_log.indices() {
            if repetitions.is_drawn_by(&end) {
                return mismatch(format!("it is drawn by repetition after {} moves", moves.len()));
            }
            let legal = end.legal_moves();
            let Some(mv) = legal.get(index as usize) else {
                return mismatch(format!("its move {} is not legal", moves.len() + 1));
            };
            move_log.push(&legal, index as usize);
            end.play(mv);
            moves.push(mv.clone());
        }
        move_log.close(end.turn());
        if move_log.check != self.move_log.check {
            return mismatch("its moves or its outcome differ".into());
        }
        let ends_alike = match self.ending {
            Ending::Rules => game_loop::outcome(&end).is_some(),
            Ending::Repetition => repetitions.is_drawn_by(&end),
            Ending::MoveCap | Ending::Forfeit { .. } => true,
        };
        if !ends_alike {
            return mismatch("it ends otherwise".into());
        }
        if self.seats.iter().enumerate().any(|(player, seat)| seat.points != end.points(player)) {
            return mismatch("its points differ".into());
        }
        Ok(Replay { moves, end })
    }
}
