//! What all game searches owe a caller, `Mcts` included: a move at any budget, a score for each
//! move, and true statistics.

use std::cell::Cell;
use std::time::Duration;

use plywise::StopReason;
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::prelude::*;
use plywise::search::Puct;
use plywise::tree::Literal;

use crate::default_searches;
use crate::networks::Uniform;

fn searches() -> Vec<(&'static str, Box<dyn Analyze<TicTacToe>>)> {
    let mut searches = default_searches(eval::Blind);
    searches.push(("Mcts", Box::new(Mcts::new(1))));
    searches.push(("Puct", Box::new(Puct::new(Uniform(eval::Blind), 1))));
    searches
}

fn board(text: &str) -> TicTacToe {
    text.parse().unwrap()
}

#[test]
fn with_no_budget_the_move_is_legal_and_the_reason_is_given() {
    let (game, stop) = (board("X........"), Stop::new());
    stop.stop();
    for (limits, reason) in [
        (Limits::nodes(0), StopReason::Nodes),
        (Limits::time(Duration::ZERO), StopReason::Time),
        (Limits::none().with_stop(&stop), StopReason::Stopped),
    ] {
        for (name, mut search) in searches() {
            let report = search.search(&game, &limits).unwrap();
            assert!((1..9).contains(report.best_move()), "{name}");
            assert_eq!((report.score(), report.stop_reason()), (None, reason), "{name}");
        }
    }
}

#[test]
fn a_near_win_and_a_far_loss_rank_first() {
    let (win, loss) = (Score::win, Score::loss);
    for (text, best, scores) in [
        ("XOX.O.X..", 7, [win(1), win(3), loss(2), loss(2)]),
        (".X...XOOX", 2, [loss(4), loss(2), loss(2), loss(2)]),
    ] {
        for (name, mut search) in searches() {
            let reports = search.analyze(&board(text), &Limits::nodes(100_000), 4).unwrap();
            let found: Vec<_> = reports.iter().map(|report| report.score().unwrap()).collect();
            assert_eq!((*reports[0].best_move(), &found[..]), (best, &scores[..]), "{name}");
            assert!(reports.iter().all(Report::is_proven), "{name}");
        }
    }
}

#[test]
fn only_a_table_gives_hits_and_only_pruning_gives_cutoffs() {
    let game = board("X........");
    for (name, mut search) in searches() {
        let report = search.search(&game, &Limits::nodes(10_000_000)).unwrap();
        let has_table = ["Engine", "Expectimax", "Solver"].contains(&name);
        let prunes = ["AlphaBeta", "Engine", "Solver"].contains(&name);
        assert_eq!((report.table_hits() > 0, report.cutoffs() > 0), (has_table, prunes), "{name}");
        assert!(report.table_hits().max(report.cutoffs()) < report.nodes(), "{name}");
        assert_eq!(report.stop_reason(), StopReason::Proven, "{name}");
    }
    let report = Engine::default().memory(0).search(&game, &Limits::none()).unwrap();
    assert_eq!(report.table_hits(), 0);
}

#[test]
fn a_table_lasts_from_one_search_to_the_next() {
    let has_table = |name: &str| ["Engine", "Expectimax", "Solver"].contains(&name);
    for (name, mut search) in searches().into_iter().filter(|(name, _)| has_table(name)) {
        let mut nodes = || search.search(&TicTacToe::default(), &Limits::depth(8)).unwrap().nodes();
        let (first, second) = (nodes(), nodes());
        assert!(second < first / 2, "{name}: {first} nodes, then {second}");
    }
}

#[test]
fn statistics_count_one_call() {
    let (game, leaves) = (TicTacToe::default(), Cell::new(0));
    let mut search = Minimax::new(|_: &TicTacToe, _| {
        leaves.set(leaves.get() + 1);
        0.0
    });
    for _ in 0..2 {
        let report = search.search(&game, &Limits::depth(2)).unwrap();
        assert_eq!((report.nodes(), leaves.take()), (1 + 9 + 9 * 8, 9 * 8));
        assert_eq!((report.depth(), report.stop_reason()), (2, StopReason::Depth));
    }
}

#[test]
fn alpha_beta_counts_a_cutoff_for_either_player() {
    let tree: Literal = "(((3,5),(6,?)),((1,2),(?,?)))".parse().unwrap();
    let report = AlphaBeta::new(eval::Points).search(&tree, &Limits::none()).unwrap();
    assert_eq!(report.cutoffs(), 2);
}

#[test]
fn in_an_analysis_a_move_is_proven_once_its_own_lines_have_ended() {
    let tree: Literal = "((1,2),((((5)))))".parse().unwrap();
    let blind = |tree: &Literal, _| tree.points(0);
    let mut search = Minimax::new(blind);
    let reports = search.analyze(&tree, &Limits::depth(2), 2).unwrap();
    assert_eq!(reports.iter().map(Report::is_proven).collect::<Vec<_>>(), [true, false]);
    // As the best move it is not: the other may yet turn out better.
    assert!(!search.search(&tree, &Limits::depth(2)).unwrap().is_proven());
}

#[test]
fn progress_ends_with_the_proven_result_and_its_whole_line() {
    for (name, mut search) in searches() {
        let (game, mut last) = (board("XO......."), None);
        let limits = if matches!(name, "Mcts" | "Puct") {
            Limits::nodes(10_000_000)
        } else {
            Limits::none()
        };
        let report = search.search_with_progress(&game, &limits, &mut |it| last = Some(it.clone()));
        assert_eq!(last, report.ok().filter(Report::is_proven), "{name}");
        assert_eq!(last.map(|it| it.depth() as usize >= it.line().len()), Some(true), "{name}");
    }
}
