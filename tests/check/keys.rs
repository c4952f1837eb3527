//! Keys that leave something out, and keys that take in the order of a hash map.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasherDefault, DefaultHasher, Hash, Hasher};

use plywise::check::{Checker, Rule, Violation};
use plywise::prelude::*;

use crate::common::sized;

fn quick(seed: u64) -> Checker {
    Checker::new().nodes(20_000).seed(seed)
}

fn both_ends<G: Game>(start: &G, violation: &Violation<G::Move>) -> [G; 2] {
    [violation.moves(), violation.other_moves().unwrap()].map(|line| {
        let mut game = start.clone();
        line.iter().for_each(|mv| game.try_play(mv).unwrap());
        game
    })
}

/// Thirty moves a turn, and no two lines meet. From the eighth turn some are attacks, whose dice
/// change only the health.
#[derive(Clone)]
struct Skirmish {
    route: u64,
    turns: u32,
    is_rolling: bool,
    health: [f32; 2],
    /// One move in this many attacks.
    rarity: u64,
    hashes_health: bool,
}

impl Skirmish {
    fn new(rarity: u64, hashes_health: bool) -> Self {
        Self { route: 0, turns: 0, is_rolling: false, health: [20.0; 2], rarity, hashes_health }
    }

    fn mover(&self) -> Player {
        self.turns as usize % 2
    }
}

impl Hash for Skirmish {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.route, self.turns, self.is_rolling).hash(state);
        self.hashes_health.then(|| self.health.map(f32::to_bits)).hash(state);
    }
}

impl Game for Skirmish {
    type Move = u8;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.health.iter().position(|&health| health <= 0.0) {
            Some(dead) => Turn::Over(Outcome::Loss(dead)),
            None if self.turns == 100 => Turn::Over(Outcome::Draw),
            None if self.is_rolling => Turn::Chance,
            None => Turn::Player(self.mover()),
        }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend(if self.is_rolling { 1..4 } else { 0..30 });
    }
    fn play(&mut self, &mv: &u8) {
        if self.is_rolling {
            self.health[self.mover()] -= 1.5 * f32::from(mv);
            self.is_rolling = false;
        } else {
            self.route = Rng::new(self.route ^ u64::from(mv)).next_u64();
            self.is_rolling = self.turns >= 8 && self.route.is_multiple_of(self.rarity);
            self.turns += 1;
        }
    }
}

fn lead_in_health() -> impl Evaluator<Skirmish> {
    eval::from_fn(|game: &Skirmish, player| game.health[player] - game.health[1 - player])
        .with_range(-30.0..=30.0)
}

#[test]
fn siblings_with_one_key_and_two_estimates_are_caught() {
    for seed in 0..3 {
        let start = Skirmish::new(100, false);
        let violation = quick(seed).evaluator(&start, lead_in_health()).unwrap_err();
        assert_eq!(violation.rule(), Rule::PartialKey, "{violation}");
        assert!(violation.to_string().contains("the estimates"), "{violation}");
        let [one, other] = both_ends(&start, &violation);
        assert!(one.key() == other.key() && one.health != other.health, "{violation}");
    }
    quick(0).evaluator(&Skirmish::new(5, true), lead_in_health()).unwrap();
    quick(0).allow(Rule::PartialKey).evaluator(&Skirmish::new(5, false), lead_in_health()).unwrap();
}

#[test]
fn siblings_that_differ_only_many_moves_later_are_caught() {
    for seed in 0..sized(1, 3) {
        // Without an evaluator the health shows only when a unit dies, and few games have a death.
        let start = Skirmish::new(8, false);
        let violation = quick(seed).nodes(100_000).rules(&start).unwrap_err();
        assert_eq!(violation.rule(), Rule::PartialKey, "{violation}");
        let [one, other] = both_ends(&start, &violation);
        assert!(one.key() == other.key() && one.health != other.health, "{violation}");
    }
}

/// Ways to keep the stones, by their cell.
trait Stones: Clone + Default {
    fn list(&self) -> Vec<(u8, Player)>;
    fn put(&mut self, cell: u8, owner: Player);
    fn take(&mut self, cell: u8);
}

macro_rules! stones_in {
    ($($map:ty),*) => {$(
        impl Stones for $map {
            fn list(&self) -> Vec<(u8, Player)> {
                self.iter().map(|(&cell, &owner)| (cell, owner)).collect()
            }
            fn put(&mut self, cell: u8, owner: Player) {
                self.insert(cell, owner);
            }
            fn take(&mut self, cell: u8) {
                self.remove(&cell);
            }
        }
    )*};
}

