//! The arena, through the public API.

#[path = "../common/child.rs"]
mod child;
#[path = "../common/mod.rs"]
mod common;

mod charts;
mod clocks;
mod comparison;
mod difficulty;
mod endings;
mod forfeits;
mod pairing;
mod records;
mod released;
mod repeats;
mod shards;
mod statistics;
mod stress;
mod toys;

use plywise::arena::{Record, Results};

/// Everything that a run decides, which is all but its times.
fn fingerprint(results: &Results, players: usize) -> Vec<String> {
    let game = |record: &Record| {
        let seat =
            |player| (record.contender(player), record.verdict(player), record.points(player));
        let seats: Vec<_> = (0..players).map(seat).collect();
        format!("{} {} {:?} {seats:?}", record.number(), record.length(), record.ending())
    };
    let standings = results.standings().iter().map(|s| {
        format!("{} {:?} {:?} {}", s.name(), s.score(), s.mean_points(), s.nodes_per_move())
    });
    let sprt = format!("{:?}", results.sprt());
    results.records().iter().map(game).chain(standings).chain([sprt]).collect()
}
