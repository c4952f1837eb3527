//! Time and memory at ten times the usual size.

use plywise::Error;
use plywise::games::sliding::{Goal, Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Bfs, Dfs, IdaStar, Iddfs};

use super::solve_all;
use crate::memory;
use crate::race::Lap;

/// A walk along a line, either way, that must end at 0.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Corridor {
    at: u32,
    length: u32,
}

impl Game for Corridor {
    type Move = i8;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.at == 0 { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }
    fn moves(&self, moves: &mut Moves<i8>) {
        moves.extend((self.at < self.length).then_some(1).into_iter().chain([-1]));
    }
    fn play(&mut self, step: &i8) {
        self.at = self.at.wrapping_add_signed(i32::from(*step));
    }
}

type Maker<G> = (&'static str, fn(usize) -> Box<dyn PuzzleSearch<G>>);

pub fn long_paths() {
    let searches: [Maker<Corridor>; 5] = [
        ("Bfs", |bytes| Box::new(Bfs::new().memory(bytes))),
        ("Dfs", |bytes| Box::new(Dfs::new().memory(bytes))),
        ("Iddfs", |bytes| Box::new(Iddfs::new().memory(bytes))),
        ("AStar", |bytes| Box::new(AStar::new(|c: &Corridor| c.at / 2).memory(bytes))),
        ("IdaStar", |bytes| Box::new(IdaStar::new(|c: &Corridor| c.at / 2).memory(bytes))),
    ];
    measure(&searches, [1_000_000, 10_000_000], "moves in the solution", |make, length| {
        let start = Corridor { at: length as u32, length: length as u32 };
        solve_all(make(1 << 30), &[(start, length as u64)])
    });
}

/// Each search fills its cap on a board that is too hard for it.
pub fn caps() {
    let searches: [Maker<SlidingPuzzle>; 3] = [
        ("Bfs", |bytes| Box::new(Bfs::new().memory(bytes))),
        ("Dfs", |bytes| Box::new(Dfs::new().memory(bytes))),
        ("AStar", |bytes| Box::new(AStar::new(Manhattan::default()).memory(bytes))),
    ];
    for side in [2, 5] {
        let board = SlidingPuzzle::solved(side, 8, Goal::BlankLast).expect("that is a size");
        measure(&searches, [50, 500], &format!("MB cap, {side}×8 board"), |make, megabytes| {
            Lap::of(|| {
                let result =
                    make(megabytes * 1_000_000).solve(&board.scrambled(1), &Limits::none());
                assert!(matches!(result, Err(Error::OutOfMemory { .. })), "{result:?}");
                0
            })
        });
    }
}

/// Prints the time and the peak of each search at each size.
fn measure<G: Game>(
    searches: &[Maker<G>],
    sizes: [usize; 2],
    unit: &str,
    run: impl Fn(fn(usize) -> Box<dyn PuzzleSearch<G>>, usize) -> Lap,
) {
    for &(name, make) in searches {
        for size in sizes {
            let work = format!("{name}, {size} {unit}");
            let (lap, peak) = memory::alone(&work, || run(make, size));
            println!("{work:<76} {:>7} {lap}   peak memory {peak:.0} MB", "");
        }
    }
}
