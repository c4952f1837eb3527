//! Any words are refused or are the examples' flags, and a value that is shown reads back.
#![no_main]

#[path = "../../examples/common/mod.rs"]
mod common;

use clap::Parser;
use common::{Contender, Effort, Shared, describe, grouped, values};
use plywise::Limits;

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(flags) = Flags::try_parse_from(text.split('\n')) {
        assert!(!describe(&flags.effort.or(Limits::none())).is_empty());
    }
    if let Ok(bot) = text.parse::<Contender>() {
        assert_eq!(format!("{:?}", bot.name.parse::<Contender>().unwrap()), format!("{bot:?}"));
    }
    if let Ok(count) = values::count(text) {
        assert_eq!(values::count(&grouped(count)), Ok(count));
    }
    if let Ok(time) = values::time(text) {
        assert_eq!(values::time(&format!("{time:?}")), Ok(time));
    }
    _ = (values::size(text), values::pair::<f64>(text), values::fraction(text));
});
