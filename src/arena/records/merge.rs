//! Results from files, and back.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::format::{GameLine, Header, json};
use super::reader::{RecordFile, Section};
use crate::arena::scoreboard::Scoreboard;
use crate::arena::setup::Shard;
use crate::arena::{Results, save};
use crate::runtime::disk::Lock;
use crate::{Error, FileErrorKind};

/// These need the `serde` feature.
impl Results {
    /// Reads the records of a run or of one shard, finished or not. Shards that were joined into
    /// one file are [merged](Self::merge).
    ///
    /// The file is text that [`decode`](crate::text::decode) reads, with lines of at most 64 MiB. A
    /// torn last line is skipped, with a [warning](Self::warnings).
    ///
    /// # Errors
    ///
    /// [`Error::Io`] or [`Error::BadFile`].
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (sections, warnings) = gather([path])?;
        let shard = if let [only] = &sections[..] { Some(only.shard) } else { None };
        combine(sections, warnings, shard)
    }

    /// Merges the records of every [shard](crate::arena::Arena::shard) of a run, in any order.
    /// With depth or node limits, all but the times is exactly what one run gives.
    ///
    /// # Errors
    ///
    /// Those of [`read`](Self::read), also for a file of another run, and [`Error::BadShards`] for
    /// shards that are missing, doubled or unfinished. Unfinished ones pass if their games already
    /// decide an SPRT.
    pub fn merge(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self, Error> {
        let (sections, warnings) = gather(paths)?;
        combine(sections, warnings, None)
    }

    /// Writes the records, in the order of their games.
    ///
    /// # Errors
    ///
    /// Those of `writer`.
    pub fn write_records(&self, mut writer: impl Write) -> io::Result<()> {
        writer.write_all(json(&Header::new(&self.setup, self.shard)).as_bytes())?;
        for record in self.records() {
            writer.write_all(json(&GameLine::new(&self.setup, record)).as_bytes())?;
        }
        writer.flush()
    }

    /// Writes the records to a new file, which is whole or absent whatever happens.
    ///
    /// # Errors
    ///
    /// [`Error::Io`], also if the file exists, since it could be a shard. Only one that holds these
    /// very records, or the beginning of them, is replaced. [`Error::BadFile`] if a run is using it.
    pub fn save_records(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let _lock = Lock::take(path)?;
        let mut records = Vec::new();
        let written = self.write_records(&mut records);
        written.and_then(|()| expect_no_loss(path, &records)).map_err(Error::io(path))?;
        save(path, records)
    }
}

fn expect_no_loss(path: &Path, new: &[u8]) -> io::Result<()> {
    let mut old = Vec::new();
    if path.try_exists()? {
        File::open(path)?.take(new.len() as u64 + 1).read_to_end(&mut old)?;
    }
    let cause = "the file exists and holds something else; name a new one";
    if new.starts_with(&old) {
        Ok(())
    } else {
        Err(io::Error::new(ErrorKind::AlreadyExists, cause))
    }
}

/// The sections of all the files, once they are known to be of one run, and the warnings.
fn gather(
    paths: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<(Vec<Section>, Vec<String>), Error> {
    let (mut sections, mut warnings) = (Vec::<Section>::new(), Vec::new());
    for path in paths {
        let path = path.as_ref();
        let contents = RecordFile::read(File::open(path).map_err(Error::io(path))?, path)?;
        if contents.sections.is_empty() {
            let state =
                if contents.torn.is_some() { "ends within its first line" } else { "is empty" };
            let cause = format!("the file {state}, so it holds no records");
            return Err(FileErrorKind::Cut.error(path, Some(1), cause));
        }
        warnings.extend(contents.warnings);
        for section in contents.sections {
            if let Some(first) = sections.first() {
                let shard = Shard { index: section.shard.index, count: first.shard.count };
                section.expect(&first.setup, shard, path)?;
            }
            sections.push(section);
        }
    }
    Ok((sections, warnings))
}

/// The results of one shard, or for `None` those of a whole run, which has to be all there.
fn combine(
    sections: Vec<Section>,
    warnings: Vec<String>,
    shard: Option<Shard>,
) -> Result<Results, Error> {
    let none = Error::Invalid { name: "the files to merge", expected: "one or more" };
    let first = sections.first().ok_or(none)?;
    let count = first.shard.count;
    let mut scoreboard = Scoreboard::new(first.setup.clone(), shard.unwrap_or(Shard::WHOLE));
    scoreboard.warnings = warnings;

    let mut held = Vec::new();
    for section in sections {
        held.push((section.shard.index, section.is_finished()));
        section.records.into_values().for_each(|record| scoreboard.add(record));
    }
    if shard.is_none() {
        held.sort_unstable();
        let copies = || held.chunk_by(|a, b| a.0 == b.0);
        let is_held = |index: &u32| held.binary_search_by_key(index, |shard| shard.0).is_ok();
        let missing: Vec<_> = (1..=count).filter(|index| !is_held(index)).collect();
        let doubled: Vec<_> = copies().filter(|all| all.len() > 1).map(|all| all[0].0).collect();
        let lacks_games = |all: &&[(u32, bool)]| !scoreboard.is_decided() && !all[all.len() - 1].1;
        let unfinished: Vec<_> = copies().filter(lacks_games).map(|all| all[0].0).collect();
        let cause =
            in_words([("missing", &missing), ("doubled", &doubled), ("unfinished", &unfinished)]);
        if !cause.is_empty() {
            return Err(Error::BadShards { count, cause });
        }
    }
    Ok(Results::new(scoreboard))
}

/// As in `missing 2, 5-9; doubled 3`.
fn in_words(faults: [(&str, &[u32]); 3]) -> String {
    let span = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let list = |(fault, shards): (&str, &[u32])| {
        let spans: Vec<_> = shards.chunk_by(|a, b| a + 1 == *b).map(span).collect();
        (!spans.is_empty()).then(|| format!("{fault} {}", spans.join(", ")))
    };
    faults.into_iter().filter_map(list).collect::<Vec<_>>().join("; ")
}
