//! Breaks symmetry by dividing the search into cases (orbital branching).
//!
//! Take an *anchor*, a cell or a kind of piece that every assembly must use, and sort its
//! placements into orbits under the group. Case `i` holds the assemblies that have the first
//! placement of orbit `i` and none of any earlier orbit. No class is lost: each assembly has a first
//! orbit that it uses, and some symmetry takes that placement to the orbit's first. No unique piece is
//! needed. If symmetries remain that fix the placement, the case can be divided again under those.

use hashbrown::HashMap;

use super::Placements;
use super::symmetry::{Element, Symmetry};
use polyburr_engine::cover::{Lists, Step};

/// Something that every assembly uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// By the grid's number.
    Cell(u32),
    Kind(usize),
}

/// The orbits of an anchor's placements.
pub struct Split {
    orbits: Lists,
    orbit_of: HashMap<u32, u32>,
    /// For each orbit whose case is divided again, the index of that split.
    below: HashMap<u32, usize>,
}

impl Split {
    pub fn new(placements: &Placements, symmetry: &Symmetry, group: &[Element], anchored: &[u32]) -> Self {
        let mut orbits = orbits(placements, symmetry, group, anchored);
        // Large orbits first: they rule out the most, and leave the least symmetry.
        orbits.sort_by_key(|orbit| std::cmp::Reverse(orbit.len()));
        Self::of(orbits)
    }

    /// The split whose orbits begin with these placements, in this order.
    pub fn led_by(placements: &Placements, symmetry: &Symmetry, group: &[Element], firsts: &[u32]) -> Self {
        Self::of(orbits(placements, symmetry, group, firsts))
    }

    fn of(orbits: Vec<Vec<u32>>) -> Self {
        let orbit_of = HashMap::with_capacity(orbits.iter().map(Vec::len).sum());
        let mut split = Self { orbits: Lists::default(), orbit_of, below: HashMap::new() };
        for (number, orbit) in (0..).zip(orbits) {
            split.orbit_of.extend(orbit.iter().map(|&placement| (placement, number)));
            split.orbits.push(orbit);
        }
        split
    }

    pub fn len(&self) -> u32 {
        self.orbits.len() as u32
    }

    /// Whether any placement stands for another.
    pub fn gains(&self) -> bool {
        self.orbits.entries() > self.orbits.len()
    }

    pub fn steps(&self, orbit: u32) -> impl Iterator<Item = Step> {
        let earlier = self.orbits.before(orbit).iter().map(|&placement| Step::Exclude(placement));
        earlier.chain([Step::Choose(self.first(orbit))])
    }

    fn first(&self, orbit: u32) -> u32 {
        self.orbits.get(orbit)[0]
    }
}

/// Each begins with the first of its members among `seeds`.
fn orbits(placements: &Placements, symmetry: &Symmetry, group: &[Element], seeds: &[u32]) -> Vec<Vec<u32>> {
    let (mut seen, mut orbits) = (hashbrown::HashSet::new(), Vec::new());
    for &placement in seeds {
        if !seen.contains(&placement) {
            let images = group.iter().map(|&element| symmetry.image(placements, element, placement));
            orbits.push(images.filter(|&image| seen.insert(image)).collect());
        }
    }
    orbits
}

/// One orbit of one split.
#[derive(Clone, Copy)]
struct Choice {
    split: usize,
    orbit: u32,
}

pub struct Cases {
    splits: Vec<Split>,
    cases: Vec<Vec<Choice>>,
}

impl Cases {
    /// One case that holds everything.
    pub fn whole() -> Self {
        Self { splits: Vec::new(), cases: vec![Vec::new()] }
    }

    /// The cases that choose these placements. `split` is given what a case has chosen so far, and what the
    /// cases below it choose next.
    pub fn choosing(all: &[Vec<u32>], split: impl Fn(&[u32], &[u32]) -> Split) -> Self {
        let mut next: HashMap<&[u32], Vec<u32>> = HashMap::new();
        for chosen in all {
            (0..chosen.len()).for_each(|depth| next.entry(&chosen[..depth]).or_default().push(chosen[depth]));
        }
        let mut cases = Self::whole();
        cases.cases.truncate(all.len());
        for _ in 0..all.iter().map(Vec::len).max().unwrap_or(0) {
            cases.divide(|cases, case| {
                let chosen: Vec<u32> = cases.chosen(case).collect();
                next.get(&chosen[..]).map(|firsts| split(&chosen, firsts))
            });
        }
        cases
    }

    pub fn len(&self) -> u32 {
        self.cases.len() as u32
    }

    /// Replaces each case for which `split` gives one by that split's cases.
    pub fn divide(&mut self, mut split: impl FnMut(&Self, u32) -> Option<Split>) {
        let mut divided = Vec::new();
        for case in 0..self.len() {
            let (found, choices) = (split(self, case), &self.cases[case as usize]);
            let Some(found) = found else {
                divided.push(choices.clone());
                continue;
            };
            let split = self.splits.len();
            divided.extend((0..found.len()).map(|orbit| [choices, &[Choice { split, orbit }][..]].concat()));
            self.splits.push(found);
            if let Some(parent) = choices.last() {
                self.splits[parent.split].below.insert(parent.orbit, split);
            }
        }
        self.cases = divided;
    }

    pub fn steps(&self, case: u32) -> impl Iterator<Item = Step> {
        self.choices(case).flat_map(|(split, orbit)| split.steps(orbit))
    }

    /// The orbits that the search was first divided by.
    pub fn first_orbits(&self) -> Option<&Lists> {
        self.splits.first().map(|split| &split.orbits)
    }

    /// The placements that all assemblies of the case have.
    pub fn chosen(&self, case: u32) -> impl Iterator<Item = u32> {
        self.choices(case).map(|(split, orbit)| split.first(orbit))
    }

    /// Whether some case holds this assembly, which is in rising order.
    pub fn hold(&self, assembly: &[u32]) -> bool {
        let mut next = self.splits.first();
        while let Some(split) = next {
            let first_used = assembly.iter().filter_map(|placement| split.orbit_of.get(placement)).min();
            let Some(orbit) = first_used.filter(|&&orbit| assembly.binary_search(&split.first(orbit)).is_ok()) else {
                return false;
            };
            next = split.below.get(orbit).map(|&below| &self.splits[below]);
        }
        true
    }

    fn choices(&self, case: u32) -> impl Iterator<Item = (&Split, u32)> {
        self.cases[case as usize].iter().map(|choice| (&self.splits[choice.split], choice.orbit))
    }
}
