//! The choice of bot.

use clap::ValueEnum;
use plywise::games::twenty48::{CornerWeights, Monotone, SumOfSquares, Twenty48};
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
        let search = match self.evaluator {
            EvaluatorKind::Monotone => self.search.build(Monotone::default(), 0),
            EvaluatorKind::CornerWeights => boxed(Box::new(CornerWeights)),
            EvaluatorKind::SumOfSquares => boxed(Box::new(SumOfSquares)),
            EvaluatorKind::Points => boxed(Box::new(eval::Points)),
        };
        let limits = self.effort.or(match self.search {
            SearchKind::Mcts => Limits::nodes(20_000),
            _ => Limits::depth(3),
        });
        let name = match self.search {
            SearchKind::Random => self.search.to_string(),
            SearchKind::Mcts => format!("{}, {}", self.search, describe(&limits)),
            search => format!("{search}, {}, {}", name_of(&self.evaluator), describe(&limits)),
        };
        Ok(Bot { name, search, limits })
    }
}
