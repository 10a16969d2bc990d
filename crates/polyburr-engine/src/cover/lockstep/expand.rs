//! From the nodes of one depth to their children at the next.

use bytemuck::cast_slice_mut;
use fearless_simd::dispatch;

use super::Lockstep;
use super::batch::{BUCKETS, Nodes};
use super::queue::{Compatible, DepthQueue};
use crate::lanes::{LANES, Lanes};

/// A depth gets so many buckets for each child that the average node above it had, as that is about how many options
/// must be told apart. More buckets choose better, and take longer to count.
const BUCKETS_PER_CHILD: usize = 5;

impl Lockstep {
    /// Takes batches from the queue until the one below has enough nodes. Returns the work done.
    pub(super) fn expand(&mut self, depth: usize, enough: usize) -> u64 {
        self.queues.resize_with(self.queues.len().max(depth + 2), DepthQueue::default);
        self.queues[depth].forget_batches();
        self.queues[depth + 1].clear();
        let (mut work, mut parents, mut children) = (0, 0, 0);
        loop {
            let (first, start) = (self.queues[depth].next, self.queues[depth + 1].nodes.len());
            self.evaluate_batch(depth);
            let found = self.add_children(depth);
            (parents, children) = (parents + found.0, children + found.1);
            if self.may_repeat {
                self.drop_repeats(depth + 1, start);
            }
            let [queue, below] = &mut self.queues[depth..depth + 2] else { unreachable!("it is two long") };
            queue.note_batch(below.nodes.len(), &self.live);
            let live: usize = self.live.iter().map(|options| options.count_ones() as usize).sum();
            // Measured costs: of each bit of the state, each live option, and each node and child.
            let bits = 64 * self.table.words;
            work += 25 * bits + live * (8 + 2 * self.table.row_length) + 6 * (queue.next - first + found.1);
            if queue.next == queue.nodes.len() || below.nodes.len() >= enough {
                let buckets = (BUCKETS_PER_CHILD * children / parents.max(1) + 2) / 4 * 4;
                below.buckets = buckets.clamp(*BUCKETS.start(), *BUCKETS.end());
                return work as u64;
            }
        }
    }

    /// Evaluates the next batch of the queue.
    pub(super) fn evaluate_batch(&mut self, depth: usize) {
        let [above, queue] = &mut self.queues[depth - 1..=depth] else { unreachable!("it is two long") };
        let (table, batch, words) = (&self.table, &mut self.batch, self.table.words);
        let (first, len) = (queue.next, LANES.min(queue.nodes.len() - queue.next));
        queue.states.resize(queue.states.len().max((first + len) * words), 0);
        let (nodes, states) = (&queue.nodes[first..][..len], &mut queue.states[first * words..][..len * words]);
        for word in 0..words {
            let (matrix, parents, adds) = (batch.matrix(word), &above.states[word..], &table.adds[word..]);
            for ((node, state), lane) in nodes.iter().zip(states.chunks_exact_mut(words)).zip(cast_slice_mut(matrix)) {
                state[word] = parents[node.parent as usize * words] + adds[node.option as usize * words];
                *lane = state[word];
            }
        }
        if let Some(pockets) = &self.pockets {
            queue.closed.resize(queue.closed.len().max(first + len), 0);
            for (node, closed) in nodes.iter().zip(&mut queue.closed[first..]) {
                *closed = above.closed[node.parent as usize] | pockets.options[node.option as usize];
            }
        }
        let mut carried = Lanes::NONE;
        if queue.has_carried {
            nodes.iter().enumerate().for_each(|(lane, node)| carried.insert_if(node.option == table.carry(), lane));
        }
        above.live_above(first..first + len, &mut self.live);
        let nodes = Nodes { len, carried, buckets: queue.buckets };
        dispatch!(self.level, simd => batch.evaluate(simd, table, nodes, &mut self.live));
    }

    /// Adds that batch's children to the queue below, and returns how many of its nodes have any, and how many in all.
    fn add_children(&mut self, depth: usize) -> (usize, usize) {
        let [queue, below] = &mut self.queues[depth..depth + 2] else { unreachable!("it is two long") };
        let (table, batch, first) = (&self.table, &mut self.batch, queue.next);
        let roomy = table.layout.open.iter().filter(|item| item.below > 0);
        let compatible_children = roomy.map(|&item| (Compatible::Of(item), batch.branching_on(item)));
        for (compatible, lanes) in
            compatible_children.chain((!table.covers_are_final).then_some((Compatible::All, batch.covers)))
        {
            for lane in lanes.iter() {
                queue.compatible_children.resize(queue.compatible_children.len().max(first + LANES), Compatible::None);
                queue.compatible_children[first + lane] = compatible;
                self.may_repeat = true;
            }
        }
        below.has_carried |= batch.carried_on.0 != Lanes::NONE.0;
        let found = dispatch!(self.level, simd => batch.children(simd, table, &self.live, first));
        match &self.pockets {
            Some(it) => dispatch!(self.level, simd => it.sift(simd, found.children, &queue.closed, &mut below.nodes)),
            None => below.nodes.extend_from_slice(found.children),
        }
        queue.next += found.nodes;
        queue.compatible_children.truncate(queue.next);
        (found.parents, found.children.len())
    }

    /// Drops the nodes from `start` on that would find a cover a second time, in another order: those whose option an
    /// ancestor has left out, as [`Compatible`] says. A state does not hold such exclusions, so batches still count
    /// those options as live. That can only make them choose a worse item.
    fn drop_repeats(&mut self, depth: usize, start: usize) {
        let mut nodes = std::mem::take(&mut self.queues[depth].nodes);
        let (mut kept, mut parent, mut left_out) = (start, None, Vec::new());
        for at in start..nodes.len() {
            let node = nodes[at];
            if parent.replace(node.parent) != Some(node.parent) {
                left_out.clear();
                for (depth, at) in self.ancestry(depth - 1, node.parent as usize) {
                    let step = self.queues[depth].nodes[at];
                    let compatible = self.queues[depth - 1].compatible_children.get(step.parent as usize);
                    left_out.extend(
                        compatible
                            .filter(|compatible| !matches!(compatible, Compatible::None))
                            .map(|&m| (m, step.option)),
                    );
                }
            }
            let leaves_out = |&(compatible, last): &(Compatible, u32)| {
                node.option <= last
                    && match compatible {
                        Compatible::Of(item) => item.is_counted_in(self.table.adds_of(node.option)),
                        _ => true,
                    }
            };
            nodes[kept] = node;
            kept += usize::from(node.option == self.table.carry() || !left_out.iter().any(leaves_out));
        }
        nodes.truncate(kept);
        self.queues[depth].nodes = nodes;
    }
}
