//! Pattern databases from a blur.

use plywise::Error;
use plywise::games::sliding::{Direction, Goal, Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::{Blur, BlurredDatabase, Reversible};

use crate::distances_from;
use crate::graph::{Graph, OPEN};

fn solved() -> SlidingPuzzle {
    SlidingPuzzle::solved(2, 3, Goal::BlankLast).unwrap()
}

/// All tiles but these look alike.
fn keeping(kept: &'static [usize]) -> impl Fn(&SlidingPuzzle) -> Vec<u8> + Clone {
    move |board| {
        board.tiles().iter().map(|tile| if kept.contains(tile) { *tile as u8 } else { 9 }).collect()
    }
}

#[test]
fn a_blur_that_keeps_everything_gives_the_lowest_costs() {
    let mut rng = Rng::new(1);
    for costs in [&[1][..], &[0, 1], &[1, 60, 300]].repeat(10) {
        let graph = Graph::random(30, costs, &mut rng);
        let expected = graph.costs_by_moves().pop().unwrap();
        // Keys of many lengths, the empty one included.
        let result = Blur::new(|game: &Graph| vec![0; game.at]).build(
            &graph,
            &graph.goals(),
            &Limits::none(),
        );
        if graph.turn() != OPEN || graph.goals().is_empty() {
            assert!(matches!(result, Err(Error::Invalid { .. })));
            continue;
        }
        let (database, map) = (result.unwrap(), plywise::puzzle::PuzzleMap::new(&graph).unwrap());
        for game in map.iter().filter(|game| game.turn() == OPEN) {
            assert_eq!(u64::from(database.cost(game)), expected[game.at].unwrap_or(255).min(255));
        }
    }
}

#[test]
fn a_database_holds_the_least_distance_of_the_boards_that_look_alike() {
    let (blur, all) = (keeping(&[0, 1, 5]), distances_from(&solved()));
    let database = Blur::new(&blur).build(&all[200].0, &[solved()], &Limits::none()).unwrap();
    assert_eq!(database.size(), 6 * 5 * 4);
    // The tiles that look alike may end in any order.
    let goals = ["123/45_", "132/45_", "134/25_", "142/35_", "124/35_", "143/25_"];
    let reached = goals.iter().flat_map(|text| distances_from(&text.parse().unwrap()));
    let known: Vec<_> = reached.map(|(board, distance)| (blur(&board), distance)).collect();
    for (board, _) in &all {
        let key = blur(board);
        let least =
            known.iter().filter(|(other, _)| *other == key).map(|(_, distance)| *distance).min();
        assert_eq!(Some(database.cost(board)), least);
    }
}

#[test]
fn databases_that_share_out_the_costs_add_up() {
    let all = distances_from(&solved());
    let databases = [&[0, 1, 2, 4][..], &[0, 3, 5]].map(|kept| {
        let is_kept = |board: &SlidingPuzzle, mv: &Direction| {
            kept.contains(&board.tile_towards(*mv).unwrap())
        };
        let blur = Blur::new(keeping(kept)).cost(move |board, mv| is_kept(board, mv).into());
        blur.build(&all[200].0, &[solved()], &Limits::none()).unwrap()
    });
    let mut gain = 0;
    for (board, distance) in &all {
        let (sum, floor) = (
            databases[0].cost(board) + databases[1].cost(board),
            Manhattan::default().estimate(board),
        );
        assert!((floor..=*distance).contains(&sum), "{board}");
        gain += sum - floor;
    }
    assert!(gain > 0);
}

#[test]
fn a_blur_that_hides_the_blank_and_a_limit_are_errors() {
    let (start, goals) = (solved().scrambled(1), [solved()]);
    let error = Blur::new(keeping(&[1, 2, 3])).build(&start, &goals, &Limits::none()).unwrap_err();
    assert!(error.to_string().contains("such as the blank"), "{error}");
    let blur = || Blur::new(keeping(&[0, 1, 2]));
    assert!(matches!(blur().build(&start, &goals, &Limits::nodes(50)), Err(Error::LimitReached)));
    assert!(matches!(
        blur().memory(999).build(&start, &goals, &Limits::none()),
        Err(Error::OutOfMemory { .. })
    ));
    let error =
        Blur::new(|_: &_| vec![0; 70_000]).build(&start, &goals, &Limits::none()).unwrap_err();
    assert!(error.to_string().contains("65,535"), "{error}");
}

#[test]
fn goals_are_needed_only_if_the_blur_hides_them() {
    let all = distances_from(&solved());
    let build = |kept, goals: &[SlidingPuzzle]| {
        Blur::new(keeping(kept)).build(&all[200].0, goals, &Limits::none())
    };
    let database = build(&[0, 1, 2, 3, 4], &[]).unwrap();
    assert!(all.iter().all(|(board, distance)| database.cost(board) == *distance));

    for goals in [&[][..], &[all[1].0.clone()]] {
        let error = build(&[0, 1], goals).unwrap_err();
        assert!(error.to_string().contains("the goals of `Blur::build`"), "{error}");
    }
}

/// Step one or two places along a track of eight, to reach either of the last two.
#[derive(Clone, Hash)]
struct Track(u8);

impl Game for Track {
    type Move = u8;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.0 >= 6 { Turn::Over(Outcome::Win(0)) } else { OPEN }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend([1, 2]);
    }
    fn play(&mut self, step: &u8) {
        self.0 += step;
    }
}

#[test]
fn a_goal_that_is_left_out_is_an_error_and_no_overestimate() {
    let build = |goals: &[Track]| {
        Blur::new(|track: &Track| [track.0 % 4]).build(&Track(0), goals, &Limits::none())
    };
    assert_eq!(build(&[Track(6), Track(7)]).unwrap().cost(&Track(4)), 1);
    let error = build(&[Track(7)]).unwrap_err();
    assert!(error.to_string().contains("the goals of `Blur::build`"), "{error}");
}

#[test]
fn a_database_loads_as_it_was_saved() {
    let (blur, file) = (keeping(&[0, 2, 3]), tempfile::NamedTempFile::new().unwrap());
    let built =
        Blur::new(&blur).build(&solved().scrambled(1), &[solved()], &Limits::none()).unwrap();
    built.save("2 and 3", file.path()).unwrap();
    let loaded = BlurredDatabase::load("2 and 3", &blur, file.path()).unwrap();
    assert_eq!(loaded.size(), built.size());
    assert!(
        distances_from(&solved()).iter().all(|(board, _)| loaded.cost(board) == built.cost(board))
    );
}
