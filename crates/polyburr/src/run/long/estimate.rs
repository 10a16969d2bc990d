//! Predicts a count, and the time that it takes, from many [`probes`](super::probes).
//!
//! Their mean is unbiased. Their scatter gives the range, which is too narrow where most of the count lies in branches
//! that no probe has met.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::node::case_sizes;
use super::probes::{Prober, Series, counts};
use crate::assemble::{Obstacle, Unsearchable};
use crate::model::Diagnostic;
use crate::run::Solver;
use crate::run::tally::Tally;
use crate::run::task::{Task, Wanted};
use crate::run::worker::{Job, Worker};
use polyburr_engine::cover::on_roomy_stack;

/// Each series has its own seed and its own counted work, so threads do not change the counts.
const SERIES: usize = 16;
/// A search that takes no more than this is simply done.
const LITTLE_WORK: u64 = 100_000_000;
/// The range reaches this many standard errors to each side, on a logarithmic scale.
const STANDARD_ERRORS: usize = 3;

/// The result of [`Solver::estimate`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Estimate {
    /// The assemblies: fixed, up to rotation and up to mirror.
    pub assemblies: [Guess; 3],
    /// Likewise those that come apart, if that was tested.
    pub solutions: Option<[Guess; 3]>,
    /// The time that a depth-first search takes on one core of this machine, in seconds.
    pub core_seconds: Guess,
    /// The threads that the solver has.
    pub threads: usize,
    /// The probes made. If there are none and nothing stopped them, the counts are exact.
    pub probes: u64,
    /// Whether a time limit or a stop ended the probing early.
    pub stopped: bool,
    /// Why there is no assembly, if that was clear without search.
    pub obstacle: Option<Obstacle>,
}

/// An estimated number, with the range that it probably lies in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guess {
    /// The mean of the probes.
    pub likely: f64,
    /// The lower end of the range.
    pub low: f64,
    /// The upper end. It is infinite if the probes met too little to tell.
    pub high: f64,
}

impl Default for Guess {
    /// Certainly zero.
    fn default() -> Self {
        Self { likely: 0.0, low: 0.0, high: 0.0 }
    }
}

impl Solver<'_> {
    /// Predicts what [`count`](Self::count) would find and how long it would search, in a few seconds.
    ///
    /// # Errors
    /// If the pieces have too many placements to hold.
    pub fn estimate(&self) -> Result<Estimate, Diagnostic> {
        let solver = Self { long: super::Long::default(), ..*self };
        let (start, goal, threads) = (Instant::now(), solver.goal(Wanted::Counts), self.controls.threads);
        let nothing = Estimate { solutions: goal.disassemble.then(Default::default), threads, ..Estimate::default() };
        let job = match solver.space(goal, start) {
            Ok(space) => Job::new(self.puzzle, space, goal, 1),
            Err(Unsearchable::Impossible(obstacle)) => return Ok(Estimate { obstacle: Some(obstacle), ..nothing }),
            Err(Unsearchable::TooLarge(diagnostic)) => return Err(diagnostic),
        };
        let found = std::thread::scope(|scope| {
            let sampling =
                scope.spawn(|| on_roomy_stack(|| count_if_small(&job).unwrap_or_else(|| sample(&job, threads))));
            while !sampling.is_finished() {
                job.halted.fetch_or(self.controls.say_stop(start), Relaxed);
                std::thread::sleep(Duration::from_millis(5));
            }
            sampling.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        Ok(Estimate { solutions: found.solutions.filter(|_| goal.disassemble), threads, ..found })
    }
}

impl Estimate {
    fn of([a, b, c, d, e, f]: [Guess; 6], core_seconds: Guess) -> Self {
        Self { assemblies: [a, b, c], solutions: Some([d, e, f]), core_seconds, ..Self::default() }
    }
}

impl Guess {
    fn exactly(value: f64) -> Self {
        Self { likely: value, low: value, high: value }
    }

    fn mean_of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let count = values.clone().count() as f64;
        let likely = values.clone().fold(0.0, |sum, value| sum + value) / count.max(1.0);
        if likely == 0.0 || count < 2.0 {
            return Self { likely, low: 0.0, high: f64::INFINITY };
        }
        let squares: f64 = values.map(|value| value / likely - 1.0).map(|error| error * error).sum();
        let factor: f64 = [1.0 + (squares / count / (count - 1.0)).sqrt(); STANDARD_ERRORS].iter().product();
        Self { likely, low: likely / factor, high: likely * factor }
    }
}

fn count_if_small(job: &Job) -> Option<Estimate> {
    let (mut tasks, mut worker) = (Task::all(&job.space), Worker::new(job));
    let (start, mut tally, mut spent) = (Instant::now(), Tally::default(), 0_u64);
    while let Some(task) = tasks.pop() {
        let report = worker.work_on(&task);
        tally.add(report.tally);
        tasks.extend(report.rest);
        spent = spent.saturating_add(report.work);
        if job.halted.load(Relaxed) || tally.undecided > 0 || (spent > LITTLE_WORK && !tasks.is_empty()) {
            return None;
        }
    }
    Some(Estimate::of(counts(&tally).map(Guess::exactly), Guess::exactly(start.elapsed().as_secs_f64())))
}

fn sample(job: &Job, threads: usize) -> Estimate {
    let cases = case_sizes(&job.space, &mut job.space.cover.walker());
    let mut all: [Series; SERIES] = Default::default();
    let waiting = Mutex::new(all.iter_mut().zip(1..));
    let work = || {
        let mut prober = Prober::new(job, &cases);
        let next = || waiting.lock().ok()?.next();
        std::iter::from_fn(next).for_each(|(series, seed)| *series = prober.series(seed));
    };
    std::thread::scope(|scope| {
        for _ in 1..threads.min(SERIES) {
            let _ = std::thread::Builder::new().spawn_scoped(scope, || on_roomy_stack(work));
        }
        work();
    });
    let probes = || all.iter().flat_map(|series| &series.counts);
    let mut guesses: [Guess; 6] = std::array::from_fn(|at| Guess::mean_of(probes().map(|counts| counts[at])));
    // Any assembly whose analysis outgrew the memory may be a solution.
    if all.iter().any(|series| series.undecided > 0) {
        guesses[3..].iter_mut().for_each(|solutions| solutions.high = f64::INFINITY);
    }
    let seconds = Guess::mean_of(all.iter().filter_map(|series| series.seconds));
    Estimate { probes: probes().count() as u64, stopped: job.halted.load(Relaxed), ..Estimate::of(guesses, seconds) }
}
