use std::fmt;

use crate::arena::{Arena, Ending, Results};
use crate::core::error::require;
use crate::eval::Weighted;
use crate::{Error, Game, Limits, Rng, Search, Stop};

/// Tunes a [`Weighted`] evaluator by simultaneous perturbation stochastic approximation.
///
/// Each iteration shifts every weight up or down at random, plays that evaluator in the
/// [`Arena`] against the one with the opposite shifts, and moves the weights towards the winner.
/// With depth or node limits, the result depends on the seed alone.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::connect_four::ConnectFour;
/// use plywise::learn::Spsa;
/// use plywise::prelude::*;
///
/// let discs_in = |column| move |game: &ConnectFour, player| {
///     (0..6).filter(|&row| game.disc(column, row) == Some(player)).count() as f32
/// };
/// let equal = eval::Weighted::new()
///     .feature("edge", 1.0, discs_in(0))
///     .feature("centre", 1.0, discs_in(3));
///
/// let tuned = Spsa::new(ConnectFour::default(), AlphaBeta::new, Limits::depth(2))
///     .iterations(50)
///     .tune(&equal)?;
/// let weights: Vec<f32> = tuned.weights().map(|(_, weight)| weight).collect();
/// assert!(weights[1] > weights[0]);
/// # }
/// # Ok::<(), plywise::Error>(())
/// ```
#[must_use]
pub struct Spsa<'a, G: Game> {
    starts: Vec<G>,
    build: Build<'a, G>,
    limits: Limits,
    iterations: u32,
    games: u64,
    step: f32,
    shifts: Option<Vec<f32>>,
    seed: u64,
    threads: usize,
    random_moves: Option<u32>,
    move_cap: Option<u32>,
    stop: Stop,
    progress: IterationCallback<'a, G>,
}

type Build<'a, G> = Box<dyn Fn(Weighted<G>) -> Box<dyn Search<G> + 'a> + Sync + 'a>;
type IterationCallback<'a, G> = Box<dyn FnMut(u32, &Weighted<G>) + 'a>;

