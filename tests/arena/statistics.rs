//! Intervals and the SPRT, against worked values and by simulation.

use std::time::Duration;

use plywise::arena::{Decision, Estimate, Sprt};
use plywise::prelude::*;

use crate::common::sized;
use crate::toys::{Duel, Prize, Rule, nth};

#[track_caller]
fn assert_near(estimate: Estimate, expected: [f64; 3], tolerance: f64) {
    let found = [estimate.value(), estimate.low(), estimate.high()];
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near, "{found:?} against {expected:?}");
}

fn covers(estimate: Estimate, truth: f64) -> bool {
    (estimate.low()..=estimate.high()).contains(&truth)
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The odds of a pair's results at this Elo difference. `even` of the pairs are split, as when the
/// opening decides; in the others, two games are played, each drawn with probability `draws`.
fn odds(elo: f64, draws: f64, even: f64) -> [f32; 5] {
    let win = (expected_score(elo) - even / 2.0) / (1.0 - even) - draws / 2.0;
    let game = [1.0 - win - draws, draws, win];
    let mut pair = [0.0, 0.0, even, 0.0, 0.0];
    for (first, second) in (0..9).map(|both| (both / 3, both % 3)) {
        pair[first + second] += (1.0 - even) * game[first] * game[second];
    }
    pair.map(|odds| odds as f32)
}

/// Decisive games, mostly draws, and lopsided openings.
const KINDS: [(f64, f64); 3] = [(0.0, 0.0), (0.6, 0.0), (0.1, 0.6)];

/// Newcombe, "Two-sided confidence intervals for the single proportion" (1998), the score method.
#[test]
fn a_win_rate_has_wilsons_interval() {
    let published = [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0.0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ];
    for (wins, games, low, high) in published {
        let arena = Prize::arena(0..games).contender("a", || nth(0), Limits::none());
        let results = arena.win_if(|end| end.0 < wins).run().unwrap();
        let rate = f64::from(wins) / f64::from(games);
        assert_near(results.standings()[0].score(), [rate, low, high], 0.000_05);
    }
}

#[test]
fn three_points_in_four_are_191_elo() {
    let results = Duel::scripted([1, 0, 2, 2, 5]).run().unwrap();
    let (a, b) = (results.versus("a", "b").unwrap(), results.standing("b").unwrap());
    assert_eq!((a.wins(), a.draws(), a.losses()), (12, 6, 2));
    assert_eq!((b.wins(), b.draws(), b.losses()), (2, 6, 12));
    assert!((a.elo().value() - 190.85).abs() < 0.005);
    assert_near(b.elo().unwrap(), [-190.85, -a.elo().high(), -a.elo().low()], 0.005);
}

/// The expected values are from SciPy, by constrained maximisation of the multinomial likelihood.
#[test]
fn elo_intervals_and_likelihood_ratios_match_a_numerical_optimiser() {
    let cases = [
        ([10, 40, 100, 60, 20], [30.288, 8.372, 52.258], 2.0165),
        ([30, 200, 500, 210, 35], [3.564, -5.489, 12.630], -0.6734),
        ([0, 3, 12, 6, 0], [24.859, -32.845, 75.891], 0.3253),
    ];
    for (counts, elo, llr) in cases {
        let endless = Sprt::new(0.0, 10.0).error_rates(1e-99, 1e-99);
        let results = Duel::scripted(counts).sprt(endless).run().unwrap();
        assert_near(results.versus("a", "b").unwrap().elo(), elo, 0.001);
        assert!((results.sprt().unwrap().llr() - llr).abs() < 0.0001);
        assert_eq!(results.sprt().unwrap().decision(), None);
    }
}

/// The expected values are from SciPy too.
#[test]
fn likelihood_ratios_in_normalised_elo_match_a_numerical_optimiser() {
    let cases = [
        ([10, 40, 100, 60, 20], (0.0, 10.0), 1.4730),
        ([3, 200, 900, 210, 5], (-1.75, 0.25), 0.2296),
        ([0, 3, 12, 6, 0], (0.0, 5.0), 0.0889),
        ([0, 0, 0, 0, 40], (0.0, 5.0), 0.8058),
        ([0, 0, 30, 0, 0], (0.0, 20.0), -0.1927),
        ([9, 2, 0, 1, 0], (100.0, 200.0), -5.8248),
        ([0, 0, 1, 20, 0], (-200.0, 50.0), 19.3774),
    ];
    for (counts, (elo0, elo1), expected) in cases {
        let endless = Sprt::normalized(elo0, elo1).error_rates(1e-99, 1e-99);
        let llr = Duel::scripted(counts).sprt(endless).run().unwrap().sprt().unwrap().llr();
        assert!((llr - expected).abs() < 0.0005, "{counts:?}: {llr}");
    }
    // fastchess 1.8.2 printed 0.39 for a real match with these pairs.
    let real = Duel::scripted([8, 9, 26, 17, 40]).sprt(Sprt::normalized(0.0, 2.0)).run().unwrap();
    assert!((real.sprt().unwrap().llr() - 0.39).abs() < 0.005);
    assert!(Duel::scripted([1; 5]).sprt(Sprt::normalized(0.0, 201.0)).run().is_err());
}

#[test]
fn a_clean_sweep_or_all_draws_still_leaves_doubt() {
    let elo = |counts| Duel::scripted(counts).run().unwrap().versus("a", "b").unwrap().elo();
    // Wilson's lower bound for n of n has odds of n to 1.96².
    let sweep = elo([0, 0, 0, 0, 20]);
    assert_eq!((sweep.value(), sweep.high()), (f64::INFINITY, f64::INFINITY));
    assert!((sweep.low() - 400.0 * (20.0 / 3.841_459f64).log10()).abs() < 0.001);
    let draws = elo([0, 0, 20, 0, 0]);
    assert!(draws.value() == 0.0 && draws.low() < -20.0 && draws.high() > 20.0, "{draws}");
}

#[test]
fn the_sprt_stops_where_walds_test_does() {
    let test = Sprt::new(0.0, 50.0).error_rates(0.05, 0.1);
    let (lower, upper) = ((0.1f64 / 0.95).ln(), (0.9f64 / 0.05).ln());
    let score = expected_score(50.0);
    let cases = [
        ([0, 0, 0, 0, 99], upper / (score / 0.5).ln(), Decision::H1),
        ([99, 0, 0, 0, 0], lower / ((1.0 - score) / 0.5).ln(), Decision::H0),
    ];
    for (counts, pairs, decision) in cases {
        let results = Duel::scripted(counts).sprt(test).run().unwrap();
        assert_eq!(results.records().len(), 2 * pairs.ceil() as usize);
        assert_eq!(results.sprt().unwrap().decision(), Some(decision));
        assert!(results.is_complete());
    }
}

#[test]
fn a_mean_has_students_interval() {
    let quantiles =
        [(1, 12.706), (2, 4.303), (4, 2.776), (5, 2.571), (10, 2.228), (30, 2.042), (120, 1.980)];
    for (freedom, t) in quantiles {
        // One sample of n among zeros has a mean of 1 and a standard error of 1.
        let mut samples = vec![0.0; freedom];
        samples.push(freedom as f64 + 1.0);
        assert_near(Estimate::mean(&samples), [1.0, 1.0 - t, 1.0 + t], 0.001);
    }
    assert_eq!(Estimate::mean(&[7.0]).high(), f64::INFINITY);
    assert!(Estimate::mean(&[]).value().is_nan());
}

#[test]
fn a_scored_game_has_a_mean_a_median_and_a_time_for_each_move() {
    let pause = Duration::from_millis(2);
    let slow = || {
        Rule(move |_: &Prize| {
            std::thread::sleep(pause);
            Ok(())
        })
    };
    let run = |prizes: &[i32]| {
        Prize::arena(prizes.to_vec()).contender("a", slow, Limits::none()).run().unwrap()
    };
    let results = run(&[9, 2, 4, 4, 5, 4, 7, 5]);
    let standing = &results.standings()[0];
    // 2.3646 × √(32 / 7 / 8) is 1.7875.
    assert_near(standing.mean_points(), [5.0, 3.2125, 6.7875], 0.0005);
    assert_eq!(standing.median_points(), 4.5);
    assert_eq!(run(&[100, -1, 3]).standings()[0].median_points(), 3.0);
    let total: Duration = results.records().iter().map(|record| record.time(0)).sum();
    assert!(standing.time_per_move() == total / 8 && total >= 8 * pause);
}

/// Fails if `count` of `runs` is more than 3.5 standard errors outside `rates`.
#[track_caller]
fn assert_rate(what: &str, count: usize, runs: u64, rates: [f64; 2]) {
    let rate = count as f64 / runs as f64;
    println!("{what}: {rate:.4}");
    let slack = |p: f64| 3.5 * (p * (1.0 - p) / runs as f64).sqrt();
    assert!(rates[0] - slack(rates[0]) <= rate && rate <= rates[1] + slack(rates[1]), "{what}");
}

fn check_coverage(runs: u64, games: u64) {
    for ((draws, even), elo) in KINDS.into_iter().zip([150.0, 0.0, -40.0]) {
        let covered = (0..runs).filter(|&seed| {
            let arena = Duel::with_odds(odds(elo, draws, even)).arena();
            let results = arena.games(games).seed(seed).run().unwrap();
            covers(results.versus("a", "b").unwrap().elo(), elo)
        });
        let what = format!("coverage in {games} games, draws {draws}, split pairs {even}");
        assert_rate(&what, covered.count(), runs, [0.945, 0.965]);
    }
}

fn check_error_rates(runs: u64, elo1: f64, alpha: f64, beta: f64) {
    for (draws, even) in KINDS {
        for (elo, wrong, rate) in [(0.0, Decision::H1, alpha), (elo1, Decision::H0, beta)] {
            let errors = (0..runs).filter(|&seed| {
                let arena = Duel::with_odds(odds(elo, draws, even)).arena();
                let test = Sprt::new(0.0, elo1).error_rates(alpha, beta);
                let results = arena.sprt(test).seed(seed).run().unwrap();
                results.sprt().unwrap().decision().unwrap() == wrong
            });
            let what = format!("{wrong:?} at {elo} Elo, draws {draws}, split pairs {even}");
            // Wald's bounds overshoot a little, so the true rates are below the stated ones.
            assert_rate(&what, errors.count(), runs, [0.5 * rate, rate]);
        }
    }
}

#[test]
fn elo_intervals_cover_the_truth() {
    check_coverage(sized(25, 600), 100);
}

#[test]
fn intervals_of_means_cover_the_truth() {
    let mut rng = Rng::new(1);
    // Exponential scores are skewed, as those of 2048 are.
    let mut mean = || Estimate::mean(&[(); 100].map(|()| -(1.0 - rng.fraction()).ln()));
    let covered = (0..4000).filter(|_| covers(mean(), 1.0)).count();
    assert_rate("coverage of a mean", covered, 4000, [0.94, 0.95]);
}

#[test]
fn the_sprt_errs_as_often_as_it_says() {
    check_error_rates(sized(8, 300), 60.0, 0.05, 0.2);
}

#[test]
#[ignore = "plays millions of games"]
fn coverage_and_error_rates_hold_in_a_long_simulation() {
    check_coverage(5000, 200);
    check_error_rates(2000, 30.0, 0.05, 0.05);
}
