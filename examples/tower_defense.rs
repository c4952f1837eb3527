//! A one-player game of your own, played at random, by search and by what self-play has learned.
//!
//! Before each wave the player may buy one tower. The invaders then follow the path, and at each
//! of their steps every tower hits the foremost one within its circle. A kill is a point and a coin.

mod common;

use std::fmt;
use std::process::ExitCode;
use std::sync::LazyLock;

use clap::Parser;
use plywise::arena::{Arena, Results};
use plywise::learn::{Cells, Learned, NTuple, Td};
use plywise::prelude::*;
use serde_json::json;

use self::common::{Result, Shared, Table, progress_bar, say};

const WIDTH: usize = 9;
const CELLS: usize = WIDTH * 6;
const PATH: [usize; 25] = [
    0, 1, 2, 11, 20, 19, 28, 37, 38, 39, 40, 31, 22, 13, 14, 15, 24, 33, 42, 51, 52, 53, 44, 35, 26,
];
const WAVES: u8 = 10;
const FIRST_COINS: u8 = 12;
const WAGE: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Tower {
    Archer,
    Cannon,
}

impl Tower {
    const ALL: [Self; 2] = [Self::Archer, Self::Cannon];

    fn price(self) -> u8 {
        [6, 12][self as usize]
    }

    fn damage(self) -> i32 {
        [1, 4][self as usize]
    }

    /// The steps of the path within its circle, as bits, if it stands in `cell`.
    fn reach(self, cell: usize) -> u64 {
        static REACH: LazyLock<[[u64; CELLS]; 2]> = LazyLock::new(|| {
            [2.5, 1.5].map(|radius| std::array::from_fn(|cell| steps_within(radius, cell)))
        });
        REACH[self as usize][cell]
    }
}

fn steps_within(radius: f64, cell: usize) -> u64 {
    let is_near = |other: usize| {
        let (across, down) =
            ((cell % WIDTH).abs_diff(other % WIDTH), (cell / WIDTH).abs_diff(other / WIDTH));
        (across * across + down * down) as f64 <= radius * radius
    };
    (0..).zip(PATH).map(|(step, other)| u64::from(is_near(other)) << step).sum()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Move {
    Save,
    Build(Tower, usize),
    /// Chance sends these in single file.
    Wave {
        invaders: u8,
        health: u8,
    },
}

#[derive(Clone, Hash)]
struct Defense {
    towers: [Option<Tower>; CELLS],
    coins: u8,
    kills: u16,
    wave: u8,
    is_wave_due: bool,
    /// The sizes that a wave can have.
    sizes: [u8; 3],
}

impl Defense {
    fn new(sizes: [u8; 3]) -> Self {
        let towers = [None; CELLS];
        Self { towers, coins: FIRST_COINS, kills: 0, wave: 0, is_wave_due: false, sizes }
    }

    fn kills_of(&self, invaders: u8, health: u8) -> u8 {
        let armed =
            |(cell, tower): (usize, &Option<Tower>)| tower.map(|t| (t.reach(cell), t.damage()));
        let towers: Vec<(u64, i32)> = self.towers.iter().enumerate().filter_map(armed).collect();
        let mut health = vec![i32::from(health); invaders.into()];
        // A bit for each step of the path on which a living invader stands.
        let mut living = 0_u64;
        for tick in 0..PATH.len() + health.len() {
            living = living << 1 | u64::from(tick < health.len());
            for (reach, damage) in &towers {
                if let Some(step) = (living & reach).checked_ilog2() {
                    let target = &mut health[tick - step as usize];
                    *target -= damage;
                    living ^= u64::from(*target <= 0) << step;
                }
            }
        }
        health.iter().filter(|&&left| left <= 0).count() as u8
    }
}

impl Game for Defense {
    type Move = Move;

    fn players(&self) -> usize {
        1
    }

    fn turn(&self) -> Turn {
        match (self.wave, self.is_wave_due) {
            (WAVES, _) => Turn::Over(Outcome::Points),
            (_, true) => Turn::Chance,
            (_, false) => Turn::Player(0),
        }
    }

    fn moves(&self, moves: &mut Moves<Move>) {
        if self.is_wave_due {
            for health in [4 + 3 * self.wave, 5 + 4 * self.wave] {
                moves.extend(self.sizes.map(|invaders| Move::Wave { invaders, health }));
            }
            return;
        }
        moves.push(Move::Save);
        for tower in Tower::ALL.into_iter().filter(|tower| tower.price() <= self.coins) {
            let free =
                (0..CELLS).filter(|cell| self.towers[*cell].is_none() && !PATH.contains(cell));
            moves.extend(free.map(|cell| Move::Build(tower, cell)));
        }
    }

    fn play(&mut self, mv: &Move) {
        match *mv {
            Move::Save => {}
            Move::Build(tower, cell) => {
                self.towers[cell] = Some(tower);
                self.coins -= tower.price();
            }
            Move::Wave { invaders, health } => {
                let kills = self.kills_of(invaders, health);
                self.kills += u16::from(kills);
                self.coins += WAGE + kills;
                self.wave += 1;
            }
        }
        self.is_wave_due = !self.is_wave_due;
    }

    fn points(&self, _: Player) -> f32 {
        self.kills.into()
    }
}

impl fmt::Display for Defense {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tower) in self.towers.iter().enumerate() {
            let symbol = match (tower, PATH.iter().position(|&step| step == cell)) {
                (Some(Tower::Archer), _) => 'A',
                (Some(Tower::Cannon), _) => 'C',
                (None, Some(step)) => match PATH.get(step + 1) {
                    Some(&next) if next == cell + 1 => '→',
                    Some(&next) if next + 1 == cell => '←',
                    Some(&next) if next > cell => '↓',
                    Some(_) => '↑',
                    None => '⌂',
                },
                (None, None) => '·',
            };
            write!(f, "{symbol}{}", if (cell + 1) % WIDTH == 0 { '\n' } else { ' ' })?;
        }
        Ok(())
    }
}

