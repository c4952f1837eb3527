//! Learns a game from its rules by self-play, and then plays you.
//!
//! plywise does the searching and candle the learning. They meet in `network.rs`, and `train.rs` has
//! the loop. Another game needs only an [`Encoding`].

mod checkpoint;
mod cli;
mod exam;
mod files;
mod games;
mod learner;
mod matrices;
mod network;
mod openings;
mod train;
mod view;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use plywise::games::connect_four::ConnectFour;

use checkpoint::Checkpoint;
use cli::{Args, Command, GameName};
use games::{Encoding, Hex};
use network::Network;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn main() -> ExitCode {
    // Each thread has work of its own, so candle should not split a product of matrices again.
    // SAFETY: no other thread has been started.
    unsafe { std::env::set_var("RAYON_NUM_THREADS", "1") };
    let args = Args::parse();
    let result = match args.game {
        GameName::ConnectFour => run::<ConnectFour>(&args),
        GameName::Hex => run::<Hex>(&args),
    };
    match result {
        Err(error) if !view::is_closed_pipe(&*error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run<G: Encoding>(args: &Args) -> Result {
    let file = args.file.clone().unwrap_or_else(|| format!("{}.safetensors", G::NAME).into());
    match &args.command {
        None => view::play(train::train::<G>(&file, args)?, args, 0),
        Some(Command::Train) => train::train::<G>(&file, args).map(drop),
        Some(Command::Play { second }) => {
            view::play(saved::<G>(&file)?, args, usize::from(*second))
        }
        Some(Command::Match { games, rival }) => {
            exam::play_match(&saved::<G>(&file)?, args, *games, *rival)
        }
        Some(Command::Positions { .. }) if args.game != GameName::ConnectFour => {
            Err("only Connect Four has solved positions".into())
        }
        Some(Command::Positions { list, first }) => {
            exam::score_positions(saved(&file)?, args, list, *first)
        }
    }
}

fn saved<G: Encoding>(file: &Path) -> Result<Network<G>> {
    Ok(Network::from_matrices(&Checkpoint::load(file)?.matrices)?)
}
