//! The options that give up the exact value: null moves, and skipping unlikely lines.

use plywise::prelude::*;
use proptest::prelude::*;

use crate::common::seeded;
use crate::graph::{Graph, Labels, Shape, graphs};
use crate::reference::{Value, leaf, mean};

/// Each move pulls a rope by up to 3, so moving never hurts. A skipped turn may lose at once.
#[derive(Clone, Hash)]
struct Tug {
    pulls: u32,
    lead: i32,
    mover: Player,
    has_skipped: bool,
    skipping_wins: bool,
}

impl Tug {
    fn is_forcing(&self) -> bool {
        self.pulls % 11 == 10
    }
}

impl Game for Tug {
    type Move = u32;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        let is_over = self.has_skipped && self.skipping_wins;
        if is_over { Turn::Over(Outcome::Loss(self.mover)) } else { Turn::Player(self.mover) }
    }
    fn moves(&self, moves: &mut Moves<u32>) {
        moves.extend(0..4);
    }
    fn play(&mut self, &pull: &u32) {
        self.lead += pull as i32 * [1, -1][self.mover];
        (self.pulls, self.mover, self.has_skipped) =
            (self.pulls << 2 | pull, 1 - self.mover, false);
    }
    fn skip_turn(&mut self) -> bool {
        assert!(!self.has_skipped, "two null moves in a row");
        (self.mover, self.has_skipped) = (1 - self.mover, true);
        true
    }
}

const TUG: Tug = Tug { pulls: 0, lead: 0, mover: 0, has_skipped: false, skipping_wins: false };

fn lead(game: &Tug, _: Player) -> f32 {
    game.lead as f32
}

#[test]
fn where_moving_never_hurts_null_moves_keep_the_value_and_save_nodes() {
    for (depth, value) in [(7, 3.0), (8, 0.0)] {
        let [plain, skipping] = [false, true].map(|enabled| {
            Engine::new(lead).null_moves(enabled).search(&TUG, &Limits::depth(depth)).unwrap()
        });
        assert_eq!([plain.score(), skipping.score()], [Score::estimate(value); 2]);
        assert!(skipping.nodes() < plain.nodes(), "{skipping:?} {plain:?}");
    }
}

#[test]
fn a_win_after_a_null_move_is_no_win() {
    let game = Tug { skipping_wins: true, ..TUG };
    let reports = Engine::new(lead).null_moves(true).analyze(&game, &Limits::depth(6), 4).unwrap();
    assert!(reports.iter().all(|it| it.score().unwrap().value().is_finite() && !it.is_proven()));
}

#[test]
fn a_player_who_must_answer_a_threat_never_skips() {
    let watchful = |game: &Tug, player| {
        // A forcing position is never estimated as it stands, so this one was skipped into.
        assert!(!(game.has_skipped && game.is_forcing()));
        lead(game, player)
    };
    let evaluator =
        eval::from_fn(watchful).with_forcing(|game| !game.has_skipped && game.is_forcing());
    let report = Engine::new(evaluator).null_moves(true).search(&TUG, &Limits::depth(6)).unwrap();
    assert_eq!(report.depth(), 6);
}

/// No product of the graphs' probabilities comes near it, so rounding decides nothing.
const LEAST: f64 = 0.171_717;

/// Minimax, but a chance position in a line less likely than [`LEAST`] is estimated.
fn cut_value(
    game: &Graph,
    labels: &Labels,
    player: Player,
    (depth, ply): (u32, u32),
    odds: f64,
) -> Value {
    let edges = &game.node().edges;
    match game.turn() {
        Turn::Chance if depth > 0 && odds >= LEAST => {
            let total: f64 = edges.iter().map(|edge| f64::from(edge.1)).sum();
            let child = |&(at, weight): &(usize, f32)| {
                let odds = odds * f64::from(weight) / total;
                (weight, cut_value(&game.at(at), labels, player, (depth, ply), odds))
            };
            mean(&edges.iter().filter(|edge| edge.1 > 0.0).map(child).collect::<Vec<_>>(), labels)
        }
        Turn::Player(mover) if depth > 0 => {
            let is_ally = game.teams[mover] == game.teams[player];
            let values = edges.iter().map(|edge| {
                cut_value(&game.at(edge.0), labels, player, (depth - 1, ply + 1), odds)
            });
            values
                .reduce(|best, value| if (value > best) == is_ally { value } else { best })
                .unwrap()
        }
        _ => leaf(game, labels, player, ply),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn expectimax_estimates_exactly_the_unlikely_chance_positions(
        (game, labels) in graphs(Shape { chance: true, ..Shape::default() }),
        depth in 1..6u32,
    ) {
        // With a table, the value of a cut line depends on which line came first.
        let mut search = Expectimax::new(labels.clone()).min_probability(LEAST as f32).memory(0);
        for root in game.roots().take(6) {
            let Turn::Player(player) = root.turn() else { unreachable!() };
            let expected = cut_value(&root, &labels, player, (depth, 0), 1.0).score();
            prop_assert_eq!(search.search(&root, &Limits::depth(depth)).unwrap().score(), Some(expected));
        }
    }
}
