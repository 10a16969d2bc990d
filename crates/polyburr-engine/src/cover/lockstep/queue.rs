//! The nodes of one depth that are in hand, in the order of a depth-first search.

use super::batch::BUCKETS;
use super::layout::Field;

#[derive(Clone, Copy, Default)]
pub struct Node {
    /// Its index in the queue above.
    pub parent: u32,
    /// The option that led to it.
    pub option: u32,
}

/// Which of a node's children can be in one cover together. As a rule none can, since they all use the item that was
/// branched on. Where some can, each child leaves out the options of those before it, or such a cover would be found
/// once for each order of choosing them.
#[derive(Clone, Copy)]
pub enum Compatible {
    None,
    /// Those of an item with room for several.
    Of(Field),
    /// All, as no item is open.
    All,
}

#[derive(Default)]
pub struct DepthQueue {
    pub nodes: Vec<Node>,
    /// The first node that has not been visited or expanded.
    pub next: usize,
    /// Whether any node is a cover that was carried down.
    pub has_carried: bool,
    /// For counting the options of its nodes.
    pub buckets: usize,
    /// For each expanded node.
    pub states: Vec<u64>,
    /// The cells that it has closed, if there is a board.
    pub closed: Vec<u64>,
    pub compatible_children: Vec<Compatible>,
    /// For each batch whose children are in the queue below: the index there at which they end, and a bitset of the
    /// options that were live in it.
    ends: Vec<usize>,
    live: Vec<u64>,
}

impl DepthQueue {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.compatible_children.clear();
        (self.next, self.has_carried, self.buckets) = (0, false, *BUCKETS.end());
    }

    pub fn forget_batches(&mut self) {
        self.ends.clear();
        self.live.clear();
    }

    pub fn note_batch(&mut self, end: usize, live: &[u64]) {
        debug_assert!(self.ends.last().is_none_or(|&last| last <= end));
        self.ends.push(end);
        self.live.extend_from_slice(live);
    }

    /// Sets `live` to the options that were live in the batches which gave these nodes of the queue below. No
    /// other can be live in them.
    #[inline(always)]
    pub fn live_above(&self, nodes: std::ops::Range<usize>, live: &mut [u64]) {
        live.fill(0);
        let mut start = 0;
        for (batch, &end) in self.ends.iter().enumerate() {
            if start < nodes.end && nodes.start < end {
                let own = &self.live[batch * live.len()..];
                live.iter_mut().zip(own).for_each(|(live, own)| *live |= own);
            }
            start = end;
        }
    }
}
