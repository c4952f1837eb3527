//! The 8-puzzle with the Manhattan distance, under a depth-limited search and IDA*.

use plywise::prelude::*;
use plywise::puzzle::{IdaStar, Lookahead};

const BLANK: u8 = 0;
const GOAL: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, BLANK];

/// One position: the tile in each cell, row by row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EightPuzzle(pub [u8; 9]);

impl EightPuzzle {
    fn cell_of(&self, tile: u8) -> usize {
        self.0.iter().position(|&other| other == tile).expect("every tile is on the board")
    }
}

impl Game for EightPuzzle {
    /// The tile that slides into the blank.
    type Move = u8;

    fn players(&self) -> usize {
        1
    }

    fn turn(&self) -> Turn {
        if self.0 == GOAL { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }

    fn moves(&self, moves: &mut Moves<u8>) {
        let blank = self.cell_of(BLANK);
        let neighbours = (0..9).filter(|&cell| distance(cell, blank) == 1);
        moves.extend(neighbours.map(|cell| self.0[cell]));
    }

    fn play(&mut self, &tile: &u8) {
        let (from, to) = (self.cell_of(tile), self.cell_of(BLANK));
        self.0.swap(from, to);
    }
}

/// The rows plus the columns between two cells.
fn distance(from: usize, to: usize) -> u32 {
    let rows = (from / 3).abs_diff(to / 3);
    let columns = (from % 3).abs_diff(to % 3);
    (rows + columns) as u32
}

/// The cell in which a tile belongs.
fn home(tile: u8) -> usize {
    usize::from(tile) - 1
}

/// The sum of the tiles' distances from their homes. No solution can be shorter than that.
#[derive(Debug)]
pub struct Manhattan;

impl Heuristic<EightPuzzle> for Manhattan {
    fn estimate(&mut self, puzzle: &EightPuzzle) -> u32 {
        (1..=8).map(|tile| distance(puzzle.cell_of(tile), home(tile))).sum()
    }

    /// The delta: one tile moves, so only its own distance changes.
    fn after(&mut self, puzzle: &EightPuzzle, &tile: &u8, before: u32) -> u32 {
        let (from, to) = (puzzle.cell_of(tile), puzzle.cell_of(BLANK));
        before + distance(to, home(tile)) - distance(from, home(tile))
    }
}

fn main() -> Result<(), plywise::Error> {
    // No position is farther from the goal than this one.
    let start = EightPuzzle([8, 6, 7, 2, 5, 4, 3, BLANK, 1]);
    print_board(&start);
    println!("Manhattan distance {}\n", Manhattan.estimate(&start));

    // A depth-limited search looks a few moves ahead, plays the most promising one, and looks again.
    for depth in [1, 4, 8, 12] {
        let solution = Lookahead::new(Manhattan).levels(depth).solve(&start, &Limits::none())?;
        println!("depth {depth}: {} moves, {} positions", solution.cost(), solution.nodes());
    }

    // IDA* plans the whole way first, and finds the fewest moves.
    let solution = IdaStar::new(Manhattan).solve(&start, &Limits::none())?;
    println!("IDA*: {} moves, {} positions\n", solution.cost(), solution.nodes());

    let mut puzzle = start;
    print!("Slide");
    for tile in solution.moves() {
        print!(" {tile}");
        puzzle.play(tile);
    }
    println!();
    print_board(&puzzle);
    Ok(())
}

fn print_board(puzzle: &EightPuzzle) {
    let symbols = puzzle.0.map(|tile| if tile == BLANK { "_".into() } else { tile.to_string() });
    for row in symbols.chunks(3) {
        println!("{}", row.join(" "));
    }
}
