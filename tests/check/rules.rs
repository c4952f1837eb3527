//! Each rule is reported, at the right place, and only when it is broken.

use plywise::check::{self, Checker, Rule};
use plywise::prelude::*;

use crate::broken::{Climb, Flaw, Grid, Slip};
use crate::common::checker;

fn quick() -> Checker {
    Checker::new().nodes(20_000)
}

fn sound() -> Climb {
    Climb::new(Flaw::None, 9)
}

const AT_THE_TRAP: [(Flaw, Rule, &str); 17] = [
    (Flaw::Stuck, Rule::NoMoves, "the turn is Player(1), but there is no move"),
    (Flaw::Duplicate, Rule::DuplicateMove, "2 is listed twice"),
    (Flaw::Weight((-1f32).to_bits()), Rule::BadWeights, "the weight of 2 is -1"),
    (Flaw::Weight(f32::NAN.to_bits()), Rule::BadWeights, "the weight of 2 is NaN"),
    (Flaw::Weight(f32::INFINITY.to_bits()), Rule::BadWeights, "the weight of 2 is inf"),
    (Flaw::AllWeightsZero, Rule::BadWeights, "every weight is 0"),
    (Flaw::GhostMover, Rule::BadPlayer, "Player(2), with 2 players"),
    (Flaw::GhostWinner, Rule::BadPlayer, "Win(2)"),
    (Flaw::GhostTeam, Rule::BadPlayer, "that team has no player 1"),
    (Flaw::PlayerLeaves, Rule::BadPlayer, "the 2 players have become 1"),
    (Flaw::NanPoints, Rule::NanPoints, "player 1's points"),
    (Flaw::UndoForgetsMover, Rule::BadUndo, "undoing 2 changes `Game::turn`"),
    (Flaw::SecretDice, Rule::Unrepeatable, "2 does not always lead to the same position"),
    (Flaw::ShuffledMoves, Rule::Unrepeatable, "changes `Game::moves`"),
    (Flaw::SharedState, Rule::Unrepeatable, "playing on a clone changes `Hash`"),
    (Flaw::PanicsInPlay, Rule::Panic, "trying 3 panics (too high)"),
    (Flaw::PanicsInMoves, Rule::Panic, "panics (fell off at 9)"),
];

#[test]
fn each_flaw_is_named_with_the_fewest_moves() {
    for (flaw, rule, words) in AT_THE_TRAP {
        let violation = check::rules(&Climb::new(flaw, 9)).unwrap_err();
        assert_eq!(violation.rule(), rule, "{flaw:?}: {violation}");
        assert!(violation.to_string().contains(words), "{flaw:?}: {violation}");
        assert_eq!(violation.moves(), [3, 3, 3], "{flaw:?}");
    }
}

#[test]
fn a_sound_game_passes_and_is_counted() {
    let mut all = vec![sound()];
    let mut next = 0;
    while let Some(game) = all.get(next).cloned() {
        for child in game.legal_moves().iter().map(|&step| game.after(&[step])) {
            if all.iter().all(|known| known.key() != child.key()) {
                all.push(child);
            }
        }
        next += 1;
    }
    let coverage = checker().evaluator(&sound(), Slip(1.0)).unwrap();
    assert!(coverage.is_exhaustive());
    assert_eq!(coverage.positions(), all.len());
    assert_eq!(coverage.endings(), all.iter().filter(|game| game.total > 14).count());
    quick().rules(&Climb::new(Flaw::Weight(0), 9)).unwrap();
}

#[test]
fn an_endless_game_passes_without_being_exhausted() {
    assert!(!quick().rules(&Grid(5, 5)).unwrap().is_exhaustive());
    assert_eq!(quick().move_cap(2).rules(&Grid(5, 5)).unwrap().positions(), 13);
    assert_eq!(quick().move_cap(0).nodes(0).rules(&Grid(5, 5)).unwrap().positions(), 1);
    assert!(quick().rules(&Grid(0, 0)).unwrap().is_exhaustive());
}

#[test]
fn a_partial_key_is_shown_by_two_lines() {
    for flaw in [Flaw::KeyWithoutMover, Flaw::KeyWithoutLast, Flaw::HashWithoutLast] {
        let start = Climb::new(flaw, 9);
        let violation = check::rules(&start).unwrap_err();
        assert_eq!(violation.rule(), Rule::PartialKey, "{violation}");
        let one = start.after(violation.moves());
        let other = start.after(violation.other_moves().unwrap());
        assert_eq!(one.key(), other.key());
        assert_ne!((one.mover, one.last), (other.mover, other.last));
        assert!(violation.moves().len() <= 4, "{violation}");
    }
}

