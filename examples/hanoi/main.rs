//! The towers of Hanoi, by search or by the iterative rule.

mod cli;
#[path = "../common/mod.rs"]
mod common;
mod listing;
mod view;

use std::process::ExitCode;

use plywise::games::hanoi::{Hanoi, Steps};
use plywise::prelude::*;
use plywise::puzzle::Bfs;

use cli::Args;
use common::solitaire::Solitaire;
use common::terminal::{interact, is_interactive};
use common::{AnySolver, SolverKind};
use listing::Answer;

/// With three pegs, a taller tower is left to the rule unless a search is named.
const MOST_DISCS_SEARCHED: usize = 12;

fn main() -> ExitCode {
    common::run(|args: Args| {
        let tower = cli::starting_tower(&args)?;
        let kind = args.search.unwrap_or(SolverKind::Bfs);
        let mut solver: AnySolver<Hanoi> = match kind {
            SolverKind::Bfs => Box::new(Bfs::new()),
            other => other.build(common::discs_astray),
        };
        let limits = args.effort.or(Limits::none());
        if args.play || (args.watch && is_interactive()) {
            let view = view::Pegs::new(&tower)?;
            return interact(Solitaire::new(view, tower, solver, limits, args.watch), args.shared);
        }

        let fits_rule = tower == Hanoi::new(tower.discs(), 3)?;
        if args.rule && !fits_rule {
            return Err("the rule needs three pegs, with every disc on A and the goal C".into());
        }
        if args.rule || (fits_rule && args.search.is_none() && tower.discs() > MOST_DISCS_SEARCHED)
        {
            let steps = Steps::new(tower.discs())?;
            let answer = Answer {
                method: "the rule".to_owned(),
                is_optimal: true,
                length: steps.remaining(),
            };
            return answer.print(&tower, &args, |index| steps.get(index));
        }

        let (solution, _) = common::timed("solving", || solver.solve(&tower, &limits));
        let solution = solution.map_err(|error| format!("{kind} gave up: {error}"))?;
        let moves = solution.moves();
        let answer = Answer {
            method: kind.to_string(),
            is_optimal: kind.is_optimal(),
            length: moves.len() as u64,
        };
        answer.print(&tower, &args, |index| moves.get(usize::try_from(index).ok()?).copied())
    })
}
