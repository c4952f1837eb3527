//! The moves that it chooses in games of every kind.

use plywise::games::connect_four::ConnectFour;
use plywise::prelude::*;
use plywise::search::{Positions, Predictions, Puct};
use proptest::prelude::{prop_assert, proptest};

use super::{shares, think};
use crate::common::seeded;
use crate::games::Digits;
use crate::graph::{Graph, Labels, Node, Shape, chance, choice, graphs, over, points};
use crate::networks::{Uniform, Untrained};
use crate::value;

/// A position at `at` that leads only to itself, so that nothing but its estimates is ever known.
fn endless(at: usize, estimates: [f32; 4]) -> Node {
    Node { estimates, ..choice(0, &[at]) }
}

fn by_labels(game: &Graph) -> [Report<usize>; 2] {
    let search = Puct::new(Uniform(Labels::default()), 1).playouts(600).batch(4);
    [false, true].map(|gumbel| think(&mut search.clone().gumbel(gumbel), game))
}

/// PUCT as the papers give it, for players who alternate.
#[derive(Default)]
struct PlainNode {
    prior: f32,
    visits: f32,
    /// For the player who moved here.
    sum: f32,
    children: Vec<PlainNode>,
}

fn plain_playout(node: &mut PlainNode, game: &mut Digits) -> f32 {
    let (policy, own) = opinion(game);
    let value = if node.visits == 0.0 {
        node.children = policy.map(|prior| PlainNode { prior, ..PlainNode::default() }).into();
        own
    } else {
        let bound = |child: &PlainNode| {
            let mean = if child.visits == 0.0 { own - 0.2 } else { child.sum / child.visits };
            mean + 1.25 * child.prior * node.visits.sqrt() / (1.0 + child.visits)
        };
        let bounds: Vec<f32> = node.children.iter().map(bound).collect();
        let best = (0..5).max_by(|&a, &b| bounds[a].total_cmp(&bounds[b])).unwrap();
        game.play(&game.legal_moves()[best]);
        plain_playout(&mut node.children[best], game)
    };
    (node.visits, node.sum) = (node.visits + 1.0, node.sum - value);
    -value
}

/// A policy, and the mover's value.
fn opinion(game: &Digits) -> ([f32; 5], f32) {
    let mut rng = Rng::new(game.key());
    let weights = [(); 5].map(|()| rng.fraction() as f32);
    (weights.map(|weight| weight / weights.iter().sum::<f32>()), rng.fraction() as f32 - 0.5)
}

#[test]
fn with_batches_of_one_the_visits_are_those_of_plain_puct() {
    let network = |batch: &Positions<Digits>, out: &mut Predictions| {
        for (game, _) in batch.iter() {
            let (policy, own) = opinion(game);
            out.push(policy, if game.played % 2 == 0 { [own, -own] } else { [-own, own] });
        }
        Ok(())
    };
    let mut root = PlainNode::default();
    (0..500).for_each(|_| _ = plain_playout(&mut root, &mut Digits::endless()));
    let report = think(&mut Puct::new(network, 1).playouts(500).batch(1), &Digits::endless());
    assert_eq!(report.shares().count(), 5);
    for (digit, share) in report.shares() {
        assert_eq!((share * 499.0).round(), root.children[digit.0 as usize].visits);
    }
    let best = &root.children[report.best_move().0 as usize];
    assert!((value(&report) - best.sum / best.visits).abs() < 1e-5);
}

#[test]
fn a_gamble_is_worth_its_mean() {
    let [good, bad, safe] =
        [(2, 0.9), (3, -0.9), (4, 0.2)].map(|(at, worth)| choice(0, &[at]).worth(worth));
    for (odds, best, mean) in [(9.0, 0, 0.72), (1.0, 1, 0.2)] {
        let dice = chance(&[(2, odds), (3, 1.0)]);
        let game =
            Graph::new(vec![choice(0, &[1, 4]), dice, good.clone(), bad.clone(), safe.clone()]);
        for report in by_labels(&game) {
            assert!(
                *report.best_move() == best && (value(&report) - mean).abs() < 0.1,
                "{report:?}"
            );
        }
    }
}

