//! The edits of one shape.

use serde::Deserialize;

use super::edit::check_colour;
use crate::model::document::Geometry;
use crate::model::{Cell, Cube, Diagnostic, Shape, burr};

/// Room around a shape is shown up to this many cells. More would hide a shape that lies far from the origin.
const MARGIN: i32 = 32;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Carving {
    Add {
        cell: Cell,
    },
    Remove {
        cell: Cell,
    },
    Toggle {
        cell: Cell,
    },
    /// Toggles, and adds the cell if need be.
    Optional {
        cell: Cell,
    },
    /// Painting a cube in the colour that it has wipes it.
    Paint {
        cell: Cell,
        colour: u8,
    },
    /// A quarter turn, anticlockwise as seen from the positive end of the axis.
    Turn {
        axis: Axis,
    },
    /// Exchanges left and right.
    Mirror,
    Shift {
        axis: Axis,
        forwards: bool,
    },
    /// Cubes outside the new size are cut off.
    Resize {
        size: Cell,
    },
    Fill,
    Clear,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    X,
    Y,
    Z,
}

/// A shape in the box that the editor shows it in.
pub struct FramedShape {
    pub shape: Shape,
    pub low: Cell,
    pub size: Cell,
}

impl FramedShape {
    pub fn of(geometry: &Geometry, stick_length: u32) -> Result<Self, Diagnostic> {
        let shape = geometry.shape(stick_length)?;
        let (corner, end) = (shape.corner(), shape.corner() + shape.size());
        let frame = match geometry {
            Geometry::Cubes { frame, .. } => *frame,
            Geometry::Stick(_) => end,
        };
        let low = Cell::from_fn(|axis| if (0..=MARGIN).contains(&corner[axis]) { 0 } else { corner[axis] });
        let size = Cell::from_fn(|axis| (frame[axis].clamp(end[axis], end[axis] + MARGIN) - low[axis]).max(1));
        Ok(Self { shape, low, size })
    }

    /// At the origin, with no room to spare.
    pub fn around(shape: Shape) -> Self {
        Self { low: Cell::default(), size: shape.size(), shape: shape.at_origin() }
    }

    pub fn tight(self) -> Self {
        Self { low: self.shape.corner(), size: self.shape.size(), shape: self.shape }
    }

    /// In a burr, a stick is kept by its number where it has one, so that it follows the target's length.
    pub fn geometry(self, burr_length: Option<u32>) -> Geometry {
        let is_plain = self.shape.cubes().iter().all(|cube| cube.colour == 0);
        let fits = |length: u32| [self.size, self.shape.size()] == [Cell::new(length as i32, 2, 2); 2];
        match (is_plain && burr_length.is_some_and(fits)).then(|| burr::number_as_it_lies(&self.shape)).flatten() {
            Some(number) => Geometry::Stick(number),
            None => {
                let (end, shown) = (self.shape.corner() + self.shape.size(), self.low + self.size);
                Geometry::Cubes { frame: Cell::from_fn(|axis| end[axis].max(shown[axis])), shape: self.shape }
            }
        }
    }

    pub fn carved(self, carving: Carving) -> Result<Self, Diagnostic> {
        let Self { low, size, .. } = self;
        let plain = |cell| Some(Cube::from(cell));
        match carving {
            Carving::Add { cell } => self.with(cell, |old| old.or(plain(cell))),
            Carving::Remove { cell } => self.with(cell, |_| None),
            Carving::Toggle { cell } => self.with(cell, |old| old.xor(plain(cell))),
            Carving::Optional { cell } => {
                self.with(cell, |old| old.or(plain(cell)).map(|cube| Cube { optional: !cube.optional, ..cube }))
            }
            Carving::Paint { cell, colour } => {
                check_colour(colour)?;
                self.with(cell, |old| old.map(|cube| Cube { colour: colour * u8::from(cube.colour != colour), ..cube }))
            }
            Carving::Turn { axis } => Ok(self.turned(axis as usize)),
            Carving::Mirror => self.mapped(|cell| Cell { x: 2 * low.x + size.x - 1 - cell.x, ..cell }),
            Carving::Shift { axis, forwards } => {
                self.mapped(|cell| cell + Cell::along(axis as usize, if forwards { 1 } else { -1 }))
            }
            Carving::Resize { size } => self.resized(size),
            Carving::Fill => {
                Shape::check_size(size)?;
                let cube = |cell: Cell| self.shape.cube_at(cell + low).copied().unwrap_or((cell + low).into());
                Ok(Self { shape: Shape::new(size.box_cells().map(cube)), low, size })
            }
            Carving::Clear => Ok(Self { shape: Shape::default(), low: Cell::default(), size }),
        }
    }

    fn with(self, cell: Cell, change: impl FnOnce(Option<Cube>) -> Option<Cube>) -> Result<Self, Diagnostic> {
        let others = self.shape.cubes().iter().copied().filter(|cube| cube.cell != cell);
        Ok(Self { shape: Shape::checked(others.chain(change(self.shape.cube_at(cell).copied())).collect())?, ..self })
    }

    fn mapped(self, to: impl Fn(Cell) -> Cell) -> Result<Self, Diagnostic> {
        Ok(Self { shape: Shape::checked(self.shape.mapped(to).cubes().to_vec())?, ..self })
    }

    /// The box turns too, and keeps its low corner.
    fn turned(self, axis: usize) -> Self {
        let (first, second, low) = ((axis + 1) % 3, (axis + 2) % 3, self.low);
        let mut size = self.size;
        (size[first], size[second]) = (size[second], size[first]);
        let shape = self.shape.mapped(|cell| {
            let mut at = cell - low;
            (at[first], at[second]) = (size[first] - 1 - at[second], at[first]);
            at + low
        });
        Self { shape, low, size }
    }

    fn resized(self, size: Cell) -> Result<Self, Diagnostic> {
        if size.volume() == 0 {
            return Err(Diagnostic::new("a side is at least 1 cube long"));
        }
        Shape::check_size(size)?;
        let cubes = self.shape.shifted(self.low * -1);
        let shape = Shape::new(cubes.cubes().iter().copied().filter(|cube| cube.cell.index_in(size).is_some()));
        Ok(Self { shape, low: Cell::default(), size })
    }
}
