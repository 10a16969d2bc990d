//! Finds the options that are in no cover because choosing them leaves some item without any.

use super::Lockstep;
use super::queue::Node;
use crate::lanes::LANES;
use crate::{Control, Stopped};

/// The look ends with a batch that finds fewer than one in so many, as the rest will hardly repay it.
const RAREST: usize = 128;

impl Lockstep {
    /// Returns their given numbers. It may miss some.
    pub fn dead_ends(&mut self, control: &Control) -> Result<Vec<u32>, Stopped> {
        let options: Vec<u32> = self.table.all_options().collect();
        let (batches, mut dead) = (options.len().div_ceil(LANES), Vec::new());
        for batch in 0..batches {
            control.check()?;
            let spread = options[batch..].iter().step_by(batches).map(|&option| Node { parent: 0, option });
            self.begin(self.table.layout.root.clone(), spread.collect());
            self.evaluate_batch(1);
            let before = dead.len();
            for (_, node) in self.queues[1].nodes.iter().enumerate().filter(|&(lane, _)| self.batch.is_dead(lane)) {
                self.table.options[node.option as usize / 64] &= !(1 << (node.option % 64));
                dead.extend(self.table.given(node.option));
            }
            if (dead.len() - before) * RAREST < self.queues[1].nodes.len() {
                break;
            }
        }
        Ok(dead)
    }
}
