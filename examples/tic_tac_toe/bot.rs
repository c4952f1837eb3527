//! The choice of bot.

use std::time::Duration;

use clap::ValueEnum;
use plywise::games::tic_tac_toe::{Histogram, TicTacToe};
use plywise::prelude::*;

use crate::common::{Bot, Effort, SearchKind, name_of};
use crate::levels::Level;

#[derive(clap::Args)]
pub struct BotFlags {
    /// One of the classic players, in place of a search and an evaluator [default: impossible]
    #[arg(long, value_enum, conflicts_with_all = ["search", "evaluator", "depth", "time", "nodes"])]
    level: Option<Level>,
    /// The search [default: engine]
    #[arg(long, value_enum)]
    search: Option<SearchKind>,
    /// How unfinished boards are valued, which matters under --depth [default: blind]
    #[arg(long, value_enum)]
    evaluator: Option<EvaluatorKind>,
    #[command(flatten)]
    effort: Effort,
}

#[derive(ValueEnum, Clone, Copy)]
enum EvaluatorKind {
    /// Every board is 0
    Blind,
    /// The histogram heuristic, in its form for depth 1
    #[value(name = "histogram-1", alias = "histogram")]
    OnePlyHistogram,
    /// The histogram heuristic, in its form for depth 2
    #[value(name = "histogram-2")]
    TwoPlyHistogram,
}

impl BotFlags {
    pub fn build(&self, seed: u64) -> Bot<TicTacToe> {
        match self.level() {
            Some(level) => level_bot(level, seed),
            None => Bot {
                name: self.kind().to_string(),
                search: self.kind().build(self.evaluator(), seed),
                // Ample to finish the game, and an end for a search that has none of its own.
                limits: self.effort.or(Limits::time(Duration::from_secs(5))),
            },
        }
    }

    /// The same bot, unless it scores no move.
    pub fn analyzer(&self, seed: u64) -> Option<Box<dyn Analyze<TicTacToe> + Send>> {
        match self.level() {
            Some(level) => level.analyzer(seed),
            None => self.kind().analyzer(self.evaluator(), seed),
        }
    }

    fn level(&self) -> Option<Level> {
        let is_custom = self.search.is_some() || self.evaluator.is_some() || self.effort.is_given();
        (!is_custom).then(|| self.level.unwrap_or(Level::Impossible))
    }

    fn kind(&self) -> SearchKind {
        self.search.unwrap_or(SearchKind::Engine)
    }

    fn evaluator(&self) -> Box<dyn Evaluator<TicTacToe> + Send> {
        match self.evaluator {
            None | Some(EvaluatorKind::Blind) => Box::new(eval::Blind),
            Some(EvaluatorKind::OnePlyHistogram) => Box::new(Histogram::one_ply()),
            Some(EvaluatorKind::TwoPlyHistogram) => Box::new(Histogram::two_ply()),
        }
    }
}

pub fn level_bot(level: Level, seed: u64) -> Bot<TicTacToe> {
    Bot { name: name_of(&level), search: level.search(seed), limits: level.limits() }
}
