//! A first cut that keeps the rules and comes apart.
//!
//! The pieces grow from random cells, the smallest first. Annealing then mends what is wrong with them, and wears down
//! the collisions that keep them from being lifted off one by one.

use super::annealer::Annealer;
use super::climb::Temper;
use super::cut::Site;
use super::dice::UNIT;
use super::recut::Recut;
use super::{Cutting, HOLE, MOST_PIECES, Owner, Owners};
use crate::bits::bits;

/// Many pieces need a lower temperature than few, so each trial takes this, a half or a quarter of it.
const HOTTEST: i32 = UNIT / 4;
/// High, since holes make way where the rules allow more of them.
const HOLLOWING: i32 = 40;
/// A piece in two parts, or a hole too many, is as bad as so many cubes too many.
const GRAVE: i32 = 4;
/// So many collisions weigh as much as one cube too many.
const COLLISIONS_PER_FAULT: i32 = 4;

/// What is wrong with a cut.
#[derive(Clone, Copy)]
struct Faults {
    by_owner: [i32; HOLE as usize + 1],
    grip: i32,
}

impl Faults {
    fn energy(&self) -> i32 {
        self.by_owner.iter().sum::<i32>() * UNIT + self.grip * UNIT / COLLISIONS_PER_FAULT
    }
}

