//! Drawings: layers side by side, the bottom one first, each seen from above.

use super::text::{Source, characters, counted, quoted};
use crate::model::document::Geometry;
use crate::model::{Cell, Cube, Diagnostic, Shape, limits};

/// A box with a mark in every cell.
pub struct Grid<'a> {
    pub size: Cell,
    /// In the order of `box_cells`.
    marks: Vec<&'a str>,
}

/// One line of a drawing: the marks of each layer.
pub type Row<'a> = Vec<Vec<&'a str>>;

impl<'a> Grid<'a> {
    /// Reads lines with one character to a cell.
    pub fn read(source: Source, lines: impl Iterator<Item = &'a str> + Clone) -> Result<Self, Diagnostic> {
        Self::of_rows(source, &rows(source, lines)?)
    }

    /// From rows that each have a mark, the top one first.
    pub fn of_rows(source: Source, rows: &[Row<'a>]) -> Result<Self, Diagnostic> {
        let Some(first) = rows.first() else { return Ok(Self { size: Cell::default(), marks: Vec::new() }) };
        rows.iter().try_for_each(|row| check_row(source, row, first))?;
        let size = Cell::from([first[0].len(), rows.len(), first.len()].map(|side| side as i32));
        Shape::check_size(size).map_err(|error| source.place(first[0][0], error))?;
        let mark = |cell: Cell| rows[(size.y - 1 - cell.y) as usize][cell.z as usize][cell.x as usize];
        Ok(Self { size, marks: size.box_cells().map(mark).collect() })
    }

    pub fn marks(&self) -> impl Iterator<Item = (Cell, &'a str)> {
        self.size.box_cells().zip(self.marks.iter().copied())
    }

    /// The shape, where the marks say cube or no cube.
    pub fn geometry(&self, source: Source) -> Result<Geometry, Diagnostic> {
        let mut cubes = Vec::new();
        for (cell, mark) in self.marks() {
            match *mark.as_bytes() {
                [mark] if is_empty(mark.into()) => {}
                [mark] if is_mark(mark.into()) => cubes.push(Cube { cell, colour: 0, optional: mark == b'+' }),
                _ => {
                    let hint = "x or # is a cube, . is none, and in a target + is an optional cell";
                    return Err(source.error(mark, format!("{} has no meaning in a drawing", quoted(mark)), hint));
                }
            }
        }
        Ok(Geometry::Cubes { shape: Shape::new(cubes), frame: self.size })
    }
}

pub fn read(source: Source, text: &str) -> Result<Geometry, Diagnostic> {
    Grid::read(source, text.lines())?.geometry(source)
}

pub fn rows<'a>(source: Source, lines: impl Iterator<Item = &'a str> + Clone) -> Result<Vec<Row<'a>>, Diagnostic> {
    let lines = lines.filter(|line| words(line).next().is_some());
    check_marks(source, lines.clone())?;
    check_indents(source, lines.clone())?;
    // "x x  x ." is two layers with a space between cells, not four layers.
    let spaced = lines.clone().flat_map(words).all(|word| word.chars().nth(1).is_none());
    let packed_row = |line| words(line).map(|layer| characters(layer).collect()).collect();
    Ok(lines.map(|line| if spaced { spaced_row(line) } else { packed_row(line) }).collect())
}

/// Puts bands of layers, which stand one below the other, side by side.
pub fn side_by_side<'a>(source: Source, bands: Vec<Vec<Row<'a>>>) -> Result<Vec<Row<'a>>, Diagnostic> {
    let mut bands = bands.into_iter().filter(|band| !band.is_empty());
    let mut rows = bands.next().unwrap_or_default();
    for band in bands {
        if band.len() != rows.len() {
            let message = format!("this layer has {}, but the first has {}", counted(band.len(), "row"), rows.len());
            return Err(source.error(band[0][0][0], message, "every layer is the same rectangle"));
        }
        rows.iter_mut().zip(band).for_each(|(row, more)| row.extend(more));
    }
    Ok(rows)
}

pub fn is_mark(c: char) -> bool {
    matches!(c, 'x' | 'X' | '#' | '*' | '1' | '+') || is_empty(c)
}

fn is_empty(c: char) -> bool {
    matches!(c, '.' | '_' | '0')
}

/// The layers of a box, from the mark of each cell.
pub fn draw(size: Cell, mark: impl Fn(Cell) -> char) -> String {
    let layer = |y, z| (0..size.x).map(|x| mark(Cell::new(x, y, z))).collect::<String>();
    let row = |y| (0..size.z).map(|z| layer(y, z)).collect::<Vec<_>>().join("  ");
    (0..size.y).rev().map(row).collect::<Vec<_>>().join("\n")
}

/// Commas, semicolons and quotes come from spreadsheets.
pub fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '|' | ',' | ';' | '"')
}

pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// A line with one blank or comma between cells, and more of them or a bar between layers.
fn spaced_row(line: &str) -> Row<'_> {
    let is_wide = |gap: &str| {
        gap.contains('|') || gap.matches(char::is_whitespace).count() > 1 || gap.matches([',', ';']).count() > 1
    };
    let gaps = line.trim_start_matches(is_gap).split(|c| !is_gap(c));
    let mut row: Row = Vec::new();
    for (gap, mark) in gaps.zip(words(line)) {
        match row.last_mut() {
            Some(layer) if !is_wide(gap) => layer.push(mark),
            _ => row.push(vec![mark]),
        }
    }
    row
}

/// "xx" over " xx" would pass for a square, but whoever draws no empty cells meant the blank as one.
fn check_indents<'a>(source: Source, mut lines: impl Iterator<Item = &'a str> + Clone) -> Result<(), Diagnostic> {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', ',', ';']).len();
    let first = lines.clone().next().map(indent);
    if lines.clone().any(|line| line.contains(is_empty)) {
        return Ok(());
    }
    lines.find(|line| Some(indent(line)) != first).map_or(Ok(()), |line| {
        Err(source.error(line, "this row does not start below the first", "write . where there is no cube"))
    })
}

/// Refuses a huge drawing before it takes any memory.
fn check_marks<'a>(source: Source, lines: impl Iterator<Item = &'a str>) -> Result<(), Diagnostic> {
    lines.flat_map(words).flat_map(characters).nth(limits::BOX_CELLS as usize).map_or(Ok(()), |mark| {
        let hint = format!("the box around a shape may have {} cells", limits::BOX_CELLS);
        Err(source.error(mark, "the drawing is too large to hold", hint))
    })
}

fn check_row(source: Source, row: &Row, first: &Row) -> Result<(), Diagnostic> {
    let hint = "every layer is the same rectangle: write . where there is no cube, and spaces between layers";
    let width = first[0].len();
    if row.len() != first.len() {
        let message = format!("this row has {}, but the first has {}", counted(row.len(), "layer"), first.len());
        return Err(source.error(row[0][0], message, hint));
    }
    row.iter().find(|layer| layer.len() != width).map_or(Ok(()), |layer| {
        let message = format!("this row is {} wide, but the first is {width}", counted(layer.len(), "cell"));
        Err(source.error(layer[0], message, hint))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bottom_layer_is_first_and_the_top_line_is_furthest() {
        let screw = Shape::from_cells([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 1]]).unwrap();
        for text in [
            "x.  x.\nxx  ..",
            " #_|#_\n ##|__ \n",
            "10 | 10\n11 | 00",
            "X .  X .\nX X  . .",
            "*.\t*.\n**\t..",
            "x;.;;x;.\nx;x;;.;.",
        ] {
            assert_eq!(read(Source(text), text), Ok(Geometry::of(screw.clone())), "{text}");
        }
    }
}
