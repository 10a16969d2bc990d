//! The cells that one click or stroke changes.

use serde::Deserialize;

use super::carve::Axis;
use crate::model::{Cell, Diagnostic, Shape};

/// How far a carving of one cell goes beyond that cell.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reach {
    /// The other cells of a stroke or a rectangle.
    cells: Vec<Cell>,
    /// From each, right through the box along this axis.
    through: Option<Axis>,
    /// And their images in the middle planes of the box that these axes cross.
    mirrors: Vec<Axis>,
}

impl Reach {
    /// For a box with this low corner and size.
    pub fn cells(&self, first: Cell, low: Cell, size: Cell) -> Result<Shape, Diagnostic> {
        let mut cells = Shape::from_cells(self.cells.iter().copied().chain([first]))?;
        let moved = |cell: Cell, axis: usize, to: i32| cell + Cell::along(axis, to - cell[axis]);
        if let Some(axis) = self.through.map(|axis| axis as usize) {
            let feet = Shape::from_cells(cells.cells().map(|cell| moved(cell, axis, low[axis])))?;
            Shape::check_size(moved(feet.size(), axis, size[axis]))?;
            let columns = feet.cells().flat_map(|foot| (0..size[axis]).map(move |up| foot + Cell::along(axis, up)));
            cells = Shape::from_cells(cells.cells().chain(columns))?;
        }
        for axis in (0..3).filter(|&axis| self.mirrors.iter().any(|&mirror| mirror as usize == axis)) {
            let images = cells.cells().map(|cell| moved(cell, axis, 2 * low[axis] + size[axis] - 1 - cell[axis]));
            cells = Shape::from_cells(cells.cells().chain(images))?;
        }
        Ok(cells)
    }
}
