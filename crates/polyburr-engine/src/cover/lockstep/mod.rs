//! The search proper, which takes 512 nodes at a time, each in one bit of a vector.
//!
//! A node is only its *state*: a bit for each item, which is on once the item is full. A [`batch`] gives each of up to
//! 512 nodes a *lane*, which is one bit position in a vector, and transposes their states. Each item then has a *mask*
//! of the nodes in which it is full. An option is live wherever none of its items is full, so a handful of ORs answers
//! that for all the nodes at once, with no branch to mispredict.
//!
//! # An example
//!
//! Four items, a to d, must each be used once, and the options are ab, cd, ac, bd, bc and a. Suppose that the root has
//! branched on a. Then the next batch has three nodes, which have chosen ab, ac and a. Masks are written with lane 0 on
//! the left.
//!
//! ```text
//! 1. States           2. Full in    3. Live in           4. Live options   Branched on in    5. A child in
//!            abcd                                           lane 0  1  2
//! lane 0, ab 1100     a  111        ab  000    cd  101      b    -  1  2   b  011            cd  100
//! lane 1, ac 1010     b  100        ac  000    bd  011      c    1  -  2   c  100            bd  011
//! lane 2, a  1000     c  010        a   000    bc  001      d    1  1  2   d  000            bc  001
//!                     d  000
//! ```
//!
//! 1. A node's state is its parent's plus that of its option ([`layout`]).
//! 2. [`transpose`](crate::lanes::transpose) turns 512 rows of items into one mask for each item.
//! 3. cd is live where neither c nor d is full: not (010 or 000), which is 101. Only options that were live in some
//!    parent are looked at, and neighbours in the tree have much the same ones.
//! 4. Each option's mask is added to a counter for each of its items. These are bit-sliced: one vector holds the lowest
//!    binary digit of all 512 counts, another the next. Each node branches on its open item with the fewest, the first
//!    on a tie. So lane 0 takes c, and lanes 1 and 2 take b. A count of 0 would make the node a dead end.
//! 5. An option leads to a child where it is live and the node branches on one of its items: for cd that is 101 and
//!    (100 or 000). Read off, these masks give the children node by node: cd after ab, bd after ac, and bd and
//!    bc after a. The first two are covers, and the next batch finds the others dead.
//!
//! # The order of search
//!
//! Each depth has a [`queue`] of a few thousand nodes, and the deepest queue is served first, so memory stays small. A
//! cover that turns up behind nodes that are still open is *carried* down, as its own only child, until those are done.
//! So covers are visited in depth-first order, and the path to the next node says exactly what is left, which is what
//! lets the search pause.

mod batch;
mod children;
mod expand;
mod layout;
mod lookahead;
mod passes;
mod pockets;
mod queue;
mod sample;
mod table;

pub use layout::MAX_BITS;
pub use pockets::Board;
pub use sample::Subtree;
pub use table::Subproblem;

use fearless_simd::Level;

use super::Step;
use super::cursor::{Cursor, Paused};
use crate::lanes::LANES;
use batch::Batch;
use pockets::Pockets;
use queue::{DepthQueue, Node};
use table::Table;

/// A batch looks at every option that is live in any of its nodes. Past so many, the walk is quicker for each node.
pub const MAX_OPTIONS: usize = 1 << 17;
/// Each depth takes the memory of a queue, and a whole batch of work before the first cover is reached. So the walk
/// takes the top of any tree that is deeper than this.
pub const MAX_DEPTH: u64 = 48;
/// The children to gather before going down. With more, fewer batches are half empty, but a pause throws away all that
/// wait in queues, and they must be found again.
const QUEUE_SIZE: usize = 16 * LANES;
/// A short slice gets shorter queues: one node for so much of its work. Then little of that work is thrown away.
const WORK_PER_QUEUED_NODE: i64 = 2000;
const WORK_PER_OPTION_LOADED: usize = 25;

pub struct Lockstep {
    level: Level,
    table: Table,
    batch: Batch,
    pockets: Option<Pockets>,
    /// By depth. The root is at depth 1. Depth 0 has only the state of a stand-in parent, so that the root needs no
    /// special case.
    queues: Vec<DepthQueue>,
    /// Scratch space: the options that may be live in a batch.
    live: Vec<u64>,
    /// Whether any node has had children that can be in one cover together. See [`queue::Compatible`].
    may_repeat: bool,
}

impl Lockstep {
    pub fn new(level: Level) -> Self {
        let queues = (0..2).map(|_| DepthQueue::default()).collect();
        let (table, batch) = (Table::default(), Batch::new());
        Self { level, table, batch, pockets: None, queues, live: Vec::new(), may_repeat: false }
    }

