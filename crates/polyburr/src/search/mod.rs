//! A search as data and plain functions, with no thread and no clock.
//!
//! The search is cut into [`task`]s. A [`worker`] does a *slice* of one, which is a fixed amount of counted work, and
//! reports what it found and what is left. The [`scheduler`] says which task may begin, and puts the reports in order.
//! So where the cuts fall, and in which order solutions come, is the same whoever does the slices and however fast.
//! The [SAT engine](sat) and [`beam`] search take turns among the tasks.

mod backlog;
mod beam;
mod job;
mod sat;
mod scheduler;
mod spells;
mod tally;
mod task;
mod visitor;
mod worker;

pub use beam::{BeamSearch, is_roomy, suits_a_beam};
pub use job::{Goal, Job, Wanted, is_deep, may_get_lost};
pub use sat::SatSearch;
pub use scheduler::{Ending, Frontier, Pending, Scheduler, Ticket};
pub use tally::{Levels, SetTally, Sets, Sums, Tally};
pub use task::{Found, Report, Subtree, Task};
pub use worker::Worker;
