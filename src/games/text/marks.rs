use super::ParseErrorKind::{Illegal, Label};
use super::{Page, Result, Token};
use crate::Player;

/// The cells of a game in which two players take turns to add a mark, and a line wins.
pub struct Marks<'a> {
    pub cells: &'a [Token],
    pub owners: Vec<Option<Player>>,
    /// What the text calls each player.
    pub names: [&'static str; 2],
}

impl Marks<'_> {
    /// The owned cells as bits, where `bit` gives the one for a cell.
    pub fn bits(&self, bit: fn(usize) -> u64) -> [u64; 2] {
        [0, 1].map(|player| self.cells_of(player).map(bit).sum())
    }

    /// Checks that the players took turns, and stopped at the first win.
    pub fn check(&self, bit: fn(usize) -> u64, has_won: fn(u64) -> bool) -> Result<()> {
        let ([first, second], bits) = (self.names, self.bits(bit));
        let [firsts, seconds] = bits.map(u64::count_ones);
        if firsts != seconds && firsts != seconds + 1 {
            let message = format!(
                "there are {firsts} {first} against {seconds} {second}; {first} starts, so it has \
                 as many as {second} or one more"
            );
            return Err(self.last_of(usize::from(firsts < seconds)).error(Illegal, message));
        }
        let (mover, rival) = (self.mover(), 1 - self.mover());
        if bits.into_iter().all(has_won) {
            let message = format!("there are two winners: {first} and {second} both have a line");
            return Err(self.last_of(rival).error(Illegal, message));
        }
        if has_won(bits[mover]) {
            let (winner, loser) = (self.names[mover], self.names[rival]);
            let message = format!("{loser} has moved after {winner} won");
            return Err(self.last_of(rival).error(Illegal, message));
        }
        Ok(())
    }

    /// Checks a `next:` line against the counts.
    pub fn check_next(&self, page: &Page, owner: fn(&Token) -> Option<Player>) -> Result<()> {
        match page.label("next") {
            Some(next) if owner(next) != Some(self.mover()) => {
                let (first, mover) = (self.names[0], self.names[self.mover()]);
                Err(next.error(Label, format!("{first} starts, so {mover} is next, not {next}")))
            }
            _ => Ok(()),
        }
    }

    fn mover(&self) -> Player {
        self.owners.iter().flatten().count() % 2
    }

    fn cells_of(&self, player: Player) -> impl Iterator<Item = usize> {
        (0..self.owners.len()).filter(move |&cell| self.owners[cell] == Some(player))
    }

    fn last_of(&self, player: Player) -> &Token {
        &self.cells[self.cells_of(player).last().unwrap_or(0)]
    }
}
