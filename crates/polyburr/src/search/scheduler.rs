//! Says which task may begin, and puts the reports of the slices in order.
//!
//! It is a queue of slots, in the order in which results are due. A driver calls [`Scheduler::begin`], does the slice
//! on whichever thread it likes, and hands the report to [`Scheduler::finish`]. Results leave only from the front, so
//! their order does not depend on which slice ends first.
//!
//! Invariant: each assembly is either in the tally or in exactly one subtree of the queue. The turns of other engines
//! stand apart, as they search everything once more.

use std::collections::VecDeque;

use super::job::Goal;
use super::spells::Spells;
use super::tally::{Sets, Tally};
use super::task::{Found, Report, Subtree, Task};
use crate::assemble::Placement;
use crate::model::SharedSort;

/// How many alternatives a paused task gives up to other workers.
const FORKS_SHARED: usize = 6;
/// The number of tasks that take turns, if there are not more to begin with.
pub const TASKS_IN_ROUND: usize = 32;
/// Once the selections that have not been handed on have so many pieces between them, work waits for that.
const MOST_SET_PIECES: usize = 1 << 20;

/// Where a depth-first search stands.
#[derive(Clone, Debug, Default)]
pub struct Frontier {
    pub tally: Tally,
    /// In the order of search.
    pub pending: Vec<Pending>,
}

#[derive(Clone, Debug)]
pub enum Pending {
    Subtree(Subtree),
    /// Solutions that are in the tally, and wait their turn to be handed on.
    Solutions(Vec<Vec<Placement>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The whole search is done.
    Exhausted,
    /// No more solutions were wanted.
    Satisfied,
    /// By the control, or by a limit on work or nodes.
    Stopped,
    /// Too many analyses were undecided.
    GivenUp,
    /// It was a trial, and has had its time.
    Tried,
}

/// Stands for a slice that is under way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ticket(u64);

enum Slot {
    Waiting(Task),
    Running(Task, Ticket),
    /// Its report is not yet in the tally, and will be added when the slot reaches the front.
    Reported(Task, Box<Report>),
    /// They are in the tally, and wait to be handed on.
    Solutions(Vec<Found>),
}

pub struct Scheduler {
    goal: Goal,
    slots: VecDeque<Slot>,
    /// No task is begun behind so many results that wait, which bounds their memory.
    window: usize,
    tally: Tally,
    work: u64,
    sets: Sets,
    /// The length of all keys of `sets`.
    set_pieces: usize,
    /// Whether a frontier must be taken after each slice, and whether one is owed.
    waits_for_saves: bool,
    has_unsaved_slice: bool,
    is_winding_down: bool,
    tickets: u64,
    /// In a search for a few solutions.
    spells: Option<Spells>,
    /// Whether one engine has come to its end, so that the other need not.
    is_settled: bool,
    /// The last task whose report was added from the front, unless that was a subtree.
    pub last_turn: Option<Task>,
}

impl Scheduler {
    /// A search that has counted `tally` so far, and has nothing in its queue yet.
    pub fn new(goal: Goal, tally: Tally, workers: usize, waits_for_saves: bool) -> Self {
        Self {
            goal,
            slots: VecDeque::new(),
            window: 16 + 4 * workers,
            tally,
            work: 0,
            sets: Sets::default(),
            set_pieces: 0,
            waits_for_saves,
            has_unsaved_slice: false,
            is_winding_down: false,
            tickets: 0,
            spells: goal.is_in_rounds().then(|| Spells::new(goal.slice_work)),
            is_settled: false,
            last_turn: None,
        }
    }

    pub fn push_task(&mut self, task: Task) {
        self.slots.push_back(Slot::Waiting(task));
    }

    /// They must be in the tally already.
    pub fn push_solutions(&mut self, found: Vec<Found>) {
        self.slots.push_back(Slot::Solutions(found));
    }

