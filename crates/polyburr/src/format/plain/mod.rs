//! Pieces typed as plain text, with no format to learn.
//!
//! Each reader that sees something of its own in the text makes an attempt, in which it has to account for
//! every line. An attempt that takes fewer lines than another is dropped. Of the rest the soundest wins, and
//! if that leaves two that differ, the file is refused.

mod account;
mod assembly;
mod burr_list;
mod columns;
mod coordinates;
#[cfg(test)]
mod damage;
mod draft;
mod drawings;
mod figure;
mod headed;
mod json;
mod layers;
mod looks;
mod matlab;
#[cfg(test)]
mod misreadings;
mod order;
mod puzzle_solver;
mod sheet;
mod stick_length;
#[cfg(test)]
mod tests;

use super::text::Source;
use crate::model::{Diagnostic, Document};
use sheet::Sheet;

struct Attempt {
    /// How many lines the reader takes for its own.
    lines: usize,
    /// The text fits this form, but is not how people write it.
    doubtful: bool,
    result: Result<Document, Diagnostic>,
}

impl Attempt {
    /// For text that can be nothing else.
    fn certain(result: Result<Document, Diagnostic>) -> Self {
        Self { lines: usize::MAX, doubtful: false, result }
    }

    fn is_clean(&self) -> bool {
        self.result.as_ref().is_ok_and(|document| document.warnings.is_empty())
    }

    /// The higher, the sounder.
    fn rank(&self) -> (bool, bool, bool) {
        (self.is_clean(), self.is_clean() || !self.doubtful, self.result.is_ok())
    }
}

/// Reads the drawings of a file, which are several pieces or the layers of one figure.
type Drawings = fn(&Sheet) -> Option<Attempt>;

pub fn read(source: Source) -> Result<Document, Diagnostic> {
    read_with(source, drawings::attempt)
}

/// As `read`, for a file that is to give a target.
pub fn read_figure(source: Source) -> Result<Document, Diagnostic> {
    read_with(source, figure::attempt)
}

pub fn read_soma_figure(source: Source) -> Result<Document, Diagnostic> {
    figure::read_soma(&Sheet::new(source)?)
}

fn read_with(source: Source, drawings: Drawings) -> Result<Document, Diagnostic> {
    let sheet = Sheet::new(source)?;
    let mut attempts = attempts(&sheet, drawings);
    let lines = attempts.iter().filter(|attempt| attempt.rank().1).map(|attempt| attempt.lines).max().unwrap_or(0);
    attempts.retain(|attempt| attempt.lines >= lines);
    // A line or two of prose may happen to look like data.
    let prose = sheet.texts().filter(|line| line.split(' ').filter(|word| looks::has_word(word)).count() > 3).count();
    if attempts.iter().all(|attempt| attempt.result.is_err() && (1..prose.div_ceil(3)).contains(&attempt.lines)) {
        return Err(sheet.no_pieces());
    }
    let best = attempts.iter().map(Attempt::rank).max();
    let mut results = attempts.into_iter().filter(|attempt| Some(attempt.rank()) == best).map(|attempt| attempt.result);
    let document = results.next().ok_or_else(|| sheet.no_pieces())??;
    match results.flatten().find(|other| !same_pieces(&document, other)) {
        Some(other) => Err(two_readings(&document.reading, &other.reading)
            .with_hint("make it plain: draw cubes as x, put coordinates in parentheses, or label pieces with letters")),
        None => Ok(document),
    }
}

fn attempts(sheet: &Sheet, drawings: Drawings) -> Vec<Attempt> {
    if let Some(result) = json::read(sheet).or_else(|| puzzle_solver::read(sheet)).or_else(|| headed::read(sheet)) {
        return vec![Attempt::certain(result)];
    }
    if let Some(matrices) = matlab::attempt(sheet) {
        // A matrix of three columns may also be a list of cubes.
        let cubes = coordinates::attempt(sheet).map(|cubes| Attempt { lines: 0, ..cubes });
        return [matrices].into_iter().chain(cubes).collect();
    }
    // The other readers would take x, y and z for labels, or the numbers for a drawing.
    if !columns::headers(sheet).is_empty() {
        return coordinates::attempt(sheet).into_iter().collect();
    }
    let readers = [burr_list::attempt, drawings, coordinates::attempt, layers::attempt];
    readers.into_iter().filter_map(|reader| reader(sheet)).collect()
}

fn same_pieces(a: &Document, b: &Document) -> bool {
    a.named_shapes
        .iter()
        .map(|named_shape| &named_shape.geometry)
        .eq(b.named_shapes.iter().map(|named_shape| &named_shape.geometry))
}

/// Names each reading by its start, without the advice that follows.
fn two_readings(first: &str, second: &str) -> Diagnostic {
    let [first, second] = [first, second].map(|reading| reading.split([',', ';']).next().unwrap_or_default());
    Diagnostic::new(format!("the file can be read in two ways: as {first}, or as {second}"))
}
