//! Small games and bots whose results are known beforehand.

use std::hash::{Hash, Hasher};

use plywise::Error;
use plywise::arena::Arena;
use plywise::prelude::*;

/// A bot that is a function of the position.
pub struct Rule<F>(pub F);

impl<G: Game, F: FnMut(&G) -> Result<G::Move, Error>> Search<G> for Rule<F> {
    fn search(&mut self, game: &G, _: &Limits) -> Result<Report<G::Move>, Error> {
        (self.0)(game).map(Report::new)
    }
}

/// Always plays the legal move at this place.
pub fn nth<G: Game>(place: usize) -> impl Search<G> {
    Rule(move |game: &G| Ok(game.legal_moves()[place].clone()))
}

/// Players take turns to roll a die, then keep it or take 3 instead. The most points win.
#[derive(Clone, Debug, Hash, PartialEq)]
pub struct Dice {
    pub points: Vec<u32>,
    pub teams: usize,
    pub turns_left: usize,
    pub die: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Throw {
    Roll(u32),
    Keep,
    Three,
}

impl Dice {
    /// Five turns each.
    pub fn new(players: usize) -> Self {
        Self { points: vec![0; players], teams: players, turns_left: 5 * players, die: None }
    }

    fn mover(&self) -> Player {
        (self.players() - self.turns_left % self.players()) % self.players()
    }

    /// The best play, the worst steady play and chance, in that order.
    pub fn arena<'a>(self) -> Arena<'a, Self> {
        Arena::new(self)
            .contender("best", || Expectimax::new(eval::Points), Limits::depth(1))
            .contender("three", || nth(1), Limits::none())
            .contender("random", || Random::new(0), Limits::none())
    }
}

impl Game for Dice {
    type Move = Throw;

    fn players(&self) -> usize {
        self.points.len()
    }

    fn turn(&self) -> Turn {
        match self.die {
            _ if self.turns_left == 0 => Turn::Over(Outcome::Points),
            None => Turn::Chance,
            Some(_) => Turn::Player(self.mover()),
        }
    }

    fn moves(&self, moves: &mut Moves<Throw>) {
        match self.die {
            None => moves.extend((1..=6).map(Throw::Roll)),
            Some(_) => moves.extend([Throw::Keep, Throw::Three]),
        }
    }

    fn play(&mut self, mv: &Throw) {
        let mover = self.mover();
        match (*mv, self.die.take()) {
            (Throw::Roll(die), _) => return self.die = Some(die),
            (Throw::Keep, Some(die)) => self.points[mover] += die,
            _ => self.points[mover] += 3,
        }
        self.turns_left -= 1;
    }

    fn team(&self, player: Player) -> Player {
        player % self.teams
    }

    fn points(&self, player: Player) -> f32 {
        self.points[player] as f32
    }
}

/// Take one to three sticks; whoever takes the last one wins.
#[derive(Clone, Debug, Hash, PartialEq)]
pub struct Nim(pub u8, pub Player);

impl Game for Nim {
    type Move = u8;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        if self.0 == 0 { Turn::Over(Outcome::Loss(self.1)) } else { Turn::Player(self.1) }
    }

    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend(1..=self.0.min(3));
    }

    fn play(&mut self, take: &u8) {
        *self = Self(self.0 - take, 1 - self.1);
    }
}

/// Chance draws the half-points, 0 to 4, that "a" takes from a pair of games. Player 0 then says
/// who it is, which ends the game.
#[derive(Clone, Debug)]
pub struct Duel {
    odds: [f32; 5],
    half_points: Option<usize>,
    first: Option<usize>,
}

impl Duel {
    pub fn with_odds(odds: [f32; 5]) -> Self {
        Self { odds, half_points: None, first: None }
    }

    pub fn arena<'a>(self) -> Arena<'a, Self> {
        Arena::new(self)
            .contender("a", || nth(0), Limits::none())
            .contender("b", || nth(1), Limits::none())
            .random_moves(0)
            .threads(1)
    }

    /// A match in which each result of a pair occurs exactly this often, the worst first.
    pub fn scripted<'a>(counts: [usize; 5]) -> Arena<'a, Self> {
        let start = |won| Self { half_points: Some(won), ..Self::with_odds([0.0; 5]) };
        let starts = (0..5).flat_map(|won| vec![start(won); counts[won]]);
        start(0).arena().starts(starts).games(2 * counts.iter().sum::<usize>() as u64)
    }
}

impl Hash for Duel {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.half_points, self.first).hash(state);
    }
}

impl Game for Duel {
    type Move = usize;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        let Some(won) = self.half_points else { return Turn::Chance };
        let Some(seat_of_a) = self.first else { return Turn::Player(0) };
        Turn::Over(match (won + seat_of_a) / 2 {
            0 => Outcome::Loss(seat_of_a),
            1 => Outcome::Draw,
            _ => Outcome::Win(seat_of_a),
        })
    }

    fn moves(&self, moves: &mut Moves<usize>) {
        moves.extend(0..if self.half_points.is_none() { 5 } else { 2 });
    }

    fn play(&mut self, mv: &usize) {
        *(if self.half_points.is_none() { &mut self.half_points } else { &mut self.first }) =
            Some(*mv);
    }

    fn weight(&self, mv: &usize) -> f32 {
        self.odds[*mv]
    }
}

/// One move, and it ends with these points.
#[derive(Clone, Debug, Hash)]
pub struct Prize(pub i32, pub bool);

impl Prize {
    pub fn arena<'a>(prizes: impl IntoIterator<Item = i32>) -> Arena<'a, Self> {
        let starts: Vec<_> = prizes.into_iter().map(|points| Self(points, false)).collect();
        Arena::new(Self(0, false)).games(starts.len() as u64).starts(starts).threads(1)
    }
}

impl Game for Prize {
    type Move = ();

    fn players(&self) -> usize {
        1
    }

    fn turn(&self) -> Turn {
        if self.1 { Turn::Over(Outcome::Points) } else { Turn::Player(0) }
    }

    fn moves(&self, moves: &mut Moves<()>) {
        moves.push(());
    }

    fn play(&mut self, (): &()) {
        self.1 = true;
    }

    fn points(&self, _: Player) -> f32 {
        self.0 as f32
    }
}
