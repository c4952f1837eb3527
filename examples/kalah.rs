//! Kalah on a board of any size: a game with extra turns, solved to the exact margin.
//!
//! An extra turn needs nothing special: `play` leaves the mover as it is, and `turn` says so.

mod common;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod reference;

use std::fmt;
use std::ops::Range;
use std::process::ExitCode;

use clap::{Parser, ValueEnum, value_parser};
use common::{Effort, SearchKind, Shared, say};
use plywise::eval::Points;
use plywise::prelude::*;
use serde_json::json;

const MOST_PITS: usize = 7;
const MOST_SEEDS: i64 = 18;

/// When a last seed that falls into an empty pit of the mover's is captured.
#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Capture {
    /// Only with seeds from the opposite pit
    Standard,
    /// Even if the opposite pit is empty
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Kalah {
    /// In sowing order: player 0's pits and store, then player 1's. The rest stay empty.
    holes: [u8; 2 * MOST_PITS + 2],
    pits: u8,
    capture: Capture,
    mover: u8,
}

impl Kalah {
    fn new(pits: u8, seeds: u8, capture: Capture) -> Self {
        let mut game = Self { holes: Default::default(), pits, capture, mover: 0 };
        for hole in game.side(0).chain(game.side(1)) {
            game.holes[hole] = seeds;
        }
        game
    }

    fn side(&self, player: Player) -> Range<usize> {
        let first = player * usize::from(self.pits + 1);
        first..first + usize::from(self.pits)
    }

    fn store(&self, player: Player) -> usize {
        self.side(player).end
    }

    fn seeds_on(&self, player: Player) -> u8 {
        self.holes[self.side(player)].iter().sum()
    }

    /// Sows a pit of the mover's, and returns the hole that took the last seed.
    fn sow(&mut self, pit: u8) -> usize {
        let mover = Player::from(self.mover);
        let mut hole = self.side(mover).start + usize::from(pit - 1);
        let mut seeds = std::mem::take(&mut self.holes[hole]);
        while seeds > 0 {
            hole = if hole == self.store(1) { 0 } else { hole + 1 };
            if hole != self.store(1 - mover) {
                self.holes[hole] += 1;
                seeds -= 1;
            }
        }
        hole
    }
}

impl Game for Kalah {
    /// A pit of the mover's, from 1, the farthest from the store.
    type Move = u8;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        // `play` empties both sides as soon as one is empty.
        if self.holes[self.side(0)].iter().all(|&seeds| seeds == 0) {
            Turn::Over(Outcome::Points)
        } else {
            Turn::Player(self.mover.into())
        }
    }

    fn moves(&self, moves: &mut Moves<u8>) {
        let side = &self.holes[self.side(self.mover.into())];
        moves.extend((1..=self.pits).rev().filter(|&pit| side[usize::from(pit - 1)] > 0));
    }

    fn play(&mut self, &pit: &u8) {
        let mover = Player::from(self.mover);
        let last = self.sow(pit);
        if self.side(mover).contains(&last) && self.holes[last] == 1 {
            let opposite = 2 * usize::from(self.pits) - last;
            if self.capture == Capture::Empty || self.holes[opposite] > 0 {
                self.holes[self.store(mover)] += 1 + self.holes[opposite];
                (self.holes[last], self.holes[opposite]) = (0, 0);
            }
        }
        if last != self.store(mover) {
            self.mover = 1 - self.mover;
        }
        if self.seeds_on(0) == 0 || self.seeds_on(1) == 0 {
            for player in 0..2 {
                let side = self.side(player);
                self.holes[side.end] += self.seeds_on(player);
                self.holes[side].fill(0);
            }
        }
    }

    fn points(&self, player: Player) -> f32 {
        self.holes[self.store(player)].into()
    }
}

/// The lead in stored seeds, with extra turns tried first.
#[derive(Clone, Copy)]
struct Lead;

impl Evaluator<Kalah> for Lead {
    fn evaluate(&mut self, game: &Kalah, player: Player) -> f32 {
        Points.evaluate(game, player)
    }

    fn priority(&mut self, game: &Kalah, &pit: &u8) -> i32 {
        let seeds = game.holes[game.side(game.mover.into())][usize::from(pit - 1)];
        // The nearest goes first, as sowing a farther pit would spoil it.
        if seeds == game.pits + 1 - pit { pit.into() } else { 0 }
    }
}

/// Player 0 sits at the bottom and sows to the right.
impl fmt::Display for Kalah {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |hole: usize| format!("{:>3}", self.holes[hole]);
        let top: String = self.side(1).rev().map(cell).collect();
        let bottom: String = self.side(0).map(cell).collect();
        write!(f, "{} |{top} |\n    |{bottom} |{}", cell(self.store(1)), cell(self.store(0)))
    }
}

/// Solves Kalah, or plays it between two searches.
#[derive(Parser)]
struct Args {
    /// Pits on each side
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u8).range(1..=MOST_PITS as i64))]
    pits: u8,
    /// Seeds in each pit
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u8).range(1..=MOST_SEEDS))]
    seeds: u8,
    /// When a last seed in an empty pit is captured
    #[arg(long, value_enum, default_value_t = Capture::Standard)]
    capture: Capture,
    /// Instead of solving, play the engine against this search
    #[arg(long)]
    against: Option<SearchKind>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let game = Kalah::new(args.pits, args.seeds, args.capture);
        if !args.shared.json {
            say!("{game}\n");
        }
        match args.against {
            Some(opponent) => watch(game, opponent, &args),
            None => solve(&game, &args),
        }
    })
}

