//! Checks the games against published counts and results, and with the library's checker.

use plywise::prelude::*;
use plywise::tree::perft;

use crate::games::connect_four::{self, ConnectFour};
use crate::games::domineering::{self, Domineering};
use crate::games::gomoku::{self, Gomoku};
use crate::games::hex::{self, Hex};
use crate::games::kalah::{self, Kalah};
use crate::games::reversi::{self, Reversi};
use crate::games::{amazons, breakthrough, clobber, einstein, ultimate};

pub fn check() {
    game("Amazons 10×10", amazons::evaluate::<10>, 2, 4_307_152);
    game("Breakthrough 8×8", breakthrough::evaluate::<8, 8>, 5, 6_182_818);
    game("Connect Four", connect_four::evaluate::<7, 6>, 8, 5_673_234);
    game("Gomoku as tic-tac-toe", gomoku::evaluate::<3, 3>, 6, 54_720);
    game("Kalah", kalah::evaluate::<6, 4>, 8, 563_055);
    game("Reversi", reversi::evaluate::<8>, 9, 3_005_288);
    game("ultimate tic-tac-toe", ultimate::evaluate, 6, 4_020_960);
    // These can be counted by hand.
    game("Clobber 6×6", clobber::evaluate::<6, 6>, 1, 60);
    game("Domineering 8×8", domineering::evaluate::<8>, 1, 56);
    game("EinStein würfelt nicht", einstein::evaluate, 2, 18);
    game("Hex 9×9", hex::evaluate::<9>, 3, 81 * 80 * 79);

    assert_eq!(winner(Domineering::<4>::default()), Some(0));
    assert_eq!(winner(Domineering::<5>::default()), Some(1));
    assert_eq!(winner(Hex::<3>::default()), Some(0));
    assert_eq!(winner(Reversi::<4>::default()), Some(1));
    assert_eq!(winner(ConnectFour::<4, 4>::default()), None);
    assert_eq!(winner(Gomoku::<4, 3>::default()), Some(0));
    assert_eq!(winner(Kalah::<4, 1>::default()), Some(0));
    hex_has_one_winner();
}

/// `lines` is the number of ways to play `length` moves from the start.
fn game<G: Game + Default>(name: &str, evaluate: fn(&G, Player) -> f32, length: usize, lines: u64) {
    let start = G::default();
    assert_eq!(perft(&start, length).ok(), Some(lines), "{name}");
    if let Err(violation) = plywise::check::rules(&start) {
        panic!("{name}: {violation}");
    }
    assert_eq!(evaluate(&start, 0), 0.0, "{name} starts level");
    println!("{name}: the rules hold");
}

fn winner<G: Game>(start: G) -> Option<Player> {
    let lead = |game: &G, player: Player| game.points(player) - game.points(1 - player);
    let report = Engine::new(lead).search(&start, &Limits::none()).expect("the game is small");
    let value = report.score().expect("it was searched").value();
    (value != 0.0).then_some(usize::from(value < 0.0))
}

/// The test of the whole board agrees with the one that `play` makes of the last stone's group.
fn hex_has_one_winner() {
    let mut random = Random::new(1);
    for _ in 0..100 {
        let mut game = Hex::<9>::default();
        while let Ok(report) = random.search(&game, &Limits::none()) {
            assert!(!game.has_won(0) && !game.has_won(1));
            game.play(report.best_move());
        }
        assert!(game.has_won(1 - game.mover) && !game.has_won(game.mover));
    }
}
