//! The network and its learning curve, in a safetensors file.

use std::collections::HashMap;
use std::path::Path;

use candle_core::{DType, Device, Tensor};
use safetensors::SafeTensors;

use crate::Result;
use crate::games::Encoding;
use crate::network::{Network, layout};

const VERSION: &str = "1";

pub struct Checkpoint<G> {
    pub network: Network<G>,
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

impl<G: Encoding> Checkpoint<G> {
    pub fn new(network: Network<G>) -> Self {
        Self { network, rounds: 0, games: 0, seconds: 0.0, curve: Vec::new() }
    }

    /// Whatever happens, `file` holds either all of this or what it held before.
    pub fn save(&self, file: &Path) -> Result {
        let (width, blocks) = self.network.shape();
        let numbers =
            self.curve.iter().flat_map(|&CurvePoint { rounds, games, seconds, losses, score }| {
                [rounds.into(), games as f64, seconds, losses[0].into(), losses[1].into(), score]
            });
        let curve = Tensor::from_vec(numbers.collect(), (self.curve.len(), 6), &Device::Cpu)?;
        let names = layout::<G>(width, blocks).into_iter().map(|(name, _)| name);
        let tensors = names.zip(&self.network.weights).chain([("curve".to_owned(), &curve)]);
        let metadata = [
            ("version", VERSION.to_owned()),
            ("game", G::NAME.to_owned()),
            ("width", width.to_string()),
            ("blocks", blocks.to_string()),
            ("rounds", self.rounds.to_string()),
            ("games", self.games.to_string()),
            ("seconds", self.seconds.to_string()),
        ];
        let metadata = HashMap::from(metadata.map(|(key, value)| (key.to_owned(), value)));
        Ok(plywise::arena::save(file, safetensors::serialize(tensors, Some(metadata))?)?)
    }

    pub fn load(file: &Path) -> Result<Self> {
        let bytes = std::fs::read(file).map_err(|error| format!("{}: {error}", file.display()))?;
        Self::parse(&bytes).map_err(|error| format!("{}: {error}", file.display()).into())
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let (_, header) = SafeTensors::read_metadata(bytes)
            .map_err(|error| format!("this is not a whole safetensors file ({error})"))?;
        let field = |key: &str| {
            let value = header.metadata().as_ref().and_then(|metadata| metadata.get(key));
            value.ok_or_else(|| format!("this program did not write it: it has no `{key}`"))
        };
        for (key, expected) in [("version", VERSION), ("game", G::NAME)] {
            if field(key)? != expected {
                return Err(format!("its {key} is {}, not {expected}", field(key)?).into());
            }
        }
        let mut tensors = candle_core::safetensors::load_buffer(bytes, &Device::Cpu)?;
        let mut tensor =
            |name: &str| tensors.remove(name).ok_or_else(|| format!("it has no `{name}`"));
        let mut weights = Vec::new();
        for (name, shape) in
            layout::<G>(field("width")?.parse()?, field("blocks")?.parse::<u8>()?.into())
        {
            let matrix = tensor(&name)?;
            if matrix.dims() != shape || matrix.dtype() != DType::F32 {
                return Err(format!("`{name}` is not a matrix of {shape:?} floats").into());
            }
            weights.push(matrix);
        }
        let point = |row: Vec<f64>| match row[..] {
            [rounds, games, seconds, policy, value, score] => {
                let losses = [policy as f32, value as f32];
                Ok(CurvePoint {
                    rounds: rounds as u32,
                    games: games as u64,
                    seconds,
                    losses,
                    score,
                })
            }
            _ => Err("`curve` does not have six columns"),
        };
        Ok(Self {
            network: Network::new(weights),
            rounds: field("rounds")?.parse()?,
            games: field("games")?.parse()?,
            seconds: field("seconds")?.parse()?,
            curve: tensor("curve")?
                .to_vec2()?
                .into_iter()
                .map(point)
                .collect::<std::result::Result<_, _>>()?,
        })
    }
}
