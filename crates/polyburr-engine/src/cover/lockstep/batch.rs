//! Finds the children of up to 512 nodes at once.
//!
//! An item's live options are counted roughly, which is much quicker than adding each to a bit-sliced counter. Each
//! item has a few *buckets*, each a mask. The options take turns among the buckets, and each ORs its own mask into one.
//! What is counted, for each node, is the buckets that are not empty. A count of zero is exact, and a small count is
//! nearly so, as few options then share a bucket. A wrong count can only lead to a worse choice of item, never to a
//! lost cover.

use fearless_simd::Simd;

use super::children::{Children, Lister};
use super::layout::Field;
use super::passes::{CountOptions, FindChildren, ItemMasks, Pass};
use super::table::{CHUNK, SLOTS, Table};
use crate::lanes::{BitMatrix, LANES, Lanes, Numbers, Vector, is_empty, transpose};

/// Buckets come in fours.
pub const BUCKETS: std::ops::RangeInclusive<usize> = 8..=28;
// A count must stay below the greatest of the `Numbers`, which marks a node that has no open item.
const _: () = assert!(*BUCKETS.end() < 31);

pub struct Batch {
    /// One buffer with three uses in turn, which keeps it in the cache. First it holds the nodes' states. Transposed,
    /// it has for each bit the nodes where that is on. Last, an open item's mask becomes the nodes that branch on it.
    /// The masks just past the state, to which the padding of rows points, are always empty.
    masks: Box<ItemMasks>,
    /// Bucket `b` of the item at bit `i` is at `b * stride + i`. Counting empties them again, except for those to
    /// which the padding of rows points, which nothing reads.
    buckets: Vec<Lanes>,
    stride: usize,
    /// By group, the mask of each option that is live in any node.
    live_in: Vec<BitMatrix>,
    /// The nodes that have no open item.
    pub covers: Lanes,
    /// The nodes that are their own last child: the new covers, and those that are carried along.
    pub carried_on: Lanes,
    len: usize,
    /// The nodes that have children.
    with_children: Lanes,
    lister: Lister,
}

/// The nodes of a batch, and how to go about them.
pub struct Nodes {
    pub len: usize,
    /// The nodes that are covers already, and are only carried along.
    pub carried: Lanes,
    pub buckets: usize,
}

impl Batch {
    pub fn new() -> Self {
        Self {
            masks: Box::new([Lanes::NONE; SLOTS]),
            buckets: Vec::new(),
            stride: stride(1),
            live_in: Vec::new(),
            covers: Lanes::NONE,
            carried_on: Lanes::NONE,
            len: 0,
            with_children: Lanes::NONE,
            lister: Lister::default(),
        }
    }

    pub fn prepare(&mut self, table: &Table) {
        let before = std::mem::replace(&mut self.stride, stride(table.words));
        for bucket in self.buckets.chunks_exact_mut(before).take(*BUCKETS.end()) {
            bucket[before - CHUNK - 1..].fill(Lanes::NONE);
        }
        self.buckets.resize(self.buckets.len().max(BUCKETS.end() * self.stride + SLOTS), Lanes::NONE);
        self.live_in.resize(self.live_in.len().max(table.groups.len()), [Lanes::NONE; 64]);
        self.masks[64 * table.words..][..CHUNK].fill(Lanes::NONE);
    }

    /// Where one word of the nodes' states goes, before `evaluate`.
    #[inline(always)]
    pub fn matrix(&mut self, word: usize) -> &mut BitMatrix {
        &mut self.masks.as_chunks_mut().0[word]
    }

    /// After `evaluate`, the nodes that branch on an open item.
    pub fn branching_on(&self, item: Field) -> Lanes {
        self.masks[usize::from(item.full)]
    }

    /// After `evaluate`.
    pub fn is_dead(&self, lane: usize) -> bool {
        !self.with_children.contains(lane)
    }

