//! Kuhn poker, with any one of the mistakes that its author could make.

use plywise::equilibrium::{BestResponse, Cfr, Strategy};
use plywise::hidden::{Hidden, InformationSets};
use plywise::prelude::*;

use crate::cards::{Move, Poker};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flaw {
    None,
    /// No flaw: the points always add up to 10.
    CountsChipsHeld,
    SetShowsBothCards,
    /// The first player forgets its card when it has to answer a bet.
    SetForgetsOwnCard,
    /// It may not fold when the other holds the jack.
    MovesDependOnSecret,
    ViewShowsBothCards,
    DealerChangesOwnCard,
    DealerRepeatsOwnCard,
    DealerForgetsBets,
    DealerAlwaysFails,
    HouseTakesARake,
    InfinitePoints,
    ThreePlayers,
    OneTeam,
    DrawsByRepetition,
    SetPanics,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Kuhn {
    pub poker: Poker,
    pub flaw: Flaw,
}

pub const KUHN: Kuhn = flawed(Flaw::None);
pub const JACK: Move = Move::Deal(0);
pub const QUEEN: Move = Move::Deal(1);
pub const KING: Move = Move::Deal(2);

pub const fn flawed(flaw: Flaw) -> Kuhn {
    Kuhn { poker: Poker::KUHN, flaw }
}

/// The two methods that walk the whole game, and the one that samples.
pub fn trainers(start: Kuhn) -> [Cfr<Kuhn>; 3] {
    [Cfr::new(start), Cfr::plus(start), Cfr::sampled(start, 7)]
}

pub fn trained(cfr: Cfr<Kuhn>, iterations: u64) -> Strategy {
    let mut cfr = cfr.iterations(iterations);
    cfr.train(&Limits::none()).unwrap();
    cfr.strategy()
}

pub fn exploitability(strategy: &Strategy) -> f64 {
    BestResponse::new(KUHN).against(strategy).unwrap().exploitability()
}

impl Kuhn {
    pub fn after(mut self, moves: &[Move]) -> Self {
        moves.iter().for_each(|mv| self.try_play(mv).unwrap());
        self
    }
}

impl Game for Kuhn {
    type Move = Move;
    fn players(&self) -> usize {
        2 + usize::from(self.flaw == Flaw::ThreePlayers)
    }
    fn turn(&self) -> Turn {
        self.poker.turn()
    }
    fn moves(&self, moves: &mut Moves<Move>) {
        self.poker.moves(moves);
        if self.flaw == Flaw::MovesDependOnSecret && self.poker.cards[0] == 0 {
            moves.retain(|&mv| mv != Move::Fold);
        }
    }
    fn play(&mut self, mv: &Move) {
        self.poker.play(mv);
    }
    fn points(&self, player: Player) -> f32 {
        let points = self.poker.points(player);
        match self.flaw {
            Flaw::CountsChipsHeld => points + 5.0,
            Flaw::HouseTakesARake => points.min(1.5),
            Flaw::InfinitePoints => f32::INFINITY,
            _ => points,
        }
    }
    fn team(&self, player: Player) -> Player {
        if self.flaw == Flaw::OneTeam { 0 } else { player }
    }
    fn repetition_draws(&self) -> bool {
        self.flaw == Flaw::DrawsByRepetition
    }
}

impl InformationSets for Kuhn {
    fn information_set(&self, player: Player) -> impl AsRef<[u8]> {
        let Poker { cards, bets, .. } = self.poker;
        let bets = String::from_utf8_lossy(&bets).trim_end().to_owned();
        match self.flaw {
            Flaw::SetShowsBothCards => format!("{cards:?}{bets}"),
            Flaw::SetForgetsOwnCard if bets == "cr" => bets,
            Flaw::SetPanics if bets == "cr" => std::panic::resume_unwind(Box::new("no such set")),
            _ => format!("{}{bets}", cards[player]),
        }
    }
}

impl Hidden for Kuhn {
    type View = (Self, Player);

    fn view(&self, player: Player) -> Self::View {
        let is_fair = self.flaw != Flaw::ViewShowsBothCards;
        (
            Self { poker: if is_fair { self.poker.view(player) } else { self.poker }, ..*self },
            player,
        )
    }

    fn deal(&mut (mut world, player): &mut Self::View, rng: &mut Rng) -> Option<Self> {
        if world.flaw == Flaw::ViewShowsBothCards {
            return Some(world);
        }
        world.poker = Poker::deal(&mut world.poker, rng)?;
        let [first, second, _] = world.poker.cards;
        match world.flaw {
            Flaw::DealerChangesOwnCard => world.poker.cards.swap(0, 1),
            Flaw::DealerRepeatsOwnCard => world.poker.cards[1 - player] = rng.below(3) as u8,
            Flaw::DealerForgetsBets => {
                world = flawed(world.flaw).after(&[first, second].map(Move::Deal));
            }
            Flaw::DealerAlwaysFails => return None,
            _ => {}
        }
        Some(world)
    }
}
