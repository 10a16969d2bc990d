//! Improvements reach their aim, keep the outside, and miss no change of one cube.

use std::collections::{BTreeMap, BTreeSet};

use polyburr::{
    Aim, Brief, Change, Designer, Document, Improvement, Leeway, Piece, Puzzle, Shape, Solution, Solver, Status, Stick,
};

use crate::brute_force::{Point, Spec, add, directions};
use crate::{built_in, from_toml, random};

fn levels(puzzle: &Puzzle) -> BTreeMap<u32, u64> {
    Solver::new(puzzle).disassemble(true).count().unwrap().levels
}

fn reaches(aim: Aim, before: &BTreeMap<u32, u64>, after: &BTreeMap<u32, u64>) -> bool {
    let count = |levels: &BTreeMap<u32, u64>| levels.values().sum::<u64>();
    match aim {
        Aim::Unique => count(after) == 1,
        Aim::Level => after.keys().next() > before.keys().next() && count(after) <= count(before),
        _ => count(after) > 0,
    }
}

fn pieces_of(puzzle: &Puzzle) -> Vec<Shape> {
    let copies =
        puzzle.pieces().iter().flat_map(|piece| vec![piece.shape().canonical(); *piece.copies().end() as usize]);
    let mut shapes: Vec<Shape> = copies.collect();
    shapes.sort();
    shapes
}

/// Also that the changes, made to the pieces as entered or to the document, give the changed puzzle.
fn check(document: &Document, aim: Aim, improvement: &Improvement) {
    let (old, new) = (document.puzzle(0).unwrap(), &improvement.puzzle);
    assert!(reaches(aim, &levels(&old), &levels(new)) && old.target().cells().eq(new.target().cells()));
    assert_eq!(levels(new).values().sum::<u64>(), improvement.solutions);
    improvement.solution.verify(new).unwrap();

    let mut expected = pieces_of(&old);
    for change in &improvement.changes {
        let Change::Reshape { piece, shape, .. } = change else { panic!("{change:?}") };
        let entered = old.pieces()[*piece].shape();
        let differing = |one: &Shape, other: &Shape| one.cells().filter(|&cell| !other.contains(cell)).count();
        assert!(differing(entered, shape) + differing(shape, entered) <= 3 && shape.is_connected());
        let at = expected.iter().position(|known| *known == entered.canonical()).unwrap();
        expected[at] = shape.canonical();
    }
    expected.sort();
    assert!(!improvement.marks.is_empty() || expected == pieces_of(new));

    let mut changed = document.clone();
    improvement.apply_to(&mut changed, 0).unwrap();
    for bytes in [changed.to_toml().unwrap().bytes, changed.to_xmpuzzle().unwrap().bytes] {
        let read = Document::read(&bytes).unwrap().puzzle(0).unwrap();
        assert_eq!((pieces_of(&read), levels(&read)), (pieces_of(new), levels(new)));
    }
}

/// The sets of pieces that one cube's change to an assembly gives, and that reach the aim with it as a solution.
fn single_changes(puzzle: &Puzzle, assembly: &Solution, aim: Aim, seams: bool) -> BTreeSet<Vec<Shape>> {
    let (target, before) = (puzzle.target(), levels(puzzle));
    let is_hidden = |cell: Point| directions().all(|step| target.contains(add(cell, step, 1).into()));
    let mut found = BTreeSet::new();
    for cell in target.cells().filter(|&cell| seams || is_hidden(cell.into())) {
        for owner in 0..assembly.pieces().len() + usize::from(is_hidden(cell.into())) {
            let mut shapes = Vec::from_iter(assembly.pieces().iter().map(|placed| placed.shape().clone()));
            shapes.iter_mut().for_each(|shape| _ = shape.remove(cell));
            let is_filled = shapes.get_mut(owner).map(|shape| shape.insert(cell).unwrap()).is_some();
            if !shapes.iter().all(Shape::is_connected) || polyburr::Workspace::new().level(&shapes).unwrap().is_none() {
                continue;
            }
            let opens = !is_filled && !target.is_optional(cell);
            let target =
                target.clone().with_optional(|cell| target.is_optional(cell) || opens && is_hidden(cell.into()));
            let changed = Puzzle::new(target, shapes.into_iter().map(|shape| Piece::new("", shape)).collect()).unwrap();
            found.extend(reaches(aim, &before, &levels(&changed)).then(|| pieces_of(&changed)));
        }
    }
    found
}

