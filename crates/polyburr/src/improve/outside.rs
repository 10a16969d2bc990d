//! What can be seen of an assembly.

use hashbrown::HashSet;

use crate::model::{Cell, Placed, Shape, Solution};

/// The cells that can be reached from outside without passing a cube, up to one cell beyond the target's box.
pub struct Air(HashSet<Cell>);

impl Air {
    pub fn around(target: &Shape, assembly: &Solution) -> Self {
        let filled: HashSet<Cell> = assembly.pieces().iter().flat_map(Placed::cells).collect();
        let (corner, size) = (Cell::ONE * -1, target.size() + Cell::ONE * 2);
        let (mut air, mut waiting) = (HashSet::from([corner]), vec![corner]);
        while let Some(cell) = waiting.pop() {
            let is_open = |next: &Cell| (*next - corner).index_in(size).is_some() && !filled.contains(next);
            waiting.extend(cell.neighbours().filter(is_open).filter(|&next| air.insert(next)));
        }
        Self(air)
    }

    pub fn hides(&self, cell: Cell) -> bool {
        !cell.neighbours().any(|next| self.0.contains(&next))
    }

    /// Whether the cell has a cube that shows.
    pub fn shows(&self, cell: Cell) -> bool {
        !self.0.contains(&cell) && !self.hides(cell)
    }
}