    /// Returns the work done, or `None` if the items do not fit.
    pub fn load(&mut self, subproblem: Subproblem) -> Option<u64> {
        self.table.load(subproblem).then_some(())?;
        self.batch.prepare(&self.table);
        let options = (0..=self.table.start()).map(|option| self.table.given(option));
        self.pockets = subproblem.board.map(|(board, chosen)| Pockets::new(board, chosen, options));
        self.live.resize(self.table.groups.len(), 0);
        Some((WORK_PER_OPTION_LOADED * subproblem.live.len() + 2 * subproblem.remaining.len()) as u64)
    }

    /// Searches all that was loaded, or adds to the cursor's trail how far it came.
    pub fn search(&mut self, cursor: &mut Cursor) -> Result<(), Paused> {
        self.begin_at_root();
        let queue_size = (cursor.fuel / WORK_PER_QUEUED_NODE).clamp(0, QUEUE_SIZE as i64) as usize;
        let (mut depth, mut has_visited) = (1, false);
        while depth > 0 {
            let queue = &self.queues[depth];
            debug_assert!(queue.next <= queue.nodes.len());
            let Some(&node) = queue.nodes.get(queue.next) else {
                depth -= 1;
                continue;
            };
            // A pause must come after some progress, or a slice with little work would hand back the very unit that it
            // was given, for ever.
            let is_cover = self.is_cover(depth, node);
            let may_pause = has_visited || depth > 1 && !is_cover;
            if may_pause && (cursor.is_spent() || !is_cover && cursor.control.is_stopped()) {
                self.write_trail(depth, &mut cursor.trail);
                return Err(Paused);
            }
            if is_cover {
                self.visit_siblings(depth, node.parent, cursor);
                has_visited = true;
            } else {
                let first = queue.next;
                cursor.fuel -= self.expand(depth, queue_size) as i64;
                cursor.nodes += (self.queues[depth].next - first) as u64 - u64::from(depth == 1);
                depth += 1;
            }
        }
        Ok(())
    }

    fn begin_at_root(&mut self) {
        self.begin(self.table.layout.root.clone(), vec![Node { parent: 0, option: self.table.start() }]);
    }

    /// Begins with these nodes at depth 1, whose parents have these states.
    fn begin(&mut self, states: Vec<u64>, nodes: Vec<Node>) {
        let [above, queue, ..] = &mut self.queues[..] else { unreachable!("there are two floors") };
        above.states = states;
        above.closed = self.pockets.as_ref().map_or_else(Vec::new, |pockets| vec![pockets.closed; nodes.len()]);
        above.forget_batches();
        above.note_batch(nodes.len(), &self.table.options);
        queue.clear();
        queue.nodes = nodes;
        self.may_repeat = false;
    }

    #[inline(always)]
    fn is_cover(&self, depth: usize, node: Node) -> bool {
        let words = self.table.words;
        self.table.completes(&self.queues[depth - 1].states[node.parent as usize * words..][..words], node.option)
    }

    /// The depth and place of a node and of each of its ancestors, leaving out depth 1.
    fn ancestry(&self, depth: usize, at: usize) -> impl Iterator<Item = (usize, usize)> {
        (2..=depth)
            .rev()
            .scan(at, |at, depth| Some((depth, std::mem::replace(at, self.queues[depth].nodes[*at].parent as usize))))
    }

    /// Visits the covers that come next in the queue and have this parent.
    fn visit_siblings(&mut self, depth: usize, parent: u32, cursor: &mut Cursor) {
        let (queue, outer) = (&self.queues[depth], cursor.chosen.len());
        let path = self.ancestry(depth - 1, parent as usize);
        cursor.chosen.extend(path.filter_map(|(depth, at)| self.table.given(self.queues[depth].nodes[at].option)));
        // From the root down, so that covers that are neighbours differ only at the end.
        cursor.chosen[outer..].reverse();
        let (inner, mut next) = (cursor.chosen.len(), queue.next);
        for node in queue.nodes[next..].iter().take_while(|node| node.parent == parent && self.is_cover(depth, **node))
        {
            if let Some(option) = self.table.given(node.option) {
                cursor.chosen.push(option);
                cursor.nodes += 1;
            }
            cursor.visit();
            cursor.chosen.truncate(inner);
            next += 1;
            if cursor.is_spent() {
                break;
            }
        }
        cursor.chosen.truncate(outer);
        self.queues[depth].next = next;
    }

    /// Adds the steps that lead to the next node of the queue.
    fn write_trail(&self, depth: usize, trail: &mut Vec<Step>) {
        let start = trail.len();
        for (depth, at) in self.ancestry(depth, self.queues[depth].next) {
            let (earlier, node) = (&self.queues[depth].nodes[..at], self.queues[depth].nodes[at]);
            let siblings = earlier.iter().rev().take_while(|sibling| sibling.parent == node.parent);
            trail.extend(self.table.given(node.option).map(Step::Choose));
            trail.extend(siblings.filter_map(|sibling| self.table.given(sibling.option)).map(Step::Exclude));
        }
        trail[start..].reverse();
    }
}
