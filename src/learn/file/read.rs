use std::path::Path;
use std::time::Duration;

use super::{FORMAT, GROUP, POINT_BYTES};
use crate::Error;
use crate::FileErrorKind::OtherSetup;
use crate::learn::reward::Reward;
use crate::learn::store::Store;
use crate::learn::{Model, Progress, Weights};
use crate::runtime::disk::container::Reader;

pub(in crate::learn) struct Saved {
    pub reward: Reward,
    pub curve: Vec<Progress>,
    pub store: Store,
    pub coherence: Option<Store>,
}

/// The tables take the size of `model`, never one from the file; all else must fit in the file.
pub(in crate::learn) fn read(
    path: &Path,
    model: &impl Model,
    wants_coherence: bool,
) -> Result<Saved, Error> {
    let mut reader = Reader::open(path, &FORMAT)?;
    let reward = reward_of(&mut reader, path, model)?;
    let curve = curve(&mut reader)?;

    let count = model.weight_count();
    reader.expect_room(count.div_ceil(GROUP) as u64, 4)?;
    let store = Store::new(count, |_| 0.0)?;
    table(&mut reader, count, Some(store.weights()))?;
    let mut coherence = None;
    if reader.flag()? {
        coherence = wants_coherence.then(|| Store::new(2 * count, |_| 0.0)).transpose()?;
        table(&mut reader, 2 * count, coherence.as_ref().map(Store::weights))?;
    }
    reader.finish("the checksum of its weights is wrong")?;
    Ok(Saved { reward, curve, store, coherence })
}

pub(in crate::learn) fn other_model(path: &Path, found: &str, expected: &str) -> Error {
    OtherSetup.error(
        path,
        None,
        format!("the file has weights for {found:?}, not for {expected:?}"),
    )
}

fn reward_of(reader: &mut Reader, path: &Path, model: &impl Model) -> Result<Reward, Error> {
    const LONGEST_SHOWN: usize = 500;
    let reward = if reader.flag()? { Reward::Wins } else { Reward::Points };
    let (count, mut text) = (reader.long()?, Vec::new());
    reader.bytes(&mut text)?;
    reader.checksum("the checksum of its model is wrong")?;

    let (description, wanted) = (model.description(), model.weight_count());
    if text == description.as_bytes() && count == wanted as u64 {
        return Ok(reward);
    }
    let found = String::from_utf8_lossy(&text[..text.len().min(LONGEST_SHOWN)]);
    let found = format!("{found}, {count} weights");
    Err(other_model(path, &found, &format!("{description}, {wanted} weights")))
}

fn curve(reader: &mut Reader) -> Result<Vec<Progress>, Error> {
    let points = reader.long()?;
    reader.expect_room(points, POINT_BYTES)?;
    let point = |_| {
        Ok(Progress {
            games: reader.long()?,
            moves: reader.long()?,
            time: Duration::from_nanos(reader.long()?),
            mean: f64::from_bits(reader.long()?),
        })
    };
    (0..points).map(point).collect()
}

/// Reads `count` floats into `weights`, or past them.
fn table(reader: &mut Reader, count: usize, weights: Option<Weights<'_>>) -> Result<(), Error> {
    let mut bits = 0;
    for start in (0..count).step_by(GROUP) {
        let marks = reader.word()?;
        if marks == 0 && (bits == 0 || weights.is_none()) {
            continue;
        }
        for place in 0..GROUP.min(count - start) {
            if marks >> place & 1 == 1 {
                bits = reader.word()?;
            }
            if let Some(weights) = weights {
                weights.set(start + place, f32::from_bits(bits));
            }
        }
    }
    Ok(())
}
