//! How well a network plays.

use std::path::Path;

use plywise::arena::{Arena, Results};
use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::prelude::*;
use plywise::text;

use crate::cli::Args;
use crate::games::Encoding;
use crate::network::Network;
use crate::view::{progress_bar, say};
use crate::{Result, files};

/// The match behind a point of the learning curve: its games, and each side's playouts.
const QUICK_GAMES: u64 = 100;
pub const QUICK_PLAYOUTS: [u64; 2] = [16, 500];
const MOST_LIST_MIB: u64 = 64;

fn arena<'a, G: Encoding>(
    network: &'a Network<G>,
    args: &Args,
    [own, rival]: [u64; 2],
) -> Arena<'a, G> {
    Arena::new(G::default())
        .contender("network", move || network.player(own), Limits::none())
        .contender("Mcts", move || Mcts::new(0).playouts(rival), Limits::none())
        .label(format!("the network at {own} playouts, Mcts at {rival}"))
        .seed(args.seed)
        .threads(args.threads() as usize)
}

fn score(results: &Results) -> f64 {
    results.versus("network", "Mcts").map_or(0.0, |versus| versus.score().value())
}

pub fn quick_score<G: Encoding>(network: &Network<G>, args: &Args) -> Result<f64> {
    Ok(score(&arena(network, args, QUICK_PLAYOUTS).games(QUICK_GAMES).run()?))
}

pub fn play_match<G: Encoding>(
    network: &Network<G>,
    args: &Args,
    games: u64,
    rival: u64,
) -> Result {
    let bar = progress_bar(games);
    let arena = arena(network, args, [args.playouts, rival]).games(games);
    let results = arena.progress(|progress| bar.set_position(progress.finished())).run()?;
    bar.finish_and_clear();
    say(results)
}

pub fn score_positions(
    network: Network<ConnectFour>,
    args: &Args,
    list: &Path,
    first: Option<usize>,
) -> Result {
    let positions = files::read(list, MOST_LIST_MIB, |bytes| parse_list(bytes, first))?;
    let (mut player, mut solver) = (network.player(args.playouts), Solver::new(Threats::default()));
    let (bar, mut kept) = (progress_bar(positions.len() as u64), 0);
    for &(mut game, result) in &positions {
        player.reset(args.seed);
        game.play(player.search(&game, &Limits::none())?.best_move());
        let after = match game.turn() {
            Turn::Over(outcome) => i32::from(outcome != Outcome::Draw),
            _ => -(solver.search(&game, &Limits::none())?.score().cmp(&Some(Score::DRAW)) as i32),
        };
        kept += u32::from(after >= result);
        bar.inc(1);
    }
    bar.finish_and_clear();
    let percent = 100.0 * f64::from(kept) / positions.len() as f64;
    say(format!(
        "kept the win or the draw in {kept} of {} positions: {percent:.1}%",
        positions.len()
    ))
}

/// A position that is already lost has nothing to keep, and is left out.
fn parse_list(bytes: &[u8], first: Option<usize>) -> Result<Vec<(ConnectFour, i32)>> {
    let (text, mut positions) = (text::decode(bytes)?, Vec::new());
    let lines = text::lines(&text).take(first.unwrap_or(usize::MAX));
    for (line, number) in lines.zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        let position = parse(line).map_err(|error| format!("line {number}: {error}"))?;
        positions.extend(Some(position).filter(|(_, result)| *result >= 0));
    }
    if positions.is_empty() {
        return Err("no position is won or drawn".into());
    }
    Ok(positions)
}

/// A position, and its result for the player to move: 1, 0 or −1.
fn parse(line: &str) -> Result<(ConnectFour, i32)> {
    let [columns, score] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err("a line must have the columns played, and then a score".into());
    };
    let game: ConnectFour = columns.parse()?;
    if matches!(game.turn(), Turn::Over(_)) {
        return Err("the game is over".into());
    }
    let score: i32 =
        score.parse().map_err(|_| format!("the score {score} is not a whole number"))?;
    Ok((game, score.signum()))
}
