use plywise::Rng;
use plywise::prelude::*;
use proptest::prelude::*;

use crate::common::seeded;
use crate::estimate;
use crate::graph::{Graph, Labels, Shape, choice, graphs, over, points};

fn drawing(game: Graph) -> Graph {
    Graph { repetition_draws: true, ..game }
}

/// The positions from which `player`'s team can force a win without entering one of `played`.
fn winning(game: &Graph, player: Player, played: &[usize]) -> Vec<bool> {
    let is_ally = |other: Player| game.teams[other] == game.teams[player];
    let mut wins = vec![false; game.nodes.len()];
    for _ in 0..game.nodes.len() {
        for (at, node) in game.nodes.iter().enumerate() {
            let mut children = node.edges.iter().map(|edge| wins[edge.0]);
            wins[at] = match node.turn {
                Turn::Over(Outcome::Win(winner)) => is_ally(winner),
                Turn::Over(Outcome::Loss(loser)) => !is_ally(loser),
                Turn::Player(_) if played.contains(&at) => false,
                Turn::Player(mover) if is_ally(mover) => children.any(|wins| wins),
                Turn::Player(_) => children.all(|wins| wins),
                _ => false,
            };
        }
    }
    wins
}

#[test]
fn a_lost_player_takes_the_repetition() {
    let game =
        Graph::new(vec![choice(0, &[2, 1]).worth(-5.0), choice(1, &[0]).worth(-5.0), points(-3.0)]);
    let search = |game| Engine::new(Labels::default()).search(&game, &Limits::depth(2)).unwrap();
    assert_eq!(search(game.clone()).score(), Some(estimate(-3.0)));
    let report = search(drawing(game));
    assert_eq!(
        (report.score(), report.line(), report.is_proven()),
        (Some(Score::DRAW), &[1, 0][..], true)
    );
}

#[test]
fn a_win_in_the_table_does_not_survive_its_line_being_played() {
    // The only win from 0 passes through 3.
    let nodes = vec![
        choice(0, &[5, 1]),
        choice(1, &[2]),
        choice(0, &[3]),
        choice(0, &[4, 0]),
        over(Outcome::Win(0)),
        points(-1.0),
    ];
    let game = drawing(Graph::new(nodes));
    let mut engine = Engine::new(Labels::default());
    assert_eq!(engine.search(&game, &Limits::none()).unwrap().score(), Some(Score::win(4)));
    engine.observe(&game.at(3), &1);
    assert_eq!(engine.search(&game, &Limits::none()).unwrap().score(), Some(Score::DRAW));
    engine.reset(0);
    assert_eq!(engine.search(&game, &Limits::none()).unwrap().score(), Some(Score::win(4)));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn along_any_game_a_claimed_win_is_real((game, labels) in graphs(Shape { cycles: true, ..Shape::default() }), seed: u64) {
        let (mut game, mut rng, mut played) = (drawing(game), Rng::new(seed), vec![]);
        let mut engine = Engine::new(labels);
        while let (Turn::Player(player), true) = (game.turn(), played.len() < 12) {
            played.push(game.at);
            let report = engine.search(&game, &Limits::depth(1 + rng.below(9) as u32)).unwrap();
            if report.score().unwrap().win_in().is_some() {
                prop_assert!(winning(&game, player, &played)[game.child(*report.best_move()).at]);
            }
            let mv = rng.roll(&game).unwrap();
            engine.observe(&game, &mv);
            game.play(&mv);
        }
    }
}

#[test]
fn no_result_is_taken_from_before_a_move_was_played() {
    // The long line passes through 6. It looks bad, so it is a side line, where the table answers.
    let line = |winner, otherwise| {
        let mut nodes = vec![choice(0, &[8, 1])];
        nodes.extend((1..7).map(|at| choice(at % 2, &[at + 1, at + 1]).worth(-5.0)));
        nodes.extend([over(Outcome::Win(winner)), points(otherwise), choice(0, &[0])]);
        drawing(Graph::new(nodes))
    };
    for (game, before, after) in
        [(line(0, 0.5), Score::win(7), estimate(0.5)), (line(1, -0.5), estimate(-0.5), Score::DRAW)]
    {
        let searches: [Box<dyn Search<Graph>>; 2] =
            [Box::new(Engine::new(Labels::default())), Box::new(Solver::new(Labels::default()))];
        for mut search in searches {
            for (played, expected) in [(9, before), (6, after)] {
                search.observe(&game.at(played), &0);
                assert_eq!(
                    search.search(&game, &Limits::depth(8)).unwrap().score(),
                    Some(expected)
                );
            }
        }
    }
}
