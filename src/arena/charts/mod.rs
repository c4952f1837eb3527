//! Results as SVG charts and as CSV.

mod axis;
mod draw;
mod sheets;

use super::standing::Part;
use super::{Results, Standing};
use axis::Axis;
use draw::{Canvas, Drawn};

/// The most games of one contender that get a dot each.
const MOST_DOTS: usize = 1000;

/// What [`Results::chart`] draws. Contenders are listed best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Chart {
    /// The points of each game, with each contender's mean and its interval.
    PointsPerGame,
    /// The time that each game's moves took, with each contender's mean.
    TimePerGame,
    /// Mean points, with their interval, against the mean time of a game.
    PointsAgainstTime,
    /// The share of the games won, drawn and lost.
    Wins,
    /// Each contender's [Elo](Standing::elo) with its interval. It is empty with one side.
    Elo,
}

impl Results {
    /// Draws `chart`, and returns the text of an SVG file. Needs the `charts` feature.
    ///
    /// Values that span more than a factor of 100 get a logarithmic axis. Of a contender's games,
    /// at most 1,000 get a dot, evenly spread. Names are cut to 40 characters and the label to 90.
    pub fn chart(&self, chart: Chart) -> String {
        let mut svg = String::new();
        self.draw(chart, &mut svg)
            .expect("drawing into a string, with no font to load, cannot fail");
        svg
    }

    fn draw(&self, chart: Chart, svg: &mut String) -> Drawn {
        let ranking = self.ranking();
        let title = match chart {
            Chart::PointsPerGame => "Points in each game, with the mean and its 95% interval",
            Chart::TimePerGame => "Time of each game, with the mean",
            Chart::PointsAgainstTime => "Mean points, with their 95% interval, against mean time",
            Chart::Wins if self.setup.is_solo() => "Games won",
            Chart::Wins => "Games won, drawn and lost",
            Chart::Elo => "Elo against the others, with its 95% interval",
        };
        let least_rows = if chart == Chart::PointsAgainstTime { 9 } else { 1 };
        let warning =
            "Many games repeat an earlier one, so these results are less sure than they look";
        let warning = self.repeats_warning.is_some().then_some(warning);
        let canvas = Canvas::new(svg, title, self.label(), warning, &ranking, least_rows)?;
        let each = |value: &dyn Fn(&Standing) -> [f64; 3]| -> Vec<_> {
            ranking.iter().map(|standing| value(standing)).collect()
        };
        let games = |value: fn(&Part) -> f64| -> Vec<Vec<f64>> {
            let dots = |standing: &&Standing| {
                let step = standing.parts.len().div_ceil(MOST_DOTS).max(1);
                // An even step would always pick the same seat of a pair of games.
                standing.parts.iter().step_by(step | 1).map(value).collect()
            };
            ranking.iter().map(dots).collect()
        };
        let span = |estimate: super::Estimate| [estimate.value(), estimate.low(), estimate.high()];
        let points = each(&|standing| span(standing.mean_points()));
        let seconds = each(&|standing| match standing.games() {
            0 => [f64::NAN; 3],
            _ => [standing.time_per_game().as_secs_f64(); 3],
        });
        match chart {
            Chart::PointsPerGame => {
                let dots = games(|part| part.points);
                let axis = Axis::of_numbers("points", dots.iter().flatten().copied());
                canvas.rows(&axis, &dots, &points)
            }
            Chart::TimePerGame => {
                let dots = games(|part| part.effort.time.as_secs_f64());
                let axis = Axis::of_seconds("time of a game", dots.iter().flatten().copied());
                canvas.rows(&axis, &dots, &seconds)
            }
            Chart::PointsAgainstTime => {
                let across = Axis::of_seconds("mean time of a game", seconds.concat());
                let up = Axis::of_numbers("mean points", points.concat());
                canvas.scatter(&across, &up, &seconds, &points)
            }
            Chart::Wins => canvas.wins(self.setup.is_solo()),
            Chart::Elo => {
                let elos = each(&|standing| standing.elo().map_or([f64::NAN; 3], span));
                let axis = Axis::of_numbers("Elo", elos.concat().into_iter().chain([0.0]));
                canvas.rows(&axis, &[], &elos)
            }
        }?;
        canvas.finish()
    }
}
