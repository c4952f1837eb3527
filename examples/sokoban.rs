//! Sokoban: solve the levels of an `.xsb` collection in the fewest pushes, and see whether each has
//! just one such solution.
//!
//! A move is one push, with whatever walk comes before it. So a position need not say where the
//! player stands, only in which part of the level.

#[path = "common/mod.rs"]
#[allow(clippy::duplicate_mod)]
mod common;

use std::collections::{HashMap, VecDeque};
use std::hash::{Hash, Hasher};
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use plywise::Error;
use plywise::prelude::*;
use plywise::puzzle::{AStar, PuzzleMap};
use plywise::text::{self, ParseError, ParseErrorKind};
use serde_json::json;

use common::{Effort, Result, Shared, count, say};

const SAMPLE: &str = "
 #######
 #  .  #
## $#$ #
#  .@  #
# $ .  #
########";

/// A floor cell's number, from 1.
type Cell = u16;
const WALL: Cell = 0;
const MOST_CELLS: usize = 1024;
/// Left, up, right and down. Opposite ways differ by 2.
const WAYS: [(isize, isize); 4] = [(0, -1), (-1, 0), (0, 1), (1, 0)];
/// The pushes that it takes where there is no way.
const NEVER: i32 = 100_000;

#[derive(Clone, Copy, Default)]
struct CellSet([u64; MOST_CELLS / 64]);

impl CellSet {
    fn of(cells: &[Cell]) -> Self {
        let mut set = Self::default();
        cells.iter().for_each(|&cell| set.flip(cell));
        set
    }

    fn has(&self, cell: Cell) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    fn flip(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] ^= 1 << (cell % 64);
    }
}

pub(crate) struct Level {
    /// By cell, the next one in each way.
    next: Vec<[Cell; 4]>,
    player: Cell,
    /// Both are sorted.
    pub(crate) boxes: Box<[Cell]>,
    goals: Box<[Cell]>,
    /// By cell and then by goal, the pushes that a lone box needs.
    pushes: Vec<Vec<i32>>,
    /// The cells from which a box can reach some goal.
    live: CellSet,
}

#[derive(Clone)]
pub(crate) struct Sokoban<'a> {
    level: &'a Level,
    boxes: Box<[Cell]>,
    /// The first of the cells that the player can walk to.
    player: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Push {
    from: Cell,
    way: u8,
}

impl PartialEq for Sokoban<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.player == other.player
            && self.boxes == other.boxes
            && std::ptr::eq(self.level, other.level)
    }
}

impl Eq for Sokoban<'_> {}

impl Hash for Sokoban<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.boxes, self.player).hash(state);
    }
}

impl Game for Sokoban<'_> {
    type Move = Push;

    fn players(&self) -> usize {
        1
    }

    fn turn(&self) -> Turn {
        if self.boxes == self.level.goals { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }

    /// Leaves out the pushes that are plainly fatal.
    fn moves(&self, moves: &mut Moves<Push>) {
        let (level, boxes) = (self.level, CellSet::of(&self.boxes));
        let (area, _) = level.area(self.player, &boxes);
        for &from in &self.boxes {
            for way in 0..4 {
                let (behind, to) = (level.next(from, way ^ 2), level.next(from, way));
                if area.has(behind)
                    && level.live.has(to)
                    && !boxes.has(to)
                    && !self.freezes(from, to, boxes)
                {
                    moves.push(Push { from, way });
                }
            }
        }
    }

    fn play(&mut self, &Push { from, way }: &Push) {
        if let Ok(at) = self.boxes.binary_search(&from) {
            self.boxes[at] = self.level.next(from, way);
        }
        self.boxes.sort_unstable();
        self.player = self.level.area(from, &CellSet::of(&self.boxes)).1;
    }
}

impl Sokoban<'_> {
    /// Whether a push leaves a box off the goals that can never move again. Boxes that could move
    /// are taken away, until those that are left hold each other fast.
    fn freezes(&self, from: Cell, to: Cell, mut boxes: CellSet) -> bool {
        let level = self.level;
        let can_move = |cell, boxes: &CellSet| {
            (0..2).any(|way| {
                let ends = [level.next(cell, way), level.next(cell, way ^ 2)];
                ends.iter().all(|&end| end != WALL && !boxes.has(end))
                    && ends.iter().any(|&end| level.live.has(end))
            })
        };
        boxes.flip(from);
        boxes.flip(to);
        while !can_move(to, &boxes) {
            let mut left = self.boxes.iter().copied().chain([to]).filter(|&cell| boxes.has(cell));
            match left.clone().find(|&cell| can_move(cell, &boxes)) {
                Some(cell) => boxes.flip(cell),
                None => return left.any(|cell| level.goals.binary_search(&cell).is_err()),
            }
        }
        false
    }
}

