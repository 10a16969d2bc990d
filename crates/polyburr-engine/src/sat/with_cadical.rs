//! Runs the solver CaDiCaL in stretches, whose ends depend on its conflicts and never on the clock.

use cadical::{Callbacks, Solver};

use super::{Counters, Formula, Outcome, stretch_after};
use crate::Control;

/// It does not tell its propagations, and this is about what they come to.
const PROPAGATIONS_PER_CONFLICT: u64 = 500;

pub struct SatSolver<'a> {
    solver: Solver<Watch<'a>>,
    /// They are the first variables.
    options: u32,
    conflicts: u64,
    stretches: u64,
    /// In the clauses that it was given.
    pub literals: usize,
}

struct Watch<'a> {
    learnt: u64,
    control: &'a Control<'a>,
}

impl Callbacks for Watch<'_> {
    fn terminate(&mut self) -> bool {
        self.control.is_stopped()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, _: &[i32]) {
        self.learnt += 1;
    }
}

impl<'a> SatSolver<'a> {
    /// `None` if it was stopped meanwhile.
    pub fn new(formula: &Formula, control: &'a Control) -> Option<Self> {
        let mut solver = Solver::new();
        solver.reserve(formula.options as i32);
        let mut pacer = control.pacer();
        for clause in formula.clauses() {
            pacer.after(16 * clause.len()).ok()?;
            solver.add_clause(clause.iter().copied());
        }
        solver.set_callbacks(Some(Watch { learnt: 0, control }));
        Some(Self { solver, options: formula.options as u32, conflicts: 0, stretches: 0, literals: formula.len() })
    }

    /// Searches for one stretch. It finds the same cover again unless that is ruled out.
    pub fn advance(&mut self) -> Outcome {
        let conflicts = stretch_after(self.conflicts).try_into().unwrap_or(i32::MAX);
        self.solver.set_limit("conflicts", conflicts).expect("that is the name of a limit");
        let answer = self.solver.solve();
        self.stretches += 1;
        self.conflicts = self.solver.get_callbacks().map_or(0, |watch| watch.learnt);
        let is_chosen = |&option: &u32| self.solver.value(option as i32 + 1) == Some(true);
        match answer {
            Some(true) => Outcome::Cover((0..self.options).filter(is_chosen).collect()),
            Some(false) => Outcome::Exhausted,
            None => Outcome::Paused,
        }
    }

    /// Rules out the covers that have all options of `with` and none of `without`.
    pub fn rule_out(&mut self, with: &[u32], without: &[u32]) {
        self.literals += with.len() + without.len();
        let variable = |&option: &u32| option as i32 + 1;
        self.solver.add_clause(with.iter().map(|option| -variable(option)).chain(without.iter().map(variable)));
    }

    pub fn counters(&self) -> Counters {
        let propagations = PROPAGATIONS_PER_CONFLICT * self.conflicts + u64::from(self.options) * self.stretches;
        Counters { decisions: self.conflicts + self.stretches, propagations }
    }
}
