//! Pictures of the board.

use crossterm::style::Stylize;
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::prelude::*;

use crate::common::duel::{DuelGame, SIDE_COLOURS, SIDES};
use crate::common::score_text;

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

/// The board, with each report's score in its cell. `reports` has the best first.
pub fn scores(game: &TicTacToe, reports: &[Report<u8>]) -> String {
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
