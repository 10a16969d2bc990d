//! Predicts a count, and the time that it takes, from many [`probes`](super::probes).
//!
//! Their mean is unbiased. Their scatter gives the range, which is too narrow where most of the count lies in branches
//! that no probe has met.

use polyburr_engine::{Control, Stopped, parallel};

use super::LongRun;
use super::node::case_sizes;
use super::probes::{Prober, Series, counts};
use crate::assemble::{Obstacle, Unsearchable};
use crate::model::Diagnostic;
use crate::run::Solver;
use crate::search::{Job, Subtree, Tally, Wanted, Worker};

/// Each series has its own seed and its own counted work, so threads do not change the counts.
const SERIES: u32 = 16;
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
        let solver = Self { long: LongRun::default(), work_limit: None, ..*self };
        let (goal, threads) = (solver.goal(Wanted::Counts), self.threads);
        let found = self.controlled(|control| {
            let prepared = solver.prepare(solver.placements(control)?, goal, control)?;
            // The times are those of one core, so no analysis may take threads for itself.
            let (job, control) = (Job::new(self.puzzle, &prepared, goal), control.child().with_threads(1));
            Ok(count_if_small(&job, &control).map_or_else(|| sample(&job, threads, &control), Ok)?)
        });
        let found = match found {
            Ok(found) => found,
            Err(Unsearchable::Refused(diagnostic)) => return Err(diagnostic),
            Err(Unsearchable::Stopped) => Estimate { stopped: true, ..Estimate::from_series(&[]) },
            Err(Unsearchable::Impossible(obstacle)) => {
                Estimate { obstacle: Some(obstacle), ..Estimate::of(Default::default(), Guess::default()) }
            }
        };
        Ok(Estimate { solutions: found.solutions.filter(|_| goal.disassemble), threads, ..found })
    }
}

impl Estimate {
    fn of([a, b, c, d, e, f]: [Guess; 6], core_seconds: Guess) -> Self {
        Self { assemblies: [a, b, c], solutions: Some([d, e, f]), core_seconds, ..Self::default() }
    }

    fn from_series(all: &[Series]) -> Self {
        let probes = || all.iter().flat_map(|series| &series.counts);
        let mut guesses: [Guess; 6] = std::array::from_fn(|at| Guess::mean_of(probes().map(|counts| counts[at])));
        // Any assembly whose analysis outgrew the memory may be a solution.
        if all.iter().any(|series| series.undecided > 0) {
            guesses[3..].iter_mut().for_each(|solutions| solutions.high = f64::INFINITY);
        }
        let seconds = Guess::mean_of(all.iter().filter_map(|series| series.seconds));
        Self { probes: probes().count() as u64, ..Self::of(guesses, seconds) }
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

fn count_if_small(job: &Job, control: &Control) -> Option<Estimate> {
    let (mut subtrees, mut worker) = (Subtree::all(job.prepared), Worker::new(job, control));
    let (start, mut tally, mut spent) = (control.elapsed(), Tally::default(), 0_u64);
    while let Some(subtree) = subtrees.pop() {
        let report = worker.search(&subtree, job.slice_work());
        tally.add(report.tally);
        subtrees.extend(report.rest.and_then(|rest| rest.subtree().cloned()));
        spent = spent.saturating_add(report.work);
        if control.is_stopped() || tally.undecided > 0 || (spent > LITTLE_WORK && !subtrees.is_empty()) {
            return None;
        }
    }
    Some(Estimate::of(counts(&tally).map(Guess::exactly), Guess::exactly((control.elapsed() - start).as_secs_f64())))
}

fn sample(job: &Job, threads: usize, control: &Control) -> Result<Estimate, Stopped> {
    let cases = case_sizes(job.prepared, &mut job.prepared.cover.walker(), control)?;
    let mut probers: Vec<Option<Prober>> = (0..threads).map(|_| None).collect();
    let all = parallel::map(&mut probers, 1..SERIES + 1, |prober, seed| {
        prober.get_or_insert_with(|| Prober::new(job, &cases, control)).series(seed.into())
    });
    Ok(Estimate { stopped: control.is_stopped(), ..Estimate::from_series(&all) })
}
