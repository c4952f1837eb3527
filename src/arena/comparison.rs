//! Every search on one position: what each found, and what it cost.

use std::fmt;
use std::time::Duration;

use super::table::{TextColumn, aligned, one_line};
use crate::core::clock::Instant;
use crate::puzzle::{
    AStar, Beam, Bfs, Dfs, Heuristic, IdaStar, Iddfs, Lookahead, PuzzleSearch, Solution,
};
use crate::search::common::root_player;
use crate::search::{AlphaBeta, Engine, Expectimax, MaxN, Mcts, Minimax, Random, Solver};
use crate::{Error, Evaluator, Game, Limits, Report, Score, Search};

const DEPTHLESS_NODES: u64 = 1_000_000;

/// Runs every game search on `game`, one after another, each within `limits`.
///
/// The rows are `random`, `minimax`, `alpha-beta`, `engine`, `expectimax`, `max-n`, `solver` and
/// `mcts`, with default options and `seed`. The last two search to the end of the game, so they are
/// not given the depth; with no limit of time or nodes, they get a million nodes. `Minimax` visits
/// every position to the depth, so in a wide game, limit the time too.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::connect_four::{ConnectFour, Threats};
/// use plywise::prelude::*;
///
/// let limits = Limits::depth(4).with_nodes(10_000);
/// let table = plywise::arena::compare(&ConnectFour::default(), Threats::default(), &limits, 1)?;
/// println!("{table}");
/// assert!(table.row("engine").unwrap().nodes() < table.row("minimax").unwrap().nodes());
/// # }
/// # Ok::<(), plywise::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::GameOver`], [`Error::ChanceAtRoot`] or [`Error::ZeroDepth`] if there is nothing to
/// choose. Any other error stands in the row of the search that met it.
pub fn compare<G: Game, E: Evaluator<G> + Clone>(
    game: &G,
    evaluator: E,
    limits: &Limits,
    seed: u64,
) -> Result<Comparison<Report<G::Move>>, Error> {
    root_player(game, limits)?;
    let mut depthless = limits.clone().without_depth();
    if limits.max_time().is_none() && limits.max_nodes().is_none() {
        depthless = depthless.with_nodes(DEPTHLESS_NODES);
    }
    let mut table = Comparison { rows: Vec::<Measurement<Report<_>>>::new() };
    let mut add = |name, search: &mut dyn Search<G>, limits| {
        table.add(name, || search.search(game, limits));
    };
    add("random", &mut Random::new(seed), limits);
    add("minimax", &mut Minimax::new(evaluator.clone()), limits);
    add("alpha-beta", &mut AlphaBeta::new(evaluator.clone()), limits);
    add("engine", &mut Engine::new(evaluator.clone()), limits);
    add("expectimax", &mut Expectimax::new(evaluator.clone()), limits);
    add("max-n", &mut MaxN::new(evaluator.clone()), limits);
    add("solver", &mut Solver::new(evaluator), &depthless);
    add("mcts", &mut Mcts::new(seed), &depthless);
    Ok(table)
}

/// Runs every puzzle search on `start`, one after another, each within `limits`.
///
/// The rows are `bfs`, `dfs`, `iddfs`, `a-star`, `ida-star`, `beam` and `lookahead`, with default
/// options. A search that gives up has its error in its row.
pub fn compare_puzzle<G: Game + Eq, H: Heuristic<G> + Clone>(
    start: &G,
    heuristic: H,
    limits: &Limits,
) -> Comparison<Solution<G::Move>> {
    let mut table = Comparison { rows: Vec::<Measurement<Solution<_>>>::new() };
    let mut add = |name, search: &mut dyn PuzzleSearch<G>, is_optimal| {
        table.add(name, is_optimal, || search.solve(start, limits));
    };
    add("bfs", &mut Bfs::new(), true);
    add("dfs", &mut Dfs::new(), false);
    add("iddfs", &mut Iddfs::new(), true);
    add("a-star", &mut AStar::new(heuristic.clone()), true);
    add("ida-star", &mut IdaStar::new(heuristic.clone()), true);
    add("beam", &mut Beam::new(heuristic.clone()), false);
    add("lookahead", &mut Lookahead::new(heuristic), false);
    table
}

/// What [`compare`] or [`compare_puzzle`] measured. `T` is a [`Report`] or a [`Solution`].
///
/// It prints as a table, with the errors below.
#[derive(Debug)]
pub struct Comparison<T> {
    rows: Vec<Measurement<T>>,
}

/// One search's row of a [`Comparison`].
#[derive(Debug)]
pub struct Measurement<T> {
    name: String,
    result: Result<T, Error>,
    nodes: u64,
    time: Duration,
    is_optimal: bool,
}

