//! The Rust half of the playground. The page holds positions as the text that they display, and
//! gets everything else as JSON: what to draw from the `*_view` functions, which are instant, and
//! what a search thinks from a [`Job`](job::Job), which it runs in a worker.

mod duel;
mod hanoi;
mod job;
// The terminal examples use more of these two than the page does.
#[allow(dead_code)]
#[path = "../../tic_tac_toe/levels.rs"]
mod levels;
#[allow(dead_code)]
#[path = "../../2048/prototypes.rs"]
mod prototypes;
mod sliding;
mod tree;
mod twenty48;

use serde_json::{Value, json};
use wasm_bindgen::JsError;

/// JavaScript gets the error as an exception, whose message the page shows.
type Result<T> = std::result::Result<T, JsError>;

/// An entry of a menu.
fn choice(id: &str, name: &str, about: &str) -> Value {
    json!({ "id": id, "name": name, "about": about })
}

fn unknown(id: &str) -> JsError {
    JsError::new(&format!("there is no `{id}` to choose"))
}
