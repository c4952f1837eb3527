//! Reading and writing positions.

use std::str::FromStr;
use std::{fmt, mem};

use plywise::Player;
use plywise::text::ParseErrorKind::{Ambiguous, Cell, Label, Shape};
use plywise::text::{self, Caption, ParseError};

use super::rules::{Move, Othello};

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::PASS => f.pad("pass"),
            Self(square) => f.pad(&format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1)),
        }
    }
}

impl fmt::Display for Othello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [mine, theirs] = if self.mover == 0 { ['X', 'O'] } else { ['O', 'X'] };
        for square in 0..64 {
            let disc = match (self.mine >> square & 1, self.theirs >> square & 1) {
                (1, _) => mine,
                (_, 1) => theirs,
                _ => '-',
            };
            write!(f, "{disc}{}", if square % 8 == 7 { '\n' } else { ' ' })?;
        }
        write!(f, "{mine}")
    }
}

/// One position, as [`Positions`] reads it.
impl FromStr for Othello {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.parse::<Positions>()?.0[..] {
            [game] => Ok(game),
            ref games => {
                let message = format!(
                    "there are {} positions, and only `--solve` takes several",
                    games.len()
                );
                Err(ParseError::new(Shape, message))
            }
        }
    }
}

/// At least one position, as in an `.obf` file. Each is 64 squares row by row, then the mover, who
/// ends a line. A title may come first, and `;`, `#` or `%` starts a comment.
#[derive(Debug)]
pub struct Positions(pub Vec<Othello>);

impl FromStr for Positions {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let lines = text::lines(text.trim_start_matches('\u{feff}'));
        let lines = (1..).zip(lines.filter_map(|line| line.split([';', '#', '%']).next()));
        let mut lines = lines.filter(|(_, line)| !line.trim().is_empty()).peekable();
        let caption = lines.next_if(|(_, line)| is_in_words(line));
        let named = caption.map(|(number, line)| named_mover(number, line)).transpose()?.flatten();
        let (mut games, mut cells, mut first_line) = (Vec::new(), Vec::new(), 1);
        for (number, line) in lines {
            if cells.is_empty() {
                first_line = number;
            }
            read_cells(number, line, &mut cells)?;
            if cells.len() > 64 {
                games.push(position(first_line, &mem::take(&mut cells), named)?);
            }
        }
        if !cells.is_empty() || games.is_empty() {
            games.push(position(first_line, &cells, named)?);
        }
        Ok(Self(games))
    }
}

/// A whole board with a slip of the pen is not.
fn is_in_words(line: &str) -> bool {
    line.chars().any(|c| c.is_alphabetic() && !"XxOo".contains(c))
        && (line.matches(['X', 'x', 'O', 'o']).count() < 4
            || line.matches(|c| "XxOo-._".contains(c)).count() < 56)
}

/// Who moves by the line above the positions, unless it is only a title.
fn named_mover(number: usize, line: &str) -> Result<Option<Player>, ParseError> {
    let message = match Caption::of(line) {
        Caption::Title => return Ok(None),
        Caption::First(side) | Caption::Next(side) => match &*side.to_lowercase() {
            "x" | "black" => return Ok(Some(0)),
            "o" | "white" => return Ok(Some(1)),
            _ => "name the mover as X, O, Black or White",
        },
        _ => "this is neither a title nor a position; start it with `#` to have it skipped",
    };
    Err(ParseError::new(Label, message).with_place(number, 1))
}

fn read_cells(
    number: usize,
    line: &str,
    cells: &mut Vec<Option<Player>>,
) -> Result<(), ParseError> {
    for (column, symbol) in (1..).zip(line.chars()) {
        match symbol {
            'X' | 'x' => cells.push(Some(0)),
            'O' | 'o' => cells.push(Some(1)),
            '-' | '.' | '_' => cells.push(None),
            _ if symbol == ',' || symbol.is_whitespace() => {}
            _ => {
                let error = ParseError::new(Cell, format!("{symbol:?} is not X, O or -"));
                return Err(error.with_place(number, column));
            }
        }
    }
    Ok(())
}

/// The position that begins on the line `number`, whose mover may have been `named` above.
fn position(
    number: usize,
    cells: &[Option<Player>],
    named: Option<Player>,
) -> Result<Othello, ParseError> {
    let refuse = |kind, message: String| Err(ParseError::new(kind, message).with_place(number, 1));
    let mover = match (cells.get(64..), named) {
        (Some(&[Some(mover)]), Some(named)) if mover != named => {
            return refuse(Ambiguous, "the line above the position names another mover".into());
        }
        (Some(&[Some(mover)]), _) | (Some([]), Some(mover)) => mover,
        _ => {
            let found = cells.len();
            return refuse(
                Shape,
                format!("expected 64 squares, then X or O to move; found {found} symbols"),
            );
        }
    };
    let discs = |owner| (0..64).filter(|&at| cells[at] == Some(owner)).map(|at| 1 << at).sum();
    Ok(Othello::new(discs(mover), discs(1 - mover), mover))
}
