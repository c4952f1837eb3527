//! Pictures of the board.

use crossterm::style::Stylize;
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::prelude::*;

use crate::common::duel::{self, DuelGame, SIDE_COLOURS, SIDES};
use crate::common::{report_json, say, score_text, side_by_side};

impl DuelGame for TicTacToe {
    const TITLE: &str = "Tic-tac-toe";
    const PLACE: &str = "cell";
    const KEYS: &str = "1-9";
    const PLACES: usize = 9;
    const PLACES_IN_A_ROW: usize = 3;

    fn place(cell: &u8) -> usize {
        usize::from(*cell)
    }

    fn picture(&self, cursor: Option<usize>, last_move: Option<usize>) -> String {
        grid(7, |cell| {
            let mut symbol = match self.mark(cell) {
                Some(side) => SIDES[side].to_owned().with(SIDE_COLOURS[side]).bold(),
                None => (cell + 1).to_string().dim(),
            };
            if last_move == Some(cell) {
                symbol = symbol.underlined();
            }
            if cursor == Some(cell) { format!("  [{symbol}]  ") } else { format!("   {symbol}   ") }
        })
    }
}

pub fn print_json(reports: &[Report<u8>]) {
    reports.iter().for_each(|report| say!("{}", report_json(report, |&cell| cell.into())));
}

pub fn print_scores(game: &TicTacToe, mover: Player, bot: &str, reports: &[Report<u8>]) {
    say!("The score of each move for {}, by {bot}; * marks the best\n", SIDES[mover]);
    say!("{}\n", scores(game, reports));
}

/// How the bot's game against itself ended, and the `boards` on the way.
pub fn print_ending(end: &TicTacToe, boards: &[String]) {
    say!("Against itself: {}\n", duel::verdict(end).unwrap_or_default());
    say!("{}", side_by_side(boards, 3));
}

/// The board, with each report's score in its cell. `reports` has the best first.
fn scores(game: &TicTacToe, reports: &[Report<u8>]) -> String {
    const WIDTH: usize = 13;
    grid(WIDTH, |cell| {
        let text = match reports.iter().find(|report| usize::from(*report.best_move()) == cell) {
            Some(report) => {
                let star = if report.score() == reports[0].score() { "*" } else { "" };
                score_text(report) + star
            }
            None => game.mark(cell).map_or("", |side| SIDES[side]).to_owned(),
        };
        format!("{text:^WIDTH$}")
    })
}

/// Rules around nine cells, each of which is `width` wide.
fn grid(width: usize, cell: impl Fn(usize) -> String) -> String {
    let rule =
        |left, middle, right| format!("{left}{0}{middle}{0}{middle}{0}{right}", "─".repeat(width));
    let rows =
        [0, 3, 6].map(|first| format!("│{}│", [first, first + 1, first + 2].map(&cell).join("│")));
    let between = format!("\n{}\n", rule('├', '┼', '┤'));
    format!("{}\n{}\n{}", rule('┌', '┬', '┐'), rows.join(&between), rule('└', '┴', '┘'))
}
