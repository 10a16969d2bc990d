//! The positions that a part can reach, by breadth-first search on the table of collisions.
//!
//! It follows the same rules as [`sliding`](crate::sliding), but gives up on a part that is too loose to be a good
//! puzzle. A position is where each piece lies. It is known by a hash that is the same wherever the whole part lies.

use super::collisions::{Collisions, EDGE, Entry};
use super::cut::Site;
use super::{MOST_PIECES, Owner, Owners};
use crate::bits::bits;

pub const MOST_POSITIONS: usize = 1000;
const SLOTS: usize = 1 << 12;
const MOST_SETS: usize = 256;
/// A word holds a set of pieces for each axis, this many bits apart.
const LANE: usize = 21;
/// For three bits, one for each axis: the lowest bit of those lanes.
const LANES: [u64; 8] = {
    let (mut lanes, mut axes) = ([0; 8], 0);
    while axes < 8 {
        lanes[axes as usize] = axes & 1 | (axes >> 1 & 1) << LANE | (axes >> 2) << (2 * LANE);
        axes += 1;
    }
    lanes
};

/// Some pieces go in one of the six directions.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Slide {
    pub pieces: Owners,
    pub direction: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum End {
    /// From this position, that slide separates. No position that is fewer moves away has such a one.
    Opens(usize, Slide),
    #[default]
    Locked,
    TooLoose,
}

#[derive(Clone, Copy, PartialEq)]
struct Position {
    hash: u64,
    parent: u32,
    depth: u32,
    /// What led to it, which is always up an axis.
    slide: Slide,
}

#[derive(Default)]
pub struct Maze {
    part: Owners,
    /// Of the part: each pair, with its entry in the assembly.
    pairs: Vec<(Owner, Owner, Entry)>,
    weights: [u64; MOST_PIECES],
    /// In the order found, and so by depth.
    positions: Vec<Position>,
    /// For each position, the offsets of `width` pieces.
    offsets: Vec<Site>,
    width: usize,
    /// An open hash table of indices into `positions`. A slot counts only if `slots` agrees, so it is never cleared.
    table: Vec<u16>,
    slots: Vec<u16>,
    sets: Vec<Owners>,
    crossings: Vec<(Entry, Site, u8)>,
    pub end: End,
    pub work: u64,
}

impl Maze {
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn depth(&self, position: usize) -> u32 {
        self.positions[position].depth
    }

    /// 0 unless it opens.
    pub fn level(&self) -> u32 {
        if let End::Opens(position, _) = self.end { self.depth(position) + 1 } else { 0 }
    }

    pub fn offsets(&self, position: usize) -> &[Site] {
        &self.offsets[position * self.width..][..self.width]
    }

    /// The entry of each pair.
    pub fn entries(&self, position: usize) -> impl Iterator<Item = Entry> {
        let offsets = self.offsets(position);
        self.pairs.iter().map(|&(a, b, centre)| centre + offsets[usize::from(a)] - offsets[usize::from(b)])
    }

    /// The entry of each pair that a slide changes, with the direction in which it does.
    fn crossings(&self, position: usize, slide: Slide) -> impl Iterator<Item = (Entry, usize)> {
        let moves = move |piece: Owner| slide.pieces >> piece & 1 == 1;
        let direction = move |a: Owner| usize::from(if moves(a) { slide.direction } else { (slide.direction + 3) % 6 });
        let pairs = self.pairs.iter().zip(self.entries(position));
        pairs.filter(move |((a, b, _), _)| moves(*a) != moves(*b)).map(move |((a, ..), entry)| (entry, direction(*a)))
    }

    /// Each entry on the way to a position, those that a slide passes over included.
    pub fn entries_on_way(&self, collisions: &Collisions, position: usize, mut visit: impl FnMut(Entry)) {
        let way_back = std::iter::successors(Some(position), |&at| Some(self.positions[at].parent as usize));
        for at in way_back.take_while(|&at| at > 0) {
            let (Position { parent, slide, .. }, offsets) = (self.positions[at], self.offsets(at));
            let mover = slide.pieces.trailing_zeros() as usize;
            let distance = (offsets[mover] - self.offsets(parent as usize)[mover])
                / collisions.steps[usize::from(slide.direction)];
            for (entry, direction) in self.crossings(parent as usize, slide) {
                (1..=distance).for_each(|steps| visit(entry + steps * collisions.steps[direction]));
            }
        }
    }

    /// `offsets` has one for every piece of the design, in the part or not.
    pub fn search(&mut self, collisions: &Collisions, part: Owners, offsets: &[Site], most: usize) -> End {
        self.begin(collisions, part, offsets);
        let (mut next, mut going) = (0, Ok(()));
        while going.is_ok() && next < self.len() {
            going = if self.len() > most { Err(End::TooLoose) } else { self.expand(collisions, next) };
            next += 1;
        }
        self.end = going.err().unwrap_or(End::Locked);
        self.end
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.end == other.end && self.positions == other.positions
    }

    /// The entries that a slide goes through if it goes on for ever.
    pub fn exit(&self, collisions: &Collisions, position: usize, slide: Slide) -> impl Iterator<Item = Entry> {
        self.crossings(position, slide).flat_map(|(entry, way)| collisions.ray(entry, collisions.steps[way]))
    }

