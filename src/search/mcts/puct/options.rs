//! The options of a search.

use crate::Error;
use crate::core::error::require;

const MOST_IN_A_BATCH: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PuctOptions {
    pub(crate) playouts: Option<u64>,
    pub(crate) batch: usize,
    pub(crate) memory: usize,
    pub(super) exploration: f32,
    pub(super) noise: f32,
    /// These two have other defaults in self-play.
    pub(super) gumbel: Option<bool>,
    pub(super) temperature: Option<f32>,
}

impl PuctOptions {
    pub(super) const DEFAULT: Self = Self {
        playouts: None,
        batch: 32,
        memory: 256 << 20,
        exploration: 1.25,
        noise: 0.0,
        gumbel: None,
        temperature: None,
    };

    pub(crate) fn for_self_play(self) -> Self {
        let (gumbel, temperature) = (self.gumbel.or(Some(true)), self.temperature.or(Some(1.0)));
        Self { gumbel, temperature, ..self }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let is_moderate = |value: f32| (0.0..=1000.0).contains(&value);
        require((1..=MOST_IN_A_BATCH).contains(&self.batch), "`Puct::batch`", "1 to 65,536")?;
        require(is_moderate(self.exploration), "`Puct::exploration`", "from 0 to 1,000")?;
        require((0.0..=1.0).contains(&self.noise), "`Puct::noise`", "from 0 to 1")?;
        require(
            self.temperature.is_none_or(is_moderate),
            "`Puct::temperature`",
            "from 0 to 1,000",
        )?;
        let can_plan = self.gumbel != Some(true) || self.playouts.is_some();
        require(can_plan, "`Puct::playouts`", "set, for Gumbel root selection to share them out")
    }
}
