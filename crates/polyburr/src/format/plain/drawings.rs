//! One drawing for each piece.

use super::draft::{BOTTOM_FIRST, TypedPuzzle};
use super::sheet::{self, Block, Blocks, Line, Sheet};
use super::{Attempt, order};
use crate::format::drawing::{Grid, is_gap, is_mark, words};
use crate::model::{Diagnostic, Document};

pub fn attempt(sheet: &Sheet) -> Option<Attempt> {
    let blocks = sheet.blocks(|at| is_row(sheet, at));
    let has_numbers = |line: &&str| line.contains(|c| ('2'..='9').contains(&c));
    let doubtful = blocks.list.iter().flat_map(|block| &block.lines).any(has_numbers);
    (!blocks.list.is_empty()).then(|| Attempt { lines: blocks.lines(), doubtful, result: read(sheet, &blocks) })
}

/// A row with a slip in it is still a row. Taken for a name or a comment, it would go unnoticed.
fn is_row(sheet: &Sheet, at: usize) -> bool {
    let tally = |at: usize| {
        let line = sheet.lines.get(at).map_or("", |line| line.written());
        let cells = line.chars().filter(|&c| !is_gap(c));
        cells.fold((0, 0), |(marks, others), c| if is_mark(c) { (marks + 1, others) } else { (marks, others + 1) })
    };
    let line = sheet.lines[at].written();
    if matches!(sheet.lines[at], Line::Comment(_)) && sheet::is_numbered_caption(line) || gives_copies(sheet, at) {
        return false;
    }
    let (marks, others) = tally(at);
    let is_like_a_neighbour =
        || [at.wrapping_sub(1), at + 1].into_iter().any(|next| tally(next) == (marks + others, 0));
    let is_caption = line.contains([':', '%']) || line.starts_with("# ") && others > 0 && marks == 1;
    others == 0 || !is_caption && (others == 1 && marks > 3 || others <= marks && is_like_a_neighbour())
}

/// A caption such as `X x2`, which but for its digit is made of drawing marks.
fn gives_copies(sheet: &Sheet, at: usize) -> bool {
    let text = |at: usize| sheet.lines.get(at).and_then(|line| line.text());
    let (name, copies) = sheet::split_copies(sheet::name(sheet.lines[at].written()));
    let is_drawn = |text: &str| text.chars().all(|c| is_mark(c) || is_gap(c));
    let is_name = name == "X" || name.parse::<u8>().is_ok() || !is_drawn(name);
    let widths = |line| words(line).map(str::len);
    let is_unlike = |row| row_is_wide(row) && !widths(row).eq(widths(sheet.lines[at].written()));
    copies > 1 && is_name && !text(at.wrapping_sub(1)).is_some_and(is_drawn) && text(at + 1).is_some_and(is_unlike)
}

fn row_is_wide(row: &str) -> bool {
    row.trim().len() > 1
}

fn read(sheet: &Sheet, blocks: &Blocks) -> Result<Document, Diagnostic> {
    order::refuse_stacked(sheet, |at| is_row(sheet, at))?;
    let mut draft = TypedPuzzle::new(sheet);
    let are_numbered = blocks.list.get(1).and_then(|block| number(block.caption?)) == Some(2);
    for (at, block) in blocks.list.iter().enumerate() {
        let (caption, rows) = split_name(block, are_numbered.then_some(at + 1));
        let grid = Grid::read(sheet.source, rows.iter().copied())?;
        draft.add(rows[0], caption, grid.geometry(sheet.source)?)?;
    }
    let reading = format!("{}, {BOTTOM_FIRST}", draft.counted("drawn piece"));
    draft.finish(reading, &blocks.skipped)
}

/// The names X, 1 and 10 are made of drawing marks, but do not look like the rows below them.
/// Above ones and zeros, only the number that is `due` tells.
fn split_name<'a>(block: &'a Block, due: Option<usize>) -> (&'a str, &'a [&'a str]) {
    let has_digit = |row: &&str| row.contains(['0', '1']);
    match (block.caption, &block.lines[..]) {
        (None, [first, rest @ ..]) if !rest.is_empty() => {
            let is_number =
                number(first).is_some_and(|number| Some(number) == due || number < 256 && !rest.iter().any(has_digit));
            let is_x = first.trim() == "X" && row_is_wide(rest[0]);
            if is_number || is_x { (first, rest) } else { ("", &block.lines) }
        }
        (caption, rows) => (caption.unwrap_or_default(), rows),
    }
}

fn number(caption: &str) -> Option<usize> {
    caption.trim().trim_end_matches('.').parse().ok()
}
