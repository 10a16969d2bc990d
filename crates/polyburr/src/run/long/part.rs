//! Shares a search among machines that never talk to each other.
//!
//! Every part cuts the top of the tree alike: it divides the branch with the most live options, until there are
//! hundreds of branches for each part. These are sorted by that size and dealt out back and forth. Sizes predict
//! work poorly, but each part gets its share of every size, and the errors average out. Only integers are used, so
//! all machines agree.

use std::collections::BinaryHeap;
use std::fmt;
use std::str::FromStr;

use polyburr_engine::{Control, Stopped};

use super::fingerprint;
use super::node::{Node, case_sizes};
use crate::assemble::Prepared;
use crate::model::Diagnostic;
use crate::search::Subtree;

const BRANCHES_PER_PART: usize = 256;
const FEWEST_BRANCHES: usize = 4096;
/// Where nodes have hundreds of children, a few would give enough branches, and leave the others far too large.
const NODES_PER_PART: usize = 2;
const MOST_BRANCHES: usize = 2_000_000;
/// Reached only where nodes are very costly, or the tree is a long thin line.
const MOST_WORK: u64 = 2_000_000_000;

/// One of several shares of a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    number: u32,
    of: u32,
}

/// What the result of a part must agree in with the others.
#[derive(Clone, Debug)]
pub struct Share {
    pub part: Part,
    pub by_set: bool,
    /// Fingerprints of the puzzle, and of how the work was shared out.
    pub puzzle: String,
    pub sharing: String,
}

impl Part {
    /// The most parts that a count can have.
    pub const MOST: u32 = 100_000;

    /// Part `number`, counted from 1, of so many.
    ///
    /// # Errors
    /// If there is no such part, or there are too many.
    pub fn new(number: u32, of: u32) -> Result<Self, Diagnostic> {
        if !(1..=Self::MOST).contains(&of) {
            return Err(Diagnostic::new(format!("there can be from 1 to {} parts", Self::MOST)));
        }
        if !(1..=of).contains(&number) {
            return Err(Diagnostic::new(format!("the parts are numbered from 1 to {of}")));
        }
        Ok(Self { number, of })
    }

    /// Counted from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// The number of parts.
    pub fn of(self) -> u32 {
        self.of
    }

    /// This part's subtrees, and a fingerprint of what every part gets.
    pub(super) fn subtrees(self, prepared: &Prepared, control: &Control) -> Result<(Vec<Subtree>, String), Stopped> {
        let parts = self.of as usize;
        let (tree, branches) = cut(prepared, parts, control)?;
        let taker = |turn: usize| (turn % (2 * parts)).min(2 * parts - 1 - turn % (2 * parts)) as u32 + 1;
        let dealt: Vec<_> = branches.into_iter().enumerate().map(|(turn, branch)| (taker(turn), branch)).collect();
        let tasks = dealt.iter().filter(|(taker, _)| *taker == self.number).map(|&(_, branch)| tree.task(branch));

        let plan = prepared.plan();
        let nodes: Vec<_> = tree.0.iter().map(|(at, node)| (at, node.options().collect::<Vec<_>>())).collect();
        let sharing = fingerprint::of(&(fingerprint::options(prepared), plan.holes, plan.cases, nodes, &dealt));
        Ok((tasks.collect(), sharing))
    }
}

/// The index of a node and one of its branches, or no node and a case.
type Branch = (Option<u32>, u32);

/// The nodes that were divided, each with the branch that leads to it.
struct Tree(Vec<(Branch, Node)>);

impl Tree {
    fn task(&self, mut branch: Branch) -> Subtree {
        let mut path = Vec::new();
        while let (Some(node), number) = branch {
            let (above, node) = &self.0[node as usize];
            path.push(node.steps(number as usize));
            branch = *above;
        }
        Subtree::below(branch.1, path.into_iter().rev().flatten().collect())
    }
}

/// The branches that are left whole hold each assembly once. They come the largest first.
fn cut(prepared: &Prepared, parts: usize, control: &Control) -> Result<(Tree, Vec<Branch>), Stopped> {
    let (mut walker, mut tree, mut spent) = (prepared.cover.walker(), Tree(Vec::new()), 0);
    let (mut open, mut ends) = (BinaryHeap::new(), Vec::new());
    open.extend(case_sizes(prepared, &mut walker, control)?.into_iter().zip((0..).map(|case| (None, case))));
    let wanted = FEWEST_BRANCHES.max(BRANCHES_PER_PART * parts);
    while open.len() < wanted || tree.0.len() < NODES_PER_PART * parts {
        if open.len() + ends.len() > MOST_BRANCHES || spent > MOST_WORK {
            break;
        }
        control.check()?;
        let Some((_, branch)) = open.pop() else { break };
        let task = tree.task(branch);
        let (node, work) = Node::after(&task.unit.steps, task.case, prepared, &mut walker);
        spent += work;
        for (size, number) in node.sizes().zip(0..) {
            let below = (Some(tree.0.len() as u32), number);
            if size > 0 { open.push((size, below)) } else { ends.push(below) }
        }
        tree.0.push((branch, node));
    }
    Ok((tree, open.into_sorted_vec().into_iter().rev().map(|(_, branch)| branch).chain(ends).collect()))
}

/// As in `3/64`.
impl FromStr for Part {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let numbers = text.split_once('/').and_then(|(number, of)| number.parse().ok().zip(of.parse().ok()));
        let (number, of) =
            numbers.ok_or_else(|| Diagnostic::new("give the part and the number of parts, as in 3/64"))?;
        Self::new(number, of)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}
