//! Finds the covers of a [`Problem`](crate::cover::Problem) with a SAT solver. Knows no geometry.
//!
//! Backtracking can fail for the same reason in one corner of a board under every filling of the
//! others. A SAT solver learns the reason once. [`formula`] states the problem in clauses, and
//! [`SatSolver`] runs a solver on them, which one the features decide.

#![cfg_attr(not(feature = "sat"), allow(dead_code))]

mod formula;
#[cfg_attr(not(feature = "sat"), path = "absent.rs")]
#[cfg_attr(all(feature = "sat", not(feature = "cadical")), path = "with_batsat.rs")]
#[cfg_attr(feature = "cadical", path = "with_cadical.rs")]
mod solver;

#[cfg(all(test, feature = "sat"))]
mod tests;

pub use formula::Formula;
pub use solver::SatSolver;

/// What came of a stretch of search.
pub enum Outcome {
    /// Its options, in rising order.
    Cover(Vec<u32>),
    /// Every cover that there is has been ruled out.
    Exhausted,
    Paused,
}

/// What a search has taken so far.
#[derive(Clone, Copy, Default)]
pub struct Counters {
    pub decisions: u64,
    pub propagations: u64,
}

/// In conflicts. A solver begins each stretch with short runs and little room for what it learns, so
/// stretches must grow for it to finish hard proofs.
fn stretch_after(conflicts: u64) -> u64 {
    100 + conflicts / 8
}
