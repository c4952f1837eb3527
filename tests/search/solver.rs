//! `Solver` against the reference search, and against Pons's positions.

use std::ops::RangeInclusive;

use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::prelude::*;
use plywise::{Rng, StopReason};
use proptest::prelude::*;

use crate::after_line;
use crate::common::{reference_data, seeded, sized};
use crate::graph::{Graph, Labels, Shape, graphs};
use crate::reference::{leaf, move_scores, value};

/// True hints, from the reference search: some bounds are tight, and some bad moves are left out.
struct Oracle(Labels);

impl Evaluator<Graph> for Oracle {
    fn evaluate(&mut self, game: &Graph, player: Player) -> f32 {
        self.0.evaluate(game, player)
    }
    fn range(&self) -> Option<RangeInclusive<f32>> {
        self.0.range()
    }
    fn bounds(&mut self, game: &Graph, player: Player) -> Option<RangeInclusive<Score>> {
        let truth = value(game, &self.0, player, 100, 0).score();
        match game.at % 5 {
            0 => Some(truth..=truth),
            1 => Some(truth..=Score::win(1)),
            2 => Some(Score::loss(1)..=truth),
            _ => None,
        }
    }
}

fn solves(solver: &mut impl Analyze<Graph>, root: &Graph, labels: &Labels, has_chance: bool) {
    let Turn::Player(player) = root.turn() else { unreachable!() };
    let scores = move_scores(root, labels, 100);
    let report = solver.search(root, &Limits::none()).unwrap();
    assert!(report.is_proven());
    assert_eq!(report.score(), scores.iter().copied().max());
    assert_eq!(report.score(), Some(scores[*report.best_move()]));
    let end = after_line(root, report.line());
    if !has_chance {
        assert!(matches!(end.turn(), Turn::Over(_)));
        let moves = report.line().len() as u32;
        assert_eq!(report.score(), Some(leaf(&end, labels, player, moves).score()));
    }
    let reports = solver.analyze(root, &Limits::none(), usize::MAX).unwrap();
    assert_eq!(reports.len(), scores.len());
    assert!(reports.is_sorted_by_key(|report| -report.score().unwrap()));
    assert!(reports.iter().all(|report| report.score() == Some(scores[*report.best_move()])));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn it_gives_the_true_value_and_a_line_to_it((game, labels) in graphs(Shape::default()), seed: u64) {
        let mut rng = Rng::new(seed);
        let new = || Solver::new(labels.clone());
        let mut solvers = [new(), new().memory(0), new().memory(200), new().random_ties(seed)];
        let mut hinted = Solver::new(Oracle(labels.clone()));
        for root in game.roots().collect::<Vec<_>>().iter().rev().take(12) {
            for solver in &mut solvers {
                let cut_short = solver.search(root, &Limits::nodes(rng.below(40) as u64)).unwrap();
                after_line(root, cut_short.line());
                solves(solver, root, &labels, false);
            }
            solves(&mut hinted, root, &labels, false);
        }
    }

    #[test]
    fn in_a_game_with_cycles_it_proves_only_what_is_true((game, labels) in graphs(Shape { cycles: true, ..Shape::default() })) {
        // A forced result needs no position twice, so no more moves than there are positions.
        let (mut solver, mut plain) = (Solver::new(labels.clone()), Engine::new(labels).exact_depth(true));
        for root in game.roots().take(3) {
            let report = solver.search(&root, &Limits::nodes(sized(1500, 8000))).unwrap();
            after_line(&root, report.line());
            let limits = Limits::depth(game.nodes.len() as u32).with_nodes(sized(1500, 8000));
            let truth = plain.search(&root, &limits).unwrap();
            if truth.is_proven() && report.is_proven() {
                prop_assert_eq!(report.score(), truth.score());
            }
            let is_forced = |report: &Report<usize>| report.is_proven() && report.score().unwrap().value().is_infinite();
            if truth.stop_reason() != StopReason::Nodes {
                prop_assert!(!is_forced(&report) || is_forced(&truth));
            }
        }
    }

    #[test]
    fn it_gives_the_true_value_with_chance((game, labels) in graphs(Shape { chance: true, ..Shape::default() })) {
        let mut solver = Solver::new(labels.clone());
        for root in game.roots().collect::<Vec<_>>().iter().rev().take(12) {
            solves(&mut solver, root, &labels, true);
        }
    }
}

