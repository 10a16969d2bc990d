//! Layers with a letter or a digit for each piece, side by side or one below the other.

use std::collections::{BTreeMap, HashSet};

use super::assembly::{Assembly, EMPTY};
use super::draft::{BOTTOM_FIRST, TypedPuzzle};
use super::sheet::{Block, Blocks, Line, Sheet};
use super::{Attempt, order, two_readings};
use crate::format::drawing::{self, Grid, is_gap, is_mark, words};
use crate::format::text::characters;
use crate::model::document::Geometry;
use crate::model::{Diagnostic, Document, Shape};

pub fn attempt(sheet: &Sheet) -> Option<Attempt> {
    let candidates = sheet.texts().filter(|line| is_labels(line) && !is_word(line));
    let usual = usual_pattern(candidates.clone())?;
    // A row with a slip has another pattern, but no other labels.
    let alphabet: HashSet<&str> = candidates.filter(|line| pattern(line) == Some(usual)).flat_map(labels).collect();
    let is_row = |line: &str| labels(line).all(|label| alphabet.contains(label)) && !line.starts_with("-----");
    let blocks = sheet.blocks(|at| sheet.lines[at].text().is_some_and(is_row));
    if let Some(lettered) = lettered_pieces(sheet).filter(|lettered| lettered.lines >= blocks.lines()) {
        return Some(lettered);
    }
    let lines = || blocks.list.iter().flat_map(|block| &block.lines);
    let labels = || lines().flat_map(|line| labels(line));
    let crosses = labels().filter(|&label| label == "x").count();
    let is_drawing = 2 * crosses > labels().count() || labels().all(|label| label.starts_with(is_mark));
    let are_digits = labels().all(|label| label.parse::<u8>().is_ok());
    let doubtful =
        are_digits && lines().all(|line| pattern(line).is_none_or(|(words, width)| width == 1 && words % 3 == 0));
    (blocks.lines() > 1 && !is_drawing).then(|| Attempt {
        lines: blocks.lines(),
        doubtful,
        result: read(sheet, &blocks),
    })
}

pub fn is_labels(line: &str) -> bool {
    marks(line).all(|mark| EMPTY.contains(&mark) || mark.starts_with(char::is_alphanumeric))
}

fn marks(line: &str) -> impl Iterator<Item = &str> {
    words(line).flat_map(characters)
}

fn labels(line: &str) -> impl Iterator<Item = &str> {
    marks(line).filter(|mark| !EMPTY.contains(mark))
}

/// Such as "Cube": a title, though it may be as wide as a layer.
pub fn is_word(line: &str) -> bool {
    let mut letters = line.chars().filter(|&c| !is_gap(c));
    let has_long_word = words(line).any(|word| word.len() > 2);
    has_long_word && letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
}

/// The number of words and their width, if they all have the same.
fn pattern(line: &str) -> Option<(usize, usize)> {
    let width = words(line).next()?.chars().count();
    words(line).all(|word| word.chars().count() == width).then(|| (words(line).count(), width))
}

fn usual_pattern<'a>(lines: impl Iterator<Item = &'a str>) -> Option<(usize, usize)> {
    let mut uses = BTreeMap::new();
    lines.filter_map(pattern).for_each(|pattern| *uses.entry(pattern).or_insert(0) += 1);
    uses.into_iter().max_by_key(|&((words, width), uses)| uses * words * width).map(|(pattern, _)| pattern)
}

fn read(sheet: &Sheet, blocks: &Blocks) -> Result<Document, Diagnostic> {
    let bands = blocks.list.iter().map(|block| drawing::rows(sheet.source, block.lines.iter().copied()));
    let rows = drawing::side_by_side(sheet.source, bands.collect::<Result<_, _>>()?)?;
    let has_empty_mark = rows.iter().flatten().flatten().any(|mark| EMPTY.contains(mark));
    let assembly = Assembly::of_rows(sheet.source, rows, is_top_first(sheet, blocks)?)?;
    let captions = blocks.list.iter().filter_map(|block| Line::new(block.caption?).text());
    let skipped: Vec<&str> = blocks.skipped.iter().copied().chain(captions).collect();
    match assembly.pieces.get("0") {
        Some(zero) if !has_empty_mark && zero.parts() > 1 => assembly.without("0"),
        Some(zero) if !has_empty_mark && !is_like_a_piece(zero, &assembly) => {
            return Err(two_readings("layers with a piece 0", "layers with 0 for an empty cell")
                .with_hint("write . for an empty cell, or give the piece a letter"));
        }
        _ => assembly,
    }
    .read(sheet, &skipped)
}

fn is_top_first(sheet: &Sheet, blocks: &Blocks) -> Result<bool, Diagnostic> {
    let rows: HashSet<_> = blocks.list.iter().flat_map(|block| &block.lines).map(|row| row.as_ptr()).collect();
    let first = rows.iter().min().copied();
    let others = sheet.lines.iter().map(|line| line.written()).filter(|line| !line.is_empty());
    let (above, below): (Vec<&str>, Vec<&str>) =
        others.filter(|line| !rows.contains(&line.as_ptr())).partition(|line| Some(line.as_ptr()) < first);
    order::is_top_first(sheet.source, &above, &below)
}

/// It is within a cube of the size of another piece, and there are enough of those to tell.
fn is_like_a_piece(zero: &Shape, assembly: &Assembly) -> bool {
    let mut others = assembly.pieces.iter().filter(|(label, _)| **label != "0");
    assembly.pieces.len() > 3 && others.any(|(_, other)| other.len().abs_diff(zero.len()) <= 1)
}

/// Where each block has one letter of its own, the blocks are pieces and not layers.
fn lettered_pieces(sheet: &Sheet) -> Option<Attempt> {
    let is_row = |line: &str| {
        let first = labels(line).next();
        is_labels(line) && labels(line).all(|label| Some(label) == first)
    };
    let blocks = sheet.blocks(|at| sheet.lines[at].text().is_some_and(is_row));
    let letters: Vec<&str> = blocks.list.iter().map(letter).collect::<Option<_>>()?;
    let read = || {
        order::refuse_stacked(sheet, |at| sheet.lines[at].text().is_some_and(is_row))?;
        let mut draft = TypedPuzzle::new(sheet);
        for (block, &letter) in blocks.list.iter().zip(&letters) {
            let grid = Grid::read(sheet.source, block.lines.iter().copied())?;
            let cubes = grid.marks().filter(|&(_, mark)| mark == letter).map(|(cell, _)| cell.into());
            draft.add(block.lines[0], block.caption.unwrap_or(letter), Geometry::of(Shape::new(cubes).at_origin()))?;
        }
        let reading = format!("{} drawn in letters, {BOTTOM_FIRST}", draft.counted("piece"));
        draft.finish(reading, &blocks.skipped)
    };
    let are_letters = letters.len() > 1 && letters.iter().any(|letter| !letter.starts_with(is_mark));
    are_letters.then(|| Attempt { lines: blocks.lines(), doubtful: false, result: read() })
}

fn letter<'a>(block: &Block<'a>) -> Option<&'a str> {
    let mut labels = block.lines.iter().flat_map(|line| labels(line));
    labels.next().filter(|&first| labels.all(|label| label == first))
}
