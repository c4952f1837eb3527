//! `Game::chance_move`, the shortcut by which training draws.

use plywise::check::{self, Rule};
use plywise::games::twenty48::Twenty48;
use plywise::prelude::*;

#[test]
fn the_2048_shortcut_follows_the_weights_on_boards_from_empty_to_full() {
    let (mut rng, mut counts_seen) = (Rng::new(1), [false; 17]);
    let wide = "131072 65536 0 0/0 0 0 0/0 0 0 0/0 0 2 2".parse().unwrap();
    for mut game in [Twenty48::default(), wide].repeat(10) {
        while let Ok(mv) = rng.roll(&game) {
            if game.turn() == Turn::Chance {
                counts_seen[game.empty_cells()] = true;
                let copies = |mv| vec![mv; game.weight(&mv) as usize];
                let urn: Vec<_> = game.legal_moves().into_iter().flat_map(copies).collect();
                for (place, &mv) in urn.iter().enumerate() {
                    let fraction = (place as f64 + 0.5) / urn.len() as f64;
                    assert_eq!(game.chance_move(fraction), Some(mv), "{game}");
                }
                assert_eq!(game.chance_move(0.0), urn.first().copied());
                assert_eq!(game.chance_move(1.0_f64.next_down()), urn.last().copied());
            }
            game.play(&mv);
        }
    }
    assert_eq!(counts_seen[1..], [true; 16]);
}

/// One toss of a fair coin, whose shortcut gives heads this often in ten.
#[derive(Clone, Hash)]
struct Coin {
    heads_in_ten: u8,
    is_tossed: bool,
}

impl Game for Coin {
    type Move = char;

    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.is_tossed { Turn::Over(Outcome::Draw) } else { Turn::Chance }
    }
    fn moves(&self, moves: &mut Moves<char>) {
        moves.extend(['H', 'T']);
    }
    fn play(&mut self, _: &char) {
        self.is_tossed = true;
    }
    fn chance_move(&self, fraction: f64) -> Option<char> {
        Some(if 10.0 * fraction < self.heads_in_ten.into() { 'H' } else { 'T' })
    }
}

#[test]
fn the_checker_finds_a_loaded_shortcut() {
    let check = |heads_in_ten| check::rules(&Coin { heads_in_ten, is_tossed: false });
    assert!(check(5).is_ok());
    assert_eq!(check(9).unwrap_err().rule(), Rule::BadChanceMove);
}
