//! Solves the puzzle with the hole as one more piece, which may have any of many shapes.
//!
//! Those are the *candidates*, of which an assembly uses exactly one. So each solution confirms a
//! shape as it stands, and a search that finds none rules out all of them at once. When a search
//! only repeats itself, it begins again without the shapes that it has found.

use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;

use crate::assemble::Proofs;
use crate::explain::checker::{FIRST_NODES, RepairChecker};
use crate::explain::{Change, Repair};
use crate::model::{Isometry, Puzzle, Shape, Solution};
use crate::run::Status;

/// More would share more work, but slow every node.
const SHAPES_AT_ONCE: usize = 32;
/// Solutions in a row with no new shape, which take about as long as to begin again.
const REPEATS: u32 = 32;
/// Shapes that a search of so many nodes leaves open are tried singly, where a colouring may settle them.
const NODES: u64 = 1_000_000;
/// The simplest shape then gets so many nodes, the next half as many, the third a third, and so on.
const NODES_FOR_SIMPLEST: u64 = 3_000_000;

struct Candidate<'a> {
    shape: &'a Shape,
    /// From 1 for the simplest.
    rank: u64,
    solution: Option<Solution>,
}

/// Offers the shapes that complete the puzzle, in their order.
pub fn among(puzzle: &Puzzle, shapes: &[Shape], checker: &mut RepairChecker) -> ControlFlow<()> {
    let candidates = shapes.iter().zip(1..).map(|(shape, rank)| Candidate { shape, rank, solution: None });
    for candidates in &candidates.chunks(SHAPES_AT_ONCE) {
        let mut candidates: Vec<Candidate> = candidates.collect();
        while !candidates.is_empty() && search_once(puzzle, &mut candidates, checker) {
            let ready = candidates.iter().take_while(|candidate| candidate.solution.is_some()).count();
            settle(puzzle, candidates.drain(..ready), checker)?;
        }
        settle(puzzle, candidates.into_iter(), checker)?;
        checker.check_stop()?;
    }
    Continue(())
}

/// Gives solutions to some open candidates, and drops those that can have none. False if it ran out of nodes or time.
fn search_once(puzzle: &Puzzle, candidates: &mut Vec<Candidate>, checker: &mut RepairChecker) -> bool {
    let mut open: Vec<&mut Candidate> =
        candidates.iter_mut().filter(|candidate| candidate.solution.is_none()).collect();
    let Ok(with_hole) = puzzle.with_one_of(open.iter().map(|candidate| candidate.shape.clone())) else { return false };
    let (mut found, mut repeats, mut flow) = (Vec::new(), 0, Continue(()));
    let solver = checker.quiet_solver(&with_hole).with_proofs(Proofs::Never).limit(u64::MAX).for_nodes(NODES);
    let answer = solver.solve_each_under(checker.control, &mut |solution| {
        let hole = solution.pieces().last().and_then(|last| last.piece().checked_sub(puzzle.pieces().len()));
        let candidate = &mut open[hole.expect("one candidate is used")];
        repeats += 1;
        if candidate.solution.replace(solution).is_none() {
            found.push(candidate.shape);
            repeats = 0;
        }
        if repeats == REPEATS || found.len() == open.len() {
            flow = Break(());
        }
        flow
    });
    let is_exhausted = |status| matches!(status, Status::Solved | Status::NoAssembly | Status::Locked);
    if flow.is_break() || !answer.is_ok_and(|answer| is_exhausted(answer.status)) {
        return flow.is_break();
    }
    // Of two solutions that are mirror images, the search gives only one.
    let mirrored: Vec<Shape> = found.iter().map(|shape| shape.turned(Isometry::MIRROR).canonical()).collect();
    let before = candidates.len();
    candidates.retain(|candidate| candidate.solution.is_some() || mirrored.contains(&candidate.shape.canonical()));
    checker.count_tried(before - candidates.len());
    true
}

/// Offers those that have a solution, even after a stop, and leaves the others to the checker.
fn settle<'a>(
    puzzle: &Puzzle,
    candidates: impl Iterator<Item = Candidate<'a>>,
    checker: &mut RepairChecker,
) -> ControlFlow<()> {
    let change = |shape: &Shape| Change::AddPiece { shape: shape.clone() };
    for (is_open, run) in &candidates.chunk_by(|candidate| candidate.solution.is_none()) {
        if is_open {
            let flow =
                checker.try_each(run.map(|open| (change(open.shape), FIRST_NODES.max(NODES_FOR_SIMPLEST / open.rank))));
            if checker.has_enough() {
                return flow;
            }
        } else {
            run.filter_map(|candidate| repair(puzzle, change(candidate.shape), &candidate.solution?))
                .try_for_each(|repair| checker.offer(repair))?;
        }
    }
    Continue(())
}

/// In the repaired puzzle, the one candidate that is left comes last.
fn repair(puzzle: &Puzzle, change: Change, solution: &Solution) -> Option<Repair> {
    let repaired = change.apply(puzzle)?;
    let pieces =
        solution.pieces().iter().map(|placed| (placed.piece().min(puzzle.pieces().len()), placed.shape.clone()));
    let solution = Solution::new(&repaired, pieces.collect(), solution.plan().cloned());
    Some(Repair { change, puzzle: repaired, solution })
}
