//! For each pair of pieces and each offset between them, how many of their cubes would overlap.
//!
//! A cube that comes or goes changes one count for each other cube. Where a count passes through zero, the offsets
//! beside it learn that they are blocked that way, or no longer are. So a position is analysed with one byte per pair.

use super::cut::{Cut, Site};
use super::{HOLE, Owner};

/// In an entry's byte, bit `d` says that the pair's first piece is blocked in direction `d`. This bit says that the
/// offset is at the edge of the table, where the pieces are past each other.
pub const EDGE: u8 = 1 << 6;

/// An index into the tables: a pair at an offset.
pub type Entry = i32;

/// Marks on the entries that an analysis relied on. This one is touched when its entry comes to have a collision.
pub const MUST_BE_FREE: u8 = 1;
/// This one is touched when its entry loses its last collision.
pub const MAY_BLOCK: u8 = 2;

pub struct Collisions {
    pieces: Owner,
    pub steps: [Site; 6],
    /// The entries of one pair.
    volume: i32,
    counts: Vec<u16>,
    blocks: Vec<u8>,
    marks: Vec<u8>,
    marked: Vec<Entry>,
}

impl Collisions {
    pub fn new(cut: &Cut) -> Self {
        let (pieces, [x, y, z]) = (cut.rules.pieces, cut.sides);
        let is_at_edge =
            |at: i32| [(at % x, x), (at / x % y, y), (at / x / y, z)].iter().any(|&(at, side)| at % (side - 1) == 0);
        let one_pair: Vec<u8> = (0..x * y * z).map(|at| if is_at_edge(at) { EDGE } else { 0 }).collect();
        let blocks = one_pair.repeat(usize::from(pieces) * usize::from(pieces - 1) / 2);
        let (counts, marks) = (vec![0; blocks.len()], vec![0; blocks.len()]);
        Self { pieces, steps: cut.steps(), volume: x * y * z, counts, blocks, marks, marked: Vec::new() }
    }

    pub fn load(&mut self, cut: &Cut) {
        self.clear_marks();
        self.counts.fill(0);
        self.blocks.iter_mut().for_each(|blocks| *blocks &= EDGE);
        for piece in 0..self.pieces {
            for &site in cut.cubes(piece) {
                (0..piece).for_each(|other| _ = self.count_against::<true>(cut, (site, piece), other));
            }
        }
    }

    /// The entry of two pieces as they lie in the assembly, where `first` is the lower number. To it is added how far
    /// the first has moved from the second.
    #[inline]
    pub fn centre(&self, first: Owner, second: Owner) -> Entry {
        (i32::from(second) * i32::from(second - 1) / 2 + i32::from(first)) * self.volume + self.volume / 2
    }

    #[inline]
    pub fn count(&self, entry: Entry) -> u32 {
        self.counts[entry as usize].into()
    }

    #[inline]
    pub fn blocks(&self, entry: Entry) -> u8 {
        self.blocks[entry as usize]
    }

    /// The entries after this one, step by step, up to the edge of the table.
    pub fn ray(&self, entry: Entry, step: Site) -> impl Iterator<Item = Entry> {
        (1..).map(move |steps| entry + steps * step).take_while(|&entry| self.blocks(entry) & EDGE == 0)
    }

    /// Takes note that a cell has passed from one owner to another. Returns the marks that this touches.
    pub fn transfer(&mut self, cut: &Cut, site: Site, from: Owner, to: Owner) -> u8 {
        let mut touched = 0;
        for other in 0..self.pieces {
            if from != HOLE && other != from {
                touched |= self.count_against::<false>(cut, (site, from), other);
            }
            if to != HOLE && other != to {
                touched |= self.count_against::<true>(cut, (site, to), other);
            }
        }
        touched
    }

    #[inline]
    fn count_against<const COMES: bool>(&mut self, cut: &Cut, (site, piece): (Site, Owner), other: Owner) -> u8 {
        let (centre, sign) = (self.centre(piece.min(other), piece.max(other)), if piece < other { 1 } else { -1 });
        let mut touched = 0;
        for &cube in cut.cubes(other).iter().filter(|&&cube| cube != site) {
            let entry = centre + sign * (cube - site);
            let count = &mut self.counts[entry as usize];
            *count = if COMES { *count + 1 } else { *count - 1 };
            if *count == u16::from(COMES) {
                for (direction, step) in self.steps.into_iter().enumerate() {
                    self.blocks[(entry - step) as usize] ^= 1 << direction;
                }
                touched |= self.marks[entry as usize] & if COMES { MUST_BE_FREE } else { MAY_BLOCK };
            }
        }
        touched
    }

    /// Says whether the mark is new.
    #[inline]
    pub fn mark(&mut self, entry: Entry, mark: u8) -> bool {
        let marks = &mut self.marks[entry as usize];
        if *marks == 0 {
            self.marked.push(entry);
        }
        std::mem::replace(marks, *marks | mark) & mark == 0
    }

    pub fn clear_marks(&mut self) {
        self.marked.drain(..).for_each(|entry| self.marks[entry as usize] = 0);
    }
}
