use super::common::root_player;
use crate::{Error, Game, Limits, Report, Rng, Search};

/// Turns any search's strength down, for people to play against.
///
/// At level 0 it plays at random, and at level 1 it is the search itself. In between it plays a
/// random move with probability (1 − level)², and otherwise searches with less of each limit:
/// `level` of the depth, and `level`³ of the time and nodes.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::connect_four::{ConnectFour, Threats};
/// use plywise::prelude::*;
/// use plywise::search::Difficulty;
///
/// let mut gentle = Difficulty::new(Engine::new(Threats::default()), 0.4, 7);
/// let report = gentle.search(&ConnectFour::default(), &Limits::depth(10))?;
/// assert!(report.depth() <= 4);
/// # }
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Difficulty<S> {
    search: S,
    level: f64,
    rng: Rng,
}

impl<S> Difficulty<S> {
    /// Weakens `search` to `level`, from 0 to 1. `seed` decides when and how it errs.
    ///
    /// Any other level makes `search` return [`Error::Invalid`].
    pub fn new(search: S, level: f64, seed: u64) -> Self {
        Self { search, level, rng: Rng::new(seed) }
    }

    /// A random move, if this is one of the times that it plays one.
    fn slip<G: Game>(
        &mut self,
        game: &G,
        limits: &Limits,
    ) -> Result<Option<Report<G::Move>>, Error> {
        if !(0.0..=1.0).contains(&self.level) {
            return Err(Error::Invalid { name: "the difficulty level", expected: "from 0 to 1" });
        }
        root_player(game, limits)?;
        let slips = self.rng.fraction() < (1.0 - self.level) * (1.0 - self.level);
        slips.then(|| self.rng.roll(game).map(Report::new)).transpose()
    }

    fn reduced(&self, limits: &Limits) -> Limits {
        let mut reduced = limits.clone();
        if self.level == 1.0 {
            return reduced;
        }
        let effort = self.level * self.level * self.level;
        if let Some(depth) = limits.max_depth() {
            reduced = reduced.with_depth(((f64::from(depth) * self.level).round() as u32).max(1));
        }
        if let Some(time) = limits.max_time() {
            reduced = reduced.with_time(time.mul_f64(effort));
        }
        if let Some(nodes) = limits.max_nodes() {
            reduced = reduced.with_nodes((nodes as f64 * effort).ceil() as u64);
        }
        reduced
    }
}

impl<G: Game, S: Search<G>> Search<G> for Difficulty<S> {
    fn search(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
        match self.slip(game, limits)? {
            Some(report) => Ok(report),
            None => self.search.search(game, &self.reduced(limits)),
        }
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error> {
        match self.slip(game, limits)? {
            Some(report) => Ok(report).inspect(progress),
            None => self.search.search_with_progress(game, &self.reduced(limits), progress),
        }
    }

    fn observe(&mut self, before: &G, mv: &G::Move) {
        self.search.observe(before, mv);
    }

    fn reset(&mut self, seed: u64) {
        self.search.reset(seed);
        // Its own stream, so that its slips do not follow the inner search's choices.
        self.rng = Rng::new(!seed);
    }
}
