use super::{Notation, Result, is_vacant, refusal};
use crate::Player;
use crate::text::ParseErrorKind::Illegal;

/// The cells of a game in which two players take turns to add a mark, and a line wins.
pub struct Marks<'a> {
    cells: &'a [&'a str],
    pub owners: Vec<Option<Player>>,
}

impl<'a> Marks<'a> {
    /// `other` gives the owner, if any, of a cell that is not empty and that `owner` does not know.
    pub fn read(
        cells: &'a [&'a str],
        owner: fn(&str) -> Option<Player>,
        other: impl Fn(&str) -> Option<Option<Player>>,
        notation: &Notation,
    ) -> Result<Self> {
        let owner_of = |cell: &&str| match owner(cell) {
            None if !is_vacant(cell) => other(cell).ok_or_else(|| notation.not_a_cell(cell)),
            owner => Ok(owner),
        };
        Ok(Self { cells, owners: cells.iter().map(owner_of).collect::<Result<_>>()? })
    }

    /// Each player's cells as bits, if they took turns and stopped at the first win.
    pub fn bits(
        &self,
        names: [&str; 2],
        bit: fn(usize) -> u64,
        has_won: fn(u64) -> bool,
    ) -> Result<[u64; 2]> {
        let cells_of =
            |player| (0..self.owners.len()).filter(move |&c| self.owners[c] == Some(player));
        let bits: [u64; 2] = [0, 1].map(|player| cells_of(player).map(bit).sum());
        let ([first, second], [firsts, seconds]) = (names, bits.map(u64::count_ones));
        let (mover, rival) = if firsts > seconds { (1, 0) } else { (0, 1) };
        let message = if firsts != seconds && firsts != seconds + 1 {
            format!(
                "there are {firsts} {first} against {seconds} {second}; {first} starts, so it has \
                 as many as {second} or one more"
            )
        } else if bits.into_iter().all(has_won) {
            format!("there are two winners: {first} and {second} both have a line")
        } else if has_won(bits[mover]) {
            format!("{} has moved after {} won", names[rival], names[mover])
        } else {
            return Ok(bits);
        };
        Err(refusal(self.cells[cells_of(rival).next_back().unwrap_or(0)], Illegal, message))
    }
}
