//! The lines of a typed file, and how they fall into blocks.

use super::looks::has_word;
use crate::format::drawing::{is_drawn, is_gap, words};
use crate::format::target;
use crate::format::text::Source;
use crate::model::Diagnostic;

/// Every reader goes over the lines, so they have tighter limits than the file.
const MOST_LINES: usize = 1_000_000;
const MOST_BYTES: usize = 4 << 20;
/// Of a longer comment, or a longer run of comments, the rest cannot be a name or a header.
const COMMENT_LENGTH: usize = 200;
const COMMENT_LINES: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Line<'a> {
    Blank,
    Comment(&'a str),
    /// With its indent, but nothing blank or remarked at its end.
    Text(&'a str),
}

pub struct Sheet<'a> {
    pub source: Source<'a>,
    pub lines: Vec<Line<'a>>,
    /// The box or burr of a line such as `target: 3x3x3`.
    pub target: Option<&'a str>,
}

/// Lines of data that belong together.
pub struct Block<'a> {
    /// The line above, if it names the block.
    pub caption: Option<&'a str>,
    pub lines: Vec<&'a str>,
}

pub struct Blocks<'a> {
    pub list: Vec<Block<'a>>,
    /// Blank lines or names divide the data, and not just comments.
    pub divided: bool,
    /// The first line of text that stands between two lines of data with no blank line.
    wedged: Option<&'a str>,
    has_blanks: bool,
}

impl<'a> Line<'a> {
    pub fn new(line: &'a str) -> Self {
        // In ". . # the tip" the # may be a cube, so that is left to be refused.
        let is_cell = |at: usize| {
            line[..at].ends_with(['#', '.'])
                && line[at..].starts_with(' ')
                && words(&line[..at]).all(|word| "#" == word || "." == word)
        };
        let is_alone = |&at: &usize| line[..at].ends_with([' ', '\t']) && line[at + 1..].starts_with([' ', '\t']);
        let hash =
            line.rmatch_indices('#').map(|(at, _)| at).find(is_alone).map(|at| at - 1).filter(|&at| !is_cell(at));
        let remarks = [hash, line.find(" %"), line.find(";%"), line.find(" //")];
        let remark = remarks.into_iter().flatten().min().filter(|&at| !is_drawn(&line[at..]));
        let text = line[..remark.unwrap_or(line.len())]
            .trim_end_matches(|c: char| c.is_whitespace() || ",;\u{1a}".contains(c));
        let starts_comment = |bare: &str| {
            let is_failed_formula =
                ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"].iter().any(|error| bare.starts_with(error));
            (bare.starts_with(['#', '%']) || bare.starts_with("//")) && !is_drawn(bare) && !is_failed_formula
        };
        match text.trim_start_matches(is_gap) {
            "" if remark.is_none() => Self::Blank,
            bare if bare.is_empty() || starts_comment(bare) => {
                let comment = line.trim_matches(is_gap);
                Self::Comment(
                    &comment[..comment.char_indices().nth(COMMENT_LENGTH).map_or(comment.len(), |(at, _)| at)],
                )
            }
            _ => Self::Text(text),
        }
    }

    pub fn text(self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The text, also of a comment.
    pub fn written(self) -> &'a str {
        if let Self::Text(text) | Self::Comment(text) = self { text } else { "" }
    }
}

impl<'a> Sheet<'a> {
    pub fn new(source: Source<'a>) -> Result<Self, Diagnostic> {
        if source.0.contains('\0') {
            return Err(Diagnostic::new("the file is not text").with_hint("save it as plain text or CSV"));
        }
        let mut sheet = Self { source, lines: Vec::new(), target: None };
        let (mut bytes, mut comments) = (0, 0);
        for (line, number) in lines(source.0).zip(1..) {
            comments = if let Line::Comment(_) = line { comments + 1 } else { 0 };
            if comments > COMMENT_LINES {
                bytes -= sheet.lines.pop().map_or(0, |last| last.written().len());
            }
            bytes += line.written().len();
            if bytes > MOST_BYTES || number > MOST_LINES {
                let hint = format!("it may have {MOST_LINES} lines and {} MiB, long comments aside", MOST_BYTES >> 20);
                return Err(Diagnostic::too_large("the text is too long to be typed pieces").with_hint(hint));
            }
            match line.text().and_then(stated_target) {
                Some(target) if sheet.target.is_none() => sheet.target = Some(target),
                _ => sheet.lines.push(line),
            }
        }
        sheet.find_numbered_captions();
        Ok(sheet)
    }

