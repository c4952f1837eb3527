use super::common::{self, DEFAULT_CAP, PuzzleBudget, Resumable, Route, Session, Status, Unsolved};
use super::store::{Chunks, Visited};
use super::{Heuristic, PuzzleSearch};
use crate::runtime::heap::HeapSampler;
use crate::{Game, Moves, Rng};

/// Without a depth limit, the player gives up after this many moves.
const DEFAULT_MOVES: u32 = 1_000_000;

/// A greedy player: it looks a few moves ahead, plays the first move towards the lowest estimate,
/// and looks again. A line that solves the puzzle beats all others, the shortest first.
///
/// It never takes a move back and ignores costs, so its solutions are **not optimal** and it may
/// find none. It gives up with [`LimitReached`](crate::Error::LimitReached) at a dead end, or after as many moves as
/// the depth limit allows: a million, if there is none.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::sliding::{Manhattan, SlidingPuzzle};
/// use plywise::prelude::*;
/// use plywise::puzzle::Lookahead;
///
/// let board = SlidingPuzzle::new(3, 3, &[8, 6, 7, 2, 5, 4, 3, 0, 1])?;
/// let solution = Lookahead::new(Manhattan::default()).levels(8).solve(&board, &Limits::depth(1000))?;
/// assert!(solution.cost() >= 31);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Lookahead<G, H> {
    heuristic: H,
    levels: u32,
    reversals: bool,
    revisits: bool,
    seed: Option<u64>,
    memory: usize,
    session: Session<G>,
    played: Visited<G, ()>,
    /// The place of each move played, in the list of its position.
    choices: Chunks<u32>,
    rng: Option<Rng>,
    first_estimate: u32,
    /// The lowest estimate of a position played, and the moves that it took to get there.
    closest: (u32, u32),
    previous: Option<Box<G>>,
    /// The position to move in, and then the line being looked at.
    line: Vec<LineNode<G>>,
    /// Estimates the heap memory of the positions on that line.
    sampler: HeapSampler,
    /// The best that the line's first move has led to.
    value: LineValue,
    /// The moves that tie for best so far, and their rank: lower is better.
    tied: Vec<u32>,
    rank: (bool, bool, LineValue),
}

common::debug_options!(Lookahead<G, H>: levels, reversals, revisits, seed, memory);

/// The best that a move leads to; lower is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LineValue {
    SolvedIn(u32),
    Estimate(u32),
    Unknown,
    DeadEnd,
}

/// A position on the line being looked at.
struct LineNode<G> {
    state: Box<G>,
    estimate: u32,
    moves_tried: usize,
    /// What it took from the memory budget.
    bytes: usize,
}

impl<G: Game, H> Lookahead<G, H> {
    /// A player that looks one move ahead, and avoids reversals and revisits.
    pub fn new(heuristic: H) -> Self
    where
        H: Heuristic<G>,
    {
        Self {
            heuristic,
            levels: 1,
            reversals: false,
            revisits: false,
            seed: None,
            memory: DEFAULT_CAP,
            session: None,
            played: Visited::new(),
            choices: Chunks::new(),
            rng: None,
            first_estimate: 0,
            closest: (0, 0),
            previous: None,
            line: Vec::new(),
            sampler: HeapSampler::default(),
            value: LineValue::DeadEnd,
            tied: Vec::new(),
            rank: (true, true, LineValue::DeadEnd),
        }
    }

    /// Sets how many moves it looks ahead. The default is 1; with 0, all moves tie.
    #[must_use]
    pub fn levels(mut self, levels: u32) -> Self {
        (self.levels, self.session) = (levels, None);
        self
    }

    /// Whether a move may return to the position just left, in play and in the lines looked at.
    /// By default it is played only if there is no other.
    #[must_use]
    pub fn reversals(mut self, allowed: bool) -> Self {
        (self.reversals, self.session) = (allowed, None);
        self
    }

    /// Whether positions already played count like new ones. By default it chooses among the moves
    /// to new positions, and if there are none, all moves tie.
    #[must_use]
    pub fn revisits(mut self, allowed: bool) -> Self {
        (self.revisits, self.session) = (allowed, None);
        self
    }

    /// Breaks ties at random, from `seed` anew in each call. By default the first move wins.
    #[must_use]
    pub fn random_ties(mut self, seed: u64) -> Self {
        (self.seed, self.session) = (Some(seed), None);
        self
    }

    common::memory_option!();
}

impl<G: Game + Eq, H: Heuristic<G>> PuzzleSearch<G> for Lookahead<G, H> {
    common::puzzle_search_methods!();
}

impl<G: Game + Eq, H: Heuristic<G>> Resumable<G> for Lookahead<G, H> {
    fn restart(&mut self, start: &G, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        let estimate = self.heuristic.estimate(start);
        (self.first_estimate, self.closest, self.previous) = (estimate, (estimate, 0), None);
        (self.rng, self.sampler) = (self.seed.map(Rng::new), HeapSampler::default());
        self.line = vec![LineNode { state: boxed(start), estimate, moves_tried: 0, bytes: 0 }];
        self.choices.clear();
        self.tied.clear();
        self.played.restart(start, (), &mut budget.memory)
    }

    fn search(&mut self, start: &G, budget: &mut PuzzleBudget) -> Result<Route<G::Move>, Unsolved> {
        // The moves of each position on the line.
        let mut lists: Vec<_> = self.line.iter().map(|node| node.state.legal_moves()).collect();
        while self.choices.len() < budget.max_depth.unwrap_or(DEFAULT_MOVES) {
            self.rank_moves(&mut lists, budget)?;
            match self.play_best(&lists[0], budget)? {
                Status::Solved => return self.replay(start, self.choices.len()),
                Status::DeadEnd => break,
                Status::Open => lists[0] = self.line[0].state.legal_moves(),
            }
        }
        Err(Unsolved::GaveUp)
    }

