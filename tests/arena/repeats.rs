//! A game that is played again, move for move, is no new evidence.

use plywise::arena::{Arena, Chart, Results, Sprt};
use plywise::prelude::*;
use tempfile::TempDir;

use crate::toys::{Dice, Nim, Prize, nth};

/// Neither bot uses randomness, and "best" wins from both seats.
fn two_games<'a>() -> Arena<'a, Nim> {
    Arena::new(Nim(14, 0))
        .contender("best", Engine::default, Limits::none())
        .contender("one", || nth(0), Limits::none())
        .random_moves(0)
}

fn assert_warns(results: &Results, words: &str) {
    let [warning] = results.warnings() else { panic!("{results}") };
    assert!(warning.contains(words), "{warning}");
    assert!(results.to_string().contains(warning));
}

#[test]
fn an_opening_that_is_most_of_the_game_is_warned_of() {
    // Ten moves in all, and dice that keep the games apart.
    let run = |opening| Dice::new(2).arena().random_moves(opening).games(4).run().unwrap();
    assert_warns(&run(6), "fewer moves than the 6 random ones");
    assert_eq!(run(5).warnings(), [""; 0]);
}

#[test]
fn the_warning_is_wherever_the_result_is() {
    let folder = TempDir::new().unwrap();
    let path = |shard| folder.path().join(format!("shard-{shard}"));
    for shard in [1, 2] {
        two_games().games(20).shard(shard, 2).run_recorded(path(shard)).unwrap();
    }
    let (played, merged) = (two_games().games(20).run(), Results::merge([1, 2].map(path)));
    for results in [played.unwrap(), merged.unwrap()] {
        let words = "18 of the 20 games between best and one repeat";
        assert_warns(&results, words);
        assert!(results.standings_csv().lines().skip(1).all(|row| row.contains(words)));
        for chart in [Chart::Elo, Chart::Wins, Chart::PointsPerGame, Chart::PointsAgainstTime] {
            assert!(results.chart(chart).contains("Many games repeat"), "{chart:?}");
        }
    }
}

#[test]
fn an_sprt_says_so_too() {
    let mut doubts = Vec::new();
    let watch = |progress: &plywise::arena::Progress| {
        doubts.push(progress.sprt().unwrap().to_string().contains("repeated games"));
    };
    let results = two_games().sprt(Sprt::new(0.0, 50.0)).progress(watch).threads(1).run().unwrap();
    assert!(results.sprt().unwrap().rests_on_repeats());
    let status = results.sprt().unwrap().to_string();
    assert!(status.contains("H1 accepted") && status.contains("repeated games"), "{status}");
    assert_eq!(doubts[..5], [false, false, false, false, true], "from the second round on");
}

#[test]
fn one_pair_of_many_is_enough() {
    let add = |arena: Arena<'static, _>, name| {
        arena.contender(format!("random {name}"), || Random::new(0), Limits::none())
    };
    let results = (0..5).fold(two_games().starts([Nim(42, 0)]), add).games(6).run().unwrap();
    assert_warns(&results, "4 of the 6 games between best and one repeat");
}

#[test]
fn a_book_may_run_out_by_a_tenth() {
    let run = |games| {
        Prize::arena(0..18).contender("a", || nth(0), Limits::none()).games(games).run().unwrap()
    };
    assert_eq!(run(20).warnings(), [""; 0]);
    assert_warns(&run(21), "3 of the 21 games of a repeat");
}

#[test]
fn games_that_differ_get_no_warning() {
    let results = Dice::new(2).arena().games(40).run().unwrap();
    assert_eq!(results.warnings(), [""; 0]);
    assert!(!results.standings_csv().contains("warning"));
    assert!(!results.chart(Chart::Elo).contains("repeat"));
}
