//! Periodic colourings: against brute force, and on large boards.

use polyburr::{Obstacle, Piece, Puzzle, Shape, Solver, Status};

use crate::brute_force::Point;
use crate::random::{self, cuboid};

#[test]
fn they_rule_out_only_what_brute_force_does() {
    let (mut proved, mut chiral) = (0, 0);
    for seed in 0..900 {
        let mut spec = random::packing(seed);
        // A cut solid always has an assembly, so most have one cell moved.
        if seed % 4 > 0 {
            let (first, last) = (*spec.target.keys().next().unwrap(), *spec.target.keys().last().unwrap());
            spec.pieces.iter_mut().for_each(|piece| piece.laid.in_place = false);
            spec.target.remove(&first);
            spec.optional.remove(&first);
            spec.target.insert([last[0] + 1, last[1], last[2]], 0);
        }
        let Some(assemblies) = spec.assemblies() else { continue };
        let puzzle = spec.puzzle();
        let totals = Solver::new(&puzzle).large_board(0).threads(1).count().unwrap();
        assert_eq!(totals.assemblies.fixed, assemblies.len() as u128, "seed {seed}");
        let is_proved = matches!(totals.obstacle, Some(Obstacle::Colouring(_)));
        proved += usize::from(is_proved);
        chiral += usize::from(is_proved && spec.pieces.iter().any(|piece| random::is_chiral(&piece.laid.cubes)));
    }
    assert!(proved > 15 && chiral > 1, "{proved} {chiral}");
}

#[test]
fn they_settle_large_boards_without_any_search() {
    let bar = |size: Point| Shape::from_cells(cuboid(size)).unwrap();
    let ell = Shape::from_cells([[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0]]).unwrap();
    let by_parity = [([100, 100, 1], vec![[0, 0, 0], [99, 99, 0]], bar([2, 1, 1])), ([50, 50, 1], vec![], ell)];
    let by_excess = [([41, 41, 1], vec![[0, 0, 0]], bar([3, 1, 1])), ([14, 14, 14], vec![], bar([4, 2, 1]))];
    for (size, gone, shape) in by_parity.into_iter().chain(by_excess.into_iter().filter(|_| cfg!(feature = "lp"))) {
        let target = Shape::from_cells(cuboid(size).filter(|cell| !gone.contains(cell))).unwrap();
        let copies = (target.len() / shape.len()) as u32;
        let puzzle = Puzzle::new(target, vec![Piece::new("", shape).with_copies(copies..=copies)]).unwrap();
        let solver = Solver::new(&puzzle);
        let (answer, totals) = (solver.solve().unwrap(), solver.count().unwrap());
        assert!(matches!(answer.obstacle, Some(Obstacle::Colouring(_))), "{size:?}");
        assert_eq!((answer.status, answer.stats.nodes, totals.stats.nodes), (Status::NoAssembly, 0, 0));
        assert!(totals.obstacle == answer.obstacle && solver.diagnose().unwrap().obstacle == answer.obstacle);
    }
}
