//! Turns the masks of the options that lead to children into a list of those children, node by node.
//!
//! Few bits of the masks are on. So each is read off, option by option, and a counting sort puts them in order of lane.

use bytemuck::cast_slice;
use fearless_simd::{Simd, prelude::*};

use super::queue::Node;
use crate::bits::{bits, take_lowest};
use crate::lanes::{LANES, Lanes, WORDS};

/// With more, only the children of the first nodes of a batch are listed.
const MOST_CHILDREN: usize = 1 << 14;

#[derive(Default)]
pub struct Lister {
    /// The options that lead to children, rising, and for each the nodes from which it does.
    pub options: Vec<u32>,
    pub masks: Vec<Lanes>,
    /// Each with its lane for a parent.
    unsorted: Vec<Node>,
    sorted: Vec<Node>,
}

pub struct Children<'a> {
    pub children: &'a [Node],
    /// How many nodes of the batch, from the first, have had their children listed. The rest must be evaluated again.
    pub nodes: usize,
    /// How many of those have any.
    pub parents: usize,
}

impl Lister {
    /// Lists the children of up to so many nodes, with parents counted from `first`.
    #[inline(always)]
    pub fn list<S: Simd>(&mut self, simd: S, mut nodes: usize, first: usize) -> Children<'_> {
        let (found, mut places) = loop {
            let mut counts = [0; LANES];
            match self.read_off(simd, nodes, &mut counts) {
                Ok(found) => break (found, counts),
                Err(options_read) => nodes = (3 * nodes * options_read / (4 * self.options.len())).max(1),
            }
        };
        let (mut place, mut parents) = (0, 0);
        for count in &mut places[..nodes] {
            parents += usize::from(*count > 0);
            (*count, place) = (place, place + *count);
        }
        self.sorted.resize(self.sorted.len().max(found), Node::default());
        for child in &self.unsorted[..found] {
            let place = &mut places[child.parent as usize % LANES];
            self.sorted[*place as usize] = Node { parent: first as u32 + child.parent, ..*child };
            *place += 1;
        }
        Children { children: &self.sorted[..found], nodes, parents }
    }

    /// Returns how many children the first so many nodes have, or after how many options they were too many.
    #[inline(always)]
    fn read_off<S: Simd>(&mut self, simd: S, nodes: usize, counts: &mut [u32; LANES]) -> Result<usize, usize> {
        /// So many masks have a word of bits between them, one for each of their words.
        const MASKS: usize = 64 / WORDS;
        let (wanted, mut found) = (Lanes::first_n(nodes), 0);
        for (at, (options, masks)) in self.options.chunks(MASKS).zip(self.masks.chunks(MASKS)).enumerate() {
            if found > MOST_CHILDREN && nodes > 1 {
                return Err(at * MASKS);
            }
            let mut used = 0;
            for (mask, lanes) in masks.iter().enumerate() {
                used |= (lanes.load(simd) & wanted.load(simd)).simd_ne(0).to_bitmask() << (WORDS * mask);
            }
            if self.unsorted.len() < found + MASKS * nodes {
                self.unsorted.resize(found + MASKS * nodes, Node::default());
            }
            let (words, unsorted) = (cast_slice::<_, u64>(masks), &mut self.unsorted[..]);
            for word in bits(used) {
                let (mut left, option) = (words[word] & wanted.0[word % WORDS], options[word / WORDS]);
                while left != 0 {
                    let lane = WORDS * take_lowest(&mut left) + word % WORDS;
                    unsorted[found] = Node { parent: lane as u32, option };
                    counts[lane] += 1;
                    found += 1;
                }
            }
        }
        Ok(found)
    }
}