fn solver() -> Engine<Kalah, Lead> {
    Engine::new(Lead).memory(256 << 20)
}

fn solve(game: &Kalah, args: &Args) -> common::Result {
    let limits = args.effort.or(Limits::none());
    let report = solver().search_with_progress(game, &limits, &mut |report| {
        if let Some(score) = report.score().filter(|_| !args.shared.json) {
            say!("depth {:>2}  {score:>+3}  {:>11} nodes", report.depth(), report.nodes());
        }
    })?;
    let margin = report.score().ok_or("the limits allow no search")?.value();
    let (line, proven, nodes) = (report.line(), report.is_proven(), report.nodes());
    if args.shared.json {
        say!("{}", json!({ "margin": margin, "proven": proven, "line": line, "nodes": nodes }));
    } else {
        let verdict = if proven { "With perfect play" } else { "As far as the search saw," };
        say!("\n{verdict} the first player ends {margin:+}, by the pits {line:?}.");
    }
    Ok(())
}

fn watch(mut game: Kalah, opponent: SearchKind, args: &Args) -> common::Result {
    let Shared { seed, json } = args.shared;
    let (mut engine, mut opponent) = (Engine::new(Lead), opponent.build(Lead, seed));
    let limits = args.effort.or(Limits::nodes(100_000));
    let mut mover = game.mover;
    play_out(&mut game, &mut [&mut engine, &mut opponent], &limits, seed, |pit, after| {
        if json {
            let stores = [0, 1].map(|player| after.holes[after.store(player)]);
            say!("{}", json!({ "player": mover, "pit": pit, "stores": stores }));
        } else {
            say!("Player {mover} sows pit {pit}\n{after}\n");
        }
        mover = after.mover;
    })?;
    if !json {
        say!("The engine ends {:+}.", Lead.evaluate(&game, 0));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::reference::reference_data;
    use super::*;

    fn position(holes: [u8; 14], capture: Capture) -> Kalah {
        let mut game = Kalah::new(6, 0, capture);
        game.holes[..14].copy_from_slice(&holes);
        game
    }

    /// Solves, under both rules, the boards of the reference table whose seeds a side `is_chosen`.
    fn assert_margins(is_chosen: impl Fn(i16) -> bool) {
        let Some(path) = reference_data("kalah/values_computed.tsv") else { return };
        let table = std::fs::read_to_string(path).unwrap();
        let rows = table.lines().filter(|line| !line.starts_with('#'));
        let rows: Vec<Vec<i16>> =
            rows.map(|row| row.split('\t').map(|cell| cell.parse().unwrap()).collect()).collect();
        assert_eq!(rows.len(), 30);
        for row in rows.iter().filter(|row| is_chosen(row[0] * row[1])) {
            for (capture, margin) in [(Capture::Empty, row[2]), (Capture::Standard, row[3])] {
                let game = Kalah::new(row[0] as u8, row[1] as u8, capture);
                let report = solver().search(&game, &Limits::none()).unwrap();
                println!(
                    "{} pits, {} seeds, {capture:?}: {} nodes",
                    row[0],
                    row[1],
                    report.nodes()
                );
                assert!(report.is_proven());
                assert_eq!(report.score().unwrap().value(), f32::from(margin), "{capture:?}\n{game}");
            }
        }
    }

    #[test]
    fn small_boards_have_their_exact_margins() {
        assert_margins(|seeds| seeds <= 12);
    }

    #[test]
    #[ignore = "takes minutes"]
    fn large_boards_have_their_exact_margins() {
        assert_margins(|seeds| seeds > 12);
    }

    #[test]
    fn leftover_seeds_go_to_their_side() {
        let mut game = position([0, 0, 0, 0, 0, 1, 24, 4, 4, 4, 0, 0, 0, 11], Capture::Standard);
        game.try_play(&6).unwrap();
        assert_eq!(game.turn(), Turn::Over(Outcome::Points));
        assert_eq!((game.points(0), game.points(1)), (25.0, 23.0));
    }

    #[test]
    fn a_last_seed_in_the_store_earns_another_turn() {
        let mut game = Kalah::new(6, 4, Capture::Standard);
        game.try_play(&3).unwrap();
        assert_eq!(game.turn(), Turn::Player(0));
        game.try_play(&6).unwrap();
        assert_eq!(game.turn(), Turn::Player(1));
    }

    #[test]
    fn the_capture_rules_differ_only_opposite_an_empty_pit() {
        let captured = |opposite, capture| {
            let mut game = position([1, 0, 0, 0, 0, 5, 0, 5, 0, 0, 0, opposite, 0, 0], capture);
            game.try_play(&1).unwrap();
            game.points(0)
        };
        assert_eq!([captured(3, Capture::Standard), captured(3, Capture::Empty)], [4.0, 4.0]);
        assert_eq!([captured(0, Capture::Standard), captured(0, Capture::Empty)], [0.0, 1.0]);
    }

    #[test]
    fn the_largest_board_loses_no_seed() {
        let mut game = Kalah::new(MOST_PITS as u8, MOST_SEEDS as u8, Capture::Empty);
        play_out(&mut game, &mut [&mut Random::new(1)], &Limits::none(), 0, |_, _| {}).unwrap();
        assert_eq!(game.points(0) + game.points(1), 252.0);
    }
}
