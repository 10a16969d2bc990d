//! Runs the solver `batsat` in stretches, whose ends depend on its conflicts and never on the clock.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, Var, lbool};

use super::{Counters, Formula, Outcome, stretch_after};
use crate::Control;

pub struct SatSolver<'a> {
    solver: Solver<Pause<'a>>,
    /// One for each option.
    options: Vec<Var>,
    /// In the clauses that it was given.
    pub literals: usize,
}

struct Pause<'a> {
    conflicts_left: u64,
    control: &'a Control<'a>,
}

impl Callbacks for Pause<'_> {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(matches!(kind, ClauseKind::Learnt).into());
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.control.is_stopped()
    }
}

impl<'a> SatSolver<'a> {
    /// `None` if it was stopped meanwhile.
    pub fn new(formula: &Formula, control: &'a Control) -> Option<Self> {
        let mut solver = Solver::new(SolverOpts::default(), Pause { conflicts_left: 0, control });
        let mut variables: Vec<Var> = (0..formula.variables).map(|_| solver.new_var_default()).collect();
        let mut literals = Vec::new();
        let mut pacer = control.pacer();
        for clause in formula.clauses() {
            pacer.after(16 * clause.len()).ok()?;
            literals.clear();
            literals.extend(clause.iter().map(|&at| Lit::new(variables[at.unsigned_abs() as usize - 1], at > 0)));
            solver.add_clause_reuse(&mut literals);
        }
        variables.truncate(formula.options);
        Some(Self { solver, options: variables, literals: formula.len() })
    }

    /// Searches for one stretch. It finds the same cover again unless that is ruled out.
    pub fn advance(&mut self) -> Outcome {
        self.solver.cb_mut().conflicts_left = stretch_after(self.solver.num_conflicts());
        match self.solver.solve_limited(&[]) {
            answer if answer == lbool::TRUE => {
                let chosen =
                    (0..).zip(&self.options).filter(|&(_, &option)| self.solver.value_var(option) == lbool::TRUE);
                Outcome::Cover(chosen.map(|(number, _)| number).collect())
            }
            answer if answer == lbool::FALSE => Outcome::Exhausted,
            _ => Outcome::Paused,
        }
    }

    /// Rules out the covers that have all options of `with` and none of `without`.
    pub fn rule_out(&mut self, with: &[u32], without: &[u32]) {
        self.literals += with.len() + without.len();
        let literals = with.iter().map(|&option| (option, false)).chain(without.iter().map(|&option| (option, true)));
        let mut clause = literals.map(|(option, sign)| Lit::new(self.options[option as usize], sign)).collect();
        self.solver.add_clause_reuse(&mut clause);
    }

    pub fn counters(&self) -> Counters {
        Counters { decisions: self.solver.num_decisions(), propagations: self.solver.num_propagations() }
    }
}
