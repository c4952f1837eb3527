//! Moves that come in another order are named as that, and not as a fault of `undo` or the key.

use std::hash::{Hash, Hasher};

use plywise::check::{self, Checker, Rule};
use plywise::prelude::*;

/// Players take counters from a bag that keeps no order, as games keep the pieces in a hand.
#[derive(Clone)]
struct Bag<const UNDOES: bool> {
    counters: Vec<u8>,
    hashes_in_order: bool,
}

fn bag<const UNDOES: bool>() -> Bag<UNDOES> {
    Bag { counters: vec![1, 2, 3, 4, 5], hashes_in_order: false }
}

impl<const UNDOES: bool> Hash for Bag<UNDOES> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let mut counters = self.counters.clone();
        if !self.hashes_in_order {
            counters.sort_unstable();
        }
        counters.iter().for_each(|counter| counter.hash(state));
    }
}

impl<const UNDOES: bool> Game for Bag<UNDOES> {
    type Move = u8;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.counters.len() {
            0 => Turn::Over(Outcome::Draw),
            left => Turn::Player(left % 2),
        }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend(self.counters.iter().copied());
    }
    fn cost(&self, counter: &u8) -> u32 {
        u32::from(*counter)
    }
    fn play(&mut self, taken: &u8) {
        let at = self.counters.iter().position(|counter| counter == taken).unwrap();
        self.counters.swap_remove(at);
    }
    fn undo() -> Option<fn(&mut Self, &u8)> {
        UNDOES.then_some(|bag, taken| bag.counters.push(*taken))
    }
}

#[test]
fn an_undo_that_only_reorders_the_moves_is_not_blamed() {
    let violation = check::rules(&bag::<true>()).unwrap_err();
    assert_eq!((violation.rule(), violation.moves()), (Rule::UnstableOrder, &[][..]));
    assert!(violation.to_string().contains("only in their order"), "{violation}");
}

#[test]
fn two_lines_that_only_reorder_the_moves_do_not_blame_the_key() {
    let violation = check::rules(&bag::<false>()).unwrap_err();
    assert_eq!(violation.rule(), Rule::UnstableOrder, "{violation}");
    let [one, other] = [violation.moves(), violation.other_moves().unwrap()].map(|line| {
        let mut game = bag::<false>();
        line.iter().for_each(|mv| game.play(mv));
        game
    });
    assert!(one.key() == other.key() && one.counters != other.counters);
}

#[test]
fn an_unstable_order_can_be_allowed() {
    let checker = Checker::new().nodes(2000);
    let coverage = checker.clone().allow(Rule::UnstableOrder).rules(&bag::<true>()).unwrap();
    assert_eq!((coverage.positions(), coverage.is_exhaustive()), (32, true));
    // Allowing the rules that it would otherwise break does too.
    checker.allow(Rule::BadUndo).allow(Rule::PartialKey).rules(&bag::<true>()).unwrap();
}

#[test]
fn an_undo_that_reorders_what_is_hashed_is_blamed_for_just_that() {
    let violation = check::rules(&Bag { hashes_in_order: true, ..bag::<true>() }).unwrap_err();
    assert_eq!(violation.rule(), Rule::BadUndo);
    assert!(violation.to_string().contains("the order of what `Hash` sees"), "{violation}");
}
