//! Sliding puzzles with any board as their goal, against a plain breadth-first search.

use std::collections::{HashMap, VecDeque};

use plywise::games::sliding::{Goal, LinearConflict, Manhattan, SlidingPuzzle, TilePatterns};
use plywise::prelude::*;
use plywise::puzzle::{AStar, IdaStar};

use crate::{after, parse};

/// The moves from each board of two rows of three to `goal`.
fn distances(goal: Vec<usize>) -> HashMap<Vec<usize>, usize> {
    let (mut found, mut queue) = (HashMap::new(), VecDeque::from([(goal, 0)]));
    while let Some((tiles, distance)) = queue.pop_front() {
        if found.contains_key(&tiles) {
            continue;
        }
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        for cell in
            (0..6usize).filter(|c| (c / 3).abs_diff(blank / 3) + (c % 3).abs_diff(blank % 3) == 1)
        {
            let mut next = tiles.clone();
            next.swap(blank, cell);
            queue.push_back((next, distance + 1));
        }
        found.insert(tiles, distance);
    }
    found
}

#[test]
fn every_heuristic_finds_the_fewest_moves_to_any_goal() {
    let (mut rng, mut tiles, none) = (Rng::new(1), [0, 1, 2, 3, 4, 5], Limits::none());
    let mut draw = || {
        rng.shuffle(&mut tiles);
        SlidingPuzzle::new(2, 3, &tiles).unwrap()
    };
    let other_goal = draw().with_goal_board(&parse("504/321")).unwrap();
    let other_patterns = TilePatterns::build(&other_goal, &none).unwrap();
    for _ in 0..40 {
        let (start, goal) = (draw(), draw());
        let puzzle = start.with_goal_board(&goal).unwrap();
        assert_eq!((puzzle.tiles(), puzzle.goal_board().tiles()), (start.tiles(), goal.tiles()));
        let distance = distances(goal.tiles()).get(&start.tiles()).copied();
        assert_eq!(puzzle.may_be_solvable(), distance.is_some(), "{puzzle}");
        let solutions = [
            AStar::new(Manhattan::default()).solve(&puzzle, &none),
            IdaStar::new(LinearConflict::default()).solve(&puzzle, &none),
            IdaStar::new(TilePatterns::build(&puzzle, &none).unwrap()).solve(&puzzle, &none),
            IdaStar::new(other_patterns.clone()).solve(&puzzle, &none),
        ];
        for solution in solutions {
            let end = |moves: &[_]| moves.iter().fold(puzzle.clone(), |at, mv| after(&at, mv));
            let found =
                solution.ok().map(|found| (found.moves().len(), end(found.moves()).tiles()));
            assert_eq!(found, distance.map(|distance| (distance, goal.tiles())), "{puzzle}");
        }
    }
}

#[test]
fn a_custom_goal_is_part_of_the_position() {
    let [first, second] = ["12/30\ngoal: 21/30", "21/30\ngoal: 12/03"].map(parse::<SlidingPuzzle>);
    assert_eq!((first.goal(), second.goal()), (Goal::Custom, Goal::Spiral));
    assert_eq!(first.with_goal(first.goal()), first);
    assert_eq!(first.scrambled(1).goal_board(), first.goal_board());
    assert!(SlidingPuzzle::solved(2, 2, Goal::Custom).is_err());
    // Both have two tiles swapped in the same cells.
    assert_ne!(first, parse("13/20\ngoal: 31/20"));

    let named = SlidingPuzzle::solved(5, 5, Goal::BlankLast).unwrap();
    let (custom, mut copy) = (named.with_goal_board(&named.scrambled(1)).unwrap(), named);
    copy.clone_from(&custom);
    assert_eq!(copy, custom);
}
