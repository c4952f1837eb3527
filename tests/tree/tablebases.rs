//! The values in a `Tablebase`, and what its builder refuses.

use std::ops::Range;

use plywise::Error;
use plywise::prelude::*;
use plywise::search::Precomputed;
use plywise::tables::{Numbering, Tablebase};
use proptest::prelude::*;

use crate::common::{seeded, sized};
use crate::graph::{Graph, Labels, Shape, chance, choice, graphs, over, points};

/// The nodes in `held`, last first, so that moves forwards lead to lower numbers.
#[derive(Clone)]
pub struct Nodes {
    pub graph: Graph,
    pub held: Range<usize>,
    pub skips_chance: bool,
    pub stages: Vec<u64>,
}

impl Nodes {
    pub fn all(graph: &Graph) -> Self {
        let held = 0..graph.nodes.len();
        Self { graph: graph.clone(), held, skips_chance: false, stages: Vec::new() }
    }
}

impl Numbering<Graph> for Nodes {
    fn description(&self) -> String {
        "nodes".into()
    }
    fn count(&self) -> u64 {
        self.held.len() as u64
    }
    fn number(&self, game: &Graph) -> Option<u64> {
        let is_skipped = self.skips_chance && game.turn() == Turn::Chance;
        (self.held.contains(&game.at) && !is_skipped).then(|| (self.held.end - 1 - game.at) as u64)
    }
    fn position(&self, number: u64) -> Option<Graph> {
        Some(self.graph.at(self.held.end - 1 - number as usize))
            .filter(|it| self.number(it).is_some())
    }
    fn stages(&self) -> Vec<u64> {
        self.stages.clone()
    }
}

pub fn labels() -> Labels {
    Labels::within(-3.0..=3.0)
}

/// `graph` for at most two teams with opposite points, and with or without endings in points.
pub fn zero_sum(mut graph: Graph, has_points: bool) -> Graph {
    graph.teams.iter_mut().for_each(|team| *team = 1.min(*team));
    for node in std::rc::Rc::make_mut(&mut graph.nodes) {
        let sign = |player| if graph.teams.get(player) == Some(&1) { -1.0 } else { 1.0 };
        node.estimates = std::array::from_fn(|player| sign(player) * node.estimates[0]);
        if node.turn == Turn::Over(Outcome::Points) && !has_points {
            node.turn = Turn::Over(Outcome::Draw);
        }
    }
    graph
}

pub fn build(numbering: Nodes) -> Result<Tablebase<Graph, Nodes>, Error> {
    Tablebase::builder(numbering, labels()).value_bytes(4).build(&Limits::none())
}

/// A game of any size that goes round in circles: a walk on a ring, with a few traps in it.
#[derive(Clone, Copy, Hash)]
pub struct Ring {
    pub size: u64,
    pub at: u64,
    pub mover: Player,
}

impl Game for Ring {
    type Move = u64;

    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.at % 97 {
            0 => Turn::Over(Outcome::Loss(self.mover)),
            _ => Turn::Player(self.mover),
        }
    }
    fn moves(&self, moves: &mut Moves<u64>) {
        moves.extend([self.at - 1, self.at.saturating_sub(2)]);
        moves.extend(self.at.is_multiple_of(41).then_some(self.at * 7 % self.size));
    }
    fn play(&mut self, &at: &u64) {
        *self = Self { at, mover: 1 - self.mover, ..*self };
    }
}

impl Numbering<Ring> for Ring {
    fn description(&self) -> String {
        "ring".into()
    }
    fn count(&self) -> u64 {
        self.size
    }
    fn number(&self, game: &Ring) -> Option<u64> {
        Some(self.size - 1 - game.at)
    }
    fn position(&self, number: u64) -> Option<Ring> {
        Some(Self { at: self.size - 1 - number, ..*self })
    }
}

pub const RING: Ring = Ring { size: 5000, at: 4999, mover: 0 };

pub fn values(table: &Tablebase<Ring, Ring>) -> Vec<Option<Score>> {
    (0..RING.size).map(|at| table.value(&Ring { at, ..RING }, 0)).collect()
}

