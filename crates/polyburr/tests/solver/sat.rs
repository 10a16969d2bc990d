//! The SAT engine, alone and beside depth-first search. `counts` checks it against brute force.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use polyburr::{Document, Engine, Progress, Puzzle, Solver, Sort, Status};

use crate::{built_in, from_toml};

/// T tetrominoes fill a rectangle only if both sides are multiples of 4, and no colouring shows it.
fn tees(x: u32, y: u32) -> Puzzle {
    from_toml(&format!("target = '{x}x{y}'\n[[piece]]\ncount = {}\nshape = '''\nxxx\n.x.'''", x * y / 4))
}

#[test]
fn it_settles_what_backtracking_cannot_alike_on_any_threads() {
    // Left to itself, the solver would fill the square with a beam.
    let cases = [(tees(24, 26), Engine::Auto, Status::NoAssembly), (tees(32, 32), Engine::Sat, Status::Solved)];
    for (puzzle, engine, status) in cases {
        let outcome = |threads| {
            let answer =
                Solver::new(&puzzle).engine(engine).disassemble(false).limit(3).threads(threads).solve().unwrap();
            assert_eq!((answer.status, answer.stats.engine), (status, Engine::Sat));
            (answer.solutions, answer.stats.nodes)
        };
        let alone = outcome(1);
        assert!(alone == outcome(3));
        assert_eq!(alone.0.len(), if status == Status::Solved { 3 } else { 0 });
        alone.0.iter().for_each(|solution| solution.verify(&puzzle).unwrap());
    }
}

#[test]
fn both_engines_together_give_each_class_once() {
    let puzzle = tees(12, 12);
    let classes = Solver::new(&puzzle).count().unwrap().assemblies.up_to_mirror.unwrap();
    let found = Solver::new(&puzzle).disassemble(false).limit(u64::MAX).solve().unwrap().solutions;
    let different: HashSet<String> = found.iter().map(|solution| format!("{:?}", solution.pieces())).collect();
    assert!(classes == found.len() as u128 && different.len() == found.len());
}

#[test]
fn locked_assemblies_are_ruled_out_and_the_search_goes_on() {
    let puzzle = built_in("bills-baffling-burr");
    let solver = Solver::new(&puzzle).engine(Engine::Sat);
    for solver in [solver, solver.all(), solver.sort(Sort::HighestLevel)] {
        let solutions = solver.solve().unwrap().solutions;
        assert_eq!(Vec::from_iter(solutions.iter().map(|solution| solution.plan().unwrap().level())), [5]);
    }
    assert!(matches!(solver.min_level(6).solve().unwrap().status, Status::BelowMinLevel { highest: 5, .. }));

    let locked = Document::burr(&[216, 412, 751, 896, 960, 1024], 10).unwrap().puzzle(0).unwrap();
    let answer = Solver::new(&locked).engine(Engine::Sat).solve().unwrap();
    assert_eq!((answer.status, answer.solutions.len()), (Status::Locked, 1));
}

#[test]
fn it_reports_progress_and_can_be_stopped() {
    let (puzzle, stop) = (built_in("tetris-cube"), AtomicBool::new(false));
    let stop_once_it_is_under_way = |progress: &Progress| stop.store(progress.sat_decisions > Some(0), Relaxed);
    let solver = Solver::new(&puzzle).engine(Engine::Sat).all().stop_on(&stop).on_progress(&stop_once_it_is_under_way);
    assert_eq!(solver.solve().unwrap().status, Status::Stopped);
}

#[test]
fn a_formula_past_the_memory_is_no_proof() {
    let puzzle = built_in("soma");
    for memory in [0, 200_000] {
        let solver = Solver::new(&puzzle).disassemble(false).memory(memory);
        assert!(solver.engine(Engine::Sat).solve().unwrap_err().message.contains("memory budget"));
        assert_eq!(solver.limit(1000).solve().unwrap().solutions.len(), 240);
    }
    assert!(Solver::new(&puzzle).engine(Engine::Sat).count().unwrap_err().message.contains("does not count"));
}