/// A fixed hasher makes the test repeatable.
type Unordered = HashMap<u8, Player, BuildHasherDefault<DefaultHasher>>;

stones_in!(Unordered, BTreeMap<u8, Player>);

impl Stones for Vec<(u8, Player)> {
    fn list(&self) -> Vec<(u8, Player)> {
        self.clone()
    }
    fn put(&mut self, cell: u8, owner: Player) {
        self.push((cell, owner));
    }
    fn take(&mut self, cell: u8) {
        self.retain(|stone| stone.0 != cell);
    }
}

/// Players put stones on 16 cells, and win with three side by side. A player who has `most` stones
/// down must move one. `Hash` takes the stones in the order in which `S` lists them.
#[derive(Clone, Default)]
struct Row<S> {
    stones: S,
    mover: Player,
    most: usize,
}

impl<S: Stones> Hash for Row<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.stones.list(), self.mover).hash(state);
    }
}

impl<S: Stones> Game for Row<S> {
    type Move = (Option<u8>, u8);
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        let [own, last] = [self.mover, 1 - self.mover].map(|player| self.cells(player));
        if last & last >> 1 & last >> 2 != 0 {
            Turn::Over(Outcome::Loss(self.mover))
        } else if own | last == u16::MAX {
            Turn::Over(Outcome::Draw)
        } else {
            Turn::Player(self.mover)
        }
    }
    fn moves(&self, moves: &mut Moves<Self::Move>) {
        let (own, taken) = (self.cells(self.mover), self.cells(0) | self.cells(1));
        for to in (0..16).filter(|to| taken >> to & 1 == 0) {
            if (own.count_ones() as usize) < self.most {
                moves.push((None, to));
            } else {
                moves.extend((0..16).filter(|at| own >> at & 1 == 1).map(|at| (Some(at), to)));
            }
        }
    }
    fn play(&mut self, &(from, to): &Self::Move) {
        from.into_iter().for_each(|from| self.stones.take(from));
        self.stones.put(to, self.mover);
        self.mover = 1 - self.mover;
    }
}

impl<S: Stones> Row<S> {
    fn cells(&self, player: Player) -> u16 {
        self.stones.list().iter().filter(|stone| stone.1 == player).map(|stone| 1 << stone.0).sum()
    }
}

#[test]
fn a_hash_map_hashed_in_its_own_order_is_caught() {
    for most in [3, 8] {
        let start = Row::<Unordered> { most, ..Row::default() };
        let violation = quick(0).nodes(8000).rules(&start).unwrap_err();
        assert_eq!(violation.rule(), Rule::PartialKey, "{violation}");
        assert!(violation.to_string().contains("`HashMap`"), "{violation}");
        let [one, other] = both_ends(&start, &violation);
        assert_eq!(one.stones, other.stones, "{violation}");
    }
}

#[test]
fn a_sorted_map_and_a_list_in_order_of_arrival_pass() {
    for most in [3, 8] {
        let checker = quick(0).nodes(8000);
        checker.rules(&Row::<BTreeMap<_, _>> { most, ..Row::default() }).unwrap();
        checker.rules(&Row::<Vec<_>> { most, ..Row::default() }).unwrap();
    }
}

/// Swaps neighbours in a row of two colours. Moves commute in some positions and not in others, and
/// random play never tells two rows apart.
#[derive(Clone, Hash)]
struct Beads(Vec<bool>);

impl Game for Beads {
    type Move = usize;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.0.is_sorted() { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }
    fn moves(&self, moves: &mut Moves<usize>) {
        moves.extend(1..self.0.len());
    }
    fn play(&mut self, &at: &usize) {
        self.0.swap(at - 1, at);
    }
}

/// Players take the letters that are left, in a list that `swap_remove` mixes up.
#[derive(Clone, Hash)]
struct Draft(Vec<char>);

impl Game for Draft {
    type Move = char;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        if self.0.is_empty() { Turn::Over(Outcome::Draw) } else { Turn::Player(self.0.len() % 2) }
    }
    fn moves(&self, moves: &mut Moves<char>) {
        moves.extend(self.0.iter().copied());
    }
    fn play(&mut self, taken: &char) {
        self.0.swap_remove(self.0.iter().position(|letter| letter == taken).unwrap());
    }
}

#[test]
fn a_list_that_removals_mix_up_passes() {
    quick(0).nodes(8000).rules(&Draft(('a'..='j').collect())).unwrap();
}

#[test]
fn positions_that_are_permutations_of_each_other_pass() {
    quick(0).move_cap(100).rules(&Beads((0..20).map(|at| at % 4 < 2).collect())).unwrap();
}
