//! Takes up to 512 assemblies apart at once, each in one bit of a vector.
//!
//! A search over a library of sticks meets millions of assemblies whose pieces lie in the same boxes, the *places*, and
//! differ only in their notches. Those go through much the same positions. So each gets a *lane*, and one
//! breadth-first [`search`] goes through the positions of all, with a mask of the lanes that have reached each.
//!
//! Nothing is pruned: within one lane this is the search of a single assembly, with the same moves and so the same
//! level. It gives no moves, and knows nothing of groups.

mod clashes;
mod search;

use bytemuck::cast_slice_mut;
use fearless_simd::dispatch;

use super::subsets::FEW;
use super::{Offset, Shared, Verdict};
use crate::lanes::{BitMatrix, LANES, Lanes};
use clashes::Clashes;
use search::Search;

/// Of a place. It keeps all shifts far within the range of a [`Shift`](clashes::Shift).
const LONGEST_SIDE: i32 = 16;

/// The tight box around a piece.
#[derive(Clone, Copy)]
struct Place {
    corner: [i32; 3],
    size: [i32; 3],
}

impl Place {
    /// A byte for each number, so that places are quick to compare.
    fn word(self) -> u64 {
        self.corner.iter().chain(&self.size).fold(0, |word, &number| word << 8 | number as u64)
    }

    fn of(word: u64) -> Self {
        let [_, _, x, y, z, width, depth, height] = word.to_be_bytes().map(i32::from);
        Self { corner: [x, y, z], size: [width, depth, height] }
    }
}

/// A piece where it lies, in a place of at most 64 cells.
#[derive(Clone, Copy)]
pub struct SmallPiece {
    place: u64,
    /// A bit for each cell of the place, by x, then y, then z.
    cubes: u64,
}

impl SmallPiece {
    /// The cells lie in the box of this size at the origin. `None` if that is too large, or the corner too far out.
    pub fn new(cells: impl Iterator<Item = Offset>, size: Offset, corner: Offset) -> Option<Self> {
        let is_small = size.0.iter().all(|&side| side <= LONGEST_SIDE) && size.0.iter().product::<i32>() <= 64;
        (is_small && corner.0.iter().all(|&at| u8::try_from(at).is_ok())).then(|| Self {
            place: Place { corner: corner.0, size: size.0 }.word(),
            cubes: cells.fold(0, |cubes, cell| cubes | 1 << (cell[0] + size[0] * (cell[1] + size[1] * cell[2]))),
        })
    }
}

/// Assemblies whose pieces lie in the same places.
#[derive(Default)]
pub struct Batch {
    /// Zero past the last.
    places: [u64; FEW],
    pieces: usize,
    /// For each place: the cubes of each assembly's piece. Transposed, it has the lanes that fill each cell.
    cubes: Vec<BitMatrix>,
    len: usize,
    clashes: Clashes,
    search: Search,
}

impl Batch {
    /// The most in an assembly.
    pub const PIECES: usize = FEW;
    /// About the most that an analysis takes.
    pub const BYTES: usize = 8 << 20;

    /// Empties the batch, and takes the places of this assembly, whose pieces are `None` where they are not small. If
    /// any is, or they are too many or too few, nothing will fit.
    pub fn begin(&mut self, assembly: &[Option<SmallPiece>]) {
        let suits = (2..=FEW).contains(&assembly.len()) && assembly.iter().all(Option::is_some);
        (self.places, self.pieces, self.len) = ([0; _], if suits { assembly.len() } else { 0 }, 0);
        for (place, piece) in self.places[..self.pieces].iter_mut().zip(assembly.iter().flatten()) {
            *place = piece.place;
        }
        self.cubes.resize(self.cubes.len().max(self.pieces), [Lanes::NONE; 64]);
    }

    pub fn is_full(&self) -> bool {
        self.len == LANES
    }

    /// Writes the assembly in the next lane, and returns whether it has one piece in each place.
    #[inline]
    pub fn seat(&mut self, assembly: &[Option<SmallPiece>]) -> bool {
        let mut taken = 0_u32;
        for piece in assembly {
            let Some(piece) = piece else { return false };
            let alike = self.places.iter().rev().fold(0, |bits, &place| bits << 1 | u32::from(place == piece.place));
            let place = (alike & !taken).trailing_zeros();
            let Some(cubes) = self.cubes.get_mut(place as usize) else { return false };
            cast_slice_mut(cubes)[self.len] = piece.cubes;
            taken |= 1 << place;
        }
        self.pieces > 0 && assembly.len() == self.pieces
    }

    /// Keeps the assembly that was last seated.
    pub fn keep(&mut self) {
        self.len += 1;
    }

    /// Empties the batch. Returns each assembly's verdict, or `None` if that would take too long, and the work.
    pub fn analyse(&mut self, shared: &Shared) -> (Option<Vec<Verdict>>, u64) {
        let Self { cubes, clashes, search, .. } = self;
        let (places, len) = (&self.places.map(Place::of)[..self.pieces], std::mem::take(&mut self.len));
        let work = dispatch!(shared.vectors, simd => clashes.load(simd, places, cubes));
        let verdicts = dispatch!(shared.vectors, simd => search.run(simd, clashes, len));
        (verdicts, work + search.work)
    }
}
