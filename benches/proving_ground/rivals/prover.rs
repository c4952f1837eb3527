//! What someone writes in an afternoon to learn who wins: alpha-beta that answers yes or no, a table
//! that always replaces, a look for a win in one, and a history of the moves that refuted large trees.

use std::cmp::{Ordering, Reverse};
use std::hash::{Hash, Hasher};

use plywise::prelude::*;

/// 64 MiB.
const TABLE_BITS: u32 = 23;
const HISTORY_BITS: u32 = 12;
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The history of each move, and its index.
type Order = Vec<(u32, u32)>;

/// For two players, and a game that always ends.
pub struct Prover<G: Game> {
    /// A key, with the answer for the mover in its lowest bit.
    table: Vec<u64>,
    history: [[u32; 1 << HISTORY_BITS]; 2],
    /// A list of moves for each depth, and their order.
    spare: Vec<(Moves<G::Move>, Order)>,
    /// The player for whom a draw counts as a win.
    content_with_draw: Player,
    has_seen_draw: bool,
    pub nodes: u64,
}

impl<G: Game> Prover<G> {
    pub fn new() -> Self {
        Self {
            table: vec![0; 1 << TABLE_BITS],
            history: [[0; 1 << HISTORY_BITS]; 2],
            spare: Vec::new(),
            content_with_draw: 0,
            has_seen_draw: false,
            nodes: 0,
        }
    }

    /// How the player to move fares against the other.
    pub fn outcome(&mut self, game: &G) -> Ordering {
        let Turn::Player(mover) = game.turn() else { panic!("no player is to move") };
        self.content_with_draw = 1 - mover;
        if self.wins(game, mover) {
            return Ordering::Greater;
        }
        self.content_with_draw = mover;
        if self.has_seen_draw && self.wins(game, mover) { Ordering::Equal } else { Ordering::Less }
    }

    fn winner(&mut self, game: &G, outcome: Outcome) -> Player {
        match outcome {
            Outcome::Win(player) => player,
            Outcome::Loss(player) => 1 - player,
            Outcome::Points if game.points(0) != game.points(1) => {
                Player::from(game.points(1) > game.points(0))
            }
            _ => {
                self.has_seen_draw = true;
                self.content_with_draw
            }
        }
    }

    fn wins(&mut self, game: &G, mover: Player) -> bool {
        let key = (game.key() ^ (GOLDEN << self.content_with_draw)).wrapping_mul(GOLDEN);
        let slot = (key >> (64 - TABLE_BITS)) as usize;
        let key = key << 1;
        if self.table[slot] & !1 == key {
            return self.table[slot] & 1 == 1;
        }
        let (mut moves, mut order) = self.spare.pop().unwrap_or_default();
        moves.clear();
        game.moves(&mut moves);
        let wins = self.wins_at_once(game, mover, &moves)
            || self.wins_later(game, mover, &moves, &mut order);
        self.spare.push((moves, order));
        self.table[slot] = key | u64::from(wins);
        wins
    }

    fn wins_at_once(&mut self, game: &G, mover: Player, moves: &[G::Move]) -> bool {
        moves.iter().any(|mv| {
            let mut child = game.clone();
            child.play(mv);
            matches!(child.turn(), Turn::Over(outcome) if self.winner(&child, outcome) == mover)
        })
    }

    fn wins_later(
        &mut self,
        game: &G,
        mover: Player,
        moves: &[G::Move],
        order: &mut Order,
    ) -> bool {
        order.clear();
        order.extend(moves.iter().map(|mv| self.history[mover][history_slot(mv)]).zip(0..));
        order.sort_unstable_by_key(|&(history, index)| (Reverse(history), index));
        let before = self.nodes;
        for &(_, index) in order.iter() {
            let mv = &moves[index as usize];
            let mut child = game.clone();
            child.play(mv);
            self.nodes += 1;
            let Turn::Player(next) = child.turn() else { continue };
            if self.wins(&child, next) == (next == mover) {
                self.history[mover][history_slot(mv)] += 1 + (self.nodes - before).ilog2();
                return true;
            }
        }
        false
    }
}

fn history_slot(mv: &impl Hash) -> usize {
    let mut hasher = MoveHasher(0);
    mv.hash(&mut hasher);
    (hasher.finish() >> (64 - HISTORY_BITS)) as usize
}

struct MoveHasher(u64);

impl Hasher for MoveHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    fn write_u8(&mut self, byte: u8) {
        self.write_usize(byte.into());
    }

    fn write_usize(&mut self, word: usize) {
        self.0 = (self.0.rotate_left(5) ^ word as u64).wrapping_mul(GOLDEN);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
