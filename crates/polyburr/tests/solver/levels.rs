//! Levels against a search over all subsets, and the rules for groups and weights.

use std::collections::BTreeMap;

use polyburr::{Cell, Piece, Puzzle, Shape, Solver, Status, Vectors};

use crate::random::cuboid;
use crate::{brute_force, built_in, from_toml, random, three};

#[test]
fn random_assemblies_have_the_level_that_brute_force_finds() {
    let mut seen: BTreeMap<Option<u32>, u32> = BTreeMap::new();
    for seed in 0..2500 {
        let spec = random::interlocked(seed);
        let expected = brute_force::level(&spec.pieces.iter().map(|piece| piece.laid.clone()).collect::<Vec<_>>());
        let puzzle = spec.puzzle();
        let answer = Solver::new(&puzzle).threads(1).solve().unwrap();
        let solution = &answer.solutions[0];
        assert_eq!(solution.plan().map(|plan| plan.level()), expected, "seed {seed}");
        assert_eq!(answer.status, if expected.is_some() { Status::Solved } else { Status::Locked });
        solution.verify(&puzzle).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        // Without the moves, few pieces have a search of their own, and another in a batch.
        let counter = Solver::new(&puzzle).threads(1).disassemble(true);
        for counter in [counter, counter.eager().vectors(if seed % 2 == 0 { Vectors::Best } else { Vectors::Portable })]
        {
            assert_eq!(counter.count().unwrap().levels.into_keys().next(), expected, "seed {seed}");
        }
        *seen.entry(expected).or_default() += 1;
    }
    assert!([None, Some(1), Some(2), Some(3)].iter().all(|level| seen.get(level) >= Some(&5)), "{seen:?}");
}

#[test]
fn random_stick_libraries_have_the_counts_and_levels_of_brute_force() {
    let (mut solid, mut assembled, mut apart) = (0, 0, 0);
    for seed in 0..24 {
        let spec = random::stick_library(seed);
        let Some(assemblies) = spec.assemblies() else { continue };
        let ((expected, classes), mut levels) = (spec.classes(&assemblies), BTreeMap::new());
        let level = |assembly: &brute_force::Assembly| brute_force::level(&Vec::from_iter(assembly.iter().cloned()));
        classes.into_iter().filter_map(level).for_each(|level| *levels.entry(level).or_default() += 1);
        let totals = Solver::new(&spec.puzzle()).disassemble(true).eager().count().unwrap();
        assert_eq!((three(&totals.assemblies), &totals.levels), (expected, &levels), "seed {seed}");
        solid += usize::from(spec.optional.is_empty());
        (assembled, apart) = (assembled + expected[2], apart + levels.values().sum::<u64>());
    }
    assert!(solid > 8 && assembled > 60 && apart > 5, "{solid} {assembled} {apart}");
}

/// Too many for brute force, so that batches are full. With little memory, each assembly has the general search.
#[test]
fn full_batches_give_what_single_analyses_do() {
    let sticks = [1, 188, 256, 412, 824, 856, 888, 928, 960, 975, 992, 1007, 1024];
    let pieces = sticks.map(|stick| format!("{{ burr = {stick}, count = [0, 2] }}")).join(",");
    for length in [6, 10] {
        let puzzle = from_toml(&format!("target = 'burr{length}'\npiece = [{pieces}]"));
        let solver = Solver::new(&puzzle).disassemble(true);
        let outcome = |solver: Solver| {
            let (totals, hard) = (solver.count().unwrap(), solver.all().min_level(4).solve().unwrap().solutions);
            assert_eq!(solver.limit(1 << 20).min_level(4).solve().unwrap().solutions.len(), hard.len());
            let mut hard: Vec<String> = hard.iter().map(|solution| format!("{solution:?}")).collect();
            hard.sort();
            (totals.assemblies, totals.solutions, totals.levels, hard)
        };
        let alone = outcome(solver.memory(1 << 20));
        assert!(three(&alone.0)[2] > 1500 && alone.2.len() > 3 && !alone.3.is_empty(), "{:?}", (&alone.0, &alone.2));
        assert!(outcome(solver) == alone && outcome(solver.vectors(Vectors::UpTo256).slice_work(200_000)) == alone);
    }
}

