//! The network that estimates the risk of dying soon.

use plywise::learn::{Cells, Model, NTuple, Weights};
use plywise::prelude::*;

use super::board::ranks;
use super::disorder::disorder;
use super::guided::{DEATH, Guided};

/// From this rank up, tiles look alike to the long tuples.
const LARGE: u8 = 9;
/// Rows and squares.
const SHORT_TUPLES: [[usize; 4]; 4] = [[0, 1, 2, 3], [4, 5, 6, 7], [0, 1, 4, 5], [1, 2, 5, 6]];

/// A guess, and two n-tuple networks that correct it. Long tuples see all large tiles as alike, so
/// that a lesson about the small ones holds all through the game. Short ones see every rank.
#[derive(Clone)]
pub struct Network {
    long: NTuple<Guided>,
    short: NTuple<Guided>,
}

/// The guess for a board, and the indices of the weights that it selects.
#[derive(Default)]
pub struct Selection {
    guess: f32,
    all: Vec<u32>,
    short: Vec<u32>,
}

impl Network {
    pub fn new(long_tuples: &[&[usize]]) -> Self {
        let plain = |guided: &Guided, _| ranks(guided.game.board);
        let capped = move |guided: &Guided, player| plain(guided, player).map(|it| it.min(LARGE));
        let long = NTuple::new(Cells::square(4, 16), long_tuples, capped);
        let short = NTuple::new(Cells::square(4, 16), SHORT_TUPLES, plain);
        let [long, short] = [long, short].map(|it| it.expect("the tuples lie on the board"));
        Self { long, short }
    }
}

impl Model for Network {
    type Game = Guided;
    type Input = Selection;

    fn description(&self) -> String {
        format!("disorder, {}, and {}", self.long.description(), self.short.description())
    }

    fn weight_count(&self) -> usize {
        self.long.weight_count() + self.short.weight_count()
    }

    #[inline]
    fn read(&self, game: &Guided, player: Player, Selection { guess, all, short }: &mut Selection) {
        *guess = DEATH * disorder(game.game.board);
        self.long.read(game, player, all);
        self.short.read(game, player, short);
        let first = self.long.weight_count() as u32;
        all.extend(short.iter().map(|index| first + index));
    }

    #[inline(always)]
    fn value(&self, selection: &Selection, weights: Weights<'_>) -> f32 {
        selection.guess + self.long.value(&selection.all, weights)
    }

    fn gradient(&self, selection: &Selection, weights: Weights<'_>, slope: impl FnMut(usize, f32)) {
        self.long.gradient(&selection.all, weights, slope);
    }

    #[inline]
    fn summed<'a>(&self, selection: &'a Selection) -> Option<&'a [u32]> {
        Some(&selection.all)
    }
}
