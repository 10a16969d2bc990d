//! The way in: the settings of a search, and the run that counting and solving share.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::drive::{Controls, Ending};
use super::long::{Long, Share};
use super::rival::Rival;
use super::tally::Tally;
use super::task::{Found, Goal, Wanted};
use super::worker::Job;
use super::{Engine, Progress, Sort, Stats};
use crate::assemble::{Obstacle, Placements, Planning, Proofs, Space, Unsearchable};
use crate::model::{Diagnostic, Puzzle, Solution};
use polyburr_engine::Vectors;
use polyburr_engine::cover::{Budget, Tuning, on_roomy_stack};

/// The most work to spend on choosing how to search everything, and how to search for a few.
const PLANNING: (u64, u64) = (200_000_000, 2_000_000);
const MAX_THREADS: usize = 1024;

/// Solves and counts one puzzle. A finished search gives the same result on any number of threads.
#[derive(Clone, Copy)]
#[must_use]
pub struct Solver<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) controls: Controls<'a>,
    pub(crate) engine: Engine,
    pub(crate) long: Long<'a>,
    pub(crate) tuning: Tuning,
    pub(crate) proofs: Proofs,
    pub(crate) slice_work: Option<u64>,
    pub(crate) disassemble: Option<bool>,
    pub(crate) limit: Option<u64>,
    pub(crate) sort: Option<Sort>,
    pub(crate) min_level: u32,
    pub(crate) memory: usize,
}

/// A search that has ended.
pub(super) struct Run {
    pub tally: Tally,
    pub ending: Ending,
    pub obstacle: Option<Obstacle>,
    pub locked: Option<Solution>,
    pub share: Option<Share>,
    pub stats: Stats,
}

pub(super) type FoundSink<'a> = &'a mut dyn FnMut(&Placements, Found) -> ControlFlow<()>;

impl<'a> Solver<'a> {
    /// The bytes that one analysis or a breadth-first count may take, unless [`memory`](Self::memory) says otherwise.
    pub const DEFAULT_MEMORY: usize = 512 << 20;

