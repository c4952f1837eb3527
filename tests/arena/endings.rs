//! Games that end without `Turn::Over`, as the referee and a replay see them.

use plywise::arena::{Arena, Ending, Verdict};
use plywise::prelude::*;

use crate::toys::nth;

/// Take two or three, down to nothing. With one left there is no move, but for a last resort.
#[derive(Clone, Debug, Hash)]
struct Countdown {
    left: u8,
    has_last_resort: bool,
}

const FOUR: Countdown = Countdown { left: 4, has_last_resort: false };

impl Game for Countdown {
    type Move = u8;

    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.left == 0 { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend([3, 2].into_iter().filter(|&take| take <= self.left));
        if moves.is_empty() && self.has_last_resort {
            moves.push(self.left);
        }
    }
    fn play(&mut self, take: &u8) {
        self.left -= take;
    }
}

fn greedy<'a>() -> Arena<'a, Countdown> {
    Arena::new(FOUR).contender("greedy", || nth(0), Limits::none())
}

#[test]
fn a_lone_player_with_no_move_has_lost() {
    for cap in [1, 9] {
        let results = greedy().move_cap(cap).games(1).run().unwrap();
        let game = &results.records()[0];
        assert_eq!((game.ending(), game.verdict(0)), (&Ending::Rules, Verdict::Loss));
        assert_eq!(game.replay(&FOUR).unwrap().moves(), [3]);
        let error = game.replay(&Countdown { has_last_resort: true, ..FOUR }).unwrap_err();
        assert!(error.to_string().contains("ends otherwise"), "{error}");
    }
}

#[test]
fn no_opening_move_leads_into_a_dead_end() {
    let results = greedy().random_moves(1).games(20).run().unwrap();
    assert_eq!(results.standings()[0].wins(), 20);
}

/// Two players pass, while a clock runs.
#[derive(Clone, Debug, Hash)]
struct Passing {
    clock: u8,
    count: u32,
}

impl Game for Passing {
    type Move = ();

    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        Turn::Player(usize::from(self.clock % 2))
    }
    fn moves(&self, moves: &mut Moves<()>) {
        moves.push(());
    }
    fn play(&mut self, (): &()) {
        self.clock += 1;
    }
    fn repetition_draws(&self) -> bool {
        true
    }
    fn repetition_count(&self) -> u32 {
        self.count
    }
    fn repetition_key(&self) -> u64 {
        (self.clock % 2).into()
    }
}

#[test]
fn repetitions_are_counted_by_the_games_own_key_and_count() {
    let start = |count| Passing { clock: 0, count };
    for (count, length) in [(2, 2), (3, 4), (5, 8)] {
        let arena = Arena::new(start(count)).games(2).move_cap(99);
        let add = |arena: Arena<'static, _>, name| arena.contender(name, || nth(0), Limits::none());
        let results = ["a", "b"].into_iter().fold(arena, add).run().unwrap();
        let game = &results.records()[0];
        assert_eq!((game.ending(), game.length()), (&Ending::Repetition, length));
        for other in 2..=6 {
            assert_eq!(game.replay(&start(other)).is_ok(), other == count, "{count}, {other}");
        }
    }
}
