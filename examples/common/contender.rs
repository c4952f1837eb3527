use std::str::FromStr;

use clap::ValueEnum;

use super::{Effort, SearchKind, values};

/// A search and its limits, such as `engine:depth=6,level=0.5`.
#[derive(Clone, Debug)]
pub struct Contender {
    pub name: String,
    pub kind: SearchKind,
    pub effort: Effort,
    pub level: f64,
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
        let (mut effort, mut level) = (Effort::default(), 1.0);
        for option in options.split([',', ':']).filter(|option| !option.is_empty()) {
            match option.split_once('=') {
                Some(("depth", value)) => effort.depth = Some(values::number(value)?),
                Some(("nodes", value)) => effort.nodes = Some(values::count(value)?),
                Some(("time", value)) => effort.time = Some(values::time(value)?),
                Some(("level", value)) => level = values::fraction(value)?,
                _ => {
                    return Err(format!(
                        "`{option}` is not like depth=6, nodes=5000, time=2ms or level=0.5"
                    ));
                }
            }
        }
        if effort.depth == Some(0) {
            return Err("the depth must be 1 or more".into());
        }
        Ok(Self { name, kind, effort, level })
    }
}
