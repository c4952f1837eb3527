use std::str::FromStr;

use cozy_chess::Square;
use plywise::arena::Arena;

use super::epd::{read_move, read_problem};
use super::testing::{checker, reference_data};
use super::*;

type Bot = Engine<Chess, Material>;

fn position(fen: &str) -> Chess {
    read_problem(fen, 1).unwrap().game
}

fn after(start: &Chess, moves: &str) -> Chess {
    let mut game = start.clone();
    moves.split(' ').for_each(|mv| game.play(&read_move(&game.0, mv).unwrap()));
    game
}

fn is_solved(problem: &Problem, limits: Limits) -> bool {
    let report = Engine::new(Material).null_moves(true).search(&problem.game, &limits).unwrap();
    problem.is_solved_by(report.line(), report.score()).unwrap()
}

fn solved(problems: &[Problem], nodes: u64) -> usize {
    problems.iter().filter(|problem| is_solved(problem, Limits::nodes(nodes))).count()
}

fn win_at_chess() -> Option<Vec<Problem>> {
    let text = std::fs::read_to_string(reference_data("chess/wac.epd")?).unwrap();
    Some(Problems::from_str(&text).unwrap().0)
}

/// Asserts that an engine with `option` beats the plain one at equal nodes.
fn assert_wins_its_match(option: fn(Bot, bool) -> Bot, nodes: u64, games: u64) {
    let limits = Limits::nodes(nodes);
    let results = Arena::new(Chess::default())
        .contender("option", || option(Engine::new(Material), true), limits.clone())
        .contender("plain", || Engine::new(Material), limits)
        .move_cap(160)
        .games(games)
        .run()
        .unwrap();
    println!("{results}");
    assert!(results.versus("option", "plain").unwrap().elo().low() > 0.0);
}

#[test]
#[ignore = "takes minutes"]
fn late_move_reductions_win_their_match() {
    assert_wins_its_match(Engine::late_move_reductions, 40_000, 200);
}

#[test]
#[ignore = "takes minutes"]
fn null_moves_win_their_match() {
    // The gain is too small for 200 games to show.
    assert_wins_its_match(Engine::null_moves, 10_000, 1000);
}

