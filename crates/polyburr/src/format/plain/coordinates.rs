//! Cubes by their coordinates: bare or in brackets, a cube or a piece to a line, or nested in lists.

use std::collections::{HashMap, HashSet};

use super::Attempt;
use super::account::Account;
use super::columns::{self, Columns};
use super::draft::{TypedPuzzle, Z_UP};
use super::looks::holds_data;
use super::sheet::{self, Block, Blocks, Sheet, integer};
use crate::format::drawing::is_gap;
use crate::format::text::{Source, offset, quoted};
use crate::model::{Cell, Diagnostic, Document};

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];
const HINT: &str = "a cube is three whole numbers, such as (0, 1, 2)";

/// The cubes of one line or of one list.
#[derive(Default)]
struct Run<'a> {
    name: &'a str,
    /// What its tuples hold beside the three numbers, as in `(0, 1, 2, 'A')`.
    label: Option<&'a str>,
    cells: Vec<(Cell, &'a str)>,
    /// Brackets make it a piece by itself.
    enclosed: bool,
    /// It started as a line with a label and one cube.
    labelled: bool,
}

pub fn attempt(sheet: &Sheet) -> Option<Attempt> {
    let has_lists = sheet.texts().any(|line| line.contains('['));
    let has_labels = columns::headers(sheet).iter().any(|(_, columns)| columns.label.is_some());
    let is_row = |line: &str| is_data(line, has_lists) || has_labels && columns::has_cube(line);
    let blocks = sheet.blocks(|at| sheet.lines[at].text().is_some_and(is_row));
    let lines = || blocks.lines().map(|line| split_name(line).1);
    lines().flat_map(tokens).find(|token| integer(token).is_some())?;
    // Rows of a drawing and burr numbers are also numbers, but long ones.
    let is_odd =
        |word: &str| word.len() > 1 && word.starts_with('0') && !word.contains('.') || integer(word) >= Some(100);
    let doubtful = lines().any(|line| !line.contains(OPENING) && (line.contains('|') || tokens(line).any(is_odd)));
    Some(Attempt { lines: blocks.lines().count(), doubtful, result: read(sheet, &blocks) })
}

/// A line with a slip in it is still data, so that the slip is reported.
fn is_data(line: &str, has_lists: bool) -> bool {
    let (mut numbers, mut brackets, mut others) = (0, 0, 0);
    for token in tokens(split_name(line).1) {
        *match token.chars().next() {
            Some(first) if is_bracket(first) => &mut brackets,
            _ if integer(token).is_some() || token.parse::<f64>().is_ok() => &mut numbers,
            _ => &mut others,
        } += 1;
    }
    numbers > others && (numbers > 1 || has_lists && line.trim_start().starts_with(|c: char| !c.is_alphabetic()))
        || has_lists && others == 0 && brackets > 0
}

/// The name at the start of a line, if any, and the rest.
fn split_name(line: &str) -> (&str, &str) {
    let bracket = line.find(OPENING).unwrap_or(line.len());
    if let Some(at) = line[..bracket].find([':', '=']) {
        return (&line[..at], &line[if bracket < line.len() { bracket } else { at + 1 }..]);
    }
    let starts_with_word = line.trim_start_matches(is_gap).starts_with(char::is_alphabetic);
    let first_number = tokens(line).find(|token| integer(token).is_some()).and_then(|token| offset(line, token));
    line.split_at(match (starts_with_word, bracket < line.len()) {
        (true, true) => bracket,
        (true, false) => first_number.unwrap_or(0),
        (false, _) => 0,
    })
}

fn is_bracket(c: char) -> bool {
    OPENING.contains(&c) || CLOSING.contains(&c)
}

/// The words and the brackets.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(is_gap).flat_map(|word| word.split_inclusive(is_bracket));
    let split =
        parts.flat_map(|part| <[&str; 2]>::from(part.split_at(part.strip_suffix(is_bracket).unwrap_or(part).len())));
    split.filter(|token| !token.is_empty())
}

/// Without a header, rows of four numbers start with the piece if that column only rises.
fn guess_columns(blocks: &Blocks) -> Columns {
    let rows = || blocks.lines();
    let is_numbered = |line: &str| tokens(line).count() == 4 && tokens(line).all(|token| integer(token).is_some());
    let numbered = rows().all(is_numbered) && rows().map(|line| tokens(line).next().and_then(integer)).is_sorted();
    Columns { label: numbered.then_some(0), ..Columns::PLAIN }
}

