use plywise::text::ParseErrorKind::{Ambiguous, Label};

use super::rules::count;
use super::testing::{checker, reference_data, sized};
use super::*;

fn after(moves: &str) -> Othello {
    let mut game = Othello::default();
    for name in moves.split(' ') {
        let mv = (0..=64).map(Move).find(|mv| mv.to_string() == name).unwrap();
        game.try_play(&mv).unwrap();
    }
    game
}

/// The French federation's endings 1 to 19, each with the margin of every move, best first.
fn endings() -> Vec<(Othello, Vec<(String, f32)>)> {
    let Some(path) = reference_data("othello/fforum-1-19.obf") else { return Vec::new() };
    let ending = |line: &str| {
        let margins = line.split(';').filter_map(|field| field.trim().split_once(':'));
        let margins = margins.map(|(mv, margin)| (mv.to_lowercase(), margin.parse().unwrap()));
        (line.parse().unwrap(), margins.collect())
    };
    let endings: Vec<_> = std::fs::read_to_string(path).unwrap().lines().map(ending).collect();
    assert_eq!(endings.len(), 19);
    endings
}

#[test]
fn the_rules_and_the_evaluators_pass_the_checker() {
    checker().evaluator(&Othello::default(), Positional).unwrap();
    checker().evaluator(&Othello::default(), Endgame).unwrap();
}

#[test]
fn perft_matches_aart_biks_counts() {
    let perft = |depth| plywise::tree::perft(&Othello::default(), depth).unwrap();
    let counts: Vec<u64> = (1..=sized(8, 9)).map(perft).collect();
    assert_eq!(counts, [4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288][..counts.len()]);
}

#[test]
fn a_pass_does_not_end_the_game() {
    let mut game = after("e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 f8");
    assert_eq!(game.turn(), Turn::Player(0));
    let report = Engine::new(Positional).search(&game, &Limits::depth(4)).unwrap();
    assert_eq!(*report.best_move(), Move::PASS);
    game.try_play(&Move::PASS).unwrap();
    let replies: Vec<String> = game.legal_moves().iter().map(Move::to_string).collect();
    assert_eq!(replies, ["c3", "g3", "b4"]);
}

#[test]
fn the_empty_squares_go_to_the_winner() {
    let game = after("e6 f4 e3 f6 g5 d6 e7 f5 c5");
    assert_eq!(game.turn(), Turn::Over(Outcome::Points));
    assert_eq!((game.points(0), Endgame.finished(&game, 0)), (13.0, 64.0));
}

#[test]
fn estimates_are_antisymmetric_and_below_any_win() {
    let mut game = Othello::default();
    play_out(&mut game, &mut [&mut Random::new(1)], &Limits::none(), 0, |_, game| {
        let value = Positional.evaluate(game, 0);
        assert_eq!(value, -Positional.evaluate(game, 1));
        assert!(value.abs() < 1000.0 && value.fract() == 0.0);
        assert_eq!(game.to_string().parse(), Ok(*game));
    })
    .unwrap();
}

#[test]
fn every_position_of_a_game_parses_back_however_it_is_saved() {
    let (mut game, mut rng) = (Othello::default(), Rng::new(1));
    while let Ok(mv) = rng.roll(&game) {
        game.play(&mv);
        let text = game.to_string();
        let titled =
            format!("\u{feff}Ending 1\r\n\r\n# a note\r{}; to move", text.replace('\n', "\r"));
        for saved in [titled, text.replace(' ', ",").to_lowercase(), text.clone()] {
            assert_eq!(saved.parse::<Othello>().unwrap().to_string(), text);
        }
    }
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    let error = |text: &str| text.parse::<Othello>().unwrap_err().to_string();
    assert!(error("--\r\nX O?").contains("line 2, column 4: '?' is not"));
    assert!(error(&"X".repeat(64)).contains("found 64"));
    assert!(error(&"-".repeat(65)).contains("X or O to move"));
}

/// The position as a line of an `.obf` file.
fn record(game: Othello) -> String {
    let symbols = game.to_string().replace([' ', '\n'], "");
    format!("{} {}; A1:+2;", &symbols[..64], &symbols[64..])
}

#[test]
fn a_file_holds_any_number_of_positions() {
    let games = [after("e6"), after("e6 f4"), after("d3")];
    let text = format!(
        "Three\n% a note\n{}\r\n\r\n{}\n{}\n",
        record(games[0]),
        record(games[1]),
        games[2]
    );
    assert_eq!(text.parse::<Positions>().unwrap().0, games);
    assert!(text.parse::<Othello>().unwrap_err().to_string().contains("3 positions"));

    let error = |text: String| text.parse::<Positions>().unwrap_err().to_string();
    let [first, second] = [games[0], games[1]].map(record);
    assert!(error(format!("{first}\n{}\n{first}", &second[1..])).starts_with("line 2"));
    assert!(error(format!("Z{}\n{second}", &first[1..])).contains("'Z' is not"));
}

#[test]
fn a_line_that_names_the_mover_is_obeyed_or_refused() {
    let game = after("e6");
    let squares = &record(game)[..64];
    assert_eq!(format!("White to move\n{squares}").parse(), Ok(game));
    assert_eq!(format!("O to play\n{game}").parse(), Ok(game));
    let kind = |line: &str| format!("{line}\n{game}").parse::<Othello>().unwrap_err().kind();
    assert_eq!(
        [kind("Black to move"), kind("Red to move"), kind("Goal: a1")],
        [Ambiguous, Label, Label]
    );
}

#[test]
fn endings_are_solved_to_the_margins_of_minimax() {
    for seed in 0..20 {
        let (mut game, mut rng) = (Othello::default(), Rng::new(seed));
        while count(game.mine | game.theirs) < 56 {
            game.play(&rng.roll(&game).unwrap());
        }
        let solved = Solver::new(Endgame).search(&game, &Limits::none()).unwrap();
        let plain = Minimax::new(Endgame).search(&game, &Limits::none()).unwrap();
        assert_eq!(solved.score(), plain.score(), "{game}");
    }
}

#[test]
fn the_ffo_endings_have_their_published_margins() {
    for (game, margins) in endings().into_iter().take(sized(2, usize::MAX)) {
        let report = Solver::new(Endgame).search(&game, &Limits::none()).unwrap();
        println!("{:+}: {} nodes", margins[0].1, report.nodes());
        assert!(report.is_proven());
        assert_eq!(report.score().unwrap().value(), margins[0].1, "{game}");
        assert!(margins.contains(&(report.best_move().to_string(), margins[0].1)));
    }
}

#[test]
#[ignore = "slow without --release"]
fn every_move_of_every_ffo_ending_has_its_published_margin() {
    for (game, margins) in endings() {
        let reports = Solver::new(Endgame).analyze(&game, &Limits::none(), usize::MAX).unwrap();
        assert_eq!(reports.len(), margins.len());
        for report in reports {
            let found = (report.best_move().to_string(), report.score().unwrap().value());
            assert!(report.is_proven() && margins.contains(&found), "{found:?} in\n{game}");
        }
    }
}
