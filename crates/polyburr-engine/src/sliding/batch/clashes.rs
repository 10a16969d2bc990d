//! For each two places and each shift of one against the other: the lanes in which their pieces would overlap.
//!
//! Each cell of one place meets each cell of the other at just one shift, so the whole table takes a few thousand ANDs.

use fearless_simd::Simd;

use super::Place;
use crate::lanes::{BitMatrix, Lanes, Vector, is_empty, transpose};
use crate::sliding::subsets::FEW;

/// How far a piece has slid along each axis. The fourth number is zero, and makes it one word.
pub type Shift = [i16; 4];

/// The shifts at which two places overlap form a box. This is its part of the table.
#[derive(Clone, Copy, Default)]
struct Pair {
    start: usize,
    size: [i32; 3],
    strides: [i32; 3],
    /// Where in the box the two lie before any move.
    unmoved: [i32; 3],
}

/// The clashes that one piece meets as it slides against another along an axis.
#[derive(Clone, Copy, Default)]
pub struct Track {
    /// The index of the present shift, which may lie outside the table, and of a step.
    here: i32,
    stride: i32,
    /// The two places overlap from the first to the last of these steps.
    first: i32,
    pub last: i32,
}

impl Track {
    /// As the other piece meets them.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self { here: self.here, stride: -self.stride, first: -self.last, last: -self.first }
    }
}

#[derive(Default)]
pub struct Clashes {
    pub pieces: usize,
    /// By the higher place, and then the lower.
    pairs: [[Pair; FEW]; FEW],
    /// The first is empty, and stands for all shifts outside the table.
    table: Vec<Lanes>,
    /// Scratch space: of each place, the cells that any lane fills, with those lanes.
    filled: [Vec<([i32; 3], Lanes)>; FEW],
}

impl Clashes {
    /// Transposes `cubes`, and returns the work.
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, places: &[Place], cubes: &mut [BitMatrix]) -> u64 {
        for ((Place { size, .. }, cubes), filled) in places.iter().zip(cubes).zip(&mut self.filled) {
            transpose(simd, cubes);
            filled.clear();
            for (bit, lanes) in (0..size[0] * size[1] * size[2]).zip(cubes) {
                if !is_empty(lanes.load(simd)) {
                    filled.push(([bit % size[0], bit / size[0] % size[1], bit / size[0] / size[1]], *lanes));
                }
            }
        }
        self.pieces = places.len();
        self.table.clear();
        self.table.push(Lanes::NONE);
        let (mut work, mut indices) = (0, [0; 64]);
        for (a, own) in places.iter().enumerate() {
            for (b, other) in places[..a].iter().enumerate() {
                let size = [0, 1, 2].map(|axis| own.size[axis] + other.size[axis] - 1);
                let unmoved = [0, 1, 2].map(|axis| own.corner[axis] - other.corner[axis] + own.size[axis] - 1);
                let pair = Pair { start: self.table.len(), size, strides: [1, size[0], size[0] * size[1]], unmoved };
                self.pairs[a][b] = pair;
                self.table.resize(pair.start + (size[0] * size[1] * size[2]) as usize, Lanes::NONE);

                indices.iter_mut().zip(&self.filled[b]).for_each(|(index, (cell, _))| *index = pair.index(*cell));
                for (cell, lanes) in &self.filled[a] {
                    let first = pair.index([0, 1, 2].map(|axis| own.size[axis] - 1 - cell[axis]));
                    let (table, lanes) = (&mut self.table[pair.start + first as usize..], lanes.load(simd));
                    for (&index, (_, others)) in indices.iter().zip(&self.filled[b]) {
                        let clash = &mut table[index as usize];
                        *clash = Lanes::of(clash.load(simd) | (lanes & others.load(simd)));
                    }
                }
                work += 64 * pair.size.iter().sum::<i32>() as u64;
            }
        }
        work
    }

    /// For each axis, the track of the piece in place `a` against that in the lower place `b`.
    #[inline(always)]
    pub fn tracks(&self, (a, own): (usize, Shift), (b, other): (usize, Shift)) -> [Track; 3] {
        let pair = &self.pairs[a % FEW][b % FEW];
        let at = [0, 1, 2].map(|axis| pair.unmoved[axis] + i32::from(own[axis] - other[axis]));
        let overlaps = [0, 1, 2].map(|axis| (at[axis] as u32) < pair.size[axis] as u32);
        let here = (pair.start as i32).wrapping_add(pair.index(at));
        [0, 1, 2].map(|axis| match overlaps[(axis + 1) % 3] & overlaps[(axis + 2) % 3] {
            true => Track { here, stride: pair.strides[axis], first: -at[axis], last: pair.size[axis] - 1 - at[axis] },
            false => Track::default(),
        })
    }

    /// The lanes in which the two overlap after so many steps, at least one.
    #[inline(always)]
    pub fn after<S: Simd>(&self, simd: S, track: Track, steps: i32) -> Vector<S> {
        let is_inside = (track.first <= steps) & (steps <= track.last);
        self.table[(track.here.wrapping_add(steps * track.stride) * i32::from(is_inside)) as usize].load(simd)
    }
}

impl Pair {
    #[inline(always)]
    fn index(&self, at: [i32; 3]) -> i32 {
        at[0] + at[1] * self.strides[1] + at[2] * self.strides[2]
    }
}
