use std::fmt;
use std::str::FromStr;

use super::board::{Board, CELLS, SIDE, TOP_RANK};
use super::{Direction, Move, Twenty48};
use crate::games::text::{Grid, Page, Result, Style, Token};
use crate::text::ParseError;
use crate::text::ParseErrorKind::Label;

const STYLE: Style = Style {
    shape: Some((SIDE, SIDE)),
    labels: &["score", "next"],
    letters: "",
    most_packed: 0,
    is_blank: |cell| cell.is_empty() || cell.number() == Some(0),
    cells: "a tile (a power of two from 2 to 131072) or an empty cell (`0` or `.`)",
};

/// Reads four rows of tiles, and the optional lines `score: 120` and `next: spawn`.
///
/// By default the score is 0 and the player moves, but the empty board is a new game.
impl FromStr for Twenty48 {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self> {
        Page::read(text, &STYLE, read)
    }
}

fn read(page: &Page) -> Result<Twenty48> {
    // The game's name is a title too, unless the board needs that line.
    let has_name = page.lines[0].words().map(|word| &*word.text).eq(["2048"])
        && ![1, SIDE, CELLS].contains(&page.lines.len());
    let lines = &page.lines[usize::from(has_name)..];
    let mut ranks = [0; CELLS];
    for (rank, cell) in ranks.iter_mut().zip(&Grid::read(lines, &STYLE)?.cells) {
        *rank = rank_of(cell).ok_or_else(|| STYLE.not_a_cell(cell))?;
    }
    Ok(Twenty48 {
        board: Board::from_ranks(ranks),
        score: page.label("score").map_or(Ok(0), score)?,
        spawns: spawns(page.label("next"), ranks)?,
    })
}

fn rank_of(cell: &Token) -> Option<u8> {
    if (STYLE.is_blank)(cell) {
        return Some(0);
    }
    let tile = cell.number()?;
    (1..=TOP_RANK).find(|&rank| tile == 1 << rank)
}

fn score(value: &Token) -> Result<u32> {
    value.number().and_then(|score| score.try_into().ok()).ok_or_else(|| {
        value.error(Label, format!("the score {value} is not a whole number up to {}", u32::MAX))
    })
}

fn spawns(next: Option<&Token>, ranks: [u8; CELLS]) -> Result<u8> {
    let is_new = ranks == [0; CELLS];
    let Some(next) = next else { return Ok(if is_new { 2 } else { 0 }) };
    let is_spawn = next.is_any(&["spawn", "chance"]);
    if !is_spawn && !next.is_any(&["slide", "move", "player"]) {
        return Err(next.error(Label, format!("`next:` is `spawn` or `slide`, not {next}")));
    }
    match (is_spawn, is_new) {
        (true, _) if !ranks.contains(&0) => Err(next.error(Label, "no cell is free for a spawn")),
        (false, true) => Err(next.error(Label, "the empty board has nothing to slide")),
        _ => Ok(u8::from(is_spawn) + u8::from(is_new)),
    }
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

/// `left`, `down`, `right` or `up`.
impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Left => "left",
            Self::Down => "down",
            Self::Right => "right",
            Self::Up => "up",
        })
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
