use std::fmt;

use super::referee::{Contender, Referee, WinTest};
use super::runner::Runner;
use super::scoreboard::{Progress, Scoreboard};
use super::setup::{ContenderInfo, Setup, Shard, sides_of};
use super::{Results, Sprt};
use crate::core::error::require;
use crate::core::key;
use crate::{Error, Game, Limits, Search, Stop, Turn};

/// A round robin between searches, on any game: see [the module](super) for an example.
///
/// With depth or node limits, the results depend on the seed alone, not on the number of threads.
#[must_use]
pub struct Arena<'a, G: Game> {
    starts: Vec<G>,
    contenders: Vec<Contender<'a, G>>,
    win_test: Option<WinTest<'a, G>>,
    label: String,
    seed: u64,
    games: Option<u64>,
    random_moves: Option<u32>,
    move_cap: Option<u32>,
    sprt: Option<Sprt>,
    shard: Shard,
    runner: Runner<'a>,
}

impl<'a, G: Game + Sync> Arena<'a, G> {
    /// An arena whose games begin at `start`.
    pub fn new(start: G) -> Self {
        Self {
            starts: vec![start],
            contenders: Vec::new(),
            win_test: None,
            label: String::new(),
            seed: 0,
            games: None,
            random_moves: None,
            move_cap: None,
            sprt: None,
            shard: Shard::WHOLE,
            runner: Runner::default(),
        }
    }

