use super::referee::has_ended;
use super::{Ending, Record};
use crate::play::Repetitions;
use crate::{Error, Game, Outcome, Turn};

/// A game's moves, as their places among the legal ones, so that any `Move` type can be recorded.
#[derive(Clone, Debug)]
pub(super) struct Trail {
    /// Seven bits a byte, low bits first: a run may hold tens of millions of moves.
    packed: Vec<u8>,
    /// FNV-1a of a line for each move and one for the end. Record files hold it, so it is fixed.
    pub check: u64,
}

impl Trail {
    pub fn new() -> Self {
        Self { packed: Vec::new(), check: 0xcbf2_9ce4_8422_2325 }
    }

    pub fn push<M: std::fmt::Debug>(&mut self, legal: &[M], index: usize) {
        self.push_index(index as u32);
        self.digest(format_args!("{} {:?}\n", legal.len(), legal[index]));
    }

    pub fn push_index(&mut self, mut index: u32) {
        while index >= 0x80 {
            self.packed.push(index as u8 | 0x80);
            index >>= 7;
        }
        self.packed.push(index as u8);
    }

    pub fn close(&mut self, turn: Turn) {
        match turn {
            Turn::Over(Outcome::Win(player)) => self.digest(format_args!("win {player}\n")),
            Turn::Over(Outcome::Loss(player)) => self.digest(format_args!("loss {player}\n")),
            Turn::Over(Outcome::Draw) => self.digest(format_args!("draw\n")),
            Turn::Over(Outcome::Points) => self.digest(format_args!("points\n")),
            Turn::Player(_) | Turn::Chance => self.digest(format_args!("unfinished\n")),
        }
        self.packed.shrink_to_fit();
    }

    pub fn indices(&self) -> impl Iterator<Item = u32> {
        let groups = self.packed.split_inclusive(|&byte| byte < 0x80);
        groups.map(|bytes| bytes.iter().rfold(0, |index, byte| index << 7 | u32::from(byte & 0x7f)))
    }

    fn digest(&mut self, line: std::fmt::Arguments<'_>) {
        // Only a move's own `Debug` can fail, and what it wrote until then still counts.
        let _ = std::fmt::write(&mut Fnv(&mut self.check), line);
    }
}

struct Fnv<'a>(&'a mut u64);

impl std::fmt::Write for Fnv<'_> {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        for byte in text.bytes() {
            *self.0 = (*self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        Ok(())
    }
}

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
        let (mut end, mut moves, mut trail) = (start.clone(), Vec::new(), Trail::new());
        let mut repetitions = Repetitions::default();
        for index in self.trail.indices() {
            if repetitions.is_drawn_by(&end) {
                return mismatch(format!("it is drawn by repetition after {} moves", moves.len()));
            }
            let legal = end.legal_moves();
            let Some(mv) = legal.get(index as usize) else {
                return mismatch(format!("its move {} is not legal", moves.len() + 1));
            };
            trail.push(&legal, index as usize);
            end.play(mv);
            moves.push(mv.clone());
        }
        trail.close(end.turn());
        if trail.check != self.trail.check {
            return mismatch("its moves or its outcome differ".into());
        }
        let ends_alike = match self.ending {
            Ending::Rules => has_ended(&end),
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
