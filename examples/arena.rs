//! Plays bots against each other on the bundled games, and says which is stronger.

mod common;

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str::FromStr;

use clap::{Parser, ValueEnum};
use plywise::arena::{self, Arena, Chart, Estimate, Results, Sprt};
use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::tic_tac_toe::{Histogram, TicTacToe};
use plywise::games::twenty48::{Monotone, Twenty48};
use plywise::prelude::*;
use plywise::search::Difficulty;
use serde_json::json;

use self::common::{Contender, Effort, Result, SearchKind, Shared, say, values};

/// Plays bots against each other, and says which is stronger and how sure that is.
#[derive(Parser)]
struct Flags {
    /// A search, then any of depth, nodes, time and level: engine:depth=6,level=0.5
    ///
    /// The searches are random, minimax, alpha-beta, engine, expectimax, max-n and mcts. A bot with
    /// no limit of its own takes --depth, --nodes and --time, or else a quick default.
    #[arg(value_name = "BOT")]
    bots: Vec<Contender>,
    #[arg(long, value_enum, default_value_t = GameKind::ConnectFour)]
    game: GameKind,
    /// Games between each two bots, or for each bot in 2048 [default: 100, or 100000 with --sprt]
    #[arg(long)]
    games: Option<u64>,
    /// Stop once the first of two bots is shown to lead by ELO1 rather than ELO0, or the reverse
    #[arg(long, value_name = "ELO0,ELO1", value_parser = values::pair::<f64>, allow_hyphen_values = true)]
    sprt: Option<(f64, f64)>,
    /// Begin from this position or file; give it several times for an opening book
    #[arg(long, value_name = "POSITION")]
    start: Vec<String>,
    /// Random moves that open each round [default: 4; 1 for tic-tac-toe; 0 for 2048 or a book]
    #[arg(long)]
    random_moves: Option<u32>,
    /// End a game after this many moves
    #[arg(long)]
    move_cap: Option<u32>,
    /// The tile that wins 2048
    #[arg(long, default_value_t = 2048)]
    win_tile: u32,
    /// Games played at once [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
    /// Write each game to this file as it ends; the same command resumes the run
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play only one share of the run, such as 3/16
    #[arg(long, value_name = "INDEX/COUNT", value_parser = values::pair::<u32>, requires = "record")]
    shard: Option<(u32, u32)>,
    /// Play nothing: show the results in a file of records
    #[arg(long, value_name = "FILE", conflicts_with_all = PLAYING, conflicts_with = "merge")]
    read: Option<PathBuf>,
    /// Play nothing: merge the records of every shard, into a new file with --record
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = PLAYING)]
    merge: Vec<PathBuf>,
    /// Write SVG charts and CSV tables into this folder
    #[arg(long, value_name = "FOLDER")]
    charts: Option<PathBuf>,
    /// Show the moves and the last position of this game, in place of the table
    #[arg(long, value_name = "NUMBER")]
    replay: Option<u64>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

const PLAYING: [&str; 9] =
    ["bots", "games", "sprt", "shard", "random_moves", "move_cap", "depth", "nodes", "time"];

#[derive(ValueEnum, Clone, Copy)]
enum GameKind {
    ConnectFour,
    TicTacToe,
    #[value(name = "2048")]
    Twenty48,
}

fn main() -> ExitCode {
    common::run(|flags: Flags| match flags.game {
        GameKind::ConnectFour => {
            let arena = Arena::new(ConnectFour::default()).label("Connect Four");
            let bots = ["engine:depth=6", "engine:depth=2", "mcts:nodes=2000", "random"];
            compare::<_, Threats>(&flags, arena, &bots, 6)
        }
        GameKind::TicTacToe => {
            // A second random move would often decide the game.
            let arena = Arena::new(TicTacToe::default())
                .label("Tic-tac-toe")
                .random_moves((flags.start.len() < 2).into());
            compare::<_, Histogram>(&flags, arena, &["engine", "minimax:depth=1", "random"], 9)
        }
        GameKind::Twenty48 => {
            let arena = Arena::new(Twenty48::default())
                .label(format!("2048, won by a tile of {}", flags.win_tile))
                .win_if(|end| end.max_tile() >= flags.win_tile);
            let bots = ["expectimax:depth=2", "expectimax:depth=1", "random"];
            compare::<_, Monotone>(&flags, arena, &bots, 2)
        }
    })
}

