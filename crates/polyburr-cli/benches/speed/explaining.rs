//! How long `explain` takes on built-in puzzles with one slip, on all cores.

use polyburr::{Cell, catalogue};

use crate::Measure;

type Spoil = fn(&mut Vec<Vec<Cell>>);

pub fn time_repairs() {
    let mirror: Spoil = |pieces| pieces[3].iter_mut().for_each(|cell| cell.x = -cell.x);
    let lose_cube: Spoil = |pieces| _ = pieces[0].pop();
    let lose_piece: Spoil = |pieces| drop(pieces.pop());
    let rows = [
        ("six-piece-cube", "a piece mirrored", mirror, "--all"),
        ("soma", "a cube missing", lose_cube, "--all"),
        ("soma", "a piece lost", lose_piece, "--all"),
        ("diabolical", "a piece lost", lose_piece, "--all"),
        ("pentominoes-6x10", "a piece lost", lose_piece, "--all"),
        ("pentominoes-3x20", "a piece lost", lose_piece, "--all"),
        ("conway", "a piece lost", lose_piece, "--all"),
        ("tetris-cube", "a cube missing", lose_cube, "--limit=1"),
        ("tetris-cube", "a piece lost", lose_piece, "--limit=1"),
        ("tetris-cube", "a piece lost", lose_piece, "--all"),
    ];
    for (name, slip, spoil, wanted) in rows {
        let puzzle = catalogue::get(name).unwrap().puzzle(0).unwrap();
        let copies = puzzle.pieces().iter().flat_map(|piece| vec![piece.shape(); *piece.copies().end() as usize]);
        let mut pieces: Vec<Vec<Cell>> = copies.map(|shape| shape.cells().collect()).collect();
        spoil(&mut pieces);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), serde_json::to_string(&pieces).unwrap()).unwrap();
        let Cell { x, y, z } = puzzle.target().size();
        let target = format!("--target={x}x{y}x{z}");
        row(&format!("{name}, {slip}, {wanted}"), &[file.path().to_str().unwrap(), &target, wanted]);
    }
    row("antique burr, a number mistyped, --all", &["--burr=1,120,3328,3322,3328,3304", "--all"]);
    row("antique burr, a stick lost, --all", &["--burr=1,120,3328,3322,3328", "--all"]);
    row("eight-is-enough, too long, --all", &["eight-is-enough", "--length=10", "--all"]);
}

fn row(title: &str, args: &[&str]) {
    let run = Measure::mean(env!("CARGO_BIN_EXE_polyburr"), &[&["explain", "--json"], args].concat());
    let result: serde_json::Value = serde_json::from_str(&run.output).unwrap();
    println!("explain {title:44}{:>8.3} s{:>5} repairs", run.seconds, result["repairs"].as_array().unwrap().len());
}
