//! Plays one game, from the seed and its number alone.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::record::{Effort, Seat};
use super::replay::Trail;
use super::setup::{Pairing, Setup};
use super::{Ending, Record, Verdict};
use crate::core::clock::Instant;
use crate::core::error::{Fault, panic_message, require};
use crate::core::{chance, key};
use crate::eval;
use crate::play::Repetitions;
use crate::{Error, Evaluator, Game, Limits, Outcome, Player, Rng, Search, Turn};

type Bot<'a, G> = Box<dyn Search<G> + 'a>;
pub(super) type WinTest<'a, G> = Box<dyn Fn(&G) -> bool + Sync + 'a>;

/// One thread's idle searches, by contender.
pub(super) type Bench<'a, G> = HashMap<usize, Vec<Bot<'a, G>>>;

pub(super) struct Contender<'a, G: Game> {
    pub name: String,
    pub build: Box<dyn Fn() -> Bot<'a, G> + Sync + 'a>,
    pub limits: Limits,
}

pub(super) struct Referee<'a, G: Game> {
    pub setup: Setup,
    pub starts: Vec<G>,
    pub contenders: Vec<Contender<'a, G>>,
    pub win_test: Option<WinTest<'a, G>>,
}

/// Why a game cannot go on.
enum Halt {
    Ended(Ending),
    Dropped,
    Broken(Error),
}

impl<'a, G: Game> Referee<'a, G> {
    /// The record of game `number`, or `None` if `is_stopped` came true first.
    pub fn play(
        &self,
        number: u64,
        bench: &mut Bench<'a, G>,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Option<Record>, Error> {
        let pairing = self.setup.pairing(number);
        let mut table = Table::new(self, pairing);
        let Err(halt) = table.play(bench, is_stopped);
        let ending = match halt {
            Halt::Ended(ending) => ending,
            Halt::Dropped => return Ok(None),
            Halt::Broken(error) => return Err(error),
        };

        let Table { game, mut trail, seats, bots, efforts, .. } = table;
        for (seat, bot) in bots.into_iter().enumerate() {
            if !matches!(ending, Ending::Forfeit { player, .. } if player == seat) {
                bench.entry(seats[seat]).or_default().push(bot);
            }
        }
        trail.close(game.turn());
        let seat = |player| Seat {
            contender: seats[player],
            verdict: self.verdict(&game, &ending, &seats, player),
            points: game.points(player),
            effort: efforts[player],
        };
        let seats: Vec<Seat> = (0..seats.len()).map(seat).collect();
        require(seats.iter().all(|seat| seat.points.is_finite()), "`Game::points`", "finite")?;
        Ok(Some(Record {
            number,
            round: pairing.round,
            start: pairing.start,
            trail,
            ending,
            seats,
        }))
    }

    pub fn verdict(&self, end: &G, ending: &Ending, seats: &[usize], player: Player) -> Verdict {
        if let Ending::Forfeit { player: culprit, .. } = ending {
            return Verdict::win_if(seats[*culprit] != seats[player]);
        }
        if let Some(has_won) = &self.win_test {
            return Verdict::win_if(has_won(end));
        }
        let is_ally = |other| end.team(other) == end.team(player);
        match end.turn() {
            Turn::Over(Outcome::Win(winner)) => Verdict::win_if(is_ally(winner)),
            Turn::Over(Outcome::Loss(loser)) => Verdict::win_if(!is_ally(loser)),
            _ if self.setup.is_solo() => Verdict::Loss,
            Turn::Over(Outcome::Points) => {
                Verdict::of_margin(eval::Points.evaluate(end, player).into())
            }
            _ => Verdict::Draw,
        }
    }
}

/// A game under way.
struct Table<'r, 'a, G: Game> {
    referee: &'r Referee<'a, G>,
    game: G,
    played: Vec<G::Move>,
    trail: Trail,
    seats: Vec<usize>,
    bots: Vec<Bot<'a, G>>,
    efforts: Vec<Effort>,
    // Separate streams, so that the nth roll of a round is the same whatever was played before it.
    dice: Rng,
    openings: Rng,
    seeds: Rng,
    random_moves_left: u32,
    repetitions: Repetitions,
}

impl<'r, 'a, G: Game> Table<'r, 'a, G> {
    fn new(referee: &'r Referee<'a, G>, pairing: Pairing) -> Self {
        let setup = &referee.setup;
        let game = referee.starts[pairing.start].clone();
        let mut streams = Rng::new(key::mix(key::mix(setup.seed) ^ key::GOLDEN) ^ pairing.round);
        Self {
            referee,
            played: Vec::new(),
            trail: Trail::new(),
            seats: setup.seats(pairing).collect(),
            bots: Vec::new(),
            efforts: vec![Effort::default(); setup.sides.len()],
            dice: Rng::new(streams.next_u64()),
            openings: Rng::new(streams.next_u64()),
            seeds: streams,
            random_moves_left: setup.random_moves,
            repetitions: Repetitions::default(),
            game,
        }
    }

