//! How often each item has been used by the options chosen so far.

use super::Bounds;

/// What is left of an item's bounds. `need` goes below zero, so that a use can be undone.
#[derive(Clone, Copy, Default)]
pub struct Remaining {
    pub need: i64,
    pub room: i64,
}

impl Remaining {
    /// The remainder after `uses` more uses, or fewer if that is negative.
    pub fn after(self, uses: i64) -> Self {
        Self { need: self.need - uses, room: self.room - uses }
    }
}

pub struct Usage {
    pub remaining: Vec<Remaining>,
    /// A bit for each open item.
    pub open: Vec<u64>,
    /// The number of items that are not full.
    pub unfilled: usize,
    just_filled: Vec<u32>,
}

impl Usage {
    pub fn new(bounds: &[Bounds]) -> Self {
        let mut open = vec![0; bounds.len().div_ceil(64)];
        for (item, bounds) in bounds.iter().enumerate() {
            open[item / 64] |= u64::from(bounds.min > 0) << (item % 64);
        }
        Self {
            remaining: bounds.iter().map(|b| Remaining { need: b.min.into(), room: b.max.into() }).collect(),
            open,
            unfilled: bounds.iter().filter(|bounds| bounds.max > 0).count(),
            just_filled: Vec::new(),
        }
    }

    /// Uses each item once more, and returns those that this fills.
    pub fn add(&mut self, items: &[u32]) -> &[u32] {
        self.just_filled.clear();
        for &item in items {
            let remaining = &mut self.remaining[item as usize];
            debug_assert!(remaining.room > 0, "a live option uses no full item");
            *remaining = remaining.after(1);
            self.open[item as usize / 64] ^= u64::from(remaining.need == 0) << (item % 64);
            if remaining.room == 0 {
                self.just_filled.push(item);
            }
        }
        self.unfilled -= self.just_filled.len();
        &self.just_filled
    }

    /// Undoes `add`.
    pub fn remove(&mut self, items: &[u32]) {
        for &item in items {
            let remaining = &mut self.remaining[item as usize];
            self.open[item as usize / 64] ^= u64::from(remaining.need == 0) << (item % 64);
            self.unfilled += usize::from(remaining.room == 0);
            *remaining = remaining.after(-1);
        }
    }
}
