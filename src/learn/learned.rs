use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use super::reward::Reward;
use super::store::Store;
use super::{Model, Progress, Weights, file};
use crate::{Error, Evaluator, Outcome, Player};

/// A [`Model`] with its weights: what [`Td`](super::Td) trains, and an evaluator for any search.
///
/// It learns *afterstates*, the positions just after a player's move and before any dice, which
/// are the ones where a search stops. Clones share the weights until one of them is trained.
pub struct Learned<M: Model> {
    pub(super) model: M,
    pub(super) reward: Reward,
    pub(super) store: Arc<Store>,
    pub(super) curve: Arc<Vec<Progress>>,
    input: M::Input,
}

impl<M: Model> Learned<M> {
    /// An untrained evaluator of the final [`Points`](crate::eval::Points), for a game that ends in [`Outcome::Points`].
    /// The model estimates those still to come, and those already scored are added to that.
    /// In a game that keeps no [points](crate::Game::points) it learns nothing: use
    /// [`for_wins`](Self::for_wins).
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`].
    pub fn for_points(model: M) -> Result<Self, Error> {
        Self::new(model, Reward::Points)
    }

    /// An untrained evaluator of the result, from −1 for a sure loss to 1 for a sure win.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`].
    pub fn for_wins(model: M) -> Result<Self, Error> {
        Self::new(model, Reward::Wins)
    }

    fn new(model: M, reward: Reward) -> Result<Self, Error> {
        let store = Store::new(model.weight_count(), |index| model.initial_weight(index))?;
        Ok(Self::assemble(model, reward, store, Vec::new()))
    }

    fn assemble(model: M, reward: Reward, store: Store, curve: Vec<Progress>) -> Self {
        Self { model, reward, store: store.into(), curve: curve.into(), input: Default::default() }
    }

    /// Reads the weights of `model` from a file that [`save`](Self::save) or a
    /// [checkpoint](super::Td::checkpoint) wrote, on any platform.
    ///
    /// # Errors
    ///
    /// [`Error::BadFile`], whose kind says why it does not fit; [`Error::Io`] or
    /// [`Error::OutOfMemory`].
    pub fn load(model: M, path: impl AsRef<Path>) -> Result<Self, Error> {
        let saved = file::read(path.as_ref(), &model, false)?;
        Ok(Self::assemble(model, saved.reward, saved.store, saved.curve))
    }

    /// Writes the weights and the learning curve. Whatever happens, `path` holds either what it
    /// held before or the whole new file. The file keeps its mode, and a link is followed.
    ///
    /// # Errors
    ///
    /// [`Error::Io`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.write(path.as_ref(), None)
    }

    /// Saves it, with any sums for temporal `coherence`.
    pub(super) fn write(&self, path: &Path, coherence: Option<Weights<'_>>) -> Result<(), Error> {
        let description = self.model.description();
        file::write(path, self.reward, &description, &self.curve, self.weights(), coherence)
    }

    /// The model.
    pub fn model(&self) -> &M {
        &self.model
    }

    /// The weights. Those of a linear model are in the order of its features.
    pub fn weights(&self) -> Weights<'_> {
        self.store.weights()
    }

    /// The learning curve of all its training, oldest point first.
    pub fn curve(&self) -> &[Progress] {
        &self.curve
    }

    /// Copies the weights if a clone shares them, since a search must not see them change.
    pub(super) fn unshare(&mut self) -> Result<(), Error> {
        if Arc::get_mut(&mut self.store).is_none() {
            let shared = self.store.weights();
            let copy = Store::new(shared.iter().len(), |index| shared.get(index))?;
            self.store = copy.into();
        }
        Ok(())
    }
}

impl<M: Model> Evaluator<M::Game> for Learned<M> {
    #[inline]
    fn evaluate(&mut self, game: &M::Game, player: Player) -> f32 {
        self.model.read(game, player, &mut self.input);
        self.reward.secured(game, player) + self.model.value(&self.input, self.store.weights())
    }

    #[inline]
    fn finished(&mut self, game: &M::Game, player: Player) -> f32 {
        self.reward.result(game, Outcome::Points, player)
    }

    fn range(&self) -> Option<RangeInclusive<f32>> {
        (self.reward == Reward::Wins).then_some(-1.0..=1.0)
    }
}

impl<M: Model + Clone> Clone for Learned<M> {
    fn clone(&self) -> Self {
        Self {
            model: self.model.clone(),
            reward: self.reward,
            store: Arc::clone(&self.store),
            curve: Arc::clone(&self.curve),
            input: Default::default(),
        }
    }
}

impl<M: Model> fmt::Debug for Learned<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Learned")
            .field("model", &self.model.description())
            .field("goal", &self.reward)
            .field("progress", &self.curve.last())
            .finish_non_exhaustive()
    }
}
