//! One hand of Hearts, with no passing and no shooting the moon. The two of clubs leads, players
//! follow suit if they can, and hearts may not be led until one has been played. Each heart that
//! a player takes costs 1, and the queen of spades 13.

use std::fmt;

use plywise::hidden::{Hidden, InformationSets};
use plywise::prelude::*;

/// A bit for each card.
type Cards = u64;

const DECK: Cards = (1 << 52) - 1;
const HEARTS: Cards = Card(39).suit();
const TWO_OF_CLUBS: Card = Card(0);
pub const QUEEN_OF_SPADES: Card = Card(36);

/// Numbered from the two to the ace, in clubs, diamonds, spades and hearts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Card(pub u8);

impl Card {
    pub fn rank(self) -> u8 {
        self.0 % 13
    }

    /// All the cards of its suit.
    pub const fn suit(self) -> Cards {
        0x1fff << (self.0 / 13 * 13)
    }

    fn bit(self) -> Cards {
        1 << self.0
    }

    fn penalty(self) -> u8 {
        if self == QUEEN_OF_SPADES { 13 } else { u8::from(self.suit() == HEARTS) }
    }
}

fn each(mut cards: Cards) -> impl Iterator<Item = Card> {
    (0..cards.count_ones()).map(move |_| {
        let card = Card(cards.trailing_zeros() as u8);
        cards &= cards - 1;
        card
    })
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Hearts {
    undealt: Cards,
    hands: [Cards; 4],
    /// The cards that each player has shown that it does not hold.
    voids: [Cards; 4],
    played: [Card; 52],
    count: usize,
    opener: Player,
    mover: Player,
    is_broken: bool,
    pub penalties: [u8; 4],
}

impl Hearts {
    pub const START: Self = Self {
        undealt: DECK,
        hands: [0; 4],
        voids: [0; 4],
        played: [Card(u8::MAX); 52],
        count: 0,
        opener: 0,
        mover: 0,
        is_broken: false,
        penalties: [0; 4],
    };

    /// The cards on the table.
    pub fn trick(&self) -> &[Card] {
        &self.played[self.count / 4 * 4..self.count]
    }

    fn play_card(&mut self, card: Card) {
        self.voids[self.mover] |= match self.trick().first() {
            Some(led) if led.suit() != card.suit() => led.suit(),
            None if card.suit() == HEARTS && !self.is_broken => !HEARTS,
            _ => 0,
        };
        self.hands[self.mover] ^= card.bit();
        self.is_broken |= card.suit() == HEARTS;
        self.played[self.count] = card;
        (self.count, self.mover) = (self.count + 1, (self.mover + 1) % 4);
        if self.trick().is_empty() {
            let trick = &self.played[self.count - 4..self.count];
            self.mover = (self.mover + best_of(trick)) % 4;
            self.penalties[self.mover] += trick.iter().map(|card| card.penalty()).sum::<u8>();
        }
    }
}

/// The place of the card that takes a trick: the highest of the suit that was led.
pub fn best_of(trick: &[Card]) -> usize {
    let following = (0..trick.len()).filter(|&place| trick[place].suit() == trick[0].suit());
    following.max_by_key(|&place| trick[place].rank()).unwrap_or(0)
}

impl Game for Hearts {
    type Move = Card;

    fn players(&self) -> usize {
        4
    }

    fn turn(&self) -> Turn {
        match self.count {
            _ if self.undealt != 0 => Turn::Chance,
            52 => Turn::Over(Outcome::Points),
            _ => Turn::Player(self.mover),
        }
    }

    fn moves(&self, moves: &mut Moves<Card>) {
        if self.undealt != 0 {
            return moves.extend(each(self.undealt));
        }
        let hand = self.hands[self.mover];
        let wanted = match self.trick().first() {
            Some(led) => led.suit(),
            None if self.count == 0 => TWO_OF_CLUBS.bit(),
            None if self.is_broken => DECK,
            None => !HEARTS,
        };
        moves.extend(each(if hand & wanted == 0 { hand } else { hand & wanted }));
    }

    fn play(&mut self, &card: &Card) {
        if self.undealt == 0 {
            return self.play_card(card);
        }
        let receiver = self.undealt.count_ones() as Player % 4;
        self.undealt ^= card.bit();
        self.hands[receiver] |= card.bit();
        if card == TWO_OF_CLUBS {
            (self.opener, self.mover) = (receiver, receiver);
        }
    }

    /// More points are better, so a penalty is negative.
    fn points(&self, player: Player) -> f32 {
        -f32::from(self.penalties[player])
    }
}

impl InformationSets for Hearts {
    fn information_set(&self, player: Player) -> impl AsRef<[u8]> {
        let mut seen = self.hands[player].to_le_bytes().to_vec();
        seen.push(self.opener as u8);
        seen.extend(self.played[..self.count].iter().map(|card| card.0));
        seen
    }
}

pub struct View {
    /// With the other hands empty.
    table: Hearts,
    unseen: Cards,
    /// The other players and the sizes of their hands, the one with the least choice first.
    others: Vec<(Player, usize)>,
}

impl Hidden for Hearts {
    type View = View;

    fn view(&self, player: Player) -> View {
        let mut view = View { table: *self, unseen: 0, others: Vec::new() };
        for other in (0..4).filter(|&other| other != player) {
            view.unseen |= self.hands[other];
            view.others.push((other, self.hands[other].count_ones() as usize));
            view.table.hands[other] = 0;
        }
        view.others.sort_by_key(|&(other, _)| (view.unseen & !self.voids[other]).count_ones());
        view
    }

    /// The first hand is drawn from the cards that it can hold, which leaves the odds as they are.
    /// Doing so for the later hands would not, so those are drawn freely and may fail.
    fn deal(view: &mut View, rng: &mut Rng) -> Option<Self> {
        let (mut world, mut left) = (view.table, view.unseen);
        for (number, &(other, size)) in view.others.iter().enumerate() {
            let pool = if number == 0 { left & !world.voids[other] } else { left };
            let mut pool: Vec<Card> = each(pool).collect();
            rng.shuffle(&mut pool);
            world.hands[other] = pool[..size].iter().map(|card| card.bit()).sum();
            left ^= world.hands[other];
            if world.hands[other] & world.voids[other] != 0 {
                return None;
            }
        }
        Some(world)
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rank = char::from(b"23456789TJQKA"[usize::from(self.rank())]);
        write!(f, "{rank}{}", char::from(*b"cdsh".get(usize::from(self.0 / 13)).unwrap_or(&b'?')))
    }
}
