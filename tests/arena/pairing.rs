//! Who plays whom, from where, and with which dice.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use plywise::Error;
use plywise::arena::{Arena, Record, Sprt, Verdict};
use plywise::prelude::*;

use crate::fingerprint;
use crate::toys::{Dice, Nim, Rule, Throw, nth};

fn nim<'a>() -> Arena<'a, Nim> {
    Arena::new(Nim(21, 0)).contender("careful", Engine::default, Limits::nodes(60)).contender(
        "random",
        || Random::new(0),
        Limits::none(),
    )
}

fn rolls(record: &Record, start: &Dice) -> Vec<Throw> {
    let moves = record.replay(start).unwrap().moves().to_vec();
    moves.into_iter().filter(|mv| matches!(mv, Throw::Roll(_))).collect()
}

#[test]
fn a_pair_shares_its_opening_with_seats_swapped_and_pairs_vary() {
    let results = nim().games(59).run().unwrap();
    let opening = |record: &Record| record.replay(&Nim(21, 0)).unwrap().moves()[..4].to_vec();
    assert_eq!(results.records().len(), 60);
    for pair in results.records().chunks(2) {
        assert_eq!(opening(&pair[0]), opening(&pair[1]));
        assert_eq!([0, 1].map(|seat| pair[0].contender(seat)), [0, 1]);
        assert_eq!([0, 1].map(|seat| pair[1].contender(seat)), [1, 0]);
    }
    // Of 81 openings, 30 draws are expected to find 25.
    assert!(results.records().iter().map(opening).collect::<HashSet<_>>().len() >= 20);
}

#[test]
fn an_opening_never_ends_the_game() {
    let results = nim().starts([Nim(5, 0)]).random_moves(50).run().unwrap();
    assert!(results.standings().iter().all(|standing| standing.wins() == 50));
    assert!(results.standing("careful").unwrap().nodes_per_move() > 0.0);
}

#[test]
fn chosen_starts_are_taken_in_turn_and_perfect_play_wins_those_it_should() {
    let starts: Vec<_> = (1..=8).map(|sticks| Nim(sticks, 0)).collect();
    let results = Arena::new(Nim(21, 0))
        .contender("a", Engine::default, Limits::none())
        .contender("b", AlphaBeta::default, Limits::none())
        .starts(starts.clone())
        .games(32)
        .run()
        .unwrap();
    for record in results.records() {
        assert_eq!(record.start() as u64, record.round() % 8);
        let start = &starts[record.start()];
        assert_eq!(record.verdict(0) == Verdict::Win, !start.0.is_multiple_of(4));
        assert_eq!(record.replay(start).unwrap().end().0, 0);
    }
    assert_eq!(results.versus("a", "b").unwrap().elo().value(), 0.0);
}

#[test]
fn a_round_robin_seats_every_two_contenders_alike() {
    let add = |arena: Arena<'static, Nim>, n| arena.contender(n, || nth(0), Limits::none());
    let results = ["c", "d", "e"].into_iter().fold(nim(), add).games(6).run().unwrap();
    let mut counts = HashMap::new();
    for record in results.records() {
        *counts.entry((record.contender(0), record.contender(1))).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 5 * 4);
    assert!(counts.iter().all(|(&(first, second), &count)| first != second && count == 3));
    assert!(results.standings().iter().all(|standing| standing.games() == 24));
    let (there, back) = (results.versus("c", "careful"), results.versus("careful", "c"));
    assert_eq!(there.unwrap().wins(), back.unwrap().losses());
    assert!(results.versus("c", "c").is_none() && results.versus("c", "nobody").is_none());
}

#[test]
fn every_game_of_a_round_has_the_same_dice() {
    for players in 1..=3 {
        let start = Dice::new(players);
        let results = start.clone().arena().games(12).run().unwrap();
        let mut seen = HashSet::new();
        for round in results.records().chunk_by(|a, b| a.round() == b.round()) {
            let first = rolls(&round[0], &start);
            assert!(round.len() >= 3 && round.iter().all(|game| rolls(game, &start) == first));
            assert!(seen.insert(first), "another round, other dice");
        }
    }
}

#[test]
fn one_player_is_ranked_by_points_and_wins_by_a_test_of_the_last_position() {
    let start = Dice::new(1);
    let results = start.clone().arena().games(400).win_if(|end| end.points[0] >= 20).run().unwrap();
    // The better of a die and 3 is worth 4, and a coin's choice between them 3.25.
    for (standing, mean) in results.standings().iter().zip([20.0, 15.0, 16.25]) {
        let points = standing.mean_points();
        assert!(points.low() <= mean && mean <= points.high(), "{points} against {mean}");
        assert!(standing.elo().is_none());
    }
    for record in results.records() {
        let end = record.replay(&start).unwrap().end().points[0];
        assert_eq!((record.points(0), record.verdict(0) == Verdict::Win), (end as f32, end >= 20));
    }
    assert_eq!(results.versus("best", "random").unwrap().losses(), 0, "on the same dice");
    let table = results.to_string();
    let order: Vec<_> = table.lines().filter_map(|row| row.split(' ').next()).collect();
    assert_eq!(order, ["contender", "best", "random", "three"]);
}

#[test]
fn with_three_sides_equal_contenders_score_exactly_a_half() {
    let twins = Arena::new(Dice::new(3))
        .contender("a", || Random::new(0), Limits::none())
        .contender("b", || Random::new(0), Limits::none());
    assert_eq!(twins.run().unwrap().versus("a", "b").unwrap().score().value(), 0.5);
    let results = Dice::new(3).arena().games(300).run().unwrap();
    assert!(results.versus("best", "random").unwrap().elo().low() > 0.0);
}

