//! Liar's dice, with one die each. A bid claims that at least so many of the two dice show a face,
//! and sixes count as any face. Each player must bid higher, or call the last bid a lie.

use std::fmt;

use plywise::hidden::InformationSets;
use plywise::prelude::*;

/// One 1 up to one 6, and then two 1s up to two 6s.
const BIDS: u8 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Roll(u8),
    Bid(u8),
    Liar,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct LiarsDice {
    /// 0 until it is rolled.
    dice: [u8; 2],
    /// A bit for each bid that was made. Bids only rise, so this also gives their order.
    bids: u16,
    is_called: bool,
}

fn count_and_face(bid: u8) -> (u8, u8) {
    (1 + bid / 6, 1 + bid % 6)
}

impl LiarsDice {
    fn last_bid(&self) -> Option<u8> {
        self.bids.checked_ilog2().map(|bid| bid as u8)
    }

    /// The position as `player` sees it, or with `None`, as it is.
    pub fn describe(&self, player: Option<Player>) -> String {
        let die = |owner: Player| match player {
            Some(player) if player != owner => "?".to_owned(),
            _ => self.dice[owner].to_string(),
        };
        let bids = (0..BIDS).filter(|bid| self.bids >> bid & 1 == 1);
        let bids: Vec<_> = bids.map(|bid| Move::Bid(bid).to_string()).collect();
        format!("dice {} {}, bids [{}]", die(0), die(1), bids.join(" "))
    }
}

impl Game for LiarsDice {
    type Move = Move;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        let mover = self.bids.count_ones() as Player % 2;
        match self.last_bid().map(count_and_face) {
            _ if self.dice[1] == 0 => Turn::Chance,
            Some((count, face)) if self.is_called => {
                let shown = self.dice.iter().filter(|&&die| die == face || die == 6).count();
                Turn::Over(Outcome::Win(if shown < usize::from(count) { mover } else { 1 - mover }))
            }
            _ => Turn::Player(mover),
        }
    }

    fn moves(&self, moves: &mut Moves<Move>) {
        match self.last_bid() {
            _ if self.dice[1] == 0 => moves.extend((1..=6).map(Move::Roll)),
            None => moves.extend((0..BIDS).map(Move::Bid)),
            Some(last) => {
                moves.extend((last + 1..BIDS).map(Move::Bid));
                moves.push(Move::Liar);
            }
        }
    }

    fn play(&mut self, &mv: &Move) {
        match mv {
            Move::Roll(face) => self.dice[usize::from(self.dice[0] != 0)] = face,
            Move::Bid(bid) => self.bids |= 1 << bid,
            Move::Liar => self.is_called = true,
        }
    }
}

impl InformationSets for LiarsDice {
    fn information_set(&self, player: Player) -> impl AsRef<[u8]> {
        let [low, high] = self.bids.to_le_bytes();
        [self.dice[player], low, high]
    }
}

/// Two fives are `2x5`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Roll(face) => write!(f, "{face}"),
            Self::Bid(bid) => write!(f, "{}x{}", count_and_face(bid).0, count_and_face(bid).1),
            Self::Liar => f.write_str("liar"),
        }
    }
}
