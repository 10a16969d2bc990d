//! A line of text as outlines, in the built-in font: DejaVu Sans Condensed.

use dejavu::sans_condensed;
use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::OutlineBuilder;

use super::glyphs::Font;
use super::{Spot, TextStyle};

pub struct Fonts {
    regular: Font,
    bold: Font,
}

/// Draws glyphs, each from its own origin.
struct Tracer {
    path: PathBuilder,
    origin: [f32; 2],
}

impl Fonts {
    pub fn new() -> Self {
        Self { regular: Font::new(sans_condensed::regular()), bold: Font::new(sans_condensed::bold()) }
    }

    /// `None` if the text has no ink.
    pub fn outline(&self, text: &str, [x, y]: Spot, style: TextStyle) -> Option<Path> {
        let font = if style.is_bold { &self.bold } else { &self.regular };
        let (glyphs, width) = font.set(text);
        let mut tracer = Tracer { path: PathBuilder::new(), origin: [0.0; 2] };
        for (glyph, origin) in glyphs {
            tracer.origin = origin.map(|at| at as f32);
            font.face.outline_glyph(glyph, &mut tracer);
        }
        let scale = style.size as f32 / f32::from(font.face.units_per_em());
        let left = x as f32 - if style.is_centred { width as f32 * scale / 2.0 } else { 0.0 };
        // A font's y runs up, and the paper's down.
        tracer.path.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, left, y as f32))
    }
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.origin[0] + x, self.origin[1] + y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.origin[0] + x, self.origin[1] + y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let [left, low] = self.origin;
        self.path.quad_to(left + x1, low + y1, left + x, low + y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let [left, low] = self.origin;
        self.path.cubic_to(left + x1, low + y1, left + x2, low + y2, left + x, low + y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
