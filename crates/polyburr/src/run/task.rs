//! A share of a search, and what comes of working on it.

use super::tally::{Sets, Tally};
use crate::assemble::Space;
use crate::model::Plan;
use polyburr_engine::cover::{Step, Unit};

/// A unit of the cover search, under the symmetry restriction of one case.
#[derive(Clone, Debug)]
pub struct Task {
    pub case: u32,
    pub unit: Unit,
}

impl Task {
    /// As `all`, with few cases cut into several tasks each. A pause hands on all the later siblings of a
    /// node as one task, so without this a wide and shallow top would keep only one thread busy.
    pub fn all_in_portions(space: &Space) -> Vec<Self> {
        const NODES_PER_PORTION: f64 = 250_000.0;
        const MOST_PORTIONS: usize = 256;
        let portions = ((space.nodes / NODES_PER_PORTION) as usize).min(MOST_PORTIONS) / space.cases().max(1) as usize;
        if portions < 2 {
            return Self::all(space);
        }
        let (mut walker, mut tasks) = (space.cover.walker(), Vec::new());
        for case in 0..space.cases() {
            let options = walker.alternatives(space.steps(case));
            let portions = portions.min(options.len()).max(1);
            tasks.extend((0..portions).map(|portion| {
                let others = options.iter().enumerate().filter(|(at, _)| at * portions / options.len() != portion);
                Self::below(case, others.map(|(_, &option)| Step::Exclude(option)).collect())
            }));
        }
        tasks
    }

    /// A whole search.
    pub fn all(space: &Space) -> Vec<Self> {
        (0..space.cases()).map(|case| Self::below(case, Vec::new())).collect()
    }

    /// All assemblies of the case that obey the steps.
    pub fn below(case: u32, steps: Vec<Step>) -> Self {
        Self { case, unit: Unit { fixed: steps.len(), steps } }
    }

    /// Stands for the next turn of the SAT engine.
    pub const RIVAL: Self = Self { case: u32::MAX, unit: Unit { steps: Vec::new(), fixed: 0 } };

    pub fn is_rivals(&self) -> bool {
        self.case == Self::RIVAL.case
    }

    /// Parts with the same assemblies between them, in the order of search.
    pub fn split(self, forks: usize) -> impl DoubleEndedIterator<Item = Self> {
        self.unit.split(forks).into_iter().map(move |unit| Self { case: self.case, unit })
    }
}

/// Where a search stands. Each assembly is either in the tally or in exactly one task.
#[derive(Clone, Debug, Default)]
pub struct Frontier {
    pub tally: Tally,
    /// In the order of search.
    pub pending: Vec<Pending>,
}

#[derive(Clone, Debug)]
pub enum Pending {
    Task(Task),
    /// The placements of solutions that are in the tally, and wait their turn to be handed on.
    Solutions(Vec<Vec<u32>>),
}

/// What is to be done with the assemblies.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub wanted: Wanted,
    pub disassemble: bool,
    pub min_level: u32,
    pub by_set: bool,
    /// The bytes that one analysis may take.
    pub memory: usize,
    /// Give up a search in rounds after so many analyses have outgrown that.
    pub most_undecided: Option<u64>,
    /// For tests: the work of one slice.
    pub slice_work: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Counts,
    /// One solution of each class.
    All,
    /// So many solutions, soon. Any member of a class will do, as the one that would be picked
    /// may lie far ahead, so repeats have to be weeded out.
    Few(u64),
}

/// A solution, in little space.
pub struct Found {
    /// The index of each piece in the puzzle, and its placement.
    pub pieces: Vec<(usize, u32)>,
    pub plan: Option<Plan>,
    /// Names the class, where repeats are possible.
    pub class: Option<Vec<u32>>,
}

#[derive(Default)]
pub struct Report {
    pub tally: Tally,
    pub found: Vec<Found>,
    pub sets: Sets,
    pub rest: Option<Task>,
    pub work: u64,
}
