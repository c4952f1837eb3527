//! Results that the tree proves.

use plywise::StopReason;
use plywise::prelude::*;
use plywise::search::Puct;
use proptest::prelude::{prop_assert, prop_assume, proptest};

use crate::common::seeded;
use crate::games::nim;
use crate::graph::{Graph, Labels, Node, Shape, chance, choice, graphs, over};
use crate::networks::Untrained;
use crate::{reference, value};

fn solve<G: Game>(game: &G, seed: u64) -> Report<G::Move> {
    let report = Mcts::new(seed).search(game, &Limits::nodes(2_000_000)).unwrap();
    assert!(report.is_proven() && report.stop_reason() == StopReason::Proven, "{report:?}");
    report
}

#[test]
fn nim_is_won_by_leaving_a_multiple_of_four() {
    for sticks in 1..=17 {
        let report = solve(&nim(sticks), sticks.into());
        if sticks % 4 == 0 {
            assert_eq!(report.score(), Some(Score::loss(sticks / 2)));
        } else {
            assert_eq!(*report.best_move(), sticks % 4);
            assert_eq!(report.score(), Some(Score::win(sticks / 4 * 2 + 1)));
        }
    }
}

#[test]
fn an_extra_turn_is_the_same_player_s() {
    let game = Graph::new(vec![
        choice(0, &[1, 2]),
        choice(1, &[3, 4]),
        choice(0, &[3, 4]),
        over(Outcome::Win(0)),
        over(Outcome::Win(1)),
    ]);
    let report = solve(&game, 1);
    assert_eq!((report.line(), report.score()), (&[1, 0][..], Some(Score::win(2))));
}

#[test]
fn each_of_three_players_plays_for_itself() {
    // Player 1 would rather draw than let player 2 win, although that would hurt player 0.
    let nodes = vec![
        choice(0, &[1, 2]),
        choice(1, &[3, 4]),
        choice(1, &[3, 5]),
        over(Outcome::Draw),
        over(Outcome::Win(2)),
        over(Outcome::Win(1)),
    ];
    let alone = Graph { teams: vec![0, 1, 2], ..Graph::new(nodes) };
    let report = solve(&alone, 1);
    assert_eq!((report.line(), report.score()), (&[0, 0][..], Some(Score::DRAW)));

    let allied = Graph { teams: vec![0, 0, 2], ..alone };
    let report = solve(&allied, 1);
    assert_eq!((report.line(), report.score()), (&[1, 1][..], Some(Score::win(2))));
}

#[test]
fn nothing_is_proven_where_a_beaten_player_picks_the_winner() {
    let nodes =
        vec![choice(0, &[1]), choice(1, &[2, 3]), over(Outcome::Win(0)), over(Outcome::Win(2))];
    let game = Graph { teams: vec![0, 1, 2], ..Graph::new(nodes) };
    assert!(!Mcts::new(1).search(&game, &Limits::nodes(1000)).unwrap().is_proven());
}

/// The same game of teams 0 and 1, with each ending by points spelled out as a win or a draw.
fn with_winners(game: &Graph) -> Graph {
    let mut nodes = game.nodes.to_vec();
    for node in nodes.iter_mut().filter(|node| node.turn == Turn::Over(Outcome::Points)) {
        let signed = |(&team, points): (_, f32)| if team == 0 { points } else { -points };
        let lead: f32 = game.teams.iter().zip(node.estimates).map(signed).sum();
        node.turn =
            Turn::Over(if lead == 0.0 { Outcome::Draw } else { Outcome::Win((lead < 0.0).into()) });
    }
    Graph { nodes: nodes.into(), ..game.clone() }
}

fn agree(found: f32, exact: Score) -> bool {
    found == exact.value() || (found - exact.value()).abs() < 1e-4
}

