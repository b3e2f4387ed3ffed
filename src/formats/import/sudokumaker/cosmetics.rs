//! The constraints that only draw.

use serde_json::Value;

use super::part::Part;
use super::writer::Writer;
use crate::formats::import::cosmetics::{Frame, Paint, Point};
use crate::formats::import::json::{label, list};
use crate::formats::import::statements::Written;

fn point(right: &Value, down: &Value) -> Result<Point, String> {
    let point = down.as_f64().zip(right.as_f64()).map(|(down, right)| Point { down, right });
    point.ok_or_else(|| format!("{right}, {down} is not a point"))
}

pub(super) fn lines(writer: &mut Writer, constraint: Part) -> Written {
    let style = &constraint.json["style"];
    let ink = Paint::of(style.get("color").unwrap_or(&"#ff6666".into()));
    let width = style["thickness"].as_f64().unwrap_or(0.15);
    for line in constraint.clues("lines")? {
        let points = line.items("lines", |it| point(&it.json["x"], &it.json["y"]))?;
        writer.cosmetics().path("line", &points, &ink, width)?;
    }
    Ok(())
}

/// Before there were fog lights, setters labelled a cage for SudokuPad to read as one.
pub(super) fn cages(writer: &mut Writer, constraint: Part) -> Written {
    let ink = Paint::of(constraint.json["style"]["cage"].get("color").unwrap_or(&"black".into()));
    for cage in constraint.clues("cages")? {
        let (label, cells) = (label(&cage.json["value"]), cage.cells("cells")?);
        if !writer.fog.read_cage(&label, &cells) {
            writer.cosmetics().cage(&cells, &ink, &label)?;
        }
    }
    Ok(())
}

/// A symbol is its x and y, and then which of the `params` it looks like.
pub(super) fn symbols(writer: &mut Writer, constraint: Part) -> Written {
    for symbol in list("symbols", &constraint.json["symbols"])? {
        let looks = &constraint.json["params"][symbol[2].as_u64().unwrap_or(0) as usize];
        let number = |key: &str| looks[key].as_f64().unwrap_or(0.0);
        let (centre, angle) = (point(&symbol[0], &symbol[1])?, number("angle"));
        let frame = Frame { centre, width: number("width"), height: number("height"), angle };
        let (fill, pen) = (Paint::of(&looks["fill"]), number("strokeWidth"));
        let stroke = if pen > 0.0 { Paint::of(&looks["stroke"]) } else { Paint::default() };
        let mut cosmetics = writer.cosmetics();
        match looks["type"].as_str() {
            Some("rectangle") => cosmetics.rectangle(frame, &fill, &stroke),
            Some("ellipse") => {
                let frame =
                    Frame { width: 2.0 * number("rx"), height: 2.0 * number("ry"), ..frame };
                cosmetics.rounded(frame, &fill, &stroke)
            }
            Some("text") => cosmetics.text(centre, &fill, number("size"), &label(&looks["text"])),
            Some("arrow") => {
                let ends = [-0.5, 0.5].map(|end| frame.at(0.0, end * number("length")));
                cosmetics.path("arrow", &ends, &stroke, pen)
            }
            _ => Ok(()),
        }?;
    }
    Ok(())
}
