//! Training games that end without `Turn::Over`.

use plywise::learn::{Cells, Learned, NTuple, Td};
use plywise::prelude::*;

/// Take two or three, down to nothing. With one left there is no move.
#[derive(Clone, Hash)]
struct Countdown(u8);

impl Game for Countdown {
    type Move = u8;

    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.0 == 0 { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend([3, 2].into_iter().filter(|&take| take <= self.0));
    }
    fn play(&mut self, take: &u8) {
        self.0 -= take;
    }
}

fn trained<G: Game + 'static>(td: Td<'_, NTuple<G>>, cell: fn(&G) -> u8) -> Learned<NTuple<G>> {
    let table = NTuple::new(Cells::new(1, 8), [[0]], move |game: &G, _| [cell(game)]).unwrap();
    let mut learned = Learned::for_wins(table).unwrap();
    td.train(&mut learned).unwrap();
    learned
}

#[test]
fn a_lone_players_dead_end_is_learned_as_a_loss() {
    let mut learned = trained(Td::new(Countdown(4)).step(1.0).games(4), |game| game.0);
    assert_eq!([1, 2].map(|left| learned.evaluate(&Countdown(left), 0)), [-1.0, 1.0]);

    // The first game takes three, and so meets its dead end just at the cap.
    let capped = trained(Td::new(Countdown(4)).move_cap(1).games(1), |game| game.0);
    assert_eq!(capped.curve()[0].mean(), -1.0);
}

/// Two players pass, while a clock runs.
#[derive(Clone, Hash)]
struct Passing(u8);

impl Game for Passing {
    type Move = ();

    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        Turn::Player(usize::from(self.0 % 2))
    }
    fn moves(&self, moves: &mut Moves<()>) {
        moves.push(());
    }
    fn play(&mut self, (): &()) {
        self.0 += 1;
    }
    fn repetition_draws(&self) -> bool {
        true
    }
    fn repetition_count(&self) -> u32 {
        5
    }
    fn repetition_key(&self) -> u64 {
        (self.0 % 2).into()
    }
}

#[test]
fn repetitions_are_counted_by_the_games_own_key_and_count() {
    let learned = trained(Td::new(Passing(0)).move_cap(99).games(1), |_| 0);
    assert_eq!(learned.curve()[0].moves(), 8);
}
