//! Puzzles and results as text for a terminal.

mod estimate;
mod explanation;
mod improvement;
mod inspection;
mod layers;
mod mobility;
mod results;
mod solution;
mod twins;

pub use results::remarks_on;

use anstyle::{Ansi256Color, Style};

use super::palette;
use crate::format::text::reorders;
use crate::model::Rgb;

/// Writes puzzles and results for a person to read. Every text ends with a line break.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Text {
    colour: bool,
    width: usize,
}

impl Default for Text {
    /// Without colour, and 80 columns wide.
    fn default() -> Self {
        Self { colour: false, width: 80 }
    }
}

impl Text {
    /// Sets whether pieces are coloured, with ANSI escape codes.
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Sets the width at which layers and sentences go on to a new line.
    pub fn width(self, columns: usize) -> Self {
        Self { width: columns.max(20), ..self }
    }

    /// Text from a file, on one line and with nothing that a terminal would obey.
    pub fn plain(text: &str) -> String {
        let tame = |c: char| match c {
            _ if c.is_whitespace() => ' ',
            _ if c.is_control() || reorders(c) => char::REPLACEMENT_CHARACTER,
            _ => c,
        };
        text.chars().map(tame).collect()
    }

    fn paint(self, text: &str, colour: Rgb) -> String {
        if !self.colour {
            return text.to_owned();
        }
        // From the 256 colours that every terminal has, of which 16 is black and 231 white.
        let Rgb([red, green, blue]) = colour;
        let back = anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(red, green, blue));
        let style = Style::new().bg_color(Some(back.into()));
        let style = style.fg_color(Some(Ansi256Color(if palette::is_light(colour) { 16 } else { 231 }).into()));
        format!("{style}{text}{style:#}")
    }

    /// Wraps sentences, with `first` before the first line and as many spaces before the others.
    fn paragraph(self, first: &str, text: &str) -> String {
        let later = " ".repeat(textwrap::core::display_width(first));
        let options = textwrap::Options::new(self.width).initial_indent(first).subsequent_indent(&later);
        textwrap::fill(&Self::plain(text), options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
    }
}
