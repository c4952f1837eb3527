//! Dead ends, and wins that follow dice.

use plywise::check::{self, Checker, Rule};
use plywise::prelude::*;

/// Take two or three until nothing is left. One left is a dead end.
#[derive(Clone, Hash)]
struct Pile(u8);

impl Game for Pile {
    type Move = u8;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.0 == 0 { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend(2..=self.0.min(3));
    }
    fn play(&mut self, taken: &u8) {
        self.0 -= taken;
    }
}

#[test]
fn a_lone_player_with_no_move_has_lost() {
    // 7, 5, 4, 3, 2, and the endings 1 and 0.
    let coverage = check::rules(&Pile(7)).unwrap();
    assert_eq!((coverage.positions(), coverage.endings()), (7, 2));

    // From 4, taking 3 is the dead end.
    let keeping = |at_four: u8| {
        eval::from_fn(|_: &Pile, _| 0.0).with_useful_moves(move |pile, moves| match pile.0 {
            4 => moves.push(at_four),
            _ => pile.moves(moves),
        })
    };
    check::evaluator(&Pile(7), keeping(2)).unwrap();
    let violation = check::evaluator(&Pile(7), keeping(3)).unwrap_err();
    assert_eq!((violation.rule(), violation.moves()), (Rule::NoBestMove, &[3][..]));
}

/// One player walks to `goal` by ones and twos, and is moved by a die from the square `die_at`.
#[derive(Clone, Hash)]
struct Walk {
    at: u32,
    die_at: u32,
    goal: u32,
    ending: Outcome,
}

impl Game for Walk {
    type Move = u32;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        match self.at {
            at if at >= self.goal => Turn::Over(self.ending),
            at if at == self.die_at => Turn::Chance,
            _ => Turn::Player(0),
        }
    }
    fn moves(&self, moves: &mut Moves<u32>) {
        moves.extend([1, 2]);
    }
    fn play(&mut self, step: &u32) {
        self.at += step;
    }
}

const WALK: Walk = Walk { at: 0, die_at: 98, goal: 100, ending: Outcome::Win(0) };

fn progress(walk: &Walk, _: Player) -> f32 {
    walk.at as f32
}

#[test]
fn dice_and_winners_need_a_range() {
    let checker = Checker::new().nodes(10_000);
    let violation = checker.evaluator(&WALK, progress).unwrap_err();
    assert_eq!((violation.rule(), violation.moves()), (Rule::NoRange, &[2; 50][..]));
    let error =
        Engine::new(progress).search(&Walk { at: 95, die_at: 96, ..WALK }, &Limits::depth(2));
    assert!(matches!(error, Err(plywise::Error::NoRange { .. })), "{error:?}");

    checker.evaluator(&WALK, eval::from_fn(progress).with_range(0.0..=100.0)).unwrap();
    checker.allow(Rule::NoRange).evaluator(&WALK, progress).unwrap();
}

#[test]
fn a_long_line_comes_below_the_cause() {
    let text = Checker::new().nodes(10_000).evaluator(&WALK, progress).unwrap_err().to_string();
    let (sentence, below) = text.split_once('\n').unwrap();
    assert!(sentence.starts_with("after line A, the game is won or lost after chance"), "{text}");
    assert_eq!(below, format!("line A: {:?}", [2; 50]));
}

#[test]
fn no_range_is_needed_without_winners_or_without_dice_below_a_choice() {
    for walk in [
        Walk { ending: Outcome::Points, ..WALK },
        Walk { ending: Outcome::Draw, ..WALK },
        Walk { die_at: 1000, ..WALK },
        Walk { die_at: 0, ..WALK },
    ] {
        Checker::new().nodes(5000).evaluator(&walk, progress).unwrap();
    }
}

#[test]
fn a_line_of_990_moves_is_checked_on_a_small_stack() {
    let check = || {
        let hinted = eval::from_fn(progress)
            .with_range(0.0..=2000.0)
            .with_bounds(|_, _| Some(Score::loss(0)..=Score::win(0)));
        let walk = Walk { die_at: 2000, goal: 990, ..WALK };
        Checker::new().nodes(20_000).evaluator(&walk, hinted).unwrap().endings()
    };
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(check).unwrap();
    assert_eq!(thread.join().unwrap(), 2);
}
