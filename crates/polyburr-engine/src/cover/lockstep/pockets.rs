//! Drops the children that shut in a *pocket*: one or two open cells with no open neighbour.
//!
//! On a [`Board`], every piece holds together and has three cubes or more, so none can fill a pocket. A child in which a
//! required cell lies in one has no cover below it. Its own batch would find that too, but at thirty times the cost,
//! and a third of all children are such.

use fearless_simd::{Simd, prelude::*};

use super::queue::Node;
use crate::lanes::{Vector, WORDS};

/// Where the options of a problem lie, in a box whose cells are the bits of one word.
#[derive(Clone, Debug)]
pub struct Board {
    /// The cells that each option fills, by its given number. Those that fill a required cell are pieces as above.
    pub options: Vec<u64>,
    pub required: u64,
    /// The cells that no option fills.
    pub outside: u64,
    /// For each axis: how many bits further a cell's next neighbour is, and the cells that have one.
    pub steps: [(u32, u64); 3],
}

/// A board below the node that was loaded.
#[derive(Default)]
pub struct Pockets {
    /// The cells that are outside, or filled at that node.
    pub closed: u64,
    /// By the table's numbers.
    pub options: Vec<u64>,
    required: u64,
    steps: [(u32, u64); 3],
}

impl Pockets {
    /// `options` are the given numbers of the table's, if they have any, and `chosen` those above it.
    pub fn new(board: &Board, chosen: &[u32], options: impl Iterator<Item = Option<u32>>) -> Self {
        let cells = |option: u32| board.options[option as usize];
        Self {
            closed: chosen.iter().fold(board.outside, |closed, &option| closed | cells(option)),
            options: options.map(|option| option.map_or(0, cells)).collect(),
            required: board.required,
            steps: board.steps,
        }
    }

    /// Adds to `kept` the children that have no pocket. `closed` has the closed cells of their parents.
    #[inline(always)]
    pub fn sift<S: Simd>(&self, simd: S, children: &[Node], closed: &[u64], kept: &mut Vec<Node>) {
        const BLOCK: usize = 64;
        for children in children.chunks(BLOCK) {
            let mut open = [0; BLOCK];
            for (open, child) in open.iter_mut().zip(children) {
                *open = !(closed[child.parent as usize] | self.options[child.option as usize]);
            }
            let mut sound = 0;
            for (at, open) in open.as_chunks().0.iter().enumerate().take(children.len().div_ceil(WORDS)) {
                let shut_in = self.shut_in(Vector::load_array_ref(simd, open));
                sound |= shut_in.simd_eq(0).to_bitmask() << (WORDS * at);
            }
            let (mut block, mut len) = ([Node::default(); BLOCK], 0);
            for (at, &child) in children.iter().enumerate() {
                block[len % BLOCK] = child;
                len += (sound >> at & 1) as usize;
            }
            kept.extend_from_slice(&block[..len]);
        }
    }

    /// The required cells in pockets. Any other open cell has two open neighbours, or is next to one that has.
    #[inline(always)]
    fn shut_in<S: Simd>(&self, open: Vector<S>) -> Vector<S> {
        let (mut one, mut two) = (Vector::splat(open.simd, 0), Vector::splat(open.simd, 0));
        for (bits, cells) in self.steps {
            for neighbour in [(open & cells) << bits, (open >> bits) & cells] {
                (one, two) = (one | neighbour, two | (one & neighbour));
            }
        }
        let (inner, mut reached) = (open & two, open & two);
        for (bits, cells) in self.steps {
            reached |= (inner & cells) << bits | (inner >> bits) & cells;
        }
        open & !reached & self.required
    }
}
