//! Quick answers for programs that try millions of small puzzles, such as generators.

mod analyses;
mod judge;
mod packings;

use polyburr_engine::sliding::Verdict;

use crate::disassemble::plan_of;
use crate::model::{Diagnostic, Plan, Shape};
use crate::run::Solver;
use analyses::Analyses;
pub use judge::{Judge, Score};
use packings::Packings;

/// The shapes that a workspace remembers. Past that it forgets them all, which bounds its memory.
const MOST_SHAPES_KEPT: usize = 1024;

/// Answers questions about small puzzles in microseconds, and keeps what it has learnt from one call to the next.
///
/// A [`Solver`] spends a while on planning, which pays only in a long search. A workspace plans nothing, starts no
/// thread, reads no clock, and uses its buffers again. It knows a piece by its shape, so when one piece changes between
/// calls, only that one is looked at afresh. For more cores, give each thread its own.
///
/// It takes bare shapes, so it knows nothing of groups, weights or ranges of copies.
///
/// ```
/// use polyburr::{Shape, Workspace};
///
/// let mut workspace = Workspace::new();
/// let screw = Shape::from_cells([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 1]])?;
/// let assemblies = workspace.assemblies(&Shape::cuboid(2, 2, 2)?, &[screw.clone(), screw], 2)?;
/// assert_eq!(assemblies.len(), 1);
/// assert_eq!(workspace.level(&assemblies[0])?, Some(1));
/// # Ok::<(), polyburr::Diagnostic>(())
/// ```
#[must_use]
pub struct Workspace {
    analyses: Analyses,
    packings: Packings,
    memory: usize,
    work_limit: u64,
}

impl Default for Workspace {
    fn default() -> Self {
        Self::new()
    }
}

impl Workspace {
    /// A workspace with no limit on work, and the memory that a [`Solver`] has.
    pub fn new() -> Self {
        Self {
            analyses: Analyses::new(),
            packings: Packings::default(),
            memory: Solver::DEFAULT_MEMORY,
            work_limit: u64::MAX,
        }
    }

    /// Gives up on a search for assemblies, or for one separation, after this much work. It is counted as for
    /// [`Solver::work_limit`].
    pub fn work_limit(self, work: u64) -> Self {
        Self { work_limit: work, ..self }
    }

    /// Sets the bytes that taking one assembly apart may need.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// The level of an assembly, given each piece where it lies. `None` if it does not come completely apart.
    ///
    /// # Errors
    /// If a piece is empty, two overlap, or they span too large a box. Also if the work or the memory runs out, with
    /// the kinds [`Stopped`](crate::ErrorKind::Stopped) and [`TooLarge`](crate::ErrorKind::TooLarge).
    pub fn level(&mut self, pieces: &[Shape]) -> Result<Option<u32>, Diagnostic> {
        match self.analyses.run(pieces, None, (self.memory, self.work_limit))?.verdict {
            Verdict::ComesApart { level } => Ok(Some(level)),
            _ => Ok(None),
        }
    }

    /// As [`level`](Self::level), with the moves. Their pieces are indices into `pieces`.
    ///
    /// # Errors
    /// As for [`level`](Self::level).
    pub fn take_apart(&mut self, pieces: &[Shape]) -> Result<Option<Plan>, Diagnostic> {
        let outcome = self.analyses.run(pieces, Some(&vec![1; pieces.len()]), (self.memory, self.work_limit))?;
        Ok((outcome.verdict != Verdict::Locked).then(|| plan_of(outcome.moves)))
    }

    /// Up to `most` ways to put all the pieces in the target, no two the same up to mirror. Each has the pieces in the
    /// order given, as they lie in the target. With a `most` of 2, this tells none from one from many.
    ///
    /// # Errors
    /// If a shape is empty or has rule colours, a piece has optional cells, the target has over 1,000 cells, or the
    /// pieces have over 65,536 placements. Also if the work runs out, with the kind
    /// [`Stopped`](crate::ErrorKind::Stopped).
    pub fn assemblies(&mut self, target: &Shape, pieces: &[Shape], most: usize) -> Result<Vec<Vec<Shape>>, Diagnostic> {
        self.packings.find(target, pieces, most, self.work_limit)
    }

    /// That of all searches and analyses since the last call.
    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.packings.work) + std::mem::take(&mut self.analyses.work)
    }
}