/// The pushes that the boxes would need if each were alone, with a goal of its own: the cheapest
/// matching, by the Hungarian method. Boxes and goals count from 1 here, and goal 0 is a spare.
pub(crate) fn pushes_needed(game: &Sokoban) -> u32 {
    #[derive(Clone, Copy, Default)]
    struct Goal {
        owner: usize,
        price: i32,
        /// On the cheapest way to free this goal: its cost, and the goal before it.
        slack: i32,
        previous: usize,
        is_reached: bool,
    }
    let cost = |owner: usize| &game.level.pushes[usize::from(game.boxes[owner - 1])];
    let mut goals = vec![Goal::default(); game.boxes.len() + 1];
    let mut offers = vec![0; goals.len()];
    for newcomer in 1..goals.len() {
        goals.iter_mut().for_each(|goal| (goal.slack, goal.is_reached) = (i32::MAX, false));
        let mut last = 0;
        goals[last].owner = newcomer;
        while let owner @ 1.. = goals[last].owner {
            goals[last].is_reached = true;
            let mut nearest = (i32::MAX, 0);
            for ((number, goal), pushes) in (1..).zip(&mut goals[1..]).zip(cost(owner)) {
                let slack = pushes - offers[owner] - goal.price;
                if !goal.is_reached {
                    if slack < goal.slack {
                        (goal.slack, goal.previous) = (slack, last);
                    }
                    nearest = nearest.min((goal.slack, number));
                }
            }
            for goal in &mut goals {
                if goal.is_reached {
                    offers[goal.owner] += nearest.0;
                    goal.price -= nearest.0;
                } else {
                    goal.slack -= nearest.0;
                }
            }
            last = nearest.1;
        }
        while last != 0 {
            goals[last].owner = goals[goals[last].previous].owner;
            last = goals[last].previous;
        }
    }
    -goals[0].price as u32
}

impl Level {
    pub(crate) fn start(&self) -> Sokoban<'_> {
        let player = self.area(self.player, &CellSet::of(&self.boxes)).1;
        Sokoban { level: self, boxes: self.boxes.clone(), player }
    }

    fn next(&self, cell: Cell, way: u8) -> Cell {
        self.next[usize::from(cell)][usize::from(way)]
    }

    /// The cells that the player can walk to, and the first of them.
    fn area(&self, player: Cell, boxes: &CellSet) -> (CellSet, Cell) {
        let (mut closed, mut first) = (*boxes, player);
        closed.flip(WALL);
        let obstacles = closed;
        closed.flip(player);
        let (mut stack, mut height) = ([player; MOST_CELLS], 1);
        while height > 0 {
            height -= 1;
            first = first.min(stack[height]);
            for next in self.next[usize::from(stack[height])] {
                if !closed.has(next) {
                    closed.flip(next);
                    (stack[height], height) = (next, height + 1);
                }
            }
        }
        (CellSet(std::array::from_fn(|word| closed.0[word] ^ obstacles.0[word])), first)
    }

    /// By cell, the fewest steps from `first`, where `can_step` from a cell in a way.
    fn distances(&self, first: Cell, can_step: impl Fn(Cell, u8) -> bool) -> Vec<i32> {
        let (mut distances, mut queue) =
            (vec![NEVER; self.next.len()], VecDeque::from([(first, 0)]));
        while let Some((cell, distance)) = queue.pop_front() {
            if cell != WALL && distances[usize::from(cell)] == NEVER {
                distances[usize::from(cell)] = distance;
                let ways = (0..4).filter(|&way| can_step(cell, way));
                queue.extend(ways.map(|way| (self.next(cell, way), distance + 1)));
            }
        }
        distances
    }

    /// The pushes with the walks between them, as `l`, `u`, `r` and `d`. A push is a capital.
    fn steps(&self, pushes: &[Push]) -> String {
        let (mut boxes, mut player, mut steps) =
            (CellSet::of(&self.boxes), self.player, String::new());
        for &Push { from, way } in pushes {
            let distances = self
                .distances(self.next(from, way ^ 2), |cell, way| !boxes.has(self.next(cell, way)));
            let distance = |cell| distances[usize::from(cell)];
            while let Some(way) =
                (0..4).find(|&way| distance(self.next(player, way)) < distance(player))
            {
                steps.push(b"lurd"[usize::from(way)].into());
                player = self.next(player, way);
            }
            steps.push(b"LURD"[usize::from(way)].into());
            boxes.flip(from);
            boxes.flip(self.next(from, way));
            player = from;
        }
        steps
    }
}

/// A position with only so many pushes left. Its map holds every solution that is that short, and is
/// far smaller than the map of the whole level.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Within<'a>(Sokoban<'a>, u32);

