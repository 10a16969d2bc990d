//! The changes that would undo one mistake in entering a puzzle, the likeliest first.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use polyburr_engine::Control;

use super::{Change, Slip};
use crate::model::{Cell, Cube, Isometry, Piece, Puzzle, Shape, burr};

/// Made as they are asked for: a large piece has millions of ways to move a cube. A stop ends them.
pub fn changes<'a>(puzzle: &'a Puzzle, control: &'a Control) -> impl Iterator<Item = Change> {
    let stick_length = puzzle.burr_length().filter(|&length| puzzle.with_burr_length(length).is_some());
    let lengths = [6, 8, 10, 12].into_iter().filter(move |&length| stick_length.is_some_and(|own| own != length));
    let used = || puzzle.pieces().iter().enumerate().filter(|(_, piece)| piece.max > 0);

    // A piece that is there twice is likelier to be the extra one.
    let is_single = |index: usize| puzzle.kinds().iter().any(|kind| kind.members == [index] && kind.min == 1);
    let extras = used()
        .filter(|(_, piece)| piece.min > 0 && can_fill(puzzle, -(piece.shape.len() as i64)))
        .map(|(index, _)| index);
    let extras = extras.sorted_by_key(|&index| is_single(index)).map(|piece| Change::RemovePiece { piece });

    let mut seen: HashSet<(usize, bool, Shape)> = used()
        .take_while(|_| !control.is_stopped())
        .flat_map(|(index, piece)| [false, true].map(|all| (index, all, identity(piece, &piece.shape))))
        .collect();
    let slips = [Slip::Mirror, Slip::BurrNumber(0), Slip::AddCube, Slip::RemoveCube, Slip::MoveCube];
    let reshapes = slips.into_iter().flat_map(move |slip| {
        used().flat_map(move |(index, piece)| {
            let scopes = [true, false].into_iter().take(if piece.max > 1 { 2 } else { 1 });
            scopes.flat_map(move |all_copies| {
                let copies = if all_copies { piece.min.max(1).into() } else { 1 };
                let may_grow = move |cubes: i64| can_fill(puzzle, cubes * copies);
                shapes(piece, slip, stick_length, may_grow, control)
                    .map(move |(slip, shape)| (index, all_copies, slip, shape))
            })
        })
    });
    let reshapes = reshapes
        .take_while(|_| !control.is_stopped())
        .filter(move |(piece, all_copies, _, shape)| {
            seen.insert((*piece, *all_copies, identity(&puzzle.pieces()[*piece], shape)))
        })
        .map(|(piece, all_copies, slip, shape)| Change::Reshape { piece, all_copies, slip, shape });
    lengths.map(|length| Change::Length { length }).chain(extras).chain(reshapes)
}

/// The sticks that may have been meant by a number that names none.
pub fn sticks_meant(piece: usize, typed: u32, length: u32) -> impl Iterator<Item = Change> {
    let sticks = mistypings(typed).into_iter().unique();
    sticks.filter_map(move |number| {
        let shape = Shape::burr_stick(number, length).ok()?;
        Some(Change::Reshape { piece, all_copies: true, slip: Slip::BurrNumber(number), shape })
    })
}

/// The same for two shapes that come to the same for this piece.
fn identity(piece: &Piece, shape: &Shape) -> Shape {
    if piece.placed { shape.clone() } else { shape.canonical() }
}

/// Whether the pieces might have the right volume with so many more cubes.
fn can_fill(puzzle: &Puzzle, more: i64) -> bool {
    let ((least, most), target) = (puzzle.volume(), puzzle.target());
    let required = target.len() - target.optional_cells();
    least.saturating_add_signed(more) <= target.len() as u64
        && (least < most || most.saturating_add_signed(more) >= required as u64)
}

/// What the piece would be if this kind of slip was made. `may_grow` says which numbers of cubes can be added.
fn shapes<'a>(
    piece: &'a Piece,
    slip: Slip,
    stick_length: Option<u32>,
    may_grow: impl Fn(i64) -> bool + 'a,
    control: &'a Control,
) -> Box<dyn Iterator<Item = (Slip, Shape)> + 'a> {
    let shape = &piece.shape;
    let edited: Box<dyn Iterator<Item = Shape>> = match slip {
        Slip::Mirror | Slip::BurrNumber(_) if piece.placed => return Box::new(std::iter::empty()),
        Slip::Mirror if may_grow(0) => return Box::new([(slip, shape.turned(Isometry::MIRROR))].into_iter()),
        Slip::BurrNumber(_) => {
            let numbers = stick_length.and_then(|_| burr::number_as_entered(shape)).into_iter().flat_map(mistypings);
            let stick = move |number| Some((Slip::BurrNumber(number), Shape::burr_stick(number, stick_length?).ok()?));
            return Box::new(
                numbers.filter_map(stick).filter(move |(_, stick)| may_grow(stick.len() as i64 - shape.len() as i64)),
            );
        }
        Slip::AddCube if may_grow(1) => Box::new(with_one_more(shape.clone())),
        Slip::RemoveCube if may_grow(-1) => Box::new(with_one_less(shape)),
        Slip::MoveCube if may_grow(0) => Box::new(with_one_less(shape).flat_map(with_one_more)),
        _ => return Box::new(std::iter::empty()),
    };
    // A stick must stay a stick, and no piece may fall into more parts than it has.
    let is_sound = move |edited: &Shape| match stick_length {
        Some(_) => edited.size() == shape.size() && burr::number_as_entered(edited).is_some(),
        None => (1..=shape.parts()).contains(&edited.parts()),
    };
    Box::new(edited.take_while(|_| !control.is_stopped()).filter(is_sound).map(move |edited| (slip, edited)))
}

fn with_one_less(shape: &Shape) -> impl Iterator<Item = Shape> {
    shape.cells().map(|gone| Shape::new(shape.cubes().iter().copied().filter(|cube| cube.cell != gone)))
}

pub fn with_one_more(shape: Shape) -> impl Iterator<Item = Shape> {
    let around: BTreeSet<Cell> =
        shape.cells().flat_map(Cell::neighbours).filter(|&cell| shape.cube_at(cell).is_none()).collect();
    around.into_iter().map(move |cell| Shape::new(shape.cubes().iter().copied().chain([Cube::from(cell)])))
}

/// The numbers that could have been typed as this one: without the 1 that is added, or with two
/// digits exchanged, or one wrong, dropped or doubled.
fn mistypings(typed: u32) -> Vec<u32> {
    let digits = typed.to_string();
    let spliced = |at: usize, gone: usize, put: String| format!("{}{put}{}", &digits[..at], &digits[at + gone..]);
    let exchanged = (1..digits.len()).map(|at| spliced(at - 1, 2, digits[at - 1..=at].chars().rev().collect()));
    let wrong = (0..digits.len()).cartesian_product(0..10).map(|(at, digit)| spliced(at, 1, digit.to_string()));
    let dropped = (0..=digits.len()).cartesian_product(0..10).map(|(at, digit)| spliced(at, 0, digit.to_string()));
    let doubled = (0..digits.len()).map(|at| spliced(at, 1, String::new()));
    let others = exchanged.chain(wrong).chain(dropped).chain(doubled).filter_map(|text| text.parse().ok());
    typed.checked_add(1).into_iter().chain(others).collect()
}
