//! The Tower of Hanoi, solved by breadth-first search and by A*.

use plywise::prelude::*;
use plywise::puzzle::{AStar, Bfs};

const PEG_NAMES: [char; 3] = ['A', 'B', 'C'];

/// One position: the discs on each peg, bottom first. Disc 1 is the smallest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hanoi {
    pegs: [Vec<u8>; 3],
}

/// Takes the top disc of one peg to another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Transfer {
    from: usize,
    to: usize,
}

impl Hanoi {
    /// A tower on the first peg. It has to get to the last.
    pub fn new(discs: u8) -> Self {
        Self { pegs: [(1..=discs).rev().collect(), Vec::new(), Vec::new()] }
    }

    fn is_legal(&self, from: usize, to: usize) -> bool {
        match (self.pegs[from].last(), self.pegs[to].last()) {
            (Some(disc), Some(below)) => disc < below,
            (Some(_), None) => true,
            (None, _) => false,
        }
    }

    /// The discs that are not on the last peg. Each of them has to move at least once.
    pub fn discs_astray(&self) -> u32 {
        (self.pegs[0].len() + self.pegs[1].len()) as u32
    }
}

impl Game for Hanoi {
    type Move = Transfer;

    fn players(&self) -> usize {
        1
    }

    fn turn(&self) -> Turn {
        if self.discs_astray() == 0 { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }

    fn moves(&self, moves: &mut Moves<Transfer>) {
        for (from, to) in [(0, 1), (1, 0), (0, 2), (2, 0), (1, 2), (2, 1)] {
            if self.is_legal(from, to) {
                moves.push(Transfer { from, to });
            }
        }
    }

    fn play(&mut self, transfer: &Transfer) {
        let disc = self.pegs[transfer.from].pop().expect("a legal move has a disc to take");
        self.pegs[transfer.to].push(disc);
    }
}

fn main() -> Result<(), plywise::Error> {
    // Breadth-first search needs only the rules, and finds the fewest moves.
    let mut tower = Hanoi::new(3);
    let solution = Bfs::new().solve(&tower, &Limits::none())?;
    for transfer in solution.moves() {
        tower.play(transfer);
        println!("{} to {}: {:?}", PEG_NAMES[transfer.from], PEG_NAMES[transfer.to], tower.pegs);
    }
    println!();

    // A* also takes a heuristic, which may be a plain function.
    for discs in [4, 6, 8] {
        let tower = Hanoi::new(discs);
        let blind = Bfs::new().solve(&tower, &Limits::none())?;
        let guided = AStar::new(Hanoi::discs_astray).solve(&tower, &Limits::none())?;
        println!(
            "{discs} discs: {} moves; breadth-first search saw {} positions, and A* {}",
            guided.cost(),
            blind.nodes(),
            guided.nodes(),
        );
    }
    Ok(())
}
