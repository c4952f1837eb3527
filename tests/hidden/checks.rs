//! The checker finds each mistake in an information set, a view or a dealer.

use plywise::check::{self, Checker, Rule};

use crate::cards::Move::{Call, Raise};
use crate::kuhn::{Flaw, JACK, KING, KUHN, QUEEN, flawed};

fn checker() -> Checker {
    Checker::new().nodes(2000)
}

#[test]
fn sound_rules_pass_and_are_seen_whole() {
    assert!(check::hidden(&KUHN).unwrap().is_exhaustive());
    assert!(checker().information_sets(&KUHN).unwrap().is_exhaustive());
    assert!(!Checker::new().nodes(200).hidden(&KUHN).unwrap().is_exhaustive());
    // The dealer is right to change a card that the start already holds.
    checker().hidden(&KUHN.after(&[JACK, KING])).unwrap();
}

#[test]
fn each_mistake_breaks_its_own_rule_at_the_first_place() {
    for (flaw, rule, moves) in [
        (Flaw::SetShowsBothCards, Rule::Leak, &[JACK, QUEEN][..]),
        (Flaw::ViewShowsBothCards, Rule::Leak, &[JACK, KING]),
        (Flaw::SetForgetsOwnCard, Rule::Forgetful, &[QUEEN, JACK, Call, Raise]),
        (Flaw::DealerChangesOwnCard, Rule::UnfitWorld, &[JACK, QUEEN]),
        (Flaw::DealerForgetsBets, Rule::UnfitWorld, &[JACK, QUEEN, Call]),
        (Flaw::SetPanics, Rule::Panic, &[JACK, QUEEN, Call, Raise]),
    ] {
        let violation = checker().hidden(&flawed(flaw)).unwrap_err();
        assert_eq!((violation.rule(), violation.moves()), (rule, moves), "{flaw:?}");
    }
    let violation = checker().hidden(&flawed(Flaw::DealerRepeatsOwnCard)).unwrap_err();
    assert_eq!(violation.rule(), Rule::ImpossibleWorld);
}

#[test]
fn without_a_dealer_it_names_both_positions_of_a_bad_set() {
    let violation = checker().information_sets(&flawed(Flaw::MovesDependOnSecret)).unwrap_err();
    assert_eq!(violation.rule(), Rule::MixedSet);
    assert_eq!(violation.moves(), [QUEEN, KING, Raise]);
    assert_eq!(violation.other_moves(), Some(&[JACK, KING, Raise][..]));

    let text =
        checker().information_sets(&flawed(Flaw::SetForgetsOwnCard)).unwrap_err().to_string();
    assert!(text.contains("player 0 has another past") && text.contains("the same as after ["));
}

#[test]
fn games_find_what_lies_beyond_the_first_moves() {
    // Its breadth-first half ends before the last bets.
    let checker = Checker::new().nodes(80);
    let violation = checker.information_sets(&flawed(Flaw::SetForgetsOwnCard)).unwrap_err();
    assert_eq!(violation.rule(), Rule::Forgetful);
}

#[test]
fn a_rule_can_be_allowed() {
    let allowing = |rule| checker().allow(rule);
    allowing(Rule::Forgetful).hidden(&flawed(Flaw::SetForgetsOwnCard)).unwrap();
    allowing(Rule::ImpossibleWorld).hidden(&flawed(Flaw::DealerRepeatsOwnCard)).unwrap();
}
