//! Sheets of pictures: instructions, pieces, orientations and placements.

pub mod card;
mod instructions;
mod panels;
mod parts;
mod pieces;
#[cfg(feature = "png")]
mod png;
#[cfg(test)]
mod tests;
mod viewpoint;

use card::{Card, FONTS, HEADING, PAD, ROW, SMALL, TITLE};
pub use instructions::shown_steps;

use super::markup::{Escaped, put};
use crate::model::{Diagnostic, Puzzle};

const MARGIN: f64 = 24.0;
/// Between a card and its frame's neighbour.
const GUTTER: f64 = 4.0;
/// The cubes in all pictures of a sheet, at most: some seconds of work.
const MOST_CUBES: usize = 2_000_000;

/// Pictures with captions, to look at or print.
///
/// ```
/// let soma = polyburr::catalogue::get("soma").unwrap().puzzle(0)?;
/// let svg = polyburr::Sheet::pieces(&soma)?.svg();
/// assert!(svg.starts_with("<svg"));
/// # Ok::<(), polyburr::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(super) title: String,
    pub(super) summary: String,
    pub(super) sections: Vec<Section>,
}

#[derive(Clone, Debug)]
pub struct Section {
    pub heading: String,
    pub note: String,
    pub cards: Vec<Card>,
}

impl Section {
    fn new(heading: &str, note: &str, cards: Vec<Card>) -> Self {
        Self { heading: heading.to_owned(), note: note.to_owned(), cards }
    }
}

impl Sheet {
    /// The sheet as one SVG picture, which refers to no other file.
    pub fn svg(&self) -> String {
        let mut body = String::new();
        let mut y = put_words(&mut body, MARGIN, (&self.title, TITLE), &self.summary);
        for section in &self.sections {
            y = put_words(&mut body, y + PAD, (&section.heading, HEADING), &section.note);
            for row in rows(&section.cards) {
                y = put_row(&mut body, y, row);
            }
        }
        let (width, height) = (ROW + 2.0 * MARGIN, (y + MARGIN).ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"{FONTS}\">\n<title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n",
            Escaped(&self.title)
        )
    }
}

/// A heading with a note under it. Returns where they end.
fn put_words(svg: &mut String, y: f64, (heading, style): (&str, card::Type), note: &str) -> f64 {
    let mut card = Card::new(ROW, PAD / 2.0);
    card.add_below(heading, style);
    card.add_below(note, SMALL);
    put!(svg, "<g transform=\"translate({} {y})\">{}</g>\n", MARGIN + GUTTER - PAD, card.svg);
    y + card.height
}

fn rows(mut cards: &[Card]) -> impl Iterator<Item = &[Card]> {
    std::iter::from_fn(move || {
        let ends = cards.iter().scan(0.0, |x, card| {
            *x += card.width;
            Some(*x)
        });
        cards
            .split_off(..ends.take_while(|&end| end <= ROW).count().max(1).min(cards.len()))
            .filter(|row| !row.is_empty())
    })
}

/// Framed cards side by side. Returns where they end.
fn put_row(svg: &mut String, y: f64, row: &[Card]) -> f64 {
    let height = row.iter().map(|card| card.height).fold(0.0, f64::max) + GUTTER;
    let mut x = MARGIN;
    for card in row {
        put!(svg, r#"<g transform="translate({x} {y})"><rect x="{GUTTER}" y="{GUTTER}" rx="8" fill="none" "#);
        put!(svg, r##"stroke="#d3d7dc" width="{}" height="{}"/>"##, card.width - 2.0 * GUTTER, height - 2.0 * GUTTER);
        put!(svg, "{}</g>\n", card.svg);
        x += card.width;
    }
    y + height
}

pub fn title_of(puzzle: &Puzzle) -> String {
    if puzzle.name().trim().is_empty() { "Puzzle" } else { puzzle.name() }.to_owned()
}

/// Refuses a sheet that would take minutes to draw and could not be read.
fn check_work(cubes: impl Iterator<Item = usize>) -> Result<(), Diagnostic> {
    if cubes.fold(0, usize::saturating_add) <= MOST_CUBES {
        return Ok(());
    }
    Err(Diagnostic::too_large("this puzzle is too large to draw")
        .with_hint("the pictures of one sheet may hold two million cubes; the text and JSON output have no such limit"))
}
