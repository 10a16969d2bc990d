//! puzzlecad, the OpenSCAD library for printing puzzles.
//!
//! A piece is a list of layers with z rising. A layer's rows are split by `|` with y rising, so the
//! first row is the nearest: the opposite of a drawing.

use super::text::{Source, characters, one_line, quoted};
use super::written::{Written, check_room};
use crate::model::document::Geometry;
use crate::model::{Cell, Cube, Diagnostic, Piece, Puzzle, Shape};

/// Any letter is a cube. Annotations in braces say how to print it, and are skipped.
pub fn read(source: Source, layers: &[&str]) -> Result<Geometry, Diagnostic> {
    let (mut cubes, mut frame) = (Vec::new(), Cell::default());
    for (layer, z) in layers.iter().zip(0..) {
        let mut cell = Cell::new(0, 0, z);
        let mut marks = characters(layer);
        while let Some(mark) = marks.next() {
            match mark.as_bytes() {
                b"{" if marks.any(|mark| mark == "}") => {}
                b"|" => cell = Cell::new(0, cell.y + 1, z),
                [b'.' | b'#' | b'a'..=b'z' | b'A'..=b'Z'] => {
                    cubes.extend((mark != ".").then_some(Cube::from(cell)));
                    frame = Cell::from_fn(|axis| frame[axis].max(cell[axis] + 1));
                    Shape::check_size(frame)?;
                    cell.x += 1;
                }
                _ => {
                    let hint = "a letter is a cube, . is none, | starts the next row, and { needs its }";
                    return Err(source.error(mark, format!("{} has no meaning in puzzlecad", quoted(mark)), hint));
                }
            }
        }
    }
    Ok(Geometry::Cubes { shape: Shape::new(cubes), frame })
}

impl Puzzle {
    /// An OpenSCAD file that lays out the pieces for printing with the puzzlecad library. A range of
    /// copies gives the most.
    ///
    /// # Errors
    /// If the file would be huge.
    pub fn to_scad(&self) -> Result<Written, Diagnostic> {
        let copies = || self.pieces().iter().flat_map(|piece| std::iter::repeat_n(piece, piece.max as usize));
        // Each line also takes room for its name.
        let room = |piece: &Piece| piece.shape.size().volume() + piece.name.len() as i64 + 12;
        check_room(self.pieces().iter().map(|piece| room(piece).saturating_mul(piece.max.into())))?;
        let lines: String =
            copies().map(|piece| format!("    {}, // {}\n", layers(&piece.shape), one_line(&piece.name))).collect();
        let title = if self.name.is_empty() { String::new() } else { format!("// {}\n", one_line(&self.name)) };
        let any = |has: fn(&Piece) -> bool| self.pieces().iter().any(has);
        Ok(Written::new(
            format!("{title}include <puzzlecad.scad>\n\nburr_plate([\n{lines}]);\n"),
            [
                (true, "the target"),
                (any(|piece| piece.min < piece.max), "ranges (each piece is there as often as it may be used)"),
                (any(|piece| piece.shape.cubes().iter().any(|cube| cube.colour > 0)), "colours"),
            ],
        ))
    }
}

fn layers(shape: &Shape) -> String {
    let (corner, size) = (shape.corner(), shape.size());
    let mark = |cell| if shape.cube_at(corner + cell).is_some() { 'x' } else { '.' };
    let row = |y, z| (0..size.x).map(|x| mark(Cell::new(x, y, z))).collect::<String>();
    let layer = |z| format!("\"{}\"", (0..size.y).map(|y| row(y, z)).collect::<Vec<_>>().join("|"));
    format!("[{}]", (0..size.z).map(layer).collect::<Vec<_>>().join(", "))
}