impl Annealer<'_> {
    /// Gives out the cells that are holes in `owners`, which are all but those of the kept pieces.
    pub fn grow(&mut self, owners: &[Owner], kept: Owners) -> Cutting {
        self.cut.load(owners, kept);
        let mut free: Vec<Site> = self.cut.cubes(HOLE).to_vec();
        free.retain(|&site| {
            let takers = self.cut.choices(site) & !kept;
            let is_forced = takers.is_power_of_two() && takers != 1 << HOLE;
            if is_forced {
                self.cut.give(site, takers.ilog2() as Owner);
            }
            !is_forced
        });
        (1..free.len()).for_each(|at| free.swap(at, self.dice.below(at + 1)));
        let (least, most) = self.cut.rules.holes;
        let mut holes = least + self.dice.below((most - least) as usize / 2 + 1) as u32;
        free.retain(|&site| {
            let is_hole = holes > 0 && self.cut.choices(site) >> HOLE & 1 == 1;
            holes -= u32::from(is_hole);
            !is_hole
        });
        let mut growing: Vec<Owner> = self.cut.new_pieces().collect();
        while let Some(turn) = (0..growing.len()).min_by_key(|&at| self.cut.cubes(growing[at]).len()) {
            let (cut, piece) = (&self.cut, growing[turn]);
            let is_beside = |site: Site| cut.cubes(piece).is_empty() || cut.touches(site, piece);
            match free.iter().position(|&site| cut.may_give(site, piece) && is_beside(site)) {
                Some(at) => self.cut.give(free.remove(at), piece),
                None => _ = growing.remove(turn),
            }
        }
        // A cell that no piece has reached makes a fault, but must be someone's.
        for site in free {
            let taker = self.cut.new_pieces().find(|&piece| self.cut.may_give(site, piece));
            taker.into_iter().for_each(|piece| self.cut.give(site, piece));
        }
        Cutting { owners: self.cut.owners(), kept, level: 0, burden: i32::MAX }
    }

    /// Works on a design of level 0 until it keeps the rules and comes apart, or the work is done.
    pub fn mend(&mut self, cutting: &Cutting, temper: Temper, work: u64) -> Cutting {
        self.load(cutting);
        self.cut.is_snug = temper.is_snug && self.cut.rules.making.printable;
        let temperature = HOTTEST >> self.dice.below(3);
        let mut faults = Faults { by_owner: [0; _], grip: self.grip() };
        for owner in self.cut.new_pieces().chain([HOLE]) {
            faults.by_owner[usize::from(owner)] = self.faults(owner);
        }
        let mut has_changed = true;
        while self.work < work {
            if has_changed
                && faults.by_owner.iter().all(|&faults| faults == 0)
                && !(self.cut.is_snug && faults.grip > 0)
            {
                self.search();
                if self.follow_trial() {
                    self.adopt_trial();
                    return self.cutting();
                }
            }
            has_changed =
                self.draw_recut(HOLLOWING).is_some_and(|recut| self.try_mending(recut, &mut faults, temperature));
        }
        Cutting { owners: self.cut.owners(), kept: cutting.kept, level: 0, burden: faults.energy() }
    }

    fn try_mending(&mut self, recut: Recut, faults: &mut Faults, temperature: i32) -> bool {
        let (most, mut after) = (faults.energy() + self.dice.tolerance(temperature), Faults { grip: 0, ..*faults });
        self.make(recut);
        for owner in recut.transfers().flat_map(|transfer| [transfer.from, transfer.to]) {
            after.by_owner[usize::from(owner)] = self.faults(owner);
        }
        if after.energy() <= most {
            after.grip = self.grip();
        }
        let is_taken = after.energy() <= most;
        if is_taken {
            *faults = after;
        } else {
            self.make(recut.reversed());
        }
        is_taken
    }

    fn faults(&mut self, owner: Owner) -> i32 {
        if owner == HOLE {
            return GRAVE * self.cut.excess(HOLE, 0) as i32;
        }
        self.work += 20 * self.cut.cubes(owner).len() as u64 + self.cut.work_of_flaws();
        let slight = self.cut.excess(owner, 0) + self.cut.flaws(owner);
        slight as i32 + GRAVE * ((self.cut.parts(owner) as i32 - 1).abs() + self.gaps(owner))
    }

    /// The slices between the ends of a piece in which it has no cube. They lead the two ends of a stick to each other.
    fn gaps(&self, piece: Owner) -> i32 {
        let along = |axis: usize| {
            let slices =
                self.cut.cubes(piece).iter().fold(0_u64, |slices, &site| slices | 1 << self.cut.coordinate(site, axis));
            64_u32.saturating_sub(slices.leading_zeros() + slices.trailing_zeros() + slices.count_ones())
        };
        (0..3).map(along).sum::<u32>() as i32
    }

    /// The collisions in pulling the pieces straight out, each time the one that has the fewest. In a snug cut, each
    /// way out but one counts too.
    fn grip(&mut self) -> i32 {
        let (collisions, count) = (&self.collisions, usize::from(self.cut.rules.pieces));
        let (mut between, mut totals) = ([[[0; 6]; MOST_PIECES]; MOST_PIECES], [[0; 6]; MOST_PIECES]);
        for (a, b) in (0..count).flat_map(|b| (0..b).map(move |a| (a, b))) {
            for (direction, step) in collisions.steps.into_iter().enumerate() {
                let ray = collisions.ray(collisions.centre(a as Owner, b as Owner), step);
                let met = ray.map(|entry| collisions.count(entry) as i32).sum();
                for (own, other, direction) in [(a, b, direction), (b, a, (direction + 3) % 6)] {
                    between[own][other][direction] = met;
                    totals[own][direction] += met;
                }
            }
        }
        self.work += 40 * (count * count) as u64;
        let ways_out = totals[..count].as_flattened().iter().filter(|&&met| met == 0).count() as i32;
        let looseness = if self.cut.is_snug { COLLISIONS_PER_FAULT * (ways_out - 1).max(0) } else { 0 };
        let (mut left, mut grip): (Owners, _) = (self.all(), looseness);
        let least = |totals: &[i32; 6]| totals.iter().copied().min().unwrap_or(0);
        while let Some(piece) = bits(left.into()).min_by_key(|&piece| least(&totals[piece])) {
            (left, grip) = (left ^ 1 << piece, grip + least(&totals[piece]));
            for other in bits(left.into()) {
                (0..6).for_each(|direction| totals[other][direction] -= between[other][piece][direction]);
            }
        }
        grip
    }
}
