//! Chooses the positions to examine, and applies the rules that take more than one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::endgame::Endgames;
use super::map::{Map, Trail};
use super::probe::{Edge, Probe, View, after};
use super::shorten::{Shortener, replay};
use super::twins::{self, Charge};
use super::violation::Breach;
use super::{Checker, Coverage, Rule, Violation, hash_order, range};
use crate::{Game, Rng, Turn};

/// Replaying a move is far cheaper than trying one.
const REPLAYS_PER_NODE: u64 = 16;
/// A small game needs no more nodes than this for each position.
const NODES_PER_POSITION: u64 = 1000;
/// A position that takes more nodes than this to search out is no endgame.
const ENDGAME_NODES: u64 = 2000;

type Checked<G, T = ()> = Result<T, Violation<<G as Game>::Move>>;

pub(super) struct Explorer<'a, G: Game> {
    options: &'a Checker,
    start: &'a G,
    probe: Probe<'a, G>,
    map: Map<G::Move>,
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
    pub(super) fn new(options: &'a Checker, start: &'a G, probe: Probe<'a, G>) -> Self {
        Self { options, start, probe, map: Map::new(), spent: 0 }
    }

    pub(super) fn run(mut self) -> Checked<G, Coverage> {
        // Breadth first, so that what it finds needs no shortening.
        self.spread(Trail::START, Order::Nearest)?;
        let mut found = self.surround_goal().err();
        // However long the way to the goal was, half of the nodes are left for games.
        self.spent = self.spent.min(self.options.nodes / 2);
        let enough = self.options.nodes.min(NODES_PER_POSITION * self.map.views().count() as u64);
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
        self.search_out_endgames().map_err(|violation| self.shorten_endgame(violation))?;
        self.require_range()?;
        hash_order::check(&mut self.probe, self.start, self.options.move_cap, enough / 4, rng)?;
        self.conclude()
    }

    /// Opens positions from `origin` on. Returns the position before the goal, if it was looking
    /// for that and found it.
    fn spread(&mut self, origin: Trail, order: Order) -> Checked<G, Option<Trail>> {
        let share = if order == Order::Nearest { 4 } else { 1 };
        let limit = self.spent.saturating_add(self.options.nodes / share);
        let first = replay(self.start, &self.map.line(origin));
        let edges = self.visit(&first, origin)?;
        let mut queued = HashSet::from([first.key()]);
        let mut waiting = BinaryHeap::from([Reverse((0, origin, 0))]);
        let mut moves_of = vec![edges];
        while let Some(Reverse((_, trail, index))) = waiting.pop() {
            let line = self.map.line(trail);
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
                let next = self.map.extend(trail, &edge.mv);
                let edges = self.visit(&after(&game, &edge.mv), next)?;
                let guide = self.map.get(edge.key).filter(|_| order == Order::TowardsGoal);
                if guide.is_some_and(|(_, view)| view.is_solved()) {
                    return Ok(Some(trail));
                }
                if queued.insert(edge.key) {
                    let estimate = guide.and_then(|(_, view)| view.estimate).unwrap_or(0);
                    waiting.push(Reverse((estimate, next, moves_of.len())));
                    moves_of.push(edges);
                }
            }
        }
        Ok(None)
    }

    /// Near the goal the known solutions are optimal, so even a slight overestimate shows.
    fn surround_goal(&mut self) -> Checked<G> {
        if self.probe.has_heuristic()
            && let Some(near_goal) = self.spread(Trail::START, Order::TowardsGoal)?
        {
            self.spread(near_goal, Order::Nearest)?;
        }
        Ok(())
    }

    /// Rare chance moves are drawn as often as common ones. A game that `lingers` puts off its end,
    /// and so reaches the full boards that random play seldom does.
    ///
    /// Where another move leads to the same key, a `double` takes that one and then plays along:
    /// what the key leaves out may show only many moves later.
    fn play_game(&mut self, rng: &mut Rng, length: usize, lingers: bool) -> Checked<G> {
        let (mut game, mut trail) = (self.start.clone(), Trail::START);
        let mut edges = self.visit(&game, trail)?;
        let mut double: Option<(G, Trail)> = None;
        for _ in 0..length {
            for mv in twins::unlike_siblings(&mut self.probe, &game, &edges).into_iter().flatten() {
                let next = self.map.extend(trail, mv);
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
                double.get_or_insert_with(|| (game.clone(), trail));
            }
            let other = other.clone();
            game.play(&edge.mv);
            trail = self.map.extend(trail, &edge.mv);
            edges = self.visit(&game, trail)?;
            if let Some((double, trail)) = &mut double {
                double.play(&other);
                *trail = self.map.extend(*trail, &other);
                self.visit(double, *trail)?;
            }
        }
        Ok(())
    }

    fn visit(&mut self, game: &G, trail: Trail) -> Checked<G, Vec<Edge<G::Move>>> {
        let line = if G::undo().is_some() { self.map.line(trail) } else { Vec::new() };
        self.spent += 1 + line.len() as u64 / REPLAYS_PER_NODE;
        let view = self
            .judge(game, &line)
            .map_err(|(breach, twin)| Violation::new(breach, self.map.line(trail), twin))?;
        self.spent += view.edges.len() as u64;
        let edges = view.edges.clone();
        self.map.insert(trail, view);
        Ok(edges)
    }

    fn judge(&mut self, game: &G, line: &[G::Move]) -> Result<View<G::Move>, Charge<G::Move>> {
        let view = self.probe.examine(game, line).map_err(|breach| (breach, None))?;
        twins::compare(&mut self.probe, &self.map, game, &view)?;
        if view.is_solved()
            && self.probe.enforces(Rule::DeniedSolution)
            && !self.start.may_be_solvable()
        {
            let what = "the puzzle is solved, though its start is said to be unsolvable".to_owned();
            return Err((Breach { rule: Rule::DeniedSolution, what }, None));
        }
        Ok(view)
    }

    /// Solves the start if it can, and otherwise works back from the end of each game.
    fn search_out_endgames(&mut self) -> Checked<G> {
        // With repetition a value depends on the path, and `Solver` takes no hint.
        if !self.probe.has_solver_hints || self.start.repetition_draws() {
            return Ok(());
        }
        let (mut endgames, probe) = (Endgames::new(), &mut self.probe);
        if endgames.search_out(probe, self.start, &[], self.options.nodes / 4)? {
            return Ok(());
        }
        for (trail, _) in self.map.endings().rev() {
            let mut line = self.map.line(trail);
            while line.pop().is_some()
                && endgames.search_out(probe, &replay(self.start, &line), &line, ENDGAME_NODES)?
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
        let Some(line) = range::line_that_needs_one(&self.probe, &self.map, self.start) else {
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
            match endgames.search_out(&mut self.probe, game, line, ENDGAME_NODES) {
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
        self.shortener(line).run(|game, line| match self.judge(game, line) {
            Err((breach, twin)) if breach.rule == rule => {
                violation = Violation::new(breach, line.to_vec(), twin);
                true
            }
            _ => false,
        });
        if let Some(twin) = &mut violation.other_moves {
            let traits =
                |probe: &mut Probe<G>, game: &G| probe.examine(game, &[]).ok().map(|v| v.traits);
            let wanted = traits(&mut self.probe, &replay(self.start, twin));
            *twin =
                self.shortener(twin.clone()).run(|game, _| traits(&mut self.probe, game) == wanted);
        }
        violation
    }

    fn shortener(&self, line: Vec<G::Move>) -> Shortener<'a, G> {
        let routes = self.map.routes_to_start();
        let shortcuts = (0..=line.len()).rev().take(16).map(|length| {
            let (head, tail) = line.split_at(length);
            let back = routes.moves(replay(self.start, head).key());
            back.into_iter().rev().chain(tail.iter().cloned()).collect()
        });
        let moves_left = self.options.nodes.saturating_mul(4);
        Shortener { start: self.start, shortcuts: shortcuts.collect(), line, moves_left }
    }

    fn conclude(self) -> Checked<G, Coverage> {
        Ok(Coverage {
            positions: self.map.views().count(),
            endings: self.map.endings().count(),
            solvable: if self.probe.has_heuristic() { self.hold_against_solutions()? } else { 0 },
            is_exhaustive: self.map.is_closed(),
        })
    }

    /// Returns the number of positions with a known solution.
    fn hold_against_solutions(&self) -> Checked<G, usize> {
        let (to_start, to_goals) = (self.map.routes_to_start(), self.map.routes_to_goals());
        let solvable = || {
            self.map
                .views()
                .filter_map(|view| Some((view.key, view.estimate?, to_goals.cost(view.key)?)))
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
