//! How far a piece is from one that can be sawn, milled or printed.

use itertools::iproduct;

use super::cut::{Cut, Site};
use super::{Making, Owner};

impl Cut<'_> {
    /// The cubes or cells that keep a piece from being made as the rules ask.
    pub fn flaws(&self, piece: Owner) -> u32 {
        let Making { notchable, millable, printable } = self.rules.making;
        let corners = if notchable || millable { self.corners(piece, if notchable { i32::MAX } else { 1 }) } else { 0 };
        corners + if printable { self.overhangs(piece) } else { 0 }
    }

    /// That of one call of `flaws`.
    pub fn work_of_flaws(&self) -> u64 {
        let Making { notchable, millable, printable } = self.rules.making;
        let cubes = self.sites.len() as u64 / u64::from(self.rules.pieces);
        cubes * (100 * u64::from(notchable || millable) + 30 * u64::from(printable))
    }

    /// The cells that the piece does not have, but has a cube within reach of along every axis.
    fn corners(&self, piece: Owner, reach: i32) -> u32 {
        let (mut low, mut high) = (self.rules.size, [0; 3]);
        for (axis, &site) in (0..3).flat_map(|axis| self.cubes(piece).iter().map(move |site| (axis, site))) {
            let at = self.coordinate(site, axis);
            (low[axis], high[axis]) = (low[axis].min(at), high[axis].max(at));
        }
        let is_corner = |cell: [i32; 3]| {
            let site = self.site(cell);
            let is_hemmed_in = |axis: usize| {
                let mut within = (low[axis] - cell[axis]).max(-reach)..=(high[axis] - cell[axis]).min(reach);
                within.any(|by| self.owner(site + by * self.strides[axis]) == piece)
            };
            self.owner(site) != piece && (0..3).all(is_hemmed_in)
        };
        let [x, y, z] = [0, 1, 2].map(|axis| low[axis]..=high[axis]);
        iproduct!(x, y, z).filter(|&cell| is_corner(cell.into())).count() as u32
    }

    /// The cubes with nothing under them, on the side of the piece where those are fewest.
    fn overhangs(&self, piece: Owner) -> u32 {
        let lying_towards = |(direction, down): (usize, Site)| {
            let depth = |site: Site| self.coordinate(site, direction % 3) * down.signum();
            let floor = self.cubes(piece).iter().map(|&site| depth(site)).max().unwrap_or(0);
            let floor = floor.min(if down > 0 { self.rules.size[direction] - 1 } else { 0 } - i32::from(self.is_snug));
            let is_flaw = |site: Site| depth(site) > floor || depth(site) < floor && self.owner(site + down) != piece;
            self.cubes(piece).iter().filter(|&&site| is_flaw(site)).count()
        };
        self.steps().into_iter().enumerate().map(lying_towards).min().unwrap_or(0) as u32
    }
}
