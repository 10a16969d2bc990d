//! One thread's share: searches a slice of a task, and analyses the assemblies as they come.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::rival::Rival;
use super::tally::SetTally;
use super::task::{Found, Goal, Report, Task, Wanted};
use crate::assemble::{Class, Classifier, Space};
use crate::disassemble::{Disassembler, Limits, Shared, Verdict};
use crate::model::Puzzle;
use polyburr_engine::cover::{Budget, Walker};

/// A pause costs about a millisecond, so slices are as long as they can be while there are enough to share.
const SLICE_WORK: (u64, u64) = (5_000_000, 100_000_000);
const SLICE_WORK_PER_NODE: f64 = 2.0;
/// Shorter, so that a barren task does not hold up one with a solution.
const ROUND_WORK: u64 = 500_000;
const WORK_PER_ASSEMBLY: u64 = 20;
const WORK_PER_PIECE_FOUND: u64 = 200;
const WORK_PER_PIECE_LISTED: u64 = 50;
/// Ends the slice at once.
const ALL_WORK: u64 = u64::MAX;

/// What all threads share.
pub struct Job<'a> {
    pub puzzle: &'a Puzzle,
    pub space: Space,
    pub goal: Goal,
    pub shared: Shared,
    pub rival: Option<Rival>,
    pub halted: Arc<AtomicBool>,
    /// The states that long analyses have reached, for progress.
    pub states: AtomicU64,
}

pub struct Worker<'a> {
    job: &'a Job<'a>,
    walker: Walker<'a>,
    disassembler: Disassembler<'a>,
}

impl<'a> Worker<'a> {
    pub fn new(job: &'a Job) -> Self {
        let disassembler = Disassembler::new(job.puzzle, &job.space.placements, &job.shared);
        Self { job, walker: job.space.cover.walker(), disassembler }
    }

    /// If the job is halted meanwhile, the last assembly may have been counted and not analysed.
    pub fn work_on(&mut self, task: &Task) -> Report {
        match self.job.rival.as_ref().filter(|_| task.is_rivals()) {
            Some(rival) => rival.take_turn(self.job, self),
            None => self.work_for(task, self.job.slice_work()),
        }
    }

    /// Searches depth-first, for this much work.
    pub fn work_for(&mut self, task: &Task, work: u64) -> Report {
        let Job { space, halted, .. } = self.job;
        let budget = Budget { work, interrupted: &|| halted.load(Relaxed) };
        let mut visitor = Visitor {
            job: self.job,
            classifier: space.classifier(task.case),
            disassembler: &mut self.disassembler,
            assembly: Vec::new(),
            report: Report::default(),
        };
        let slice = self.walker.search(space.steps(task.case), &task.unit, budget, &mut |cover| visitor.visit(cover));
        let mut report = visitor.report;
        (report.tally.nodes, report.work) = (slice.nodes, slice.work);
        report.rest = slice.rest.map(|unit| Task { case: task.case, unit });
        report
    }

    /// A solution that an earlier search found, and so had the memory for.
    pub fn recall(&mut self, assembly: &[u32]) -> Found {
        let Job { puzzle, space, goal, .. } = self.job;
        let pieces = space.placements.hand_out(puzzle, assembly.iter().copied());
        let limits = Limits { memory: usize::MAX, report: &|_| false };
        let plan = goal.disassemble.then(|| self.disassembler.plan(&pieces, limits).1);
        Found { pieces, plan, class: None }
    }

    /// Adds to the report what comes of a cover that the SAT engine found. Returns the work done.
    pub fn examine(&mut self, cover: &[u32], report: &mut Report) -> u64 {
        let mut visitor = Visitor {
            job: self.job,
            classifier: self.job.space.classifier(0),
            disassembler: &mut self.disassembler,
            assembly: Vec::new(),
            report: std::mem::take(report),
        };
        let work = visitor.visit(cover);
        *report = visitor.report;
        work
    }
}

struct Visitor<'a, 'b> {
    job: &'a Job<'a>,
    classifier: Classifier<'a>,
    disassembler: &'b mut Disassembler<'a>,
    assembly: Vec<u32>,
    report: Report,
}

impl Visitor<'_, '_> {
    /// Returns the work done.
    fn visit(&mut self, cover: &[u32]) -> u64 {
        let wanted = self.job.goal.wanted;
        let class = if matches!(wanted, Wanted::Few(_)) { Some(Class::ALONE) } else { self.classifier.class(cover) };
        let work = match class {
            Some(class) if wanted == Wanted::Counts => self.count(cover, class),
            Some(class) if class.up_to_mirror > 0 => self.solve(cover, class),
            _ => 0,
        };
        work.saturating_add(WORK_PER_ASSEMBLY + self.classifier.take_work() + self.disassembler.take_work())
    }