    fn play(
        &mut self,
        bench: &mut Bench<'a, G>,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<std::convert::Infallible, Halt> {
        for (player, &contender) in self.seats.iter().enumerate() {
            let idle = bench.get_mut(&contender).and_then(Vec::pop);
            let seed = self.seeds.next_u64();
            self.bots.push(guard(player, || {
                let mut bot = idle.unwrap_or_else(&self.referee.contenders[contender].build);
                bot.reset(seed);
                bot
            })?);
        }
        loop {
            let mover = self.mover()?;
            if is_stopped() {
                return Err(Halt::Dropped);
            }
            let legal = self.game.legal_moves();
            let index = self.choose(mover, &legal)?;
            for (player, bot) in self.bots.iter_mut().enumerate() {
                guard(player, || bot.observe(&self.game, &legal[index]))?;
            }
            self.game.play(&legal[index]);
            self.trail.push(&legal, index);
            self.played.push(legal[index].clone());
        }
    }

    /// The player to move, or `None` for chance.
    fn mover(&mut self) -> Result<Option<Player>, Halt> {
        let turn = self.game.turn();
        if let Turn::Player(named) | Turn::Over(Outcome::Win(named) | Outcome::Loss(named)) = turn
            && named >= self.seats.len()
        {
            return Err(Halt::Broken(Fault::NoSuchPlayer.after(&self.played)));
        }
        let mover = match turn {
            Turn::Over(_) => return Err(Halt::Ended(Ending::Rules)),
            Turn::Player(player) => Some(player),
            Turn::Chance => None,
        };
        if self.repetitions.is_drawn_by(&self.game) {
            return Err(Halt::Ended(Ending::Repetition));
        }
        if self.played.len() >= self.referee.setup.move_cap as usize {
            let ending = if is_dead_end(&self.game) { Ending::Rules } else { Ending::MoveCap };
            return Err(Halt::Ended(ending));
        }
        Ok(mover)
    }

    fn choose(&mut self, mover: Option<Player>, legal: &[G::Move]) -> Result<usize, Halt> {
        let broken = |fault: Fault| Halt::Broken(fault.after(&self.played));
        match mover {
            _ if legal.is_empty() && is_dead_end(&self.game) => Err(Halt::Ended(Ending::Rules)),
            _ if legal.is_empty() => Err(broken(Fault::NoMoves)),
            None => chance::pick(&self.game, legal, self.dice.fraction()).map_err(broken),
            Some(player) => self.opening_move(legal).map_or_else(|| self.ask(player, legal), Ok),
        }
    }

    fn opening_move(&mut self, legal: &[G::Move]) -> Option<usize> {
        self.random_moves_left = self.random_moves_left.checked_sub(1)?;
        let mut order: Vec<usize> = (0..legal.len()).collect();
        self.openings.shuffle(&mut order);
        let index = order.into_iter().find(|&index| {
            let mut next = self.game.clone();
            next.play(&legal[index]);
            !has_ended(&next)
        });
        if index.is_none() {
            self.random_moves_left = 0;
        }
        index
    }

    fn ask(&mut self, player: Player, legal: &[G::Move]) -> Result<usize, Halt> {
        let limits = &self.referee.contenders[self.seats[player]].limits;
        let (answer, time) =
            guard(player, || timed(|| self.bots[player].search(&self.game, limits)))?;
        let report = answer.map_err(|error| forfeit(player, &error.to_string()))?;
        self.efforts[player].add(Effort { searches: 1, nodes: report.nodes(), time });
        let index = legal.iter().position(|mv| mv == report.best_move());
        index.ok_or_else(|| {
            forfeit(player, &Error::illegal_move(report.best_move(), legal).to_string())
        })
    }
}

/// Whether a lone player is to move and cannot, which is a loss.
pub(crate) fn is_dead_end<G: Game>(game: &G) -> bool {
    game.players() == 1 && game.turn() == Turn::Player(0) && game.legal_moves().is_empty()
}

/// Whether the position alone ends the game.
pub(super) fn has_ended<G: Game>(game: &G) -> bool {
    matches!(game.turn(), Turn::Over(_)) || is_dead_end(game)
}

/// Turns a panic into a forfeit. The search that panicked is never used again.
fn guard<T>(player: Player, call: impl FnOnce() -> T) -> Result<T, Halt> {
    catch_unwind(AssertUnwindSafe(call))
        .map_err(|payload| forfeit(player, &format!("panicked: {}", panic_message(&*payload))))
}

fn forfeit(player: Player, reason: &str) -> Halt {
    Halt::Ended(Ending::Forfeit { player, reason: reason.chars().take(1000).collect() })
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}
