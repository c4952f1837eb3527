//! The network and its learning curve, in a safetensors file.
//!
//! | part | holds |
//! |---|---|
//! | metadata | `version`, `game`, `width`, `blocks`, and the `rounds`, `games` and `seconds` so far |
//! | a tensor of `F32` for each matrix | the weights, as [`Matrices::layout`] names them |
//! | `curve`, a tensor of `F64` | a row for each point: rounds, games, seconds, two losses, score |
//!
//! Nothing here needs candle, so that the reader can be fuzzed without it.

use std::collections::HashMap;
use std::path::Path;
use std::str::FromStr;

use safetensors::tensor::{Metadata, TensorView};
use safetensors::{Dtype, SafeTensors};

use crate::games::Encoding;
use crate::matrices::Matrices;
use crate::{Result, files};

const VERSION: u32 = 1;
const MOST_MIB: u64 = 1024;
const CURVE_COLUMNS: usize = 6;

pub struct Checkpoint<G> {
    pub matrices: Matrices<G>,
    pub rounds: u32,
    pub games: u64,
    pub seconds: f64,
    pub curve: Vec<CurvePoint>,
}

pub struct CurvePoint {
    pub rounds: u32,
    pub games: u64,
    pub seconds: f64,
    /// The policy's and the value's; NaN before any learning.
    pub losses: [f32; 2],
    /// In a quick match against `Mcts`, from 0 to 1.
    pub score: f64,
}

impl CurvePoint {
    fn row(&self) -> [f64; CURVE_COLUMNS] {
        let Self { rounds, games, seconds, losses: [policy, value], score } = *self;
        [rounds.into(), games as f64, seconds, policy.into(), value.into(), score]
    }

    fn from_row([rounds, games, seconds, policy, value, score]: [f64; CURVE_COLUMNS]) -> Self {
        let losses = [policy as f32, value as f32];
        Self { rounds: rounds as u32, games: games as u64, seconds, losses, score }
    }
}

impl<G: Encoding> Checkpoint<G> {
    pub fn new(matrices: Matrices<G>) -> Self {
        Self { matrices, rounds: 0, games: 0, seconds: 0.0, curve: Vec::new() }
    }

    /// Whatever happens, `file` holds either all of this or what it held before.
    pub fn save(&self, file: &Path) -> Result {
        Ok(plywise::arena::save(file, self.to_bytes()?)?)
    }

    pub fn load(file: &Path) -> Result<Self> {
        files::read(file, MOST_MIB, Self::from_bytes)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let curve = self.curve.iter().flat_map(CurvePoint::row).flat_map(f64::to_le_bytes);
        let shape = [self.curve.len(), CURVE_COLUMNS];
        let mut tensors = vec![("curve".to_owned(), Dtype::F64, shape, Vec::from_iter(curve))];
        for ((name, shape), numbers) in self.matrices.layout().zip(&self.matrices.numbers) {
            let bytes = numbers.iter().flat_map(|number| number.to_le_bytes());
            tensors.push((name, Dtype::F32, shape, bytes.collect()));
        }
        let mut views = Vec::new();
        for (name, dtype, shape, bytes) in &tensors {
            views.push((name, TensorView::new(*dtype, shape.to_vec(), bytes)?));
        }
        let metadata = [
            ("version", VERSION.to_string()),
            ("game", G::NAME.to_owned()),
            ("width", self.matrices.width.to_string()),
            ("blocks", self.matrices.blocks.to_string()),
            ("rounds", self.rounds.to_string()),
            ("games", self.games.to_string()),
            ("seconds", self.seconds.to_string()),
        ];
        let metadata = HashMap::from(metadata.map(|(key, value)| (key.to_owned(), value)));
        Ok(safetensors::serialize(views, Some(metadata))?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let file = TensorFile::new(bytes)?;
        let version = file.field("version", |&version: &u32| version > 0)?;
        if version > VERSION {
            return Err(format!("it has the newer format {version}; update this program").into());
        }
        let game: String = file.field("game", |_| true)?;
        if game != G::NAME {
            return Err(format!(
                "its game is {:.40}, not {}",
                game.escape_debug().to_string(),
                G::NAME
            )
            .into());
        }
        let (width, blocks) = (file.field("width", |_| true)?, file.field("blocks", |_| true)?);
        // Training adds to the counts, which must not overflow.
        let rounds = file.field("rounds", |&rounds| rounds < u32::MAX / 2)?;
        Ok(Self {
            matrices: Matrices::new(width, blocks, |name, shape| file.matrix(name, shape))?,
            rounds,
            games: file.field("games", |&games| games < u64::MAX / 2)?,
            seconds: file.field("seconds", is_time)?,
            curve: file.curve(rounds)?,
        })
    }
}

fn is_time(seconds: &f64) -> bool {
    (0.0..f64::INFINITY).contains(seconds)
}

/// A safetensors file whose header has been read.
struct TensorFile<'a> {
    header: Metadata,
    data: &'a [u8],
}

impl<'a> TensorFile<'a> {
    fn new(bytes: &'a [u8]) -> Result<Self> {
        let (header_bytes, header) = SafeTensors::read_metadata(bytes)
            .map_err(|error| format!("this is not a whole safetensors file ({error})"))?;
        Ok(Self { header, data: &bytes[size_of::<u64>() + header_bytes..] })
    }

    fn field<T: FromStr>(&self, key: &str, makes_sense: impl Fn(&T) -> bool) -> Result<T> {
        let text = self.header.metadata().as_ref().and_then(|metadata| metadata.get(key));
        let text =
            text.ok_or_else(|| format!("this program did not write it: it has no `{key}`"))?;
        Ok(text
            .parse()
            .ok()
            .filter(makes_sense)
            .ok_or_else(|| format!("its `{key}` makes no sense"))?)
    }

    /// The bytes of a tensor, if it has this type and shape.
    fn tensor(&self, name: &str, dtype: Dtype, shape: [usize; 2]) -> Result<&'a [u8]> {
        let info = self.header.info(name).filter(|info| info.dtype == dtype && info.shape == shape);
        let bytes = info.and_then(|info| self.data.get(info.data_offsets.0..info.data_offsets.1));
        Ok(bytes.ok_or_else(|| format!("it has no `{name}` of {shape:?} {dtype:?} numbers"))?)
    }

    fn matrix(&self, name: &str, shape: [usize; 2]) -> Result<Vec<f32>> {
        let (words, _) = self.tensor(name, Dtype::F32, shape)?.as_chunks();
        let numbers = Vec::from_iter(words.iter().map(|&word| f32::from_le_bytes(word)));
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(format!("a weight in `{name}` is not finite").into());
        }
        Ok(numbers)
    }

    fn curve(&self, rounds: u32) -> Result<Vec<CurvePoint>> {
        let points = self.header.info("curve").and_then(|info| info.shape.first().copied());
        let shape = [points.unwrap_or(0), CURVE_COLUMNS];
        let (words, _) = self.tensor("curve", Dtype::F64, shape)?.as_chunks();
        let rows = words.as_chunks().0.iter().map(|row| row.map(f64::from_le_bytes));
        let curve = Vec::from_iter(rows.map(CurvePoint::from_row));
        let is_sound = |point: &CurvePoint| {
            point.rounds <= rounds && is_time(&point.seconds) && (0.0..=1.0).contains(&point.score)
        };
        match curve.iter().position(|point| !is_sound(point)) {
            Some(row) => Err(format!("row {} of `curve` makes no sense", row + 1).into()),
            None => Ok(curve),
        }
    }
}
