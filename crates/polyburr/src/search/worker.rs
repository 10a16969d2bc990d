//! Does slices of tasks: searches a subtree for a while, and analyses the assemblies as they come.

use polyburr_engine::cover::{Visited, Walker};
use polyburr_engine::sliding::Verdict;
use polyburr_engine::{Control, Stopped};

use super::job::{Job, Wanted};
use super::tally::SetTally;
use super::task::{Found, Report, Subtree, Task};
use crate::assemble::{Class, Classifier, Placement};
use crate::disassemble::{Disassembler, Means, body_of, plan_of};
use crate::model::Plan;

const WORK_PER_ASSEMBLY: u64 = 20;
const WORK_PER_PIECE_FOUND: u64 = 200;
const WORK_PER_PIECE_LISTED: u64 = 50;

/// The caches and buffers of one thread. What it did before changes no report.
pub struct Worker<'a> {
    pub job: &'a Job<'a>,
    pub control: &'a Control<'a>,
    walker: Walker<'a>,
    disassembler: Disassembler<'a>,
}

impl<'a> Worker<'a> {
    pub fn new(job: &'a Job, control: &'a Control) -> Self {
        let most_work = job.goal.most_work.unwrap_or(u64::MAX);
        let means = Means { memory: job.goal.memory, most_work, shared: &job.analyses, control };
        let disassembler = Disassembler::new(job.puzzle, &job.profiles, means);
        Self { job, control, walker: job.prepared.cover.walker(), disassembler }
    }

    /// Searches depth-first, for this much work.
    pub fn search(&mut self, Subtree { case, unit }: &Subtree, work: u64) -> Report {
        let (steps, mut report) = (self.job.prepared.steps(*case), Report::default());
        let mut visitor = Visitor::new(self.job, *case, &mut self.disassembler, &mut report);
        let slice = self.walker.search((steps, unit), work, self.control, &mut |cover| visitor.visit(cover));
        (report.tally.nodes, report.work) = (slice.nodes, slice.work);
        report.rest = slice.rest.map(|unit| Task::Subtree(Subtree { case: *case, unit }));
        // A slice that paused for a stop did so at a place that depends on the clock.
        report.is_cut_short |= report.rest.is_some() && self.control.is_stopped();
        report
    }

    /// Adds to the report what comes of a cover that another engine found.
    pub fn examine(&mut self, cover: &[u32], report: &mut Report) -> Visited {
        Visitor::new(self.job, 0, &mut self.disassembler, report).visit(cover)
    }
}

impl Job<'_> {
    /// Solutions that an earlier run found, and so had the memory for.
    pub fn recall(&self, assemblies: &[Vec<Placement>], control: &Control) -> Result<Vec<Found>, Stopped> {
        let means = Means { memory: usize::MAX, most_work: u64::MAX, shared: &self.analyses, control };
        let mut disassembler = Disassembler::new(self.puzzle, &self.profiles, means);
        let recall = |assembly: &Vec<Placement>| {
            let pieces = self.prepared.placements.hand_out(self.puzzle, assembly.iter().copied());
            let plan = self.goal.disassemble.then(|| self.plan(&mut disassembler, &pieces).1);
            control.check().map(|()| Found { pieces, plan, class: None })
        };
        assemblies.iter().map(recall).collect()
    }

    /// Also returns the work.
    fn plan(&self, disassembler: &mut Disassembler, pieces: &[(usize, Placement)]) -> (Verdict, Plan, u64) {
        let bodies = pieces.iter().map(|&(_, placement)| body_of(&self.prepared.placements, placement));
        let outcome = disassembler.analyse(bodies, Some(&Vec::from_iter(pieces.iter().map(|&(piece, _)| piece))));
        (outcome.verdict, plan_of(outcome.moves), outcome.work)
    }
}

/// Counts, analyses and keeps the covers of one case.
struct Visitor<'a, 'b> {
    job: &'a Job<'a>,
    classifier: Classifier<'a>,
    disassembler: &'b mut Disassembler<'a>,
    report: &'b mut Report,
}

