//! Plays bots against each other on the bundled games and chess, and says which is stronger.

mod cli;
#[path = "../common/mod.rs"]
mod common;
#[path = "../chess/epd.rs"]
#[allow(dead_code)]
mod epd;
#[path = "../chess/material.rs"]
mod material;
#[path = "../chess/rules.rs"]
#[allow(dead_code)]
mod rules;
mod uci;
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

use cli::{Bot, Flags, GameKind};
use common::{BotLimits, Contender, Result, SearchKind, say};
use epd::Problems;
use material::Material;
use rules::Chess;
use uci::{Launch, UciEngine};
use view::{show_game, show_json, write_charts};

fn main() -> ExitCode {
    common::run(|flags: Flags| match flags.game {
        GameKind::ConnectFour => {
            let arena = Arena::new(ConnectFour::default()).label("Connect Four");
            let bots = &["engine:depth=6", "engine:depth=2", "mcts:nodes=2000", "random"];
            compare::<_, Threats>(&flags, arena, &GameSetup::bundled(bots, 6))
        }
        GameKind::TicTacToe => {
            // A second random move would often decide the game.
            let arena = Arena::new(TicTacToe::default())
                .label("Tic-tac-toe")
                .random_moves((flags.start.len() < 2).into());
            let bots = &["engine", "minimax:depth=1", "random"];
            compare::<_, Histogram>(&flags, arena, &GameSetup::bundled(bots, 9))
        }
        GameKind::Twenty48 => {
            let arena = Arena::new(Twenty48::default())
                .label(format!("2048, won by a tile of {}", flags.win_tile))
                .win_if(|end| end.max_tile() >= flags.win_tile);
            let bots = &["expectimax:depth=2", "expectimax:depth=1", "random"];
            compare::<_, Monotone>(&flags, arena, &GameSetup::bundled(bots, 2))
        }
        GameKind::Chess => {
            compare::<_, Material>(&flags, Arena::new(Chess::default()).label("Chess"), &CHESS)
        }
    })
}

type StartEngine<G> = fn(&Launch) -> Box<dyn Search<G>>;

/// What a game brings to a match beside its rules.
struct GameSetup<G: Game> {
    default_bots: &'static [&'static str],
    default_depth: u32,
    /// Reads the positions in a text or a file.
    read_starts: fn(&str) -> Result<Vec<G>>,
    /// Starts an outside engine, in a game that has them.
    engine: Option<StartEngine<G>>,
}

impl<G: Game + FromStr<Err: Display>> GameSetup<G> {
    fn bundled(default_bots: &'static [&'static str], default_depth: u32) -> Self {
        let read_starts = |source: &str| Ok(vec![common::read_board(source)?]);
        Self { default_bots, default_depth, read_starts, engine: None }
    }
}

const CHESS: GameSetup<Chess> = GameSetup {
    default_bots: &["engine:depth=3", "engine:depth=1", "random"],
    default_depth: 3,
    read_starts: |source| {
        let Problems(problems) = common::read_board(source)?;
        Ok(problems.into_iter().map(|problem| problem.game).collect())
    },
    engine: Some(|launch| Box::new(UciEngine::new(launch))),
};

fn compare<G, E>(flags: &Flags, arena: Arena<'_, G>, setup: &GameSetup<G>) -> Result
where
    G: Game<Move: Display + Send> + Default + Display + Send + Sync + 'static,
    E: Evaluator<G> + Default + Send + 'static,
{
    let mut starts = Vec::new();
    for source in &flags.start {
        starts.extend((setup.read_starts)(source)?);
    }
    if starts.is_empty() {
        starts.push(G::default());
    }
    let results = match (&flags.read, &flags.merge[..]) {
        (None, []) => {
            let mut bots = flags.bots.clone();
            if bots.is_empty() {
                bots =
                    setup.default_bots.iter().map(|bot| bot.parse()).collect::<Result<_, _>>()?;
            }
            let mut arena = arena.starts(starts.clone());
            for bot in bots {
                arena = enter::<G, E>(arena, bot, flags, setup)?;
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

fn enter<'a, G, E>(
    arena: Arena<'a, G>,
    bot: Bot,
    flags: &Flags,
    setup: &GameSetup<G>,
) -> Result<Arena<'a, G>>
where
    G: Game<Move: Send> + Send + Sync + 'static,
    E: Evaluator<G> + Default + Send + 'static,
{
    let for_all = BotLimits { effort: flags.effort, clock: flags.clock.clone() };
    let quick = Limits::depth(setup.default_depth);
    Ok(match bot {
        Bot::Search(Contender { name, kind, limits, level }) => {
            let quick = if kind == SearchKind::Mcts { Limits::nodes(2000) } else { quick };
            let build = move || Difficulty::new(kind.build(E::default(), 0), level, 0);
            arena.contender(name, build, limits.or(for_all.or(quick)))
        }
        Bot::Uci(launch) => {
            let engine = setup.engine.ok_or("a UCI engine plays only with --game chess")?;
            let (name, limits) = (launch.name.clone(), launch.limits.clone().or(for_all.or(quick)));
            // A wrong path or option is a mistake in the command, and no reason to lose every game.
            uci::start(&launch).map_err(|error| format!("{}: {error}", launch.program))?;
            arena.contender(name, move || engine(&launch), limits)
        }
    })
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
    let new_test = if flags.normalized { Sprt::normalized } else { Sprt::new };
    let test = flags.sprt.map(|(elo0, elo1)| new_test(elo0, elo1));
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
