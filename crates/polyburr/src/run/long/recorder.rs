//! Passes each kind of a search's output to whoever wants it: solutions, the log of sets, and checkpoints.

use std::ops::ControlFlow::{self, Continue};
use std::time::Duration;

use polyburr_engine::Control;

use super::{Checkpoint, LongRun, StartPoint, Subject, fingerprint};
use crate::assemble::Prepared;
use crate::run::Solver;
use crate::run::drive::Output;
use crate::run::stages::FoundSink;
use crate::search::{Frontier, Job, Sets};

pub struct Recorder<'a> {
    long: LongRun<'a>,
    prepared: &'a Prepared,
    control: &'a Control<'a>,
    /// If the search saves: all of a checkpoint that stays the same.
    blank: Option<Checkpoint>,
    /// The solutions handed on, by earlier runs too.
    given: u64,
}

impl<'a> Recorder<'a> {
    pub(in crate::run) fn new(solver: &Solver<'a>, job: &'a Job, start: &StartPoint, control: &'a Control) -> Self {
        let long = solver.long;
        let blank = long.save.map(|_| Checkpoint {
            subject: Subject::new(job.puzzle, job.goal, long.part),
            options: fingerprint::options(job.prepared),
            plan: job.prepared.plan(),
            sharing: start.sharing.clone(),
            memory: job.goal.memory as u64,
            frontier: Frontier::default(),
            given: 0,
            elapsed: Duration::ZERO,
            bookmark: String::new(),
        });
        let given = long.resume.map_or(0, Checkpoint::solutions_given);
        Self { long, prepared: job.prepared, control, blank, given }
    }

    pub(in crate::run) fn pass_on(&mut self, output: Output, solutions: FoundSink) -> ControlFlow<()> {
        match output {
            Output::Solution(found) => {
                self.given += 1;
                solutions(self.prepared, found)
            }
            Output::Sets(sets) => self.long.set_log.map_or(Continue(()), |log| log(&records(&sets))),
            Output::Frontier(frontier) => {
                self.long.save.zip(self.blank.clone()).map_or(Continue(()), |((_, save), blank)| {
                    save(Checkpoint { frontier, given: self.given, elapsed: self.long.elapsed(self.control), ..blank })
                })
            }
        }
    }
}

/// For the log: each selection's kinds and its tally.
fn records(sets: &Sets) -> Vec<u8> {
    sets.iter().fold(Vec::new(), |bytes, set| postcard::to_extend(&set, bytes).expect("numbers can be written"))
}
