use std::collections::HashSet;

use plywise::Error;
use plywise::games::twenty48::{Network, Twenty48};
use plywise::learn::{Cells, Learned, Model, NTuple};
use plywise::prelude::*;

#[derive(Clone, Hash)]
struct Board(Vec<u8>);

impl Game for Board {
    type Move = ();

    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        Turn::Player(0)
    }
    fn moves(&self, moves: &mut Moves<()>) {
        moves.push(());
    }
    fn play(&mut self, (): &()) {}
}

fn network(cells: Cells, tuples: &[&[usize]]) -> Result<NTuple<Board>, Error> {
    NTuple::new(cells, tuples, |board: &Board, _| board.0.clone())
}

fn selected<G: Game>(network: &NTuple<G>, game: &G) -> Vec<u32> {
    let mut indices = Vec::new();
    network.read(game, 0, &mut indices);
    indices.sort_unstable();
    indices
}

fn random_board(rng: &mut Rng, cells: usize, values: usize) -> Board {
    Board((0..cells).map(|_| rng.below(values) as u8).collect())
}

#[test]
fn each_pattern_has_a_weight_of_its_own() {
    for values in [2, 3, 4, 12, 16, 18] {
        let network = network(Cells::new(3, values), &[&[2, 0, 1], &[0, 1, 2]]).unwrap();
        let digits = |n: usize| [1, values, values * values].map(|unit| (n / unit % values) as u8);
        let boards = (0..values.pow(3)).map(|n| Board(digits(n).to_vec()));
        let indices: HashSet<u32> = boards.flat_map(|board| selected(&network, &board)).collect();
        assert_eq!(network.weight_count(), 2 * values.pow(3));
        assert_eq!(indices, (0..network.weight_count() as u32).collect());
    }
}

/// Saved weights depend on this order. Up to 16 cells of 16 values may take a vector path.
#[test]
fn every_processor_numbers_the_weights_alike() {
    let mut rng = Rng::new(1);
    for (cells, values) in [(9, 16), (16, 16), (17, 16), (16, 3), (16, 8)] {
        let mut order: Vec<usize> = (0..cells).collect();
        let mut tuple = |length: usize| {
            rng.shuffle(&mut order);
            order[..length].to_vec()
        };
        let tuples = [7, 1, 2, 3, 4, 5, 6, 7, 3, 5, 4].map(&mut tuple);
        let network = network(Cells::new(cells, values), &tuples.each_ref().map(|t| &t[..]));
        let (network, base) = (network.unwrap(), values as u32);
        for _ in 0..200 {
            let (board, mut table) = (random_board(&mut rng, cells, values), 0);
            let expected = tuples.each_ref().map(|tuple| {
                let held = || tuple.iter().rev().map(|&cell| u32::from(board.0[cell]));
                let low = if base % 4 == 0 { 4 } else { 1 };
                let high = held().fold(0, |number, value| number * (base / low) + value / low);
                let index = table + held().fold(high, |number, value| number * low + value % low);
                table += base.pow(tuple.len() as u32);
                index
            });
            assert_eq!(selected(&network, &board), expected);
        }
    }
}

#[test]
fn symmetric_positions_select_the_same_weights() {
    let mut rng = Rng::new(2);
    for (side, values) in [(4, 16), (5, 3)] {
        let network = network(Cells::square(side, values), &[&[0, 1, 2, 6], &[1, 5]]).unwrap();
        for _ in 0..100 {
            let board = random_board(&mut rng, side * side, values);
            let rows = || board.0.chunks(side).rev();
            let flipped = Board(rows().flatten().copied().collect());
            let turned = Board((0..side).flat_map(|x| rows().map(move |row| row[x])).collect());
            assert_eq!(selected(&network, &board).len(), 16);
            assert_eq!(selected(&network, &board), selected(&network, &flipped));
            assert_eq!(selected(&network, &board), selected(&network, &turned));
        }
    }
}

#[test]
fn a_view_that_does_not_fit_is_nan() {
    for values in [3, 16] {
        let network = network(Cells::new(2, values), &[&[0], &[1]]).unwrap().optimistic(5.0);
        let mut learned = Learned::for_points(network).unwrap();
        for cells in [vec![0], vec![0, 0, 0], vec![0, values as u8], vec![128, 0]] {
            assert_eq!(learned.evaluate(&Board(vec![2, 1]), 0), 5.0);
            assert!(learned.evaluate(&Board(cells), 0).is_nan());
        }
    }
}

#[test]
fn bad_networks_say_what_is_wrong() {
    let nine = || Cells::new(9, 16);
    let shuffles =
        nine().symmetry(|cell| (cell + 1) % 9).symmetry(|c| if c < 2 { 1 - c } else { c });
    let cases: [(Cells, &[&[usize]], &str); 11] = [
        (nine(), &[], "0 tuples"),
        (nine(), &[&[0], &[]], "tuple 2 is empty"),
        (nine(), &[&[9]], "has cell 9, but the last is 8"),
        (nine(), &[&[3, 1, 3]], "cell 3 twice"),
        (nine(), &[&[0, 1, 2, 3, 4, 5, 6, 7]], "beyond 2147483648 weights"),
        (nine().symmetry(|cell| cell + 1), &[&[0]], "symmetry 1 takes no cell to cell 0"),
        (shuffles, &[&[0]], "more than 256"),
        (Cells::new(9, 1), &[&[0]], "1 values"),
        (Cells::square(0, 3), &[&[0]], "0 cells"),
        (Cells::square(100, 3), &[&[0]], "10000 cells"),
        (Cells::square(usize::MAX, 3), &[&[0]], "1 to 4096"),
    ];
    for (cells, tuples, cause) in cases {
        let message = network(cells, tuples).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_2048_networks_see_huge_tiles_as_32768() {
    let board = |tile| format!("{tile} 2 0 0/0 4 0 0/0 0 0 0/0 0 8 {tile}").parse::<Twenty48>();
    let indices = |tile: u32| selected(&Network::FourSixes.model(), &board(tile).unwrap());
    assert_eq!(indices(32768).len(), 32);
    assert_eq!(indices(65536), indices(32768));
    assert_eq!(indices(131072), indices(32768));
    assert_ne!(indices(16384), indices(32768));
}

/// Saved weights load only under an equal description, whose checksum covers every tuple.
#[test]
fn the_2048_networks_keep_their_released_descriptions() {
    let networks = [Network::Small, Network::FourSixes, Network::EightSixes];
    assert_eq!(
        networks.map(|network| network.model().description()),
        [
            "5 tuples in 8 symmetries on 16 cells of 16 values, layout 7ee99bbf",
            "4 tuples in 8 symmetries on 16 cells of 16 values, layout 429c56ce",
            "8 tuples in 8 symmetries on 16 cells of 16 values, layout d536b648"
        ]
    );
}
