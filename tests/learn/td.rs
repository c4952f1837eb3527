use std::rc::Rc;

use plywise::arena::Arena;
use plywise::eval::Weighted;
use plywise::games::twenty48::{Network, Twenty48};
use plywise::learn::{Cells, Learned, Model, NTuple, Td, Weights};
use plywise::prelude::*;

use crate::common::sized;
use crate::games::{Corridor, Gamble, Nim, weights_of};

fn corridor() -> Td<'static, NTuple<Corridor>> {
    Td::new(Corridor::new([1, 2, 4, 8]))
}

/// The points to come after one, two and three steps.
fn after(td: Td<'_, NTuple<Corridor>>) -> Vec<f32> {
    let mut learned = Learned::for_points(Corridor::table()).unwrap();
    td.train(&mut learned).unwrap();
    weights_of(&learned)[1..4].to_vec()
}

#[test]
fn td_zero_moves_each_value_towards_the_next() {
    assert_eq!(after(corridor().step(0.5).games(1)), [1.0, 2.0, 4.0]);
    // 1 + (2 + 2 − 1) / 2, 2 + (4 + 4 − 2) / 2 and 4 + (8 − 4) / 2.
    assert_eq!(after(corridor().step(0.5).games(2)), [2.5, 5.0, 6.0]);
}

#[test]
fn lambda_discounts_later_errors() {
    assert_eq!(after(corridor().step(1.0).lambda(0.5).games(1)), [2.0 + 2.0 + 2.0, 4.0 + 4.0, 8.0]);
    assert_eq!(after(corridor().step(1.0).lambda(1.0).games(1)), [14.0, 12.0, 8.0]);
    // A sixteenth is below the cut.
    assert_eq!(after(corridor().step(1.0).lambda(0.25).games(1))[0], 2.0 + 1.0);
}

#[test]
fn a_discount_shrinks_each_later_gain_again() {
    let halved = [(2.0 + (4.0 + 4.0) / 2.0) / 2.0, (4.0 + 4.0) / 2.0, 4.0];
    for (lambda, games) in [(1.0, 1), (0.0, 3)] {
        assert_eq!(after(corridor().step(1.0).discount(0.5).lambda(lambda).games(games)), halved);
    }
}

#[test]
fn coherence_shrinks_the_step_when_errors_cancel() {
    let starts = [8, 4, 10].map(|last| Corridor::new([0, 0, 0, last]));
    // The errors 8 and −4 are taken whole. They leave |8 − 4| / (8 + 4) for the third, which is 6.
    assert_eq!(after(corridor().starts(starts).coherence(true).games(3))[2], 4.0 + 6.0 / 3.0);
}

#[test]
fn afterstates_learn_the_value_of_best_play_however_much_is_explored() {
    for (lambda, threads) in [(0.0, 3), (0.7, 1), (0.0, 1)].into_iter().take(sized(2, 3)) {
        let mut learned = Learned::for_points(Gamble::table()).unwrap();
        let td = Td::new(Gamble::new(4)).exploration(0.5).lambda(lambda).threads(threads);
        td.coherence(true).games(40_000).train(&mut learned).unwrap();
        assert_eq!(learned.curve().last().unwrap().games(), 40_000);
        assert_eq!(learned.curve().last().unwrap().moves(), 160_000);

        let reports = Minimax::new(learned).analyze(&Gamble::new(4), &Limits::depth(1), 2).unwrap();
        for (report, (mv, value)) in reports.iter().zip([(0, 14.0), (3, 13.5)]) {
            assert_eq!(*report.best_move(), mv);
            assert!((report.score().unwrap().value() - value).abs() < 0.2, "{report:?}");
        }
    }
}

#[test]
fn an_optimistic_start_explores_by_itself() {
    let first_move = |model| {
        let mut learned = Learned::for_points(model).unwrap();
        Td::new(Gamble::new(1)).step(0.01).games(3000).train(&mut learned).unwrap();
        *Minimax::new(learned).search(&Gamble::new(1), &Limits::depth(1)).unwrap().best_move()
    };
    assert_eq!(first_move(Gamble::table()), 3);
    assert_eq!(first_move(Gamble::table().optimistic(10.0)), 0);
}

#[test]
fn a_linear_model_finds_the_worth_of_a_round() {
    let model = Weighted::new().feature("rounds", 10.0, |game: &Gamble, _| game.rounds.into());
    let mut learned = Learned::for_points(model).unwrap();
    assert_eq!(weights_of(&learned), [10.0]);
    Td::new(Gamble::new(4)).step(0.002).games(10_000).train(&mut learned).unwrap();
    assert!((learned.weights().get(0) - 3.5).abs() < 0.15, "{:?}", weights_of(&learned));
}

