//! Puts together the parts in which a piece is printed.
//!
//! A joint is a peg or a hole on a face of a cube, with a label and a direction in which it points. Labels may
//! repeat, so every way to pair the joints is tried, and all the ways have to give the same pieces.

use std::collections::HashSet;

use itertools::{EitherOrBoth, Itertools};

use crate::format::puzzlecad::annotation;
use crate::format::text::{Source, counted, quoted};
use crate::model::{Cell, Diagnostic, Isometry, Shape};

const MOST_PARTS: u64 = 300;
/// In cubes and joints placed.
const MOST_WORK: usize = 5_000_000;
const HINT: &str = "draw each piece whole, or give each pair of joints a clabel of its own";

#[derive(Clone, Copy)]
pub struct Joint<'a> {
    text: &'a str,
    label: Option<char>,
    is_peg: bool,
    cell: Cell,
    face: Cell,
    /// A square joint without a label has none, and fits four ways.
    up: Option<Cell>,
}

#[derive(Clone, Default)]
pub struct Part<'a> {
    pub shape: Shape,
    /// Those that are still open.
    pub joints: Vec<Joint<'a>>,
}

/// Each piece, with the index of its first part.
pub type Pieces = Vec<(usize, Shape)>;

/// The joints of a cube with an annotation such as `connect=mz+y-,clabel=A`.
pub fn read<'a>(source: Source, cell: Cell, note: &'a str) -> Result<Vec<Joint<'a>>, Diagnostic> {
    let values = |key| annotation(note, key).into_iter().flat_map(|list| list.split(','));
    let joint = |text: &'a str, label: &str| {
        let (kind, sides) = text.split_at_checked(1).filter(|(kind, _)| ["m", "f"].contains(kind))?;
        let (face, up) = sides.split_at_checked(2)?;
        // The label of a square joint is on the side from which another joint would point away.
        let up =
            if up.is_empty() { label.get(1..).and_then(direction).map(|side| side * -1) } else { Some(direction(up)?) };
        Some(Joint { text, label: label.chars().next(), is_peg: kind == "m", cell, face: direction(face)?, up })
    };
    let pairs =
        values("connect").zip_longest(values("clabel")).filter(EitherOrBoth::has_left).map(EitherOrBoth::or_default);
    let unknown =
        |text| source.unsupported(text, format!("the joint {} is not one between whole cubes", quoted(text)), HINT);
    pairs.map(|(text, label)| joint(text, label).ok_or_else(|| unknown(text))).collect()
}

fn direction(name: &str) -> Option<Cell> {
    let [axis @ b'x'..=b'z', sign @ (b'+' | b'-')] = *name.as_bytes() else { return None };
    Some(Cell::along((axis - b'x').into(), if sign == b'+' { 1 } else { -1 }))
}

impl Joint<'_> {
    fn fits(&self, other: &Self) -> bool {
        (self.label, self.is_peg, self.cell + self.face, self.face * -1)
            == (other.label, !other.is_peg, other.cell, other.face)
            && self.up.zip(other.up).is_none_or(|(own, other)| own == other)
    }

    fn moved(&self, rotation: Isometry, shift: Cell) -> Self {
        let (cell, face) = (rotation.apply(self.cell) + shift, rotation.apply(self.face));
        Self { cell, face, up: self.up.map(|up| rotation.apply(up)), ..*self }
    }
}

impl Part<'_> {
    /// With another part on it, turned and shifted, unless the two overlap.
    fn with(&self, other: &Self, rotation: Isometry, shift: Cell) -> Option<Self> {
        let added = other.shape.mapped(|cell| rotation.apply(cell) + shift);
        let shape = Shape::new(self.shape.cubes().iter().chain(added.cubes()).copied());
        let mut joints = self.joints.clone();
        for joint in other.joints.iter().map(|joint| joint.moved(rotation, shift)) {
            match joints.iter().position(|open| open.fits(&joint)) {
                Some(at) => drop(joints.remove(at)),
                None => joints.push(joint),
            }
        }
        (shape.len() == self.shape.len() + added.len()).then_some(Self { shape, joints })
    }
}

