//! Searches that a worker runs a slice at a time, so that it can hear Stop between two.

use std::time::Duration;

use plywise::StopReason;
use plywise::prelude::*;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::Result;

pub const SLICE: Duration = Duration::from_millis(15);

#[wasm_bindgen]
pub struct Job(Box<dyn FnMut() -> Result<Value>>);

#[wasm_bindgen]
impl Job {
    /// Works on, and returns the answer so far. Its field `done` says whether that is the last.
    pub fn step(&mut self) -> Result<String> {
        Ok((self.0)()?.to_string())
    }
}

impl Job {
    /// Work that is done by calling `slice` until its answer says `done`.
    pub fn in_slices(slice: impl FnMut() -> Result<Value> + 'static) -> Self {
        Self(Box::new(slice))
    }

    /// Work that is quick enough to be one slice.
    pub fn at_once(mut work: impl FnMut() -> Result<Value> + 'static) -> Self {
        Self::in_slices(move || {
            let mut answer = work()?;
            answer["done"] = true.into();
            Ok(answer)
        })
    }
}

/// A way to choose a move.
pub enum Bot<G: Game> {
    /// It scores no move.
    Blind(Box<dyn Search<G>>),
    /// It starts anew at each call, so it has to be quick.
    Quick(Box<dyn Analyze<G>>, Limits),
    /// It goes on where it stopped.
    Sliced(Box<dyn Analyze<G>>, Limits),
    /// It goes on too, but the wins and losses that it proves need not be the quickest.
    MonteCarlo(Box<dyn Analyze<G>>, Limits),
}

impl<G: Game + 'static> Bot<G> {
    /// The job of scoring every move of `game`, which the page knows by `name`.
    pub fn think(self, game: G, name: fn(&G::Move) -> Value) -> Job {
        let finds_quickest = !matches!(self, Self::MonteCarlo(..));
        let describe = move |reports: &[Report<G::Move>], nodes| {
            describe(reports, nodes, name, finds_quickest)
        };
        match self {
            Self::Blind(mut search) => {
                Job::at_once(move || Ok(describe(&[search.search(&game, &Limits::none())?], 0)))
            }
            Self::Quick(mut search, limits) => Job::at_once(move || {
                let reports = search.analyze(&game, &limits, usize::MAX)?;
                Ok(describe(&reports, reports[0].nodes()))
            }),
            Self::Sliced(mut search, limits) | Self::MonteCarlo(mut search, limits) => {
                let mut budget = limits.start();
                Job::in_slices(move || {
                    let left = budget.remaining();
                    let time_left = left.max_time().unwrap_or(Duration::MAX);
                    let slice = left.with_time(time_left.min(SLICE));
                    let reports = search.analyze(&game, &slice, usize::MAX)?;
                    budget.charge(reports[0].nodes());
                    let is_cut_short = reports[0].stop_reason() == StopReason::Time;
                    let mut answer = describe(&reports, budget.nodes());
                    answer["done"] = (!is_cut_short || time_left <= SLICE).into();
                    Ok(answer)
                })
            }
        }
    }
}

/// `reports` has the best first.
fn describe<M>(
    reports: &[Report<M>],
    nodes: u64,
    name: fn(&M) -> Value,
    finds_quickest: bool,
) -> Value {
    let moves = reports.iter().map(|report| {
        let score = report.score();
        json!({
            "move": name(report.best_move()),
            "value": score.map(Score::value),
            "winIn": score.and_then(Score::win_in),
            "lossIn": score.and_then(Score::loss_in),
            "proven": report.is_proven(),
            "mayEndSooner": !(finds_quickest && report.is_proven()),
            "line": report.line().iter().map(name).collect::<Value>(),
            "best": score.is_some() && score == reports[0].score(),
        })
    });
    json!({
        "moves": moves.collect::<Value>(),
        "depth": reports[0].depth(),
        "nodes": nodes,
    })
}
