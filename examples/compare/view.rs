//! The library's table with a heading and a note, or its rows as JSON.

use std::fmt::Display;

use plywise::arena::{Comparison, Measurement};
use plywise::prelude::*;
use plywise::puzzle::Solution;
use serde_json::{Value, json};

use crate::cli::Args;
use crate::common::{self, describe, say};

pub fn heading(args: &Args, position: &dyn Display, limits: &Limits) {
    if !args.shared.json {
        say!("{position}\n\nlimit: {}\n", describe(limits));
    }
}

pub fn reports<M: Display>(args: &Args, table: &Comparison<Report<M>>) {
    if args.shared.json {
        print_json(table, |_, report| common::report_json(report, |mv| mv.to_string().into()));
    } else {
        say!(
            "{}\n\nmcts and solver take no depth. The value of mcts is the mean result of random games;\n\
             solver gives the exact result, or else a shallow estimate.",
            table.to_string_with(M::to_string)
        );
    }
}

pub fn solutions<M>(args: &Args, table: &Comparison<Solution<M>>) {
    if args.shared.json {
        print_json(
            table,
            |row, solution| json!({ "length": solution.moves().len(), "optimal": row.is_optimal() }),
        );
    } else {
        say!("{table}\n\noptimal: whether the search promises the fewest moves.");
    }
}

fn print_json<T>(table: &Comparison<T>, fields: impl Fn(&Measurement<T>, &T) -> Value) {
    for row in table.rows() {
        let mut line = match row.result() {
            Ok(found) => {
                let mut line = fields(row, found);
                line["nodes"] = row.nodes().into();
                line["nodes_per_second"] = (row.nodes_per_second() as u64).into();
                line
            }
            Err(error) => json!({ "error": error.to_string() }),
        };
        (line["search"], line["seconds"]) = (row.name().into(), row.time().as_secs_f64().into());
        say!("{line}");
    }
}
