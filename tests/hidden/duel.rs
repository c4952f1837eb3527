//! Each player holds one of the cards 0 to 9. The first folds, for a draw, or bets. The second must
//! call, and the higher card wins.

use plywise::hidden::Hidden;
use plywise::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Fold,
    Bet,
    /// A bet that takes one more move to settle.
    SlowBet,
    Call,
}

/// How the game's dealer behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dealer {
    Fair,
    NeverFits,
    SkipsATurn,
    ForgetsAMove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Duel {
    pub cards: [usize; 2],
    pub dealer: Dealer,
    turn: Turn,
    is_slow: bool,
    may_fold: bool,
}

pub fn duel(own: usize, other: usize) -> Duel {
    let (dealer, turn) = (Dealer::Fair, Turn::Player(0));
    Duel { cards: [own, other], dealer, turn, is_slow: false, may_fold: true }
}

impl Game for Duel {
    type Move = Action;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        self.turn
    }
    /// Even the order of the moves depends on the secret.
    fn moves(&self, moves: &mut Moves<Action>) {
        if self.turn == Turn::Player(0) {
            moves.extend([Action::SlowBet, Action::Bet]);
        } else {
            moves.push(Action::Call);
        }
        moves.extend(self.may_fold.then_some(Action::Fold));
        let turns = self.cards[1] % moves.len();
        moves.rotate_left(turns);
    }
    fn play(&mut self, action: &Action) {
        self.turn = match action {
            Action::Fold => Turn::Over(Outcome::Draw),
            Action::Call if !self.is_slow => {
                Turn::Over(Outcome::Win((self.cards[1] > self.cards[0]).into()))
            }
            _ => Turn::Player(1),
        };
        self.is_slow = *action == Action::SlowBet;
        self.may_fold = false;
    }
}

/// The table, and the cards that the other player may hold.
pub struct Hand {
    player: Player,
    table: Duel,
    unseen: Option<Vec<usize>>,
    pub times_listed: u32,
    pub tries: u64,
}

impl Hidden for Duel {
    type View = Hand;

    fn view(&self, player: Player) -> Hand {
        let table = Self { cards: [self.cards[player]; 2], ..*self };
        Hand { player, table, unseen: None, times_listed: 0, tries: 0 }
    }

    fn deal(hand: &mut Hand, rng: &mut Rng) -> Option<Self> {
        let mut world = hand.table;
        let unseen = hand.unseen.get_or_insert_with(|| {
            hand.times_listed += 1;
            (0..10).filter(|&card| card != world.cards[0]).collect()
        });
        hand.tries += 1;
        // One try in ten fails.
        world.cards[1 - hand.player] = *unseen.get(rng.below(10))?;
        match world.dealer {
            Dealer::Fair => {}
            Dealer::NeverFits => return None,
            Dealer::SkipsATurn => world.turn = Turn::Over(Outcome::Draw),
            Dealer::ForgetsAMove => world.may_fold = false,
        }
        Some(world)
    }
}
