//! A finished game of self-play, and what it teaches.

use std::fmt;

use crate::{Game, Player, Report};

/// One game of [`SelfPlay`](super::SelfPlay).
#[derive(Clone)]
pub struct Episode<G: Game> {
    pub(super) number: u64,
    pub(super) moves: Vec<G::Move>,
    pub(super) samples: Vec<Sample<G>>,
    pub(super) results: Vec<f32>,
}

impl<G: Game> Episode<G> {
    /// Its number in the whole run, from 0.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Every move from its start, chance included.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Every position in which a player moved, in order.
    pub fn samples(&self) -> &[Sample<G>] {
        &self.samples
    }

    /// The target for each player's value: 1 for a win, 0 for a draw and −1 for a loss. At
    /// [`Outcome::Points`](crate::Outcome::Points) the team with the most points wins, a shared lead
    /// is a draw, and a team with no rival gets its points.
    pub fn results(&self) -> &[f32] {
        &self.results
    }
}

/// A position of an [`Episode`], and what a network should learn to say about it.
#[derive(Clone)]
pub struct Sample<G: Game> {
    pub(super) position: G,
    pub(super) mover: Player,
    pub(super) report: Report<G::Move>,
    pub(super) result: f32,
}

impl<G: Game> Sample<G> {
    /// The position.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// The game's [result](Episode::results) for the player who is to move.
    pub fn result(&self) -> f32 {
        self.result
    }

    /// The search's report, with the move that was played and its score. Its
    /// [shares](Report::shares) are the improved policy.
    pub fn report(&self) -> &Report<G::Move> {
        &self.report
    }
}

impl<G: Game> fmt::Debug for Episode<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Episode")
            .field("number", &self.number)
            .field("moves", &self.moves)
            .field("results", &self.results)
            .finish_non_exhaustive()
    }
}

impl<G: Game> fmt::Debug for Sample<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sample")
            .field("mover", &self.mover)
            .field("report", &self.report)
            .field("result", &self.result)
            .finish_non_exhaustive()
    }
}
