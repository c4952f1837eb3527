//! One game that can be as deep, as wide or as large as a test wants, and every search for it.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use plywise::Error;
use plywise::hidden::{Hidden, Sampling};
use plywise::prelude::*;
use plywise::search::{Difficulty, PolicyValue, Positions, Predictions, Puct, Rollout};
use plywise::tables::{Book, Consulting, Numbering, Tablebase};

use crate::depth_first_searches;

/// Longer than any search will follow.
pub const ENDLESS: u32 = u32::MAX - 1;

pub fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dice {
    None,
    /// In place of player 1.
    Alternate,
    /// For ever, from player 1's first turn.
    Endless,
}

/// Player 0 picks one of `width` doors, and player 1 has a single move. Player 0 wins by always
/// taking the last door, and otherwise loses on points. It has `N` bytes of state.
#[derive(Clone)]
pub struct Corridor<const N: usize> {
    pub left: u32,
    pub width: u32,
    pub dice: Dice,
    pub repetition_draws: bool,
    /// 0 until a wrong door, and then another number for each line.
    astray: u32,
    ballast: [u8; N],
}

/// The largest state that searches keep on the stack.
pub type Small = Corridor<112>;

const _: () = assert!(size_of::<Small>() == 128);

impl<const N: usize> Corridor<N> {
    pub fn new(left: u32, width: u32) -> Self {
        Self { left, width, dice: Dice::None, repetition_draws: false, astray: 0, ballast: [0; N] }
    }

    pub fn with(self, dice: Dice) -> Self {
        Self { dice, ..self }
    }

    /// Tells all positions apart, for a book.
    pub fn code(&self) -> u128 {
        let parts = [self.left, self.width, self.astray, self.dice as u32];
        parts.into_iter().fold(0, |code, part| code << 32 | u128::from(part))
    }

    fn lines(&self) -> u64 {
        self.width.min(2).into()
    }

    fn doors(&self) -> u32 {
        if self.left.is_multiple_of(2) { self.width } else { 1 }
    }
}

impl<const N: usize> Hash for Corridor<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let rules = (self.width, self.dice as u8, self.repetition_draws);
        (self.left, self.astray, rules).hash(state);
    }
}

impl<const N: usize> Game for Corridor<N> {
    type Move = u32;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.left {
            0 => Turn::Over(if self.astray == 0 { Outcome::Win(0) } else { Outcome::Points }),
            left if self.dice != Dice::None && left % 2 == 1 => Turn::Chance,
            left => Turn::Player(left as usize % 2),
        }
    }
    fn moves(&self, moves: &mut Moves<u32>) {
        moves.extend(0..self.doors());
    }
    fn play(&mut self, &door: &u32) {
        if self.astray != 0 || door != self.doors() - 1 {
            self.astray =
                Rng::new(u64::from(self.astray) << 32 | u64::from(door)).next_u64() as u32 | 1;
        }
        self.left -= u32::from(self.dice != Dice::Endless || self.left.is_multiple_of(2));
        self.ballast[0] ^= 1;
    }
    fn points(&self, player: Player) -> f32 {
        if self.astray == 0 { [2.0, 1.0][player] } else { player as f32 }
    }
    fn repetition_draws(&self) -> bool {
        self.repetition_draws
    }
}

/// It hides nothing.
impl<const N: usize> Hidden for Corridor<N> {
    type View = Self;
    fn view(&self, _: Player) -> Self {
        self.clone()
    }
    fn deal(view: &mut Self, _: &mut Rng) -> Option<Self> {
        Some(view.clone())
    }
}

/// Thinks less of every wrong line than of the right one, and calls a hook at each estimate.
#[derive(Clone, Default)]
pub struct Guide(Option<Arc<dyn Fn() + Send + Sync>>);

impl Guide {
    pub fn calling(hook: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(hook)))
    }

    fn call_hook(&self) {
        self.0.iter().for_each(|hook| hook());
    }
}

impl<const N: usize> Evaluator<Corridor<N>> for Guide {
    fn evaluate(&mut self, game: &Corridor<N>, player: Player) -> f32 {
        self.call_hook();
        game.astray as f32 / u32::MAX as f32 * if player == 0 { -1.0 } else { 1.0 }
    }
    fn range(&self) -> Option<RangeInclusive<f32>> {
        Some(-1.0..=1.0)
    }
}

/// Among very many doors it favours the last, as a trained network would.
impl<const N: usize> PolicyValue<Corridor<N>> for Guide {
    fn predict(
        &mut self,
        batch: &Positions<Corridor<N>>,
        out: &mut Predictions,
    ) -> Result<(), Error> {
        for (game, doors) in batch.iter() {
            let policy = doors[1..].iter().map(|_| 1.0).chain([(doors.len() / 100 + 1) as f32]);
            out.push(policy, [0, 1].map(|player| self.evaluate(game, player)));
        }
        Ok(())
    }
}

