//! The SAT engine's part in a search for solutions.
//!
//! It is one more task in the rounds, which searches everything by itself. So it shares their
//! threads and limits, and its results have a fixed place in their order. Whichever engine comes to
//! its end first ends the search.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Engine;
use super::engine::is_deep;
use super::task::{Report, Task, Wanted};
use super::worker::{Job, Worker};
use crate::assemble::lean_problem;
use crate::model::Diagnostic;
use polyburr_engine::sat::{Formula, Outcome, Search};

/// Most puzzles are solved within so many rounds, and never pay for a formula.
const IDLE_TURNS: i64 = 4;
/// A turn's work, in slices of depth-first search, of which a round has about 32. It is more where
/// that is likely to get lost: in a huge tree, or in a deep one, of which probes make too little.
const SLICES_PER_TURN: (i64, i64) = (2, 16);
const ENDLESS_NODES: f64 = 1e11;
/// In the units of depth-first search.
const WORK_PER_PROPAGATION: i64 = 120;
const WORK_PER_CUBE: i64 = 700;
const WORK_PER_PLACEMENT_TRIED: i64 = 15;
/// In the formula and the solver together.
const BYTES_PER_LITERAL: usize = 32;

pub struct Rival {
    /// Whether there is no depth-first search beside it.
    pub is_alone: bool,
    turn_work: i64,
    most_literals: usize,
    state: Mutex<State>,
}

struct State {
    /// The work that it may still do. It cannot pause at will, so it runs into debt.
    credit: i64,
    phase: Phase,
}

enum Phase {
    SavingUp,
    Searching(Box<Search>),
    OutOfMemory,
}

impl Rival {
    /// `None` if the SAT engine has no part in this search.
    pub fn new(engine: Engine, memory: usize, job: &Job) -> Option<Self> {
        let Job { puzzle, space, goal, .. } = job;
        let is_alone = engine == Engine::Sat;
        let helps = engine == Engine::Auto && matches!(goal.wanted, Wanted::Few(_)) && space.cases() > 0;
        (cfg!(feature = "sat") && (is_alone || helps)).then(|| {
            let may_get_lost = space.nodes >= ENDLESS_NODES || is_deep(puzzle);
            let turn_work = job.slice_work() as i64 * if may_get_lost { SLICES_PER_TURN.1 } else { SLICES_PER_TURN.0 };
            let credit = -IDLE_TURNS * turn_work - WORK_PER_CUBE * space.placements.cubes() as i64;
            let state = Mutex::new(State { credit, phase: Phase::SavingUp });
            Self { is_alone, turn_work, most_literals: memory / BYTES_PER_LITERAL, state }
        })
    }

    pub fn take_turn(&self, job: &Job, worker: &mut Worker) -> Report {
        let State { credit, phase } = &mut *self.lock();
        let mut report = Report { rest: Some(Task::RIVAL), ..Report::default() };
        report.tally.is_rivals = true;
        *credit = self.turn_work + if self.is_alone { 0 } else { (*credit).min(0) };
        while *credit > 0 && report.rest.is_some() && !job.halted.load(Relaxed) {
            match phase {
                Phase::SavingUp => *phase = self.begin(job).map_or(Phase::OutOfMemory, Phase::Searching),
                Phase::Searching(search) if search.literals > self.most_literals => *phase = Phase::OutOfMemory,
                Phase::Searching(search) => advance(search, job, worker, &mut report, credit),
                Phase::OutOfMemory if self.is_alone => report.rest = None,
                Phase::OutOfMemory => break,
            }
        }
        report
    }

    /// Fails if a search that seems to have come to its end has really run out of memory.
    pub fn check_memory(&self) -> Result<(), Diagnostic> {
        if self.is_alone && matches!(self.lock().phase, Phase::OutOfMemory) {
            return Err(Diagnostic::too_large("the formula of the sat engine has outgrown the memory budget")
                .with_hint("give it more memory, or use the auto or depth-first engine"));
        }
        Ok(())
    }

    fn begin(&self, job: &Job) -> Option<Box<Search>> {
        let placements = Some(&job.space.placements).filter(|all| all.cubes() <= self.most_literals as u64)?;
        let formula = Formula::new(&lean_problem(job.puzzle, placements), self.most_literals)?;
        Search::new(&formula, job.halted.clone()).map(Box::new)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn advance(search: &mut Search, job: &Job, worker: &mut Worker, report: &mut Report, credit: &mut i64) {
    let before = search.effort();
    match search.advance() {
        Outcome::Cover(cover) => {
            // The worker ends a turn by claiming all the work there is.
            *credit -= worker.examine(&cover, report).min(credit.unsigned_abs()) as i64;
            *credit -= rule_out_class(search, job, &cover);
        }
        Outcome::Exhausted => report.rest = None,
        Outcome::Paused => {}
    }
    let after = search.effort();
    *credit -= WORK_PER_PROPAGATION * (after.propagations - before.propagations) as i64;
    report.tally.nodes += after.decisions - before.decisions;
}

/// So each class comes up once, whether it is a solution or locked. Returns the work.
fn rule_out_class(search: &mut Search, Job { puzzle, space, .. }: &Job, cover: &[u32]) -> i64 {
    // With ranges, one assembly can be part of another.
    let has_ranges = puzzle.kinds().iter().any(|kind| kind.min < kind.max);
    let images = space.images(cover);
    for image in &images {
        search.rule_out(image, &if has_ranges { space.placements_beside(image) } else { Vec::new() });
    }
    let tried = cover.len() + if has_ranges { space.placements.len() as usize } else { 0 };
    WORK_PER_PLACEMENT_TRIED * (images.len() * tried) as i64
}
