//! The top of the search tree: replays a unit, searches on, and can stop at any node.
//!
//! Every branch is binary: first choose an option, then exclude it. The trail of these steps is at
//! all times a [`Unit`] that holds exactly the covers not yet visited, so to pause is to return it.
//! The stack is explicit, as a large board is thousands of options deep.

mod children;
mod probe;

pub use children::Child;

use super::cursor::{Cursor, Paused, Visited};
use super::live::{Branch, Live};
use super::lockstep::{Lockstep, MAX_DEPTH, MAX_OPTIONS, Subproblem};
use super::usage::Usage;
use super::{Cover, Step, Unit};
use crate::bits::ones;
use crate::{Control, Stopped};

/// What one call of [`Walker::search`] did.
pub struct Slice {
    pub nodes: u64,
    pub work: u64,
    /// What is left of the unit, if it paused.
    pub rest: Option<Unit>,
}

/// A chosen option whose alternative is still to come.
struct Fork {
    /// Its place in the trail.
    at: usize,
    /// The branch that it came from, unless it was replayed.
    branch: Option<Branch>,
}

/// A node that the walk can go back to.
#[derive(Clone, Copy)]
struct Position {
    depth: usize,
    mark: usize,
}

pub struct Walker<'a> {
    cover: &'a Cover,
    live: Live<'a>,
    usage: Usage,
    /// The options chosen, by their local numbers, each with the mark from before it.
    path: Vec<(u32, usize)>,
    /// The steps that were last given, each with the place before it. The next call often begins with the same
    /// ones, and need not apply those again.
    steps: Vec<(Step, Position)>,
    forks: Vec<Fork>,
    /// Made at first use.
    lockstep: Option<Lockstep>,
    lead: Option<u32>,
    listed: Vec<u32>,
}

impl<'a> Walker<'a> {
    pub(super) fn new(cover: &'a Cover) -> Self {
        Self {
            cover,
            live: Live::new(&cover.reduced),
            usage: Usage::new(&cover.reduced.problem.bounds),
            path: Vec::new(),
            steps: Vec::new(),
            forks: Vec::new(),
            lockstep: None,
            lead: None,
            listed: Vec::new(),
        }
    }

    /// Branches first on this item, by its given number, in place of the cover's lead.
    pub fn lead_with(&mut self, item: Option<u32>) {
        self.lead = item.and_then(|item| self.cover.reduced.single_item(item));
    }

    /// Visits the covers of `unit` that obey the `given` steps. It pauses once it has done so much `work`, `visit` has
    /// had enough, or the control stops it. Work is counted, in units of very roughly a nanosecond, and is the same on
    /// every machine.
    pub fn search(
        &mut self,
        (given, unit): (impl Iterator<Item = Step>, &Unit),
        work: u64,
        control: &Control,
        visit: &mut dyn FnMut(&[u32]) -> Visited,
    ) -> Slice {
        debug_assert!(self.forks.is_empty(), "the last search has tidied up");
        let fixed = &unit.steps[..unit.fixed];
        let fuel = work.try_into().unwrap_or(i64::MAX);
        let slice = self.at(given.chain(fixed.iter().copied()), |walker| {
            let mut cursor = Cursor::new(fuel, control, visit);
            cursor.chosen.extend(walker.path.iter().map(|&(option, _)| walker.given(option)));
            cursor.trail.extend(fixed);
            walker.replay(&unit.steps[unit.fixed..], &mut cursor);
            let paused = walker.explore(&mut cursor).is_err();
            let rest = paused.then_some(Unit { steps: cursor.trail, fixed: unit.fixed });
            Slice { nodes: cursor.nodes, work: fuel.abs_diff(cursor.fuel), rest }
        });
        slice.unwrap_or(Slice { nodes: 0, work: 0, rest: None })
    }

    /// Applies the steps now, so that the next call which begins with them need not.
    pub fn go_to(&mut self, steps: impl Iterator<Item = Step>) {
        self.at(steps, |_| ());
    }

