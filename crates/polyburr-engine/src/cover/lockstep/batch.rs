//! Finds the children of up to 512 nodes at once.
//!
//! An item's live options are counted roughly: each is dealt to one of a few piles, and the piles that
//! are not empty are counted. Zero is exact, and where options are few, few of them share a pile.

use bytemuck::cast_slice;
use fearless_simd::Simd;

use super::floor::Node;
use super::lanes::{LANES, Lanes, Numbers, Square, Vector, is_empty, transpose};
use super::layout::Field;
use super::passes::{Deal, Pass, Shelf, Take};
use super::table::{CHUNK, SLOTS, Table};
use crate::cover::bits::take_lowest;

/// Piles come in fours.
pub const PILES: std::ops::RangeInclusive<usize> = 8..=28;
// The greatest number stands for having no open item.
const _: () = assert!(*PILES.end() < 31);
/// A batch ends with the node that brings it to so many children.
const MOST_CHILDREN: usize = 1 << 14;

pub struct Batch {
    /// In turn: the nodes' states as they are put in; for each bit, the nodes that have it; and in an
    /// open item's place, the nodes that branch on it. The bits that pad rows are always off.
    shelf: Box<Shelf>,
    /// By pile, `stride` apart, and then by bit. Empty between batches, but for the bits that pad rows.
    piles: Vec<Lanes>,
    stride: usize,
    /// For each option that is live in some node, in which.
    live_in: Vec<Lanes>,
    /// The options that lead to children, and from which nodes.
    taken: Vec<u32>,
    taken_in: Vec<Lanes>,
    /// The nodes that have no open item.
    pub covers: Lanes,
    /// The nodes that are their own last child: the new covers, and those that are carried along.
    pub stays: Lanes,
    len: usize,
    /// The nodes that have children.
    with_children: Lanes,
    children: Vec<Node>,
    scratch: Box<Square>,
}

/// The nodes of a batch, and how to go about them.
pub struct Nodes {
    pub len: usize,
    /// The nodes that are covers already, and are only carried along.
    pub carried: Lanes,
    pub piles: usize,
}

impl Batch {
    pub fn new() -> Self {
        Self {
            shelf: Box::new([Lanes::NONE; SLOTS]),
            piles: Vec::new(),
            stride: stride(1),
            live_in: Vec::new(),
            taken: Vec::new(),
            taken_in: Vec::new(),
            covers: Lanes::NONE,
            stays: Lanes::NONE,
            len: 0,
            with_children: Lanes::NONE,
            children: Vec::new(),
            scratch: Box::new([Lanes::NONE; 64]),
        }
    }

    pub fn prepare(&mut self, table: &Table) {
        let before = std::mem::replace(&mut self.stride, stride(table.words));
        for pile in self.piles.chunks_exact_mut(before).take(*PILES.end()) {
            pile[before - CHUNK - 1..].fill(Lanes::NONE);
        }
        self.piles.resize(self.piles.len().max(PILES.end() * self.stride + SLOTS), Lanes::NONE);
        self.live_in.resize(self.live_in.len().max(table.stay() as usize), Lanes::NONE);
        self.shelf[64 * table.words..][..CHUNK].fill(Lanes::NONE);
    }

    /// Where one word of the nodes' states goes, before `evaluate`.
    #[inline(always)]
    pub fn square(&mut self, word: usize) -> &mut Square {
        &mut self.shelf.as_chunks_mut().0[word]
    }

    /// After `evaluate`, the nodes that branch on an open item.
    pub fn branching_on(&self, item: Field) -> Lanes {
        self.shelf[usize::from(item.full)]
    }

    /// After `evaluate`.
    pub fn is_dead(&self, lane: usize) -> bool {
        !self.with_children.contains(lane)
    }

