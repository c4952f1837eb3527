use std::collections::HashSet;

use plywise::games::tic_tac_toe::{Histogram, TicTacToe};
use plywise::prelude::*;

use crate::{after, children, is_over, parse, perft, positions_by_ply};

fn all_positions() -> HashSet<TicTacToe> {
    positions_by_ply(TicTacToe::default()).flatten().collect()
}

#[test]
fn perft_counts() {
    let counts: Vec<_> = (0..=9).map(|depth| perft(&TicTacToe::default(), depth)).collect();
    assert_eq!(counts, [1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]);
}

#[test]
fn there_are_5478_positions_each_with_its_own_key() {
    let counts: Vec<_> = positions_by_ply(TicTacToe::default()).map(|ply| ply.len()).collect();
    assert_eq!(counts, [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]);

    let all = all_positions();
    let ending = |outcome| all.iter().filter(|game| game.turn() == Turn::Over(outcome)).count();
    assert_eq!([Outcome::Win(0), Outcome::Win(1), Outcome::Draw].map(ending), [626, 316, 16]);
    assert_eq!(all.iter().map(Game::key).collect::<HashSet<_>>().len(), 5478);
}

#[test]
fn exactly_the_reachable_fillings_parse() {
    let mut parsed = HashSet::new();
    for filling in 0..3usize.pow(9) {
        let owners = (0..9).map(|cell| (filling / 3usize.pow(cell) % 3).checked_sub(1));
        let text: String =
            owners.clone().map(|owner| owner.map_or(".", |p| ["x", "o"][p])).collect();
        if let Ok(game) = text.parse::<TicTacToe>() {
            assert!(owners.eq((0..9).map(|cell| game.mark(cell))), "{text}");
            assert_eq!(parse::<TicTacToe>(&game.to_string()), game);
            parsed.insert(game);
        }
    }
    assert_eq!(parsed, all_positions());
}

#[test]
fn there_is_no_mark_off_the_board() {
    assert_eq!(parse::<TicTacToe>("xo.......").mark(16), None);
}

#[test]
fn a_win_on_the_last_cell_is_no_draw() {
    assert_eq!(after(&parse::<TicTacToe>("XOXOXOOX."), &8).turn(), Turn::Over(Outcome::Win(0)));
}

#[test]
fn the_engine_wins_soonest_and_loses_latest() {
    let best = |text| {
        let report = Engine::default().search(&parse::<TicTacToe>(text), &Limits::none()).unwrap();
        let score = report.score().unwrap();
        (*report.best_move(), score.win_in(), score.loss_in())
    };
    assert_eq!(best("XOX.O.X.."), (7, Some(1), None));
    assert_eq!(best(".X...XOOX"), (2, None, Some(4)));
}

/// Each move's value for its player, as the heuristic's author takes it, with no regard for wins.
fn histogram_scores(game: &TicTacToe, plies: usize) -> Vec<(u8, i32)> {
    let Turn::Player(player) = game.turn() else { panic!("the game is over") };
    let mut histogram = if plies == 1 { Histogram::one_ply() } else { Histogram::two_ply() };
    let mut value = |game: &TicTacToe| histogram.evaluate(game, player) as i32;
    let score = |cell| {
        let child = after(game, &cell);
        let worst_reply = children(&child).filter(|_| plies == 2).map(|reply| value(&reply)).min();
        (cell, worst_reply.unwrap_or_else(|| value(&child)))
    };
    game.legal_moves().into_iter().map(score).collect()
}

#[test]
fn histogram_vectors() {
    let vectors: [(&str, &[i32], &[i32]); 6] = [
        (
            ".........",
            &[21, 14, 21, 14, 28, 14, 21, 14, 21],
            &[-31, -38, -31, -38, -9, -38, -31, -38, -31],
        ),
        (
            "X........",
            &[-23, -16, -23, -9, -31, -16, -31, -16],
            &[-108, -101, -108, -79, -116, -101, -116, -86],
        ),
        (
            "....X....",
            &[-31, -38, -31, -38, -38, -31, -38, -31],
            &[-101, -116, -101, -116, -116, -101, -116, -101],
        ),
        ("X...O...X", &[0, 15, 0, 0, 15, 0], &[-103, -112, -103, -103, -112, -103]),
        ("XX..O....", &[30, -25, -33, -18, -57, -50], &[-64, -112, -112, -129, -144, -129]),
        ("XX.OO...X", &[47, 57, -16, -40], &[-32, 185, -160, -160]),
    ];
    for (text, one_ply, two_ply) in vectors {
        for (plies, expected) in [(1, one_ply), (2, two_ply)] {
            let scores = histogram_scores(&parse(text), plies).into_iter().map(|(_, score)| score);
            assert_eq!(scores.collect::<Vec<_>>(), expected, "{text}, {plies} plies");
        }
    }
}

/// Wins, draws and losses over every move of the opponent and every tied best move.
fn histogram_games(game: &TicTacToe, seat: Player, plies: usize) -> [u32; 3] {
    let mut moves = game.legal_moves();
    match game.turn() {
        Turn::Over(Outcome::Win(winner)) => {
            return if winner == seat { [1, 0, 0] } else { [0, 0, 1] };
        }
        Turn::Over(_) => return [0, 1, 0],
        Turn::Player(player) if player == seat => {
            let scores = histogram_scores(game, plies);
            let best = scores.iter().map(|&(_, score)| score).max().unwrap();
            moves.retain(|&cell| scores.contains(&(cell, best)));
        }
        _ => {}
    }
    let results = moves.iter().map(|cell| histogram_games(&after(game, cell), seat, plies));
    results.fold([0; 3], |sum, games| [0, 1, 2].map(|result| sum[result] + games[result]))
}

#[test]
fn only_the_one_ply_histogram_can_lose() {
    let games = |seat, plies| histogram_games(&TicTacToe::default(), seat, plies);
    assert_eq!([games(0, 1), games(1, 1)], [[144, 8, 0], [640, 304, 16]]);
    assert_eq!([games(0, 2), games(1, 2)], [[144, 24, 0], [608, 496, 0]]);
}

#[test]
fn histogram_terms_add_up_to_the_estimate() {
    assert_eq!(Histogram::default(), Histogram::one_ply());
    for game in all_positions() {
        for mut histogram in [Histogram::one_ply(), Histogram::two_ply()] {
            let player = usize::from(is_over(&game));
            let terms = histogram.explain(&game, player);
            let sum: f32 = terms.iter().map(|term| term.contribution()).sum();
            assert_eq!(sum, histogram.evaluate(&game, player), "{game}");
        }
    }
}
