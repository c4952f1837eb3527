//! Where training games start, and how the network learns from them.
//!
//! A whole game meets its hardest stretch once in 16,000 slides. These start shortly before one.

use plywise::learn::Td;
use plywise::prelude::*;

use crate::prepared::board::packed;
use crate::prepared::{Guide, Guided, Network, Walled};

/// The step of each phase, and the share of the time by which it ends. Smaller steps let the weights
/// settle.
pub const PHASES: [(f32, f64); 3] = [(1.0, 0.6), (0.3, 0.85), (0.1, 1.0)];

/// A death that is this many slides away counts for about a third of one that is next.
const HORIZON: f32 = 400.0;
const SLIDES: u32 = 1500;

/// The ways to fill the smaller formation from the largest tile down.
const ORDERS: [[usize; 5]; 3] = [[0, 1, 4, 5, 2], [0, 1, 4, 2, 5], [0, 1, 2, 4, 5]];
/// Small tiles stand here, so that the first slide need not move the large ones.
const AROUND: [usize; 5] = [2, 3, 6, 8, 9];

pub fn training<'a>(guide: &'static Guide, seed: u64) -> Td<'a, Network> {
    let (mut rng, mut starts) = (Rng::new(seed), Vec::new());
    for order in ORDERS.iter().cycle().take(30) {
        // Each bit is a tile from 512 to 32768.
        for large in (0..128_u8).filter(|large| large.count_ones() <= 5) {
            let mut ranks = [0; 16];
            AROUND.iter().for_each(|&cell| ranks[cell] = 1 + rng.below(3) as u8);
            let tiles = (0..7).rev().filter(|bit| large >> bit & 1 == 1);
            tiles.zip(order).for_each(|(bit, &cell)| ranks[cell] = 9 + bit);
            starts.push(Guided { game: Walled { board: packed(ranks), is_spawning: true }, guide });
        }
    }
    rng.shuffle(&mut starts);
    Td::new(starts[0])
        .starts(starts)
        .seed(seed)
        .move_cap(2 * SLIDES)
        .coherence(true)
        .lambda(0.5)
        .discount(1.0 - HORIZON.recip())
}
