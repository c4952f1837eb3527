//! Plays one game, from the seed and its number alone.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::move_log::MoveLog;
use super::record::{Effort, Seat};
use super::setup::Setup;
use super::{Ending, Record, Verdict};
use crate::core::clock::Instant;
use crate::core::error::{Fault, panic_message, require};
use crate::core::key;
use crate::eval;
use crate::runtime::game_loop::{self, GameEnd, GameLoop, Mover, Ply};
use crate::{Error, Evaluator, Game, Limits, Outcome, Player, Rng, Search, Turn};

type Bot<'a, G> = Box<dyn Search<G> + 'a>;
pub(super) type WinTest<'a, G> = Box<dyn Fn(&G) -> bool + Sync + 'a>;

/// One thread's idle searches, by contender.
pub(super) type IdleSearches<'a, G> = HashMap<usize, Vec<Bot<'a, G>>>;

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

/// Why a game is broken off.
enum Interruption {
    Forfeit { player: Player, reason: String },
    Stopped,
}

impl<'a, G: Game> Referee<'a, G> {
    /// The record of game `number`, or `None` if `is_stopped` came true first.
    pub fn play(
        &self,
        number: u64,
        idle_searches: &mut IdleSearches<'a, G>,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Option<Record>, Error> {
        let pairing = self.setup.pairing(number);
        let seed = key::mix(key::mix(self.setup.seed) ^ key::GOLDEN) ^ pairing.round;
        // Separate streams, so that the nth roll of a round is the same whatever was played before it.
        let mut seeds = Rng::new(seed);
        let (dice, openings) = (Rng::new(seeds.next_u64()), Rng::new(seeds.next_u64()));
        let mut game_loop = GameLoop { move_cap: self.setup.move_cap, rolls_directly: false, dice };
        let mut game = self.starts[pairing.start].clone();
        let seats: Vec<usize> = self.setup.seats(pairing).collect();
        let mut seating = Seating {
            referee: self,
            played: Vec::new(),
            move_log: MoveLog::new(),
            bots: Vec::new(),
            limits: seats.iter().map(|&seat| self.contenders[seat].limits.clone()).collect(),
            seats,
            efforts: vec![Effort::default(); self.setup.sides.len()],
            openings,
            random_moves_left: self.setup.random_moves,
        };
        let end = seating.take_seats(idle_searches, seeds).and_then(|()| {
            game_loop.play(&mut game, |game, ply| {
                if is_stopped() { Err(Interruption::Stopped) } else { seating.make_move(game, ply) }
            })
        });
        let Seating { played, mut move_log, seats, bots, efforts, .. } = seating;
        let ending = match end {
            Ok(GameEnd::Rules(Outcome::Win(named) | Outcome::Loss(named)))
                if named >= seats.len() =>
            {
                return Err(Fault::NoSuchPlayer.after(&played));
            }
            Ok(GameEnd::Rules(_)) => Ending::Rules,
            Ok(GameEnd::Repetition) => Ending::Repetition,
            Ok(GameEnd::MoveCap) => Ending::MoveCap,
            Ok(GameEnd::Broken(fault)) => return Err(fault.after(&played)),
            Err(Interruption::Forfeit { player, reason }) => Ending::Forfeit { player, reason },
            Err(Interruption::Stopped) => return Ok(None),
        };

        for (seat, bot) in bots.into_iter().enumerate() {
            if !matches!(ending, Ending::Forfeit { player, .. } if player == seat) {
                idle_searches.entry(seats[seat]).or_default().push(bot);
            }
        }
        move_log.close(game.turn());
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
            move_log,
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

/// The searches of a game under way, and what they have done.
struct Seating<'r, 'a, G: Game> {
    referee: &'r Referee<'a, G>,
    played: Vec<G::Move>,
    move_log: MoveLog,
    /// The contender in each seat.
    seats: Vec<usize>,
    bots: Vec<Bot<'a, G>>,
    /// Each player's limits for its next move, with what is left on its clock.
    limits: Vec<Limits>,
    efforts: Vec<Effort>,
    openings: Rng,
    random_moves_left: u32,
}

impl<'a, G: Game> Seating<'_, 'a, G> {
    fn take_seats(
        &mut self,
        idle_searches: &mut IdleSearches<'a, G>,
        mut seeds: Rng,
    ) -> Result<(), Interruption> {
        for (player, &contender) in self.seats.iter().enumerate() {
            let idle = idle_searches.get_mut(&contender).and_then(Vec::pop);
            self.bots.push(guard(player, || {
                let mut bot = idle.unwrap_or_else(&self.referee.contenders[contender].build);
                bot.reset(seeds.next_u64());
                bot
            })?);
        }
        Ok(())
    }

    fn make_move(&mut self, game: &mut G, ply: Ply<'_, G::Move>) -> Result<(), Interruption> {
        let Ply { mover, legal, .. } = ply;
        let index = match mover {
            Mover::Chance(rolled) => rolled,
            Mover::Player(player) => match self.opening_move(game, legal) {
                Some(index) => index,
                None => self.ask(game, player, legal)?,
            },
        };
        for (player, bot) in self.bots.iter_mut().enumerate() {
            guard(player, || bot.observe(game, &legal[index]))?;
        }
        game.play(&legal[index]);
        self.move_log.push(legal, index);
        self.played.push(legal[index].clone());
        Ok(())
    }

    /// A random move that does not end the game, while the opening lasts.
    fn opening_move(&mut self, game: &G, legal: &[G::Move]) -> Option<usize> {
        self.random_moves_left = self.random_moves_left.checked_sub(1)?;
        let mut order: Vec<usize> = (0..legal.len()).collect();
        self.openings.shuffle(&mut order);
        let index = order.into_iter().find(|&index| {
            let mut next = game.clone();
            next.play(&legal[index]);
            game_loop::outcome(&next).is_none()
        });
        if index.is_none() {
            self.random_moves_left = 0;
        }
        index
    }

    fn ask(&mut self, game: &G, player: Player, legal: &[G::Move]) -> Result<usize, Interruption> {
        let limits = &mut self.limits[player];
        let started = Instant::now();
        let answer = guard(player, || self.bots[player].search(game, limits))?;
        let time = started.elapsed();
        let report = answer.map_err(|error| forfeit(player, &error.to_string()))?;
        self.efforts[player].add(Effort { searches: 1, nodes: report.nodes(), time });
        if let Some(left) = limits.time_left().filter(|&left| time > left) {
            return Err(forfeit(player, &format!("lost on time: took {time:.1?} of {left:.1?}")));
        }
        limits.charge_clock(time, &self.referee.contenders[self.seats[player]].limits);
        let index = legal.iter().position(|mv| mv == report.best_move());
        index.ok_or_else(|| {
            forfeit(player, &Error::illegal_move(report.best_move(), legal).to_string())
        })
    }
}

/// Turns a panic into a forfeit. The search that panicked is never used again.
fn guard<T>(player: Player, call: impl FnOnce() -> T) -> Result<T, Interruption> {
    catch_unwind(AssertUnwindSafe(call))
        .map_err(|payload| forfeit(player, &format!("panicked: {}", panic_message(&*payload))))
}

fn forfeit(player: Player, reason: &str) -> Interruption {
    Interruption::Forfeit { player, reason: reason.chars().take(1000).collect() }
}
