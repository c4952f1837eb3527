use std::array;

use plywise::games::twenty48::{CornerWeights, Direction, Monotone, Move, SumOfSquares, Twenty48};
use plywise::prelude::*;

use crate::common::sized;
use crate::{after, is_over, parse, perft, random_game};

type Tiles = [u32; 16];

fn position(tiles: Tiles) -> Twenty48 {
    let game: Twenty48 = parse(&format!("{tiles:?}"));
    assert_eq!(game.tiles(), tiles);
    game
}

fn top_row(row: [u32; 4]) -> Twenty48 {
    position(array::from_fn(|cell| row.get(cell).copied().unwrap_or(0)))
}

/// The cells of each line, from the edge that the tiles slide to.
fn lines(direction: Direction) -> [[usize; 4]; 4] {
    [0, 1, 2, 3].map(|line| match direction {
        Direction::Left => [0, 1, 2, 3].map(|column| 4 * line + column),
        Direction::Right => [3, 2, 1, 0].map(|column| 4 * line + column),
        Direction::Up => [0, 1, 2, 3].map(|row| 4 * row + line),
        Direction::Down => [3, 2, 1, 0].map(|row| 4 * row + line),
    })
}

fn plain_slide(tiles: Tiles, direction: Direction) -> (Tiles, u32) {
    let (mut slid, mut points) = ([0; 16], 0);
    for cells in lines(direction) {
        let mut line = cells.map(|cell| tiles[cell]).into_iter().filter(|&t| t != 0).peekable();
        for cell in cells {
            let Some(tile) = line.next() else { break };
            let merged = line.next_if(|&next| next == tile && tile < 131072).map(|_| 2 * tile);
            slid[cell] = merged.unwrap_or(tile);
            points += merged.unwrap_or(0);
        }
    }
    (slid, points)
}

fn assert_plain_rules(game: &Twenty48) {
    let tiles = game.tiles();
    let mut legal = Vec::new();
    for direction in [Direction::Left, Direction::Down, Direction::Right, Direction::Up] {
        let (slid, points) = plain_slide(tiles, direction);
        if slid != tiles {
            let next = after(game, &Move::Slide(direction));
            assert_eq!((next.tiles(), next.score()), (slid, game.score() + points), "{game}");
            assert_eq!(next.turn(), Turn::Chance);
            legal.push(Move::Slide(direction));
        }
    }
    assert_eq!(*game.legal_moves(), *legal, "{game}");
    assert_eq!(game.turn() == Turn::Over(Outcome::Points), legal.is_empty(), "{game}");
    assert_eq!(game.empty_cells(), tiles.iter().filter(|&&tile| tile == 0).count());
    assert_eq!(Some(game.max_tile()), tiles.into_iter().max());
}

/// Boards with a narrow band of tiles, so that they merge, anywhere up to the largest.
fn random_boards(count: usize) -> impl Iterator<Item = Twenty48> {
    let mut rng = Rng::new(2048);
    (0..count).map(move |_| {
        let (lowest, band, gaps) = (1 + rng.below(17), 1 + rng.below(8), rng.below(4));
        position(array::from_fn(|cell| {
            let is_gap = cell != lowest % 16 && rng.below(4) < gaps;
            if is_gap { 0 } else { 1 << (lowest + rng.below(band)).min(17) }
        }))
    })
}

#[test]
fn slides_agree_with_plain_rules() {
    random_boards(sized(1500, 10_000)).for_each(|game| assert_plain_rules(&game));
    let played =
        (0..sized(8, 50)).flat_map(|seed| random_game(Twenty48::default(), seed, usize::MAX));
    played.filter(|game| game.turn() != Turn::Chance).for_each(|game| assert_plain_rules(&game));
}

#[test]
#[ignore = "parses and slides all 18⁴ rows"]
fn every_row_agrees_with_plain_rules() {
    for row in 1..18u32.pow(4) {
        assert_plain_rules(&top_row(
            [0, 1, 2, 3].map(|cell| 1 << (row / 18u32.pow(cell) % 18) & !1),
        ));
    }
}

#[test]
fn a_tile_merges_once_and_every_pair_merges() {
    let cases = [
        ([8, 8, 16, 0], Direction::Left, [16, 16, 0, 0], 16),
        ([2, 2, 2, 2], Direction::Right, [0, 0, 4, 4], 8),
        ([4, 64, 32, 32], Direction::Right, [0, 4, 64, 64], 64),
        ([16384; 4], Direction::Left, [32768, 32768, 0, 0], 65536),
        ([32768, 32768, 0, 0], Direction::Left, [65536, 0, 0, 0], 65536),
        ([65536, 0, 65536, 0], Direction::Left, [131072, 0, 0, 0], 131072),
        ([131072, 0, 131072, 0], Direction::Left, [131072, 131072, 0, 0], 0),
    ];
    for (row, direction, slid, points) in cases {
        let game = after(&top_row(row), &Move::Slide(direction));
        assert_eq!((&game.tiles()[..4], game.points(0)), (&slid[..], points as f32));
    }
}

#[test]
fn a_slide_that_moves_nothing_is_no_move() {
    let moves = top_row([2, 0, 0, 0]).legal_moves();
    assert_eq!(*moves, [Direction::Down, Direction::Right].map(Move::Slide));
}

