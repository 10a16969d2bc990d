//! Works through the tasks of a scheduler, and passes on what comes of them.
//!
//! There are three drivers: [`inline`] does the slices on the calling thread, [`threaded`] on threads of its own, and
//! [`remote`] sends them to helpers that share no memory. In each, the calling thread has the [`Supervisor`] attend to
//! results, saves and stops.

mod inline;
pub mod post;
pub mod remote;
mod threaded;

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use polyburr_engine::Control;

use self::post::Post;
use crate::search::{Ending, Found, Frontier, Job, Report, Scheduler, Sets, Task};

/// What a search hands on.
pub enum Output {
    Solution(Found),
    /// Totals to add to those handed on before.
    Sets(Sets),
    /// A point to resume from, which follows on all that was handed on before.
    Frontier(Frontier),
}

pub struct Supervisor<'a> {
    pub scheduler: &'a Mutex<Scheduler>,
    /// The stop of the search.
    pub control: &'a Control<'a>,
    /// Its child, which the slices obey. In a search that saves, that stops a little later, so that they can end.
    pub slices: &'a Control<'a>,
    /// How often to hand on a frontier, and when that was last done. One is handed on at the end too.
    pub saving: Option<(Duration, Duration)>,
    pub sink: &'a mut dyn FnMut(Output) -> ControlFlow<()>,
}

impl Supervisor<'_> {
    /// Runs the search to its end. `new_worker` is called once on each thread that works, and makes what does its
    /// slices.
    pub async fn drive<W: FnMut(&Task) -> Report>(
        mut self,
        job: &Job<'_>,
        post: Option<&Post>,
        new_worker: impl Fn() -> W + Sync,
    ) -> Ending {
        let ending = match post {
            Some(post) => Some(remote::drive(&mut self, job, post, new_worker()).await),
            None => (self.control.threads() > 1).then(|| threaded::drive(&mut self, &new_worker)).flatten(),
        };
        let mut ending = ending.unwrap_or_else(|| inline::drive(&mut self, new_worker()));

        // How far the workers had run ahead depends on their speed. So that is added only after a stop, which depends
        // on the clock anyway, and not at a limit on counted work, which must give the same result every time.
        if ending == Ending::Stopped && self.control.is_stopped() {
            let found = lock(self.scheduler).salvage();
            ending = self.hand_on(found).break_value().unwrap_or(ending);
        }
        self.hand_on_sets().break_value().unwrap_or(ending)
    }

    /// Hands on the next result, saves if that is due, and says whether the search has ended.
    fn attend(&mut self) -> ControlFlow<Ending> {
        let found = lock(self.scheduler).take_solutions();
        self.hand_on(found)?;
        if lock(self.scheduler).has_many_sets() {
            self.hand_on_sets()?;
        }
        let ending = lock(self.scheduler).ending();
        let ending = ending.or_else(|| self.must_stop().then_some(Ending::Stopped));
        if self.saving.is_some_and(|(every, last)| ending.is_some() || self.control.elapsed() - last >= every) {
            self.save()?;
        }
        ending.map_or(Continue(()), Break)
    }

    /// A search that saves lets the slices under way end first, so that even a brief run gets somewhere.
    fn must_stop(&self) -> bool {
        self.slices.is_stopped() || (self.control.is_stopped() && !lock(self.scheduler).wind_down())
    }

    fn hand_on(&mut self, found: Vec<Found>) -> ControlFlow<Ending> {
        found.into_iter().map(Output::Solution).try_for_each(&mut *self.sink).map_break(|()| Ending::Satisfied)
    }

    fn hand_on_sets(&mut self) -> ControlFlow<Ending> {
        let sets = lock(self.scheduler).take_sets();
        (self.sink)(Output::Sets(sets)).map_break(|()| Ending::Stopped)
    }

    fn save(&mut self) -> ControlFlow<Ending> {
        // Under one lock, as the sets must be just those that the frontier has counted.
        let mut scheduler = lock(self.scheduler);
        let outputs = [Output::Sets(scheduler.take_sets()), Output::Frontier(scheduler.take_frontier())];
        drop(scheduler);
        outputs.into_iter().try_for_each(&mut *self.sink).map_break(|()| Ending::Stopped)?;
        self.saving = self.saving.map(|(every, _)| (every, self.control.elapsed()));
        Continue(())
    }
}

/// A panic on another thread reaches the caller when the threads are joined.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