fn read(sheet: &Sheet, blocks: &Blocks) -> Result<Document, Diagnostic> {
    let headers = sheet.texts().filter(|line| columns::header(line).is_some());
    let account = Account {
        data: blocks.lines().chain(headers).collect(),
        captions: blocks.captions().collect(),
        rows: Vec::new(),
    };
    let draft = TypedPuzzle::new(sheet, &account)?;
    let columns = Columns::of(sheet)?.unwrap_or_else(|| guess_columns(blocks));
    let mut parser = Parser {
        source: sheet.source,
        columns,
        open: Vec::new(),
        numbers: Vec::new(),
        label: None,
        run: Run::default(),
        runs: Vec::new(),
    };
    let mut runs = blocks.list.iter().map(|block| parser.block(block)).collect::<Result<Vec<_>, _>>()?;
    if let Some(bracket) = parser.open.last() {
        return Err(sheet.source.error(bracket, "this bracket is never closed", "the file may be cut short"));
    }
    // A name before the first list alone, as in `pieces = [[...], [...]]`, is that of them all.
    if let [first, rest @ ..] = &mut runs.iter_mut().flatten().collect::<Vec<_>>()[..]
        && first.enclosed
        && !rest.is_empty()
        && rest.iter().all(|run| run.name.is_empty())
    {
        first.name = "";
    }
    pieces(sheet, draft, blocks, runs)
}

fn pieces(sheet: &Sheet, mut draft: TypedPuzzle, blocks: &Blocks, runs: Vec<Vec<Run>>) -> Result<Document, Diagnostic> {
    let mut labels = HashSet::new();
    let a_piece_a_line = runs.iter().flatten().any(|run| run.cells.len() > 1) && (!blocks.divided || overlap(&runs));
    if !a_piece_a_line
        && runs.iter().flatten().any(|run| !run.enclosed && run.name.is_empty())
        && columns::headers(sheet).len() < 2
    {
        blocks.refuse_broken(sheet)?;
    }
    for (block, runs) in blocks.list.iter().zip(runs) {
        let pieces = join(runs, a_piece_a_line);
        if let Some(named) = pieces.iter().find(|piece| !piece.name.is_empty() && !piece.enclosed)
            && pieces[0].name.is_empty()
            && !a_piece_a_line
        {
            let hint = "put a blank line above it if it starts the next piece, or put the words after //";
            return Err(sheet.source.error(named.name, "these words would cut a piece in two", hint));
        }
        for piece in pieces.iter().filter(|piece| piece.labelled && !labels.insert(piece.name)) {
            let message = format!("the label {} is used again, and read as another piece", quoted(piece.name));
            draft.builder.warn(piece.name, message, "list the cubes of a piece with no blank line among them");
        }
        let is_nameless = matches!(&pieces[..], [only] if only.name.is_empty());
        let caption = block.caption.filter(|line| is_nameless && columns::header(line).is_none());
        pieces.iter().try_for_each(|piece| draft.add_cells(caption.unwrap_or(piece.name), &piece.cells))?;
    }
    let reading = format!("the coordinates of {}, {Z_UP}", draft.counted("piece"));
    draft.finish(reading)
}

/// Whether the lines of the blocks share so many cubes that each must be a piece. One is a slip.
fn overlap(blocks: &[Vec<Run>]) -> bool {
    let overlapping = |runs: &Vec<Run>| {
        let mut seen = HashSet::new();
        runs.iter().filter(|run| run.cells.iter().filter(|(cell, _)| !seen.insert(*cell)).count() > 0).count()
    };
    let later_lines: usize = blocks.iter().map(|runs| runs.len().saturating_sub(1)).sum();
    let overlapping: usize = blocks.iter().map(overlapping).sum();
    overlapping > 1 && 2 * overlapping > later_lines
}

/// Joins the runs of a block into pieces. A new name always starts one, and a single cube goes where its label is.
fn join(runs: Vec<Run>, a_piece_a_line: bool) -> Vec<Run> {
    let mut pieces: Vec<Run> = Vec::new();
    let (mut named, mut last) = (HashMap::new(), None);
    for run in runs {
        let labelled = !run.name.is_empty() && run.cells.len() == 1 && !run.enclosed;
        let earlier: Option<usize> = match run.name {
            "" => last.filter(|_| !a_piece_a_line),
            name => named.get(name).copied().filter(|_| labelled),
        };
        last = earlier.filter(|&at| !pieces[at].enclosed && !run.enclosed);
        match last {
            Some(at) => pieces[at].cells.extend(run.cells),
            None => {
                last = Some(pieces.len());
                named.insert(run.name, pieces.len());
                pieces.push(Run { labelled, ..run });
            }
        }
    }
    pieces
}

