//! Every proof is played out, against best defence and under the referee's rules.

use plywise::prelude::*;
use plywise::search::{Precomputed, Puct};
use proptest::prelude::{ProptestConfig, any, proptest};

use crate::common::{seeded, sized};
use crate::maze::{Guess, Maze, Referee};
use crate::networks::Uniform;

const FULL_BUDGET: u64 = 3000;

struct Subject {
    name: String,
    search: Box<dyn Analyze<Maze>>,
    /// Whether the distance of a proven result is exact, and not a bound.
    has_exact_distances: bool,
    /// Whether a proven score may be a bound on the right side of a draw.
    is_outcome_only: bool,
    /// Whether a win is kept under any node limit, and under any depth limit.
    keeps_wins: (bool, bool),
}

/// Every search that can prove a result, with options drawn at random.
fn subjects(maze: &Maze, rng: &mut Rng) -> Vec<Subject> {
    let (seed, threads) = (rng.next_u64(), 1 + rng.below(4) / 3);
    let bytes = [0, 200, 1 << 20, 1 << 20][rng.below(4)];
    let [exact, reduced, null, shuffled, leaves, priors] = [(); 6].map(|()| rng.below(2) == 0);
    let options = format!(
        "{bytes} bytes, {threads} threads, {:?}",
        [exact, reduced, null, shuffled, leaves, priors]
    );
    let looks_deeper = !exact && bytes > 0;
    let mut subjects = Vec::new();
    let mut add = |name: &str, search, has_exact_distances, keeps_wins| {
        subjects.push(Subject {
            name: format!("{name}, {options}"),
            search,
            has_exact_distances,
            is_outcome_only: name.ends_with("outcome only"),
            keeps_wins,
        });
    };
    macro_rules! boxed {
        ($search:expr) => {
            Box::new(if shuffled { $search.random_ties(seed) } else { $search })
                as Box<dyn Analyze<Maze>>
        };
    }
    add("Minimax", boxed!(Minimax::new(Guess)), true, (true, false));
    add("AlphaBeta", boxed!(AlphaBeta::new(Guess)), true, (true, false));
    // Its wins rely on the others' interest, so it keeps none.
    add("MaxN", boxed!(MaxN::new(Guess)), true, (false, false));
    let engine = Engine::new(Guess).memory(bytes).threads(threads).exact_depth(exact);
    add(
        "Engine",
        boxed!(engine.late_move_reductions(reduced).null_moves(null)),
        true,
        (true, looks_deeper),
    );
    let expectimax = Expectimax::new(Guess).memory(bytes).threads(threads).exact_depth(exact);
    let least = if reduced { 0.3 } else { 1e-4 };
    add("Expectimax", boxed!(expectimax.min_probability(least)), true, (true, looks_deeper));
    add(
        "Solver",
        boxed!(Solver::new(Guess).memory(bytes).threads(threads)),
        true,
        (true, bytes > 0),
    );
    let solver = Solver::new(Guess).memory(bytes).threads(threads).outcome_only(true);
    add("Solver, outcome only", boxed!(solver), false, (true, bytes > 0));
    let every_room = Precomputed::builder(Guess).build(maze, &Limits::none());
    if let Ok(table) = every_room {
        add("Precomputed", boxed!(table), true, (true, true));
    }
    // Between teams it asks who has the most points, not how many.
    if !maze.rules.has_points || maze.players() == 1 {
        let mcts = Mcts::new(seed).memory(bytes * 20).leaves(Guess).playout_cap(if leaves {
            0
        } else {
            9
        });
        let mcts: Box<dyn Analyze<Maze>> = match priors {
            true => Box::new(mcts.priors(Guess).threads(threads)),
            false => Box::new(mcts.threads(threads)),
        };
        add("Mcts", mcts, false, (true, true));
    }
    if !maze.rules.has_points {
        let puct = Puct::new(Uniform(Guess), seed).memory(bytes * 20).playouts(FULL_BUDGET);
        let puct =
            puct.batch(if leaves { 1 } else { 8 }).gumbel(priors).temperature(f32::from(shuffled));
        add("Puct", Box::new(puct), false, (true, true));
    }
    subjects
}

