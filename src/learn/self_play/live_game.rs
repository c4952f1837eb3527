//! One game under way, which breaks off whenever its search needs the network.

use super::episode::{Episode, Sample};
use crate::core::error::{Fault, place_after};
use crate::core::key;
use crate::eval::{outcome_if_cut_short, result_for};
use crate::runtime::game_loop::{GameEnd, GameLoop, Mover, Repetitions};
use crate::search::common::best;
use crate::search::{Culprit, PolicyValue, Predictor, PuctCall, PuctOptions, PuctTree};
use crate::{Error, Game, Limits, Outcome, Player, Rng};

pub(super) struct LiveGame<G: Game> {
    /// It has no results until the game is over.
    pub(super) episode: Episode<G>,
    game: G,
    move_cap: u32,
    game_loop: GameLoop,
    repetitions: Repetitions,
    tree: PuctTree<G>,
    /// The search for the next move, and whose that is.
    search: Option<(PuctCall<G>, Player)>,
}

impl<G: Game> LiveGame<G> {
    pub(super) fn new(start: &G, number: u64, seed: u64, move_cap: u32) -> Box<Self> {
        let mut seeds = Rng::new(key::mix(key::mix(seed) ^ key::GOLDEN) ^ number);
        let dice = Rng::new(seeds.next_u64());
        Box::new(Self {
            episode: Episode {
                number,
                moves: Vec::new(),
                samples: Vec::new(),
                results: Vec::new(),
            },
            game: start.clone(),
            move_cap,
            game_loop: GameLoop { move_cap, rolls_directly: true, dice },
            repetitions: Repetitions::default(),
            tree: PuctTree::new(seeds.next_u64()),
            search: None,
        })
    }

    /// Plays on until it waits for the network, or is over. Returns whether it is over.
    pub(super) fn advance(
        &mut self,
        options: PuctOptions,
        predictor: &mut Predictor<G>,
        network: &mut dyn PolicyValue<G>,
    ) -> Result<bool, Error> {
        loop {
            let Self { episode, tree, search, .. } = self;
            if let Some((call, _)) = search {
                tree.gather(call, predictor, network, u64::MAX, &|line| place(episode, line))?;
                if call.is_waiting() {
                    return Ok(false);
                }
                self.make_move()?;
            }
            match self.roll_on() {
                Ok(mover) => {
                    let call = self.tree.begin(&self.game, &Limits::none(), options, 1)?;
                    self.search = Some((call.one_at_a_time(), mover));
                }
                Err(end) => return self.end(end).map(|()| true),
            }
        }
    }

    pub(super) fn foresee(&mut self, predictor: &mut Predictor<G>) -> Result<(), Error> {
        self.search.as_mut().map_or(Ok(()), |(call, _)| self.tree.foresee(call, predictor))
    }

    pub(super) fn absorb(&mut self, predictor: &Predictor<G>) -> Result<(), Error> {
        self.search.as_mut().map_or(Ok(()), |(call, _)| self.tree.absorb(call, predictor))
    }

    /// Where `culprit` is, in words, if this game waits for it.
    pub(super) fn place_of(&self, culprit: Culprit) -> Option<String> {
        let line = self.tree.line_to(&self.search.as_ref()?.0, culprit)?;
        Some(place(&self.episode, &line))
    }

    /// Plays the move of the search that has just ended.
    fn make_move(&mut self) -> Result<(), Error> {
        let Some((call, mover)) = self.search.take() else { return Ok(()) };
        let report = best(self.tree.finish(call)?);
        let (position, mv) = (self.game.clone(), report.best_move().clone());
        self.tree.observe(&position, &mv);
        self.game.play(&mv);
        self.episode.moves.push(mv);
        self.episode.samples.push(Sample { position, mover, report, result: 0.0 });
        Ok(())
    }

    /// Plays chance's moves, and says who is to move next, or else how the game ended.
    fn roll_on(&mut self) -> Result<Player, GameEnd> {
        let Self { episode, game, game_loop, tree, .. } = self;
        game_loop.move_cap = self.move_cap - episode.moves.len() as u32;
        let paused = game_loop.play(game, |game, ply| match ply.mover {
            Mover::Player(player) => Err(player),
            Mover::Chance(rolled) => {
                let mv = &ply.legal[rolled];
                tree.observe(game, mv);
                game.play(mv);
                episode.moves.push(mv.clone());
                Ok(())
            }
        });
        match paused {
            // The loop counts repetitions only until it pauses.
            Err(_) if self.repetitions.is_drawn_by(game) => Err(GameEnd::Repetition),
            Err(mover) => Ok(mover),
            Ok(end) => Err(end),
        }
    }

    fn end(&mut self, end: GameEnd) -> Result<(), Error> {
        let Self { episode, game, .. } = self;
        let outcome = match end {
            GameEnd::Rules(outcome) => outcome,
            GameEnd::MoveCap => outcome_if_cut_short(game),
            GameEnd::Repetition => Outcome::Draw,
            GameEnd::Broken(fault) => return Err(fault.at(place(episode, &[]))),
        };
        let result = |player| result_for(game, outcome, player);
        let results: Vec<f32> = (0..game.players()).map(result).collect();
        if results.iter().any(|result| result.is_nan()) {
            return Err(Fault::NanEstimate.at(place(episode, &[])));
        }
        episode.samples.iter_mut().for_each(|sample| sample.result = results[sample.mover]);
        episode.results = results;
        Ok(())
    }
}

/// The position that `line` leads to from where `episode` has come to, in words.
fn place<G: Game>(episode: &Episode<G>, line: &[G::Move]) -> String {
    match &[&episode.moves, line].concat()[..] {
        [] => format!("at the start of game {}", episode.number),
        moves => format!("in game {}, {}", episode.number, place_after(moves)),
    }
}
