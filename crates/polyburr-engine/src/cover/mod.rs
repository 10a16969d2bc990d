//! Exact cover with multiplicities, on integers. It needs no geometry, but gains from a [`Board`].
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
//! whose problem is still too large for lockstep. For problems that are solved in less time than those two take
//! to prepare, there is [`SmallSearch`].

mod complement;
mod cursor;
mod live;
mod lockstep;
mod problem;
mod reduce;
mod small;
mod unit;
mod usage;
mod walk;

#[cfg(test)]
pub mod brute_force;
#[cfg(test)]
mod tests;

pub use cursor::Visited;
pub use lockstep::Board;
pub use problem::{Bounds, Problem};
pub use small::SmallSearch;
pub use unit::{Step, Unit};
pub use walk::{Child, Walker};

use crate::{Control, Stopped, Vectors};
use reduce::Reduced;

/// How a problem is held and searched. Neither choice changes its covers.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub vectors: Vectors,
    /// Lockstep takes over at so many items that are not full.
    pub lockstep_items: usize,
    /// For tests: the methods that repay only in a long search are used in every one.
    pub is_eager: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { vectors: Vectors::Best, lockstep_items: lockstep::MAX_BITS, is_eager: false }
    }
}

/// In rising order, without those that are plainly in no cover.
pub fn usable_options(problem: Problem, control: &Control) -> Result<Vec<u32>, Stopped> {
    Ok(reduce::reduce(problem, control)?.given)
}

/// A problem made ready for search, shared by all threads.
pub struct Cover {
    reduced: Reduced,
    tuning: Tuning,
    /// About how many options fit together.
    depth: u64,
    /// An item, by its given number, that is branched on before all others.
    pub lead: Option<u32>,
    /// It changes no cover, and spares nodes.
    pub board: Option<Board>,
}

impl Cover {
    pub fn new(problem: Problem, tuning: Tuning, control: &Control) -> Result<Self, Stopped> {
        let reduced = reduce::reduce(problem, control)?;
        let mut cover = Self { depth: rough_depth(&reduced, control)?, reduced, tuning, lead: None, board: None };
        loop {
            let dead = cover.walker().dead_ends(control)?;
            let is_last = dead.len() * 16 <= cover.reduced.given.len();
            if !dead.is_empty() {
                cover.reduced = cover.reduced.without(&dead, control)?;
            }
            if is_last {
                cover.reduced.add_items(complement::complements(&cover.reduced, control)?, control)?;
                return Ok(cover);
            }
        }
    }

    /// The state of one thread's search.
    pub fn walker(&self) -> Walker<'_> {
        let mut walker = Walker::new(self);
        walker.lead_with(self.lead);
        walker
    }

    pub fn tuning(&self) -> Tuning {
        self.tuning
    }

    /// About the work of one batch near the root.
    pub fn batch_work(&self) -> u64 {
        let options = &self.reduced.problem.options;
        (8 * options.len() + 2 * options.entries()) as u64
    }

    /// About the work of one descent from the root to a leaf.
    pub fn descent_work(&self) -> u64 {
        let problem = &self.reduced.problem;
        let (items, entries) = (problem.bounds.len() as u64, problem.options.entries() as u64);
        let depth = self.depth.max(1);
        // Choosing items one node at a time, removing and restoring options, and a batch on each queue.
        depth * items / 4 + 8 * entries + depth.min(lockstep::MAX_DEPTH) * (8000 + entries.min(50_000))
    }
}

/// About how many options a cover has. An item with room for `r` uses and `n` options gives each a chance of `r / n`.
/// This takes for each option the least such chance among its items, and adds those up.
fn rough_depth(reduced: &Reduced, control: &Control) -> Result<u64, Stopped> {
    const WHOLE: u64 = 1 << 24;
    let rooms = reduced.problem.bounds.iter().zip(reduced.columns.iter());
    let shares: Vec<u64> =
        rooms.map(|(bounds, column)| WHOLE * u64::from(bounds.max) / column.len().max(1) as u64).collect();
    let least_share = |items: &[u32]| items.iter().map(|&item| shares[item as usize]).fold(WHOLE, u64::min);
    let mut pacer = control.pacer();
    let shares = reduced.problem.options.iter().map(|items| pacer.after(items.len()).map(|()| least_share(items)));
    Ok(shares.sum::<Result<u64, _>>()? / WHOLE)
}