#[test]
fn an_extra_turn_is_the_same_player_s() {
    let ends = [(3, 0.8), (4, -0.8)].map(|(at, worth)| choice(0, &[at]).worth(worth));
    let turns = [choice(0, &[1, 2]), choice(1, &[3, 4]), choice(0, &[4, 3])];
    for report in by_labels(&Graph::new([&turns[..], &ends].concat())) {
        assert_eq!(report.line()[..2], [1, 1]);
    }
}

#[test]
fn each_of_three_players_follows_its_own_value() {
    // Player 1 could hurt player 0, but would rather help itself.
    let nodes = vec![
        choice(0, &[1, 2]),
        endless(1, [0.1, 0.0, 0.0, 0.0]),
        choice(1, &[3, 4]),
        endless(3, [-0.9, -0.5, 0.9, 0.0]),
        endless(4, [0.6, 0.6, -0.9, 0.0]),
    ];
    for report in by_labels(&Graph { teams: vec![0, 1, 2], ..Graph::new(nodes) }) {
        assert_eq!(report.line()[..2], [1, 1]);
    }
}

#[test]
fn a_lone_player_plays_for_points_of_any_size() {
    for scale in [1e-3, 1.0, 1e6] {
        // The better way looks the worse at first.
        let nodes = vec![
            choice(0, &[1, 2, 4]).worth(5.0 * scale),
            choice(0, &[1]).worth(5.0 * scale),
            choice(0, &[3]).worth(4.0 * scale),
            choice(0, &[3]).worth(9.0 * scale),
            points(6.0 * scale),
        ];
        for report in by_labels(&Graph { teams: vec![0], ..Graph::new(nodes) }) {
            assert!(*report.best_move() == 1 && value(&report) > 8.0 * scale, "{report:?}");
        }
    }
}

#[test]
fn a_proven_draw_is_taken_only_if_play_looks_no_better() {
    for (worth, best) in [(0.3, 1), (-0.3, 0)] {
        let game =
            Graph::new(vec![choice(0, &[1, 2]), over(Outcome::Draw), choice(1, &[2]).worth(worth)]);
        for report in by_labels(&game) {
            assert!(*report.best_move() == best && !report.is_proven());
            assert!(shares::<2>(&report)[best] >= 0.5, "{report:?}");
        }
    }
}

#[test]
fn a_proof_outweighs_a_network_that_is_sure_of_the_opposite() {
    let blind_to_the_first = |batch: &Positions<ConnectFour>, out: &mut Predictions| {
        for (_, columns) in batch.iter() {
            out.push(
                columns
                    .iter()
                    .map(|column| f32::from(column.index() == 6) + 1e-9 * column.index() as f32),
                [0.0; 2],
            );
        }
        Ok(())
    };
    for gumbel in [false, true] {
        let mut search =
            Puct::new(blind_to_the_first, 1).playouts(200).gumbel(gumbel).temperature(1.0);
        let win = think(&mut search, &"121212".parse().unwrap());
        assert_eq!((win.best_move().index(), win.score()), (0, Some(Score::win(1))));
        let block = think(&mut search, &"12121".parse().unwrap());
        assert_eq!(
            block.shares().map(|(mv, share)| (mv.index(), share)).collect::<Vec<_>>(),
            [(0, 1.0)]
        );
        assert_eq!(block.best_move().index(), 0);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn lines_are_legal_and_shares_sum_to_one_in_any_game(
        (game, _) in graphs(Shape { chance: true, cycles: true, hints: false }),
        options in 0..32usize,
    ) {
        let is_on = |bit: usize| options >> bit & 1 == 1;
        let game = Graph { repetition_draws: is_on(0), ..game };
        let search = Puct::new(Untrained::default(), 1).playouts(40).gumbel(is_on(1)).temperature(1.0);
        let mut search = search.memory(if is_on(2) { 2000 } else { 1 << 20 }).batch(if is_on(3) { 1 } else { 8 });
        for root in game.roots() {
            let reports = search.analyze(&root, &Limits::none(), if is_on(4) { 9 } else { 1 }).unwrap();
            prop_assert!((reports[0].shares().map(|(_, share)| share).sum::<f32>() - 1.0).abs() < 1e-5);
            for report in reports {
                let mut game = root.clone();
                prop_assert!(report.line().iter().all(|mv| game.try_play(mv).is_ok()));
            }
        }
    }
}
