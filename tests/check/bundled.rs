//! Every bundled game, evaluator and heuristic keeps its contract.

use plywise::check;
use plywise::eval;
use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{Goal, Manhattan, SlidingPuzzle};
use plywise::games::tic_tac_toe::{Histogram, TicTacToe};
use plywise::games::twenty48::{CornerWeights, Monotone, SumOfSquares, Twenty48};

use crate::common::{checker, sized};

#[test]
fn tic_tac_toe() {
    for histogram in [Histogram::one_ply(), Histogram::two_ply()].into_iter().take(sized(1, 2)) {
        let coverage = check::evaluator(&TicTacToe::default(), histogram).unwrap();
        assert_eq!((coverage.positions(), coverage.endings()), (5478, 958));
        assert!(coverage.is_exhaustive());
    }
}

#[test]
fn connect_four() {
    assert!(
        checker().evaluator(&ConnectFour::default(), Threats::default()).unwrap().endings() > 0
    );
}

#[test]
fn twenty48() {
    let start = Twenty48::default();
    assert!(checker().evaluator(&start, Monotone::default()).unwrap().endings() > 0);
    checker().evaluator(&start, SumOfSquares::default()).unwrap();
    checker().evaluator(&start, CornerWeights::default()).unwrap();
    checker().evaluator(&start, eval::Points).unwrap();
    checker().evaluator(&start, eval::Blind).unwrap();
}

#[test]
fn sliding_puzzles_small_and_large() {
    for (rows, columns, goal) in
        [(3, 3, Goal::BlankFirst), (4, 4, Goal::BlankLast), (2, 9, Goal::BlankLast)]
            .into_iter()
            .take(sized(1, 3))
    {
        let start = SlidingPuzzle::solved(rows, columns, goal).unwrap().scrambled(1);
        let coverage = checker().heuristic(&start, Manhattan::default()).unwrap();
        assert!(coverage.solvable() > sized(100, 1000), "{rows}x{columns}: {coverage:?}");
    }
}

#[test]
fn hanoi() {
    let astray = |tower: &Hanoi| (tower.discs() - tower.stacks()[tower.goal()].len()) as u32;
    for (discs, pegs) in sized([(3, 3), (2, 4)], [(5, 3), (4, 4)]) {
        let coverage = checker().heuristic(&Hanoi::new(discs, pegs).unwrap(), astray).unwrap();
        assert_eq!(coverage.solvable(), pegs.pow(discs as u32));
    }
}
