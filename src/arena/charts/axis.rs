use std::ops::Range;
use std::time::Duration;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

/// A linear or logarithmic axis with its own ticks, so that one type serves every chart.
#[derive(Clone)]
pub(super) struct Axis {
    title: &'static str,
    low: f64,
    high: f64,
    is_logarithmic: bool,
    ticks: Vec<f64>,
    label: fn(f64) -> String,
}

impl Axis {
    pub fn of_numbers(title: &'static str, values: impl IntoIterator<Item = f64>) -> Self {
        Self::around(title, values, plain)
    }

    pub fn of_seconds(title: &'static str, values: impl IntoIterator<Item = f64>) -> Self {
        let label = |seconds| {
            Duration::try_from_secs_f64(seconds).map_or(String::new(), |time| format!("{time:?}"))
        };
        // A contender that never moved has a time of 0, which would rule out a logarithmic axis.
        Self::around(title, values.into_iter().filter(|&seconds| seconds > 0.0), label)
    }

    pub fn of_percent() -> Self {
        let ticks = vec![0.0, 25.0, 50.0, 75.0, 100.0];
        let label = |percent| format!("{percent}%");
        Self { title: "share of games", low: 0.0, high: 100.0, is_logarithmic: false, ticks, label }
    }

    /// Row 0 is at the top, from 0 to 1.
    pub fn of_rows(count: usize) -> Self {
        let (low, ticks) = (count as f64, Vec::new());
        Self { title: "", low, high: 0.0, is_logarithmic: false, ticks, label: plain }
    }

    pub fn title(&self) -> String {
        format!("{}{}", self.title, if self.is_logarithmic { " (log scale)" } else { "" })
    }

    /// Holds every finite one of `values`, with a margin.
    fn around(
        title: &'static str,
        values: impl IntoIterator<Item = f64>,
        label: fn(f64) -> String,
    ) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let ends = finite.map(|v| (v, v)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (least, most) = ends.unwrap_or((0.0, 1.0));
        if least > 0.0 && most > 100.0 * least {
            let margin = (most / least).powf(0.05);
            let (low, high) = (least / margin, most * margin);
            let (first, last) = (low.log10().floor() as i32, high.log10().floor() as i32);
            let factors: &[f64] = if high / low < 2000.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
            let ticks = ((first..=last).step_by((last - first) as usize / 10 + 1))
                .flat_map(|power| factors.iter().map(move |factor| factor * 10f64.powi(power)))
                .filter(|tick| (low..=high).contains(tick))
                .collect();
            return Self { title, low, high, is_logarithmic: true, ticks, label };
        }
        let size = if least == 0.0 && most == 0.0 { 1.0 } else { least.abs().max(most.abs()) };
        let margin = if most - least > size * 1e-4 { (most - least) / 20.0 } else { size / 10.0 };
        let (low, high) = (least - margin, most + margin);
        let decade = 10f64.powf(((high - low) / 8.0).log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|factor| factor * decade);
        let step =
            steps.into_iter().find(|step| (high - low) / step <= 8.0).unwrap_or(10.0 * decade);
        let multiples = (low / step).ceil() as i64..=(high / step).floor() as i64;
        let ticks = multiples.map(|multiple| multiple as f64 * step).collect();
        Self { title, low, high, is_logarithmic: false, ticks, label }
    }
}

/// Without the noise that multiplying leaves in the last digits.
fn plain(value: f64) -> String {
    let rounded = value as f32;
    let is_short = value == 0.0 || (1e-4..1e9).contains(&value.abs());
    if is_short { rounded.to_string() } else { format!("{rounded:e}") }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    /// What lies beyond an end, such as an infinite Elo, is drawn at that end.
    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        let scale = |value: f64| if self.is_logarithmic { value.max(0.0).ln() } else { value };
        let share = (scale(*value) - scale(self.low)) / (scale(self.high) - scale(self.low));
        from + (share.clamp(0.0, 1.0) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.low..self.high
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        (self.label)(*value)
    }
}
