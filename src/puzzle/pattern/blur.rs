//! Finding the simpler puzzle that a blur describes.
//!
//! Positions with the same key are a *class*. The first one found stands for the class, and its
//! moves are taken for those of them all.

use std::collections::VecDeque;
use std::fmt;

use super::keys::KeyTable;
use super::{BlurredDatabase, FAR, Pattern, solve};
use crate::puzzle::common::{DEFAULT_CAP, PuzzleBudget, Status, Unsolved};
use crate::puzzle::store::Edges;
use crate::runtime::heap::HeapSampler;
use crate::{Error, Game, Limits, Rng};

/// The blur is checked at this many real positions, and at one more for so many classes.
const FIRST_CHECKS: usize = 2048;
const CLASSES_PER_CHECK: usize = 16;
/// Where positions have more moves than this, there are fewer checks.
const MOVES_PER_CHECK: usize = 64;

type CostFn<'a, G> = Box<dyn Fn(&G, &<G as Game>::Move) -> u32 + 'a>;

/// Makes a pattern database from a function that leaves out part of a position.
///
/// The function returns bytes, such as a `[u8; N]` or a `Vec<u8>`. Positions with equal bytes count
/// as one, which makes a smaller puzzle. Its exact costs never overestimate those of the real one.
///
/// **Keep whatever decides where the moves lead.** Positions with equal bytes must have moves to the
/// same blurred positions, at the same costs. So you may make some tiles look alike, but not hide the
/// blank. The builder checks this along random moves from the start. To ignore pieces that block
/// others, leave them out of the bytes and also take them off the start.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::sliding::SlidingPuzzle;
/// use plywise::prelude::*;
/// use plywise::puzzle::{AStar, Blur};
///
/// // Tiles from 4 up look alike.
/// let blur = |board: &SlidingPuzzle| -> Vec<u8> {
///     board.tiles().iter().map(|&tile| tile.min(4) as u8).collect()
/// };
/// let board: SlidingPuzzle = "123/456/_78".parse()?;
/// let database = Blur::new(blur).build(&board, &[board.goal_board()], &Limits::none())?;
/// assert_eq!(database.size(), 9 * 8 * 7 * 6);
/// assert_eq!(AStar::new(database).solve(&"413/726/_58".parse()?, &Limits::none())?.cost(), 6);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Blur<'a, G: Game, F> {
    blur: F,
    cost: CostFn<'a, G>,
    memory: usize,
}

impl<'a, G: Game, K: AsRef<[u8]>, F: Fn(&G) -> K> Blur<'a, G, F> {
    /// A builder in which moves cost what [`Game::cost`] says.
    pub fn new(blur: F) -> Self {
        Self { blur, cost: Box::new(|game, mv| game.cost(mv)), memory: DEFAULT_CAP }
    }

    /// Sets what each move costs in this database. If the costs of a move in several databases add
    /// up to no more than its real cost, then their estimates may be added too.
    #[must_use]
    pub fn cost(mut self, cost: impl Fn(&G, &G::Move) -> u32 + 'a) -> Self {
        self.cost = Box::new(cost);
        self
    }

    /// Sets the [memory cap](crate::puzzle#memory) of the build, in bytes. The default is 1 GiB.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Solves every blurred position that can be reached from `start`, which should not be solved.
    /// Each solved position must look like one of the `goals`. Give none if the bytes themselves show
    /// whether a position is solved: the goals are then found on the way.
    ///
    /// Each move played and each position solved counts as a node; a depth limit does not apply.
    ///
    /// # Errors
    ///
    /// [`Error::LimitReached`] or [`Error::OutOfMemory`]; and [`Error::Invalid`] if the game is not
    /// a puzzle or is over, if a goal is not solved or is seen to be missing, or if the blur is seen
    /// to leave out too much.
    pub fn build(
        self,
        start: &G,
        goals: &[G],
        limits: &Limits,
    ) -> Result<BlurredDatabase<F>, Error> {
        let mut budget = PuzzleBudget::new(limits, self.memory);
        let table = Classes::explore(&self, start, goals, &mut budget)
            .and_then(|classes| classes.solve(&mut budget))
            .map_err(|unsolved| unsolved.into_error(self.memory))?;
        Ok(BlurredDatabase::new(self.blur, table))
    }

