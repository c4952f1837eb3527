use plywise::prelude::*;
use plywise::tree::{Literal, ParseErrorKind as Kind, perft};
use proptest::prelude::*;

use crate::{seeded, tree};

fn trees() -> impl Strategy<Value = Literal> {
    let value = prop_oneof![(-9..9i8).prop_map(f32::from), any::<u32>().prop_map(f32::from_bits)];
    let leaf = prop_oneof![4 => value.prop_map(Literal::leaf), 1 => Just(Literal::unknown())];
    let shape = leaf.prop_recursive(5, 60, 4, |inner| {
        prop::collection::vec(inner, 1..5).prop_map(|children| Literal::branch(children).unwrap())
    });
    (shape, any::<bool>()).prop_map(|(tree, min)| if min { tree.min_first() } else { tree })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_position_parses_back(mut game in trees(), seed: u64) {
        let mut rng = plywise::Rng::new(seed);
        loop {
            let back = tree(&game.to_string());
            prop_assert_eq!(&back, &game);
            prop_assert_eq!((back.key(), back.turn()), (game.key(), game.turn()));
            let Ok(branch) = rng.roll(&game) else { break };
            game.play(&branch);
        }
    }

    #[test]
    fn any_text_is_a_tree_or_an_error_with_a_place(text in "[-()\\[\\],;?0-2.e#\r\n é−]{0,14}") {
        match text.parse::<Literal>() {
            Ok(game) => prop_assert_eq!(tree(&game.to_string()), game),
            Err(error) => prop_assert!(error.line() + error.column() <= text.chars().count() + 2),
        }
    }
}

#[test]
fn text_as_people_write_it_reads_like_clean_text() {
    let pair = |a, b| Literal::branch([a, b]).unwrap();
    let expected = pair(
        pair(Literal::leaf(3.0), Literal::leaf(-2.5)),
        pair(Literal::leaf(10.0), Literal::unknown()),
    );
    for text in [
        "((3,-2.5),(10,?))",
        "[[3, -2.5], [10, ?],]",
        "{{3; -2.5}; {1e1; ?}}",
        "((+3 −2.5)(10.0\t?))",
        "\u{feff}Exercise 4\r\n\r\nMAX (\r\n (3,\u{a0}-2.5), # left\r\n (10, ?)\r\n)\r\n",
    ] {
        assert_eq!(tree(text), expected, "{text:?}");
    }
    assert_eq!(tree("Min\n((3,-2.5),(10,?))"), expected.min_first());
}

#[test]
fn errors_name_the_cause_and_the_place() {
    for (text, kind, line, column) in [
        (" # nothing", Kind::Empty, 1, 11),
        ("(1,\r\n x7)", Kind::BadLeaf("x7".into()), 2, 2),
        ("(1,1e99)", Kind::BadLeaf("1e99".into()), 1, 4),
        ("(nan)", Kind::BadLeaf("nan".into()), 1, 2),
        ("MIN moves first\n(1,2)", Kind::BadLeaf("moves".into()), 1, 5),
        ("(1,000)", Kind::LeadingZero, 1, 4),
        ("(1,,2)", Kind::MissingItem, 1, 4),
        ("(1,())", Kind::MissingItem, 1, 5),
        ("(1,5; 2,5)", Kind::MixedSeparators, 1, 7),
        ("((1,2),(3", Kind::Unclosed, 1, 8),
        ("(1,2]", Kind::Unmatched, 1, 5),
        ("(1,2))", Kind::Unmatched, 1, 6),
        ("(−1,2),(3,4)", Kind::Trailing, 1, 7),
    ] {
        let error = text.parse::<Literal>().unwrap_err();
        assert_eq!((error.kind(), error.line(), error.column()), (&kind, line, column), "{text:?}");
    }
}

#[test]
fn the_limits_are_exact() {
    let kind = |text: String| text.parse::<Literal>().unwrap_err().kind().clone();
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    let deepest = tree(&nested(Literal::MAX_DEPTH));
    assert_eq!(perft(&deepest, Literal::MAX_DEPTH).unwrap(), 1);
    assert_eq!(kind(nested(Literal::MAX_DEPTH + 1)), Kind::TooDeep);
    assert_eq!(kind("(".repeat(5_000_000)), Kind::TooDeep);
    assert!(Literal::branch([deepest]).is_err());

    let wide = |leaves| format!("({})", "1 ".repeat(leaves));
    assert_eq!(tree(&wide(Literal::MAX_NODES - 1)).legal_moves().len(), Literal::MAX_NODES - 1);
    assert_eq!(kind(wide(Literal::MAX_NODES)), Kind::TooManyNodes);
    assert!(Literal::branch(std::iter::repeat(Literal::leaf(1.0))).is_err());
    assert!(Literal::branch([]).is_err());

    assert_eq!(kind(" ".repeat(Literal::MAX_TEXT + 1)), Kind::TooLong);
}

#[test]
fn min_may_move_first() {
    let report = Minimax::new(eval::Points).search(&tree("min ((1,9),(4,5))"), &Limits::none());
    assert_eq!(report.unwrap().line(), [1, 1]);
}

#[test]
fn reading_an_unknown_leaf_is_an_error() {
    let error = Minimax::new(eval::Points).search(&tree("((5),(3,?))"), &Limits::none());
    assert!(
        matches!(error, Err(plywise::Error::NanEstimate { place, .. }) if place == "after [1, 1]")
    );
}

#[test]
fn a_literal_keeps_the_contract() {
    let coverage = plywise::check::evaluator(&tree("((1,2),((1,2),3),1)"), eval::Points).unwrap();
    assert_eq!((coverage.positions(), coverage.endings()), (7, 3));
}
