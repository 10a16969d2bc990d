//! Every phase obeys a stop, and no stop is taken for a result. Stops come at the n-th time of asking, not by the
//! clock.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use polyburr::{Engine, Obstacle, Piece, Puzzle, Shape, Solver, Status};

use crate::limits::endless_analysis;
use crate::random::cuboid;
use crate::{SOLVING, built_in, three};

/// Returns the result, and how often the search asked whether to stop.
fn stopped_at<T>(puzzle: &Puzzle, asking: u64, search: impl Fn(Solver) -> T) -> (T, u64) {
    let asked = AtomicU64::new(0);
    let signal = || asked.fetch_add(1, Relaxed) == asking;
    (search(Solver::new(puzzle).threads(1).stop_when(&signal)), asked.into_inner())
}

/// The unstopped result, and those of stops at some forty points from the first asking to the last.
fn stopped_anywhere<T>(puzzle: &Puzzle, search: impl Fn(Solver) -> T) -> (T, Vec<T>) {
    let (whole, askings) = stopped_at(puzzle, u64::MAX, &search);
    let early = (0..askings.ilog2()).map(|power| (1 << power) - 1);
    let points = early.chain((0..askings).rev().step_by(askings.div_ceil(30) as usize));
    (whole, points.map(|asking| stopped_at(puzzle, asking, &search).0).collect())
}

fn dominoes(target: Shape) -> Puzzle {
    let copies = target.len() as u32 / 2;
    Puzzle::new(target, vec![Piece::new("", Shape::cuboid(2, 1, 1).unwrap()).with_copies(copies..=copies)]).unwrap()
}

/// A board without two opposite corners, and with a notch that spoils its symmetry.
fn mutilated(side: i32) -> Puzzle {
    let gone = [[0, 0, 0], [side - 1, side - 1, 0], [3, 0, 0], [4, 0, 0]];
    dominoes(Shape::from_cells(cuboid([side, side, 1]).filter(|cell| !gone.contains(cell))).unwrap())
}

#[test]
fn a_count_that_is_stopped_anywhere_says_so_or_is_right() {
    let board = dominoes(Shape::cuboid(8, 8, 1).unwrap());
    for (puzzle, engine) in [(built_in("soma"), Engine::DepthFirst), (board, Engine::BreadthFirst)] {
        let (whole, stopped) = stopped_anywhere(&puzzle, |solver| solver.engine(engine).count().unwrap());
        assert!(stopped.iter().filter(|totals| totals.stopped).count() > 20);
        for totals in stopped {
            assert!(totals.assemblies.fixed <= whole.assemblies.fixed && totals.complete != totals.stopped);
            assert!(totals.stopped || totals.assemblies == whole.assemblies);
        }
    }
}

#[test]
fn a_solve_that_is_stopped_anywhere_never_denies_a_solution() {
    let puzzle = built_in("antique-burr");
    for &engine in SOLVING {
        let (whole, stopped) = stopped_anywhere(&puzzle, |solver| solver.engine(engine).solve().unwrap());
        assert_eq!(stopped[0].status, Status::Stopped);
        assert!(stopped.iter().all(|answer| answer.status == Status::Stopped || answer.solutions == whole.solutions));
    }
}

#[test]
fn a_beam_that_is_stopped_anywhere_keeps_what_it_gave() {
    let tray = Shape::cuboid(4, 4, 4).unwrap().with_optional(|_| true);
    let puzzle = Puzzle::new(tray, built_in("soma").pieces().into()).unwrap();
    let (whole, stopped) = stopped_anywhere(&puzzle, |solver| solver.limit(8).solve().unwrap());
    assert_eq!((whole.stats.engine, stopped[0].status), (Engine::Beam, Status::Stopped));
    for answer in stopped {
        assert!(whole.solutions.starts_with(&answer.solutions));
        assert_eq!(answer.status, if answer.solutions.len() == 8 { Status::Solved } else { Status::Stopped });
    }
}

#[test]
fn a_search_for_repairs_that_is_stopped_anywhere_says_so() {
    let soma = built_in("soma");
    let lacking = Puzzle::new(soma.target().clone(), soma.pieces()[1..].to_vec()).unwrap();
    let (whole, stopped) = stopped_anywhere(&lacking, |solver| solver.all().explain().unwrap());
    assert!(!whole.stopped && !whole.repairs.is_empty());
    assert!(stopped.iter().all(|explanation| explanation.stopped || explanation.repairs.len() == whole.repairs.len()));
    assert!(stopped.iter().filter(|explanation| explanation.stopped).count() > 20);
}

