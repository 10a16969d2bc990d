//! Where each item lies in the state of a node, so that choosing an option is adding to it.
//!
//! An item with room for one use is a bit. Any other is a counter that starts so high that its top
//! bit comes on just when the item is full, and if need be a second for when it is no longer open.
//! So an item with room for 3 has three bits that start at 001, and reach 100 at the third use.

use crate::cover::usage::Remaining;

/// The bits that a state may have.
pub const MAX_BITS: usize = 1920;

#[derive(Clone, Copy, Default)]
pub struct Field {
    /// The bit that is on once the item is full.
    pub full: u16,
    /// The bit that is on once it is no longer open.
    pub met: u16,
    /// The lowest bit of a counter lies so far below its top one.
    pub below: u16,
}

#[derive(Default)]
pub struct Layout {
    /// The state at the root.
    pub root: Vec<u64>,
    /// The bits that are on in a cover.
    pub met: Vec<u64>,
    /// By item. `None` if it is not open, and its live options cannot overfill it.
    pub fields: Vec<Option<Field>>,
    /// Those of the items that are open at the root: any lead, and then the scarcest, which win ties.
    pub open: Vec<Field>,
    pub has_lead: bool,
    next: u16,
}

impl Layout {
    /// Takes the number of live options of each item. Returns false if the items do not fit.
    pub fn arrange(&mut self, remaining: &[Remaining], counts: &[u32], lead: Option<u32>) -> bool {
        self.fields.clear();
        self.fields.resize(remaining.len(), None);
        let mut open = Vec::new();
        self.root = vec![0];
        self.next = 0;
        for (item, (remaining, &options)) in remaining.iter().zip(counts).enumerate() {
            if remaining.need <= 0 && i64::from(options) <= remaining.room {
                continue;
            }
            let out_of_reach = i64::from(options) + 1;
            let (need, room) = (remaining.need.min(out_of_reach), remaining.room.min(out_of_reach));
            let below = (room as u64).next_power_of_two().ilog2() as u16;
            let full = self.counter(below, room);
            let met = if (1..room).contains(&need) { self.counter(below, need) } else { full };
            self.fields[item] = Some(Field { full, met, below });
            let rank = (lead != Some(item as u32)).then_some(options);
            open.extend(self.fields[item].filter(|_| need > 0).map(|field| (rank, field)));
            if usize::from(self.next) > MAX_BITS {
                return false;
            }
        }
        open.sort_by_key(|&(rank, _)| rank);
        self.has_lead = matches!(open[..], [(None, _), ..]);
        self.open = open.into_iter().map(|(_, field)| field).collect();
        self.met = vec![0; self.root.len()];
        self.open.iter().for_each(|field| set(&mut self.met, field.met));
        true
    }

    /// Adds a word that no item uses, and returns its first bit.
    pub fn spare_word(&mut self) -> u16 {
        self.root.push(0);
        self.met.push(0);
        64 * (self.root.len() as u16 - 1)
    }

    /// Returns its top bit, which comes on after so many uses.
    fn counter(&mut self, below: u16, uses: i64) -> u16 {
        debug_assert!((0..=1 << below).contains(&uses));
        let end = 64 * self.root.len() as u16;
        if self.next + below >= end {
            self.next = end;
            self.root.push(0);
        }
        self.root[usize::from(self.next / 64)] |= ((1 << below) - uses as u64) << (self.next % 64);
        self.next += below + 1;
        self.next - 1
    }
}

impl Field {
    /// Makes `adds` count one use.
    pub fn count_in(self, adds: &mut [u64]) {
        set(adds, self.full - self.below);
        set(adds, self.met - self.below);
    }

    pub fn is_counted_in(self, adds: &[u64]) -> bool {
        let bit = self.full - self.below;
        adds[usize::from(bit / 64)] >> (bit % 64) & 1 == 1
    }
}

fn set(words: &mut [u64], bit: u16) {
    words[usize::from(bit / 64)] |= 1 << (bit % 64);
}