    /// Chooses the item that each node branches on. `live` has for each group the options that may
    /// be live, and is narrowed to those that are.
    #[inline(always)]
    pub fn evaluate<S: Simd>(&mut self, simd: S, table: &Table, nodes: Nodes, live: &mut [u64]) {
        debug_assert!(nodes.len <= LANES && BUCKETS.contains(&nodes.buckets) && nodes.buckets.is_multiple_of(4));
        let active = Lanes::first_n(nodes.len).load(simd) ^ nodes.carried.load(simd);
        simd.vectorize(
            #[inline(always)]
            || self.count_options(table, active, live, nodes.buckets),
        );
        simd.vectorize(
            #[inline(always)]
            || self.choose_items(table, active, nodes.buckets),
        );
        self.len = nodes.len;
        self.carried_on = Lanes::of(nodes.carried.load(simd) | self.covers.load(simd));
        self.with_children = Lanes::of(nodes.carried.load(simd) | self.with_children.load(simd));
    }

    /// Lists the children in order, with parents counted from `first`. A cover is its own last child.
    #[inline(always)]
    pub fn children<S: Simd>(&mut self, simd: S, table: &Table, live: &[u64], first: usize) -> Children<'_> {
        simd.vectorize(
            #[inline(always)]
            || self.take(simd, table, live),
        );
        simd.vectorize(
            #[inline(always)]
            || self.lister.list(simd, self.len, first),
        )
    }

    #[inline(always)]
    fn count_options<S: Simd>(&mut self, table: &Table, active: Vector<S>, live: &mut [u64], buckets: usize) {
        for word in 0..table.words {
            transpose(active.simd, self.matrix(word));
        }
        let mut count_options = CountOptions {
            full: &self.masks,
            idle: !active,
            buckets: &mut self.buckets,
            stride: self.stride,
            end: buckets * self.stride,
            next: 0,
        };
        for ((&group, options), live_in) in table.groups.iter().zip(live).zip(&mut self.live_in) {
            if *options != 0 {
                *options = count_options.over(table, group, *options, live_in);
            }
        }
    }

    /// Each node branches on its open item with the fewest options, the first such item on a tie.
    #[inline(always)]
    fn choose_items<S: Simd>(&mut self, table: &Table, active: Vector<S>, buckets: usize) {
        let (simd, stride, mut fewest) = (active.simd, self.stride, Numbers::greatest(active.simd));
        for (at, item) in table.layout.open.iter().enumerate() {
            let bit = usize::from(item.full);
            if is_empty(active & !self.masks[bit].load(simd)) {
                self.masks[bit] = Lanes::NONE;
                continue;
            }
            let mut options = Numbers::zero(simd);
            for first in 0..buckets / 4 {
                let (buckets, mut four) = (&mut self.buckets[4 * first * stride + bit..][..=3 * stride], [active; 4]);
                for (bucket, lanes) in four.iter_mut().enumerate() {
                    *lanes = std::mem::take(&mut buckets[bucket * stride]).load(simd);
                }
                options.add(four);
            }
            // The lead comes first and wins ties, so with a count of at most one it is taken wherever it is open.
            if at == 0 && table.layout.has_lead {
                options.cap_at_one();
            }
            let open = active & !self.masks[usize::from(item.met)].load(simd);
            self.masks[bit] = Lanes::of(fewest.lower_to(&options, open));
        }
        // Several items may have lowered a node's number in turn. Only the last of them keeps the node.
        let mut undecided = active;
        for item in table.layout.open.iter().rev() {
            let branching = &mut self.masks[usize::from(item.full)];
            *branching = Lanes::of(branching.load(simd) & undecided);
            undecided ^= branching.load(simd);
        }
        (self.covers, self.with_children) = (Lanes::of(undecided), Lanes::of(fewest.above_zero() & active));
    }

    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, table: &Table, live: &[u64]) {
        self.lister.options.clear();
        self.lister.masks.clear();
        let mut take = FindChildren {
            branching: &self.masks,
            covers: self.covers.load(simd),
            first: 0,
            taken: &mut self.lister.options,
            taken_in: &mut self.lister.masks,
        };
        for ((&group, &options), live_in) in table.groups.iter().zip(live).zip(&mut self.live_in) {
            take.over(table, group, options, live_in);
        }
        self.lister.options.push(table.carry());
        self.lister.masks.push(self.carried_on);
    }
}

/// Odd, so that the buckets of an item fall in different sets of the cache.
fn stride(words: usize) -> usize {
    64 * words + CHUNK + 1
}
