//! How far one piece can slide before it meets another.

use std::sync::OnceLock;

use super::mix;
use crate::assemble::{Placement, Placements};
use crate::model::{Cell, Shape};
use polyburr_engine::cover::Lists;

/// The gap in front of a piece that would never meet the other.
pub const CLEAR: u16 = u16::MAX;

/// The ways in which one piece blocks another: for each direction, whether it touches it and whether
/// it lies ahead at any distance. Direction `2 * axis` is towards higher coordinates, and the next towards lower.
pub type Blocks = u16;

pub const EVERY_WAY: Blocks = 0xFFF;

pub const fn touching(direction: usize) -> Blocks {
    1 << direction
}

pub const fn ahead(direction: usize) -> Blocks {
    64 << direction
}

/// A placement, ready to be looked up.
#[derive(Clone, Copy)]
pub struct Keyed {
    placement: Placement,
    /// Linear in the corner.
    packed: i64,
}

impl Keyed {
    pub const NOWHERE: Self = Self::new(Placement { orientation: u32::MAX, corner: Cell::new(0, 0, 0) });

    #[inline(always)]
    pub const fn new(placement: Placement) -> Self {
        let Cell { x, y, z } = placement.corner;
        Self { placement, packed: ((x as i64) << 42) + ((y as i64) << 21) + z as i64 }
    }

    /// `None` if the other is not this one moved.
    #[inline(always)]
    pub fn shift_to(&self, other: Placement) -> Option<i64> {
        (self.placement.orientation == other.orientation).then_some(Self::new(other).packed - self.packed)
    }
}

/// The orientations of a puzzle as lines of cubes, made at first use and shared by all threads.
pub struct Profiles(Vec<OnceLock<[Lists; 3]>>);

impl Profiles {
    pub fn new(placements: &Placements) -> Self {
        Self(placements.orientations.iter().map(|_| OnceLock::new()).collect())
    }
}

/// For each line of the box along the axis, the first and the last cube of each unbroken run.
fn lines(shape: &Shape, size: Cell, axis: usize) -> Lists {
    let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
    let mut cubes: Vec<(i32, u32)> =
        shape.cells().map(|cell| (cell[u] * size[v] + cell[v], cell[axis] as u32)).collect();
    cubes.sort_unstable();
    let mut runs = cubes.chunk_by(|a, b| (a.0, a.1 + 1) == *b).peekable();
    let mut lines = Lists::default();
    for line in 0..size[u] * size[v] {
        let on_line = std::iter::from_fn(|| runs.next_if(|run| run[0].0 == line));
        lines.push(on_line.flat_map(|run| [run[0].1, run[run.len() - 1].1]));
    }
    lines
}

/// How two pieces lie to each other.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Pair {
    /// All zero in an empty entry: no piece lies exactly on its twin.
    key: (u64, u64),
    /// In front of the first, by direction.
    pub gaps: [u16; 6],
    /// How the second blocks the first, and the first the second.
    pub blocks: [Blocks; 2],
}

/// A direct-mapped cache of gaps. It starts small, as most puzzles need few, and grows with misses.
pub struct Gaps<'a> {
    placements: &'a Placements,
    profiles: &'a Profiles,
    entries: Vec<Pair>,
    misses: usize,
}

impl<'a> Gaps<'a> {
    const FEWEST_ENTRIES: usize = 1 << 10;
    const MOST_ENTRIES: usize = 1 << 18;

    pub fn new(placements: &'a Placements, profiles: &'a Profiles) -> Self {
        Self { placements, profiles, entries: vec![Pair::default(); Self::FEWEST_ENTRIES], misses: 0 }
    }

    #[inline(always)]
    pub fn between(&mut self, a: &Keyed, b: &Keyed) -> &Pair {
        let orientations = u64::from(a.placement.orientation) << 32 | u64::from(b.placement.orientation);
        let key = (orientations, (b.packed - a.packed) as u64);
        let mut slot = self.slot(key);
        if self.entries[slot].key != key {
            slot = self.fill(key, a.placement, b.placement);
        }
        &self.entries[slot]
    }

    #[inline(always)]
    fn slot(&self, key: (u64, u64)) -> usize {
        mix(key.0, key.1) as usize & (self.entries.len() - 1)
    }

    #[cold]
    fn fill(&mut self, key: (u64, u64), a: Placement, b: Placement) -> usize {
        self.misses += 1;
        if self.misses > self.entries.len() / 2 && self.entries.len() < Self::MOST_ENTRIES {
            let larger = vec![Pair::default(); 4 * self.entries.len()];
            for pair in std::mem::replace(&mut self.entries, larger).into_iter().filter(|pair| pair.key != (0, 0)) {
                self.keep(pair);
            }
        }
        let [x, y, z] = [0, 1, 2].map(|axis| self.measure(a, b, axis));
        let gaps = [x[0], x[1], y[0], y[1], z[0], z[1]];
        let mut blocks = [0; 2];
        for (direction, &gap) in gaps.iter().enumerate().filter(|&(_, &gap)| gap != CLEAR) {
            for (blocks, direction) in blocks.iter_mut().zip([direction, direction ^ 1]) {
                *blocks |= ahead(direction) | if gap == 0 { touching(direction) } else { 0 };
            }
        }
        let reversed = (key.0.rotate_left(32), key.1.wrapping_neg());
        self.keep(Pair { key: reversed, gaps: [x[1], x[0], y[1], y[0], z[1], z[0]], blocks: [blocks[1], blocks[0]] });
        self.keep(Pair { key, gaps, blocks })
    }

    fn keep(&mut self, pair: Pair) -> usize {
        let slot = self.slot(pair.key);
        self.entries[slot] = pair;
        slot
    }

    fn measure(&self, a: Placement, b: Placement, axis: usize) -> [u16; 2] {
        // The start is one rigid body, so its pieces block each other in every direction.
        if [a, b].iter().all(|piece| self.placements.orientations[piece.orientation as usize].in_start) {
            return [0; 2];
        }
        let ((a_lines, a_size), (b_lines, b_size)) = (self.profile(a, axis), self.profile(b, axis));
        let (u, v, offset) = ((axis + 1) % 3, (axis + 2) % 3, b.corner - a.corner);
        let shared = |axis: usize| offset[axis].max(0)..a_size[axis].min(offset[axis] + b_size[axis]);
        let mut gaps = [u32::MAX; 2];
        for (i, j) in shared(u).flat_map(|i| shared(v).map(move |j| (i, j))) {
            let b_line = b_lines.get(((i - offset[u]) * b_size[v] + j - offset[v]) as u32);
            for a_run in a_lines.get((i * a_size[v] + j) as u32).chunks_exact(2) {
                for b_run in b_line.chunks_exact(2) {
                    // The gap on the wrong side is negative, which as an unsigned number is huge.
                    gaps[0] = gaps[0].min((b_run[0] as i32 + offset[axis] - a_run[1] as i32 - 1) as u32);
                    gaps[1] = gaps[1].min((a_run[0] as i32 - offset[axis] - b_run[1] as i32 - 1) as u32);
                }
            }
        }
        gaps.map(|gap| if gap > i32::MAX as u32 { CLEAR } else { gap.min(u32::from(CLEAR) - 1) as u16 })
    }

    fn profile(&self, piece: Placement, axis: usize) -> (&'a Lists, Cell) {
        let orientation = &self.placements.orientations[piece.orientation as usize];
        let along = |axis| lines(&orientation.shape, orientation.size, axis);
        (&self.profiles.0[piece.orientation as usize].get_or_init(|| [0, 1, 2].map(along))[axis], orientation.size)
    }
}
