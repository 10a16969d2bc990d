//! What a program can do with shapes, puzzles and solutions, without a file or the command.

use std::collections::HashSet;
use std::sync::Arc;

use polyburr::{
    Cell, Checkpoint, Document, Engine, ErrorKind, Piece, Puzzle, Rotation, Settings, Shape, Solution, Solver, Status,
};

use crate::{brute_force, built_in, random};

fn screw() -> Shape {
    Shape::from_cells([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 1]]).unwrap()
}

#[test]
fn rotations_are_right_handed_and_never_mirror() {
    let [x, y, z] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(Cell::from);
    assert_eq!(
        [Rotation::about_x(1).apply(y), Rotation::about_y(1).apply(z), Rotation::about_z(-3).apply(x)],
        [z, x, y]
    );
    assert_eq!(Rotation::about_z(1).then(Rotation::about_x(1)).apply(x), z);
    assert_eq!(Rotation::all().collect::<HashSet<_>>().len(), 24);
    for rotation in Rotation::all() {
        assert_eq!(brute_force::determinant(&rotation.matrix()), 1);
        assert_eq!(Cell::from(brute_force::apply(&rotation.matrix(), [1, 2, 3])), rotation.apply(Cell::new(1, 2, 3)));
        let turned = screw().rotated(rotation);
        assert_eq!(turned.rotated(rotation.inverse()), screw());
        assert_eq!(screw().rotated(screw().rotation_to(&turned.translated(x * -9).unwrap()).unwrap()), turned);
        assert_eq!(screw().mirrored().rotation_to(&turned), None);
    }
    assert!(screw().is_chiral() && screw().orientations().len() == 12);
}

#[test]
fn a_shape_changes_cube_by_cube_within_its_limits() {
    let (mut shape, elbow) = (screw(), Cell::new(0, 1, 0));
    assert!(shape.remove(elbow) && !shape.remove(elbow) && !shape.contains(elbow) && !shape.is_connected());
    assert_eq!([shape.insert(elbow), shape.insert(elbow)], [Ok(true), Ok(false)]);
    assert_eq!(shape.insert(Cell::new(i32::MAX, 0, 0)).unwrap_err().kind, ErrorKind::TooLarge);
    assert_eq!(shape.translated(Cell::new(0, i32::MAX, 0)).unwrap_err().kind, ErrorKind::TooLarge);
    assert!(shape == screw() && shape.is_connected());
}

/// Builds the puzzle again from what it tells of itself.
fn copied(puzzle: &Puzzle) -> Puzzle {
    let shape = |shape: &Shape| {
        let bare = Shape::from_cells(shape.cells()).unwrap();
        bare.with_colours(|cell| shape.colour(cell)).with_optional(|cell| shape.is_optional(cell))
    };
    let piece = |old: &Piece| {
        let mut piece = Piece::new(old.name(), shape(old.shape())).with_copies(old.copies()).with_weight(old.weight());
        piece = old.groups().fold(piece, |piece, (group, cap)| piece.in_group(group, cap));
        piece = old.mark().into_iter().fold(piece, Piece::with_mark);
        piece = old.display_colour().into_iter().fold(piece, Piece::with_display_colour);
        if old.is_in_place() { piece.in_place() } else { piece }
    };
    let copy = Puzzle::new(shape(puzzle.target()), puzzle.pieces().iter().map(piece).collect()).unwrap();
    let copy = puzzle.allowed_colours().fold(copy, |copy, (piece, target)| copy.allowing(piece, target));
    puzzle.max_holes().into_iter().fold(copy.with_name(puzzle.name()), Puzzle::with_max_holes)
}

#[test]
fn a_puzzle_built_in_code_can_be_read_back_and_saved() {
    let marked = Piece::new("screw", screw()).with_mark("S1").with_display_colour([1, 2, 3]).with_weight(5);
    let marked = Puzzle::new(screw(), vec![marked]).unwrap().with_name("One \"screw\"");
    for puzzle in (0..200).map(|seed| random::packing(seed).puzzle()).chain([marked]) {
        let saved = Document::from_puzzle(&puzzle).unwrap().to_toml().unwrap();
        for other in [copied(&puzzle), Document::read(&saved.bytes).unwrap().puzzle(0).unwrap()] {
            assert_eq!(format!("{other:?}"), format!("{puzzle:?}"));
        }
    }
    let painted = Puzzle::new(screw().with_colours(|_| 64), vec![Piece::new("", screw())]).unwrap();
    assert_eq!(Document::from_puzzle(&painted).unwrap_err().kind, ErrorKind::TooLarge);
}

