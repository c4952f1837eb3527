use std::io;
use std::path::Path;

use super::{FORMAT, GROUP};
use crate::Error;
use crate::learn::reward::Reward;
use crate::learn::{Progress, Weights};
use crate::runtime::disk::container::{self, Writer};

pub(in crate::learn) fn write(
    path: &Path,
    reward: Reward,
    description: &str,
    curve: &[Progress],
    weights: Weights<'_>,
    coherence: Option<Weights<'_>>,
) -> Result<(), Error> {
    container::write(path, &FORMAT, |writer| {
        writer.word(u32::from(reward == Reward::Wins))?;
        writer.long(weights.iter().len() as u64)?;
        writer.bytes(description.as_bytes())?;
        writer.checksum()?;

        write_curve(writer, curve)?;
        write_table(writer, weights)?;
        writer.word(coherence.is_some().into())?;
        coherence.map_or(Ok(()), |sums| write_table(writer, sums))
    })
}

fn write_curve(writer: &mut Writer, curve: &[Progress]) -> io::Result<()> {
    writer.long(curve.len() as u64)?;
    curve.iter().try_for_each(|point| {
        let nanos = point.time.as_nanos().try_into().unwrap_or(u64::MAX);
        let longs = [point.games, point.moves, nanos, point.mean.to_bits()];
        longs.into_iter().try_for_each(|long| writer.long(long))
    })
}

fn write_table(writer: &mut Writer, weights: Weights<'_>) -> io::Result<()> {
    let (count, mut previous) = (weights.iter().len(), 0);
    for start in (0..count).step_by(GROUP) {
        let (mut marks, mut changed, mut changes) = (0, [0; GROUP], 0);
        for place in 0..GROUP.min(count - start) {
            let bits = weights.get(start + place).to_bits();
            changed[changes] = bits;
            changes += usize::from(bits != previous);
            marks |= u32::from(bits != previous) << place;
            previous = bits;
        }
        writer.word(marks)?;
        changed[..changes].iter().try_for_each(|&bits| writer.word(bits))?;
    }
    Ok(())
}
