//! Each game, played on a real terminal.

use crate::pty::{DOWN, LEFT, RIGHT, Terminal, UP};

/// The number after `label`.
fn figure(text: &str, label: &str) -> Option<u64> {
    text.split_once(label)?.1.split_whitespace().next()?.replace(',', "").parse().ok()
}

#[test]
fn twenty48_plays_a_whole_game_and_leaves_the_last_board() {
    let mut terminal = Terminal::run("2048 --depth 1");
    terminal.shows("expectimax, monotone, depth 1").shows("playing, speed 600/s").press("+");
    terminal.exits(0).shows("Game over: score");
}

#[test]
fn twenty48_slides_scores_and_restarts_keeping_the_best() {
    let mut terminal = Terminal::run("2048 --play --board 1024,1024,0,0;0,0,0,0;0,0,0,0;0,0,0,0");
    terminal.shows("score 0").press(UP).shows("Nothing can slide up.");
    terminal.press(LEFT).shows("score 2,048").shows("best 2,048").shows("2048 reached!");
    terminal.shows("moves 1").shows("time 0:").until("the timer", |text| {
        (text.contains("time ") && !text.contains("time 0:00")).then_some(())
    });
    terminal.press("r").shows("1024 1024 · · score 0").shows("moves 0").shows("time 0:00");
    terminal.shows("best 2,048").press(RIGHT).shows("2048 score 2,048");
    terminal
        .press("r")
        .shows("moves 0")
        .press("w")
        .shows("slide up")
        .press(DOWN)
        .shows("moves 1")
        .press("q")
        .exits(0);
}

#[test]
fn twenty48_hints_and_ends() {
    // Only left and right are legal, and either ends the game.
    let board = "8,8,64,128;256,512,256,512;32,64,32,64;128,256,128,256";
    let mut terminal = Terminal::run(&format!("2048 --play --board {board}"));
    terminal.shows("moves 0").press("?").until("a hint", |text| {
        (text.contains("Hint: slide left") || text.contains("Hint: slide right")).then_some(())
    });
    terminal.shows("moves 0").press("n").shows("Game over. Press r").shows("score 16");
    terminal.press("mn z").shows("The key z").shows("moves 1").press("r").shows("moves 0");
}

#[test]
fn twenty48_bot_steps_plays_stops_and_changes_speed() {
    let mut terminal = Terminal::run("2048 --play --depth 2");
    terminal.shows("stopped, speed 4/s").press("n").shows("moves 1").press("m").shows("moves 2");
    terminal.press("-").shows("speed 2/s").press("----").shows("speed 1/s");
    terminal.press("+++++").shows("speed 60/s").press(" ").shows("playing");
    terminal.until("ten moves", |text| figure(text, "moves ").filter(|&moves| moves >= 10));
    terminal.press(" ").shows("stopped").press("+++").shows("full speed");
    let stopped_at = terminal.until("the moves", |text| figure(text, "moves "));
    terminal.press("nq").exits(0);
    let summary = terminal.text();
    let moves = [stopped_at, stopped_at + 1].map(|moves| format!(", {moves} moves in"));
    assert!(moves.iter().any(|moves| summary.contains(moves)), "{stopped_at}: {summary}");
}

#[test]
fn keys_answer_while_the_bot_thinks() {
    let mut terminal = Terminal::run("2048 --play --search minimax --depth 60");
    terminal.shows("moves 0").press("?").shows("Thinking").press("+").shows("speed 8/s");
    terminal.press("m").shows("moves 1").press(" ").shows("Thinking");
    terminal.press("r").shows("moves 0").press("q").exits(0);

    let mut terminal = Terminal::run("connect_four --search minimax --depth 40");
    terminal.shows("Your move").press("4").shows("Thinking").press("1").shows("not your turn");
    terminal.press("n").shows("The bot played column").press("1").shows("Thinking");
    terminal.press("q").exits(0);

    let mut terminal = Terminal::run("eight_puzzle --watch --size 8 --search ida-star");
    terminal.shows("Thinking").press("z").shows("The key z").press(" ").shows("bot stopped");
    terminal.press("q").exits(0);
}

#[test]
fn two_people_keep_a_running_score_and_swap_sides() {
    let mut terminal = Terminal::run("tic_tac_toe --two-players");
    terminal.shows("Player 1 to move, as X").press("11").shows("no room in cell 1");
    terminal.press("0").shows("The key 0").press("r").shows("Finish this game first");
    terminal.press("4253").shows("Player 1 1 Player 2 0 Draws 0");
    // The next game begins by itself.
    terminal.shows("Last game: X wins").shows("Player 2 to move, as X");
    terminal.press("14253").shows("Player 1 1 Player 2 1 Draws 0");
    terminal.press("r").shows("game 3").press("123546879").shows("Player 1 1 Player 2 1 Draws 1");
    terminal.press("q").exits(0).shows("Player 1 1 Player 2 1 Draws 1");
}

