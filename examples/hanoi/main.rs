//! The towers of Hanoi, by search or by the iterative rule.

#[path = "../common/mod.rs"]
mod common;
mod view;

use std::process::ExitCode;

use clap::Parser;
use plywise::games::hanoi::{Hanoi, Steps, Transfer};
use plywise::prelude::*;
use serde_json::json;

use common::solitaire::Solitaire;
use common::terminal::{interact, is_interactive};
use common::{Effort, Result, Shared, SolverKind, count, grouped, say};

/// With three pegs, a taller tower is left to the rule unless a search is named.
const MOST_DISCS_SEARCHED: usize = 12;
/// A longer solution is listed only on request.
const MOST_MOVES_LISTED: u64 = 1023;

/// Solves the towers of Hanoi in the fewest moves. The move 1AC takes disc 1 from peg A to peg C.
#[derive(Parser)]
struct Args {
    /// The same as --discs if it is a number, and otherwise as --board
    #[arg(value_name = "DISCS_OR_BOARD", conflicts_with_all = ["discs", "board"])]
    tower: Option<String>,
    /// The number of discs, up to 64
    #[arg(long, value_name = "N", default_value_t = 4)]
    discs: usize,
    /// The number of pegs, from 3 to 8
    #[arg(long, value_name = "N", default_value_t = 3)]
    pegs: usize,
    /// Start with the discs on random pegs
    #[arg(long)]
    scramble: bool,
    /// Start from this position, such as "[[3, 2], [], [1]]": its text, a file, or - for standard input
    #[arg(long, conflicts_with_all = ["discs", "pegs", "scramble"])]
    board: Option<String>,
    /// The search [default: bfs, or the rule for over 12 discs on three pegs]
    #[arg(long, value_enum)]
    search: Option<SolverKind>,
    /// Use the iterative rule, which needs three pegs and the usual start
    #[arg(long, conflicts_with_all = ["search", "play", "watch"])]
    rule: bool,
    /// Give only move K, from 1
    #[arg(long = "move", value_name = "K", conflicts_with_all = ["all", "play", "watch"])]
    only_move: Option<u64>,
    /// List every move, however many there are
    #[arg(long)]
    all: bool,
    /// Play it yourself, with hints
    #[arg(long)]
    play: bool,
    /// Watch the solution being played
    #[arg(long, conflicts_with = "play")]
    watch: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let tower = starting_tower(&args)?;
        let kind = args.search.unwrap_or(SolverKind::Bfs);
        let (mut solver, limits) =
            (kind.build(common::discs_astray), args.effort.or(Limits::none()));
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

fn starting_tower(args: &Args) -> Result<Hanoi> {
    let discs = match args.tower.as_deref().map(|word| (word, word.parse())) {
        Some((_, Ok(discs))) => discs,
        Some(_) if args.scramble || args.pegs != 3 => {
            return Err(
                "a board has its own pegs and discs; leave out --pegs and --scramble".into()
            );
        }
        Some((source, _)) => return common::read_board(source),
        None => args.discs,
    };
    if let Some(source) = &args.board {
        return common::read_board(source);
    }
    let tower = Hanoi::new(discs, args.pegs)?;
    if !args.scramble {
        return Ok(tower);
    }
    let (mut rng, mut stacks) = (Rng::new(args.shared.seed), vec![Vec::new(); args.pegs]);
    for disc in (1..=discs).rev() {
        stacks[rng.below(args.pegs)].push(disc);
    }
    Ok(Hanoi::from_stacks(&stacks)?)
}

struct Answer {
    method: String,
    is_optimal: bool,
    length: u64,
}

impl Answer {
    /// Asks `move_at` for the moves one by one, from 0, since there may be too many to hold.
    fn print(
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
