//! The flags, and the board that they name.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use plywise::games::sliding::{Goal, SlidingPuzzle};
use plywise::prelude::*;

use crate::common::{self, Effort, Result, Shared, SolverKind};

/// Solves a sliding puzzle in the fewest moves up to 4x4, and quickly beyond that. A move is where the blank goes.
#[derive(Parser)]
pub struct Args {
    /// A file, a board such as 867/254/3_1 or 1 2 3 4 0 5 7 8 6, or - for standard input [default:
    /// what is piped in, or else a scramble]
    file: Vec<String>,
    /// The same, as a flag
    #[arg(long, allow_hyphen_values = true, conflicts_with = "file")]
    board: Option<String>,
    /// Solve a scramble of this size, such as 4 or 3x5 (rows by columns)
    #[arg(long, value_parser = common::values::size, conflicts_with_all = ["file", "board"])]
    size: Option<(usize, usize)>,
    /// The arrangement to reach: blank-last, blank-first, spiral, or any board or its file [default:
    /// the one that the text names, or else blank-last]
    #[arg(long, value_parser = goal)]
    goal: Option<GoalFlag>,
    /// Play it yourself, with hints
    #[arg(long)]
    pub play: bool,
    /// Watch the solution being played
    #[arg(long, conflicts_with = "play")]
    pub watch: bool,
    #[command(flatten)]
    pub solver: SolverFlags,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Clone)]
enum GoalFlag {
    Named(Goal),
    Board(SlidingPuzzle),
}

fn flag_of(goal: Goal) -> String {
    goal.to_string().replace(' ', "-")
}

fn goal(text: &str) -> Result<GoalFlag, String> {
    if let Some(&goal) = Goal::ALL.iter().find(|&&goal| flag_of(goal).eq_ignore_ascii_case(text)) {
        return Ok(GoalFlag::Named(goal));
    }
    let refusal = |error| format!("it is not blank-last, blank-first or spiral; {error}");
    common::read_board(text).map(GoalFlag::Board).map_err(refusal)
}

#[derive(clap::Args)]
pub struct SolverFlags {
    /// The search [default: the one that an option below belongs to, or else what suits the board]
    #[arg(long, value_enum)]
    search: Option<SolverKind>,
    /// The estimate that guides the search [default: manhattan]
    #[arg(long, value_enum)]
    pub heuristic: Option<HeuristicKind>,
    /// Load the pattern databases from this file, or build them and save them there
    #[arg(long, value_name = "FILE")]
    pub tables: Option<PathBuf>,
    /// a-star: be quicker, and at most this many times longer than the best
    #[arg(long)]
    pub weight: Option<f32>,
    /// a-star: go on improving a weighted solution, until it is the best or a limit is reached
    #[arg(long, requires = "weight")]
    pub anytime: bool,
    /// beam: keep this many positions at each depth [default: 1000]
    #[arg(long)]
    pub width: Option<usize>,
    /// lookahead: look this many moves ahead; 1 is the greedy player [default: 1]
    #[arg(long, visible_alias = "lookahead", value_name = "N")]
    pub levels: Option<u32>,
    /// lookahead: allow a move that takes back the last one
    #[arg(long)]
    pub reversals: bool,
    /// lookahead: do not prefer positions that are new
    #[arg(long)]
    pub revisits: bool,
    /// lookahead: break ties at random, not by the order of the moves
    #[arg(long)]
    pub random_ties: bool,
}

#[derive(ValueEnum, Clone, Copy)]
pub enum HeuristicKind {
    /// The number of tiles that are not at home
    Misplaced,
    Manhattan,
    LinearConflict,
    /// Pattern databases: by far the quickest on 4x4
    Patterns,
    /// Larger ones, for 5x5: 0.7 GB
    LargePatterns,
}

impl SolverFlags {
    /// Each option that was given, with the search that it belongs to.
    fn options(&self) -> impl Iterator<Item = (&'static str, SolverKind)> {
        let options = [
            (self.weight.is_some(), "--weight", SolverKind::AStar),
            (self.width.is_some(), "--width", SolverKind::Beam),
            (self.levels.is_some(), "--levels", SolverKind::Lookahead),
            (self.reversals, "--reversals", SolverKind::Lookahead),
            (self.revisits, "--revisits", SolverKind::Lookahead),
            (self.random_ties, "--random-ties", SolverKind::Lookahead),
        ];
        options.into_iter().filter_map(|(is_given, flag, kind)| is_given.then_some((flag, kind)))
    }

    pub fn kind(&self) -> SolverKind {
        self.search.or(self.options().next().map(|(_, kind)| kind)).unwrap_or(SolverKind::IdaStar)
    }

    pub fn is_optimal(&self) -> bool {
        self.kind().is_optimal() && self.weight.is_none_or(|weight| weight == 1.0)
    }

    /// Whether any flag chooses a search, a heuristic or an option.
    pub fn is_given(&self) -> bool {
        self.search.is_some()
            || self.heuristic.is_some()
            || self.tables.is_some()
            || self.options().next().is_some()
    }

    pub fn has_patterns(&self) -> bool {
        matches!(self.heuristic, Some(HeuristicKind::Patterns | HeuristicKind::LargePatterns))
    }

    /// Refuses an option that belongs to another search.
    pub fn check(&self) -> Result {
        let kind = self.kind();
        if let Some((flag, owner)) = self.options().find(|&(_, owner)| owner != kind) {
            return Err(format!("{flag} is an option of {owner}, and the search is {kind}").into());
        }
        if self.tables.is_some() && !self.has_patterns() {
            return Err("--tables needs --heuristic patterns or large-patterns".into());
        }
        Ok(())
    }
}

pub fn starting_board(args: &Args) -> Result<SlidingPuzzle> {
    // In play, what is piped in is keys.
    let may_be_piped = args.size.is_none() && !args.play;
    let board: SlidingPuzzle = match &common::board_source(&args.board, &args.file) {
        Some(source) => common::read_board(source)?,
        None if may_be_piped && common::has_piped_input("give - as the file") => {
            common::read_board("-")?
        }
        None => {
            let size = match &args.goal {
                Some(GoalFlag::Board(goal)) => (goal.rows(), goal.columns()),
                _ => (3, 3),
            };
            let (rows, columns) = args.size.unwrap_or(size);
            let solved = SlidingPuzzle::solved(rows, columns, Goal::default())?;
            return Ok(with_goal(&solved, args)?.scrambled(args.shared.seed));
        }
    };
    with_goal(&board, args)
}

fn with_goal(board: &SlidingPuzzle, args: &Args) -> Result<SlidingPuzzle> {
    Ok(match &args.goal {
        Some(GoalFlag::Named(goal)) => board.with_goal(*goal),
        Some(GoalFlag::Board(goal)) => board.with_goal_board(goal)?,
        None => board.clone(),
    })
}

pub fn check_solvable(board: &SlidingPuzzle) -> Result {
    if board.may_be_solvable() {
        return Ok(());
    }
    let mut message = match board.goal() {
        Goal::Custom => "unsolvable: no moves lead to the goal board".to_owned(),
        goal => format!("unsolvable: no moves lead to the goal \"{goal}\""),
    };
    for &other in Goal::ALL.iter().filter(|&&goal| board.can_reach(goal)) {
        message += &format!("; it can be solved with --goal {}", flag_of(other));
    }
    Err(message.into())
}
