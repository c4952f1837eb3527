//! Games with secrets: the searches that play them, their equilibria, and their checks.

mod awkward;
mod best_response;
#[allow(dead_code)]
#[path = "../../examples/poker/cards.rs"]
mod cards;
mod cfr;
mod checks;
#[path = "../common/mod.rs"]
mod common;
mod duel;
mod fairness;
mod files;
mod kuhn;
mod limits;
mod partners;
mod set_mcts;
mod simultaneous;
mod ties;
