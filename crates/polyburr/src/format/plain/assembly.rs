//! An assembled puzzle with a label in each cell. It gives the pieces, the target and one assembly.

use std::collections::{BTreeMap, HashMap};

use super::draft::{BOTTOM_FIRST, TypedPuzzle};
use super::sheet::Sheet;
use crate::format::drawing::{Grid, Row};
use crate::format::text::{Source, counted};
use crate::model::document::{Geometry, NamedShape};
use crate::model::{Cell, Cube, Diagnostic, Document, Isometry, Pose, Shape, Stored};

pub const EMPTY: [&str; 4] = [".", "_", "-", "·"];

pub struct Assembly<'a> {
    /// Each piece under its label, which is the slice that first gave it.
    pub pieces: BTreeMap<&'a str, Shape>,
    /// The names that a legend gives to labels.
    pub names: HashMap<&'a str, &'a str>,
    /// How the drawing was taken.
    pub assumed: String,
}

impl<'a> Assembly<'a> {
    pub fn new(grid: &Grid<'a>) -> Self {
        let mut cubes: BTreeMap<&str, Vec<Cube>> = BTreeMap::new();
        for (cell, label) in grid.marks().filter(|(_, label)| !EMPTY.contains(label)) {
            cubes.entry(label).or_default().push(cell.into());
        }
        let pieces = cubes.into_iter().map(|(label, cubes)| (label, Shape::new(cubes))).collect();
        Self { pieces, names: HashMap::new(), assumed: BOTTOM_FIRST.to_owned() }
    }

    pub fn of_rows(source: Source, mut rows: Vec<Row<'a>>, is_top_first: bool) -> Result<Self, Diagnostic> {
        if !is_top_first {
            return Ok(Self::new(&Grid::of_rows(source, &rows)?));
        }
        rows.iter_mut().for_each(|row| row.reverse());
        Ok(Self {
            assumed: "top layer first, as the header says".to_owned(),
            ..Self::new(&Grid::of_rows(source, &rows)?)
        })
    }

    /// Takes a label to mean an empty cell.
    pub fn without(mut self, label: &str) -> Self {
        if self.pieces.remove(label).is_some() {
            self.assumed = format!("with {label} for an empty cell, {}", self.assumed);
        }
        self
    }

    pub fn read(self, sheet: &Sheet, skipped: &[&str]) -> Result<Document, Diagnostic> {
        let mut draft = TypedPuzzle::new(sheet);
        let target = target(Shape::new(self.pieces.values().flat_map(Shape::cubes).copied()));
        let (origin, mut poses) = (target.corner(), Vec::new());
        // A stated target takes the place of the drawn one, and the assembly is not of that.
        if sheet.target.is_none() {
            draft.set_target("", Geometry::of(target.at_origin()))?;
        }
        let mut pieces: Vec<_> = self.pieces.into_iter().collect();
        pieces.sort_by_key(|(label, _)| label.len());
        for (entry, (label, shape)) in pieces.into_iter().enumerate() {
            poses.push(Pose { entry, rotation: Isometry::IDENTITY, corner: shape.corner() - origin });
            let named_shape =
                NamedShape::new(*self.names.get(label).unwrap_or(&label), Geometry::of(shape.at_origin()));
            draft.add_piece(label, NamedShape { mark: Some(label.to_owned()), ..named_shape }, 1)?;
        }
        let reading = format!("{} assembled in layers, {}", counted(poses.len(), "piece"), self.assumed);
        draft.problem.stored.extend(sheet.target.is_none().then_some(Stored { poses, plan: None }));
        draft.problem.assembled = true;
        draft.finish(reading, skipped)
    }
}

/// The filled cells. If they have the outline of a six-piece burr its holes could be elsewhere, so it is that.
fn target(filled: Shape) -> Shape {
    let size = filled.size();
    let may_be_burr = size == Cell::ONE * size.x && size.x > 4 && filled.len() <= 24 * size.x as usize;
    let burr = may_be_burr.then(|| Shape::burr_target(size.x as u32).ok()).flatten();
    let fits = |burr: &Shape| {
        filled.cells().all(|cell| burr.cube_at(cell).is_some())
            && burr.cubes().iter().all(|cube| cube.optional || filled.cube_at(cube.cell).is_some())
    };
    let mut burrs = burr.iter().flat_map(Shape::orientations).map(|burr| burr.shifted(filled.corner()));
    burrs.find(fits).unwrap_or(filled)
}
