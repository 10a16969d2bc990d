//! Counting: chooses the engine, and turns its totals into a result.
//!
//! Breadth-first counting either wins by a huge factor or soon drowns in states, so it is simply
//! tried: at once if its frontier is short or the tree is deep, and else for a small share of what depth-first search is
//! estimated to take.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::Instant;

use super::drive::{BETWEEN_REPORTS, Ending};
use super::engine::is_deep;
use super::solver::Run;
use super::task::{Goal, Wanted};
use super::{Engine, Progress, Solver, Stats, Totals};
use crate::assemble::{Burnside, Space, Tabulated, Unsearchable};
use crate::model::{Count, Counts, Diagnostic};
use polyburr_engine::breadth::{Allowance, Halt, Position};

/// With no more cubes in all placements, a look at the frontier takes no time to speak of.
const FEW_CUBES: u64 = 500_000;
/// A frontier is short if it bounds the work by this much. Few problems come near their bound.
const SHORT_FRONTIER: f64 = 1e9;
/// The work for a short frontier: about what planning a depth-first search may take.
const FIRST_TRY: u64 = 20_000_000;
/// So many pieces with no twin make a long frontier by themselves, so the look waits for the estimate.
const MANY_SINGLES: usize = 7;
/// Less work than this would not pay for preparing.
const LEAST_TRY: u64 = 20_000;
/// The least and the most work for each node that depth-first search is likely to have. A state takes
/// the time of one to ten nodes.
const SHARES: (f64, f64) = (0.001, 0.5);
/// The cubes of placements that are worth preparing, for each such node.
const CUBES_PER_NODE: f64 = 0.05;
/// About the share of its bound that the work comes to.
const SHARE_OF_BOUND: f64 = 0.01;
/// What preparing takes, for each cube of each placement.
const BYTES_PER_CUBE: usize = 64;

impl Solver<'_> {
    /// Counts the assemblies, and if asked the solutions and their levels.
    ///
    /// # Errors
    /// If the pieces have too many placements to hold, the engine cannot do what is asked, or a checkpoint is of
    /// something else.
    pub fn count(&self) -> Result<Totals, Diagnostic> {
        let (goal, start) = (self.goal(Wanted::Counts), Instant::now());
        self.engine.check(goal)?;
        if self.long.is_set() {
            return self.count_depth_first(self.long_space(goal, start)?, goal, start);
        }
        let prepare = |cubes: u64| Burnside::new(self.puzzle, cubes.min((self.memory / BYTES_PER_CUBE) as u64));
        let is_auto = self.engine == Engine::Auto && !goal.disassemble;
        let singles = self.puzzle.kinds().iter().filter(|kind| kind.max == 1 && !kind.placed).count();
        let (burnside, first_try) = match self.engine {
            Engine::BreadthFirst => (prepare(u64::MAX), u64::MAX),
            _ if is_auto && singles < MANY_SINGLES => (prepare(FEW_CUBES), FIRST_TRY),
            _ => (None, 0),
        };
        let is_due = |burnside: &&Burnside| !is_auto || is_deep(self.puzzle) || burnside.most_work() <= SHORT_FRONTIER;
        let at_once = burnside.as_ref().filter(is_due);
        if let Some(totals) = at_once.and_then(|burnside| self.count_breadth_first(burnside, first_try, start)) {
            return Ok(totals);
        }
        let space = self.space(goal, start);
        if is_auto
            && !self.controls.say_stop(start)
            && let Ok(space) = &space
        {
            let least = (space.nodes * SHARES.0) as u64;
            let burnside =
                burnside.or_else(|| (least >= LEAST_TRY).then(|| prepare((space.nodes * CUBES_PER_NODE) as u64))?);
            let try_it = |burnside: Burnside| {
                // It gets more as its likely work comes near to that of depth-first search.
                let promise = space.nodes / (1.0 + SHARE_OF_BOUND * burnside.most_work());
                self.count_breadth_first(&burnside, (space.nodes * promise.clamp(SHARES.0, SHARES.1)) as u64, start)
            };
            if let Some(totals) = burnside.and_then(try_it) {
                return Ok(totals);
            }
        }
        self.count_depth_first(space, goal, start)
    }

    fn count_depth_first(
        &self,
        space: Result<Space, Unsearchable>,
        goal: Goal,
        start: Instant,
    ) -> Result<Totals, Diagnostic> {
        let Run { tally, ending, obstacle, share, stats, .. } =
            self.search(space, goal, start, &mut |_, _| ControlFlow::Continue(()))?;
        Ok(Totals { obstacle, share, ..Totals::of(tally, goal.disassemble, ending == Ending::Stopped, stats) })
    }

    /// `None` if that is out of reach.
    fn count_breadth_first(&self, burnside: &Burnside, work: u64, start: Instant) -> Option<Totals> {
        let next_report = Cell::new(start.elapsed() + BETWEEN_REPORTS);
        let watch = |Position { share_of_steps, states }| {
            if let Some(on_progress) = self.controls.on_progress.filter(|_| start.elapsed() >= next_report.get()) {
                let (share_done, partial_fillings) = (Some(share_of_steps), Some(states));
                on_progress(&Progress {
                    elapsed: start.elapsed(),
                    share_done,
                    partial_fillings,
                    ..Progress::default()
                });
                next_report.set(start.elapsed() + BETWEEN_REPORTS);
            }
            self.controls.say_stop(start)
        };
        let allowance = Allowance { work, bytes: self.memory, threads: self.controls.threads, watch: &watch };
        let Tabulated { counts, stopped, work } = match burnside.count(allowance) {
            Ok(tabulated) => tabulated,
            Err(Halt::OutOfReach) => return None,
            Err(Halt::Stopped) => {
                let none = || Some(Count::default());
                let counts = Counts { fixed: Count::default(), up_to_rotation: none(), up_to_mirror: none() };
                Tabulated { counts, stopped: true, work: 0 }
            }
        };
        // A count of none comes with the reason that `solve` would give.
        let reason = (!stopped && counts.fixed == 0).then(|| self.space(self.goal(Wanted::Few(1)), start));
        let placements = burnside.placements.len().into();
        Some(Totals {
            complete: !stopped,
            assemblies: counts,
            solutions: None,
            levels: BTreeMap::new(),
            undecided: 0,
            stopped,
            obstacle: if let Some(Err(Unsearchable::Impossible(obstacle))) = reason { Some(obstacle) } else { None },
            share: None,
            stats: Stats { engine: Engine::BreadthFirst, placements, nodes: work, elapsed: start.elapsed() },
        })
    }
}