fn random_position(rng: &mut Rng, plies: u32) -> ConnectFour {
    let mut game = ConnectFour::default();
    while game.plies() < plies {
        let mut children: Vec<_> =
            game.legal_moves().iter().map(|column| after_line(&game, &[*column])).collect();
        children.retain(|child| matches!(child.turn(), Turn::Player(_)));
        game = if children.is_empty() {
            Default::default()
        } else {
            children[rng.below(children.len())]
        };
    }
    game
}

#[test]
fn connect_four_hints_hold_along_good_and_bad_play() {
    let mut rng = Rng::new(4);
    let (mut plain, mut hinted) = (Engine::default(), Solver::new(Threats::default()));
    for round in 0..sized(150, 1500) {
        let game = random_position(&mut rng, 26 + round % 15);
        let Turn::Player(mover) = game.turn() else { unreachable!() };
        let reports = plain.analyze(&game, &Limits::none(), usize::MAX).unwrap();
        let truth = reports[0].score().unwrap();
        assert!(Threats::default().bounds(&game, mover).unwrap().contains(&truth), "{game}");
        assert!(Threats::default().bounds(&game, 1 - mover).unwrap().contains(&-truth), "{game}");
        let mut useful = Moves::new();
        Threats::default().useful_moves(&game, &mut useful);
        let mut best = reports.iter().filter(|report| report.score() == Some(truth));
        assert!(best.any(|report| useful.contains(report.best_move())), "{game}");
        assert_eq!(hinted.search(&game, &Limits::none()).unwrap().score(), Some(truth), "{game}");
    }
}

#[test]
fn mirror_images_share_a_symmetric_key_and_others_do_not() {
    let key = |columns: &str| Threats::default().symmetric_key(&columns.parse().unwrap());
    assert_eq!(key("1123456"), key("7765432"));
    assert_eq!(key("3333331"), key("5555557"));
    assert_ne!(key("12"), key("21"));
    assert_ne!(key("12"), key("72"));
}

#[test]
fn an_interrupted_solver_gives_a_sensible_move_and_goes_on_later() {
    let game: ConnectFour = "52753311433677442422121".parse().unwrap();
    let whole = Solver::default().search(&game, &Limits::none()).unwrap();
    let (mut solver, slice) = (Solver::default(), whole.nodes() / 4);
    let first = solver.search(&game, &Limits::nodes(slice)).unwrap();
    assert_eq!((first.stop_reason(), first.nodes()), (StopReason::Nodes, slice));
    assert!(first.depth() > 0 && !first.is_proven());
    let mut slices = (0..12).map(|_| solver.search(&game, &Limits::nodes(slice)).unwrap());
    assert_eq!(slices.find(Report::is_proven).unwrap().score(), whole.score());
}

/// The first `count` positions of one of Pons's sets, with their scores.
pub fn pons(set: &str, count: usize) -> Vec<(ConnectFour, Score)> {
    let Some(path) = reference_data(&format!("connect4/{set}")) else { return Vec::new() };
    let read = |line: &str| {
        let (columns, score) = line.split_once(' ').unwrap();
        let (plies, score) = (columns.len() as i32, score.trim().parse::<i32>().unwrap());
        // A score of n is a win with the winner's n-th last disc, of 21.
        let moves = |winner: i32| (2 * (21 - score.abs()) + 1 + winner - plies) as u32;
        let score = match score {
            0 => Score::DRAW,
            1.. => Score::win(moves(plies % 2)),
            _ => Score::loss(moves(1 - plies % 2)),
        };
        (columns.parse().unwrap(), score)
    };
    std::fs::read_to_string(path).unwrap().lines().take(count).map(read).collect()
}

fn solves_pons(sets: &[(&str, usize)]) {
    let mut solver = Solver::new(Threats::default());
    for (game, score) in sets.iter().flat_map(|&(set, count)| pons(set, count)) {
        assert_eq!(solver.search(&game, &Limits::none()).unwrap().score(), Some(score), "{game}");
    }
}

#[test]
fn pons_positions() {
    solves_pons(&[
        ("Test_L3_R1", sized(300, 1000)),
        ("Test_L2_R1", sized(40, 1000)),
        ("Test_L1_R1", sized(10, 300)),
        ("Test_L2_R2", sized(2, 60)),
    ]);
}

#[test]
#[ignore = "takes minutes"]
fn all_of_the_five_easier_sets() {
    let sets = ["Test_L3_R1", "Test_L2_R1", "Test_L1_R1", "Test_L2_R2", "Test_L1_R2"];
    solves_pons(&sets.map(|set| (set, 1000)));
}
