//! Beam search, before the placements are listed and in turns with depth-first search.

use std::collections::BTreeSet;

use polyburr::{Engine, Piece, Puzzle, Shape, Solution, Solver, Status};

use crate::brute_force::{self, Assembly, Cubes, Point, Spec};
use crate::{built_in, random};

/// A screw, of which no piece is the mirror image.
const SCREW: [Point; 4] = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]];

fn tray([x, y, z]: [u32; 3]) -> Shape {
    Shape::cuboid(x, y, z).unwrap().with_optional(|_| true)
}

fn hexominoes() -> Vec<Piece> {
    let mut shapes = BTreeSet::from([Shape::cuboid(1, 1, 1).unwrap()]);
    for _ in 1..6 {
        let grown = shapes.iter().flat_map(|shape| {
            // A canonical flat shape can lie in any plane.
            let flat = shape.orientations().into_iter().find(|turned| turned.size().z == 1).unwrap();
            let beside = flat.cells().flat_map(|cell| cell.neighbours()).filter(|cell| cell.z == 0);
            Vec::from_iter(
                beside
                    .filter(|&cell| !flat.contains(cell))
                    .map(|cell| Shape::from_cells(flat.cells().chain([cell])).unwrap().canonical()),
            )
        });
        shapes = grown.collect();
    }
    shapes.into_iter().map(|shape| Piece::new("", shape)).collect()
}

/// Those of a solution, without colours.
fn cells(solution: &Solution) -> BTreeSet<Vec<Point>> {
    solution.pieces().iter().map(|piece| piece.cells().map(Point::from).collect()).collect()
}

/// The same, from the corner of the target.
fn cells_in(spec: &Spec, assembly: &Assembly) -> BTreeSet<Vec<Point>> {
    let corner = [0, 1, 2].map(|axis| spec.target.keys().map(|point| point[axis]).min().unwrap());
    let shifted = |cubes: &Cubes| cubes.keys().map(|&point| brute_force::add(point, corner, -1)).collect();
    assembly.iter().map(|laid| shifted(&laid.cubes)).collect()
}

#[test]
fn it_gives_only_what_brute_force_finds_and_loses_no_class() {
    let (mut by_beam, mut chiral, mut solvable) = (0, 0, 0);
    for seed in 0..400 {
        let spec = random::packing(seed);
        let Some(assemblies) = spec.assemblies().filter(|all| all.len() <= 2000) else { continue };
        let known: BTreeSet<_> = assemblies.iter().map(|assembly| cells_in(&spec, assembly)).collect();
        let (puzzle, classes) = (spec.puzzle(), spec.classes(&assemblies).0[2]);
        let beam = Solver::new(&puzzle).engine(Engine::Beam).threads(1);

        let first = beam.disassemble(false).solve().unwrap();
        assert_eq!(first.status == Status::Solved, classes > 0, "seed {seed}");
        // With such short slices, the beam has many turns before depth-first search is done.
        let list = beam.limit(u64::MAX).slice_work(300);
        let fitted = list.disassemble(false).solve().unwrap().solutions;
        assert_eq!(fitted.len() as u128, classes, "seed {seed}");
        assert!(first.solutions.iter().chain(&fitted).all(|solution| known.contains(&cells(solution))), "seed {seed}");

        let min_level = (seed % 3) as u32;
        let levels = |solver: Solver| {
            let solutions = solver.min_level(min_level).solve().unwrap().solutions;
            let mut levels = Vec::new();
            for (solution, plan) in solutions.iter().filter_map(|solution| Some((solution, solution.plan()?))) {
                solution.verify(&puzzle).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
                levels.push(plan.level());
            }
            levels.sort_unstable();
            levels
        };
        assert_eq!(levels(list), levels(beam.engine(Engine::DepthFirst).all()), "seed {seed}");

        let is_by_beam = first.stats.engine == Engine::Beam;
        solvable += usize::from(classes > 0);
        by_beam += usize::from(is_by_beam);
        chiral += usize::from(is_by_beam && spec.pieces.iter().any(|piece| random::is_chiral(&piece.laid.cubes)));
    }
    assert!(10 * by_beam > 8 * solvable && chiral > 50, "{by_beam} {solvable} {chiral}");
}

#[test]
fn more_room_needs_no_placements_and_no_more_search() {
    let screws = vec![Piece::new("", Shape::from_cells(SCREW).unwrap()).with_copies(20..=20)];
    for (pieces, sizes) in
        [(hexominoes(), [[18, 18, 1], [30, 30, 1], [1, 200, 200]]), (screws, [[6, 6, 6], [3, 50, 3], [30, 30, 30]])]
    {
        for size in sizes {
            let puzzle = Puzzle::new(tray(size), pieces.clone()).unwrap();
            let answer = Solver::new(&puzzle).solve().unwrap();
            let solution = &answer.solutions[0];
            let one_pass = solution.pieces().len() as u64;
            assert_eq!((answer.stats.engine, answer.stats.placements, answer.stats.nodes), (Engine::Beam, 0, one_pass));
            solution.verify(&puzzle).unwrap();
        }
    }
}

#[test]
fn required_cells_far_from_the_first_corner_get_their_pieces() {
    let target = tray([40, 40, 1]).with_optional(|cell| !((20..34).contains(&cell.x) && (22..36).contains(&cell.y)));
    let puzzle = Puzzle::new(target, hexominoes()).unwrap();
    let answer = Solver::new(&puzzle).solve().unwrap();
    assert_eq!((answer.stats.engine, answer.stats.placements), (Engine::Beam, 0));
    answer.solutions[0].verify(&puzzle).unwrap();
}

#[test]
fn its_turns_are_the_same_on_any_threads() {
    let puzzle = Puzzle::new(tray([15, 15, 1]), hexominoes()).unwrap();
    // With so little memory, the try before the placements ends after a few solutions.
    let solver = Solver::new(&puzzle).disassemble(false).memory(10_000).work_limit(300_000_000);
    let needs_turns = |&limit: &u64| solver.limit(limit).threads(1).solve().unwrap().stats.placements > 0;
    let limit = (1..).find(needs_turns).unwrap();
    let outcome = |threads| {
        let answer = solver.limit(limit).threads(threads).solve().unwrap();
        (answer.status, answer.stats.engine, answer.stats.nodes, answer.solutions)
    };
    let alone = outcome(1);
    assert!(alone == outcome(3));
    assert_eq!((alone.0, alone.1), (Status::Solved, Engine::Beam));
    assert_eq!(alone.3.iter().map(cells).collect::<BTreeSet<_>>().len() as u64, limit);
    alone.3.iter().for_each(|solution| solution.verify(&puzzle).unwrap());
}

#[test]
fn it_obeys_a_limit_on_work_and_leaves_ordinary_puzzles_alone() {
    let puzzle = Puzzle::new(tray([15, 15, 1]), hexominoes()).unwrap();
    assert_eq!(Solver::new(&puzzle).work_limit(1000).solve().unwrap().status, Status::Stopped);
    assert!(Solver::new(&puzzle).engine(Engine::Beam).count().unwrap_err().message.contains("does not count"));
    for name in ["soma", "tetris-cube", "bills-baffling-burr"] {
        assert_eq!(Solver::new(&built_in(name)).solve().unwrap().stats.engine, Engine::DepthFirst);
    }
}
