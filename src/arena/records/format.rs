//! The format. Its types are its own, so that a refactor elsewhere cannot change it.
//!
//! Version 2 adds clocks and normalised Elo, which a reader of version 1 would silently drop. A run
//! with neither is written as version 1.

use std::num::NonZeroU32;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::arena::move_log::MoveLog;
use crate::arena::record::{Effort, Seat};
use crate::arena::setup::{ContenderInfo, Setup, Shard};
use crate::arena::{Ending, Record, Sprt, Verdict};
use crate::core::game_clock::GameClock;

pub(super) const FORMAT: &str = "plywise-arena";
pub(super) const NEWEST_VERSION: u64 = 2;

/// What the first line of every version has.
#[derive(Deserialize)]
pub(super) struct FormatTag {
    pub format: Option<String>,
    pub version: Option<u64>,
}

/// Numbers that may need all 64 bits are text, since many readers of JSON would round them.
#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    format: String,
    version: u64,
    label: String,
    contenders: Vec<ContenderFields>,
    seed: String,
    rounds: u64,
    sides: Vec<usize>,
    starts: usize,
    starts_hash: String,
    random_moves: u32,
    move_cap: u32,
    sprt: Option<SprtFields>,
    shards: u32,
    shard: u32,
}

#[derive(Serialize, Deserialize)]
struct ContenderFields {
    name: String,
    depth: Option<u32>,
    nodes: Option<u64>,
    nanos: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<ClockFields>,
}

#[derive(Serialize, Deserialize)]
struct ClockFields {
    nanos: u64,
    increment_nanos: u64,
    moves_to_go: Option<NonZeroU32>,
}

#[derive(Serialize, Deserialize)]
struct SprtFields {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    normalized: bool,
}

impl ContenderFields {
    fn new(ContenderInfo { name, depth, nodes, time, clock }: &ContenderInfo) -> Self {
        let clock = clock.map(|GameClock { left, increment, moves_to_go }| ClockFields {
            nanos: nanos(left),
            increment_nanos: nanos(increment),
            moves_to_go: moves_to_go.and_then(NonZeroU32::new),
        });
        Self { name: name.clone(), depth: *depth, nodes: *nodes, nanos: time.map(nanos), clock }
    }

    fn open(self) -> ContenderInfo {
        let Self { name, depth, nodes, nanos, clock } = self;
        let clock = clock.map(|ClockFields { nanos, increment_nanos, moves_to_go }| GameClock {
            left: Duration::from_nanos(nanos),
            increment: Duration::from_nanos(increment_nanos),
            moves_to_go: moves_to_go.map(NonZeroU32::get),
        });
        ContenderInfo { name, depth, nodes, time: nanos.map(Duration::from_nanos), clock }
    }
}

impl Header {
    pub fn new(setup: &Setup, shard: Shard) -> Self {
        let needs_version_2 = setup.entries.iter().any(|entry| entry.clock.is_some())
            || setup.sprt.is_some_and(|test| test.is_normalized);
        Self {
            format: FORMAT.to_owned(),
            version: if needs_version_2 { 2 } else { 1 },
            label: setup.label.clone(),
            contenders: setup.entries.iter().map(ContenderFields::new).collect(),
            seed: setup.seed.to_string(),
            rounds: setup.rounds,
            sides: setup.sides.clone(),
            starts: setup.starts,
            starts_hash: format!("{:016x}", setup.starts_hash),
            random_moves: setup.random_moves,
            move_cap: setup.move_cap,
            sprt: setup.sprt.map(|Sprt { elo0, elo1, alpha, beta, is_normalized }| SprtFields {
                elo0,
                elo1,
                alpha,
                beta,
                normalized: is_normalized,
            }),
            shards: shard.count,
            shard: shard.index,
        }
    }

    pub fn open(self) -> Result<(Setup, Shard), String> {
        let setup = Setup {
            label: self.label,
            sides: self.sides,
            starts: self.starts,
            starts_hash: hexadecimal("starts_hash", &self.starts_hash)?,
            entries: self.contenders.into_iter().map(ContenderFields::open).collect(),
            seed: self.seed.parse().map_err(|_| "`seed` must be a whole number of 64 bits")?,
            rounds: self.rounds,
            random_moves: self.random_moves,
            move_cap: self.move_cap,
            sprt: self.sprt.map(|SprtFields { elo0, elo1, alpha, beta, normalized }| Sprt {
                elo0,
                elo1,
                alpha,
                beta,
                is_normalized: normalized,
            }),
        };
        let shard = Shard { index: self.shard, count: self.shards };
        setup.validate().and(shard.validate()).map_err(|error| error.to_string())?;
        Ok((setup, shard))
    }

