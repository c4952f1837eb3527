//! Any bytes are refused or are a board, which can be played on and parses back from its display.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use plywise::Game;
use plywise::games::connect_four::ConnectFour;
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::SlidingPuzzle;
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::games::twenty48::Twenty48;
use plywise::text::decode;

fn read<G: Game + Eq + Debug + Display + FromStr<Err: Debug + Display>>(text: &str) {
    match text.parse::<G>() {
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        Ok(game) => {
            let parses_back = |game: &G| assert_eq!(game.to_string().parse::<G>().unwrap(), *game);
            parses_back(&game);
            game.may_be_solvable();
            for mv in game.legal_moves().iter().take(4) {
                let mut child = game.clone();
                child.play(mv);
                parses_back(&child);
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = decode(bytes) {
        read::<ConnectFour>(&text);
        read::<Hanoi>(&text);
        read::<SlidingPuzzle>(&text);
        read::<TicTacToe>(&text);
        read::<Twenty48>(&text);
    }
});