    /// Calls `visit` with each position after one move that is not a dead end, and with the cost.
    fn for_each_move(
        &self,
        game: &G,
        budget: &mut PuzzleBudget,
        mut visit: impl FnMut(G, u8, &mut PuzzleBudget) -> Result<(), Unsolved>,
    ) -> Result<(), Unsolved> {
        for mv in &game.legal_moves() {
            let child = budget.generate(game, mv)?;
            if Status::of(&child)? != Status::DeadEnd {
                visit(child, (self.cost)(game, mv).min(FAR.into()) as u8, budget)?;
            }
        }
        Ok(())
    }
}

impl<G: Game, F> fmt::Debug for Blur<'_, G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Blur").field("memory", &self.memory).finish_non_exhaustive()
    }
}

/// The blurred puzzle. Classes are numbered as they are found.
struct Classes<G> {
    keys: KeyTable,
    /// The record of each class, which rise.
    records: Vec<u32>,
    goals: Vec<usize>,
    /// Whether a class has been seen with both a solved member and one that is not.
    hides_goals: bool,
    edges: Edges<u8>,
    /// A member of each class that is yet to be expanded, and the bytes that it took.
    queue: VecDeque<(G, usize)>,
    sampler: HeapSampler,
}

impl<G: Game> Classes<G> {
    fn explore<K: AsRef<[u8]>, F: Fn(&G) -> K>(
        blur: &Blur<G, F>,
        start: &G,
        goals: &[G],
        budget: &mut PuzzleBudget,
    ) -> Result<Self, Unsolved> {
        if Status::of_start(start)? != Status::Open {
            return Err(Unsolved::BadBlurStart);
        }
        if goals.iter().any(|goal| Status::of(goal) != Ok(Status::Solved)) {
            return Err(Unsolved::BadBlurGoals);
        }
        let mut classes = Self {
            keys: KeyTable::new(),
            records: Vec::new(),
            goals: Vec::new(),
            hides_goals: false,
            edges: Edges::new(),
            queue: VecDeque::new(),
            sampler: HeapSampler::default(),
        };
        classes.add((blur.blur)(start).as_ref(), start.clone(), budget)?;
        while let Some((member, bytes)) = classes.queue.pop_front() {
            budget.poll()?;
            budget.memory.give_back(bytes);
            blur.for_each_move(&member, budget, |child, cost, budget| {
                let class = classes.class_of(blur, child, budget)?;
                classes.edges.push(class, cost, budget)
            })?;
            classes.edges.close(budget)?;
        }
        if goals.is_empty() && (classes.hides_goals || classes.goals.is_empty()) {
            return Err(Unsolved::BadBlurGoals);
        }
        for goal in goals {
            if let Some(class) = classes.find((blur.blur)(goal).as_ref()) {
                classes.add_goal(class, budget)?;
            }
        }
        classes.check(blur, start, budget)?;
        Ok(classes)
    }

    fn find(&self, key: &[u8]) -> Option<u32> {
        let record = self.keys.find(key)?;
        // Keys are mostly of one length, and then there is no need to search.
        let guess = record / self.records.get(1).copied().unwrap_or(1);
        let is_right = self.records.get(guess as usize) == Some(&record);
        Some(if is_right { guess } else { self.records.partition_point(|&at| at < record) as u32 })
    }

    fn add(&mut self, key: &[u8], member: G, budget: &mut PuzzleBudget) -> Result<u32, Unsolved> {
        // The queue and the records may have as much room again to spare. A cost takes one byte.
        let bytes = 2 * size_of::<(G, usize)>() + self.sampler.position(&member);
        budget.memory.take(bytes + 2 * size_of::<u32>() + 1)?;
        self.records.push(self.keys.insert(key, &mut budget.memory)?);
        self.queue.push_back((member, bytes));
        Ok(self.records.len() as u32 - 1)
    }

