//! The move and the score where nothing can be proven.

use plywise::eval::Points;
use plywise::prelude::*;

use crate::games::Digits;
use crate::graph::{Graph, Labels, chance, choice, over, points};
use crate::value;

#[test]
fn each_player_picks_the_best_digit() {
    let mut game = Digits::new(20);
    for seed in 0..2 {
        let report = Mcts::new(seed).playouts(10_000).search(&game, &Limits::none()).unwrap();
        assert_eq!(report.best_move().0, Digits::BEST);
        assert!(!report.is_proven());
        game.play(report.best_move());
    }
}

#[test]
fn the_first_player_wins_six_in_seven_of_pig_to_two() {
    // A roll of 1 ends the turn, and any other reaches the goal.
    let game = Graph::new(vec![
        choice(0, &[1, 2]),
        chance(&[(2, 1.0), (4, 5.0)]),
        choice(1, &[3, 0]),
        chance(&[(0, 1.0), (5, 5.0)]),
        over(Outcome::Win(0)),
        over(Outcome::Win(1)),
    ]);
    let report = Mcts::new(1).playouts(200_000).search(&game, &Limits::none()).unwrap();
    assert_eq!(*report.best_move(), 0);
    let chance_to_win = (value(&report) + 1.0) / 2.0;
    assert!((chance_to_win - 6.0 / 7.0).abs() < 0.005, "{chance_to_win}");
}

#[test]
fn a_lone_player_maximises_points_of_any_size() {
    for unit in [1e-6, 1.0, 1e9] {
        // The gamble is worth 3 units, and can never be proven because it may repeat.
        let nodes = vec![
            choice(0, &[1, 2]),
            points(2.0 * unit),
            chance(&[(2, 1.0), (3, 3.0), (4, 1.0)]),
            points(0.0),
            points(12.0 * unit),
        ];
        let game = Graph { teams: vec![0], ..Graph::new(nodes) };
        let report = Mcts::new(1).playouts(20_000).search(&game, &Limits::none()).unwrap();
        assert_eq!(*report.best_move(), 1);
        assert!((value(&report) / unit - 3.0).abs() < 0.15, "{report:?}");
    }
}

#[test]
fn an_evaluator_at_the_leaves_guides_an_endless_game() {
    let limits = Limits::nodes(20_000);
    let report = Mcts::new(1).leaves(Points).search(&Digits::endless(), &limits).unwrap();
    assert_eq!(report.best_move().0, Digits::BEST);
    assert!(value(&report).abs() <= 1.0);
}

#[test]
fn extreme_estimates_are_never_taken_for_a_result() {
    for extreme in [f32::MAX, f32::INFINITY] {
        let nodes = vec![
            choice(0, &[1, 2]),
            choice(1, &[1]).worth(-extreme),
            choice(1, &[2]).worth(extreme),
        ];
        let mut search = Mcts::new(1).leaves(Labels::default()).priors(Labels::default());
        let report = search.search(&Graph::new(nodes), &Limits::nodes(1000)).unwrap();
        assert_eq!((*report.best_move(), value(&report), report.is_proven()), (1, 1.0, false));
    }
}

#[test]
fn priors_start_with_the_move_that_the_evaluator_likes() {
    for seed in 0..20 {
        let mut search = Mcts::new(seed).priors(Points).playouts(3);
        let report = search.search(&Digits::new(20), &Limits::none()).unwrap();
        assert_eq!(report.best_move().0, Digits::BEST);
    }
}

#[test]
fn playouts_overrule_misleading_priors() {
    let backwards = |game: &Digits, player| -Points.evaluate(game, player);
    let mut search = Mcts::new(1).priors(backwards).playouts(20_000);
    let report = search.search(&Digits::new(12), &Limits::none()).unwrap();
    assert_eq!(report.best_move().0, Digits::BEST);
}

#[test]
fn an_analysis_ranks_every_move() {
    for seed in 4..8 {
        let mut search = Mcts::new(seed).playouts(10_000);
        let reports = search.analyze(&Digits::new(20), &Limits::none(), usize::MAX).unwrap();
        let digits: Vec<u32> = reports.iter().map(|report| report.best_move().0).collect();
        assert_eq!(digits, [4, 3, 2, 1, 0]);
        assert!(reports.is_sorted_by(|better, worse| value(better) > value(worse)));
    }
    let mut search = Mcts::new(1).playouts(100);
    assert_eq!(search.analyze(&Digits::new(20), &Limits::none(), 2).unwrap().len(), 2);
}

#[test]
fn the_seed_alone_decides_the_result() {
    let (game, limits) = (Digits::new(20), Limits::nodes(5000));
    let fresh = |seed| Mcts::new(seed).search(&game, &limits).unwrap();
    let mut used = Mcts::new(9);
    used.search(&game, &limits).unwrap();
    used.reset(1);
    assert_eq!(used.search(&game, &limits).unwrap(), fresh(1));
    assert_ne!(fresh(1), fresh(2));
}

#[test]
fn a_lone_player_takes_the_finished_value_only_at_the_end() {
    let alone = |end| Graph { teams: vec![0], ..Graph::new(vec![choice(0, &[1]), end]) };
    let score = |game| {
        let evaluator = eval::from_fn(|_: &Graph, _| 3.0).with_finished(|_, _| 7.0);
        value(&Mcts::new(1).leaves(evaluator).playouts(1).search(&game, &Limits::none()).unwrap())
    };
    assert_eq!([score(alone(choice(0, &[1]))), score(alone(points(0.0)))], [3.0, 7.0]);
}

#[test]
fn between_rivals_a_lead_in_an_unfinished_game_counts_for_nothing() {
    let game = Graph::new(vec![choice(0, &[1]), choice(1, &[1]).worth(5.0)]);
    let report = Mcts::new(1).playout_cap(3).playouts(5).search(&game, &Limits::none());
    assert_eq!(value(&report.unwrap()), 0.0);
}

#[test]
fn an_analysis_gives_the_poor_moves_their_share_of_the_playouts() {
    let mut nodes = vec![choice(0, &[1, 2, 3])];
    nodes.extend(
        [1.0, -1.0, -1.0].into_iter().zip(1..).map(|(worth, at)| choice(0, &[at]).worth(worth)),
    );
    let visits = |count| {
        let mut visits = [0; 4];
        let counting = |game: &Graph, player| {
            visits[game.at] += 1;
            game.points(player)
        };
        let mut search = Mcts::new(1).leaves(counting).exploration(0.0).playouts(200);
        search.analyze(&Graph::new(nodes.clone()), &Limits::none(), count).unwrap();
        drop(search);
        [visits[2], visits[3]]
    };
    assert_eq!(visits(1), [1, 1]);
    assert!(visits(3).iter().all(|poor| (48..=52).contains(poor)), "{:?}", visits(3));
}

#[test]
fn priors_try_a_win_first_and_equal_moves_at_once() {
    let nodes = vec![choice(0, &[1, 1, 1, 2]), choice(1, &[1]).worth(9.0), over(Outcome::Win(0))];
    let search =
        |playouts| Mcts::new(1).priors(Labels::default()).playout_cap(1).playouts(playouts);
    let report = search(1).search(&Graph::new(nodes.clone()), &Limits::none()).unwrap();
    assert_eq!(report.score(), Some(Score::win(1)));
    let equal = Graph::new(vec![choice(0, &[1, 1, 1]), nodes[1].clone()]);
    let reports = search(3).analyze(&equal, &Limits::none(), 3).unwrap();
    assert!(reports.iter().all(|report| report.score().is_some()));
}