impl<'a, G: Game + Sync> Spsa<'a, G> {
    /// Tunes in games that begin at `start`, for the search that `build` makes of an evaluator,
    /// which has `limits` for each move.
    pub fn new<S: Search<G> + 'a>(
        start: G,
        build: impl Fn(Weighted<G>) -> S + Sync + 'a,
        limits: Limits,
    ) -> Self {
        Self {
            starts: vec![start],
            build: Box::new(move |evaluator| Box::new(build(evaluator))),
            limits,
            iterations: 500,
            games: 8,
            step: 0.5,
            shifts: None,
            seed: 0,
            threads: 0,
            random_moves: None,
            move_cap: None,
            stop: Stop::new(),
            progress: Box::new(|_, _| {}),
        }
    }

    /// How many matches are played; the default is 500.
    pub fn iterations(mut self, iterations: u32) -> Self {
        self.iterations = iterations;
        self
    }

    /// The games of each match, as for [`Arena::games`]; the default is 8. Only these are played
    /// at once, so give many cores more.
    pub fn games(mut self, games: u64) -> Self {
        self.games = games;
        self
    }

    /// How far each weight is shifted at first: enough to change the play. A weight with 0 stays
    /// as it is. The default is half the weight, or for a weight of 0, half the others' mean size.
    pub fn shifts(mut self, shifts: impl IntoIterator<Item = f32>) -> Self {
        self.shifts = Some(shifts.into_iter().collect());
        self
    }

    /// The share of its shift that a weight first moves after a clean sweep; the default is 0.5.
    pub fn step(mut self, step: f32) -> Self {
        self.step = step;
        self
    }

    /// Decides the shifts, the openings and the dice. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Replaces the start with several, such as an opening book. Each match draws from them.
    pub fn starts(mut self, starts: impl IntoIterator<Item = G>) -> Self {
        self.starts = starts.into_iter().collect();
        self
    }

    /// As [`Arena::random_moves`].
    pub fn random_moves(mut self, moves: u32) -> Self {
        self.random_moves = Some(moves);
        self
    }

    /// As [`Arena::move_cap`].
    pub fn move_cap(mut self, moves: u32) -> Self {
        self.move_cap = Some(moves);
        self
    }

    /// As [`Arena::threads`].
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Ends early, with the weights so far, when `stop` is triggered.
    pub fn stop(mut self, stop: &Stop) -> Self {
        self.stop = stop.clone();
        self
    }

    /// Calls `progress` after each iteration, with its number from 1 and the weights so far.
    pub fn progress(mut self, progress: impl FnMut(u32, &Weighted<G>) + 'a) -> Self {
        self.progress = Box::new(progress);
        self
    }

    /// Gives `evaluator` with better weights: their mean over the second half of the iterations,
    /// which has less noise than the last.
    ///
    /// # Errors
    ///
    /// Those of [`Arena::run`], and [`Error::Invalid`] for an option that makes no sense. If a search
    /// forfeits a game, [`Error::Other`] gives the reason.
    pub fn tune(mut self, evaluator: &Weighted<G>) -> Result<Weighted<G>, Error> {
        let mut weights: Vec<f32> = evaluator.weights().map(|(_, weight)| weight).collect();
        let shifts = self.shifts.take().unwrap_or_else(|| default_shifts(&weights));
        self.validate(&weights, &shifts)?;
        let (mut rng, mut mean) = (Rng::new(self.seed), weights.clone());
        for done in 0..self.iterations {
            // Square roots, unlike other powers, are the same on every platform.
            let decay = (1.0 + 10.0 * done as f32 / self.iterations as f32).sqrt().recip();
            let mut sign = || if rng.below(2) == 0 { 1.0 } else { -1.0 };
            let shift: Vec<f32> = shifts.iter().map(|size| size * sign()).collect();
            let moved = |share: f32| weights.iter().zip(&shift).map(move |(w, by)| w + share * by);

            let reach = decay.sqrt().sqrt();
            let rivals = [reach, -reach].map(|share| evaluator.clone().with_weights(moved(share)));
            let Some(lead) = self.lead(&rivals, &mut rng)? else { break };
            weights = moved(self.step * decay * lead).collect();

            let averaged = (done + 1).saturating_sub(self.iterations / 2).max(1) as f32;
            mean.iter_mut().zip(&weights).for_each(|(mean, w)| *mean += (w - *mean) / averaged);
            (self.progress)(done + 1, &evaluator.clone().with_weights(mean.iter().copied()));
        }
        Ok(evaluator.clone().with_weights(mean))
    }

    fn validate(&self, weights: &[f32], shifts: &[f32]) -> Result<(), Error> {
        require(!weights.is_empty(), "the evaluator to tune", "one with a feature")?;
        require(weights.iter().all(|weight| weight.is_finite()), "the weights", "finite")?;
        require(shifts.len() == weights.len(), "the shifts", "one for each weight")?;
        let is_size = |shift: &f32| (0.0..f32::INFINITY).contains(shift);
        require(shifts.iter().all(is_size), "the shifts", "finite and not negative")?;
        require(self.step > 0.0 && self.step.is_finite(), "the step", "finite and above 0")?;
        require(self.games > 0, "the games", "1 or more")?;
        require(!self.starts.is_empty(), "the starts", "at least one position")
    }

    /// How the first rival does against the second, from −1 to 1; `None` if the match is stopped.
    fn lead(&self, rivals: &[Weighted<G>; 2], rng: &mut Rng) -> Result<Option<f32>, Error> {
        // As many as the match can use; and with a book, several, or the arena would add an opening.
        let count = self.starts.len().min(self.games.max(2).try_into().unwrap_or(usize::MAX));
        let starts = (0..count).map(|_| self.starts[rng.below(self.starts.len())].clone());
        let mut arena = Arena::new(self.starts[0].clone()).starts(starts);
        arena = arena.games(self.games).seed(rng.next_u64()).stop(&self.stop).threads(self.threads);
        let build = &self.build;
        for (name, rival) in ["up", "down"].into_iter().zip(rivals) {
            arena = arena.contender(name, move || build(rival.clone()), self.limits.clone());
        }
        arena = self.random_moves.into_iter().fold(arena, Arena::random_moves);
        arena = self.move_cap.into_iter().fold(arena, Arena::move_cap);

        let results = arena.run()?;
        refuse_forfeits(&results)?;
        let versus = results.versus("up", "down").filter(|_| results.is_complete());
        Ok(versus.map(|up| (up.wins() as f32 - up.losses() as f32) / up.games() as f32))
    }
}

fn default_shifts(weights: &[f32]) -> Vec<f32> {
    let sizes = || weights.iter().map(|weight| weight.abs()).filter(|&size| size > 0.0);
    let mean =
        if sizes().count() == 0 { 1.0 } else { sizes().sum::<f32>() / sizes().count() as f32 };
    weights.iter().map(|&weight| if weight == 0.0 { mean } else { weight.abs() } / 2.0).collect()
}

/// Both sides have the same search and features, so a forfeit is a fault, not a weakness.
fn refuse_forfeits(results: &Results) -> Result<(), Error> {
    results.records().iter().try_for_each(|record| match record.ending() {
        Ending::Forfeit { reason, .. } => {
            Err(Error::other(format!("a search failed during tuning: {reason}")))
        }
        _ => Ok(()),
    })
}

impl<G: Game> fmt::Debug for Spsa<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spsa")
            .field("iterations", &self.iterations)
            .field("games", &self.games)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
