//! Our side of the race with nneonneo/2048-ai, which is not a crate.

use plywise::games::twenty48::Monotone;
use plywise::prelude::*;

use crate::games::twenty48_boards;
use crate::race::Lap;

/// Prints each board as sixteen hexadecimal ranks, the first cell last, as that program packs them.
pub fn expectimax() {
    println!("\nboard, depth, value, time, nodes");
    let lap = |game: plywise::games::twenty48::Twenty48| {
        let kinds = (1..16).filter(|rank| game.ranks().contains(rank)).count() as u32;
        // That program's rule, which does not count the root move.
        let depth = 1 + kinds.saturating_sub(2).max(3);
        let mut value = 0.0;
        let lap = Lap::of(|| {
            let report = Expectimax::new(Monotone::default()).search(&game, &Limits::depth(depth));
            let report = report.expect("the board has a move");
            value = report.score().map_or(0.0, Score::value);
            report.nodes()
        });
        let board: String = game.ranks().iter().rev().map(|rank| format!("{rank:x}")).collect();
        println!("{board} {depth:>2} {value:>9.0} {lap}");
        lap
    };
    println!("{:<29} {}", "all", twenty48_boards().into_iter().map(lap).sum::<Lap>());
}
