//! Tic-tac-toe and Connect Four.

use std::fmt::Display;
use std::time::Duration;

use clap::ValueEnum;
use plywise::games::connect_four::{Column, ConnectFour, Threats};
use plywise::games::tic_tac_toe::{Histogram, TicTacToe};
use plywise::prelude::*;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::job::{Bot, Job};
use crate::levels::Level;
use crate::{Result, choice, unknown};

/// How a game of marks in a row is drawn.
trait Board: Game + Display {
    const COLUMNS: usize;
    const ROWS: usize;
    /// The length of the line to light up at the end.
    const RUN: usize;

    /// Rows count from the top.
    fn owner(&self, row: usize, column: usize) -> Option<Player>;

    /// The button that plays `mv`, from 0.
    fn place(mv: &Self::Move) -> Value;

    fn cells(&self) -> Vec<Option<Player>> {
        let cells = 0..Self::ROWS * Self::COLUMNS;
        cells.map(|cell| self.owner(cell / Self::COLUMNS, cell % Self::COLUMNS)).collect()
    }
}

impl Board for TicTacToe {
    const COLUMNS: usize = 3;
    const ROWS: usize = 3;
    const RUN: usize = 3;

    fn owner(&self, row: usize, column: usize) -> Option<Player> {
        self.mark(3 * row + column)
    }
    fn place(cell: &u8) -> Value {
        (*cell).into()
    }
}

impl Board for ConnectFour {
    const COLUMNS: usize = 7;
    const ROWS: usize = 6;
    const RUN: usize = 4;

    fn owner(&self, row: usize, column: usize) -> Option<Player> {
        self.disc(column, Self::ROWS - 1 - row)
    }
    fn place(column: &Column) -> Value {
        column.index().into()
    }
}

fn view<G: Board>(game: &G) -> String {
    let (mover, winner) = match game.turn() {
        Turn::Player(player) => (Some(player), None),
        Turn::Over(Outcome::Win(player)) => (None, Some(player)),
        Turn::Over(Outcome::Loss(player)) => (None, Some(1 - player)),
        _ => (None, None),
    };
    let legal = if mover.is_some() { game.legal_moves() } else { Moves::new() };
    let moves = legal.iter().map(|mv| {
        let mut next = game.clone();
        next.play(mv);
        json!({ "place": G::place(mv), "next": next.to_string() })
    });
    let view = json!({
        "position": game.to_string(),
        "cells": game.cells(),
        "mover": mover,
        "winner": winner,
        "lit": winner.map_or(Vec::new(), |winner| cells_in_runs(game, winner)),
        "moves": moves.collect::<Value>(),
    });
    view.to_string()
}

fn cells_in_runs<G: Board>(game: &G, player: Player) -> Vec<usize> {
    let run = |start: usize, (down, across): (usize, isize)| {
        let held = |step: usize| {
            let row = start / G::COLUMNS + down * step;
            let column = (start % G::COLUMNS).checked_add_signed(across * step as isize)?;
            (row < G::ROWS && column < G::COLUMNS && game.owner(row, column) == Some(player))
                .then_some(row * G::COLUMNS + column)
        };
        (0..G::RUN).map(held).collect::<Option<Vec<_>>>()
    };
    let runs_from = |start| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|way| run(start, way));
    (0..G::ROWS * G::COLUMNS).flat_map(runs_from).flatten().flatten().collect()
}

/// The view of `position`, or of a new game.
#[wasm_bindgen]
pub fn tic_tac_toe_view(position: Option<String>) -> Result<String> {
    Ok(view(&position.map_or(Ok(TicTacToe::default()), |text| text.parse())?))
}

#[wasm_bindgen]
pub fn tic_tac_toe_levels() -> String {
    let names = Level::value_variants().iter().filter_map(Level::to_possible_value);
    let choices = names.map(|level| {
        let id = level.get_name();
        let name = id[..1].to_uppercase() + &id[1..].replace('-', " ");
        choice(id, &name, &level.get_help().map_or(String::new(), |help| format!("{help}.")))
    });
    choices.collect::<Value>().to_string()
}

#[wasm_bindgen]
pub fn tic_tac_toe_job(position: &str, level: &str, seed: u32) -> Result<Job> {
    let level = Level::from_str(level, false).map_err(|_| unknown(level))?;
    let bot = match level.analyzer(seed.into()) {
        Some(search) => Bot::Quick(search, level.limits()),
        None => Bot::Blind(level.search(seed.into())),
    };
    Ok(bot.think(position.parse()?, TicTacToe::place))
}

/// The terms of the histogram heuristic for `player`, in its form for one ply or for two. With a
/// `cell`, they are those behind that move's score: of the board at the end of its expected line.
#[wasm_bindgen]
pub fn histogram_terms(
    position: &str,
    player: Player,
    plies: u32,
    cell: Option<u8>,
) -> Result<String> {
    let mut game: TicTacToe = position.parse()?;
    let (level, mut histogram) = match plies {
        2 => (Level::TwoPlyHistogram, Histogram::two_ply()),
        _ => (Level::OnePlyHistogram, Histogram::one_ply()),
    };
    let mut line = Vec::new();
    if let Some((cell, mut search)) = cell.zip(level.analyzer(0)) {
        let reports = search.analyze(&game, &level.limits(), usize::MAX)?;
        let report = reports.iter().find(|report| *report.best_move() == cell);
        line.extend(report.into_iter().flat_map(Report::line));
    }
    line.iter().for_each(|cell| game.play(cell));
    let terms = histogram
        .explain(&game, player)
        .into_iter()
        .map(|term| json!({ "name": term.name(), "weight": term.weight(), "lines": term.value() }));
    let total = histogram.evaluate(&game, player);
    Ok(json!({ "terms": terms.collect::<Value>(), "total": total, "line": line }).to_string())
}

/// The view of `position`, or of a new game.
#[wasm_bindgen]
pub fn connect_four_view(position: Option<String>) -> Result<String> {
    Ok(view(&position.map_or(Ok(ConnectFour::default()), |text| text.parse())?))
}

#[wasm_bindgen]
pub fn connect_four_levels() -> String {
    let levels = json!([
        choice("random", "Random", "Any column with room."),
        choice("easy", "Easy", "Sees its own move and your reply."),
        choice("medium", "Medium", "Looks six moves ahead."),
        choice("hard", "Hard", "Looks as far ahead as a second allows."),
        choice("mcts", "Monte Carlo", "Knows only the rules, and plays random games for a second."),
        choice("tireless", "Tireless", "Thinks until every move is proven, or you press Stop."),
    ]);
    levels.to_string()
}

#[wasm_bindgen]
pub fn connect_four_job(position: &str, level: &str, seed: u32) -> Result<Job> {
    let seed = seed.into();
    let engine =
        |limits| Bot::Sliced(Box::new(Engine::new(Threats::default()).random_ties(seed)), limits);
    let second = Limits::time(Duration::from_secs(1));
    let bot = match level {
        "random" => Bot::Blind(Box::new(Random::new(seed))),
        "easy" => engine(Limits::depth(2)),
        "medium" => engine(Limits::depth(6)),
        "hard" => engine(second),
        "mcts" => Bot::MonteCarlo(Box::new(Mcts::new(seed)), second),
        "tireless" => engine(Limits::none()),
        _ => return Err(unknown(level)),
    };
    Ok(bot.think(position.parse()?, ConnectFour::place))
}
