//! Kalah on a board of any size: a game with extra turns, solved to the exact margin.
//!
//! An extra turn needs nothing special: `play` leaves the mover as it is, and `turn` says so.

mod common;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod testing;

use std::fmt;
use std::ops::RangeInclusive;
use std::process::ExitCode;

use clap::{Parser, ValueEnum, value_parser};
use common::{Effort, SearchKind, Shared, say};
use plywise::prelude::*;
use serde_json::json;

const MOST_PITS: usize = 7;
/// So that all the seeds of the largest board fit a `u8`.
const MOST_SEEDS: i64 = 18;
const STORE: usize = 0;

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
    /// Each player's store, then the pits by their distance from it. Unused pits stay empty.
    sides: [[u8; 1 + MOST_PITS]; 2],
    pits: u8,
    capture: Capture,
    mover: u8,
}

impl Kalah {
    fn new(pits: u8, seeds: u8, capture: Capture) -> Self {
        let mut side = [0; 1 + MOST_PITS];
        side[1..=pits.into()].fill(seeds);
        Self { sides: [side; 2], pits, capture, mover: 0 }
    }

    fn has_seeds(&self, player: Player) -> bool {
        self.sides[player][1..] != [0; MOST_PITS]
    }

    /// Sows a pit of the mover's, and returns the side and the hole that took the last seed.
    fn sow(&mut self, pit: u8) -> (Player, usize) {
        let mover = Player::from(self.mover);
        let (mut side, mut hole) = (mover, usize::from(pit));
        for _ in 0..std::mem::take(&mut self.sides[side][hole]) {
            // The opponent's store is skipped.
            let last_hole = if side == mover { STORE } else { 1 };
            (side, hole) =
                if hole == last_hole { (1 - side, self.pits.into()) } else { (side, hole - 1) };
            self.sides[side][hole] += 1;
        }
        (side, hole)
    }
}

impl Game for Kalah {
    /// A pit of the mover's, from 1, the nearest to the store.
    type Move = u8;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        // `play` empties both sides as soon as one is empty.
        if self.has_seeds(0) {
            Turn::Player(self.mover.into())
        } else {
            Turn::Over(Outcome::Points)
        }
    }

    fn moves(&self, moves: &mut Moves<u8>) {
        let side = &self.sides[usize::from(self.mover)];
        moves.extend((1..self.pits + 1).filter(|&pit| side[usize::from(pit)] > 0));
    }

    fn play(&mut self, &pit: &u8) {
        let (mover, other) = (Player::from(self.mover), Player::from(1 - self.mover));
        let (side, hole) = self.sow(pit);
        if hole != STORE {
            self.mover = 1 - self.mover;
            if side == mover && self.sides[mover][hole] == 1 {
                let opposite = &mut self.sides[other][usize::from(self.pits) + 1 - hole];
                if self.capture == Capture::Empty || *opposite > 0 {
                    self.sides[mover][STORE] += 1 + std::mem::take(opposite);
                    self.sides[mover][hole] = 0;
                }
            }
        }
        if !self.has_seeds(0) || !self.has_seeds(1) {
            for side in &mut self.sides {
                side[STORE] = side.iter().sum();
                side[1..].fill(0);
            }
        }
    }

    fn points(&self, player: Player) -> f32 {
        self.sides[player][STORE].into()
    }
}

/// The lead in stored seeds, and half a seed for each pit to choose from. At the end of a game,
/// that is the margin.
#[derive(Clone, Copy)]
struct Lead;

impl Evaluator<Kalah> for Lead {
    fn evaluate(&mut self, game: &Kalah, player: Player) -> f32 {
        let worth = |player: Player| {
            let choices = game.sides[player][1..].iter().filter(|&&seeds| seeds > 0).count();
            game.points(player) + 0.5 * choices as f32
        };
        worth(player) - worth(1 - player)
    }

    /// Extra turns, the nearest first as a farther one would spoil it, and then captures.
    fn priority(&mut self, game: &Kalah, &pit: &u8) -> i32 {
        let mover = Player::from(game.mover);
        if game.sides[mover][usize::from(pit)] == pit {
            return i32::MAX - i32::from(pit);
        }
        let mut next = *game;
        next.play(&pit);
        i32::from(next.sides[mover][STORE] - game.sides[mover][STORE]).max(1) - 1
    }

    /// Stored seeds stay stored, so at best a player gets all the others.
    fn bounds(&mut self, game: &Kalah, player: Player) -> Option<RangeInclusive<Score>> {
        let lead = game.points(player) - game.points(1 - player);
        let in_play: u8 = game.sides.iter().flat_map(|side| &side[1..]).sum();
        let in_play = f32::from(in_play);
        Some(Score::estimate(lead - in_play)?..=Score::estimate(lead + in_play)?)
    }
}

/// Player 0 sits at the bottom and sows to the right.
impl fmt::Display for Kalah {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([near, far], pits) = (self.sides, usize::from(self.pits));
        let cell = |seeds: &u8| format!("{seeds:>3}");
        let top: String = far[1..=pits].iter().map(cell).collect();
        let bottom: String = near[1..=pits].iter().rev().map(cell).collect();
        write!(f, "{:>3} |{top} |\n    |{bottom} |{:>3}", far[STORE], near[STORE])
    }
}

