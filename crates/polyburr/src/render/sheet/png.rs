//! A sheet as pixels.

use dejavu::sans_condensed;
use resvg::tiny_skia;
use resvg::usvg::{self, Font, FontData, FontKey};

use super::Sheet;
use crate::model::Diagnostic;

/// Pixels for each unit of the SVG: enough for print, unless the sheet is long.
const SHARP: f32 = 2.0;
/// Below this the captions cannot be read.
const COARSE: f32 = 0.75;
/// The height, in pixels, that a long sheet is scaled to: many viewers open nothing taller.
const COMFORTABLE: f32 = 16_000.0;
const TALLEST: f32 = 65_000.0;

impl Sheet {
    /// The sheet as a PNG file, set in a built-in font. Needs the feature `png`.
    ///
    /// # Errors
    /// If the sheet is too long for one picture.
    pub fn png(&self) -> Result<Vec<u8>, Diagnostic> {
        encode(&self.pixels()?).map_err(failed)
    }

    pub(super) fn pixels(&self) -> Result<tiny_skia::Pixmap, Diagnostic> {
        let resolvers = usvg::Resolvers { font: &BuiltInFonts, ..usvg::Resolvers::default() };
        let tree = usvg::Tree::from_str(&self.svg(), &usvg::Options::default(), &resolvers).map_err(failed)?;
        let scale = (COMFORTABLE / tree.size().height()).clamp(COARSE, SHARP);
        let [width, height] = [tree.size().width(), tree.size().height()].map(|side| side * scale);
        let pixmap = (height <= TALLEST).then(|| tiny_skia::Pixmap::new(width as u32, height as u32)).flatten();
        let mut pixmap = pixmap.ok_or_else(|| {
            Diagnostic::too_large("the sheet is too long for a PNG file").with_hint("SVG and HTML have no such limit")
        })?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        Ok(pixmap)
    }
}

/// Quicker than the pixmap's own encoder, and without the alpha that a white sheet has no use for.
fn encode(pixmap: &tiny_skia::Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let rgb: Vec<[u8; 3]> = pixmap.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// DejaVu Sans Condensed, whatever is asked for. Key 1 is the bold face.
struct BuiltInFonts;

impl usvg::FontResolver for BuiltInFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey(u64::from(font.weight() > 500)))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, FontKey(bold): FontKey) -> Option<FontData> {
        Some(FontData::new(if bold == 1 { sans_condensed::bold() } else { sans_condensed::regular() }, 0))
    }
}

fn failed(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("the sheet could not be drawn: {error}"))
}