/// One game, in which the subject plays for team 0.
struct Trial<'a> {
    subject: &'a mut Subject,
    referee: &'a mut Referee,
    rng: &'a mut Rng,
    maze: &'a Maze,
    observes: bool,
    /// The rooms so far.
    rooms: Vec<usize>,
    /// The player moves within which the subject has said that it wins.
    promised_win: Option<u32>,
}

impl Trial<'_> {
    /// Returns whether a win was promised and delivered.
    fn play(&mut self) -> bool {
        for _ in 0..30 {
            if self.referee.is_over(&self.rooms) {
                let is_won = self.referee.value(&self.rooms).win_in().is_some();
                assert!(is_won || self.promised_win.is_none(), "{}", self.place());
                return self.promised_win.is_some();
            }
            let game = self.game();
            let door = match game.turn() {
                Turn::Player(mover) if game.team(mover) == 0 => self.subjects_move(),
                Turn::Player(_) => self.defence(),
                // Rare rolls come up as often as others.
                _ => self.rng.below(game.legal_moves().len()),
            };
            if let (Some(moves), Turn::Player(_)) = (&mut self.promised_win, game.turn()) {
                *moves = moves.checked_sub(1).expect("the win takes longer than was said");
            }
            if self.observes {
                self.subject.search.observe(&game, &door);
            }
            self.rooms.push(crate::after_line(&game, &[door]).at);
            if self.rng.below(12) == 0 {
                self.take_back();
            }
        }
        false
    }

    fn game(&self) -> Maze {
        self.maze.at(*self.rooms.last().unwrap())
    }

    fn place(&self) -> String {
        let Self { subject, observes, rooms, maze, promised_win, .. } = self;
        format!(
            "{}, observes: {observes}, after {rooms:?}, promised {promised_win:?}, in {:?}",
            subject.name, maze.rules
        )
    }

    /// Goes back to the last time that some other room came up.
    fn take_back(&mut self) {
        let room = self.rooms[self.rng.below(self.rooms.len())];
        let kept = 1 + self.rooms.iter().rposition(|&at| at == room).unwrap();
        if kept < self.rooms.len() {
            self.rooms.truncate(kept);
            self.promised_win = None;
        }
    }

    /// The best move for the others, or now and then any. The subject may be asked for its view.
    fn defence(&mut self) -> usize {
        let game = self.game();
        if self.rng.below(4) == 0 {
            let reports = self.think(1);
            self.check(&reports, |score| -score);
        }
        let mut doors = game.legal_moves();
        self.rng.shuffle(&mut doors);
        let best = doors.iter().min_by_key(|&&door| self.referee.value_of_move(&self.rooms, door));
        if self.rng.below(5) == 0 { doors[0] } else { *best.unwrap() }
    }

    fn subjects_move(&mut self) -> usize {
        let (game, (on_few_nodes, at_any_depth)) = (self.game(), self.subject.keeps_wins);
        let reports = match (self.promised_win, self.rng.below(4)) {
            (Some(_), 0) if at_any_depth => vec![self.search(&Limits::depth(1).with_nodes(50))],
            (Some(_), 1 | 2) => {
                let nodes = self.rng.below(4) as u64;
                vec![self.search(&Limits::nodes(nodes))]
            }
            (None, 0) => self.think(usize::MAX),
            _ => self.think(1),
        };
        self.check(&reports, |score| score);
        let win = reports[0].score().and_then(Score::win_in);
        let is_kept = self.promised_win.is_none_or(|left| win.is_some_and(|moves| moves <= left));
        assert!(is_kept, "{:?} drops the win: {}", reports[0], self.place());
        // A search that is not told of the moves can answer only for a game that starts here.
        if !self.observes && self.promised_win.is_none() {
            self.rooms = vec![game.at];
        }
        self.promised_win = win.filter(|_| on_few_nodes);
        let is_free = self.promised_win.is_none() && self.rng.below(2) == 0;
        if is_free { self.rng.below(game.legal_moves().len()) } else { *reports[0].best_move() }
    }

    fn search(&mut self, limits: &Limits) -> Report<usize> {
        let report = self.subject.search.search(&self.game(), limits).unwrap();
        assert!(report.nodes() <= limits.max_nodes().unwrap(), "{}", self.place());
        report
    }

    /// Searches at once, to some depth, or in tiny slices.
    fn think(&mut self, count: usize) -> Vec<Report<usize>> {
        let (limits, calls) = match self.rng.below(4) {
            0 => (Limits::nodes(1 + self.rng.below(8) as u64), 100),
            1 if self.promised_win.is_none() => {
                (Limits::nodes(FULL_BUDGET).with_depth(1 + self.rng.below(9) as u32), 1)
            }
            _ => (Limits::nodes(FULL_BUDGET), 1),
        };
        let (game, mut reports) = (self.game(), Vec::new());
        for _ in 0..calls {
            reports = self.subject.search.analyze(&game, &limits, count).unwrap();
            if reports[0].is_proven() {
                break;
            }
        }
        reports
    }

    /// `view` turns a value for team 0 into the mover's.
    fn check(&mut self, reports: &[Report<usize>], view: fn(Score) -> Score) {
        let known =
            if self.observes { &self.rooms[..] } else { &self.rooms[self.rooms.len() - 1..] };
        for report in reports {
            let Some(score) = report.score() else { continue };
            let truth = view(self.referee.value_of_move(known, *report.best_move()));
            let best = view(self.referee.value(known));
            let is_close = |one: Score, other: Score| {
                one.value() == other.value() || (one.value() - other.value()).abs() < 1e-6
            };
            let is_same = |one: Score, other: Score| {
                let is_same_outcome = one.cmp(&Score::DRAW) == other.cmp(&Score::DRAW);
                self.subject.is_outcome_only && is_same_outcome
                    || is_close(one, other)
                        && (one == other
                            || one.value().is_finite()
                            || !self.subject.has_exact_distances)
            };
            let is_best = reports.len() > 1 || is_same(score, best);
            let is_right = !report.is_proven() || is_same(score, truth) && is_best;
            let is_real = score.win_in().is_none() || truth >= score || !self.subject.keeps_wins.0;
            assert!(
                is_right && is_real,
                "{report:?} is worth {truth}, and the best {best}: {}",
                self.place()
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: sized(6, 1000), ..seeded(1000) })]

    #[test]
    fn proofs_are_true_and_wins_are_delivered(seed in any::<u64>()) {
        let rng = &mut Rng::new(seed);
        let maze = &Maze::random(rng);
        let referee = &mut Referee::new(maze);
        for subject in &mut subjects(maze, rng) {
            for observes in [false, false, true, true] {
                if observes {
                    subject.search.reset(seed);
                }
                Trial { subject, referee, rng, maze, observes, rooms: vec![0], promised_win: None }.play();
            }
        }
    }

    /// Points have no distance, so only the game's end shows that the moves make progress. Where
    /// repetition draws, that takes knowing what was played.
    #[test]
    fn proven_points_are_collected(seed in any::<u64>(), observes in any::<bool>()) {
        let rng = &mut Rng::new(seed);
        let maze = &std::iter::repeat_with(|| Maze::random(rng)).find(|maze| maze.rules.has_points && !maze.rules.has_dice).unwrap();
        let referee = &mut Referee::new(maze);
        for Subject { name, mut search, is_outcome_only, .. } in subjects(maze, rng) {
            let (mut rooms, mut promised) = (vec![0], None);
            while !referee.is_over(&rooms) && rooms.len() < 60 {
                let game = maze.at(*rooms.last().unwrap());
                let door = if matches!(game.turn(), Turn::Player(mover) if game.team(mover) == 0) {
                    let report = search.search(&game, &Limits::nodes(FULL_BUDGET)).unwrap();
                    if !report.is_proven() {
                        promised = None;
                        break;
                    }
                    // A loser who was not asked by how much has promised nothing.
                    promised = promised.or(report.score().filter(|&score| !is_outcome_only || score >= Score::DRAW));
                    *report.best_move()
                } else {
                    let mut doors = game.legal_moves();
                    rng.shuffle(&mut doors);
                    *doors.iter().min_by_key(|&&door| referee.value_of_move(&rooms, door)).unwrap()
                };
                if observes || maze.repetition_draws() {
                    search.observe(&game, &door);
                }
                rooms.push(crate::after_line(&game, &[door]).at);
            }
            let result = if referee.is_over(&rooms) { referee.value(&rooms) } else { Score::DRAW };
            let least = promised.map_or(f32::NEG_INFINITY, Score::value);
            assert!(result.value() >= least, "{name} promised {least}, but played {rooms:?} in {:?}", maze.rules);
        }
    }
}
