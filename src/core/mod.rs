//! The traits and types that every search and every game uses. It imports nothing else of the crate.

pub(crate) mod budget;
pub(crate) mod chance;
pub(crate) mod clock;
pub(crate) mod deadline;
pub(crate) mod error;
pub(crate) mod evaluator;
pub(crate) mod game;
pub(crate) mod game_clock;
pub(crate) mod key;
pub(crate) mod limits;
pub(crate) mod moves;
pub(crate) mod ranking;
pub(crate) mod report;
pub(crate) mod rng;
pub(crate) mod scale;
pub(crate) mod score;
pub(crate) mod searcher;
