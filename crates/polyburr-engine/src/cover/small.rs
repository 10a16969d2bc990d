//! A search that is ready in microseconds, for programs that solve very many small problems.
//!
//! Each item has a bitset of its options, its *column*. The live options of a node are a bitset too, of which only the
//! words that are not zero are kept. So a node takes a few operations for each open item, and nothing is undone but the
//! items' counters. It cannot pause, and keeps its buffers from one problem to the next.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::Problem;
use crate::Vectors;
use crate::bits::bits;

/// In the units of the other searches: for a node, beside one for each word of a column.
const WORK_PER_NODE: u64 = 30;

pub struct SmallSearch {
    /// Every option must have an item whose two bounds are equal, so that nothing can be added to a cover.
    pub problem: Problem,
    /// It may do so much more. The search ends when this reaches zero.
    pub work_left: u64,
    /// In a column.
    words: usize,
    columns: Vec<u64>,
    /// How often each item is used.
    uses: Vec<u32>,
    /// The live options of each node from the root down: the index of each word, and its bits.
    live: Vec<(usize, u64)>,
    chosen: Vec<u32>,
    level: Level,
}

impl Default for SmallSearch {
    fn default() -> Self {
        let (columns, uses, live, chosen) = Default::default();
        let level = Vectors::Best.level();
        Self { problem: Problem::default(), work_left: 0, words: 0, columns, uses, live, chosen, level }
    }
}

type Visit<'a> = &'a mut dyn FnMut(&Problem, &[u32]) -> ControlFlow<()>;

impl SmallSearch {
    /// Takes up `problem` as it now is, with all its options live.
    pub fn load(&mut self) {
        let (items, options) = (self.problem.bounds.len(), self.problem.options.len());
        self.words = options.div_ceil(64);
        self.columns.clear();
        self.columns.resize(items * self.words, 0);
        for (option, row) in self.problem.options.iter().enumerate() {
            row.iter().for_each(|&item| self.columns[item as usize * self.words + option / 64] |= 1 << (option % 64));
        }
        self.uses.clear();
        self.uses.resize(items, 0);
        self.live.clear();
        self.live.extend((0..self.words).map(|word| (word, u64::MAX >> (64 * (word + 1)).saturating_sub(options))));
    }

    pub fn is_live(&self, option: u32) -> bool {
        self.live[option as usize / 64].1 >> (option % 64) & 1 == 1
    }

    /// Rules out for good the options among these that have all the items.
    pub fn exclude(&mut self, among: Range<u32>, items: impl Iterator<Item = u32> + Clone) {
        for word in among.start as usize / 64..(among.end as usize).div_ceil(64) {
            let column = |item: u32| self.columns[item as usize * self.words + word];
            self.live[word].1 &= !items.clone().map(column).fold(u64::MAX, |all, column| all & column);
        }
    }

    /// Visits the covers that have this option and otherwise only live ones. Breaks if `visit` does, or the work runs
    /// out.
    pub fn search_with(&mut self, option: u32, visit: Visit) -> ControlFlow<()> {
        self.choose(option, 0..self.words, visit)
    }

    /// `live` is the parent's stretch of `self.live`, and its end is the end of that.
    fn choose(&mut self, option: u32, live: Range<usize>, visit: Visit) -> ControlFlow<()> {
        self.live.extend_from_within(live.clone());
        let own = &mut self.live[live.end..];
        for &item in self.problem.options.get(option) {
            self.uses[item as usize] += 1;
            if self.uses[item as usize] == self.problem.bounds[item as usize].max {
                let column = &self.columns[item as usize * self.words..][..self.words];
                own.iter_mut().for_each(|(word, options)| *options &= !column[*word]);
            }
        }
        let mut kept = 0;
        for at in 0..own.len() {
            let (word, options) = own[at];
            own[kept] = (word, options & !(u64::from(word == option as usize / 64) << (option % 64)));
            kept += usize::from(own[kept].1 != 0);
        }
        self.live.truncate(live.end + kept);

        self.chosen.push(option);
        let flow = self.explore(live.end..self.live.len(), visit);
        self.chosen.pop();
        self.live.truncate(live.end);
        self.problem.options.get(option).iter().for_each(|&item| self.uses[item as usize] -= 1);
        flow
    }

    fn explore(&mut self, live: Range<usize>, visit: Visit) -> ControlFlow<()> {
        self.work_left = self.work_left.saturating_sub(WORK_PER_NODE + (live.len() * self.uses.len()) as u64);
        if self.work_left == 0 {
            return Break(());
        }
        let Some(item) = dispatch!(self.level, _ => self.scarcest_item(&self.live[live.clone()])) else {
            return visit(&self.problem, &self.chosen);
        };
        for at in live.clone() {
            let (word, options) = self.live[at];
            for bit in bits(options & self.columns[item * self.words + word]) {
                self.choose((64 * word + bit) as u32, live.clone(), visit)?;
                // Every cover with this option has now been visited.
                self.live[at].1 &= !(1 << bit);
            }
        }
        Continue(())
    }

    /// The open item with the fewest live options.
    #[inline(always)]
    fn scarcest_item(&self, live: &[(usize, u64)]) -> Option<usize> {
        let (mut fewest, mut scarcest) = (u32::MAX, None);
        for (item, (&uses, bounds)) in self.uses.iter().zip(&self.problem.bounds).enumerate() {
            if uses < bounds.min {
                let (column, mut count) = (&self.columns[item * self.words..][..self.words], 0);
                for &(word, options) in live {
                    count += (options & column[word]).count_ones();
                }
                if count == 0 {
                    return Some(item);
                }
                if count < fewest {
                    (fewest, scarcest) = (count, Some(item));
                }
            }
        }
        scarcest
    }
}