    /// The options that are live after `steps`.
    pub fn live_after(&mut self, steps: impl Iterator<Item = Step>) -> Vec<u32> {
        let live = self.at(steps, |walker| {
            walker.live.list(Branch::Any, &mut walker.listed);
            walker.listed.iter().map(|&option| walker.given(option)).collect()
        });
        live.unwrap_or_default()
    }

    /// Options that plainly are in no cover, by their given numbers.
    pub(super) fn dead_ends(&mut self, control: &Control) -> Result<Vec<u32>, Stopped> {
        let dead = self.at(std::iter::empty(), |walker| Some(walker.load(&[])?.0.dead_ends(control)));
        dead.flatten().unwrap_or(Ok(Vec::new()))
    }

    /// Runs `body` after `steps`, unless they contradict each other. The way there is not counted as
    /// work, as it depends on where this thread was before.
    fn at<T>(&mut self, steps: impl Iterator<Item = Step>, body: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let mut steps = steps.peekable();
        let alike = self.steps.iter().take_while(|(step, _)| steps.next_if_eq(step).is_some()).count();
        if let Some(&(_, place)) = self.steps.get(alike) {
            self.go_back_to(place);
            self.steps.truncate(alike);
        }
        let is_possible = steps.all(|step| {
            let before = self.place();
            self.apply(step).then(|| self.steps.push((step, before))).is_some()
        });
        self.live.take_work();
        let (place, result) = (self.place(), is_possible.then(|| body(self)));
        self.go_back_to(place);
        self.forks.clear();
        result
    }

    fn place(&self) -> Position {
        Position { depth: self.path.len(), mark: self.live.mark() }
    }

    fn go_back_to(&mut self, place: Position) {
        while self.path.len() > place.depth {
            self.unchoose();
        }
        self.live.go_back_to(place.mark);
    }

    fn replay(&mut self, steps: &[Step], cursor: &mut Cursor) {
        for &step in steps {
            // A choice that is no longer live has nothing below it: only its alternative remains.
            if !self.apply(step) {
                break;
            }
            if let Step::Choose(option) = step {
                self.forks.push(Fork { at: cursor.trail.len(), branch: None });
                cursor.chosen.push(option);
            }
            cursor.trail.push(step);
        }
        self.live.take_work();
    }

    fn explore(&mut self, cursor: &mut Cursor) -> Result<(), Paused> {
        let (mut resumed, mut pacer) = (None, cursor.control.pacer());
        loop {
            let fuel_before = cursor.fuel;
            let branch = match resumed.take() {
                Some(branch) => Some(branch),
                None => self.enter(cursor)?,
            };
            if let Some(option) = branch.and_then(|branch| self.live.first(branch)) {
                self.descend(option, branch, cursor);
            } else {
                if branch == Some(Branch::Any) {
                    cursor.visit();
                }
                let Some(fork) = self.forks.pop() else { return Ok(()) };
                self.take_alternative(&fork, cursor);
                resumed = fork.branch;
            }
            cursor.fuel -= self.live.take_work() as i64;
            if cursor.is_spent() || pacer.after((fuel_before - cursor.fuel).min(1 << 30) as usize).is_err() {
                return Err(Paused);
            }
        }
    }

    /// The branch to take at a new node. None if the node is dead, or lockstep finished it.
    fn enter(&mut self, cursor: &mut Cursor) -> Result<Option<Branch>, Paused> {
        let Some(branch) = self.branch() else { return Ok(None) };
        let Some((lockstep, work)) = self.load(&[]) else { return Ok(Some(branch)) };
        cursor.fuel -= work as i64;
        lockstep.search(cursor).map(|()| None)
    }

