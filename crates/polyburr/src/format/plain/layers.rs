//! Layers with a letter or a digit for each piece, side by side or one below the other.

use std::collections::HashSet;

use itertools::Itertools;

use super::assembly::{Assembly, EMPTY};
use super::sheet::{Block, Sheet};
use super::{Attempt, two_readings};
use crate::format::drawing::{self, is_gap, is_mark, words};
use crate::format::text::characters;
use crate::model::{Diagnostic, Document, Shape};

pub fn attempt(sheet: &Sheet) -> Option<Attempt> {
    let candidates = sheet.texts().filter(|line| is_labels(line) && !is_word(line));
    let uses = candidates.clone().filter_map(pattern).counts();
    let (usual, _) = uses.into_iter().max_by_key(|&((words, width), uses)| (uses * words * width, words, width))?;
    // A row with a slip has another pattern, but no other labels.
    let alphabet: HashSet<&str> = candidates.filter(|line| pattern(line) == Some(usual)).flat_map(labels).collect();
    let is_row = |line: &str| labels(line).all(|label| alphabet.contains(label)) && !line.starts_with("-----");
    let blocks = sheet.blocks(|at| sheet.lines[at].text().is_some_and(is_row));

    let all = || blocks.lines().flat_map(labels);
    // A drawing with a slip in it is still a drawing, in its marks or with a letter to a block.
    let others = all().filter(|label| !label.starts_with(is_mark)).count();
    let is_drawing = 2 * all().filter(|&label| label == "x").count() > all().count()
        || others < 2 && all().count() > 3
        || others == 0;
    let strays = |block: &Block| {
        let uses = block.lines.iter().flat_map(|line| labels(line)).counts();
        uses.values().sum::<usize>() - uses.values().max().unwrap_or(&0)
    };
    let is_lettered = blocks.list.iter().map(strays).sum::<usize>() < blocks.list.len().min(2);
    let are_digits = all().all(|label| label.parse::<u8>().is_ok());
    let are_triples =
        blocks.lines().all(|line| pattern(line).is_none_or(|(words, width)| width == 1 && words % 3 == 0));
    let lines = blocks.lines().count();
    (lines > 1 && !is_drawing && !is_lettered).then(|| Attempt {
        lines,
        doubtful: are_digits && are_triples,
        result: read(sheet, &blocks.list),
    })
}

pub fn is_labels(line: &str) -> bool {
    marks(line).all(|mark| EMPTY.contains(&mark) || mark.starts_with(char::is_alphanumeric))
}

fn marks(line: &str) -> impl Iterator<Item = &str> {
    words(line).flat_map(characters)
}

pub fn labels(line: &str) -> impl Iterator<Item = &str> {
    marks(line).filter(|mark| !EMPTY.contains(mark))
}

/// Such as "Cube": a title, though it may be as wide as a layer.
fn is_word(line: &str) -> bool {
    let mut letters = line.chars().filter(|&c| !is_gap(c));
    let has_long_word = words(line).any(|word| word.len() > 2);
    has_long_word && letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
}

/// The number of words and their width, if they all have the same.
fn pattern(line: &str) -> Option<(usize, usize)> {
    let width = words(line).map(|word| word.chars().count()).all_equal_value().ok()?;
    Some((words(line).count(), width))
}

fn read(sheet: &Sheet, bands: &[Block]) -> Result<Document, Diagnostic> {
    let assembly = Assembly::stacked(sheet, bands, |band| drawing::rows(sheet.source, band.lines.iter().copied()))?;
    let has_empty_mark =
        bands.iter().flat_map(|band| &band.lines).flat_map(|line| marks(line)).any(|mark| EMPTY.contains(&mark));
    match assembly.pieces.get("0") {
        Some(zero) if !has_empty_mark && zero.parts() > 1 => assembly.without("0"),
        Some(zero) if !has_empty_mark && !is_like_a_piece(zero, &assembly) => {
            return Err(two_readings("layers with a piece 0", "layers with 0 for an empty cell")
                .with_hint("write . for an empty cell, or give the piece a letter"));
        }
        _ => assembly,
    }
    .read(sheet)
}

/// It is within a cube of the size of another piece, and there are enough of those to tell.
fn is_like_a_piece(zero: &Shape, assembly: &Assembly) -> bool {
    let mut others = assembly.pieces.iter().filter(|(label, _)| **label != "0");
    assembly.pieces.len() > 3 && others.any(|(_, other)| other.len().abs_diff(zero.len()) <= 1)
}
