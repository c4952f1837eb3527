//! The memory cap, for positions that keep their state in the standard collections.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::hash::{Hash, Hasher};

use plywise::Error;
use plywise::prelude::*;
use plywise::puzzle::{AStar, Bfs, Dfs};
use plywise::search::Precomputed;

use crate::graph::{OPEN, SOLVED};
use crate::{all_searches, zero};

/// An endless puzzle without transpositions, which rearranges a `T` at each move.
#[derive(Clone)]
struct Holder<T> {
    seed: u64,
    exits: u64,
    held: T,
    change: fn(&mut T, &mut Rng),
    stated: Option<usize>,
}

fn holder<T>(held: T, change: fn(&mut T, &mut Rng)) -> Holder<T> {
    Holder { seed: 0, exits: 3, held, change, stated: None }
}

impl<T> PartialEq for Holder<T> {
    fn eq(&self, other: &Self) -> bool {
        self.seed == other.seed
    }
}

impl<T> Eq for Holder<T> {}

impl<T: Hash> Hash for Holder<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.seed.hash(state);
        if self.stated.is_none() {
            self.held.hash(state);
        }
    }
}

impl<T: Clone + Hash> Game for Holder<T> {
    type Move = u64;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        OPEN
    }
    fn moves(&self, moves: &mut Moves<u64>) {
        moves.extend(1..=self.exits);
    }
    fn play(&mut self, mv: &u64) {
        let mut rng = Rng::new(self.seed.wrapping_add(*mv));
        self.seed = rng.next_u64();
        (self.change)(&mut self.held, &mut rng);
    }
    fn heap_bytes(&self) -> Option<usize> {
        self.stated
    }
}

const CAP: usize = 2 << 20;

/// The most memory that `run` held, as a part of `CAP`. An allocator adds about 16 bytes a block.
fn peak(run: impl FnOnce() -> Option<Error>) -> f64 {
    let counts = allocation_counter::measure(|| {
        let error = run();
        assert!(matches!(error, Some(Error::OutOfMemory { .. })), "{error:?}");
    });
    (counts.bytes_max + 16 * counts.count_max) as f64 / CAP as f64
}

/// The search is dropped inside, so that the next one starts from nothing.
fn peak_of<G: Game>(mut search: impl PuzzleSearch<G>, start: &G) -> f64 {
    peak(move || search.solve(start, &Limits::none()).err())
}

#[track_caller]
fn assert_near_the_cap<T: Clone + Hash>(held: T, change: fn(&mut T, &mut Rng)) {
    let peak = peak_of(Bfs::new().memory(CAP), &holder(held, change));
    assert!((0.75..1.25).contains(&peak), "{}: {peak}", std::any::type_name::<T>());
}

#[derive(Clone, Copy, Hash)]
enum Cell {
    Floor,
    Wall,
}

#[test]
fn flat_collections_are_counted() {
    assert_near_the_cap(vec![0u8; 9], |_, _| ());
    assert_near_the_cap(vec![0usize; 40], |_, _| ());
    assert_near_the_cap(Box::<[u16]>::from([7; 50]), |_, _| ());
    assert_near_the_cap("x".repeat(100), |_, _| ());
    assert_near_the_cap(vec![[1u8; 4]; 30], |_, _| ());
    assert_near_the_cap(vec![true; 200], |_, _| ());
    assert_near_the_cap([Cell::Floor, Cell::Wall].repeat(100), |_, _| ());
    assert_near_the_cap([None, None, None, Some((1u32, 2u32))].repeat(8), |_, _| ());
    assert_near_the_cap([None, Some(1usize), Some(0)].repeat(8), |_, _| ());
    assert_near_the_cap(vec![(2usize, 3usize); 12], |pairs, rng| {
        pairs[rng.below(12)] = (rng.below(9), rng.below(9));
    });
}

#[test]
fn nested_collections_are_counted() {
    assert_near_the_cap(vec![vec![0u8; 4]; 4], |_, _| ());
    assert_near_the_cap(vec![vec![Cell::Wall; 12]; 9], |_, _| ());
    assert_near_the_cap(vec![vec!['#'; 5]; 5], |_, _| ());
    assert_near_the_cap(vec![vec![None; 6]; 6], |rows, rng| {
        rows[rng.below(6)][rng.below(6)] = Some(rng.below(2) as u32);
    });
    assert_near_the_cap(vec!["twelve bytes".to_owned(); 6], |_, _| ());
    assert_near_the_cap([0, 1, 2, 3].map(|_| vec![1u8; 12]), |pegs, rng| {
        let disc = pegs[rng.below(4)].pop();
        pegs[rng.below(4)].extend(disc);
    });
}

