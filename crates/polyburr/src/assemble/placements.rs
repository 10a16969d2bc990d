//! Every way to lay a piece in the target.

use std::ops::Range;

use super::Grid;
use crate::model::{Cell, Diagnostic, Kind, Puzzle, Shape};

/// The cubes of all placements together. The search takes about 16 bytes for each.
const MAX_CUBES: usize = 64_000_000;

/// A kind of piece, turned one way.
pub struct Orientation {
    pub kind: usize,
    /// As for its kind.
    pub in_start: bool,
    /// At the origin.
    pub shape: Shape,
    pub size: Cell,
    pub placements: Range<u32>,
}

#[derive(Clone, Copy)]
pub struct Placement {
    pub orientation: u32,
    /// Of the tight box around the piece.
    pub corner: Cell,
}

/// Placements are numbered by kind, then orientation, then corner.
pub struct Placements {
    pub(super) grid: Grid,
    /// Only those that fit somewhere.
    pub orientations: Vec<Orientation>,
    placements: Vec<Placement>,
}

impl Placements {
    pub fn new(puzzle: &Puzzle) -> Result<Self, Diagnostic> {
        let mut all = Self { grid: Grid::new(puzzle.target()), orientations: Vec::new(), placements: Vec::new() };
        let mut room = MAX_CUBES;
        for (index, kind) in puzzle.kinds().iter().enumerate().filter(|(_, kind)| kind.max > 0) {
            let shapes = if kind.placed { vec![kind.shape.clone().at_origin()] } else { kind.shape.orientations() };
            for shape in shapes {
                let corners: Vec<Cell> = all.corners(puzzle, kind, &shape).take(room / shape.len() + 1).collect();
                room = room.checked_sub(corners.len() * shape.len()).ok_or_else(too_large)?;
                all.add(index, kind.in_start, shape, &corners);
            }
        }
        Ok(all)
    }

    /// Where the shape fits, in rising order.
    fn corners(&self, puzzle: &Puzzle, kind: &Kind, shape: &Shape) -> impl Iterator<Item = Cell> {
        let (first, choices) = match kind.placed {
            true => (kind.shape.corner(), Cell::ONE),
            false => (Cell::default(), self.grid.size - shape.size() + Cell::ONE),
        };
        choices.box_cells().map(move |step| first + step).filter(|&corner| {
            shape.cubes().iter().all(|cube| {
                self.grid.cube(cube.cell + corner).is_some_and(|under| puzzle.colours_fit(cube.colour, under.colour))
            })
        })
    }

    fn add(&mut self, kind: usize, in_start: bool, shape: Shape, corners: &[Cell]) {
        if !corners.is_empty() {
            let (orientation, first) = (self.orientations.len() as u32, self.len());
            self.placements.extend(corners.iter().map(|&corner| Placement { orientation, corner }));
            self.orientations.push(Orientation {
                kind,
                in_start,
                size: shape.size(),
                shape,
                placements: first..self.len(),
            });
        }
    }

    pub fn len(&self) -> u32 {
        self.placements.len() as u32
    }

    /// Those of all placements together.
    pub fn cubes(&self) -> u64 {
        self.orientations.iter().map(|each| (each.placements.len() * each.shape.len()) as u64).sum()
    }

    pub fn get(&self, placement: u32) -> Placement {
        self.placements[placement as usize]
    }

    pub fn orientation(&self, placement: u32) -> &Orientation {
        &self.orientations[self.get(placement).orientation as usize]
    }

    pub fn find(&self, orientation: u32, corner: Cell) -> Option<u32> {
        let Range { start, end } = self.orientations[orientation as usize].placements;
        let at = self.placements[start as usize..end as usize].binary_search_by_key(&corner, |found| found.corner);
        Some(start + at.ok()? as u32)
    }

    pub fn orientations_of(&self, kind: usize) -> &[Orientation] {
        let first_from = |kind| self.orientations.partition_point(|orientation| orientation.kind < kind);
        &self.orientations[first_from(kind)..first_from(kind + 1)]
    }

    pub fn of_kind(&self, kind: usize) -> Range<u32> {
        match self.orientations_of(kind) {
            [] => 0..0,
            all => all[0].placements.start..all[all.len() - 1].placements.end,
        }
    }

    /// The cubes of the piece in its place.
    pub fn shape(&self, placement: u32) -> Shape {
        self.orientation(placement).shape.clone().shifted(self.get(placement).corner)
    }

    /// Gives each placement of an assembly to a piece of the puzzle, and sorts them by piece.
    pub fn hand_out(&self, puzzle: &Puzzle, assembly: impl Iterator<Item = u32>) -> Vec<(usize, u32)> {
        let mut pieces: Vec<(usize, u32)> =
            assembly.map(|placement| (self.orientation(placement).kind, placement)).collect();
        pieces.sort_unstable();
        for twins in pieces.chunk_by_mut(|a, b| a.0 == b.0) {
            let members = puzzle.copies_of(twins[0].0);
            twins.iter_mut().zip(members).for_each(|(twin, member)| twin.0 = member);
        }
        pieces.sort_unstable();
        pieces
    }

    /// The grid's numbers for the cells that it fills.
    pub(super) fn cells(&self, placement: u32) -> impl Iterator<Item = u32> {
        let corner = self.get(placement).corner;
        self.orientation(placement).shape.cells().filter_map(move |cell| self.grid.number(cell + corner))
    }
}

fn too_large() -> Diagnostic {
    Diagnostic::too_large("the pieces can be placed in too many ways to hold").with_hint(format!(
        "all placements together may have {} million cubes; try a smaller target, or fewer different pieces",
        MAX_CUBES / 1_000_000
    ))
}
