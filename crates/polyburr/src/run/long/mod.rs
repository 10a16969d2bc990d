//! Searches that outlast one run of the program: saved in [`checkpoint`]s, shared out in [`part`]s, and sized up
//! beforehand by an [`estimate`].

mod checkpoint;
mod estimate;
pub mod fingerprint;
mod node;
mod part;
mod probes;

pub use checkpoint::{Checkpoint, Search, Subject};
pub use estimate::{Estimate, Guess};
pub use part::{Part, Share};

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::drive::{Controls, Ending, Output, drive};
use super::solver::FoundSink;
use super::tally::{Sets, Tally};
use super::task::{Frontier, Goal, Pending, Task, Wanted};
use super::worker::Job;
use super::{Engine, Solver};
use crate::assemble::{Space, Unsearchable};
use crate::model::Diagnostic;
use polyburr_engine::cover::on_roomy_stack;

type Save<'a> = &'a (dyn Fn(Checkpoint) -> ControlFlow<()> + Sync);
type Log<'a> = &'a (dyn Fn(&[u8]) -> ControlFlow<()> + Sync);

/// A solver's settings for a long run.
#[derive(Clone, Copy, Default)]
pub struct Long<'a> {
    pub part: Option<Part>,
    pub resume: Option<&'a Checkpoint>,
    pub save: Option<(Duration, Save<'a>)>,
    pub set_log: Option<Log<'a>>,
}

impl Long<'_> {
    /// Whether any is set. All of them need the depth-first search.
    pub fn is_set(&self) -> bool {
        self.part.is_some() || self.resume.is_some() || self.save.is_some() || self.set_log.is_some()
    }

    /// The time that earlier runs took.
    pub fn elapsed_before(&self) -> Duration {
        self.resume.map_or(Duration::ZERO, Checkpoint::elapsed)
    }
}

/// Where a search begins.
pub(super) struct Outset {
    pub frontier: Frontier,
    /// For a part, the fingerprint of how the work was shared out.
    pub sharing: Option<String>,
}

impl<'a> Solver<'a> {
    /// Has `count` do one share of the work. A [`Merge`](crate::Merge) adds up the results of all.
    pub fn part(mut self, part: Part) -> Self {
        self.long.part = Some(part);
        self
    }

    /// Has `count`, or an unsorted `solve` of [`all`](Self::all), give a checkpoint when it begins, this often, and
    /// when it ends or is stopped. If `save` says stop, it stops.
    ///
    /// A checkpoint stands for all that was handed on before it: solutions, and the log of
    /// [`by_set`](Self::by_set). What came after it comes again on resuming. With no interval at all, the search
    /// waits for a checkpoint after every slice of its work.
    pub fn save_every(mut self, interval: Duration, save: &'a (dyn Fn(Checkpoint) -> ControlFlow<()> + Sync)) -> Self {
        self.long.save = Some((interval, save));
        self
    }

    /// Goes on from a checkpoint. The search fails, before it hands on anything, if that is of another puzzle or
    /// was made with other settings. Threads and limits may differ.
    pub fn resume(mut self, checkpoint: &'a Checkpoint) -> Self {
        self.long.resume = Some(checkpoint);
        self
    }

    /// Has `count` also count each selection of pieces by itself. There may be more than memory holds, so the
    /// figures go to `log`, which can say stop. [`SetTable::from_log`](crate::SetTable::from_log) adds them up.
    pub fn by_set(mut self, log: &'a (dyn Fn(&[u8]) -> ControlFlow<()> + Sync)) -> Self {
        self.long.set_log = Some(log);
        self
    }

