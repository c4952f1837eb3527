//! Draws by repetition: one rule for the searches and the referee.

use plywise::Rng;
use plywise::eval::Blind;
use plywise::prelude::*;
use plywise::search::Puct;
use proptest::prelude::*;

use crate::common::seeded;
use crate::graph::{Graph, Labels, Node, Shape, choice, graphs, over, points};
use crate::networks::Uniform;
use crate::{default_searches, estimate};

fn drawing(game: Graph) -> Graph {
    Graph { repetition_draws: true, ..game }
}

/// Tells `search` of these moves, and returns the position after them.
fn observed(search: &mut dyn Analyze<Graph>, start: &Graph, moves: &[usize]) -> Graph {
    moves.iter().fold(start.clone(), |game, mv| {
        search.observe(&game, mv);
        game.child(*mv)
    })
}

/// The positions from which `player`'s team can force a win without a third occurrence.
fn winning(game: &Graph, player: Player, played: &[usize]) -> Vec<bool> {
    let is_ally = |other: Player| game.teams[other] == game.teams[player];
    let mut wins = vec![false; game.nodes.len()];
    for _ in 0..game.nodes.len() {
        for (at, node) in game.nodes.iter().enumerate() {
            let mut children = node.edges.iter().map(|edge| wins[edge.0]);
            wins[at] = match node.turn {
                Turn::Over(Outcome::Win(winner)) => is_ally(winner),
                Turn::Over(Outcome::Loss(loser)) => !is_ally(loser),
                Turn::Player(_) if played.iter().filter(|&&other| other == at).count() >= 2 => {
                    false
                }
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
    for (name, mut search) in default_searches(Labels::default()) {
        let report = search.search(&game, &Limits::depth(4)).unwrap();
        assert_eq!(report.score(), Some(estimate(-3.0)), "{name}");
        search.reset(0);
        let report = search.search(&drawing(game.clone()), &Limits::depth(4)).unwrap();
        let found = (report.score(), *report.best_move(), report.is_proven());
        assert_eq!(found, (Some(Score::DRAW), 1, true), "{name}");
    }
}

/// A proof may pass through its own root, where to pass once more is a draw. A search that goes on
/// from there keeps the win, but cannot know that those moves were played.
#[test]
fn a_win_that_is_kept_unobserved_brings_no_draws_with_it() {
    let mut nodes = vec![choice(0, &[0, 1])];
    nodes.extend((2..6).map(|next| choice(1, &[next])));
    nodes.push(over(Outcome::Win(0)));
    let (game, limits) = (drawing(Graph::new(nodes)), Limits::nodes(10_000));
    for seed in 0..40 {
        let searches: [Box<dyn Analyze<_>>; 2] = [
            Box::new(Mcts::new(seed)),
            Box::new(Puct::new(Uniform(Blind), seed).noise(1.0).batch(1)),
        ];
        for (which, mut search) in searches.into_iter().enumerate() {
            (0..2).for_each(|_| _ = search.search(&game, &limits).unwrap());
            let reports = search.analyze(&game, &limits, 2).unwrap();
            let wins = reports.iter().map(|report| report.score().unwrap().win_in());
            assert_eq!(Vec::from_iter(wins), [Some(5), Some(6)], "search {which}, seed {seed}");
        }
    }
}

#[test]
fn only_the_third_occurrence_is_a_draw() {
    // At 1 the opponent can win, or go on to 2. From there we can go back, or lose a point.
    let nodes = vec![
        choice(0, &[1]),
        choice(1, &[3, 2]),
        choice(0, &[1, 4]),
        over(Outcome::Win(1)),
        points(-1.0),
    ];
    let start = drawing(Graph::new(nodes));
    for (moves, best) in [(&[0, 1][..], (1, estimate(-1.0))), (&[0, 1, 0, 1], (0, Score::DRAW))] {
        for (name, mut search) in default_searches(Labels::default()) {
            let game = observed(&mut *search, &start, moves);
            let report = search.search(&game, &Limits::depth(4)).unwrap();
            assert_eq!((*report.best_move(), report.score().unwrap()), best, "{name}, {moves:?}");
        }
    }
}

#[test]
fn moves_that_were_taken_back_are_no_history() {
    // We are lost, unless 3 has come up twice.
    let nodes = vec![
        choice(0, &[1, 2]),
        choice(1, &[3]),
        choice(1, &[3]),
        choice(0, &[4]),
        choice(1, &[3, 5]),
        over(Outcome::Win(1)),
    ];
    let start = drawing(Graph::new(nodes));
    for (instead, expected) in [(&[][..], Score::loss(4)), (&[1, 0], Score::loss(2))] {
        for (name, mut search) in default_searches(Labels::default()) {
            observed(&mut *search, &start, &[0, 0, 0, 0, 0]);
            let game = observed(&mut *search, &start, instead);
            let report = search.search(&game, &Limits::depth(6)).unwrap();
            assert_eq!(report.score(), Some(expected), "{name}, {instead:?}");
        }
    }
}

/// A graph with a fifty-move rule. A forcing position resets the clock.
#[derive(Clone, Hash)]
struct Clocked {
    graph: Graph,
    clock: u32,
}

impl Game for Clocked {
    type Move = usize;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        if self.clock >= 100 { Turn::Over(Outcome::Draw) } else { self.graph.turn() }
    }
    fn moves(&self, moves: &mut Moves<usize>) {
        self.graph.moves(moves);
    }
    fn play(&mut self, edge: &usize) {
        self.graph.play(edge);
        self.clock = if self.graph.node().is_forcing { 0 } else { self.clock + 1 };
    }
    fn repetition_draws(&self) -> bool {
        true
    }
    fn repetition_key(&self) -> u64 {
        self.graph.key()
    }
}

#[test]
fn a_counter_changes_the_result_but_does_not_hide_a_repetition() {
    let resetting = Node { is_forcing: true, ..choice(1, &[1]) };
    let nodes = vec![
        choice(0, &[1, 4]),
        choice(1, &[2]),
        choice(0, &[3]),
        over(Outcome::Win(0)),
        resetting,
    ];
    let graph = Graph::new(nodes);
    for (name, mut search) in default_searches(Blind) {
        for (clock, best) in [(0, (0, Score::win(3))), (98, (1, Score::win(4)))] {
            let game = Clocked { graph: graph.clone(), clock };
            let report = search.search(&game, &Limits::depth(6)).unwrap();
            assert_eq!((*report.best_move(), report.score().unwrap()), best, "{name}, {clock}");
        }
    }
    let graph = Graph::new(vec![choice(0, &[2, 1]), choice(1, &[0]), over(Outcome::Win(1))]);
    for (name, mut search) in default_searches(Blind) {
        let game = Clocked { graph: graph.clone(), clock: 0 };
        assert!(search.search(&game, &Limits::depth(4)).unwrap().is_proven(), "{name}");
    }
}

/// Mū tōrere: eight points in a ring, and the centre last. It is a draw (Ascher 1987).
#[derive(Clone, Hash)]
struct MuTorere {
    points: [Option<Player>; 9],
    mover: Player,
}

impl MuTorere {
    const CENTRE: usize = 8;

    fn gap(&self) -> usize {
        self.points.iter().position(Option::is_none).unwrap()
    }

    fn can_move(&self, from: usize) -> bool {
        let mut neighbours = [(from + 1) % 8, (from + 7) % 8].into_iter();
        self.points[from] == Some(self.mover)
            && match self.gap() {
                _ if from == Self::CENTRE => true,
                Self::CENTRE => neighbours.any(|at| self.points[at] != Some(self.mover)),
                gap => neighbours.any(|at| at == gap),
            }
    }
}

impl Game for MuTorere {
    type Move = usize;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        let is_stuck = !(0..9).any(|from| self.can_move(from));
        if is_stuck { Turn::Over(Outcome::Loss(self.mover)) } else { Turn::Player(self.mover) }
    }
    fn moves(&self, moves: &mut Moves<usize>) {
        moves.extend((0..9).filter(|&from| self.can_move(from)));
    }
    fn play(&mut self, &from: &usize) {
        let gap = self.gap();
        self.points.swap(from, gap);
        self.mover ^= 1;
    }
    fn repetition_draws(&self) -> bool {
        true
    }
}

#[test]
fn a_small_game_that_goes_round_in_circles_is_proven_drawn() {
    let game = MuTorere { points: std::array::from_fn(|at| (at < 8).then_some(at / 4)), mover: 0 };
    let searches: [Box<dyn Search<MuTorere>>; 2] =
        [Box::new(Engine::default()), Box::new(Solver::default())];
    for mut search in searches {
        let mut depths = Vec::new();
        let show = &mut |report: &Report<usize>| depths.push(report.depth());
        let report = search.search_with_progress(&game, &Limits::nodes(20_000_000), show).unwrap();
        depths.push(report.depth());
        assert_eq!((report.score(), report.is_proven()), (Some(Score::DRAW), true));
        assert!(depths.is_sorted(), "{depths:?}");
    }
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
        nodes.extend((1..6).map(|at| choice(at % 2, &[at + 1, at + 1]).worth(-5.0)));
        nodes.extend([choice(winner, &[7, 6, 0]).worth(-5.0), over(Outcome::Win(winner))]);
        nodes.push(points(otherwise));
        drawing(Graph::new(nodes))
    };
    for (game, before, after) in
        [(line(0, 0.5), Score::win(7), estimate(0.5)), (line(1, -0.5), estimate(-0.5), Score::DRAW)]
    {
        for (name, mut search) in default_searches(Labels::default()) {
            for (moves, expected) in [(&[][..], before), (&[1, 2], after)] {
                observed(&mut *search, &game.at(6), moves);
                let report = search.search(&game, &Limits::depth(8)).unwrap();
                assert_eq!(report.score(), Some(expected), "{name}");
            }
        }
    }
}
