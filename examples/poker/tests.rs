//! The reference figures are those of OpenSpiel 2.0.2.

use plywise::hidden::InformationSets;

use super::cards::Move::{Call, Deal, Raise};
use super::testing::{checker, sized};
use super::*;

fn assert_solves(start: impl InformationSets, sets: usize, uniform: f64, value: f64, target: f64) {
    let mut cfr = Cfr::new(start).iterations(0);
    cfr.train(&Limits::none()).unwrap();
    let before = cfr.assess().unwrap();
    assert_eq!(before.information_sets(), sets);
    assert!((before.exploitability() - uniform).abs() < 5e-7, "{before:?}");

    let mut cfr = cfr.iterations(5000).target(target);
    cfr.train(&Limits::none()).unwrap();
    let after = cfr.assess().unwrap();
    assert!(after.exploitability() <= target, "{after:?}");
    assert!((after.value() - value).abs() <= after.exploitability(), "{after:?}");
    let [first, second] = after.best_responses();
    assert!((-second..=first).contains(&value), "{after:?}");
}

#[test]
fn kuhn_poker_has_its_published_figures() {
    assert_solves(Poker::KUHN, 12, 0.458333, -1.0 / 18.0, 1e-4);
}

#[test]
fn leduc_poker_has_its_published_figures() {
    assert_solves(Poker::LEDUC, 936, 2.373611, -0.085606424, sized(0.01, 1e-4));
}

#[test]
fn liars_dice_has_its_published_figures() {
    assert_solves(LiarsDice::default(), 24_576, 0.780744, -0.027131783, sized(0.3, 1e-3));
}

#[test]
fn cfr_plus_follows_the_published_curve_on_leduc_poker() {
    let mut cfr = Cfr::plus(Poker::LEDUC).iterations(100);
    cfr.train(&Limits::none()).unwrap();
    assert!((cfr.assess().unwrap().exploitability() - 0.0134160).abs() < 5e-8);
}

#[test]
fn the_rules_keep_their_secrets_and_forget_nothing() {
    assert!(checker().hidden(&Poker::KUHN).unwrap().is_exhaustive());
    checker().hidden(&Poker::LEDUC).unwrap();
    checker().information_sets(&LiarsDice::default()).unwrap();
}

/// Kuhn's solution: the second player's strategy is unique, and the first player bets a king three
/// times as often as it bluffs with a jack.
#[test]
fn it_bluffs_as_kuhn_says() {
    let mut cfr = Cfr::new(Poker::KUHN).target(1e-4);
    cfr.train(&Limits::none()).unwrap();
    let share = |line: &[cards::Move], wanted| {
        let mut game = Poker::KUHN;
        line.iter().for_each(|mv| game.try_play(mv).unwrap());
        let report = cfr.strategy().search(&game, &Limits::none()).unwrap();
        report.shares().find(|&(&mv, _)| mv == wanted).map_or(0.0, |(_, share)| share)
    };
    let (jack, queen, king) = (Deal(0), Deal(1), Deal(2));
    assert!((share(&[queen, jack, Call], Raise) - 1.0 / 3.0).abs() < 0.01);
    assert!((share(&[king, queen, Raise], Call) - 1.0 / 3.0).abs() < 0.01);
    assert!((share(&[king, jack], Raise) - 3.0 * share(&[jack, king], Raise)).abs() < 0.01);
}

#[test]
fn a_person_can_play_and_leave_and_nonsense_changes_nothing() {
    let mut cfr = Cfr::new(Poker::KUHN).iterations(100);
    cfr.train(&Limits::none()).unwrap();
    let total = |typed: &[u8]| view::play(&Poker::KUHN, &mut cfr.strategy(), 1, typed).unwrap();
    assert_eq!((total(b""), total(b"quit\nraise\nraise\n")), (0.0, 0.0));
    // The bot folds or calls, and either ends the hand.
    assert!([-2.0, 1.0, 2.0].contains(&total(b"raise\n")));
    assert_eq!(total(b"\n\xff\nfold\n R \r\n"), total(b"raise\n"));
}

#[test]
fn a_strategy_for_another_game_is_blamed_and_the_rules_are_not() {
    let mut kuhn = Cfr::new(Poker::KUHN).iterations(1);
    kuhn.train(&Limits::none()).unwrap();
    let result = Cfr::new(Poker::LEDUC).resume(kuhn.strategy()).train(&Limits::nodes(1000));
    assert!(result.unwrap_err().to_string().ends_with("must be one for the same game"));
}
