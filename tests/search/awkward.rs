//! Games that are too deep, too wide or too large, each on a 2 MB stack.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use plywise::Error;
use plywise::eval::Blind;
use plywise::prelude::*;

use crate::graph::{Graph, Labels, chance, choice, over, points};
use crate::{after_line, default_searches, estimate};

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

/// One forced move after another, with `N` bytes of state. With dice, every other one is a roll.
#[derive(Clone)]
struct Corridor<const N: usize> {
    left: u32,
    has_dice: bool,
    repetition_draws: bool,
    ballast: [u8; N],
}

impl<const N: usize> Hash for Corridor<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.left.hash(state);
    }
}

impl<const N: usize> Game for Corridor<N> {
    type Move = ();
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.left {
            0 => Turn::Over(Outcome::Win(0)),
            left if self.has_dice && left % 2 == 1 => Turn::Chance,
            left => Turn::Player(left as usize % 2),
        }
    }
    fn moves(&self, moves: &mut Moves<()>) {
        moves.push(());
    }
    fn play(&mut self, (): &()) {
        self.left -= 1;
        self.ballast[0] ^= 1;
    }
    fn repetition_draws(&self) -> bool {
        self.repetition_draws
    }
}

fn follows_a_line_to_the_cap<const N: usize>() {
    for (has_dice, repetition_draws) in [(false, false), (false, true), (true, false)] {
        let corridor = |left| Corridor { left, has_dice, repetition_draws, ballast: [0; N] };
        for (name, mut search) in default_searches(Blind) {
            let limits =
                |depth| if name == "Solver" { Limits::none() } else { Limits::depth(depth) };
            // A hundred large states would already overflow the stack.
            let length = if N < 1000 { 1000 } else { 100 };
            let report = search.search(&corridor(length), &limits(1000)).unwrap();
            assert_eq!(
                report.score(),
                Some(Score::win(if has_dice { length / 2 } else { length })),
                "{name}"
            );
            if N < 1000 {
                match search.search(&corridor(1_000_000), &limits(2000)) {
                    Ok(report) => {
                        assert!(
                            matches!(name, "Engine" | "Solver")
                                && !report.is_proven()
                                && report.depth() <= 1000
                        )
                    }
                    Err(error) => assert!(
                        matches!(error, Error::TooDeep { cap: 1000, .. }),
                        "{name}: {error}"
                    ),
                }
            }
        }
    }
}

#[test]
fn a_deep_game_whose_state_goes_on_the_stack() {
    on_small_stack(follows_a_line_to_the_cap::<120>);
}

#[test]
fn a_deep_game_with_a_64_kb_state() {
    on_small_stack(follows_a_line_to_the_cap::<65536>);
}

#[test]
fn endless_chance_is_an_error_or_an_honest_shallow_answer() {
    on_small_stack(|| {
        let game = Graph::new(vec![choice(0, &[1]), chance(&[(1, 1.0)])]);
        for (name, mut search) in default_searches(Blind) {
            assert!(
                matches!(search.search(&game, &Limits::depth(2)), Err(Error::TooDeep { .. })),
                "{name}"
            );
            assert_eq!(search.search(&game, &Limits::nodes(100_000)).unwrap().depth(), 1, "{name}");
        }
    });
}

#[test]
fn two_states_that_lead_to_each_other_give_a_finite_legal_line() {
    on_small_stack(|| {
        let game = Graph::new(vec![choice(0, &[1]), choice(1, &[0])]);
        for (name, mut search) in default_searches(Blind) {
            let report = search.search(&game, &Limits::depth(50)).unwrap();
            assert!(report.line().len() <= 50 && !report.is_proven(), "{name}");
            after_line(&game, report.line());
        }
        assert_eq!(Engine::default().search(&game, &Limits::none()).unwrap().line().len(), 1000);
    });
}

#[test]
fn a_hundred_thousand_moves() {
    let mut children = vec![2; 100_000];
    children[99_998] = 3;
    let game = Graph::new(vec![choice(0, &[1]), choice(0, &children), points(1.0), points(2.0)]);
    for (name, mut search) in default_searches(Labels::default()) {
        for depth in [2, 5] {
            let report = search.search(&game, &Limits::depth(depth)).unwrap();
            assert_eq!(report.score(), Some(estimate(2.0)), "{name}");
        }
        assert_eq!(
            *search.search(&game.at(1), &Limits::none()).unwrap().best_move(),
            99_998,
            "{name}"
        );
    }
}

#[derive(Clone, Hash)]
struct ConstantKey(Graph);

impl Game for ConstantKey {
    type Move = usize;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        self.0.turn()
    }
    fn moves(&self, moves: &mut Moves<usize>) {
        self.0.moves(moves);
    }
    fn play(&mut self, edge: &usize) {
        self.0.play(edge);
    }
    fn key(&self) -> u64 {
        0
    }
}

#[test]
fn a_constant_key_still_gives_legal_moves() {
    let nodes = vec![
        choice(0, &[1, 2]),
        choice(1, &[5, 5, 5, 5, 2]),
        choice(0, &[3]),
        choice(1, &[4, 1]),
        choice(0, &[0, 5]),
        over(Outcome::Win(0)),
    ];
    for (_, mut search) in default_searches(Blind) {
        for root in Graph::new(nodes.clone()).roots().map(ConstantKey) {
            for limits in [Limits::depth(7), Limits::nodes(25)] {
                after_line(&root, search.search(&root, &limits).unwrap().line());
            }
        }
    }
}

thread_local!(static CLONES: Cell<u32> = const { Cell::new(0) });

/// Nim, kept as the list of takes, and played in place.
#[derive(Hash, PartialEq, Debug)]
struct Takes(Vec<u8>);

impl Clone for Takes {
    fn clone(&self) -> Self {
        CLONES.set(CLONES.get() + 1);
        Self(self.0.clone())
    }
}

impl Takes {
    fn left(&self) -> u8 {
        15 - self.0.iter().sum::<u8>()
    }
}

impl Game for Takes {
    type Move = u8;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        let mover = self.0.len() % 2;
        if self.left() == 0 { Turn::Over(Outcome::Loss(mover)) } else { Turn::Player(mover) }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend(1..=self.left().min(3));
    }
    fn play(&mut self, take: &u8) {
        self.0.push(*take);
    }
    fn undo() -> Option<fn(&mut Self, &u8)> {
        Some(|game, take| assert_eq!(game.0.pop(), Some(*take)))
    }
}

#[test]
fn a_game_with_undo_is_cloned_only_at_the_root() {
    for (name, mut search) in default_searches(Blind) {
        search.search(&Takes(vec![]), &Limits::nodes(100)).unwrap();
        CLONES.set(0);
        let report = search.search(&Takes(vec![]), &Limits::none()).unwrap();
        // Leaving a multiple of four wins: one move, then three rounds of two.
        assert_eq!(
            (*report.best_move(), report.score(), CLONES.get()),
            (3, Some(Score::win(7)), if name == "Solver" { 4 } else { 1 }),
            "{name}"
        );
    }
}