#[test]
fn an_undo_that_remembers_one_move_is_caught() {
    let violation = check::rules(&Climb::new(Flaw::UndoKeepsOneMove, 9)).unwrap_err();
    assert_eq!((violation.rule(), violation.moves()), (Rule::BadUndo, &[3, 3, 3, 2][..]));
}

#[test]
fn a_denied_solution_is_shown() {
    let start = Climb::new(Flaw::DeniesSolution, 3);
    let violation = check::rules(&start).unwrap_err();
    assert_eq!((violation.rule(), violation.moves()), (Rule::DeniedSolution, &[3, 3, 3][..]));
}

#[test]
fn bad_estimates_are_caught_for_any_player() {
    for (value, rule) in [
        (f32::NAN, Rule::NanEstimate),
        (1.5, Rule::OutOfRange),
        (f32::NEG_INFINITY, Rule::OutOfRange),
    ] {
        let violation = check::evaluator(&sound(), Slip(value)).unwrap_err();
        assert_eq!((violation.rule(), violation.moves()), (rule, &[3, 3, 3][..]));
        quick().allow(rule).evaluator(&sound(), Slip(value)).unwrap();
    }
    quick().evaluator(&sound(), |_: &Climb, _| f32::INFINITY).unwrap();
}

#[test]
fn other_faults_of_an_evaluator_are_caught() {
    let zero = || eval::from_fn(|_: &Climb, _| 0.0);
    let rule = |result: Result<_, check::Violation<u32>>| result.unwrap_err().rule();
    assert_eq!(rule(check::evaluator(&sound(), zero().with_range(1.0..=-1.0))), Rule::OutOfRange);

    let noisy = zero().with_noisy_moves(|_, moves| moves.push(1));
    let violation = check::evaluator(&sound(), noisy).unwrap_err();
    assert_eq!((violation.rule(), violation.moves()), (Rule::IllegalHint, &[3][..]));

    let mut rng = Rng::new(1);
    let noise = |_: &Climb, _| rng.fraction() as f32;
    assert_eq!(rule(check::evaluator(&sound(), noise)), Rule::Unrepeatable);
}

/// Right, except that it takes every step west for progress.
struct Westward;

impl Heuristic<Grid> for Westward {
    fn estimate(&mut self, grid: &Grid) -> u32 {
        grid.distance()
    }

    fn after(&mut self, parent: &Grid, step: &(i32, i32), before: u32) -> u32 {
        if step.0 < 0 { before - 2 } else { parent.after(&[*step]).distance() }
    }
}

#[test]
fn a_drifting_heuristic_is_caught() {
    let violation = check::heuristic(&Grid(2, 7), Westward).unwrap_err();
    assert_eq!((violation.rule(), violation.moves()), (Rule::Drift, &[(-1, 0); 2][..]));
    assert!(violation.to_string().contains("from 21 to 19, but afresh it is 23"), "{violation}");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn one_slight_overestimate_far_from_the_start_is_caught() {
    let start = Grid(150, 150);
    let coverage = check::heuristic(&start, Grid::distance).unwrap();
    assert!(coverage.solvable() > 300);

    let slip = |grid: &Grid| grid.distance() + u32::from((grid.0, grid.1) == (-3, -2));
    let violation = check::heuristic(&start, slip).unwrap_err();
    assert_eq!(violation.rule(), Rule::Overestimate);
    let place = start.after(violation.moves());
    assert_eq!((place.0, place.1), (-3, -2));
    assert_eq!(place.after(violation.other_moves().unwrap()).distance(), 0);
    assert!(violation.to_string().contains("is 13, but the puzzle is solved at a cost of 12"));
    Checker::new().allow(Rule::Overestimate).heuristic(&start, slip).unwrap();
}

#[test]
fn a_heuristic_that_met_no_solution_says_so() {
    assert_eq!(quick().heuristic(&Grid(5000, 0), |_: &Grid| u32::MAX).unwrap().solvable(), 0);
}

#[test]
fn unwrap_prints_a_sentence() {
    assert_eq!(
        format!("{:?}", check::rules(&Climb::new(Flaw::Stuck, 0)).unwrap_err()),
        "NoMoves: at the start, the turn is Player(0), but there is no move; \
         add a pass move, or return `Turn::Over`"
    );
}

#[test]
#[should_panic = "too high"]
fn an_allowed_panic_goes_through() {
    let _ = quick().allow(Rule::Panic).rules(&Climb::new(Flaw::PanicsInPlay, 9));
}
