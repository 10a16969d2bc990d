//! The small changes that are made to a cut.

use super::annealer::Annealer;
use super::cut::Site;
use super::{HOLE, Owner};

/// A cell passes from one owner to another.
#[derive(Clone, Copy)]
pub struct Transfer {
    pub site: Site,
    pub from: Owner,
    pub to: Owner,
}

/// A transfer, and a second if the first alone would leave too many holes or too few.
#[derive(Clone, Copy)]
pub struct Recut(Transfer, Option<Transfer>);

impl Recut {
    pub fn transfers(self) -> impl Iterator<Item = Transfer> {
        [self.0].into_iter().chain(self.1)
    }

    pub fn new_holes(self) -> i32 {
        self.transfers().map(|Transfer { from, to, .. }| i32::from(to == HOLE) - i32::from(from == HOLE)).sum()
    }

    pub fn reversed(self) -> Self {
        let back = |transfer: Transfer| Transfer { from: transfer.to, to: transfer.from, ..transfer };
        self.1.map_or(Self(back(self.0), None), |second| Self(back(second), Some(back(self.0))))
    }
}

impl Annealer<'_> {
    /// Gives a random cell to the owner of a neighbour, or makes it a hole. `None` if the rules forbid what was drawn.
    /// `hollowing` is the share of holes among the changes, in percent.
    #[inline]
    pub(super) fn draw_recut(&mut self, hollowing: i32) -> Option<Recut> {
        self.work += 25;
        let site = self.dice.pick(&self.cut.sites);
        let to = if self.dice.chance(hollowing) { HOLE } else { self.neighbour(site) };
        let first = self.transfer(site, to)?;
        let holes = Recut(first, None).new_holes();
        if holes == 0 || self.cut.excess(HOLE, holes) <= self.cut.excess(HOLE, 0) {
            return Some(Recut(first, None));
        }
        let second = if to != HOLE {
            let other = self.dice.pick(&self.cut.sites);
            self.transfer(other, HOLE)
        } else if self.cut.cubes(HOLE).is_empty() {
            None
        } else {
            let hole = self.dice.pick(self.cut.cubes(HOLE));
            let filler = self.neighbour(hole);
            self.transfer(hole, filler)
        };
        Some(Recut(first, Some(second?)))
    }

    #[inline]
    fn transfer(&self, site: Site, to: Owner) -> Option<Transfer> {
        self.cut.may_give(site, to).then(|| Transfer { site, from: self.cut.owner(site), to })
    }

    #[inline]
    fn neighbour(&mut self, site: Site) -> Owner {
        self.cut.owner(site + self.dice.pick(&self.cut.steps()))
    }

    /// Whether the pieces, which keep the rules, would still do so.
    pub(super) fn keeps_rules(&mut self, recut: Recut) -> bool {
        let cut = &mut self.cut;
        recut.transfers().for_each(|Transfer { site, to, .. }| cut.give(site, to));
        let fits = |Transfer { site, from, to }| {
            cut.excess(from, 0) + cut.excess(to, 0) == 0 && (to == HOLE || cut.touches(site, to))
        };
        let is_sound = recut.transfers().all(fits)
            && recut
                .transfers()
                .all(|Transfer { site, from, .. }| from == HOLE || cut.holds_together_around(site, from))
            && recut.transfers().flat_map(|it| [it.from, it.to]).all(|piece| piece == HOLE || cut.flaws(piece) == 0);
        recut.reversed().transfers().for_each(|Transfer { site, to, .. }| cut.give(site, to));
        self.work += 200 + cut.work_of_flaws();
        is_sound
    }

    /// Returns the marks that it touches.
    pub(super) fn make(&mut self, recut: Recut) -> u8 {
        recut.transfers().fold(0, |touched, Transfer { site, from, to }| {
            self.work += 4 * self.cut.sites.len() as u64;
            self.cut.give(site, to);
            touched | self.collisions.transfer(&self.cut, site, from, to)
        })
    }
}
