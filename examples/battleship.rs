//! Battleship: four ways to sink a fleet that you cannot see.
//!
//! The last one has no strategy written for it. The game says how to deal a fleet that fits the
//! shots so far, and `Sampling` fires where such fleets most often have a ship.

mod common;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod testing;

use std::fmt;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use common::{Result, Shared, Table, progress_bar, say};
use plywise::hidden::{Hidden, Sampling};
use plywise::prelude::*;
use serde_json::json;

const SIDE: u8 = 10;
const LENGTHS: [u8; 5] = [5, 4, 3, 3, 2];

/// Counted row by row from the top left.
type Cell = u8;
/// A set of cells, one bit each.
type Cells = u128;

fn cells(set: Cells) -> impl Iterator<Item = Cell> {
    (0..SIDE * SIDE).filter(move |cell| set >> cell & 1 == 1)
}

/// Where one ship lies.
#[derive(Clone, Copy, Hash)]
struct Berth {
    cells: Cells,
    is_upright: bool,
}

fn berths(length: u8) -> impl Iterator<Item = Berth> {
    let berth = move |first: Cell, step: u8| Berth {
        cells: (0..length).map(|along| 1 << (first + along * step)).sum(),
        is_upright: step == SIDE,
    };
    let across = cells(!0).filter(move |first| first % SIDE + length <= SIDE);
    let down = cells(!0).filter(move |first| first / SIDE + length <= SIDE);
    across.map(move |first| berth(first, 1)).chain(down.map(move |first| berth(first, SIDE)))
}

/// One side's half of the game, with its secret. Ships may touch.
#[derive(Clone, Hash)]
struct Battleship {
    fleet: [Berth; 5],
    occupied: Cells,
    shots: Cells,
}

impl Battleship {
    /// Every fleet is equally likely.
    fn random(rng: &mut Rng) -> Self {
        let mut chart =
            Chart { shots: 0, hits: [0; 5], berths: LENGTHS.map(|n| berths(n).collect()) };
        loop {
            if let Some(game) = Self::deal(&mut chart, rng) {
                return game;
            }
        }
    }

    fn hits(&self) -> Cells {
        self.occupied & self.shots
    }
}

impl Game for Battleship {
    type Move = Cell;

    fn players(&self) -> usize {
        1
    }

    fn turn(&self) -> Turn {
        if self.hits() == self.occupied { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }

    fn moves(&self, moves: &mut Moves<Cell>) {
        moves.extend(cells(!self.shots));
    }

    fn play(&mut self, cell: &Cell) {
        self.shots |= 1 << cell;
    }
}

/// What the shooter knows. A hit is answered with the ship's name and which way it lies.
struct Chart {
    shots: Cells,
    hits: [Cells; 5],
    /// Where each ship may still be: worked out once, and used by every deal.
    berths: [Vec<Berth>; 5],
}

impl Hidden for Battleship {
    type View = Chart;

    fn view(&self, _: Player) -> Chart {
        let hits = self.fleet.map(|ship| ship.cells & self.shots);
        let berths = std::array::from_fn(|ship| {
            let known_way = (hits[ship] != 0).then_some(self.fleet[ship].is_upright);
            berths(LENGTHS[ship])
                .filter(|berth| berth.cells & self.shots == hits[ship])
                .filter(|berth| known_way.is_none_or(|is_upright| berth.is_upright == is_upright))
                .collect()
        });
        Chart { shots: self.shots, hits, berths }
    }

    /// Giving up when ships overlap, rather than moving one, keeps all fleets equally likely.
    fn deal(chart: &mut Chart, rng: &mut Rng) -> Option<Self> {
        let fleet = chart.berths.each_ref().map(|berths| berths[rng.below(berths.len())]);
        let add =
            |taken: Cells, ship: &Berth| (taken & ship.cells == 0).then_some(taken | ship.cells);
        Some(Self { fleet, occupied: fleet.iter().try_fold(0, add)?, shots: chart.shots })
    }
}

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq)]
enum Shooter {
    /// Fires anywhere
    Random,
    /// Fires at random until it hits, then all round each hit
    HuntAndTarget,
    /// Fires at random until it hits, then where the wounded ships most likely are
    Course,
    /// Fires where sampled fleets most often have a ship
    Sampling,
}