proptest! {
    #![proptest_config(seeded(300))]

    /// One search follows a whole game, interrupted at every budget on the way.
    #[test]
    fn proofs_between_two_teams_are_the_expectimax_values(
        (mut game, labels) in graphs(Shape { chance: true, ..Shape::default() }),
    ) {
        prop_assume!(game.teams.iter().max() == Some(&1));
        let mut searches: [Box<dyn Analyze<Graph>>; 5] = [
            Box::new(Mcts::new(1)),
            Box::new(Mcts::new(2).leaves(labels.clone()).priors(labels)),
            Box::new(Mcts::new(3).memory(2000)),
            Box::new(Puct::new(Untrained::default(), 4)),
            Box::new(Puct::new(Untrained::default(), 5).playouts(99).gumbel(true).noise(0.5).memory(4000)),
        ];
        let mut rng = Rng::new(game.nodes.len() as u64);
        while let Ok(mv) = rng.roll(&game) {
            if game.turn() != Turn::Chance {
                let exact = reference::move_scores(&with_winners(&game), &Labels::within(-1.0..=1.0), 99);
                for search in &mut searches {
                    for nodes in [0, 1, 7, 50, 3000] {
                        let best = search.search(&game, &Limits::nodes(nodes)).unwrap();
                        prop_assert!(!best.is_proven() || agree(value(&best), *exact.iter().max().unwrap()));
                        for report in search.analyze(&game, &Limits::nodes(nodes), 9).unwrap() {
                            prop_assert!(!report.is_proven() || agree(value(&report), exact[*report.best_move()]));
                        }
                    }
                }
                if game.nodes.len() - game.at < 12 {
                    for unlimited in [0, 3] {
                        let reports = searches[unlimited].analyze(&game, &Limits::nodes(1 << 22), 9).unwrap();
                        prop_assert!(reports.iter().all(Report::is_proven));
                    }
                }
            }
            searches.iter_mut().for_each(|search| search.observe(&game, &mv));
            game.play(&mv);
        }
    }

    #[test]
    fn lines_are_legal_in_any_game(
        (game, labels) in graphs(Shape { chance: true, cycles: true, hints: false }),
    ) {
        let mut search = Mcts::new(1).leaves(labels.clone()).priors(labels).playout_cap(5);
        for root in game.roots() {
            for report in search.analyze(&root, &Limits::nodes(300), 9).unwrap() {
                let mut game = root.clone();
                prop_assert!(report.line().iter().all(|mv| game.try_play(mv).is_ok()));
            }
        }
    }
}

#[test]
fn among_three_a_roll_is_proven_only_if_every_face_agrees_and_at_the_longest_distance() {
    let roll = |faces: [usize; 2]| {
        let dice = chance(&faces.map(|face| (face, 1.0)));
        let ends = [Outcome::Win(0), Outcome::Win(1), Outcome::Win(2)].map(over);
        let nodes =
            [vec![choice(0, &[1]), dice], ends.to_vec(), vec![choice(1, &[2]), choice(1, &[3])]];
        let game = Graph { teams: vec![0, 1, 2], ..Graph::new(nodes.concat()) };
        let report = Mcts::new(1).search(&game, &Limits::nodes(500)).unwrap();
        report.score().filter(|_| report.is_proven())
    };
    assert_eq!([roll([2, 5]), roll([5, 2])], [Some(Score::win(2)); 2]);
    assert_eq!([roll([3, 6]), roll([6, 3])], [Some(Score::loss(2)); 2]);
    assert_eq!([roll([2, 3]), roll([3, 4])], [None; 2]);
}

#[test]
fn among_three_a_win_of_ones_own_is_proven_at_once() {
    let nodes = vec![choice(0, &[1]), choice(1, &[2, 3]), over(Outcome::Win(1)), choice(2, &[3])];
    let game = Graph { teams: vec![0, 1, 2], ..Graph::new(nodes) };
    assert_eq!(solve(&game, 1).score(), Some(Score::loss(2)));
}

#[test]
fn a_lead_that_only_some_share_is_no_proof() {
    let ending = |estimates| {
        let nodes = vec![choice(0, &[1]), Node { estimates, ..over(Outcome::Points) }];
        let game = Graph { teams: vec![0, 1, 2], ..Graph::new(nodes) };
        let report = Mcts::new(1).search(&game, &Limits::nodes(20)).unwrap();
        (report.score().unwrap(), report.is_proven())
    };
    assert_eq!(ending([1.0, 1.0, 1.0, 0.0]), (Score::DRAW, true));
    assert_eq!(ending([1.0, 1.0, 2.0, 0.0]), (Score::loss(1), true));
    assert_eq!(ending([1.0, 1.0, 0.0, 0.0]), (Score::DRAW, false));
}

#[test]
fn a_proven_win_ends_the_search_and_a_lost_move_ranks_below_an_untried_one() {
    let beside = |outcome| Graph::new(vec![choice(0, &[1, 2]), over(outcome), choice(1, &[2])]);
    for seed in 0..8 {
        assert!(solve(&beside(Outcome::Win(0)), seed).nodes() < 1100);
        let mut search = Mcts::new(seed).playouts(1);
        let game = beside(Outcome::Loss(0));
        assert_eq!(*search.analyze(&game, &Limits::none(), 2).unwrap()[0].best_move(), 1);
        search.reset(seed);
        assert_eq!(*search.search(&game, &Limits::none()).unwrap().best_move(), 1);
    }
}

#[test]
fn among_three_a_third_players_loss_does_not_end_the_search() {
    let nodes = vec![choice(0, &[1]), choice(1, &[2, 3]), over(Outcome::Loss(2)), choice(2, &[3])];
    let game = Graph { teams: vec![0, 1, 2], ..Graph::new(nodes) };
    assert!(!Mcts::new(1).search(&game, &Limits::nodes(5000)).unwrap().is_proven());
}
