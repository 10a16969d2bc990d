//! From the nodes of one floor to their children on the next.

use bytemuck::cast_slice_mut;
use fearless_simd::dispatch;

use super::Lockstep;
use super::batch::{Nodes, PILES};
use super::floor::{Floor, Meeting};
use super::lanes::{LANES, Lanes};

/// For each child that a node of the floor above had. More choose better, and take longer to count.
const PILES_PER_CHILD: usize = 5;

impl Lockstep {
    /// Takes batches from the floor until the one below has enough nodes. Returns the work done.
    pub(super) fn expand(&mut self, depth: usize, enough: usize) -> u64 {
        self.floors.resize_with(self.floors.len().max(depth + 2), Floor::default);
        self.floors[depth].forget_batches();
        self.floors[depth + 1].clear();
        let (mut work, mut parents) = (0, 0);
        loop {
            let (first, start) = (self.floors[depth].next, self.floors[depth + 1].nodes.len());
            self.evaluate_batch(depth);
            parents += self.add_children(depth);
            if self.has_meetings {
                self.drop_repeats(depth + 1, start);
            }
            let [floor, below] = &mut self.floors[depth..depth + 2] else { unreachable!("it is two long") };
            floor.note_batch(below.nodes.len(), &self.live);
            let live: usize = self.live.iter().map(|options| options.count_ones() as usize).sum();
            // Measured costs: of each bit of the state, each live option, and each node and child.
            let bits = 64 * self.table.words;
            work += 25 * bits
                + live * (8 + 2 * self.table.row_length)
                + 6 * (floor.next - first + below.nodes.len() - start);
            if floor.next == floor.nodes.len() || below.nodes.len() >= enough {
                let piles = (PILES_PER_CHILD * below.nodes.len() / parents.max(1) + 2) / 4 * 4;
                below.piles = piles.clamp(*PILES.start(), *PILES.end());
                return work as u64;
            }
        }
    }

    /// Evaluates the next batch of the floor.
    pub(super) fn evaluate_batch(&mut self, depth: usize) {
        let [above, floor] = &mut self.floors[depth - 1..=depth] else { unreachable!("it is two long") };
        let (table, batch, words) = (&self.table, &mut self.batch, self.table.words);
        let (first, len) = (floor.next, LANES.min(floor.nodes.len() - floor.next));
        floor.states.resize(floor.states.len().max((first + len) * words), 0);
        let (nodes, states) = (&floor.nodes[first..][..len], &mut floor.states[first * words..][..len * words]);
        for word in 0..words {
            let (square, parents, adds) = (batch.square(word), &above.states[word..], &table.adds[word..]);
            for ((node, state), lane) in nodes.iter().zip(states.chunks_exact_mut(words)).zip(cast_slice_mut(square)) {
                state[word] = parents[node.parent as usize * words] + adds[node.option as usize * words];
                *lane = state[word];
            }
        }
        let mut carried = Lanes::NONE;
        if floor.has_stays {
            nodes.iter().enumerate().for_each(|(lane, node)| carried.insert_if(node.option == table.stay(), lane));
        }
        above.live_above(first..first + len, &mut self.live);
        let nodes = Nodes { len, carried, piles: floor.piles };
        dispatch!(self.level, simd => batch.evaluate(simd, table, nodes, &mut self.live));
    }

    /// Adds that batch's children to the floor below, and returns how many of its nodes have any.
    fn add_children(&mut self, depth: usize) -> usize {
        let [floor, below] = &mut self.floors[depth..depth + 2] else { unreachable!("it is two long") };
        let (table, batch, first) = (&self.table, &mut self.batch, floor.next);
        let roomy = table.layout.open.iter().filter(|item| item.below > 0);
        let meetings = roomy.map(|&item| (Meeting::Of(item), batch.branching_on(item)));
        for (meeting, lanes) in meetings.chain((!table.covers_are_final).then_some((Meeting::All, batch.covers))) {
            for lane in lanes.iter() {
                floor.meetings.resize(floor.meetings.len().max(first + LANES), Meeting::None);
                floor.meetings[first + lane] = meeting;
                self.has_meetings = true;
            }
        }
        below.has_stays |= batch.stays.0 != Lanes::NONE.0;
        let found = dispatch!(self.level, simd => batch.children(simd, table, &self.live, first));
        below.nodes.extend_from_slice(found.children);
        floor.next += found.nodes;
        floor.meetings.truncate(floor.next);
        found.parents
    }

    /// Drops the nodes from `start` on whose option an ancestor has left out. The batches do not know
    /// of that, which only makes some items seem less scarce than they are.
    fn drop_repeats(&mut self, depth: usize, start: usize) {
        let mut nodes = std::mem::take(&mut self.floors[depth].nodes);
        let (mut kept, mut parent, mut left_out) = (start, None, Vec::new());
        for at in start..nodes.len() {
            let node = nodes[at];
            if parent.replace(node.parent) != Some(node.parent) {
                left_out.clear();
                for (depth, at) in self.lineage(depth - 1, node.parent as usize) {
                    let step = self.floors[depth].nodes[at];
                    let meeting = self.floors[depth - 1].meetings.get(step.parent as usize);
                    left_out
                        .extend(meeting.filter(|meeting| !matches!(meeting, Meeting::None)).map(|&m| (m, step.option)));
                }
            }
            let leaves_out = |&(meeting, last): &(Meeting, u32)| {
                node.option <= last
                    && match meeting {
                        Meeting::Of(item) => item.is_counted_in(self.table.adds_of(node.option)),
                        _ => true,
                    }
            };
            nodes[kept] = node;
            kept += usize::from(node.option == self.table.stay() || !left_out.iter().any(leaves_out));
        }
        nodes.truncate(kept);
        self.floors[depth].nodes = nodes;
    }
}
