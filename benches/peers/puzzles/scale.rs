//! Time and memory at ten times the usual size.

use std::time::Duration;

use plywise::Error;
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{Goal, Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Bfs, Dfs, IdaStar, Iddfs, PuzzleMap};

use super::{solve_all, unhinted};
use crate::cube::Cube;
use crate::race::Lap;
use crate::{memory, sokoban};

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

/// The 8-puzzle, a puzzle with ten times its positions, the cube, and a map that outgrows its cap.
pub fn maps() {
    fn map<G: Game + Eq>(work: &str, start: &G, bytes: usize) {
        let build = || match PuzzleMap::builder().memory(bytes).build(start, &Limits::none()) {
            Ok(map) => map.positions() as u64,
            Err(Error::OutOfMemory { .. }) => 0,
            Err(error) => panic!("{error}"),
        };
        let (lap, peak) = memory::alone(work, || Lap::of(build));
        println!("{work:<76} {:>7} {lap}   peak memory {peak:.0} MB", "");
    }
    let board = |rows, columns| {
        SlidingPuzzle::solved(rows, columns, Goal::BlankLast).expect("that is a size").scrambled(1)
    };
    map("PuzzleMap, 3×3", &board(3, 3), 1 << 30);
    map("PuzzleMap, 2×5", &board(2, 5), 1 << 30);
    let turn: crate::cube::Scramble = "R".parse().expect("it is a turn");
    map("PuzzleMap, 2×2×2 cube", &Cube::after(&turn.0), 1 << 30);
    map("PuzzleMap, Hanoi with 16 discs", &Hanoi::new(16, 3).expect("that is a tower"), 8 << 30);
    map("PuzzleMap, 4×4, which fails at its cap of 100 MB", &board(4, 4), 100_000_000);
}

/// It takes a minute or two.
pub fn microban() {
    let Some(levels) = unhinted::microban_levels() else { return };
    let (mut unsolved, mut slowest) = (Vec::new(), Duration::ZERO);
    for (number, level) in (1..).zip(&levels) {
        let (mut search, mut is_solved) = (AStar::new(sokoban::pushes_needed), false);
        let lap = Lap::of(|| {
            is_solved =
                search.solve(&level.start(), &Limits::time(Duration::from_secs(10))).is_ok();
            0
        });
        if is_solved { slowest = slowest.max(lap.time) } else { unsolved.push(number) }
    }
    let solved = levels.len() - unsolved.len();
    println!("AStar, Microban: {solved} levels in at most {slowest:.1?} each; not {unsolved:?}");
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
