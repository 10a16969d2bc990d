//! Whether a line that no reader understood looks like a part of a piece, or like a title.

use std::collections::HashSet;

use itertools::Itertools;

use super::sheet::{self, integer};
use crate::format::drawing::{is_gap, is_mark, words};
use crate::format::target;

/// Whether there are cube marks or coordinates in the text, in whatever way the file gives its pieces.
pub fn holds_data(text: &str) -> bool {
    let is_number = |word: &str| integer(word).is_some();
    let is_marks = |word: &str| word.len() > 1 && word.chars().all(is_mark) && !word.contains(['0', '1']);
    let has_pair = |inside: &str| words(inside).count() == 2 && words(inside).all(is_number);
    let is_framed = text.trim().starts_with('*') && text.ends_with('*') && has_word(text);
    words(if is_framed { text.trim().trim_matches('*') } else { text }).any(is_marks)
        || text
            .split(['(', '['])
            .skip(1)
            .filter_map(|rest| rest.split_once([')', ']']))
            .any(|(inside, _)| has_pair(inside))
        || (text.split(['(', ')', '[', ']', '{', '}', '=', ':']).flat_map(words).map(is_number))
            .tuple_windows()
            .any(|(x, y, z)| x && y && z)
}

/// Two different letters side by side, which no drawing of a piece has.
pub fn has_word(text: &str) -> bool {
    text.chars().tuple_windows().any(|(a, b)| a != b && a.is_alphabetic() && b.is_alphabetic())
}

/// Such as `A BAD CUBE`. In a row of labels the layers are equally wide, and a piece repeats its letter.
pub fn is_heading(text: &str) -> bool {
    text.chars().all(|c| c.is_uppercase() || c == ' ')
        && !words(text).map(width).all_equal()
        && text.chars().tuple_windows().all(|(a, b)| a != b)
        && words(text).tuple_windows().all(|(a, b)| width(a) + width(b) > 2)
}

/// A name such as `A`, `L2` or `(12)`, or a lone bracket.
pub fn is_short(name: &str) -> bool {
    let numbers = name.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    (1..=3).contains(&name.chars().filter(|c| c.is_alphanumeric()).count()) && numbers.count() < 2
        || target::named(name).is_some()
        || name.chars().all(|c| is_gap(c) || "(){}".contains(c))
}

/// A rule under a title, a date, or the size of the puzzle as its title.
pub fn is_ornament(text: &str) -> bool {
    let signs = || text.chars().filter(|&c| !is_gap(c));
    let date = text.trim().split(['-', '/', '.']).map(|part| part.parse::<u16>().ok()).collect_array();
    signs().all(|c| "-=~`:/\\<>^─═—–".contains(c)) && signs().count() > 1
        || matches!(date, Some([Some(1900..), Some(..13), Some(..32)] | [Some(..32), Some(..32), Some(1900..)]))
        || target::named(text.trim()).is_some()
}

/// What the rows of a file look like.
pub struct Style<'a> {
    first: Option<&'a str>,
    alphabet: HashSet<char>,
    /// Of a layer, or 1 where there are spaces between cells.
    widths: HashSet<usize>,
    has_capitals: bool,
}

