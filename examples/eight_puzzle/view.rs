//! The puzzle on a terminal.

use crossterm::style::{Color, Stylize};
use plywise::games::sliding::{Direction, Manhattan, SlidingPuzzle};
use plywise::prelude::*;

use crate::common::Key;
use crate::common::solitaire::{PuzzleView, Response};

const AT_HOME: Color = Color::AnsiValue(114);
const AWAY: Color = Color::AnsiValue(223);
const INK: Color = Color::AnsiValue(16);

pub struct Tiles;

impl PuzzleView for Tiles {
    type Puzzle = SlidingPuzzle;
    const TITLE: &str = "Sliding puzzle";
    const KEYS: (&str, &str) = ("arrows", "slide a tile");

    fn picture(&self, board: &SlidingPuzzle) -> String {
        let homes = board.goal_board().tiles();
        let cells: Vec<(usize, usize)> = board.tiles().into_iter().zip(homes).collect();
        // Which lines of a tile hold its number. Large boards get small tiles.
        let (shape, width): (&[bool], _) = if board.rows() <= 3 && board.columns() <= 8 {
            (&[false, true, false], 7)
        } else {
            (&[true], 4)
        };
        let draw_row = |row: &[(usize, usize)]| {
            let draw_line = |&has_number: &bool| {
                let draw_tile = |&(tile, home): &(usize, usize)| {
                    let text = if has_number { tile.to_string() } else { String::new() };
                    let paper = if tile == home { AT_HOME } else { AWAY };
                    match tile {
                        0 => format!("{:^width$}", if has_number { "·" } else { "" }),
                        _ => format!("{text:^width$}").with(INK).on(paper).bold().to_string(),
                    }
                };
                row.iter().map(draw_tile).collect::<Vec<_>>().join(&" ".repeat(width / 3))
            };
            shape.iter().map(draw_line).collect::<Vec<_>>().join("\n")
        };
        let rows: Vec<String> = cells.chunks(board.columns()).map(draw_row).collect();
        let facts = format!(
            "goal: {}; Manhattan distance {}",
            board.goal(),
            Manhattan::default().estimate(board)
        );
        format!("{}\n\n{}", rows.join("\n\n"), facts.dim())
    }

    fn press(&mut self, board: &SlidingPuzzle, key: Key) -> Response<Direction> {
        let slide = match key.as_arrow() {
            Key::Left => Direction::Left,
            Key::Right => Direction::Right,
            Key::Up => Direction::Up,
            Key::Down => Direction::Down,
            _ => return Response::NotMine,
        };
        // The tile goes the arrow's way, so the blank goes the other.
        match board.tile_towards(slide.opposite()) {
            Some(_) => Response::Play(slide.opposite()),
            None => Response::Say(format!("No tile can slide {slide}.")),
        }
    }

    fn describe(board: &SlidingPuzzle, mv: &Direction) -> String {
        format!("slide {} {}", board.tile_towards(*mv).unwrap_or_default(), mv.opposite())
    }
}