    /// `#1` is made of drawing marks, but above a piece it is a caption just as `#2` is.
    fn find_numbered_captions(&mut self) {
        let has_second = self.lines.contains(&Line::Comment("#2"));
        for at in 0..self.lines.len() {
            let text = |at: usize| self.lines.get(at).and_then(|line| line.text());
            let is_first = has_second || text(at.wrapping_sub(1)).is_none();
            let is_unlike = text(at + 1).is_some_and(|row| !(row.contains('#') && row.contains('1')));
            if let Some(caption) = text(at).filter(|line| is_first && is_unlike && is_numbered_caption(line)) {
                self.lines[at] = Line::Comment(caption.trim_matches(is_gap));
            }
        }
    }

    /// The line at an index, or nothing if there is none.
    pub fn written(&self, at: usize) -> &'a str {
        self.lines.get(at).map_or("", |line| line.written())
    }

    pub fn texts(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.lines.iter().filter_map(|line| line.text())
    }

    /// Splits the data, which `is_data` tells by the index of the line.
    pub fn blocks(&self, is_data: impl Fn(usize) -> bool) -> Blocks<'a> {
        let data: Vec<bool> =
            (0..self.lines.len()).map(|at| !self.lines[at].written().is_empty() && is_data(at)).collect();
        let span = data.iter().position(|&data| data).unwrap_or(0)..data.iter().rposition(|&data| data).unwrap_or(0);
        let between = || span.clone().filter(|&at| !data[at]);
        let divided = between().any(|at| !matches!(self.lines[at], Line::Comment(_)));
        let has_blanks = between().any(|at| self.lines[at] == Line::Blank);
        let wedged = between()
            .filter(|&at| data[at - 1] && data[at + 1])
            .filter_map(|at| self.lines[at].text())
            .find(|line| !line.ends_with(':'));
        let mut blocks = Blocks { list: Vec::new(), divided, wedged, has_blanks };
        let (mut above, mut open) = (Vec::new(), false);
        for (&line, is_data) in self.lines.iter().zip(data) {
            match (line, blocks.list.last_mut()) {
                (_, Some(block)) if is_data && open => block.lines.push(line.written()),
                _ if is_data => {
                    let caption = caption(&std::mem::take(&mut above));
                    blocks.list.push(Block { caption, lines: vec![line.written()] });
                    open = true;
                }
                (Line::Comment(_), _) if divided && open => {}
                _ => {
                    above.push(line);
                    open = false;
                }
            }
        }
        blocks.drop_titles();
        blocks
    }

    pub fn no_pieces(&self) -> Diagnostic {
        let Some(first) = self.texts().next() else {
            return Diagnostic::new("the file is empty")
                .with_hint("draw each piece with x and ., with a blank line between");
        };
        let hint = "polyburr reads drawings of x and ., lettered layers, coordinates, MATLAB matrices, burr numbers, \
            the files of BurrTools, puzzlecad and PuzzleSolver3D, and TOML with a [[piece]] for each piece";
        self.source.error(first, "no pieces were found", hint)
    }
}

