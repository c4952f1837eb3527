use std::time::Duration;

use plywise::Limits;

use super::values;

// The flags of every example. (A doc comment here would replace each example's own `--help` text.)
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Shared {
    /// Seed for everything random
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Print JSON, one object a line
    #[arg(long)]
    pub json: bool,
}

// How hard a search may work on one move.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct Effort {
    /// Search this many player moves ahead
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    /// Search for this long, such as 2ms or 1.5s
    #[arg(long, value_parser = values::time)]
    pub time: Option<Duration>,
    /// Search at most this many positions
    #[arg(long, value_parser = values::count)]
    pub nodes: Option<u64>,
}

impl Effort {
    pub fn is_given(self) -> bool {
        self.depth.is_some() || self.time.is_some() || self.nodes.is_some()
    }

    /// The limits that were given, or `default` if none was.
    pub fn or(self, default: Limits) -> Limits {
        if self.is_given() { self.added_to(Limits::none()) } else { default }
    }

    pub fn added_to(self, limits: Limits) -> Limits {
        let limits = self.depth.into_iter().fold(limits, Limits::with_depth);
        let limits = self.time.into_iter().fold(limits, Limits::with_time);
        self.nodes.into_iter().fold(limits, Limits::with_nodes)
    }
}

/// Limits in words, such as `depth 3` or `2ms`.
pub fn describe(limits: &Limits) -> String {
    let parts = [
        limits.max_depth().map(|depth| format!("depth {depth}")),
        limits.max_time().map(|time| format!("{time:?}")),
        limits.max_nodes().map(|nodes| super::count(nodes, "node")),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    if parts.is_empty() { "no limit".to_owned() } else { parts.join(", ") }
}

/// The name that the command line uses for a choice.
pub fn name_of(choice: &impl clap::ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
