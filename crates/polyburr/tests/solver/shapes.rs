//! The shapes that assemblies make, against those of all assemblies by brute force.

use std::collections::BTreeSet;

use polyburr::{Document, Shape, ShapeLibrary, Solver};

use crate::random;

#[test]
fn every_assembly_gives_its_shape_in_each_hand_that_can_be_built() {
    let (mut both_hands, mut one_hand, mut loose) = (0, 0, 0);
    for seed in 0..300 {
        let mut spec = random::packing(seed);
        spec.optional = spec.target.keys().copied().collect();
        spec.pieces.truncate(2);
        let Some(assemblies) = spec.assemblies() else { continue };
        let glued =
            assemblies.iter().map(|all| Shape::from_cells(all.iter().flat_map(|laid| laid.cubes.keys().copied())));
        let all: BTreeSet<Shape> = glued.map(|shape| shape.unwrap().canonical()).collect();
        let expected: BTreeSet<Shape> = all.iter().filter(|shape| shape.is_connected()).cloned().collect();

        let puzzle = spec.puzzle();
        let mut library = ShapeLibrary::new(&puzzle, 0..=2).unwrap();
        for assembly in Solver::new(&puzzle).threads(1).disassemble(false).all().solve().unwrap().solutions {
            library.add_with_mirror_image(&assembly).unwrap();
        }
        assert_eq!(BTreeSet::from_iter(library.shapes().iter().map(Shape::canonical)), expected, "seed {seed}");
        assert_eq!(
            (library.shapes().len(), library.left_out()),
            (expected.len(), all.len() - expected.len()),
            "seed {seed}"
        );
        if !expected.is_empty() {
            let mut read = Document::read(&library.document().to_toml().unwrap().bytes).unwrap();
            read.set_target(0, Shape::cuboid(1, 1, 1).unwrap()).unwrap();
            assert!(read.puzzle(0).unwrap().pieces().iter().map(|piece| piece.shape()).eq(library.shapes()));
        }
        let has_twin = |shape: &Shape| expected.contains(&shape.mirrored().canonical());
        both_hands += usize::from(expected.iter().any(|shape| shape.is_chiral() && has_twin(shape)));
        one_hand += usize::from(!expected.iter().all(has_twin));
        loose += library.left_out();
    }
    assert!(both_hands > 10 && one_hand > 5 && loose > 10, "{both_hands} {one_hand} {loose}");
}
