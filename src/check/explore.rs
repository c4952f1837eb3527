//! Chooses the positions to examine, and applies the rules that take more than one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::endgame::Endgames;
use super::graph::{LineId, SeenGraph};
use super::probe::{Edge, Examined, Probe, after};
use super::shorten::{Shortener, replay};
use super::twins::{self, Finding};
use super::violation::Breach;
use super::{Coverage, Rule, Violation, hash_order, one_sided, range};
use crate::{Game, Rng, Turn};

/// Replaying a move is far cheaper than trying one.
const REPLAYS_PER_NODE: u64 = 16;
/// A small game needs no more nodes than this for each position.
const NODES_PER_POSITION: u64 = 1000;
/// A position that takes more nodes than this to solve is no endgame.
const ENDGAME_NODES: u64 = 2000;

type Checked<G, T = ()> = Result<T, Violation<<G as Game>::Move>>;

#[derive(Clone, Copy, Debug)]
pub(super) struct ExploreOptions {
    pub seed: u64,
    pub nodes: u64,
    pub move_cap: usize,
}

pub(super) struct Explorer<'a, G: Game> {
    options: ExploreOptions,
    start: &'a G,
    probe: Probe<'a, G>,
    graph: SeenGraph<G::Move>,
    spent: u64,
}

/// Which waiting position is opened next.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Nearest,
    /// The lowest estimate, until a move solves the puzzle.
    TowardsGoal,
}

impl<'a, G: Game> Explorer<'a, G> {
    pub(super) fn new(options: ExploreOptions, start: &'a G, probe: Probe<'a, G>) -> Self {
        Self { options, start, probe, graph: SeenGraph::new(), spent: 0 }
    }

    /// The checks of the rules, which every call makes. Those of an evaluator and of a heuristic are
    /// apart, so that only a program that asks for them compiles them.
    pub(super) fn explore(&mut self) -> Checked<G> {
        // Breadth first, so that what it finds needs no shortening.
        self.expand_from(LineId::START, Order::Nearest)?;
        let mut found = self.explore_near_goal().err();
        // However long the way to the goal was, half of the nodes are left for games.
        self.spent = self.spent.min(self.options.nodes / 2);
        let enough =
            self.options.nodes.min(NODES_PER_POSITION * self.graph.positions().count() as u64);
        let mut rng = Rng::new(self.options.seed);
        for number in 0u64.. {
            // Once there is a violation, only a shorter one is of interest.
            let shorter = found.as_ref().map(|known| known.moves.len().saturating_sub(1));
            let length = shorter.unwrap_or(self.options.move_cap);
            found = self.play_game(&mut rng, length, number % 2 == 0).err().or(found);
            if self.spent >= enough {
                break;
            }
        }
        if let Some(violation) = found {
            return Err(self.shorten(violation));
        }
        hash_order::check(&mut self.probe, self.start, self.options.move_cap, enough / 4, rng)
    }

    /// What the positions seen say of the evaluator.
    pub(super) fn check_evaluator(&mut self) -> Checked<G> {
        self.solve_endgames().map_err(|violation| self.shorten_endgame(violation))?;
        self.play_one_sided_games().map_err(|violation| self.shorten(violation))?;
        self.require_range()
    }

    /// Opens positions from `origin` on. Returns the position before the goal, if it was looking
    /// for that and found it.
    fn expand_from(&mut self, origin: LineId, order: Order) -> Checked<G, Option<LineId>> {
        let share = if order == Order::Nearest { 4 } else { 1 };
        let limit = self.spent.saturating_add(self.options.nodes / share);
        let first = replay(self.start, &self.graph.line(origin));
        let edges = self.visit(&first, origin)?;
        let mut queued = HashSet::from([first.key()]);
        let mut waiting = BinaryHeap::from([Reverse((0, origin, 0))]);
        let mut moves_of = vec![edges];
        while let Some(Reverse((_, line_id, index))) = waiting.pop() {
            let line = self.graph.line(line_id);
            if line.len() >= self.options.move_cap {
                continue;
            }
            let game = replay(self.start, &line);
            self.spent += line.len() as u64 / REPLAYS_PER_NODE;
            for edge in std::mem::take(&mut moves_of[index]) {
                if self.spent >= limit {
                    return Ok(None);
                }
                if order == Order::TowardsGoal && queued.contains(&edge.key) {
                    continue;
                }
                let next = self.graph.extend(line_id, &edge.mv);
                let edges = self.visit(&after(&game, &edge.mv), next)?;
                let guide = self.graph.get(edge.key).filter(|_| order == Order::TowardsGoal);
                if guide.is_some_and(|(_, seen)| seen.is_solved()) {
                    return Ok(Some(line_id));
                }
                if queued.insert(edge.key) {
                    let estimate = guide.and_then(|(_, seen)| seen.estimate).unwrap_or(0);
                    waiting.push(Reverse((estimate, next, moves_of.len())));
                    moves_of.push(edges);
                }
            }
        }
        Ok(None)
    }

