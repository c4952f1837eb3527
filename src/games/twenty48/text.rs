use std::fmt;
use std::str::FromStr;

use super::board::{Board, CELLS, SIDE, TOP_RANK};
use super::{Move, Twenty48};
use crate::games::text::{self, CellGrid, Notation, Result, Sections, blame};
use crate::games::text::{is_any, is_vacant, number, words};
use crate::text::ParseError;
use crate::text::ParseErrorKind::Label;

const NOTATION: Notation = Notation {
    shape: Some((SIDE, SIDE)),
    labels: &["score", "next"],
    letters: "",
    most_packed: 0,
    is_blank: |cell| is_vacant(cell) || number(cell) == Some(0),
    cells: "a tile (a power of two from 2 to 131072) or an empty cell (`0` or `.`)",
};

/// Reads four rows of tiles, and the optional lines `score: 120` and `next: spawn`.
///
/// By default the score is 0 and the player moves, but the empty board is a new game.
impl FromStr for Twenty48 {
    type Err = ParseError;

    fn from_str(text: &str) -> std::result::Result<Self, ParseError> {
        text::read(text, &NOTATION, read)
    }
}

fn read(sections: &Sections) -> Result<Twenty48> {
    // The game's name is a title too, unless the board needs that line.
    let has_name =
        words(sections.lines[0]).eq(["2048"]) && ![1, SIDE, CELLS].contains(&sections.lines.len());
    let mut ranks = [0; CELLS];
    let cells = CellGrid::read(&sections.lines[usize::from(has_name)..], &NOTATION)?.cells;
    for (rank, cell) in ranks.iter_mut().zip(cells).filter(|(_, cell)| !(NOTATION.is_blank)(cell)) {
        let found = (1..=TOP_RANK).find(|&rank| number(cell) == Some(1 << rank));
        *rank = found.ok_or_else(|| NOTATION.not_a_cell(cell))?;
    }
    let score = sections.label("score").unwrap_or("0");
    let score = number(score).and_then(|score| score.try_into().ok()).ok_or_else(|| {
        blame(score, Label, &format!("is not a whole number up to {}, as a score is", u32::MAX))
    })?;
    Ok(Twenty48 { board: Board::from_ranks(ranks), score, spawns: spawns(&sections.turns, ranks)? })
}

fn spawns(turns: &[(&str, bool)], ranks: [u8; CELLS]) -> Result<u8> {
    let is_new = ranks == [0; CELLS];
    let Some(&(next, _)) = turns.last() else { return Ok(if is_new { 2 } else { 0 }) };
    let is_spawn = is_any(next, &["spawn", "chance"]);
    let complaint = match (is_spawn, is_new) {
        _ if turns.len() > 1 => "says who is next a second time",
        (false, _) if !is_any(next, &["slide", "move", "player"]) => "is not `spawn` or `slide`",
        (true, _) if !ranks.contains(&0) => "cannot be next: no cell is free",
        (false, true) => "cannot be next: the empty board has nothing to slide",
        _ => return Ok(u8::from(is_spawn) + u8::from(is_new)),
    };
    Err(blame(next, Label, complaint))
}

/// Right-aligned columns with `.` for no tile, then `score:`, and `next: spawn` if chance moves.
impl fmt::Display for Twenty48 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.max_tile().to_string().len().max(4);
        let cells = self.tiles().map(|tile| match tile {
            0 => format!("{:>width$}", "."),
            _ => format!("{tile:>width$}"),
        });
        for row in cells.chunks(SIDE) {
            writeln!(f, "{}", row.join(" "))?;
        }
        write!(f, "score: {}", self.score)?;
        if self.spawns > 0 { f.write_str("\nnext: spawn") } else { Ok(()) }
    }
}

/// The direction, or the tile and its cell: `2@15`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Slide(direction) => direction.fmt(f),
            Self::Spawn { cell, tile } => f.pad(&format!("{tile}@{cell}")),
        }
    }
}