    /// Refuses settings that do not go together. Then plans the search, or takes the plan of its checkpoint.
    pub(super) fn long_space(&self, goal: Goal, start: Instant) -> Result<Result<Space, Unsearchable>, Diagnostic> {
        let Long { part, resume, set_log, .. } = self.long;
        if !matches!(self.engine, Engine::Auto | Engine::DepthFirst) {
            let message = format!("the {} engine cannot save, or count in parts or by set", self.engine);
            return Err(Diagnostic::new(message).with_hint("use the auto or depth-first engine"));
        }
        if goal.wanted != Wanted::Counts && (part.is_some() || set_log.is_some()) {
            return Err(Diagnostic::new("only a count can be done in parts or by set"));
        }
        if goal.wanted != Wanted::Counts && (self.limit.is_some() || self.sort.is_some()) {
            return Err(Diagnostic::new("only a count, or an unsorted list of all solutions, can be saved"));
        }
        let Some(saved) = resume else {
            // Nothing cuts this short: all parts must make the same plan, and a checkpoint keeps its plan for good.
            let controls = Controls { time_limit: None, stop: None, ..self.controls };
            return Ok(Self { controls, ..*self }.space(goal, start));
        };
        saved.check_subject(&Subject::new(self.puzzle, goal, part), goal.memory as u64)?;
        match Space::divided(self.puzzle, self.tuning, &saved.division) {
            Ok(Some(space)) if saved.fits(self.puzzle, &space) => Ok(Ok(space)),
            Ok(_) => Err(Diagnostic::new("the checkpoint does not number the placements as this release does")
                .with_hint("finish it with the release that began it")),
            Err(unsearchable) => Ok(Err(unsearchable)),
        }
    }

    pub(super) fn outset(&self, Job { space, goal, .. }: &Job) -> Outset {
        if let Some(saved) = self.long.resume {
            return Outset { frontier: saved.frontier.clone(), sharing: saved.sharing.clone() };
        }
        let (tasks, sharing) = self.long.part.map(|part| on_roomy_stack(|| part.tasks(space))).unzip();
        let whole =
            || if matches!(goal.wanted, Wanted::Few(_)) { Task::all(space) } else { Task::all_in_portions(space) };
        let pending = tasks.unwrap_or_else(whole).into_iter().map(Pending::Task).collect();
        Outset { frontier: Frontier { tally: Tally::default(), pending }, sharing }
    }

    /// `sharing` is `None` if there was nothing to search.
    pub(super) fn share(&self, goal: Goal, sharing: Option<String>) -> Option<Share> {
        self.long.part.map(|part| Share {
            part,
            by_set: goal.by_set,
            puzzle: fingerprint::puzzle(self.puzzle, false),
            sharing: fingerprint::of(&(sharing, goal.min_level)),
        })
    }

    /// Searches from the outset, and passes each kind of output to whoever wants it.
    pub(super) fn drive_from(&self, job: &Job, outset: Outset, start: Instant, sink: FoundSink) -> (Tally, Ending) {
        let Long { part, resume, save, set_log } = self.long;
        let Outset { frontier, sharing } = outset;
        let blank = save.map(|_| Checkpoint {
            subject: Subject::new(job.puzzle, job.goal, part),
            options: fingerprint::options(&job.space),
            division: job.space.division(),
            sharing,
            memory: job.goal.memory as u64,
            frontier: Frontier::default(),
            given: 0,
            elapsed: Duration::ZERO,
            bookmark: String::new(),
        });
        let mut given = resume.map_or(0, Checkpoint::solutions_given);
        let mut pass_on = |output| match output {
            Output::Solution(found) => {
                given += 1;
                sink(&job.space.placements, found)
            }
            Output::Sets(sets) => set_log.map_or(ControlFlow::Continue(()), |log| log(&records(&sets))),
            Output::Frontier(frontier) => {
                save.zip(blank.clone()).map_or(ControlFlow::Continue(()), |((_, save), blank)| {
                    let elapsed = self.long.elapsed_before().saturating_add(start.elapsed());
                    save(Checkpoint { frontier, given, elapsed, ..blank })
                })
            }
        };
        if save.is_some() && pass_on(Output::Frontier(frontier.clone())).is_break() {
            return (frontier.tally, Ending::Stopped);
        }
        drive(job, frontier, self.controls, start, save.map(|(every, _)| every), &mut pass_on)
    }
}

/// For the log: each selection's kinds and its tally.
fn records(sets: &Sets) -> Vec<u8> {
    sets.iter().fold(Vec::new(), |bytes, set| postcard::to_extend(&set, bytes).expect("numbers can be written"))
}
