//! `Solver` against the reference search, and against Pons's positions.

use std::ops::RangeInclusive;

use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::prelude::*;
use plywise::{Rng, StopReason};
use proptest::prelude::*;

use crate::after_line;
use crate::common::{reference_data, seeded, sized};
use crate::graph::{Graph, Labels, Shape, choice, graphs, over, points};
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

/// Checks a report that asked only who wins. `truth` is the value that its bounds are on, and `worth`
/// that of its move.
fn tells_the_outcome(report: &Report<usize>, truth: Score, worth: Score) {
    let (score, side) = (report.score().unwrap(), truth.cmp(&Score::DRAW));
    assert!(report.is_proven() && report.bounds().unwrap().contains(&truth), "{report:?}");
    assert_eq!([score.cmp(&Score::DRAW), worth.cmp(&Score::DRAW)], [side; 2], "{report:?}");
    assert!(if side.is_lt() { truth <= score } else { worth >= score }, "{report:?}");
}

/// Plays the solver's moves for the team that moves at `root`, against random ones. Returns the end
/// of the game and its distance, unless that is over 300 moves.
fn play_on(
    solver: &mut Solver<Graph, Labels>,
    root: &Graph,
    rng: &mut Rng,
) -> Option<(Graph, u32)> {
    let Turn::Player(player) = root.turn() else { unreachable!() };
    let mut game = root.clone();
    for moves in 0..300 {
        let Turn::Player(mover) = game.turn() else { return Some((game, moves)) };
        let edge = match game.team(mover) == game.team(player) {
            true => *solver.search(&game, &Limits::none()).unwrap().best_move(),
            false => rng.below(game.legal_moves().len()),
        };
        game.play(&edge);
    }
    None
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn asked_only_who_wins_it_tells_that_and_a_bound((game, labels) in graphs(Shape::default()), seed: u64) {
        let new = || Solver::new(labels.clone()).outcome_only(true);
        let mut solvers: [Box<dyn Analyze<Graph>>; 4] = [
            Box::new(new()),
            Box::new(new().memory(0)),
            Box::new(new().memory(200).random_ties(seed)),
            Box::new(Solver::new(Oracle(labels.clone())).outcome_only(true)),
        ];
        for root in game.roots().collect::<Vec<_>>().iter().rev().take(8) {
            let Turn::Player(player) = root.turn() else { unreachable!() };
            let scores = move_scores(root, &labels, 100);
            let truth = *scores.iter().max().unwrap();
            for solver in &mut solvers {
                let report = solver.search(root, &Limits::none()).unwrap();
                tells_the_outcome(&report, truth, scores[*report.best_move()]);
                let (end, moves) = (after_line(root, report.line()), report.line().len() as u32);
                let (score, result) = (report.score().unwrap(), leaf(&end, &labels, player, moves).score());
                prop_assert!(matches!(end.turn(), Turn::Over(_)));
                prop_assert!(result == score || result.cmp(&score) == score.cmp(&Score::DRAW), "{report:?}");
                let reports = solver.analyze(root, &Limits::none(), usize::MAX).unwrap();
                prop_assert_eq!(reports.len(), scores.len());
                for report in &reports {
                    tells_the_outcome(report, scores[*report.best_move()], scores[*report.best_move()]);
                }
            }
        }
    }

    #[test]
    fn at_every_interruption_the_bounds_hold_and_the_move_keeps_them((game, labels) in graphs(Shape::default()), outcome_only: bool, slice in 1..4u64) {
        for root in game.roots().take(3) {
            let scores = move_scores(&root, &labels, 100);
            for count in [1, usize::MAX] {
                let mut solver = Solver::new(labels.clone()).outcome_only(outcome_only);
                for _ in 0..40 {
                    let reports = solver.analyze(&root, &Limits::nodes(slice), count).unwrap();
                    for report in &reports {
                        let (bounds, worth) = (report.bounds().unwrap(), scores[*report.best_move()]);
                        let truth = if count == 1 { *scores.iter().max().unwrap() } else { worth };
                        prop_assert!(bounds.contains(&truth), "{report:?}");
                        prop_assert!(bounds.start().loss_in().is_some() || worth >= *bounds.start(), "{report:?}");
                    }
                    if reports[0].stop_reason() == StopReason::Proven {
                        break;
                    }
                }
            }
        }
    }

    #[test]
    fn a_win_of_any_length_arrives_though_the_game_has_cycles((game, labels) in graphs(Shape { cycles: true, ..Shape::default() }), seed: u64) {
        // Each player values the points in their own way, so one must make all the moves of a team.
        let game = Graph { teams: (0..game.teams.len()).collect(), ..game };
        let (mut rng, mut plain) = (Rng::new(seed), Engine::new(labels.clone()));
        for root in game.roots().take(4) {
            let (Turn::Player(player), truth) = (root.turn(), plain.search(&root, &Limits::nodes(1500)).unwrap()) else { unreachable!() };
            if !truth.is_proven() || truth.score() <= Some(Score::DRAW) {
                continue;
            }
            let mut solver = Solver::new(labels.clone()).outcome_only(true).memory([200, 1 << 20][rng.below(2)]);
            if rng.below(2) == 0 {
                solver = solver.random_ties(seed);
            }
            let promised = solver.search(&root, &Limits::none()).unwrap().score().unwrap();
            let result = play_on(&mut solver, &root, &mut rng).map(|(end, moves)| leaf(&end, &labels, player, moves).score());
            prop_assert!(promised > Score::DRAW && result >= Some(promised), "{promised} became {result:?}");
        }
    }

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

#[test]
fn a_win_comes_nearer_though_going_back_would_win_too() {
    // Player 0 may go back a room, or on. The last room ends the game by a win, or on points.
    for end in [over(Outcome::Win(0)), points(1.0)] {
        let mut rooms = vec![choice(0, &[1])];
        rooms.extend((1..12).map(|room| choice(0, &[room + 1, room - 1])));
        let game = Graph::new([rooms, vec![end]].concat());
        for seed in 0..4 {
            let solver = Solver::new(Labels::within(-1.0..=1.0)).outcome_only(true);
            let mut solver = if seed == 0 { solver } else { solver.random_ties(seed) };
            let promised = solver.search(&game, &Limits::none()).unwrap().score().unwrap();
            let (_, moves) = play_on(&mut solver, &game, &mut Rng::new(0)).expect("it goes round");
            assert!(moves <= promised.win_in().unwrap_or(36), "{promised} took {moves} moves");
        }
    }
}

#[test]
fn the_bounds_close_in_on_a_published_score_and_are_played_by() {
    let (mut narrowings, mut guarantees) = (0, 0);
    for (game, score) in pons("Test_L2_R2", sized(3, 40)) {
        let moves = Solver::new(Threats::default()).analyze(&game, &Limits::none(), 7).unwrap();
        let (mut solver, mut last) =
            (Solver::new(Threats::default()), Score::loss(1)..=Score::win(1));
        while last.start() < last.end() {
            let report = solver.search(&game, &Limits::nodes(200)).unwrap();
            let bounds = report.bounds().unwrap();
            assert!(bounds.contains(&score), "{report:?}");
            assert!(last.contains(bounds.start()) && last.contains(bounds.end()), "{report:?}");
            narrowings += u32::from(!report.is_proven() && bounds != last);
            if !report.is_proven() && *bounds.start() >= Score::DRAW {
                let played = moves.iter().find(|it| it.best_move() == report.best_move()).unwrap();
                assert!(played.score() >= Some(*bounds.start()), "{report:?}");
                guarantees += 1;
            }
            last = bounds;
        }
    }
    assert!(narrowings > 6 && guarantees > 0 || pons("Test_L2_R2", 1).is_empty());
}

#[test]
fn asked_only_who_wins_it_agrees_with_published_scores_in_fewer_nodes() {
    let positions = pons("Test_L2_R2", sized(4, 100));
    let mut nodes = [0; 2];
    for (game, score) in &positions {
        for (outcome_only, nodes) in [false, true].into_iter().zip(&mut nodes) {
            let mut solver = Solver::new(Threats::default()).outcome_only(outcome_only);
            let report = solver.search(game, &Limits::none()).unwrap();
            assert_eq!(
                report.score().unwrap().cmp(&Score::DRAW),
                score.cmp(&Score::DRAW),
                "{game}"
            );
            *nodes += report.nodes();
        }
    }
    assert!(nodes[1] < nodes[0] || positions.is_empty(), "{nodes:?}");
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
