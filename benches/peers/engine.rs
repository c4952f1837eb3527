//! `Engine` beside the iterative search of the `minimax` crate.

use std::time::Duration;

use minimax::{IterativeOptions, IterativeSearch, Strategy};
use plywise::Error;
use plywise::arena::Arena;
use plywise::games::connect_four::{Column, ConnectFour, Threats};
use plywise::prelude::*;

use crate::adapter::{Alternating, Judge, POSITIONS, Unhinted, best_options};
use crate::games::{connect_four_openings, othello_openings};
use crate::othello::Positional;
use crate::race::{Lap, race};

pub fn time_to_depth() {
    beside(best_options(), "Connect Four", &connect_four_openings(), Threats::default(), 14, 9);
    beside(best_options(), "Othello", &othello_openings(), Positional, 10, 5);
}

/// Shows which of the peer's options are its best.
pub fn setups() {
    let steps = || {
        IterativeOptions::new()
            .with_table_byte_size(1 << 20)
            .with_countermove_history()
            .with_double_step_increment()
    };
    let setups = [
        ("defaults", IterativeOptions::new()),
        ("history, double steps", steps()),
        ("aspiration 10", steps().with_aspiration_window(10)),
        ("aspiration 20", best_options()),
        ("aspiration 50", steps().with_aspiration_window(50)),
        ("MTD(f)", steps().with_mtdf()),
        ("countermoves", best_options().with_countermoves()),
        ("256 KiB", best_options().with_table_byte_size(1 << 18)),
        ("4 MiB", best_options().with_table_byte_size(4 << 20)),
        ("16 MiB", best_options().with_table_byte_size(16 << 20)),
        ("reordering", best_options().with_min_reorder_moves_depth(6)),
    ];
    for (name, options) in setups {
        let game = |game: &str| format!("{game} ({name})");
        beside(options, &game("Connect Four"), &connect_four_openings(), Threats::default(), 14, 3);
        beside(options, &game("Othello"), &othello_openings(), Positional, 10, 3);
    }
}

/// Both sides start afresh on each opening, and must agree on its value.
fn beside<G: Alternating, E: Evaluator<G> + Copy>(
    options: IterativeOptions,
    name: &str,
    openings: &[G],
    evaluator: E,
    depth: u8,
    rounds: usize,
) {
    let ours = |game: &G| {
        let report = Engine::new(Unhinted(evaluator)).search(game, &Limits::depth(depth.into()));
        report.expect("the opening can be searched")
    };
    POSITIONS.set(0);
    for game in openings {
        let value = their_value::<G, E, true>(options, game, evaluator, depth);
        let score = ours(game).score().expect("it was searched");
        assert!(
            score.value().is_infinite() || score.value() == f32::from(value),
            "{score} {value}"
        );
    }
    let positions = POSITIONS.get();
    let theirs = || {
        for game in openings {
            their_value::<G, E, false>(options, game, evaluator, depth);
        }
        positions
    };
    let ours = || openings.iter().map(|game| ours(game).nodes()).sum();
    race(rounds, || Lap::of(ours), || Lap::of(theirs))
        .print_by_time(&format!("Engine to depth {depth} on {name}; minimax"));
}

fn their_value<G: Alternating, E: Evaluator<G> + Copy, const COUNTS: bool>(
    options: IterativeOptions,
    game: &G,
    evaluator: E,
    depth: u8,
) -> minimax::Evaluation {
    let mut search = IterativeSearch::new(Judge::<G, E, COUNTS>::new(evaluator), options);
    search.set_max_depth(depth);
    search.choose_move(game);
    search.root_value()
}

/// The peer as a contender. It keeps its table from move to move, as ours does.
struct Rival(IterativeSearch<Judge<ConnectFour, Threats>>);

impl Rival {
    fn new(options: IterativeOptions) -> Self {
        Self(IterativeSearch::new(Judge::new(Threats::default()), options))
    }
}

impl Search<ConnectFour> for Rival {
    fn search(&mut self, game: &ConnectFour, limits: &Limits) -> Result<Report<Column>, Error> {
        self.0.set_timeout(limits.max_time().unwrap_or_default());
        self.0.choose_move(game).map(Report::new).ok_or(Error::LimitReached)
    }

    fn reset(&mut self, _: u64) {
        *self = Self::new(*self.0.options());
    }
}

pub fn timed_match() {
    let limits = Limits::time(Duration::from_millis(10));
    let results = Arena::new(ConnectFour::default())
        .contender("Engine", || Engine::new(Unhinted(Threats::default())), limits.clone())
        .contender("minimax", || Rival::new(best_options()), limits)
        .random_moves(4)
        .games(400)
        .threads(1)
        .run();
    println!("{}", results.expect("the match is set up rightly"));
}
