//! Chess, by an adapter over the `cozy-chess` crate: quiescence, check extensions, repetition, the
//! fifty-move rule, endgame tables and UCI.

#[path = "../common/mod.rs"]
mod common;
mod endgames;
mod epd;
mod material;
mod rules;
#[cfg(test)]
#[path = "../../tests/common/mod.rs"]
mod testing;
#[cfg(test)]
mod tests;
mod uci;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use common::{Effort, Shared, progress_bar, say};
use cozy_chess::Move;
use cozy_chess::util::display_san_move;
use endgames::{Endgame, Endgames, longest_mate};
use epd::{Problem, Problems};
use material::Material;
use plywise::Error;
use plywise::prelude::*;
use plywise::tables::Consulting;
use rules::Chess;
use serde_json::json;

const CLASSICS: &str = r#"
4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - bm Qb8+; id "Opera game";
kbK5/pp6/1P6/8/8/8/8/R7 w - - bm Ra6; id "Morphy's problem";
5r1k/6pp/7N/3Q4/8/8/8/6K1 w - - bm Qg8+; id "Smothered mate";
1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w - - bm Qxd7+; id "Evergreen game";
rn1qkbnr/ppp2p1p/3p2p1/4p3/2B1P1b1/2N2N2/PPPP1PPP/R1BQK2R w KQkq - bm Nxe5; id "Legal's trap";
"#;

fn notation(start: &Chess, line: &[Move]) -> Vec<String> {
    start.spell(line, |board, mv| display_san_move(board, mv).to_string())
}

/// Finds the best move in chess positions, or plays them out.
#[derive(Parser)]
struct Args {
    /// FEN or EPD records: as text, a file, or - for standard input [default: five classics]
    positions: Option<String>,
    /// Play each position to its end
    #[arg(long)]
    play: bool,
    /// Be an engine for a chess GUI or a tournament manager, which speaks UCI
    #[arg(long, conflicts_with_all = ["positions", "play", "depth", "time", "nodes", "json"])]
    uci: bool,
    /// Use no null moves, which see deeper but can miss that having to move loses
    #[arg(long)]
    no_null_moves: bool,
    /// Solve these endgames first, and play them perfectly; with no positions, print the longest mates
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    endgames: Vec<Endgame>,
    /// Keep the endgames' tables in this folder [default endgames: KQK,KRK,KPK]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let Problems(problems) = common::read_board(args.positions.as_deref().unwrap_or(CLASSICS))?;
        let tables = solve_endgames(&args)?;
        if args.positions.is_none() && !args.uci && !tables.0.is_empty() {
            print_longest_mates(&tables, args.shared.json);
            return Ok(());
        }
        let mut engine =
            Engine::new(Consulting::new(tables, Material)).null_moves(!args.no_null_moves);
        if args.uci {
            return uci::serve(engine);
        }
        if args.play {
            engine = engine.random_ties(args.shared.seed);
        }
        let limits = args.effort.or(Limits::nodes(if args.play { 100_000 } else { 1_000_000 }));
        let bar = progress_bar(problems.len() as u64, "positions");
        let (mut solved, mut posed) = (0, 0);
        for problem @ Problem { name, game, .. } in &problems {
            engine.reset(args.shared.seed);
            let (line, score, result) = if args.play {
                let (line, result) = play(game, &mut engine, &limits)?;
                let mate = if line.len() % 2 == 1 { Score::win } else { Score::loss };
                let score = (result != DRAWN).then(|| mate(line.len() as u32));
                (line, score, result)
            } else {
                let report = engine.search(game, &limits).map_err(|e| format!("{name}: {e}"))?;
                let score = report.score();
                (report.line().to_vec(), score, score.map_or("?".into(), |s| s.to_string()))
            };
            let is_solved = problem.is_solved_by(&line, score);
            posed += usize::from(is_solved.is_some());
            solved += usize::from(is_solved == Some(true));
            let line = notation(game, &line);
            bar.suspend(|| {
                if args.shared.json {
                    let row =
                        json!({ "id": name, "result": result, "line": line, "solved": is_solved });
                    say!("{row}");
                } else {
                    let mark = if is_solved == Some(false) { "  (missed)" } else { "" };
                    say!("{name:<16} {result:>10}  {}{mark}", line.join(" "));
                }
            });
            bar.inc(1);
        }
        bar.finish_and_clear();
        if posed > 0 && !args.shared.json {
            say!("\nSolved {solved} of {posed}.");
        }
        Ok(())
    })
}

fn solve_endgames(args: &Args) -> common::Result<Endgames> {
    let mut wanted = &args.endgames[..];
    if let Some(folder) = &args.tables {
        std::fs::create_dir_all(folder)
            .map_err(|error| format!("{}: {error}", folder.display()))?;
        if wanted.is_empty() {
            wanted = &[Endgame::Kqk, Endgame::Krk, Endgame::Kpk];
        }
    }
    let bar = progress_bar(0, "solving");
    Ok(Endgames::build(wanted, args.tables.as_deref(), |endgame, now| {
        bar.set_length(now.total());
        bar.set_position(now.done());
        bar.set_message(format!("{}, pass {}", endgame.name(), now.pass()));
    })?)
}

fn print_longest_mates(tables: &Endgames, json: bool) {
    for table in &tables.0 {
        let Some((Chess(board), moves)) = longest_mate(table) else { continue };
        let (name, fen) = (table.numbering().name(), board.to_string());
        if json {
            say!("{}", json!({ "endgame": name, "longest_mate": moves, "fen": fen }));
        } else {
            say!("{name:<4}  the longest mate takes {moves} moves, from {fen}");
        }
    }
}

const DRAWN: &str = "1/2-1/2";

/// The moves and the result of a game of `search` against itself.
fn play(
    start: &Chess,
    search: &mut dyn Search<Chess>,
    limits: &Limits,
) -> Result<(Vec<Move>, String), Error> {
    let mut line = Vec::new();
    let result =
        match play_out(&mut start.clone(), &mut [search], limits, 0, |&mv, _| line.push(mv)) {
            Ok(Outcome::Loss(loser)) => ["0-1", "1-0"][loser],
            Ok(_) | Err(Error::LimitReached) => DRAWN,
            Err(error) => return Err(error),
        };
    Ok((line, result.to_owned()))
}