    /// Near the goal the known solutions are optimal, so even a slight overestimate shows.
    fn explore_near_goal(&mut self) -> Checked<G> {
        if self.probe.has_heuristic()
            && let Some(near_goal) = self.expand_from(LineId::START, Order::TowardsGoal)?
        {
            self.expand_from(near_goal, Order::Nearest)?;
        }
        Ok(())
    }

    /// Rare chance moves are drawn as often as common ones. A game that `lingers` avoids moves that
    /// end it, and so reaches the full boards that random play seldom does.
    ///
    /// Where another move leads to the same key, a second copy of the game takes that one and
    /// then plays along, since what the key leaves out may show only many moves later.
    fn play_game(&mut self, rng: &mut Rng, length: usize, lingers: bool) -> Checked<G> {
        let (mut game, mut line_id) = (self.start.clone(), LineId::START);
        let mut edges = self.visit(&game, line_id)?;
        let mut twin: Option<(G, LineId)> = None;
        for _ in 0..length {
            for mv in twins::unlike_siblings(&mut self.probe, &game, &edges).into_iter().flatten() {
                let next = self.graph.extend(line_id, mv);
                self.visit(&after(&game, mv), next)?;
            }
            let goes_on = |edge: &Edge<G::Move>| !matches!(edge.turn, Turn::Over(_));
            if lingers && edges.iter().any(goes_on) {
                edges.retain(goes_on);
            }
            let Some(edge) = edges.get(rng.below(edges.len())) else { break };
            let alike: Vec<_> = edges.iter().filter(|other| other.key == edge.key).collect();
            let mut other = &edge.mv;
            if alike.len() > 1 && self.probe.enforces(Rule::PartialKey) {
                other = &alike[rng.below(alike.len())].mv;
                twin.get_or_insert_with(|| (game.clone(), line_id));
            }
            let other = other.clone();
            game.play(&edge.mv);
            line_id = self.graph.extend(line_id, &edge.mv);
            edges = self.visit(&game, line_id)?;
            if let Some((twin, line_id)) = &mut twin {
                twin.play(&other);
                *line_id = self.graph.extend(*line_id, &other);
                self.visit(twin, *line_id)?;
            }
        }
        Ok(())
    }

    /// Favours each player in turn.
    fn play_one_sided_games(&mut self) -> Checked<G> {
        if self.graph.is_closed() {
            return Ok(());
        }
        let limit = self.spent.saturating_add(self.options.nodes / 8);
        let mut rng = Rng::new(self.options.seed);
        for favourite in (0..self.start.players()).cycle() {
            let (mut game, mut line_id) = (self.start.clone(), LineId::START);
            let mut moves_left = self.options.move_cap;
            while moves_left > 0 && self.spent < limit {
                let stretch = one_sided::next_stretch(&mut self.probe, &game, favourite, &mut rng);
                self.spent += stretch.spent;
                if stretch.moves.is_empty() {
                    break;
                }
                for mv in stretch.moves.iter().take(moves_left) {
                    game.play(mv);
                    line_id = self.graph.extend(line_id, mv);
                    self.visit(&game, line_id)?;
                    moves_left -= 1;
                }
            }
            self.spent += 1;
            if self.spent >= limit {
                break;
            }
        }
        Ok(())
    }

    fn visit(&mut self, game: &G, line_id: LineId) -> Checked<G, Vec<Edge<G::Move>>> {
        let line = if G::undo().is_some() { self.graph.line(line_id) } else { Vec::new() };
        self.spent += 1 + line.len() as u64 / REPLAYS_PER_NODE;
        let seen = self
            .check_position(game, &line)
            .map_err(|(breach, twin)| Violation::new(breach, self.graph.line(line_id), twin))?;
        self.spent += seen.edges.len() as u64;
        let edges = seen.edges.clone();
        self.graph.insert(line_id, seen);
        Ok(edges)
    }

    fn check_position(
        &mut self,
        game: &G,
        line: &[G::Move],
    ) -> Result<Examined<G::Move>, Finding<G::Move>> {
        let seen = self.probe.examine(game, line).map_err(|breach| (breach, None))?;
        twins::compare(&mut self.probe, &self.graph, game, &seen)?;
        if seen.is_solved()
            && self.probe.enforces(Rule::DeniedSolution)
            && !self.start.may_be_solvable()
        {
            let what = "the puzzle is solved, though its start is said to be unsolvable".to_owned();
            return Err((Breach { rule: Rule::DeniedSolution, what }, None));
        }
        Ok(seen)
    }

