//! Shows one node of the tree, so that a search can be shared out or sampled.

use super::Walker;
use crate::cover::Step;
use crate::cover::live::Branch;

/// Children are not told apart if that would take more words of bitsets than this.
const MOST_WORDS: usize = 1 << 25;
const UNUSED: usize = usize::MAX;

/// An option that the search would try.
#[derive(Clone, Copy)]
pub struct Child {
    pub option: u32,
    /// About the options that stay live once it is chosen.
    pub live: usize,
}

impl Walker<'_> {
    /// Options of which every cover that obeys `steps` has exactly one. Empty if the search would not branch so.
    pub fn alternatives(&mut self, steps: impl Iterator<Item = Step>) -> Vec<u32> {
        let found = self.at(steps, |walker| {
            let Branch::Item(item) = walker.branch()? else { return None };
            (walker.usage.remaining[item as usize].room == 1).then_some(())?;
            walker.live.list(Branch::Item(item), &mut walker.listed);
            Some(walker.listed.iter().map(|&option| walker.given(option)).collect())
        });
        found.flatten().unwrap_or_default()
    }

    /// Returns the children of the node after `steps`, and the work that it took to find them.
    pub fn children(&mut self, steps: impl Iterator<Item = Step>) -> (Vec<Child>, u64) {
        let found = self.at(steps, |walker| {
            let mut options = Vec::new();
            if let Some(branch) = walker.branch() {
                walker.live.list(branch, &mut options);
            }
            walker.size_up(&options)
        });
        let (children, work) = found.unwrap_or_default();
        (children, work + self.live.take_work())
    }

    /// Takes each item that a child fills as a bitset of the live options, which is far quicker than choosing each.
    fn size_up(&mut self, children: &[u32]) -> (Vec<Child>, u64) {
        let (rows, remaining) = (&self.cover.reduced.problem.options, &self.usage.remaining);
        let filled =
            |child: u32| rows.get(child).iter().map(|&item| item as usize).filter(|&item| remaining[item].room == 1);
        let (live, words) = (self.live.len(), self.live.len().div_ceil(64));
        let words_read = words * children.iter().flat_map(|&child| filled(child)).count();
        if !(1..=MOST_WORDS).contains(&words_read) {
            return (children.iter().map(|&child| Child { option: self.given(child), live }).collect(), 0);
        }

        let (mut starts, mut bitsets) = (vec![UNUSED; remaining.len()], Vec::new());
        for item in children.iter().flat_map(|&child| filled(child)) {
            if starts[item] == UNUSED {
                starts[item] = bitsets.len();
                bitsets.resize(bitsets.len() + words, 0_u64);
            }
        }
        self.live.list(Branch::Any, &mut self.listed);
        let mut entries = 0;
        for (at, &option) in self.listed.iter().enumerate() {
            let starts = rows.get(option).iter().map(|&item| starts[item as usize]);
            entries += starts.len();
            starts.filter(|&start| start != UNUSED).for_each(|start| bitsets[start + at / 64] |= 1 << (at % 64));
        }

        let mut dead = vec![0; words];
        let size_up = |&child: &u32| {
            dead.fill(0);
            for item in filled(child) {
                dead.iter_mut().zip(&bitsets[starts[item]..]).for_each(|(dead, word)| *dead |= word);
            }
            let dead: usize = dead.iter().map(|word| word.count_ones() as usize).sum();
            Child { option: self.given(child), live: live - dead }
        };
        (children.iter().map(size_up).collect(), (rows.len() + 2 * entries + words_read) as u64)
    }
}
