//! The searches on the bundled games.

use std::collections::HashMap;

use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::games::twenty48::{Monotone, Twenty48};
use plywise::prelude::*;

use crate::common::sized;
use crate::solver::pons;
use crate::{after_line, default_searches};

/// The mover's result and its distance, by plain negamax. It fills `solved` on the way.
fn solve(game: &TicTacToe, solved: &mut HashMap<TicTacToe, Score>) -> Score {
    if let Some(&score) = solved.get(game) {
        return score;
    }
    let score = match game.turn() {
        Turn::Over(Outcome::Draw) => Score::DRAW,
        Turn::Over(_) => Score::loss(0),
        _ => {
            let moves = game.legal_moves();
            moves.iter().map(|mv| before(solve(&after_line(game, &[*mv]), solved))).max().unwrap()
        }
    };
    solved.insert(*game, score);
    score
}

fn before(score: Score) -> Score {
    match (score.win_in(), score.loss_in()) {
        (Some(moves), _) => Score::loss(moves + 1),
        (_, Some(moves)) => Score::win(moves + 1),
        _ => Score::DRAW,
    }
}

#[test]
fn every_search_solves_the_positions_of_tic_tac_toe() {
    let mut solved = HashMap::new();
    assert_eq!(solve(&TicTacToe::default(), &mut solved), Score::DRAW);
    let mut live: Vec<_> = solved.keys().filter(|game| !game.legal_moves().is_empty()).collect();
    live.sort_by_key(|game| game.key());
    assert_eq!((solved.len(), live.len()), (5478, 5478 - 958));
    for (name, mut search) in default_searches(eval::Blind) {
        for &game in live.iter().step_by(sized(11, 1)) {
            let report = search.search(game, &Limits::none()).unwrap();
            assert_eq!(report.score(), Some(solved[game]), "{name}\n{game}");
            let chosen = solved[&after_line(game, &report.line()[..1])];
            assert_eq!(before(chosen), solved[game], "{name}\n{game}");
            assert!(report.is_proven());
        }
    }
}

#[test]
fn a_lost_player_holds_out_at_every_budget_once_two_moves_are_searched() {
    let game: TicTacToe = ".X...XOOX".parse().unwrap();
    let block = Minimax::default().search(&game, &Limits::none()).unwrap();
    assert_eq!(block.score(), Some(Score::loss(4)));
    for nodes in 0..150 {
        for (name, mut search) in default_searches(eval::Blind) {
            let report = search.search(&game, &Limits::nodes(nodes)).unwrap();
            assert!(
                report.depth() < 2 || report.best_move() == block.best_move(),
                "{name} {nodes}"
            );
            assert!(nodes < 100 || report.depth() >= 2, "{name} {nodes}");
        }
    }
}

#[test]
fn the_engine_gets_every_result_of_the_end_game_set() {
    let mut engine = Engine::new(Threats::default());
    for (game, score) in pons("Test_L3_R1", sized(100, 1000)) {
        assert_eq!(engine.search(&game, &Limits::none()).unwrap().score(), Some(score), "{game}");
    }
}

fn middle_game() -> Twenty48 {
    "2 4 8 64/0 4 16 128/0 0 2 256/0 2 0 512".parse().unwrap()
}

/// A refactoring leaves these alone. A change to a search states the new ones.
#[test]
fn node_signature() {
    let game: ConnectFour = "4453".parse().unwrap();
    let nodes = [
        AlphaBeta::new(Threats::default()).search(&game, &Limits::depth(8)).unwrap().nodes(),
        Engine::new(Threats::default()).search(&game, &Limits::depth(12)).unwrap().nodes(),
        Solver::new(Threats::default())
            .search(&"444443322553".parse().unwrap(), &Limits::none())
            .unwrap()
            .nodes(),
        Expectimax::new(Monotone::default())
            .search(&middle_game(), &Limits::depth(4))
            .unwrap()
            .nodes(),
    ];
    assert_eq!(nodes, [378_928, 100_206, 28_048, 3_967]);
}