impl Shooter {
    /// The shots with which it sinks the fleet, in order.
    fn sink(self, mut game: Battleship, seed: u64, worlds: usize) -> Result<Vec<Cell>> {
        let mut rng = Rng::new(seed);
        let count_hits = |game: &Battleship, _| game.hits().count_ones() as f32;
        let mut sampling = Sampling::new(Minimax::new(count_hits), seed).worlds(worlds);
        let (mut shots, mut targets) = (Vec::new(), Vec::new());
        while game.turn() == Turn::Player(0) {
            let aim = match self {
                Self::Random => None,
                Self::HuntAndTarget => targets.pop(),
                Self::Course => finish_wounded(&game.view(0), &mut rng),
                Self::Sampling => Some(*sampling.search(&game, &Limits::depth(1))?.best_move()),
            };
            let cell = aim.map_or_else(|| rng.roll(&game), Ok)?;
            game.try_play(&cell)?;
            shots.push(cell);
            if game.hits() >> cell & 1 == 1 {
                targets.extend(neighbours(cell));
            }
            targets.retain(|target| game.shots >> target & 1 == 0);
        }
        Ok(shots)
    }

    fn name(self) -> String {
        self.to_possible_value().map_or_else(String::new, |value| value.get_name().to_owned())
    }
}

/// North, east, south and west.
fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    let (row, column) = (cell / SIDE, cell % SIDE);
    [
        (row.wrapping_sub(1), column),
        (row, column + 1),
        (row + 1, column),
        (row, column.wrapping_sub(1)),
    ]
    .into_iter()
    .filter(|&(row, column)| row < SIDE && column < SIDE)
    .map(|(row, column)| row * SIDE + column)
}

/// The open cell that most berths of the wounded ships cover, if any ship is wounded.
fn finish_wounded(chart: &Chart, rng: &mut Rng) -> Option<Cell> {
    let hit_ships = chart.berths.iter().zip(chart.hits).filter(|(_, hits)| *hits != 0);
    let open: Vec<Cells> =
        hit_ships.flat_map(|(berths, _)| berths).map(|berth| berth.cells & !chart.shots).collect();
    let mut targets: Vec<Cell> = cells(open.iter().fold(0, |all, berth| all | berth)).collect();
    rng.shuffle(&mut targets);
    targets
        .into_iter()
        .max_by_key(|cell| open.iter().filter(|&berth| berth >> cell & 1 == 1).count())
}

/// The sea after a game: each shot's number, in brackets if it hit.
struct Record<'a>(&'a Battleship, &'a [Cell]);

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(game, shots) = self;
        for cell in cells(!0) {
            match shots.iter().position(|&shot| shot == cell) {
                Some(index) if game.occupied >> cell & 1 == 1 => write!(f, "[{:2}]", index + 1)?,
                Some(index) => write!(f, "{:3} ", index + 1)?,
                None => write!(f, "  . ")?,
            }
            if cell % SIDE == SIDE - 1 {
                writeln!(f)?;
            }
        }
        Ok(())
    }
}

/// The fleet and the shooter's seed of each game. Every shooter meets the same fleets.
fn games(seed: u64) -> impl Iterator<Item = (Battleship, u64)> {
    let mut rng = Rng::new(seed);
    std::iter::repeat_with(move || (Battleship::random(&mut rng), rng.next_u64()))
}

fn mean_and_deviation(counts: &[usize]) -> (f64, f64) {
    let games = counts.len() as f64;
    let mean = counts.iter().sum::<usize>() as f64 / games;
    let squares: f64 = counts.iter().map(|&count| (count as f64 - mean).powi(2)).sum();
    (mean, (squares / (games - 1.0).max(1.0)).sqrt())
}

/// Sinks hidden fleets of five ships on a 10 by 10 sea, and counts the shots.
#[derive(Parser)]
struct Args {
    /// Who shoots, separated by commas [default: all]
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    shooter: Vec<Shooter>,
    /// Fleets for each shooter to sink
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Fleets that the sampling search deals for each shot
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    worlds: u32,
    #[command(flatten)]
    shared: Shared,
}

