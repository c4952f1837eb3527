//! A position in the library's own forms, or as the original game saves it in the browser.

use std::str::FromStr;

use plywise::games::twenty48::Twenty48;
use serde::Deserialize;

pub struct Saved(pub Twenty48);

/// The `gameState` entry of the browser's local storage.
#[derive(Deserialize)]
struct GameState {
    grid: Grid,
    score: u32,
}

#[derive(Deserialize)]
struct Grid {
    /// Each list is a column.
    cells: [[Option<Tile>; 4]; 4],
}

#[derive(Deserialize)]
struct Tile {
    position: Position,
    value: u32,
}

#[derive(Deserialize, PartialEq)]
struct Position {
    x: usize,
    y: usize,
}

impl FromStr for Saved {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // The library would take the lists of `cells` for rows.
        if !["\"grid\"", "\"size\"", "\"cells\""].iter().all(|field| text.contains(field)) {
            return text.parse().map(Self).map_err(|error| error.to_string());
        }
        // A browser's console prints it in quotes.
        let state: GameState = serde_json::from_str(text.trim().trim_matches('\''))
            .map_err(|error| format!("this is no gameState of a 4×4 game: {error}"))?;
        let mut rows = [[0; 4]; 4];
        for (x, column) in state.grid.cells.iter().enumerate() {
            for (y, tile) in column.iter().enumerate() {
                let Some(Tile { position, value }) = tile else { continue };
                if *position != (Position { x, y }) {
                    let (column, row) = (x + 1, y + 1);
                    return Err(format!(
                        "the tile in column {column}, row {row} has another position"
                    ));
                }
                rows[y][x] = *value;
            }
        }
        let game = format!("{rows:?}\nscore: {}", state.score).parse();
        game.map(Self).map_err(|error| error.message().to_owned())
    }
}