impl Game for Within<'_> {
    type Move = Push;

    fn players(&self) -> usize {
        1
    }

    fn turn(&self) -> Turn {
        if pushes_needed(&self.0) > self.1 { Turn::Over(Outcome::Loss(0)) } else { self.0.turn() }
    }

    fn moves(&self, moves: &mut Moves<Push>) {
        self.0.moves(moves);
    }

    fn play(&mut self, push: &Push) {
        self.0.play(push);
        self.1 -= 1;
    }
}

/// The number of solutions with the `fewest` pushes.
fn count_solutions(level: &Level, fewest: u64, limits: &Limits) -> Result<u64, Error> {
    let start = Within(level.start(), fewest as u32);
    PuzzleMap::builder().build(&start, limits)?.solution_count(&start)
}

/// The rows of one level, and the number of the line that the first is on.
pub(crate) struct Drawing<'a> {
    first_line: usize,
    rows: Vec<&'a str>,
}

/// Finds the levels of a collection. Any line that is not a row is a title or a comment.
pub(crate) fn drawings(text: &str) -> Result<Vec<Drawing<'_>>, ParseError> {
    let is_mark = |mark: char| "#@+$*. -_\u{a0}".contains(mark);
    let lines: Vec<&str> =
        text::lines(text).map(|line| line.split(';').next().unwrap_or("").trim_end()).collect();
    let is_row = |at: usize| {
        lines.get(at).is_some_and(|line| line.contains('#') && line.chars().all(is_mark))
    };
    let mut drawings: Vec<Drawing> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let follows_row = at > 0 && is_row(at - 1);
        if let Some(drawing) = drawings.last_mut().filter(|_| follows_row && is_row(at)) {
            drawing.rows.push(line);
        } else if is_row(at) {
            drawings.push(Drawing { first_line: at + 1, rows: vec![line] });
        } else if let Some((column, odd)) = (1..).zip(line.chars()).find(|mark| !is_mark(mark.1)) {
            // Skipping a row, or a level on one line, would give the later levels other numbers.
            let is_walled = line.trim_start().starts_with('#') && line.ends_with('#');
            let is_packed = line.contains('#') && line.contains(['@', '+']) && line.contains('|');
            if is_packed || is_walled && (follows_row || is_row(at + 1)) {
                let message =
                    format!("{odd:?} is not part of a level; use only `#@+$*.` and spaces");
                return Err(
                    ParseError::new(ParseErrorKind::Cell, message).with_place(at + 1, column)
                );
            }
        }
    }
    // A rule across the page is not a level.
    drawings.retain(|drawing| drawing.rows.len() > 1 || drawing.rows[0].contains(['@', '+', '$']));
    if drawings.is_empty() {
        return Err(ParseError::new(
            ParseErrorKind::Empty,
            "there is no level: no rows with walls, `#`",
        ));
    }
    Ok(drawings)
}

impl Drawing<'_> {
    pub(crate) fn level(&self) -> Result<Level, ParseError> {
        let grid: Vec<Vec<char>> = self.rows.iter().map(|row| row.chars().collect()).collect();
        let places_of = |marks: &str| -> Vec<(usize, usize)> {
            let places = grid
                .iter()
                .enumerate()
                .flat_map(|(row, line)| (0..line.len()).map(move |column| (row, column)));
            places.filter(|&(row, column)| marks.contains(grid[row][column])).collect()
        };
        let refuse = |(row, column): (usize, usize), message: &str| {
            ParseError::new(ParseErrorKind::Illegal, message)
                .with_place(self.first_line + row, column + 1)
        };
        let mut places = match places_of("@+")[..] {
            [] => return Err(refuse((0, 0), "the level has no player, `@`")),
            [player] => vec![(usize::MAX, usize::MAX), player],
            [_, second, ..] => return Err(refuse(second, "the level has a second player")),
        };

        let (mut cells, mut next) = (HashMap::from([(places[1], 1)]), vec![[WALL; 4]]);
        while let Some(&(row, column)) = places.get(next.len()) {
            let mut around = [WALL; 4];
            for (cell, (down, right)) in around.iter_mut().zip(WAYS) {
                let place = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
                let mark = grid.get(place.0).and_then(|line| line.get(place.1));
                if *mark.ok_or_else(|| refuse((row, column), "the walls have a gap here"))? != '#' {
                    *cell = *cells.entry(place).or_insert_with(|| {
                        places.push(place);
                        places.len() as Cell - 1
                    });
                }
            }
            next.push(around);
            if places.len() > MOST_CELLS {
                return Err(refuse(
                    (0, 0),
                    &format!("a level may have {} floor cells", MOST_CELLS - 1),
                ));
            }
        }
        // Outside the walls, a box on a goal is an ornament.
        if let Some(&place) = places_of("$.").iter().find(|place| !cells.contains_key(place)) {
            return Err(refuse(place, "the player cannot get to this box or goal"));
        }
        let [boxes, goals] = ["$*", ".*+"].map(|marks| {
            let mut found: Box<[Cell]> =
                places_of(marks).iter().filter_map(|place| cells.get(place).copied()).collect();
            found.sort_unstable();
            found
        });
        if boxes.len() != goals.len() {
            let (boxes, goals) = (boxes.len(), goals.len());
            return Err(refuse(
                (0, 0),
                &format!("the boxes number {boxes}, but the goals {goals}"),
            ));
        }

        let mut level =
            Level { next, player: 1, boxes, goals, pushes: Vec::new(), live: CellSet::default() };
        // A box is pulled away from each goal, which takes room for the player behind it.
        let can_pull = |cell, way| level.next(level.next(cell, way), way) != WALL;
        let by_goal: Vec<_> =
            level.goals.iter().map(|&goal| level.distances(goal, can_pull)).collect();
        for cell in 0..level.next.len() {
            level.pushes.push(by_goal.iter().map(|pushes| pushes[cell]).collect());
            if level.pushes[cell].iter().any(|&pushes| pushes < NEVER) {
                level.live.flip(cell as Cell);
            }
        }
        Ok(level)
    }
}

