//! The puzzle as input for other solvers: DIMACS clauses for SAT, and SMT-LIB for SMT.
//!
//! Both have a Boolean for each option of the exact-cover problem, and exactly one model for each
//! assembly with the target held still. Comments say what each Boolean stands for.

use itertools::Itertools;

use crate::assemble::{Placements, lean_problem};
use crate::format::text::one_line;
use crate::format::written::{Written, check_room};
use crate::model::{Cell, Diagnostic, Puzzle, limits};
use polyburr_engine::Control;
use polyburr_engine::cover::{Bounds, Problem};
use polyburr_engine::sat::Formula;

/// What writing a number costs, in the steps of a [`Pacer`](polyburr_engine::Pacer).
const STEPS_FOR_A_NUMBER: usize = 16;

impl Puzzle {
    /// A formula in DIMACS CNF, whose models are the assemblies with the target held still.
    ///
    /// # Errors
    /// If the file would be huge.
    pub fn to_cnf(&self) -> Result<Written, Diagnostic> {
        self.write_cnf(&Control::unlimited())
    }

    pub(crate) fn write_cnf(&self, control: &Control) -> Result<Written, Diagnostic> {
        let (problem, mut out) = self.problem_and_key("c", "", control)?;
        let formula = Formula::new(&problem, limits::FILE_BYTES / 2, control).ok();
        control.check()?;
        check_room([if formula.is_some() { 0 } else { i64::MAX }])?;
        if let Some(formula) = formula {
            out += &format!("p cnf {} {}\n", formula.variables, formula.clauses().count());
            let mut pacer = control.pacer();
            for clause in formula.clauses() {
                pacer.after(STEPS_FOR_A_NUMBER * (clause.len() + 1))?;
                out += &format!("{}\n", clause.iter().chain(&[0]).format(" "));
            }
        }
        check_room([out.len() as i64])?;
        Ok(Written::new(out, []))
    }

    /// A script in SMT-LIB 2, whose models are the assemblies with the target held still.
    ///
    /// # Errors
    /// If the file would be huge.
    pub fn to_smt2(&self) -> Result<Written, Diagnostic> {
        self.write_smt2(&Control::unlimited())
    }

    pub(crate) fn write_smt2(&self, control: &Control) -> Result<Written, Diagnostic> {
        let (problem, mut out) = self.problem_and_key(";", "p", control)?;
        out += "(set-option :produce-models true)\n(set-logic QF_LIA)\n";
        let mut pacer = control.pacer();
        for option in 1..=problem.options.len() {
            pacer.after(STEPS_FOR_A_NUMBER)?;
            out += &format!("(declare-const p{option} Bool)\n");
        }
        let columns = problem.options.transposed(problem.bounds.len(), control)?;
        for (item, (column, &bounds)) in columns.iter().zip(&problem.bounds).enumerate() {
            control.check()?;
            out += &if bounds.max == 1 && column.len() > 1 { owner(item, column, bounds) } else { sum(column, bounds) };
            check_room([out.len() as i64])?;
        }
        Ok(Written::new(out + "(check-sat)\n", []))
    }

    /// The key is lines of comment. No user's text begins one, since some programs take orders there.
    fn problem_and_key(&self, comment: &str, prefix: &str, control: &Control) -> Result<(Problem, String), Diagnostic> {
        let placements = Placements::new(self, control)?;
        let mut key = format!("{comment} Puzzle: {}\n", one_line(&self.name));
        key += &format!("{comment} Each model is one assembly, with the target held still. Cells are x,y,z.\n");
        for (number, kind) in (1..).zip(self.kinds()) {
            key += &format!("{comment} Piece #{number} is {}\n", one_line(&self.pieces()[kind.members[0]].name));
        }
        for placement in placements.all() {
            control.check()?;
            let cells = placements.shape(placement).cells().map(|Cell { x, y, z }| format!("{x},{y},{z}")).join(" ");
            let kind = placements.orientation(placement).kind + 1;
            key += &format!("{comment} {prefix}{} puts #{kind} on {cells}\n", placement.0 + 1);
            check_room([key.len() as i64])?;
        }
        key += &format!("{comment} Any further variables follow from these.\n");
        Ok((lean_problem(self, &placements, control)?, key))
    }
}

/// An integer names the one option that uses the item, or is 0. Solvers do far better on this than on a sum.
fn owner(item: usize, options: &[u32], bounds: Bounds) -> String {
    let numbers = || options.iter().map(|option| option + 1);
    let ties = numbers().map(|number| format!("(= p{number} (= u{item} {number}))")).join(" ");
    let unused = (bounds.min == 0).then(|| format!("(= u{item} 0)"));
    let cases = numbers().map(|number| format!("p{number}")).chain(unused).join(" ");
    format!("(declare-const u{item} Int)\n(assert (and {ties}))\n(assert (or {cases}))\n")
}

/// Nothing if the bounds cannot bind.
fn sum(options: &[u32], bounds: Bounds) -> String {
    let (min, max) = (bounds.min as usize, options.len().min(bounds.max as usize));
    let terms = options.iter().map(|option| format!("(ite p{} 1 0)", option + 1)).join(" ");
    match options.len() {
        all if min == 0 && max == all => String::new(),
        0 => "(assert false)\n".to_owned(),
        1 => format!("(assert (<= {min} {terms} {max}))\n"),
        _ => format!("(assert (<= {min} (+ {terms}) {max}))\n"),
    }
}

#[cfg(test)]
mod tests {
    use crate::Document;

    #[test]
    fn a_screw_keeps_its_hand_and_names_stay_in_comments() {
        let text = r#"name = "a\r(exit)"
            target = "x. x.\nxx .."
            piece = [{ shape = "x. x.\nxx ..", name = "b\n1 0" }]"#;
        let puzzle = Document::read(text.as_bytes()).unwrap().puzzle(0).unwrap();
        let split = |written: super::Written, comment: &str| {
            let text = String::from_utf8(written.bytes).unwrap();
            assert!(text.contains("1 puts #1 on 0,0,0 0,1,0 0,1,1 1,0,0\n") && !text.contains('\r'), "{text}");
            text.lines().filter(|line| !line.starts_with(comment)).collect::<Vec<_>>().join("|")
        };
        assert_eq!(split(puzzle.to_cnf().unwrap(), "c "), format!("p cnf 1 5{}", "|1 0".repeat(5)));
        let once = "(assert (<= 1 (ite p1 1 0) 1))|".repeat(5);
        assert!(
            split(puzzle.to_smt2().unwrap(), "; ").ends_with(&format!("(declare-const p1 Bool)|{once}(check-sat)"))
        );
    }
}
