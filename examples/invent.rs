//! Invents a 4x4x4 cube of three interlocking pieces: changes one cube at a time, and keeps what does not lower the
//! level.
//!
//! `cargo run --release -p polyburr --example invent > invented.toml`

use std::error::Error;

use polyburr::{Cell, Document, Piece, Puzzle, Shape, Workspace};

const SIDE: i32 = 4;
const PIECES: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let is_inside = |cell: Cell| (0..3).all(|axis| (1..SIDE - 1).contains(&cell[axis]));
    let target = Shape::cuboid(SIDE as u32, SIDE as u32, SIDE as u32)?.with_optional(is_inside);
    let slab =
        |piece: usize| Shape::from_cells(target.cells().filter(|cell| (cell.z as usize).min(PIECES - 1) == piece));
    let mut best: Vec<Shape> = (0..PIECES).map(slab).collect::<Result<_, _>>()?;

    let (mut workspace, mut random, mut highest) = (Workspace::new(), fastrand::Rng::with_seed(1), 1);
    for _ in 0..1_000_000 {
        // Give a cell to some piece. A cell that cannot be seen may also stay empty.
        let cell = Cell::from([(); 3].map(|()| random.i32(0..SIDE)));
        let mut pieces = best.clone();
        pieces.iter_mut().for_each(|piece| _ = piece.remove(cell));
        if let Some(owner) = pieces.get_mut(random.usize(..PIECES + usize::from(is_inside(cell)))) {
            owner.insert(cell)?;
        }
        if pieces == best || !pieces.iter().all(|piece| piece.len() >= 8 && piece.is_connected()) {
            continue;
        }
        let Some(level) = workspace.level(&pieces)?.filter(|&level| level >= highest) else { continue };
        // Past level 1, there must be no other way to fit the pieces, as that might be easier.
        if level == 1 || workspace.assemblies(&target, &pieces, 2)?.len() == 1 {
            (best, highest) = (pieces, level);
        }
    }

    let puzzle = Puzzle::new(target, best.into_iter().map(|shape| Piece::new("", shape)).collect())?;
    let document = Document::from_puzzle(&puzzle.with_name(format!("A cube of level {highest}")))?;
    print!("{}", String::from_utf8(document.to_toml()?.bytes)?);
    Ok(())
}