#[test]
fn trees_are_counted() {
    assert_near_the_cap(BTreeSet::from([(1i32, -2i32), (1, 5), (4, 0)]), |_, _| ());
    assert_near_the_cap(
        (2usize, 3usize, BTreeSet::from([(1usize, 2usize), (2, 5), (4, 2)])),
        |_, _| (),
    );
    assert_near_the_cap(BTreeSet::from_iter((0..60u16).map(|key| (key, 0u16))), |set, rng| {
        set.pop_first();
        set.insert((rng.below(60_000) as u16, 1));
    });
    assert_near_the_cap(BTreeMap::from_iter((0..40u32).map(|key| (key, 7u32))), |_, _| ());
}

#[test]
fn the_spare_room_of_collections_that_grow_is_not_kept() {
    assert_near_the_cap(vec![0u32; 60], |log, _| log.push(1));
    assert_near_the_cap(VecDeque::from([(1u16, 2u16); 60]), |snake, _| {
        snake.push_back((1, 2));
        snake.pop_front();
    });
}

#[test]
fn every_search_counts_a_heap_that_is_stated_or_estimated() {
    let grid = Holder { exits: 1, ..holder(vec![vec![0u8; 12]; 12], |_, _| ()) };
    let stated = Holder { stated: Some(50_000), held: vec![vec![0; 50_000]], ..grid.clone() };
    let growing = Holder { exits: 1, ..holder(vec![vec![0u8; 12]], |log, _| log[0].push(1)) };
    for (kind, start) in [("grid", grid), ("stated", stated), ("growing", growing)] {
        for (name, search) in all_searches(zero, CAP) {
            let peak = peak_of(search, &start);
            assert!((0.75..1.25).contains(&peak), "{name}, {kind}: {peak}");
        }
    }
}

#[test]
fn large_positions_do_not_pile_up_outside_the_cap() {
    let start = Holder { exits: 100, ..holder(vec![0u8; 100_000], |_, _| ()) };
    let peaks = [
        peak_of(Bfs::new().memory(CAP), &start),
        peak_of(Dfs::new().memory(CAP), &start),
        peak_of(AStar::new(zero).memory(CAP), &start),
    ];
    assert!(peaks.iter().all(|peak| (0.75..1.25).contains(peak)), "{peaks:?}");
}

#[test]
fn a_table_counts_the_positions_that_wait_to_be_opened() {
    let start = holder(vec![vec![0u32; 60]; 4], |logs, _| logs[0].push(1));
    let builder = Precomputed::builder(eval::Blind).memory(CAP);
    let peak = peak(|| builder.build(&start, &Limits::none()).err());
    assert!((0.75..1.25).contains(&peak), "{peak}");
}

/// Spells an endless word, a long syllable at each move.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Chant(u64);

impl Game for Chant {
    type Move = String;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.0 == 0 { SOLVED } else { OPEN }
    }
    fn moves(&self, moves: &mut Moves<String>) {
        moves.extend((500..503).map(|length| "a".repeat(length)));
    }
    fn play(&mut self, syllable: &String) {
        self.0 = Rng::new(self.0 ^ syllable.len() as u64).next_u64();
    }
}

#[test]
fn the_moves_that_a_search_keeps_are_counted_too() {
    for (name, search) in all_searches(zero, CAP) {
        if ["AStar", "wide Beam", "Lookahead"].contains(&name) {
            let peak = peak_of(search, &Chant(1));
            assert!((0.75..1.25).contains(&peak), "{name}: {peak}");
        }
    }
}

#[test]
fn a_cap_reserves_nothing() {
    let start = holder(0u8, |_, _| ());
    let cap = usize::try_from(64u64 << 30).unwrap_or(usize::MAX);
    let counts = allocation_counter::measure(|| {
        for (name, mut search) in all_searches(zero, cap) {
            let result = search.solve(&start, &Limits::nodes(100));
            assert!(matches!(result, Err(Error::LimitReached)), "{name}");
        }
        let table =
            Precomputed::builder(eval::Blind).memory(cap).build(&start, &Limits::nodes(100));
        assert!(matches!(table, Err(Error::LimitReached)));
    });
    assert!(counts.bytes_max < 1 << 20, "{counts:?}");
}
