//! How far a search has come, and an estimate of the rest from random probes of its open tasks.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use polyburr_engine::{Control, Stopped};

use super::drive::lock;
use crate::search::{Job, Scheduler, Subtree};

/// For each estimate: about 1% of the time between two.
const PROBING_WORK: u64 = 2_000_000;
/// A fresh estimate's least share in the running one. Single estimates scatter widely.
const SMOOTHING: f64 = 0.1;
/// The seconds left that are worth telling, although a solution may cut them short.
const NEAR_END: f64 = 3600.0;

/// The state of a running search.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The time since it began.
    pub elapsed: Duration,
    /// The assemblies met so far.
    pub assemblies: u128,
    /// Of those, the ones that come apart, if that is being tested.
    pub solutions: Option<u128>,
    /// The positions of pieces that long analyses have gone through.
    pub states: u64,
    /// The estimated share of the whole search that is done, from 0 to 1. `None` while the time
    /// goes into a single analysis, whose length nothing predicts.
    pub share_done: Option<f64>,
    /// Of that, the share that was done before the search was resumed.
    pub(crate) share_before: f64,
    /// Between the searches for repairs: how many changes have been tried. All else is then zero.
    pub changes_tried: Option<u64>,
    /// For work that only counts something up: how many, and of what. All else is then zero.
    pub(crate) done: Option<(u64, &'static str)>,
    /// In a breadth-first count: how many it holds. The share done is then that of its steps, which
    /// differ in length, and is 1 once only the classes are left to count.
    pub partial_fillings: Option<u64>,
    /// When the SAT engine runs alone: how many decisions it has made. Nothing predicts how many are left.
    pub sat_decisions: Option<u64>,
    /// Whether the search ends once it has enough solutions. The share done and the time left are those of the whole
    /// search, and then only bound the wait: the next solution may come at any moment.
    pub may_end_early: bool,
}

impl Progress {
    pub(crate) fn counting(control: &Control, done: u64, noun: &'static str) -> Self {
        Self { elapsed: control.elapsed(), done: Some((done, noun)), ..Self::default() }
    }

    /// The estimated time to the end of the whole search, in seconds. It can be astronomical.
    pub fn seconds_left(&self) -> Option<f64> {
        self.share_done
            .filter(|_| self.partial_fillings.is_none())
            .map(|share| self.elapsed.as_secs_f64() * (1.0 - share) / (share - self.share_before))
    }

    /// The share done, unless it would mislead: a search that may end early will hardly run to a distant end.
    pub(crate) fn share_to_show(&self) -> Option<f64> {
        self.share_done.filter(|_| !self.may_end_early || self.seconds_left().is_some_and(|left| left <= NEAR_END))
    }
}

/// Makes the progress reports of a depth-first or SAT search.
pub struct Estimator<'a> {
    job: &'a Job<'a>,
    is_sat_alone: bool,
    random: fastrand::Rng,
    estimates: u32,
    nodes_before: u64,
    nodes_done: u64,
    nodes_left: f64,
}

impl<'a> Estimator<'a> {
    pub fn new(job: &'a Job, is_sat_alone: bool, nodes_before: u64) -> Self {
        let random = fastrand::Rng::with_seed(1);
        Self { job, is_sat_alone, random, estimates: 0, nodes_before, nodes_done: nodes_before, nodes_left: 0.0 }
    }

    pub fn progress(&mut self, scheduler: &Mutex<Scheduler>, control: &Control) -> Progress {
        let scheduler = lock(scheduler);
        let (tally, open) = (scheduler.tally().clone(), Vec::from_iter(scheduler.open_subtrees().cloned()));
        drop(scheduler);
        // This is a report already, so the probes must not set off another.
        let shares = self.shares(tally.nodes, &open, &control.child().with_reports(&|| ()));
        Progress {
            elapsed: control.elapsed(),
            assemblies: tally.assemblies.up_to_mirror,
            solutions: self.job.goal.disassemble.then_some(tally.solutions.up_to_mirror),
            states: self.job.analyses.states.load(Relaxed),
            sat_decisions: self.is_sat_alone.then_some(tally.nodes),
            may_end_early: self.job.goal.is_in_rounds(),
            share_done: shares.map(|shares| shares.0),
            share_before: shares.map_or(0.0, |shares| shares.1),
            ..Progress::default()
        }
    }

    /// The share of the search that is done, and the share that was done before it was resumed.
    fn shares(&mut self, nodes_done: u64, open: &[Subtree], control: &Control) -> Option<(f64, f64)> {
        let advance = nodes_done - std::mem::replace(&mut self.nodes_done, nodes_done);
        if advance == 0 || open.is_empty() {
            return None;
        }
        self.estimates += 1;
        let weight = SMOOTHING.max(1.0 / f64::from(self.estimates));
        let carried = (self.nodes_left - advance as f64).max(0.0);
        self.nodes_left = (1.0 - weight) * carried + weight * self.probe(open, control).ok()?;
        let all = nodes_done as f64 + self.nodes_left;
        Some((nodes_done as f64 / all, self.nodes_before as f64 / all))
    }

    fn probe(&mut self, open: &[Subtree], control: &Control) -> Result<f64, Stopped> {
        // What is left of a task is the subtree where it stands, and the alternative of each fork.
        let subtrees: Vec<_> = open
            .iter()
            .flat_map(|task| task.unit.forks().map(Some).chain([None]).map(move |fork| (task, fork)))
            .collect();
        let mut walker = self.job.prepared.cover.walker();
        let (mut probes, mut sum, mut spent) = (0_u32, 0.0, 0);
        while spent < PROBING_WORK && !subtrees.is_empty() {
            let (task, fork) = subtrees[self.random.usize(..subtrees.len())];
            let steps = fork.map_or_else(|| task.unit.steps.clone(), |fork| task.unit.alternative(fork).collect());
            let (nodes, work) =
                walker.probe(self.job.prepared.steps(task.case).chain(steps), &mut self.random, control)?;
            (probes, sum, spent) = (probes + 1, sum + nodes, spent + work + 200);
        }
        Ok(sum * subtrees.len() as f64 / f64::from(probes.max(1)))
    }
}
