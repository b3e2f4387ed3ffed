//! Inks as the items of `lines` and `overlays`.
//!
//! SudokuPad has cells of the same size as ours, and takes any field that it does not know for an
//! attribute. In dark mode it swaps black and white wherever they are written plainly, and not where
//! they have an alpha.

use serde_json::{Value as Json, json};

use crate::drawing::BLACK;
use crate::render::svg::{self, CELL, Ink, WHITE, Xy};

/// SudokuPad adds this to the size of any text.
const FONT_BONUS: f32 = 4.0;
/// The outline of a black mark, which shows only in dark mode.
const RIM: f32 = 1.0;

/// The `target` is the layer of a path. A white or a black mark `keeps_tone`, as does the text in it.
pub(super) fn part(ink: &Ink, target: &str, keeps_tone: bool) -> Json {
    let hex = |rgb: u32| format!("#{rgb:06x}{}", if keeps_tone { "ff" } else { "" });
    let round = |length: f32, places: f64| (f64::from(length) * places).round() / places;
    let stroke = |part: &mut Json, rgb: u32, width: f32| {
        (part["color"], part["stroke-width"]) = (hex(rgb).into(), round(width, 10.0).into());
        let themed = [(BLACK.ink, "black"), (WHITE, "white")].into_iter().find(|it| it.0 == rgb);
        themed.inspect(|(_, name)| part["style"] = format!("stroke:var(--color-{name})").into());
    };
    match ink {
        Ink::Stroke { path, rgb, width, is_dashed } => {
            let mut line = json!({ "target": target, "d": path });
            stroke(&mut line, *rgb, *width);
            if *is_dashed {
                line["stroke-dasharray"] = Ink::DASHES.into();
            }
            line
        }
        Ink::Fill { path, rgb, opacity, edge } => {
            let mut area = json!({ "target": target, "d": path, "fill": hex(*rgb) });
            if *opacity < 1.0 {
                area["fill-opacity"] = round(*opacity, 100.0).into();
            }
            let rim = (keeps_tone && *rgb == BLACK.paint).then_some((BLACK.ink, RIM));
            edge.or(rim).inspect(|&(rgb, width)| stroke(&mut area, rgb, width));
            area
        }
        Ink::Text { at, text, size, rgb, has_halo } => {
            let Xy(x, y) = svg::baseline(*at, *size) * (1.0 / CELL);
            let mut label = json!({
                "center": [round(y, 1000.0), round(x, 1000.0)], "width": 0, "height": 0,
                "text": text.replace('\n', " "), "fontSize": round(size - FONT_BONUS, 10.0),
                "color": hex(if *rgb == BLACK.ink { 0 } else { *rgb }), "dominant-baseline": "alphabetic",
            });
            if *has_halo {
                label["textStroke"] = "#fff".into();
                label["stroke-width"] = Ink::HALO_WIDTH.into();
            } else if keeps_tone {
                label["textStroke"] = "none".into();
            }
            label
        }
    }
}