#[test]
fn a_given_assembly_comes_apart_as_the_solver_takes_it_apart() {
    let puzzles = (0..150).flat_map(|seed| [random::interlocked(seed).puzzle(), random::packing(seed).puzzle()]);
    let mut statuses = Vec::new();
    for puzzle in puzzles {
        let solver = Solver::new(&puzzle).threads(1);
        let found = solver.solve().unwrap();
        let Some(solution) = found.solutions.first() else { continue };
        let shapes = solution.pieces().iter().map(|placed| (placed.piece(), placed.shape().clone()));
        let given = solver.take_apart(&Solution::from_shapes(&puzzle, shapes).unwrap()).unwrap();
        assert_eq!((given.status, &given.solutions), (found.status, &found.solutions));
        statuses.push(given.status);
    }
    assert!(statuses.contains(&Status::Locked) && statuses.contains(&Status::Solved));

    let painted = Puzzle::new(screw(), vec![Piece::new("", screw().with_colours(|cell| cell.x as u8))]).unwrap();
    assert!(Solution::from_shapes(&painted, [(0, screw())]).unwrap().pieces()[0].position(&painted).is_some());

    let puzzle = Puzzle::new(screw().mirrored(), vec![Piece::new("", screw())]).unwrap();
    for piece in [0, 1] {
        assert_eq!(
            Solution::from_shapes(&puzzle, [(piece, screw().mirrored())]).unwrap_err().kind,
            ErrorKind::Mismatch
        );
    }
}

#[test]
fn positions_put_each_piece_in_its_place_and_stages_never_overlap() {
    for puzzle in ["soma", "bills-baffling-burr"].map(built_in) {
        let solution = Solver::new(&puzzle).solve().unwrap().solutions.remove(0);
        for placed in solution.pieces() {
            let position = placed.position(&puzzle).unwrap();
            let cells = puzzle.pieces()[placed.piece()].shape().cells();
            let moved = Shape::from_cells(cells.map(|cell| position.rotation.apply(cell) + position.offset));
            assert_eq!(&moved.unwrap(), placed.shape());
        }
        assert_eq!(solution.stages().count(), solution.plan().unwrap().moves().len());
        for stage in solution.stages() {
            let cells =
                |(&piece, &offset): (&usize, &Cell)| solution.pieces()[piece].cells().map(move |cell| cell + offset);
            let cells: Vec<Cell> = stage.part.iter().zip(&stage.offsets).flat_map(cells).collect();
            assert_eq!(cells.iter().collect::<HashSet<_>>().len(), cells.len());
        }
        let slides = solution.stages().any(|stage| stage.offsets.iter().any(|&offset| offset != Cell::default()));
        assert_eq!(slides, puzzle.burr_length().is_some());
    }
}

#[test]
fn errors_have_kinds() {
    let soma = built_in("soma");
    let kinds = [
        Document::read(b"target = '2x2'\n[[piece]]\nshape = 7").unwrap_err().kind,
        Checkpoint::read(b"polyburr checkpoint 1").unwrap_err().kind,
        Shape::burr_stick(0, 6).unwrap_err().kind,
        Document::read(b"target = '2000x2000x2000'").unwrap_err().kind,
        Checkpoint::read(b"polyburr checkpoint 99").unwrap_err().kind,
        Solver::new(&soma).engine(Engine::BreadthFirst).solve().unwrap_err().kind,
    ];
    use ErrorKind::{Invalid, Malformed, TooLarge, Unsupported};
    assert_eq!(kinds, [Malformed, Malformed, Invalid, TooLarge, Unsupported, Unsupported]);
}

#[test]
fn settings_borrow_nothing() {
    let mut settings = Settings::default();
    (settings.all, settings.limit, settings.disassemble) = (true, Some(3), Some(false));
    let solve = |settings: Settings| std::thread::spawn(move || settings.solver(&built_in("soma")).solve().unwrap());
    let answer = solve(settings.clone()).join().unwrap();
    assert_eq!((answer.solutions.len(), answer.solutions[0].plan()), (3, None));
    settings.stop_when = Some(Arc::new(|| true));
    assert_eq!(solve(settings).join().unwrap().status, Status::Stopped);
}
