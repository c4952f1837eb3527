//! Each hint of an evaluator is held to the truth.

use std::ops::RangeInclusive;

use plywise::check::{Checker, Rule};
use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::sliding::{Direction, SlidingPuzzle};
use plywise::prelude::*;

use crate::broken::{Climb, Flaw};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lie {
    None,
    NoUsefulMove,
    IllegalUsefulMove,
    OnlyLosingMove,
    ReversedBounds,
    WinTooFar,
    KeyJoinsEstimates,
    KeyJoinsResults,
    LooksAheadWrongly,
    LooksPastAWin,
}

/// Hints for a [`Climb`] with its trap at 9, where the mover wins in three by going to 11.
struct Hints(Lie);

impl Hints {
    fn tells(&self, lie: Lie, game: &Climb) -> bool {
        self.0 == lie && game.total == game.trap
    }
}

impl Evaluator<Climb> for Hints {
    fn evaluate(&mut self, game: &Climb, _: Player) -> f32 {
        game.total as f32
    }

    fn useful_moves(&mut self, game: &Climb, moves: &mut Moves<u32>) {
        match self.0 {
            _ if game.total != game.trap => game.moves(moves),
            Lie::NoUsefulMove => {}
            Lie::IllegalUsefulMove => moves.extend([2, 4]),
            Lie::OnlyLosingMove => moves.push(3),
            _ => moves.push(2),
        }
    }

    fn bounds(&mut self, game: &Climb, player: Player) -> Option<RangeInclusive<Score>> {
        let win = Score::win(if self.tells(Lie::WinTooFar, game) { 4 } else { 3 });
        if game.total != game.trap {
            None
        } else if self.0 == Lie::ReversedBounds {
            Some(win..=-win)
        } else {
            Some(if player == game.mover { Score::DRAW..=win } else { -win..=Score::DRAW })
        }
    }

    /// All that the last move changes is whether it was a 3.
    fn symmetric_key(&mut self, game: &Climb) -> u64 {
        let total = game.total - u32::from(self.tells(Lie::KeyJoinsEstimates, game));
        let mover = if self.tells(Lie::KeyJoinsResults, game) { 0 } else { game.mover as u32 };
        u64::from(4 * total + 2 * mover + u32::from(game.last == 3))
    }

    fn look_ahead(&mut self, game: &Climb, player: Player) -> Option<f32> {
        let step = if player == game.mover { 3 } else { 1 + u32::from(game.last == 3) };
        let error = if self.tells(Lie::LooksAheadWrongly, game) { 0.25 } else { 0.0 };
        (game.total < 12 || self.0 == Lie::LooksPastAWin)
            .then(|| (game.total + step) as f32 + error)
    }
}

fn quick() -> Checker {
    Checker::new().nodes(20_000)
}

#[test]
fn true_hints_pass() {
    assert!(
        quick().evaluator(&Climb::new(Flaw::None, 9), Hints(Lie::None)).unwrap().is_exhaustive()
    );
}

#[test]
fn each_false_hint_is_named_with_the_moves_to_it() {
    let start = Climb::new(Flaw::None, 9);
    for (lie, rule, total, words) in [
        (Lie::NoUsefulMove, Rule::NoBestMove, 9, "no move is called useful"),
        (Lie::IllegalUsefulMove, Rule::IllegalHint, 9, "the useful move 4 is not legal"),
        (Lie::OnlyLosingMove, Rule::NoBestMove, 9, "but not by any of [3]"),
        (Lie::ReversedBounds, Rule::BadBounds, 9, "from win in 3 to loss in 3"),
        (Lie::WinTooFar, Rule::BadBounds, 9, "outside the bounds"),
        (Lie::LooksAheadWrongly, Rule::BadLookAhead, 9, "11.25, but one move of search finds 11"),
        (Lie::LooksPastAWin, Rule::BadLookAhead, 12, "15, but one move of search finds win in 1"),
    ] {
        let violation = quick().evaluator(&start, Hints(lie)).unwrap_err();
        assert_eq!(
            (violation.rule(), start.after(violation.moves()).total),
            (rule, total),
            "{lie:?}"
        );
        assert!(violation.to_string().contains(words), "{lie:?}: {violation}");
    }
    quick().allow(Rule::BadBounds).evaluator(&start, Hints(Lie::WinTooFar)).unwrap();
}

#[test]
fn a_false_symmetry_is_shown_by_two_lines() {
    let start = Climb::new(Flaw::None, 9);
    for (lie, words) in [(Lie::KeyJoinsEstimates, "estimate is"), (Lie::KeyJoinsResults, "worth")] {
        let violation = quick().evaluator(&start, Hints(lie)).unwrap_err();
        assert_eq!(violation.rule(), Rule::BadSymmetricKey, "{violation}");
        assert!(violation.to_string().split(';').next().unwrap().contains(words), "{violation}");
        let one = start.after(violation.moves());
        let other = start.after(violation.other_moves().unwrap());
        assert_eq!(Hints(lie).symmetric_key(&one), Hints(lie).symmetric_key(&other));
        assert_ne!((one.total, one.mover), (other.total, other.mover));
    }
}

#[test]
fn a_large_game_has_its_endgames_searched_out() {
    // It takes any position without a win on the next move for no win at all.
    let hasty = eval::from_fn(|_: &ConnectFour, _| 0.0).with_bounds(|game, player| {
        let bounds = Threats::default().bounds(game, player)?;
        Some(if *bounds.end() == Score::win(1) { bounds } else { Score::loss(1)..=Score::DRAW })
    });
    let violation = quick().evaluator(&ConnectFour::default(), hasty).unwrap_err();
    assert_eq!(violation.rule(), Rule::BadBounds, "{violation}");
}

#[test]
fn onward_moves_may_leave_out_only_the_way_back() {
    struct Onward(fn(&mut Moves<Direction>, Direction) -> bool);
    impl Heuristic<SlidingPuzzle> for Onward {
        fn estimate(&mut self, _: &SlidingPuzzle) -> u32 {
            0
        }
        fn onward_moves(
            &mut self,
            board: &SlidingPuzzle,
            last: &Direction,
            moves: &mut Moves<Direction>,
        ) -> bool {
            board.moves(moves);
            self.0(moves, *last)
        }
    }
    let board: SlidingPuzzle = "0 1/3 2".parse().unwrap();
    let check = |edit| quick().heuristic(&board, Onward(edit));
    check(|_, _| true).unwrap();
    check(|moves, last| {
        moves.retain(|&mv| mv != last.opposite());
        true
    })
    .unwrap();
    let refusals = [
        (check(|_, _| false), "but `false`"),
        (
            check(|moves, last| {
                moves.retain(|&mv| mv == last.opposite());
                true
            }),
            "pass over",
        ),
        (
            check(|moves, last| {
                moves.push(last);
                true
            }),
            "has no place",
        ),
    ];
    for (result, words) in refusals {
        let violation = result.unwrap_err();
        assert_eq!(violation.rule(), Rule::BadOnwardMoves);
        assert!(violation.to_string().contains(words), "{violation}");
    }
}
