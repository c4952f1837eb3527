//! The three layouts: a row of marks for each contender, a bar for each, and a scatter plot.

use std::io;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::Axis;
use crate::arena::Standing;
use crate::arena::table::one_line;

pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<io::Error>>;
type Plot<'c, 'a> = ChartContext<'c, SVGBackend<'a>, Cartesian2d<Axis, Axis>>;

/// A value, then the two ends of its interval.
type Span = [f64; 3];

const PLOT_WIDTH: i32 = 700;
const ROW_HEIGHT: i32 = 40;
const TOP: i32 = 62;
const BOTTOM: i32 = 56;
const FOOTER: i32 = 28;
const MARGIN: i32 = 16;

const INK: RGBColor = RGBColor(34, 34, 34);
const GRID: RGBColor = RGBColor(226, 226, 226);
/// Okabe and Ito's colours, which colour-blind readers can tell apart, less the yellow.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(110, 110, 110),
];

pub(super) struct Canvas<'a, 'r> {
    area: DrawingArea<SVGBackend<'a>, Shift>,
    ranking: &'r [&'r Standing],
    names: Vec<String>,
    names_width: i32,
}

impl<'a, 'r> Canvas<'a, 'r> {
    pub fn new(
        svg: &'a mut String,
        title: &str,
        label: &str,
        warning: Option<&str>,
        ranking: &'r [&'r Standing],
        least_rows: usize,
    ) -> Drawn<Self> {
        let names: Vec<_> = ranking.iter().map(|standing| shorten(standing.name(), 40)).collect();
        // No font is at hand to measure, so this errs on the wide side.
        let width = |c: char| if c.is_ascii() && !"mwMW@%".contains(c) { 8 } else { 14 };
        let widest = names.iter().map(|name| name.chars().map(width).sum::<i32>()).max();
        let names_width = widest.unwrap_or(0) + 2 * MARGIN;
        let height = TOP + ROW_HEIGHT * ranking.len().max(least_rows) as i32 + BOTTOM;
        let footer_height = if warning.is_some() { FOOTER } else { 0 };
        let size = ((names_width + PLOT_WIDTH) as u32, (height + footer_height) as u32);
        let page = SVGBackend::with_string(svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        let (area, footer) = page.split_vertically(height);
        if let Some(warning) = warning {
            footer.draw_text(warning, &text(16, HPos::Left).color(&COLOURS[3]), (MARGIN, 10))?;
        }
        area.draw_text(title, &text(21, HPos::Left), (MARGIN, 22))?;
        area.draw_text(&shorten(label, 90), &text(15, HPos::Left), (MARGIN, 44))?;
        Ok(Self { area, ranking, names, names_width })
    }

    /// A row for each contender: its games as dots, the first at the top, under its mean.
    pub fn rows(&self, axis: &Axis, dots: &[Vec<f64>], means: &[Span]) -> Drawn {
        let mut plot = self.plot_of_rows(axis, 2 * MARGIN)?;
        for (row, games) in dots.iter().enumerate() {
            let style = colour(row).mix(if games.len() > 200 { 0.3 } else { 0.6 }).filled();
            let height = |nth| row as f64 + 0.15 + 0.7 * (nth as f64 + 0.5) / games.len() as f64;
            let dot = |(nth, &value)| Circle::new((value, height(nth)), 2, style);
            plot.draw_series(games.iter().enumerate().map(dot))?;
        }
        for (row, &[value, low, high]) in means.iter().enumerate() {
            if !value.is_nan() {
                let style =
                    if dots.is_empty() { colour(row) } else { INK }.filled().stroke_width(2);
                let middle = row as f64 + 0.5;
                plot.draw_series([ErrorBar::new_horizontal(middle, low, value, high, style, 8)])?;
            }
            if value.is_infinite() {
                let (x, y) = plot.backend_coord(&(value, row as f64 + 0.22));
                let (sign, inwards) = if value > 0.0 { ("∞", -8) } else { ("−∞", 16) };
                self.area.draw_text(sign, &text(16, HPos::Center), (x + inwards, y))?;
            }
        }
        Ok(())
    }

    pub fn wins(&self, is_solo: bool) -> Drawn {
        const COUNTS_WIDTH: i32 = 170;
        let mut plot = self.plot_of_rows(&Axis::of_percent(), COUNTS_WIDTH)?;
        let lost = if is_solo { GRID } else { COLOURS[3] };
        let kinds = [("won", COLOURS[0]), ("drawn", RGBColor(176, 176, 176)), ("lost", lost)];
        for (row, standing) in self.ranking.iter().enumerate() {
            let counts @ [wins, draws, losses] =
                [standing.wins(), standing.draws(), standing.losses()];
            let (top, mut left) = (row as f64, 0.0);
            for (count, (_, colour)) in counts.into_iter().zip(kinds).filter(|kind| kind.0 > 0) {
                let right = left + 100.0 * count as f64 / standing.games() as f64;
                let corners = [(left, top + 0.2), (right, top + 0.8)];
                plot.draw_series([Rectangle::new(corners, colour.filled())])?;
                left = right;
            }
            let counts = match is_solo {
                true => format!("{wins} of {}", standing.games()),
                false => format!("{wins} / {draws} / {losses}"),
            };
            let (x, y) = plot.backend_coord(&(100.0, top + 0.5));
            self.area.draw_text(&counts, &text(16, HPos::Left), (x + 10, y))?;
        }
        let (x, _) = plot.backend_coord(&(100.0, 0.0));
        for (place, (name, colour)) in (0..).zip(kinds).filter(|_| !is_solo) {
            let style = text(16, HPos::Left).color(&colour);
            self.area.draw_text(name, &style, (x + [10, 44, 92][place], TOP - 2))?;
        }
        Ok(())
    }

    /// Numbered marks with a key beside them, since names written at the marks would collide.
    pub fn scatter(&self, across: &Axis, up: &Axis, times: &[Span], points: &[Span]) -> Drawn {
        let mut plot = self.plot(across, up, 84, self.names_width + 40)?;
        let key = self.area.dim_in_pixel().0 as i32 - self.names_width - 14;
        for (row, (&[time, ..], &[value, low, high])) in times.iter().zip(points).enumerate() {
            let badge = |centre| {
                self.area.draw(&Circle::new(centre, 8, colour(row).filled()))?;
                let style = text(13, HPos::Center).color(&WHITE);
                self.area.draw_text(&(row + 1).to_string(), &style, centre)
            };
            if !value.is_nan() {
                let style = colour(row).stroke_width(2);
                plot.draw_series([ErrorBar::new_vertical(time, low, value, high, style, 8)])?;
                badge(plot.backend_coord(&(time, value)))?;
            }
            let y = TOP + 10 + 24 * row as i32;
            badge((key, y))?;
            self.area.draw_text(&self.names[row], &text(16, HPos::Left), (key + 14, y))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Drawn {
        self.area.present()
    }

    fn plot_of_rows(&self, axis: &Axis, right: i32) -> Drawn<Plot<'_, 'a>> {
        let plot = self.plot(axis, &Axis::of_rows(self.names.len()), self.names_width, right)?;
        for (row, name) in (0..).zip(&self.names) {
            let place = (self.names_width - 10, TOP + ROW_HEIGHT * row + ROW_HEIGHT / 2);
            self.area.draw_text(name, &text(16, HPos::Right), place)?;
        }
        Ok(plot)
    }

    fn plot(&self, across: &Axis, up: &Axis, left: i32, right: i32) -> Drawn<Plot<'_, 'a>> {
        let mut plot = ChartBuilder::on(&self.area)
            .margin_top(TOP)
            .margin_right(right)
            .margin_bottom(10)
            .margin_left(10)
            .x_label_area_size(BOTTOM - 10)
            .y_label_area_size(left - 10)
            .build_cartesian_2d(across.clone(), up.clone())?;
        plot.configure_mesh()
            .bold_line_style(GRID)
            .label_style(("sans-serif", 15, &INK))
            .x_desc(across.title())
            .y_desc(up.title())
            .draw()?;
        Ok(plot)
    }
}

fn colour(row: usize) -> RGBColor {
    COLOURS[row % COLOURS.len()]
}

fn text(size: u32, side: HPos) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK).pos(Pos::new(side, VPos::Center))
}

fn shorten(text: &str, most: usize) -> String {
    let text = one_line(text);
    match text.chars().count() {
        count if count <= most => text,
        _ => text.chars().take(most - 1).chain(['…']).collect(),
    }
}
