//! A part of a search, as plain data.

/// One decision, in the order of search. Options have the numbers that the problem was given with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    Choose(u32),
    Exclude(u32),
}

/// A set of covers, described without reference to any heuristic.
///
/// It holds the covers that obey all of `steps`. For each `Choose` from index `fixed` on, it also
/// holds those that obey the earlier steps and exclude that option instead. This is just what a
/// depth-first search has left to do when it stands at the end of `steps`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unit {
    pub steps: Vec<Step>,
    pub fixed: usize,
}

impl Unit {
    /// The choices whose alternative is still to be searched, the shallowest first.
    pub fn forks(&self) -> impl Iterator<Item = (usize, u32)> {
        self.steps.iter().enumerate().skip(self.fixed).filter_map(|(at, step)| match step {
            Step::Choose(option) => Some((at, *option)),
            Step::Exclude(_) => None,
        })
    }

    /// The steps that lead to the alternative of a fork.
    pub fn alternative(&self, (at, option): (usize, u32)) -> impl Iterator<Item = Step> {
        self.steps[..at].iter().copied().chain([Step::Exclude(option)])
    }

    /// Makes units of the shallowest `most` alternatives. The parts are disjoint, hold the same
    /// covers between them, and come in the order of search.
    pub fn split(mut self, most: usize) -> Vec<Self> {
        debug_assert!(self.fixed <= self.steps.len());
        let mut parts = Vec::new();
        for fork in self.forks().take(most).collect::<Vec<_>>() {
            self.fixed = fork.0 + 1;
            parts.push(Self { steps: self.alternative(fork).collect(), fixed: self.fixed });
        }
        parts.push(self);
        parts.reverse();
        parts
    }
}
