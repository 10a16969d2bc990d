//! The repairs that a search found: how they look, and what they do to a document.

use itertools::Itertools;
use serde::Serialize;

use super::state::EditorState;
use crate::explain::{Change, Slip};
use crate::model::document::{Entry, Geometry, NamedShape};
use crate::model::{Cell, Diagnostic, Puzzle, Shape};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RepairOffer {
    text: String,
    /// The pieces concerned.
    pieces: Vec<usize>,
    /// The piece as it would be, if that is the change.
    cells: Vec<Cell>,
    /// Where single cubes change: those that come, and those that go.
    added: Vec<Cell>,
    removed: Vec<Cell>,
}

impl RepairOffer {
    pub fn new(puzzle: &Puzzle, change: &Change) -> Self {
        let none = Shape::default();
        let (pieces, was, shape) = match change {
            Change::Reshape { piece, slip: Slip::Mirror | Slip::BurrNumber(_), shape, .. } => {
                (vec![*piece], shape, shape)
            }
            Change::Reshape { piece, shape, .. } => (vec![*piece], puzzle.pieces()[*piece].shape(), shape),
            Change::AddPiece { shape } => (Vec::new(), shape, shape),
            Change::RemovePiece { piece } | Change::Copies { piece, .. } => (vec![*piece], &none, &none),
            Change::TakeOut { pieces } => (pieces.clone(), &none, &none),
            Change::Length { .. } => (Vec::new(), &none, &none),
        };
        let only_in = |one: &Shape, other: &Shape| one.cells().filter(|&cell| other.cube_at(cell).is_none()).collect();
        let (added, removed) = (only_in(shape, was), only_in(was, shape));
        Self { text: change.describe(puzzle), pieces, cells: shape.cells().collect(), added, removed }
    }
}

impl EditorState {
    /// A copy with the repair made, and what to tell the user about it.
    pub(super) fn repaired(&self, change: Change) -> Result<(Self, Vec<String>), Diagnostic> {
        let (mut next, mut notes) = (self.clone(), Vec::new());
        match change {
            Change::Reshape { piece, all_copies, shape, .. } => next.reshape(piece, all_copies, shape)?,
            Change::AddPiece { shape } => {
                let named_shape = next.add_shape(NamedShape::new("", self.loose_geometry(shape)));
                next.problem_mut().entries.push(Entry::one(named_shape));
            }
            Change::RemovePiece { piece } => next.take_one(piece)?,
            Change::Copies { piece, copies } => {
                next.entry(piece).map(|entry| (entry.min, entry.max) = (copies, copies))?;
            }
            Change::Length { length } => notes = next.set_burr_length(length)?,
            // The last first, as lifting one may change the indices after it.
            Change::TakeOut { pieces } => pieces.into_iter().sorted().rev().try_for_each(|piece| next.lift(piece))?,
        }
        Ok((next.tidied(self)?, notes))
    }

    fn reshape(&mut self, piece: usize, all_copies: bool, shape: Shape) -> Result<(), Diagnostic> {
        let old = self.entry(piece)?.clone();
        let geometry = match self.target().filter(|_| old.placed) {
            Some(target) => Geometry::of(shape.shifted(target.corner())),
            None => self.loose_geometry(shape),
        };
        // A new named shape, since other problems may have the old one and be right.
        let named_shape =
            self.add_shape(NamedShape { geometry, ..self.document.named_shapes[old.named_shape].clone() });
        if all_copies {
            self.entry(piece)?.named_shape = named_shape;
            return Ok(());
        }
        self.problem_mut().entries.push(Entry { named_shape, min: 1, max: 1, ..old });
        self.take_one(piece)
    }

    fn take_one(&mut self, piece: usize) -> Result<(), Diagnostic> {
        match self.entry(piece)? {
            Entry { max: 0 | 1, .. } => return self.remove_piece(piece),
            Entry { min, max, .. } => (*min, *max) = (min.saturating_sub(1), *max - 1),
        }
        Ok(())
    }
}
