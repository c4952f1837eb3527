//! The greedy players' solve rates on the 8-puzzle, against a separate program's.

use std::cell::Cell;

use plywise::games::sliding::{Direction, Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::Lookahead;

use crate::common::sized;
use crate::eight_puzzle::every_board;
use crate::graph::Graph;
use crate::{solved_cost, zero};

/// The percentage solved within 1000 moves, and the mean length of those, each from 10,000 starts.
type Rates = (f64, f64);
const REFERENCE_STARTS: f64 = 10_000.0;

/// By levels: plain, without reversals, and without revisits too; with random ties, then fixed.
#[rustfmt::skip]
const REFERENCE: [(u32, &[Rates]); 12] = [
    (0, &[(0.2, 499.), (0.5, 575.), (0.3, 518.)]),
    (1, &[(1.4, 29.), (99.0, 232.), (98.9, 233.), (0.7, 12.), (54.5, 97.), (99.3, 272.)]),
    (2, &[(10.8, 326.), (82.5, 120.), (100., 154.), (0.7, 11.), (22.3, 67.), (100., 223.)]),
    (3, &[(20.4, 342.), (100., 181.), (99.6, 193.), (0.8, 12.), (14.1, 39.), (100., 224.)]),
    (4, &[(42.7, 408.), (80.6, 84.), (100., 101.), (1.0, 13.), (32.9, 41.), (100., 144.)]),
    (5, &[(58.5, 402.), (72.2, 74.), (100., 100.), (1.4, 13.), (34.7, 41.), (100., 83.)]),
    (6, &[(69.8, 371.), (88.5, 116.), (100., 78.), (1.7, 13.), (43.3, 40.), (100., 75.)]),
    (8, &[(93.1, 279.), (100., 58.), (100., 56.), (2.9, 14.), (84.2, 44.), (100., 52.)]),
    (10, &[(98.5, 205.), (100., 44.), (100., 43.), (5.1, 15.), (94.7, 46.), (100., 46.)]),
    (12, &[(99.8, 132.), (100., 33.), (100., 33.), (8.4, 16.), (97.5, 32.), (100., 33.)]),
    (16, &[(100., 58.), (100., 27.), (100., 27.), (28.3, 18.), (98.8, 26.), (100., 27.)]),
    (20, &[(100., 28.), (100., 23.), (100., 23.), (69.0, 20.), (99.9, 23.), (100., 23.)]),
];

/// The reference breaks fixed ties up, down, left, right.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Reordered(SlidingPuzzle);

impl Game for Reordered {
    type Move = Direction;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        self.0.turn()
    }
    fn moves(&self, moves: &mut Moves<Direction>) {
        self.0.moves(moves);
        moves.sort_by_key(|mv| matches!(mv, Direction::Left | Direction::Right));
    }
    fn play(&mut self, mv: &Direction) {
        self.0.play(mv);
    }
}

/// Plays uniform starts until they or the nodes run out, and allows four standard errors.
fn assert_matches(levels: u32, column: usize, (percent, length): Rates, starts: u32, nodes: u64) {
    let mut rng = Rng::new(u64::from(levels) * 6 + column as u64);
    let (mut played, mut lengths) = (0.0, Vec::new());
    let spent = Cell::new(0);
    while played < f64::from(starts) && spent.get() < nodes {
        let start = Reordered(every_board()[1 + rng.below(181_439)].0.clone());
        let mut player = Lookahead::new(Counted(&spent))
            .levels(levels)
            .reversals(column.is_multiple_of(3))
            .revisits(column % 3 < 2);
        if column < 3 {
            player = player.random_ties(rng.next_u64());
        }
        lengths.extend(player.solve(&start, &Limits::depth(1000)).map(|s| s.cost() as f64));
        played += 1.0;
    }
    let (solved, rate) = (lengths.len() as f64, percent / 100.0);
    let mean = lengths.iter().sum::<f64>() / solved;
    let case = format!("{levels} levels, column {column}: {solved} of {played}, mean {mean:.1}");
    println!("{case}");
    let error = (rate * (1.0 - rate) * (1.0 / played + 1.0 / REFERENCE_STARTS)).sqrt();
    assert!((solved / played - rate).abs() <= 4.0 * error + 1.0 / played + 0.0005, "{case}");
    if solved >= 30.0 {
        let variance = lengths.iter().map(|one| (one - mean).powi(2)).sum::<f64>() / solved;
        let error = (variance * (1.0 / solved + 1.0 / (rate * REFERENCE_STARTS))).sqrt();
        assert!((mean - length).abs() <= 4.0 * error + 0.5, "{case}");
    }
}

/// Manhattan distance, counting the positions estimated.
struct Counted<'a>(&'a Cell<u64>);

impl Heuristic<Reordered> for Counted<'_> {
    fn estimate(&mut self, game: &Reordered) -> u32 {
        Manhattan::default().estimate(&game.0)
    }
    fn after(&mut self, parent: &Reordered, mv: &Direction, before: u32) -> u32 {
        self.0.set(self.0.get() + 1);
        Manhattan::default().after(&parent.0, mv, before)
    }
}

#[test]
fn shallow_players_match_the_reference() {
    for (levels, cells) in &REFERENCE[..sized(2, 5)] {
        for (column, cell) in cells.iter().enumerate() {
            assert_matches(*levels, column, *cell, 150, sized(3000, 500_000));
        }
    }
}

#[test]
#[ignore = "takes a minute with optimisation"]
fn all_players_match_the_reference() {
    for (levels, cells) in REFERENCE {
        // With reversals, a move of 16 levels looks at millions of lines.
        for (column, cell) in cells.iter().enumerate().filter(|(i, _)| levels < 16 || i % 3 > 0) {
            assert_matches(levels, column, *cell, 2000, 50_000_000);
        }
    }
}

#[test]
fn it_steps_round_a_dead_end_and_backs_out_of_a_corner() {
    let trap = Graph::new(&[(0, 1, 1), (0, 2, 1), (2, 3, 1), (3, 4, 1)], 4);
    assert_eq!(solved_cost(Lookahead::new(zero).levels(2), &trap), 3);
    let corner = Graph::new(&[(0, 1, 1), (1, 0, 1), (0, 2, 1), (2, 3, 1)], 3);
    assert_eq!(solved_cost(Lookahead::new(zero), &corner), 4);
}
