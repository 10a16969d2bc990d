//! Tries a burr's assemblies one by one, and prints what an animation of the first that comes apart would need.
//!
//! `cargo run --release -p polyburr --example follow_moves`

use polyburr::{Diagnostic, Document, Solver, Status};

fn main() -> Result<(), Diagnostic> {
    let burr = Document::burr(&[103, 760, 960, 992, 996, 1024], 6)?.puzzle(0)?;
    let solver = Solver::new(&burr);
    for (number, assembly) in (1..).zip(solver.disassemble(false).all().solve()?.solutions) {
        let answer = solver.take_apart(&assembly)?;
        if answer.status != Status::Solved {
            println!("Assembly {number} is locked.");
            continue;
        }
        let solution = &answer.solutions[0];
        println!("Assembly {number} comes apart, at level {}.", solution.long_level().unwrap_or_default());
        for placed in solution.pieces() {
            let position = placed.position(&burr).expect("it is a piece of this burr");
            println!(
                "  Stick {:>3}: turn by {:?}, then shift by {}",
                placed.name(),
                position.rotation.matrix(),
                position.offset
            );
        }
        for stage in solution.stages() {
            let offsets = stage.part.iter().zip(&stage.offsets).map(|(piece, offset)| format!("{piece} at {offset}"));
            println!("  With {}:", offsets.collect::<Vec<_>>().join(", "));
            let how_far = stage.next.distance.map_or("out".to_owned(), |cubes| format!("by {cubes}"));
            println!("    slide {:?} along {} {how_far}", stage.next.pieces, stage.next.direction);
        }
        break;
    }
    Ok(())
}
