//! The common burrs, and the uncut sticks or boards that each is made of.
//!
//! Each is three equal bundles that cross at the centre, one along each axis. Cells where bundles cross are hidden,
//! and optional.

use std::ops::Range;

use itertools::iproduct;

use super::{Cell, Cube, Diagnostic, Shape, burr};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stock {
    SixSticks,
    SixBoards,
    EighteenSticks,
}

/// An uncut piece where it lies: its cells along each axis.
pub type Blank = [Range<i32>; 3];

pub fn holds(blank: &Blank, cell: Cell) -> bool {
    (0..3).all(|axis| blank[axis].contains(&cell[axis]))
}

impl Stock {
    pub const ALL: [Self; 3] = [Self::SixSticks, Self::SixBoards, Self::EighteenSticks];

    /// The cross-sections of a bundle and of one of its pieces.
    fn sections(self) -> ([i32; 2], [i32; 2]) {
        match self {
            Self::SixSticks => ([2, 4], [2, 2]),
            Self::SixBoards => ([2, 4], [1, 4]),
            Self::EighteenSticks => ([4, 6], [2, 2]),
        }
    }

    /// A burr can lie in two ways, a quarter turn apart.
    fn blanks(self, length: i32, is_turned: bool) -> Vec<Blank> {
        let (bundle, piece) = self.sections();
        let starts = |across: usize| {
            (0..bundle[across] / piece[across]).map(move |at| (length - bundle[across]) / 2 + at * piece[across])
        };
        let blank = |(axis, first, second): (usize, i32, i32)| {
            let mut blank = [0..length, first..first + piece[0], second..second + piece[1]];
            blank.swap(1, 1 + usize::from(is_turned));
            blank.rotate_right(axis);
            blank
        };
        iproduct!(0..3, starts(0), starts(1)).map(blank).collect()
    }

    /// For pieces of this length.
    pub fn target(self, length: u32) -> Result<Shape, Diagnostic> {
        burr::check_length(length)?;
        let shortest = self.sections().0[1];
        if (length as i32) < shortest {
            return Err(Diagnostic::new(format!("the sticks of this burr are at least {shortest} cubes long")));
        }
        Ok(outline(&self.blanks(length as i32, false), length as i32))
    }

    /// The uncut pieces, if the target has the cells of this burr. It must lie at the origin.
    pub fn blanks_in(self, target: &Shape) -> Option<Vec<Blank>> {
        let length = target.size().x;
        let is_plausible = target.size() == Cell::ONE * length && length % 2 == 0 && length >= self.sections().0[1];
        let mut ways =
            [false, true].into_iter().filter(|_| is_plausible).map(|is_turned| self.blanks(length, is_turned));
        ways.find(|blanks| outline(blanks, length).cells().eq(target.cells()))
    }
}

fn outline(blanks: &[Blank], length: i32) -> Shape {
    let cube = |cell: Cell| {
        let holders = blanks.iter().filter(|blank| holds(blank, cell)).count();
        (holders > 0).then_some(Cube { optional: holders > 1, ..cell.into() })
    };
    Shape::new((Cell::ONE * length).box_cells().filter_map(cube))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Rotation;

    #[test]
    fn each_burr_is_known_however_it_lies_and_hides_its_optional_cells() {
        let figures = [(6, 6, 104, 32), (6, 6, 104, 32), (8, 18, 352, 160)];
        for (stock, (length, pieces, cells, optional)) in Stock::ALL.into_iter().zip(figures) {
            let target = stock.target(length).unwrap();
            assert_eq!((target.len(), target.optional_cells()), (cells, optional));
            let is_hidden = |cell: Cell| cell.neighbours().all(|next| target.contains(next));
            assert!(target.cells().all(|cell| target.is_optional(cell) == is_hidden(cell)));
            for rotation in Rotation::all() {
                assert_eq!(stock.blanks_in(&target.rotated(rotation).at_origin()).unwrap().len(), pieces);
            }
            assert!(stock.blanks_in(&Shape::cuboid(length, length, length).unwrap()).is_none());
        }
    }
}
