//! What a playout teaches about moves other than its first.

use plywise::prelude::*;

use crate::games::Digits;

/// Two players take cells in turn until none is left. Whoever holds more of the three prizes wins.
#[derive(Clone, Hash)]
struct Prizes {
    held: [u64; 2],
}

const CELLS: u32 = 60;
const PRIZES: u64 = 1 << 7 | 1 << 30 | 1 << 51;

impl Game for Prizes {
    type Move = u32;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match (self.held[0] | self.held[1]).count_ones() {
            CELLS => {
                Turn::Over(Outcome::Win(usize::from((self.held[1] & PRIZES).count_ones() > 1)))
            }
            taken => Turn::Player(taken as usize % 2),
        }
    }
    fn moves(&self, moves: &mut Moves<u32>) {
        moves.extend((0..CELLS).filter(|cell| (self.held[0] | self.held[1]) >> cell & 1 == 0));
    }
    fn play(&mut self, cell: &u32) {
        self.held[(self.held[0] | self.held[1]).count_ones() as usize % 2] |= 1 << cell;
    }
}

#[test]
fn two_playouts_for_each_move_are_enough_to_find_a_prize() {
    for seed in 0..10 {
        let mut search = Mcts::new(seed).playouts(2 * u64::from(CELLS));
        let report = search.search(&Prizes { held: [0; 2] }, &Limits::none()).unwrap();
        assert_eq!(PRIZES >> report.best_move() & 1, 1, "seed {seed}");
    }
}

/// Like `Digits`, but the first move counts against its player, so the best one there is the worst
/// everywhere else.
#[derive(Clone, Hash)]
struct Contrary {
    lead: i32,
    played: u32,
}

impl Game for Contrary {
    type Move = i32;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.played {
            21 => Turn::Over(Outcome::Win(usize::from(self.lead < -1))),
            played => Turn::Player(played as usize % 2),
        }
    }
    fn moves(&self, moves: &mut Moves<i32>) {
        moves.extend(0..5);
    }
    fn play(&mut self, digit: &i32) {
        self.lead += if self.played == 0 || self.played % 2 == 1 { -digit } else { *digit };
        self.played += 1;
    }
}

#[test]
fn a_moves_own_playouts_overrule_its_record_elsewhere() {
    for seed in 0..5 {
        let mut search = Mcts::new(seed).playouts(3000);
        let report = search.search(&Contrary { lead: 0, played: 0 }, &Limits::none()).unwrap();
        assert!(*report.best_move() <= 1, "seed {seed}: {report:?}");
    }
}

/// Of 300 first moves, one wins on the spot, and every other loses in the end.
#[derive(Clone, Hash)]
struct Needle(u32, bool);

impl Game for Needle {
    type Move = u32;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match *self {
            Self(_, true) => Turn::Over(Outcome::Win(0)),
            Self(8, _) => Turn::Over(Outcome::Win(1)),
            Self(played, _) => Turn::Player(played as usize % 2),
        }
    }
    fn moves(&self, moves: &mut Moves<u32>) {
        moves.extend(0..300);
    }
    fn play(&mut self, &mv: &u32) {
        *self = Self(self.0 + 1, self.0 == 0 && mv == 123);
    }
}

#[test]
fn a_win_in_one_is_found_within_a_playout_for_each_move() {
    for seed in 0..5 {
        let report = Mcts::new(seed).playouts(300).search(&Needle(0, false), &Limits::none());
        assert_eq!(report.unwrap().score(), Some(Score::win(1)));
    }
}

#[test]
fn the_shares_are_those_of_the_visits() {
    let report = Mcts::new(1).playouts(1000).search(&Digits::new(20), &Limits::none()).unwrap();
    let visits: Vec<f32> = report.shares().map(|(_, share)| 1000.0 * share).collect();
    assert!(visits.iter().all(|visits| (visits - visits.round()).abs() < 0.01), "{visits:?}");
    assert!(visits.len() > 1 && visits.is_sorted_by(|more, fewer| more >= fewer));
    assert_eq!(visits.iter().sum::<f32>().round(), 1000.0);
    assert_eq!(report.shares().next().unwrap().0.0, Digits::BEST);
}

#[test]
fn a_report_leaves_out_weights_that_are_no_share() {
    let weights = [('a', 1.0), ('b', 0.0), ('c', 3.0), ('d', f32::NAN), ('e', -1.0)];
    assert!(Report::new('a').with_shares(weights).shares().eq([(&'c', 0.75), (&'a', 0.25)]));
    assert!(Report::new('a').shares().eq([(&'a', 1.0)]));
}
