//! From a puzzle to its assemblies.
//!
//! Every way to lay a piece in the target is a *placement*, and an option of an exact-cover problem.
//! The target's [`symmetry`] is broken by dividing the search into [`cases`], which between them
//! reach every class of assemblies, nearly always once. [`classes`] picks one assembly of each class
//! and says how many it stands for. Which division is quickest is left to [`strategy`].
//! [`burnside`] counts the same classes without a search.

mod burnside;
mod cases;
mod classes;
mod colouring;
mod division;
mod grid;
mod images;
mod inspection;
mod matrix;
mod obstacle;
mod placements;
mod race;
mod slack;
mod strategy;
mod symmetry;

pub use burnside::{Burnside, Tabulated};
pub use classes::{Class, Classifier};
pub use colouring::{Argument, Colouring, Proofs};
pub use division::Division;
pub use inspection::{Inspection, PieceFacts};
pub use obstacle::{Obstacle, Volumes, misplaced};
pub use placements::{Orientation, Placement, Placements};
pub use race::Planning;
pub use slack::lean_problem;

use crate::model::{Diagnostic, Puzzle};
use cases::Cases;
use grid::Grid;
use matrix::Holes;
use polyburr_engine::cover::{Cover, Step, Tuning};
use symmetry::Symmetry;

/// A search of fewer nodes than this is over before a colouring could be found.
const LONG_SEARCH: f64 = 2_000_000.0;
const MANY_PIECES: u64 = 16;

/// A puzzle made ready for search, shared by all threads.
pub struct Space {
    pub placements: Placements,
    pub cover: Cover,
    /// The estimated size of the whole search. It is a whole number, so that it can be saved exactly.
    pub nodes: f64,
    symmetry: Symmetry,
    cases: Cases,
    holes: Holes,
}

/// Why there is nothing to search.
pub enum Unsearchable {
    Impossible(Obstacle),
    TooLarge(Diagnostic),
}

impl Space {
    /// `planning` is the most to spend on choosing how to search.
    pub fn new(puzzle: &Puzzle, tuning: Tuning, planning: Planning, proofs: Proofs) -> Result<Self, Unsearchable> {
        let (placements, symmetry) = prepare(puzzle)?;
        // Probes make too little of a deep tree that ends early on most paths.
        let is_deep = puzzle.least_pieces() >= MANY_PIECES;
        let at_once = is_deep || proofs == Proofs::Always;
        let try_colourings = |now: bool| {
            let effort = proofs.effort(planning.budget.interrupted).filter(|_| now);
            let proof = effort.and_then(|effort| colouring::find(puzzle, &placements, &symmetry, effort));
            proof.map_or(Ok(()), |proof| Err(Unsearchable::Impossible(Obstacle::Colouring(proof))))
        };
        try_colourings(at_once)?;
        let (holes, cover, cases, nodes) = strategy::choose(puzzle, &placements, &symmetry, tuning, planning);
        try_colourings(!at_once && nodes > LONG_SEARCH)?;
        Ok(Self { placements, cover, nodes: nodes.floor(), symmetry, cases, holes })
    }

    pub fn cases(&self) -> u32 {
        self.cases.len()
    }

    /// The restriction that defines a case.
    pub fn steps(&self, case: u32) -> impl Iterator<Item = Step> {
        self.cases.steps(case)
    }

    pub fn classifier(&self, case: u32) -> Classifier<'_> {
        Classifier::new(self, case)
    }

    /// The placements of a cover, without its holes.
    pub fn assembly<'a>(&self, cover: &'a [u32]) -> impl Iterator<Item = u32> + use<'a> {
        let placements = self.placements.len();
        cover.iter().copied().filter(move |&option| option < placements)
    }
}

fn prepare(puzzle: &Puzzle) -> Result<(Placements, Symmetry), Unsearchable> {
    obstacle::check_volume(puzzle).map_err(Unsearchable::Impossible)?;
    if let Some(obstacle) = misplaced(puzzle.target(), puzzle.pieces()).flatten().next() {
        return Err(Unsearchable::Impossible(obstacle));
    }
    let placements = Placements::new(puzzle).map_err(Unsearchable::TooLarge)?;
    obstacle::check_placements(puzzle, &placements).map_err(Unsearchable::Impossible)?;
    let symmetry = Symmetry::new(puzzle, &placements);
    Ok((placements, symmetry))
}
