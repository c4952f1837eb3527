//! `Mcts` beside hand-written UCT and RAVE, and beside `Engine`, at equal time.

use std::ops::RangeInclusive;
use std::time::Duration;

use plywise::arena::{Arena, Estimate};
use plywise::eval;
use plywise::prelude::*;
use plywise::search::Rollout;

use crate::games::hex::{self, EMPTY, Hex};
use crate::games::{amazons, breakthrough, clobber, connect_four, domineering};
use crate::games::{einstein, gomoku, kalah, reversi, ultimate};
use crate::rivals::monte_carlo::{NumberedMoves, Playout, Rave, Uct};

const UCT_EXPLORATION: f32 = 0.6;
/// `Engine` needs its evaluator's range in a game with dice. This is that of EinStein's.
const DICE_RANGE: RangeInclusive<f32> = -100.0..=100.0;

#[derive(Clone, Copy)]
struct Terms {
    time_a_move: Duration,
    games: u64,
}

const QUICK: Terms = Terms { time_a_move: Duration::from_millis(5), games: 240 };
const SLOW: Terms = Terms { time_a_move: Duration::from_millis(50), games: 60 };

/// Calls `$run` with each game as its type parameter, and with its name, its evaluator and `$terms`.
macro_rules! each_game {
    ($run:ident, $terms:expr) => {
        [
            $run::<amazons::Amazons<6>>("Amazons 6×6", amazons::evaluate, $terms),
            $run::<breakthrough::Breakthrough<6, 6>>(
                "Breakthrough 6×6",
                breakthrough::evaluate,
                $terms,
            ),
            $run::<clobber::Clobber<8, 8>>("Clobber 8×8", clobber::evaluate, $terms),
            $run::<connect_four::ConnectFour<7, 6>>("Connect Four", connect_four::evaluate, $terms),
            $run::<domineering::Domineering<8>>("Domineering 8×8", domineering::evaluate, $terms),
            $run::<einstein::EinStein>("EinStein", einstein::evaluate, $terms),
            $run::<gomoku::Gomoku<9, 5>>("Gomoku 9×9", gomoku::evaluate, $terms),
            $run::<Hex<9>>("Hex 9×9", hex::evaluate, $terms),
            $run::<kalah::Kalah<6, 6>>("Kalah 6×6", kalah::evaluate, $terms),
            $run::<reversi::Reversi<8>>("Reversi 8×8", reversi::evaluate, $terms),
            $run::<ultimate::Ultimate>("ultimate tic-tac-toe", ultimate::evaluate, $terms),
        ]
    };
}

type Evaluate<G> = fn(&G, Player) -> f32;

pub fn quick_matches() {
    print_mean(&each_game!(challenge, QUICK));
}

pub fn slow_matches() {
    print_mean(&each_game!(challenge, SLOW));
}

/// Shows which search suits which game.
pub fn beside_engine() {
    each_game!(meet_engine, Terms { games: 40, ..QUICK });
}

/// Both sides have the shortcut that a Hex programmer would use.
pub fn filled_hex() {
    for terms in [Terms { games: 1000, ..QUICK }, SLOW] {
        let ours = || Mcts::new(0).rollout(FillTheBoard);
        let elo = elo::<Hex<9>, _, _>(ours, || Rave::<_, FillTheBoard>::new(0.0), terms);
        print_row("Hex 9×9, filled", "RAVE", elo, terms);
    }
}

fn meet_engine<G: Game + Default + Sync>(name: &str, evaluate: Evaluate<G>, terms: Terms) {
    let ours = || Mcts::new(0);
    print_row(name, "Engine", elo(ours, Engine::<G, _>::default, terms), terms);
    let has_dice = G::default().turn() == Turn::Chance;
    let informed = match has_dice {
        true => elo(ours, || Engine::new(eval::from_fn(evaluate).with_range(DICE_RANGE)), terms),
        false => elo(ours, || Engine::new(evaluate), terms),
    };
    print_row(name, "Engine with an evaluator", informed, terms);
}

/// The rivals play a shorter match, and `Mcts` meets its winner. Returns the lead in Elo.
fn challenge<G: NumberedMoves + Default + Sync>(name: &str, _: Evaluate<G>, terms: Terms) -> f64 {
    let (ours, rave, uct) = (|| Mcts::new(0), || Rave::<G>::new(0.0), || Uct::new(UCT_EXPLORATION));
    let qualifier = elo(rave, uct, Terms { games: terms.games / 6, ..terms }).value();
    let (rival, lead) = if qualifier > 0.0 {
        ("RAVE", elo(ours, rave, terms))
    } else {
        ("UCT", elo(ours, uct, terms))
    };
    print_row(name, &format!("{rival} ({:+.0} on the other)", qualifier.abs()), lead, terms);
    lead.value()
}

/// How far `first` is ahead. Each opening of two random moves is played from both sides.
fn elo<G: Game + Default + Sync, A: Search<G>, B: Search<G>>(
    first: impl Fn() -> A + Sync,
    second: impl Fn() -> B + Sync,
    terms: Terms,
) -> Estimate {
    let limits = Limits::time(terms.time_a_move);
    let results = Arena::new(G::default())
        .contender("first", first, limits.clone())
        .contender("second", second, limits)
        .random_moves(2)
        .games(terms.games)
        .threads(1)
        .run()
        .expect("the match is set up rightly");
    assert!(results.standings().iter().all(|standing| standing.forfeits() == 0));
    results.versus("first", "second").expect("both have played").elo()
}

fn print_mean(leads: &[f64]) {
    println!("mean {:+.0} Elo", leads.iter().sum::<f64>() / leads.len() as f64);
}

fn print_row(game: &str, rival: &str, elo: Estimate, Terms { time_a_move, games }: Terms) {
    let (lead, low, high) = (elo.value(), elo.low(), elo.high());
    println!(
        "{game:<22}{time_a_move:>5?}{games:>5} games {lead:>+6.0} Elo ({low:+.0} to {high:+.0}) on {rival}"
    );
}

/// A full Hex board has exactly one winner, who is the same as if play had stopped at the win.
#[derive(Clone)]
struct FillTheBoard;

impl FillTheBoard {
    fn winner<const N: usize>(
        game: &mut Hex<N>,
        rng: &mut Rng,
        mut played: impl FnMut(Player, u8),
    ) -> Player {
        let (cells, mut empty, mut count) = (game.cells.as_flattened_mut(), [0; 256], 0);
        for (cell, &owner) in cells.iter().enumerate() {
            empty[count] = cell as u8;
            count += usize::from(owner == EMPTY);
        }
        rng.shuffle(&mut empty[..count]);
        for (ply, &cell) in empty[..count].iter().enumerate() {
            let player = (game.mover + ply) % 2;
            cells[usize::from(cell)] = player as u8;
            played(player, cell);
        }
        Player::from(!game.has_won(0))
    }
}

impl<const N: usize> Rollout<Hex<N>> for FillTheBoard {
    fn finish(
        &mut self,
        game: &mut Hex<N>,
        played: &mut Vec<(Player, u8)>,
        rng: &mut Rng,
    ) -> Option<Outcome> {
        Some(Outcome::Win(Self::winner(game, rng, |player, cell| played.push((player, cell)))))
    }
}

impl<const N: usize> Playout<Hex<N>> for FillTheBoard {
    fn run(
        game: &mut Hex<N>,
        _: &mut Moves<u8>,
        rng: &mut Rng,
        mut played: impl FnMut(Player, &u8),
    ) -> f32 {
        f32::from(Self::winner(game, rng, |player, cell| played(player, &cell)) == 0)
    }
}
