//! The top of the search tree: replays a unit, searches on, and can stop at any node.
//!
//! Every branch is binary: first choose an option, then exclude it. The trail of these steps is at
//! all times a [`Unit`] that holds exactly the covers not yet visited, so to pause is to return it.
//! The stack is explicit, as a large board is thousands of options deep.

mod children;
mod probe;

pub use children::Child;

use super::bits::ones;
use super::live::{Branch, Live};
use super::lockstep::{Lockstep, MAX_DEPTH, MAX_OPTIONS, Remainder};
use super::usage::Usage;
use super::{Cover, Step, Unit};

/// When a search pauses.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    /// Counted work, in units of very roughly a nanosecond. It is the same on every machine.
    pub work: u64,
    /// Asked now and then whether to pause at once.
    pub interrupted: &'a dyn Fn() -> bool,
}

/// What one call of [`Walker::search`] did.
pub struct Slice {
    pub nodes: u64,
    /// How much of the budget it spent.
    pub work: u64,
    /// What is left of the unit, if it paused.
    pub rest: Option<Unit>,
}

/// Marks a search that ran out of work.
pub(super) struct Paused;

/// The part of a search that the walk and lockstep share.
pub(super) struct Run<'a> {
    /// The options chosen, by their given numbers.
    pub chosen: Vec<u32>,
    pub trail: Vec<Step>,
    pub nodes: u64,
    pub fuel: i64,
    pub interrupted: &'a dyn Fn() -> bool,
    visit: &'a mut dyn FnMut(&[u32]) -> u64,
}

impl Run<'_> {
    pub fn visit(&mut self) {
        let work = (self.visit)(&self.chosen);
        self.fuel = self.fuel.saturating_sub_unsigned(work).max(i64::MIN / 2);
    }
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
struct Place {
    depth: usize,
    mark: usize,
}

