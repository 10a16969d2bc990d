//! The `.puz` files of PuzzleSolver3D.
//!
//! A line `PIECE x,y,z` or `RESULT x,y,z` gives a size. Below it are y rows with y rising, the opposite of a
//! drawing. A row has z layers of x characters, split by commas. A space is empty, and anything else a cube.

use itertools::Itertools;

use super::account::Account;
use super::draft::TypedPuzzle;
use super::sheet::Sheet;
use crate::format::text::{Source, counted};
use crate::model::document::{Geometry, NamedShape};
use crate::model::{Cell, Cube, Diagnostic, Document, Shape};

const HINT: &str = "below PIECE x,y,z come y rows, each with z layers of x characters and commas between the layers";

pub fn read(sheet: &Sheet) -> Option<Result<Document, Diagnostic>> {
    sheet.texts().any(|line| size(line).is_some()).then(|| document(sheet))
}

fn size(line: &str) -> Option<Cell> {
    let sides = line.strip_prefix("PIECE ").or(line.strip_prefix("RESULT "))?.split(',');
    let sides = sides.map(|side| side.trim().parse::<u16>().ok().map(i32::from)).collect_array::<3>()?;
    Some(Cell::new(sides[0]?, sides[1]?, sides[2]?))
}

fn document(sheet: &Sheet) -> Result<Document, Diagnostic> {
    // A row may be blank, or start like a comment, so the lines are taken as they are written.
    let (mut lines, mut shapes, mut account) = (sheet.source.0.lines(), Vec::new(), Account::default());
    while let Some(header) = lines.next() {
        let Some(size) = size(header) else { continue };
        Shape::check_size(size).map_err(|error| sheet.source.place(header, error))?;
        let rows = lines.by_ref().take(size.y as usize).collect_vec();
        let drawn = rows.iter().take_while(|row| self::size(row).is_none()).count();
        if drawn < size.y as usize {
            let message = format!("this shape has {}, but its size says {}", counted(drawn, "row"), size.y);
            return Err(sheet.source.error(header, message, HINT));
        }
        shapes.push((header, Geometry::Cubes { shape: shape(sheet.source, size, &rows)?, frame: size }));
        account.data.push(header);
        // The sheet has a row that looks like a comment without its indent.
        account.rows.extend(rows.iter().flat_map(|row| [row, row.trim_start_matches([' ', ','])]));
    }
    let mut draft = TypedPuzzle::new(sheet, &account)?;
    for (header, geometry) in shapes {
        match header.starts_with("RESULT") {
            true => draft.set_target(header, geometry)?,
            false => draft.add_piece(header, NamedShape::new("", geometry), 1)?,
        }
    }
    let reading = format!("{} from PuzzleSolver3D", draft.counted("piece"));
    draft.finish(reading)
}

fn shape(source: Source, size: Cell, rows: &[&str]) -> Result<Shape, Diagnostic> {
    let mut cubes = Vec::new();
    for (row, y) in rows.iter().zip(0..) {
        // Editors take the spaces off the end of a line, so the last layer may be short.
        let layers = row.trim_end().split(',').collect_vec();
        let fits = |(layer, z): (&&str, i32)| {
            let width = layer.chars().count() as i32;
            width == size.x || width < size.x && z + 1 == size.z
        };
        if layers.len() != size.z as usize || !layers.iter().zip(0..).all(fits) || row.contains('\t') {
            return Err(source.error(row, format!("this row does not fit the size {}", size.sides()), HINT));
        }
        for (layer, z) in layers.iter().zip(0..) {
            let filled = layer.chars().zip(0..).filter(|&(mark, _)| mark != ' ');
            cubes.extend(filled.map(|(_, x)| Cube::from(Cell::new(x, y, z))));
        }
    }
    Ok(Shape::new(cubes))
}