/// Solves a Sokoban level in the fewest pushes, and says whether it has just one such solution. Each
/// of the two gets 10 seconds, unless you give a limit.
#[derive(Parser)]
struct Args {
    /// A collection in the .xsb format, or - for standard input [default: a small level]
    file: Option<String>,
    /// The level's place in the file
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    level: u32,
    /// Solve every level, a line each
    #[arg(long, conflicts_with = "level")]
    all: bool,
    /// Do not count the solutions
    #[arg(long)]
    no_count: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let text = args.file.as_deref().map_or(Ok(SAMPLE.to_owned()), common::read_file)?;
        let name = args.file.as_deref().filter(|&name| name != "-").unwrap_or("standard input");
        let drawings = drawings(&text).map_err(|error| format!("{name}: {error}"))?;
        let (asked, total) = (args.level as usize, drawings.len());
        if asked > total {
            return Err(
                format!("there is no level {asked} in {}", count(total as u64, "level")).into()
            );
        }
        let mut solved = 0;
        for number in if args.all { 1..=total } else { asked..=asked } {
            let drawing = &drawings[number - 1];
            let level = drawing.level().map_err(|error| format!("{name}: {error}").into());
            match level.and_then(|level| solve(number, drawing, &level, &args)) {
                Ok(()) => solved += 1,
                Err(error) if !args.all => return Err(error),
                Err(error) if args.shared.json => {
                    say!("{}", json!({ "level": number, "error": error.to_string() }))
                }
                Err(error) => say!("Level {number}: {error}"),
            }
        }
        if args.all && !args.shared.json {
            say!("Solved {solved} of {total}.");
        }
        Ok(())
    })
}

fn solve(number: usize, drawing: &Drawing, level: &Level, args: &Args) -> Result {
    let limits = args.effort.or(Limits::time(Duration::from_secs(10)));
    let mut search = AStar::new(pushes_needed);
    let (solution, time) = common::timed("solving", || search.solve(&level.start(), &limits));
    let solution = solution.map_err(|error| match search.unfinished() {
        Some(report) => format!("gave up at {} or more pushes: {error}", report.lower_bound()),
        None => "unsolvable: no pushes bring every box to a goal".to_owned(),
    })?;
    drop(search);
    let (pushes, steps) = (solution.cost(), level.steps(solution.moves()));
    let counted = || common::timed("counting", || count_solutions(level, pushes, &limits)).0.ok();
    let solutions = if args.no_count { None } else { counted() };

    if args.shared.json {
        let line = json!({
            "level": number,
            "pushes": pushes,
            "steps": steps,
            "solutions": solutions,
            "unique": solutions.map(|solutions| solutions == 1),
            "nodes": solution.nodes(),
            "seconds": time.as_secs_f64(),
        });
        say!("{line}");
        return Ok(());
    }
    if !args.all {
        say!("{}\n\n{steps}\n", drawing.rows.join("\n"));
    }
    let verdict = match solutions {
        Some(1) => "; the solution is unique".to_owned(),
        Some(u64::MAX) => "; not unique: too many solutions to count".to_owned(),
        Some(solutions) => format!("; not unique: {}", count(solutions, "solution")),
        None if args.no_count => String::new(),
        None => "; a limit was reached before the solutions were counted".to_owned(),
    };
    let (noun, nodes) =
        (if pushes == 1 { "push" } else { "pushes" }, count(solution.nodes(), "node"));
    say!("Level {number}: {pushes} {noun} (the fewest), {nodes}, {time:.1?}{verdict}");
    Ok(())
}

#[cfg(test)]
#[path = "../tests/examples/sokoban_rules.rs"]
mod tests;
