//! The flags.

use std::path::PathBuf;
use std::sync::OnceLock;

use clap::{Parser, ValueEnum};
use plywise::games::twenty48::{Network, Twenty48};
use plywise::learn::{Learned, NTuple};
use plywise::prelude::*;

use crate::common::{self, Effort, Result, SearchKind, Shared, describe, name_of};
use crate::prepared::Prepared;
use crate::prototypes::Prototype;
use crate::saved::Saved;

/// Plays 2048. With no flags, the bot plays one game to its end.
#[derive(Parser)]
pub struct Args {
    /// Play this many games, on all cores, and sum them up
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub games: Option<u64>,
    /// Play at most this many games at once; 0, the default, is one for each core
    #[arg(long, value_name = "N", requires = "games")]
    pub threads: Option<usize>,
    /// Play yourself, with the arrow keys
    #[arg(long, conflicts_with = "games")]
    pub play: bool,
    /// Start from this board, or from the original game's gameState: its text, a file, or - for standard input
    #[arg(long, allow_hyphen_values = true)]
    board: Option<String>,
    /// The same as --board
    #[arg(value_name = "BOARD", conflicts_with = "board")]
    words: Vec<String>,
    #[command(flatten)]
    pub bot: BotFlags,
    #[command(flatten)]
    pub shared: Shared,
}

impl Args {
    pub fn start(&self) -> Result<Twenty48> {
        let source = common::board_source(&self.board, &self.words);
        let saved = source.as_deref().map(common::read_board).transpose()?;
        Ok(saved.map_or_else(Twenty48::default, |Saved(game)| game))
    }
}

#[derive(clap::Args)]
pub struct BotFlags {
    /// One of the seven players, A to G, that the study_2048 example compares
    #[arg(long, value_name = "LETTER")]
    #[arg(conflicts_with_all = ["search", "evaluator", "depth", "time", "nodes"])]
    pub prototype: Option<Prototype>,
    /// The search; with no limit given it looks 3 moves ahead, and mcts has 20,000 nodes
    #[arg(long, value_enum, default_value_t = SearchKind::Expectimax)]
    pub search: SearchKind,
    /// How positions are valued
    #[arg(long, value_enum, default_value_t = EvaluatorKind::Monotone)]
    pub evaluator: EvaluatorKind,
    /// Value positions by this file, which the train_2048 example writes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["evaluator", "prototype"])]
    weights: Option<PathBuf>,
    /// The file is read once, and the bots share it.
    #[arg(skip)]
    learned: OnceLock<Learned<NTuple<Twenty48>>>,
    /// Play with the strongest player, from the folder that the prepare_2048 example fills
    #[arg(long, value_name = "DIR", conflicts_with_all = ["search", "evaluator", "prototype", "weights"])]
    prepared: Option<PathBuf>,
    /// Multiplies the search that this player spends on a move
    #[arg(long = "effort", value_name = "FACTOR", default_value_t = 1.0, requires = "prepared", value_parser = factor)]
    pub factor: f64,
    #[arg(skip)]
    loaded: OnceLock<Prepared>,
    #[command(flatten)]
    pub effort: Effort,
}

#[derive(ValueEnum, Clone, Copy)]
pub enum EvaluatorKind {
    /// Ordered rows and columns, merges and empty cells: the strong one
    Monotone,
    /// Large tiles towards the top right corner
    #[value(alias = "corner")]
    CornerWeights,
    /// The sum of the squares of the tiles
    #[value(alias = "squares")]
    SumOfSquares,
    /// The game's own score
    Points,
}

fn factor(text: &str) -> Result<f64, &'static str> {
    let factor = text.parse().ok().filter(|factor: &f64| factor.is_finite() && *factor >= 0.0);
    factor.ok_or("write a number that is not negative, such as 0.5 or 4")
}

impl BotFlags {
    /// What `--prepared` names. It is read once, and the bots share it.
    pub fn prepared(&self) -> Result<Option<&Prepared>> {
        if let (Some(folder), None) = (&self.prepared, self.loaded.get()) {
            _ = self.loaded.set(common::timed("loading", || Prepared::load(folder)).0?);
        }
        Ok(self.loaded.get())
    }

    /// The evaluator that `--weights` names.
    pub fn learned(&self) -> Result<Option<Learned<NTuple<Twenty48>>>> {
        if let (Some(path), None) = (&self.weights, self.learned.get()) {
            _ = self.learned.set(Network::load(path)?);
        }
        Ok(self.learned.get().cloned())
    }

    pub fn name(&self, limits: &Limits) -> String {
        let limits = describe(limits);
        match self.search {
            SearchKind::Random => self.search.to_string(),
            SearchKind::Mcts => format!("{}, {limits}", self.search),
            search if self.weights.is_some() => format!("{search}, learned, {limits}"),
            search => format!("{search}, {}, {limits}", name_of(&self.evaluator)),
        }
    }
}