    /// A solver that uses all cores and has no time limit.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            puzzle,
            controls: Controls { threads, time_limit: None, nodes: None, stop: None, on_progress: None },
            engine: Engine::Auto,
            long: Long::default(),
            tuning: Tuning::default(),
            proofs: Proofs::IfLong,
            slice_work: None,
            disassemble: None,
            limit: Some(1),
            sort: None,
            min_level: 0,
            memory: Self::DEFAULT_MEMORY,
        }
    }

    /// Sets the number of threads, from 1 to 1,024.
    pub fn threads(mut self, threads: usize) -> Self {
        self.controls.threads = threads.clamp(1, MAX_THREADS);
        self
    }

    /// Ends the search after this long, with a partial result.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.controls.time_limit = Some(limit);
        self
    }

    /// Ends the search, with a partial result, once another thread sets the flag.
    pub fn stop_on(mut self, flag: &'a AtomicBool) -> Self {
        self.controls.stop = Some(flag);
        self
    }

    /// Has the calling thread report progress a few times a second.
    pub fn on_progress(mut self, report: &'a (dyn Fn(&Progress) + Sync)) -> Self {
        self.controls.on_progress = Some(report);
        self
    }

    /// Sets whether assemblies are tested for coming apart. By default `solve` does and `count` does not.
    pub fn disassemble(self, disassemble: bool) -> Self {
        Self { disassemble: Some(disassemble), ..self }
    }

    /// Has `solve` find up to this many solutions, and at least one, in place of one.
    pub fn limit(self, solutions: u64) -> Self {
        Self { limit: Some(solutions.max(1)), ..self }
    }

    /// Has `solve` find every solution, one of each class up to mirror.
    pub fn all(self) -> Self {
        Self { limit: None, ..self }
    }

    /// Has `solve` look at every solution, and give the first ones in this order. It needs disassembly.
    pub fn sort(self, sort: Sort) -> Self {
        Self { sort: Some(sort), ..self }
    }

    /// Passes over solutions of a lower level. It needs disassembly.
    pub fn min_level(self, level: u32) -> Self {
        Self { min_level: level, ..self }
    }

    /// Sets the bytes that one analysis may take, of which each thread runs one at a time, and those
    /// of a breadth-first count or a SAT formula.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Overrides the choice of method.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Narrows the vector instructions, to test or to measure. Results stay the same.
    #[doc(hidden)]
    pub fn vectors(mut self, vectors: Vectors) -> Self {
        self.tuning.vectors = vectors;
        self
    }

    /// Has the search go one node at a time while more items than this are left. Counts stay the same.
    #[doc(hidden)]
    pub fn lockstep_items(mut self, items: usize) -> Self {
        self.tuning.lockstep_items = items;
        self
    }

    /// Sets the work after which a search can pause, to test pausing. Counts stay the same.
    #[doc(hidden)]
    pub fn slice_work(self, work: u64) -> Self {
        Self { slice_work: Some(work), ..self }
    }

    pub(super) fn goal(&self, wanted: Wanted) -> Goal {
        let disassemble = self.disassemble.unwrap_or(wanted != Wanted::Counts);
        let Self { min_level, memory, slice_work, .. } = *self;
        let by_set = self.long.set_log.is_some();
        // The SAT engine works only in rounds.
        let wanted = if (wanted, self.engine) == (Wanted::All, Engine::Sat) { Wanted::Few(u64::MAX) } else { wanted };
        Goal { wanted, disassemble, min_level, by_set, memory, most_undecided: None, slice_work }
    }

    pub(super) fn run(&self, goal: Goal, start: Instant, sink: FoundSink) -> Result<Run, Diagnostic> {
        let space = if self.long.is_set() { self.long_space(goal, start)? } else { self.space(goal, start) };
        self.search(space, goal, start, sink)
    }

    pub(super) fn space(&self, goal: Goal, start: Instant) -> Result<Space, Unsearchable> {
        let work = if matches!(goal.wanted, Wanted::Few(_)) { PLANNING.1 } else { PLANNING.0 };
        let prepare = || {
            let budget = Budget { work, interrupted: &|| self.controls.say_stop(start) };
            Space::new(self.puzzle, self.tuning, Planning { budget, threads: self.controls.threads }, self.proofs)
        };
        on_roomy_stack(prepare)
    }

    pub(super) fn search(
        &self,
        space: Result<Space, Unsearchable>,
        goal: Goal,
        start: Instant,
        sink: FoundSink,
    ) -> Result<Run, Diagnostic> {
        let elapsed = || self.long.elapsed_before().saturating_add(start.elapsed());
        let mut job = match space {
            Ok(space) => Job::new(self.puzzle, space, goal, self.controls.threads),
            Err(Unsearchable::TooLarge(diagnostic)) => return Err(diagnostic),
            Err(Unsearchable::Impossible(obstacle)) => {
                return Ok(Run {
                    tally: Tally::default(),
                    ending: Ending::Exhausted,
                    obstacle: Some(obstacle),
                    locked: None,
                    share: self.share(goal, None),
                    stats: Stats { elapsed: elapsed(), ..Stats::default() },
                });
            }
        };
        job.rival = Rival::new(self.engine, self.memory, &job);
        let (placements, outset) = (&job.space.placements, self.outset(&job));
        let share = self.share(goal, outset.sharing.clone());
        let (mut tally, ending) = self.drive_from(&job, outset, start, sink);
        job.rival.iter().filter(|_| ending == Ending::Exhausted).try_for_each(Rival::check_memory)?;
        let by_sat = job.is_sat_alone() || (tally.is_rivals && ending != Ending::Stopped);
        let locked =
            tally.locked.take().map(|pieces| self.solution(placements, Found { pieces, plan: None, class: None }));
        let stats = Stats {
            engine: if by_sat { Engine::Sat } else { Engine::DepthFirst },
            placements: placements.len().into(),
            nodes: tally.nodes,
            elapsed: elapsed(),
        };
        Ok(Run { tally, ending, obstacle: None, locked, share, stats })
    }

    pub(super) fn solution(&self, placements: &Placements, found: Found) -> Solution {
        let pieces = found.pieces.into_iter().map(|(piece, placement)| (piece, placements.shape(placement)));
        Solution::new(self.puzzle, pieces.collect(), found.plan)
    }
}
