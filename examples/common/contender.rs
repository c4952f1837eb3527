use std::str::FromStr;

use clap::ValueEnum;
use plywise::Limits;

use super::{Effort, SearchKind, values};

/// A search and its limits, such as `engine:depth=6,level=0.5`.
#[derive(Clone, Debug)]
pub struct Contender {
    pub name: String,
    pub kind: SearchKind,
    pub limits: BotLimits,
    pub level: f64,
}

/// The limits that a bot was given, if any.
#[derive(Clone, Debug, Default)]
pub struct BotLimits {
    pub effort: Effort,
    pub clock: Option<Limits>,
}

impl BotLimits {
    /// `None` if `key` names no limit.
    pub fn set(&mut self, key: &str, value: &str) -> Option<Result<(), String>> {
        let Self { effort, clock } = self;
        Some(match key {
            "depth" => match values::number(value) {
                Ok(0) => Err("the depth must be 1 or more".into()),
                depth => depth.map(|depth| effort.depth = Some(depth)),
            },
            "nodes" => values::count(value).map(|nodes| effort.nodes = Some(nodes)),
            "time" => values::time(value).map(|time| effort.time = Some(time)),
            "clock" => values::clock(value).map(|limits| *clock = Some(limits)),
            _ => return None,
        })
    }

    pub fn or(self, default: Limits) -> Limits {
        match self.clock {
            Some(clock) => self.effort.added_to(clock),
            None => self.effort.or(default),
        }
    }
}

impl FromStr for Contender {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.to_lowercase().replace(char::is_whitespace, "");
        let (search, options) = name.split_once(':').unwrap_or((&name, ""));
        let kind = SearchKind::from_str(search, true).map_err(|_| {
            let known: Vec<_> =
                SearchKind::value_variants().iter().map(|k| k.to_string()).collect();
            format!("the search must be one of {}", known.join(", "))
        })?;
        let (mut limits, mut level) = (BotLimits::default(), 1.0);
        for option in options.split([',', ':']).filter(|option| !option.is_empty()) {
            let unknown = || {
                format!(
                    "`{option}` is not like depth=6, nodes=5000, time=2ms, clock=10+0.1 or level=0.5"
                )
            };
            match option.split_once('=').ok_or_else(unknown)? {
                ("level", value) => level = values::fraction(value)?,
                (key, value) => limits.set(key, value).ok_or_else(unknown)??,
            }
        }
        Ok(Self { name, kind, limits, level })
    }
}
