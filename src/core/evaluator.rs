use std::ops::RangeInclusive;

use crate::{Game, Moves, Player, Score};

/// Knowledge about a game: how good a position looks, and optional hints for the search.
///
/// Any closure `|game: &MyGame, player| -> f32` is one, and [`eval`](crate::eval) has more. An
/// evaluator must give the same answers for the same position while a search holds it, because
/// searches remember them.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::connect_four::ConnectFour;
/// use plywise::prelude::*;
///
/// struct Centre;
///
/// impl Evaluator<ConnectFour> for Centre {
///     fn evaluate(&mut self, game: &ConnectFour, player: Player) -> f32 {
///         let owners = (0..6).filter_map(|row| game.disc(3, row));
///         owners.map(|owner| if owner == player { 1.0 } else { -1.0 }).sum()
///     }
/// }
///
/// let report = Engine::new(Centre).search(&ConnectFour::default(), &Limits::depth(1))?;
/// assert_eq!(report.best_move().index(), 3);
/// # }
/// # Ok::<(), plywise::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    note = "a closure is an evaluator if it names the game's type and returns `f32`: `|game: &MyGame, player| 0.0`"
)]
#[allow(unused_variables)]
pub trait Evaluator<G: Game> {
    /// Estimates an unfinished position: higher is better for `player`, and a draw is 0.
    ///
    /// `player` need not be the one to move in `game`. Most searches always ask for the player who
    /// moves at the root; `MaxN` and `Mcts` ask for each.
    fn evaluate(&mut self, game: &G, player: Player) -> f32;

    /// Values a game that ended in [`Outcome::Points`](crate::Outcome::Points).
    #[inline]
    fn finished(&mut self, game: &G, player: Player) -> f32 {
        self.evaluate(game, player)
    }

    /// The lowest and highest values, to which all others are clamped.
    ///
    /// Where chance mixes forced results with others, a win counts as the top and a loss as the
    /// bottom, so games with both dice and winners need it.
    fn range(&self) -> Option<RangeInclusive<f32>> {
        None
    }

    /// How promising a player's move looks. `Engine` and `Solver` try higher ones first, and order
    /// equal ones by what they have learned. It changes the speed, never the value.
    #[inline]
    fn priority(&mut self, game: &G, mv: &G::Move) -> i32 {
        0
    }

    /// Adds the legal moves that would upset the estimate, such as captures, to the empty `moves`.
    ///
    /// At its depth limit `Engine` goes on through these, and lets each player stand on the
    /// estimate instead (quiescence search). Where captures are compulsory, see
    /// [`is_forcing`](Self::is_forcing).
    #[inline]
    fn noisy_moves(&mut self, game: &G, moves: &mut Moves<G::Move>) {}

    /// Whether the player to move must answer a threat, such as a check. `Engine` searches such a
    /// position one move deeper, and never stands on its estimate.
    #[inline]
    fn is_forcing(&mut self, game: &G) -> bool {
        false
    }

    /// Adds to the empty `moves` those that `Solver` has to try. At least one must be a best move,
    /// counting a nearer win and a farther loss as better. By default it adds every legal move.
    #[inline]
    fn useful_moves(&mut self, game: &G, moves: &mut Moves<G::Move>) {
        game.moves(moves);
    }

    /// The least and the most that an unfinished position can be worth to `player` under best play,
    /// with distances counted from `game`. `Solver` skips what they settle, so they must be true.
    /// By default both are the [`exact_value`](Self::exact_value), if there is one.
    #[inline]
    fn bounds(&mut self, game: &G, player: Player) -> Option<RangeInclusive<Score>> {
        self.exact_value(game, player).map(|value| value..=value)
    }

    /// Like [`Game::key`], but positions may share one if every search finds them worth the same,
    /// as mirror images are. `Solver` and `Expectimax` then search only one of them.
    #[inline]
    fn symmetric_key(&mut self, game: &G) -> u64 {
        game.key()
    }

    /// What [`Minimax`](crate::search::Minimax) finds an unfinished position worth to `player` at
    /// depth 1, any chance before the move included; or `None`, to have it searched.
    ///
    /// `Expectimax` asks at the end of each line, where nearly all positions are. It pays if the
    /// estimates of all those children can share work.
    #[inline]
    fn look_ahead(&mut self, game: &G, player: Player) -> Option<f32> {
        None
    }

    /// The true value of an unfinished position to `player`, if it is known, with distances counted
    /// from `game`. This is how a search consults a [table or a book](crate::tables).
    ///
    /// Every search takes it as exact, and looks no further below that position. If you also
    /// supply [`bounds`](Self::bounds) or [`look_ahead`](Self::look_ahead), they must take it into
    /// account, as those of [`Consulting`](crate::tables::Consulting) do.
    #[inline]
    fn exact_value(&mut self, game: &G, player: Player) -> Option<Score> {
        None
    }
}

impl<G: Game, F: FnMut(&G, Player) -> f32> Evaluator<G> for F {
    #[inline]
    fn evaluate(&mut self, game: &G, player: Player) -> f32 {
        self(game, player)
    }
}

macro_rules! forward_evaluator {
    ($($pointer:ty),*) => {$(
        impl<G: Game> Evaluator<G> for $pointer {
            fn evaluate(&mut self, game: &G, player: Player) -> f32 {
                (**self).evaluate(game, player)
            }
            fn finished(&mut self, game: &G, player: Player) -> f32 {
                (**self).finished(game, player)
            }
            fn range(&self) -> Option<RangeInclusive<f32>> {
                (**self).range()
            }
            fn priority(&mut self, game: &G, mv: &G::Move) -> i32 {
                (**self).priority(game, mv)
            }
            fn noisy_moves(&mut self, game: &G, moves: &mut Moves<G::Move>) {
                (**self).noisy_moves(game, moves);
            }
            fn is_forcing(&mut self, game: &G) -> bool {
                (**self).is_forcing(game)
            }
            fn useful_moves(&mut self, game: &G, moves: &mut Moves<G::Move>) {
                (**self).useful_moves(game, moves);
            }
            fn bounds(&mut self, game: &G, player: Player) -> Option<RangeInclusive<Score>> {
                (**self).bounds(game, player)
            }
            fn symmetric_key(&mut self, game: &G) -> u64 {
                (**self).symmetric_key(game)
            }
            fn look_ahead(&mut self, game: &G, player: Player) -> Option<f32> {
                (**self).look_ahead(game, player)
            }
            fn exact_value(&mut self, game: &G, player: Player) -> Option<Score> {
                (**self).exact_value(game, player)
            }
        }
    )*};
}

forward_evaluator!(
    Box<dyn Evaluator<G> + '_>,
    Box<dyn Evaluator<G> + Send + '_>,
    Box<dyn Evaluator<G> + Send + Sync + '_>,
    &mut (dyn Evaluator<G> + '_),
    &mut (dyn Evaluator<G> + Send + '_)
);