/// Calls `compare` with both tables' values of each unfinished position, for each player.
fn compare_with_precomputed(
    graph: &Graph,
    table: &Tablebase<Graph, Nodes>,
    compare: impl Fn(Score, Score),
) {
    let reference = Precomputed::builder(labels()).build(graph, &Limits::none()).unwrap();
    for game in graph.roots() {
        for player in 0..game.players() {
            if let Some(expected) = reference.value(&game, player) {
                compare(table.value(&game, player).unwrap(), expected);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn distances_equal_retrograde_analysis((graph, _) in graphs(Shape { cycles: true, ..Shape::default() })) {
        let graph = zero_sum(graph, false);
        // With no memory to spare, each pass makes the moves again.
        for bytes in [graph.nodes.len(), 1 << 20] {
            let table = Tablebase::builder(Nodes::all(&graph), labels()).memory(bytes).build(&Limits::none());
            compare_with_precomputed(&graph, &table.unwrap(), |found, expected| assert_eq!(found, expected));
        }
    }

    #[test]
    fn expected_values_equal_expectimax(
        (graph, _) in graphs(Shape { chance: true, ..Shape::default() }),
        skips_chance: bool,
    ) {
        let graph = zero_sum(graph, true);
        let stages = (0..graph.nodes.len() as u64).step_by(5).collect();
        let table = build(Nodes { skips_chance, stages, ..Nodes::all(&graph) });
        prop_assume!(!(skips_chance && matches!(table, Err(Error::BadNumbering { .. }))));
        compare_with_precomputed(&graph, &table.unwrap(), |found, expected| {
            let [found, expected] = [found, expected].map(|score| score.value().clamp(-3.0, 3.0));
            assert!((found - expected).abs() < 1e-5, "{found} for {expected}");
        });
    }
}

#[test]
fn threads_and_a_tight_cap_change_no_value() {
    let (plain, reference) = (Tablebase::new(RING).unwrap(), Precomputed::new(&RING).unwrap());
    let known = (0..RING.size).map(|at| Ring { at, ..RING }).filter(|game| game.at % 97 != 0);
    let known: Vec<_> = known.filter_map(|game| Some((game, reference.value(&game, 0)?))).collect();
    assert!(known.len() > 500 && known.iter().any(|(_, score)| score.win_in() > Some(20)));
    known.iter().for_each(|&(game, score)| assert_eq!(plain.value(&game, 0), Some(score)));

    for (threads, bytes) in [(3, 1 << 20), (sized(1, 3), 40_000)] {
        let builder = Tablebase::builder(RING, eval::Blind).threads(threads).memory(bytes);
        assert_eq!(values(&builder.build(&Limits::none()).unwrap()), values(&plain));
    }
}

#[test]
fn a_distance_takes_one_byte_until_it_needs_two() {
    for (length, bytes_each) in [(125, 1), (126, 2), (400, 2)] {
        let mut nodes: Vec<_> = (0..length).map(|at| choice(at % 2, &[at + 1])).collect();
        nodes.push(over(Outcome::Win(0)));
        let graph = Graph::new(nodes);
        let table = build(Nodes::all(&graph)).unwrap();
        assert_eq!(table.value(&graph, 0), Some(Score::win(length as u32)));
        assert_eq!(table.bytes(), bytes_each * (length + 1));
    }
}

/// Each in turn rolls a die, and a six wins. The first player wins 6 times in 11.
fn first_six() -> Graph {
    let roll = |winner: usize| chance(&[(4 + winner, 1.0), (2 - 2 * winner, 5.0)]);
    let [first, second] = [0, 1].map(|winner| over(Outcome::Win(winner)));
    Graph::new(vec![choice(0, &[1]), roll(0), choice(1, &[3]), roll(1), first, second])
}

#[test]
fn dice_that_recur_are_solved_to_the_last_step_of_any_width() {
    let game = first_six();
    for (bytes, steps) in [(1, 252.0), (2, 65_532.0), (4, 1e9)] {
        let builder = Tablebase::builder(Nodes::all(&game), Labels::within(0.0..=1.0));
        let table = builder.value_bytes(bytes).build(&Limits::none()).unwrap();
        let [first, second] = [0, 1].map(|player| table.expected_value(&game, player).unwrap());
        assert!((first - 6.0 / 11.0).abs() < 0.51 / steps, "{bytes} bytes: {first}");
        assert_eq!((first + second, table.bytes()), (1.0, 6 * bytes as usize));
    }
}

#[test]
fn a_lone_player_gains_nothing_by_waiting() {
    let nodes =
        vec![choice(0, &[0, 1]), chance(&[(2, 1.0), (3, 3.0)]), points(3.0), choice(0, &[])];
    let game = Graph { teams: vec![0], ..Graph::new(nodes) };
    assert_eq!(build(Nodes::all(&game)).unwrap().value(&game, 0), Score::estimate(-1.5));
}

#[test]
fn a_table_builds_on_a_smaller_one() {
    let nodes = (0..9).map(|at| choice(at % 2, &[at + 1])).chain([over(Outcome::Loss(1))]);
    let game = Graph::new(nodes.collect());
    let [early, late] = [0..4, 4..10].map(|held| Nodes { held, ..Nodes::all(&game) });
    assert!(
        build(early.clone()).unwrap_err().to_string().contains("from number 0 leaves the table")
    );
    let table = Tablebase::builder(early, build(late).unwrap()).build(&Limits::none()).unwrap();
    assert_eq!((table.value(&game, 0), table.value(&game.at(4), 0)), (Some(Score::win(9)), None));
}

#[test]
fn a_broken_contract_is_an_error_that_says_what_is_wrong() {
    let refusal = |numbering: Nodes, labels: Labels| {
        Tablebase::builder(numbering, labels).build(&Limits::none()).unwrap_err().to_string()
    };
    let says = |message: String, words: &str| assert!(message.contains(words), "{message}");
    let all = |nodes| Nodes::all(&Graph::new(nodes));
    let dice = || Nodes::all(&first_six());
    says(
        refusal(Nodes { stages: vec![4], ..dice() }, labels()),
        "number 5, which is in a later stage",
    );
    says(refusal(Nodes { stages: vec![3, 2], ..dice() }, labels()), "in rising order");
    says(refusal(dice(), Labels::default()), "`Evaluator::range`");
    says(
        refusal(Nodes::all(&Graph { teams: vec![0, 1, 2], ..first_six() }), labels()),
        "two teams",
    );
    says(
        refusal(all(vec![choice(0, &[])]), labels()),
        "no move at or after the position with number 0",
    );
    says(refusal(all(vec![choice(0, &[1]), chance(&[(0, 0.0)])]), labels()), "bad chance weights");
    let drawn = all(vec![chance(&[(1, 1.0)]), over(Outcome::Draw)]);
    says(refusal(drawn, Labels::within(0.0..=1.0)), "what one team gains");
    let endless = all(vec![choice(0, &[1]), chance(&[(1, 1.0)])]);
    says(refusal(Nodes { skips_chance: true, ..endless }, labels()), "leaves the table");
}

#[test]
fn a_number_that_is_given_out_must_have_its_position() {
    struct Gappy(u64);
    impl Numbering<Ring> for Gappy {
        fn description(&self) -> String {
            "gappy".into()
        }
        fn count(&self) -> u64 {
            self.0
        }
        fn number(&self, game: &Ring) -> Option<u64> {
            Some(game.at)
        }
        fn position(&self, at: u64) -> Option<Ring> {
            (at != 50).then_some(Ring { at, ..RING })
        }
    }
    let message = |count| Tablebase::new(Gappy(count)).unwrap_err().to_string();
    assert!(message(45).contains("from number 41 to number 287, which is not below `count`"));
    assert!(message(5000).contains("to number 50, for which `position` gives no"));
}

#[test]
fn caps_and_limits_are_honoured_and_progress_never_falls() {
    let builder = || Tablebase::builder(RING, eval::Blind);
    let stop = Stop::new();
    stop.stop();
    for limits in [Limits::nodes(3000), Limits::none().with_stop(&stop)] {
        assert!(matches!(builder().build(&limits), Err(Error::LimitReached)));
    }
    let refused = builder().memory(4999).build(&Limits::none());
    assert!(matches!(refused, Err(Error::OutOfMemory { bytes: 4999, .. })));
    let mut shown = Vec::new();
    let watched =
        Tablebase::builder(RING, eval::Blind).progress(|now| shown.push((now.done(), now.total())));
    watched.build(&Limits::none()).unwrap();
    assert!(shown.is_sorted() && shown.last() == Some(&(5000, 5000)));
}

/// Take one to three sticks; whoever takes the last one wins.
#[derive(Clone, Copy, Hash)]
struct Pile(u64, Player);

impl Game for Pile {
    type Move = u64;

    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        if self.0 == 0 { Turn::Over(Outcome::Loss(self.1)) } else { Turn::Player(self.1) }
    }
    fn moves(&self, moves: &mut Moves<u64>) {
        moves.extend(1..=self.0.min(3));
    }
    fn play(&mut self, taken: &u64) {
        *self = Self(self.0 - taken, 1 - self.1);
    }
}

impl Numbering<Pile> for Pile {
    fn description(&self) -> String {
        "pile".into()
    }
    fn count(&self) -> u64 {
        self.0 + 1
    }
    fn number(&self, game: &Pile) -> Option<u64> {
        Some(game.0)
    }
    fn position(&self, sticks: u64) -> Option<Pile> {
        Some(Self(sticks, 0))
    }
}

#[test]
fn threads_need_few_passes_where_each_position_rests_on_the_one_before() {
    let pile = Pile(60_000, 0);
    let builder = Tablebase::builder(pile, eval::Blind).threads(4);
    let table = builder.build(&Limits::nodes(5 * pile.count())).unwrap();
    // The winner makes each pair of moves take four.
    assert_eq!(table.value(&pile, 0), Some(Score::loss(30_000)));
}