fn compare(args: Args) -> Result {
    let shooters = if args.shooter.is_empty() { Shooter::value_variants() } else { &args.shooter };
    let mut table = Table::new(&["shooter", "games", "mean shots", "sd"]);
    for &shooter in shooters {
        let (name, mut counts) = (shooter.name(), Vec::new());
        let bar = progress_bar(args.games.into(), &name);
        for (game, seed) in games(args.shared.seed).take(args.games as usize) {
            let shots = shooter.sink(game.clone(), seed, args.worlds as usize)?;
            if counts.is_empty() && !args.shared.json {
                let record = Record(&game, &shots);
                bar.suspend(|| say!("{name} sinks the first fleet in {}:\n{record}", shots.len()));
            }
            counts.push(shots.len());
            bar.inc(1);
        }
        bar.finish_and_clear();
        let (mean, sd) = mean_and_deviation(&counts);
        table.row(&[&name, &args.games, &format!("{mean:.2}"), &format!("{sd:.2}")]);
        if args.shared.json {
            say!("{}", json!({ "shooter": name, "games": args.games, "mean": mean, "sd": sd }));
        }
    }
    if !args.shared.json {
        say!("{table}");
    }
    Ok(())
}

fn main() -> ExitCode {
    common::run(compare)
}

#[cfg(test)]
mod tests {
    use super::testing::{checker, sized};
    use super::*;

    fn shots(shooter: Shooter, count: usize, worlds: usize) -> (f64, f64) {
        let sink = |(game, seed)| shooter.sink(game, seed, worlds).unwrap().len();
        mean_and_deviation(&games(1).take(count).map(sink).collect::<Vec<_>>())
    }

    #[test]
    fn berths_cover_a_corner_10_times_and_the_centre_34() {
        let cover = |cell: Cell| {
            LENGTHS
                .into_iter()
                .flat_map(berths)
                .filter(|berth| berth.cells >> cell & 1 == 1)
                .count()
        };
        assert_eq!((cover(0), cover(99), cover(44)), (10, 10, 34));
    }

    #[test]
    fn the_rules_pass_the_checker() {
        let (game, _) = games(1).next().unwrap();
        assert!(checker().rules(&game).unwrap().endings() > 0);
    }

    /// Random's mean is 17 · 101 / 18. The others come from a separate simulation.
    #[test]
    fn the_simple_shooters_need_their_known_numbers_of_shots() {
        for (shooter, count, known_mean, known_sd) in [
            (Shooter::Random, 3000, 95.389, 4.81),
            (Shooter::HuntAndTarget, 3000, 66.13, 12.80),
            (Shooter::Course, 1000, 59.05, 14.98),
        ] {
            let count = sized(count / 40, count);
            let (mean, sd) = shots(shooter, count, 1);
            let error = known_sd / (count as f64).sqrt();
            assert!((mean - known_mean).abs() < 3.0 * error, "{shooter:?}: mean {mean}");
            assert!((sd - known_sd).abs() < 4.0 * error, "{shooter:?}: sd {sd}");
        }
    }

    #[test]
    fn a_dealt_fleet_gets_the_same_answers_and_the_same_next_shot() {
        let mut rng = Rng::new(1);
        for (mut game, seed) in games(1).take(20) {
            for _ in 0..30 {
                game.play(&rng.roll(&game).unwrap());
            }
            let mut chart = game.view(0);
            let twin = (0..).find_map(|_| Battleship::deal(&mut chart, &mut rng)).unwrap();
            assert_eq!((twin.view(0).hits, twin.occupied.count_ones()), (chart.hits, 17));
            assert_ne!(twin.occupied, game.occupied);

            let count_hits = |game: &Battleship, _| game.hits().count_ones() as f32;
            let search = Sampling::new(Minimax::new(count_hits), seed).worlds(10);
            let aim = |game| search.clone().search(game, &Limits::depth(1)).unwrap();
            assert_eq!(aim(&twin), aim(&game));
        }
    }

    #[test]
    #[cfg_attr(debug_assertions, ignore = "needs --release")]
    fn sampling_beats_the_course_s_shooter() {
        let (mean, _) = shots(Shooter::Sampling, 20, 50);
        assert!((35.0..53.0).contains(&mean), "{mean}");
    }

    #[test]
    #[ignore = "a minute in release"]
    fn sampling_needs_at_most_46_and_a_half_shots() {
        let (mean, _) = shots(Shooter::Sampling, 500, 200);
        assert!(mean <= 46.5, "{mean}");
    }
}
