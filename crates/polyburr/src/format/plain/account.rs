//! Accounts for every line of a typed file.
//!
//! A reader says which lines it understood. Each of the others must be a comment, or plainly a title or a
//! caption. If it could be a part of a piece, the file is refused there, since what is left is another puzzle.

use std::collections::HashSet;

use itertools::Itertools;

use super::looks::{Style, has_word, holds_data, is_heading, is_ornament, is_short};
use super::sheet::{self, Line, Sheet, integer};
use crate::format::drawing::{is_drawn, words};
use crate::format::target;
use crate::format::text::nearest;
use crate::model::Diagnostic;

const DATA_HINT: &str = "mend it, and put any remark after // or on a line of its own; end a name with a colon";

/// The lines that a reader understood.
#[derive(Default)]
pub struct Account<'a> {
    /// The rows of drawings. What else looks like them is no title.
    pub rows: Vec<&'a str>,
    pub data: Vec<&'a str>,
    /// The lines that name a piece.
    pub captions: Vec<&'a str>,
}

/// Lines told apart by where they stand, since two may read the same.
pub struct Lines(HashSet<*const u8>);

impl Lines {
    pub fn of<'a>(lines: impl IntoIterator<Item = &'a str>) -> Self {
        Self(lines.into_iter().map(str::as_ptr).collect())
    }

    pub fn has(&self, line: &str) -> bool {
        !line.is_empty() && self.0.contains(&line.as_ptr())
    }
}

impl<'a> Account<'a> {
    /// For a format whose own grammar leaves no line out.
    pub fn whole(sheet: &Sheet<'a>) -> Self {
        Self { data: sheet.texts().collect(), ..Self::default() }
    }

    /// The titles, which are all the text that is left.
    pub fn titles(&self, sheet: &Sheet<'a>) -> Result<Vec<&'a str>, Diagnostic> {
        let [rows, data, captions] =
            [&self.rows, &self.data, &self.captions].map(|lines| Lines::of(lines.iter().copied()));
        let style = Style::of(&self.rows);
        let series = self.captions.iter().map(|caption| without_digits(caption)).counts();
        // A line that stands alone above layers of several rows is not one of them.
        let is_row = |at: usize| rows.has(sheet.written(at));
        let first_row = (0..sheet.lines.len()).find(|&at| is_row(at)).filter(|&at| is_row(at + 1)).unwrap_or(0);
        let mut titles = Vec::new();
        for (at, &line) in sheet.lines.iter().enumerate() {
            let text = line.written();
            if text.is_empty() || rows.has(text) || data.has(text) {
                continue;
            }
            let beside =
                [at + 1, at.wrapping_sub(1)].map(|at| sheet.written(at)).into_iter().find(|line| rows.has(line));
            let is_caption = captions.has(text);
            let (name, copies) = sheet::split_copies(sheet::name(text));
            let is_in_series = is_caption && series.get(&without_digits(text)) > Some(&1);
            let bare = &if copies == 1 { without_numbering(text, is_in_series) } else { name.to_owned() };
            // Where pieces have names, "Piece A" above a drawing in A is one of them.
            let is_one_of_many = is_caption && self.captions.len() > 1 && name.contains(char::is_uppercase);
            let is_declared = is_caption && text.ends_with(':') && words(text).count() == 1;
            let is_heading = at < first_row && beside.is_none() && is_heading(text);
            let is_like_a_row = || !is_heading && style.is_like(bare, beside.filter(|_| !is_one_of_many), text);

            let (cause, hint) = match line {
                Line::Comment(_) if style.hides_in_comment(text, beside, rows.has(sheet.written(at + 1))) => {
                    ("this line could be a comment or a row of cubes", "start a remark with // where # is a cube")
                }
                Line::Comment(_) => continue,
                _ if !is_declared && (holds_data(bare) || is_like_a_row()) => {
                    ("this line has cube marks or coordinates in it, but is not understood", DATA_HINT)
                }
                _ if seems_to_give_target(text) => {
                    ("this line is not understood as the target", "give one target, as in target: 3x3x3")
                }
                _ if copies == 1 && seems_to_give_copies(text) => {
                    ("this line is not understood as a number of copies", "above each piece, write as in L x2")
                }
                _ if is_caption && (has_word(text) || is_short(name)) => continue,
                _ if copies != 1 || sheet::names_target(text) => {
                    ("this caption stands above no piece", "put it right above the piece, or end it with a colon")
                }
                _ if has_word(text) || is_ornament(text) || self.rows.is_empty() && is_short(name) => {
                    titles.push(text);
                    continue;
                }
                _ => ("this line is not understood", "if it is a remark, start it with //"),
            };
            return Err(sheet.source.error(text, cause, hint));
        }
        Ok(titles)
    }
}

/// Such as `target: 3x3x` or `traget: 3x3x3`.
fn seems_to_give_target(text: &str) -> bool {
    let words = text.split([':', '=']).flat_map(words);
    words.tuple_windows().any(|(label, value)| {
        sheet::names_target(label) && value.starts_with(|c: char| c.is_ascii_digit())
            || target::named(value).is_some() && nearest(label, ["target"]).is_some()
    })
}

/// Such as `L (2 copies)` or `L x 2`, but not `3 x 3`.
fn seems_to_give_copies(text: &str) -> bool {
    let words = text.split(['(', ')', ':', '=']).flat_map(words).collect_vec();
    let is_several = |word: &str| integer(word).is_some_and(|number| number > 1);
    words.iter().any(|word| word.eq_ignore_ascii_case("copies")) && words.iter().any(|word| is_several(word))
        || matches!(words[..], [.., name, "x" | "×", number] if integer(name).is_none() && is_several(number))
}

/// Without the digits that are no row: those of "Piece 10" in a series of captions, of "1. Turn it" and of "3x3x3".
fn without_numbering(text: &str, is_in_series: bool) -> String {
    match text.split_once(". ") {
        _ if target::named(text.trim()).is_some() && !is_drawn(text) => String::new(),
        _ if is_in_series => without_digits(text.trim_end_matches('.')),
        Some((item, rest)) if integer(item.trim()).is_some() => rest.to_owned(),
        _ => text.to_owned(),
    }
}

fn without_digits(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit(), "")
}
