//! Estimates the size of a tree by going down it with one batch: an even sample of each depth, whose
//! children stand for all of the next (stochastic enumeration). Dead ends cost it only their own lane.

use super::Lockstep;
use super::queue::Node;
use crate::lanes::LANES;
use crate::{Control, Stopped};

/// A subtree to be sampled.
#[derive(Clone, Copy)]
pub struct Subtree {
    /// The option that is chosen first, by its given number.
    pub option: u32,
    /// The extra word of its state. See [`Subproblem::exclusions`](super::Subproblem::exclusions).
    pub exclusions: u64,
}

impl Lockstep {
    /// Returns an estimate of the nodes in all that was loaded, and the work that it took.
    pub fn sample(&mut self, random: &mut fastrand::Rng, control: &Control) -> Result<(f64, u64), Stopped> {
        self.begin_at_root();
        self.descend(random, control)
    }

    /// The same for some subtrees together, of a table that has exclusions.
    pub fn sample_subtrees(
        &mut self,
        subtrees: &[Subtree],
        random: &mut fastrand::Rng,
        control: &Control,
    ) -> Result<(f64, u64), Stopped> {
        let mut numbers: Vec<(Option<u32>, u32)> =
            self.table.all_options().map(|at| (self.table.given(at), at)).collect();
        numbers.sort_unstable();
        let (mut states, mut nodes) = (Vec::new(), Vec::new());
        for subtree in subtrees {
            if let Ok(at) = numbers.binary_search_by_key(&Some(subtree.option), |&(given, _)| given) {
                nodes.push(Node { parent: nodes.len() as u32, option: numbers[at].1 });
                states.extend_from_slice(&self.table.layout.root[..self.table.words - 1]);
                states.push(subtree.exclusions);
            }
        }
        self.begin(states, nodes);
        self.descend(random, control)
    }

    fn descend(&mut self, random: &mut fastrand::Rng, control: &Control) -> Result<(f64, u64), Stopped> {
        let (mut weight, mut total, mut work) = (1.0, 0.0, 0);
        for depth in 1.. {
            control.check()?;
            let nodes = &mut self.queues[depth].nodes;
            nodes.retain(|node| node.option != self.table.carry());
            let width = nodes.len();
            if width == 0 {
                break;
            }
            if width > LANES {
                let offset = random.u32(..width as u32) as usize;
                (0..LANES).for_each(|lane| nodes[lane] = nodes[(offset + lane * width) / LANES]);
                nodes.truncate(LANES);
            }
            // A batch with very many children lists only those of its first nodes. Shuffled, these are a fair sample.
            (1..nodes.len() as u32).for_each(|last| nodes.swap(last as usize, random.u32(..=last) as usize));
            total += weight * width as f64;
            work += self.expand(depth, 0) + 4 * LANES as u64;
            weight *= width as f64 / self.queues[depth].next as f64;
        }
        Ok((total, work))
    }
}