#[test]
fn the_rules_and_the_evaluator_pass_the_checker() {
    checker().evaluator(&Chess::default(), Material).unwrap();
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn the_classics_are_solved() {
    assert_eq!(solved(&Problems::from_str(CLASSICS).unwrap().0, 300_000), 5);
}

#[test]
#[ignore = "300 million nodes"]
fn a_million_nodes_solve_265_of_win_at_chess() {
    let Some(problems) = win_at_chess() else { return };
    let solved = solved(&problems, 1_000_000);
    println!("{solved} of {}", problems.len());
    assert!(problems.len() == 300 && solved >= 265, "{solved}");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn king_and_rook_mate_within_fifty_moves() {
    for (fen, result) in [
        ("8/8/8/4k3/8/8/8/R3K3 w - -", "1-0"),
        ("7K/8/8/8/3k4/8/8/7R b - -", "1-0"),
        ("k7/8/8/8/4K3/8/8/6r1 b - -", "0-1"),
    ] {
        let mut engine = Engine::new(Material).null_moves(true);
        let (line, found) = play(&position(fen), &mut engine, &Limits::nodes(30_000)).unwrap();
        println!("{fen}: {} plies", line.len());
        assert_eq!(found, result, "{fen}");
    }
}

#[test]
fn a_lost_side_finds_perpetual_check() {
    let game = position("6k1/6p1/8/7Q/8/8/qr4PP/7K w - -");
    let report = Engine::new(Material).search(&game, &Limits::depth(5)).unwrap();
    assert_eq!(report.score(), Some(Score::DRAW));
    assert_eq!(notation(&game, report.line())[0], "Qe8+");
}

#[test]
fn stalemate_and_bare_material_are_draws() {
    for fen in ["k7/8/1Q6/8/8/8/8/7K b", "k7/8/8/8/8/8/8/7K w", "k7/8/8/8/8/8/8/6NK w"] {
        assert_eq!(position(&format!("{fen} - -")).turn(), Turn::Over(Outcome::Draw));
    }
    assert_eq!(position("k7/8/8/8/8/8/P7/7K w - -").turn(), Turn::Player(0));
}

#[test]
fn en_passant_sets_a_position_apart_only_if_it_is_legal() {
    let repeats = |start: &Chess, push: &str, there_and_back: &str| {
        let first = after(start, push);
        first.repetition_key() == after(&first, there_and_back).repetition_key()
    };
    assert!(repeats(&Chess::default(), "e4", "Nf6 Nf3 Ng8 Ng1"));
    let shuffle = "Kb4 Kg1 Ka4 Kh1";
    assert!(!repeats(&position("8/8/8/8/k2p4/8/4P3/7K w - -"), "e4", shuffle));
    // Taking would bare the king to the rook, and a bishop cannot take en passant.
    assert!(repeats(&position("8/8/8/8/k2p3R/8/4P3/7K w - -"), "e4", shuffle));
    assert!(repeats(&position("8/8/8/8/k4b2/8/4P3/7K w - -"), "e4", shuffle));
}

#[test]
fn en_passant_is_a_capture_even_of_a_defended_pawn() {
    let game = position("k7/2p5/8/3pP3/8/8/8/K7 w - d6");
    let mut noisy = Moves::new();
    Material.noisy_moves(&game, &mut noisy);
    assert_eq!(notation(&game, &noisy), ["exd6"]);
    assert_eq!(Material.priority(&game, &noisy[0]), 100);
}

#[test]
fn fifty_moves_draw_unless_the_last_one_mates() {
    let game = position("7k/8/6K1/8/8/8/P7/1R6 w - - 99 80");
    assert_eq!(after(&game, "Rb2").turn(), Turn::Over(Outcome::Draw));
    assert_eq!(after(&game, "Rb8").turn(), Turn::Over(Outcome::Loss(1)));
    assert_eq!(after(&game, "a3").turn(), Turn::Player(1));
}

#[test]
fn no_mate_is_announced_beyond_the_fiftieth_move() {
    // Kg6 Kg8 Rb8 takes three plies. One engine sees all the clocks, and must not mix them up.
    let mut engine = Engine::new(Material);
    for (clock, score) in [(0, Score::win(3)), (98, Score::DRAW), (97, Score::win(3))] {
        let game = position(&format!("7k/8/5K2/8/8/8/8/1R6 w - - {clock} 80"));
        assert_eq!(engine.search(&game, &Limits::depth(4)).unwrap().score(), Some(score));
    }
}

#[test]
fn a_pawn_moves_to_keep_a_win_from_the_fifty_move_rule() {
    let game = position("7k/8/5K2/8/8/8/P7/1R6 w - - 99 80");
    let (line, result) = play(&game, &mut Engine::new(Material), &Limits::depth(5)).unwrap();
    assert_eq!((line[0].from, &*result), (Square::A2, "1-0"));
}

#[test]
fn moves_that_were_taken_back_are_no_history() {
    let start = position("6k1/8/8/q7/8/8/6PP/5RK1 w - - 0 1");
    let observe = |engine: &mut Bot, moves: &str| {
        let mut game = start.clone();
        for word in moves.split_whitespace() {
            let mv = read_move(&game.0, word).unwrap();
            engine.observe(&game, &mv);
            game.play(&mv);
        }
        game
    };
    // The longer line has been after Kh1 twice, so that a third time would draw.
    for taken_back in ["Kh1 Qa6", "Kh1 Qa6 Kg1 Qa5 Kh1 Qa6"] {
        for played_instead in ["", "Rb1 Qa6"] {
            let mut engine = Engine::new(Material);
            observe(&mut engine, taken_back);
            let game = observe(&mut engine, played_instead);
            let score = |mut bot: Bot| bot.search(&game, &Limits::depth(4)).unwrap().score();
            let fresh = score(Engine::new(Material));
            assert!(fresh < Some(Score::DRAW));
            assert_eq!(score(engine), fresh, "{taken_back}, then {played_instead}");
        }
    }
}

const MATE_IN_ONE: &str = "7k/8/6K1/8/8/8/8/R7 w - -";

#[test]
fn records_are_read_as_other_tools_write_them() {
    for ending in [
        " 0 1 bm a1a8",
        "; bm Ra8#;",
        " 0 1; bm Ra1-a8",
        " bm #1;",
        " dm 1;",
        " 0 0 bm Ra8",
        " 150 70000 bm Ra8",
        r#" c0 "not; bm Rb1"; bm Ra8;"#,
        r#" c0 "a \"; bm Rb1"; bm Ra8;"#,
        r#" c0 "never closed; bm Ra8;"#,
        " am Rb1;",
    ] {
        let problem = read_problem(&format!("{MATE_IN_ONE}{ending}"), 1).unwrap();
        assert!(is_solved(&problem, Limits::depth(1)), "{ending}");
        assert_eq!(problem.is_solved_by(&["a1b1".parse().unwrap()], None), Some(false));
    }
    let problem = read_problem(&format!(r#"{MATE_IN_ONE} id "a; \"b\""; hmvc 42;"#), 1).unwrap();
    assert_eq!((&*problem.name, problem.game.0.halfmove_clock()), (r#"a; "b""#, 42));
    assert_eq!(problem.is_solved_by(&["a1a8".parse().unwrap()], None), None);
    let castling = read_problem("4k3/8/8/8/8/8/8/4K2R w K - bm e1g1", 1).unwrap();
    assert_eq!(notation(&castling.game, &castling.best_moves), ["O-O"]);
}

#[test]
fn a_mate_counts_only_in_time_and_for_the_right_side() {
    let solves = |record: &str| is_solved(&read_problem(record, 1).unwrap(), Limits::depth(4));
    for (moves, expected) in [(1, false), (2, true), (3, true), (-2, false)] {
        assert_eq!(solves(&format!("7k/8/5K2/8/8/8/8/1R6 w - - bm #{moves};")), expected);
    }
    assert!(solves("7k/8/6K1/8/8/8/8/1R6 b - - bm #-1;"));
}

#[test]
fn a_line_above_the_records_is_skipped_only_if_it_changes_nothing() {
    let under = |line: &str| format!("{line}\n{MATE_IN_ONE}").parse::<Problems>();
    assert!(under("Easy ones").is_ok() && under("White to play and win").is_ok());
    assert!(under("Black to move").unwrap_err().starts_with("line 1: this names another side"));
    assert!(under("Goal: stalemate").unwrap_err().contains("neither a title nor a record"));
}

#[test]
fn records_read_with_comments_marks_and_any_line_end() {
    let text =
        "Two\r4k3/8/8/8/8/8/8/4K2R w K - bm 0-0!, Rh8+;\r\n\tk7/8/8/8/8/8/P7/7K b - - 3 9\n# End";
    let Problems(problems) = text.parse().unwrap();
    let best: Vec<_> = problems[0].best_moves.iter().map(Move::to_string).collect();
    assert_eq!(best, ["e1h1", "h1h8"]);
    assert_eq!((&*problems[1].name, problems[1].game.turn()), ("line 3", Turn::Player(1)));
}

#[test]
fn every_position_of_a_game_reads_back_with_any_of_its_moves() {
    let (mut game, mut rng) = (Chess::default(), Rng::new(1));
    for _ in 0..300 {
        let Ok(mv) = rng.roll(&game) else { break };
        let record = format!("{} bm {};", game.0, notation(&game, &[mv])[0]);
        let Problems(problems) = record.parse().unwrap();
        assert_eq!((problems[0].game.key(), &problems[0].best_moves[..]), (game.key(), &[mv][..]));
        game.play(&mv);
    }
}

#[test]
fn bad_records_are_refused_with_their_line() {
    let error = |text| Problems::from_str(text).unwrap_err();
    assert_eq!(error("\n8/8 w"), "line 2: a position has four fields");
    assert!(error("k7/8/8/8/8/8/P7/7K w - - bm Qh5;").contains("\"Qh5\" is not a legal"));
    assert_eq!(error(" \n"), "there is no position");
}

/// The longest mates are the published ones.
#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn with_the_tables_the_engine_mates_in_the_fewest_moves() {
    let tables = Endgames::build(&[Endgame::Kpk], None, |_, _| {}).unwrap();
    let longest: Vec<_> = tables.0.iter().map(|table| longest_mate(table).unwrap()).collect();
    assert_eq!(longest.iter().map(|&(_, moves)| moves).collect::<Vec<_>>(), [10, 16, 28]);
    for (game, moves) in longest {
        let mut engine = Engine::new(Consulting::new(tables.clone(), Material)).null_moves(true);
        let (line, result) = play(&game, &mut engine, &Limits::nodes(1000)).unwrap();
        assert_eq!((line.len() as u32, &*result), (2 * moves - 1, "1-0"));
    }

    let value = |fen: &str| tables.clone().exact_value(&position(fen), 0);
    assert_eq!(value("8/8/8/8/8/1k6/7r/K7 b - - 0 1"), Some(Score::loss(1)));
    assert_eq!(value("8/8/8/8/4k3/8/4P3/4K3 w - - 0 1"), Some(Score::DRAW));
    assert_eq!(value("8/8/8/4k3/8/8/8/K6R w - - 90 1"), None);
    assert_eq!(value("8/8/8/4k3/8/8/8/4K2R w K - 0 1"), None);
}

#[test]
#[ignore = "slow"]
fn bishop_and_knight_mate_within_33_moves() {
    let tables = Endgames::build(&[Endgame::Kbnk], None, |_, _| {}).unwrap();
    assert_eq!(longest_mate(&tables.0[0]).unwrap().1, 33);
}

#[test]
fn an_endgame_has_one_number_however_it_is_turned() {
    use plywise::tables::Numbering;
    let number = |endgame: Endgame, fen: &str| endgame.number(&position(fen));
    let rook = number(Endgame::Krk, "8/8/8/4k3/8/8/7R/1K6 w - -");
    assert!(rook.is_some() && number(Endgame::Kqk, "8/8/8/4k3/8/8/7R/1K6 w - -").is_none());
    assert_eq!(number(Endgame::Krk, "6k1/r7/8/8/3K4/8/8/8 b - -"), rook);
    assert_eq!(number(Endgame::Krk, "1R6/8/8/4k3/8/8/K7/8 w - -"), rook);
    for endgame in [Endgame::Kqk, Endgame::Kpk, Endgame::Kbnk] {
        for number in (0..endgame.count()).step_by(endgame.count() as usize / 499) {
            assert!(
                endgame.position(number).is_none_or(|game| endgame.number(&game) == Some(number))
            );
        }
    }
}
