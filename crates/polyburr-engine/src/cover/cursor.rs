//! Where one slice of a search stands, and how much work it has left. The walk and lockstep both move it on.

use super::Step;
use crate::Control;

/// What the caller made of a cover.
#[derive(Clone, Copy, Default)]
pub struct Visited {
    /// The work that it did, which counts against the slice.
    pub work: u64,
    /// Whether the search is to pause before the next cover.
    pub is_enough: bool,
}

/// The slice ended before the search did.
pub struct Paused;

pub struct Cursor<'a> {
    /// The options chosen, by their given numbers.
    pub chosen: Vec<u32>,
    /// The steps from the root. They describe the covers not yet visited, as those of a [`Unit`](super::Unit) do.
    pub trail: Vec<Step>,
    pub nodes: u64,
    /// The work that is left. It goes below zero, as a search can only pause between nodes.
    pub fuel: i64,
    pub control: &'a Control<'a>,
    has_enough: bool,
    visit: &'a mut dyn FnMut(&[u32]) -> Visited,
}

impl<'a> Cursor<'a> {
    pub fn new(fuel: i64, control: &'a Control, visit: &'a mut dyn FnMut(&[u32]) -> Visited) -> Self {
        Self { chosen: Vec::new(), trail: Vec::new(), nodes: 0, fuel, control, has_enough: false, visit }
    }

    /// Hands on the options chosen as a cover.
    pub fn visit(&mut self) {
        let Visited { work, is_enough } = (self.visit)(&self.chosen);
        self.fuel = self.fuel.saturating_sub_unsigned(work).max(i64::MIN / 2);
        self.has_enough |= is_enough;
    }

    /// Whether the slice must end at the next point where it can.
    pub fn is_spent(&self) -> bool {
        self.fuel <= 0 || self.has_enough
    }
}
