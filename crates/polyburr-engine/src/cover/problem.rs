//! The input of the search.

use crate::Lists;

/// How often a cover uses an item, both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub min: u32,
    pub max: u32,
}

impl Bounds {
    pub const ONCE: Self = Self { min: 1, max: 1 };
    pub const AT_MOST_ONCE: Self = Self { min: 0, max: 1 };
}

#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// One for each item.
    pub bounds: Vec<Bounds>,
    /// The items of each option, none twice.
    pub options: Lists,
}
