use std::collections::BTreeSet;

use plywise::Error;
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::prelude::*;
use plywise::search::Precomputed;
use plywise::tree::{Next, walk};
use proptest::prelude::*;

use crate::common::{seeded, sized};
use crate::graph::{Graph, Labels, Shape, chance, choice, graphs, over, points};
use crate::walks::Countdown;

fn build(game: &Graph, labels: &Labels) -> Result<Precomputed<Graph>, Error> {
    Precomputed::builder(labels.clone()).build(game, &Limits::none())
}

fn refusal<T>(result: Result<T, Error>) -> Error {
    result.err().expect("not refused")
}

fn children(game: &Graph) -> impl Iterator<Item = (usize, f32)> {
    let is_chance = game.turn() == Turn::Chance;
    game.node().edges.iter().copied().filter(move |edge| !is_chance || edge.1 > 0.0)
}

/// The nodes that one or more moves lead to.
fn beyond(game: &Graph) -> BTreeSet<usize> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![game.at]);
    while let Some(at) = pending.pop() {
        pending.extend(children(&game.at(at)).map(|edge| edge.0).filter(|&at| seen.insert(at)));
    }
    seen
}

fn one_move_later(score: Score) -> Score {
    let win = score.win_in().map(|moves| Score::win(moves + 1));
    win.or(score.loss_in().map(|moves| Score::loss(moves + 1))).unwrap_or(score)
}

/// A node's value from its children's, straight from the definition.
fn back_up(game: &Graph, labels: &Labels, player: Player, values: &[Score]) -> Score {
    let (low, high) = labels.range.clone().unwrap().into_inner();
    let is_ours = |other| game.team(other) == game.team(player);
    let result = |won| if won { Score::win(0) } else { Score::loss(0) };
    let scores = || children(game).map(|(child, _)| values[child]);
    let (least, most) =
        (scores().min().unwrap_or(Score::DRAW), scores().max().unwrap_or(Score::DRAW));
    match game.turn() {
        Turn::Over(Outcome::Win(winner)) => result(is_ours(winner)),
        Turn::Over(Outcome::Loss(loser)) => result(!is_ours(loser)),
        Turn::Over(Outcome::Draw) => Score::DRAW,
        Turn::Over(Outcome::Points) => {
            Score::estimate(game.points(player).clamp(low, high)).unwrap()
        }
        Turn::Player(mover) => one_move_later(if is_ours(mover) { most } else { least }),
        Turn::Chance if least.win_in().is_some() => least,
        Turn::Chance if most.loss_in().is_some() => most,
        Turn::Chance => {
            let worth = |score: Score| match score.value() {
                forced if forced.is_infinite() => f64::from(forced.clamp(low, high)),
                estimate => f64::from(estimate),
            };
            let sum: f64 = children(game).map(|(at, w)| f64::from(w) * worth(values[at])).sum();
            let total: f64 = children(game).map(|edge| f64::from(edge.1)).sum();
            Score::estimate((sum / total) as f32).unwrap()
        }
    }
}

