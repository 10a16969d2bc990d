//! Invents puzzles: cuts a target into pieces that have just one solution, of a high level.
//!
//! The annealing is [`polyburr_engine::design`]. Here a [`Brief`] becomes its rules, [`teams`] decide what it tries
//! next, and each [`trial`] also counts solutions. Whatever seems better than the best so far is solved afresh by the
//! ordinary solver, and replayed by the verifier, before anyone is told of it.

mod brief;
mod setup;
mod teams;
mod trial;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use polyburr_engine::{Control, Signal, parallel};

use crate::model::{Diagnostic, Document, Puzzle, Solution, ordered_by_key};
use crate::run::{Progress, Solver, Sort, Status, Totals};
pub use brief::Brief;
use setup::Setup;
use teams::Teams;
use trial::{Candidate, Worker};

/// A puzzle that meets a [`Brief`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// The kept pieces come first.
    pub puzzle: Puzzle,
    /// Its solution, or the easiest of them, with the moves.
    pub solution: Solution,
    /// The solver's count of it.
    pub totals: Totals,
    /// The round in which it was found. With so many [`rounds`](Designer::rounds), the same seed finds it again.
    pub round: u64,
}

impl Design {
    /// That of its easiest solution.
    pub fn level(&self) -> u32 {
        self.solution.plan().map_or(0, |plan| plan.level())
    }

    /// A document with the puzzle, its counts and these notes, credited to polyburr.
    ///
    /// # Errors
    /// As for [`Document::from_puzzle`].
    pub fn document(&self, notes: &str) -> Result<Document, Diagnostic> {
        let mut document = Document::from_puzzle(&self.puzzle)?;
        (document.designer, document.notes) = ("polyburr".to_owned(), notes.to_owned());
        let (known, Totals { assemblies, solutions, levels, .. }) =
            (&mut document.problems[0].known, self.totals.clone());
        (known.assemblies, known.solutions, known.levels) = (Some(assemblies), solutions, levels);
        Ok(document)
    }
}

/// Searches for designs. A seed and a number of rounds give the same ones on any machine and any number of threads.
///
/// ```
/// use polyburr::{Brief, Designer, Shape};
///
/// let mut brief = Brief::new(Shape::cuboid(4, 4, 4)?, 3);
/// (brief.holes, brief.level) = (Some(1..=1), Some(3));
/// let design = Designer::new(&brief).rounds(100).design()?.expect("level 3 is soon found");
/// assert_eq!(design.level(), 3);
/// # Ok::<(), polyburr::Diagnostic>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Designer<'a> {
    brief: &'a Brief,
    seed: u64,
    rounds: u64,
    threads: usize,
    time_limit: Option<Duration>,
    stop_flag: Option<&'a AtomicBool>,
    stop_signal: Option<Signal<'a>>,
    on_progress: Option<&'a (dyn Fn(&Progress) + Sync)>,
}

impl<'a> Designer<'a> {
    /// A designer with the seed 1 that uses all cores. Unless it reaches the brief's level, or one that nothing can
    /// pass, it goes on until it is stopped.
    pub fn new(brief: &'a Brief) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let (time_limit, stop_flag, stop_signal, on_progress) = Default::default();
        Self { brief, seed: 1, rounds: u64::MAX, threads, time_limit, stop_flag, stop_signal, on_progress }
    }

    /// Each seed leads to other designs.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Ends the search after so many rounds. Each is a fixed amount of work, of some tenths of a second on one core.
    pub fn rounds(self, rounds: u64) -> Self {
        Self { rounds, ..self }
    }

    /// Sets the number of threads, of which a round can keep 32 busy.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// See [`Solver::time_limit`].
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// See [`Solver::stop_on`].
    pub fn stop_on(self, flag: &'a AtomicBool) -> Self {
        Self { stop_flag: Some(flag), ..self }
    }

    /// See [`Solver::stop_when`].
    pub fn stop_when(self, signal: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { stop_signal: Some(signal), ..self }
    }

    /// See [`Solver::on_progress`].
    pub fn on_progress(self, report: &'a (dyn Fn(&Progress) + Sync)) -> Self {
        Self { on_progress: Some(report), ..self }
    }