#[test]
fn no_search_allocates_by_the_node() {
    fn assert_frugal<G: Game>(mut search: impl Search<G>, game: G) {
        let mut nodes = 0;
        let allocations = allocation_counter::measure(|| {
            nodes = search.search(&game, &Limits::nodes(sized(40_000, 500_000))).unwrap().nodes();
        });
        assert_eq!(nodes, sized(40_000, 500_000));
        assert!(allocations.count_total < 500, "{allocations:?}");
    }
    assert_frugal(Engine::new(Threats::default()), ConnectFour::default());
    assert_frugal(Solver::new(Threats::default()), ConnectFour::default());
    assert_frugal(AlphaBeta::new(Threats::default()), ConnectFour::default());
    assert_frugal(Expectimax::new(Monotone::default()), middle_game());
}

#[test]
fn a_search_stays_within_its_memory() {
    let bytes = sized(10_000, 100_000);
    let mut engine = Engine::new(Threats::default()).memory(bytes as usize);
    let used = allocation_counter::measure(|| {
        engine.search(&ConnectFour::default(), &Limits::nodes(10 * bytes)).unwrap();
    });
    assert!((bytes - 64..bytes + 10_000).contains(&used.bytes_max), "{used:?}");
}

#[test]
fn monotone_looks_ahead_exactly_as_minimax_does() {
    let mut rng = plywise::Rng::new(9);
    let mut plain = Minimax::new(Monotone::default());
    let mut value = |game: &Twenty48| match game.turn() {
        Turn::Over(_) => 0.0,
        _ => plain.search(game, &Limits::depth(1)).unwrap().score().unwrap().value(),
    };
    let huge = "32768 16384 8192 4096/2 16384 2048 1024/0 2 8192 4/0 0 2 8192".parse().unwrap();
    let (mut answered, mut declined) = (0, 0);
    for mut game in [Twenty48::default(), middle_game(), huge].repeat(sized(6, 30)) {
        while let moves @ [_, ..] = &*game.legal_moves() {
            match Monotone::default().look_ahead(&game, 0) {
                Some(ahead) if game.turn() == Turn::Chance => {
                    let weights = moves.iter().map(|mv| f64::from(game.weight(mv)));
                    let values =
                        moves.iter().map(|mv| f64::from(value(&after_line(&game, &[*mv]))));
                    let sum: f64 =
                        weights.clone().zip(values).map(|(weight, value)| weight * value).sum();
                    assert_eq!(ahead, (sum / weights.sum::<f64>()) as f32, "{game}");
                    answered += 1;
                }
                Some(ahead) => assert_eq!(ahead, value(&game), "{game}"),
                None => declined += 1,
            }
            game.play(&moves[rng.below(moves.len())]);
        }
    }
    assert!(answered > sized(500, 3000) && declined > sized(12, 60), "{answered} {declined}");
}

#[test]
fn expectimax_finds_the_same_values_with_and_without_looking_ahead() {
    let mut monotone = Monotone::default();
    let unhinted = move |game: &Twenty48, player| monotone.evaluate(game, player);
    for (depth, least) in
        [(1, 0.0), (2, 0.0), (3, 0.0), (4, 0.01), (6, 0.003)].into_iter().take(sized(4, 5))
    {
        let (game, limits) = (middle_game(), Limits::depth(depth));
        // With a table, the value of a cut line depends on which line came first.
        let hinted =
            Expectimax::new(monotone).min_probability(least).memory(0).search(&game, &limits);
        let plain =
            Expectimax::new(unhinted).min_probability(least).memory(0).search(&game, &limits);
        assert_eq!(hinted.unwrap().score(), plain.unwrap().score());
    }
}

#[test]
fn a_good_priority_saves_nodes_and_keeps_the_value() {
    let unhinted = |game: &ConnectFour, player| Threats::default().evaluate(game, player);
    let (mut plain_nodes, mut hinted_nodes) = (0, 0);
    for columns in ["[]", "44", "35", "4453", "2446"] {
        let (game, limits) = (columns.parse().unwrap(), Limits::depth(sized(8, 10)));
        let plain = Engine::new(unhinted).search(&game, &limits).unwrap();
        let hinted = Engine::new(Threats::default()).search(&game, &limits).unwrap();
        assert_eq!(hinted.score(), plain.score());
        (plain_nodes, hinted_nodes) = (plain_nodes + plain.nodes(), hinted_nodes + hinted.nodes());
    }
    assert!(hinted_nodes < plain_nodes, "{hinted_nodes} {plain_nodes}");
}
