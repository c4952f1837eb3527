//! A network's weights as plain numbers, which is how they begin and how they are saved.

use std::marker::PhantomData;

use plywise::Rng;

use crate::Result;
use crate::games::Encoding;

/// So many fit in a file, with room to spare for the learning curve.
const MOST_WEIGHTS: u64 = 250_000_000;

pub struct Matrices<G> {
    pub width: u16,
    pub blocks: u8,
    /// Each matrix row by row, in the order of [`layout`](Self::layout).
    pub numbers: Vec<Vec<f32>>,
    game: PhantomData<G>,
}

impl<G: Encoding> Matrices<G> {
    /// Has `fill` give the numbers of each matrix, from its name and its shape.
    pub fn new(
        width: u16,
        blocks: u8,
        mut fill: impl FnMut(&str, [usize; 2]) -> Result<Vec<f32>>,
    ) -> Result<Self> {
        let empty = Self { width, blocks, numbers: Vec::new(), game: PhantomData };
        let count: u64 = empty.layout().map(|(_, [rows, columns])| (rows * columns) as u64).sum();
        if !(1..=MOST_WEIGHTS).contains(&count) {
            let network = format!("a network of width {width} with {blocks} blocks");
            return Err(format!("{network} has {count} weights, not 1 to {MOST_WEIGHTS}").into());
        }
        let numbers = empty.layout().map(|(name, shape)| fill(&name, shape));
        Ok(Self { numbers: numbers.collect::<Result<_>>()?, ..empty })
    }

    pub fn untrained(width: u16, blocks: u8, rng: &mut Rng) -> Result<Self> {
        Self::new(width, blocks, |name, [rows, columns]| {
            // He's uniform bound before a ReLU. The rest start small, so that depth does no harm.
            let gain = if name == "input" || name.ends_with(".in") { 1.0 } else { 0.1 };
            let bound = gain * (6.0 / rows as f32).sqrt();
            Ok((0..rows * columns).map(|_| bound * (2.0 * rng.fraction() as f32 - 1.0)).collect())
        })
    }

    /// The name, the rows and the columns of each matrix. No layer has a bias, whose gradient is slow
    /// to sum: one more input, which is always 1, does their job.
    pub fn layout(&self) -> impl Iterator<Item = (String, [usize; 2])> + use<G> {
        let width = usize::from(self.width);
        let ends = [
            ("input", [G::INPUTS + 1, width]),
            ("policy", [width, G::ACTIONS]),
            ("value", [width, 1]),
        ];
        let names = (0..self.blocks)
            .flat_map(|block| ["in", "out"].map(|half| format!("blocks.{block}.{half}")));
        let ends = ends.map(|(name, shape)| (name.to_owned(), shape));
        ends.into_iter().chain(names.map(move |name| (name, [width, width])))
    }
}
