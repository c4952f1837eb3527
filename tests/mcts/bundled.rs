//! The bundled games.

use std::collections::HashSet;

use plywise::eval::Blind;
use plywise::games::connect_four::ConnectFour;
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::games::twenty48::Twenty48;
use plywise::prelude::*;

use crate::common::sized;
use crate::value;

#[test]
fn it_credits_the_right_player_wins_at_once_and_holds_out_when_lost() {
    for (board, cell, score) in [
        ("XO.XX.O.O", 5, Score::win(1)),
        ("XOX.O.X..", 7, Score::win(1)),
        (".X...XOOX", 2, Score::loss(4)),
    ] {
        let game: TicTacToe = board.parse().unwrap();
        for seed in 0..50 {
            let report = Mcts::new(seed).search(&game, &Limits::nodes(100_000)).unwrap();
            assert_eq!((*report.best_move(), report.score()), (cell, Some(score)), "{board}");
        }
    }
}

#[test]
fn one_search_proves_every_position_of_tic_tac_toe() {
    let mut search = Mcts::new(1);
    let (mut seen, mut open) = (HashSet::new(), vec![TicTacToe::default()]);
    while let Some(game) = open.pop() {
        if !seen.insert(game) || matches!(game.turn(), Turn::Over(_)) {
            continue;
        }
        let exact = AlphaBeta::new(Blind).analyze(&game, &Limits::none(), 9).unwrap();
        let report = search.search(&game, &Limits::nodes(10_000_000)).unwrap();
        let chosen = exact.iter().find(|exact| exact.best_move() == report.best_move()).unwrap();
        assert!(report.is_proven(), "{game}");
        assert_eq!([value(&report), value(chosen)], [value(&exact[0]); 2], "{game}");
        open.extend(game.legal_moves().iter().map(|mv| crate::after(&game, mv)));
    }
    assert_eq!(seen.len(), 5478);
}

#[test]
fn it_opens_connect_four_in_the_centre() {
    for seed in 0..sized(1, 3) {
        let mut search = Mcts::new(seed).playouts(30_000);
        let report = search.search(&ConnectFour::default(), &Limits::none()).unwrap();
        assert_eq!(report.best_move().index(), 3);
    }
}

/// Every platform must agree. A change to the search states its new figure.
#[test]
fn the_node_count_signature() {
    let mut search = Mcts::new(1).playouts(5000);
    assert_eq!(search.search(&ConnectFour::default(), &Limits::none()).unwrap().nodes(), 97_228);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn it_scores_several_times_random_s_1100_at_2048() {
    let (mut game, mut search) = (Twenty48::default(), Mcts::new(1).playouts(30).playout_cap(40));
    play_out(&mut game, &mut [&mut search], &Limits::none(), 1, |_, _| ()).unwrap();
    assert!(game.points(0) > 4000.0, "{game}");
}
