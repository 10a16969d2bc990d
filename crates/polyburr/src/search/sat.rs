//! The SAT engine's part in a search for solutions.
//!
//! It is one more task in the rounds, which searches everything by itself. So it shares their
//! workers and limits, and its results have a fixed place in their order. Whichever engine comes to
//! its end first ends the search.

use polyburr_engine::sat::{Formula, Outcome, SatSolver};
use polyburr_engine::{Control, Halt};

use super::job::{Job, may_get_lost};
use super::task::{Report, Task};
use super::worker::Worker;
use crate::assemble::{Placement, lean_problem};

/// Most puzzles are solved within so many rounds, and never pay for a formula.
const IDLE_TURNS: i64 = 4;
/// A turn's work, in slices of a scout, of which a round has about 32. It gets the larger share where depth-first
/// search is likely to get lost.
const SLICES_PER_TURN: (i64, i64) = (3, 24);
/// In the units of depth-first search.
const WORK_PER_PROPAGATION: i64 = 120;
const WORK_PER_CUBE: i64 = 700;
const WORK_PER_PLACEMENT_TRIED: i64 = 15;
/// In the formula and the solver together.
const BYTES_PER_LITERAL: usize = 32;

/// What the SAT engine keeps from one turn to the next.
pub struct SatSearch<'a> {
    control: &'a Control<'a>,
    /// Whether there is no depth-first search beside it.
    is_alone: bool,
    turn_work: i64,
    most_literals: usize,
    /// The work that it may still do. A solver cannot pause at will, so a turn can overdraw this, and the next turns
    /// then pass until the debt is paid. It begins in debt, by the cost of writing the formula.
    credit: i64,
    /// The classes that it has yet to meet, if that is known. It is slow to prove by itself that none is left.
    classes_left: Option<u128>,
    phase: Phase<'a>,
}

enum Phase<'a> {
    NotBegun,
    Searching(Box<SatSolver<'a>>),
    OutOfMemory,
}

impl<'a> SatSearch<'a> {
    pub fn new(job: &Job, is_alone: bool, memory: usize, control: &'a Control) -> Self {
        let turn_work = job.scout_work() as i64
            * if may_get_lost(job.puzzle, job.prepared) { SLICES_PER_TURN.1 } else { SLICES_PER_TURN.0 };
        let credit = -IDLE_TURNS * turn_work - WORK_PER_CUBE * job.prepared.placements.cubes() as i64;
        Self {
            control,
            is_alone,
            turn_work,
            most_literals: memory / BYTES_PER_LITERAL,
            credit,
            classes_left: job.goal.classes,
            phase: Phase::NotBegun,
        }
    }

    pub fn take_turn(&mut self, worker: &mut Worker) -> Report {
        let mut report = Report { rest: Some(Task::SatTurn), ..Report::default() };
        self.credit = self.turn_work + if self.is_alone { 0 } else { self.credit.min(0) };
        while self.credit > 0 && report.rest.is_some() && !report.is_cut_short {
            match &mut self.phase {
                _ if self.classes_left == Some(0) => report.rest = None,
                Phase::NotBegun => match self.begin(worker.job) {
                    Ok(solver) => self.phase = Phase::Searching(solver),
                    Err(Halt::OutOfReach) => self.phase = Phase::OutOfMemory,
                    Err(Halt::Stopped) => {}
                },
                Phase::Searching(solver) if solver.literals > self.most_literals => self.phase = Phase::OutOfMemory,
                Phase::Searching(solver) => {
                    let before = report.tally.assemblies.up_to_mirror;
                    advance(solver, worker, &mut report, &mut self.credit);
                    self.classes_left =
                        self.classes_left.map(|left| left - (report.tally.assemblies.up_to_mirror - before));
                }
                Phase::OutOfMemory if self.is_alone => report.rest = None,
                Phase::OutOfMemory => break,
            }
            report.is_cut_short |= report.rest.is_some() && self.control.is_stopped();
        }
        report
    }

    /// Whether a search that seems to have come to its end has really run out of memory.
    pub fn has_failed(&self) -> bool {
        self.is_alone && matches!(self.phase, Phase::OutOfMemory)
    }

    fn begin(&self, job: &Job) -> Result<Box<SatSolver<'a>>, Halt> {
        let placements = &job.prepared.placements;
        if placements.cubes() > self.most_literals as u64 {
            return Err(Halt::OutOfReach);
        }
        let formula =
            Formula::new(&lean_problem(job.puzzle, placements, self.control)?, self.most_literals, self.control)?;
        SatSolver::new(&formula, self.control).map(Box::new).ok_or(Halt::Stopped)
    }
}

/// Runs the solver for one stretch, and charges its work to the report and the credit.
fn advance(solver: &mut SatSolver, worker: &mut Worker, report: &mut Report, credit: &mut i64) {
    let (before, mut work) = (solver.counters(), 0);
    match solver.advance() {
        Outcome::Cover(cover) => {
            let visited = worker.examine(&cover, report);
            report.work += visited.work;
            // An analysis can end the turn, but is not the solver's doing, and leaves it no debt.
            *credit = if visited.is_enough { 0 } else { credit.saturating_sub_unsigned(visited.work).max(0) };
            work += rule_out_class(solver, worker.job, &cover);
        }
        Outcome::Exhausted => report.rest = None,
        Outcome::Paused => {}
    }
    let after = solver.counters();
    work += WORK_PER_PROPAGATION * (after.propagations - before.propagations) as i64;
    *credit -= work;
    report.work += work as u64;
    report.tally.nodes += after.decisions - before.decisions;
}

/// So each class comes up once, whether it is a solution or locked. Returns the work.
fn rule_out_class(solver: &mut SatSolver, Job { puzzle, prepared, .. }: &Job, cover: &[u32]) -> i64 {
    let options = |placements: &[Placement]| Vec::from_iter(placements.iter().map(|placement| placement.0));
    // With ranges, one assembly can be part of another.
    let has_ranges = puzzle.kinds().iter().any(|kind| kind.min < kind.max);
    let images = prepared.images(cover);
    for image in &images {
        let beside = if has_ranges { prepared.placements_beside(image) } else { Vec::new() };
        solver.rule_out(&options(image), &options(&beside));
    }
    let tried = cover.len() + if has_ranges { prepared.placements.len() as usize } else { 0 };
    WORK_PER_PLACEMENT_TRIED * (images.len() * tried) as i64
}
