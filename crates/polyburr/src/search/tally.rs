//! Running totals. Adding them in any order gives the same sum.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::assemble::{Class, Placement};
use crate::model::Counts;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sums {
    pub fixed: u128,
    pub up_to_rotation: u128,
    pub up_to_mirror: u128,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub assemblies: Sums,
    pub solutions: Sums,
    /// Solutions up to mirror, by level.
    pub levels: BTreeMap<u32, u64>,
    pub undecided: u64,
    /// The highest level among the solutions that were too easy to be wanted.
    pub highest_passed_over: Option<u32>,
    pub nodes: u64,
    /// The least of the locked assemblies, to show if none comes apart.
    pub locked: Option<Vec<(usize, Placement)>>,
}

/// By selection of pieces: its kinds, rising, once for each copy.
pub type Sets = hashbrown::HashMap<Vec<u32>, SetTally>;

/// The totals of one selection. Logs that go with checkpoints hold these members, in this order.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct SetTally {
    pub assemblies: Sums,
    pub solutions: Sums,
    pub levels: Levels,
    pub undecided: u64,
}

/// Those of a selection's solutions. The first two variants are stored as an `Option` of the highest is, which is
/// what the first release wrote.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub enum Levels {
    #[default]
    None,
    UpTo(u32),
    Between(u32, u32),
}

impl Levels {
    pub fn new(lowest: Option<u32>, highest: Option<u32>) -> Self {
        highest
            .map_or(Self::None, |highest| lowest.map_or(Self::UpTo(highest), |lowest| Self::Between(lowest, highest)))
    }

    pub fn lowest(self) -> Option<u32> {
        if let Self::Between(lowest, _) = self { Some(lowest) } else { None }
    }

    pub fn highest(self) -> Option<u32> {
        if let Self::UpTo(highest) | Self::Between(_, highest) = self { Some(highest) } else { None }
    }

    fn with(self, other: Self) -> Self {
        match (self, other) {
            (Self::None, levels) | (levels, Self::None) => levels,
            // An unknown lowest level is `None`, which is the least.
            _ => Self::new(self.lowest().min(other.lowest()), self.highest().max(other.highest())),
        }
    }
}

impl From<Class> for Sums {
    fn from(class: Class) -> Self {
        Self {
            fixed: class.fixed.into(),
            up_to_rotation: class.up_to_rotation.into(),
            up_to_mirror: class.up_to_mirror.into(),
        }
    }
}

impl From<Sums> for Counts {
    fn from(sums: Sums) -> Self {
        Self {
            fixed: sums.fixed.into(),
            up_to_rotation: Some(sums.up_to_rotation.into()),
            up_to_mirror: Some(sums.up_to_mirror.into()),
        }
    }
}

impl Sums {
    pub fn add(&mut self, other: Self) {
        self.fixed += other.fixed;
        self.up_to_rotation += other.up_to_rotation;
        self.up_to_mirror += other.up_to_mirror;
    }
}

impl SetTally {
    pub fn add(&mut self, other: Self) {
        self.assemblies.add(other.assemblies);
        self.solutions.add(other.solutions);
        self.levels = self.levels.with(other.levels);
        self.undecided += other.undecided;
    }
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.assemblies.add(other.assemblies);
        self.solutions.add(other.solutions);
        for (level, solutions) in other.levels {
            *self.levels.entry(level).or_default() += solutions;
        }
        self.undecided += other.undecided;
        self.highest_passed_over = self.highest_passed_over.max(other.highest_passed_over);
        self.nodes += other.nodes;
        self.locked = self.locked.take().into_iter().chain(other.locked).min();
    }
}
