//! What `solve` gives, and in which order.

use std::ops::ControlFlow;

use polyburr::{Obstacle, Solver, Sort, Status, Vectors};

use crate::{built_in, from_toml};

#[test]
fn a_finished_search_is_the_same_on_any_threads_and_vectors() {
    let puzzle = built_in("pentominoes-4x15");
    let solver = Solver::new(&puzzle);
    for solver in [
        solver,
        solver.limit(40),
        solver.limit(200).slice_work(200_000),
        solver.all(),
        solver.limit(5).sort(Sort::FewestMoves),
    ] {
        let outcome = |solver: Solver| solver.solve().map(|answer| (answer.solutions, answer.stats.nodes)).unwrap();
        let alone = outcome(solver.threads(1));
        assert!(!alone.0.is_empty());
        assert!(alone == outcome(solver.threads(3)) && alone == outcome(solver.threads(8).vectors(Vectors::Portable)));
    }
}

#[test]
fn the_default_solution_is_one_that_can_be_built() {
    let puzzle = built_in("bills-baffling-burr");
    let solution = Solver::new(&puzzle).solve().unwrap().solutions.remove(0);
    assert_eq!(solution.plan().unwrap().level(), 5);
    assert_eq!(Solver::new(&puzzle).disassemble(false).all().solve().unwrap().solutions.len(), 24);
}

#[test]
fn sorting_and_the_least_level_pick_among_all_solutions() {
    let puzzle = built_in("loves-dozen");
    let solver = Solver::new(&puzzle);
    let plans = |solver: Solver| -> Vec<(u32, usize)> {
        let solutions = solver.solve().unwrap().solutions;
        solutions
            .iter()
            .map(|solution| solution.plan().unwrap())
            .map(|plan| (plan.level(), plan.moves().len()))
            .collect()
    };
    let mut all = plans(solver.all());
    all.sort_unstable_by(|a, b| b.cmp(a));
    assert_eq!(all[0].0, 12);
    assert_eq!(plans(solver.sort(Sort::HighestLevel).limit(3)), all[..3]);
    assert_eq!(plans(solver.sort(Sort::FewestMoves))[0].1, all.iter().map(|plan| plan.1).min().unwrap());
    assert_eq!(plans(solver.min_level(12)), all[..1]);
    assert!(matches!(solver.min_level(13).solve().unwrap().status, Status::BelowMinLevel { highest: 12, .. }));
}

#[test]
fn a_sink_can_say_stop() {
    let mut seen = 0;
    let answer = Solver::new(&built_in("soma")).all().solve_each(|_| {
        seen += 1;
        if seen == 7 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!((seen, answer.unwrap().status), (7, Status::Solved));
}

#[test]
fn a_puzzle_that_cannot_be_solved_says_why() {
    let obstacle = |target: &str, piece: &str| {
        let puzzle = from_toml(&format!("target = '{target}'\n[[piece]]\nname = 'bar'\n{piece}"));
        let (answer, totals) = (Solver::new(&puzzle).solve().unwrap(), Solver::new(&puzzle).count().unwrap());
        assert!(answer.status == Status::NoAssembly && totals.complete && totals.assemblies.fixed == 0);
        assert_eq!(answer.obstacle, totals.obstacle);
        answer.obstacle
    };
    assert!(matches!(obstacle("2x2x2", "shape = 'xx'"), Some(Obstacle::TooFewCubes { cubes: 2, cells: 8, .. })));
    assert!(matches!(obstacle("2x1x1", "shape = 'xxx'"), Some(Obstacle::TooManyCubes { cubes: 3, cells: 2, .. })));
    assert!(matches!(obstacle("2x2x1", "shape = 'xxxx'"), Some(Obstacle::FitsNowhere { piece: 0, .. })));
    assert!(
        matches!(obstacle("xxx.x", "shape = 'xx'\ncount = 2"), Some(Obstacle::Uncoverable { cell, .. }) if cell.x == 4)
    );
    assert_eq!(obstacle("xxx.xxx", "shape = 'xx'\ncount = 3"), None);
}
