//! Kuhn poker and Leduc poker. Each player antes 1 and is dealt one card.

use std::fmt;

use plywise::hidden::{Hidden, InformationSets};
use plywise::prelude::*;

const UNDEALT: u8 = u8::MAX;
/// The place of the public card, after those of the two players.
const BOARD: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Cards are numbered by rank, and then by suit.
    Deal(u8),
    Fold,
    /// Also a check, when there is nothing to pay.
    Call,
    Raise,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Poker {
    /// Of a jack, a queen and a king.
    suits: u8,
    rounds: u8,
    /// The size of a raise in the first round. It doubles in the second.
    first_raise: u8,
    most_raises: u8,
    pub cards: [u8; 3],
    /// A letter for each bet so far, and then spaces.
    pub bets: [u8; 8],
    bet_count: u8,
    paid: [u8; 2],
    round: u8,
    raises: u8,
    mover: u8,
    has_folded: bool,
}

impl Poker {
    /// Three cards, and one bet of 1.
    pub const KUHN: Self = Self {
        suits: 1,
        rounds: 1,
        first_raise: 1,
        most_raises: 1,
        cards: [UNDEALT; 3],
        bets: [b' '; 8],
        bet_count: 0,
        paid: [1; 2],
        round: 0,
        raises: 0,
        mover: 0,
        has_folded: false,
    };

    /// Six cards, and two rounds with a public card between them. A pair wins, or else the higher
    /// card.
    pub const LEDUC: Self =
        Self { suits: 2, rounds: 2, first_raise: 2, most_raises: 2, ..Self::KUHN };

    /// The place of the card that is to be dealt now.
    fn next_card(&self) -> Option<usize> {
        self.cards[..BOARD + usize::from(self.round)].iter().position(|&card| card == UNDEALT)
    }

    fn strength(&self, player: Player) -> (bool, u8) {
        let rank = self.cards[player] / self.suits;
        (rank == self.cards[BOARD] / self.suits, rank)
    }

    fn bet(&mut self, letter: u8) {
        self.bets[usize::from(self.bet_count)] = letter;
        self.bet_count += 1;
    }

    /// The position as `player` sees it, or with `None`, as it is.
    pub fn describe(&self, player: Option<Player>) -> String {
        let name = |place: usize| match self.cards[place] {
            _ if place != BOARD && player.is_some_and(|player| player != place) => "?".to_owned(),
            card => {
                let suit = if self.suits == 1 { "" } else { ["s", "h"][usize::from(card % 2)] };
                format!("{}{suit}", ["J", "Q", "K"][usize::from(card / self.suits)])
            }
        };
        let has_board = self.cards[BOARD] != UNDEALT;
        let board = if has_board { format!(", board {}", name(BOARD)) } else { String::new() };
        let bets = String::from_utf8_lossy(&self.bets);
        format!("cards {} {}{board}, bets [{}]", name(0), name(1), bets.trim_end())
    }
}

impl Game for Poker {
    type Move = Move;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        if self.has_folded || self.round == self.rounds {
            Turn::Over(Outcome::Points)
        } else if self.next_card().is_some() {
            Turn::Chance
        } else {
            Turn::Player(self.mover.into())
        }
    }

    fn moves(&self, moves: &mut Moves<Move>) {
        if self.next_card().is_some() {
            let deck = (0..3 * self.suits).filter(|card| !self.cards.contains(card));
            return moves.extend(deck.map(Move::Deal));
        }
        moves.extend((self.raises > 0).then_some(Move::Fold));
        moves.push(Move::Call);
        moves.extend((self.raises < self.most_raises).then_some(Move::Raise));
    }

    fn play(&mut self, &mv: &Move) {
        let (mover, stake) = (usize::from(self.mover), self.paid[0].max(self.paid[1]));
        match mv {
            Move::Deal(card) => self.cards[self.next_card().unwrap_or(BOARD)] = card,
            Move::Fold => {
                self.bet(b'f');
                self.has_folded = true;
            }
            Move::Call if mover == 0 && self.raises == 0 => {
                self.bet(b'c');
                self.mover = 1;
            }
            Move::Call => {
                self.bet(b'c');
                self.paid[mover] = stake;
                (self.round, self.raises, self.mover) = (self.round + 1, 0, 0);
            }
            Move::Raise => {
                self.bet(b'r');
                self.paid[mover] = stake + (self.first_raise << self.round);
                (self.raises, self.mover) = (self.raises + 1, 1 - self.mover);
            }
        }
    }

    /// The chips won, once the hand is over.
    fn points(&self, player: Player) -> f32 {
        let (own, other) = (f32::from(self.paid[player]), f32::from(self.paid[1 - player]));
        if self.has_folded {
            if player == Player::from(self.mover) { -own } else { other }
        } else if self.round == self.rounds {
            own * f32::from(self.strength(player).cmp(&self.strength(1 - player)) as i8)
        } else {
            0.0
        }
    }
}

impl InformationSets for Poker {
    fn information_set(&self, player: Player) -> impl AsRef<[u8]> {
        let mut seen = [self.cards[player], self.cards[BOARD], 0, 0, 0, 0, 0, 0, 0, 0];
        seen[2..].copy_from_slice(&self.bets);
        seen
    }
}

/// `Cfr` does not need this. It lets the checker look for leaks, and other searches play.
impl Hidden for Poker {
    /// The table, with the other player's card taken back.
    type View = Self;

    fn view(&self, player: Player) -> Self {
        let mut view = *self;
        view.cards[1 - player] = UNDEALT;
        view
    }

    fn deal(view: &mut Self, rng: &mut Rng) -> Option<Self> {
        let mut world = *view;
        world.play(&rng.roll(view).ok()?);
        Some(world)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