/// Solves Kalah, or plays it between two searches.
#[derive(Parser)]
struct Args {
    /// Pits on each side; solving is quick up to about 16 seeds a side
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u8).range(1..=MOST_PITS as i64))]
    pits: u8,
    /// Seeds in each pit
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u8).range(1..=MOST_SEEDS))]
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

fn solve(game: &Kalah, args: &Args) -> common::Result {
    let limits = args.effort.or(Limits::none());
    let (report, time) = common::timed("solving", || Solver::new(Lead).search(game, &limits));
    let report = report?;
    let margin = report.score().ok_or("the limits allow no search")?.value();
    let (line, proven, nodes) = (report.line(), report.is_proven(), report.nodes());
    if args.shared.json {
        say!("{}", json!({ "margin": margin, "proven": proven, "line": line, "nodes": nodes }));
    } else {
        let verdict = if proven { "With perfect play" } else { "As far as the search saw," };
        say!("{verdict} the first player ends {margin:+}, by the pits {line:?}.");
        say!("{} in {time:.1?}", common::count(nodes, "node"));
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
            let stores = after.sides.map(|side| side[STORE]);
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
    use plywise::arena::Arena;

    use super::testing::{checker, reference_data, sized};
    use super::*;

    /// Each side in sowing order, with its store last.
    fn position(sides: [[u8; 7]; 2], capture: Capture) -> Kalah {
        let mut game = Kalah::new(6, 0, capture);
        for (side, holes) in game.sides.iter_mut().zip(sides) {
            side[..7].copy_from_slice(&holes);
            side[..7].reverse();
        }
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
                let report = Solver::new(Lead).search(&game, &Limits::none()).unwrap();
                println!(
                    "{} pits, {} seeds, {capture:?}: {} nodes",
                    row[0],
                    row[1],
                    report.nodes()
                );
                assert!(report.is_proven());
                assert_eq!(
                    report.score().unwrap().value(),
                    f32::from(margin),
                    "{capture:?}\n{game}"
                );
            }
        }
    }

    #[test]
    fn the_rules_and_the_evaluator_pass_the_checker() {
        for capture in [Capture::Standard, Capture::Empty] {
            for (pits, seeds) in [(1, 3), (3, 9), (6, 4)] {
                checker().evaluator(&Kalah::new(pits, seeds, capture), Lead).unwrap();
            }
        }
    }

    #[test]
    #[cfg_attr(debug_assertions, ignore = "needs --release")]
    fn the_engine_beats_random_play_from_either_seat() {
        let results = Arena::new(Kalah::new(6, 4, Capture::Standard))
            .contender("engine", || Engine::new(Lead), Limits::depth(6))
            .contender("random", || Random::new(0), Limits::none())
            .random_moves(0)
            .games(100)
            .run()
            .unwrap();
        assert!(results.standing("engine").unwrap().wins() >= 98, "{results}");
    }

    #[test]
    fn the_solver_and_the_engine_agree_with_a_plain_search_to_the_end() {
        fn margin(game: &Kalah) -> f32 {
            let margins = game.legal_moves().into_iter().map(|pit| {
                let mut next = *game;
                next.play(&pit);
                margin(&next)
            });
            let best = margins.reduce(if game.mover == 0 { f32::max } else { f32::min });
            best.unwrap_or(game.points(0) - game.points(1))
        }
        for capture in [Capture::Standard, Capture::Empty] {
            for (pits, seeds) in
                [(2, 4), (2, 6), (3, 2), (3, 3), (4, 1)].into_iter().take(sized(3, 5))
            {
                let game = Kalah::new(pits, seeds, capture);
                let solved = Solver::new(Lead).search(&game, &Limits::none()).unwrap();
                let deepened = Engine::new(Lead).search(&game, &Limits::none()).unwrap();
                let expected = Score::estimate(margin(&game));
                assert_eq!((solved.score(), deepened.score()), (expected, expected), "{game}");
            }
        }
    }

    #[test]
    fn small_boards_have_their_exact_margins() {
        assert_margins(|seeds| seeds <= 12);
    }

    #[test]
    #[ignore = "slow without --release"]
    fn large_boards_have_their_exact_margins() {
        assert_margins(|seeds| seeds > 12);
    }

    #[test]
    fn leftover_seeds_go_to_their_side() {
        let mut game =
            position([[0, 0, 0, 0, 0, 1, 24], [4, 4, 4, 0, 0, 0, 11]], Capture::Standard);
        game.try_play(&1).unwrap();
        assert_eq!(game.turn(), Turn::Over(Outcome::Points));
        assert_eq!((game.points(0), game.points(1)), (25.0, 23.0));
    }

    #[test]
    fn a_last_seed_in_the_store_earns_another_turn() {
        let mut game = Kalah::new(6, 4, Capture::Standard);
        game.try_play(&4).unwrap();
        assert_eq!(game.turn(), Turn::Player(0));
        game.try_play(&1).unwrap();
        assert_eq!(game.turn(), Turn::Player(1));
    }

    #[test]
    fn the_capture_rules_differ_only_opposite_an_empty_pit() {
        let captured = |opposite, capture| {
            let mut game = position([[1, 0, 0, 0, 0, 5, 0], [5, 0, 0, 0, opposite, 0, 0]], capture);
            game.try_play(&6).unwrap();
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
