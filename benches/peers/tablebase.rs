//! `Tablebase` beside `Precomputed` on a game that goes round in circles, and alone on a large one.

use plywise::prelude::*;
use plywise::search::Precomputed;
use plywise::tables::{Numbering, Tablebase};

use crate::memory;
use crate::race::{Lap, race};

/// Take one to three sticks from one of three heaps; whoever takes the last one wins.
#[derive(Clone, Copy, Hash)]
struct Heaps {
    sticks: [u16; 3],
    mover: u8,
    /// A heap holds fewer than this.
    size: u16,
    /// Whether a stick may also be moved round to the next heap, so that positions repeat.
    shifts: bool,
}

impl Game for Heaps {
    /// A heap and the sticks taken from it, or 0 for a shift.
    type Move = (u8, u16);

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        let mover = self.mover.into();
        if self.sticks == [0; 3] { Turn::Over(Outcome::Loss(mover)) } else { Turn::Player(mover) }
    }

    fn moves(&self, moves: &mut Moves<(u8, u16)>) {
        for (heap, sticks) in (0..).zip(self.sticks) {
            let has_room = self.sticks[usize::from(heap + 1) % 3] + 1 < self.size;
            let least = if self.shifts && has_room && sticks % 8 == 7 { 0 } else { 1 };
            moves.extend((least..=sticks.min(3)).map(|taken| (heap, taken)));
        }
    }

    fn play(&mut self, &(heap, taken): &(u8, u16)) {
        self.sticks[usize::from(heap)] -= taken.max(1);
        self.sticks[usize::from(heap + 1) % 3] += u16::from(taken == 0);
        self.mover = 1 - self.mover;
    }
}

/// It has no stages and no symmetry, beyond that of the two players.
impl Numbering<Heaps> for Heaps {
    fn description(&self) -> String {
        "three heaps".into()
    }

    fn count(&self) -> u64 {
        u64::from(self.size).pow(3)
    }

    fn number(&self, game: &Heaps) -> Option<u64> {
        Some(game.sticks.iter().fold(0, |all, &heap| all * u64::from(self.size) + u64::from(heap)))
    }

    fn position(&self, number: u64) -> Option<Heaps> {
        let size = u64::from(self.size);
        let sticks = [number / size / size, number / size % size, number % size];
        Some(Self { sticks: sticks.map(|heap| heap as u16), ..*self })
    }
}

fn full(size: u16, shifts: bool) -> Heaps {
    Heaps { sticks: [size - 1; 3], mover: 0, size, shifts }
}

fn build(game: Heaps, threads: usize, bytes: usize) -> Lap {
    let builder = Tablebase::builder(game, eval::Blind).threads(threads).memory(bytes);
    Lap::of(|| builder.build(&Limits::none()).expect("it is solved").numbering().count())
}

pub fn building() {
    let game = full(72, true);
    let precomputed =
        || Lap::of(|| Precomputed::new(&game).expect("it is solved").positions() as u64);
    for (bytes, room) in
        [(1 << 30, "with memory to spare"), (3 * game.count() as usize, "with none")]
    {
        let work = format!("Tablebase of three heaps, {room}; Precomputed");
        race(3, || build(game, 1, bytes), precomputed).print_by_time(&work);
    }
    let work = "Tablebase of three heaps under 600, on every core, 1 GiB cap";
    let (lap, peak) = memory::alone(work, || build(full(600, false), 0, 1 << 30));
    println!("{work:<76} {:>7} {lap}   peak memory {peak:.0} MB", "");
}
