//! The driver that has threads of its own do the slices, while the calling thread supervises.

use std::ops::ControlFlow::Break;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use polyburr_engine::Control;

use super::{Supervisor, lock};
use crate::search::{Ending, Report, Scheduler, Task, Ticket};

/// How often the supervisor looks at the stop and the time while no result comes.
const PATIENCE: Duration = Duration::from_millis(20);

/// The scheduler, and the means to wait for it.
struct Pool<'a> {
    scheduler: &'a Mutex<Scheduler>,
    slices: &'a Control<'a>,
    has_work: Condvar,
    needs_attention: Condvar,
    /// It is set under the scheduler's lock, so that no worker can miss it and wait for ever.
    is_closed: AtomicBool,
}

/// `None` if the system gives no thread at all. If it gives too few, those do the same work.
pub fn drive<W: FnMut(&Task) -> Report>(
    supervisor: &mut Supervisor,
    new_worker: &(impl Fn() -> W + Sync),
) -> Option<Ending> {
    let Supervisor { scheduler, slices, .. } = *supervisor;
    let pool =
        Pool { scheduler, slices, has_work: Condvar::new(), needs_attention: Condvar::new(), is_closed: false.into() };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, || pool.work(new_worker)).ok();
        (0..slices.threads()).map_while(spawn).last()?;
        let _close = CloseOnDrop(&pool);
        loop {
            drop(pool.needs_attention.wait_timeout_while(lock(scheduler), PATIENCE, |it| !it.needs_attention()));
            if let Break(ending) = supervisor.attend() {
                return Some(ending);
            }
            pool.has_work.notify_all();
        }
    })
}

impl Pool<'_> {
    fn work<W: FnMut(&Task) -> Report>(&self, new_worker: impl Fn() -> W) {
        let _close = CloseOnDrop(self);
        let mut worker = None;
        while let Some((task, ticket)) = self.wait_for_task() {
            let report = worker.get_or_insert_with(&new_worker)(&task);
            let mut scheduler = lock(self.scheduler);
            scheduler.finish(ticket, report);
            if scheduler.needs_attention() {
                self.needs_attention.notify_one();
            }
        }
    }

    /// `None` once the pool is closed.
    fn wait_for_task(&self) -> Option<(Task, Ticket)> {
        let mut scheduler = lock(self.scheduler);
        while !self.is_closed.load(Relaxed) {
            if let Some(begun) = scheduler.begin() {
                // Where there was one task there may be more, and whoever takes the next wakes another.
                self.has_work.notify_one();
                return Some(begun);
            }
            scheduler = self.has_work.wait(scheduler).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}

/// Whichever thread leaves first, by a panic too, calls off the others.
struct CloseOnDrop<'a>(&'a Pool<'a>);

impl Drop for CloseOnDrop<'_> {
    fn drop(&mut self) {
        let _locked = lock(self.0.scheduler);
        self.0.is_closed.store(true, Relaxed);
        self.0.slices.stop();
        self.0.has_work.notify_all();
    }
}
