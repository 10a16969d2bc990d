//! The methods of search, and what each cannot do.

use std::fmt;

use crate::model::Diagnostic;
use crate::search::{Goal, Wanted};

/// A method of search. All give the same counts, and the same classes of solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Chooses among the others, by estimates and counted work.
    #[default]
    Auto,
    /// Backtracking, which meets the assemblies one by one. It can do everything.
    DepthFirst,
    /// Advances all partial fillings together, and merges those that leave the same cells and pieces.
    /// It only counts assemblies, and past its memory it hands over to depth-first search.
    BreadthFirst,
    /// A SAT solver, which learns from its dead ends. It only solves, and needs the feature `sat`.
    Sat,
    /// Fills the target from one side, and keeps only the most promising partial fillings. It only solves, and hands
    /// over to depth-first search for a full list, for a level above 1, and once it has given up.
    Beam,
}

impl Engine {
    /// Fails if this engine cannot reach the goal.
    pub(super) fn check(self, goal: Goal) -> Result<(), Diagnostic> {
        let cause = match self {
            Self::BreadthFirst if goal.wanted != Wanted::Counts => "only counts, and gives no solution",
            Self::BreadthFirst if goal.disassemble => "meets no single assembly, so it cannot take any apart",
            Self::Sat if !cfg!(feature = "sat") => "is left out of this build",
            Self::Sat | Self::Beam if goal.wanted == Wanted::Counts => "only finds solutions, and does not count",
            _ => return Ok(()),
        };
        Err(Diagnostic::unsupported(format!("the {self} engine {cause}"))
            .with_hint("use the auto or depth-first engine"))
    }
}

/// As on the command line, such as "depth-first".
impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::DepthFirst => "depth-first",
            Self::BreadthFirst => "breadth-first",
            Self::Sat => "sat",
            Self::Beam => "beam",
        })
    }
}
