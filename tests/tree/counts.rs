//! The known counts of tic-tac-toe and Connect Four.

use std::collections::{HashMap, HashSet};

use plywise::games::connect_four::ConnectFour;
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::prelude::*;
use plywise::tree::{Next, NodeKind, Tracer, perft, walk};

use crate::common::sized;

const NODES: [u64; 10] = [1, 9, 72, 504, 3024, 15120, 54720, 148_176, 200_448, 127_872];

/// The index of X's wins, O's wins or draws.
fn ending(game: &TicTacToe) -> Option<usize> {
    match game.turn() {
        Turn::Over(Outcome::Win(winner)) => Some(winner),
        Turn::Over(Outcome::Loss(loser)) => Some(1 - loser),
        Turn::Over(_) => Some(2),
        _ => None,
    }
}

fn endings<'a>(games: impl Iterator<Item = &'a TicTacToe>) -> [usize; 3] {
    let mut counts = [0; 3];
    games.filter_map(ending).for_each(|kind| counts[kind] += 1);
    counts
}

/// The least of the board's eight images.
fn canonical(game: &TicTacToe) -> Option<[Option<Player>; 9]> {
    let turned = |board: &[_; 9]| Some([6, 3, 0, 7, 4, 1, 8, 5, 2].map(|cell| board[cell]));
    let turns = std::iter::successors(Some(std::array::from_fn(|cell| game.mark(cell))), turned);
    turns
        .take(4)
        .flat_map(|board| [board, [2, 1, 0, 5, 4, 3, 8, 7, 6].map(|cell| board[cell])])
        .min()
}

#[test]
fn perft_matches() {
    let counts: Vec<u64> = (0..=10).map(|n| perft(&TicTacToe::default(), n).unwrap()).collect();
    assert_eq!(counts, [&NODES[..], &[0]].concat());
    for (length, count) in (6..=sized(7, 8)).zip([117_649, 823_536, 5_673_234]) {
        assert_eq!(perft(&ConnectFour::default(), length).unwrap(), count);
    }
}

#[test]
fn the_whole_tree_and_its_games() {
    let (mut nodes, mut games) = ([0; 10], [[0; 3]; 10]);
    let total = walk(&TicTacToe::default(), &Limits::none(), |game, ply| {
        nodes[ply] += 1;
        ending(game).into_iter().for_each(|kind| games[ply][kind] += 1);
        Next::Descend
    });
    assert_eq!((total.unwrap(), nodes), (549_946, NODES));
    assert_eq!(
        games[5..],
        [[1440, 0, 0], [0, 5328, 0], [47952, 0, 0], [0, 72576, 0], [81792, 0, 46080]]
    );
    let totals = [0, 1, 2].map(|kind| games.iter().map(|ply| ply[kind]).sum::<u32>());
    assert_eq!(totals, [131_184, 77_904, 46_080]);
}

#[test]
fn distinct_positions_with_and_without_symmetry() {
    let (mut positions, mut by_ply) = (HashSet::new(), [0; 10]);
    walk(&TicTacToe::default(), &Limits::none(), |game, ply| {
        if !positions.insert(*game) {
            return Next::Skip;
        }
        by_ply[ply] += 1;
        Next::Descend
    })
    .unwrap();
    assert_eq!(by_ply, [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]);
    assert_eq!((positions.len(), endings(positions.iter())), (5478, [626, 316, 16]));
    let classes: HashMap<_, _> = positions.iter().map(|game| (canonical(game), *game)).collect();
    assert_eq!((classes.len(), endings(classes.values())), (765, [91, 44, 3]));
}

#[test]
fn the_odds_of_random_play() {
    // Each game in 9! parts: the orders of the cells that it leaves empty.
    let mut parts = [0; 3];
    walk(&TicTacToe::default(), &Limits::none(), |game, ply| {
        ending(game).into_iter().for_each(|kind| parts[kind] += (1..=9 - ply).product::<usize>());
        Next::Descend
    })
    .unwrap();
    assert_eq!(parts, [362_880 * 737 / 1260, 362_880 * 121 / 420, 362_880 * 8 / 63]);
}

/// Tic-tac-toe in which every win is worth the same, as in the textbooks.
#[derive(Clone, Hash, Default)]
struct Flat(TicTacToe);

impl Game for Flat {
    type Move = u8;

    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        ending(&self.0).map_or(self.0.turn(), |_| Turn::Over(Outcome::Points))
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        self.0.moves(moves);
    }
    fn play(&mut self, cell: &u8) {
        self.0.play(cell);
    }
    fn points(&self, player: Player) -> f32 {
        f32::from(ending(&self.0) == Some(player))
    }
}

#[test]
fn alpha_beta_visits_the_textbook_number_of_nodes() {
    let report = AlphaBeta::new(eval::Points).search(&Flat::default(), &Limits::none()).unwrap();
    assert_eq!((report.score(), report.nodes()), (Some(Score::DRAW), 18_297));
}

/// The window (−1, 1) is the infinite one, less whatever follows a move that wins for its mover.
#[test]
fn the_trace_gives_the_count_for_the_narrow_window() {
    let mut tracer = Tracer::alpha_beta(eval::Points).node_cap(usize::MAX);
    let trace = tracer.trace(&Flat::default(), &Limits::none()).unwrap();
    let nodes = trace.nodes();
    let (mut pending, mut count) = (vec![&nodes[0]], 0);
    while let Some(node) = pending.pop() {
        count += 1;
        let best = Score::estimate(if node.kind() == NodeKind::Max { 1.0 } else { -1.0 });
        for child in nodes[node.children()].iter().filter(|child| !child.is_pruned()) {
            pending.push(child);
            if child.value() == best {
                break;
            }
        }
    }
    assert_eq!(count, 16_811);
}