#[test]
fn random_designs_get_every_change_of_one_cube_and_no_other() {
    let (mut improved, mut counted) = (BTreeMap::new(), 0);
    for seed in 0..150 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let sides = [[3, 3, 3], [4, 3, 3]][seed as usize % 2];
        let pieces = random::cut(random, random::cuboid(sides), 5..=12).into_iter().map(random::one).collect();
        let puzzle =
            Spec { target: random::cuboid(sides).map(|cell| (cell, 0)).collect(), pieces, ..Spec::default() }.puzzle();
        let mut brief = Brief::new(Shape::cuboid(4, 4, 3).unwrap(), 3);
        (brief.holes, brief.level) = (Some(2..=2), Some(1));
        let designed = (seed % 15 == 0).then(|| Designer::new(&brief).seed(seed).threads(1).design().unwrap().unwrap());
        let puzzle = designed.map_or(puzzle, |design| design.puzzle);
        if !puzzle.pieces().iter().all(|piece| piece.shape().is_connected()) {
            continue;
        }
        let (solver, document) = (Solver::new(&puzzle).all(), Document::from_puzzle(&puzzle).unwrap());
        let solutions = solver.solve().unwrap();
        let (aim, assemblies) = match (solutions.status, solutions.solutions.len()) {
            (Status::Locked, _) => (Aim::Unlock, solver.locked().solve().unwrap().solutions),
            (_, 1) => (Aim::Level, solutions.solutions),
            (_, 2..=6) => (Aim::Unique, solutions.solutions),
            _ => continue,
        };
        let mut leeway = Leeway::default();
        (leeway.cubes, leeway.seams) = (Some(1), seed % 4 > 0);
        let review = solver.threads(1 + seed as usize % 2).improve(aim, leeway).unwrap();
        println!("seed {seed}");
        review.improvements.iter().for_each(|improvement| check(&document, aim, improvement));
        let (colourings, recuts): (Vec<_>, Vec<_>) = review.improvements.iter().partition(|it| it.changes.is_empty());
        let expected = assemblies.iter().flat_map(|assembly| single_changes(&puzzle, assembly, aim, leeway.seams));
        assert_eq!(BTreeSet::from_iter(recuts.iter().map(|it| pieces_of(&it.puzzle))), expected.collect());
        assert_eq!((colourings.len(), review.stopped, review.cubes_tried), (usize::from(aim == Aim::Unique), false, 1));
        for colouring in colourings {
            counted += usize::from(
                Spec::of(&colouring.puzzle).levels().inspect(|all| assert_eq!(all.values().sum::<u64>(), 1)).is_some(),
            );
        }
        *improved.entry(format!("{aim:?}")).or_insert(0) += recuts.len();
    }
    assert!(improved.len() == 3 && improved.values().all(|&found| found > 0) && counted > 1, "{improved:?} {counted}");
}

#[test]
fn sticks_stay_sticks() {
    let cases = [
        (Document::burr(&[216, 412, 751, 896, 960, 1024], 10).unwrap(), Aim::Unlock),
        (Document::burr(&[1, 120, 3328, 3322, 3328, 3305], 6).unwrap(), Aim::Level),
        (Document::burr(&[1, 256, 888, 975, 992, 1024], 6).unwrap(), Aim::Unique),
    ];
    for (document, aim) in cases {
        let review = Solver::new(&document.puzzle(0).unwrap()).limit(3).improve(aim, Leeway::default()).unwrap();
        assert!(!review.improvements.is_empty(), "{review:?}");
        for improvement in review.improvements.iter().filter(|it| it.marks.is_empty()) {
            check(&document, aim, improvement);
            let number = |piece: &Piece| Stick::of(&Shape::burr_stick(piece.name().parse().unwrap(), 6).unwrap());
            assert!(improvement.puzzle.pieces().iter().all(|piece| number(piece) == Stick::of(piece.shape())));
        }
    }
}

#[test]
fn a_few_marks_make_soma_unique_and_keep_the_colours_that_a_puzzle_has() {
    let soma = polyburr::catalogue::get("soma").unwrap();
    let review = Solver::new(&built_in("soma")).improve(Aim::Unique, Leeway::default()).unwrap();
    assert_eq!((review.solutions, review.level), (Some(240), Some(1)));
    check(&soma, Aim::Unique, &review.improvements[0]);
    assert!((1..=3).contains(&review.improvements[0].marks.len()));

    // The painted domino must lie in the bottom layer.
    let target = Shape::cuboid(3, 2, 2).unwrap().with_colours(|cell| 1 + cell.z as u8);
    let domino = Shape::cuboid(2, 1, 1).unwrap();
    let pieces =
        vec![Piece::new("red", domino.clone().with_colours(|_| 1)), Piece::new("plain", domino).with_copies(5..=5)];
    let puzzle = Puzzle::new(target, pieces).unwrap().allowing(1, 1);
    let improvement = Solver::new(&puzzle).improve(Aim::Unique, Leeway::default()).unwrap().improvements.remove(0);
    check(&Document::from_puzzle(&puzzle).unwrap(), Aim::Unique, &improvement);
    let red = improvement.solution.pieces().iter().find(|placed| placed.name() == "red").unwrap();
    assert!(red.cells().all(|cell| cell.z == 0));
}

#[test]
fn an_aim_that_makes_no_sense_is_said_to() {
    let (unique, soma) = (built_in("six-piece-cube"), built_in("soma"));
    for (puzzle, aim) in [(&unique, Aim::Unique), (&soma, Aim::Unlock)] {
        let review = Solver::new(puzzle).improve(aim, Leeway::default()).unwrap();
        assert!(!review.has_work_to_do() && review.improvements.is_empty() && !review.stopped);
    }
    assert!(Solver::new(&soma).stop_when(&|| true).improve(Aim::Unique, Leeway::default()).unwrap().stopped);
    let library = from_toml("target = '2x1x1'\npiece = [{ shape = 'x', count = [0, 2] }]");
    let capped = Piece::new("", Shape::cuboid(1, 1, 1).unwrap()).with_copies(2..=2).in_group(1, Some(1));
    let capped = Puzzle::new(library.target().clone(), vec![capped]).unwrap();
    assert!(Solver::new(&capped).improve(Aim::Level, Leeway::default()).is_err());
    assert!(Solver::new(&library).improve(Aim::Level, Leeway::default()).is_err());
}
