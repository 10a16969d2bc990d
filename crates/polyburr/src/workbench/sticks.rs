//! The length of a burr's sticks. A stick that is given by its number takes that from the target, so every edit of the
//! target has to mind the sticks.

use super::carve::FramedShape;
use super::naming;
use super::state::EditorState;
use crate::model::document::Geometry;
use crate::model::{Cell, Cube, Diagnostic, Shape, burr};
use crate::render::words;

impl EditorState {
    /// Makes the target a burr, and cuts the sticks to its length. Gives notes on what that loses or leaves as it was.
    pub(super) fn set_burr_length(&mut self, length: u32) -> Result<Vec<String>, Diagnostic> {
        let (target, mut notes, mut uncut) = (Shape::burr_target(length)?, Vec::new(), Vec::new());
        if let (Some(old), Some(old_length)) = (self.target(), self.burr_length())
            && old.canonical() != Shape::burr_target(old_length)?.canonical()
        {
            notes.push("The target has lost its own paint and optional cells. Undo brings them back.".into());
        }
        for piece in 0..self.problem().entries.len() {
            let Geometry::Cubes { shape, .. } = self.geometry_of(piece) else { continue };
            if stick_length(shape) == Some(length) {
                continue;
            }
            match recut(shape, length).filter(|_| !self.problem().entries[piece].placed) {
                Some(shape) => self.set_geometry(piece, FramedShape::around(shape).geometry(Some(length))),
                None => uncut.push(piece),
            }
        }
        if !uncut.is_empty() {
            let shown = self.shown_pieces()?;
            let titles: Vec<String> = uncut.iter().map(|&at| naming::title(&shown[at].piece.name, true)).collect();
            notes.push(format!("Not cut to length, being in place or no stick: {}.", words::list(&titles)));
        }
        self.document.set_target(self.problem, target).map(|()| notes)
    }

    /// After any other edit of the target: draws the numbered sticks at the length that they had, if that would change.
    pub(super) fn keep_stick_length(&mut self, length: u32) -> Result<(), Diagnostic> {
        if self.stick_length() == length {
            return Ok(());
        }
        for piece in 0..self.problem().entries.len() {
            if let stick @ Geometry::Stick(_) = self.geometry_of(piece) {
                self.set_geometry(piece, Geometry::of(stick.shape(length)?));
            }
        }
        Ok(())
    }

    fn geometry_of(&self, piece: usize) -> &Geometry {
        &self.document.named_shapes[self.problem().entries[piece].named_shape].geometry
    }

    /// Changes this piece alone, even if its shape is shared.
    fn set_geometry(&mut self, piece: usize, geometry: Geometry) {
        let mut at = self.problem().entries[piece].named_shape;
        if self.is_shared(at) {
            at = self.add_shape(self.document.named_shapes[at].clone());
            self.problem_mut().entries[piece].named_shape = at;
        }
        self.document.named_shapes[at].geometry = geometry;
    }
}

/// The axis that a shape lies along, if it is 2 by 2 across and as long as a stick can be.
fn long_axis(shape: &Shape) -> Option<usize> {
    let size = shape.size();
    let is_long = |&axis: &usize| [size[(axis + 1) % 3], size[(axis + 2) % 3]] == [2, 2];
    (0..3).find(is_long).filter(|&axis| burr::check_length(size[axis] as u32).is_ok())
}

pub fn stick_length(shape: &Shape) -> Option<u32> {
    long_axis(shape).map(|axis| shape.size()[axis] as u32)
}

/// The stick at another length, lying as it does. Its four middle slices and its two ends stay as they are, and plain
/// slices come or go between them. `None` if it is no stick, or would lose a notch or paint.
fn recut(shape: &Shape, length: u32) -> Option<Shape> {
    let (axis, shape) = (long_axis(shape)?, shape.clone().at_origin());
    let mut size = shape.size();
    let (old, new) = (size[axis], length as i32);
    size[axis] = new;
    let old_slice = |slice: i32| match slice - new / 2 {
        from_middle @ -2..2 => Some(old / 2 + from_middle),
        _ if old > 4 && slice == 0 => Some(0),
        _ => (old > 4 && slice == new - 1).then_some(old - 1),
    };
    let kept: Vec<i32> = (0..new).filter_map(old_slice).collect();
    let is_plain = |cell: Cell| shape.cube_at(cell) == Some(&cell.into());
    let cube = |cell: Cell| match old_slice(cell[axis]) {
        Some(slice) => shape.cube_at(cell + Cell::along(axis, slice - cell[axis])).map(|&cube| Cube { cell, ..cube }),
        None => Some(cell.into()),
    };
    let loses_nothing = shape.size().box_cells().all(|cell| kept.contains(&cell[axis]) || is_plain(cell));
    loses_nothing.then(|| Shape::new(size.box_cells().filter_map(cube)))
}
