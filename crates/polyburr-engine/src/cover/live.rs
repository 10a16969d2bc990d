//! The live options of one node, as flags and counters.
//!
//! Each item knows its number of live options. Removing an option lowers the counters of its items
//! and notes it on a trail, from which it is put back. Memory is linear in the problem.

use super::reduce::Reduced;
use crate::bits::bits;

/// The options to branch over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    /// Those of an open item: a cover needs one of them.
    Item(u32),
    /// All, as no item is open: the options chosen are a cover, and may also be added to.
    Any,
}

pub struct Live<'a> {
    matrix: &'a Reduced,
    live: Vec<bool>,
    /// The live options of each item.
    pub counts: Vec<u32>,
    removed: Vec<u32>,
    work: usize,
}

impl<'a> Live<'a> {
    pub fn new(matrix: &'a Reduced) -> Self {
        Self {
            matrix,
            live: vec![true; matrix.problem.options.len()],
            counts: matrix.columns.iter().map(|column| column.len() as u32).collect(),
            removed: Vec::new(),
            work: 0,
        }
    }

    fn options(&self, branch: Branch) -> impl Iterator<Item = u32> {
        let (listed, all) = match branch {
            Branch::Item(item) => (self.matrix.columns.get(item), 0..0),
            Branch::Any => (&[][..], 0..self.live.len() as u32),
        };
        listed.iter().copied().chain(all).filter(|&option| self.contains(option))
    }

    pub fn len(&self) -> usize {
        self.live.len() - self.removed.len()
    }

    pub fn contains(&self, option: u32) -> bool {
        self.live[option as usize]
    }

    /// Replaces the contents of `into` with the live options of a branch, rising.
    pub fn list(&self, branch: Branch, into: &mut Vec<u32>) {
        into.clear();
        into.extend(self.options(branch));
    }

    pub fn first(&self, branch: Branch) -> Option<u32> {
        self.options(branch).next()
    }

    /// The first item with the fewest live options, among those whose bits are set in `open`. `None` if it has none.
    pub fn branch(&mut self, open: &[u64]) -> Option<Branch> {
        let mut best = (u32::MAX, 0);
        for (at, (&open, counts)) in open.iter().zip(self.counts.chunks(64)).enumerate() {
            // Most words are wholly open, and one vector minimum shows that they hold nothing better.
            if open != 0 && counts.iter().fold(u32::MAX, |a, &b| a.min(b)) < best.0 {
                best = bits(open).map(|bit| (counts[bit], (at * 64 + bit) as u32)).fold(best, Ord::min);
            }
        }
        self.work += 60 + self.counts.len() / 4;
        match best {
            (0, _) => None,
            (u32::MAX, _) => Some(Branch::Any),
            (_, item) => Some(Branch::Item(item)),
        }
    }

    pub fn remove(&mut self, option: u32) {
        if std::mem::take(&mut self.live[option as usize]) {
            let items = self.matrix.problem.options.get(option);
            items.iter().for_each(|&item| self.counts[item as usize] -= 1);
            self.removed.push(option);
            self.work += 4 * items.len();
        }
    }

    pub fn remove_items(&mut self, items: &[u32]) {
        for &item in items {
            self.matrix.columns.get(item).iter().for_each(|&option| self.remove(option));
        }
    }

    /// Stands for the options that are live now, for as long as no earlier mark is gone back to.
    pub fn mark(&self) -> usize {
        self.removed.len()
    }

    pub fn go_back_to(&mut self, mark: usize) {
        for option in self.removed.drain(mark..) {
            self.live[option as usize] = true;
            let items = self.matrix.problem.options.get(option);
            items.iter().for_each(|&item| self.counts[item as usize] += 1);
        }
    }

    /// The work done since the last call.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) as u64
    }
}
