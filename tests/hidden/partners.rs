//! A view that holds only part of a secret, in a game too large to be seen whole.

use plywise::check::{Checker, Rule};
use plywise::hidden::{Hidden, InformationSets};
use plywise::prelude::*;

const CARDS: usize = 16;

/// Four players are dealt four cards each, and play them in turn.
#[derive(Clone, Default, Hash)]
struct Table<const SEES_PARTNER: bool> {
    hands: [Vec<u8>; 4],
    played: Vec<u8>,
}

impl<const SEES_PARTNER: bool> Table<SEES_PARTNER> {
    fn dealt(&self) -> usize {
        self.hands.iter().flatten().count() + self.played.len()
    }

    fn is_hidden(seat: Player, from: Player) -> bool {
        seat != from && !(SEES_PARTNER && seat % 2 == from % 2)
    }
}

impl<const SEES_PARTNER: bool> Game for Table<SEES_PARTNER> {
    type Move = u8;
    fn players(&self) -> usize {
        4
    }
    fn turn(&self) -> Turn {
        match self.played.len() {
            _ if self.dealt() < CARDS => Turn::Chance,
            CARDS => Turn::Over(Outcome::Draw),
            played => Turn::Player(played % 4),
        }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        let is_free = |card: &u8| !self.hands.iter().any(|hand| hand.contains(card));
        match self.turn() {
            Turn::Player(player) => moves.extend(self.hands[player].iter().copied()),
            _ => moves.extend((0..CARDS as u8).filter(is_free)),
        }
    }
    fn play(&mut self, card: &u8) {
        if let Turn::Player(player) = self.turn() {
            self.hands[player].retain(|held| held != card);
            self.played.push(*card);
        } else {
            let hand = &mut self.hands[self.dealt() % 4];
            hand.push(*card);
            hand.sort_unstable();
        }
    }
}

impl<const SEES_PARTNER: bool> InformationSets for Table<SEES_PARTNER> {
    fn information_set(&self, player: Player) -> impl AsRef<[u8]> {
        [&self.hands[player][..], &[u8::MAX], &self.played].concat()
    }
}

/// The view has every hand, so two views of one set deal different worlds from one seed. That is no
/// leak as long as the hands are shuffled.
impl<const SEES_PARTNER: bool> Hidden for Table<SEES_PARTNER> {
    type View = (Self, Player);
    fn view(&self, player: Player) -> Self::View {
        (self.clone(), player)
    }
    fn deal((table, player): &mut Self::View, rng: &mut Rng) -> Option<Self> {
        let seats = || (0..4).filter(|&seat| Self::is_hidden(seat, *player));
        let mut unseen: Vec<u8> = seats().flat_map(|seat| table.hands[seat].clone()).collect();
        rng.shuffle(&mut unseen);
        let mut world = table.clone();
        for seat in seats() {
            world.hands[seat] = unseen.split_off(unseen.len() - table.hands[seat].len());
            world.hands[seat].sort_unstable();
        }
        Some(world)
    }
}

#[test]
fn a_dealer_that_knows_the_partners_hand_leaks() {
    for seed in 0..3 {
        let checker = Checker::new().nodes(10_000).seed(seed);
        let violation = checker.hidden(&Table::<true>::default()).unwrap_err();
        assert_eq!(violation.rule(), Rule::Leak);

        let [one, other] = [violation.moves(), violation.other_moves().unwrap()].map(|moves| {
            let mut table = Table::<true>::default();
            moves.iter().for_each(|card| table.try_play(card).unwrap());
            table
        });
        let mover = one.played.len() % 4;
        assert_eq!((&one.played, &one.hands[mover]), (&other.played, &other.hands[mover]));
        assert_ne!(one.hands[(mover + 2) % 4], other.hands[(mover + 2) % 4]);
    }
}

#[test]
fn a_dealer_that_shuffles_every_other_hand_does_not() {
    Checker::new().nodes(20_000).hidden(&Table::<false>::default()).unwrap();
}