#[test]
fn placements_planning_and_estimates_of_a_huge_puzzle_stop() {
    let huge =
        Puzzle::new(Shape::cuboid(50, 50, 50).unwrap().with_optional(|_| true), built_in("soma").pieces().into());
    let huge = huge.unwrap();
    let solve = |solver: Solver| solver.engine(Engine::DepthFirst).solve().unwrap().status;
    assert_eq!(stopped_at(&huge, 10, solve), (Status::Stopped, 11));
    assert!(stopped_at(&huge, 10, |solver| solver.count().unwrap()).0.stopped);
    let estimate = stopped_at(&huge, 10, |solver| solver.estimate().unwrap()).0;
    assert!(estimate.stopped && estimate.assemblies[0].high.is_infinite());
    // Its placements ask some dozens of times, and the race between its strategies many hundreds.
    let totals = stopped_at(&built_in("bedlam"), 400, |solver| solver.count().unwrap()).0;
    assert!(totals.stopped && totals.stats.engine == Engine::Auto && totals.stats.nodes == 0);
}

#[test]
fn repairs_of_huge_pieces_stop() {
    let halves = [15, 14].map(|height| Piece::new("", Shape::cuboid(30, 30, height).unwrap()));
    let puzzle = Puzzle::new(Shape::cuboid(30, 30, 30).unwrap(), halves.into()).unwrap();
    let explanation = stopped_at(&puzzle, 20, |solver| solver.explain().unwrap()).0;
    assert!(explanation.stopped && matches!(explanation.obstacle, Some(Obstacle::TooFewCubes { .. })));
}

#[test]
#[cfg(feature = "lp")]
fn a_large_linear_programme_finds_its_proof_and_stops() {
    let puzzle = mutilated(32);
    let diagnose = |solver: Solver| solver.engine(Engine::DepthFirst).large_board(usize::MAX).diagnose().unwrap();
    let (whole, askings) = stopped_at(&puzzle, u64::MAX, diagnose);
    assert!(matches!(whole.obstacle, Some(Obstacle::Colouring(_))), "{whole:?}");
    // It asks for each row that it is given, and the proof needs hundreds.
    let stopped = stopped_at(&puzzle, askings - 200, diagnose).0;
    assert_eq!((stopped.status, stopped.obstacle), (Status::Stopped, None));
}

#[test]
fn one_thread_means_the_callers() {
    let askers = Mutex::new(HashSet::new());
    let signal = || {
        askers.lock().unwrap().insert(thread::current().id());
        false
    };
    for puzzle in [built_in("soma"), built_in("antique-burr"), mutilated(8)] {
        let solver = Solver::new(&puzzle).threads(1).stop_when(&signal);
        let _ = (solver.count().unwrap(), solver.explain().unwrap(), solver.estimate().unwrap());
    }
    assert_eq!(*askers.lock().unwrap(), HashSet::from([thread::current().id()]));
}

#[test]
fn a_limit_on_work_ends_a_search_at_the_same_place_on_any_threads() {
    let puzzle = built_in("pentominoes-6x10");
    let solver = Solver::new(&puzzle).disassemble(false).slice_work(200_000).work_limit(8_000_000);
    let [one, three_threads] = [1, 3].map(|threads| {
        let (totals, answer) =
            (solver.threads(threads).count().unwrap(), solver.threads(threads).all().solve().unwrap());
        assert!(totals.stopped && answer.status == Status::Stopped);
        (three(&totals.assemblies), totals.stats.nodes, answer.solutions)
    });
    assert!(one == three_threads && (1..2339).contains(&one.0[2]), "{:?}", one.0);
    assert_eq!(three(&solver.work_limit(u64::MAX).count().unwrap().assemblies)[2], 2339);
}

#[test]
fn a_limit_on_work_reaches_inside_one_analysis_and_a_breadth_first_count() {
    let puzzle = endless_analysis();
    for threads in [1, 2] {
        let answer = Solver::new(&puzzle).threads(threads).memory(usize::MAX).work_limit(1_000_000).solve().unwrap();
        assert_eq!((answer.status, answer.undecided), (Status::Stopped, 0));
    }
    let board = dominoes(Shape::cuboid(16, 16, 1).unwrap());
    let counts = (20..29).map(|power| Solver::new(&board).work_limit(1 << power).count().unwrap());
    let endings = Vec::from_iter(counts.map(|totals| {
        (totals.stopped, totals.assemblies.up_to_mirror == Some(0.into()), totals.assemblies.up_to_mirror.is_none())
    }));
    assert!(endings[0].0 && endings[8] == (false, false, false), "{endings:?}");
    assert!(endings.iter().all(|&(stopped, is_zero, is_unknown)| stopped == (is_zero || is_unknown)), "{endings:?}");
}
