//! The workspace against brute force. One workspace serves all seeds, so that whatever it wrongly remembers shows.

use fastrand::Rng;
use polyburr::{Cell, ErrorKind, Piece, Puzzle, Shape, Solution, Solver, Workspace};

use crate::brute_force::{self, Cubes, Laid, Spec};
use crate::limits::endless_analysis;
use crate::{built_in, random};

fn shape(cubes: &Cubes) -> Shape {
    Shape::from_cells(cubes.keys().copied()).unwrap()
}

#[test]
fn levels_are_those_of_brute_force_while_one_cube_changes_at_a_time() {
    let (mut workspace, mut deep) = (Workspace::new(), 0);
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let bare = |piece: brute_force::PieceSpec| Laid { group: None, ..piece.laid };
        let mut pieces: Vec<Laid> = random::interlocked(seed).pieces.into_iter().map(bare).collect();
        for _ in 0..3 {
            let shapes: Vec<Shape> = pieces.iter().map(|piece| shape(&piece.cubes)).collect();
            let expected = brute_force::level(&pieces);
            assert_eq!(workspace.level(&shapes), Ok(expected), "seed {seed}");
            // The same moves as the solver's, which the verifier replays.
            let target = Shape::from_cells(shapes.iter().flat_map(Shape::cells)).unwrap();
            let puzzle =
                Puzzle::new(target, shapes.iter().map(|it| Piece::new("", it.clone()).in_place()).collect()).unwrap();
            let solution = Solver::new(&puzzle).threads(1).solve().unwrap().solutions.remove(0);
            assert_eq!(workspace.take_apart(&shapes).unwrap().as_ref(), solution.plan(), "seed {seed}");
            deep += usize::from(expected > Some(1));

            let changed = random.usize(..pieces.len());
            let cubes = &mut pieces[changed].cubes;
            let gone = *cubes.keys().nth(random.usize(..cubes.len())).unwrap();
            cubes.retain(|&cell, _| cell != gone || shapes[changed].len() == 1);
        }
    }
    assert!(deep > 20, "{deep}");
}

#[test]
fn assemblies_are_one_of_each_class_that_brute_force_finds() {
    let (mut workspace, mut unique, mut chiral) = (Workspace::new(), 0, 0);
    for seed in 0..1500 {
        let Spec { target, optional, pieces, .. } = random::packing(seed);
        let plain = |cubes: &Cubes| cubes.keys().map(|&cell| (cell, 0)).collect::<Cubes>();
        let mut pieces: Vec<Cubes> =
            pieces.iter().filter(|piece| piece.min > 0).map(|piece| plain(&piece.laid.cubes)).collect();
        let Some(first) = pieces.first_mut() else { continue };
        if seed % 3 == 0 {
            *first = random::mirrored(first);
        }
        let spec = Spec {
            target: plain(&target),
            optional,
            pieces: pieces.iter().cloned().map(random::one).collect(),
            ..Spec::default()
        };
        let Some(all) = spec.assemblies() else { continue };
        let expected = spec.classes(&all).0[2] as usize;

        let (puzzle, shapes) = (spec.puzzle(), Vec::from_iter(pieces.iter().map(shape)));
        let offset = Cell::new(seed as i32 % 2, -7, 0);
        let target = puzzle.target().translated(offset).unwrap();
        let found = workspace.assemblies(&target, &shapes, usize::MAX).unwrap();
        assert_eq!(found.len(), expected, "seed {seed}");
        assert_eq!(workspace.assemblies(&target, &shapes, 2).unwrap(), found[..expected.min(2)], "seed {seed}");
        for assembly in found.iter().take(3) {
            let moved_back = assembly.iter().map(|piece| piece.translated(offset * -1).unwrap());
            Solution::from_shapes(&puzzle, moved_back.enumerate()).unwrap();
        }
        unique += usize::from(expected == 1);
        chiral += usize::from(expected > 1 && pieces.iter().any(random::is_chiral));
    }
    assert!(unique > 50 && chiral > 50, "{unique}, {chiral}");
}

#[test]
fn soma_has_its_240_assemblies() {
    let soma = built_in("soma");
    let pieces = Vec::from_iter(soma.pieces().iter().map(|piece| piece.shape().clone()));
    assert_eq!(Workspace::new().assemblies(soma.target(), &pieces, 1000).unwrap().len(), 240);
    let stopped = Workspace::new().work_limit(1000).assemblies(soma.target(), &pieces, 1000);
    assert_eq!(stopped.unwrap_err().kind, ErrorKind::Stopped);
}

#[test]
fn what_it_cannot_answer_is_refused_by_kind() {
    let (workspace, cube) = (&mut Workspace::new(), Shape::cuboid(1, 1, 1).unwrap());
    let far = cube.translated(Cell::new(5000, 5000, 0)).unwrap();
    assert_eq!(
        workspace.level(&[cube.clone(), cube.clone()]).unwrap_err().message,
        "two pieces have the cell (0, 0, 0)"
    );
    assert_eq!(workspace.level(&[cube.clone(), Shape::default()]).unwrap_err().kind, ErrorKind::Invalid);
    assert_eq!(workspace.level(&[cube.clone(), far]).unwrap_err().kind, ErrorKind::TooLarge);
    assert_eq!(workspace.level(&[]), Ok(Some(0)));
    let far_out = [-1, 0].map(|x| cube.translated(Cell::new((1 << 21) + x, 0, 0)).unwrap());
    assert_eq!(workspace.level(&far_out), Ok(Some(1)));

    let mut refusal = |target: &Shape, piece: Shape| workspace.assemblies(target, &[piece], 2).unwrap_err().kind;
    assert_eq!(refusal(&cube, cube.clone().with_colours(|_| 1)), ErrorKind::Unsupported);
    assert_eq!(refusal(&cube, cube.clone().with_optional(|_| true)), ErrorKind::Invalid);
    assert_eq!(refusal(&Shape::cuboid(11, 10, 10).unwrap(), cube.clone()), ErrorKind::TooLarge);

    let endless = Vec::from_iter(endless_analysis().pieces().iter().map(|piece| piece.shape().clone()));
    assert_eq!(Workspace::new().work_limit(100_000).level(&endless).unwrap_err().kind, ErrorKind::Stopped);
    assert_eq!(Workspace::new().memory(100_000).level(&endless).unwrap_err().kind, ErrorKind::TooLarge);
}