struct Parser<'a> {
    source: Source<'a>,
    columns: Columns,
    open: Vec<&'a str>,
    /// Numbers that are not yet in a cell.
    numbers: Vec<(i32, &'a str)>,
    /// A word among those numbers.
    label: Option<&'a str>,
    run: Run<'a>,
    runs: Vec<Run<'a>>,
}

impl<'a> Parser<'a> {
    /// The runs that end in this block.
    fn block(&mut self, block: &Block<'a>) -> Result<Vec<Run<'a>>, Diagnostic> {
        for line in &block.lines {
            let (name, rest) = self.split(line)?;
            if !sheet::name(name).is_empty() {
                self.run.name = sheet::name(name);
            }
            rest.into_iter().flat_map(tokens).try_for_each(|token| self.token(token))?;
            if self.open.is_empty() {
                self.cells()?;
                self.end_run(false);
            }
        }
        Ok(std::mem::take(&mut self.runs))
    }

    /// The name in a line, and the rest of it.
    fn split(&self, line: &'a str) -> Result<(&'a str, Vec<&'a str>), Diagnostic> {
        let Some(label) = self.columns.label else {
            let (name, rest) = split_name(line);
            if holds_data(&line[..line.len() - rest.len()]) || name.contains(CLOSING) && !name.contains(OPENING) {
                return Err(self.source.error(line, "this name has cube marks or coordinates in it", HINT));
            }
            return Ok((name, vec![rest]));
        };
        let mut fields = columns::fields(line);
        if fields.len() != 4 {
            return Err(self.source.error(line, "this row does not have four columns", "give the piece, x, y and z"));
        }
        Ok((fields.remove(label), fields))
    }

    fn token(&mut self, token: &'a str) -> Result<(), Diagnostic> {
        if token.starts_with(OPENING) {
            if let Some((_, stray)) = self.numbers.first() {
                return Err(self.source.error(stray, "this number is outside the brackets of any cube", HINT));
            }
            if let Some(word) = self.label {
                return Err(self.not_a_coordinate(word));
            }
            self.open.push(token);
        } else if token.starts_with(CLOSING) {
            self.open.pop().ok_or_else(|| self.source.error(token, "this bracket closes nothing", HINT))?;
            self.take_label()?;
            // A pair in brackets is a cube of a flat piece.
            self.numbers.extend((self.numbers.len() == 2).then_some((0, token)));
            if self.cells()? != 1 {
                self.end_run(true);
            }
        } else if let Some(number) = integer(token).and_then(|number| number.try_into().ok()) {
            self.numbers.push((number, token));
        } else if token.trim_matches('\'').starts_with(char::is_alphabetic)
            && !self.open.is_empty()
            && self.label.is_none()
            && self.numbers.len().is_multiple_of(3)
        {
            self.label = Some(token);
        } else {
            return Err(self.not_a_coordinate(token));
        }
        Ok(())
    }

    /// A word beside three numbers names their piece. In one piece, different words could be colours.
    fn take_label(&mut self) -> Result<(), Diagnostic> {
        let Some(word) = self.label.take() else { return Ok(()) };
        if self.numbers.len() != 3 {
            return Err(self.not_a_coordinate(word));
        }
        let label = sheet::name(word);
        match self.run.label.replace(label) {
            Some(other) if other != label => {
                let message =
                    format!("this cube has the label {}, but one before it has {}", quoted(label), quoted(other));
                Err(self.source.error(word, message, "give each piece a list or a line of its own, with one label"))
            }
            _ => Ok(()),
        }
    }

    fn not_a_coordinate(&self, word: &str) -> Diagnostic {
        self.source.error(word, format!("{} is not a coordinate", quoted(word)), HINT)
    }

    /// Makes cells of the waiting numbers, and says how many.
    fn cells(&mut self) -> Result<usize, Diagnostic> {
        let numbers = std::mem::take(&mut self.numbers);
        let (triples, rest) = numbers.as_chunks::<3>();
        if let Some((_, last)) = rest.last() {
            let message = format!("expected three numbers to a cube, but found {}", numbers.len());
            return Err(self.source.error(last, message, HINT));
        }
        let axes = self.columns.axes;
        self.run.cells.extend(triples.iter().map(|triple| (Cell::from(axes.map(|at| triple[at].0)), triple[0].1)));
        Ok(triples.len())
    }

    fn end_run(&mut self, enclosed: bool) {
        if !self.run.cells.is_empty() {
            let run = std::mem::take(&mut self.run);
            self.runs.push(Run { enclosed, name: run.label.unwrap_or(run.name), ..run });
        }
    }
}
