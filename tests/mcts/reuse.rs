//! The tree that is kept between calls.

use plywise::prelude::*;

use crate::games::{Digits, Nim, nim};
use crate::graph::{Graph, chance, choice};

#[test]
fn thirty_slices_are_one_long_search() {
    let game = Digits::new(20);
    let whole = Mcts::new(1).playouts(3000).search(&game, &Limits::none()).unwrap();
    let mut search = Mcts::new(1).playouts(100);
    let last = (0..30).map(|_| search.search(&game, &Limits::none()).unwrap()).last().unwrap();
    assert_eq!((last.line(), last.score()), (whole.line(), whole.score()));
    assert_eq!(search.playouts_so_far(), 3000);
}

#[test]
fn an_interrupted_slice_loses_one_playout_at_most() {
    let mut search = Mcts::new(1);
    for _ in 0..30 {
        search.search(&Digits::new(20), &Limits::nodes(2019)).unwrap();
    }
    assert_eq!(search.playouts_so_far(), 30 * 100);
}

#[test]
fn the_part_below_the_move_played_is_kept() {
    let mut game = Digits::new(20);
    let mut search = Mcts::new(1).playouts(4000);
    let report = search.search(&game, &Limits::none()).unwrap();
    for mv in &report.line()[..2] {
        search.observe(&game, mv);
        game.play(mv);
    }
    assert!((4000 / 25..4000).contains(&search.playouts_so_far()));
    assert_eq!(search.search(&game, &Limits::nodes(0)).unwrap().line(), &report.line()[2..]);
}

#[test]
fn the_tree_is_followed_through_chance() {
    let game = Graph::new(vec![choice(0, &[1]), chance(&[(2, 1.0), (0, 3.0)]), choice(1, &[0, 2])]);
    let mut search = Mcts::new(1).playouts(2000).playout_cap(2);
    search.search(&game, &Limits::none()).unwrap();
    search.observe(&game, &0);
    search.observe(&game.at(1), &0);
    assert!(search.playouts_so_far().abs_diff(500) < 80, "{}", search.playouts_so_far());
    assert!(search.search(&game.at(2), &Limits::nodes(0)).unwrap().score().is_some());
}

#[test]
fn another_position_starts_afresh() {
    let mut search = Mcts::new(1).playouts(100);
    search.search(&nim(99), &Limits::none()).unwrap();
    search.search(&nim(98), &Limits::none()).unwrap();
    assert_eq!(search.playouts_so_far(), 100);
    search.observe(&nim(50), &1);
    assert_eq!(search.playouts_so_far(), 0);
}

#[test]
fn a_position_that_shares_a_key_gets_none_of_the_other_s_moves() {
    let wide = Graph::new(vec![choice(0, &[0; 9])]);
    let narrow = Graph::new(vec![choice(0, &[0])]);
    let mut search = Mcts::new(1).playouts(50).playout_cap(1);
    search.search(&wide, &Limits::none()).unwrap();
    assert_eq!(search.analyze(&narrow, &Limits::none(), 9).unwrap().len(), 1);
}

/// Nim with one key for every position.
#[derive(Clone, Hash)]
struct OneKey(Nim);

impl Game for OneKey {
    type Move = u32;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        self.0.turn()
    }
    fn moves(&self, moves: &mut Moves<u32>) {
        self.0.moves(moves);
    }
    fn play(&mut self, take: &u32) {
        self.0.play(take);
    }
    fn key(&self) -> u64 {
        0
    }
}

#[test]
fn a_constant_key_brings_back_no_other_position_s_proof() {
    let mut search = Mcts::new(1);
    for sticks in [5, 6, 7, 9] {
        let report = search.search(&OneKey(nim(sticks)), &Limits::nodes(100_000)).unwrap();
        assert_eq!(*report.best_move(), sticks % 4);
    }
}

/// So neither can overrun a time limit, however large the tree.
#[test]
fn moving_on_and_starting_afresh_visit_no_discarded_node() {
    let game = Digits::new(20);
    let mut search = Mcts::new(1).playouts(5000);
    let report = search.search(&game, &Limits::none()).unwrap();
    let before = game.live_moves();
    search.observe(&game, report.best_move());
    search.search(&game, &Limits::nodes(0)).unwrap();
    assert!(before > 5000 && game.live_moves() > before - 10);
}

#[test]
fn a_changed_evaluator_reaches_every_thread_and_starts_a_new_tree() {
    #[derive(Clone)]
    struct Lead(f32);
    impl Evaluator<Digits> for Lead {
        fn evaluate(&mut self, game: &Digits, player: Player) -> f32 {
            self.0 * (game.points(player) - game.points(1 - player))
        }
    }
    let mut search = Mcts::new(1).leaves(Lead(1.0)).playouts(2000).threads(2);
    for (sign, best) in [(1.0, Digits::BEST), (-1.0, 0)] {
        search.evaluator_mut().unwrap().0 = sign;
        let report = search.search(&Digits::endless(), &Limits::none()).unwrap();
        assert_eq!((report.best_move().0, search.playouts_so_far()), (best, 2000));
        assert_eq!(search.evaluator().unwrap().0, sign);
    }
    assert!(Mcts::<Digits>::new(1).evaluator().is_none());
}
