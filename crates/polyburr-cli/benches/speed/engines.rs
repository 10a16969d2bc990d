//! Where each engine wins, and how time and memory grow with the board. See docs/engines.md.

use crate::{Measure, census};

const DOMINO: &str = "xx";
const BENT: &str = "xx\nx.";
const TEE: &str = "xxx\n.x.";
const Y: &str = "xxxx\n.x..";

pub fn compare() {
    let count = ["count"];
    println!("\n{:30}{:>22}{:>22}{:>22}", "count, on one thread", "depth-first", "breadth-first", "auto");
    let packings = ["8x8", "16x16", "16x160", "20x20", "4x4x4", "4x4x40"].map(|board| ("dominoes", DOMINO, board));
    for (name, shape, board) in packings.into_iter().chain([("bent trominoes", BENT, "12x12")]) {
        row(&format!("{name}, {board}"), &copies(shape, board), &count, "breadth-first");
    }
    for name in ["census-notchable", "census-solid", "census-all"] {
        compare_on(name, &census::file(name), &count, "breadth-first");
    }
    for name in ["pentominoes-3x20", "pentominoes-6x10"] {
        compare_on(name, name, &count, "breadth-first");
    }

    let solve = ["solve", "--no-disassemble"];
    println!("\n{:30}{:>22}{:>22}{:>22}", "solve, on one thread", "depth-first", "sat", "auto");
    for board in ["12x18", "16x22", "24x26", "32x32"] {
        row(&format!("T tetrominoes, {board}"), &copies(TEE, board), &solve, "sat");
    }
    row("T tetracubes, 6x6x6", &copies(TEE, "6x6x6"), &solve, "sat");
    row("Y pentominoes, 15x15", &copies(Y, "15x15"), &solve, "sat");
    for name in ["conway", "y25", "tetris-cube"] {
        compare_on(name, name, &solve, "sat");
    }
}

/// A box, to be filled with copies of one shape.
fn copies(shape: &str, board: &str) -> String {
    let cells: usize = board.split('x').map(|side| side.parse::<usize>().unwrap()).product();
    format!("target = '{board}'\n[[piece]]\ncount = {}\nshape = '''\n{shape}'''", cells / shape.matches('x').count())
}

fn row(title: &str, puzzle: &str, command: &[&str], engine: &str) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), puzzle).unwrap();
    compare_on(title, file.path().to_str().unwrap(), command, engine);
}

fn compare_on(title: &str, input: &str, command: &[&str], engine: &str) {
    let cells = ["depth-first", engine, "auto"].map(|engine| {
        // Most rows are far beyond depth-first search.
        let limit = if engine == "depth-first" { "--time-limit=6" } else { "--time-limit=20" };
        let args = [command, &[input, "--json", "--stats", "--threads=1", limit, "--engine", engine]].concat();
        let run = Measure::mean(env!("CARGO_BIN_EXE_polyburr"), &args);
        assert_ne!(run.exit_code, 2, "{args:?}");
        let seconds = match () {
            () if run.output.contains("\"complete\":false") || run.output.contains("\"stopped\"") => "stopped".into(),
            () if engine != "auto" && !run.output.contains(engine) => "fell back".into(),
            () => format!("{:.3} s", run.seconds),
        };
        format!("{seconds:>14}{:>5.0} MB", run.megabytes)
    });
    println!("{title:30}{}", cells.concat());
}
