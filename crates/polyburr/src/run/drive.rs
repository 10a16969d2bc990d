//! The calling thread's part: starts the workers, passes on results, and watches the limits.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::pool::{Order, Pool, Slot};
use super::progress::{Estimator, Progress};
use super::tally::{Sets, Tally};
use super::task::{Found, Frontier, Pending, Report, Task, Wanted};
use super::worker::{Job, Worker};
use polyburr_engine::cover::on_roomy_stack;

/// How soon a limit or a stop is noticed.
const PATIENCE: Duration = Duration::from_millis(20);
/// How long a stop waits for the slices under way, if they can be saved. So even brief runs get somewhere.
const GRACE: Duration = Duration::from_secs(2);
pub const BETWEEN_REPORTS: Duration = Duration::from_millis(250);

/// What may cut a search short, and who is told how it goes.
#[derive(Clone, Copy)]
pub struct Controls<'a> {
    pub threads: usize,
    pub time_limit: Option<Duration>,
    /// Stops a search in rounds after about so many nodes, at the same point on every machine.
    pub nodes: Option<u64>,
    pub stop: Option<&'a AtomicBool>,
    pub on_progress: Option<&'a (dyn Fn(&Progress) + Sync)>,
}

impl Controls<'_> {
    pub fn say_stop(&self, start: Instant) -> bool {
        self.time_limit.is_some_and(|limit| start.elapsed() >= limit)
            || self.stop.is_some_and(|flag| flag.load(Relaxed))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The whole search is done.
    Exhausted,
    /// The sink wanted no more.
    Satisfied,
    Stopped,
    /// Too many analyses were undecided.
    GivenUp,
}

/// What a search hands on.
pub enum Output {
    Solution(Found),
    /// Totals to add to those handed on before.
    Sets(Sets),
    /// A point to resume from, which follows on all that was handed on before.
    Frontier(Frontier),
}

pub type Sink<'a> = &'a mut dyn FnMut(Output) -> ControlFlow<()>;

/// Searches on from a frontier. With `save_every`, it hands on a new one that often, and at the end.
pub fn drive(
    job: &Job,
    from: Frontier,
    controls: Controls,
    start: Instant,
    save_every: Option<Duration>,
    sink: Sink,
) -> (Tally, Ending) {
    let order = if matches!(job.goal.wanted, Wanted::Few(_)) { Order::Rounds } else { Order::DepthFirst };
    let (nodes_before, window) = (from.tally.nodes, 16 + 4 * controls.threads);
    let pool = Pool::new(from.tally, slots(job, from.pending), order, window, save_every == Some(Duration::ZERO));
    let mut ending = std::thread::scope(|scope| {
        let _halt = HaltOnDrop(job, &pool);
        scope.spawn(|| on_roomy_stack(|| work(job, &pool)));
        for _ in 1..controls.threads {
            // If the system has no more threads to give, fewer will do the same work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || on_roomy_stack(|| work(job, &pool)));
        }
        Supervisor { job, pool: &pool, controls, start, sink }.run(save_every, Estimator::new(&job.space, nodes_before))
    });
    // What waits there depends on the threads, so a limit on nodes must leave it.
    let salvages = ending == Ending::Stopped && controls.nodes.is_none();
    if salvages && pool.salvage().into_iter().map(Output::Solution).try_for_each(&mut *sink).is_break() {
        ending = Ending::Satisfied;
    }
    if pool.sets().is_some_and(|sets| sink(Output::Sets(sets)).is_break()) {
        ending = Ending::Stopped;
    }
    (pool.snapshot().0, ending)
}

fn slots(job: &Job, pending: Vec<Pending>) -> VecDeque<Slot> {
    let slot = |pending| match pending {
        Pending::Task(task) => Slot::Waiting(task),
        Pending::Solutions(assemblies) => on_roomy_stack(|| {
            let mut worker = Worker::new(job);
            let found = assemblies.iter().map(|assembly| worker.recall(assembly)).collect();
            Slot::Done(Box::new(Report { found, ..Report::default() }))
        }),
    };
    let depth_first = pending.into_iter().filter(|_| !job.is_sat_alone()).map(slot);
    depth_first.chain(job.rival.iter().map(|_| Slot::Waiting(Task::RIVAL))).collect()
}

