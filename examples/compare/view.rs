//! What the searches found, as a table or as JSON.

use std::fmt::Display;
use std::time::Duration;

use plywise::prelude::*;
use plywise::puzzle::Solution;
use serde_json::{Value, json};

use crate::cli::Args;
use crate::common::{self, Table, describe, grouped, say};

/// What one search found, for the table and for JSON.
pub struct Finding {
    cells: Vec<String>,
    json: Value,
    nodes: u64,
}

impl Finding {
    pub fn of_report(report: &Report<impl Display>) -> Self {
        let best = report.best_move().to_string();
        Self {
            cells: vec![best, common::score_text(report), report.depth().to_string()],
            json: common::report_json(report, |mv| mv.to_string().into()),
            nodes: report.nodes(),
        }
    }

    pub fn of_solution<M>(solution: &Solution<M>, is_optimal: bool) -> Self {
        let length = solution.moves().len();
        Self {
            cells: vec![grouped(length as u64), if is_optimal { "yes" } else { "" }.to_owned()],
            json: json!({ "length": length, "optimal": is_optimal }),
            nodes: solution.nodes(),
        }
    }
}

/// A row for each search, or a line of JSON as each one ends.
pub struct Sheet {
    table: Table,
    failures: String,
    json: bool,
}

impl Sheet {
    pub fn new(args: &Args, position: &dyn Display, limits: &Limits, headings: &[&str]) -> Self {
        if !args.shared.json {
            say!("{position}\n\nlimit: {}\n", describe(limits));
        }
        let headings = [&["search"], headings, &["nodes", "ms", "nodes/s"]].concat();
        Self { table: Table::new(&headings), failures: String::new(), json: args.shared.json }
    }

    pub fn add(
        &mut self,
        name: &dyn Display,
        finding: Result<Finding, plywise::Error>,
        time: Duration,
    ) {
        let seconds = time.as_secs_f64();
        let mut line = match finding {
            Ok(Finding { mut cells, mut json, nodes }) => {
                let rate = (nodes as f64 / seconds.max(1e-9)) as u64;
                cells.insert(0, name.to_string());
                cells.extend([grouped(nodes), format!("{:.2}", 1000.0 * seconds), grouped(rate)]);
                self.table.row(&cells.iter().map(|cell| cell as &dyn Display).collect::<Vec<_>>());
                (json["nodes"], json["nodes_per_second"]) = (nodes.into(), rate.into());
                json
            }
            Err(error) => {
                self.table.row(&[name, &"gave up"]);
                self.failures += &format!("\n{name}: {error}");
                json!({ "error": error.to_string() })
            }
        };
        if self.json {
            (line["search"], line["seconds"]) = (name.to_string().into(), seconds.into());
            say!("{line}");
        }
    }

    pub fn print(self, note: &str) {
        if !self.json {
            say!("{}\n\n{note}{}", self.table, self.failures);
        }
    }
}
