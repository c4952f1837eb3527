use plywise::prelude::*;
use proptest::prelude::*;

use crate::common::seeded;
use crate::graph::{Graph, Labels, chance, choice, over, points};
use crate::{default_searches, estimate};

#[test]
fn results_and_estimates_are_in_order() {
    let estimates = [f32::MIN, -1.0, -f32::MIN_POSITIVE, 0.0, 1e-45, 1.0, f32::MAX].map(estimate);
    let losses = [0, 1, 4, u32::MAX].map(Score::loss);
    let wins = [u32::MAX, 4, 1, 0].map(Score::win);
    let all: Vec<_> = losses.into_iter().chain(estimates).chain(wins).collect();
    assert!(all.is_sorted_by(|a, b| a < b), "{all:?}");
}

#[test]
fn special_floats() {
    assert_eq!(Score::estimate(f32::NAN), None);
    assert_eq!(estimate(-0.0), Score::DRAW);
    assert_eq!(estimate(f32::INFINITY).value(), f32::MAX);
    assert_eq!(estimate(f32::NEG_INFINITY).loss_in(), None);
    assert_eq!((Score::win(3).value(), Score::loss(3).value()), (f32::INFINITY, f32::NEG_INFINITY));
    assert_eq!(
        (Score::win(3).win_in(), Score::win(3).loss_in(), (-Score::win(3)).loss_in()),
        (Some(3), None, Some(3))
    );
}

#[test]
fn precision_shortens_numbers_and_not_words() {
    assert_eq!(
        format!("{:>10.1}|{:>10.1}|{:<10}|", estimate(1.26), Score::win(12), Score::loss(2)),
        "       1.3| win in 12|loss in 2 |"
    );
}

#[test]
fn extreme_estimates_are_never_taken_for_a_result() {
    for (value, expected) in [
        (f32::INFINITY, f32::MAX),
        (f32::MAX, f32::MAX),
        (f32::MIN, f32::MIN),
        (f32::NEG_INFINITY, f32::MIN),
        (-0.0, 0.0),
    ] {
        let dice = chance(&[(3, f32::MAX), (3, f32::MAX)]);
        let game = Graph::new(vec![
            choice(0, &[4, 1, 1]),
            choice(1, &[2, 3]),
            dice,
            points(value),
            over(Outcome::Loss(0)),
        ]);
        for labels in [Labels::default(), Labels::within(f32::NEG_INFINITY..=f32::INFINITY)] {
            for (name, mut search) in default_searches(labels) {
                let score = search.search(&game, &Limits::none()).unwrap().score().unwrap();
                assert_eq!(score.value().to_bits(), expected.to_bits(), "{name} on {value}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn estimates_keep_their_value_and_order(a in prop::num::f32::NORMAL | prop::num::f32::SUBNORMAL | prop::num::f32::ZERO, b in prop::num::f32::NORMAL) {
        prop_assert_eq!(estimate(a).value(), a);
        prop_assert_eq!((-estimate(a)).value(), -a);
        prop_assert_eq!(estimate(a).partial_cmp(&estimate(b)), a.partial_cmp(&b));
    }
}
