//! How a search for a few solutions divides its work.
//!
//! It takes turns between two ways, in *spells* that grow longer. In one, *scouts* take short slices of many subtrees
//! in rounds, so that no barren one holds up the rest. In the other it goes through the tree in order, in long slices,
//! as a count does. That wastes the least on pauses, and gets a third of the depth-first work. So this search does about
//! three times the work that it would take to meet its first solution in order, at most. Other engines' turns come on top.

/// The work of the first spell, within which most puzzles are solved.
const FIRST_SPELL: u64 = 100_000_000;
/// The same in slices, where a test has set their work.
const FIRST_SPELL_IN_SLICES: u64 = 8;

pub struct Spells {
    pub is_scouting: bool,
    /// The work of this spell: what it was to be, and what has been done.
    length: u64,
    done: u64,
}

impl Spells {
    pub fn new(slice_work: Option<u64>) -> Self {
        let length = slice_work.map_or(FIRST_SPELL, |work| work.saturating_mul(FIRST_SPELL_IN_SLICES));
        Self { is_scouting: true, length, done: 0 }
    }

    /// Counts a slice, and returns whether the next spell begins.
    pub fn after(&mut self, work: u64) -> bool {
        self.done = self.done.saturating_add(work);
        let is_over = self.done >= self.length;
        if is_over {
            let length = if self.is_scouting { self.done / 2 } else { self.length.saturating_mul(3) };
            *self = Self { is_scouting: !self.is_scouting, length, done: 0 };
        }
        is_over
    }
}
