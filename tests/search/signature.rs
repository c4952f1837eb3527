//! What each search does on one game with every kind of node, to the last node. These counts are
//! not promised: a refactoring leaves them alone, and a change to a search states the new ones.

use plywise::prelude::*;
use plywise::search::Puct;

use crate::networks::Uniform;

/// Moves raise counters, so lines transpose. All else is drawn from the key.
#[derive(Clone, Copy, Hash)]
struct Thicket {
    counters: u64,
    played: u8,
    mover: u8,
    width: u8,
    length: u8,
    has_dice: bool,
}

const fn thicket(width: u8, length: u8, has_dice: bool) -> Thicket {
    Thicket { counters: 0, played: 0, mover: 0, width, length, has_dice }
}

impl Thicket {
    fn noise(&self, below: usize) -> usize {
        Rng::new(self.key()).below(below)
    }
}

impl Game for Thicket {
    type Move = u8;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.played {
            played if played == self.length => Turn::Over(Outcome::Points),
            4.. if self.noise(40) == 0 => Turn::Over(Outcome::Loss(self.mover.into())),
            played if self.has_dice && played % 2 == 1 => Turn::Chance,
            _ => Turn::Player(self.mover.into()),
        }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend(0..self.width);
    }
    fn play(&mut self, counter: &u8) {
        self.mover ^= u8::from(!self.has_dice || self.played % 2 == 1);
        (self.counters, self.played) = (self.counters + (1 << (4 * counter)), self.played + 1);
    }
    fn weight(&self, face: &u8) -> f32 {
        f32::from(*face)
    }
    fn skip_turn(&mut self) -> bool {
        self.mover ^= 1;
        true
    }
    fn key(&self) -> u64 {
        self.counters ^ u64::from(self.mover) << 63
    }
}

#[derive(Clone, Copy)]
struct Sense {
    has_hints: bool,
}

impl Evaluator<Thicket> for Sense {
    fn evaluate(&mut self, game: &Thicket, _: Player) -> f32 {
        (game.counters & 15) as f32 * 4.0 + game.noise(41) as f32 - 20.0
    }
    fn range(&self) -> Option<std::ops::RangeInclusive<f32>> {
        Some(-20.0..=50.0)
    }
    fn priority(&mut self, _: &Thicket, counter: &u8) -> i32 {
        i32::from(self.has_hints && counter % 4 == 1)
    }
    fn noisy_moves(&mut self, game: &Thicket, moves: &mut Moves<u8>) {
        moves.extend((0..2).filter(|_| self.has_hints && game.noise(97).is_multiple_of(4)));
    }
    fn is_forcing(&mut self, game: &Thicket) -> bool {
        self.has_hints && game.noise(89).is_multiple_of(12)
    }
}

/// Nodes, table hits and cut-offs.
fn counts(mut search: impl Search<Thicket>, game: Thicket, limits: Limits) -> [u64; 3] {
    let report = search.search(&game, &limits).unwrap();
    [report.nodes(), report.table_hits(), report.cutoffs()]
}

#[test]
fn node_signature_of_every_option() {
    let (plain, hinted) = (Sense { has_hints: false }, Sense { has_hints: true });
    let (wide, narrow, dicey) =
        (thicket(14, 15, false), thicket(4, 13, false), thicket(4, 14, true));
    let depth = Limits::depth;
    let found = [
        counts(AlphaBeta::new(plain), narrow, depth(5)),
        counts(Engine::new(plain), narrow, Limits::none()),
        counts(Engine::new(plain).memory(2000).random_ties(1), narrow, depth(9)),
        counts(Engine::new(plain), dicey, depth(5)),
        counts(Engine::new(hinted), wide, depth(4)),
        counts(Engine::new(hinted).late_move_reductions(true), wide, depth(6)),
        counts(Engine::new(hinted).null_moves(true), narrow, depth(9)),
        counts(Solver::new(plain), narrow, Limits::none()),
        counts(Solver::new(hinted).memory(2000), thicket(5, 11, false), Limits::none()),
        counts(Expectimax::new(plain).min_probability(0.02), dicey, depth(6)),
        counts(Mcts::new(1).priors(hinted).playouts(300), dicey, Limits::none()),
        counts(Puct::new(Uniform(plain), 1).playouts(300).batch(8), dicey, Limits::none()),
    ];
    #[rustfmt::skip]
    let pinned = [
        [389, 0, 73], [17222, 3129, 3328], [3753, 307, 761], [4765, 713, 431], [21787, 1308, 5238],
        [272858, 18768, 73111], [9508, 1082, 1881], [3838, 2061, 1738], [21177, 3043, 6997],
        [6362, 1549, 0], [4290, 0, 0], [1689, 0, 0],
    ];
    assert_eq!(found, pinned);
}
