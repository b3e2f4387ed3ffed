//! Inks as the items of `lines` and `overlays`.

use serde_json::{Value as Json, json};

use crate::drawing::BLACK;
use crate::render::svg::{self, CELL, Ink, WHITE, Xy};

/// SudokuPad adds this to the size of any text.
const FONT_BONUS: f32 = 4.0;

/// SudokuPad has cells of the same size as ours, and takes any field that it does not know for an
/// attribute. The `target` is the layer of a path.
pub(super) fn part(target: &str, ink: &Ink) -> Json {
    let hex = |rgb: u32| format!("#{rgb:06x}");
    let round = |length: f32, places: f64| (f64::from(length) * places).round() / places;
    match ink {
        Ink::Stroke { path, rgb, width, is_dashed } => {
            let mut line = json!({
                "target": target, "d": path, "color": hex(*rgb), "stroke-width": round(*width, 10.0),
            });
            if *is_dashed {
                line["stroke-dasharray"] = Ink::DASHES.into();
            }
            // These two trade places in dark mode.
            let themed =
                [(BLACK.ink, "black"), (WHITE, "white")].into_iter().find(|it| it.0 == *rgb);
            themed
                .inspect(|(_, name)| line["style"] = format!("stroke:var(--color-{name})").into());
            line
        }
        Ink::Fill { path, rgb, opacity, edge } => {
            let mut area = json!({ "target": target, "d": path, "fill": hex(*rgb) });
            if *opacity < 1.0 {
                area["fill-opacity"] = round(*opacity, 100.0).into();
            }
            if let Some((rgb, width)) = *edge {
                (area["color"], area["stroke-width"]) =
                    (hex(rgb).into(), round(width, 10.0).into());
            }
            area
        }
        Ink::Text { at, text, size, rgb, has_halo } => {
            let Xy(x, y) = svg::baseline(*at, *size) * (1.0 / CELL);
            // Plain black and white trade places too, but white text is always on a dark shape.
            let color = if *rgb == BLACK.ink { "#000".to_owned() } else { hex(*rgb) + "ff" };
            let mut label = json!({
                "center": [round(y, 1000.0), round(x, 1000.0)], "width": 0, "height": 0,
                "text": text.replace('\n', " "), "fontSize": round(size - FONT_BONUS, 10.0),
                "color": color, "dominant-baseline": "alphabetic",
            });
            if *has_halo {
                (label["textStroke"], label["stroke-width"]) =
                    ("#fff".into(), Ink::HALO_WIDTH.into());
            }
            label
        }
    }
}
