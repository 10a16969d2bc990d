//! Estimates the size of a tree. Where it is too large for lockstep, one random child stands for all
//! its siblings (Knuth's estimator); below that, a batch samples the rest.

use super::Walker;
use crate::cover::Step;
use crate::cover::live::Branch;
use crate::cover::lockstep::{MAX_OPTIONS, Subtree};
use crate::{Control, Lists, Stopped};

/// A descent that takes more work than this ends where it is. Its estimate is huge already.
const MOST_WORK: u64 = 5_000_000;
/// Leaves room to add up and scale estimates without reaching infinity.
const HUGE: f64 = 1e200;

impl Walker<'_> {
    /// Returns an estimate of the nodes below `steps`, and the work that it took.
    pub fn probe(
        &mut self,
        steps: impl Iterator<Item = Step>,
        random: &mut fastrand::Rng,
        control: &Control,
    ) -> Result<(f64, u64), Stopped> {
        let mut work = 0;
        let nodes = self.at(steps, |walker| {
            let (mut width, mut nodes) = (1.0_f64, 0.0);
            while let Some(branch) = walker.branch().filter(|_| work < MOST_WORK) {
                control.check()?;
                if let Some((lockstep, loading)) = walker.load(&[]) {
                    let (below, sampling) = lockstep.sample(random, control)?;
                    work += loading + sampling;
                    return Ok(nodes + width * below);
                }
                nodes += width;
                let Some(children) = walker.choose_at_random(branch, random) else { return Ok(nodes) };
                width *= children as f64;
                work += walker.live.take_work();
            }
            Ok(nodes + width)
        });
        Ok((nodes.unwrap_or(Ok(0.0))?.min(HUGE), work + self.live.take_work()))
    }

    /// Probes many subtrees at once, so many times over, and returns the sum of the estimates and the
    /// work. Subtree `i` has the first option of list `i` and none of an earlier list, and counts
    /// `weight(i)` times. `None` if the problem is too large for that.
    pub fn probe_lists(
        &mut self,
        (lists, weight): (&Lists, impl Fn(u32) -> usize),
        probes: u32,
        random: &mut fastrand::Rng,
        control: &Control,
    ) -> Result<Option<(f64, u64)>, Stopped> {
        if self.cover.reduced.given.len() > MAX_OPTIONS {
            return Ok(None);
        }
        // Past 64 lists, neighbours share a bit and are taken not to exclude each other.
        let bit = |list: u32| (list as usize * 64 / lists.len().max(64)) as u8;
        let mut exclusions = vec![None; self.cover.reduced.given.len()];
        let mut subtrees = Vec::new();
        for (list, options) in (0..).zip(lists.iter()) {
            let local = options.iter().filter_map(|&option| self.cover.reduced.local(option));
            local.for_each(|option| exclusions[option as usize] = Some(bit(list)));
            subtrees.extend(std::iter::repeat_n(
                Subtree { option: options[0], exclusions: (1 << bit(list)) - 1 },
                weight(list),
            ));
        }
        let sampled = self.at(std::iter::empty(), |walker| {
            let (lockstep, loading) = walker.load(&exclusions)?;
            Some((0..probes).try_fold((0.0, loading), |(sum, work), _| {
                let (nodes, more) = lockstep.sample_subtrees(&subtrees, random, control)?;
                Ok((sum + nodes.min(HUGE), work + more))
            }))
        });
        sampled.flatten().transpose()
    }

    /// Goes on to a child, and returns how many there are.
    fn choose_at_random(&mut self, branch: Branch, random: &mut fastrand::Rng) -> Option<usize> {
        self.live.list(branch, &mut self.listed);
        let children = Some(self.listed.len()).filter(|&children| children > 0)?;
        let pick = random.u32(..children as u32) as usize;
        self.listed[..pick].iter().for_each(|&option| self.live.remove(option));
        self.choose(self.listed[pick]);
        Some(children)
    }
}
