//! A solution as text or as JSON.

use plywise::games::hanoi::{Hanoi, Transfer};
use serde_json::json;

use crate::cli::Args;
use crate::common::{Result, count, grouped, say};
use crate::view;

/// A longer solution is listed only on request.
const MOST_MOVES_LISTED: u64 = 1023;

pub struct Answer {
    pub method: String,
    pub is_optimal: bool,
    pub length: u64,
}

impl Answer {
    /// Asks `move_at` for the moves one by one, from 0, since there may be too many to hold.
    pub fn print(
        &self,
        tower: &Hanoi,
        args: &Args,
        move_at: impl Fn(u64) -> Option<Transfer>,
    ) -> Result {
        let Self { method, is_optimal, length } = self;
        let mut line = json!({
            "length": length,
            "discs": tower.discs(),
            "pegs": tower.pegs(),
            "optimal": is_optimal,
            "method": method,
        });
        let numbered = |number: u64, mv: Transfer| match args.shared.json {
            true => {
                json!({ "number": number, "move": mv.to_string(), "length": length }).to_string()
            }
            false => format!("{number}: {}", view::in_words(mv)),
        };
        let moves = (0..).map_while(&move_at);

        if let Some(number) = args.only_move {
            let mv = number.checked_sub(1).and_then(&move_at);
            let missing = || format!("there is no move {number} in {}", count(*length, "move"));
            say!("{}", numbered(number, mv.ok_or_else(missing)?));
        } else if args.all {
            (1..).zip(moves).for_each(|(number, mv)| say!("{}", numbered(number, mv)));
        } else if args.shared.json {
            if *length <= MOST_MOVES_LISTED {
                line["moves"] = moves.map(|mv| mv.to_string()).collect();
            }
            say!("{line}");
        } else {
            say!("{}\n", view::plain(tower));
            let listed: Vec<String> =
                moves.take(MOST_MOVES_LISTED as usize).map(|mv| format!("{mv:>4}")).collect();
            let shown = if *length > MOST_MOVES_LISTED { &listed[..32] } else { &listed };
            shown.chunks(16).for_each(|row| say!("{}", row.join(" ")));
            if *length > MOST_MOVES_LISTED {
                say!(" … and {} more; --all lists them", grouped(length - shown.len() as u64));
            }
            let quality = if *is_optimal { "optimal" } else { "perhaps not the fewest" };
            say!("\nSolved in {} ({quality}) by {method}", count(*length, "move"));
        }
        Ok(())
    }
}
