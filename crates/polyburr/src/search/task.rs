//! A share of a search, and what comes of working on it.

use polyburr_engine::cover::{Step, Unit};
use polyburr_engine::{Control, Stopped};
use serde::{Deserialize, Serialize};

use super::tally::{Sets, Tally};
use crate::assemble::{Placement, Prepared};
use crate::model::{Plan, packed};

/// Something for a worker to do a slice of.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    Subtree(Subtree),
    /// The same, for a short slice.
    Scout(Subtree),
    /// The next turn of the SAT engine, which searches the whole puzzle by itself.
    SatTurn,
    /// The next turn of beam search, which only finds solutions.
    BeamTurn,
}

/// A unit of the depth-first search, under the symmetry restriction of one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "PackedSubtree", into = "PackedSubtree")]
pub struct Subtree {
    pub case: u32,
    pub unit: Unit,
}

/// The case, the fixed steps, and each step's option with whether it is chosen. The kernels know nothing of serde.
type PackedSubtree = (u32, usize, Vec<(u32, bool)>);

impl From<Subtree> for PackedSubtree {
    fn from(Subtree { case, unit }: Subtree) -> Self {
        let pack = |step @ (Step::Choose(option) | Step::Exclude(option))| (option, step == Step::Choose(option));
        (case, unit.fixed, unit.steps.into_iter().map(pack).collect())
    }
}

impl From<PackedSubtree> for Subtree {
    fn from((case, fixed, steps): PackedSubtree) -> Self {
        let unpack = |(option, is_chosen)| if is_chosen { Step::Choose(option) } else { Step::Exclude(option) };
        Self { case, unit: Unit { steps: steps.into_iter().map(unpack).collect(), fixed } }
    }
}

impl Task {
    pub fn subtree(&self) -> Option<&Subtree> {
        match self {
            Self::Subtree(subtree) | Self::Scout(subtree) => Some(subtree),
            Self::SatTurn | Self::BeamTurn => None,
        }
    }

    /// Tasks with the same assemblies between them, in the order of search. Up to `forks` are split off.
    pub fn split(self, forks: usize) -> Vec<Self> {
        let Self::Subtree(Subtree { case, unit }) = self else { return vec![self] };
        unit.split(forks).into_iter().map(|unit| Self::Subtree(Subtree { case, unit })).collect()
    }
}

impl Subtree {
    /// A whole search.
    pub fn all(prepared: &Prepared) -> Vec<Self> {
        (0..prepared.cases()).map(|case| Self::below(case, Vec::new())).collect()
    }

    /// As `all`, with few cases cut into several subtrees each. A pause hands on all the later siblings of a
    /// node as one task, so without this a wide and shallow top would keep only one thread busy.
    pub fn all_in_portions(prepared: &Prepared, control: &Control) -> Result<Vec<Self>, Stopped> {
        const NODES_PER_PORTION: f64 = 250_000.0;
        const MOST_PORTIONS: usize = 256;
        let in_all = ((prepared.nodes / NODES_PER_PORTION) as usize).min(MOST_PORTIONS);
        let portions = if prepared.cover.tuning().is_eager { 3 } else { in_all / prepared.cases().max(1) as usize };
        if portions < 2 {
            return Ok(Self::all(prepared));
        }
        let (mut walker, mut subtrees) = (prepared.cover.walker(), Vec::new());
        for case in 0..prepared.cases() {
            let options = walker.alternatives(prepared.steps(case));
            let portions = portions.min(options.len()).max(1);
            for portion in 0..portions {
                control.check()?;
                let others = options.iter().enumerate().filter(|(at, _)| at * portions / options.len() != portion);
                subtrees.push(Self::below(case, others.map(|(_, &option)| Step::Exclude(option)).collect()));
            }
        }
        Ok(subtrees)
    }

    /// Sorts the subtrees that splitting has made into the order of search.
    pub fn rank(&self) -> (u32, &[Step]) {
        (self.case, &self.unit.steps[..self.unit.fixed])
    }

    /// All assemblies of the case that obey the steps.
    pub fn below(case: u32, steps: Vec<Step>) -> Self {
        Self { case, unit: Unit { fixed: steps.len(), steps } }
    }
}

/// A solution, in little space.
#[derive(Serialize, Deserialize)]
pub struct Found {
    /// The index of each piece in the puzzle, and its placement.
    pub pieces: Vec<(usize, Placement)>,
    #[serde(with = "packed::plan")]
    pub plan: Option<Plan>,
    /// Names the class, where repeats are possible.
    pub class: Option<Vec<Placement>>,
}

/// What came of one slice.
#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    pub tally: Tally,
    pub found: Vec<Found>,
    /// Only long runs count these, and those never send a report anywhere.
    #[serde(skip)]
    pub sets: Sets,
    /// What is left of the task.
    pub rest: Option<Task>,
    pub work: u64,
    /// Whether a stop or the limit on work ended it early. Its last assembly may then be counted and not analysed, so
    /// it is good for a partial result but no search can go on from it.
    pub is_cut_short: bool,
}