fn work(job: &Job, pool: &Pool) {
    let _halt = HaltOnDrop(job, pool);
    let mut worker = None;
    while let Some((task, ticket)) = pool.take() {
        pool.finish(ticket, worker.get_or_insert_with(|| Worker::new(job)).work_on(&task));
    }
}

struct Supervisor<'a> {
    job: &'a Job<'a>,
    pool: &'a Pool,
    controls: Controls<'a>,
    start: Instant,
    sink: Sink<'a>,
}

impl Supervisor<'_> {
    fn run(mut self, save_every: Option<Duration>, mut estimator: Estimator) -> Ending {
        let (mut saved, mut reported, mut stopped) = (Instant::now(), Instant::now(), None);
        loop {
            let found = self.pool.collect(PATIENCE);
            let is_exhausted = found.is_none();
            if found.into_iter().flatten().map(Output::Solution).try_for_each(&mut *self.sink).is_break() {
                return Ending::Satisfied;
            }
            if self.pool.sets().is_some_and(|sets| (self.sink)(Output::Sets(sets)).is_break()) {
                return Ending::Stopped;
            }
            let mut ending = if is_exhausted { Some(Ending::Exhausted) } else { self.limit_reached() };
            if ending == Some(Ending::Stopped) && save_every.is_some() && self.pool.wind_down() {
                ending = ending.filter(|_| stopped.get_or_insert_with(Instant::now).elapsed() >= GRACE);
            }
            if save_every.is_some_and(|every| ending.is_some() || saved.elapsed() >= every) {
                if self.save().is_break() {
                    return Ending::Stopped;
                }
                saved = Instant::now();
            }
            if let Some(ending) = ending {
                return ending;
            }
            if let Some(on_progress) = self.controls.on_progress.filter(|_| reported.elapsed() >= BETWEEN_REPORTS) {
                on_progress(&self.progress(&mut estimator));
                reported = Instant::now();
            }
        }
    }

    fn limit_reached(&self) -> Option<Ending> {
        let Self { job, pool, controls, start, .. } = *self;
        let is_out_of_nodes = controls.nodes.is_some_and(|most| pool.nodes() > most);
        if controls.say_stop(start) || job.halted.load(Relaxed) || is_out_of_nodes {
            return Some(Ending::Stopped);
        }
        job.goal.most_undecided.is_some_and(|most| pool.undecided() >= most).then_some(Ending::GivenUp)
    }

    /// The slices under way are saved as not begun. So a frontier holds whole slices only, and a resumed search
    /// makes the same cuts, and finds things in the same order, as an unbroken one.
    fn save(&mut self) -> ControlFlow<()> {
        let (frontier, sets) = self.pool.frontier();
        (self.sink)(Output::Sets(sets))?;
        // Only a panic halts the job this early, and that cuts the other threads' slices short.
        if self.job.halted.load(Relaxed) { ControlFlow::Break(()) } else { (self.sink)(Output::Frontier(frontier)) }
    }

    fn progress(&self, estimator: &mut Estimator) -> Progress {
        let (tally, open) = self.pool.snapshot();
        let shares = estimator.shares(tally.nodes, &open);
        Progress {
            elapsed: self.start.elapsed(),
            assemblies: tally.assemblies.up_to_mirror,
            solutions: self.job.goal.disassemble.then_some(tally.solutions.up_to_mirror),
            states: self.job.states.load(Relaxed),
            sat_decisions: self.job.is_sat_alone().then_some(tally.nodes),
            share_done: shares.map(|shares| shares.0),
            share_before: shares.map_or(0.0, |shares| shares.1),
            ..Progress::default()
        }
    }
}

/// Whichever thread leaves first, by a panic too, lets the others go.
struct HaltOnDrop<'a>(&'a Job<'a>, &'a Pool);

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        self.1.close();
        self.0.halted.store(true, Relaxed);
    }
}
