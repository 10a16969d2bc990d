//! Picks one assembly of each class, and says how many it stands for, with nothing remembered.
//!
//! Of the members of a class that the cases hold, the least is picked. The elements that map it to
//! itself then give the size of the class.

use std::cmp::Ordering;
use std::ops::Range;

use super::symmetry::{Element, Mirroring};
use super::{Placement, Prepared};

const WORK_PER_IMAGE: u64 = 40;
const SIEVE: usize = 4096;

/// What an assembly adds to each of the three counts.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    pub fixed: u32,
    pub up_to_rotation: u32,
    /// 0 where the class of the mirror image is reached too, and is counted instead.
    pub up_to_mirror: u32,
}

impl Class {
    /// An assembly that stands for itself only.
    pub const ALONE: Self = Self { fixed: 1, up_to_rotation: 1, up_to_mirror: 1 };
}

pub struct Classifier<'a> {
    prepared: &'a Prepared,
    /// To spare trying every symmetry. An image that the cases hold is in this same case, so it has the case's first
    /// placement. These are the placements that some element maps to that one, in rising order, each with its element.
    /// Only the elements of those that an assembly has need be tried. `None` if the search is not divided into cases.
    sources: Option<Vec<(Placement, Element)>>,
    /// A bit for each source, by the remainder of its number. Most placements are seen from this to be none.
    sieve: [u64; SIEVE / 64],
    /// The elements that may map the assembly in hand to one that the cases hold.
    candidates: Vec<Element>,
    assembly: Vec<Placement>,
    image: Vec<Placement>,
    /// The kinds of the assembly, and of its mirror image.
    kinds: [Vec<u32>; 2],
    work: u64,
}

impl<'a> Classifier<'a> {
    pub fn new(prepared: &'a Prepared, case: u32) -> Self {
        let Prepared { symmetry, placements, .. } = prepared;
        let sources = prepared.cases.chosen(case).next().map(|first| {
            let source = |element| (symmetry.image(placements, symmetry.inverse(element), first), element);
            let mut sources: Vec<_> = symmetry.group().skip(1).map(source).collect();
            sources.sort_unstable();
            sources
        });
        let mut sieve = [0; _];
        for (Placement(source), _) in sources.iter().flatten() {
            sieve[*source as usize % SIEVE / 64] |= 1 << (source % 64);
        }
        Self {
            prepared,
            sources,
            sieve,
            candidates: Vec::new(),
            assembly: Vec::new(),
            image: Vec::new(),
            kinds: Default::default(),
            work: 0,
        }
    }

    /// `None` if another assembly stands for the class of this cover.
    pub fn class(&mut self, cover: &[u32]) -> Option<Class> {
        let symmetry = &self.prepared.symmetry;
        self.find_candidates(cover);
        if !self.candidates.is_empty() {
            self.load(cover);
        }
        let (mut stabiliser, mut is_own_mirror_image) = (1, false);
        for at in 0..self.candidates.len() {
            self.map(self.candidates[at]);
            match self.image.cmp(&self.assembly) {
                Ordering::Less if self.prepared.cases.hold(&self.image) => return None,
                Ordering::Equal => {
                    stabiliser += 1;
                    is_own_mirror_image |= symmetry.reflections().contains(&self.candidates[at]);
                }
                _ => {}
            }
        }
        let (up_to_rotation, up_to_mirror) = match symmetry.mirroring {
            Mirroring::All => (2 - u32::from(is_own_mirror_image), 1),
            Mirroring::None => (1, 1),
            Mirroring::Some(_) => {
                self.load(cover);
                let yields =
                    self.has_mirror_image() && self.least(symmetry.reflections()) < self.least(symmetry.rotations());
                (1, u32::from(!yields))
            }
        };
        Some(Class { fixed: symmetry.group().len() as u32 / stabiliser, up_to_rotation, up_to_mirror })
    }

    /// The same for two covers exactly when they are the same up to mirror.
    pub fn canonical(&mut self, cover: &[u32]) -> Vec<Placement> {
        self.load(cover);
        let symmetry = &self.prepared.symmetry;
        self.least(if self.has_mirror_image() { 0..symmetry.reflections().end } else { symmetry.rotations() })
    }

    /// Tells what the class of a cover adds to each selection of pieces, were that selection the whole puzzle.
    /// A selection is its kinds, rising, once for each copy.
    pub fn selections(&mut self, cover: &[u32], class: Class, mut add: impl FnMut(&[u32], Class)) {
        let Prepared { symmetry, placements, .. } = self.prepared;
        let kind = |&placement: &Placement| placements.orientation(placement).kind as u32;
        self.load(cover);
        self.kinds[0].clear();
        self.kinds[0].extend(self.assembly.iter().map(kind));
        // Pieces that are not their own mirror image as a set cannot build the mirror image.
        let mut one_hand = Class { up_to_rotation: 1, up_to_mirror: 1, ..class };
        if self.has_mirror_image() {
            self.map(symmetry.reflections().start);
            self.kinds[1].clear();
            self.kinds[1].extend(self.image.iter().map(kind));
            if self.kinds[0] == self.kinds[1] {
                return add(&self.kinds[0], class);
            }
            if matches!(symmetry.mirroring, Mirroring::All) {
                one_hand.fixed /= 2;
                add(&self.kinds[1], one_hand);
            }
        }
        add(&self.kinds[0], one_hand);
    }

    /// The work done since the last call, in the units of the cover search.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    fn find_candidates(&mut self, cover: &[u32]) {
        self.candidates.clear();
        let Some(sources) = &self.sources else {
            return self.candidates.extend(self.prepared.symmetry.group().skip(1));
        };
        let may_be_source = |option: &u32| self.sieve[*option as usize % SIEVE / 64] >> (option % 64) & 1 == 1;
        for placement in cover.iter().copied().filter(may_be_source).map(Placement) {
            let from = &sources[sources.partition_point(|source| source.0 < placement)..];
            self.candidates.extend(from.iter().take_while(|source| source.0 == placement).map(|source| source.1));
        }
    }

    fn has_mirror_image(&self) -> bool {
        match &self.prepared.symmetry.mirroring {
            Mirroring::All => true,
            Mirroring::None => false,
            Mirroring::Some(bounds) => {
                let mut kinds = self
                    .assembly
                    .iter()
                    .map(|&placement| self.prepared.placements.orientation(placement).kind)
                    .peekable();
                bounds.iter().enumerate().all(|(kind, &(min, max))| {
                    (min..=max).contains(&(std::iter::from_fn(|| kinds.next_if_eq(&kind)).count() as u32))
                })
            }
        }
    }

    fn least(&mut self, elements: Range<Element>) -> Vec<Placement> {
        let mut least = vec![Placement(u32::MAX)];
        for element in elements {
            self.map(element);
            if self.image < least {
                least.clone_from(&self.image);
            }
        }
        least
    }

    fn load(&mut self, cover: &[u32]) {
        self.assembly.clear();
        self.assembly.extend(self.prepared.placements.among(cover));
        self.assembly.sort_unstable();
    }

    fn map(&mut self, element: Element) {
        let Prepared { symmetry, placements, .. } = self.prepared;
        symmetry.map(placements, element, &self.assembly, &mut self.image);
        self.image.sort_unstable();
        self.work += WORK_PER_IMAGE * self.image.len() as u64;
    }
}
