//! A sheet as a PNG file.

use std::io::Write;

use polyburr_engine::{Control, Stopped};

use super::Sheet;
use super::layout::{Row, WIDTH};
use crate::model::Diagnostic;
use crate::render::graphics::canvas::Canvas;
use crate::render::graphics::font::Fonts;
use crate::render::graphics::{Element, Transform};

/// Pixels for each unit of the SVG: enough for print, unless the sheet is long.
const SHARP: f64 = 2.0;
/// Below this the captions cannot be read.
const COARSE: f64 = 0.75;
/// The height, in pixels, that a long sheet is scaled to: many viewers open nothing taller.
const COMFORTABLE: f64 = 16_000.0;
const TALLEST: f64 = 65_000.0;

impl Sheet {
    /// The sheet as a PNG file, set in a built-in font. Needs the feature `png`.
    ///
    /// # Errors
    /// If the sheet is too long for one picture.
    pub fn png(&self) -> Result<Vec<u8>, Diagnostic> {
        encode(self, &Control::unlimited())
    }
}

/// The pixels for each unit of the sheet, unless it is too long.
pub fn scale_of(sheet: &Sheet) -> Result<f64, Diagnostic> {
    let height = sheet.height();
    if height * COARSE > TALLEST {
        return Err(
            Diagnostic::too_large("the sheet is too long for a PNG file").with_hint("SVG and HTML have no such limit")
        );
    }
    Ok((COMFORTABLE / height).clamp(COARSE, SHARP))
}

/// Paints and packs one row at a time, so that the whole picture is never in memory.
pub fn encode(sheet: &Sheet, control: &Control) -> Result<Vec<u8>, Diagnostic> {
    let (scale, rows, fonts) = (scale_of(sheet)?, sheet.rows(), Fonts::new());
    let [width, height] = [WIDTH, rows.last().map_or(0.0, |row| row.bottom)].map(|side| pixels(side, scale));
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    // Flat colours pack well as they are, and more effort gains little.
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    let mut file = encoder.write_header().map_err(failed)?;
    let mut image = file.stream_writer_with_size(1 << 16).map_err(failed)?;
    for row in &rows {
        for line in paint(row, scale, &fonts, control)?.chunks(width as usize) {
            control.check()?;
            image.write_all(line.as_flattened()).map_err(failed)?;
        }
    }
    image.finish().map_err(failed)?;
    file.finish().map_err(failed)?;
    Ok(bytes)
}

fn paint(row: &Row, scale: f64, fonts: &Fonts, control: &Control) -> Result<Vec<[u8; 3]>, Stopped> {
    let [width, top, bottom] = [WIDTH, row.top, row.bottom].map(|length| pixels(length, scale));
    let Some(mut canvas) = Canvas::new(width, bottom - top, fonts) else { return Ok(Vec::new()) };
    let to_canvas = Transform { scale, ..Transform::shift([0.0, -f64::from(top)]) };
    canvas.paint(&Element::Group(to_canvas, row.elements()), control)?;
    Ok(canvas.rgb())
}

fn pixels(length: f64, scale: f64) -> u32 {
    (length * scale).round() as u32
}

fn failed(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("the sheet could not be drawn: {error}"))
}