#[test]
fn pieces_in_place_may_lie_far_apart() {
    let burr = built_in("piston");
    let solution = Solver::new(&burr).solve().unwrap().solutions.remove(0);
    for distance in [-260, -140, 20, 140, 260] {
        let far = Shape::from_cells([[distance, 0, 0]]).unwrap();
        let sticks = || solution.pieces().iter().map(|placed| placed.shape().clone());
        let target =
            Shape::from_cells(sticks().chain([far.clone()]).flat_map(|it| Vec::from_iter(it.cells()))).unwrap();
        let mut pieces: Vec<Piece> = sticks().map(|shape| Piece::new("", shape)).collect();
        pieces[0] = pieces[0].clone().in_place();
        pieces.push(Piece::new("far", far).in_place());
        let puzzle = Puzzle::new(target, pieces).unwrap();
        let levels = Solver::new(&puzzle).disassemble(true).count().unwrap().levels;
        let level = Solver::new(&puzzle).solve().unwrap().solutions[0].plan().unwrap().level();
        assert!(level > 1 && levels == BTreeMap::from([(level, 1)]), "{distance}: {levels:?}, {level}");
    }
}

/// A hollow cube around a loose cube, at `x`.
fn rattle(x: i32) -> [Shape; 2] {
    let cells = |inside: bool| {
        cuboid([3, 3, 3]).filter(move |&cell| (cell == [1, 1, 1]) == inside).map(move |[a, b, c]| [a + x, b, c])
    };
    [false, true].map(|inside| Shape::from_cells(cells(inside)).unwrap())
}

#[test]
fn a_group_excuses_a_locked_part_only_within_its_cap() {
    let status = |cap: Option<u32>, second_group: bool| {
        let pieces = rattle(0).map(|shape| {
            let piece = Piece::new("", shape).with_copies(2..=2).in_group(1, cap);
            if second_group { piece.in_group(2, cap) } else { piece }
        });
        let puzzle = Puzzle::new(Shape::cuboid(6, 3, 3).unwrap(), pieces.into()).unwrap();
        let answer = Solver::new(&puzzle).solve().unwrap();
        answer.solutions[0].verify(&puzzle).unwrap();
        (answer.status, answer.solutions[0].long_level())
    };
    assert_eq!(status(None, false), (Status::Solved, Some("0".into())));
    assert_eq!(status(Some(1), false), (Status::Locked, None));
    assert_eq!(status(Some(1), true), (Status::Solved, Some("1".into())));
}

#[test]
fn the_heavier_side_stays_and_else_the_larger() {
    let mover = |weight| {
        let pieces = vec![
            Piece::new("long", Shape::cuboid(3, 1, 1).unwrap()),
            Piece::new("short", Shape::cuboid(1, 1, 1).unwrap()).with_weight(weight),
        ];
        let puzzle = Puzzle::new(Shape::cuboid(4, 1, 1).unwrap(), pieces).unwrap();
        let solution = Solver::new(&puzzle).solve().unwrap().solutions.remove(0);
        let first = &solution.plan().unwrap().moves()[0];
        (solution.pieces()[first.pieces[0]].name().to_owned(), first.direction)
    };
    let up = Cell::new(0, 0, 1);
    assert_eq!([mover(1), mover(5)], [("short".into(), up), ("long".into(), up)]);
}

#[test]
fn a_cage_is_just_a_piece() {
    let is_wall = |cell: &[i32; 3]| cell.iter().any(|&at| at == 0 || at == 13);
    let status = |window: i32| {
        let is_window = |cell: &[i32; 3]| cell[2] == 13 && cell[..2].iter().all(|at| (1..=window).contains(at));
        let cage = Shape::from_cells(cuboid([14; 3]).filter(|cell| is_wall(cell) && !is_window(cell))).unwrap();
        let block = Shape::from_cells(cuboid([6; 3]).map(|cell| cell.map(|at| at + 7))).unwrap();
        let target = Shape::cuboid(14, 14, 14).unwrap().with_optional(|_| true);
        let puzzle =
            Puzzle::new(target, vec![Piece::new("cage", cage).in_place(), Piece::new("block", block).in_place()])
                .unwrap();
        let answer = Solver::new(&puzzle).solve().unwrap();
        answer.solutions[0].verify(&puzzle).unwrap();
        (answer.status, answer.solutions[0].long_level())
    };
    assert_eq!([status(6), status(5)], [(Status::Solved, Some("3".into())), (Status::Locked, None)]);
}
