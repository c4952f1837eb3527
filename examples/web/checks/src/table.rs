//! A small tablebase.

use std::fmt::Write;

use plywise::prelude::*;
use plywise::tables::{Numbering, Tablebase};

use crate::{Result, with_clock};

const MOST_STONES: u64 = 60;

/// Take one, three or four stones. Whoever takes the last wins.
#[derive(Clone, Hash)]
struct Heap {
    stones: u64,
    mover: Player,
}

impl Game for Heap {
    type Move = u64;

    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.stones {
            0 => Turn::Over(Outcome::Loss(self.mover)),
            _ => Turn::Player(self.mover),
        }
    }
    fn moves(&self, moves: &mut Moves<u64>) {
        moves.extend([1, 3, 4].into_iter().filter(|&taken| taken <= self.stones));
    }
    fn play(&mut self, taken: &u64) {
        *self = Self { stones: self.stones - taken, mover: 1 - self.mover };
    }
}

struct ByStones;

impl Numbering<Heap> for ByStones {
    fn description(&self) -> String {
        "a heap of stones".into()
    }
    fn count(&self) -> u64 {
        MOST_STONES + 1
    }
    fn number(&self, heap: &Heap) -> Option<u64> {
        Some(heap.stones)
    }
    fn position(&self, stones: u64) -> Option<Heap> {
        Some(Heap { stones, mover: 0 })
    }
}

pub fn build(out: &mut String, threads: usize) -> Result {
    let builder = Tablebase::builder(ByStones, eval::Blind).threads(threads);
    let table = builder.build(&with_clock(Limits::none()))?;
    for stones in 1..=MOST_STONES {
        writeln!(out, "heap Tablebase {:?}", table.value(&Heap { stones, mover: 0 }, 0))?;
    }
    Ok(())
}
