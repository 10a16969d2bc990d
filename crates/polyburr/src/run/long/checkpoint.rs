//! A search as it stood at one moment, and whether another may go on from there.

use std::time::Duration;

use polyburr_engine::Control;
use polyburr_engine::cover::{Step, Tuning};

use super::{Part, fingerprint};
use crate::assemble::{Placement, Placements, Prepared, SearchPlan, Unsearchable};
use crate::model::{Diagnostic, Puzzle};
use crate::search::{Frontier, Goal, Pending, Wanted};

/// All that is needed to go on with a search, on any machine and in later releases.
///
/// [`Solver::save_every`](crate::Solver::save_every) gives these, and [`Solver::resume`](crate::Solver::resume)
/// takes one.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub(crate) subject: Subject,
    /// A fingerprint of what the numbers of the options stand for.
    pub(crate) options: String,
    pub(crate) plan: SearchPlan,
    /// For a part, the fingerprint of how the work was shared out.
    pub(crate) sharing: Option<String>,
    /// What an analysis could take, in bytes.
    pub(crate) memory: u64,
    pub(crate) frontier: Frontier,
    pub(crate) given: u64,
    pub(crate) elapsed: Duration,
    pub(crate) bookmark: String,
}

/// What a search is of.
#[derive(Clone, Debug)]
pub struct Subject {
    pub search: SearchKind,
    pub disassemble: bool,
    pub min_level: u32,
    pub part: Option<Part>,
    /// A fingerprint.
    pub puzzle: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchKind {
    Count,
    CountBySet,
    SolveAll,
}

impl Checkpoint {
    /// Whether nothing is left to search. To resume it then gives the result at once.
    pub fn is_finished(&self) -> bool {
        self.frontier.pending.is_empty()
    }

    /// The solutions handed on up to here. A resumed search goes on with the next.
    pub fn solutions_given(&self) -> u64 {
        self.given
    }

    /// The time that the search has taken up to here, over all its runs.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Keeps a line of the caller's own with the checkpoint, such as how much output belongs to it.
    #[must_use]
    pub fn with_bookmark(self, bookmark: String) -> Self {
        Self { bookmark, ..self }
    }

    /// What [`with_bookmark`](Self::with_bookmark) was given; empty otherwise.
    pub fn bookmark(&self) -> &str {
        &self.bookmark
    }

    pub(super) fn check_subject(&self, asked: &Subject, memory: u64) -> Result<(), Diagnostic> {
        let saved = &self.subject;
        let undecided = self.frontier.tally.undecided;
        let difference = if saved.search != asked.search {
            format!("is of {}, not of {}", saved.search.name(), asked.search.name())
        } else if saved.puzzle != asked.puzzle {
            "is of another puzzle, or the puzzle has been changed".to_owned()
        } else if saved.disassemble != asked.disassemble {
            format!("is of a search {} disassembly", if saved.disassemble { "with" } else { "without" })
        } else if saved.min_level != asked.min_level {
            format!("is of a search from level {}, not from {}", saved.min_level, asked.min_level)
        } else if saved.part != asked.part {
            let name = |part: Option<Part>| part.map_or("the whole search".to_owned(), |part| format!("part {part}"));
            format!("is of {}, not of {}", name(saved.part), name(asked.part))
        } else if undecided > 0 && self.memory != memory {
            format!("has passed over analyses that outgrew {} MB, so the memory cannot be changed", self.memory >> 20)
        } else {
            return Ok(());
        };
        Err(Diagnostic::mismatch(format!("the checkpoint {difference}"))
            .with_hint("resume it with the puzzle and options that began it, or start afresh with another file"))
    }

    /// What the search that saved this had prepared.
    pub(in crate::run) fn prepare(
        &self,
        puzzle: &Puzzle,
        placements: Placements,
        tuning: Tuning,
        control: &Control,
    ) -> Result<Prepared, Unsearchable> {
        let prepared = self.plan.prepare(puzzle, placements, tuning, control)?;
        Ok(prepared.filter(|prepared| self.fits(puzzle, prepared)).ok_or_else(|| {
            Diagnostic::mismatch("the checkpoint does not number the placements as this release does")
                .with_hint("finish it with the release that began it")
        })?)
    }

    /// Whether the tasks mean now what they meant when they were saved.
    fn fits(&self, puzzle: &Puzzle, prepared: &Prepared) -> bool {
        let placements = prepared.placements.len();
        let options = placements + prepared.hole_cells().count() as u32;
        let is_option = |&(Step::Choose(option) | Step::Exclude(option)): &Step| option < options;
        let is_in_range = |pending: &Pending| match pending {
            Pending::Subtree(task) => task.case < prepared.cases() && task.unit.steps.iter().all(is_option),
            Pending::Solutions(found) => found.iter().flatten().all(|&placement| placement.0 < placements),
        };
        let is_piece =
            |&(piece, placement): &(usize, Placement)| piece < puzzle.pieces().len() && placement.0 < placements;
        self.frontier.tally.locked.iter().flatten().all(is_piece)
            && self.options == fingerprint::options(prepared)
            && self.frontier.pending.iter().all(is_in_range)
    }
}

impl Subject {
    pub(super) fn new(puzzle: &Puzzle, goal: Goal, part: Option<Part>) -> Self {
        let search = match goal.wanted {
            Wanted::Counts if goal.by_set => SearchKind::CountBySet,
            Wanted::Counts => SearchKind::Count,
            _ => SearchKind::SolveAll,
        };
        let puzzle = fingerprint::puzzle(puzzle, search == SearchKind::SolveAll);
        Self { search, disassemble: goal.disassemble, min_level: goal.min_level, part, puzzle }
    }
}

impl SearchKind {
    fn name(self) -> &'static str {
        match self {
            Self::Count => "a count",
            Self::CountBySet => "a count by set",
            Self::SolveAll => "a list of all solutions",
        }
    }
}
