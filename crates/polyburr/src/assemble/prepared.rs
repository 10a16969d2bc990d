//! A puzzle made ready for a depth-first search.

use polyburr_engine::cover::{Cover, Step};
use polyburr_engine::{Control, Stopped};

use super::cases::Cases;
use super::matrix::Holes;
use super::obstacle::{self, Obstacle};
use super::strategy::{Planner, Planning, Strategy};
use super::symmetry::Symmetry;
use super::{Placements, Proofs, colouring};
use crate::model::{Diagnostic, ErrorKind, Puzzle};

/// A search of fewer nodes than this is over before a colouring could be found.
const LONG_SEARCH: f64 = 2_000_000.0;
/// Most random probes end early in a tree that is so many pieces deep, so a small estimate is no reason to go without
/// a colouring.
const MANY_PIECES: u64 = 16;

/// The placements, their exact-cover problem, and its division into cases. All threads share it.
pub struct Prepared {
    pub placements: Placements,
    pub cover: Cover,
    /// The estimated size of the whole search. It is a whole number, so that it can be saved exactly.
    pub nodes: f64,
    pub(super) symmetry: Symmetry,
    pub(super) cases: Cases,
    pub(super) holes: Holes,
}

/// Why no search can begin.
pub enum Unsearchable {
    Impossible(Obstacle),
    Refused(Diagnostic),
    Stopped,
}

impl From<Obstacle> for Unsearchable {
    fn from(obstacle: Obstacle) -> Self {
        Self::Impossible(obstacle)
    }
}

impl From<Diagnostic> for Unsearchable {
    fn from(diagnostic: Diagnostic) -> Self {
        if diagnostic.kind == ErrorKind::Stopped { Self::Stopped } else { Self::Refused(diagnostic) }
    }
}

impl From<Stopped> for Unsearchable {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// The placements of a puzzle, unless something plain rules out every assembly.
pub fn checked_placements(puzzle: &Puzzle, control: &Control) -> Result<Placements, Unsearchable> {
    obstacle::check_volume(puzzle)?;
    obstacle::misplaced(puzzle.target(), puzzle.pieces()).flatten().next().map_or(Ok(()), Err)?;
    let placements = Placements::new(puzzle, control)?;
    obstacle::in_placements(puzzle, &placements, control)?.map_or(Ok(()), Err)?;
    Ok(placements)
}

impl Prepared {
    /// A stop never leaves a plan half made, so the same puzzle and settings always give the same one.
    pub fn new(
        puzzle: &Puzzle,
        placements: Placements,
        planning: Planning,
        control: &Control,
    ) -> Result<Self, Unsearchable> {
        let symmetry = Symmetry::new(puzzle, &placements, control)?;
        let try_colourings = || -> Result<(), Unsearchable> {
            let proof = colouring::find(puzzle, (&placements, &symmetry), planning.proofs, control)?;
            proof.map_or(Ok(()), |proof| Err(Obstacle::Colouring(proof).into()))
        };
        let at_once = puzzle.least_pieces() >= MANY_PIECES || planning.proofs == Proofs::Always;
        if at_once {
            try_colourings()?;
        }
        let planner = Planner { puzzle, placements: &placements, symmetry: &symmetry, planning, control };
        let Strategy { holes, cover, cases, nodes } = planner.choose()?;
        if !at_once && nodes > LONG_SEARCH {
            try_colourings()?;
        }
        Ok(Self { placements, cover, nodes: nodes.floor(), symmetry, cases, holes })
    }

    pub fn cases(&self) -> u32 {
        self.cases.len()
    }

    /// The restriction that defines a case.
    pub fn steps(&self, case: u32) -> impl Iterator<Item = Step> {
        self.cases.steps(case)
    }
}