    /// The first task that may be begun now.
    pub fn begin(&mut self) -> Option<(Task, Ticket)> {
        if self.is_held_up() || self.is_winding_down {
            return None;
        }
        let (mut results_ahead, is_scouting) = (0, self.is_scouting());
        for slot in &mut self.slots {
            match slot {
                Slot::Reported(..) | Slot::Solutions(_) => results_ahead += 1,
                Slot::Running(..) => {}
                Slot::Waiting(_) if results_ahead >= self.window => break,
                Slot::Waiting(task) => {
                    self.tickets += 1;
                    let (task, ticket) = (task.clone(), Ticket(self.tickets));
                    *slot = Slot::Running(task.clone(), ticket);
                    return Some(match task {
                        Task::Subtree(subtree) if is_scouting => (Task::Scout(subtree), ticket),
                        task => (task, ticket),
                    });
                }
            }
        }
        None
    }

    pub fn finish(&mut self, ticket: Ticket, report: Report) {
        let is_it = |slot: &Slot| matches!(slot, Slot::Running(_, own) if *own == ticket);
        // A slice that was begun for an earlier spell is no longer wanted.
        let Some(at) = self.slots.iter().position(is_it) else { return };
        let Some(Slot::Running(task, _)) = self.slots.remove(at) else { unreachable!("it was just found") };
        self.has_unsaved_slice = true;
        // A whole search adds up alike in any order. One that may end early must add its reports in the order of the
        // queue, or where it ends would depend on which worker was quickest.
        let may_end_early = self.goal.is_in_rounds() || self.goal.most_work.or(self.goal.most_nodes).is_some();
        if may_end_early || report.is_cut_short {
            self.slots.insert(at, Slot::Reported(task, Box::new(report)));
        } else {
            let found = self.add(at, report);
            if !found.is_empty() {
                self.slots.insert(at, Slot::Solutions(found));
            }
        }
    }

    /// Takes the result that is next in order, if it is ready, and returns its solutions.
    pub fn take_solutions(&mut self) -> Vec<Found> {
        if self.ending().is_some() {
            return Vec::new();
        }
        match self.slots.pop_front() {
            Some(Slot::Solutions(found)) => found,
            Some(Slot::Reported(task, report)) => {
                let is_turn = task.subtree().is_none();
                self.last_turn = is_turn.then_some(task);
                let is_last_subtree = self.goal.is_in_rounds() && self.slots.iter().all(Slot::is_turn);
                self.is_settled = report.rest.is_none() && (is_turn || is_last_subtree);
                let (work, found) = (report.work, self.add(0, *report));
                if !is_turn && self.spells.as_mut().is_some_and(|spells| spells.after(work)) {
                    self.begin_spell();
                }
                found
            }
            unfinished => {
                unfinished.into_iter().for_each(|slot| self.slots.push_front(slot));
                Vec::new()
            }
        }
    }

    fn is_scouting(&self) -> bool {
        self.spells.as_ref().is_some_and(|spells| spells.is_scouting)
    }

    /// Puts the subtrees back in the order of search. Slices that workers have run ahead with are dropped, as they have
    /// the length of the last spell, and which those are depends on the workers' speed. Other engines go among scouts.
    fn begin_spell(&mut self) {
        let (subtrees, others): (Vec<_>, Vec<_>) = self.slots.drain(..).partition(|slot| slot.subtree().is_some());
        let mut subtrees: Vec<Subtree> = subtrees.iter().filter_map(Slot::subtree).cloned().collect();
        subtrees.order_by(|a, b| a.rank().cmp(&b.rank()));
        self.slots.extend(subtrees.into_iter().map(|subtree| Slot::Waiting(Task::Subtree(subtree))));
        let at = if self.is_scouting() { self.slots.len().min(1) } else { self.slots.len() };
        others.into_iter().rev().for_each(|slot| self.slots.insert(at, slot));
    }

    /// Counts a report whose task stood at this place in the queue, and queues what is left of it.
    fn add(&mut self, at: usize, mut report: Report) -> Vec<Found> {
        debug_assert!(!report.is_cut_short);
        if let Some(rest) = report.rest.take() {
            if self.is_scouting() || rest.subtree().is_none() {
                // To the back, so that all parts of the search get turns.
                let forks = TASKS_IN_ROUND.saturating_sub(self.slots.len()).min(FORKS_SHARED);
                self.slots.extend(rest.split(forks).into_iter().map(Slot::Waiting));
            } else {
                // In its own place, so that results come in the order of a depth-first search.
                rest.split(FORKS_SHARED).into_iter().rev().for_each(|part| self.slots.insert(at, Slot::Waiting(part)));
            }
        }
        self.count(report)
    }