#[test]
fn chance_fills_any_empty_cell_with_a_two_nine_times_in_ten() {
    let game = after(&top_row([0, 65536, 0, 4]), &Move::Slide(Direction::Left));
    let spawns = (2..16).flat_map(|cell| [4, 2].map(|tile| Move::Spawn { cell, tile }));
    assert_eq!(*game.legal_moves(), *spawns.clone().collect::<Vec<_>>());

    let total: f32 = spawns.clone().map(|spawn| game.weight(&spawn)).sum();
    for spawn in spawns {
        let Move::Spawn { cell, tile } = spawn else { unreachable!() };
        let tenths = if tile == 2 { 9.0 } else { 1.0 };
        assert_eq!(game.weight(&spawn) / total, tenths / 140.0);
        let (next, mut tiles) = (after(&game, &spawn), game.tiles());
        tiles[usize::from(cell)] = tile.into();
        assert_eq!((next.tiles(), next.turn()), (tiles, Turn::Player(0)));
    }
}

#[test]
fn perft_counts() {
    // Two tiles go on 16 and 15 cells. A slide is blocked if both are against that wall, or unequal
    // and stacked against it.
    let (openings, blocked) = (32 * 30, 4 * 3 * 4 + 4 * 2 * 2);
    let counts = [1, 2, 3].map(|depth| perft(&Twenty48::default(), depth));
    assert_eq!(counts, [32, openings, 4 * (openings - blocked)]);
}

#[test]
fn the_score_and_the_turn_are_part_of_the_key() {
    let key = |rest| parse::<Twenty48>(&format!("2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 {rest}")).key();
    let mut keys = ["2", "131072", "2\nscore: 4", "2\nnext: spawn"].map(key).to_vec();
    keys.sort_unstable();
    keys.dedup();
    assert_eq!(keys.len(), 4);
}

#[test]
fn random_play_scores_as_a_separate_simulation_did() {
    // The reference is 1093 with a deviation of 533, and 4 standard errors are allowed.
    let games = sized(300, 2000);
    let score = |seed| f64::from(play_out_randomly(seed).score());
    let mean = (0..games).map(score).sum::<f64>() / games as f64;
    assert!((mean - 1093.0).abs() < 4.0 * 533.0 / (games as f64).sqrt(), "{mean}");
}

fn play_out_randomly(seed: u64) -> Twenty48 {
    let (mut game, mut rng) = (Twenty48::default(), Rng::new(seed));
    while !is_over(&game) {
        let moves = game.legal_moves();
        let is_chance = game.turn() == Turn::Chance;
        game.play(&if is_chance {
            rng.roll(&game).unwrap()
        } else {
            moves[rng.below(moves.len())]
        });
    }
    game
}

#[test]
fn the_sums_follow_their_formulas() {
    for game in random_boards(1000) {
        let tiles = game.tiles().map(u64::from);
        let squares: u64 = tiles.iter().map(|tile| tile * tile).sum();
        let weights = [4, 8, 12, 16, 3, 6, 9, 12, 2, 4, 6, 8, 1, 2, 3, 4];
        let weighted: u64 = tiles.iter().zip(weights).map(|(tile, weight)| tile * weight).sum();
        assert_eq!(SumOfSquares::default().evaluate(&game, 0), squares as f32);
        assert_eq!(CornerWeights::default().evaluate(&game, 0), weighted as f32);
    }
}

fn plain_monotone(line: [f64; 4]) -> f64 {
    let tiles: Vec<f64> = line.into_iter().filter(|&rank| rank > 0.0).collect();
    let merges: usize = tiles.chunk_by(f64::eq).map(<[f64]>::len).filter(|&run| run > 1).sum();
    let disorder = |sign: f64| -> f64 {
        line.windows(2).map(|pair| (sign * (pair[0].powi(4) - pair[1].powi(4))).max(0.0)).sum()
    };
    200000.0 + 1600.0 * (4 - tiles.len()) as f64 + 800.0 * merges as f64
        - 22.0 * disorder(1.0).min(disorder(-1.0))
        - 11.0 * line.iter().map(|rank| rank.powf(3.5)).sum::<f64>()
}

#[test]
fn monotone_follows_its_terms_and_prefers_any_life_to_death() {
    let mut seen = [0; 3];
    for game in random_boards(sized(1000, 5000)) {
        let ranks = game.ranks().map(f64::from);
        let both_ways = [Direction::Left, Direction::Up].into_iter().flat_map(lines);
        let sum: f64 = both_ways.map(|cells| plain_monotone(cells.map(|cell| ranks[cell]))).sum();
        let value = f64::from(Monotone::default().evaluate(&game, 0));
        let (case, is_right) = match (is_over(&game), sum > 100_000.0) {
            (true, _) => (0, value == 0.0),
            (_, true) => (1, (value - sum).abs() < 2.0),
            _ => (2, value > 0.0 && value <= 100_000.0),
        };
        assert!(is_right, "{value} against {sum} for\n{game}");
        seen[case] += 1;
    }
    assert!(!seen.contains(&0), "{seen:?}");
}

#[test]
fn monotone_counts_the_chance_that_the_last_tile_kills() {
    // What lies beside the empty corner decides which new tiles can still merge.
    for (right, below, chance) in [(2, 4, 1.0), (2, 8, 0.9), (8, 4, 0.1), (8, 8, 0.0)] {
        let rows = format!(". {right} 16 32\n{below} 16 32 64\n16 32 64 128\n32 64 128 256");
        let value =
            |next| Monotone::default().evaluate(&parse(&format!("{rows}\nnext: {next}")), 0);
        assert!((value("spawn") / value("slide") - chance).abs() < 1e-6, "{rows}");
    }
}