#[test]
fn nim_is_learned_for_every_player_and_team() {
    for players in [2, 4] {
        let view = |nim: &Nim, player: Player| [nim.sticks, u8::from(nim.mover % 2 == player % 2)];
        let model = NTuple::new(Cells::new(2, 14), [[0, 1]], view).unwrap();
        let mut learned = Learned::for_wins(model).unwrap();
        let td = Td::new(Nim { sticks: 13, mover: 0, players }).exploration(0.4).lambda(0.5);
        td.games(4000).train(&mut learned).unwrap();

        assert_eq!(learned.range(), Some(-1.0..=1.0));
        for sticks in 1..=10 {
            let for_mover = if sticks % 4 == 0 { -1.0 } else { 1.0 };
            for (mover, player, sign) in [(0, 0, 1.0), (0, 1, -1.0), (1, 1, 1.0)] {
                let value = learned.evaluate(&Nim { sticks, mover, players }, player);
                assert!((value - sign * for_mover).abs() < 0.05, "{sticks} sticks: {value}");
            }
        }
    }
}

/// The square of one weight, which is neither linear nor `Sync`.
struct Square(Rc<f32>);

impl Model for Square {
    type Game = Corridor;
    type Input = ();

    fn description(&self) -> String {
        "square".into()
    }
    fn weight_count(&self) -> usize {
        1
    }
    fn initial_weight(&self, _: usize) -> f32 {
        *self.0
    }
    fn read(&self, _: &Corridor, _: Player, (): &mut ()) {}
    fn value(&self, (): &(), weights: Weights<'_>) -> f32 {
        weights.get(0).powi(2)
    }
    fn gradient(&self, (): &(), weights: Weights<'_>, mut slope: impl FnMut(usize, f32)) {
        slope(0, 2.0 * weights.get(0));
    }
}

#[test]
fn a_model_of_ones_own_learns() {
    let mut learned = Learned::for_points(Square(Rc::new(1.0))).unwrap();
    Td::new(Corridor::new([0, 0, 0, 49])).games(300).train(&mut learned).unwrap();
    assert!((learned.weights().get(0) - 7.0).abs() < 0.01);
}

#[test]
fn training_leaves_a_clone_alone() {
    let mut learned = Learned::for_points(Corridor::table()).unwrap();
    let clone = learned.clone();
    corridor().games(1).train(&mut learned).unwrap();
    assert_eq!((weights_of(&clone), clone.curve().len()), (vec![0.0; 5], 0));
    assert_ne!(weights_of(&learned), weights_of(&clone));
}

#[test]
fn the_seed_decides_the_weights() {
    let train = |seed| {
        let mut learned = Learned::for_points(Gamble::table()).unwrap();
        Td::new(Gamble::new(4)).exploration(0.3).seed(seed).games(50).train(&mut learned).unwrap();
        weights_of(&learned)
    };
    assert_eq!(train(1), train(1));
    assert_ne!(train(1), train(2));
}

#[test]
fn replays_add_moves_but_no_games() {
    let train = |td: Td<'_, _>| {
        let model = Weighted::new().feature("none", 0.0, |_: &Gamble, _| 0.0);
        let mut learned = Learned::for_points(model).unwrap();
        td.games(1).train(&mut learned).unwrap();
        let point = &learned.curve()[0];
        (point.games(), point.moves(), point.mean())
    };
    assert_eq!(train(Td::new(Gamble::new(64))), (1, 64, 192.0));
    assert_eq!(train(Td::new(Gamble::new(64)).replays(true)), (1, 64 + 32 + 16 + 8, 192.0));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn learned_2048_far_outscores_playing_for_points() {
    let mut learned = Learned::for_points(Network::Small.model()).unwrap();
    Td::new(Twenty48::default())
        .coherence(true)
        .lambda(0.5)
        .games(250)
        .train(&mut learned)
        .unwrap();
    let results = Arena::new(Twenty48::default())
        .contender("learned", || Expectimax::new(learned.clone()), Limits::depth(1))
        .contender("greedy", || Expectimax::new(eval::Points), Limits::depth(1))
        .games(30)
        .run()
        .unwrap();
    let mean = |name| results.standing(name).unwrap().mean_points();
    assert!(mean("learned").low() > 2.0 * mean("greedy").high(), "{results}");
}

#[test]
#[ignore = "takes 10 s in release, and 268 MB"]
fn four_sixes_follow_the_curve_of_tdl2048() {
    let mut learned = Learned::for_points(Network::FourSixes.model()).unwrap();
    Td::new(Twenty48::default()).games(10_000).train(&mut learned).unwrap();
    let mean = learned.curve()[9].mean();
    assert!((mean / 21_700.0 - 1.0).abs() < 0.1, "{mean}");
}