    /// The class of a position that a move has led to, which may be a new one.
    fn class_of<K: AsRef<[u8]>, F: Fn(&G) -> K>(
        &mut self,
        blur: &Blur<G, F>,
        position: G,
        budget: &mut PuzzleBudget,
    ) -> Result<u32, Unsolved> {
        let (key, is_solved) = ((blur.blur)(&position), Status::of(&position)? == Status::Solved);
        let class = match self.find(key.as_ref()) {
            Some(class) => {
                self.hides_goals |= is_solved != self.has_solved_member(class);
                class
            }
            None => self.add(key.as_ref(), position, budget)?,
        };
        if is_solved {
            self.add_goal(class, budget)?;
        }
        Ok(class)
    }

    fn add_goal(&mut self, class: u32, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        if !self.has_solved_member(class) {
            self.keys.set_cost(self.records[class as usize], 1);
            budget.memory.take(2 * size_of::<usize>())?;
            self.goals.push(class as usize);
        }
        Ok(())
    }

    /// Until the costs are known, a 1 in their place says so.
    fn has_solved_member(&self, class: u32) -> bool {
        self.keys.cost(self.records[class as usize]) == 1
    }

    /// Walks at random through the real puzzle, and fails at a move that its class lacks, or at a
    /// solved position whose class is no goal.
    fn check<K: AsRef<[u8]>, F: Fn(&G) -> K>(
        &self,
        blur: &Blur<G, F>,
        start: &G,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        let (mut rng, mut walker) = (Rng::new(0), None);
        let checks = FIRST_CHECKS + self.records.len() / CLASSES_PER_CHECK;
        let (mut moves_left, mut edges) = (checks.saturating_mul(MOVES_PER_CHECK), Vec::new());
        for _ in 0..checks {
            let ((member, class), mut choices) =
                (walker.take().unwrap_or_else(|| (start.clone(), 0)), 0);
            edges.clear();
            edges.extend(self.edges.targets(class));
            edges.sort_unstable();
            // A solved position may stand for this class, which then has no moves and needs none.
            if self.has_solved_member(class) && edges.is_empty() {
                continue;
            }
            blur.for_each_move(&member, budget, |child, cost, _| {
                let target = self.find((blur.blur)(&child).as_ref()).ok_or(Unsolved::BadBlur)?;
                if Status::of(&child)? == Status::Solved && !self.has_solved_member(target) {
                    return Err(Unsolved::BadBlurGoals);
                }
                let cheapest = edges.get(edges.partition_point(|edge| edge.0 < target));
                let is_known = cheapest.is_some_and(|edge| edge.0 == target && edge.1 <= cost);
                choices += 1;
                if rng.below(choices) == 0 {
                    walker = Some((child, target));
                }
                (is_known || target == class).then_some(()).ok_or(Unsolved::BadBlur)
            })?;
            let Some(left) = moves_left.checked_sub(choices) else { break };
            moves_left = left;
        }
        Ok(())
    }

    fn solve(mut self, budget: &mut PuzzleBudget) -> Result<KeyTable, Unsolved> {
        self.edges.reverse(budget)?;
        let size = self.records.len();
        let costs =
            if self.goals.is_empty() { vec![FAR; size] } else { solve(&self, size, budget)? };
        for (&record, cost) in self.records.iter().zip(costs) {
            self.keys.set_cost(record, cost);
        }
        Ok(self.keys)
    }
}

impl<G> Pattern for Classes<G> {
    fn size(&self) -> usize {
        self.records.len()
    }

    fn goals(&self) -> Vec<usize> {
        self.goals.clone()
    }

    fn predecessors(&self, class: usize, mut visit: impl FnMut(usize, u32)) {
        for &(source, cost) in self.edges.sources(class as u32) {
            visit(source as usize, cost.into());
        }
    }
}
