//! What must hold for any input: no panic, and whatever is read can be written and read again.

use polyburr::{Diagnostic, Document, Puzzle};

/// Larger shapes only slow the fuzzer down.
const MOST_BYTES: usize = 20_000;

pub fn check(bytes: &[u8]) {
    match Document::read(bytes) {
        Ok(document) => {
            check_rewrite(&document, bytes);
            check_document(document);
        }
        Err(error) => check_diagnostic(&error),
    }
}

pub fn check_target(bytes: &[u8]) {
    for name in ["figure.txt", "figure.soma"] {
        if let Err(error) = Document::read_target(bytes, name).and_then(|document| document.target(0)) {
            check_diagnostic(&error);
        }
    }
}

/// The command underlines the span, so it has to lie in the line.
pub fn check_diagnostic(diagnostic: &Diagnostic) {
    assert!(diagnostic.place.iter().all(|place| place.text.get(place.span.clone()).is_some()));
}

/// Without an edit no byte changes, and with one the file still reads.
fn check_rewrite(document: &Document, file: &[u8]) {
    let Ok(same) = document.rewrite(file) else { return };
    assert_eq!(same.bytes, file);
    let mut edited = document.clone();
    if edited.set_target(0, "2x3".parse().expect("it is a box")).is_ok()
        && let Ok(written) = edited.rewrite(file)
    {
        let again = Document::read(&written.bytes).expect("the rewritten file reads back");
        assert_eq!(again.problem_names().len(), edited.problem_names().len());
    }
}

fn check_document(mut document: Document) {
    document.warnings().iter().for_each(check_diagnostic);
    let _ = document.infer_target(0);
    let Some(toml) = document.to_toml().ok().filter(|toml| toml.bytes.len() <= MOST_BYTES) else { return };
    let puzzle = document.puzzle(0).ok();
    let again = Document::read(&toml.bytes).expect("the puzzle file reads back");
    assert_eq!(again.to_toml().expect("it is as small as before").bytes, toml.bytes);
    let shapes = |puzzle: &Puzzle| (puzzle.target().clone(), puzzle.pieces().to_vec());
    assert_eq!(again.puzzle(0).ok().as_ref().map(shapes), puzzle.as_ref().map(shapes));

    let is_small = |puzzle: &&Puzzle| {
        let size = puzzle.target().size();
        size.x * size.y * size.z <= 1000 && puzzle.pieces().iter().all(|piece| *piece.copies().end() <= 100)
    };
    if let Some(puzzle) = puzzle.as_ref().filter(is_small) {
        let _ = (puzzle.to_scad(), document.as_assembled(0));
        check_xmpuzzle(&document);
        check_xmpuzzle(&document.mirrored());
    }
}

fn check_xmpuzzle(document: &Document) {
    let Ok(written) = document.to_xmpuzzle() else { return };
    let again = Document::read(&written.bytes).expect("the BurrTools file reads back");
    let solutions = |document: &Document| {
        let solutions = document.solutions(0).expect("it is a puzzle");
        let cells = |solution: polyburr::Solution| solution.pieces().iter().flat_map(|piece| piece.cells()).collect();
        solutions.map(|solution| (solution.plan().cloned(), cells(solution))).collect::<Vec<(_, Vec<_>)>>()
    };
    assert_eq!(solutions(&again), solutions(document));
}
