//! Random probes of a whole count (Knuth's estimator).
//!
//! A probe goes down the tree at random, preferring large branches, until what lies below is small. It counts that
//! for real, disassembly included, and divides what it found by the chance of getting there.
//!
//! Such small searches are several times slower for each node than a real one. So the time comes from the nodes that
//! the probes predict, and the speed of real slices that begin where one of them ended.

use polyburr_engine::Control;
use polyburr_engine::cover::Walker;

use super::node::Node;
use crate::search::{Job, Subtree, Sums, Tally, Task, Worker};

const WORK_PER_SERIES: u64 = 80_000_000;
/// For the subtree at the end of a probe, and what it takes to begin on one.
const MOST_WORK_COUNTED: u64 = 2_000_000;
const WORK_TO_BEGIN: u64 = 50_000;
/// The first slice fills the caches, and the last is timed.
const SLICES_TIMED: usize = 2;
/// Leaves room to add up without reaching infinity.
const MOST_WEIGHT: f64 = 1e280;

/// Three of assemblies, and three of solutions.
pub fn counts(tally: &Tally) -> [f64; 6] {
    let three = |sums: Sums| [sums.fixed, sums.up_to_rotation, sums.up_to_mirror].map(|count| count as f64);
    let ([a, b, c], [d, e, f]) = (three(tally.assemblies), three(tally.solutions));
    [a, b, c, d, e, f]
}

/// What a series of probes predicts for the whole search.
#[derive(Default)]
pub struct Series {
    /// From each probe.
    pub counts: Vec<[f64; 6]>,
    pub seconds: Option<f64>,
    /// The analyses that outgrew the memory budget.
    pub undecided: u64,
}

pub struct Prober<'a> {
    job: &'a Job<'a>,
    /// Their sizes.
    cases: &'a [usize],
    walker: Walker<'a>,
    worker: Worker<'a>,
}

/// What a series carries from probe to probe.
struct SeriesState {
    random: fastrand::Rng,
    spent: u64,
    /// A probe counts a branch of fewer live options than this, and goes on down into any other. It falls when a count
    /// runs out of work, and creeps up when one ends, so it settles where nearly all do.
    too_large: usize,
}

impl<'a> Prober<'a> {
    pub fn new(job: &'a Job, cases: &'a [usize], control: &'a Control) -> Self {
        Self { job, cases, walker: job.prepared.cover.walker(), worker: Worker::new(job, control) }
    }

    pub fn series(&mut self, seed: u64) -> Series {
        let mut state = SeriesState { random: fastrand::Rng::with_seed(seed), spent: 0, too_large: usize::MAX };
        let (mut found, mut nodes, mut typical, mut undecided) = (Vec::new(), 0.0, None, 0);
        while state.spent < WORK_PER_SERIES {
            let Some((task, tally, weight)) = self.probe(&mut state) else { break };
            found.push(counts(&tally).map(|count| count * weight));
            undecided += tally.undecided;
            // Each probe is kept with a chance in proportion to the nodes that it stands for.
            let stands_for = (tally.nodes + 1) as f64 * weight;
            nodes += stands_for;
            if state.random.f64() * nodes <= stands_for {
                typical = Some(task);
            }
        }
        let seconds = typical.map(|task| self.seconds_per_node(task) * nodes / found.len() as f64);
        Series { counts: found, seconds, undecided }
    }

    /// The subtree where it ended, what that holds, and the inverse of its chance. `None` on a stop.
    fn probe(&mut self, state: &mut SeriesState) -> Option<(Subtree, Tally, f64)> {
        let (case, mut size, mut weight) = pick(self.cases, &mut state.random);
        let mut steps = Vec::new();
        while !self.worker.control.is_stopped() {
            let (node, work) = Node::after(&steps, case as u32, self.job.prepared, &mut self.walker);
            state.spent += work;
            if size < state.too_large || node.is_leaf() {
                let task = Subtree::below(case as u32, steps.clone());
                let report = self.worker.search(&task, MOST_WORK_COUNTED);
                state.spent = state.spent.saturating_add(report.work).saturating_add(WORK_TO_BEGIN);
                // A leaf has at most one assembly, so nothing is left of it.
                if (node.is_leaf() || report.rest.is_none()) && !self.worker.control.is_stopped() {
                    state.too_large = state.too_large.saturating_add(state.too_large / 256 + 1);
                    return Some((task, report.tally, weight));
                }
                state.too_large = size - size / 8;
            }
            let (branch, below, odds) = pick(&node.sizes().collect::<Vec<_>>(), &mut state.random);
            steps.extend(node.steps(branch));
            (size, weight) = (below, (weight * odds).min(MOST_WEIGHT));
        }
        None
    }

    /// Of a search that stands at this subtree, and goes on past it.
    fn seconds_per_node(&mut self, mut task: Subtree) -> f64 {
        task.unit.fixed = 0;
        let mut pace = 0.0;
        for slice in 0..SLICES_TIMED {
            let start = self.worker.control.elapsed();
            let report = self.worker.search(&task, self.job.slice_work());
            if slice == 0 || report.rest.is_some() {
                pace = (self.worker.control.elapsed() - start).as_secs_f64() / (report.tally.nodes + 1) as f64;
            }
            let Some(Task::Subtree(rest)) = report.rest else { break };
            task = rest;
        }
        pace
    }
}

/// Returns an index, its size, and the inverse of its chance.
fn pick(sizes: &[usize], random: &mut fastrand::Rng) -> (usize, usize, f64) {
    let weigh = |&size: &usize| {
        let size = 1.0 + size as f64;
        size * size * size
    };
    let total: f64 = sizes.iter().map(weigh).sum();
    let mut left = total * random.f64();
    let is_hit = |size| {
        left -= weigh(size);
        left < 0.0
    };
    let at = sizes.iter().position(is_hit).unwrap_or(sizes.len() - 1);
    (at, sizes[at], total / weigh(&sizes[at]))
}
