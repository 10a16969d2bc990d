//! Cuts a target into pieces that take many moves to open, by simulated annealing.
//!
//! A [`Cutting`] gives each cell an owner: a piece, or the hole. A change passes one cell to another owner. The level
//! alone would be a flat landscape, since nearly every cut falls apart at once or cannot move. So a locked cut scores
//! by how deep its positions go, a little less than if it opened there, and the search can pass through it. So does
//! one that opens and then jams.
//!
//! An [`Annealer`] does one short trial at a time, whose result depends only on its arguments. Choosing what to try
//! next, and counting a design's solutions, is left to the caller.

mod annealer;
mod climb;
mod collisions;
mod cut;
mod dice;
mod making;
mod maze;
mod recut;
mod start;

pub use annealer::Annealer;
pub use climb::Temper;
pub use dice::{Dice, UNIT, log2};

/// Three sets of so many fit a word.
pub const MOST_PIECES: usize = 20;

/// The number of a piece, or [`HOLE`].
pub type Owner = u8;
pub const HOLE: Owner = MOST_PIECES as Owner;

/// One bit for each owner.
pub type Owners = u32;

/// What every design must keep to. Each of its pieces also holds together.
pub struct Rules {
    /// Of the box from the origin that holds the cells.
    pub size: [i32; 3],
    pub cells: Vec<[i32; 3]>,
    /// For each cell, those who may have it.
    pub choices: Vec<Owners>,
    /// At least two.
    pub pieces: Owner,
    /// The fewest and the most cubes of a piece, and then of holes.
    pub sizes: (u32, u32),
    pub holes: (u32, u32),
    pub making: Making,
    pub highest_level: u32,
}

/// How each piece must be possible to make.
#[derive(Clone, Copy, Default)]
pub struct Making {
    /// With cuts that go straight through.
    pub notchable: bool,
    /// With no inside corner where three faces meet.
    pub millable: bool,
    /// Lying on some side, with no cube over thin air.
    pub printable: bool,
}

#[derive(Clone)]
pub struct Cutting {
    /// Of each cell.
    pub owners: Vec<Owner>,
    /// The pieces that never change, and that no rule applies to.
    pub kept: Owners,
    /// 0 unless it keeps the rules and comes completely apart.
    pub level: u32,
    /// Lower is more promising. At level 0 it is what is still wrong. Otherwise it is the number of offsets that pairs
    /// of pieces take before the first separation, each of which rules out some cubes.
    pub burden: i32,
}