    fn outlook(&self, start: &G) -> (Route<G::Move>, u64) {
        let route = self.replay(start, self.closest.1).unwrap_or_else(|_| Route::new());
        (route, self.first_estimate.into())
    }
}

impl<G: Game + Eq, H: Heuristic<G>> Lookahead<G, H> {
    /// Looks at every line, and leaves the best first moves in `tied`.
    fn rank_moves(
        &mut self,
        lists: &mut Vec<Moves<G::Move>>,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        loop {
            let depth = self.line.len() - 1;
            if let Some(mv) = lists[depth].get(self.line[depth].moves_tried) {
                if !self.look_at(mv, budget)? {
                    continue;
                }
                if let Some(node) = self.line.get(depth + 1) {
                    lists.push(node.state.legal_moves());
                }
            } else if depth == 0 {
                return Ok(());
            } else {
                budget.poll()?;
                budget.memory.give_back(self.line[depth].bytes);
                self.line.pop();
                lists.pop();
            }
            if self.line.len() == 1 {
                self.rank_move(false, self.value);
            }
        }
    }

    /// Plays `mv` at the end of the line, and either values the position or adds it to the line.
    /// Returns `false` if the move is not one to look at.
    fn look_at(&mut self, mv: &G::Move, budget: &mut PuzzleBudget) -> Result<bool, Unsolved> {
        let depth = self.line.len();
        let state = generate(&*self.line[depth - 1].state, mv, budget)?;
        self.line[depth - 1].moves_tried += 1;
        let before =
            if depth == 1 { self.previous.as_ref() } else { Some(&self.line[depth - 2].state) };
        let is_reversal = !self.reversals && before == Some(&state);
        if depth == 1 {
            let is_revisit = !self.revisits && self.played.find(&state).is_ok();
            if is_reversal || is_revisit || self.levels == 0 {
                self.rank_move(is_reversal, LineValue::Unknown);
                return Ok(false);
            }
            self.value = LineValue::DeadEnd;
        } else if is_reversal {
            return Ok(false);
        }

        let parent = &self.line[depth - 1];
        let estimate = self.heuristic.after(&parent.state, mv, parent.estimate);
        match Status::of(&*state)? {
            Status::Solved => self.value = self.value.min(LineValue::SolvedIn(depth as u32)),
            Status::DeadEnd => {}
            Status::Open if depth as u32 == self.levels => {
                self.value = self.value.min(LineValue::Estimate(estimate));
            }
            Status::Open => {
                let bytes =
                    size_of::<(LineNode<G>, G, Moves<G::Move>)>() + self.sampler.position(&*state);
                budget.memory.take(bytes)?;
                self.line.push(LineNode { state, estimate, moves_tried: 0, bytes });
            }
        }
        Ok(true)
    }

    /// Takes note of what the latest first move leads to.
    fn rank_move(&mut self, is_reversal: bool, value: LineValue) {
        let rank = (value == LineValue::DeadEnd, is_reversal, value);
        if self.tied.is_empty() || rank < self.rank {
            self.rank = rank;
            self.tied.clear();
        }
        if rank == self.rank {
            self.tied.push(self.line[0].moves_tried as u32 - 1);
        }
    }

    /// Plays one of the `moves` that tie for best.
    fn play_best(
        &mut self,
        moves: &[G::Move],
        budget: &mut PuzzleBudget,
    ) -> Result<Status, Unsolved> {
        let pick = self.rng.as_mut().map_or(0, |rng| rng.below(self.tied.len()));
        let choice = *self.tied.get(pick).ok_or(Unsolved::exhausted(self.previous.is_some()))?;
        self.tied.clear();
        self.choices.push(choice, &mut budget.memory)?;
        let current = &mut self.line[0];
        self.previous = Some(boxed(&*current.state));
        current.state.play(moves.get(choice as usize).ok_or(Unsolved::Unrepeatable)?);
        let status = Status::of(&*current.state)?;
        if status == Status::Open {
            (current.estimate, current.moves_tried) = (self.heuristic.estimate(&current.state), 0);
            self.closest = self.closest.min((current.estimate, self.choices.len()));
            if !self.revisits {
                self.played.insert_new(G::clone(&current.state), (), &mut budget.memory)?;
            }
        }
        Ok(status)
    }

    /// The first `length` of the moves played.
    fn replay(&self, start: &G, length: u32) -> Result<Route<G::Move>, Unsolved> {
        let (mut game, mut route) = (boxed(start), Route::new());
        for step in 0..length {
            let moves = game.legal_moves();
            let mv = moves.get(self.choices[step] as usize).ok_or(Unsolved::Unrepeatable)?;
            route.push(&*game, mv.clone());
            game.play(mv);
        }
        Ok(route)
    }
}

/// Unoptimised, each mention of a large position takes its size in stack, so they stay boxed.
fn boxed<G: Clone>(position: &G) -> Box<G> {
    Box::new(position.clone())
}

fn generate<G: Game>(
    parent: &G,
    mv: &G::Move,
    budget: &mut PuzzleBudget,
) -> Result<Box<G>, Unsolved> {
    budget.spend()?;
    let mut child = boxed(parent);
    child.play(mv);
    Ok(child)
}
