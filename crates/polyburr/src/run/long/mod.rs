//! Searches that outlast one run of the program: saved in [`checkpoint`]s, shared out in [`part`]s, and sized up
//! beforehand by an [`estimate`].

mod checkpoint;
mod estimate;
pub mod fingerprint;
mod node;
mod part;
mod probes;
mod recorder;

pub use checkpoint::{Checkpoint, SearchKind, Subject};
pub use estimate::{Estimate, Guess};
pub use part::{Part, Share};
pub(super) use recorder::Recorder;

use std::ops::ControlFlow;
use std::time::Duration;

use polyburr_engine::{Control, Stopped};

use super::{Engine, Solver};
use crate::model::Diagnostic;
use crate::search::{Frontier, Goal, Job, Pending, Subtree, Tally, Wanted};

type Save<'a> = &'a (dyn Fn(Checkpoint) -> ControlFlow<()> + Sync);
type Log<'a> = &'a (dyn Fn(&[u8]) -> ControlFlow<()> + Sync);

/// A solver's settings for a long run.
#[derive(Clone, Copy, Default)]
pub struct LongRun<'a> {
    pub part: Option<Part>,
    pub resume: Option<&'a Checkpoint>,
    pub save: Option<(Duration, Save<'a>)>,
    pub set_log: Option<Log<'a>>,
}

impl LongRun<'_> {
    /// Whether any is set. All of them need the depth-first search.
    pub fn is_set(&self) -> bool {
        self.part.is_some() || self.resume.is_some() || self.save.is_some() || self.set_log.is_some()
    }

    /// The time that the search has taken, earlier runs included.
    pub fn elapsed(&self, control: &Control) -> Duration {
        self.resume.map_or(Duration::ZERO, Checkpoint::elapsed).saturating_add(control.elapsed())
    }
}

/// Where a search begins.
pub(super) struct StartPoint {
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
    ///
    /// After a stop, such a search goes on for up to two seconds in each stage that it must finish to save: its plan,
    /// its share of the work, and the slices of work that are under way. If it is stopped before it has a plan, it
    /// gives no checkpoint.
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

    /// Refuses settings that do not go together, and a checkpoint of another search.
    pub(super) fn check_long_run(&self, goal: Goal) -> Result<(), Diagnostic> {
        let LongRun { part, resume, set_log, .. } = self.long;
        if !self.long.is_set() {
            return Ok(());
        }
        if !matches!(self.engine, Engine::Auto | Engine::DepthFirst) {
            let message = format!("the {} engine cannot save, or count in parts or by set", self.engine);
            return Err(Diagnostic::unsupported(message).with_hint("use the auto or depth-first engine"));
        }
        if goal.wanted != Wanted::Counts && (part.is_some() || set_log.is_some()) {
            return Err(Diagnostic::unsupported("only a count can be done in parts or by set"));
        }
        if goal.wanted != Wanted::Counts && (self.limit.is_some() || self.sort.is_some() || goal.locked) {
            return Err(Diagnostic::unsupported("only a count, or an unsorted list of all solutions, can be saved"));
        }
        resume.map_or(Ok(()), |saved| saved.check_subject(&Subject::new(self.puzzle, goal, part), goal.memory as u64))
    }

    pub(super) fn start_point(
        &self,
        Job { prepared, goal, .. }: &Job,
        control: &Control,
    ) -> Result<StartPoint, Stopped> {
        if let Some(saved) = self.long.resume {
            return Ok(StartPoint { frontier: saved.frontier.clone(), sharing: saved.sharing.clone() });
        }
        let (subtrees, sharing) = match self.long.part {
            Some(part) => part.subtrees(prepared, control).map(|(subtrees, sharing)| (subtrees, Some(sharing)))?,
            None if goal.is_in_rounds() => (Subtree::all(prepared), None),
            None => (Subtree::all_in_portions(prepared, control)?, None),
        };
        let pending = subtrees.into_iter().map(Pending::Subtree).collect();
        Ok(StartPoint { frontier: Frontier { tally: Tally::default(), pending }, sharing })
    }

    /// `sharing` is `None` if no search was begun.
    pub(super) fn share(&self, goal: Goal, sharing: Option<String>) -> Option<Share> {
        self.long.part.map(|part| Share {
            part,
            by_set: goal.by_set,
            puzzle: fingerprint::puzzle(self.puzzle, false),
            sharing: fingerprint::of(&(sharing, goal.min_level)),
        })
    }
}
