//! What a search is to do, and what all its workers share.

use polyburr_engine::sliding::Shared;
use serde::{Deserialize, Serialize};

use super::Task;
use crate::assemble::Prepared;
use crate::disassemble::Profiles;
use crate::model::Puzzle;

/// A pause costs about a millisecond, so slices are as long as they can be while there are enough to share.
const SLICE_WORK: (u64, u64) = (5_000_000, 100_000_000);
const SLICE_WORK_PER_NODE: f64 = 2.0;
/// A pause throws away some dozens of batches, which must be few beside the rest where batches are costly.
const BATCHES_PER_SLICE: u64 = 200;
/// A scout's slices are shorter, so that a task without solutions does not hold up one that has some.
const SCOUT_WORK: u64 = 500_000;
const ENDLESS_NODES: f64 = 1e11;

/// What is to be done with the assemblies.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Goal {
    pub wanted: Wanted,
    pub disassemble: bool,
    pub min_level: u32,
    /// Whether the locked assemblies are wanted, in place of the solutions.
    pub locked: bool,
    pub by_set: bool,
    /// The bytes that one analysis may take.
    pub memory: usize,
    /// The search ends once it is past so much work, or so many nodes, or has so many undecided analyses.
    pub most_work: Option<u64>,
    pub most_nodes: Option<u64>,
    pub most_undecided: Option<u64>,
    /// The classes of assemblies up to mirror, if they have been counted beforehand.
    pub classes: Option<u128>,
    /// Whether it ends with its first [spell](super::spells), to begin again with a better plan.
    pub is_trial: bool,
    /// For tests: the work of one slice.
    pub slice_work: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    Counts,
    /// One solution of each class.
    All,
    /// So many solutions, soon. Any member of a class will do, as the one that would be picked
    /// may lie far ahead, so repeats have to be weeded out.
    Few(u64),
}

impl Goal {
    /// Whether the tasks take turns, in place of being finished one after another.
    pub fn is_in_rounds(self) -> bool {
        matches!(self.wanted, Wanted::Few(_))
    }
}

pub struct Job<'a> {
    pub puzzle: &'a Puzzle,
    pub prepared: &'a Prepared,
    pub goal: Goal,
    pub profiles: Profiles<'a>,
    pub analyses: Shared,
}

impl<'a> Job<'a> {
    pub fn new(puzzle: &'a Puzzle, prepared: &'a Prepared, goal: Goal) -> Self {
        let profiles = Profiles::new(puzzle, &prepared.placements);
        Self { puzzle, prepared, goal, profiles, analyses: Shared::new(prepared.cover.tuning().vectors) }
    }

    pub fn slice_work(&self) -> u64 {
        let by_nodes = (self.prepared.nodes * SLICE_WORK_PER_NODE) as u64;
        let work = by_nodes.max(BATCHES_PER_SLICE * self.prepared.cover.batch_work());
        self.with_descent(work.clamp(SLICE_WORK.0, SLICE_WORK.1))
    }

    /// That of one slice of a subtree.
    pub fn work_of(&self, task: &Task) -> u64 {
        if matches!(task, Task::Scout(_)) { self.scout_work() } else { self.slice_work() }
    }

    pub fn scout_work(&self) -> u64 {
        self.with_descent(SCOUT_WORK)
    }

    /// Each slice begins by replaying a descent, which must not be most of what it does.
    fn with_descent(&self, work: u64) -> u64 {
        self.goal.slice_work.unwrap_or(work + 4 * self.prepared.cover.descent_work())
    }

    pub fn is_endless(&self) -> bool {
        self.prepared.nodes >= ENDLESS_NODES
    }
}

/// Whether depth-first search is likely to: in a huge tree, or in a deep one, whose estimate is too low.
pub fn may_get_lost(puzzle: &Puzzle, prepared: &Prepared) -> bool {
    prepared.nodes >= ENDLESS_NODES || is_deep(puzzle)
}

/// Whether the search tree is so deep that its estimate is far too low: nearly all random probes die early in it.
pub fn is_deep(puzzle: &Puzzle) -> bool {
    puzzle.least_pieces() >= 30
}