    fn begin(&mut self, collisions: &Collisions, part: Owners, offsets: &[Site]) {
        if part != self.part {
            let members = || bits(part.into()).map(|piece| piece as Owner);
            let pairs = members().flat_map(|b| members().take_while(move |&a| a < b).map(move |a| (a, b)));
            self.pairs.clear();
            self.pairs.extend(pairs.map(|(a, b)| (a, b, collisions.centre(a, b))));
            // They add up to nothing, so a shift of the whole part leaves the hash alone.
            let (mut random, mut last) = (fastrand::Rng::with_seed(1), 0);
            for piece in members() {
                let next = if part >> piece == 1 { 0 } else { random.u64(..) };
                (self.weights[usize::from(piece)], last) = (next.wrapping_sub(last), next);
            }
            self.table.resize(SLOTS, 0);
        }
        (self.part, self.width) = (part, offsets.len());
        self.positions.clear();
        self.slots.clear();
        self.offsets.clear();
        self.offsets.extend_from_slice(offsets);
        self.insert(Position { hash: 0, parent: 0, depth: 0, slide: Slide::default() });
    }

    /// Says whether it is new. Its offsets are left to the caller.
    #[inline]
    fn insert(&mut self, position: Position) -> bool {
        let mut slot = (position.hash >> (64 - SLOTS.ilog2())) as usize;
        loop {
            let known = usize::from(self.table[slot]);
            if self.slots.get(known) != Some(&(slot as u16)) {
                self.table[slot] = self.len() as u16;
                self.slots.push(slot as u16);
                self.positions.push(position);
                return true;
            }
            if self.positions[known].hash == position.hash {
                return false;
            }
            slot = (slot + 1) % SLOTS;
        }
    }

    #[inline]
    fn expand(&mut self, collisions: &Collisions, position: usize) -> Result<(), End> {
        self.work += 40 + 6 * self.pairs.len() as u64;
        let (pushes, came_by) = (self.pushes(collisions, position), self.positions[position].slide);
        let pushes = &pushes[..self.width];
        let always = bits(self.part.into()).fold(u64::MAX, |all, piece| all & pushes[piece]);
        for axis in 0..3 {
            let lane = |word: u64| (word >> (LANE * axis)) as Owners & ((1 << LANE) - 1);
            if lane(always) == self.part {
                continue;
            }
            // The sets that can move are the unions of what single pieces push.
            self.sets.clear();
            self.sets.push(0);
            for least in bits(self.part.into()).map(|piece| lane(pushes[piece])) {
                for at in 0..if least == self.part { 0 } else { self.sets.len() } {
                    let pieces = self.sets[at] | least;
                    if pieces == self.part || self.sets.contains(&pieces) {
                        continue;
                    }
                    if self.sets.len() == MOST_SETS || self.len() > MOST_POSITIONS {
                        return Err(End::TooLoose);
                    }
                    self.sets.push(pieces);
                    // To go on with the last slide, or to take it back, leads nowhere that its start did not.
                    let is_same = came_by.pieces == pieces || came_by.pieces == self.part ^ pieces;
                    if !(is_same && usize::from(came_by.direction) == axis) {
                        self.slide(collisions, position, Slide { pieces, direction: axis as u8 })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// For each piece and axis, all that it pushes when it goes up that axis, directly or not (Warshall's closure).
    #[inline]
    fn pushes(&self, collisions: &Collisions, position: usize) -> [u64; 32] {
        let mut pushes = [0; 32];
        for (&(a, b, _), entry) in self.pairs.iter().zip(self.entries(position)) {
            let blocks = usize::from(collisions.blocks(entry));
            pushes[usize::from(a) % 32] |= LANES[blocks & 7] << b;
            pushes[usize::from(b) % 32] |= LANES[blocks >> 3 & 7] << a;
        }
        for piece in bits(self.part.into()) {
            pushes[piece % 32] |= LANES[7] << piece;
            let passed_on = pushes[piece % 32];
            for row in &mut pushes[..self.width] {
                let axes = *row >> piece & LANES[7];
                *row |= passed_on & ((axes << LANE) - axes);
            }
        }
        pushes
    }

    /// Adds each position that the slide comes to.
    #[inline]
    fn slide(&mut self, collisions: &Collisions, from: usize, slide: Slide) -> Result<(), End> {
        let mut crossings = std::mem::take(&mut self.crossings);
        crossings.clear();
        crossings.extend(self.crossings(from, slide).map(|(entry, way)| (entry, collisions.steps[way], 1 << way)));
        let (mut room, mut is_blocked, pairs) = (0, false, crossings.len());
        while !is_blocked && !crossings.is_empty() {
            room += 1;
            crossings.retain_mut(|(entry, step, ahead)| {
                *entry += *step;
                is_blocked |= collisions.blocks(*entry) & *ahead != 0;
                collisions.blocks(*entry) & EDGE == 0
            });
        }
        let has_left_table = crossings.len() < pairs;
        self.crossings = crossings;
        if has_left_table {
            return Err(if is_blocked { End::TooLoose } else { End::Opens(from, slide) });
        }

        let step = collisions.steps[usize::from(slide.direction)];
        let weight = bits(slide.pieces.into()).fold(0_u64, |sum, piece| sum.wrapping_add(self.weights[piece]));
        let Position { hash, depth, .. } = self.positions[from];
        self.work += 40 * room as u64;
        for shift in (1..=room).map(|distance| distance * step) {
            let hash = hash.wrapping_add(weight.wrapping_mul(shift as u64));
            if self.insert(Position { hash, parent: from as u32, depth: depth + 1, slide }) {
                for piece in 0..self.width {
                    let offset = self.offsets[from * self.width + piece];
                    self.offsets.push(offset + shift * (slide.pieces >> piece & 1) as Site);
                }
            }
        }
        Ok(())
    }
}
