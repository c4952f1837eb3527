use plywise::eval::{Blind, Points, Weighted};
use plywise::prelude::*;

use crate::estimate;
use crate::graph::{Graph, Labels, Node, choice, over, points};

fn scored(teams: &[Player], estimates: [f32; 4]) -> Graph {
    Graph { teams: teams.to_vec(), ..Graph::new(vec![Node { estimates, ..over(Outcome::Points) }]) }
}

#[test]
fn points_is_the_margin_over_the_best_other_team() {
    let points = [5.0, 7.0, 4.0, 1.0];
    assert_eq!(Points.evaluate(&scored(&[0], points), 0), 5.0);
    assert_eq!(Points.evaluate(&scored(&[0, 1], points), 0), -2.0);
    assert_eq!(Points.evaluate(&scored(&[0, 1, 2], points), 1), 2.0);
    assert_eq!(Points.evaluate(&scored(&[0, 1, 2], points), 2), -3.0);
    assert_eq!(Points.evaluate(&scored(&[0, 1, 0, 1], points), 2), 1.0);
    assert!(Points.evaluate(&scored(&[0, 1, 2], [1.0, 2.0, f32::NAN, 0.0]), 0).is_nan());
}

#[test]
fn blind_sees_only_who_has_more_points_at_the_end() {
    let game = scored(&[0, 1, 2], [5.0, 7.0, 7.0, 0.0]);
    assert_eq!([0, 1].map(|player| Blind.finished(&game, player)), [-1.0, 0.0]);
    assert_eq!(Blind.finished(&scored(&[0, 1], [9.0, 2.0, 0.0, 0.0]), 0), 1.0);
    assert_eq!(Blind.evaluate(&game, 0), 0.0);
}

#[test]
fn weighted_terms_add_up_to_the_estimate() {
    let bonus = 4.0;
    let mut weighted = Weighted::<Graph>::new()
        .feature("own", 2.0, |game, player| game.points(player))
        .feature("bonus", -0.5, move |_, _| bonus)
        .with_range(-50.0..=50.0);
    let game = scored(&[0, 1], [5.0, 7.0, 0.0, 0.0]);
    let terms: Vec<_> = weighted.explain(&game, 1).iter().map(ToString::to_string).collect();
    assert_eq!(terms, ["own: 2 × 7 = 14", "bonus: -0.5 × 4 = -2"]);
    assert_eq!((weighted.evaluate(&game, 1), weighted.range()), (12.0, Some(-50.0..=50.0)));
}

#[test]
fn closures_boxes_and_references_are_evaluators() {
    let game = Graph::new(vec![choice(0, &[1, 2]), points(3.0), points(9.0)]);
    let score = |search: &mut dyn Search<Graph>| {
        search.search(&game, &Limits::none()).unwrap().score().unwrap()
    };
    let mut labels = Labels::within(0.0..=5.0);
    assert_eq!(score(&mut Engine::new(|game: &Graph, player| game.points(player))), estimate(9.0));
    assert_eq!(
        score(&mut Engine::new(Box::new(labels.clone()) as Box<dyn Evaluator<Graph>>)),
        estimate(5.0)
    );
    assert_eq!(score(&mut Engine::new(&mut labels as &mut dyn Evaluator<Graph>)), estimate(5.0));
    let inverted =
        eval::from_fn(|_, _| 0.0).with_finished(|game: &Graph, player| -game.points(player));
    assert_eq!(score(&mut Engine::new(inverted)), estimate(-3.0));
}

#[test]
fn a_changed_evaluator_is_heard_even_in_the_middle_of_a_search() {
    let line = (1..=4).map(|next| choice((next - 1) % 2, &[next, next]));
    let game = Graph::new(line.chain([points(9.0)]).collect());
    macro_rules! check {
        ($($search:ident),*) => {$(
            for limits in [Limits::none(), Limits::nodes(20)] {
                let mut search = $search::new(Labels::default());
                search.search(&game, &limits).unwrap();
                search.evaluator_mut().range = Some(0.0..=5.0);
                let report = search.search(&game, &Limits::none()).unwrap();
                assert_eq!(report.score(), Some(estimate(5.0)), stringify!($search));
                assert_eq!(search.evaluator().range, Some(0.0..=5.0));
            }
        )*};
    }
    check!(Minimax, AlphaBeta, MaxN, Engine, Expectimax, Solver);
}
