use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Crc32, GROUP, MAGIC, VERSION};
use crate::Error;
use crate::learn::learned::Goal;
use crate::learn::{Learned, Model, Weights};

pub(in crate::learn) fn write<M: Model>(
    path: &Path,
    learned: &Learned<M>,
    coherence: Option<Weights<'_>>,
) -> Result<(), Error> {
    let attempt = || {
        let (draft, file) = Draft::beside(path)?;
        let mut writer = Writer { out: BufWriter::with_capacity(1 << 16, file), crc: Crc32::new() };
        writer.preamble(0)?;
        writer.body(learned, coherence)?;
        let length = writer.out.stream_position()?;
        writer.out.rewind()?;
        writer.preamble(length)?;
        writer.out.into_inner()?.sync_all()?;
        draft.publish()
    };
    attempt().map_err(Error::io(path))
}

/// Finds a mistyped folder before the training, rather than after it.
pub(in crate::learn) fn check_writable(path: &Path) -> Result<(), Error> {
    let (draft, file) = Draft::beside(path).map_err(Error::io(path))?;
    drop((file, draft));
    Ok(())
}

/// A file that takes its real name only when it is whole, and is otherwise removed.
struct Draft {
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    fn beside(target: &Path) -> io::Result<(Self, File)> {
        static DRAFTS: AtomicU64 = AtomicU64::new(0);
        // Renaming would replace a link instead of its file, and a device with a plain file.
        let target = fs::canonicalize(target).unwrap_or_else(|_| target.to_owned());
        if target.file_name().is_none() || target.exists() && !target.is_file() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "not a plain file"));
        }
        loop {
            let mut path = target.clone().into_os_string();
            path.push(format!(".{}.partial", DRAFTS.fetch_add(1, Ordering::Relaxed)));
            match File::create_new(&path) {
                Ok(file) => return Ok((Self { path: path.into(), target }, file)),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error),
            }
        }
    }

    fn publish(mut self) -> io::Result<()> {
        fs::rename(&self.path, &self.target)?;
        // The name is free again, and may be another writer's by now.
        self.path.clear();
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if !self.path.as_os_str().is_empty() {
            let _ = fs::remove_file(&self.path);
        }
    }
}

struct Writer {
    out: BufWriter<File>,
    crc: Crc32,
}

impl Writer {
    fn preamble(&mut self, length: u64) -> io::Result<()> {
        self.long(u64::from_le_bytes(MAGIC))?;
        self.word(VERSION)?;
        self.long(length)?;
        self.checksum()
    }

    fn body<M: Model>(
        &mut self,
        learned: &Learned<M>,
        coherence: Option<Weights<'_>>,
    ) -> io::Result<()> {
        self.word(u32::from(learned.goal == Goal::Wins))?;
        self.long(learned.weights().iter().len() as u64)?;
        self.text(&learned.model.description())?;
        self.checksum()?;

        self.long(learned.curve.len() as u64)?;
        for point in learned.curve() {
            let nanos = point.time.as_nanos().try_into().unwrap_or(u64::MAX);
            for long in [point.games, point.moves, nanos, point.mean.to_bits()] {
                self.long(long)?;
            }
        }
        self.table(learned.weights())?;
        self.word(coherence.is_some().into())?;
        coherence.map_or(Ok(()), |sums| self.table(sums))?;
        self.checksum()
    }

    fn table(&mut self, weights: Weights<'_>) -> io::Result<()> {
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
            self.word(marks)?;
            changed[..changes].iter().try_for_each(|&bits| self.word(bits))?;
        }
        Ok(())
    }

    fn text(&mut self, text: &str) -> io::Result<()> {
        self.word(text.len().try_into().map_err(io::Error::other)?)?;
        text.as_bytes().chunks(4).try_for_each(|bytes| {
            self.word(bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)))
        })
    }

    fn checksum(&mut self) -> io::Result<()> {
        let crc = std::mem::replace(&mut self.crc, Crc32::new());
        self.out.write_all(&crc.value().to_le_bytes())
    }

    fn long(&mut self, long: u64) -> io::Result<()> {
        self.word(long as u32)?;
        self.word((long >> 32) as u32)
    }

    #[inline]
    fn word(&mut self, word: u32) -> io::Result<()> {
        self.crc.add(word);
        self.out.write_all(&word.to_le_bytes())
    }
}
