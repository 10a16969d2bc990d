//! The driver that needs no other thread.

use std::ops::ControlFlow::Break;

use super::{Supervisor, lock};
use crate::search::{Ending, Report, Task};

pub fn drive(supervisor: &mut Supervisor, mut work: impl FnMut(&Task) -> Report) -> Ending {
    loop {
        if let Break(ending) = supervisor.attend() {
            return ending;
        }
        // The lock is let go during the slice, since progress reports come from within it.
        let begun = Some(lock(supervisor.scheduler)).filter(|it| !it.needs_attention()).and_then(|mut it| it.begin());
        if let Some((task, ticket)) = begun {
            let report = work(&task);
            lock(supervisor.scheduler).finish(ticket, report);
        }
    }
}
