//! The driver that sends the slices to helpers by [post](super::post), and the loop of such a helper.
//!
//! A helper gets the puzzle and the plan once, and then subtrees, which it answers in order. The scheduler is the same
//! as on threads, and so are all results.

use std::collections::VecDeque;
use std::ops::ControlFlow::Break;
use std::sync::atomic::Ordering::Relaxed;

use polyburr_engine::Control;
use polyburr_engine::cover::Tuning;
use serde::{Deserialize, Serialize};

use super::post::Post;
use super::{Supervisor, lock};
use crate::assemble::{SearchPlan, checked_placements};
use crate::model::packed::PackedPuzzle;
use crate::search::{Ending, Goal, Job, Report, Subtree, Task, Ticket, Worker};

/// A search with less work than this would be over before a helper had started.
const WORK_ALONE: u64 = 20_000_000;
/// The tasks that a helper has at once. With a second in hand, it need not wait for the post.
const TASKS_IN_HAND: usize = 2;

#[derive(Serialize, Deserialize)]
enum ToHelper {
    Brief(Box<Brief>),
    /// With its work.
    Slice(Subtree, u64),
}

#[derive(Serialize, Deserialize)]
struct Brief {
    /// Replies bear this number, since they can arrive after their search has ended and the next has begun.
    search: u32,
    puzzle: PackedPuzzle,
    plan: SearchPlan,
    goal: Goal,
}

#[derive(Serialize, Deserialize)]
enum FromHelper {
    Report(Box<Report>),
    /// Of a long analysis, for the progress line: so many more than were told before.
    States(u64),
}

/// `work` does the slices that stay here: the first few, and the turns of the other engines.
pub async fn drive(
    supervisor: &mut Supervisor<'_>,
    job: &Job<'_>,
    post: &Post,
    mut work: impl FnMut(&Task) -> Report,
) -> Ending {
    let search = post.searches.fetch_add(1, Relaxed);
    let (mut in_hand, mut work_alone) =
        (Vec::<VecDeque<Ticket>>::new(), if job.goal.is_in_rounds() { job.scout_work() } else { job.slice_work() });
    loop {
        if let Break(ending) = supervisor.attend() {
            return ending;
        }
        if lock(supervisor.scheduler).needs_attention() {
            continue;
        }
        if in_hand.len() < post.helpers && (work_alone > WORK_ALONE || job.goal.slice_work.is_some()) {
            let (puzzle, plan) = (PackedPuzzle::new(job.puzzle), job.prepared.plan());
            let brief = ToHelper::Brief(Box::new(Brief { search, puzzle, plan, goal: job.goal }));
            (0..post.helpers).for_each(|helper| post.send(Some(helper), &brief));
            in_hand.resize(post.helpers, VecDeque::new());
        }
        let idlest = (0..in_hand.len()).min_by_key(|&helper| in_hand[helper].len());
        let has_room = idlest.is_none_or(|helper| in_hand[helper].len() < TASKS_IN_HAND);
        let begun = has_room.then(|| lock(supervisor.scheduler).begin()).flatten();
        match (begun, idlest) {
            (Some((ref task @ (Task::Subtree(ref subtree) | Task::Scout(ref subtree)), ticket)), Some(helper)) => {
                post.send(Some(helper), &ToHelper::Slice(subtree.clone(), job.work_of(task)));
                in_hand[helper].push_back(ticket);
            }
            (Some((task, ticket)), _) => {
                let report = work(&task);
                work_alone = work_alone.saturating_add(report.work);
                lock(supervisor.scheduler).finish(ticket, report);
            }
            (None, _) => match post.receive::<(u32, FromHelper)>().await.filter(|(_, (of, _))| *of == search) {
                Some((Some(helper), (_, FromHelper::Report(report)))) => {
                    let ticket = in_hand[helper].pop_front().expect("a helper reports only on its tasks");
                    lock(supervisor.scheduler).finish(ticket, *report);
                }
                Some((_, (_, FromHelper::States(states)))) => _ = job.analyses.states.fetch_add(states, Relaxed),
                _ => {}
            },
        }
    }
}

/// Does the slices that come by post, for ever. It is stopped by being dropped.
pub async fn help(post: &Post) {
    let mut message = next(post).await;
    loop {
        let ToHelper::Brief(brief) = message else { unreachable!("a brief comes before its slices") };
        let Brief { search, puzzle, plan, goal } = *brief;
        let (puzzle, control) = (puzzle.unpack().ok(), Control::new(1));
        let prepared = puzzle.as_ref().and_then(|puzzle| {
            plan.prepare(puzzle, checked_placements(puzzle, &control).ok()?, Tuning::default(), &control).ok()?
        });
        let (puzzle, prepared) = puzzle.zip(prepared).expect("the sender has prepared the very same");
        let job = Job::new(&puzzle, &prepared, goal);
        let tell_states = || post.send(None, &(search, FromHelper::States(job.analyses.states.swap(0, Relaxed))));
        let control = control.with_reports(&tell_states);
        let mut worker = Worker::new(&job, &control);
        message = loop {
            match next(post).await {
                ToHelper::Slice(subtree, work) => {
                    post.send(None, &(search, FromHelper::Report(Box::new(worker.search(&subtree, work)))));
                }
                brief => break brief,
            }
        };
    }
}

async fn next(post: &Post) -> ToHelper {
    loop {
        if let Some((_, message)) = post.receive().await {
            return message;
        }
    }
}