    /// The best design found, if any is.
    ///
    /// # Errors
    /// If the brief is past a limit, or it is clear that nothing can meet it.
    pub fn design(&self) -> Result<Option<Design>, Diagnostic> {
        self.design_each(|_| ControlFlow::Continue(()))
    }

    /// As [`design`](Self::design), and shows each better design to `sink`, which can say stop.
    ///
    /// # Errors
    /// As for [`design`](Self::design).
    pub fn design_each(&self, mut sink: impl FnMut(&Design) -> ControlFlow<()>) -> Result<Option<Design>, Diagnostic> {
        let signal =
            || self.stop_flag.is_some_and(|flag| flag.load(Relaxed)) || self.stop_signal.is_some_and(|it| it());
        let control = Control::new(self.threads).with_time_limit(self.time_limit).with_signal(&signal);
        self.design_under(&control, &mut sink)
    }

    pub(crate) fn design_under(
        &self,
        control: &Control,
        sink: &mut dyn FnMut(&Design) -> ControlFlow<()>,
    ) -> Result<Option<Design>, Diagnostic> {
        let (setup, rounds_done) = (Setup::new(self.brief)?, AtomicU64::new(0));
        let report = || {
            let progress = Progress::counting(control, rounds_done.load(Relaxed), "round");
            self.on_progress.iter().for_each(|report| report(&progress));
        };
        let control = &control.child().with_reports(&report);
        let mut workers = Vec::from_iter((0..control.threads().min(teams::TRIALS)).map(|_| Worker::new(&setup)));
        let (mut teams, mut best) = (Teams::new(self.seed), None::<Design>);
        for round in 1..=self.rounds {
            let to_beat = best.as_ref().map_or(0, Design::level);
            let run = |worker: &mut Worker, assignment| worker.run(assignment, (round, to_beat), control);
            let results = parallel::map(&mut workers, teams.assignments(), run);
            // Half a round would depend on the clock.
            if control.is_stopped() {
                break;
            }
            let better = results.iter().flatten().filter(|candidate| candidate.meets_brief_at() > to_beat);
            let better = ordered_by_key(better, |candidate| std::cmp::Reverse(candidate.meets_brief_at()));
            if let Some(design) = better.into_iter().find_map(|candidate| confirm(&setup, candidate, round, control)) {
                let design = best.insert(design);
                if sink(design).is_break() || design.level() == setup.rules.highest_level {
                    break;
                }
            }
            teams.take_in(results);
            rounds_done.store(round, Relaxed);
        }
        Ok(best)
    }
}

/// `None` if it was stopped, or the solver or the verifier disagrees with the trial.
fn confirm(setup: &Setup, candidate: &Candidate, round: u64, control: &Control) -> Option<Design> {
    let puzzle = setup.puzzle(&candidate.cutting, &candidate.kept_as).ok()?;
    let solver = Solver::new(&puzzle).threads(control.threads()).disassemble(true);
    let totals = crate::run::post::at_once(solver.count_under(control)).ok().filter(|totals| totals.complete)?;
    let mut answer = solver.sort(Sort::HighestLongLevel).all().solve_under(control).ok()?;
    let solution = answer.solutions.pop().filter(|_| answer.status == Status::Solved)?;
    // The solver may have turned the whole, and with it a piece that was to stay in its place.
    let solution = match setup.solutions {
        1 if setup.has_piece_in_place => {
            let assembly =
                Solution::from_shapes(&puzzle, setup.shapes(&candidate.cutting, &candidate.kept_as).enumerate());
            solver.take_apart(&assembly.ok()?).ok()?.solutions.pop()?
        }
        _ => solution,
    };
    let design = Design { puzzle, solution, totals, round };
    let is_confirmed = design.totals.levels.values().sum::<u64>() == setup.solutions
        && design.level() == candidate.meets_brief_at()
        && design.solution.verify(&design.puzzle).is_ok();
    debug_assert!(is_confirmed, "a trial has misjudged a design");
    is_confirmed.then_some(design)
}
