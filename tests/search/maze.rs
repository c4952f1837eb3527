//! Small random games with every complication, and their true values under the referee's rules.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use plywise::prelude::*;

#[derive(Debug)]
pub struct Room {
    turn: Turn,
    /// The next rooms, with their weights if chance chooses.
    doors: Vec<(usize, f32)>,
    /// The estimate for team 0, or its points.
    worth: f32,
    is_forcing: bool,
}

#[derive(Debug)]
pub struct Rules {
    pub rooms: Vec<Room>,
    pub teams: Vec<Player>,
    /// The occurrence that draws, if any does.
    pub repetition: Option<u32>,
    pub has_dice: bool,
    pub has_points: bool,
}

#[derive(Clone, Debug)]
pub struct Maze {
    pub rules: Arc<Rules>,
    pub at: usize,
    /// Whether the turn was given up, against the rules.
    is_skipped: bool,
}

impl Maze {
    /// It has cycles and extra turns, and may have rare dice, points and a lone player's dead ends.
    pub fn random(rng: &mut Rng) -> Self {
        let teams = [&[0][..], &[0, 1], &[0, 1], &[0, 1, 0, 1]][rng.below(4)].to_vec();
        let repetition = [None, Some(2), Some(3), Some(3)][rng.below(4)];
        let (size, has_dice, has_points) = (5 + rng.below(7), rng.below(3) == 0, rng.below(2) == 0);
        let mut rooms: Vec<Room> = Vec::new();
        for at in 0..size {
            let player = rng.below(teams.len());
            let outcomes = [
                Outcome::Win(0),
                Outcome::Win(player),
                Outcome::Loss(player),
                Outcome::Draw,
                Outcome::Points,
                Outcome::Points,
            ];
            let turn = match rng.below(12) {
                _ if at == 0 => Turn::Player(0),
                roll if at + 2 >= size || roll == 0 => {
                    Turn::Over(outcomes[rng.below(if has_points { 6 } else { 4 })])
                }
                1..4 if has_dice => Turn::Chance,
                _ => Turn::Player(player),
            };
            let is_dead_end =
                teams.len() == 1 && at > 0 && turn != Turn::Chance && rng.below(8) == 0;
            let count = if is_dead_end || matches!(turn, Turn::Over(_)) {
                0
            } else {
                1 + rng.below(5) / 2 + rng.below(2)
            };
            let doors = (0..count).map(|_| {
                let back = rng.below(at + 1);
                // Chance alone never goes round in circles.
                let may_go_back = turn != Turn::Chance
                    || rooms.get(back).is_some_and(|room| room.turn != Turn::Chance);
                let next = if may_go_back && rng.below(3) == 0 {
                    back
                } else {
                    at + 1 + rng.below((size - at - 1).min(3))
                };
                (next, [1.0, 3.0, 1e-5][rng.below(3)])
            });
            let (doors, worth) = (doors.collect(), (rng.below(5) as f32 - 2.0) / 4.0);
            rooms.push(Room { turn, doors, worth, is_forcing: rng.below(10) == 0 });
        }
        let rules = Arc::new(Rules { rooms, teams, repetition, has_dice, has_points });
        Self { rules, at: 0, is_skipped: false }
    }

    pub fn at(&self, at: usize) -> Self {
        Self { at, ..self.clone() }
    }

    fn room(&self) -> &Room {
        &self.rules.rooms[self.at]
    }
}

impl Hash for Maze {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.at, self.is_skipped).hash(state);
    }
}

impl Game for Maze {
    type Move = usize;

    fn players(&self) -> usize {
        self.rules.teams.len()
    }
    fn turn(&self) -> Turn {
        match self.room().turn {
            Turn::Player(player) if self.is_skipped => Turn::Player(player ^ 1),
            turn => turn,
        }
    }
    fn moves(&self, moves: &mut Moves<usize>) {
        moves.extend(0..self.room().doors.len());
    }
    fn play(&mut self, &door: &usize) {
        (self.at, self.is_skipped) = (self.room().doors[door].0, false);
    }
    fn team(&self, player: Player) -> Player {
        self.rules.teams[player]
    }
    fn weight(&self, &door: &usize) -> f32 {
        self.room().doors[door].1
    }
    fn skip_turn(&mut self) -> bool {
        self.is_skipped = self.players() > 1;
        self.is_skipped
    }
    fn repetition_draws(&self) -> bool {
        self.rules.repetition.is_some()
    }
    fn repetition_count(&self) -> u32 {
        self.rules.repetition.unwrap()
    }
}

/// Its estimates and hints are noise.
#[derive(Clone)]
pub struct Guess;