    /// Chooses the item that each node branches on. `live` has for each group the options that may
    /// be live, and is narrowed to those that are.
    #[inline(always)]
    pub fn evaluate<S: Simd>(&mut self, simd: S, table: &Table, nodes: Nodes, live: &mut [u64]) {
        let active = Lanes::first_n(nodes.len).load(simd) ^ nodes.carried.load(simd);
        simd.vectorize(
            #[inline(always)]
            || self.deal(table, active, live, nodes.piles),
        );
        simd.vectorize(
            #[inline(always)]
            || self.choose_items(table, active, nodes.piles),
        );
        self.len = nodes.len;
        self.stays = Lanes::of(nodes.carried.load(simd) | self.covers.load(simd));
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
            || self.list(simd, first),
        )
    }

    #[inline(always)]
    fn deal<S: Simd>(&mut self, table: &Table, active: Vector<S>, live: &mut [u64], piles: usize) {
        for word in 0..table.words {
            transpose(active.simd, self.square(word));
        }
        let mut deal = Deal {
            full: &self.shelf,
            idle: !active,
            piles: &mut self.piles,
            stride: self.stride,
            end: piles * self.stride,
            next: 0,
            live_in: &mut self.live_in,
            scratch: &mut self.scratch,
        };
        for (&group, options) in table.groups.iter().zip(live).filter(|(_, options)| **options != 0) {
            *options = deal.over(table, group, *options);
        }
    }

    /// Each node branches on its open item with the fewest options, the first such item on a tie.
    #[inline(always)]
    fn choose_items<S: Simd>(&mut self, table: &Table, active: Vector<S>, piles: usize) {
        let (simd, stride, mut fewest) = (active.simd, self.stride, Numbers::greatest(active.simd));
        for (at, item) in table.layout.open.iter().enumerate() {
            let bit = usize::from(item.full);
            if is_empty(active & !self.shelf[bit].load(simd)) {
                self.shelf[bit] = Lanes::NONE;
                continue;
            }
            let mut options = Numbers::zero(simd);
            for first in 0..piles / 4 {
                let (piles, mut four) = (&mut self.piles[4 * first * stride + bit..][..=3 * stride], [active; 4]);
                for (pile, lanes) in four.iter_mut().enumerate() {
                    *lanes = std::mem::take(&mut piles[pile * stride]).load(simd);
                }
                options.add(four);
            }
            if at == 0 && table.layout.has_lead {
                options.cap_at_one();
            }
            let open = active & !self.shelf[usize::from(item.met)].load(simd);
            self.shelf[bit] = Lanes::of(fewest.lower_to(&options, open));
        }
        // Several items may have lowered a node's number in turn. Only the last of them keeps the node.
        let mut undecided = active;
        for item in table.layout.open.iter().rev() {
            let branching = &mut self.shelf[usize::from(item.full)];
            *branching = Lanes::of(branching.load(simd) & undecided);
            undecided ^= branching.load(simd);
        }
        (self.covers, self.with_children) = (Lanes::of(undecided), Lanes::of(fewest.above_zero() & active));
    }

    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, table: &Table, live: &[u64]) {
        self.taken.clear();
        self.taken_in.clear();
        let mut take = Take {
            branching: &self.shelf,
            covers: self.covers.load(simd),
            live_in: &self.live_in,
            first: 0,
            taken: &mut self.taken,
            taken_in: &mut self.taken_in,
            scratch: &mut self.scratch,
        };
        for (&group, &options) in table.groups.iter().zip(live) {
            take.over(table, group, options);
        }
        self.taken.push(table.stay());
        self.taken_in.push(self.stays);
    }

    #[inline(always)]
    fn list<S: Simd>(&mut self, simd: S, first: usize) -> Children<'_> {
        let padded = self.taken.len().next_multiple_of(64);
        self.taken.resize(padded, 0);
        self.taken_in.resize(padded, Lanes::NONE);
        let (options, squares) = (self.taken.as_chunks::<64>().0, self.taken_in.as_chunks_mut::<64>().0);
        for square in &mut *squares {
            transpose(simd, square);
        }
        let (mut parents, mut count) = ([0_u16; LANES], 0);
        for lane in 0..self.len {
            parents[count % LANES] = lane as u16;
            count += usize::from(self.with_children.contains(lane));
        }

        let (mut found, mut nodes) = (0, self.len);
        for lane in parents[..count].iter().map(|&lane| usize::from(lane) % LANES) {
            if found >= MOST_CHILDREN {
                nodes = lane;
                break;
            }
            if self.children.len() < found + padded + 2 {
                self.children.resize(2 * (found + padded + 2), Node::default());
            }
            for (square, options) in squares.iter().zip(options) {
                let mut word = cast_slice::<_, u64>(square)[lane];
                let end = found + word.count_ones() as usize;
                // Writing some whether they are there or not spares a branch that nothing predicts.
                loop {
                    for child in &mut self.children[found..found + 2] {
                        *child = Node { parent: (first + lane) as u32, option: options[take_lowest(&mut word)] };
                    }
                    found += 2;
                    if word == 0 {
                        break;
                    }
                }
                found = end;
            }
        }
        Children { children: &self.children[..found], nodes, parents: count }
    }
}

pub struct Children<'a> {
    pub children: &'a [Node],
    /// The nodes that they come from. The rest must be evaluated again.
    pub nodes: usize,
    /// About how many of those have any.
    pub parents: usize,
}

/// Odd, so that the piles of an item fall in different sets of the cache.
fn stride(words: usize) -> usize {
    64 * words + CHUNK + 1
}
