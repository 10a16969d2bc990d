//! The input of the search: a box whose cells are numbered row by row, and pieces as offsets between those numbers.

use crate::cover::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// Past the end of a row or a layer.
    Beyond,
    /// In the box, but not in the target.
    Outside,
    /// Filled from the start.
    Taken,
    Required,
    Optional,
}

/// A kind of piece, turned one way.
pub struct Pose {
    pub kind: usize,
    /// Of each cube from the first, which is the *anchor*, in rising order.
    pub offsets: Vec<usize>,
}

pub struct Problem {
    /// From the first cell of the box to the last. Between two rows or layers is one that is [`Spot::Beyond`].
    pub spots: Vec<Spot>,
    /// Orders in which to fill the cells. The passes take them in turn.
    pub orders: Vec<Vec<u32>>,
    /// The step from a cell to its neighbour, for each axis along which the box is more than one cell long.
    pub strides: Vec<usize>,
    /// For each kind.
    pub copies: Vec<Bounds>,
    pub poses: Vec<Pose>,
    /// The optional cells that may stay empty.
    pub most_holes: usize,
    /// Whether each piece must be able to slide straight out of the box, past those that were laid before it.
    pub must_slide: bool,
}

/// A pose in its place.
#[derive(Clone, Copy)]
pub struct Laid {
    pub pose: u32,
    /// An index into the spots.
    pub anchor: u32,
}
