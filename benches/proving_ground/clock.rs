//! The searches' own use of a game clock, beside an even split of the same clock.

use std::time::Duration;

use plywise::Error;
use plywise::arena::Arena;
use plywise::prelude::*;

use crate::games::{breakthrough, clobber, connect_four, gomoku, kalah, reversi, ultimate};

/// What the library keeps back. The even split does so too.
const RESERVE: Duration = Duration::from_millis(20);
/// The moves that the even split plans for, where the clock does not say. It is the library's own guess.
const HORIZON: u32 = 25;
const GAMES: u64 = 200;

/// Gives each move an equal part of the time that is left, and the increment.
struct EvenSplit<S>(S);

impl<G: Game, S: Search<G>> Search<G> for EvenSplit<S> {
    fn search(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
        let usable = limits.time_left().unwrap_or_default().saturating_sub(RESERVE);
        let time = usable / limits.moves_to_go().unwrap_or(HORIZON) + limits.increment();
        self.0.search(game, &Limits::time(time.min(usable)))
    }

    fn observe(&mut self, before: &G, mv: &G::Move) {
        self.0.observe(before, mv);
    }

    fn reset(&mut self, seed: u64) {
        self.0.reset(seed);
    }
}

/// One clock for the whole game, whose length neither side is told.
pub fn with_increment() {
    each_game(&Limits::clock(Duration::from_millis(80), Duration::from_micros(500)));
}

/// Both sides know how many moves their time is for.
pub fn with_moves_to_go() {
    each_game(&Limits::clock(Duration::from_millis(40), Duration::ZERO).with_moves_to_go(12));
}

/// The last three were kept out of the tuning.
fn each_game(clock: &Limits) {
    let leads = [
        leads::<breakthrough::Breakthrough<6, 6>>(
            "Breakthrough 6×6",
            breakthrough::evaluate,
            clock,
        ),
        leads::<connect_four::ConnectFour<7, 6>>("Connect Four", connect_four::evaluate, clock),
        leads::<kalah::Kalah<6, 6>>("Kalah 6×6", kalah::evaluate, clock),
        leads::<ultimate::Ultimate>("ultimate tic-tac-toe", ultimate::evaluate, clock),
        leads::<clobber::Clobber<6, 6>>("Clobber 6×6", clobber::evaluate, clock),
        leads::<gomoku::Gomoku<9, 5>>("Gomoku 9×9", gomoku::evaluate, clock),
        leads::<reversi::Reversi<8>>("Reversi 8×8", reversi::evaluate, clock),
    ];
    for (column, search) in ["Engine", "Mcts"].into_iter().enumerate() {
        let total =
            |term: fn(&Lead) -> f64| leads.iter().map(|row| term(&row[column])).sum::<f64>();
        let (mean, margin) = (total(|lead| lead.elo), total(|lead| lead.margin.powi(2)).sqrt());
        let count = leads.len() as f64;
        println!("{search:<7}mean {:+.0} ± {:.0} Elo", mean / count, margin / count);
    }
}

struct Lead {
    elo: f64,
    /// Half the width of its 95% interval.
    margin: f64,
}

fn leads<G: Game + Default + Sync>(
    name: &str,
    evaluate: fn(&G, Player) -> f32,
    clock: &Limits,
) -> [Lead; 2] {
    [
        lead::<G, _>(&format!("Engine {name}"), || Engine::new(evaluate), clock),
        lead::<G, _>(&format!("Mcts   {name}"), || Mcts::new(0), clock),
    ]
}

fn lead<G: Game + Default + Sync, S: Search<G>>(
    label: &str,
    build: impl Fn() -> S + Sync,
    clock: &Limits,
) -> Lead {
    let results = Arena::new(G::default())
        .contender("own", &build, clock.clone())
        .contender("even", || EvenSplit(build()), clock.clone())
        .games(GAMES)
        .threads(1)
        .run()
        .expect("the match is set up rightly");
    let elo = results.versus("own", "even").expect("both have played").elo();
    let forfeits: Vec<u64> = results.standings().iter().map(|it| it.forfeits()).collect();
    let (lead, low, high) = (elo.value(), elo.low(), elo.high());
    println!("{label:<30}{lead:>+5.0} Elo ({low:+.0} to {high:+.0}), lost on time: {forfeits:?}");
    Lead { elo: lead, margin: (high - low) / 2.0 }
}