    /// A field in which this is not `expected`, with both values.
    pub fn difference(&self, expected: &Self) -> Option<String> {
        let [found, expected] = [self, expected].map(|it| serde_json::to_value(it).ok());
        first_difference(&found?, &expected?)
            .map(|(field, found, expected)| format!("`{}` is {found}, not {expected}", &field[1..]))
    }
}

fn first_difference<'a>(a: &'a Value, b: &'a Value) -> Option<(String, &'a Value, &'a Value)> {
    let within = |step: String, a, b| first_difference(a, b).map(|(at, a, b)| (step + &at, a, b));
    match (a, b) {
        (Value::Object(ours), Value::Object(theirs)) => {
            let mut names = ours.keys().chain(theirs.keys()).filter(|name| *name != "version");
            names.find_map(|name| within(format!(".{name}"), &a[name], &b[name]))
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len()).find_map(|index| within(format!("[{index}]"), &a[index], &b[index]))
        }
        _ => (a != b).then(|| (String::new(), a, b)),
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct GameLine {
    game: u64,
    round: u64,
    start: usize,
    ending: EndingName,
    seats: Vec<SeatLine>,
    moves: Vec<u32>,
    check: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum EndingName {
    Rules,
    Repetition,
    MoveCap,
    Forfeit { player: usize, reason: String },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Verdict", rename_all = "snake_case")]
enum VerdictName {
    Win,
    Draw,
    Loss,
}

#[derive(Serialize, Deserialize)]
struct SeatLine {
    contender: String,
    #[serde(with = "VerdictName")]
    verdict: Verdict,
    points: f32,
    searches: u64,
    nodes: u64,
    nanos: u64,
}

impl GameLine {
    pub fn new(setup: &Setup, record: &Record) -> Self {
        let seat = |seat: &Seat| SeatLine {
            contender: setup.entries[seat.contender].name.clone(),
            verdict: seat.verdict,
            points: seat.points,
            searches: seat.effort.searches,
            nodes: seat.effort.nodes,
            nanos: nanos(seat.effort.time),
        };
        Self {
            game: record.number,
            round: record.round,
            start: record.start,
            ending: match record.ending.clone() {
                Ending::Rules => EndingName::Rules,
                Ending::Repetition => EndingName::Repetition,
                Ending::MoveCap => EndingName::MoveCap,
                Ending::Forfeit { player, reason } => EndingName::Forfeit { player, reason },
            },
            seats: record.seats.iter().map(seat).collect(),
            moves: record.move_log.indices().collect(),
            check: format!("{:016x}", record.move_log.check),
        }
    }

    /// The record, once it is known to be one that this shard could have played.
    pub fn open(self, setup: &Setup, shard: Shard) -> Result<Record, String> {
        let Self { game: number, round, start, .. } = self;
        let ensure = |holds: bool, fault: &str| {
            if holds { Ok(()) } else { Err(format!("game {number} {fault}")) }
        };
        let pairing = setup.pairing(number);
        ensure(pairing.round < setup.rounds, "lies beyond the end of the run")?;
        ensure(shard.has_round(pairing.round), "belongs to another shard")?;
        ensure((round, start) == (pairing.round, pairing.start), "has the wrong round or start")?;
        let names = setup.seats(pairing).map(|contender| &setup.entries[contender].name);
        ensure(
            names.eq(self.seats.iter().map(|seat| &seat.contender)),
            "has the wrong contenders for its place in the set-up",
        )?;
        ensure(self.seats.iter().all(|seat| seat.points.is_finite()), "has infinite points")?;
        ensure(self.moves.len() <= setup.move_cap as usize, "is longer than the move cap")?;

        let ending = match self.ending {
            EndingName::Rules => Ending::Rules,
            EndingName::Repetition => Ending::Repetition,
            EndingName::MoveCap => Ending::MoveCap,
            EndingName::Forfeit { player, reason } => {
                ensure(player < self.seats.len(), "is forfeited by a player that it lacks")?;
                Ending::Forfeit { player, reason }
            }
        };
        let mut move_log = MoveLog::new();
        self.moves.into_iter().for_each(|index| move_log.push_index(index));
        move_log.check = hexadecimal("check", &self.check)?;
        let seat = |(contender, seat): (usize, SeatLine)| {
            let SeatLine { verdict, points, searches, nodes, nanos, .. } = seat;
            let effort = Effort { searches, nodes, time: Duration::from_nanos(nanos) };
            Seat { contender, verdict, points, effort }
        };
        let seats = setup.seats(pairing).zip(self.seats).map(seat).collect();
        Ok(Record { number, round, start, move_log, ending, seats })
    }
}

/// `line` as JSON, with its line feed.
pub(super) fn json(line: &impl Serialize) -> String {
    serde_json::to_string(line).expect("these types have no map, whose keys could fail") + "\n"
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}

fn hexadecimal(field: &str, text: &str) -> Result<u64, String> {
    u64::from_str_radix(text, 16).map_err(|_| format!("`{field}` must be 16 hexadecimal digits"))
}