/// A table with no rows, for searches of your own choosing.
impl<T> Default for Comparison<T> {
    fn default() -> Self {
        Self { rows: Vec::new() }
    }
}

impl<T> Comparison<T> {
    /// The rows, in the order that they were run.
    pub fn rows(&self) -> &[Measurement<T>] {
        &self.rows
    }

    /// The first row of this name.
    pub fn row(&self, name: &str) -> Option<&Measurement<T>> {
        self.rows.iter().find(|row| row.name == name)
    }

    /// Lays the table out, with the columns that `cells` fills after the names.
    fn text<const N: usize>(
        &self,
        headings: [&str; N],
        cells: impl Fn(&Measurement<T>, &T) -> [String; N],
    ) -> String {
        let headings = ["search"].into_iter().chain(headings).chain(["nodes", "ms", "nodes/s"]);
        let mut columns: Vec<TextColumn> = headings.map(|text| vec![text.to_owned()]).collect();
        let mut errors = String::new();
        for row in &self.rows {
            let mut line = vec![row.name.clone()];
            match &row.result {
                Ok(found) => line.extend(cells(row, found).into_iter().chain(row.costs())),
                Err(error) => {
                    line.push("gave up".to_owned());
                    errors += &format!("\n{}", one_line(&format!("{}: {error}", row.name)));
                }
            }
            line.resize(columns.len(), String::new());
            columns.iter_mut().zip(line).for_each(|(column, cell)| column.push(one_line(&cell)));
        }
        let lines = aligned(&columns);
        let table = lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n");
        if errors.is_empty() { table } else { format!("{table}\n{errors}") }
    }
}

impl<M> Comparison<Report<M>> {
    /// Times `search` and adds its row: for a search of your own, or one with options.
    pub fn add(
        &mut self,
        name: impl Into<String>,
        search: impl FnOnce() -> Result<Report<M>, Error>,
    ) {
        self.rows.push(Measurement::of(name.into(), search, Report::nodes));
    }

    /// The table, with the moves as `name` writes them. `Display` uses their `Debug`.
    pub fn to_string_with(&self, name: impl Fn(&M) -> String) -> String {
        self.text(["move", "value", "depth"], |_, report| {
            let value = match report.score() {
                Some(Score::DRAW) if report.is_proven() => "draw".to_owned(),
                Some(score) if score.value().fract() == 0.0 => score.to_string(),
                Some(score) => format!("{score:.2}"),
                None => "?".to_owned(),
            };
            [name(report.best_move()), value, report.depth().to_string()]
        })
    }
}

impl<M> Comparison<Solution<M>> {
    /// Times `solve` and adds its row. `is_optimal` says whether it promises a best solution.
    pub fn add(
        &mut self,
        name: impl Into<String>,
        is_optimal: bool,
        solve: impl FnOnce() -> Result<Solution<M>, Error>,
    ) {
        let row = Measurement::of(name.into(), solve, Solution::nodes);
        self.rows.push(Measurement { is_optimal, ..row });
    }
}

impl<M: fmt::Debug> fmt::Display for Comparison<Report<M>> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_string_with(|mv| format!("{mv:?}")))
    }
}

impl<M> fmt::Display for Comparison<Solution<M>> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(["length", "optimal"], |row, solution| {
            let optimal = if row.is_optimal { "yes" } else { "" };
            [grouped(solution.moves().len() as u64), optimal.to_owned()]
        }))
    }
}

impl<T> Measurement<T> {
    fn of(name: String, work: impl FnOnce() -> Result<T, Error>, nodes: fn(&T) -> u64) -> Self {
        let began = Instant::now();
        let result = work();
        let time = began.elapsed();
        Self { name, nodes: result.as_ref().map_or(0, nodes), result, time, is_optimal: false }
    }

    /// The name of the search.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the search found.
    ///
    /// # Errors
    ///
    /// The error that it returned instead.
    pub fn result(&self) -> Result<&T, &Error> {
        self.result.as_ref()
    }

    /// The positions that it visited, or 0 after an error.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long it took.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Its speed, or 0 if the clock saw no time pass.
    pub fn nodes_per_second(&self) -> f64 {
        if self.time.is_zero() { 0.0 } else { self.nodes as f64 / self.time.as_secs_f64() }
    }

    fn costs(&self) -> [String; 3] {
        let milliseconds = format!("{:.2}", 1000.0 * self.time.as_secs_f64());
        [grouped(self.nodes), milliseconds, grouped(self.nodes_per_second() as u64)]
    }
}

impl<M> Measurement<Solution<M>> {
    /// Whether the search promises the fewest moves, where each costs 1 and the heuristic never
    /// overestimates.
    pub fn is_optimal(&self) -> bool {
        self.is_optimal
    }
}

/// `1,234,567`.
fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
