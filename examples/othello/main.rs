//! Othello on bitboards: a game with passes, which the points decide.
//!
//! A player who cannot place a disc has one move, [`Move::PASS`], so no search needs to know that
//! passes exist.

mod cli;
#[path = "../common/mod.rs"]
pub(crate) mod common;
mod evaluators;
mod rules;
#[cfg(test)]
#[path = "../../tests/common/mod.rs"]
mod testing;
#[cfg(test)]
mod tests;
mod text;

use std::process::ExitCode;

use plywise::prelude::*;
use serde_json::json;

use self::cli::Args;
use self::common::Table;
pub use self::evaluators::{Endgame, Positional};
pub use self::rules::{Move, Othello};
pub use self::text::Positions;

fn main() -> ExitCode {
    common::run(|args: Args| {
        let Some(source) = &args.position else { return watch(Othello::default(), &args) };
        if !args.solve {
            return watch(common::read_board(source)?, &args);
        }
        let Positions(games) = common::read_board(source)?;
        for (number, game) in (1..).zip(&games) {
            if games.len() > 1 && !args.shared.json {
                let gap = if number > 1 { "\n" } else { "" };
                common::print_line(format_args!("{gap}Position {number} of {}", games.len()));
            }
            solve(game, &args).map_err(|error| format!("position {number}: {error}"))?;
        }
        Ok(())
    })
}

fn watch(mut game: Othello, args: &Args) -> common::Result {
    let seed = args.shared.seed;
    let mut black = args.black.build(Positional, seed);
    let mut white = args.white.build(Positional, seed.wrapping_add(1));
    let limits = args.effort.or(Limits::nodes(50_000));
    play_out(&mut game, &mut [&mut black, &mut white], &limits, seed, |mv, after| {
        let (mover, x, o) = (["O", "X"][after.mover], after.points(0), after.points(1));
        let json = json!({ "player": mover, "move": mv.to_string(), "discs": [x as u8, o as u8] });
        args.show(format_args!("{mover} {mv:<4} {x:>2}:{o}"), json);
    })?;
    let (black, white, margin) = (args.black, args.white, Endgame.finished(&game, 0) as i32);
    let json = json!({ "position": game.to_string(), "margin": margin });
    args.show(format_args!("\n{game}\n\nX ({black}) ends {margin:+} against O ({white})."), json);
    Ok(())
}

fn solve(game: &Othello, args: &Args) -> common::Result {
    let limits = args.effort.or(Limits::none());
    let spinner = common::spinner("solving");
    let reports = Solver::new(Endgame).analyze(game, &limits, usize::MAX)?;
    drop(spinner);
    let mut table = Table::new(&["move", "margin", "proven", "line"]);
    let mut moves = Vec::new();
    for report in &reports {
        let margin = report.score().map(Score::value);
        let line: Vec<String> = report.line().iter().map(Move::to_string).collect();
        let shown = margin.map_or("?".to_owned(), |margin| format!("{margin:+}"));
        table.row(&[&line[0], &shown, &report.is_proven(), &line.join(" ")]);
        moves.push(json!({ "margin": margin, "proven": report.is_proven(), "line": line }));
    }
    let nodes = reports[0].nodes();
    let json = json!({ "position": game.to_string(), "moves": moves, "nodes": nodes });
    args.show(format_args!("{game} to move\n\n{table}\n\n{nodes} nodes"), json);
    Ok(())
}
