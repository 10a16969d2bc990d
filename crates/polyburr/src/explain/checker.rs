//! Confirms changes by solving the changed puzzles, many at a time and in a fixed order.
//!
//! A change that works is usually quick to confirm, and one that does not may take a whole search to
//! refute. So each first gets a little counted work, and the undecided ones wait until the end.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::Itertools;
use polyburr_engine::{Control, parallel};

use super::{Change, Repair};
use crate::model::Puzzle;
use crate::run::{Solver, Status};

pub const FIRST_NODES: u64 = 300_000;
const CHANGES_PER_THREAD: usize = 8;
/// A piece's turn ends after so many changes that fail, so that one with no repair cannot hold up the others.
const FAILURES_PER_TURN: usize = 64;

pub struct RepairChecker<'a> {
    solver: Solver<'a>,
    sink: &'a mut dyn FnMut(Repair) -> ControlFlow<()>,
    pub control: &'a Control<'a>,
    slow_ones: Vec<Change>,
    /// The changes that have been decided, for progress.
    tried: &'a AtomicU64,
    repairs: u64,
    has_enough: bool,
    stopped: bool,
    undecided: bool,
}

/// The changes to one piece, and the outcomes of those that were tried ahead of its turn.
struct Queue<I> {
    changes: I,
    outcomes: VecDeque<Outcome>,
}

enum Outcome {
    Works(Box<Repair>),
    Fails,
    /// An analysis or the placements outgrew the memory.
    Undecided,
    Stopped(Change),
}

impl<'a> RepairChecker<'a> {
    pub fn new(
        solver: &Solver<'a>,
        control: &'a Control,
        tried: &'a AtomicU64,
        sink: &'a mut dyn FnMut(Repair) -> ControlFlow<()>,
    ) -> Self {
        Self {
            solver: *solver,
            sink,
            control,
            slow_ones: Vec::new(),
            tried,
            repairs: 0,
            has_enough: false,
            stopped: false,
            undecided: false,
        }
    }

    pub fn repairs(&self) -> u64 {
        self.repairs
    }

    /// The only piece that may be changed, if the user has named one.
    pub fn suspect(&self) -> Option<usize> {
        self.solver.suspect
    }

    /// Whether no more repairs are wanted.
    pub fn has_enough(&self) -> bool {
        self.has_enough
    }

    pub fn was_cut_short(&self) -> bool {
        self.stopped || self.undecided
    }

