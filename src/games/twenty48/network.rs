use std::path::Path;

use super::Twenty48;
use crate::learn::{Cells, Learned, NTuple};
use crate::{Error, FileErrorKind, Player};

/// The usual n-tuple networks for 2048, to train with [`Td`](crate::learn::Td).
///
/// Each is looked up in the board's eight symmetries, and sees tiles above 32768 as 32768.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Network {
    /// The rows and the 2×2 squares, in 1.3 MB. It learns in seconds, and levels off early.
    Small,
    /// The four 6-tuples of Yeh and others, in 268 MB.
    FourSixes,
    /// The eight 6-tuples of Matsuzaki, in 537 MB: twice the look-ups, for long training.
    EightSixes,
}

impl Network {
    /// The network, without weights.
    pub fn model(self) -> NTuple<Twenty48> {
        let tuples: &[&[usize]] = match self {
            Self::Small => {
                &[&[0, 1, 2, 3], &[4, 5, 6, 7], &[0, 1, 4, 5], &[1, 2, 5, 6], &[5, 6, 9, 10]]
            }
            Self::FourSixes => &[
                &[0, 1, 2, 3, 4, 5],
                &[4, 5, 6, 7, 8, 9],
                &[0, 1, 2, 4, 5, 6],
                &[4, 5, 6, 8, 9, 10],
            ],
            Self::EightSixes => &[
                &[0, 1, 2, 4, 5, 6],
                &[4, 5, 6, 7, 8, 9],
                &[0, 1, 2, 3, 4, 5],
                &[2, 3, 4, 5, 6, 9],
                &[0, 1, 2, 5, 9, 10],
                &[3, 4, 5, 6, 7, 8],
                &[1, 3, 4, 5, 6, 7],
                &[0, 1, 4, 8, 9, 10],
            ],
        };
        NTuple::new(Cells::square(4, 16), tuples, capped_ranks)
            .expect("the tuples lie on the board")
    }

    /// Reads a file of weights for any of these networks.
    ///
    /// # Errors
    ///
    /// Those of [`Learned::load`].
    pub fn load(path: impl AsRef<Path>) -> Result<Learned<NTuple<Twenty48>>, Error> {
        for network in [Self::Small, Self::EightSixes] {
            match Learned::load(network.model(), &path) {
                Err(Error::BadFile { kind: FileErrorKind::OtherSetup, .. }) => {}
                loaded => return loaded,
            }
        }
        Learned::load(Self::FourSixes.model(), path)
    }
}

/// Each rank, or 15 if that is less. In one word, since `map` would take the bytes apart.
#[inline(always)]
fn capped_ranks(game: &Twenty48, _: Player) -> [u8; 16] {
    const ONES: u128 = u128::MAX / 0xff;
    let ranks = u128::from_le_bytes(game.ranks());
    if ranks & (16 * ONES) == 0 {
        return ranks.to_le_bytes();
    }
    ((ranks | ((ranks >> 4 & ONES) * 15)) & (15 * ONES)).to_le_bytes()
}
