//! The flags, and the position that they name.

use clap::Parser;
use plywise::games::hanoi::Hanoi;
use plywise::prelude::*;

use crate::common::{self, Effort, Result, Shared, SolverKind};

/// Solves the towers of Hanoi in the fewest moves. The move 1AC takes disc 1 from peg A to peg C.
#[derive(Parser)]
pub struct Args {
    /// The same as --discs if it is a number, and otherwise as --board
    #[arg(value_name = "DISCS_OR_BOARD", conflicts_with_all = ["discs", "board"])]
    tower: Option<String>,
    /// The number of discs, up to 64
    #[arg(long, value_name = "N", default_value_t = 4)]
    discs: usize,
    /// The number of pegs, from 3 to 8
    #[arg(long, value_name = "N", default_value_t = 3)]
    pegs: usize,
    /// Start with the discs on random pegs
    #[arg(long)]
    scramble: bool,
    /// Start from this position, such as "[[3, 2], [], [1]]": its text, a file, or - for standard input
    #[arg(long, conflicts_with_all = ["discs", "pegs", "scramble"])]
    board: Option<String>,
    /// The search [default: bfs, or the rule for over 12 discs on three pegs]
    #[arg(long, value_enum)]
    pub search: Option<SolverKind>,
    /// Use the iterative rule, which needs three pegs and the usual start
    #[arg(long, conflicts_with_all = ["search", "play", "watch"])]
    pub rule: bool,
    /// Give only move K, from 1
    #[arg(long = "move", value_name = "K", conflicts_with_all = ["all", "play", "watch"])]
    pub only_move: Option<u64>,
    /// List every move, however many there are
    #[arg(long)]
    pub all: bool,
    /// Play it yourself, with hints
    #[arg(long)]
    pub play: bool,
    /// Watch the solution being played
    #[arg(long, conflicts_with = "play")]
    pub watch: bool,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub shared: Shared,
}

pub fn starting_tower(args: &Args) -> Result<Hanoi> {
    let discs = match args.tower.as_deref().map(|word| (word, word.parse())) {
        Some((_, Ok(discs))) => discs,
        Some(_) if args.scramble || args.pegs != 3 => {
            return Err(
                "a board has its own pegs and discs; leave out --pegs and --scramble".into()
            );
        }
        Some((source, _)) => return common::read_board(source),
        None => args.discs,
    };
    if let Some(source) = &args.board {
        return common::read_board(source);
    }
    let tower = Hanoi::new(discs, args.pegs)?;
    if !args.scramble {
        return Ok(tower);
    }
    let (mut rng, mut stacks) = (Rng::new(args.shared.seed), vec![Vec::new(); args.pegs]);
    for disc in (1..=discs).rev() {
        stacks[rng.below(args.pegs)].push(disc);
    }
    Ok(Hanoi::from_stacks(&stacks)?)
}
