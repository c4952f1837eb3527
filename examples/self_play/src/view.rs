//! The progress bar, the learning curve, and a game against a person.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use plywise::prelude::*;

use crate::Result;
use crate::checkpoint::{Checkpoint, CurvePoint};
use crate::cli::Args;
use crate::exam::QUICK_PLAYOUTS;
use crate::games::Encoding;
use crate::network::Network;

const BAR_STEPS: f64 = 1000.0;

/// Unlike `println!`, it does not panic when nobody reads any more.
pub fn say(line: impl Display) -> Result {
    Ok(writeln!(io::stdout(), "{line}")?)
}

pub fn is_closed_pipe(error: &(dyn std::error::Error + 'static)) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

pub fn progress_bar(steps: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {percent:>3}% {msg}").expect("it is valid");
    ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The learning curve, which grows a row at a time above the progress bar.
pub struct TrainingView(ProgressBar);

impl TrainingView {
    pub fn new<G>(file: &Path, state: &Checkpoint<G>, done: f64) -> Result<Self> {
        let [own, rival] = QUICK_PLAYOUTS;
        match state.rounds {
            0 => say(format!("saving to {} after each round", file.display()))?,
            rounds => say(format!("resuming {} after round {rounds}", file.display()))?,
        }
        say(format!(
            "  time    games  policy loss  value loss  score at {own} playouts, against Mcts at {rival}"
        ))?;
        let view = Self(progress_bar(BAR_STEPS as u64));
        state.curve.iter().try_for_each(|point| view.add(point))?;
        view.advance(done, state.games);
        Ok(view)
    }

    pub fn add(&self, point: &CurvePoint) -> Result {
        let CurvePoint { games, seconds, losses, score, .. } = *point;
        let [policy, value] =
            losses.map(|loss| if loss.is_nan() { "-".into() } else { format!("{loss:.3}") });
        let (minutes, seconds) = (seconds as u64 / 60, seconds as u64 % 60);
        let (percent, bar) = (100.0 * score, "█".repeat((32.0 * score.min(1.0)).round() as usize));
        let row = format!(
            "{minutes:>3}:{seconds:02} {games:>8} {policy:>12} {value:>11} {percent:>4.0}% {bar}"
        );
        self.0.suspend(|| say(row.trim_end()))
    }

    pub fn advance(&self, done: f64, games: u64) {
        self.0.set_message(format!("{games} games"));
        self.0.set_position((done * BAR_STEPS) as u64);
    }
}

/// One game, in which the person has `seat`. It ends early if the input does.
pub fn play<G: Encoding>(network: Network<G>, args: &Args, seat: Player) -> Result {
    let (mut game, mut search, mut dice) =
        (G::default(), network.player(args.playouts), Rng::new(args.seed));
    loop {
        let mv = match game.turn() {
            Turn::Over(outcome) => {
                return say(format!("\n{}\n{}", game.picture(), verdict(&game, outcome, seat)));
            }
            Turn::Chance => dice.roll(&game)?,
            Turn::Player(player) if player == seat => match ask(&game)? {
                Some(mv) => mv,
                None => return Ok(()),
            },
            Turn::Player(_) => {
                let report = search.search(&game, &Limits::none())?;
                let score =
                    report.score().map_or_else(String::new, |score| format!(" ({score:+.2})"));
                say(format!("The network plays {}{score}.", G::name(report.best_move())))?;
                report.best_move().clone()
            }
        };
        search.observe(&game, &mv);
        game.play(&mv);
    }
}

fn ask<G: Encoding>(game: &G) -> Result<Option<G::Move>> {
    let moves = game.legal_moves();
    say(format!("\n{}\nYour move, such as {}, or q to quit:", game.picture(), G::name(&moves[0])))?;
    for line in io::stdin().lines() {
        let typed = line?.trim().to_lowercase();
        match moves.iter().find(|mv| G::name(mv) == typed) {
            Some(mv) => return Ok(Some(mv.clone())),
            None if typed == "q" => break,
            None => say(format!(
                "The moves are {}.",
                Vec::from_iter(moves.iter().map(G::name)).join(" ")
            ))?,
        }
    }
    Ok(None)
}

fn verdict<G: Game>(game: &G, outcome: Outcome, seat: Player) -> &'static str {
    let winner = match outcome {
        Outcome::Win(winner) => winner,
        Outcome::Loss(loser) => 1 - loser,
        Outcome::Points if game.points(0) > game.points(1) => 0,
        Outcome::Points if game.points(0) < game.points(1) => 1,
        Outcome::Points | Outcome::Draw => return "It is a draw.",
    };
    if winner == seat { "You win." } else { "The network wins." }
}
