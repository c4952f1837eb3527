//! Any text is refused or is a tree, which parses back from its display.
#![no_main]

use plywise::Game;
use plywise::tree::Literal;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Literal>() {
        Err(error) => {
            let (line, column) = error.line().zip(error.column()).unwrap_or_default();
            assert!(line + column <= text.len() + 2, "{error}");
        }
        Ok(tree) => {
            let again: Literal = tree.to_string().parse().unwrap();
            assert_eq!((again.to_string(), again.turn()), (tree.to_string(), tree.turn()));
        }
    }
});
