//! Pig, for two to four players: a game with dice.
//!
//! Roll as often as you dare. Each roll adds to the stake, and holding banks it, but a 1 loses it
//! and ends the turn. The first to reach the goal wins.

#[path = "../common/mod.rs"]
mod common;
mod solved;
#[cfg(test)]
#[path = "../../tests/common/mod.rs"]
mod testing;

use std::ops::RangeInclusive;
use std::process::ExitCode;

use clap::{Parser, value_parser};
use common::{Effort, SearchKind, Shared, Table, progress_bar, say};
use plywise::Error;
use plywise::prelude::*;
use serde_json::json;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Pig {
    banked: [u16; 4],
    stake: u16,
    goal: u16,
    players: u8,
    mover: u8,
    is_rolling: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Move {
    Roll,
    Hold,
    Face(u8),
}

impl Pig {
    fn new(players: u8, goal: u16) -> Self {
        Self { banked: [0; 4], stake: 0, goal, players, mover: 0, is_rolling: false }
    }

    fn end_turn(&mut self, gain: u16) {
        self.banked[usize::from(self.mover)] += gain;
        self.stake = 0;
        self.mover = (self.mover + 1) % self.players;
    }
}

impl Game for Pig {
    type Move = Move;

    fn players(&self) -> usize {
        self.players.into()
    }

    fn turn(&self) -> Turn {
        let mover = Player::from(self.mover);
        if self.is_rolling {
            Turn::Chance
        } else if self.banked[mover] + self.stake >= self.goal {
            Turn::Over(Outcome::Win(mover))
        } else {
            Turn::Player(mover)
        }
    }

    fn moves(&self, moves: &mut Moves<Move>) {
        if self.is_rolling {
            // The faces are equally likely, which is the default `weight`.
            moves.extend((1..=6).map(Move::Face));
        } else {
            moves.push(Move::Roll);
            moves.extend((self.stake > 0).then_some(Move::Hold));
        }
    }

    fn play(&mut self, &mv: &Move) {
        self.is_rolling = mv == Move::Roll;
        match mv {
            Move::Roll => {}
            Move::Hold => self.end_turn(self.stake),
            Move::Face(1) => self.end_turn(0),
            Move::Face(pips) => self.stake += u16::from(pips),
        }
    }
}

/// A guess at the chance of winning, from how many turns each player still needs.
#[derive(Clone, Copy)]
struct Race;

/// What a well-played turn banks on average.
const POINTS_A_TURN: f32 = 8.0;

impl Evaluator<Pig> for Race {
    fn evaluate(&mut self, game: &Pig, player: Player) -> f32 {
        let (players, mover) = (game.players(), Player::from(game.mover));
        let stake = f32::from(game.stake);
        // Rolling on pays up to a stake of 20, by less and less.
        let this_turn = stake + POINTS_A_TURN * (1.0 - stake / 20.0).max(0.0).powi(2);
        let needs = |who: Player| {
            let wait = ((who + players - mover) % players) as f32 / players as f32;
            let gain = if who == mover { this_turn } else { POINTS_A_TURN };
            f32::from(game.goal - game.banked[who]) - gain + POINTS_A_TURN * (2.0 + wait)
        };
        let own = needs(player);
        // A lead counts for less in a longer race, whose luck grows as its square root.
        let odds = |rival: f32| ((own - rival) / (2.0 * (own + rival).sqrt())).exp();
        1.0 / (0..players).map(|who| odds(needs(who))).sum::<f32>()
    }

    /// A win counts as 1 and a loss as 0, so every value is a chance of winning.
    fn range(&self) -> Option<RangeInclusive<f32>> {
        Some(0.0..=1.0)
    }
}

/// The rule of thumb that banks the most points a turn. Anything that chooses a move is a `Search`.
struct HoldAt20;

impl Search<Pig> for HoldAt20 {
    fn search(&mut self, game: &Pig, _: &Limits) -> Result<Report<Move>, Error> {
        Ok(Report::new(if game.stake >= 20 { Move::Hold } else { Move::Roll }))
    }
}

/// Plays one game with `search` in `seat` and hold-at-20 in the others.
fn wins(
    mut game: Pig,
    search: &mut dyn Search<Pig>,
    seat: Player,
    limits: &Limits,
    seed: u64,
) -> Result<bool, Error> {
    let mut rivals = [HoldAt20, HoldAt20, HoldAt20];
    let mut seats: Vec<&mut dyn Search<Pig>> =
        rivals[..game.players() - 1].iter_mut().map(|rival| rival as _).collect();
    seats.insert(seat, search);
    Ok(play_out(&mut game, &mut seats, limits, seed, |_, _| {})? == Outcome::Win(seat))
}

/// Plays Pig with a search in each seat in turn, against players who hold at 20.
#[derive(Parser)]
struct Args {
    /// Players at the table
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u8).range(2..=4))]
    players: u8,
    /// The points that win
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u16).range(1..=1000))]
    goal: u16,
    /// Solve the game for two, and print the first player's chance under optimal play
    #[arg(long, conflicts_with_all = ["players", "games", "search", "depth", "time", "nodes"])]
    solve: bool,
    /// Games in each seat
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// The search [default: expectimax for two players, max-n for more]
    #[arg(long)]
    search: Option<SearchKind>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        if args.solve {
            return solved::print(args.goal, args.shared.json);
        }
        let game = Pig::new(args.players, args.goal);
        let fitting = if args.players == 2 { SearchKind::Expectimax } else { SearchKind::MaxN };
        let kind = args.search.unwrap_or(fitting);
        let mut search = kind.build(Race, args.shared.seed);
        let limits = args.effort.or(Limits::depth(2));
        let mut seeds = Rng::new(args.shared.seed);

        let bar = progress_bar(u64::from(args.games) * u64::from(args.players), "games");
        let mut table = Table::new(&["seat", &format!("{kind} wins"), "hold-at-20 wins"]);
        for seat in 0..game.players() {
            let (mut searched, mut held) = (0, 0);
            for _ in 0..args.games {
                let dice = seeds.next_u64();
                searched += u32::from(wins(game, &mut search, seat, &limits, dice)?);
                held += u32::from(wins(game, &mut HoldAt20, seat, &limits, dice)?);
                bar.inc(1);
            }
            let share = |won| format!("{:.1}%", 100.0 * f64::from(won) / f64::from(args.games));
            table.row(&[&seat, &share(searched), &share(held)]);
            if args.shared.json {
                let row = json!({
                    "seat": seat, "games": args.games, "search": searched, "hold_at_20": held
                });
                bar.suspend(|| say!("{row}"));
            }
        }
        bar.finish_and_clear();
        if !args.shared.json {
            say!("Pig to {}, {} games a seat with the same dice\n\n{table}", args.goal, args.games);
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use plywise::tables::Consulting;

    use super::testing::{checker, reference_data, sized};
    use super::*;

    fn first_players_chance(search: &mut dyn Search<Pig>, goal: u16, depth: u32) -> (f32, u64) {
        let report = search.search(&Pig::new(2, goal), &Limits::depth(depth)).unwrap();
        (report.score().unwrap().value(), report.nodes())
    }

    /// The first player's chance for the goals in `goals`, by another program's value iteration.
    fn optimal_values(goals: RangeInclusive<u16>) -> Vec<(u16, f64)> {
        let Some(path) = reference_data("pig/first_player_win.tsv") else { return Vec::new() };
        let table = std::fs::read_to_string(path).unwrap();
        let rows = table.lines().filter(|line| !line.starts_with('#'));
        let rows: Vec<(u16, f64)> = rows
            .map(|row| row.split_once('\t').unwrap())
            .map(|(goal, chance)| (goal.parse().unwrap(), chance.parse().unwrap()))
            .filter(|(goal, _)| goals.contains(goal))
            .collect();
        assert!(!rows.is_empty());
        rows
    }

    fn assert_optimal_values(goals: RangeInclusive<u16>, depth: u32) {
        for (goal, optimal) in optimal_values(goals) {
            let mut expectimax = Expectimax::new(Race).min_probability(0.0);
            for (name, search) in [
                ("Expectimax", &mut expectimax as &mut dyn Search<Pig>),
                ("Engine", &mut Engine::new(Race)),
            ] {
                let (chance, nodes) = first_players_chance(search, goal, depth);
                println!("goal {goal}, {name}: {chance} for {optimal}, {nodes} nodes");
                assert!(
                    (f64::from(chance) - optimal).abs() < 1e-4,
                    "goal {goal}, {name}: {chance}"
                );
            }
        }
    }

    /// Asserts that `search` wins more than its share, by three standard errors.
    fn assert_beats_hold_at_20(search: &mut dyn Search<Pig>, players: u8, depth: u32, games: u32) {
        let (game, limits) = (Pig::new(players, 100), Limits::depth(depth));
        let seat = |number| number as usize % game.players();
        let won = (0..games).filter(|&n| wins(game, search, seat(n), &limits, n.into()).unwrap());
        let (won, games, fair) = (won.count() as f64, f64::from(games), 1.0 / f64::from(players));
        println!("{players} players: {won} of {games}");
        assert!(
            won > games * fair + 3.0 * (games * fair * (1.0 - fair)).sqrt(),
            "{won} of {games}"
        );
    }

    #[test]
    fn the_rules_and_the_evaluator_pass_the_checker() {
        for (players, goal) in [(2, 1), (2, 100), (3, 20), (4, 100)] {
            checker().evaluator(&Pig::new(players, goal), Race).unwrap();
        }
    }

    #[test]
    fn values_approach_optimal_play_for_small_goals() {
        assert_optimal_values(2..=10, 30);
    }

    #[test]
    fn the_table_holds_optimal_play_and_searches_consult_it() {
        for (goal, optimal) in optimal_values(2..=sized(10, 100)) {
            let table = solved::solve(goal).unwrap();
            let chance = table.expected_value(&Pig::new(2, goal), 0).unwrap();
            assert!((chance - optimal).abs() < 1e-8, "goal {goal}: {chance}");
            let mut search = Expectimax::new(Consulting::new(table, Race));
            assert!(
                (f64::from(first_players_chance(&mut search, goal, 2).0) - optimal).abs() < 1e-6
            );
        }
    }

    #[test]
    #[ignore = "slow without --release"]
    fn values_approach_optimal_play_for_larger_goals() {
        assert_optimal_values(20..=25, 50);
    }

    #[test]
    #[cfg_attr(debug_assertions, ignore = "needs --release")]
    fn expectimax_beats_hold_at_20() {
        assert_beats_hold_at_20(&mut Expectimax::new(Race), 2, 2, 4000);
    }

    #[test]
    #[ignore = "slow without --release"]
    fn searches_beat_hold_at_20_at_every_table() {
        assert_beats_hold_at_20(&mut Expectimax::new(Race), 2, 3, 10_000);
        for players in [3, 4] {
            assert_beats_hold_at_20(&mut MaxN::new(Race), players, 2, 2400);
        }
    }

    #[test]
    fn a_one_loses_the_stake_and_holding_banks_it() {
        let mut game = Pig::new(3, 100);
        let (roll, face) = (Move::Roll, Move::Face);
        for mv in [roll, face(6), roll, face(1), roll, face(4), roll, face(5), Move::Hold] {
            game.try_play(&mv).unwrap();
        }
        assert_eq!((game.banked, game.turn()), ([0, 9, 0, 0], Turn::Player(2)));
    }

    #[test]
    fn max_n_shares_out_pig_to_2_by_who_rolls_first() {
        // Each roll wins five times in six, so the first of n players wins (5/6) / (1 − 6⁻ⁿ).
        for players in 2..=4 {
            let report = MaxN::new(Race).search(&Pig::new(players, 2), &Limits::depth(12)).unwrap();
            let expected = 5.0 / 6.0 / (1.0 - 6_f32.powi(-i32::from(players)));
            assert!((report.score().unwrap().value() - expected).abs() < 1e-6);
        }
    }
}
