//! Training: its results, its limits, and the games that it refuses.

use std::time::Duration;

use plywise::equilibrium::{BestResponse, Cfr};
use plywise::prelude::*;
use plywise::{Error, StopReason};

use crate::cards::Move::{Call, Raise};
use crate::cards::Poker;
use crate::kuhn::{Flaw, JACK, KING, KUHN, QUEEN, exploitability, flawed, trained, trainers};

#[test]
fn every_method_finds_the_value_of_kuhn_poker() {
    for start in [KUHN, flawed(Flaw::CountsChipsHeld)] {
        for (cfr, iterations) in trainers(start).into_iter().zip([300, 300, 5000]) {
            let found = BestResponse::new(start).against(&trained(cfr, iterations)).unwrap();
            assert!(found.exploitability() < 0.02, "{found:?}");
            assert!((found.value() + 1.0 / 18.0).abs() < 0.005, "{found:?}");
        }
    }
}

#[test]
fn slices_of_any_size_give_the_strategy_of_one_call() {
    for nodes in [1, 7, 1000] {
        for (whole, sliced) in trainers(KUHN).into_iter().zip(trainers(KUHN)) {
            let (mut sliced, mut calls) = (sliced.iterations(20), 1);
            while sliced.train(&Limits::nodes(nodes)).unwrap() == StopReason::Nodes {
                calls += 1;
            }
            assert_eq!(exploitability(&sliced.strategy()), exploitability(&trained(whole, 20)));
            // No iteration is shorter than two hands.
            assert!(calls * nodes >= 20 * 10, "{calls} calls of {nodes}");
        }
    }
}

#[test]
fn each_limit_ends_it_and_none_is_an_error() {
    let stop = Stop::new();
    for mut cfr in trainers(KUHN) {
        assert!(matches!(cfr.train(&Limits::none()), Err(Error::NoLimit)));
        assert!(matches!(cfr.train(&Limits::depth(3).with_nodes(9)), Err(Error::Invalid { .. })));
        assert_eq!(cfr.train(&Limits::time(Duration::ZERO)).unwrap(), StopReason::Time);
        assert_eq!((cfr.iterations_so_far(), cfr.assess()), (0, None));
        assert!((exploitability(&cfr.strategy()) - 0.458333).abs() < 1e-6);
    }
    let (mut cfr, mut shown) = (Cfr::new(KUHN), Vec::new());
    let reason = cfr.train_with_progress(&Limits::none().with_stop(&stop), &mut |cfr| {
        shown.push(cfr.iterations_so_far());
        if cfr.iterations_so_far() == 36 {
            stop.stop();
        }
    });
    assert_eq!((reason.unwrap(), cfr.iterations_so_far()), (StopReason::Stopped, 36));
    assert!(shown.into_iter().eq((1..16).chain((16..32).step_by(2)).chain([32, 36])));
}

#[test]
fn a_target_ends_it_soon_after_it_is_met() {
    let mut cfr = Cfr::new(KUHN).target(0.01);
    assert_eq!(cfr.train(&Limits::none()).unwrap(), StopReason::Depth);
    assert!((0.002..=0.01).contains(&exploitability(&cfr.strategy())));
    for mut cfr in [
        Cfr::new(KUHN).target(0.0),
        Cfr::new(KUHN).target(f64::NAN),
        Cfr::sampled(KUHN, 1).target(0.1),
    ] {
        assert!(matches!(cfr.train(&Limits::none()), Err(Error::Invalid { .. })));
    }
}

