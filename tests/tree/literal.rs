use plywise::prelude::*;
use plywise::text::ParseErrorKind as Kind;
use plywise::tree::{Literal, perft};
use proptest::prelude::*;

use crate::common::seeded;
use crate::tree;

fn trees() -> impl Strategy<Value = Literal> {
    let value = prop_oneof![(-9..9i8).prop_map(f32::from), any::<u32>().prop_map(f32::from_bits)];
    let written =
        |value: f32| if value.is_finite() { format!("{value:e}") } else { "?".to_owned() };
    let leaf = prop_oneof![4 => value.prop_map(written), 1 => Just("?".to_owned())];
    let shape = leaf.prop_recursive(5, 60, 4, |inner| {
        prop::collection::vec(inner, 1..5).prop_map(|children| format!("[{}]", children.join(" ")))
    });
    (shape, "(min )?").prop_map(|(text, mover)| tree(&(mover + &text)))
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
            Err(error) => prop_assert!(error.line().unwrap() + error.column().unwrap() <= text.chars().count() + 2),
        }
    }
}

#[test]
fn text_as_people_write_it_reads_like_clean_text() {
    for text in [
        "((3,-2.5),(10,?))",
        "[[3, -2.5], [10, ?],]",
        "{{3; -2.5}; {1e1; ?}}",
        "((+3 −2.5)(10.0\t?))",
        "tree = [[3, -2.5], [10, ?]]",
        "Minimax, week 2\nThe maximizer moves first # min is next\ngame_tree: ((3,-2.5),(10,?))",
        "\u{feff}Exercise 4\r\n\r\nMAX (\r\n (3,\u{a0}-2.5), # left\r\n (10, ?)\r\n)\r\n",
    ] {
        assert_eq!(tree(text).to_string(), "((3,-2.5),(10,?))", "{text:?}");
    }
    assert_eq!(tree("Min\n((3,-2.5),(10,?))").turn(), Turn::Player(1));
}

#[test]
fn errors_name_the_cause_and_the_place() {
    for (text, kind, words, line, column) in [
        (" # nothing", Kind::Empty, "no tree", 1, 11),
        ("(1,\r\n x7)", Kind::Cell, "x7", 2, 2),
        ("(1,1e99)", Kind::Cell, "1e99", 1, 4),
        ("(nan)", Kind::Cell, "nan", 1, 2),
        ("MAX moves second\n(1,2)", Kind::Label, "who moves first", 1, 1),
        ("Exercise 2\nThe opponent starts\n(1,2)", Kind::Label, "who moves first", 2, 1),
        ("MIN above MAX\n(1,2)", Kind::Label, "who moves first", 1, 1),
        ("Maximizer moves first\nmin (1,2)", Kind::Label, "who moves first", 2, 1),
        ("Leaves 3 12 8\n(1,2)", Kind::Label, "no title", 1, 1),
        ("3 12 8 2 4 6 14 5 2", Kind::Syntax, "((3,12,8),(2,4,6))", 1, 3),
        ("(1,000)", Kind::Ambiguous, "starts with 0", 1, 4),
        ("(1,,2)", Kind::Syntax, "is missing", 1, 4),
        ("(1,())", Kind::Syntax, "is missing", 1, 5),
        ("(1,5; 2,5)", Kind::Ambiguous, "mixes", 1, 7),
        ("((1,2),(3", Kind::Syntax, "never closed", 1, 8),
        ("(1,2]", Kind::Syntax, "closes none", 1, 5),
        ("(1,2))", Kind::Syntax, "closes none", 1, 6),
        ("(−1,2),(3,4)", Kind::Syntax, "already ended", 1, 7),
    ] {
        let error = text.parse::<Literal>().unwrap_err();
        assert_eq!(
            (error.kind(), error.line(), error.column()),
            (kind, Some(line), Some(column)),
            "{text:?}"
        );
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn the_limits_are_exact() {
    let is_refused = |text: String, limit| {
        let error = text.parse::<Literal>().unwrap_err();
        error.kind() == Kind::TooLarge && error.message().contains(limit)
    };
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(perft(&tree(&nested(200)), 200).unwrap(), 1);
    assert!(is_refused(nested(201), "200 deep") && is_refused("(".repeat(5_000_000), "200 deep"));

    let wide = |leaves| format!("({})", "1 ".repeat(leaves));
    assert_eq!(tree(&wide(199_999)).legal_moves().len(), 199_999);
    assert!(is_refused(wide(200_000), "200000 nodes"));

    assert!(is_refused(" ".repeat((16 << 20) + 1), "16777216 bytes"));
}

#[test]
fn min_may_move_first() {
    let report = Minimax::new(eval::Points).search(&tree("min ((1,9),(4,5))"), &Limits::none());
    assert_eq!(report.unwrap().line(), [1, 1]);
}

#[test]
fn a_line_may_say_that_min_moves_first() {
    for line in ["Minimizer moves first", "MIN to move", "Root: min", "Minimising player", "min:"] {
        let game = tree(&format!("{line}\n[[3, 5], [2, 9]]"));
        let report = Minimax::new(eval::Points).search(&game, &Limits::none()).unwrap();
        assert_eq!(report.line(), [0, 1], "{line}: MIN takes the branch whose best is 5");
    }
}

#[test]
fn a_long_text_is_refused_in_little_memory() {
    let texts = ["1 ".repeat(500_000), "(1)".repeat(99_000) + "x", "1 ".repeat(199_000) + ") 1"];
    for text in texts.map(|text| format!("({text}")) {
        let used = allocation_counter::measure(|| assert!(text.parse::<Literal>().is_err()));
        assert!(used.bytes_max < text.len() as u64, "{} bytes", used.bytes_max);
    }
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
