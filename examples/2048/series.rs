//! Many games, on all cores.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, mpsc};
use std::{iter, thread};

use plywise::arena::Estimate;
use plywise::games::twenty48::Twenty48;
use plywise::prelude::*;

use crate::cli::Args;
use crate::common::{self, Result, count, grouped, percent, say};
use crate::view::Played;
use crate::{bot, play};

/// Prints a line a game, in an order that does not depend on the threads.
pub fn run(start: Twenty48, args: &Args) -> Result {
    let games = args.games.unwrap_or(1);
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = args.threads.filter(|&threads| threads > 0).unwrap_or(cores).min(cores);
    let bots = (0..games).take(threads).map(|_| bot(&args.bot)).collect::<Result<Vec<_>>>()?;
    if !args.shared.json {
        say!("2048, played by {}\n", bots[0].name);
        say!("{}", row([&"game", &"score", &"max tile", &"moves", &"seconds", &"seed"]));
    }

    let jobs = Mutex::new((1..=games).zip(seeds(args.shared.seed)));
    let next_job = || jobs.lock().ok()?.next();
    let bar = common::progress_bar(games, "games");
    bar.tick();
    let mut totals = Totals::default();
    thread::scope(|scope| -> Result {
        let (sender, results) = mpsc::channel();
        for mut bot in bots {
            let sender = sender.clone();
            scope.spawn(move || {
                iter::from_fn(next_job).try_for_each(|(number, seed)| {
                    sender.send((number, play(start, &mut bot, seed, |_, _| {}))).ok()
                })
            });
        }
        drop(sender);
        let mut early = BTreeMap::new();
        for (number, played) in results {
            early.insert(number, played?);
            bar.inc(1);
            while let Some(played) = early.remove(&(totals.games() + 1)) {
                totals.add(&played);
                bar.suspend(|| print(totals.games(), &played, args.shared.json));
            }
        }
        Ok(())
    })?;
    bar.finish_and_clear();
    if !args.shared.json {
        totals.print();
    }
    Ok(())
}

/// The first game has the seed itself, so `--seed` replays any game. The others are drawn, so that
/// series with nearby seeds share no games, and are small enough for any JSON reader.
fn seeds(seed: u64) -> impl Iterator<Item = u64> {
    let mut rng = Rng::new(seed);
    iter::once(seed).chain(iter::repeat_with(move || rng.next_u64() >> 24))
}

fn print(number: u64, played: &Played, json: bool) {
    let Played { game, seed, moves, time } = played;
    if json {
        say!("{}", played.json());
    } else {
        let seconds = format!("{:.2}", time.as_secs_f64());
        say!("{}", row([&number, &game.score(), &game.max_tile(), moves, &seconds, seed]));
    }
}

fn row([number, score, tile, moves, seconds, seed]: [&dyn std::fmt::Display; 6]) -> String {
    format!("{number:>5} {score:>8} {tile:>9} {moves:>7} {seconds:>8} {seed:>14}")
}

#[derive(Default)]
struct Totals {
    scores: Vec<u64>,
    /// How many games ended with each largest tile.
    tiles: BTreeMap<u32, u64>,
    moves: u64,
    seconds: f64,
}

impl Totals {
    fn games(&self) -> u64 {
        self.scores.len() as u64
    }

    fn add(&mut self, played: &Played) {
        self.scores.push(played.game.score().into());
        *self.tiles.entry(played.game.max_tile()).or_default() += 1;
        self.moves += played.moves;
        self.seconds += played.time.as_secs_f64();
    }

    fn print(mut self) {
        self.scores.sort_unstable();
        let (games, last) = (self.games(), self.scores.len() - 1);
        say!(
            "\n{}: mean score {}, median {}, best {}; {:.3} ms a move",
            count(games, "game"),
            grouped((self.scores.iter().sum::<u64>() + games / 2) / games),
            grouped(self.scores[last / 2].midpoint(self.scores[last.div_ceil(2)])),
            grouped(self.scores[last]),
            1000.0 * self.seconds / self.moves.max(1) as f64,
        );
        if games > 1 {
            let mean = Estimate::mean(&self.scores.iter().map(|&it| it as f64).collect::<Vec<_>>());
            let [low, high] = [mean.low(), mean.high()].map(|end| grouped(end.round() as u64));
            say!("with 95% confidence, the true mean is {low} to {high}");
        }
        let mut reached = games;
        for (tile, ended) in self.tiles {
            let [_, low, high] = percent(reached as usize, games as usize);
            say!("reached {tile:>6}: {reached} of {games} ({low:.1}% to {high:.1}%)");
            reached -= ended;
        }
    }
}
