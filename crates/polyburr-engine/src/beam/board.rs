//! The tables of a problem, which say what fits where.
//!
//! They do not depend on the place, so a large target costs next to nothing. For each offset there is the set of poses
//! that have a cube there. What fits at an anchor is all that is in no set of a filled cell.

use super::problem::{Laid, Pose, Problem, Spot};
use crate::cover::Bounds;
use crate::{Control, Halt};

#[derive(Clone)]
pub struct Bits(pub Vec<u64>);

impl Bits {
    pub fn new(length: usize) -> Self {
        Self(vec![0; length.div_ceil(64)])
    }

    pub fn has(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub fn insert(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    /// Returns whether any member is left.
    fn remove_all(&mut self, other: &Self) -> bool {
        let mut left = 0;
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word &= !other;
            left |= *word;
        }
        left != 0
    }

    pub fn members(&self) -> impl Iterator<Item = usize> {
        crate::bits::ones(self.0.iter().copied())
    }
}

pub struct Board {
    /// Those of the problem, with a margin at each end, so that no offset leads out of them.
    pub spots: Vec<Spot>,
    margin: usize,
    /// The first is the one in use.
    pub orders: Vec<Vec<u32>>,
    /// To the neighbours of a cell.
    pub steps: Vec<isize>,
    pub poses: Vec<Pose>,
    /// For each pose, the cell in front of each face.
    pub halos: Vec<Vec<isize>>,
    /// For each kind: its copies, and its cubes.
    pub kinds: Vec<(Bounds, usize)>,
    /// Each offset, with the poses that have it. The first is 0.
    pub users: Vec<(usize, Bits)>,
    /// Whether some cube has no neighbour in its piece, and so can fill a cell that has no free one.
    pub has_lone_cube: bool,
    pub must_slide: bool,
}

impl Board {
    /// Out of reach if a piece that is needed has no pose, or the tables take more than so many bytes.
    pub fn new(problem: Problem, memory: usize, control: &Control) -> Result<Self, Halt> {
        let Problem { spots, orders, strides, copies, poses, must_slide, .. } = problem;
        let steps: Vec<isize> = strides.iter().flat_map(|&stride| [stride as isize, -(stride as isize)]).collect();
        let mut kinds: Vec<_> = copies.into_iter().map(|copies| (copies, 0)).collect();
        let mut used = Bits::new(spots.len());
        poses.iter().flat_map(|pose| &pose.offsets).for_each(|&offset| used.insert(offset));
        let mut users = Vec::new();
        for offset in used.members() {
            if users.len() > memory / (poses.len() / 8 + 64) {
                return Err(Halt::OutOfReach);
            }
            users.push((offset, Bits::new(poses.len())));
        }
        let (mut halos, mut has_lone_cube, mut pacer) = (Vec::new(), false, control.pacer());
        for (index, Pose { kind, offsets }) in poses.iter().enumerate() {
            kinds[*kind].1 = offsets.len();
            let mut halo = Vec::new();
            for &offset in offsets {
                pacer.after(100)?;
                let at = users.partition_point(|user| user.0 < offset);
                users[at].1.insert(index);
                let (before, neighbours) = (halo.len(), steps.iter().map(|step| offset as isize + step));
                halo.extend(neighbours.filter(|&cell| offsets.binary_search(&(cell as usize)).is_err()));
                has_lone_cube |= halo.len() - before == steps.len();
            }
            halos.push(halo);
        }
        if poses.is_empty() || kinds.iter().any(|&(copies, cubes)| copies.min > 0 && cubes == 0) {
            return Err(Halt::OutOfReach);
        }
        let margin = users[users.len() - 1].0 + strides.iter().sum::<usize>() + 1;
        let beyond = vec![Spot::Beyond; margin];
        let spots = [&beyond[..], &spots, &beyond].concat();
        Ok(Self { spots, margin, orders, steps, poses, halos, kinds, users, has_lone_cube, must_slide })
    }

    /// In the terms of the problem.
    pub fn laid(&self, pose: usize, anchor: usize) -> Laid {
        Laid { pose: pose as u32, anchor: (anchor - self.margin) as u32 }
    }

    /// The cell that has this place in the order of filling.
    pub fn cell(&self, place: usize) -> Option<usize> {
        Some(self.margin + *self.orders[0].get(place)? as usize)
    }

    /// Leaves only those poses whose cells are all free, with the anchor here.
    pub fn keep_fitting(&self, poses: &mut Bits, filled: &Bits, anchor: usize, work: &mut u64) {
        for (offset, users) in &self.users {
            *work += 2;
            if filled.has(anchor + offset) {
                *work += 6 + poses.0.len() as u64 / 2;
                if !poses.remove_all(users) {
                    return;
                }
            }
        }
    }

    /// By how many faces the pose lengthens the boundary of the free cells.
    pub fn growth(&self, pose: usize, filled: &Bits, anchor: usize) -> i64 {
        let halo = &self.halos[pose];
        let contacts = halo.iter().filter(|&&offset| filled.has(anchor.wrapping_add_signed(offset))).count();
        halo.len() as i64 - 2 * contacts as i64
    }

    pub fn filled_neighbours(&self, filled: &Bits, cell: usize) -> usize {
        self.steps.iter().filter(|&&step| filled.has(cell.wrapping_add_signed(step))).count()
    }

    /// Whether a pose that is not yet laid could slide out of the box. Holes are taken to be in its way too.
    pub fn slides_out(&self, pose: usize, filled: &Bits, anchor: usize, work: &mut u64) -> bool {
        let mut is_clear = |mut cell: usize, step: isize| loop {
            (cell, *work) = (cell.wrapping_add_signed(step), *work + 3);
            match self.spots[cell] {
                Spot::Beyond => return true,
                spot if spot != Spot::Outside && filled.has(cell) => return false,
                _ => {}
            }
        };
        self.steps.iter().any(|&step| self.poses[pose].offsets.iter().all(|offset| is_clear(anchor + offset, step)))
    }
}
