//! The network, and how the search asks it.
//!
//! It is a residual stack of dense layers. On a few cores that plays many times more games than a
//! convolutional network would, and it fits any game.

use std::marker::PhantomData;

use candle_core::{Device, Result, Tensor};
use plywise::Error;
use plywise::search::{PolicyValue, Positions, Predictions, Puct};

use crate::games::Encoding;
use crate::matrices::Matrices;

/// Clones share their weights.
#[derive(Clone)]
pub struct Network<G> {
    /// The matrices, in the order of [`Matrices::layout`].
    pub weights: Vec<Tensor>,
    game: PhantomData<G>,
}

impl<G: Encoding> Network<G> {
    pub fn new(weights: Vec<Tensor>) -> Self {
        Self { weights, game: PhantomData }
    }

    pub fn from_matrices(matrices: &Matrices<G>) -> Result<Self> {
        let tensors = matrices
            .layout()
            .zip(&matrices.numbers)
            .map(|((_, shape), numbers)| Tensor::from_slice(numbers, &shape, &Device::Cpu));
        tensors.collect::<Result<_>>().map(Self::new)
    }

    /// The numbers of each matrix, row by row.
    pub fn numbers(&self) -> Result<Vec<Vec<f32>>> {
        self.weights.iter().map(|matrix| matrix.flatten_all()?.to_vec1()).collect()
    }

    /// For positions, each in some symmetry, the logits of the actions and the value to the viewer.
    pub fn forward<'a>(
        &self,
        positions: impl ExactSizeIterator<Item = (&'a G, usize)>,
    ) -> Result<(Tensor, Tensor)>
    where
        G: 'a,
    {
        let shape = (positions.len(), G::INPUTS + 1);
        let mut inputs = vec![0.0f32; shape.0 * shape.1];
        for ((game, symmetry), row) in positions.zip(inputs.chunks_mut(shape.1)) {
            game.encode(symmetry, &mut row[..G::INPUTS]);
            row[G::INPUTS] = 1.0;
        }
        let [input, policy, value, blocks @ ..] = &self.weights[..] else { unreachable!() };
        let mut x = Tensor::from_vec(inputs, shape, &Device::Cpu)?.matmul(input)?.relu()?;
        for block in blocks.chunks(2) {
            x = (x.matmul(&block[0])?.relu()?.matmul(&block[1])? + x)?;
        }
        Ok((x.matmul(policy)?, x.matmul(value)?.tanh()?))
    }

    /// A player. One tree has to fill its batches, so they are small.
    pub fn player(&self, playouts: u64) -> Puct<G, Self> {
        Puct::new(self.clone(), 0).playouts(playouts).batch((playouts as usize / 50).clamp(1, 32))
    }

    fn answer(&self, batch: &Positions<G>, out: &mut Predictions) -> Result<()> {
        let (logits, values) = self.forward(batch.iter().map(|(game, _)| (game, 0)))?;
        let (logits, values) =
            (logits.flatten_all()?.to_vec1()?, values.flatten_all()?.to_vec1::<f32>()?);
        for (((game, moves), logits), own) in
            batch.iter().zip(logits.chunks(G::ACTIONS)).zip(values)
        {
            let first = if game.viewer() == 0 { own } else { -own };
            out.push_logits(moves.iter().map(|mv| logits[game.action(0, mv)]), [first, -first]);
        }
        Ok(())
    }
}

impl<G: Encoding> PolicyValue<G> for Network<G> {
    fn predict(
        &mut self,
        batch: &Positions<G>,
        out: &mut Predictions,
    ) -> std::result::Result<(), Error> {
        self.answer(batch, out).map_err(Error::other)
    }
}
