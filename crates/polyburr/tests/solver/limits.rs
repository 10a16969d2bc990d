//! Searches that are cut short say so, and are never taken for proofs.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use polyburr::{Engine, Piece, Progress, Puzzle, Shape, Solver, Status};

use crate::built_in;
use crate::random::cuboid;

/// A closed box with loose cubes in it: locked, but only after astronomically many states.
pub fn endless_analysis() -> Puzzle {
    let walls = Shape::from_cells(cuboid([9; 3]).filter(|cell| cell.iter().any(|&at| at == 0 || at == 8))).unwrap();
    let loose = (1..8).map(|at| Shape::from_cells([[at; 3]]).unwrap());
    let pieces = loose.chain([walls]).map(|shape| Piece::new("", shape).in_place()).collect();
    Puzzle::new(Shape::cuboid(9, 9, 9).unwrap().with_optional(|_| true), pieces).unwrap()
}

#[test]
fn an_analysis_past_its_memory_is_undecided_and_not_locked() {
    let puzzle = endless_analysis();
    let solver = Solver::new(&puzzle).memory(1 << 20).disassemble(true);
    let (answer, totals) = (solver.solve().unwrap(), solver.count().unwrap());
    assert_eq!((answer.status, answer.undecided, answer.solutions.len()), (Status::Undecided, 1, 0));
    assert_eq!((totals.complete, totals.undecided, totals.stopped), (false, 1, false));
}

#[test]
fn progress_and_a_stop_reach_inside_one_analysis() {
    let (puzzle, stop) = (endless_analysis(), AtomicBool::new(false));
    let stop_once_it_is_under_way = |progress: &Progress| stop.store(progress.states > 0, Ordering::Relaxed);
    let solver = Solver::new(&puzzle).memory(usize::MAX).stop_on(&stop).on_progress(&stop_once_it_is_under_way);
    let answer = solver.solve().unwrap();
    assert_eq!((answer.status, answer.undecided), (Status::Stopped, 0));
}

#[test]
fn a_stopped_count_keeps_what_it_found_and_estimates_the_rest() {
    let domino = Piece::new("", Shape::cuboid(2, 1, 1).unwrap()).with_copies(50..=50);
    let puzzle = Puzzle::new(Shape::cuboid(5, 5, 4).unwrap(), vec![domino]).unwrap();
    let (stop, share) = (AtomicBool::new(false), Mutex::new(None));
    let stop_once_it_has_some = |progress: &Progress| {
        // On a busy machine another report can follow the stop, and that has no estimate.
        if progress.assemblies > 0 && progress.share_done.is_some() {
            *share.lock().unwrap() = progress.share_done;
            stop.store(true, Ordering::Relaxed);
        }
    };
    let totals = Solver::new(&puzzle)
        .engine(Engine::DepthFirst)
        .stop_on(&stop)
        .on_progress(&stop_once_it_has_some)
        .count()
        .unwrap();
    assert!(!totals.complete && totals.stopped && totals.assemblies.fixed != 0);
    assert!(share.lock().unwrap().unwrap() < 1e-3);
}

#[test]
fn progress_gives_no_distant_end_for_a_search_that_may_end_early() {
    let domino = Piece::new("", Shape::cuboid(2, 1, 1).unwrap()).with_copies(50..=50);
    let puzzle = Puzzle::new(Shape::cuboid(5, 5, 4).unwrap(), vec![domino]).unwrap();
    let line = |solver: Solver| {
        let (stop, line) = (AtomicBool::new(false), Mutex::new(String::new()));
        let stop_at_an_estimate = |progress: &Progress| {
            if progress.share_done.is_some() && !stop.swap(true, Ordering::Relaxed) {
                *line.lock().unwrap() = progress.to_string();
            }
        };
        let solver = solver.engine(Engine::DepthFirst).disassemble(false).stop_on(&stop);
        solver.on_progress(&stop_at_an_estimate).solve_each(|_| ControlFlow::Continue(())).unwrap();
        line.into_inner().unwrap()
    };
    assert!(line(Solver::new(&puzzle).limit(u64::MAX)).ends_with("may succeed at any moment"));
    assert!(line(Solver::new(&puzzle).all()).ends_with("to search the rest"));
}

#[test]
fn a_time_limit_ends_a_search() {
    let puzzle = built_in("y25");
    let answer = Solver::new(&puzzle).all().time_limit(Duration::ZERO).solve().unwrap();
    assert_eq!(answer.status, Status::Stopped);
}

#[test]
fn a_long_analysis_ends_alike_on_any_number_of_threads() {
    // Four cubes in a box with one way out, in a far corner.
    let is_wall = |cell: &[i32; 3]| cell.iter().any(|&at| at == 0 || at == 5) && *cell != [4, 4, 5];
    let baffle = |cell: &[i32; 3]| matches!(cell, [4, 4, 3] | [3, 4, 4] | [2, 2, 2] | [4, 2, 4]);
    let walls = Shape::from_cells(cuboid([6; 3]).filter(|cell| is_wall(cell) || baffle(cell))).unwrap();
    let cubes = [[1, 1, 1], [1, 2, 1], [2, 1, 1], [1, 1, 2]].map(|cell| Shape::from_cells([cell]).unwrap());
    let pieces = cubes.into_iter().chain([walls]).map(|shape| Piece::new("", shape).in_place()).collect();
    let puzzle = Puzzle::new(Shape::cuboid(6, 6, 6).unwrap().with_optional(|_| true), pieces).unwrap();
    let mut statuses = Vec::new();
    for memory in [200_000, 3_000_000, 100_000_000] {
        let [one, three] =
            [1, 3].map(|threads| Solver::new(&puzzle).all().memory(memory).threads(threads).solve().unwrap());
        assert!((one.status, &one.solutions) == (three.status, &three.solutions), "in {memory} bytes");
        one.solutions.iter().for_each(|solution| solution.verify(&puzzle).unwrap());
        statuses.push(one.status);
    }
    assert_eq!((statuses[0], statuses[2]), (Status::Undecided, Status::Solved));
}
