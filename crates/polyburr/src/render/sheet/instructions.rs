//! The instruction sheet: the pieces, a card for each step, and the finished puzzle.

use polyburr_engine::{Control, Stopped};

use super::card::{Card, PAD, PLAIN, ROW};
use super::parts::{self, ListedPiece, POSE_WORK};
use super::{Section, Sheet, check_work, panels, title_of};
use crate::model::{Cell, Diagnostic, Placed, Puzzle, Rgb, Shape, SharedSort, Solution};
use crate::render::graphics::Rect;
use crate::render::picture::view::View;
use crate::render::picture::{Body, Figure};
use crate::render::steps::{Action, InHand, Instruction, Order, steps};
use crate::render::{palette, words};

const LEGEND: &str = "Move what is in full colour and hold what is pale. Keep the puzzle facing the same way throughout: \
                      where the view changes, only the camera has moved. The number on an arrow counts cubes.";
const NO_PLAN: &str = "These pictures do not say how a piece gets to its place, or that it can.";

impl Sheet {
    /// How to put a solution of this puzzle together, or take it apart. Without a plan, where each piece goes.
    ///
    /// # Errors
    /// If the solution is not of this puzzle, or is far too large to draw.
    pub fn instructions(puzzle: &Puzzle, solution: &Solution, order: Order) -> Result<Self, Diagnostic> {
        Ok(Outline::new(puzzle, solution, order, &Control::unlimited())?.finish(&Control::unlimited())?)
    }
}

/// An instruction sheet whose steps, which take nearly all of the time, are not drawn yet.
pub struct Outline<'a> {
    /// Each step has a blank card. So it is no longer than the finished sheet will be.
    pub sheet: Sheet,
    pub steps: Vec<Instruction>,
    /// The index of their section.
    section: usize,
    bodies: Vec<Body<'a>>,
    room: Option<&'a Shape>,
}

impl<'a> Outline<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        solution: &'a Solution,
        order: Order,
        control: &Control,
    ) -> Result<Self, Diagnostic> {
        let steps = shown_steps(puzzle, solution, order)?;
        let bodies: Vec<Body> =
            solution.pieces().iter().zip(palette::of_solution(puzzle, solution)).map(body).collect();
        // The corner of a box helps to count off a place in a packing, but is in the way of a burr.
        let is_box = puzzle.target().len() as i64 == puzzle.target().size().volume();
        let slides = steps.iter().any(|step| matches!(step.action, Action::Slide(_)));
        let room = (is_box && !slides).then_some(puzzle.target());

        let pieces = parts::section(&parts(puzzle, &bodies, solution), control)?;
        let (blanks, whole) = (steps.iter().map(panels::least_card).collect(), both_sides(&bodies, control)?);
        let (section, [second, third]) = match (solution.plan(), order) {
            (None, _) => (1, [("Where the pieces go", NO_PLAN, blanks), ("All pieces in place", "", whole)]),
            (_, Order::PutTogether) => (1, [("Putting it together", LEGEND, blanks), ("Finished", "", whole)]),
            (_, Order::TakeApart) => (2, [("At the start", "", whole), ("Taking it apart", LEGEND, blanks)]),
        };
        let [second, third] = [second, third].map(|(heading, note, cards)| Section::new(heading, note, cards));
        let mut facts = vec![words::count(solution.pieces().len(), "piece"), words::count(steps.len(), "step")];
        facts.extend(solution.long_level().map(|level| format!("level {level}")));
        let sheet = Sheet { title: title_of(puzzle), summary: facts.join(", "), sections: vec![pieces, second, third] };
        Ok(Self { sheet, steps, section, bodies, room })
    }

    pub fn finish(mut self, control: &Control) -> Result<Sheet, Stopped> {
        self.sheet.sections[self.section].cards = panels::cards(&self.bodies, self.room, &self.steps, control)?;
        self.sheet.sections.retain(|section| !section.cards.is_empty());
        Ok(self.sheet)
    }
}

/// The steps of the plan. If there is none, steps that lay the loose pieces in, bottom first, with no direction.
pub fn shown_steps(puzzle: &Puzzle, solution: &Solution, order: Order) -> Result<Vec<Instruction>, Diagnostic> {
    let pieces = solution.pieces();
    if pieces.iter().any(|placed| placed.piece() >= puzzle.pieces().len()) {
        return Err(Diagnostic::mismatch("the solution belongs to another puzzle"));
    }
    let pictures = solution.plan().map_or(pieces.len(), |plan| plan.moves().len()) + POSE_WORK;
    check_work(pieces.iter().map(|placed| placed.shape.len().saturating_mul(pictures)))?;
    if solution.plan().is_some() {
        return Ok(steps(solution, order));
    }
    let mut rising: Vec<usize> = (0..pieces.len()).collect();
    let start: Vec<usize> = puzzle.kinds().iter().filter(|kind| kind.in_start).map(|kind| kind.members[0]).collect();
    let is_loose = |index: usize| !start.contains(&pieces[index].piece());
    rising.order_by_key(|&index| (is_loose(index), pieces[index].cells().map(|cell| (cell.z, -cell.y, cell.x)).min()));
    let still = Cell::default();
    let lay = |(at, &new): (usize, &usize)| Instruction {
        action: Action::Join,
        direction: still,
        pieces: rising[..=at]
            .iter()
            .map(|&index| InHand { index, moves: index == new, from: still, to: still })
            .collect(),
        caption: format!("{} goes here.", words::piece(&pieces[new])),
    };
    Ok(rising.iter().enumerate().filter(|&(_, &new)| is_loose(new)).map(lay).collect())
}

fn body((placed, colour): (&Placed, Rgb)) -> Body<'_> {
    Body { shape: &placed.shape, shift: Cell::default(), colour, label: placed.label(), bright: true }
}

fn parts<'a>(puzzle: &'a Puzzle, bodies: &[Body<'a>], solution: &Solution) -> Vec<ListedPiece<'a>> {
    let mut chips = vec![Vec::new(); puzzle.pieces().len()];
    for (placed, body) in solution.pieces().iter().zip(bodies) {
        chips[placed.piece()].push((body.label, body.colour));
    }
    let used = puzzle.pieces().iter().zip(chips).filter(|(_, chips)| !chips.is_empty());
    used.map(|(piece, chips)| ListedPiece::new(piece, chips.len()..=chips.len(), chips)).collect()
}

/// From the front and from the back.
pub fn both_sides(bodies: &[Body], control: &Control) -> Result<Vec<Card>, Stopped> {
    let card = |view: View| {
        let mut card = Card::new(ROW / 2.0, 270.0);
        let rect = Rect { corner: [PAD; 2], size: [card.width - 2.0 * PAD, card.height - 2.0 * PAD] };
        card.add_figure(Figure::new(view, bodies, None, control)?, rect, 1.3);
        card.add_below(&format!("Seen from {}.", view.words()), PLAIN);
        Ok(card)
    };
    Ok(vec![card(View::USUAL)?, card(View(Cell::new(-1, 1, 1)))?])
}