    fn count(&mut self, cover: &[u32], class: Class) -> u64 {
        self.report.tally.assemblies.add(class.into());
        let verdict = self.job.goal.disassemble.then(|| {
            self.assembly.clear();
            self.assembly.extend(self.job.space.assembly(cover));
            self.job.with_limits(|limits| self.disassembler.analyse(&self.assembly, limits))
        });
        let work = if self.job.goal.by_set { self.count_sets(cover, class, verdict.as_ref()) } else { 0 };
        verdict.map_or(0, |verdict| self.record(&verdict, class)).saturating_add(work)
    }

    fn count_sets(&mut self, cover: &[u32], class: Class, verdict: Option<&Verdict>) -> u64 {
        let highest_level = match verdict {
            Some(&Verdict::ComesApart { level }) if level >= self.job.goal.min_level => Some(level),
            _ => None,
        };
        let undecided = u64::from(verdict == Some(&Verdict::Undecided));
        self.classifier.selections(cover, class, |kinds, class| {
            let solutions = highest_level.map(|_| class.into()).unwrap_or_default();
            let tally = SetTally { assemblies: class.into(), solutions, highest_level, undecided };
            self.report.sets.entry_ref(kinds).or_default().add(tally);
        });
        WORK_PER_PIECE_LISTED * cover.len() as u64
    }

    fn solve(&mut self, cover: &[u32], class: Class) -> u64 {
        let Job { puzzle, space, goal, .. } = self.job;
        self.report.tally.assemblies.add(class.into());
        let pieces = space.placements.hand_out(puzzle, space.assembly(cover));
        let mut plan = None;
        if goal.disassemble {
            let (verdict, moves) = self.job.with_limits(|limits| self.disassembler.plan(&pieces, limits));
            let work = self.record(&verdict, class);
            match verdict {
                Verdict::ComesApart { level } if level >= goal.min_level => plan = Some(moves),
                Verdict::Locked => {
                    self.report.tally.locked.get_or_insert(pieces);
                    return work;
                }
                _ => return work,
            }
        }
        let work = WORK_PER_PIECE_FOUND * pieces.len() as u64;
        let class = matches!(goal.wanted, Wanted::Few(2..)).then(|| self.classifier.canonical(cover));
        self.report.found.push(Found { pieces, plan, class });
        if goal.wanted == Wanted::Few(self.report.found.len() as u64) { ALL_WORK } else { work }
    }

    fn record(&mut self, verdict: &Verdict, class: Class) -> u64 {
        let tally = &mut self.report.tally;
        match *verdict {
            Verdict::ComesApart { level } if level >= self.job.goal.min_level => {
                tally.solutions.add(class.into());
                *tally.levels.entry(level).or_default() += u64::from(class.up_to_mirror);
            }
            Verdict::ComesApart { level } => tally.highest_passed_over = tally.highest_passed_over.max(Some(level)),
            Verdict::Undecided => tally.undecided += 1,
            Verdict::Interrupted => return ALL_WORK,
            Verdict::Locked => {}
        }
        0
    }
}

impl<'a> Job<'a> {
    pub fn new(puzzle: &'a Puzzle, space: Space, goal: Goal, threads: usize) -> Self {
        let shared = Shared::new(&space.placements, space.cover.vectors(), threads);
        Self { puzzle, space, goal, shared, rival: None, halted: Arc::default(), states: 0.into() }
    }

    pub fn slice_work(&self) -> u64 {
        let work = match self.goal.wanted {
            Wanted::Few(_) => ROUND_WORK,
            _ => ((self.space.nodes * SLICE_WORK_PER_NODE) as u64).clamp(SLICE_WORK.0, SLICE_WORK.1),
        };
        // Each slice begins by replaying a descent, which must not be most of what it does.
        self.goal.slice_work.unwrap_or(work + 4 * self.space.cover.descent_work())
    }

    pub fn is_sat_alone(&self) -> bool {
        self.rival.as_ref().is_some_and(|rival| rival.is_alone)
    }

    fn with_limits<T>(&self, analyse: impl FnOnce(Limits) -> T) -> T {
        let report = |states| {
            self.states.fetch_add(states, Relaxed);
            self.halted.load(Relaxed)
        };
        analyse(Limits { memory: self.goal.memory, report: &report })
    }
}
