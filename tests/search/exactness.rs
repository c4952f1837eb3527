//! Generated games. Each search object is reused across positions, players, depths and interruptions.

use plywise::Rng;
use plywise::prelude::*;
use proptest::prelude::*;

use crate::common::seeded;
use crate::graph::{Graph, Labels, Shape, graphs};
use crate::reference::{leaf, move_scores, selfish_values};
use crate::{after_line, default_searches, exact_searches};

const ANY: Shape = Shape { chance: true, cycles: true, hints: false };
const FINITE: Shape = Shape { chance: true, cycles: false, hints: false };
const NO_CHANCE: Shape = Shape { chance: false, cycles: true, hints: false };

fn assert_best(name: &str, report: &Report<usize>, scores: &[Score]) {
    let best = scores.iter().copied().max();
    assert_eq!(report.score(), best, "{name}");
    assert_eq!(Some(scores[*report.best_move()]), best, "{name} chose a worse move");
}

fn values_match_at_every_depth(game: &Graph, labels: &Labels, seed: u64) {
    let mut searches = exact_searches(labels.clone());
    let mut rng = Rng::new(seed);
    for root in game.roots() {
        let depth = 1 + rng.below(6) as u32;
        let scores = move_scores(&root, labels, depth);
        for (name, search) in &mut searches {
            let cut_short =
                search.search(&root, &Limits::depth(6).with_nodes(rng.below(60) as u64)).unwrap();
            let kept_win = cut_short.score().and_then(Score::win_in);
            if let Some(moves) =
                kept_win.filter(|_| cut_short.stop_reason() == plywise::StopReason::Nodes)
            {
                let worth = move_scores(&root, labels, moves + 1)[*cut_short.best_move()];
                assert!(worth >= Score::win(moves), "{name}");
            } else if cut_short.depth() > 0 {
                assert_best(name, &cut_short, &move_scores(&root, labels, cut_short.depth()));
            }
            let report = search.search(&root, &Limits::depth(depth)).unwrap();
            assert_best(name, &report, &scores);
            after_line(&root, report.line());
        }
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn exact_searches_give_the_minimax_value((game, labels) in graphs(ANY), seed: u64) {
        values_match_at_every_depth(&game, &labels, seed);
    }

    #[test]
    fn exact_searches_give_the_minimax_value_without_chance((game, labels) in graphs(NO_CHANCE), seed: u64) {
        values_match_at_every_depth(&game, &labels, seed);
    }

    #[test]
    fn with_no_limit_the_true_value_is_proven((game, labels) in graphs(FINITE)) {
        let mut searches = exact_searches(labels.clone());
        searches.push(("default Engine", Box::new(Engine::new(labels.clone()))));
        searches.push(("deeper Expectimax", Box::new(Expectimax::new(labels.clone()).min_probability(0.0))));
        for root in game.roots().collect::<Vec<_>>().iter().rev().take(14) {
            let scores = move_scores(root, &labels, 100);
            for (name, search) in &mut searches {
                let report = search.search(root, &Limits::none()).unwrap();
                assert_best(name, &report, &scores);
                prop_assert!(report.is_proven(), "{name}");
            }
        }
    }

    #[test]
    fn what_is_called_proven_is_true((game, labels) in graphs(FINITE), seed: u64) {
        let mut rng = Rng::new(seed);
        let mut searches = default_searches(labels.clone());
        searches.retain(|(name, _)| *name != "MaxN");
        searches.push(("coarse Expectimax", Box::new(Expectimax::new(labels.clone()).min_probability(0.3))));
        for root in game.roots().collect::<Vec<_>>().iter().rev().take(14) {
            let scores = move_scores(root, &labels, 100);
            for (name, search) in &mut searches {
                let limits = Limits::depth(1 + rng.below(5) as u32);
                let report = search.search(root, &limits).unwrap();
                if report.is_proven() {
                    assert_best(name, &report, &scores);
                }
                for report in search.analyze(root, &limits, usize::MAX).unwrap().iter().filter(|report| report.is_proven()) {
                    prop_assert_eq!(report.score(), Some(scores[*report.best_move()]), "{}", name);
                }
            }
        }
    }

    #[test]
    fn analysis_scores_the_best_moves_exactly((game, labels) in graphs(ANY), depth in 1..6u32, count in 1..6usize) {
        let mut searches = exact_searches(labels.clone());
        for root in game.roots().take(8) {
            let scores = move_scores(&root, &labels, depth);
            let mut best = scores.clone();
            best.sort_by(|a, b| b.cmp(a));
            best.truncate(count);
            for (name, search) in &mut searches {
                let reports = search.analyze(&root, &Limits::depth(depth), count).unwrap();
                let found: Vec<_> = reports.iter().map(|report| report.score().unwrap()).collect();
                prop_assert_eq!(&found, &best, "{}", name);
                let moves: std::collections::HashSet<_> = reports.iter().map(Report::best_move).collect();
                prop_assert_eq!(moves.len(), reports.len());
                for report in &reports {
                    prop_assert_eq!(report.score(), Some(scores[*report.best_move()]), "{}", name);
                }
            }
        }
    }

    #[test]
    fn the_line_ends_in_the_leaf_that_gave_the_score((game, labels) in graphs(NO_CHANCE), depth in 1..7u32) {
        let mut searches = exact_searches(labels.clone());
        // An answer from its table ends the line of `Expectimax` early.
        searches.retain(|(name, _)| *name != "Expectimax");
        searches.push(("Expectimax, no table", Box::new(Expectimax::new(labels.clone()).memory(0))));
        for root in game.roots().take(8) {
            let Turn::Player(player) = root.turn() else { unreachable!() };
            for (name, search) in &mut searches {
                for report in search.analyze(&root, &Limits::depth(depth), 2).unwrap() {
                    let end = leaf(&after_line(&root, report.line()), &labels, player, report.line().len() as u32);
                    prop_assert_eq!(report.score(), Some(end.score()), "{}", name);
                }
            }
        }
    }

    #[test]
    fn max_n_gives_the_reference_value((game, labels) in graphs(ANY), depth in 1..6u32) {
        let mut search = MaxN::new(labels.clone());
        for root in game.roots().take(8) {
            let Turn::Player(player) = root.turn() else { unreachable!() };
            let expected = selfish_values(&root, &labels, depth, 0)[player].score();
            for limits in [Limits::depth(depth), Limits::depth(depth).with_nodes(u64::MAX)] {
                prop_assert_eq!(search.search(&root, &limits).unwrap().score(), Some(expected));
            }
        }
    }

    #[test]
    fn quiescence_and_extensions_give_the_reference_value(
        (game, labels) in graphs(Shape { hints: true, ..FINITE }),
        depth in 1..5u32,
    ) {
        let mut engine = Engine::new(labels.clone()).exact_depth(true);
        for root in game.roots() {
            let report = engine.search(&root, &Limits::depth(depth)).unwrap();
            assert_best("Engine", &report, &move_scores(&root, &labels, depth));
            after_line(&root, report.line());
        }
    }

    #[test]
    fn reductions_never_invent_a_forced_result((game, labels) in graphs(Shape { chance: false, ..FINITE }), depth in 3..8u32) {
        let mut engine = Engine::new(labels.clone()).late_move_reductions(true);
        for root in game.roots().collect::<Vec<_>>().iter().rev().take(14) {
            let report = engine.search(root, &Limits::depth(depth)).unwrap();
            let claimed = report.score().unwrap().value();
            if claimed.is_infinite() {
                prop_assert_eq!(move_scores(root, &labels, 100)[*report.best_move()].value(), claimed);
            }
        }
    }
}
