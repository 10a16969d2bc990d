//! The one way in which work learns that it must stop, and by which its progress gets reported.
//!
//! Nothing watches from outside. Whatever can take long asks [`Control::is_stopped`] every few milliseconds, and that
//! call looks at the time limit and the caller's signal, and makes a progress report if one is due. So a stop needs
//! no second thread, and this is the only place where a search meets the clock.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread::{self, ThreadId};
use std::time::Duration;

use web_time::Instant;

const BETWEEN_REPORTS: Duration = Duration::from_millis(250);
/// The steps of a loop between two checks, where a step takes some nanoseconds.
const STEPS_BETWEEN_CHECKS: usize = 1 << 16;

/// Work was given up because its [`Control`] said so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// Why work that has limits of its own came to no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// It needs more work or memory than is worth giving it.
    OutOfReach,
    Stopped,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// Says whether to stop. It is asked often, and from any thread.
pub type Signal<'a> = &'a (dyn Fn() -> bool + Sync);

/// The stop, the time limit, the progress reports and the threads of some work.
///
/// A phase makes a [`child`](Self::child) to report in its own terms, or to call off its own threads. A child stops
/// when its parent does, and never the other way round. Once stopped, a control stays stopped.
pub struct Control<'a> {
    threads: usize,
    /// `None` if the clock is never to be read.
    start: Option<Instant>,
    time_limit: Option<Duration>,
    signal: Option<Signal<'a>>,
    parent: Option<&'a Control<'a>>,
    /// How long to go on after the parent has stopped, and when that was first noticed.
    grace: Option<(Duration, OnceLock<Duration>)>,
    reporter: Option<Reporter<'a>>,
    stopped: AtomicBool,
}

struct Reporter<'a> {
    report: &'a (dyn Fn() + Sync),
    /// The only thread that reports.
    thread: ThreadId,
    /// When the next report is due, in milliseconds from the start.
    due: AtomicU64,
}

impl<'a> Control<'a> {
    /// Starts the clock.
    pub fn new(threads: usize) -> Self {
        Self { threads, start: Some(Instant::now()), ..Self::unlimited() }
    }

    /// For work that runs to its end on the calling thread. It has no clock.
    pub fn unlimited() -> Self {
        Self {
            threads: 1,
            start: None,
            time_limit: None,
            signal: None,
            parent: None,
            grace: None,
            reporter: None,
            stopped: AtomicBool::new(false),
        }
    }

    /// A control with this one's threads and reports, whose time counts from now.
    pub fn child(&self) -> Control<'_> {
        Control {
            threads: self.threads,
            start: self.start.map(|_| Instant::now()),
            parent: Some(self),
            ..Control::unlimited()
        }
    }

    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    #[must_use]
    pub fn with_time_limit(self, time_limit: Option<Duration>) -> Self {
        debug_assert!(time_limit.is_none() || self.start.is_some(), "a time limit needs the clock");
        Self { time_limit, ..self }
    }

    #[must_use]
    pub fn with_signal(self, signal: Signal<'a>) -> Self {
        Self { signal: Some(signal), ..self }
    }

    /// Lets a child go on for this long after its parent has stopped.
    #[must_use]
    pub fn with_grace(self, grace: Duration) -> Self {
        Self { grace: Some((grace, OnceLock::new())), ..self }
    }

    /// Has `report` called on this thread a few times a second, in place of the parent's reports.
    /// It must not ask this control whether to stop.
    #[must_use]
    pub fn with_reports(self, report: &'a (dyn Fn() + Sync)) -> Self {
        let due = AtomicU64::new(milliseconds(self.elapsed() + BETWEEN_REPORTS));
        Self { reporter: Some(Reporter { report, thread: thread::current().id(), due }), ..self }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn elapsed(&self) -> Duration {
        self.start.map_or(Duration::ZERO, |start| start.elapsed())
    }

    /// Stops this control and its children.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Also reports progress if that is due, so hold no lock that a report needs.
    pub fn is_stopped(&self) -> bool {
        self.report_if_due();
        self.must_stop()
    }

    /// [`is_stopped`](Self::is_stopped), for use with `?`.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.is_stopped() { Err(Stopped) } else { Ok(()) }
    }

    /// For a loop whose steps are too short to check after each.
    pub fn pacer(&self) -> Pacer<'_> {
        Pacer { control: self, steps: 0 }
    }

    fn must_stop(&self) -> bool {
        if self.stopped.load(Relaxed) {
            return true;
        }
        let is_past_grace = || {
            let is_past = |(grace, since): &(Duration, OnceLock<_>)| {
                *since.get_or_init(|| self.elapsed()) + *grace <= self.elapsed()
            };
            self.grace.as_ref().is_none_or(is_past)
        };
        let must_stop = self.signal.is_some_and(|signal| signal())
            || self.time_limit.is_some_and(|limit| self.elapsed() >= limit)
            || (self.parent.is_some_and(Self::must_stop) && is_past_grace());
        if must_stop {
            self.stop();
        }
        must_stop
    }

    fn report_if_due(&self) {
        let Some(Reporter { report, thread, due }) = &self.reporter else {
            return self.parent.into_iter().for_each(Self::report_if_due);
        };
        if milliseconds(self.elapsed()) >= due.load(Relaxed) && thread::current().id() == *thread {
            report();
            due.store(milliseconds(self.elapsed() + BETWEEN_REPORTS), Relaxed);
        }
    }
}

/// Counts the steps of a loop, and checks its control once in a while.
pub struct Pacer<'a> {
    control: &'a Control<'a>,
    steps: usize,
}

impl Pacer<'_> {
    /// Takes note of so many steps, each of some nanoseconds.
    #[inline]
    pub fn after(&mut self, steps: usize) -> Result<(), Stopped> {
        self.steps += steps;
        if self.steps < STEPS_BETWEEN_CHECKS {
            return Ok(());
        }
        self.steps = 0;
        self.control.check()
    }
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_reaches_children_but_not_parents_and_is_never_taken_back() {
        let flag = AtomicBool::new(false);
        let signal = || flag.load(Relaxed);
        let parent = Control::new(1).with_signal(&signal);
        let (called_off, child) = (parent.child(), parent.child());
        called_off.stop();
        assert!(called_off.is_stopped() && !parent.is_stopped() && !child.is_stopped());
        flag.store(true, Relaxed);
        assert!(child.is_stopped());
        flag.store(false, Relaxed);
        assert!(parent.is_stopped() && parent.child().is_stopped());
    }

    #[test]
    fn grace_delays_only_the_parents_stop() {
        let parent = Control::new(1).with_time_limit(Some(Duration::ZERO));
        let patient = parent.child().with_grace(Duration::from_secs(3600));
        assert!(parent.is_stopped() && !patient.is_stopped());
        assert!(parent.child().with_grace(Duration::ZERO).is_stopped());
        patient.stop();
        assert!(patient.is_stopped());
    }
}