/// It always takes the last door.
impl<const N: usize> Rollout<Corridor<N>> for Guide {
    fn choose(&mut self, _: &Corridor<N>, doors: &[u32], _: &mut Rng) -> u32 {
        self.call_hook();
        doors[doors.len() - 1]
    }
}

/// Numbers the corridor's own positions from its end up to itself: those on the right line, and then
/// with doors to choose, one for all the wrong lines.
impl<const N: usize> Numbering<Self> for Corridor<N> {
    fn description(&self) -> String {
        "corridor".into()
    }
    fn count(&self) -> u64 {
        (u64::from(self.left) + 1) * self.lines()
    }
    fn number(&self, game: &Self) -> Option<u64> {
        let is_own = (game.width, game.dice) == (self.width, self.dice) && game.left <= self.left;
        is_own.then(|| u64::from(game.left) * self.lines() + u64::from(game.astray != 0))
    }
    fn position(&self, number: u64) -> Option<Self> {
        let (left, astray) = ((number / self.lines()) as u32, (number % self.lines()) as u32);
        Some(Self { left, astray, ..self.clone() })
    }
}

/// A book of the last two moves with three doors, over a table of the last three with one.
fn consulting<const N: usize, E>(
    beneath: E,
) -> Consulting<Book<Corridor<N>>, Consulting<Tablebase<Corridor<N>, Corridor<N>>, E>> {
    let (start, search) = (Corridor::new(2, 3), &mut Minimax::new(Guide::default()));
    let book = Book::builder("corridor", Corridor::code).build(&start, 1, search, &Limits::none());
    let table = Tablebase::new(Corridor::new(3, 1)).unwrap();
    Consulting::new(book.unwrap(), Consulting::new(table, beneath))
}

type Named<S> = Vec<(&'static str, Box<S>)>;

/// The searches that have a table or a tree. The first three are depth-first.
pub fn with_memory<const N: usize>(
    guide: &Guide,
    bytes: usize,
    threads: usize,
) -> Named<dyn Analyze<Corridor<N>>> {
    let new = || guide.clone();
    let mcts = Mcts::new(1).leaves(new()).playout_cap(3);
    vec![
        ("Engine", Box::new(Engine::new(new()).memory(bytes).threads(threads))),
        ("Expectimax", Box::new(Expectimax::new(new()).memory(bytes).threads(threads))),
        ("Solver", Box::new(Solver::new(new()).memory(bytes).threads(threads))),
        ("Puct", Box::new(Puct::new(new(), 1).memory(bytes).batch(4))),
        ("Mcts", Box::new(mcts.memory(bytes).threads(threads))),
    ]
}

/// The other ways to run the searches that grow a tree, and searches that consult tables.
fn variants<const N: usize>(guide: &Guide) -> Named<dyn Analyze<Corridor<N>>> {
    let (new, mcts) = (|| guide.clone(), || Mcts::new(1).memory(32 << 20));
    let (tables, points) = (consulting(new()), mcts().rollout(new()).expected_points(true));
    vec![
        ("Mcts, rollout", Box::new(mcts().rollout(new()).playout_cap(20))),
        ("Mcts, points", Box::new(points.playout_cap(20).playouts(1000))),
        ("Puct, Gumbel", Box::new(Puct::new(new(), 1).gumbel(true).playouts(1000).batch(4))),
        ("Engine, consulting", Box::new(Engine::new(tables.clone()).threads(2))),
        ("Solver, consulting", Box::new(Solver::new(tables.clone()))),
        ("Mcts, consulting", Box::new(mcts().leaves(tables.clone()).playout_cap(3))),
        ("Puct, consulting", Box::new(Puct::new(tables, 1).batch(4))),
    ]
}

/// Every search that takes limits, on one thread and on two.
pub fn every_search<const N: usize>(guide: &Guide) -> Named<dyn Search<Corridor<N>>> {
    let engine = || Engine::new(guide.clone());
    let mut searches: Named<dyn Search<Corridor<N>>> = vec![
        ("Difficulty", Box::new(Difficulty::new(engine(), 0.999, 1))),
        ("Sampling", Box::new(Sampling::new(engine(), 1).worlds(1))),
    ];
    let mcts = with_memory(guide, 32 << 20, 1).pop();
    let others = depth_first_searches(guide.clone()).into_iter().chain(mcts);
    for (name, search) in others.chain(with_memory(guide, 32 << 20, 2)).chain(variants(guide)) {
        searches.push((name, search));
    }
    searches
}
