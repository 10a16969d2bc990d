//! The top of the search tree, a node at a time.
//!
//! A node has a branch for each child, which chooses that option and excludes those before it, and a last branch
//! that excludes them all. Whatever the children are, every assembly of the node is in exactly one branch.

use polyburr_engine::cover::{Child, Step, Walker};
use polyburr_engine::{Control, Stopped};

use crate::assemble::Prepared;

/// Cases are not compared if that would list more options than this.
const MOST_LISTED: u64 = 1 << 28;
const WORK_PER_STEP: u64 = 5;
const WORK_PER_NODE: u64 = 200;

pub struct Node(Vec<Child>);

impl Node {
    /// Also returns the work that it took.
    pub fn after(steps: &[Step], case: u32, prepared: &Prepared, walker: &mut Walker) -> (Self, u64) {
        let mut replayed = 0;
        let (children, work) =
            walker.children(prepared.steps(case).chain(steps.iter().copied()).inspect(|_| replayed += 1));
        (Self(children), work + WORK_PER_STEP * replayed + WORK_PER_NODE)
    }

    pub fn is_leaf(&self) -> bool {
        self.0.is_empty()
    }

    /// For each branch, the options that stay live. That is a cheap sign of how large it is.
    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|child| child.live).chain([0])
    }

    pub fn options(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|child| child.option)
    }

    pub fn steps(&self, branch: usize) -> impl Iterator<Item = Step> {
        let chosen = self.0.get(branch).map(|child| Step::Choose(child.option));
        self.options().take(branch).map(Step::Exclude).chain(chosen)
    }
}

/// As [`Node::sizes`], for the cases.
pub fn case_sizes(prepared: &Prepared, walker: &mut Walker, control: &Control) -> Result<Vec<usize>, Stopped> {
    let (cases, placements) = (prepared.cases(), prepared.placements.len());
    if u64::from(cases) * u64::from(placements) > MOST_LISTED {
        return Ok(vec![placements as usize; cases as usize]);
    }
    (0..cases).map(|case| control.check().map(|()| walker.live_after(prepared.steps(case)).len())).collect()
}
