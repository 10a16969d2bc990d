//! Which piece has each cell, and whether a piece holds together.

use itertools::izip;

use super::{HOLE, Owner, Owners, Rules};

/// The owner of a site that is no cell of the target.
const OUTSIDE: Owner = HOLE + 1;

/// A cell or an offset as one number, so that they can be added. No two offsets up to [`MARGIN`] past the target's
/// size have the same.
pub type Site = i32;
const MARGIN: i32 = 1;

pub struct Cut<'a> {
    pub rules: &'a Rules,
    pub kept: Owners,
    /// Whether a piece must print on a side that lies inside the target. On an outer side it could always slide off.
    pub is_snug: bool,
    /// Of the box of all offsets.
    pub sides: [i32; 3],
    /// The cell at the origin, which may be none of the target's.
    origin: Site,
    /// One cell along each axis.
    pub strides: [Site; 3],
    /// Of the target's cells, in the order of the rules.
    pub sites: Vec<Site>,
    /// By site, and so far beyond the target that a cell plus an offset is always an index.
    owners: Vec<Owner>,
    choices: Vec<Owners>,
    cells: Vec<[i16; 3]>,
    /// By owner.
    cubes: Vec<Vec<Site>>,
    /// For flood fills: by site, the last fill that reached it.
    reached: Vec<u32>,
    fills: u32,
    queue: Vec<Site>,
}

impl<'a> Cut<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let [x, y, z] = rules.size.map(|side| 2 * (side + MARGIN) + 1);
        let (strides, volume) = ([1, x, x * y], x * y * z);
        let site = |cell: &[i32; 3]| volume / 2 + cell[0] + x * cell[1] + x * y * cell[2];
        let (sites, length): (Vec<Site>, _) = (rules.cells.iter().map(site).collect(), 2 * volume as usize);
        let (mut choices, mut cells) = (vec![0; length], vec![[0; 3]; length]);
        for (&site, &owners, cell) in izip!(&sites, &rules.choices, &rules.cells) {
            (choices[site as usize], cells[site as usize]) = (owners, cell.map(|at| at as i16));
        }
        let (owners, cubes) = (vec![OUTSIDE; length], vec![Vec::new(); usize::from(HOLE) + 1]);
        let (sides, origin, reached) = ([x, y, z], volume / 2, vec![0; length]);
        Self {
            rules,
            kept: 0,
            is_snug: false,
            sides,
            origin,
            strides,
            sites,
            owners,
            choices,
            cells,
            cubes,
            reached,
            fills: 0,
            queue: Vec::new(),
        }
    }

    pub fn load(&mut self, owners: &[Owner], kept: Owners) {
        (self.kept, self.fills) = (kept, 0);
        self.reached.fill(0);
        self.cubes.iter_mut().for_each(Vec::clear);
        for (&site, &owner) in self.sites.iter().zip(owners) {
            self.owners[site as usize] = owner;
            self.cubes[usize::from(owner)].push(site);
        }
    }

    /// Those that are not kept.
    pub fn new_pieces(&self) -> impl Iterator<Item = Owner> + use<> {
        let kept = self.kept;
        (0..self.rules.pieces).filter(move |piece| kept >> piece & 1 == 0)
    }

    pub fn owners(&self) -> Vec<Owner> {
        self.sites.iter().map(|&site| self.owner(site)).collect()
    }

    #[inline]
    pub fn owner(&self, site: Site) -> Owner {
        self.owners[site as usize]
    }

    #[inline]
    pub fn cubes(&self, owner: Owner) -> &[Site] {
        &self.cubes[usize::from(owner)]
    }

    /// One cell in each direction: up each axis, and then down each.
    #[inline]
    pub fn steps(&self) -> [Site; 6] {
        let [x, y, z] = self.strides;
        [x, y, z, -x, -y, -z]
    }

    /// A bit for each owner that the cell may have.
    pub fn choices(&self, site: Site) -> Owners {
        self.choices[site as usize]
    }

    /// Whether the rules let the cell pass to this owner, sizes apart.
    #[inline]
    pub fn may_give(&self, site: Site, to: Owner) -> bool {
        let from = self.owner(site);
        from != to && self.kept >> from & 1 == 0 && (self.choices(site) & !self.kept) >> to & 1 == 1
    }

    pub fn give(&mut self, site: Site, to: Owner) {
        let cubes = &mut self.cubes[usize::from(std::mem::replace(&mut self.owners[site as usize], to))];
        let at = cubes.iter().rposition(|&cube| cube == site).expect("each cell is on its owner's list");
        cubes.swap_remove(at);
        self.cubes[usize::from(to)].push(site);
    }

    /// By how many cubes an owner would be too large or too small, if it had so many more.
    #[inline]
    pub fn excess(&self, owner: Owner, more: i32) -> u32 {
        let (least, most) = if owner == HOLE { self.rules.holes } else { self.rules.sizes };
        let size = (self.cubes(owner).len() as u32).wrapping_add_signed(more);
        least.saturating_sub(size) + size.saturating_sub(most)
    }

    pub fn touches(&self, site: Site, piece: Owner) -> bool {
        self.steps().iter().any(|step| self.owner(site + step) == piece)
    }

    /// Whether the cubes of a piece beside a cell that it has lost still hold together.
    pub fn holds_together_around(&mut self, site: Site, piece: Owner) -> bool {
        let (mut beside, mut count) = ([0; 6], 0);
        for next in self.steps().map(|step| site + step) {
            beside[count] = next;
            count += usize::from(self.owner(next) == piece);
        }
        self.fills += 1;
        count < 2 || self.flood(beside[0], &beside[1..count])
    }

    pub fn parts(&mut self, piece: Owner) -> u32 {
        self.fills += 1;
        let mut parts = 0;
        for at in 0..self.cubes(piece).len() {
            let cube = self.cubes(piece)[at];
            if self.reached[cube as usize] != self.fills {
                parts += 1;
                // No cube is at this site, so the fill goes on to the end.
                self.flood(cube, &[0]);
            }
        }
        parts
    }

    /// Marks the cubes that hold together with one, until it has reached all the goals. Says whether it has.
    fn flood(&mut self, from: Site, goals: &[Site]) -> bool {
        let (piece, steps, mut missing, mut next) = (self.owner(from), self.steps(), goals.len(), 0);
        self.queue.clear();
        self.queue.push(from);
        self.reached[from as usize] = self.fills;
        while let Some(&site) = self.queue.get(next) {
            next += 1;
            for site in steps.map(|step| site + step) {
                if self.owner(site) == piece && self.reached[site as usize] != self.fills {
                    self.reached[site as usize] = self.fills;
                    self.queue.push(site);
                    missing -= usize::from(goals.contains(&site));
                }
            }
            if missing == 0 {
                return true;
            }
        }
        false
    }

    pub fn coordinate(&self, site: Site, axis: usize) -> i32 {
        self.cells[site as usize][axis].into()
    }

    pub fn site(&self, cell: [i32; 3]) -> Site {
        self.origin + (0..3).map(|axis| cell[axis] * self.strides[axis]).sum::<Site>()
    }
}