/// Joins so many `copies` of each part. Every part has a joint.
pub fn join(source: Source, parts: &[Part], copies: &[u32]) -> Result<Pieces, Diagnostic> {
    let Some(first) = parts.first().map(|part| part.joints[0].text) else { return Ok(Vec::new()) };
    let joints =
        || parts.iter().zip(copies).flat_map(|(part, &copies)| part.joints.iter().map(move |joint| (joint, copies)));
    let mut search =
        Search { parts, left: copies.to_vec(), done: Vec::new(), seen: HashSet::new(), ways: Vec::new(), work: 0 };
    let too_many = || source.too_large(first, "there are too many ways to pair these joints", HINT);
    if copies.iter().map(|&copies| u64::from(copies)).sum::<u64>() > MOST_PARTS
        || joints().count() as u64 > 10 * MOST_PARTS
    {
        return Err(too_many());
    }
    let totals =
        joints().map(|(joint, copies)| ((joint.label, joint.is_peg), copies as usize)).into_grouping_map().sum();
    let both = |joint: &Joint| [true, false].map(|is_peg| totals.get(&(joint.label, is_peg)).copied().unwrap_or(0));
    if let Some((joint, _)) = joints().find(|(joint, _)| !both(joint).iter().all_equal()) {
        let [pegs, holes] = both(joint);
        let message =
            format!("the joints with this label have {} and {}", counted(pegs, "peg"), counted(holes, "hole"));
        return Err(source.error(joint.text, message, "list each part as often as it is printed"));
    }
    search.next_piece();
    match search.ways.len() {
        2.. => Err(source.error(first, "the joints fit together in several ways, which give different pieces", HINT)),
        _ if search.work > MOST_WORK => Err(too_many()),
        _ => search.ways.pop().ok_or_else(|| source.error(first, "the joints do not all fit together", HINT)),
    }
}

struct Search<'s, 'a> {
    parts: &'s [Part<'a>],
    /// The copies of each part that are not yet used.
    left: Vec<u32>,
    done: Pieces,
    /// What was left and what was made, each time that a piece was finished. The same is not followed twice.
    seen: HashSet<(Vec<u32>, Vec<Shape>)>,
    ways: Vec<Pieces>,
    work: usize,
}

impl<'a> Search<'_, 'a> {
    fn next_piece(&mut self) {
        self.work += self.done.iter().map(|(_, shape)| 24 * shape.len()).sum::<usize>();
        let made = self.done.iter().map(|(_, shape)| shape.canonical()).sorted().collect();
        if !self.seen.insert((self.left.clone(), made)) {
            return;
        }
        let Some(first) = self.left.iter().position(|&copies| copies > 0) else {
            return self.ways.push(self.done.clone());
        };
        self.left[first] -= 1;
        self.grow(first, self.parts[first].clone());
        self.left[first] += 1;
    }

    /// Closes the first open joint of a piece in every way.
    fn grow(&mut self, first: usize, piece: Part<'a>) {
        let Some(open) = piece.joints.first() else {
            self.done.push((first, piece.shape.at_origin()));
            self.next_piece();
            self.done.pop();
            return;
        };
        for (at, part) in self.parts.iter().enumerate() {
            let mates = part.joints.iter().filter(|joint| joint.label == open.label && joint.is_peg != open.is_peg);
            self.work += part.joints.len();
            for (mate, rotation) in mates.flat_map(|mate| Isometry::rotations().map(move |rotation| (mate, rotation))) {
                let shift = open.cell + open.face - rotation.apply(mate.cell);
                if self.left[at] == 0 || self.ways.len() > 1 || self.work > MOST_WORK {
                    break;
                }
                if open.fits(&mate.moved(rotation, shift)) {
                    self.work += piece.shape.len() + part.shape.len() + piece.joints.len() * part.joints.len();
                    self.left[at] -= 1;
                    piece.with(part, rotation, shift).into_iter().for_each(|larger| self.grow(first, larger));
                    self.left[at] += 1;
                }
            }
        }
    }
}