    /// Solves the start if it can, and otherwise works back from the end of each game.
    fn solve_endgames(&mut self) -> Checked<G> {
        // With repetition a value depends on the path, and `Solver` takes no hint.
        if !self.probe.has_solver_hints || self.start.repetition_draws() {
            return Ok(());
        }
        let (mut endgames, probe) = (Endgames::new(), &mut self.probe);
        if endgames.solve(probe, self.start, &[], self.options.nodes / 4)? {
            return Ok(());
        }
        for (line_id, _) in self.graph.endings().rev() {
            let mut line = self.graph.line(line_id);
            while line.pop().is_some()
                && endgames.solve(probe, &replay(self.start, &line), &line, ENDGAME_NODES)?
            {
                endgames.spent += line.len() as u64 / REPLAYS_PER_NODE;
            }
            if endgames.spent >= self.options.nodes {
                break;
            }
        }
        Ok(())
    }

    fn require_range(&mut self) -> Checked<G> {
        let Some(line) = range::line_that_needs_one(&self.probe, &self.graph, self.start) else {
            return Ok(());
        };
        let (start, shortener) = (self.start, self.shortener(line));
        let line = shortener.run(|_, line| {
            self.probe.guard(|_| Ok(range::is_needed_by(start, line))).unwrap_or(false)
        });
        let what = "the game is won or lost after chance, but the evaluator has no range".into();
        Err(Violation::new(Breach { rule: Rule::NoRange, what }, line, None))
    }

    fn shorten_endgame(&mut self, mut violation: Violation<G::Move>) -> Violation<G::Move> {
        let mut endgames = Endgames::new();
        self.shortener(violation.moves.clone()).run(|game, line| {
            match endgames.solve(&mut self.probe, game, line, ENDGAME_NODES) {
                Err(other) if other.rule() == violation.rule() && other.moves == line => {
                    violation = other;
                    true
                }
                _ => false,
            }
        });
        violation
    }

    fn shorten(&mut self, mut violation: Violation<G::Move>) -> Violation<G::Move> {
        let (rule, line) = (violation.rule(), violation.moves.clone());
        self.shortener(line).run(|game, line| match self.check_position(game, line) {
            Err((breach, twin)) if breach.rule == rule => {
                violation = Violation::new(breach, line.to_vec(), twin);
                true
            }
            _ => false,
        });
        if let Some(twin) = &mut violation.other_moves {
            let fingerprint = |probe: &mut Probe<G>, game: &G| {
                probe.examine(game, &[]).ok().map(|v| v.fingerprint)
            };
            let wanted = fingerprint(&mut self.probe, &replay(self.start, twin));
            *twin = self
                .shortener(twin.clone())
                .run(|game, _| fingerprint(&mut self.probe, game) == wanted);
        }
        violation
    }

    fn shortener(&self, line: Vec<G::Move>) -> Shortener<'a, G> {
        let routes = self.graph.routes_to_start();
        let shortcuts = (0..=line.len()).rev().take(16).map(|length| {
            let (head, tail) = line.split_at(length);
            let back = routes.moves(replay(self.start, head).key());
            back.into_iter().rev().chain(tail.iter().cloned()).collect()
        });
        let moves_left = self.options.nodes.saturating_mul(4);
        Shortener { start: self.start, shortcuts: shortcuts.collect(), line, moves_left }
    }

    pub(super) fn coverage(&self, solvable: usize) -> Coverage {
        Coverage {
            positions: self.graph.positions().count(),
            endings: self.graph.endings().count(),
            solvable,
            is_exhaustive: self.graph.is_closed(),
        }
    }

    /// Returns the number of positions with a known solution.
    pub(super) fn check_admissible(&self) -> Checked<G, usize> {
        let (to_start, to_goals) = (self.graph.routes_to_start(), self.graph.routes_to_goals());
        let solvable = || {
            self.graph
                .positions()
                .filter_map(|seen| Some((seen.key, seen.estimate?, to_goals.cost(seen.key)?)))
        };
        let nearest = solvable()
            .filter(|&(_, estimate, cost)| u64::from(estimate) > cost)
            .min_by_key(|&(key, ..)| to_start.cost(key).unwrap_or(u64::MAX));
        let Some((key, estimate, cost)) =
            nearest.filter(|_| self.probe.enforces(Rule::Overestimate))
        else {
            return Ok(solvable().count());
        };
        let what =
            format!("the estimate is {estimate}, but the puzzle is solved at a cost of {cost}");
        let moves = to_start.moves(key).into_iter().rev().collect();
        let breach = Breach { rule: Rule::Overestimate, what };
        Err(Violation::new(breach, moves, Some(to_goals.moves(key))))
    }
}
