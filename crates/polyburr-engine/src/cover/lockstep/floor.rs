//! The nodes of one depth that are in hand, in the order of a depth-first search.

use super::batch::PILES;
use super::layout::Field;

#[derive(Clone, Copy, Default)]
pub struct Node {
    /// Its place on the floor above.
    pub parent: u32,
    /// The option that led to it.
    pub option: u32,
}

/// Which of a node's children can meet in one cover. Then each leaves out the options of those
/// before it, or the cover would be found in several orders.
#[derive(Clone, Copy)]
pub enum Meeting {
    None,
    /// Those of an item with room for several.
    Of(Field),
    /// All, as no item is open.
    All,
}

#[derive(Default)]
pub struct Floor {
    pub nodes: Vec<Node>,
    /// The first node that has not been visited or expanded.
    pub next: usize,
    /// Whether any node is a cover that was carried down.
    pub has_stays: bool,
    /// For counting the options of its nodes.
    pub piles: usize,
    /// For each expanded node.
    pub states: Vec<u64>,
    pub meetings: Vec<Meeting>,
    /// For each batch whose children are on the floor below: where those end, and its live options.
    ends: Vec<usize>,
    live: Vec<u64>,
}

impl Floor {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.meetings.clear();
        (self.next, self.has_stays, self.piles) = (0, false, *PILES.end());
    }

    pub fn forget_batches(&mut self) {
        self.ends.clear();
        self.live.clear();
    }

    pub fn note_batch(&mut self, end: usize, live: &[u64]) {
        self.ends.push(end);
        self.live.extend_from_slice(live);
    }

    /// Sets `live` to the options that are live in the parents of these nodes of the floor below.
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
