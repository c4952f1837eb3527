//! The flags.

use std::path::PathBuf;

use clap::Parser;

use crate::common::{Effort, Shared};
use crate::prototypes::Prototype;
use crate::view::PUBLISHED_GAMES;

/// Plays the seven 2048 prototypes of Diéssica de Souza Goulart's thesis (2014) and today's
/// expectimax, and writes a table and four charts. The limits are expectimax's [default: depth 3].
#[derive(Parser)]
pub struct Args {
    /// The games that each one plays
    #[arg(long, value_name = "N", default_value_t = PUBLISHED_GAMES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    pub games: u64,
    /// Play only these prototypes, such as A,B,E [default: all]
    #[arg(long, value_name = "LETTERS", value_delimiter = ',')]
    pub prototypes: Vec<Prototype>,
    /// Leave out expectimax, which takes most of the time
    #[arg(long, conflicts_with_all = ["depth", "time", "nodes"])]
    pub no_expectimax: bool,
    /// Where the tables and the charts go
    #[arg(long, value_name = "FOLDER", default_value = "target/study_2048")]
    pub out: PathBuf,
    /// Play this many games at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub shared: Shared,
}