    /// For one solution of another puzzle.
    pub fn solver<'b>(&self, puzzle: &'b Puzzle) -> Solver<'b>
    where
        'a: 'b,
    {
        let mut solver: Solver<'b> = self.solver.any_one();
        solver.puzzle = puzzle;
        solver
    }

    /// The same, for a search whose own progress would mislead. The changes tried are reported in its place.
    pub fn quiet_solver<'b>(&self, puzzle: &'b Puzzle) -> Solver<'b>
    where
        'a: 'b,
    {
        let mut solver = self.solver(puzzle);
        solver.on_progress = None;
        solver
    }

    /// Breaks if a search with this ending was stopped.
    pub fn go_on_after(&mut self, status: Option<Status>) -> ControlFlow<()> {
        self.undecided |= status == Some(Status::Undecided);
        self.stopped |= status == Some(Status::Stopped);
        if self.stopped { Break(()) } else { Continue(()) }
    }

    pub fn solves(&mut self, puzzle: Option<Puzzle>) -> ControlFlow<(), bool> {
        let status = puzzle.map(|puzzle| {
            self.solver(&puzzle).solve_under(self.control).map_or(Status::Undecided, |answer| answer.status)
        });
        self.go_on_after(status)?;
        self.check_stop()?;
        Continue(status == Some(Status::Solved))
    }

    pub fn try_all(&mut self, changes: impl Iterator<Item = Change>) -> ControlFlow<()> {
        self.try_each(changes.map(|change| (change, FIRST_NODES)))
    }

    /// Each change comes with the nodes that it gets at first.
    pub fn try_each(&mut self, changes: impl Iterator<Item = (Change, u64)>) -> ControlFlow<()> {
        for batch in &changes.chunks(CHANGES_PER_THREAD * self.solver.threads) {
            for outcome in self.try_briefly(batch.collect()) {
                self.take(outcome)?;
            }
            self.check_stop()?;
        }
        // A stop also ends the list of changes.
        self.check_stop()
    }

    /// Takes a list of changes for each piece. The pieces take turns, and a turn ends with a repair, so that each piece
    /// gets its first before any gets a second.
    pub fn try_in_turns(&mut self, lists: impl Iterator<Item = impl Iterator<Item = Change>>) -> ControlFlow<()> {
        let mut queues: VecDeque<_> =
            lists.map(|list| Queue { changes: list.fuse(), outcomes: VecDeque::new() }).collect();
        'turns: while !queues.is_empty() {
            for _ in 0..FAILURES_PER_TURN {
                if queues[0].outcomes.is_empty() && !self.control.is_stopped() {
                    self.try_ahead(&mut queues);
                }
                let Some(outcome) = queues[0].outcomes.pop_front() else {
                    queues.pop_front();
                    continue 'turns;
                };
                let works = matches!(outcome, Outcome::Works(_));
                self.take(outcome)?;
                if works {
                    break;
                }
            }
            queues.rotate_left(1);
        }
        self.check_stop()
    }

    /// Tries a batch: a change for each of the next few pieces, and more for the one whose turn it is. How far ahead
    /// that goes depends on the threads, but the order in which outcomes are taken does not.
    fn try_ahead(&self, queues: &mut VecDeque<Queue<impl Iterator<Item = Change>>>) {
        let size = CHANGES_PER_THREAD * self.solver.threads;
        let next = queues.iter_mut().enumerate().take(size / 2).filter(|(_, queue)| queue.outcomes.is_empty());
        let mut batch = next.filter_map(|(at, queue)| Some((at, queue.changes.next()?))).collect_vec();
        batch.extend(queues[0].changes.by_ref().take(size / 2).map(|change| (0, change)));
        let (owners, changes): (Vec<usize>, _) =
            batch.into_iter().map(|(at, change)| (at, (change, FIRST_NODES))).unzip();
        for (at, outcome) in owners.into_iter().zip(self.try_briefly(changes)) {
            queues[at].outcomes.push_back(outcome);
        }
    }

    /// Hands on a change that has been confirmed.
    pub fn offer(&mut self, repair: Repair) -> ControlFlow<()> {
        self.take(Outcome::Works(Box::new(repair)))
    }

    /// Counts so many changes as decided.
    pub fn count_tried(&self, changes: usize) {
        self.tried.fetch_add(changes as u64, Relaxed);
    }

    pub fn check_stop(&mut self) -> ControlFlow<()> {
        self.go_on_after(self.control.is_stopped().then_some(Status::Stopped))
    }

    pub fn finish_slow_ones(&mut self) -> ControlFlow<()> {
        for change in std::mem::take(&mut self.slow_ones) {
            match attempt(change, self.solver(self.solver.puzzle), self.control) {
                Outcome::Stopped(_) => self.go_on_after(Some(Status::Stopped))?,
                outcome => self.take(outcome)?,
            }
        }
        Continue(())
    }

    /// Each change gets one thread.
    fn try_briefly(&self, changes: Vec<(Change, u64)>) -> Vec<Outcome> {
        let (solver, control) = (self.quiet_solver(self.solver.puzzle).threads(1), self.control);
        let try_one = |(): &mut (), (change, nodes)| attempt(change, solver.for_nodes(nodes), control);
        parallel::map(&mut vec![(); self.solver.threads], changes, try_one)
    }

    fn take(&mut self, outcome: Outcome) -> ControlFlow<()> {
        self.count_tried(usize::from(!matches!(outcome, Outcome::Stopped(_))));
        match outcome {
            Outcome::Works(repair) => {
                self.repairs += 1;
                self.has_enough = (self.sink)(*repair).is_break() || Some(self.repairs) == self.solver.limit;
            }
            Outcome::Fails => {}
            Outcome::Undecided => self.undecided = true,
            Outcome::Stopped(change) => self.slow_ones.push(change),
        }
        if self.has_enough { Break(()) } else { Continue(()) }
    }
}

/// Makes the change to the solver's puzzle, and solves that.
fn attempt(change: Change, solver: Solver, control: &Control) -> Outcome {
    if control.is_stopped() {
        return Outcome::Stopped(change);
    }
    let Some(puzzle) = change.apply(solver.puzzle) else { return Outcome::Fails };
    let mut solver: Solver = solver;
    solver.puzzle = &puzzle;
    match solver.solve_under(control) {
        Ok(mut answer) if answer.status == Status::Solved => {
            Outcome::Works(Box::new(Repair { change, puzzle, solution: answer.solutions.swap_remove(0) }))
        }
        Ok(answer) if answer.status == Status::Stopped => Outcome::Stopped(change),
        Ok(answer) if answer.status != Status::Undecided => Outcome::Fails,
        _ => Outcome::Undecided,
    }
}
