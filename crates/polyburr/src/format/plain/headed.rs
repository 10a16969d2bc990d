//! Layers under headers such as "Layer 1 (bottom)   Layer 2", which is how polyburr prints a solution.

use itertools::Itertools;

use super::assembly::{Assembly, EMPTY};
use super::layers::is_labels;
use super::order::layer_numbers;
use super::sheet::{Block, Line, Sheet};
use crate::format::drawing::{self, Row, is_mark, words};
use crate::format::text::{Source, characters, counted};
use crate::model::{Diagnostic, Document};

/// From the sentence that polyburr prints above a solution, and its start if that is flat.
const KEY: &str = "is seen from above, as it lies";
const FLAT: &str = "The puzzle";

pub fn read(sheet: &Sheet) -> Option<Result<Document, Diagnostic>> {
    let printed = printed(sheet);
    let bands = match &printed {
        Some(printed) if sheet.texts().any(|line| line.starts_with(FLAT) && line.contains(KEY)) => {
            vec![Block { caption: None, lines: rows_below(&printed.lines) }]
        }
        _ => bands(&printed.as_ref().unwrap_or(sheet).lines),
    };
    // The drawing of one piece is not an assembly, whatever stands above it.
    let labels = bands.iter().flat_map(|band| &band.lines).flat_map(|row| row.chars()).filter(|c| c.is_alphanumeric());
    labels.clone().next()?;
    let is_assembly = printed.is_some() || !labels.clone().all(is_mark) && !labels.clone().all_equal();
    let sheet = printed.as_ref().unwrap_or(sheet);
    is_assembly
        .then(|| Assembly::stacked(sheet, &bands, |band| rows(sheet.source, band, printed.is_some()))?.read(sheet))
}

/// Of what polyburr printed, the first assembly with its legend. The rest is steps and other solutions.
fn printed<'a>(sheet: &Sheet<'a>) -> Option<Sheet<'a>> {
    let key = sheet.lines.iter().position(|line| line.written().contains(KEY))?;
    let paragraphs = sheet.lines[key..].split_inclusive(|&line| line == Line::Blank).skip(1);
    let (mut lines, mut next) = (Vec::new(), 1);
    for paragraph in paragraphs {
        let numbers = layer_numbers(paragraph[0].written());
        let is_flat = lines.is_empty() && sheet.written(key).starts_with(FLAT);
        if is_flat && paragraph[0] != Line::Blank || numbers.first().is_some_and(|&(first, _)| first == next) {
            lines.extend(paragraph);
            next += numbers.len() as i64;
        } else if !lines.is_empty() {
            lines.extend(paragraph.iter().filter(|line| line.written().contains(" = ")));
            break;
        }
    }
    Some(Sheet { lines, ..*sheet })
}

/// Each header with the rows below it.
fn bands<'a>(lines: &[Line<'a>]) -> Vec<Block<'a>> {
    let headers = lines.iter().positions(|line| !layer_numbers(line.written()).is_empty());
    let bands = headers.map(|at| Block { caption: Some(lines[at].written()), lines: rows_below(&lines[at + 1..]) });
    bands.filter(|band| !band.lines.is_empty()).collect()
}

/// The first rows in `lines`, with any comments among them left out.
fn rows_below<'a>(lines: &[Line<'a>]) -> Vec<&'a str> {
    let lines = lines.iter().take_while(|line| layer_numbers(line.written()).is_empty());
    let lines = lines.filter(|line| !matches!(line, Line::Comment(_))).skip_while(|&&line| line == Line::Blank);
    lines.map_while(|line| line.text().filter(|row| is_labels(row))).collect()
}

/// A label to a character if each layer is one word, else a label to a word.
fn rows<'a>(source: Source, band: &Block<'a>, is_printed: bool) -> Result<Vec<Row<'a>>, Diagnostic> {
    drawing::check_marks(source, band.lines.iter().flat_map(|row| words(row)))?;
    let layers = band.caption.map_or(1, |header| layer_numbers(header).len());
    if !is_printed && band.lines.iter().any(|row| words(row).count() == layers) {
        drawing::check_marks(source, band.lines.iter().flat_map(|row| characters(row)))?;
        return Ok(band
            .lines
            .iter()
            .map(|row| words(row).map(|layer| characters(layer).collect()).collect())
            .collect());
    }
    let row = |&line: &&'a str| {
        let labels = words(line).collect_vec();
        let is_long = |label: &&str| !is_printed && label.chars().count() > 3;
        if labels.is_empty() || !labels.len().is_multiple_of(layers) || labels.iter().any(is_long) {
            let message = format!("this row does not divide into {}", counted(layers, "layer"));
            let hint = format!("every layer is the same rectangle; {} is an empty cell", EMPTY[0]);
            return Err(source.error(line, message, hint));
        }
        Ok(labels.chunks(labels.len() / layers).map(<[_]>::to_vec).collect())
    };
    band.lines.iter().map(row).collect()
}
