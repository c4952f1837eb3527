//! An outside engine on the command line.

use std::time::Duration;

use crate::common::{BotLimits, values};

const DEFAULT_PATIENCE: Duration = Duration::from_secs(60);

/// How to start an engine, and its limits: `stockfish,nodes=5000,option.Hash=16`.
#[derive(Clone, Debug)]
pub struct Launch {
    pub name: String,
    pub program: String,
    pub arguments: Vec<String>,
    pub options: Vec<(String, String)>,
    /// How long it may take over an answer that has no time limit.
    pub patience: Duration,
    pub limits: BotLimits,
}

impl Launch {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut parts = text.split(',').map(str::trim);
        let program = parts.next().filter(|program| !program.is_empty());
        let mut launch = Self {
            name: format!("uci:{}", text.trim()),
            program: program.ok_or("name a program, as in uci:stockfish")?.to_owned(),
            arguments: Vec::new(),
            options: Vec::new(),
            patience: DEFAULT_PATIENCE,
            limits: BotLimits::default(),
        };
        for part in parts.filter(|part| !part.is_empty()) {
            let unknown = || {
                format!(
                    "`{part}` is not like nodes=5000, clock=10+0.1, arg=--uci, option.Hash=16, patience=5s or name=sf"
                )
            };
            let (key, value) = part.split_once('=').ok_or_else(unknown)?;
            match (key.trim().to_lowercase().as_str(), value.trim()) {
                ("name", name) => launch.name = name.to_owned(),
                ("arg", argument) => launch.arguments.push(argument.to_owned()),
                ("patience", time) => launch.patience = values::time(time)?,
                (key, value) => match key.strip_prefix("option.") {
                    Some(name) => launch.options.push((name.to_owned(), value.to_owned())),
                    None => launch.limits.set(key, value).ok_or_else(unknown)??,
                },
            }
        }
        Ok(launch)
    }
}