impl<'a> Blocks<'a> {
    pub fn lines(&self) -> impl Iterator<Item = &'a str> {
        self.list.iter().flat_map(|block| &block.lines).copied()
    }

    pub fn captions(&self) -> impl Iterator<Item = &'a str> {
        self.list.iter().filter_map(|block| block.caption)
    }

    /// Text among the lines of a piece would cut it in two. It is a name only where names alone divide the pieces.
    pub fn refuse_broken(&self, sheet: &Sheet) -> Result<(), Diagnostic> {
        let is_name = !self.has_blanks && self.captions().count() == self.list.len();
        self.wedged.filter(|_| !is_name).map_or(Ok(()), |line| {
            let hint = "put a blank line above it if it names the next piece, or start it with // if it is a remark";
            Err(sheet.source.error(line, "this line would cut a piece in two", hint))
        })
    }

    /// Comments are names only if every block has one, and text above the first alone is a title.
    /// A caption that gives the target or copies is never dropped.
    fn drop_titles(&mut self) {
        let named = self.list.iter().filter(|block| block.caption.is_some()).count();
        if named == self.list.len() {
            return;
        }
        for (at, block) in self.list.iter_mut().enumerate() {
            let is_title = |caption: &str| at == 0 && named == 1 && has_word(caption) && !caption.ends_with(':');
            match block.caption.map(Line::new) {
                Some(line) if names_target(line.written()) || has_copies(line.written()) => continue,
                Some(Line::Text(caption)) if is_title(caption) => {}
                Some(Line::Comment(_)) => {}
                _ => continue,
            }
            block.caption = None;
        }
    }
}

/// All that stands between `%{` and `%}` is a comment, as in MATLAB.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut depth = 0_usize;
    text.trim_end().trim_start_matches('\n').lines().map(move |line| {
        let is_inside = depth > 0;
        match line.trim() {
            "%{" => depth += 1,
            "%}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        // Without its text, so that no reader finds a row or a header in it.
        if is_inside { Line::Comment(&line[..0]) } else { Line::new(line) }
    })
}

/// Of the lines above a block, the one that names it.
fn caption<'a>(above: &[Line<'a>]) -> Option<&'a str> {
    let text = above.iter().rposition(|line| line.text().is_some());
    let is_close = |&at: &usize| !above[at..].contains(&Line::Blank) || above[at].written().ends_with(':');
    let chosen = text.filter(is_close).or(above.len().checked_sub(1).filter(is_close));
    chosen.map(|at| above[at].written())
}

/// A caption without its comment sign, quotes and colon.
pub fn name(caption: &str) -> &str {
    caption.trim_matches(|c: char| is_gap(c) || "#%/:='[]".contains(c))
}

/// Takes the copies off a name such as "L x2", "L (x2)" or "2x L".
pub fn split_copies(caption: &str) -> (&str, u32) {
    const TIMES: [char; 3] = ['x', 'X', '×'];
    let copies = |word: &str| {
        let word = word.trim_matches(['(', ')']);
        word.strip_prefix(TIMES).or(word.strip_suffix(TIMES))?.parse().ok()
    };
    let last = caption.rsplit_once(' ').and_then(|(name, word)| Some((name.trim_end(), copies(word)?)));
    let first = caption.split_once(' ').and_then(|(word, name)| Some((name.trim_start(), copies(word)?)));
    last.or(first).unwrap_or((caption, 1))
}

fn has_copies(caption: &str) -> bool {
    split_copies(name(caption)).1 != 1
}

/// Such as `#12`.
pub fn is_numbered_caption(line: &str) -> bool {
    let number = line.trim_matches(is_gap).strip_prefix('#');
    number.is_some_and(|number| !number.starts_with(['0', '+']) && number.parse::<u16>().is_ok())
}

pub fn names_target(caption: &str) -> bool {
    ["target", "goal"].iter().any(|word| name(caption).eq_ignore_ascii_case(word))
}

fn stated_target(line: &str) -> Option<&str> {
    let (label, value) = line.trim_start_matches(is_gap).split_once(|c| is_gap(c) || c == ':' || c == '=')?;
    let is_label = names_target(label) || ["box", "size"].iter().any(|word| label.eq_ignore_ascii_case(word));
    (is_label && target::named(name(value)).is_some()).then(|| name(value))
}

/// A whole number, also as a spreadsheet or a word processor writes it.
pub fn integer(word: &str) -> Option<i64> {
    let (sign, size) = word.strip_prefix(['−', '–']).map_or((1.0, word), |size| (-1.0, size));
    // 1E1 is more likely three labels than ten.
    let is_plain = !size.contains(char::is_alphabetic) || size.contains('+');
    let number = sign * size.parse::<f64>().ok()?;
    (is_plain && number.fract() == 0.0).then_some(number as i64)
}