impl Evaluator<Maze> for Guess {
    fn evaluate(&mut self, maze: &Maze, player: Player) -> f32 {
        maze.room().worth * if maze.team(player) == 0 { 1.0 } else { -1.0 }
    }
    fn range(&self) -> Option<RangeInclusive<f32>> {
        Some(-1.0..=1.0)
    }
    fn is_forcing(&mut self, maze: &Maze) -> bool {
        maze.room().is_forcing
    }
    fn noisy_moves(&mut self, maze: &Maze, moves: &mut Moves<usize>) {
        moves.extend((0..maze.room().doors.len()).filter(|door| (maze.at + door) % 5 == 4));
    }
}

/// Values for team 0, by minimax over the position together with how often each has come up.
pub struct Referee {
    maze: Maze,
    known: HashMap<(usize, Vec<u32>, u32), Score>,
}

impl Referee {
    /// No proof in so small a game is longer. Without repetition, play this long counts as a draw.
    const LONGEST: u32 = 40;

    pub fn new(maze: &Maze) -> Self {
        Self { maze: maze.clone(), known: HashMap::new() }
    }

    /// Whether the game has ended in the last of `rooms`, which were played in that order.
    pub fn is_over(&self, rooms: &[usize]) -> bool {
        let (&at, before) = rooms.split_last().unwrap();
        self.ending(at, &self.counts(before)).is_some()
    }

    /// The value of the last of `rooms`.
    pub fn value(&mut self, rooms: &[usize]) -> Score {
        let (&at, before) = rooms.split_last().unwrap();
        self.search(at, self.counts(before), Self::LONGEST)
    }

    /// The value of a player's move in the last of `rooms`.
    pub fn value_of_move(&mut self, rooms: &[usize], door: usize) -> Score {
        let next = self.maze.rules.rooms[*rooms.last().unwrap()].doors[door].0;
        later(self.search(next, self.counts(rooms), Self::LONGEST))
    }

    fn counts(&self, rooms: &[usize]) -> Vec<u32> {
        let counted = self.maze.rules.repetition.map_or(0, |_| self.maze.rules.rooms.len());
        (0..counted).map(|room| rooms.iter().filter(|&&at| at == room).count() as u32).collect()
    }

    fn ending(&self, at: usize, before: &[u32]) -> Option<Score> {
        let Rules { rooms, teams, repetition, .. } = &*self.maze.rules;
        let won_by =
            |player: Player| if teams[player] == 0 { Score::win(0) } else { Score::loss(0) };
        match rooms[at].turn {
            Turn::Over(Outcome::Win(winner)) => Some(won_by(winner)),
            Turn::Over(Outcome::Loss(loser)) => Some(-won_by(loser)),
            Turn::Over(Outcome::Draw) => Some(Score::DRAW),
            Turn::Over(Outcome::Points) => Score::estimate(rooms[at].worth),
            Turn::Player(_) if repetition.is_some_and(|count| before[at] + 1 >= count) => {
                Some(Score::DRAW)
            }
            _ => rooms[at].doors.is_empty().then_some(Score::loss(0)),
        }
    }

    fn search(&mut self, at: usize, mut counts: Vec<u32>, depth: u32) -> Score {
        if let Some(score) = self.ending(at, &counts).or((depth == 0).then_some(Score::DRAW)) {
            return score;
        }
        let state = (at, counts.clone(), depth);
        if let Some(&score) = self.known.get(&state) {
            return score;
        }
        let rules = Arc::clone(&self.maze.rules);
        let Room { turn, doors, .. } = &rules.rooms[at];
        let is_choice = *turn != Turn::Chance;
        counts.iter_mut().skip(at).take(1).for_each(|count| *count += u32::from(is_choice));
        let depth = depth - u32::from(is_choice && rules.repetition.is_none());
        let scores: Vec<_> =
            doors.iter().map(|door| self.search(door.0, counts.clone(), depth)).collect();
        let (lowest, highest) = (*scores.iter().min().unwrap(), *scores.iter().max().unwrap());
        let score = match turn {
            Turn::Player(mover) => later(if rules.teams[*mover] == 0 { highest } else { lowest }),
            _ if lowest.win_in().is_some() => lowest,
            _ if highest.loss_in().is_some() => highest,
            _ => {
                let weighted = doors
                    .iter()
                    .zip(scores)
                    .map(|(door, score)| door.1 * score.value().clamp(-1.0, 1.0));
                Score::estimate(
                    weighted.sum::<f32>() / doors.iter().map(|door| door.1).sum::<f32>(),
                )
                .unwrap()
            }
        };
        self.known.insert(state, score);
        score
    }
}

fn later(score: Score) -> Score {
    let win = score.win_in().map(|moves| Score::win(moves + 1));
    win.or(score.loss_in().map(|moves| Score::loss(moves + 1))).unwrap_or(score)
}