#[test]
fn the_memory_cap_holds_and_raising_it_loses_nothing() {
    let trainers = || [Cfr::new(Poker::LEDUC), Cfr::sampled(Poker::LEDUC, 1)];
    for ((mut capped, whole), iterations) in trainers().into_iter().zip(trainers()).zip([2, 100]) {
        let (mut held, mut refusals) = (0, 0);
        for cap in (0..).map(|step| step * 15_000) {
            capped = capped.memory(cap).iterations(iterations);
            let mut result = Ok(StopReason::Nodes);
            let heap = allocation_counter::measure(|| result = capped.train(&Limits::none()));
            assert!(held + heap.bytes_max as i64 <= cap as i64 + 1000, "{heap:?} over {cap}");
            held += heap.bytes_current;
            match result {
                Err(Error::OutOfMemory { bytes, .. }) => assert_eq!(bytes, cap),
                result => {
                    assert_eq!(result.unwrap(), StopReason::Depth);
                    break;
                }
            }
            refusals += 1;
        }
        let mut whole = whole.iterations(iterations);
        whole.train(&Limits::none()).unwrap();
        let assess = |cfr: Cfr<Poker>| BestResponse::new(Poker::LEDUC).against(&cfr.strategy());
        assert!(refusals >= 3 && assess(capped).unwrap() == assess(whole).unwrap(), "{refusals}");
    }
}

#[test]
fn a_game_outside_the_promise_is_refused_with_the_cause() {
    for (flaw, cause) in [
        (Flaw::ThreePlayers, "needs two players, and has 3"),
        (Flaw::OneTeam, "one team"),
        (Flaw::DrawsByRepetition, "repetition"),
        (Flaw::HouseTakesARake, "not zero-sum: the points add up to"),
        (Flaw::InfinitePoints, "are not finite"),
        (Flaw::SetForgetsOwnCard, "Call, Raise] has forgotten"),
        (Flaw::MovesDependOnSecret, "Raise] differ from those of another position"),
    ] {
        let strategy = Cfr::new(KUHN).strategy();
        let mut errors = vec![BestResponse::new(flawed(flaw)).against(&strategy).unwrap_err()];
        for mut cfr in trainers(flawed(flaw)) {
            // Going on must not get round it.
            errors.extend([0; 2].map(|_| cfr.train(&Limits::nodes(100_000)).unwrap_err()));
        }
        for error in errors {
            assert!(matches!(error, Error::UnsuitableGame { .. }), "{error}");
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}

#[test]
fn a_strategy_draws_by_its_seed_as_often_as_its_shares_say() {
    let strategy = trained(Cfr::new(KUHN), 300);
    // With the jack, the second player bluffs one time in three.
    let draws = |seed, game| {
        let mut strategy = strategy.clone().seed(seed);
        [0; 900].map(|_| *strategy.search(&game, &Limits::nodes(0)).unwrap().best_move())
    };
    let [game, twin] = [QUEEN, KING].map(|other| KUHN.after(&[other, JACK, Call]));
    let bluffs = draws(1, game).iter().filter(|&&mv| mv == Raise).count();
    assert!((260..=340).contains(&bluffs), "{bluffs}");
    assert!(draws(1, game) == draws(1, twin) && draws(1, game) != draws(2, game));
}

#[test]
fn a_strategy_refuses_what_is_not_its_game() {
    let mut strategy = trained(Cfr::new(KUHN), 1);
    let mut error = |game| strategy.search(&game, &Limits::none()).unwrap_err();
    assert!(matches!(error(KUHN), Error::ChanceAtRoot));
    assert!(matches!(error(KUHN.after(&[JACK, KING, Call, Call])), Error::GameOver));
    let unknown = flawed(Flaw::SetShowsBothCards).after(&[JACK, KING]);
    assert!(matches!(error(unknown), Error::UnknownPosition));
    let fewer_moves = flawed(Flaw::MovesDependOnSecret).after(&[JACK, KING, Raise]);
    assert!(matches!(error(fewer_moves), Error::Invalid { .. }));

    for mut other in
        [Cfr::plus(KUHN), Cfr::new(flawed(Flaw::SetShowsBothCards)), Cfr::new(KUHN.after(&[JACK]))]
    {
        other = other.resume(strategy.clone()).iterations(5);
        assert!(other.train(&Limits::none()).unwrap_err().to_string().contains("`Cfr::resume`"));
    }
}
