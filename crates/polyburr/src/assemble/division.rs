//! The strategy of a search as plain data, so that a saved search need not choose it again.

use super::cases::{Cases, Split};
use super::matrix::{self, Holes};
use super::{Space, Unsearchable, prepare};
use crate::model::{Cell, Puzzle};
use polyburr_engine::cover::{Cover, Tuning};

/// All that a task's case and options mean, beside the numbers of the placements.
#[derive(Clone, Debug)]
pub struct Division {
    /// How many holes there may be, if holes are options.
    pub holes: Option<u32>,
    /// For each case in turn, the placements that it chooses. The orbits that it excludes follow from these.
    pub cases: Vec<Vec<u32>>,
    /// These two change no count, but steer the search, and so set its speed and the order of its solutions.
    pub lead: Option<u32>,
    pub nodes: u64,
}

impl Space {
    pub fn division(&self) -> Division {
        let holes = match self.holes {
            Holes::Free => None,
            Holes::Counted(most) => Some(most),
        };
        let cases = (0..self.cases()).map(|case| self.cases.chosen(case).collect()).collect();
        Division { holes, cases, lead: self.cover.lead, nodes: self.nodes as u64 }
    }

    /// The space that gave this division. `None` if it cannot have been one of this puzzle.
    pub fn divided(puzzle: &Puzzle, tuning: Tuning, division: &Division) -> Result<Option<Self>, Unsearchable> {
        let (placements, symmetry) = prepare(puzzle)?;
        if division.cases.iter().flatten().any(|&placement| placement >= placements.len()) {
            return Ok(None);
        }
        let cases = Cases::choosing(&division.cases, |chosen, firsts| {
            Split::led_by(&placements, &symmetry, &symmetry.stabiliser(&placements, chosen), firsts)
        });
        let holes = division.holes.map_or(Holes::Free, Holes::Counted);
        let mut cover = Cover::new(matrix::problem(puzzle, &placements, holes), tuning);
        cover.lead = division.lead;
        let space = Self { placements, cover, nodes: division.nodes as f64, symmetry, cases, holes };
        Ok((space.division().cases == division.cases).then_some(space))
    }

    /// The cells that holes stand for, in the order of their options, which follow the placements.
    pub fn hole_cells(&self) -> impl Iterator<Item = Cell> {
        let are_options = matches!(self.holes, Holes::Counted(1..));
        self.placements.grid.cubes.iter().filter(move |cube| are_options && cube.optional).map(|cube| cube.cell)
    }
}
