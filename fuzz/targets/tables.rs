//! Any bytes are refused or are a table or a book, which can be consulted and resumed.
#![no_main]

mod scratch;

use std::time::Duration;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use plywise::prelude::*;
use plywise::tables::{Book, Numbering, Tablebase};
use plywise::tree::Literal;

/// The root and its two children.
struct Inner(Vec<Literal>);

impl Inner {
    fn new() -> Self {
        let root: Literal = "((7,5),(3,8))".parse().unwrap();
        let mut games = vec![root; 3];
        (0..2).for_each(|mv| games[mv].play(&mv));
        Self(games)
    }
}

impl Numbering<Literal> for Inner {
    fn description(&self) -> String {
        "tree".into()
    }
    fn count(&self) -> u64 {
        3
    }
    fn number(&self, game: &Literal) -> Option<u64> {
        self.0.iter().position(|own| own.key() == game.key()).map(|number| number as u64)
    }
    fn position(&self, number: u64) -> Option<Literal> {
        self.0.get(number as usize).cloned()
    }
}

/// Makes the length and the checksums right, or no change would get past them.
fn sealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let header_end = if *bytes.get(7)? == b'T' { 100 } else { 52 };
    scratch::sealed(bytes, [24..header_end, header_end + 4..bytes.len() - 4])
}

fn sample(is_book: bool) -> Vec<u8> {
    let (root, search) = (&Inner::new().0[2], &mut Minimax::default());
    let book = Book::builder("tree", |game: &Literal| game.key().into());
    scratch::with_file(&[], |path| {
        match is_book {
            true => book.build(root, 1, search, &Limits::none()).unwrap().save(path).unwrap(),
            false => Tablebase::new(Inner::new()).unwrap().save(path).unwrap(),
        }
        std::fs::read(path).unwrap()
    })
}

fuzz_target!(|bytes: &[u8]| {
    scratch::with_file(&sealed(bytes).unwrap_or(bytes.to_vec()), |path| {
        let root = &Inner::new().0[2];
        if let Ok(book) = Book::load("tree", |game: &Literal| game.key().into(), path) {
            _ = Engine::new(book).search(root, &Limits::depth(2));
        }
        let builder = Tablebase::builder(Inner::new(), eval::Blind).checkpoint(path, Duration::MAX);
        if let Ok(table) = builder.build(&Limits::nodes(1000)) {
            Engine::new(table).search(root, &Limits::depth(2)).unwrap();
        }
    });
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    scratch::mutate(&sample(seed % 2 == 0), data, size, most)
});
