//! Plays bots against each other on the bundled games, and says which is stronger.

mod cli;
#[path = "../common/mod.rs"]
mod common;
mod view;

use std::fmt::Display;
use std::process::ExitCode;
use std::str::FromStr;

use plywise::arena::{Arena, Results, Sprt};
use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::tic_tac_toe::{Histogram, TicTacToe};
use plywise::games::twenty48::{Monotone, Twenty48};
use plywise::prelude::*;
use plywise::search::Difficulty;

use cli::{Flags, GameKind};
use common::{Contender, Result, SearchKind, say};
use view::{show_game, show_json, write_charts};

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