impl<'a> Style<'a> {
    pub fn of(rows: &[&'a str]) -> Self {
        let all = || rows.iter().flat_map(|row| words(row));
        let alphabet: HashSet<char> = all().flat_map(str::chars).collect();
        let has_capitals = alphabet.iter().any(|&c| c.is_uppercase() && !is_mark(c));
        Self { first: rows.first().copied(), widths: all().map(width).collect(), alphabet, has_capitals }
    }

    fn knows(&self, c: char) -> bool {
        c == '.' || self.alphabet.contains(&c)
    }

    /// Whether the text, which comes from `line` and stands `beside` a row or none, is a row with words or a slip in it.
    pub fn is_like(&self, text: &str, beside: Option<&str>, line: &str) -> bool {
        let Some(first) = self.first else { return false };
        let model = beside.or((line.as_ptr() > first.as_ptr()).then_some(first));
        self.has_marks(text, beside) || self.has_slip(text, beside) || model.is_some_and(|row| self.has_row(text, row))
    }

    fn has_marks(&self, text: &str, beside: Option<&str>) -> bool {
        let is_known = |word: &str| word.chars().all(|c| self.knows(c));
        let is_layer = |word: &str| {
            let is_initial =
                beside.is_none() && word.ends_with('.') && width(word) == 2 && text.contains(&format!(" {word} "));
            width(word) > 1
                && is_known(word)
                && !is_initial
                && (self.widths.contains(&width(word)) || word.chars().all_equal())
        };
        // A piece of one row may be the only one in its letter. "II" is a number.
        let is_rod = |word: &str| {
            self.has_capitals
                && width(word) > 1
                && word.chars().all_equal_value().is_ok_and(|c| c.is_uppercase() && c != 'I')
        };
        let is_cell = |word: &str| width(word) == 1 && is_known(word);
        // The x of "3 x 3" is no cube, and a capital may be a name or a word.
        let is_cube = |word: &str, next: &str| is_cell(word) && "x*".contains(word) && integer(next).is_none();
        let is_short_row =
            |word: &str| is_cell(word) && beside.is_some_and(|row| row.contains(word) && !row.contains('.'));
        words(text).chain([""]).tuple_windows().any(|(word, next)| {
            is_layer(word)
                || is_rod(word)
                || is_cell(word) && is_cell(next)
                || is_cube(word, next)
                || is_short_row(word)
        })
    }

    /// It is a row but for one character, or one kind of them.
    fn has_slip(&self, text: &str, beside: Option<&str>) -> bool {
        let cells = |text: &str| text.chars().filter(|&c| !is_gap(c)).collect_vec();
        let (known, others): (Vec<char>, Vec<char>) = cells(text).into_iter().partition(|&c| self.knows(c));
        let is_like = |row: &str| {
            cells(row).len() == cells(text).len()
                || known[0] != '.' && row.contains(known[0]) && !row.contains(['.', '0'])
        };
        let is_one_letter =
            |(letter, uses): (&char, &usize)| letter.is_uppercase() && *uses > 1 && uses + 1 >= others.len();
        others.iter().all_equal()
            && (known.len() > 1 || known.contains(&'x') || known.len() == 1 && beside.is_some_and(is_like))
            || known.is_empty() && others.iter().copied().counts().iter().any(is_one_letter) && self.has_capitals
    }

    /// It has as many layers as `row`, perhaps with labels that no other row has, or with a slip.
    fn has_row(&self, text: &str, row: &str) -> bool {
        let strangers =
            |word: &str| word.chars().filter(|&c| !(self.knows(c) || self.has_capitals && c.is_uppercase())).count();
        let (own, layers) = (words(row).next().map_or(0, width), words(row).count());
        let exact = words(text).filter(|word| width(word) == own && strangers(word) == 0).count();
        let is_near = |word: &str| width(word).abs_diff(own) <= 1 && strangers(word) <= 1 && width(word) > 2;
        (own > 1 || layers > 1) && exact >= layers
            || words(text).count() == layers
                && words(text).all(is_near)
                && (text.contains('.') || 2 * text.matches(|c| self.knows(c)).count() >= width(text))
    }

    /// Where `#` is a cube, a row with words or a slip in it starts like a comment.
    pub fn hides_in_comment(&self, text: &str, beside: Option<&str>, is_above_a_row: bool) -> bool {
        let is_marks = |word: &str| word.chars().all(|c| self.knows(c));
        let starts_with_marks = words(text).take_while(|word| is_marks(word)).map(width).sum::<usize>() > 1;
        let is_name = sheet::is_numbered_caption(text)
            || text.starts_with("# ") && text.ends_with(char::is_alphanumeric) && words(text).count() == 2;
        self.alphabet.contains(&'#')
            && text.starts_with('#')
            && (starts_with_marks || !(is_name && is_above_a_row) && self.has_slip(text, beside))
    }
}

fn width(word: &str) -> usize {
    word.chars().count()
}
