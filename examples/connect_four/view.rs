//! The board on a terminal.

use crossterm::style::Stylize;
use plywise::games::connect_four::{Column, ConnectFour};

use crate::common::duel::{DuelGame, SIDE_COLOURS, SIDES};

const ROWS: usize = 6;

impl DuelGame for ConnectFour {
    const TITLE: &str = "Connect Four";
    const PLACE: &str = "column";
    const KEYS: &str = "1-7";
    const PLACES: usize = 7;
    const PLACES_IN_A_ROW: usize = 7;

    fn place(column: &Column) -> usize {
        column.index()
    }

    fn picture(&self, cursor: Option<usize>, last_move: Option<usize>) -> String {
        let across =
            |part: &dyn Fn(usize) -> String| (0..Self::PLACES).map(part).collect::<String>();
        let cell = |column, row| match self.disc(column, row) {
            None => " · ".dim().to_string(),
            Some(side) => {
                let disc = format!(" {} ", SIDES[side]).with(SIDE_COLOURS[side]).bold();
                let is_last = last_move == Some(column) && self.disc(column, row + 1).is_none();
                if is_last { disc.reverse() } else { disc }.to_string()
            }
        };
        let arrow = |column| if cursor == Some(column) { "  ▼ " } else { "    " }.to_owned();
        let wall = "│".blue();
        let mut lines = vec![across(&arrow)];
        for row in (0..ROWS).rev() {
            lines.push(format!(
                "{}{wall}",
                across(&|column| format!("{wall}{}", cell(column, row)))
            ));
        }
        lines.push(format!("└{}───┘", "───┴".repeat(Self::PLACES - 1)).blue().to_string());
        lines.push(across(&|column| format!("  {} ", column + 1)));
        lines.join("\n")
    }
}