    /// Hands the node to lockstep, if that takes it. Also returns the work done.
    fn load(&mut self, exclusions: &[Option<u8>]) -> Option<(&mut Lockstep, u64)> {
        if !self.suits_lockstep() {
            return None;
        }
        self.live.list(Branch::Any, &mut self.listed);
        let lockstep = self.lockstep.get_or_insert_with(|| Lockstep::new(self.cover.tuning.vectors.level()));
        let (remaining, counts) = (&self.usage.remaining, &self.live.counts);
        let given = |&(option, _): &(u32, usize)| self.cover.reduced.given[option as usize];
        let chosen: Vec<u32> = self.cover.board.iter().flat_map(|_| self.path.iter().map(given)).collect();
        let subproblem = Subproblem {
            source: &self.cover.reduced,
            live: &self.listed,
            remaining,
            counts,
            lead: self.lead,
            board: self.cover.board.as_ref().map(|board| (board, &chosen[..])),
            exclusions,
        };
        let work = lockstep.load(subproblem)?;
        Some((lockstep, work))
    }

    fn suits_lockstep(&self) -> bool {
        let fits = self.usage.unfilled <= self.cover.tuning.lockstep_items;
        fits && (1..=MAX_OPTIONS).contains(&self.live.len()) && self.depth_left() <= MAX_DEPTH
    }

    /// About how many more options a cover will have. It is the greater of two guesses: the uses still needed, divided
    /// by what the average live option gives; and the depth guessed at the root, less the options chosen.
    fn depth_left(&self) -> u64 {
        let open = ones(self.usage.open.iter().copied());
        let uses = open.map(|item| (self.usage.remaining[item].need as u64, u64::from(self.live.counts[item])));
        let (needed, offered) = uses.fold((0, 0), |sums, uses| (sums.0 + uses.0, sums.1 + uses.1));
        let by_need = needed.saturating_mul(self.live.len() as u64) / offered.max(1);
        by_need.max(self.cover.depth.saturating_sub(self.path.len() as u64))
    }

    fn branch(&mut self) -> Option<Branch> {
        let scarcest = self.live.branch(&self.usage.open)?;
        let lead = self.lead.filter(|&item| self.usage.remaining[item as usize].need > 0);
        Some(lead.map_or(scarcest, Branch::Item))
    }

    fn descend(&mut self, option: u32, branch: Option<Branch>, cursor: &mut Cursor) {
        self.forks.push(Fork { at: cursor.trail.len(), branch });
        cursor.trail.push(Step::Choose(self.given(option)));
        cursor.chosen.push(self.given(option));
        cursor.nodes += 1;
        self.choose(option);
    }

    fn take_alternative(&mut self, fork: &Fork, cursor: &mut Cursor) {
        let option = self.unchoose();
        self.live.remove(option);
        cursor.chosen.pop();
        cursor.trail.truncate(fork.at);
        cursor.trail.push(Step::Exclude(self.given(option)));
    }

    /// Returns false if the step chooses an option that is not live.
    fn apply(&mut self, step: Step) -> bool {
        let (Step::Choose(option) | Step::Exclude(option)) = step;
        let live = self.cover.reduced.local(option).filter(|&option| self.live.contains(option));
        match (step, live) {
            (Step::Choose(_), None) => return false,
            (Step::Choose(_), Some(option)) => self.choose(option),
            (Step::Exclude(_), Some(option)) => self.live.remove(option),
            (Step::Exclude(_), None) => {}
        }
        true
    }

    fn choose(&mut self, option: u32) {
        debug_assert!(self.live.contains(option));
        self.path.push((option, self.live.mark()));
        self.live.remove(option);
        self.live.remove_items(self.usage.add(self.cover.reduced.problem.options.get(option)));
    }

    fn unchoose(&mut self) -> u32 {
        let (option, mark) = self.path.pop().expect("an option was chosen");
        self.usage.remove(self.cover.reduced.problem.options.get(option));
        self.live.go_back_to(mark);
        option
    }

    fn given(&self, option: u32) -> u32 {
        self.cover.reduced.given[option as usize]
    }
}
