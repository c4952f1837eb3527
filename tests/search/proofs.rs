//! Small games on which it is easy to prove the wrong thing.

use plywise::prelude::*;
use plywise::search::Precomputed;

use crate::graph::{Graph, Labels, chance, choice, over, points};
use crate::{default_searches, estimate};

fn alone(game: Graph) -> Graph {
    Graph { teams: vec![0], ..game }
}

#[test]
fn a_value_cut_short_on_an_unlikely_line_is_not_used_on_a_likely_one() {
    // Both rolls lead to 3, which is worth 100, but the first so rarely that its end is skipped.
    for rolls in [[1, 2], [2, 1]] {
        let game = alone(Graph::new(vec![
            choice(0, &[rolls[0], rolls[1], 8]),
            chance(&[(3, 1.0), (9, 6999.0)]),
            chance(&[(3, 1.0)]),
            choice(0, &[4]),
            chance(&[(5, 1.0), (5, 1.0)]),
            choice(0, &[6]),
            chance(&[(7, 1.0)]),
            points(100.0),
            points(10.0),
            points(0.0),
        ]));
        let report = Expectimax::new(Labels::default()).search(&game, &Limits::depth(5)).unwrap();
        assert_eq!(
            (game.child(*report.best_move()).at, report.score()),
            (2, Some(estimate(100.0)))
        );
    }
}

#[test]
fn a_distance_is_not_proven_while_a_skipped_line_may_shorten_it() {
    // The dice win in two at worst, by way of the unlikely 2. The road takes three.
    let game = alone(Graph::new(vec![
        choice(0, &[1, 5]),
        chance(&[(7, 1.0), (2, 1e-6)]),
        choice(0, &[3, 4]),
        chance(&[(7, 1.0)]),
        choice(0, &[5]),
        choice(0, &[6]),
        choice(0, &[7]),
        over(Outcome::Win(0)),
    ]));
    let report = Expectimax::default().search(&game, &Limits::depth(8)).unwrap();
    assert!(report.score() == Some(Score::win(2)) || !report.is_proven(), "{report:?}");
}

/// Eight moves a turn, with wins scattered at random.
#[derive(Clone, Hash)]
struct Minefield(u64, Player);

impl Game for Minefield {
    type Move = u64;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        if self.0.is_multiple_of(7) {
            Turn::Over(Outcome::Loss(self.1))
        } else {
            Turn::Player(self.1)
        }
    }
    fn moves(&self, moves: &mut Moves<u64>) {
        moves.extend(1..=8);
    }
    fn play(&mut self, mv: &u64) {
        *self = Self(Rng::new(self.0.wrapping_add(*mv)).next_u64(), 1 - self.1);
    }
}

#[test]
fn a_distance_is_not_proven_while_a_reduced_line_may_change_it() {
    let noise = |game: &Minefield, _| (game.0 >> 60) as f32;
    let mut far_proofs = 0;
    for seed in 0..crate::common::sized(200, 6000) {
        let game = Minefield(7 * seed + 1, 0);
        let mut engine = Engine::new(noise).late_move_reductions(true);
        let report = engine.search(&game, &Limits::depth(9)).unwrap();
        let score = report.score().unwrap();
        if let Some(moves) = score.win_in().or(score.loss_in()).filter(|_| report.is_proven()) {
            let truth = AlphaBeta::default().search(&game, &Limits::depth(moves)).unwrap();
            assert_eq!(truth.score(), Some(score), "seed {seed}");
            far_proofs += u32::from(moves >= 4);
        }
    }
    assert!(far_proofs > crate::common::sized(3, 10), "{far_proofs}");
}

#[test]
fn mcts_proves_the_better_gamble_though_its_scale_grows() {
    // Nine in ten at once, or six in ten after a walk that ends in a tempting estimate.
    let mut nodes = vec![choice(0, &[1, 2]), chance(&[(11, 9.0), (12, 1.0)])];
    nodes.extend((2..10).map(|at| choice(0, &[at + 1])));
    nodes.push(chance(&[(11, 6.0), (12, 4.0)]).worth(10.0));
    nodes.extend([over(Outcome::Win(0)), over(Outcome::Loss(0))]);
    let game = alone(Graph::new(nodes));
    for seed in 0..100 {
        let mut mcts = Mcts::new(seed).leaves(Labels::default());
        let report = mcts.search(&game, &Limits::nodes(100_000)).unwrap();
        assert_eq!((*report.best_move(), report.is_proven()), (0, true), "seed {seed}");
    }
}

#[test]
fn mcts_finishes_a_proven_win_where_it_could_wait_or_step_back() {
    let mut nodes = vec![over(Outcome::Loss(0))];
    nodes.extend((1..7).map(|at| choice(0, &[at - 1, at, at + 1])));
    nodes.push(over(Outcome::Win(0)));
    let start = alone(Graph::new(nodes)).at(1);
    for seed in 0..120 {
        let (repetition_draws, observes) = (seed % 2 == 0, seed % 4 < 2);
        let mut game = Graph { repetition_draws, ..start.clone() };
        let (mut mcts, mut played) = (Mcts::new(seed).memory(1 << 20), Vec::new());
        while game.turn() == Turn::Player(0) && played.len() < 50 {
            played.push(game.at);
            let report = mcts.search(&game, &Limits::nodes(100_000)).unwrap();
            if observes {
                mcts.observe(&game, report.best_move());
            }
            game.play(report.best_move());
        }
        let has_repeated = (1..7).any(|at| played.iter().filter(|&&other| other == at).count() > 2);
        assert!(game.at == 7 && !(repetition_draws && has_repeated), "seed {seed}: {played:?}");
    }
}

#[test]
fn a_lone_players_dead_end_is_a_loss() {
    let nodes = vec![
        choice(0, &[1, 2]),
        choice(0, &[]).worth(9.0),
        choice(0, &[1, 3]),
        over(Outcome::Win(0)),
    ];
    let game = alone(Graph::new(nodes));
    let mut searches = default_searches(Labels::default());
    searches.push(("Mcts", Box::new(Mcts::new(1))));
    searches.push(("Precomputed", Box::new(Precomputed::new(&game).unwrap())));
    for (name, mut search) in searches {
        let reports = search.analyze(&game, &Limits::nodes(1000), 2).unwrap();
        let scores: Vec<_> = reports.iter().map(|report| report.score().unwrap()).collect();
        assert_eq!(scores, [Score::win(2), Score::loss(1)], "{name}");
    }
}
