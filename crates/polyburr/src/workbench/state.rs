//! One state of the editor, and what holds for all of them.

use std::collections::BTreeSet;

use super::edit::Edit;
use crate::model::document::{Entry, Geometry, Known, NamedShape, Problem};
use crate::model::{Diagnostic, Document, Shape, burr};
use crate::render::words;

/// Every edit copies the document and sends a problem to the page, so both have to stay modest.
const MOST_CUBES: usize = 500_000;
const MOST_PIECES: usize = 2_000;

/// A document with the problem in hand, which always exists.
#[derive(Clone, PartialEq)]
pub struct EditorState {
    pub document: Document,
    pub problem: usize,
    /// The document began as the one that the workbench was opened on.
    pub is_opened: bool,
}

impl EditorState {
    pub fn new(mut document: Document, problem: usize, is_opened: bool) -> Result<Self, Diagnostic> {
        if document.problems.is_empty() {
            document.problems.push(Problem::default());
        }
        document.problem(problem)?;
        Self { document, problem, is_opened }.checked()
    }

    pub fn edited(&self, edit: Edit) -> Result<Self, Diagnostic> {
        self.changed(|state| state.apply(edit))
    }

    /// A copy with the change made, and tidied up after.
    pub fn changed(&self, change: impl FnOnce(&mut Self) -> Result<(), Diagnostic>) -> Result<Self, Diagnostic> {
        let mut next = self.clone();
        change(&mut next)?;
        next.forget_answers(&self.document);
        next.drop_shapes(&used(&self.document) - &used(&next.document));
        next.checked()
    }

    pub fn problem(&self) -> &Problem {
        &self.document.problems[self.problem]
    }

    pub fn problem_mut(&mut self) -> &mut Problem {
        &mut self.document.problems[self.problem]
    }

    pub fn entry(&mut self, piece: usize) -> Result<&mut Entry, Diagnostic> {
        let missing = || Diagnostic::new(format!("there is no piece {}", piece.saturating_add(1)));
        self.problem_mut().entries.get_mut(piece).ok_or_else(missing)
    }

    /// The index of the named shape of a piece, or for `None` of the target.
    pub fn named_shape(&mut self, piece: Option<usize>) -> Result<usize, Diagnostic> {
        match piece {
            Some(piece) => Ok(self.entry(piece)?.named_shape),
            None => self.problem().target.ok_or_else(|| Diagnostic::new("the puzzle has no target")),
        }
    }

    pub fn target(&self) -> Option<Shape> {
        self.document.named_shapes[self.problem().target?].geometry.shape(burr::DEFAULT_LENGTH).ok()
    }

    pub fn burr_length(&self) -> Option<u32> {
        burr::target_length(&self.target()?)
    }

    pub fn stick_length(&self) -> u32 {
        self.burr_length().unwrap_or(burr::DEFAULT_LENGTH)
    }

    pub fn cubes(&self) -> usize {
        self.document.named_shapes.iter().map(|named_shape| named_shape.geometry.cubes()).sum()
    }

    fn checked(self) -> Result<Self, Diagnostic> {
        let Document { named_shapes, problems, .. } = &self.document;
        let is_modest = |problem: &Problem| {
            problem.entries.len() <= MOST_PIECES
                && problem.named_shapes().map(|named_shape| named_shapes[named_shape].geometry.cubes()).sum::<usize>()
                    <= MOST_CUBES
        };
        if self.cubes() <= MOST_CUBES && problems.iter().all(is_modest) {
            return Ok(self);
        }
        let (cubes, pieces) = (words::number(MOST_CUBES), words::number(MOST_PIECES));
        Err(Diagnostic::too_large("the puzzle is too large for the workbench")
            .with_hint(format!("it holds {cubes} cubes, and {pieces} pieces in a problem; the commands take more")))
    }

    /// Takes the stored solutions of each problem that is as `file` has it.
    pub fn recall_solutions(&mut self, file: &Document) {
        if self.document.problems.len() == file.problems.len() {
            for (problem, old) in self.document.problems.iter_mut().zip(&file.problems) {
                (problem.stored, problem.assembled) = (old.stored.clone(), old.assembled);
            }
            self.forget_answers(file);
        }
    }

    /// Known counts and stored solutions hold only while their problem is the same.
    fn forget_answers(&mut self, before: &Document) {
        fn forms<'a>(problem: &Problem, named_shapes: &'a [NamedShape]) -> Vec<&'a Geometry> {
            problem.named_shapes().map(|named_shape| &named_shapes[named_shape].geometry).collect()
        }
        let Document { named_shapes, problems, .. } = &mut self.document;
        // Adding or removing a problem changes no other.
        if problems.len() != before.problems.len() {
            return;
        }
        for (new, old) in problems.iter_mut().zip(&before.problems) {
            let has_same_rules =
                (&new.entries, &new.allowed, new.max_holes) == (&old.entries, &old.allowed, old.max_holes);
            if !has_same_rules || forms(new, named_shapes) != forms(old, &before.named_shapes) {
                (new.known, new.stored, new.assembled) = (Known::default(), Vec::new(), false);
            }
        }
    }

    fn drop_shapes(&mut self, orphans: BTreeSet<usize>) {
        for &orphan in orphans.iter().rev() {
            self.document.named_shapes.remove(orphan);
        }
        for problem in &mut self.document.problems {
            let uses = problem.target.iter_mut().chain(problem.entries.iter_mut().map(|entry| &mut entry.named_shape));
            uses.for_each(|named_shape| *named_shape -= orphans.range(..*named_shape).count());
        }
    }
}

fn used(document: &Document) -> BTreeSet<usize> {
    document.problems.iter().flat_map(Problem::named_shapes).collect()
}
