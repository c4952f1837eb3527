//! The cells of a game in which two players take turns to add a mark, and a line wins.

use super::{Notation, Result, is_vacant, refusal};
use crate::Player;
use crate::text::ParseErrorKind::Illegal;

/// Each player's cells as bits, if they took turns and stopped at the first win.
///
/// `owner` tells whose mark a word is, or that it is nobody's. It gives `None` if that is no cell.
pub fn read_marks(
    cells: &[&str],
    owner: impl Fn(&str) -> Option<Option<Player>>,
    bit: fn(usize) -> u64,
    has_won: fn(u64) -> bool,
    names: [&str; 2],
    notation: &Notation,
) -> Result<[u64; 2]> {
    let (mut bits, mut last_marks) = ([0; 2], [cells[0]; 2]);
    for (index, &cell) in cells.iter().enumerate().filter(|(_, cell)| !is_vacant(cell)) {
        if let Some(player) = owner(cell).ok_or_else(|| notation.not_a_cell(cell))? {
            bits[player] |= bit(index);
            last_marks[player] = cell;
        }
    }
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
    Err(refusal(last_marks[rival], Illegal, message))
}