fn compare<G, E>(flags: &Flags, arena: Arena<'_, G>, default_bots: &[&str], depth: u32) -> Result
where
    G: Game<Move: Display + Send> + Default + Display + FromStr<Err: Display>,
    G: Send + Sync + 'static,
    E: Evaluator<G> + Default + Send + 'static,
{
    let mut starts: Vec<G> =
        flags.start.iter().map(|text| common::read_board(text)).collect::<Result<_>>()?;
    if starts.is_empty() {
        starts.push(G::default());
    }
    let results = match (&flags.read, &flags.merge[..]) {
        (None, []) => {
            let mut bots = flags.bots.clone();
            if bots.is_empty() {
                bots = default_bots.iter().map(|bot| bot.parse()).collect::<Result<_, _>>()?;
            }
            let mut arena = arena.starts(starts.clone());
            for Contender { name, kind, effort, level } in bots {
                let quick = if kind == SearchKind::Mcts {
                    Limits::nodes(2000)
                } else {
                    Limits::depth(depth)
                };
                let build = move || Difficulty::new(kind.build(E::default(), 0), level, 0);
                arena = arena.contender(name, build, effort.or(flags.effort.or(quick)));
            }
            play(flags, arena)?
        }
        (Some(file), _) => copy(flags, Results::read(file)?)?,
        (None, files) => copy(flags, Results::merge(files)?)?,
    };

    if let Some(folder) = &flags.charts {
        write_charts(&results, folder, starts[0].players() == 1)?;
    }
    match flags.replay {
        Some(number) => return show_game(&results, number, &starts, flags.shared.json),
        None if flags.shared.json => show_json(&results),
        None => say!("{results}"),
    }
    Ok(())
}

fn play<G: Game + Sync>(flags: &Flags, arena: Arena<'_, G>) -> Result<Results> {
    let bar = common::progress_bar(0, "games");
    let arena = arena.seed(flags.shared.seed).progress(move |progress| {
        bar.set_length(progress.planned());
        bar.set_position(progress.finished());
        bar.set_message(progress.sprt().map_or(String::new(), |s| format!("LLR {:.2}", s.llr())));
    });
    let arena = flags.games.into_iter().fold(arena, Arena::games);
    let arena = flags.threads.into_iter().fold(arena, Arena::threads);
    let arena = flags.random_moves.into_iter().fold(arena, Arena::random_moves);
    let arena = flags.move_cap.into_iter().fold(arena, Arena::move_cap);
    let test = flags.sprt.map(|(elo0, elo1)| Sprt::new(elo0, elo1));
    let arena = test.into_iter().fold(arena, Arena::sprt);
    let (index, count) = flags.shard.unwrap_or((1, 1));
    Ok(match &flags.record {
        Some(file) => arena.shard(index, count).run_recorded(file)?,
        None => arena.run()?,
    })
}

/// Saves results that were read, if `--record` asks. It never overwrites: that could be a shard.
fn copy(flags: &Flags, results: Results) -> Result<Results> {
    if let Some(path) = &flags.record {
        results.save_records(path)?;
    }
    Ok(results)
}

fn write_charts(results: &Results, folder: &Path, is_scored: bool) -> Result {
    let mut files = vec![
        ("standings.csv", results.standings_csv()),
        ("games.csv", results.games_csv()),
        ("wins.svg", results.chart(Chart::Wins)),
        ("time.svg", results.chart(Chart::TimePerGame)),
    ];
    if is_scored {
        files.push(("points.svg", results.chart(Chart::PointsPerGame)));
        files.push(("points_against_time.svg", results.chart(Chart::PointsAgainstTime)));
    } else {
        files.push(("elo.svg", results.chart(Chart::Elo)));
    }
    fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    Ok(files.into_iter().try_for_each(|(name, text)| arena::save(folder.join(name), text))?)
}

fn show_game<G>(results: &Results, number: u64, starts: &[G], as_json: bool) -> Result
where
    G: Game<Move: Display> + Display,
{
    let record = results.records().iter().find(|record| record.number() == number);
    let record =
        record.ok_or(format!("these results have no game {number}; games count from 0"))?;
    let start = starts.get(record.start()).ok_or("give each --start that the run was given")?;
    let replay = record.replay(start)?;
    let moves: Vec<_> = replay.moves().iter().map(ToString::to_string).collect();
    let seat = |player| {
        let name = results.standings()[record.contender(player)].name();
        format!("{name}: {:?}", record.verdict(player))
    };
    let seats: Vec<_> = (0..start.players()).map(seat).collect();
    if as_json {
        let end = replay.end().to_string();
        say!("{}", json!({ "game": number, "seats": seats, "moves": moves, "end": end }));
    } else {
        say!("{}\n{}\n{}", seats.join("\n"), moves.join(" "), replay.end());
    }
    Ok(())
}

fn show_json(results: &Results) {
    let span = |it: Estimate| json!({ "value": it.value(), "low": it.low(), "high": it.high() });
    for s in results.standings() {
        let row = json!({
            "contender": s.name(), "wins": s.wins(), "draws": s.draws(), "losses": s.losses(),
            "forfeits": s.forfeits(), "score": span(s.score()), "elo": s.elo().map(span),
            "mean_points": span(s.mean_points()), "median_points": s.median_points(),
            "nodes_per_move": s.nodes_per_move(),
            "seconds_per_move": s.time_per_move().as_secs_f64(),
        });
        say!("{row}");
    }
    let sprt = results.sprt().map(|status| {
        json!({
            "llr": status.llr(), "decision": status.decision().map(|it| format!("{it:?}")),
            "rests_on_repeats": status.rests_on_repeats(),
        })
    });
    let (games, complete) = (results.records().len(), results.is_complete());
    let warnings = results.warnings();
    say!("{}", json!({ "games": games, "complete": complete, "sprt": sprt, "warnings": warnings }));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_that_would_be_ignored_are_refused() {
        let parses = |line: &str| Flags::try_parse_from(line.split(' ')).is_ok();
        assert!(parses("arena --sprt -5,0 --shard 3/16 --record a engine random"));
        assert!(!parses("arena --shard 3/16") && !parses("arena --games 4 --merge a b"));
    }
}
