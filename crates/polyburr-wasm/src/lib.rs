//! Counting and solving for JavaScript. `.ci/wasm` builds and tests it.
//!
//! A puzzle is a name from the catalogue, or the text of a file. A result is the JSON that the command prints.

#![cfg(target_arch = "wasm32")]

use std::time::Duration;

use polyburr::{AnswerWriter, Document, Puzzle, Solver, catalogue};
use wasm_bindgen::prelude::*;

/// Counts the assemblies, for at most so many seconds.
#[wasm_bindgen]
pub fn count(puzzle: &str, seconds: Option<f64>) -> Result<String, JsError> {
    Ok(solver(&load(puzzle)?, seconds)?.count()?.to_json(false))
}

/// Finds one solution and how it comes apart, for at most so many seconds.
#[wasm_bindgen]
pub fn solve(puzzle: &str, seconds: Option<f64>) -> Result<String, JsError> {
    let answer = solver(&load(puzzle)?, seconds)?.solve()?;
    let mut json = Vec::new();
    AnswerWriter::new(&mut json).finish(&answer, false)?;
    Ok(String::from_utf8(json)?)
}

fn load(puzzle: &str) -> Result<Puzzle, JsError> {
    Ok(catalogue::get(puzzle).map_or_else(|| Document::read(puzzle.as_bytes()), Ok)?.puzzle(0)?)
}

fn solver(puzzle: &Puzzle, seconds: Option<f64>) -> Result<Solver<'_>, JsError> {
    let solver = Solver::new(puzzle);
    Ok(match seconds {
        Some(seconds) => solver.time_limit(Duration::try_from_secs_f64(seconds)?),
        None => solver,
    })
}
