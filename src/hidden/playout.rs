//! One game played on from a dealt position: its moves, its limits, and what its end is worth.

use crate::core::chance;
use crate::core::error::Fault;
use crate::eval::{outcome_if_cut_short, result_for, team_points};
use crate::search::common::{check_moves, root_player};
use crate::search::{DEFAULT_PLAYOUT_CAP, Rollout};
use crate::{Budget, Error, Game, Limits, Moves, Outcome, Player, Rng, Turn};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlayoutOptions {
    /// The most moves beyond the tree, and the most chance moves in a row.
    pub cap: Option<u32>,
    pub expected_points: bool,
    /// Whether the rollout is the user's, so that its moves need checking.
    pub has_rollout: bool,
}

/// The player who is to choose at the root, and that player's moves.
pub(crate) fn root_choice<G: Game>(
    game: &G,
    limits: &Limits,
) -> Result<(Player, Moves<G::Move>), Error> {
    let (player, moves) = (root_player(game, limits)?, game.legal_moves());
    if moves.is_empty() || player >= game.players() {
        let fault = if moves.is_empty() { Fault::NoMoves } else { Fault::NoSuchPlayer };
        return Err(fault.after::<G::Move>(&[]));
    }
    Ok((player, moves))
}

/// The lists that a playout needs. Their memory serves one playout after another.
#[derive(Clone)]
pub(crate) struct PlayoutLists<M> {
    moves: Moves<M>,
    played: Vec<(Player, M)>,
}

impl<M> PlayoutLists<M> {
    pub fn new() -> Self {
        Self { moves: Moves::on_heap(), played: Vec::new() }
    }
}

/// Every method that plays returns [`Error::LimitReached`] when the budget runs out.
pub(crate) struct Playout<'a, G: Game> {
    pub game: Box<G>,
    /// Those of the player whom [`next_player`](Self::next_player) last gave.
    pub moves: &'a mut Moves<G::Move>,
    /// The moves of a game that the rollout played whole.
    played: &'a mut Vec<(Player, G::Move)>,
    pub rng: &'a mut Rng,
    budget: &'a mut Budget,
    options: PlayoutOptions,
    players: usize,
    /// The players' moves that a depth limit still allows.
    depth: Option<u32>,
    outcome: Option<Outcome>,
}

impl<'a, G: Game> Playout<'a, G> {
    pub fn new(
        game: Box<G>,
        options: PlayoutOptions,
        depth: Option<u32>,
        PlayoutLists { moves, played }: &'a mut PlayoutLists<G::Move>,
        rng: &'a mut Rng,
        budget: &'a mut Budget,
    ) -> Self {
        let players = game.players();
        Self { players, game, moves, played, rng, budget, options, depth, outcome: None }
    }

    pub fn cap(&self) -> u32 {
        self.options.cap.unwrap_or(DEFAULT_PLAYOUT_CAP)
    }

    /// Plays chance's moves, and lists those of the next player. `None` ends the playout.
    #[inline]
    pub fn next_player(&mut self) -> Result<Option<Player>, Error> {
        self.roll(&mut self.cap().max(1))
    }

    #[inline]
    fn roll(&mut self, moves_left: &mut u32) -> Result<Option<Player>, Error> {
        loop {
            let turn = self.game.turn();
            if let Turn::Over(outcome) = turn {
                self.outcome = Some(outcome);
                return Ok(None);
            }
            if self.depth == Some(0) || *moves_left == 0 {
                return Ok(None);
            }
            *moves_left -= 1;
            self.moves.clear();
            self.game.moves(self.moves);
            check_moves(&*self.game, self.moves).map_err(broken)?;
            match turn {
                Turn::Player(player) if player >= self.players => {
                    return Err(broken(Fault::NoSuchPlayer));
                }
                Turn::Player(player) if self.moves.is_empty() => {
                    self.outcome = Some(Outcome::Loss(player));
                    return Ok(None);
                }
                Turn::Player(player) => return Ok(Some(player)),
                _ => {
                    let rolled = chance::pick(&*self.game, self.moves, self.rng.fraction());
                    self.budget.spend()?;
                    self.game.play(&self.moves[rolled.map_err(broken)?]);
                }
            }
        }
    }

    /// Plays a player's move.
    #[inline]
    pub fn play(&mut self, mv: &G::Move) -> Result<(), Error> {
        self.budget.spend()?;
        self.game.play(mv);
        self.depth = self.depth.map(|depth| depth - 1);
        Ok(())
    }

    /// Plays the listed move at `index`.
    #[inline]
    pub fn play_listed(&mut self, index: usize) -> Result<(), Error> {
        self.play(&self.moves[index].clone())
    }

    /// The listed move that `rollout` chooses.
    #[inline]
    pub fn choose_by(&mut self, rollout: &mut impl Rollout<G>) -> Result<G::Move, Error> {
        let mv = rollout.choose(&self.game, self.moves, self.rng);
        if self.options.has_rollout && !self.moves.contains(&mv) {
            return Err(Error::illegal_rollout_move(&mv, self.moves));
        }
        Ok(mv)
    }

    /// Lets `rollout` play the rest, from a position in which a player is to move.
    pub fn finish(&mut self, rollout: &mut impl Rollout<G>) -> Result<(), Error> {
        if self.depth.is_none() && self.options.cap.is_none() {
            self.played.clear();
            self.outcome = rollout.finish(&mut self.game, self.played, self.rng);
            if self.outcome.is_some() {
                let fits = self.budget.try_charge_played(self.played.len());
                return fits.then_some(()).ok_or(Error::LimitReached);
            }
        }
        let mut moves_left = self.cap();
        while self.roll(&mut moves_left)?.is_some() {
            let mv = self.choose_by(rollout)?;
            self.play(&mv)?;
        }
        Ok(())
    }

    /// What the playout was worth to the team of `player`: from −1 to 1, or its points.
    pub fn value(&self, player: Player) -> Result<f64, Error> {
        let game = &*self.game;
        let value = match self.outcome.unwrap_or_else(|| outcome_if_cut_short(game)) {
            Outcome::Win(named) | Outcome::Loss(named) if named >= game.players() => {
                return Err(broken(Fault::NoSuchPlayer));
            }
            _ if self.options.expected_points => team_points(game, game.team(player)),
            outcome => result_for(game, outcome, player),
        };
        if value.is_nan() {
            return Err(broken(Fault::NanEstimate));
        }
        Ok(value.clamp(f32::MIN, f32::MAX).into())
    }
}

#[cold]
fn broken(fault: Fault) -> Error {
    fault.at("in a playout from the given position".to_owned())
}