/// Compares three ways to place towers.
#[derive(Parser)]
struct Args {
    /// Games to learn from
    #[arg(long, default_value_t = 10_000)]
    training_games: u64,
    /// Games that each contender is tested on
    #[arg(long, default_value_t = 50)]
    games: u64,
    #[command(flatten)]
    shared: Shared,
}

// No wave of the test ever comes in training.
const TRAINING_SIZES: [u8; 3] = [6, 8, 10];
const TEST_SIZES: [u8; 3] = [7, 9, 11];

/// Learns what each tower in each place, and each purse, is worth at each wave. It is told nothing
/// of the path or the circles.
fn learn(args: &Args) -> Result<Learned<NTuple<Defense>>> {
    let (purse, clock) = (CELLS, CELLS + 1);
    let tuples = (0..=purse).filter(|cell| !PATH.contains(cell)).map(|cell| [cell, clock]);
    let network =
        NTuple::new(Cells::new(CELLS + 2, WAVES.into()), tuples, move |game: &Defense, _| {
            let mut cells = [0; CELLS + 2];
            cells[..CELLS]
                .copy_from_slice(&game.towers.map(|tower| tower.map_or(0, |t| 1 + t as u8)));
            (cells[purse], cells[clock]) = ((game.coins / 3).min(WAVES - 1), game.wave);
            cells
        })?;

    let mut learned = Learned::for_points(network)?;
    let bar = progress_bar(args.training_games, "learning");
    Td::new(Defense::new(TRAINING_SIZES))
        .lambda(0.5)
        .exploration(0.2)
        .games(args.training_games)
        .seed(args.shared.seed)
        .progress(|now| bar.set_position(now.games()))
        .train(&mut learned)?;
    Ok(learned)
}

fn compare(args: &Args) -> Result<Results> {
    let learned = learn(args)?;
    let bar = progress_bar(args.games.saturating_mul(3), "testing");
    let arena = Arena::new(Defense::new(TEST_SIZES))
        .contender("random", || Random::new(0), Limits::none())
        .contender("search", || Expectimax::new(eval::Points).random_ties(0), Limits::depth(2))
        .contender("learned", || Expectimax::new(learned.clone()), Limits::depth(1))
        .games(args.games)
        .seed(args.shared.seed)
        .progress(|progress| bar.set_position(progress.finished()));
    Ok(arena.run()?)
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let results = compare(&args)?;
        results.warnings().iter().for_each(common::warn);
        let mut table = Table::new(&["placement", "mean kills (95% interval)", "time a move"]);
        for (index, standing) in results.standings().iter().enumerate() {
            let (name, kills) = (standing.name(), standing.mean_points());
            let first = results.records().iter().find(|record| record.contender(0) == index);
            let replay = first.ok_or("no game was played")?.replay(&Defense::new(TEST_SIZES))?;
            if args.shared.json {
                let kills =
                    json!({"value": kills.value(), "low": kills.low(), "high": kills.high()});
                say!(
                    "{}",
                    json!({"placement": name, "kills": kills, "map": replay.end().to_string()})
                );
            } else {
                say!("{name}: {} kills in the first game\n{}", replay.end().kills, replay.end());
            }
            table.row(&[
                &name,
                &format!("{kills:.1}"),
                &format!("{:.0?}", standing.time_per_move()),
            ]);
        }
        if !args.shared.json {
            say!("A is an archer, with a wide circle; C a cannon, which hits harder.\n\n{table}");
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg_attr(debug_assertions, ignore = "needs --release")]
    fn search_and_learning_beat_random_by_more_than_the_intervals() {
        let results = compare(&Args::parse_from(["tower_defense", "--games", "20"])).unwrap();
        let kills = |name| results.standing(name).unwrap().mean_points();
        assert!(kills("search").low() > kills("random").high(), "{results}");
        assert!(kills("learned").low() > kills("random").high(), "{results}");
    }

    /// Cell 9 touches the cells 0, 1 and 19 of the path, so a lone invader takes three hits of 4.
    #[test]
    fn a_tower_hits_once_a_step_within_its_circle() {
        let mut game = Defense::new(TEST_SIZES);
        game.play(&Move::Build(Tower::Cannon, 9));
        assert_eq!((game.kills_of(1, 12), game.kills_of(1, 13)), (1, 0));
        assert_eq!(game.kills_of(5, 4), 5);
    }
}
