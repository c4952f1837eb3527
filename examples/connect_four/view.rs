//! The board on a terminal, and the scores of its columns.

use std::time::Duration;

use crossterm::style::Stylize;
use plywise::games::connect_four::{Column, ConnectFour};
use plywise::prelude::*;

use crate::common::duel::{DuelGame, SIDE_COLOURS, SIDES};
use crate::common::{self, SearchKind, Table, count, say};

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

pub fn print_json(reports: &[Report<Column>]) {
    let number = |column: &Column| (column.index() + 1).into();
    reports.iter().for_each(|report| say!("{}", common::report_json(report, number)));
}

/// `reports` has the best first.
pub fn print_scores(
    game: &ConnectFour,
    mover: Player,
    search: SearchKind,
    reports: &[Report<Column>],
    time: Duration,
) {
    let mut table = Table::new(&["column", "score", "depth", "expected line"]);
    for report in reports {
        let line: String = report.line().iter().map(Column::to_string).collect();
        table.row(&[report.best_move(), &common::score_text(report), &report.depth(), &line]);
    }
    say!("{game}\n\n{table}\n");
    let (best, nodes) = (reports[0].best_move(), count(reports[0].nodes(), "node"));
    say!("{} should play column {best}, says {search}: {nodes}, {time:.1?}", SIDES[mover]);
}
