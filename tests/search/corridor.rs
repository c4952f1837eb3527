//! One game that can be as deep, as wide or as large as a test wants, and every search for it.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use plywise::Error;
use plywise::hidden::{Hidden, Sampling};
use plywise::prelude::*;
use plywise::search::{Difficulty, PolicyValue, Positions, Predictions, Puct};

use crate::default_searches;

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
        player as f32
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
}

impl<const N: usize> Evaluator<Corridor<N>> for Guide {
    fn evaluate(&mut self, game: &Corridor<N>, player: Player) -> f32 {
        if let Some(hook) = &self.0 {
            hook();
        }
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

/// Every search that takes limits, on one thread and on two.
pub fn every_search<const N: usize>(guide: &Guide) -> Named<dyn Search<Corridor<N>>> {
    let engine = || Engine::new(guide.clone());
    let mut searches: Named<dyn Search<Corridor<N>>> = vec![
        ("Difficulty", Box::new(Difficulty::new(engine(), 0.999, 1))),
        ("Sampling", Box::new(Sampling::new(engine(), 1).worlds(1))),
    ];
    let mcts = with_memory(guide, 32 << 20, 1).pop();
    let others = default_searches(guide.clone()).into_iter().chain(mcts);
    for (name, search) in others.chain(with_memory(guide, 32 << 20, 2)) {
        searches.push((name, search));
    }
    searches
}