pub struct Walker<'a> {
    cover: &'a Cover,
    live: Live<'a>,
    usage: Usage,
    /// The options chosen, by their local numbers, each with the mark from before it.
    path: Vec<(u32, usize)>,
    /// The steps that were last given, each with the place before it. The next ones often begin alike.
    steps: Vec<(Step, Place)>,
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

    /// Visits the covers of `unit` that obey the `given` steps, until the budget is spent. `visit`
    /// returns the work that it did; once that exhausts the budget, no further cover is visited.
    pub fn search(
        &mut self,
        given: impl Iterator<Item = Step>,
        unit: &Unit,
        budget: Budget,
        visit: &mut dyn FnMut(&[u32]) -> u64,
    ) -> Slice {
        let fixed = &unit.steps[..unit.fixed];
        let fuel = budget.work.try_into().unwrap_or(i64::MAX);
        let slice = self.at(given.chain(fixed.iter().copied()), |walker| {
            let mut run = Run {
                chosen: walker.path.iter().map(|&(option, _)| walker.given(option)).collect(),
                trail: fixed.to_vec(),
                nodes: 0,
                fuel,
                interrupted: budget.interrupted,
                visit,
            };
            walker.replay(&unit.steps[unit.fixed..], &mut run);
            let paused = walker.explore(&mut run).is_err();
            let rest = paused.then_some(Unit { steps: run.trail, fixed: unit.fixed });
            Slice { nodes: run.nodes, work: fuel.abs_diff(run.fuel), rest }
        });
        slice.unwrap_or(Slice { nodes: 0, work: 0, rest: None })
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
    pub(super) fn dead_ends(&mut self) -> Vec<u32> {
        self.at(std::iter::empty(), |walker| Some(walker.load(&[])?.0.dead_ends())).flatten().unwrap_or_default()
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

    fn place(&self) -> Place {
        Place { depth: self.path.len(), mark: self.live.mark() }
    }

    fn go_back_to(&mut self, place: Place) {
        while self.path.len() > place.depth {
            self.unchoose();
        }
        self.live.go_back_to(place.mark);
    }

    fn replay(&mut self, steps: &[Step], run: &mut Run) {
        for &step in steps {
            // A choice that is no longer live has nothing below it: only its alternative remains.
            if !self.apply(step) {
                break;
            }
            if let Step::Choose(option) = step {
                self.forks.push(Fork { at: run.trail.len(), branch: None });
                run.chosen.push(option);
            }
            run.trail.push(step);
        }
        self.live.take_work();
    }

    fn explore(&mut self, run: &mut Run) -> Result<(), Paused> {
        const STEPS_BETWEEN_POLLS: u32 = 256;
        let mut resumed = None;
        let mut steps = 0_u32;
        loop {
            let branch = match resumed.take() {
                Some(branch) => Some(branch),
                None => self.enter(run)?,
            };
            if let Some(option) = branch.and_then(|branch| self.live.first(branch)) {
                self.descend(option, branch, run);
            } else {
                if branch == Some(Branch::Any) {
                    run.visit();
                }
                let Some(fork) = self.forks.pop() else { return Ok(()) };
                self.take_alternative(&fork, run);
                resumed = fork.branch;
            }
            run.fuel -= self.live.take_work() as i64;
            steps = steps.wrapping_add(1);
            if run.fuel <= 0 || (steps.is_multiple_of(STEPS_BETWEEN_POLLS) && (run.interrupted)()) {
                return Err(Paused);
            }
        }
    }

    /// The branch to take at a new node. None if the node is dead, or lockstep finished it.
    fn enter(&mut self, run: &mut Run) -> Result<Option<Branch>, Paused> {
        let Some(branch) = self.branch() else { return Ok(None) };
        let Some((lockstep, work)) = self.load(&[]) else { return Ok(Some(branch)) };
        run.fuel -= work as i64;
        lockstep.search(run).map(|()| None)
    }

    /// Hands the node to lockstep, if that takes it. Also returns the work done.
    fn load(&mut self, bars: &[Option<u8>]) -> Option<(&mut Lockstep, u64)> {
        if !self.suits_lockstep() {
            return None;
        }
        self.live.list(Branch::Any, &mut self.listed);
        let lockstep = self.lockstep.get_or_insert_with(|| Lockstep::new(self.cover.tuning.vectors.level()));
        let (stock, counts) = (&self.usage.stock, &self.live.counts);
        let remainder =
            Remainder { source: &self.cover.reduced, live: &self.listed, stock, counts, lead: self.lead, bars };
        let work = lockstep.load(remainder)?;
        Some((lockstep, work))
    }

    fn suits_lockstep(&self) -> bool {
        let fits = self.usage.unfilled <= self.cover.tuning.lockstep_items;
        fits && (1..=MAX_OPTIONS).contains(&self.live.len()) && self.depth_left() <= MAX_DEPTH
    }

    /// The greater of two guesses: by the room that there was, and by the uses that are still needed.
    fn depth_left(&self) -> u64 {
        let open = ones(self.usage.open.iter().copied());
        let uses = open.map(|item| (self.usage.stock[item].need as u64, u64::from(self.live.counts[item])));
        let (needed, offered) = uses.fold((0, 0), |sums, uses| (sums.0 + uses.0, sums.1 + uses.1));
        let by_need = needed.saturating_mul(self.live.len() as u64) / offered.max(1);
        by_need.max(self.cover.depth.saturating_sub(self.path.len() as u64))
    }

    fn branch(&mut self) -> Option<Branch> {
        let scarcest = self.live.branch(&self.usage.open)?;
        let lead = self.lead.filter(|&item| self.usage.stock[item as usize].need > 0);
        Some(lead.map_or(scarcest, Branch::Item))
    }

    fn descend(&mut self, option: u32, branch: Option<Branch>, run: &mut Run) {
        self.forks.push(Fork { at: run.trail.len(), branch });
        run.trail.push(Step::Choose(self.given(option)));
        run.chosen.push(self.given(option));
        run.nodes += 1;
        self.choose(option);
    }

    fn take_alternative(&mut self, fork: &Fork, run: &mut Run) {
        let option = self.unchoose();
        self.live.remove(option);
        run.chosen.pop();
        run.trail.truncate(fork.at);
        run.trail.push(Step::Exclude(self.given(option)));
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
