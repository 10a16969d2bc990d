//! Exact cover with multiplicities, on integers. Knows no geometry.
//!
//! A [`Problem`] has *items*, each with bounds on how often it is used, and *options*, each a set
//! of items. A *cover* is a set of options that uses every item within its bounds.
//!
//! An option is *live* while it can still join the options chosen so far. An item is *open* while
//! it is used too rarely, and *full* once it may not be used again. The search branches on
//! the open item with the fewest live options, unless it was told to *lead* with another.
//!
//! [`lockstep`] searches hundreds of nodes at a time, and nearly all time is spent there. The [`walk`]
//! goes one node at a time: it leads to where a unit of work stands, and through the top of a tree
//! whose problem is still too large for lockstep.

mod bits;
mod lists;
mod live;
mod lockstep;
mod problem;
mod reduce;
mod unit;
mod usage;
mod walk;

#[cfg(test)]
pub mod brute_force;
#[cfg(test)]
mod tests;

pub use lists::Lists;
pub use problem::{Bounds, Problem};
pub use unit::{Step, Unit};
pub use walk::{Budget, Child, Walker};

use crate::Vectors;
use reduce::Reduced;

/// How a problem is held and searched. Neither choice changes its covers.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub vectors: Vectors,
    /// Lockstep takes over at so many items that are not full.
    pub lockstep_items: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { vectors: Vectors::Best, lockstep_items: lockstep::MAX_BITS }
    }
}

/// Runs code that searches. Without optimisation the vector code takes megabytes of stack, more than
/// a thread has by default, so there it gets a thread of its own.
pub fn on_roomy_stack<T: Send>(search: impl FnOnce() -> T + Send) -> T {
    if !cfg!(debug_assertions) {
        return search();
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(64 << 20).spawn_scoped(scope, search);
        thread.expect("a thread can be started").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// In rising order, without those that are plainly in no cover.
pub fn usable_options(problem: Problem) -> Vec<u32> {
    reduce::reduce(problem).given
}

/// A problem made ready for search, shared by all threads.
pub struct Cover {
    reduced: Reduced,
    tuning: Tuning,
    /// About how many options fit together.
    depth: u64,
    /// An item, by its given number, that is branched on before all others.
    pub lead: Option<u32>,
}

impl Cover {
    pub fn new(problem: Problem, tuning: Tuning) -> Self {
        let reduced = reduce::reduce(problem);
        let mut cover = Self { depth: rough_depth(&reduced), reduced, tuning, lead: None };
        loop {
            let dead = cover.walker().dead_ends();
            let is_last = dead.len() * 16 <= cover.reduced.given.len();
            if !dead.is_empty() {
                cover.reduced = cover.reduced.without(&dead);
            }
            if is_last {
                return cover;
            }
        }
    }

    /// The state of one thread's search.
    pub fn walker(&self) -> Walker<'_> {
        let mut walker = Walker::new(self);
        walker.lead_with(self.lead);
        walker
    }

    pub fn vectors(&self) -> fearless_simd::Level {
        self.tuning.vectors.level()
    }

    /// About the work of one descent from the root to a leaf.
    pub fn descent_work(&self) -> u64 {
        let problem = &self.reduced.problem;
        let (items, entries) = (problem.bounds.len() as u64, problem.options.entries() as u64);
        let depth = self.depth.max(1);
        // Choosing items one node at a time, removing and restoring options, and a batch on each floor.
        depth * items / 4 + 8 * entries + depth.min(lockstep::MAX_DEPTH) * (8000 + entries.min(50_000))
    }
}

/// Each option gets an even share of the room of its most crowded item.
fn rough_depth(reduced: &Reduced) -> u64 {
    const WHOLE: u64 = 1 << 24;
    let rooms = reduced.problem.bounds.iter().zip(reduced.columns.iter());
    let shares: Vec<u64> =
        rooms.map(|(bounds, column)| WHOLE * u64::from(bounds.max) / column.len().max(1) as u64).collect();
    let least_share = |items: &[u32]| items.iter().map(|&item| shares[item as usize]).fold(WHOLE, u64::min);
    reduced.problem.options.iter().map(least_share).sum::<u64>() / WHOLE
}