#[test]
fn a_team_is_one_contender_and_has_the_sum_of_its_points() {
    let results = Dice { teams: 2, ..Dice::new(4) }.arena().random_moves(0).run().unwrap();
    for record in results.records() {
        assert_eq!([2, 3].map(|p| record.contender(p)), [0, 1].map(|p| record.contender(p)));
        let lead = record.points(0) + record.points(2) - record.points(1) - record.points(3);
        assert_eq!(record.verdict(2) == Verdict::Win, lead > 0.0);
        assert_eq!(record.verdict(1) == Verdict::Draw, lead == 0.0);
    }
    assert_eq!(results.standing("three").unwrap().mean_points().value(), 30.0);
}

#[test]
fn results_depend_on_the_seed_and_not_on_the_threads() {
    let runs: [fn(u64, usize) -> Vec<String>; 3] = [
        |seed, threads| fingerprint(&nim().seed(seed).threads(threads).run().unwrap(), 2),
        |seed, threads| {
            fingerprint(&Dice::new(3).arena().seed(seed).threads(threads).run().unwrap(), 3)
        },
        |seed, threads| {
            let arena = nim().sprt(Sprt::new(0.0, 20.0));
            fingerprint(&arena.seed(seed).threads(threads).run().unwrap(), 2)
        },
    ];
    for run in runs {
        let alone = run(1, 1);
        assert!([2, 3, 16].into_iter().all(|threads| run(1, threads) == alone));
        assert_ne!(run(2, 1), alone);
    }
}

#[test]
fn games_are_played_at_the_same_time() {
    let (arrived, bell) = (Mutex::new(0), Condvar::new());
    let wait_for_three = |_: &Nim| {
        *arrived.lock().unwrap() += 1;
        bell.notify_all();
        let patience = Duration::from_secs(60);
        let waited = bell.wait_timeout_while(arrived.lock().unwrap(), patience, |count| *count < 3);
        if waited.unwrap().1.timed_out() { Err(Error::other("alone")) } else { Ok(1) }
    };
    let results = Arena::new(Nim(9, 0))
        .contender("a", || Rule(wait_for_three), Limits::none())
        .contender("b", || Rule(wait_for_three), Limits::none())
        .games(4)
        .threads(3)
        .run()
        .unwrap();
    assert!(results.standings().iter().all(|standing| standing.forfeits() == 0));
}

#[test]
fn a_search_need_not_be_send_and_is_reset_and_told_of_every_move() {
    struct Follower(Rc<RefCell<Dice>>);
    impl Search<Dice> for Follower {
        fn search(&mut self, game: &Dice, _: &Limits) -> Result<Report<Throw>, Error> {
            assert_eq!(*self.0.borrow(), *game);
            Ok(Report::new(Throw::Keep))
        }
        fn observe(&mut self, before: &Dice, mv: &Throw) {
            assert_eq!(*self.0.borrow(), *before);
            self.0.borrow_mut().play(mv);
        }
        fn reset(&mut self, _: u64) {
            self.0.replace(Dice::new(2));
        }
    }
    let follower = || Follower(Rc::new(RefCell::new(Dice::new(1))));
    let results = Dice::new(2).arena().contender("follower", follower, Limits::none()).run();
    let standing = results.unwrap().standing("follower").unwrap().clone();
    assert_eq!((standing.games(), standing.forfeits()), (300, 0));
}

#[test]
fn progress_counts_the_games_and_a_stop_keeps_those_that_ended() {
    for threads in [1, 3] {
        let (stop, mut seen) = (Stop::new(), Vec::new());
        let arena = nim().games(1 << 40).threads(threads).stop(&stop).progress(|progress| {
            seen.push((progress.finished(), progress.planned()));
            if progress.finished() == 7 {
                stop.stop();
            }
        });
        let results = arena.run().unwrap();
        let finished = results.records().len() as u64;
        assert!(finished == 7 || (threads > 1 && finished > 7));
        assert_eq!(seen, (0..=finished).map(|count| (count, 1 << 40)).collect::<Vec<_>>());
        assert!(!results.is_complete() && results.to_string().contains("Unfinished"));
    }
}

#[test]
fn options_that_make_no_sense_are_named() {
    let third = |name| nim().contender(name, || nth(0), Limits::none());
    let cases = [
        (Arena::new(Nim(5, 0)), "the contenders"),
        (Arena::new(Nim(5, 0)).contender("a", || nth(0), Limits::none()), "two or more"),
        (third("random"), "all different"),
        (third(""), "name"),
        (third("c").sprt(Sprt::new(0.0, 5.0)), "exactly two"),
        (nim().games(0), "the games"),
        (nim().move_cap(0), "the move cap"),
        (nim().starts([]), "the starts"),
        (nim().starts([Nim(0, 0)]), "the game is over"),
        (nim().starts([Nim(5, 2)]), "no such player"),
        (nim().win_if(|_| true), "win_if"),
        (nim().shard(0, 4), "shard"),
        (nim().shard(5, 4), "shard"),
        (nim().sprt(Sprt::new(5.0, 0.0)), "hypotheses"),
        (nim().sprt(Sprt::new(f64::NAN, 0.0)), "hypotheses"),
        (nim().sprt(Sprt::new(0.0, 5.0).error_rates(0.0, 0.05)), "error rates"),
    ];
    for (arena, cause) in cases {
        let message = arena.run().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_game_does_not_replay_from_another_start() {
    let results = nim().games(2).run().unwrap();
    let record = &results.records()[0];
    for start in [Nim(3, 0), Nim(22, 0), Nim(21, 1)] {
        assert!(record.replay(&start).unwrap_err().to_string().contains("game 0 does not replay"));
    }
    assert!(record.replay(&Dice::new(3)).unwrap_err().to_string().contains("2 players, not 3"));
}
