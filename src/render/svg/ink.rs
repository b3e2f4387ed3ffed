//! What a shape comes to once it is laid out. A picture and a SudokuPad link are both made of these.

use super::pen::{Pen, Xy};

/// Paths are SVG path data, and colours are `0xRRGGBB`.
pub(crate) enum Ink {
    Stroke {
        path: String,
        rgb: u32,
        width: f32,
        is_dashed: bool,
    },
    /// The `edge` is the colour and the width of its outline.
    Fill {
        path: String,
        rgb: u32,
        opacity: f32,
        edge: Option<(u32, f32)>,
    },
    /// `at` is the middle of its height. A halo keeps it clear of the lines under it.
    Text {
        at: Xy,
        text: String,
        size: f32,
        rgb: u32,
        has_halo: bool,
    },
}

impl Ink {
    pub const DASHES: &str = "4 4";
    pub const HALO_WIDTH: f32 = 4.0;

    pub fn stroke(path: String, rgb: u32, width: f32) -> Self {
        Self::Stroke { path, rgb, width, is_dashed: false }
    }

    pub fn fill(path: String, rgb: u32, opacity: f32) -> Self {
        Self::Fill { path, rgb, opacity, edge: None }
    }

    pub fn text(at: Xy, text: &str, size: f32, rgb: u32, has_halo: bool) -> Self {
        Self::Text { at, text: text.to_owned(), size, rgb, has_halo }
    }
}

impl Pen {
    pub fn ink(&mut self, ink: &Ink) {
        let mut more = String::new();
        match ink {
            Ink::Stroke { path, rgb, width, is_dashed } => {
                more.extend(is_dashed.then(|| format!(r#" stroke-dasharray="{}""#, Ink::DASHES)));
                self.stroke(path, *rgb, *width, &more);
            }
            Ink::Fill { path, rgb, opacity, edge } => {
                more.extend((*opacity < 1.0).then(|| format!(r#" fill-opacity="{opacity}""#)));
                more.extend(edge.map(|(rgb, width)| {
                    format!(r##" stroke="#{rgb:06x}" stroke-width="{width}""##)
                }));
                self.fill(path, *rgb, &more);
            }
            Ink::Text { at, text, size, rgb, has_halo } => {
                let halo = format!(
                    r##" stroke="#fff" stroke-width="{}" paint-order="stroke""##,
                    Ink::HALO_WIDTH
                );
                self.text(*at, text, *size, *rgb, if *has_halo { &halo } else { "" });
            }
        }
    }
}
