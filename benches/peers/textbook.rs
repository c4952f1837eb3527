//! The plain searches, where only the cost of a node counts.

use minimax::{Negamax, Strategy};
use plywise::games::connect_four::{Column, ConnectFour, Threats};
use plywise::prelude::*;

use crate::adapter::{Alternating, Judge, POSITIONS};
use crate::games::connect_four_openings;
use crate::race::{Lap, race};

pub fn alpha_beta() {
    const DEPTH: u8 = 9;
    let openings = connect_four_openings();
    let ours = || {
        let mut search = AlphaBeta::new(Threats::default());
        let reports =
            openings.iter().flat_map(|game| search.search(game, &Limits::depth(DEPTH.into())));
        reports.map(|report| report.nodes()).sum()
    };
    // It shuffles the root's moves, so the two trees differ, and each side has to count its own.
    let theirs = || {
        let mut search = Negamax::new(Judge::<_, _, true>::new(Threats::default()), DEPTH);
        POSITIONS.set(0);
        for game in &openings {
            search.choose_move(game);
        }
        POSITIONS.get()
    };
    race(7, || Lap::of(ours), || Lap::of(theirs))
        .print_by_rate("AlphaBeta nodes a second on Connect Four; minimax's negamax");
}

pub fn perft() {
    const LENGTH: usize = 10;
    let start = std::hint::black_box(ConnectFour::default());
    let ours = || plywise::tree::perft(&start, LENGTH).expect("ten moves are not too deep");
    let theirs = || perft_by_hand(&start, &mut vec![Vec::new(); LENGTH]);
    let race = race(5, || Lap::of(ours), || Lap::of(theirs));
    assert_eq!(race.ours.count, race.theirs.count);
    race.print_by_time("perft 10 on Connect Four; a hand-written loop");
}

/// Like ours, it counts the last moves without playing them.
fn perft_by_hand(game: &ConnectFour, buffers: &mut [Vec<Column>]) -> u64 {
    let Some((moves, deeper)) = buffers.split_first_mut() else { return 1 };
    if matches!(game.turn(), Turn::Over(_)) {
        return 0;
    }
    moves.clear();
    game.list(moves);
    if deeper.is_empty() {
        return moves.len() as u64;
    }
    let below = |column: &Column| {
        let mut child = *game;
        child.play(column);
        perft_by_hand(&child, deeper)
    };
    moves.iter().map(below).sum()
}
