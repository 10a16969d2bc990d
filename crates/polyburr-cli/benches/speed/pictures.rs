//! How long the pictures take, and how large they are.

use crate::Measure;

/// Prints one row: `solve` as a whole process, to each kind of file. The text shows what the search takes.
pub fn row(title: &str, input: &str) {
    let folder = tempfile::tempdir().unwrap();
    let cells = ["txt", "svg", "png", "html"].map(|extension| {
        let path = folder.path().join("steps").with_extension(extension);
        let args = ["solve", input, "--threads", "1", "--out", path.to_str().unwrap()];
        let seconds = Measure::mean(env!("CARGO_BIN_EXE_polyburr"), &args).seconds;
        format!("{extension} {seconds:.3} s {:>4} kB", path.metadata().unwrap().len() / 1000)
    });
    println!("{title:34}{}", cells.join("   "));
}
