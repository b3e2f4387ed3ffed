//! Draws panels side by side in one SVG picture, with a legend below them.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;

use super::units::{count, time_unit};

const WIDTH: u32 = 960;
const PANEL_HEIGHT: u32 = 340;
const LEGEND_LINE: u32 = 20;
const FONT: &str = "sans-serif";
/// A line with more points than this gets no dots on them.
const MAX_DOTS_ON_A_LINE: usize = 40;
/// Okabe and Ito's colours, which most colour-blind readers can tell apart, and two more.
const PALETTE: [u32; 9] =
    [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x8c564b, 0x999999];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scale {
    Linear,
    Logarithmic,
    /// Logarithmic too.
    Seconds,
}

pub(super) struct Panel {
    pub title: &'static str,
    pub x: (&'static str, Scale),
    pub y: (&'static str, Scale),
    /// Otherwise it is a scatter plot.
    pub has_lines: bool,
    /// By entry. `None` is a gap in a line.
    pub series: Vec<Vec<Option<(f64, f64)>>>,
}

impl Scale {
    fn position(self, value: f64) -> f64 {
        if self == Self::Linear { value } else { value.max(1e-9).log10() }
    }

    /// The span that holds these positions, and how many labels it may have. A logarithmic one
    /// has whole powers of ten at its ends, and is labelled only at those.
    fn span(self, positions: impl Iterator<Item = f64> + Clone) -> (Range<f64>, usize) {
        let low = positions.clone().reduce(f64::min).unwrap_or(0.0).floor();
        let high = positions.reduce(f64::max).unwrap_or(0.0).ceil().max(low + 1.0);
        (low..high, ((high - low) as usize + 1).min(if self == Self::Linear { 7 } else { 10 }))
    }

    fn label(self, position: f64) -> String {
        let power = 10f64.powf(position);
        match self {
            _ if position.fract() != 0.0 => String::new(),
            Self::Linear => count(position as u64),
            Self::Logarithmic if position > 5.0 => format!("1e{position}"),
            Self::Logarithmic => count(power.round() as u64),
            Self::Seconds => {
                let (scale, unit) = time_unit(power);
                format!("{} {unit}", (power * scale * 1e3).round() / 1e3)
            }
        }
    }
}

/// An entry's colour, for CSS.
pub(super) fn color(entry: usize) -> String {
    format!("#{:06x}", PALETTE[entry % PALETTE.len()])
}

fn ink(entry: usize) -> RGBColor {
    let [_, red, green, blue] = PALETTE[entry % PALETTE.len()].to_be_bytes();
    RGBColor(red, green, blue)
}

/// `names` is by entry.
pub(super) fn draw(panels: &[Panel], names: &[String]) -> String {
    let mut svg = String::new();
    let height = PANEL_HEIGHT + LEGEND_LINE * names.len() as u32 + 10;
    let picture = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    fill(picture, panels, names).expect("drawing to memory cannot fail");
    svg
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

fn fill(picture: Area, panels: &[Panel], names: &[String]) -> Result<(), Box<dyn Error>> {
    picture.fill(&WHITE)?;
    let (top, legend) = picture.split_vertically(PANEL_HEIGHT);
    for (area, panel) in top.split_evenly((1, panels.len())).iter().zip(panels) {
        plot(area, panel)?;
    }
    for (entry, name) in names.iter().enumerate() {
        let y = (entry as u32 * LEGEND_LINE) as i32 + 10;
        legend.draw(&Circle::new((76, y), 5, ink(entry).filled()))?;
        legend.draw(&Text::new(&**name, (88, y - 5), (FONT, 16)))?;
    }
    Ok(picture.present()?)
}

fn plot(area: &Area, panel: &Panel) -> Result<(), Box<dyn Error>> {
    let ((x_name, x_scale), (y_name, y_scale)) = (panel.x, panel.y);
    let place = |&(x, y): &(f64, f64)| (x_scale.position(x), y_scale.position(y));
    let points = panel.series.iter().flatten().flatten().map(place);
    let (x_span, x_labels) = x_scale.span(points.clone().map(|point| point.0));
    let (y_span, y_labels) = y_scale.span(points.map(|point| point.1));
    let mut chart = ChartBuilder::on(area)
        .caption(panel.title, (FONT, 19, FontStyle::Bold))
        .margin(6)
        .margin_right(24)
        .x_label_area_size(42)
        .y_label_area_size(70)
        .build_cartesian_2d(x_span, y_span)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style((FONT, 14))
        .axis_desc_style((FONT, 15))
        .x_desc(x_name)
        .y_desc(y_name)
        .x_labels(x_labels)
        .y_labels(y_labels)
        .x_label_formatter(&|&x| x_scale.label(x))
        .y_label_formatter(&|&y| y_scale.label(y))
        .draw()?;
    for (entry, series) in panel.series.iter().enumerate() {
        for stretch in series.split(Option::is_none).filter(|_| panel.has_lines) {
            let line = stretch.iter().flatten().map(place);
            chart.draw_series(LineSeries::new(line, ink(entry).stroke_width(2)))?;
        }
        if !panel.has_lines || series.len() <= MAX_DOTS_ON_A_LINE {
            let style = ink(entry).mix(if panel.has_lines { 1.0 } else { 0.5 }).filled();
            chart
                .draw_series(series.iter().flatten().map(|at| Circle::new(place(at), 3, style)))?;
        }
    }
    Ok(())
}