impl<'a, 'b> Visitor<'a, 'b> {
    fn new(job: &'a Job, case: u32, disassembler: &'b mut Disassembler<'a>, report: &'b mut Report) -> Self {
        Self { job, classifier: Classifier::new(job.prepared, case), disassembler, report }
    }

    fn visit(&mut self, cover: &[u32]) -> Visited {
        let goal = &self.job.goal;
        let class = if goal.is_in_rounds() { Some(Class::ALONE) } else { self.classifier.class(cover) };
        let work = match class {
            Some(class) if goal.wanted == Wanted::Counts => self.count(cover, class),
            Some(class) if class.up_to_mirror > 0 => self.solve(cover, class),
            _ => 0,
        };
        let is_enough = self.report.is_cut_short || goal.wanted == Wanted::Few(self.report.found.len() as u64);
        Visited { work: work + WORK_PER_ASSEMBLY + self.classifier.take_work(), is_enough }
    }

    /// Returns the work, as does `solve`.
    fn count(&mut self, cover: &[u32], class: Class) -> u64 {
        self.report.tally.assemblies.add(class.into());
        let (mut verdict, mut work) = (None, 0);
        if self.job.goal.disassemble {
            let placements = &self.job.prepared.placements;
            let bodies = placements.among(cover).map(|placement| body_of(placements, placement));
            let outcome = self.disassembler.analyse(bodies, None);
            (verdict, work) = (Some(self.record(outcome.verdict, outcome.work, class)), outcome.work);
        }
        if self.job.goal.by_set {
            self.count_sets(cover, class, verdict);
            work += WORK_PER_PIECE_LISTED * cover.len() as u64;
        }
        work
    }

    fn count_sets(&mut self, cover: &[u32], class: Class, verdict: Option<Verdict>) {
        let highest_level = match verdict {
            Some(Verdict::ComesApart { level }) if level >= self.job.goal.min_level => Some(level),
            _ => None,
        };
        let undecided = u64::from(verdict == Some(Verdict::Undecided));
        self.classifier.selections(cover, class, |kinds, class| {
            let solutions = highest_level.map(|_| class.into()).unwrap_or_default();
            let tally = SetTally { assemblies: class.into(), solutions, highest_level, undecided };
            self.report.sets.entry_ref(kinds).or_default().add(tally);
        });
    }

    fn solve(&mut self, cover: &[u32], class: Class) -> u64 {
        let Job { puzzle, prepared, goal, .. } = self.job;
        self.report.tally.assemblies.add(class.into());
        let pieces = prepared.placements.hand_out(puzzle, prepared.placements.among(cover));
        let (mut plan, mut work) = (None, 0);
        if goal.disassemble {
            let (verdict, moves, analysis) = self.job.plan(self.disassembler, &pieces);
            work = analysis;
            match self.record(verdict, work, class) {
                Verdict::ComesApart { level } if level >= goal.min_level => plan = Some(moves),
                Verdict::Locked => {
                    self.report.tally.locked.get_or_insert(pieces);
                    return work;
                }
                _ => return work,
            }
        }
        work += WORK_PER_PIECE_FOUND * pieces.len() as u64;
        let class = matches!(goal.wanted, Wanted::Few(2..)).then(|| self.classifier.canonical(cover));
        self.report.found.push(Found { pieces, plan, class });
        work
    }

    /// An analysis that has used up the limit on work was interrupted: it says nothing of the memory.
    fn record(&mut self, verdict: Verdict, work: u64, class: Class) -> Verdict {
        let is_out_of_work = verdict == Verdict::Undecided && self.job.goal.most_work.is_some_and(|most| work > most);
        let (verdict, tally) = (if is_out_of_work { Verdict::Interrupted } else { verdict }, &mut self.report.tally);
        match verdict {
            Verdict::ComesApart { level } if level >= self.job.goal.min_level => {
                tally.solutions.add(class.into());
                *tally.levels.entry(level).or_default() += u64::from(class.up_to_mirror);
            }
            Verdict::ComesApart { level } => tally.highest_passed_over = tally.highest_passed_over.max(Some(level)),
            Verdict::Undecided => tally.undecided += 1,
            Verdict::Interrupted => self.report.is_cut_short = true,
            Verdict::Locked => {}
        }
        verdict
    }
}
