//! What the peer needs to know of each game, and how deep each is searched.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;

use plywise::prelude::*;

use super::peer::PeerRoot::{Aspiration, Mtdf};
use super::peer::{PeerRoot, PeerSetup};
use crate::games::{amazons, breakthrough, clobber, connect_four, domineering};
use crate::games::{hex, kalah, reversi, ultimate};

thread_local!(pub static ESTIMATES: Cell<u64> = const { Cell::new(0) });

/// A game of two players who take strict turns.
pub trait Entrant: Game<Move: Copy> + Default + Sync {
    const NAME: &str;
    const DEPTH: u8;
    /// The peer's options that nothing in the section `engine-setups` clearly beats.
    const FASTEST: PeerSetup;
    const INDICES: usize;
    /// If not, either side's table may answer from a deeper search, and the values may differ.
    const TRANSPOSES_AT_ONE_DEPTH: bool = true;

    fn evaluate(&self, player: Player) -> f32;

    /// The move's own slot in the peer's tables, below `INDICES`.
    fn index(mv: Self::Move) -> usize;

    /// Adds the moves to the peer's buffer, without allocating.
    fn list(&self, moves: &mut Vec<Self::Move>);
}

macro_rules! entrants {
    ($($game:ty, $name:literal, $evaluate:expr, $depth:literal, $setup:expr,
        $indices:expr, $index:expr $(, $at_one_depth:literal)?;)*) => {$(
        impl Entrant for $game {
            const NAME: &str = $name;
            const DEPTH: u8 = $depth;
            const FASTEST: PeerSetup = $setup;
            const INDICES: usize = $indices;
            $(const TRANSPOSES_AT_ONE_DEPTH: bool = $at_one_depth;)?

            #[inline]
            fn evaluate(&self, player: Player) -> f32 {
                ESTIMATES.set(ESTIMATES.get() + 1);
                $evaluate(self, player)
            }

            #[inline]
            fn index(mv: Self::Move) -> usize {
                let index: fn(Self::Move) -> usize = $index;
                index(mv)
            }

            #[inline]
            fn list(&self, moves: &mut Vec<Self::Move>) {
                thread_local!(static BUFFER: RefCell<Moves<<$game as Game>::Move>> = RefCell::default());
                BUFFER.with_borrow_mut(|buffer| {
                    buffer.clear();
                    self.moves(buffer);
                    moves.extend_from_slice(buffer);
                });
            }
        }
    )*};
}

// The game, its name, its evaluator and its depth; then the peer's options, and its index of moves.
entrants! {
    amazons::Amazons<6>, "Amazons 6×6", amazons::evaluate, 3,
        setup(Mtdf, false, 1), 36 * 36 * 36,
        |mv| (cell(mv.from) * 36 + cell(mv.to)) * 36 + cell(mv.arrow);
    breakthrough::Breakthrough<6, 6>, "Breakthrough 6×6", breakthrough::evaluate, 8,
        setup(Mtdf, true, 4), 36 * 36, |mv| cell(mv.from) * 36 + cell(mv.to);
    connect_four::ConnectFour<7, 6>, "Connect Four", connect_four::evaluate, 11,
        setup(Mtdf, false, 4), 7, |column| column;
    domineering::Domineering<8>, "Domineering 8×8", domineering::evaluate, 6,
        setup(Mtdf, false, 4), 64, |(row, column)| row * 8 + column;
    hex::Hex<9>, "Hex 9×9", hex::evaluate, 4,
        setup(Mtdf, false, 4), 81, usize::from;
    StrictKalah, "Kalah", StrictKalah::lead, 16,
        setup(Aspiration(10), true, 1), 7, |pit| pit, false;
    ultimate::Ultimate, "ultimate tic-tac-toe", ultimate::evaluate, 9,
        setup(Mtdf, true, 1), 81, |(board, cell)| usize::from(9 * board + cell);
    clobber::Clobber<6, 6>, "Clobber 6×6 (held out)", clobber::evaluate, 6,
        setup(Mtdf, false, 1), 36 * 36,
        |mv| (mv.from.0 * 6 + mv.from.1) * 36 + mv.to.0 * 6 + mv.to.1;
    reversi::Reversi<8>, "Reversi (held out)", reversi::evaluate, 8,
        setup(Mtdf, true, 1), 65, |mv| match mv {
            reversi::Action::Place(row, column) => usize::from(8 * row + column),
            reversi::Action::Pass => 64,
        };
}

/// Calls a function with each game as its type parameter.
macro_rules! each_game {
    ($run:ident) => {{
        use crate::games::*;
        $run::<amazons::Amazons<6>>();
        $run::<breakthrough::Breakthrough<6, 6>>();
        $run::<connect_four::ConnectFour<7, 6>>();
        $run::<domineering::Domineering<8>>();
        $run::<hex::Hex<9>>();
        $run::<entrants::StrictKalah>();
        $run::<ultimate::Ultimate>();
        $run::<clobber::Clobber<6, 6>>();
        $run::<reversi::Reversi<8>>();
    }};
}
pub(super) use each_game;

const fn setup(root: PeerRoot, countermoves: bool, mebibytes: usize) -> PeerSetup {
    PeerSetup { root, countermoves, history: true, double_steps: true, mebibytes }
}

fn cell((row, column): (u8, u8)) -> usize {
    usize::from(6 * row + column)
}

/// The peer knows neither extra turns nor points. So here the opponent passes before an extra turn,
/// and the player with more seeds wins.
#[derive(Clone, Default, Hash)]
pub struct StrictKalah {
    game: kalah::Kalah<6, 4>,
    mover: Player,
}

impl StrictKalah {
    const PASS: usize = 6;

    fn lead(&self, player: Player) -> f32 {
        kalah::evaluate(&self.game, player)
    }
}

impl Game for StrictKalah {
    /// A pit, or `PASS`.
    type Move = usize;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        match self.game.turn() {
            Turn::Over(_) => Turn::Over(match self.lead(0).total_cmp(&0.0) {
                Ordering::Greater => Outcome::Win(0),
                Ordering::Less => Outcome::Win(1),
                Ordering::Equal => Outcome::Draw,
            }),
            _ => Turn::Player(self.mover),
        }
    }

    fn moves(&self, moves: &mut Moves<usize>) {
        if self.game.turn() == Turn::Player(self.mover) {
            self.game.moves(moves);
        } else {
            moves.push(Self::PASS);
        }
    }

    fn play(&mut self, pit: &usize) {
        if *pit != Self::PASS {
            self.game.play(pit);
        }
        self.mover = 1 - self.mover;
    }
}