    /// Adds a contender, which has `limits` for each move.
    ///
    /// A [clock](Limits::clock) among them is the one that each of its players starts a game with.
    /// After the [moves to go](Limits::with_moves_to_go) it gains as much again. A player who oversteps
    /// it forfeits.
    ///
    /// Each thread calls `build` for searches of its own, one a seat, so they need not be `Send`.
    /// A search is [reset](Search::reset) before each game, which replaces any seed that it was
    /// built with, and [observes](Search::observe) every move.
    pub fn contender<S: Search<G> + 'a>(
        mut self,
        name: impl Into<String>,
        build: impl Fn() -> S + Sync + 'a,
        limits: Limits,
    ) -> Self {
        let build = Box::new(move || Box::new(build()) as Box<dyn Search<G> + 'a>);
        self.contenders.push(Contender { name: name.into(), build, limits });
        self
    }

    /// The games that each two contenders play, or each one in a game with one side. It is rounded
    /// up to whole [rounds](super#rounds). The default is 100, or 100,000 with an SPRT.
    pub fn games(mut self, games: u64) -> Self {
        self.games = Some(games);
        self
    }

    /// Decides the openings, the dice and the searches' seeds. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// How many games are played at once; 0, the default, is one for each core. With 1, or where threads
    /// cannot be started, they are played on the caller's thread.
    pub fn threads(mut self, threads: usize) -> Self {
        self.runner.threads = threads;
        self
    }

    /// Replaces the start with several, such as an opening book. The rounds take them in turn.
    pub fn starts(mut self, starts: impl IntoIterator<Item = G>) -> Self {
        self.starts = starts.into_iter().collect();
        self
    }

    /// Opens each round with this many random player moves, none of which ends the game.
    ///
    /// The default is 4, or 0 with one side or with several [starts](Self::starts). Without
    /// openings or dice, searches that use no randomness play the same round again and again. The
    /// intervals then mean nothing, and the results carry a [warning](Results::warnings).
    pub fn random_moves(mut self, moves: u32) -> Self {
        self.random_moves = Some(moves);
        self
    }

    /// Ends a game after this many moves, chance included: as a draw, or with one side, at the
    /// points that it has. The default is 10,000, or 1,000,000 with one side; the most is 5,000,000.
    pub fn move_cap(mut self, moves: u32) -> Self {
        self.move_cap = Some(moves);
        self
    }

    /// Says, from its last position, whether a game with one side counts as won: reaching a tile,
    /// say. By default only [`Outcome::Win`](crate::Outcome::Win) does.
    pub fn win_if(mut self, has_won: impl Fn(&G) -> bool + Sync + 'a) -> Self {
        self.win_test = Some(Box::new(has_won));
        self
    }

    /// Ends a match of two contenders at the first round after which `test` is decided.
    pub fn sprt(mut self, test: Sprt) -> Self {
        self.sprt = Some(test);
        self
    }

    /// Describes the run, in its table, charts and records. Put in it what the arena cannot see,
    /// such as an evaluator's version: records with another label are never resumed or merged.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }

    /// Plays only share `index` of `count`, from 1: the games of every `count`th round. An SPRT is
    /// then left until the shards' records are merged.
    pub fn shard(mut self, index: u32, count: u32) -> Self {
        self.shard = Shard { index, count };
        self
    }

    /// Calls `progress` on the caller's thread, at the start and after each game.
    pub fn progress(mut self, progress: impl FnMut(&Progress) + 'a) -> Self {
        self.runner.progress = Some(Box::new(progress));
        self
    }

    /// Ends the run early when `stop` is triggered. Games under way are dropped at their next move.
    pub fn stop(mut self, stop: &Stop) -> Self {
        self.runner.stop = stop.clone();
        self
    }

    /// Plays the games.
    ///
    /// A search that returns an error or an illegal move, or panics, forfeits that game and is
    /// built anew for the next.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for an option that makes no sense, [`Error::GameOver`] for a finished
    /// start, and [`Error::NoMoves`], [`Error::NoSuchPlayer`] or [`Error::BadWeights`] if the game
    /// breaks its contract.
    ///
    /// # Panics
    ///
    /// If the game's rules panic outside a search.
    pub fn run(self) -> Result<Results, Error> {
        let (referee, runner, shard) = self.prepare()?;
        let scoreboard = Scoreboard::new(referee.setup.clone(), shard);
        runner.run(&referee, scoreboard, &|_| Ok(()))
    }

    pub(super) fn prepare(self) -> Result<(Referee<'a, G>, Runner<'a>, Shard), Error> {
        let setup = self.setup()?;
        self.shard.validate()?;
        let Self { starts, contenders, win_test, runner, shard, .. } = self;
        Ok((Referee { setup, starts, contenders, win_test }, runner, shard))
    }

    fn setup(&self) -> Result<Setup, Error> {
        require(!self.starts.is_empty(), "the starts", "at least one position")?;
        let sides = sides_of(&self.starts[0]);
        let are_alike = self.starts.iter().all(|start| sides_of(start) == sides);
        require(are_alike, "the starts", "alike in their players and teams")?;
        if self.starts.iter().any(|start| matches!(start.turn(), Turn::Over(_))) {
            return Err(Error::GameOver);
        }
        let is_solo = sides.iter().all(|&side| side == 0);
        require(is_solo || self.win_test.is_none(), "a game with `win_if`", "one with one side")?;

        let needs_opening = !is_solo && self.starts.len() == 1;
        let mut setup = Setup {
            label: self.label.clone(),
            sides,
            starts: self.starts.len(),
            starts_hash: self
                .starts
                .iter()
                .fold(0, |hash, start| key::stored_hash(&(hash, stored_key(start)))),
            entries: self.contenders.iter().map(entry).collect(),
            seed: self.seed,
            rounds: 0,
            random_moves: self.random_moves.unwrap_or(if needs_opening { 4 } else { 0 }),
            move_cap: self.move_cap.unwrap_or(if is_solo { 1_000_000 } else { 10_000 }),
            sprt: self.sprt,
        };
        let games = self.games.unwrap_or(if self.sprt.is_some() { 100_000 } else { 100 });
        setup.rounds = games.div_ceil(setup.games_per_pairing()).min(setup.most_rounds());
        setup.validate()?;
        Ok(setup)
    }
}

/// The key of a start as record files have it. A default key may change from release to release.
fn stored_key<G: Game>(start: &G) -> u64 {
    let key = start.key();
    if key == key::hash(start) { key::stored_hash(start) } else { key }
}

fn entry<G: Game>(Contender { name, limits, .. }: &Contender<'_, G>) -> ContenderInfo {
    ContenderInfo {
        name: name.clone(),
        depth: limits.max_depth(),
        nodes: limits.max_nodes(),
        time: limits.clone().without_clock().max_time(),
        clock: limits.game_clock(),
    }
}

impl<G: Game> fmt::Debug for Arena<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Arena")
            .field("contenders", &self.contenders.iter().map(entry).collect::<Vec<_>>())
            .field("games", &self.games)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
