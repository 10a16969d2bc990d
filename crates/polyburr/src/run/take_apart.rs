//! Takes apart an assembly that the caller already has.

use std::sync::atomic::Ordering::Relaxed;

use polyburr_engine::sliding::{Body, Outcome, Profile, Shared, Verdict};

use super::{Answer, Progress, Solver, Stats, Status};
use crate::disassemble::{Disassembler, Means, plan_of, profile_of};
use crate::model::{Diagnostic, Placed, Solution};

impl Solver<'_> {
    /// Finds how one assembly comes apart, with the puzzle's groups, weights and pieces in place. The answer has the
    /// assembly with its plan if the status is [`Status::Solved`], and without one if it is [`Status::Locked`].
    ///
    /// # Errors
    /// If it is no assembly of the puzzle.
    pub fn take_apart(&self, assembly: &Solution) -> Result<Answer, Diagnostic> {
        let assembly = assembly.clone().with_plan(None);
        assembly.check_fit(self.puzzle)?;

        let (shared, most_work) = (&Shared::new(self.tuning.vectors), self.work_limit.unwrap_or(u64::MAX));
        let (outcome, elapsed) = self.controlled(|control| {
            let progress =
                || Progress { elapsed: control.elapsed(), states: shared.states.load(Relaxed), ..Progress::default() };
            let outcome = self.reporting(control, progress, |control| {
                let means = Means { memory: self.memory, most_work, shared, control };
                self.analyse(&assembly, means)
            });
            (outcome, control.elapsed())
        });
        let (status, solutions) = match outcome.verdict {
            Verdict::ComesApart { .. } => (Status::Solved, vec![assembly.with_plan(Some(plan_of(outcome.moves)))]),
            Verdict::Locked => (Status::Locked, vec![assembly]),
            Verdict::Undecided if outcome.work <= most_work => (Status::Undecided, Vec::new()),
            Verdict::Undecided | Verdict::Interrupted => (Status::Stopped, Vec::new()),
        };
        let (undecided, stats) = ((status == Status::Undecided).into(), Stats { elapsed, ..Stats::default() });
        Ok(Answer {
            status,
            solutions,
            undecided,
            obstacle: None,
            stats,
            has_start: self.puzzle.has_start(),
            lists_locked: false,
        })
    }

    pub(super) fn analyse(&self, assembly: &Solution, means: Means) -> Outcome {
        let pieces: Vec<usize> = assembly.pieces().iter().map(Placed::piece).collect();
        let (mut profiles, mut bodies) = (Vec::<Profile>::new(), Vec::new());
        for (shape, placed) in (0..).zip(assembly.pieces()) {
            let kind = self.puzzle.kind_of(placed.piece());
            let (profile, corner) = profile_of(placed.shape(), self.puzzle.kinds()[kind].in_start);
            profiles.push(profile);
            bodies.push((kind, Body { shape, corner }));
        }
        Disassembler::new(self.puzzle, &profiles, means).analyse(bodies.into_iter(), Some(&pieces))
    }
}
