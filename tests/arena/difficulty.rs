//! The levels of `Difficulty`, measured.

use plywise::arena::{Arena, Estimate};
use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::prelude::*;
use plywise::search::Difficulty;

/// Each level beats the one below, level 0 is level with `Random`, and level 1 with the search.
fn climb<G, S>(random_moves: u32, search: fn() -> S, limits: Limits, games: u64)
where
    G: Game + Default + Sync,
    S: Search<G> + 'static,
{
    let level = |sixths: u8| move || Difficulty::new(search(), f64::from(sixths) / 6.0, 0);
    let against = |sixths: u8,
                   name: &str,
                   rival: &(dyn Fn() -> Box<dyn Search<G> + 'static> + Sync)|
     -> Estimate {
        let results = Arena::new(G::default())
            .contender("level", level(sixths), limits.clone())
            .contender(name, rival, limits.clone())
            .random_moves(random_moves)
            .games(games)
            .run()
            .unwrap();
        assert!(results.standings().iter().all(|standing| standing.forfeits() == 0));
        let elo = results.versus("level", name).unwrap().elo();
        println!("{sixths}/6 against {name}: {elo:.0}");
        elo
    };
    let bottom = against(0, "random", &|| Box::new(Random::new(0)));
    assert!(bottom.low() < 0.0 && 0.0 < bottom.high());
    for below in 0..6 {
        let step = against(below + 1, &format!("{below}/6"), &|| Box::new(level(below)()));
        assert!(step.low() > 0.0);
    }
    assert_eq!(against(6, "the search", &|| Box::new(search())).value(), 0.0);
}

fn connect_four() -> Engine<ConnectFour, Threats> {
    Engine::new(Threats::default()).memory(1 << 18)
}

fn tic_tac_toe() -> Engine<TicTacToe> {
    Engine::default().memory(1 << 16)
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn each_level_is_stronger_at_connect_four() {
    climb(4, connect_four, Limits::depth(6), 200);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn each_level_is_stronger_at_tic_tac_toe() {
    climb(1, tic_tac_toe, Limits::depth(9), 600);
}

#[test]
#[ignore = "plays 80,000 games"]
fn each_level_is_stronger_in_long_matches() {
    for limits in [Limits::depth(6), Limits::nodes(2000)] {
        println!("Connect Four, {limits:?}");
        climb(4, connect_four, limits, 1000);
    }
    for limits in [Limits::depth(9), Limits::none()] {
        println!("Tic-tac-toe, {limits:?}");
        climb(1, tic_tac_toe, limits, 4000);
    }
}