#[test]
fn arrows_and_enter_choose_a_cell() {
    let mut terminal = Terminal::run("tic_tac_toe --two-players");
    terminal.shows("[5]").press(UP).shows("[2]").press(LEFT).shows("[1]").press(LEFT).shows("[3]");
    terminal.press(DOWN).shows("[6]").press(RIGHT).shows("[4]").press("\r").shows("[X]");
}

#[test]
fn a_level_answers_hints_and_wins() {
    let mut terminal = Terminal::run("tic_tac_toe --level histogram-2");
    terminal.shows("against histogram-2").press("1").shows("The bot played cell 5");
    terminal.press("2").shows("The bot played cell 3").press("?").shows("Hint: cell 7");
    terminal.press("9").shows("You 0 Bot 1 Draws 0");
    terminal.press("r").shows("game 2").shows("Your move, as O").press("q").exits(0);
}

#[test]
fn connect_four_is_won_by_taking_the_hints() {
    let mut terminal = Terminal::run("connect_four --play --board 445566 --depth 4");
    terminal.shows("Your move, as X").press("?").shows("Hint: column");
    terminal.press("\r").shows("You 1 Bot 0").press("q").exits(0);
}

#[test]
fn the_sliding_puzzle_is_played_with_hints_and_undone() {
    let mut terminal = Terminal::run("eight_puzzle --play 123/_56/478");
    terminal.shows("distance 3").press(RIGHT).shows("No tile can slide right");
    terminal.press("?").shows("Hint: slide 4 up (3 to go)");
    terminal.press(DOWN).shows("· 2 3 1 5 6").press("?").shows("Hint: slide 1 up (4 to go)");
    terminal.press("u").shows("0 moves so far").press(UP).press("a").shows("2 moves so far");
    terminal.press("n").shows("Solved in 3 moves").press("r").shows("1 2 3 · 5 6 4 7 8");
    terminal.press("q").exits(0);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn a_board_too_hard_for_the_fewest_moves_still_gets_a_hint() {
    let mut terminal = Terminal::run("eight_puzzle --play --size 5");
    terminal.shows("0 moves so far").press("?").shows("Hint: slide").press("++++++ ");
    terminal.shows("Solved in").press("q").exits(0);
}

#[test]
fn hanoi_is_played_with_hints_and_refuses_illegal_moves() {
    let mut terminal = Terminal::run("hanoi --play --discs 2");
    terminal.shows("C (goal)").press("b").shows("Peg B is empty");
    terminal.press("d").shows("The key d").press("?").shows("Hint: disc 1 from A to B (3 to go)");
    terminal.press("a").shows("From A to which peg?").press("b").shows("1 move so far");
    terminal.press("ab").shows("cannot go on a smaller one");
    terminal.press("13bc").shows("Solved in 3 moves").press("q").exits(0).shows("C: 2 1");
}

#[test]
fn solutions_can_be_watched() {
    let cases = [("eight_puzzle 867/254/3_1", 31), ("hanoi --discs 5 --pegs 4", 13)];
    for (line, length) in cases {
        let mut terminal = Terminal::run(&format!("{line} --watch"));
        terminal.shows("bot playing").shows("so far").press("++++++");
        terminal.shows(&format!("Solved in {length} moves")).press("q").exits(0);
    }
}

#[test]
fn long_work_shows_its_progress() {
    Terminal::run("2048 --games 3 --search minimax --depth 60").shows("games").shows("0/3");
    Terminal::run("eight_puzzle --size 8 --search ida-star")
        .shows("--search beam")
        .shows("solving");
}

#[test]
fn two_terminals_play_over_the_network() {
    let mut host = Terminal::run("tic_tac_toe --host 0");
    let port = host.shows("to begin").until("a port", |text| figure(text, "127.0.0.1:"));
    let mut guest = Terminal::run(&format!("tic_tac_toe --join {port}"));
    guest.shows("Waiting for X").press("5").shows("It is not your turn");
    host.shows("Your move, as X").press("1");
    guest.shows("X │ 2 │ 3").press("4");
    host.shows("O │ 5 │ 6").press("2");
    guest.shows("X │ X │ 3").press("5");
    host.shows("O │ O │ 6").press("3").shows("You 1 Opponent 0");
    guest.shows("You 0 Opponent 1").press("r").shows("Your move, as X").press("9");
    host.shows("game 2").shows("Your move, as O").press("\x03").exits(130);
    guest.exits(0).shows("The other player left");
}
