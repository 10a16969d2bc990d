//! The lost piece: the connected holes that the other pieces can leave.
//!
//! A few large pieces can lie in few ways, and [`layouts`] looks at the hole in each. Many small ones
//! can lie in far too many, nearly all with the hole in scraps. But then the hole is small and has few
//! [`shapes`], so that it can take part in a [`search`] as one more piece, which has any of them.

mod layouts;
mod search;
mod shapes;

use std::ops::ControlFlow::{self, Continue};

use super::checker::RepairChecker;
use crate::model::Puzzle;
use crate::run::Status;

/// A hole of more cells than this, and than all the pieces together, is a wrong target and no lost piece.
const LARGE_PIECE: u64 = 64;

pub fn search(puzzle: &Puzzle, checker: &mut RepairChecker) -> ControlFlow<()> {
    if !lacks_a_piece(puzzle, checker)? {
        return checker.check_stop();
    }
    if puzzle.burr_length().is_some() {
        return layouts::search(puzzle, &[], checker);
    }
    if layouts::search_if_few(puzzle, checker)? {
        return Continue(());
    }
    let Ok(simplest) = shapes::simplest(puzzle, checker.control) else { return checker.check_stop() };
    search::among(puzzle, &simplest.shapes, checker)?;
    if simplest.are_all { Continue(()) } else { layouts::search(puzzle, &simplest.shapes, checker) }
}

fn lacks_a_piece(puzzle: &Puzzle, checker: &mut RepairChecker) -> ControlFlow<(), bool> {
    if puzzle.burr_length().is_some() {
        return Continue(puzzle.pieces().iter().map(|piece| u64::from(piece.max)).sum::<u64>() == 5);
    }
    let ((least, most), target) = (puzzle.volume(), puzzle.target());
    // Where more copies of a piece would do, a piece larger than all the others is not worth a mention.
    let large = if checker.repairs() > 0 { 0 } else { LARGE_PIECE };
    let hole = ((target.len() - target.optional_cells()) as u64).saturating_sub(most);
    if least >= target.len() as u64 || hole > most.max(large) {
        return Continue(false);
    }
    let fit = checker.solver(puzzle).disassemble(false).solve_under(checker.control).ok().map(|answer| answer.status);
    checker.go_on_after(fit).map_continue(|()| fit.is_none_or(|status| status == Status::NoAssembly))
}
