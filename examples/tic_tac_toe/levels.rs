//! The classic computer players, each a use of a general search.

use clap::ValueEnum;
use plywise::Error;
use plywise::games::tic_tac_toe::{Histogram, TicTacToe};
use plywise::prelude::*;
use plywise::search::Precomputed;

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Any empty cell; also called easy
    #[value(alias = "easy")]
    Simple,
    /// Wins if it can, or else blocks a threat, or else plays any cell
    Medium,
    /// Searches to the end, and never loses; also called hard
    #[value(alias = "hard")]
    Impossible,
    /// The same play, looked up in a table of every position
    Precomputed,
    /// The histogram heuristic after its own move; it can be beaten
    #[value(name = "histogram-1")]
    OnePlyHistogram,
    /// The histogram heuristic after the reply; it never loses
    #[value(name = "histogram-2")]
    TwoPlyHistogram,
}

impl Level {
    /// The player, which chooses among equal moves at random.
    pub fn search(self, seed: u64) -> Box<dyn Search<TicTacToe> + Send> {
        match self.analyzer(seed) {
            Some(search) => search,
            None => Box::new(Random::new(seed)),
        }
    }

    /// The player, unless it scores no move.
    pub fn analyzer(self, seed: u64) -> Option<Box<dyn Analyze<TicTacToe> + Send>> {
        let by_histogram = |mut histogram: Histogram| {
            let evaluator = move |game: &Scored, player| histogram.evaluate(&game.0, player);
            Box::new(OnScored(AlphaBeta::new(evaluator).random_ties(seed)))
        };
        Some(match self {
            Self::Simple => return None,
            Self::Medium => Box::new(AlphaBeta::new(open_threats).random_ties(seed)),
            Self::Impossible => Box::new(Engine::default().random_ties(seed)),
            Self::Precomputed => {
                let table = Precomputed::new(&TicTacToe::default());
                Box::new(table.expect("5,478 positions fit the table").random_ties(seed))
            }
            Self::OnePlyHistogram => by_histogram(Histogram::one_ply()),
            Self::TwoPlyHistogram => by_histogram(Histogram::two_ply()),
        })
    }

    pub fn limits(self) -> Limits {
        match self {
            Self::Simple | Self::Impossible | Self::Precomputed => Limits::none(),
            Self::Medium | Self::OnePlyHistogram => Limits::depth(1),
            Self::TwoPlyHistogram => Limits::depth(2),
        }
    }
}

/// Minus the replies that would win. Searching the reply instead would see two threats as a loss
/// whatever is played, and so block neither.
fn open_threats(game: &TicTacToe, player: Player) -> f32 {
    let wins = |reply: &&u8| {
        let mut next = *game;
        next.play(reply);
        next.turn() == Turn::Over(Outcome::Win(1 - player))
    };
    0.0 - game.legal_moves().iter().filter(wins).count() as f32
}

/// Tic-tac-toe that ends in points, 1 for the winner. A search then asks the evaluator about
/// finished boards too, where it would otherwise rank a win above any estimate.
#[derive(Clone, Hash)]
pub struct Scored(pub TicTacToe);

impl Game for Scored {
    type Move = u8;

    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        match self.0.turn() {
            Turn::Over(_) => Turn::Over(Outcome::Points),
            turn => turn,
        }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        self.0.moves(moves);
    }
    fn play(&mut self, cell: &u8) {
        self.0.play(cell);
    }
    fn points(&self, player: Player) -> f32 {
        f32::from(self.0.turn() == Turn::Over(Outcome::Win(player)))
    }
}

/// Lets a search of [`Scored`] play the real game.
pub struct OnScored<S>(pub S);

impl<S: Search<Scored>> Search<TicTacToe> for OnScored<S> {
    fn search(&mut self, game: &TicTacToe, limits: &Limits) -> Result<Report<u8>, Error> {
        self.0.search(&Scored(*game), limits)
    }
    fn reset(&mut self, seed: u64) {
        self.0.reset(seed);
    }
}

impl<S: Analyze<Scored>> Analyze<TicTacToe> for OnScored<S> {
    fn analyze(
        &mut self,
        game: &TicTacToe,
        limits: &Limits,
        count: usize,
    ) -> Result<Vec<Report<u8>>, Error> {
        self.0.analyze(&Scored(*game), limits, count)
    }
}

#[test]
fn the_scored_game_passes_the_checker() {
    assert!(plywise::check::rules(&Scored(TicTacToe::default())).unwrap().is_exhaustive());
}
