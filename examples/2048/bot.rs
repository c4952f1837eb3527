//! The choice of bot.

use std::path::PathBuf;
use std::sync::OnceLock;

use clap::ValueEnum;
use plywise::games::twenty48::{CornerWeights, Monotone, Network, SumOfSquares, Twenty48};
use plywise::learn::{Learned, NTuple};
use plywise::prelude::*;

use crate::common::{Bot, Effort, Result, SearchKind, describe, name_of};
use crate::prototypes::Prototype;

#[derive(clap::Args)]
pub struct BotFlags {
    /// One of the seven players, A to G, that the study_2048 example compares
    #[arg(long, value_name = "LETTER")]
    #[arg(conflicts_with_all = ["search", "evaluator", "depth", "time", "nodes"])]
    prototype: Option<Prototype>,
    /// The search; with no limit given it looks 3 moves ahead, and mcts has 20,000 nodes
    #[arg(long, value_enum, default_value_t = SearchKind::Expectimax)]
    search: SearchKind,
    /// How positions are valued
    #[arg(long, value_enum, default_value_t = EvaluatorKind::Monotone)]
    evaluator: EvaluatorKind,
    /// Value positions by this file, which the train_2048 example writes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["evaluator", "prototype"])]
    weights: Option<PathBuf>,
    /// The file is read once, and the bots share it.
    #[arg(skip)]
    learned: OnceLock<Learned<NTuple<Twenty48>>>,
    #[command(flatten)]
    effort: Effort,
}

#[derive(ValueEnum, Clone, Copy)]
enum EvaluatorKind {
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

impl BotFlags {
    /// A bot for one thread. It is reset with a seed before each game.
    pub fn build(&self) -> Result<Bot<Twenty48>> {
        if let Some(prototype) = self.prototype {
            let name = format!("prototype {prototype}: {}", prototype.description());
            return Ok(Bot { name, search: prototype.search(0), limits: Limits::none() });
        }
        // Only the strong evaluator is worth compiling into each search.
        let boxed =
            |evaluator: Box<dyn Evaluator<Twenty48> + Send>| self.search.build(evaluator, 0);
        if let (Some(path), None) = (&self.weights, self.learned.get()) {
            _ = self.learned.set(Network::load(path)?);
        }
        let learned = self.learned.get();
        let search = match (learned, self.evaluator) {
            (Some(learned), _) => boxed(Box::new(learned.clone())),
            (None, EvaluatorKind::Monotone) => self.search.build(Monotone::default(), 0),
            (None, EvaluatorKind::CornerWeights) => boxed(Box::<CornerWeights>::default()),
            (None, EvaluatorKind::SumOfSquares) => boxed(Box::<SumOfSquares>::default()),
            (None, EvaluatorKind::Points) => boxed(Box::new(eval::Points)),
        };
        let limits = self.effort.or(match self.search {
            SearchKind::Mcts => Limits::nodes(20_000),
            _ => Limits::depth(3),
        });
        let name = match self.search {
            SearchKind::Random => self.search.to_string(),
            SearchKind::Mcts => format!("{}, {}", self.search, describe(&limits)),
            search if learned.is_some() => format!("{search}, learned, {}", describe(&limits)),
            search => format!("{search}, {}, {}", name_of(&self.evaluator), describe(&limits)),
        };
        Ok(Bot { name, search, limits })
    }
}
