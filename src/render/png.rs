//! Pictures as pixels. The font is built in, so they are the same on every machine.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use crate::error::{Error, Result};

/// A cell is then 128 pixels wide, and a page has 192 to the inch.
const SCALE: f32 = 2.0;
/// Twenty pages.
const MAX_PIXELS: f32 = 56e6;

pub(crate) fn png(svg: &str) -> Result<Vec<u8>> {
    let failed =
        |cause: &dyn ToString| Error::io(format!("cannot make a PNG: {}", cause.to_string()));
    let mut options = Options::default();
    let fonts = options.fontdb_mut();
    // Of the faces that have the signs on clues, these are the nearest in width to Helvetica.
    for face in [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()] {
        fonts.load_font_data(face.to_vec());
    }
    fonts.set_sans_serif_family("DejaVu Sans");
    let tree = Tree::from_str(svg, &options).map_err(|error| failed(&error))?;
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| SCALE * side);
    let pixmap = (width * height <= MAX_PIXELS).then(|| Pixmap::new(width as u32, height as u32));
    let mut pixmap = pixmap.flatten().ok_or_else(|| {
        Error::limit(format!("a PNG has at most {MAX_PIXELS} pixels; use --range, or --to svg"))
    })?;
    resvg::render(&tree, Transform::from_scale(SCALE, SCALE), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(|error| failed(&error))
}
