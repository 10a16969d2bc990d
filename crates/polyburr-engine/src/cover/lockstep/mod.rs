//! The search proper, which takes 512 nodes at a time, each in one bit of a vector.
//!
//! A node is only its *state*, the items that are full. The states of a [`batch`] are transposed, so
//! that each item has a vector of the nodes where it is full. An option is live wherever none of its
//! items is full: a handful of ORs answers that for all the nodes, with no branch to mispredict.
//! Neighbours in the tree have much the same live options, so few options need to be looked at.
//!
//! A few thousand nodes of each depth wait on a [`floor`], and the deepest floor is taken first.
//! Covers are carried down with their neighbours until all before them are done. So they are visited
//! in depth-first order, and the path to the next node says exactly what is left.

mod batch;
mod expand;
mod floor;
mod lanes;
mod layout;
mod lookahead;
mod passes;
mod sample;
mod table;

pub use layout::MAX_BITS;
pub use sample::Subtree;
pub use table::Remainder;

use fearless_simd::Level;

use super::Step;
use super::cursor::{Cursor, Paused};
use batch::Batch;
use floor::{Floor, Node};
use lanes::LANES;
use table::Table;

/// With more live options, a batch is slower than a node of the walk is for each of its lanes.
pub const MAX_OPTIONS: usize = 1 << 17;
/// Each floor takes memory, and a first solution takes a whole batch on each. So deeper trees are begun by the walk.
pub const MAX_DEPTH: u64 = 48;
/// The children to gather before going down. More leave fewer batches half empty, but are lost at a pause.
const FLOOR_SIZE: usize = 16 * LANES;
/// Floors are kept so small that what a pause loses is a small share of the budget.
const WORK_PER_FLOOR_NODE: i64 = 2000;
const WORK_PER_OPTION_LOADED: usize = 25;

pub struct Lockstep {
    level: Level,
    table: Table,
    batch: Batch,
    /// The first holds only what the root stems from, and the second the root.
    floors: Vec<Floor>,
    /// Scratch space: the options that may be live in a batch.
    live: Vec<u64>,
    /// Whether any node has had children that can meet.
    has_meetings: bool,
}

impl Lockstep {
    pub fn new(level: Level) -> Self {
        let floors = (0..2).map(|_| Floor::default()).collect();
        Self { level, table: Table::default(), batch: Batch::new(), floors, live: Vec::new(), has_meetings: false }
    }

    /// Returns the work done, or `None` if the items do not fit.
    pub fn load(&mut self, remainder: Remainder) -> Option<u64> {
        self.table.load(remainder).then_some(())?;
        self.batch.prepare(&self.table);
        self.live.resize(self.table.groups.len(), 0);
        Some((WORK_PER_OPTION_LOADED * remainder.live.len() + 2 * remainder.stock.len()) as u64)
    }

    /// Searches all that was loaded, or adds to the run's trail how far it came.
    pub fn search(&mut self, cursor: &mut Cursor) -> Result<(), Paused> {
        self.begin_at_root();
        let floor_size = (cursor.fuel / WORK_PER_FLOOR_NODE).clamp(0, FLOOR_SIZE as i64) as usize;
        let (mut depth, mut has_visited) = (1, false);
        while depth > 0 {
            let floor = &self.floors[depth];
            let Some(&node) = floor.nodes.get(floor.next) else {
                depth -= 1;
                continue;
            };
            // A pause must leave less than there was, or a small budget would never get anywhere.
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
                let first = floor.next;
                cursor.fuel -= self.expand(depth, floor_size) as i64;
                cursor.nodes += (self.floors[depth].next - first) as u64 - u64::from(depth == 1);
                depth += 1;
            }
        }
        Ok(())
    }

    fn begin_at_root(&mut self) {
        self.begin(self.table.layout.root.clone(), vec![Node { parent: 0, option: self.table.start() }]);
    }

    /// Puts nodes on the second floor, whose parents have these states.
    fn begin(&mut self, states: Vec<u64>, nodes: Vec<Node>) {
        let [above, floor, ..] = &mut self.floors[..] else { unreachable!("there are two floors") };
        above.states = states;
        above.forget_batches();
        above.note_batch(nodes.len(), &self.table.options);
        floor.clear();
        floor.nodes = nodes;
        self.has_meetings = false;
    }

    #[inline(always)]
    fn is_cover(&self, depth: usize, node: Node) -> bool {
        let words = self.table.words;
        self.table.completes(&self.floors[depth - 1].states[node.parent as usize * words..][..words], node.option)
    }

    /// The depth and place of a node and of each of its ancestors, leaving out the second floor.
    fn lineage(&self, depth: usize, at: usize) -> impl Iterator<Item = (usize, usize)> {
        (2..=depth)
            .rev()
            .scan(at, |at, depth| Some((depth, std::mem::replace(at, self.floors[depth].nodes[*at].parent as usize))))
    }

    /// Visits the covers that come next on the floor and have this parent.
    fn visit_siblings(&mut self, depth: usize, parent: u32, cursor: &mut Cursor) {
        let (floor, outer) = (&self.floors[depth], cursor.chosen.len());
        let path = self.lineage(depth - 1, parent as usize);
        cursor.chosen.extend(path.filter_map(|(depth, at)| self.table.given(self.floors[depth].nodes[at].option)));
        // From the root down, so that covers that are neighbours differ only at the end.
        cursor.chosen[outer..].reverse();
        let (inner, mut next) = (cursor.chosen.len(), floor.next);
        for node in floor.nodes[next..].iter().take_while(|node| node.parent == parent && self.is_cover(depth, **node))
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
        self.floors[depth].next = next;
    }

    /// Adds the steps that lead to the next node of the floor.
    fn write_trail(&self, depth: usize, trail: &mut Vec<Step>) {
        let start = trail.len();
        for (depth, at) in self.lineage(depth, self.floors[depth].next) {
            let (earlier, node) = (&self.floors[depth].nodes[..at], self.floors[depth].nodes[at]);
            let siblings = earlier.iter().rev().take_while(|sibling| sibling.parent == node.parent);
            trail.extend(self.table.given(node.option).map(Step::Choose));
            trail.extend(siblings.filter_map(|sibling| self.table.given(sibling.option)).map(Step::Exclude));
        }
        trail[start..].reverse();
    }
}
