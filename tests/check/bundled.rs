//! Every bundled game, evaluator and heuristic keeps its contract.

use plywise::check;
use plywise::eval;
use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{Goal, Manhattan, SlidingPuzzle};
use plywise::games::tic_tac_toe::{Histogram, TicTacToe};
use plywise::games::twenty48::{CornerWeights, Monotone, SumOfSquares, Twenty48};

#[test]
fn tic_tac_toe() {
    for histogram in [Histogram::one_ply(), Histogram::two_ply()] {
        let coverage = check::evaluator(&TicTacToe::default(), histogram).unwrap();
        assert_eq!((coverage.positions(), coverage.endings()), (5478, 958));
        assert!(coverage.is_exhaustive());
    }
}

#[test]
fn connect_four() {
    assert!(check::evaluator(&ConnectFour::default(), Threats::default()).unwrap().endings() > 0);
}

#[test]
fn twenty48() {
    let start = Twenty48::default();
    assert!(check::evaluator(&start, Monotone::default()).unwrap().endings() > 0);
    check::evaluator(&start, SumOfSquares::default()).unwrap();
    check::evaluator(&start, CornerWeights::default()).unwrap();
    check::evaluator(&start, eval::Points).unwrap();
    check::evaluator(&start, eval::Blind).unwrap();
}

#[test]
fn sliding_puzzles_small_and_large() {
    for (rows, columns, goal) in
        [(3, 3, Goal::BlankFirst), (4, 4, Goal::BlankLast), (2, 9, Goal::BlankLast)]
    {
        let start = SlidingPuzzle::solved(rows, columns, goal).unwrap().scrambled(1);
        let coverage = check::heuristic(&start, Manhattan::default()).unwrap();
        assert!(coverage.solvable() > 1000, "{rows}x{columns}: {coverage:?}");
    }
}

#[test]
fn hanoi() {
    let astray = |tower: &Hanoi| (tower.discs() - tower.stacks()[tower.goal()].len()) as u32;
    for (discs, pegs) in [(5, 3), (4, 4)] {
        let coverage = check::heuristic(&Hanoi::new(discs, pegs).unwrap(), astray).unwrap();
        assert_eq!(coverage.solvable(), pegs.pow(discs as u32));
    }
}
