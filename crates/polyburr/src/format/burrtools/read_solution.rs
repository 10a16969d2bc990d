//! Reads a stored assembly, and turns its tree of separations into a list of moves.

use std::collections::HashMap;

use itertools::Itertools;

use super::read::REACH;
use super::slots::{Extent, FAR, TURNS};
use super::xml::Element;
use crate::model::{Cell, Move, Plan, Pose, Stored, limits};

/// What is wrong with a stored solution.
type Fault = &'static str;

/// What the slots of one problem stand for.
pub struct Layout {
    /// For each piece that has slots: how many, and unless it has no cubes its entry and the extent of its shape.
    entries: Vec<(u32, Option<(usize, Extent)>)>,
    /// The corner of the target.
    origin: Cell,
}

/// The index and the present position of the piece in each used slot.
type Pieces = HashMap<i32, (usize, Cell)>;

impl Layout {
    pub fn new(entries: impl Iterator<Item = (u32, Option<(usize, Extent)>)>, origin: Cell) -> Self {
        Self { entries: entries.filter(|&(slots, _)| slots > 0).collect(), origin }
    }

    /// Takes each piece from `room`, which all solutions of a file share. Moves that turn are left out.
    pub fn read(&self, solution: Element, room: &mut usize) -> Result<Stored, Fault> {
        let mut words = solution.child("assembly").ok_or("it has no assembly")?.content().split_ascii_whitespace();
        let slots = self.entries.iter().flat_map(|&(copies, piece)| std::iter::repeat_n(piece, copies as usize));
        let (mut poses, mut pieces) = (Vec::new(), Pieces::new());
        for (piece, slot) in slots.zip(0..) {
            let mut next = || words.next().ok_or("it has too few pieces");
            let first = next()?;
            if poses.len() > limits::SHAPES {
                return Err("it has too many pieces");
            }
            if first != "x" {
                let (entry, extent) = piece.ok_or("it places a piece without cubes")?;
                *room = room.checked_sub(1).ok_or("the file has too many to hold")?;
                let position = Cell::new(number(first)?, number(next()?)?, number(next()?)?);
                let rotation = *TURNS.get(number(next()?)? as usize).ok_or("it turns a piece in no known way")?;
                let corner = extent.corner(rotation) + position - self.origin;
                pieces.insert(slot, (poses.len(), position));
                poses.push(Pose { entry, rotation, corner });
            }
        }
        if words.next().is_some() {
            return Err("it has too many pieces");
        }
        let root = solution.child("separation").filter(|_| !has_turns(solution));
        Ok(Stored { poses, plan: root.map(|root| plan(root, pieces)).transpose()? })
    }
}

/// A BurrTools that turns pieces gives each state a list `dt` of their rotations, and may describe the turn.
pub fn has_turns(solution: Element) -> bool {
    let turns_within = |separation: Element| {
        let mut rotations = separation.list("state", "dt").map(|list| list.content().trim());
        separation.list("state", "rotation").next().is_some() || !rotations.all_equal()
    };
    solution.descendants().filter(|inner| inner.name() == "separation").any(turns_within)
}

fn plan(root: Element, mut pieces: Pieces) -> Result<Plan, Fault> {
    let mut moves = Vec::new();
    // Each separation still to read, with the slots that are together when it starts.
    let mut pending = vec![(root, sorted(pieces.keys().copied().collect()))];
    while let Some((separation, part)) = pending.pop() {
        let slots = numbers(separation, "pieces")?;
        if sorted(slots.clone()) != part {
            return Err("a separation is not of the pieces that are together");
        }
        let leaving = read_moves(separation, &slots, &mut pieces, &mut moves)?;
        let staying = part.into_iter().filter(|slot| leaving.binary_search(slot).is_err()).collect();
        for (side, part) in [("removed", leaving), ("left", staying)] {
            let child =
                separation.children("separation").find(|child| child.attribute("type").as_deref() == Some(side));
            pending.extend(child.map(|child| (child, part)));
        }
    }
    Ok(Plan::new(moves))
}

/// Adds the moves between the states of one separation, and gives the slots that leave in the last.
fn read_moves(
    separation: Element,
    slots: &[i32],
    pieces: &mut Pieces,
    moves: &mut Vec<Move>,
) -> Result<Vec<i32>, Fault> {
    let mut states = separation.children("state");
    // Older files start a part that has left somewhere else, as a whole.
    let start = shifts(states.next().ok_or("a separation has no states")?, slots, pieces)?;
    if start.iter().any(|&(_, shift)| start.len() < slots.len() || shift != start[0].1) {
        return Err("a separation does not start where the pieces are");
    }
    apply(&start, pieces);
    while let Some(state) = states.next() {
        let shifts = shifts(state, slots, pieces)?;
        let (direction, distance) = slide(&shifts).ok_or("a move is not one slide along one axis")?;
        let moved = sorted(shifts.iter().map(|&(slot, _)| slot).collect());
        let separates = distance > FAR / 2;
        let indices = moved.iter().map(|slot| pieces[slot].0).collect();
        moves.push(Move { pieces: indices, direction, distance: (!separates).then_some(distance as u32) });
        if separates {
            return states.next().map_or(Ok(moved), |_| Err("a separation goes on after its end"));
        }
        apply(&shifts, pieces);
    }
    Err("a separation frees no piece")
}

fn apply(shifts: &[(i32, Cell)], pieces: &mut Pieces) {
    for &(slot, shift) in shifts {
        pieces.entry(slot).and_modify(|(_, position)| *position = *position + shift);
    }
}

/// The slots whose pieces a state has elsewhere than they are, and by how much.
fn shifts(state: Element, slots: &[i32], pieces: &Pieces) -> Result<Vec<(i32, Cell)>, Fault> {
    let lists = [numbers(state, "dx")?, numbers(state, "dy")?, numbers(state, "dz")?];
    if lists.iter().any(|list| list.len() != slots.len()) {
        return Err("a state does not place each piece");
    }
    let shift = |(at, slot): (usize, &i32)| (*slot, Cell::from_fn(|axis| lists[axis][at]) - pieces[slot].1);
    Ok(slots.iter().enumerate().map(shift).filter(|&(_, shift)| shift != Cell::default()).collect())
}

/// The direction and distance that the shifts share. Those of pieces that leave need only be far.
fn slide(shifts: &[(i32, Cell)]) -> Option<(Cell, i32)> {
    let slide = |&(_, shift): &(i32, Cell)| {
        let axis = (0..3).max_by_key(|&axis| shift[axis].abs())?;
        let (direction, distance) = (Cell::along(axis, shift[axis].signum()), shift[axis].abs());
        if distance > FAR / 2 {
            Some((direction, FAR))
        } else {
            (direction * distance == shift).then_some((direction, distance))
        }
    };
    let first = slide(shifts.first()?)?;
    shifts.iter().all(|shift| slide(shift) == Some(first)).then_some(first)
}

fn numbers(parent: Element, name: &'static str) -> Result<Vec<i32>, Fault> {
    parent.child(name).ok_or("a list is missing")?.content().split_ascii_whitespace().map(number).collect()
}

fn number(word: &str) -> Result<i32, Fault> {
    word.parse().ok().filter(|number| (-REACH..=REACH).contains(number)).ok_or("it has a faulty number")
}

fn sorted(mut slots: Vec<i32>) -> Vec<i32> {
    slots.sort_unstable();
    slots
}
