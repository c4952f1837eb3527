use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;
use std::time::Duration;

use super::{Checksum, GROUP, MAGIC, POINT_BYTES, PREAMBLE_BYTES, VERSION};
use crate::Error;
use crate::FileErrorKind::{Corrupt, Cut, Foreign, NewerVersion, OtherSetup};
use crate::learn::reward::Reward;
use crate::learn::store::Store;
use crate::learn::{Model, Progress, Weights};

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
    let mut reader = Reader::open(path)?;
    reader.preamble()?;
    let reward = reader.reward_of(model)?;
    let curve = reader.curve()?;

    let count = model.weight_count();
    reader.expect_room(count.div_ceil(GROUP) as u64, 4)?;
    let store = Store::new(count, |_| 0.0)?;
    reader.table(count, Some(store.weights()))?;
    let mut coherence = None;
    if reader.flag()? {
        coherence = wants_coherence.then(|| Store::new(2 * count, |_| 0.0)).transpose()?;
        reader.table(2 * count, coherence.as_ref().map(Store::weights))?;
    }
    reader.checksum("the checksum of its weights is wrong")?;
    if reader.left > 0 {
        return Err(reader.corrupt("there are bytes after its end"));
    }
    Ok(Saved { reward, curve, store, coherence })
}

pub(in crate::learn) fn other_model(path: &Path, found: &str, expected: &str) -> Error {
    OtherSetup.error(
        path,
        None,
        format!("the file has weights for {found:?}, not for {expected:?}"),
    )
}

struct Reader<'a> {
    path: &'a Path,
    input: BufReader<File>,
    /// The bytes not yet read.
    left: u64,
    crc: Checksum,
}

impl<'a> Reader<'a> {
    fn open(path: &'a Path) -> Result<Self, Error> {
        let open = || {
            // Opening a pipe would wait for a writer, and a stream has no length to check against.
            if !path.metadata()?.is_file() {
                return Err(io::Error::new(io::ErrorKind::InvalidInput, "not a plain file"));
            }
            let (mut file, mut start) = (File::open(path)?, Vec::new());
            (&mut file).take(MAGIC.len() as u64).read_to_end(&mut start)?;
            file.rewind()?;
            Ok((start, file.metadata()?.len(), file))
        };
        let (start, left, file) = open().map_err(Error::io(path))?;
        if !MAGIC.starts_with(&start) {
            return Err(Foreign.error(path, None, "this is not a plywise weights file"));
        }
        Ok(Self {
            path,
            input: BufReader::with_capacity(1 << 16, file),
            left,
            crc: Checksum::default(),
        })
    }

    fn preamble(&mut self) -> Result<(), Error> {
        let (path, length) = (self.path, self.left);
        let cut = || {
            Cut.error(
                path,
                None,
                format!("the file is cut short after {length} bytes; copy it again"),
            )
        };
        if length < PREAMBLE_BYTES {
            return Err(cut());
        }
        let (_magic, version, written) = (self.long()?, self.word()?, self.long()?);
        self.checksum("the checksum of its preamble is wrong")?;
        match version {
            0 => Err(self.corrupt("its version is 0")),
            _ if version > VERSION => {
                let cause =
                    format!("the file has the newer format {version}; update plywise to read it");
                Err(NewerVersion.error(path, None, cause))
            }
            _ if length < written => Err(cut()),
            _ if length > written => Err(self.corrupt("there are bytes after its end")),
            _ => Ok(()),
        }
    }

    fn reward_of(&mut self, model: &impl Model) -> Result<Reward, Error> {
        const LONGEST_SHOWN: usize = 500;
        let reward = if self.flag()? { Reward::Wins } else { Reward::Points };
        let (count, bytes) = (self.long()?, self.word()?);
        self.expect_room(bytes.into(), 1)?;
        let mut text = Vec::with_capacity((bytes as usize).saturating_add(3));
        for _ in 0..bytes.div_ceil(4) {
            text.extend(self.word()?.to_le_bytes());
        }
        text.truncate(bytes as usize);
        self.checksum("the checksum of its model is wrong")?;

        let (description, wanted) = (model.description(), model.weight_count());
        if text == description.as_bytes() && count == wanted as u64 {
            return Ok(reward);
        }
        let found = String::from_utf8_lossy(&text[..text.len().min(LONGEST_SHOWN)]);
        let found = format!("{found}, {count} weights");
        Err(other_model(self.path, &found, &format!("{description}, {wanted} weights")))
    }

    fn curve(&mut self) -> Result<Vec<Progress>, Error> {
        let points = self.long()?;
        self.expect_room(points, POINT_BYTES)?;
        let point = |_| {
            Ok(Progress {
                games: self.long()?,
                moves: self.long()?,
                time: Duration::from_nanos(self.long()?),
                mean: f64::from_bits(self.long()?),
            })
        };
        (0..points).map(point).collect()
    }

    /// Reads `count` floats into `weights`, or past them.
    fn table(&mut self, count: usize, weights: Option<Weights<'_>>) -> Result<(), Error> {
        let mut bits = 0;
        for start in (0..count).step_by(GROUP) {
            let marks = self.word()?;
            if marks == 0 && (bits == 0 || weights.is_none()) {
                continue;
            }
            for place in 0..GROUP.min(count - start) {
                if marks >> place & 1 == 1 {
                    bits = self.word()?;
                }
                if let Some(weights) = weights {
                    weights.set(start + place, f32::from_bits(bits));
                }
            }
        }
        Ok(())
    }

    fn checksum(&mut self, cause: &str) -> Result<(), Error> {
        let (computed, written) = (self.crc.take(), self.word()?);
        // The next checksum does not cover this one.
        self.crc = Checksum::default();
        if computed == written { Ok(()) } else { Err(self.corrupt(cause)) }
    }

    fn flag(&mut self) -> Result<bool, Error> {
        match self.word()? {
            word @ (0 | 1) => Ok(word == 1),
            _ => Err(self.corrupt("a flag is neither 0 nor 1")),
        }
    }

    fn long(&mut self) -> Result<u64, Error> {
        Ok(u64::from(self.word()?) | u64::from(self.word()?) << 32)
    }

    #[inline]
    fn word(&mut self) -> Result<u32, Error> {
        self.expect_room(1, 4)?;
        let mut bytes = [0; 4];
        self.input.read_exact(&mut bytes).map_err(Error::io(self.path))?;
        let word = u32::from_le_bytes(bytes);
        self.left -= 4;
        self.crc.add(word);
        Ok(word)
    }

    #[inline]
    fn expect_room(&self, items: u64, bytes_each: u64) -> Result<(), Error> {
        if items > self.left / bytes_each {
            return Err(self.corrupt("it claims more than it holds"));
        }
        Ok(())
    }

    #[cold]
    fn corrupt(&self, cause: &str) -> Error {
        Corrupt.error(self.path, None, format!("the file is corrupt: {cause}"))
    }
}
