//! Any bytes are refused or are a tablebase or a book, which can be resumed, consulted and saved.
#![no_main]

mod scratch;

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use plywise::Error;
use plywise::prelude::*;
use plywise::tables::{Book, Numbering, Tablebase};

const DESCRIPTION: &str = "pile";
const STICKS: u64 = 12;

/// Take one stick or two. Some piles may grow instead, so each stage takes several passes.
#[derive(Clone, Copy, Hash)]
struct Pile {
    sticks: u64,
    mover: Player,
    has_dice: bool,
}

const STARTS: [Pile; 2] = [
    Pile { sticks: STICKS - 1, mover: 0, has_dice: false },
    Pile { sticks: STICKS - 1, mover: 0, has_dice: true },
];

impl Game for Pile {
    type Move = u64;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.sticks {
            0 => Turn::Over(Outcome::Loss(self.mover)),
            3 | 9 if self.has_dice => Turn::Chance,
            _ => Turn::Player(self.mover),
        }
    }
    fn moves(&self, moves: &mut Moves<u64>) {
        moves.extend(self.sticks.saturating_sub(2)..self.sticks);
        moves.extend((self.sticks % 6 == 3).then_some(self.sticks + 2));
    }
    fn play(&mut self, &sticks: &u64) {
        *self = Self { sticks, mover: 1 - self.mover, ..*self };
    }
}

impl Numbering<Pile> for Pile {
    fn description(&self) -> String {
        DESCRIPTION.into()
    }
    fn count(&self) -> u64 {
        STICKS
    }
    fn number(&self, pile: &Pile) -> Option<u64> {
        Some(pile.sticks)
    }
    fn position(&self, sticks: u64) -> Option<Pile> {
        Some(Pile { sticks, ..*self })
    }
    fn stages(&self) -> Vec<u64> {
        vec![STICKS / 2]
    }
}

fn table(start: Pile, path: &Path, nodes: u64) -> Result<Tablebase<Pile, Pile>, Error> {
    let builder = Tablebase::builder(start, eval::Blind).checkpoint(path, Duration::MAX);
    builder.build(&Limits::nodes(nodes))
}

fn book(path: &Path, moves: u32) -> Result<Book<Pile>, Error> {
    let builder = Book::builder(DESCRIPTION, code).estimates(true).checkpoint(path, Duration::MAX);
    builder.build(&STARTS[0], moves, &mut Minimax::default(), &Limits::depth(2))
}

fn code(pile: &Pile) -> u128 {
    pile.sticks.into()
}

/// Tables of both kinds, from barely begun to finished, and a book.
static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let written = |build: &dyn Fn(&Path)| {
        scratch::with_file(&[], |path| {
            std::fs::remove_file(path).unwrap();
            build(path);
            std::fs::read(path).unwrap()
        })
    };
    let mut samples = vec![written(&|path| drop(book(path, 1)))];
    for start in STARTS {
        samples
            .extend([1, 20, 10_000].map(|nodes| written(&|path| drop(table(start, path, nodes)))));
    }
    assert!(samples.iter().all(|sample| sealed(sample).as_ref() == Some(sample)));
    samples
});

/// Makes the length and the checksums right, or no change would get past them.
fn sealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let description = u32::from_le_bytes(*bytes.get(24..)?.first_chunk()?) as usize;
    let rest = if bytes[7] == b'T' { 96 } else { 48 };
    let header_end = description.checked_next_multiple_of(4)?.checked_add(rest)?;
    scratch::sealed(bytes, [24..header_end, header_end + 4..bytes.len() - 4])
}

fn consult(table: impl Evaluator<Pile> + Clone, start: &Pile) {
    Engine::new(table.clone()).memory(0).search(start, &Limits::depth(3)).unwrap();
    Mcts::new(0).leaves(table).search(start, &Limits::nodes(20)).unwrap();
}

fuzz_target!(|bytes: &[u8]| {
    let bytes = sealed(bytes).unwrap_or(bytes.to_vec());
    scratch::with_file(&bytes, |path| {
        if let Ok(loaded) = Book::load(DESCRIPTION, code, path) {
            consult(loaded.clone(), &STARTS[0]);
            _ = book(path, 2);
            loaded.save(path).unwrap();
            assert_eq!(
                Book::load(DESCRIPTION, code, path).unwrap().positions(),
                loaded.positions()
            );
        }
    });
    for start in STARTS {
        scratch::with_file(&bytes, |path| {
            if let Ok(table) = Tablebase::load(start, path).or_else(|_| table(start, path, 200)) {
                table.save(path).unwrap();
                assert_eq!(
                    Tablebase::load(start, path).unwrap().value(&start, 1),
                    table.value(&start, 1)
                );
                consult(table, &start);
            }
        });
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    scratch::mutate(&SAMPLES[seed as usize % SAMPLES.len()], data, size, most)
});