/// Value iteration from all draws. Chance is held still meanwhile and updated between rounds, or a
/// mean of unfinished values could go round a cycle for ever.
fn iterate(game: &Graph, labels: &Labels, player: Player) -> Vec<Score> {
    let sweep = |values: &[Score], of_chance: bool| -> Vec<Score> {
        let next = |game: Graph| match (game.turn() == Turn::Chance, of_chance) {
            (true, false) => values[game.at],
            (false, true) => Score::DRAW,
            _ => back_up(&game, labels, player, values),
        };
        (0..values.len()).map(|at| next(game.at(at))).collect()
    };
    let size = game.nodes.len();
    let rounds = game.nodes.iter().filter(|node| node.turn == Turn::Chance).count();
    (0..=rounds).fold(vec![Score::DRAW; size], |values, _| {
        (0..=size).fold(sweep(&values, true), |values, _| sweep(&values, false))
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn it_equals_minimax_without_cycles(
        (game, labels) in graphs(Shape { chance: true, ..Shape::default() }),
    ) {
        let mut table = build(&game, &labels)?;
        let reachable = beyond(&game);
        prop_assert_eq!(table.positions(), reachable.len() + 1);
        for root in game.roots().filter(|root| root.at == 0 || reachable.contains(&root.at)) {
            let scores = |search: &mut dyn Analyze<Graph>| {
                let reports = search.analyze(&root, &Limits::none(), usize::MAX).unwrap();
                reports.iter().map(|report| (*report.best_move(), report.score())).collect::<Vec<_>>()
            };
            prop_assert_eq!(scores(&mut table), scores(&mut Minimax::new(labels.clone())));
        }
    }

    #[test]
    fn it_equals_value_iteration_with_cycles(
        (game, labels) in any::<bool>()
            .prop_flat_map(|chance| graphs(Shape { chance, cycles: true, hints: false })),
    ) {
        let reachable: Vec<Graph> = beyond(&game).into_iter().chain([0]).map(|at| game.at(at)).collect();
        if reachable.iter().any(|game| game.turn() == Turn::Chance && beyond(game).contains(&game.at)) {
            let is_refused = matches!(refusal(build(&game, &labels)), Error::RecurringChance { .. });
            prop_assert!(is_refused);
            return Ok(());
        }
        let table = build(&game, &labels)?;
        for player in 0..game.players() {
            let values = iterate(&game, &labels, player);
            for position in &reachable {
                prop_assert_eq!(table.value(position, player), Some(values[position.at]));
            }
        }
    }

    #[test]
    fn whoever_is_ahead_collects(
        (game, labels) in graphs(Shape { cycles: true, ..Shape::default() }),
        seed: u64,
    ) {
        let mut table = build(&game, &labels)?.random_ties(seed);
        let mut rng = plywise::Rng::new(seed);
        let Turn::Player(player) = game.turn() else { unreachable!() };
        let promised = table.value(&game, player).unwrap();
        let mut game = game;
        for _ in 0..game.nodes.len() * 4 {
            let Turn::Player(mover) = game.turn() else { break };
            // Team-mates may value the endings differently, which is beside the point here.
            if mover != player && game.team(mover) == game.team(player) {
                return Ok(());
            }
            let choice = table.search(&game, &Limits::none())?;
            game.try_play(&if mover == player { *choice.best_move() } else { rng.roll(&game)? })?;
        }
        let is_over = matches!(game.turn(), Turn::Over(_));
        prop_assert!(is_over || promised <= Score::DRAW);
        prop_assert!(table.value(&game, player).unwrap().value() >= promised.value());
    }
}

#[test]
fn a_gain_is_taken_rather_than_circled() {
    let game = Graph::new(vec![choice(0, &[0, 1, 2]), choice(1, &[0]), points(2.0)]);
    let table = build(&game, &Labels::default()).unwrap();
    for seed in 0..20 {
        let report = table.clone().random_ties(seed).search(&game, &Limits::none()).unwrap();
        assert_eq!((report.line(), report.score()), (&[2][..], Score::estimate(2.0)));
    }
}

#[test]
fn tic_tac_toe_is_solved_everywhere() {
    let start = TicTacToe::default();
    let mut table = Precomputed::new(&start).unwrap();
    assert_eq!((table.positions(), table.value(&start, 0)), (5478, Some(Score::DRAW)));
    let mut seen = BTreeSet::new();
    walk(&start, &Limits::none(), |game, _| {
        if matches!(game.turn(), Turn::Over(_)) || !seen.insert(game.key()) {
            return Next::Skip;
        }
        if game.legal_moves().len() > sized(6, 9) {
            return Next::Descend;
        }
        let expected = Minimax::default().search(game, &Limits::none()).unwrap();
        let report = table.search(game, &Limits::nodes(0)).unwrap();
        assert_eq!((report.line(), report.score()), (expected.line(), expected.score()));
        assert!(report.is_proven());
        Next::Descend
    })
    .unwrap();
    assert_eq!(seen.len(), 5478 - 958);
}

#[test]
fn ties_are_seeded() {
    let start = TicTacToe::default();
    let mut table = Precomputed::new(&start).unwrap().random_ties(0);
    let mut openings = || -> Vec<u8> {
        table.reset(5);
        (0..100).map(|_| *table.search(&start, &Limits::none()).unwrap().best_move()).collect()
    };
    assert_eq!(openings(), openings());
    assert_eq!(BTreeSet::from_iter(openings()).len(), 9);
}

#[test]
fn a_very_long_game_needs_no_stack() {
    let moves = sized(30_000, 200_000);
    let start = Countdown(moves);
    let report = Precomputed::new(&start).unwrap().search(&start, &Limits::none()).unwrap();
    assert_eq!((report.score(), report.line().len()), (Some(Score::win(moves)), 1000));
}

/// Take two or three until nothing is left. One left is a dead end.
#[derive(Clone, Hash)]
struct Pile(u8);

impl Game for Pile {
    type Move = u8;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.0 == 0 { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend(2..=self.0.min(3));
    }
    fn play(&mut self, taken: &u8) {
        self.0 -= taken;
    }
}

#[test]
fn a_lone_player_with_no_move_has_lost() {
    let mut table = Precomputed::new(&Pile(7)).unwrap();
    assert_eq!(table.value(&Pile(1), 0), Some(Score::loss(0)));
    assert_eq!(table.value(&Pile(7), 0), Some(Score::win(3)));
    let reports = table.analyze(&Pile(4), &Limits::none(), 2).unwrap();
    let found: Vec<_> = reports.iter().map(|it| (it.line(), it.score().unwrap())).collect();
    assert_eq!(found, [(&[2, 2][..], Score::win(2)), (&[3][..], Score::loss(1))]);
    // 4, 2, 0 and 1.
    assert_eq!(walk(&Pile(4), &Limits::none(), |_, _| Next::Descend).unwrap(), 4);
}

#[test]
fn caps_and_limits_are_honoured() {
    let (start, none) = (TicTacToe::default(), Limits::none());
    let builder = || Precomputed::builder(eval::Blind);
    assert!(builder().position_cap(5478).build(&start, &none).is_ok());
    let too_many = refusal(builder().position_cap(5477).build(&start, &none));
    assert!(matches!(too_many, Error::TooManyPositions { cap: 5477, .. }));
    assert!(matches!(
        builder().memory(10_000).build(&start, &none),
        Err(Error::OutOfMemory { .. })
    ));
    assert!(matches!(builder().build(&start, &Limits::nodes(5000)), Err(Error::LimitReached)));
}

#[test]
fn bad_positions_are_errors_that_name_the_place() {
    let labels = Labels::default();
    let stuck =
        Graph::new(vec![choice(0, &[3, 1]), choice(1, &[0, 3, 2]), choice(0, &[]), points(1.0)]);
    assert!(
        matches!(build(&stuck, &labels), Err(Error::NoMoves { place, .. }) if place == "after [1, 2]")
    );

    let dice = Graph::new(vec![
        choice(0, &[1]),
        chance(&[(2, 1.0), (3, 1.0)]),
        over(Outcome::Win(0)),
        points(0.0),
    ]);
    assert!(
        matches!(build(&dice, &labels), Err(Error::NoRange { place, .. }) if place == "after [0]")
    );

    let mut table = Precomputed::new(&Countdown(3)).unwrap();
    assert!(matches!(
        refusal(table.search(&Countdown(4), &Limits::none())),
        Error::UnknownPosition
    ));
    assert!(matches!(table.search(&Countdown(0), &Limits::none()), Err(Error::GameOver)));
    assert_eq!((table.value(&Countdown(4), 0), table.value(&Countdown(3), 1)), (None, None));
}

#[test]
fn the_memory_cap_is_close_to_what_a_build_takes() {
    let start: TicTacToe = "XO.......".parse().unwrap();
    let build =
        |bytes| Precomputed::builder(eval::Blind).memory(bytes).build(&start, &Limits::none());
    let peak = allocation_counter::measure(|| drop(build(usize::MAX).unwrap())).bytes_max as usize;
    assert!(build(peak).is_err() && build(5 * peak / 2).is_ok(), "{peak}");
}

#[test]
fn every_pass_of_a_build_counts_its_nodes_and_a_draw_is_as_deep_as_its_line() {
    let game = Graph::new(vec![choice(0, &[1]), choice(1, &[2]), over(Outcome::Draw)]);
    let build = |nodes| Precomputed::builder(eval::Blind).build(&game, &Limits::nodes(nodes));
    // Three positions and two moves in each of two passes, then the positions once for each player.
    assert!(matches!(build(15), Err(Error::LimitReached)));
    assert_eq!(build(16).unwrap().search(&game, &Limits::none()).unwrap().depth(), 2);
}
