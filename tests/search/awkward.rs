//! Games that are too deep, too wide or too large, each on a 2 MB stack.

use std::cell::Cell;

use plywise::Error;
use plywise::eval::Blind;
use plywise::prelude::*;
use plywise::search::Puct;

use crate::common::sized;
use crate::corridor::{Corridor, Dice, Guide, on_small_stack, with_memory};
use crate::graph::{Graph, Labels, chance, choice, over, points};
use crate::networks::Uniform;
use crate::{after_line, depth_first_searches, estimate};

/// The line that fits the stack in this build, which with debug assertions may be unoptimised.
const SURE_REACH: u32 = if cfg!(debug_assertions) { 100 } else { 1000 };

fn follows_a_line_to_the_cap<const N: usize>() {
    for (has_dice, repetition_draws) in [(false, false), (false, true), (true, false)] {
        let corridor = |left| {
            let mut game = Corridor::<N>::new(left, 1);
            game.dice = if has_dice { Dice::Alternate } else { Dice::None };
            game.repetition_draws = repetition_draws;
            game
        };
        let threaded = with_memory(&Guide::default(), 1 << 20, 2).into_iter().take(3);
        for (name, mut search) in depth_first_searches(Guide::default()).into_iter().chain(threaded)
        {
            let limits = |depth| {
                if name.starts_with("Solver") { Limits::none() } else { Limits::depth(depth) }
            };
            // A hundred large states would already overflow the stack. A name with a comma is that
            // of an option, which a quick run takes no farther, and nor does it count repetitions.
            let goes_far = N < 1000 && sized(!name.contains(',') && !repetition_draws, true);
            for &length in if goes_far { &[100, 1000, 1_000_000][..] } else { &[100] } {
                let must_end = length <= SURE_REACH;
                match search.search(&corridor(length), &limits(2000)) {
                    Ok(report) if report.is_proven() => {
                        let moves = if has_dice { length / 2 } else { length };
                        assert_eq!(report.score(), Some(Score::win(moves)), "{name}");
                    }
                    Ok(report) => {
                        let deepens = name.starts_with("Engine") || name.starts_with("Solver");
                        assert!(deepens && !must_end && report.depth() <= 1000, "{name}");
                    }
                    Err(Error::TooDeep { cap, .. }) => {
                        assert!(!must_end && (SURE_REACH..=1000).contains(&(cap as u32)), "{name}");
                    }
                    Err(error) => panic!("{name}: {error}"),
                }
            }
        }
    }
}

#[test]
fn a_deep_game_whose_state_goes_on_the_stack() {
    on_small_stack(follows_a_line_to_the_cap::<112>);
}

#[test]
fn a_deep_game_with_a_64_kb_state() {
    on_small_stack(follows_a_line_to_the_cap::<65536>);
}

#[test]
fn a_long_line_on_the_main_stack_of_windows_gives_an_answer_or_an_error() {
    let follow = || {
        for (name, mut search) in depth_first_searches(Guide::default()) {
            match search.search(&Corridor::<112>::new(990, 1), &Limits::depth(990)) {
                Ok(report) => assert_eq!(report.is_proven(), report.depth() == 990, "{name}"),
                Err(error) => assert!(matches!(error, Error::TooDeep { .. }), "{name}"),
            }
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(follow).unwrap().join().unwrap();
}

#[test]
fn endless_chance_is_an_error_or_an_honest_shallow_answer() {
    on_small_stack(|| {
        let game = Graph::new(vec![choice(0, &[1]), chance(&[(1, 1.0)])]);
        for (name, mut search) in depth_first_searches(Blind) {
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
        for (name, mut search) in depth_first_searches(Blind) {
            let report = search.search(&game, &Limits::depth(50)).unwrap();
            assert!(report.line().len() <= 50 && !report.is_proven(), "{name}");
            after_line(&game, report.line());
        }
        let moves = Engine::default().search(&game, &Limits::none()).unwrap().line().len();
        assert!((SURE_REACH..=1000).contains(&(moves as u32)), "{moves}");
    });
}

#[test]
fn with_no_limit_the_solver_wins_past_a_cycle_and_claims_nothing_of_endless_play() {
    on_small_stack(|| {
        // The first move of each player goes round. Only player 0 can leave, after 100 moves.
        let mut nodes = vec![choice(0, &[1, 2]), choice(1, &[0, 0])];
        nodes.extend((2..101).map(|at| choice(0, &[0, at + 1])));
        let ending_in = |outcome| Graph::new([nodes.clone(), vec![over(outcome)]].concat());
        let report =
            Solver::new(Blind).search(&ending_in(Outcome::Win(0)), &Limits::none()).unwrap();
        assert_eq!((report.score(), report.is_proven()), (Some(Score::win(100)), true));

        let game = Graph::new(vec![choice(0, &[1, 2]), choice(1, &[0]), over(Outcome::Win(1))]);
        let report = Solver::new(Blind).search(&game, &Limits::none()).unwrap();
        assert_eq!((*report.best_move(), report.is_proven()), (0, false));
    });
}

#[test]
fn a_hundred_thousand_moves() {
    let best = sized(10_000, 100_000) - 2;
    let mut children = vec![2; best + 2];
    children[best] = 3;
    let game = Graph::new(vec![choice(0, &[1]), choice(0, &children), points(1.0), points(2.0)]);
    for (name, mut search) in depth_first_searches(Labels::default()) {
        for depth in [2, 5] {
            let report = search.search(&game, &Limits::depth(depth)).unwrap();
            assert_eq!(report.score(), Some(estimate(2.0)), "{name}");
        }
        assert_eq!(
            *search.search(&game.at(1), &Limits::none()).unwrap().best_move(),
            best,
            "{name}"
        );
    }
}

#[test]
fn a_sample_of_a_hundred_thousand_rolls_costs_only_the_sample() {
    let rolls = chance(&vec![(2, 1.0); 100_000]);
    let game = Graph::new(vec![choice(0, &[3, 1]), rolls, points(2.0), points(1.0)]);
    let searches = depth_first_searches(Labels::within(-3.0..=3.0));
    for (name, mut search) in searches.into_iter().filter(|(name, _)| name.ends_with("sampling")) {
        let report = search.search(&game, &Limits::depth(2)).unwrap();
        assert_eq!((report.score(), report.is_proven()), (Some(estimate(2.0)), false), "{name}");
        assert!(report.nodes() < 50, "{name}");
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
    let mut searches = depth_first_searches(Blind);
    searches.push(("Mcts", Box::new(Mcts::new(1).playouts(30).playout_cap(20))));
    searches.push(("Puct", Box::new(Puct::new(Uniform(Blind), 1).playouts(30))));
    for (_, mut search) in searches {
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
    for (name, mut search) in depth_first_searches(Blind) {
        search.search(&Takes(vec![]), &Limits::nodes(100)).unwrap();
        CLONES.set(0);
        let report = search.search(&Takes(vec![]), &Limits::none()).unwrap();
        // Leaving a multiple of four wins: one move, then three rounds of two.
        assert_eq!((*report.best_move(), report.score()), (3, Some(Score::win(7))), "{name}");
        // The solver starts from the root several times.
        let clones = match name {
            "Solver" => 4,
            "Solver, outcome only" => 9,
            _ => 1,
        };
        assert_eq!(CLONES.get(), clones, "{name}");
    }
}