    fn count(&mut self, report: Report) -> Vec<Found> {
        self.tally.add(report.tally);
        self.work = self.work.saturating_add(report.work);
        for (kinds, tally) in report.sets {
            let pieces = kinds.len();
            let new = || {
                self.set_pieces += pieces;
                Default::default()
            };
            self.sets.entry(kinds).or_insert_with(new).add(tally);
        }
        report.found
    }

    /// `None` while the search can go on.
    pub fn ending(&self) -> Option<Ending> {
        let Goal { most_work, most_nodes, most_undecided, .. } = self.goal;
        let is_past = |most: Option<u64>, done: u64| most.is_some_and(|most| done > most);
        match self.slots.front() {
            _ if self.is_settled => Some(Ending::Exhausted),
            None => Some(Ending::Exhausted),
            Some(Slot::Reported(_, report)) if report.is_cut_short => Some(Ending::Stopped),
            _ if is_past(most_work, self.work) || is_past(most_nodes, self.tally.nodes) => Some(Ending::Stopped),
            _ if self.goal.is_trial && !self.is_scouting() => Some(Ending::Tried),
            _ => most_undecided.is_some_and(|most| self.tally.undecided >= most).then_some(Ending::GivenUp),
        }
    }

    /// Whether the driver has something to do other than to begin tasks: take solutions, sets or a frontier, or end.
    pub fn needs_attention(&self) -> bool {
        let has_result = matches!(self.slots.front(), Some(Slot::Reported(..) | Slot::Solutions(_)));
        has_result || self.is_held_up() || self.ending().is_some()
    }

    fn is_held_up(&self) -> bool {
        self.has_many_sets() || (self.waits_for_saves && self.has_unsaved_slice)
    }

    pub fn has_many_sets(&self) -> bool {
        self.set_pieces >= MOST_SET_PIECES
    }

    /// The selections that were counted since the last call.
    pub fn take_sets(&mut self) -> Sets {
        self.set_pieces = 0;
        std::mem::take(&mut self.sets)
    }

    /// A slice that is not in the tally is given as not begun. So a frontier holds whole slices only, and a resumed
    /// search makes the same cuts, and finds things in the same order, as an unbroken one.
    pub fn take_frontier(&mut self) -> Frontier {
        self.has_unsaved_slice = false;
        let placements = |found: &Found| found.pieces.iter().map(|&(_, placement)| placement).collect();
        let pending = self.slots.iter().map(|slot| match slot {
            Slot::Solutions(found) => Pending::Solutions(found.iter().map(placements).collect()),
            _ => Pending::Subtree(slot.subtree().expect("a search with turns is never saved").clone()),
        });
        Frontier { tally: self.tally.clone(), pending: pending.collect() }
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// What the tally leaves out.
    pub fn open_subtrees(&self) -> impl Iterator<Item = &Subtree> {
        self.slots.iter().filter_map(Slot::subtree)
    }

    /// Lets no more slices begin, once one has. Returns whether any is yet to end.
    pub fn wind_down(&mut self) -> bool {
        self.is_winding_down = self.tickets > 0;
        !self.is_winding_down || self.slots.iter().any(|slot| matches!(slot, Slot::Running(..)))
    }

    /// For a search that was stopped: counts every report that still waits, and returns all solutions not yet handed
    /// on. The search cannot go on after this.
    pub fn salvage(&mut self) -> Vec<Found> {
        let slots = std::mem::take(&mut self.slots);
        let found = |slot| match slot {
            Slot::Solutions(found) => found,
            Slot::Reported(_, report) => self.count(*report),
            Slot::Waiting(_) | Slot::Running(..) => Vec::new(),
        };
        slots.into_iter().flat_map(found).collect()
    }
}

impl Slot {
    fn task(&self) -> Option<&Task> {
        match self {
            Self::Waiting(task) | Self::Running(task, _) | Self::Reported(task, _) => Some(task),
            Self::Solutions(_) => None,
        }
    }

    fn subtree(&self) -> Option<&Subtree> {
        self.task()?.subtree()
    }

    fn is_turn(&self) -> bool {
        matches!(self.task(), Some(Task::SatTurn | Task::BeamTurn))
    }
}
