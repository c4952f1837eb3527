//! Goofspiel. Both players hold the cards 1 to n, and bid one of them for each prize, from n down
//! to 1. The higher bid takes the prize, a tie discards it, and the larger total wins.

use std::cmp::Ordering;

use plywise::prelude::*;
use plywise::simultaneous::Simultaneous;

#[derive(Clone, Debug, Hash)]
pub struct Goofspiel {
    cards: u8,
    /// With secret bids, a player learns only who took each prize.
    has_secret_bids: bool,
    bids: Vec<[u8; 2]>,
}

impl Goofspiel {
    pub fn new(cards: u8, has_secret_bids: bool) -> Self {
        Self { cards, has_secret_bids, bids: Vec::new() }
    }

    fn hand(&self, player: Player) -> impl Iterator<Item = u8> {
        (1..=self.cards).filter(move |&card| self.bids.iter().all(|bids| bids[player] != card))
    }
}

impl Simultaneous for Goofspiel {
    type Move = u8;

    fn players(&self) -> usize {
        2
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_over = self.bids.len() == usize::from(self.cards);
        is_over.then(|| match self.points(0).total_cmp(&self.points(1)) {
            Ordering::Greater => Outcome::Win(0),
            Ordering::Less => Outcome::Win(1),
            Ordering::Equal => Outcome::Draw,
        })
    }

    fn moves(&self, player: Player, moves: &mut Moves<u8>) {
        moves.extend(self.hand(player));
    }

    fn play(&mut self, bids: &[u8]) {
        self.bids.push([bids[0], bids[1]]);
        // The last turn plays itself.
        if self.bids.len() + 1 == usize::from(self.cards) {
            self.bids.push([0, 1].map(|player| self.hand(player).sum()));
        }
    }

    fn points(&self, player: Player) -> f32 {
        let turns = self.bids.iter().zip((1..=self.cards).rev());
        let taken = turns.filter(|(bids, _)| bids[player] > bids[1 - player]);
        taken.map(|(_, prize)| u16::from(prize)).sum::<u16>().into()
    }

    /// A game with open bids would leave this method out.
    fn information_set(&self, player: Player) -> Option<impl AsRef<[u8]>> {
        let seen = |bids: &[u8; 2]| [bids[player], bids[0].cmp(&bids[1]) as u8];
        self.has_secret_bids.then(|| self.bids.iter().flat_map(seen).collect::<Vec<_>>())
    }
}
